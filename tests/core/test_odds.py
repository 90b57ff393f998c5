import random
from dataclasses import astuple, replace

import pytest
from pydantic import TypeAdapter

from core import Illegal, Refusal, read_scenario
from core.dice.sources import FastDice
from core.model.events import Blow
from core.model.weapons import Arm
from core.odds import Odds, simulate
from core.rounds import play_in_place
from core.scenario import DRAW_AFTER
from core.tables.abilities import make_power
from core.tables.presets import PRESETS
from core.tables.weapons import WEAPONS
from tests.core.brawls import random_encounter
from tests.core.fights import Fight, hero, monster, scenario_text

ALWAYS_HIT = 20


def skirmish(**top):
    party = [hero("Ann", "sword", hp=6), hero("Bo", "bow", "dagger", hp=4)]
    return Fight(party, [monster("Orc", "spear", hp=5), monster("Wolf", hp=5)], **top)


def tallied(**keys):
    return replace(Odds(100, 100, 50, 0, {}, {1: 100}, 0), **keys)


def test_a_seed_gives_the_same_odds_and_the_encounter_is_left_alone():
    encounter = skirmish().encounter
    before = encounter.copy()
    assert simulate(encounter, 50, 1) == simulate(encounter, 50, 1) != simulate(encounter, 50, 2)
    assert encounter == before


@pytest.mark.parametrize("seed", range(40))
def test_the_tally_is_that_of_the_same_fights_played_round_by_round(seed):
    start, dice = random_encounter(random.Random(seed)), FastDice(seed)
    for who in start.combatants.values():
        who.npc = True
    results, attacks = [], 0
    for _ in range(4):
        fight = start.copy()
        while not fight.result and fight.round < start.round + DRAW_AFTER:
            attacks += sum(isinstance(each, Blow) for each in play_in_place(fight, {}, dice))
        results.append(fight.result)
    [odds] = simulate(start, 4, seed).values()
    assert (odds.wins, odds.losses, odds.attacks) == (results.count("party"), results.count("foes"), attacks)


def test_it_goes_on_from_where_the_fight_stands():
    fight = Fight([hero("Ann", "sword"), hero("Bo", "sword")], [monster("Orc", "sword", ac=ALWAYS_HIT)])
    fight.play()
    fight["Orc"].hp = 1
    fight["Bo"].hp, fight["Bo"].down = 0, "dead"
    fight["Bo"].engaged.clear()
    fight["Orc"].engaged.pop("Bo")
    fight.encounter.round = 500
    odds = simulate(fight.encounter, 20, 1)["phenster"]
    assert (odds.wins, odds.rounds, odds.deaths) == (20, {1: 20}, {"Ann": 0})


def test_a_fight_undecided_after_100_more_rounds_is_a_draw():
    fight = Fight([hero("Ann", "sword", hp=9999)], [monster("Orc", "sword", hp=9999)])
    fight.play()
    odds = simulate(fight.encounter, 3, 1)["phenster"]
    assert (odds.draws, odds.losses, odds.rounds, odds.attacks) == (3, 0, {100: 3}, 600)


def test_shots_count_as_attacks():
    fight = Fight([hero("Ann", "sling")], [monster("Post", hp=9999, distance=100, move=0)])
    assert simulate(fight.encounter, 2, 1)["phenster"].attacks == 200


@pytest.mark.parametrize("left_out", ["nothing", "dex"])
def test_ties_and_what_the_file_leaves_out_are_rolled_for_each_fight(left_out):
    orc = monster("Orc", "sword", hp=1, ac=ALWAYS_HIT)
    orc.pop(left_out, None)
    scenario = read_scenario(scenario_text([hero("Ann", "sword", hp=1, ac=ALWAYS_HIT)], [orc]))
    assert 60 < simulate(scenario, 200, 1)["phenster"].wins < 130


def test_a_tie_already_settled_stands():
    fight = Fight([hero("Ann", "sword", hp=1, ac=ALWAYS_HIT)], [monster("Orc", "sword", hp=1, ac=ALWAYS_HIT)])
    fight["Ann"].tie, fight["Orc"].tie = 2, 1
    assert simulate(fight.encounter, 50, 1)["phenster"].wins == 50


def test_comparing_plays_each_preset_unchanged():
    compared = simulate(skirmish(house={"lethal": True, "hit": "2d6"}).encounter, 30, 1, compare=True)
    assert list(compared) == list(PRESETS)
    assert compared == {name: simulate(skirmish(rules=name).encounter, 30, 1)[name] for name in PRESETS}


def test_comparing_keeps_the_referees_own_weapons():
    fight = Fight([hero("Ann", "sword")], [monster("Orc", "sword", hp=500)])
    doom = replace(WEAPONS["sword"], name="doom", damage="1d6+500")
    fight.encounter.rules = replace(fight.encounter.rules, weapons=(doom,))
    fight["Ann"].hand = Arm("doom")
    assert {odds.wins for odds in simulate(fight.encounter, 5, 1, compare=True).values()} == {5}


def test_stopping_early_keeps_the_fights_finished_under_every_preset():
    results = simulate(skirmish().encounter, 100, 1, compare=True, keep_going=lambda done: done < 7)
    assert {(odds.fights, odds.asked) for odds in results.values()} == {(7, 100)}


def test_a_fight_stopped_partway_counts_for_nothing():
    endless = Fight([hero("Ann", "sword", hp=9999)], [monster("Orc", "sword", hp=9999)]).encounter
    rounds = iter(range(150, -1, -1))
    odds = simulate(endless, 5, 1, keep_going=lambda done: next(rounds) > 0)["phenster"]
    assert (odds.fights, odds.attacks) == (1, 200)
    with pytest.raises(Refusal, match="no time"):
        simulate(endless, 5, 1, keep_going=lambda done: False)


def test_a_fight_that_is_over_has_no_odds():
    with pytest.raises(Illegal, match="over"):
        simulate(replace(skirmish().encounter, result="party"))


def test_the_helpless_and_unplayed_powers_are_reported():
    fight = Fight(
        [hero("Ann", "sword", ac=ALWAYS_HIT)], [monster("Ghoul", hp=9999, powers=["paralysis -20"])]
    )
    ghoul = fight["Ghoul"]
    ghoul.sheet = replace(ghoul.sheet, powers=(*ghoul.sheet.powers, make_power("special", text="Howls")))
    odds = simulate(fight.encounter, 10, 1)["phenster"]
    assert (odds.losses, odds.helpless, odds.deaths, odds.unplayed) == (10, 10, {"Ann": 0}, ("Ghoul",))


@pytest.mark.parametrize("times", [0, 1, 50, 99, 100])
def test_the_ends_of_an_interval_are_where_the_score_test_would_just_reject(times):
    chance = tallied().chance(times)
    assert 0 <= chance.low <= chance.value == times / 100 <= chance.high <= 1
    assert chance.low < chance.high
    for end in (chance.low, chance.high):
        assert abs(end - chance.value) == pytest.approx(1.96 * (end * (1 - end) / 100) ** 0.5, abs=1e-5)


def test_the_spread_of_rounds():
    odds = tallied(rounds={2: 50, 4: 40, 9: 10})
    assert astuple(odds.mean_rounds) == pytest.approx((3.5, 3.094, 3.906), abs=1e-3)
    assert [odds.over_within(percent) for percent in (50, 51, 90, 91)] == [2, 4, 4, 9]


def test_odds_survive_json():
    odds, adapter = simulate(skirmish().encounter, 20, 1)["phenster"], TypeAdapter(Odds)
    assert adapter.validate_json(adapter.dump_json(odds)) == odds


def test_the_odds_of_a_parley_are_those_of_coming_to_blows():
    talking, fighting = (simulate(skirmish(**top).encounter, 20, 1) for top in ({"parley": True}, {}))
    assert talking == fighting
