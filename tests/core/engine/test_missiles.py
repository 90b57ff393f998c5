"""Shots and melee, thrown weapons, flasks, artillery, helmets and shields."""

import pytest

from core import Order
from core.model.effects import Place
from core.model.weapons import Arm
from tests.core.fights import Fight, attack, blow, blows, cast, duel, hero, monster, obstacle, of, shoot

SHOT = {"S": shoot("X")}


def melee(rules, weapon="sling", *foes, distance=20, **house):
    """A is engaged with X, and S stands off."""
    party = [hero("A", "sword", ac=3, move=500), hero("S", weapon)]
    fight = Fight(party, [monster("X", distance=distance), *foes], rules, house=house)
    fight.only({"A": attack("X")})
    return fight


def test_one_engaged_before_the_shot_comes_due_loses_it():
    assert obstacle(duel("sling", "spear").play({"A": shoot("X"), "X": attack("A")}), "A") == "set upon"


def test_forbidden():
    assert obstacle(melee("phenster").only(SHOT), "S") == "in melee"
    assert blow(melee("phenster", "sling", monster("Y")).only(SHOT)).target == "Y"


@pytest.mark.parametrize(("face", "struck"), [(3, ("A", 15)), (4, ("X", 13))])
def test_fifty_fifty_is_rolled_against_whom_it_finds(face, struck):
    made = blow(melee("lbb").only(SHOT, {("S", "stray"): [face]}))
    assert (made.target, made.needed) == struck


@pytest.mark.parametrize(
    ("round", "friend", "other_foe", "struck"),
    [(1, 20, 21, "X"), (2, 20, 21, "A"), (2, 21, 21, "X"), (2, 20, 20, "X")],
)
def test_a_shot_at_a_free_target_strays_from_round_2(round, friend, other_foe, struck):
    foes = [monster("X", distance=50), monster("Y", distance=50 + other_foe)]
    fight = Fight([hero("A"), hero("S", "sling")], foes, "lbb")
    fight.change(Place(("A",), distance=50 - friend))
    for _ in range(round - 1):
        fight.only()
    assert blow(fight.only(SHOT, {("S", "stray"): [1]})).target == struck


def test_a_thrown_weapon_leaves_the_hand_until_the_fight_is_over():
    fight = duel(a={"weapons": ["hand axe", "sword"]})
    assert blow(fight.only({"A": attack("X", do="throw")})).kind == "shot"
    assert (fight["A"].hand, fight["A"].arms, len(fight["A"].saved().weapons)) == (None, (Arm("sword"),), 2)


@pytest.mark.parametrize(
    ("weapons", "do", "drawn"),
    [(["dagger", "bow"], "shoot", "short bow"), (["bow", "dagger"], "throw", "dagger")],
)
def test_shoot_and_throw_each_choose_their_own_kind_of_weapon(weapons, do, drawn):
    events = duel(a={"weapons": weapons}).only({"A": attack("X", do=do)})
    assert [(each.kind, each.weapon) for each in of(events, "switch", "shot")] == [("switch", drawn)]


@pytest.mark.parametrize(("supplies", "shots"), [({"arrows": 3}, [2, 1, 0]), ({}, [2, 2, 2])])
def test_ammunition_is_counted_where_a_number_was_given(supplies, shots):
    fight = duel("bow", a={"supplies": supplies})
    assert [len(blows(fight.only({"A": shoot("X")}))) for _ in shots] == shots


@pytest.mark.parametrize("rules", ["phenster", "chainmail"])
@pytest.mark.parametrize(
    ("flask", "traits", "face", "lost"),
    [
        ("oil", [], 11, [7, 22, 22]),
        ("oil", [], 10, [0, 0, 0]),
        ("holy water", ["undead"], 11, [7, 22, 22]),
        ("holy water", [], 11, [0, 0, 0]),
    ],
)
def test_flasks(rules, flask, traits, face, lost):
    thrower = {"supplies": {flask: 1}, "dex": 18, "conditions": ["blessed"]}
    fight = duel(rules=rules, a=thrower, x={"ac": -2, "traits": traits})
    dice = {("A", "attack"): [face], ("A", "damage"): [7], ("X", "burning"): [8, 7]}
    for expected in lost:
        fight.only({"A": attack("X", flask, "throw")}, dice)
        assert 99 - fight["X"].hp == expected
    assert (fight["A"].sheet.supplies, fight["A"].hand) == ({flask: 0}, Arm("sword"))


@pytest.mark.parametrize(("engine", "least", "dice"), [("ballista", 30, "2d6"), ("catapult", 150, "3d6")])
def test_artillery_ranges_and_rate(engine, least, dice):
    for distance, shots in ((least - 1, 0), (least, 1), (300, 1), (301, 0)):
        fight = duel(engine, x={"distance": distance})
        made = blows(fight.only({"A": shoot("X")}, {("A", "attack"): [20]}))
        assert [(each.phase, each.damage_roll) for each in made] == [("end", dice)] * shots
        assert blows(fight.only({"A": shoot("X")})) == []


@pytest.mark.parametrize(("rules", "targets"), [("lbb", ["X", "A"]), ("phenster", [])])
def test_artillery_rolls_against_the_whole_melee(rules, targets):
    assert [each.target for each in blows(melee(rules, "ballista", distance=100).only(SHOT))] == targets


@pytest.mark.parametrize(
    ("stats", "on", "face", "ac"),
    [
        ({"bareheaded": True}, True, 1, 9),
        ({"bareheaded": True}, True, 2, 5),
        ({}, True, 1, 5),
        ({"bareheaded": True}, False, 1, 5),
    ],
)
def test_helmets(stats, on, face, ac):
    made = blow(duel(a=stats, helmets=on).only({"X": attack("A")}, {("X", "helmet"): [face]}))
    assert made.needed == 19 - ac


def test_the_unarmoured_roll_no_helmet_die():
    assert blow(duel(a={"bareheaded": True, "ac": 8}, helmets=True).only({"X": attack("A")})).checks == ()


@pytest.mark.parametrize(
    ("size", "count"), [("buckler", 1), ("small", 2), ("medium", 3), (True, 3), ("large", 4), (False, 0)]
)
def test_shields_meet_each_rounds_first_attacks(size, count):
    fight = duel(theirs=None, rules="lbb", a={"ac": 4, "shield": size}, x={"damage": ["1"] * 5})
    for _ in range(2):
        assert [each.needed for each in blows(fight.only({"X": attack("A")}))] == [16] * count + [15] * (
            5 - count
        )


def test_shields_do_nothing_from_behind_or_against_a_free_blow():
    fight = duel(rules="lbb", a={"ac": 4})
    fight.change(Place(("X",), vantage=("behind", "A")))
    assert blow(fight.only({"X": attack("A")})).needed == 15
    assert blow(fight.only({"A": Order("withdraw")})).needed == 12


def test_a_shield_adds_nothing_to_the_shield_spell():
    fight = duel(theirs="sling", rules="lbb", a={"ac": 6, "spells": ["shield"]})
    fight.only({"A": cast("shield")})
    assert blow(fight.only({"X": shoot("A")})).needed == 19 - 2 - 1


def test_holy_water_still_burns_a_mummy_in_its_second_round():
    fight = Fight([hero("A", supplies={"holy water": 1})], [{"name": "M", "monster": "mummy", "hp": 99}])
    fight.only({"A": attack("M", "holy water", "throw")}, {("A", "attack"): [20]})
    [burn] = of(fight.only(dice={("M", "burning"): [4, 4]}), "damage")
    assert burn.amount == 4
