"""Wands, potions, scrolls, what is worn, ammunition and magic weapons."""

from dataclasses import replace

import pytest

from core import Illegal, check_order
from core.model.effects import Hurt, Rewrite
from core.model.orders import Order, Ruling, Standing
from core.reading.character import read_character
from core.tables.abilities import ITEMS
from core.tactics.standing import standing_orders
from tests.core.fights import D6, Fight, attack, blow, blows, cast, hero, monster, of, ruled, shoot, use


def bearing(items, *weapons, x=None, **a):
    party = [hero("A", *weapons, **a), hero("B", rank="rear")]
    fight = Fight(party, [monster("X", "club") | (x or {}), monster("Y", distance=900)], house=D6)
    fight.change(Rewrite("A", replace(fight["A"].sheet, items=items), ("items",)))
    return fight


def play(fight, order, **faces):
    usual = {"attack": 20, "damage": 2, "healing": 2, "save": 1}
    return fight.only({"A": order}, fight.all_roll(**usual | faces))


@pytest.mark.parametrize("name", [name for name, lines in ITEMS.items() if lines[0].when == "action"])
def test_each_item_that_is_used_does_something_and_costs_a_charge_if_it_has_them(name):
    fight = bearing({name: 2})
    fight.change(Hurt(("A",), "9"))
    check_order(fight.encounter, "A", use(name))
    events = play(fight, use(name))
    assert [each.outcome for each in of(events, "spell")] == ["cast"]
    assert of(events, "condition", "damage", "heal", "attack", "shot")
    assert fight["A"].saved().items == {name: 1 if ITEMS[name][0].charges else 2}


def test_a_wand_is_gone_after_its_last_charge():
    fight = bearing({"wand of cold": 2})
    for _ in range(3):
        play(fight, use("wand of cold", "X"))
    assert (fight["X"].hp, fight["A"].saved().items) == (99 - 24, {})
    with pytest.raises(Illegal, match="no wand of cold left"):
        check_order(fight.encounter, "A", use("wand of cold", "X"))


@pytest.mark.parametrize("order", [use("scroll of sleep", "X"), cast("scroll of sleep", "X")])
def test_a_scroll_is_played_and_is_gone_for_good(order):
    fight = bearing({"scroll of sleep": 1})
    play(fight, order)
    sheet = fight["A"].saved()
    assert (fight["X"].down, sheet.items, sheet.spells, sheet.spent) == ("asleep", {}, (), ())


def test_in_melee_a_wand_or_a_potion_can_be_used_and_a_scroll_cannot():
    fight = bearing({"scroll of sleep": 1, "wand of fear": 1, "potion of speed": 1}, "sword")
    play(fight, attack("X"))
    check_order(fight.encounter, "A", use("wand of fear", "X"))
    with pytest.raises(Illegal, match="engaged"):
        check_order(fight.encounter, "A", use("scroll of sleep", "X"))
    play(fight, use("potion of speed"))
    assert len(blows(play(fight, attack("X")))) == 2


def test_an_item_with_no_line_goes_to_the_referee_and_one_with_its_own_is_played():
    fight = bearing(
        {"potion of luck": 1, "bone whistle": 1}, powers=["item bone whistle: once, one foe: 7 damage"]
    )
    play(fight, use("potion of luck"))
    assert [each.text for each in fight.encounter.questions] == ["potion of luck"]
    play(fight, use("bone whistle", "X"))
    assert (fight["X"].hp, fight["A"].saved().items, fight["A"].saved().powers) == (92, {}, ())


def test_a_ruling_that_gives_an_item_does_not_bring_back_a_charge():
    fight = bearing({"wand of cold": 2})
    was = fight["A"].sheet
    gift = Rewrite("A", replace(was, items=was.items | {"potion of speed": 1}), ("items",), was)
    fight.only(
        {"A": use("wand of cold", "X"), "B": Order("other", text="gives", ruling=Ruling("end", "", (gift,)))}
    )
    assert fight["A"].sheet.items == {"wand of cold": 1, "potion of speed": 1}


# What X needs to hit A, what A needs to save against a spell and to hit X, and the damage that A does.
WORN = {
    "rope": (14, 16, 14, 2),
    "ring of protection": (15, 15, 14, 2),
    "ring of protection +3": (17, 13, 14, 2),
    "cloak of protection +2": (16, 14, 14, 2),
    "displacer cloak": (16, 14, 14, 2),
    "gauntlets of ogre power": (14, 16, 11, 5),
    "girdle of giant strength": (14, 16, 10, 6),
    "ring of weakness": (14, 16, 17, 1),
}


@pytest.mark.parametrize("name", WORN)
def test_what_is_worn_works_unasked_and_leaves_no_power_on_the_sheet(name):
    fight = bearing({name: 1}, "sword")
    events = fight.only({"A": attack("X"), "X": attack("A")}, fight.all_roll(attack=20, damage=2))
    [save] = of(fight.change(ruled("save vs spell or blind", "A")), "save")
    ours = blow(events, "A")
    assert (blow(events, "X").needed, save.needed, ours.needed, ours.damage) == WORN[name]
    assert (fight["A"].saved().items, fight["A"].saved().powers) == ({name: 1}, ())


def test_rings_against_fire_and_of_regeneration():
    fight = bearing({"ring of fire resistance": 1, "ring of regeneration": 1})
    fight.change(ruled("8 fire damage", "A"), ruled("2 damage", "A"))
    assert [fight.only() and fight["A"].hp for _ in range(3)] == [94, 95, 95]


@pytest.mark.parametrize(
    ("arrows", "power", "damage"),
    [("silver arrows", "silver", 2), ("silver arrows", "magic", 0), ("arrows +1", "magic", 3)],
)
def test_special_ammunition_is_shot_only_when_it_is_named(arrows, power, damage):
    fight = bearing({arrows: 1}, "short bow", supplies={"arrows": 9}, x={"powers": [power], "distance": 60})
    assert {each.damage for each in blows(play(fight, shoot("X")))} == {0}
    assert blows(play(fight, use(arrows, "X")))[0].damage == damage
    assert fight["A"].saved().items == {}


def test_it_needs_its_own_kind_of_bow():
    with pytest.raises(Illegal, match="nothing to shoot silver arrows with"):
        check_order(bearing({"silver arrows": 1}, "sling").encounter, "A", use("silver arrows", "X"))


@pytest.mark.parametrize(("foe", "bonus"), [("red dragon", 3), ("ogre", 1)])
def test_a_weapon_against_one_sort_of_foe(foe, bonus):
    made = blow(play(bearing({}, "sword +1, +3 vs dragons", x={"monster": foe}), attack("X")))
    assert (made.needed, made.damage) == (14 - bonus, 2 + bonus)


@pytest.mark.parametrize("foe", ["troll", "black pudding", "fire giant", "ogre"])
def test_a_flaming_sword_burns_what_fire_harms_and_cuts_the_rest(foe):
    fight = bearing({}, "flaming sword +1", x={"monster": foe})
    play(fight, attack("X"))
    assert fight["X"].hp == 96


def test_a_players_character_spends_only_what_its_standing_orders_name():
    items = {"wand of cold": 3, "scroll of sleep": 1, "potion of speed": 1, "silver arrows": 5}
    fight = bearing(items, "short bow", spells=["sleep"], supplies={"healing potion": 1}, x={"distance": 50})
    fight.change(Hurt(("A",), "60"))
    before = fight["A"].sheet
    assert (
        standing_orders(fight.encounter, {"A": Standing(spend=("wand of cold",))})["A"].spell
        == "wand of cold"
    )
    for wishes in ({}, {"A": Standing()}):
        fight.play(standing_orders(fight.encounter, wishes))
    assert fight["A"].sheet == before


def test_a_rival_uses_its_items_unasked():
    fight = Fight([hero("A")], [hero("R", items=["wand of cold"], distance=40)])
    assert [each.spell for each in of(fight.play(), "spell")] == ["wand of cold"]


def test_rust_takes_a_plus_from_a_magic_shield_and_leaves_its_bearer_unburdened():
    fight = Fight([hero("A")], [monster("X")])
    fight["A"].sheet = read_character("A, fighter 4, hp 99, plate, shield +1").sheet
    seen = []
    for _ in range(3):
        fight.change(ruled("destroys metal armour", "A"))
        sheet = fight["A"].sheet
        seen.append((sheet.ac, sheet.move, sheet.shield, sheet.notes))
    assert seen == [(7, 20, "medium", ("shield +1",)), (8, 20, "medium", ()), (9, 20, None, ())]
