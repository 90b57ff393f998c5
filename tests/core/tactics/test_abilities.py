"""What monsters and enemy casters do with what they have, when nobody tells them."""

from core.model.orders import Standing
from core.odds import simulate
from core.tactics.abilities import intentions
from core.tactics.standing import standing_orders
from tests.core.fights import HOLD, Fight, attack, blows, cast, hero, monster, obstacle, of

BREATH = "breath: 3 a day, cone 60 ft: 1d6 fire damage, save vs breath for half"


def wizard(*spells, **keys):
    return hero("W", "dagger", calling="magic-user", level=5, ac=9, spells=spells, distance=60) | keys


def men(**keys):
    return [hero(name, "sword", hp=8, **keys) for name in "ABC"]


def intended(fight, name):
    order = intentions(fight.encounter, ()).get(name)
    return order and order.spell


def test_a_dragon_opens_with_its_breath_then_bites_and_breathes_by_turns_until_it_has_none():
    fight = Fight([hero("A", "sword")], [monster("D", powers=[BREATH], damage=["1"])])
    did = ["breath" if of(fight.play({"A": HOLD}), "spell") else "bite" for _ in range(8)]
    assert did == ["breath", "bite"] * 3 + ["bite"] * 2


def test_a_breath_is_not_used_through_a_friend():
    fight = Fight([hero("A")], [monster("D", powers=[BREATH], distance=50), monster("O", distance=30)])
    assert intended(fight, "D") is None


def test_a_breath_is_not_wasted_on_those_who_are_immune_or_out_of_range():
    assert (
        intended(Fight([hero("A", powers=["immune to fire"])], [monster("D", powers=[BREATH])]), "D") is None
    )
    assert intended(Fight([hero("A")], [monster("D", powers=[BREATH], distance=70)]), "D") is None


def test_a_caster_casts_its_best_spell_first_and_stays_behind_its_friends():
    party = [hero(name, "sword", level=5, hp=20) for name in "ABC"]
    fight = Fight(party, [wizard("magic missile", "fire ball", "knock"), monster("O", distance=60, move=0)])
    held = dict.fromkeys("ABCO", HOLD)
    cast = [
        [event.spell for event in of(fight.play(held, {("W", "damage"): [1] * 5}), "spell")] for _ in range(3)
    ]
    assert cast == [["fire ball"], ["magic missile"], []]
    assert (fight["W"].rear, fight["W"].position) == (True, 60)


def test_a_caster_keeps_its_fire_ball_once_a_friend_is_in_the_melee():
    fight = Fight(men(), [wizard("fire ball", "charm person"), monster("O")])
    fight.only({"O": attack("A")})
    assert intended(fight, "W") == "charm person"


def test_a_caster_picks_a_spell_that_can_work():
    party = [hero("A", level=6)]
    assert intended(Fight(party, [wizard("sleep")]), "W") is None
    assert intended(Fight(party, [wizard("sleep", "hold person")]), "W") == "hold person"


def test_a_cleric_cures_a_friend_who_is_badly_hurt():
    def priest(hp):
        return Fight(men(), [wizard("cure light wounds"), monster("O", hp=hp, max_hp=20, distance=60)])

    assert intended(priest(19), "W") is None
    assert intentions(priest(3).encounter, ())["W"].target == "O"


def test_a_giant_throws_rocks_only_until_it_can_reach_somebody():
    def giant(distance):
        return Fight([hero("A")], [{"name": "G", "monster": "stone giant", "distance": distance}])

    assert (intended(giant(100), "G"), intended(giant(20), "G")) == ("rock", None)


def test_a_chance_is_rolled_in_the_round_and_a_failure_leaves_the_bite():
    def hound(face):
        fight = Fight([hero("A")], [{"name": "H", "monster": "hell hound"}])
        events = fight.play({"A": HOLD}, {("H", "chance"): [face]})
        return len(of(events, "spell")), len(blows(events))

    assert (hound(2), hound(3)) == ((1, 0), (0, 1))


def test_the_referee_can_forbid_it_or_order_otherwise():
    fight = Fight([hero("A")], [monster("D", powers=[BREATH])])
    assert standing_orders(fight.encounter, {"D": Standing(never=("breath",))})["D"].do == "attack"
    assert intentions(fight.encounter, ["D"]) == {}


def test_a_players_character_spends_only_what_its_standing_orders_name():
    fight = Fight([wizard("sleep", "magic missile", distance=0)], [monster("O", hp=4, distance=60)])
    assert intended(fight, "W") is None
    assert standing_orders(fight.encounter, {"W": Standing()})["W"].spell is None
    named = Standing(spend=("magic missile",))
    assert standing_orders(fight.encounter, {"W": named})["W"].spell == "magic missile"


def test_one_who_lies_in_wait_uses_nothing():
    fight = Fight(men(), [wizard("sleep", hidden=True), monster("O")])
    assert intended(fight, "W") is None


def test_a_blow_that_is_a_power_is_used_only_if_it_is_the_better():
    def beast(dice):
        return Fight(
            [hero("A")],
            [monster("E", damage=["2d4"], powers=[f"trample: by touch, at +4 to hit: {dice} damage"])],
        )

    assert intended(beast("1d4"), "E") is None
    [blow] = blows(beast("4d8").play({"A": HOLD}))
    assert (blow.weapon, blow.phase, blow.modifiers) == ("trample", "middle", (("trample", 4),))


def test_the_summoned_may_take_some_rounds_to_come():
    fight = Fight([hero("A")], [monster("W", powers=["once, self: summons 1 wolf in 1d4 rounds"])])
    fight.play({"A": HOLD}, {("W", "rounds away"): [3]})
    assert fight["Wolf"].position == fight["W"].position + 3 * fight["Wolf"].sheet.move


def test_a_song_that_is_heard_only_once_is_sung_by_one_and_the_other_attacks():
    fight = Fight([hero("A", "sword")], [{"name": name, "monster": "harpy", "hp": 99} for name in "XY"])
    assert list(intentions(fight.encounter, ())) == ["X"]
    events = fight.play({"A": HOLD}, {("A", "save"): [20]})
    assert ([each.actor for each in of(events, "spell")], len(blows(events, "Y"))) == (["X"], 3)


def test_a_breath_is_held_back_once_friends_have_run_into_its_way():
    foes = [monster("D", powers=[BREATH], distance=55), monster("O", distance=55, move=20)]
    fight = Fight([hero("A", "sword")], foes, "bx")
    assert intended(fight, "D") == "breath"
    events = fight.play({"A": HOLD})
    assert (obstacle(events, "D"), of(events, "spell", "damage")) == ("friend in the way", [])


def test_a_fire_ball_is_kept_once_its_target_has_closed_with_the_casters_friend():
    spearman = hero("A", "spear", dex=18, move=20)
    for order, cast_it in (({}, False), ({"W": cast("fire ball", "A")}, True)):
        fight = Fight([spearman], [wizard("fire ball", distance=40), monster("O", distance=40)])
        assert intended(fight, "W") == "fire ball"
        fight.play({"A": attack("O"), **order})
        assert (fight["W"].sheet.spells == ()) is cast_it


def test_a_cleric_whom_no_player_plays_turns_what_it_can():
    skeleton, vampire = (monster("X", traits=["undead"], hd=hd) for hd in "18")
    cleric = hero("C", "mace", calling="cleric")
    assert len(of(Fight([skeleton], [cleric]).play(), "turn")) == 1
    assert of(Fight([vampire], [cleric]).play(), "turn") == []
    assert of(Fight([cleric], [skeleton]).play(), "turn") == []


def test_in_the_odds_the_partys_cleric_turns_too():
    party = [hero("C", "mace", calling="cleric", level=4, hp=1, dex=18)]
    fight = Fight(party, [monster(name, traits=["undead"]) for name in "XY"])
    assert simulate(fight.encounter, 20, 1)["phenster"].wins == 20


def test_no_rock_is_thrown_at_one_who_is_proof_against_missiles():
    giant = {"name": "G", "monster": "hill giant", "distance": 60}
    assert intended(Fight([hero("A")], [giant]), "G") == "rock"
    assert intended(Fight([hero("A", conditions=["missile-proof"])], [giant]), "G") is None


def test_a_cleric_weighs_turning_against_its_spells():
    cleric = hero("C", calling="cleric", level=5, spells=["hold person"], distance=60)
    skeleton = monster("S", traits=["undead"])
    for level, done in ((1, "turn"), (6, "cast")):
        fight = Fight([hero("A", level=level), skeleton], [cleric])
        assert intentions(fight.encounter, ())["C"].do == done
