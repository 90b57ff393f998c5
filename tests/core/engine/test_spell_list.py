"""Every spell of the table is cast, and what holds for them all: ranges, areas, levels and reasons."""

import pytest

from core import Illegal, check_order
from core.engine.lookahead import would_catch
from core.model.effects import Afflict, Hurt
from core.tables.abilities import SPELLS
from tests.core.fights import D6, Fight, attack, blow, cast, hero, monster, of, ruled


def wizard(*spells, foes=None, level=6, **top):
    party = [hero("M", calling="magic-user", level=level, spells=spells), hero("A", "sword")]
    return Fight(party, foes or [monster("X", "club"), monster("Y", distance=900)], **top)


def play(fight, spell, target=None, *also, **faces):
    usual = {"attack": 20, "damage": 2, "healing": 2, "save": 1, "duration": 1, "how_many": 1}
    return fight.only({"M": cast(spell, target, *also)}, fight.all_roll(**usual | faces))


def effects(events):
    """What came of it, in a few words for each event."""
    said = []
    for event in events:
        match event.kind:
            case "condition":
                amount = f"{event.amount:+d} " if event.amount else "" if event.gained else "not "
                said.append(f"{event.target} {amount}{event.condition} {event.rounds or ''}".strip())
            case "attack" | "shot":
                said += [f"{event.target} -{event.damage}"] if event.damage else []
            case "damage" | "heal":
                said.append(f"{event.target} {'-' if event.kind == 'damage' else '+'}{event.amount}")
            case "join":
                said.append(f"{event.target} joins the {event.side}")
            case "spell" if event.outcome == "no effect":
                said.append(event.resistance)
    return ", ".join(said)


ON_A_FOE = {
    "sleep": "X asleep",
    "magic missile": "X -3",
    "charm person": "X charmed",
    "hold person": "X held 90",
    "web": "X held 20",
    "light": "X blind 120",
    "darkness": "X blind 120",
    "cause light wounds": "X -3",
    "cause fear": "X afraid 20",
    "blight": "X -1 attack 60, X -1 damage 60, X -1 morale 60",
    "continual light": "X blind",
    "continual darkness": "X blind",
    "phantasmal forces": "X held 10",
    "pyrotechnics": "X blind 1, X not blind",
    "ray of enfeeblement": "X -2 damage 10",
    "silence": "X silenced 120",
    "fire ball": "X -12",
    "lightning bolt": "X -12",
    "slow": "X slowed 30",
    "suggestion": "X charmed",
    "cause disease": "X diseased",
    "curse": "X accursed",
    "charm monster": "X charmed",
    "confusion": "X confused 12",
    "cause serious wounds": "X -6",
    "polymorph others": "X removed",
    "cloudkill": "X -99",
    "hold monster": "X held 60",
    "insect plague": "X afraid, M unaffected, A afraid",
    "finger of death": "X -99",
    "transmute rock to mud": "X slowed, M slowed, A slowed",
    "death spell": "X -99",
    "disintegrate": "X -99",
    "flesh to stone": "X petrified",
}
ON_A_SORT = {
    "snake charm": ({"monster": "giant snake"}, "X charmed 2"),
    "dispel evil": ({"traits": ["undead"]}, "X -99"),
    "raise dead": ({"traits": ["undead"]}, "X -99"),
    "feeblemind": ({"spells": ["knock"]}, "X feebleminded"),
    "detect invisible": ({"conditions": ["invisible"]}, "X not invisible"),
}
ON_A_FRIEND = {
    "cure light wounds": (Hurt(("A",), "9"), "A +3"),
    "cure serious wounds": (Hurt(("A",), "9"), "A +6"),
    "remove fear": (Afflict(("A",), "afraid", 3), "A not afraid, A +2 morale 20"),
    "cure disease": (Afflict(("A",), "diseased"), "A not diseased"),
    "stone to flesh": (Afflict(("A",), "petrified"), "A not petrified"),
    "neutralize poison": (ruled("save vs poison -20 or die", "A"), "A +99"),
    "invisibility": (None, "A invisible"),
    "enlargement": (None, "A +2 damage 10"),
    "resist fire": (None, "A fire-resistant 20"),
    "strength": (None, "A +1 attack 480, A +1 damage 480"),
    "fly": (None, "A aloft 60"),
    "protection from normal missiles": (None, "A missile-proof 120"),
    "striking": (None, "A striking 10"),
}
UNAIMED = {
    "shield": "M shielded 20",
    "protection from evil": "M protected 60",
    "bless": "M blessed 60, A blessed 60",
    "resist cold": "M cold-resistant 60, A cold-resistant 60",
    "levitate": "M aloft 60",
    "haste": "M hasted 30, A hasted 30",
    "invisibility 10' radius": "M invisible, A invisible",
    "protection from evil 10' radius": "M protected 120, A protected 120",
    "monster summoning": "Orc joins the party",
    "dimension door": "M fled",
    "teleport": "M fled",
    "sticks to snakes": "Stick snake 1 joins the party, Stick snake 2 joins the party",
    "animate dead": "Skeleton 1 joins the party, Skeleton 2 joins the party",
    "conjure elemental": "Elemental joins the party",
    "invisible stalker": "Invisible stalker joins the party",
    "anti-magic shell": "M spell-proof 120",
}
IMAGES, DISPELLING = ("mirror image", "projected image"), ("dispel magic", "remove curse")
RULED = (
    "polymorph self",
    "wall of fire",
    "wall of ice",
    "wall of stone",
    "magic jar",
    "telekinesis",
    "quest",
    "geas",
)
PLAYED = {*ON_A_FOE, *ON_A_SORT, *ON_A_FRIEND, *UNAIMED, *IMAGES, *DISPELLING, "growth of animal"}


@pytest.mark.parametrize("spell", ON_A_FOE)
def test_a_spell_at_a_foe(spell):
    assert effects(play(wizard(spell), spell, "X")) == ON_A_FOE[spell]


@pytest.mark.parametrize("spell", ON_A_SORT)
def test_a_spell_for_one_sort_of_foe(spell):
    sort, expected = ON_A_SORT[spell]
    fights = [wizard(spell, foes=[monster("X", **each), monster("Y", distance=900)]) for each in (sort, {})]
    fitting, other = (effects(play(each, spell)) for each in fights)
    assert fitting == expected
    assert other in ("wrong sort", "nothing to do")


@pytest.mark.parametrize("spell", ON_A_FRIEND)
def test_a_spell_on_a_friend(spell):
    need, expected = ON_A_FRIEND[spell]
    fight = wizard(spell)
    fight.change(*filter(None, [need]))
    assert effects(play(fight, spell, "A")) == expected


@pytest.mark.parametrize("spell", UNAIMED)
def test_a_spell_that_needs_no_target(spell):
    assert effects(play(wizard(spell), spell)) == UNAIMED[spell]


@pytest.mark.parametrize("spell", IMAGES)
def test_a_spell_of_images(spell):
    fight = wizard(spell)
    play(fight, spell)
    assert fight["M"].images == 1


@pytest.mark.parametrize("spell", DISPELLING)
def test_dispelling_ends_what_a_spell_has_left_and_nothing_else(spell):
    fight = wizard(spell, foes=[monster("X", spells=["hold person"])])
    fight.only({"X": cast("hold person", "A")}, fight.all_roll(save=1))
    fight.change(Afflict(("A",), "blind"))
    assert effects(play(fight, spell, "A")) == "A not held"


def test_growth_of_animal():
    party = [hero("M", spells=["growth of animal"]), monster("Dog")]
    assert effects(play(Fight(party, [monster("X")]), "growth of animal", "Dog")) == "Dog giant-strong 120"


@pytest.mark.parametrize("spell", RULED)
def test_a_few_are_put_to_the_referee(spell):
    fight = wizard(spell)
    play(fight, spell)
    assert [each.text for each in fight.encounter.questions] == [spell]


@pytest.mark.parametrize("spell", sorted(SPELLS.keys() - PLAYED - set(RULED)))
def test_every_other_has_no_use_in_a_fight_and_is_spent_and_holds_nothing_up(spell):
    fight = wizard(spell)
    check_order(fight.encounter, "M", cast(spell, "X"))
    assert effects(play(fight, spell, "X")) == "no use"
    assert (fight["M"].sheet.spent, fight.encounter.questions) == ((spell,), ())


@pytest.mark.parametrize(("spell", "feet"), [("fire ball", 240), ("light", 120), ("polymorph others", 60)])
def test_ranges_count(spell, feet):
    check_order(wizard(spell, foes=[monster("X", distance=feet)]).encounter, "M", cast(spell, "X"))
    fight = wizard(spell, foes=[monster("X", distance=feet + 10)])
    with pytest.raises(Illegal, match=f"reaches {feet} ft, and X is {feet + 10} ft off"):
        check_order(fight.encounter, "M", cast(spell, "X"))
    assert (effects(play(fight, spell, "X")), fight["M"].sheet.spells) == ("", (spell,))


@pytest.mark.parametrize(("level", "damage"), [(1, 10), (5, 10), (9, 18), (30, 40)])
def test_damage_by_level_is_of_5_to_20_dice_and_a_save_halves_it(level, damage):
    for face, taken in ((1, damage), (20, damage // 2)):
        assert effects(play(wizard("fire ball", level=level), "fire ball", "X", save=face)) == f"X -{taken}"


def test_an_area_takes_in_friends_as_was_foretold():
    fight = wizard("fire ball", foes=[monster("X", distance=30)])
    assert would_catch(fight.encounter, "M", cast("fire ball", "X")) == ["X"]
    fight.only({"A": attack("X")}, fight.all_roll(attack=1))
    assert would_catch(fight.encounter, "M", cast("fire ball", "X")) == ["X", "A"]
    assert effects(play(fight, "fire ball", "X")) == "X -12, A -12"


@pytest.mark.parametrize(("spell", "fit"), [("fire ball", 25), ("lightning bolt", 6)])
def test_up_to_the_number_that_fits(spell, fit):
    fight = wizard(spell, foes=[monster(f"X{n}", distance=60) for n in range(30)])
    caught = [each.target for each in of(play(fight, spell, "X29"), "damage")]
    assert (len(caught), caught[0]) == (fit, "X29")


@pytest.mark.parametrize(
    ("spell", "foe", "reason"),
    [
        ("hold person", {}, "not a person"),
        ("sleep", {"hd": "5"}, "too strong"),
        ("sleep", {"traits": ["undead"]}, "immune"),
        ("cloudkill", {"traits": ["undead"]}, "immune"),
        ("light", {"conditions": ["blind"]}, "nothing to do"),
        ("dispel magic", {}, "nothing to do"),
        ("snake charm", {"distance": 90}, "nobody"),
    ],
)
def test_no_effect_has_its_reason(spell, foe, reason):
    assert effects(play(wizard(spell, foes=[monster("X", **foe)]), spell, "X")) == reason


def test_poison_is_not_undone_after_a_turn():
    fight = wizard("neutralize poison")
    fight.change(ruled("save vs poison -20 or die", "A"))
    for _ in range(10):
        fight.only()
    assert effects(play(fight, "neutralize poison", "A")) == "nothing to do"


def test_a_sheets_own_line_comes_before_the_table():
    own = hero("M", spells=["sleep"], powers=["spell sleep: one foe: 7 cold damage"])
    assert effects(play(Fight([own], [monster("X")]), "sleep", "X")) == "X -7"


def test_striking_makes_a_weapon_magic():
    fight = wizard("striking", foes=[monster("X", powers=["magic"])], house=D6)
    play(fight, "striking", "A")
    assert (
        blow(fight.only({"A": attack("X")}, fight.all_roll(attack=20, damage=2, extra_damage=3))).damage == 5
    )
