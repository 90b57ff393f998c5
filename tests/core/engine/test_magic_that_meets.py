"""Spells, items and powers that meet one another in a round."""

import pytest

from core import Order, Refusal, check_order
from core.effects import Afflict
from core.engine.field import gap
from tests.core.fights import D6, Fight, attack, blow, blows, cast, hero, monster, obstacle, of, shoot, use


def named(name, kind, **keys):
    return {"name": name, "monster": kind, **keys}


def priest(*spells):
    return hero("C", "mace", calling="cleric", level=9, dex=18, spells=spells)


@pytest.mark.parametrize("rounds", [3, None])
def test_one_whose_fear_is_lifted_before_he_runs_stays(rounds):
    fight = Fight([hero("A", "sword"), priest("remove fear")], [monster("X")], "holmes")
    fight.change(Afflict(("A",), "afraid", rounds))
    events = fight.only({"C": cast("remove fear", "A")})
    assert (obstacle(events, "A"), fight["A"].down, gap(fight["A"], fight["C"])) == ("calmed", None, 0)


def test_haste_that_is_dispelled_gives_no_second_blow():
    party = [hero("A", "sword"), hero("M", calling="magic-user", level=9, spells=["haste", "remove curse"])]
    fight = Fight(party, [monster("X")], "holmes")
    fight.only({"M": cast("haste", "A")})
    assert len(blows(fight.only({"A": attack("X"), "M": cast("remove curse", "A")}), "A")) == 1


@pytest.mark.parametrize(
    ("spells", "result"), [([], "draw"), (["read magic"], "draw"), (["fly"], None), (["fire ball"], None)]
)
def test_a_quiet_round_is_no_draw_while_a_player_has_a_spell_left(spells, result):
    party = [hero("A", "sword"), hero("M", calling="magic-user", level=5, spells=spells)]
    fight = Fight(party, [named("X", "yellow mould")])
    for _ in range(6):
        if not fight.encounter.result:
            fight.play(dice=fight.all_roll(attack=20, chance=2, save=20))
    assert fight.encounter.result == result


def test_a_bonus_at_the_start_counts_for_the_first_blow_and_no_later():
    fight = Fight([hero("A")], [monster("X", powers=["dive: at the start, self: +2 to hit for 1 round"])])
    first, second = (blow(fight.only({"X": attack("A")})) for _ in range(2))
    assert (first.modifiers, second.modifiers) == ((("dive", 2),), ())


def test_what_is_attached_goes_with_one_who_is_pursued():
    foes = [monster("X", powers=["on hit: attaches, 1d4 damage each round"], move=40), monster("Y", move=40)]
    fight = Fight([hero("A", move=20)], foes)
    fight.only({"X": attack("A")}, fight.all_roll(attack=20))
    fight.only({"A": Order("flee")})
    assert ("pursued" in fight["A"].conditions, list(fight["X"].engaged)) == (True, ["A"])
    assert gap(fight["A"], fight["X"]) <= 10


def test_a_wand_does_not_pass_a_ward_against_spells_but_a_potion_does():
    party = [hero("A", conditions=["spell-proof"], items=["potion of speed"])]
    fight = Fight(party, [monster("X", items=["wand of fire balls"], distance=80)])
    fight.only({"X": use("wand of fire balls", "A"), "A": use("potion of speed")})
    assert (fight["A"].hp, "hasted" in fight["A"].conditions) == (99, True)


def test_a_thing_that_is_thrown_passes_a_ward_against_spells():
    bomb = "item fire bomb: once, one foe within 30 ft: 5 fire damage"
    fight = Fight([hero("A", conditions=["spell-proof"])], [monster("X", powers=[bomb], items=["fire bomb"])])
    fight.only({"X": use("fire bomb", "A")})
    assert fight["A"].hp == 94


def test_a_worm_does_not_sting_one_whom_it_has_swallowed():
    fight = Fight([hero("A")], [named("X", "purple worm")], "bx")
    events = fight.only({"X": attack("A")}, fight.all_roll(attack=20))
    assert (fight["A"].down, len(blows(events, "X"))) == ("swallowed", 1)


def test_the_gaseous_can_flee_but_not_strike():
    fight = Fight([hero("A", "sword", conditions=["gaseous"]), hero("B")], [monster("X")])
    assert obstacle(fight.only({"A": attack("X")}), "A") == "hindered"
    fight.only({"A": Order("flee")})
    assert fight["A"].down == "fled"


@pytest.mark.parametrize(("silenced", "saves"), [("B", ["A"]), ("X", [])])
def test_no_song_is_sung_or_heard_in_a_silence(silenced, saves):
    fight = Fight([hero("A"), hero("B")], [named("X", "harpy", distance=100)])
    fight.change(Afflict((silenced,), "silenced"))
    if silenced == "X":
        with pytest.raises(Refusal, match="silenced"):
            check_order(fight.encounter, "X", use("song"))
    assert [each.target for each in of(fight.play(dice=fight.all_roll(save=20)), "save")] == saves


@pytest.mark.parametrize(("rules", "hit"), [("bx", True), ("holmes", False)])
def test_the_held_are_struck_without_a_roll_in_1981(rules, hit):
    fight = Fight([hero("A", "sword")], [monster("X", conditions=["held"]), monster("Y")], rules)
    assert blow(fight.only({"A": attack("X")}, fight.all_roll(attack=2))).hit is hit


def test_a_chance_rolled_ahead_is_told_in_the_turn_that_opens_the_round():
    fight = Fight([hero("A")], [named("X", "hell hound", hp=90)], "bx")
    events = fight.play(
        dice={("party", "initiative"): [1], ("foes", "initiative"): [6], ("X", "chance"): [1]}
    )
    assert [(each.kind, each.phase) for each in events[:2]] == [("chance", "foes"), ("initiative", "foes")]


def test_hold_person_passes_over_the_invisible_and_confusion_over_the_undead():
    caster = hero("M", calling="magic-user", level=9, spells=["hold person", "confusion"])
    foes = [
        named("X", "orc"),
        named("Y", "orc"),
        named("Z", "orc", conditions=["invisible"]),
        named("S", "skeleton"),
    ]
    fight = Fight([caster], foes)
    events = fight.only({"M": cast("hold person", "X", "Y")}, fight.all_roll(how_many=4, save=20))
    assert [each.target for each in of(events, "save")] == ["X", "Y"]
    fight.only({"M": cast("confusion", "X")})
    assert ("confused" in fight["X"].conditions, fight["S"].conditions) == (True, {})


def test_a_cure_that_a_disease_bars_gives_that_reason_in_1981_too():
    fight = Fight([hero("A", conditions=["diseased"]), priest("cure light wounds")], [monster("X")], "bx")
    [spell] = of(fight.only({"C": cast("cure light wounds", "A")}), "spell")
    assert spell.resistance == "not healed"


@pytest.mark.parametrize(("weapon", "order", "damage"), [("sword", attack, 7), ("long bow", shoot, 4)])
def test_gauntlets_of_ogre_power_help_only_in_melee(weapon, order, damage):
    fight = Fight([hero("A", weapon, items=["gauntlets of ogre power"])], [monster("X")], "holmes", house=D6)
    swing = blow(fight.only({"A": order("X")}, fight.all_roll(attack=20, damage=4)))
    assert (swing.damage, 3 in dict(swing.modifiers).values()) == (damage, weapon == "sword")
