"""Every monster of the bestiary fights to the end, and each of its powers is seen at work."""

import pytest

from core import SeededDice, resolve
from core.model.effects import Afflict, Hurt, SetSurprise
from core.reading.monsters import read_monsters
from core.reading.muster import muster
from core.tables.abilities import powers_of
from core.tables.bestiary import BESTIARY
from core.tables.presets import PRESETS
from tests.core.fights import D6, Fight, attack, blow, blows, hero, monster, of, ruled, use


def to_the_end(encounter, seed=0, most=150):
    while not encounter.result and encounter.round <= most:
        encounter, events = resolve(encounter, {}, SeededDice(seed))
        assert (encounter.questions, of(events, "power")) == ((), [])
    return encounter.result


def heroes(weapon="flaming sword +1"):
    return [hero(name, weapon, "mace", level=5, hp=30, ac=2) for name in "ABCD"]


@pytest.mark.parametrize("name", BESTIARY)
def test_it_fights_to_the_end_under_every_preset_with_nothing_for_the_referee(name):
    for seed, rules in enumerate(PRESETS):
        foes = [{"name": each, "monster": name, "distance": 20 + seed * 10} for each in "XY"]
        assert to_the_end(Fight(heroes(), foes, rules).encounter, seed), rules


@pytest.mark.parametrize(
    "name", ["black pudding", "ochre jelly", "yellow mould", "green slime", "troll", "wraith"]
)
def test_so_it_does_against_those_who_can_hardly_harm_it(name):
    assert to_the_end(Fight(heroes("dagger"), [{"name": "X", "monster": name}]).encounter)


@pytest.mark.parametrize("condition", ["invisible", "aloft"])
def test_a_last_foe_that_cannot_be_got_at_comes_to_fight(condition):
    fight = Fight(heroes(), [monster("X", "dagger", hp=9, spells=["invisibility", "levitate"], rank="rear")])
    fight.change(Afflict(("X",), condition))
    assert to_the_end(fight.encounter) == "party"


# Each of the functions below makes a check of one power, which is given a fight of A and B against X.


def meeting(name, weapon="sword", **a):
    party = [hero("A", weapon, level=3, hp=500, ac=3) | a, hero("B", rank="rear")]
    return Fight(party, [{"name": "X", "monster": name, "hp": 40}, monster("Y", distance=900)], house=D6)


def play(fight, orders, **faces):
    """Every blow hits, every save fails, every chance comes up, and every die of damage shows 2."""
    usual = {"attack": 20, "damage": 2, "save": 1, "chance": 1, "duration": 1, "how_many": 1}
    return fight.only(orders, fight.all_roll(**usual | faces))


def bitten(name, **a):
    fight = meeting(name, **a)
    return fight, play(fight, {"X": attack("A")})


def gives(condition, needed=None, **a):
    def check(name):
        fight, events = bitten(name, **a)
        assert condition in (*fight["A"].conditions, fight["A"].down)
        assert [each.needed for each in of(events, "save")][:1] == ([needed] if needed else [])

    return check


def poisons(bonus=0):
    def check(name):
        fight = meeting(name)
        last_alone = [1] * (len(fight["X"].sheet.routine) - 1) + [20]
        events = fight.only(
            {"X": attack("A")}, fight.all_roll(save=1, chance=1) | {("X", "attack"): last_alone}
        )
        assert (fight["A"].down, of(events, "save")[0].needed) == ("dead", 12 - bonus)

    return check


def gazes(name):
    fight = meeting(name)
    play(fight, {})
    assert (fight["A"].down, fight["B"].down) == ("petrified", None)


def drains(levels):
    def check(name):
        assert bitten(name)[0]["A"].saved().level == 3 - levels

    return check


def hugs(name):
    assert [(each.cause, each.amount) for each in of(bitten(name)[1], "damage")] == [("hug", 4)]


def goes_on_hurting(amount):
    def check(name):
        fight, _ = bitten(name)
        causes = {each.name.replace(" ", "_"): 2 for each in fight["X"].sheet.powers}
        assert [each.amount for each in of(play(fight, {}, **causes), "damage")] == [amount]

    return check


def breathes(amount, kind):
    def check(name):
        first = of(play(meeting(name), {"X": use("breath", "A")}), "damage")[0]
        assert (first.target, first.amount, first.type) == ("A", amount, kind)

    return check


def uses(power, condition):
    def check(name):
        fight = meeting(name)
        play(fight, {"X": use(power, "A")})
        assert condition in fight["A"].conditions
        assert fight["A"].down == condition or fight["A"].charmer == "X"

    return check


def throws(*damage):
    def check(name):
        fight = meeting(name)
        fight["X"].position = 45
        assert tuple(each.damage for each in blows(play(fight, {"X": use(None, "A")}))) == damage

    return check


def takes(*pairs):
    """Pairs of a weapon, or a ruling's line, and the damage that it does when its die shows 4."""

    def check(name):
        for what, amount in zip(pairs[::2], pairs[1::2], strict=True):
            if what.endswith("damage"):
                assert meeting(name).change(ruled(what, "X"))[0].amount == amount
            else:
                assert blow(play(meeting(name, what), {"A": attack("X")}, damage=4)).damage == amount

    return check


def immune(*things):
    def check(name):
        for thing in things:
            fight = meeting(name)
            fight.change(ruled(thing if thing in ("asleep", "charmed") else f"9 {thing} damage", "X"))
            assert (fight["X"].hp, fight["X"].down) == (40, None)

    return check


def saves_at(bonus):
    def check(name):
        fight = meeting(name)
        [save] = of(fight.change(ruled("save vs spell or blind", "X")), "save")
        assert save.needed == (16 if fight["X"].sheet.hd.dice < 4 else 14) - bonus

    return check


def surprises_on(most):
    def check(name):
        for face in range(most, min(most + 2, 7)):
            fight = Fight([hero("A")], [{"name": "X", "monster": name}])
            fight.change(SetSurprise("roll"), dice={("party", "surprise"): [face], ("foes", "surprise"): [6]})
            assert (fight.encounter.surprised == "party") == (face == most)

    return check


def regenerates(name):
    fight = meeting(name)
    fight.change(Hurt(("X",), "9"))
    play(fight, {})
    assert fight["X"].hp == 34


def splits(count, down):
    def check(name):
        fight = meeting(name)
        assert (len(of(play(fight, {"A": attack("X")}), "join")), fight["X"].down) == (count, down)
        assert of(play(meeting(name, "flaming sword +1"), {"A": attack("X")}), "join") == []

    return check


def hard_to_hit(name):
    assert [amount for _, amount in blow(play(meeting(name), {"A": attack("X")})).modifiers] == [-2]


def rages(name):
    assert [blow(bitten(name, **{"class": each})[1]).modifiers for each in ("normal man", "elf")] == [
        (("rage", 2),),
        (),
    ]


def blinks(name):
    both = {"A": attack("X"), "X": attack("A")}
    assert [len(blows(play(meeting(name, "dagger", dex=1), both, chance=face))) for face in (3, 4)] == [1, 2]


def stands_firm(name):
    foes = [{"name": "X", "monster": name}, monster("Y", hp=1)]
    fight = Fight([hero("A", "sword")], foes, house={"morale": True})
    assert [each.needed for each in of(play(fight, {"A": attack("Y")}), "morale")] == [9]


def loses_heads(name):
    fight = meeting(name)
    fight.change(Hurt(("X",), "16"))
    assert len(blows(play(fight, {"X": attack("A")}))) == 3


def ruins_armour(name):
    assert bitten(name)[0]["A"].saved().ac == 9


def ruins_weapon(name):
    fight = meeting(name)
    play(fight, {"A": attack("X")})
    assert fight["A"].saved().weapons == ()


def saps(name):
    assert [(each.condition, each.amount) for each in of(bitten(name)[1], "condition")] == [("str", -1)]


def sickens(name):
    fight, _ = bitten(name)
    assert [amount for _, amount in blow(play(fight, {"A": attack("X")})).modifiers] == [-2]


def puffs_spores(name):
    fight = meeting(name)
    events = play(fight, {"A": attack("X")}, save=20)
    assert [(each.cause, each.amount) for each in of(events, "damage")] == [("spores", 2)]


def chokes(name):
    fight = meeting(name)
    play(fight, {"A": attack("X")})
    assert fight["A"].down == "dead"


def swallows(name):
    fight = meeting(name)
    play(fight, {"X": attack("A")}, save=20)
    assert fight["A"].down == "swallowed"


SILVER = takes("sword", 0, "silver sword", 4)
MAGIC = takes("silver sword", 0, "sword +1", 5)
FIRE = takes("sword +1", 0, "9 fire damage", 9)
PARALYSES, WAKEFUL = gives("held", 14), immune("asleep", "charmed")
AT_WORK = {
    "ape": [throws(2)],
    "basilisk": [gazes, gives("petrified", 14)],
    "bear": [hugs],
    "berserker": [rages],
    "black dragon": [breathes(40, "acid"), immune("acid")],
    "black pudding": [FIRE, splits(1, None)],
    "blink dog": [blinks],
    "brass dragon": [uses("breath", "asleep")],
    "bugbear": [surprises_on(3)],
    "carrion crawler": [PARALYSES],
    "cave bear": [hugs],
    "chimera": [breathes(6, "fire")],
    "cloud giant": [throws(6)],
    "cockatrice": [gives("petrified", 14)],
    "displacer beast": [hard_to_hit, saves_at(2)],
    "djinni": [MAGIC],
    "doppleganger": [WAKEFUL],
    "elemental": [MAGIC],
    "fire giant": [throws(6), immune("fire")],
    "frost giant": [throws(6), immune("cold")],
    "gargoyle": [MAGIC, WAKEFUL],
    "gelatinous cube": [PARALYSES, immune("cold", "lightning"), surprises_on(4)],
    "ghoul": [PARALYSES],
    "giant centipede": [poisons(4)],
    "giant rat": [gives("diseased", 12)],
    "giant snake": [goes_on_hurting(4)],
    "giant spider": [poisons()],
    "giant tick": [goes_on_hurting(4)],
    "gray ooze": [goes_on_hurting(4), ruins_armour, immune("cold", "fire")],
    "green slime": [FIRE, goes_on_hurting(2), ruins_armour],
    "harpy": [uses("song", "charmed"), saves_at(2)],
    "hell hound": [breathes(6, "fire"), takes("9 fire damage", 4)],
    "hill giant": [throws(4)],
    "hobgoblin": [stands_firm],
    "huge spider": [poisons(1)],
    "hydra": [loses_heads],
    "invisible stalker": [surprises_on(5)],
    "large spider": [poisons(2)],
    "manticore": [throws(2, 2, 2, 2, 2, 2)],
    "medusa": [gazes, poisons(), saves_at(2)],
    "mummy": [gives("stunned", 14), gives("diseased", 14), takes("sword", 0), takes("9 fire damage", 4)],
    "ochre jelly": [FIRE, splits(2, "removed")],
    "octopus": [goes_on_hurting(2)],
    "owl bear": [hugs],
    "pixie": [hard_to_hit, surprises_on(6)],
    "purple worm": [poisons(), swallows],
    "red dragon": [breathes(40, "fire"), takes("9 fire damage", 4)],
    "rust monster": [ruins_armour, ruins_weapon],
    "shadow": [saps, MAGIC, WAKEFUL, surprises_on(5)],
    "spectre": [MAGIC, drains(2)],
    "stick snake": [poisons()],
    "stirge": [goes_on_hurting(2)],
    "stone giant": [throws(6)],
    "troglodyte": [sickens, surprises_on(4)],
    "troll": [regenerates],
    "unicorn": [saves_at(8)],
    "vampire": [drains(2), uses("charming gaze", "charmed"), regenerates, MAGIC],
    "white dragon": [breathes(40, "cold"), immune("cold")],
    "wight": [drains(1), SILVER],
    "wraith": [takes("sword", 0, "sword +1", 5), drains(1), takes("silver sword", 2)],
    "yellow mould": [FIRE, puffs_spores, chokes],
    **{f"were{beast}": [SILVER] for beast in ("bear", "boar", "rat", "tiger", "wolf")},
}


@pytest.mark.parametrize("name", BESTIARY)
def test_each_power_is_seen_at_work(name):
    checks = AT_WORK.get(name, [])
    assert len(checks) >= sum(power.is_played for power in powers_of(BESTIARY[name])), "Add to AT_WORK."
    for check in checks:
        check(name)


@pytest.mark.parametrize("name", BESTIARY)
def test_a_referee_who_names_it_gets_every_power(name):
    recruit = muster(read_monsters(name), lambda sides, who, purpose: 1).recruits[0]
    assert [each.what for each in recruit.sheet.powers] == [each.what for each in powers_of(BESTIARY[name])]
