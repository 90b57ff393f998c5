"""Spells, saves and turning."""

import pytest

from core import Order
from core.model.effects import Afflict, CallSave, Hurt
from tests.core.fights import Fight, attack, blow, blows, cast, duel, hero, monster, obstacle, of, shoot, use


def caster(spell, *foes, rules="phenster", **house):
    """M has the spell and A a sword. The giant G, far off, keeps the fight going."""
    party = [hero("M", calling="magic-user", ac=9, dex=11, spells=[spell], rank="front"), hero("A", "sword")]
    giant = monster("G", hd="9", distance=500)
    return Fight(party, [*(foes or [monster("X", "sword")]), giant], rules, house=house)


def crowd(count, **stats):
    return [monster(f"X{number}", "sword", **stats) for number in range(count)]


def down(fight):
    return [name for name, who in fight.encounter.combatants.items() if who.down]


def rounds_in_force(fight, name, condition):
    """Counting the round of the casting, which has been played."""
    while condition in fight[name].conditions:
        fight.only()
    return fight.encounter.round - 1


def test_each_slot_is_cast_once():
    fight = duel(a={"spells": ["shield", "shield"]})
    assert [len(of(fight.only({"A": cast("shield")}), "spell")) for _ in range(3)] == [1, 1, 0]
    assert (fight["A"].sheet.spells, fight["A"].sheet.spent) == ((), ("shield", "shield"))


@pytest.mark.parametrize("interruption", [False, True])
def test_the_engaged_cannot_cast_and_keep_the_spell(interruption):
    fight = caster("shield", monster("X", "dagger", dex=18), interruption=interruption)
    fight.only({"X": attack("M")})
    events = fight.only({"M": cast("shield"), "X": attack("M")}, {("X", "attack"): [20]})
    assert (obstacle(events, "M"), fight["M"].sheet.spells) == ("cannot cast", ("shield",))


@pytest.mark.parametrize(
    ("rules", "on", "dex", "face", "outcome"),
    [
        ("lbb", True, 3, 20, "spoiled"),
        ("lbb", True, 3, 1, "cast"),
        ("lbb", False, 18, 20, "cast"),
        ("phenster", True, 12, 20, "spoiled"),
        ("phenster", True, 10, 20, "cast"),
        ("phenster", False, 12, 20, "cast"),
    ],
)
def test_interruption(rules, on, dex, face, outcome):
    fight = caster("shield", monster("X", "crossbow", dex=dex), rules=rules, interruption=on)
    [spell] = of(fight.only({"M": cast("shield"), "X": shoot("M")}, {("X", "attack"): [face]}), "spell")
    assert (spell.outcome, "shielded" in fight["M"].conditions, fight["M"].sheet.spells) == (
        outcome,
        outcome == "cast",
        (),
    )


def test_a_spell_with_no_target_left_is_kept():
    fight = caster("magic missile")
    fight.only({"A": attack("X")})
    assert obstacle(fight.only({"M": cast("magic missile", "X")}), "M") == "spell kept"
    assert fight["M"].sheet.spells == ("magic missile",)


@pytest.mark.parametrize(
    ("hd", "faces", "count"),
    [
        ("1+1", [8, 7], 15),
        ("1+2", [6, 5], 11),
        ("2+1", [6, 5], 11),
        ("2+2", [6], 6),
        ("3+1", [6], 6),
        ("4", [], 1),
        ("4+1", [], 1),
        ("4+2", [], 0),
    ],
)
def test_sleep_by_hit_dice(hd, faces, count):
    fight = caster("sleep", *crowd(17, hd=hd))
    events = fight.only({"M": cast("sleep", "X0")}, {("M", "how many"): [*faces, 1]})
    assert (len(down(fight)), of(events, "save")) == (count, [])


def test_sleep_spares_the_undead_and_a_sleeper_is_hit_automatically():
    fight = caster("sleep", monster("X", ac=-5), monster("Z", traits=["undead"]))
    fight.only({"M": cast("sleep", "X")})
    assert down(fight) == ["X"]
    assert blow(fight.only({"A": attack("X")}, {("A", "attack"): [1]})).hit


@pytest.mark.parametrize("spell", ["sleep", "web"])
@pytest.mark.parametrize(("rules", "caught"), [("phenster", ["X"]), ("lbb", ["A", "X"])])
def test_an_area_spell_in_a_melee(spell, rules, caught):
    fight = caster(spell, rules=rules)
    fight.only({"A": attack("X")})
    fight.only({"M": cast(spell, "X")})
    assert down(fight) == caught


@pytest.mark.parametrize(
    ("distance", "face", "damage"), [(70, 13, 7), (70, 12, 0), (71, 13, 0), (210, 15, 7)]
)
def test_magic_missile_is_rolled_as_a_long_bows_arrow(distance, face, damage):
    fight = caster("magic missile", monster("X", distance=distance))
    events = fight.only({"M": cast("magic missile", "X")}, {("M", "attack"): [face], ("M", "damage"): [6]})
    assert ([each.kind for each in events if each.actor == "M"], blow(events).damage) == (
        ["spell", "shot"],
        damage,
    )


def test_under_fifty_fifty_magic_missile_is_sure_and_a_charm_strays():
    dice = {("M", "attack"): [1], ("M", "stray"): [1], ("A", "save"): [1]}
    for spell, hurt, charmed in (("magic missile", True, []), ("charm person", False, ["A"])):
        fight = caster(spell, rules="lbb")
        fight.only({"X": attack("A")})
        fight.only({"M": cast(spell, "X")}, dice)
        assert (fight["X"].hp < 99, down(fight)) == (hurt, charmed)


@pytest.mark.parametrize(("ac", "acs"), [(9, (2, 4)), (3, (2, 3)), (1, (1, 1))])
def test_shield(ac, acs):
    fight = Fight([hero("M", ac=ac, spells=["shield"])], [monster("X", "sling"), monster("Y")])
    fight.only({"M": cast("shield")})
    assert (blow(fight.only({"X": shoot("M")})).ac, blow(fight.only({"Y": attack("M")})).ac) == acs
    assert rounds_in_force(fight, "M", "shielded") == 20


def test_protection_from_evil():
    fight = caster("protection from evil", monster("X", traits=["evil"], dex=18), monster("Y"))
    events = fight.only({"M": cast("protection from evil"), "X": attack("M"), "Y": attack("M")})
    assert [each.needed for each in blows(events)] == [11, 10]
    assert fight.change(CallSave(("M",), "spell"))[0].needed == 14
    assert rounds_in_force(fight, "M", "protected") == 60


@pytest.mark.parametrize(
    ("traits", "face", "charmed"),
    [(["humanoid"], 15, True), (["humanoid"], 16, False), ([], 1, False), (["humanoid", "undead"], 1, False)],
)
def test_charm_person(traits, face, charmed):
    fight = caster("charm person", monster("X", traits=traits))
    events = fight.only({"M": cast("charm person", "X"), "X": attack("A")}, {("X", "save"): [face]})
    assert (fight["X"].charmer == "M", not blows(events)) == (charmed, charmed)


@pytest.mark.parametrize(("wound", "hp"), [("10", 96), ("3", 99)])
def test_cure_light_wounds(wound, hp):
    fight = caster("cure light wounds")
    fight.change(Hurt(("A",), wound))
    fight.only({"M": cast("cure light wounds", "A")}, {("M", "healing"): [6]})
    assert fight["A"].hp == hp


def test_the_dead_are_past_curing():
    fight = caster("cure light wounds")
    fight.change(Hurt(("A",), "99"))
    assert obstacle(fight.only({"M": cast("cure light wounds", "A")}), "M") == "spell kept"


def test_bless():
    fight = caster("bless")
    events = fight.only({"M": cast("bless"), "A": attack("X"), "X": attack("A")})
    assert (blow(events, "A").needed, blow(events, "X").needed) == (13, 14)
    assert rounds_in_force(fight, "A", "blessed") == 60


@pytest.mark.parametrize(("face", "held"), [(17, True), (18, False)])
def test_hold_person_on_one_at_minus_2(face, held):
    fight = caster("hold person")
    fight.only({"M": cast("hold person", "X")}, {("X", "save"): [face]})
    assert rounds_in_force(fight, "X", "held") == (90 if held else 1)
    assert down(fight) == []


def test_hold_person_on_d4():
    fight = caster("hold person", *crowd(5))
    dice = {("M", "how many"): [3], ("X4", "save"): [15], ("X3", "save"): [16], ("X0", "save"): [1]}
    events = fight.only({"M": cast("hold person", "X4", "X3")}, dice)
    assert (down(fight), len(of(events, "save"))) == (["X0", "X4"], 3)


@pytest.mark.parametrize(("traits", "rounds"), [(["giant"], 2), ([], 70)])
def test_web(traits, rounds):
    fight = caster("web", monster("X", traits=traits))
    fight.only({"M": cast("web", "X")}, {("X", "duration"): [4, 3]})
    assert (down(fight), rounds_in_force(fight, "X", "held")) == (["X"], rounds)


def test_invisibility_lasts_until_an_attack():
    fight = caster("invisibility")
    assert blow(fight.only({"M": cast("invisibility", "A"), "X": attack("A")})).target == "M"
    fight.only({"A": attack("X")})
    assert blow(fight.only({"X": attack("A")})).target == "A"


@pytest.mark.parametrize(("face", "result"), [(1, (True, 4)), (5, (False, 3))])
def test_mirror_image(face, result):
    fight = caster("mirror image")
    dice = {("M", "how many"): [4], ("X", "attack"): [20], ("X", "image"): [face]}
    made = blow(fight.only({"M": cast("mirror image"), "X": attack("M")}, dice))
    assert (made.hit, fight["M"].images) == result


def test_any_other_spell_is_left_to_the_referee():
    fight = caster("wish")
    [spell] = of(fight.only({"M": cast("wish", "X")}), "spell")
    assert (spell.phase, spell.outcome, fight["M"].sheet.spells) == ("beginning", "referee", ())
    assert [(each.who, each.text, each.target) for each in fight.encounter.questions] == [("M", "wish", "X")]


@pytest.mark.parametrize(
    ("kinds", "row"),
    [
        (["normal man", "1/2", "1-1"], [17, 14, 13, 15, 16]),
        (["fighter", "thief", "1", "3+1"], [16, 13, 12, 14, 15]),
        (["magic-user"], [15, 14, 13, 13, 16]),
        (["cleric"], [15, 12, 11, 14, 16]),
        (["dwarf", "halfling"], [14, 11, 10, 12, 14]),
        (["elf"], [15, 13, 12, 13, 15]),
    ],
)
def test_saves(kinds, row):
    calls = [CallSave(("X",), against) for against in ("spell", "wand", "poison", "stone", "breath")]
    for kind in kinds:
        fight = Fight([hero("A")], [monster("X", hd=kind) if kind[0].isdigit() else hero("X", calling=kind)])
        assert [each.needed for each in fight.change(*calls)] == row


@pytest.mark.parametrize(
    ("level", "row"),
    [(1, [7, 9, 11, 13, 13]), (2, [2, 7, 9, 11, 13]), (3, [2, 2, 7, 9, 11])],
)
def test_turning(level, row):
    def turns(name, roll):
        fight = Fight([hero("C", calling="cleric", level=level)], [monster(name)])
        fight.only({"C": Order("turn")}, {("C", "turning"): [roll // 2, roll - roll // 2]})
        return fight[name].down == "fled"

    names = ("Skeleton", "Zombie", "Ghoul", "Wight", "Wraith")
    assert [next((roll for roll in range(2, 13) if turns(name, roll)), 13) for name in names] == row


def test_2d6_are_turned_and_only_the_undead():
    fight = Fight(
        [hero("C", calling="cleric")], [monster("Orc"), *(monster(f"Skeleton {n}") for n in range(9))]
    )
    fight.change(Afflict(("Skeleton 0",), "held"))
    fight.only({"C": Order("turn")}, {("C", "turning"): [6, 6], ("C", "how many"): [2, 3]})
    assert down(fight) == [f"Skeleton {n}" for n in range(6)]


@pytest.mark.parametrize(("potions", "hp"), [(1, 94), (0, 89)])
def test_a_healing_potion(potions, hp):
    fight = duel(a={"hp": 89, "max_hp": 99, "supplies": {"healing potion": potions}})
    fight.only({"A": Order("drink")}, {("A", "healing"): [4]})
    assert (fight["A"].hp, fight["A"].sheet.supplies) == (hp, {"healing potion": 0})


def test_sleep_reaches_thirty_feet_from_its_first_target():
    orcs = [monster(f"Orc {feet}", distance=feet) for feet in (20, 50, 60)]
    fight = Fight([hero("Mage", calling="magic-user", dex=18, spells=["sleep"])], orcs)
    fight.play({"Mage": Order("cast", "Orc 20", spell="sleep")}, {("Mage", "how many"): [8, 8]})
    assert [fight[f"Orc {feet}"].down for feet in (20, 50, 60)] == ["asleep", "asleep", None]


def test_a_power_that_is_called_darkness_is_not_the_spell():
    fight = Fight([hero("A", powers=["darkness: 1 a day, self: invisible"])], [monster("X")])
    fight.only({"A": use("darkness", "A")})
    assert "invisible" in fight["A"].conditions
