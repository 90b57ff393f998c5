"""Edits as players type them, at the table and from the referee."""

import re
from dataclasses import replace

import pytest

from core import Refusal
from core.model.weapons import Arm
from core.reading.changes import read_changes
from core.reading.character import changed_numbers, edit_character, items_in_notes, read_character, read_edit
from tests.core.fights import Fight, hero, monster, of


def sheet(text):
    return read_character(text).sheet


SWORD, DAGGER, SLING, MACE = Arm("sword", 1), Arm("dagger"), Arm("sling"), Arm("mace")
ANN = sheet(
    "Ann, elf 3, hp 4/6, Dex 13, chain & shield, sword +1, dagger, 9 arrows, 50' rope, 2 potions of speed, "
    "wand of cold (7), 9000 xp, 40 gp; spell book: sleep, web, light; spent: web"
)
MURRAY = sheet("Murray, F1, hp 4, leather, mace")


def edit(text, who=ANN):
    return read_edit(who, text, die=lambda sides: 3)


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("xp +3", {"xp": 9003}),
        ("+1,200 XP", {"xp": 10200}),
        ("xp 2,500", {"xp": 2500}),
        ("+40 gp", {"gold": 80}),
        ("−5 GP", {"gold": 35}),
        ("spend 10 gp on ale", {"gold": 30}),
        ("add 40 gp", {"gold": 80}),
        ("gain 100 xp, mace", {"xp": 9100, "weapons": (SWORD, DAGGER, MACE)}),
        ("+1,200 XP and +35 gp", {"xp": 10200, "gold": 75}),
        ("buy mace, sling and wield sling", {"weapons": (SLING, SWORD, DAGGER, MACE)}),
        ("take 3 damage", {"hp": 1}),
        ("heal 1", {"hp": 5}),
        ("+5 arrows", {"supplies": {"arrows": 14}}),
        ("xp +1, arrows -2", {"xp": 9001, "supplies": {"arrows": 7}}),
        ("buy a sling for 2 gp and wield it", {"weapons": (SLING, SWORD, DAGGER), "gold": 38}),
        ("learn shield then memorize it", {"known": (*ANN.known, "shield"), "spells": ("shield",)}),
        ("spells: light, rope, mirror im", {"spells": ("light", "rope", "mirror image"), "spent": ()}),
        ("gold 12", {"gold": 12}),
        ("hp +1", {"hp": 5}),
        ("hp +4", {"hp": 6}),
        ("hp -2", {"hp": 2}),
        ("max hp +1d6", {"hp": 7, "max_hp": 9}),
        ("max hp -3", {"hp": 3, "max_hp": 3}),
        ("hp 0, raise dead", {"hp": 1}),
        ("spells: sleep, raise dead", {"spells": ("sleep", "raise dead"), "spent": ()}),
        ("add lamp, hand mirror", {"notes": ("50' rope", "lamp", "hand mirror")}),
        ("spells: web, give courage", {"spells": ("web", "give courage"), "spent": ()}),
        ("add sleep, raise dead", {"spells": ("sleep", "raise dead")}),
        ("spellbook: web, 3 darts", {"known": ("web",), "notes": ("50' rope", "3 darts")}),
        ("learn knock, fireball, hp 3", {"known": (*ANN.known, "knock", "fire ball"), "hp": 3}),
        ('learn "Frost Ray"', {"known": (*ANN.known, "frost ray")}),
        ("forget web", {"known": ("sleep", "light"), "spent": ()}),
        ("memorize sleep", {"spells": ("sleep",)}),
        ("Prepare sleep x2", {"spells": ("sleep", "sleep")}),
        ("memorise sleep and light", {"spells": ("sleep", "light")}),
        ("unprepare web", {"spent": ()}),
        ("buy sling", {"weapons": (SWORD, DAGGER, SLING)}),
        ("buy a sling, mace", {"weapons": (SWORD, DAGGER, SLING, MACE)}),
        (
            "buy sling for 2 gp, 20 arrows for 5 gp",
            {"weapons": (SWORD, DAGGER, SLING), "supplies": {"arrows": 29}, "gold": 33},
        ),
        ("buy plate", {"armour": "plate", "ac": 2, "notes": ("50' rope", "spare chain")}),
        ("buy leather", {"notes": ("50' rope", "spare leather")}),
        ("wear plate", {"armour": "plate", "ac": 2}),
        ("Puts On plate", {"armour": "plate", "ac": 2}),
        ("drop armor", {"armour": None, "ac": 8, "move": 20}),
        ("drop armour and shield", {"armour": None, "shield": None, "ac": 9, "move": 20}),
        ("sell my armour for 5 gp", {"armour": None, "ac": 8, "move": 20, "gold": 45}),
        ("sell armour & shield", {"armour": None, "shield": None, "ac": 9, "move": 20}),
        ("sell my sword for 1,000 gp", {"weapons": (DAGGER,), "gold": 1040}),
        ("sell rope", {"notes": ()}),
        ("wield dagger", {"weapons": (DAGGER, SWORD)}),
        (
            "buy sling\r\nwield sling; AC 2",
            {"weapons": (SLING, SWORD, DAGGER), "ac": 2, "ac_before_dex": False},
        ),
        ("add mace, xp +3, sling", {"weapons": (SWORD, DAGGER, MACE, SLING), "xp": 9003}),
    ],
)
def test_only_what_is_said_changes(text, changes):
    assert edit(text).sheet == replace(ANN, **changes)


@pytest.mark.parametrize(
    "text",
    [
        "hp -2/6",
        "hp - 2",
        "hand axe, dagger",
        "name Buy, hp 3",
        "notes: owes Tom, buy milk, xp +3",
        'add "learn web"',
        "add on hit: 1d6 damage, heals 2 hp",
        'add "40 gp"',
        "add bow, arrows +1",
        "memorized: sleep",
    ],
)
def test_new_values_are_read_as_they_are_alone(text):
    assert edit(text).sheet == edit_character(ANN, text).sheet
    assert (edit(text).sheet.xp, edit(text).sheet.gold) == (9000, 40)


@pytest.mark.parametrize(
    ("what", "left", "received"),
    [
        ("dagger", {"weapons": (SWORD,)}, {"weapons": (MACE, DAGGER)}),
        ("sword, 10 gp", {"weapons": (DAGGER,), "gold": 30}, {"weapons": (MACE, SWORD), "gold": 10}),
        ("shield", {"shield": None, "ac": 5}, {"shield": "medium", "ac": 6}),
        (
            "chain",
            {"armour": None, "ac": 8, "move": 20},
            {"armour": "chain", "ac": 5, "move": 10, "notes": ("spare leather",)},
        ),
        ("5 arrows", {"supplies": {"arrows": 4}}, {"supplies": {"arrows": 5}}),
        ("wand of cold", {"items": {"potion of speed": 2}}, {"items": {"wand of cold": 7}}),
        (
            "potion of speed",
            {"items": {"potion of speed": 1, "wand of cold": 7}},
            {"items": {"potion of speed": 1}},
        ),
        ("potion", {"items": {"potion of speed": 1, "wand of cold": 7}}, {"items": {"potion of speed": 1}}),
        ("the rope", {"notes": ()}, {"notes": ("50' rope",)}),
    ],
)
def test_what_is_given_arrives_as_it_left(what, left, received):
    done = edit(f"give {what} to murray")
    [gift] = done.gifts
    assert (done.sheet, gift.to) == (replace(ANN, **left), "murray")
    assert gift.receive(MURRAY) == replace(MURRAY, **received)


def test_an_item_takes_its_line_with_it():
    mira = sheet("Mira, MU 1, hp 3; item sun amulet: 3 charges, one foe: 2d6 fire damage")
    done = edit("give sun amulet to Murray", mira)
    murray = done.gifts[0].receive(MURRAY)
    assert (murray.items, murray.powers) == ({"sun amulet": 3}, mira.powers)
    assert (done.sheet.items, done.sheet.powers) == ({}, ())


def test_the_caller_is_given_the_level_the_dice_and_the_numbers():
    done = edit("level up, max hp +1d6, -5 gp")
    assert (done.level_up, done.sheet.level, done.notes) == (True, 3, ("Rolled 1d6 (3): 3.",))
    assert list(map(str, changed_numbers(ANN, done.sheet))) == ["gold 40 → 35", "hp 4 → 7", "max hp 6 → 9"]


CLERIC = sheet("Zoë, cleric 4, hp 9, mace")


@pytest.mark.parametrize(
    ("who", "text", "cause"),
    [
        (ANN, "spend 41 gp", "has 40 gp"),
        (ANN, "xp -9001", "has 9,000 XP"),
        (ANN, "xp +999999999", "out of range"),
        (ANN, "raise dead", "not dead"),
        (ANN, "hp -4, hp +1", "is dead"),
        (ANN, "learn wbe", "Try: web"),
        (ANN, "learn bless", "no elf's spell"),
        (ANN, "memorize shield", "learn shield"),
        (ANN, "memorize sleep x3", "are full"),
        (ANN, "learn hold person, memorize hold person", "no slot for a spell of level 3"),
        (ANN, "unprepare sleep", "has not prepared"),
        (ANN, "wield mace", "carries no “mace”"),
        (ANN, "sell plate", "no “plate”"),
        (ANN, "give dagger", "to whom"),
        (ANN, "buy sling for 5 sp", "whole gold pieces"),
        (ANN, "level up, level up", "one at a time"),
        (ANN, "xp +3, swrod", "“swrod” cannot be read"),
        (CLERIC, "prepare fire ball", "no cleric's spell"),
        (CLERIC, "prepare continual light", "level 3"),
        (MURRAY, "learn sleep", "has no spells"),
        (replace(ANN, level=10), "level up", "ends at level 10"),
    ],
)
def test_refusals_name_the_cause(who, text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        edit(text, who)


def test_a_cleric_needs_no_book_and_has_its_own_levels():
    assert edit("prepare hold person, clw x2", CLERIC).sheet.spells == (
        "hold person",
        *["cure light wounds"] * 2,
    )


@pytest.mark.parametrize(
    "text",
    [
        "Mira, MU 2, hp 4, XP: 1,200, Gold: 40, Spell book: sleep, web",
        "Mira, MU 2, hp 4, 1200 xp, 40 gp, knows sleep and web",
        "Mira MU2 hp 4 dagger XP 1200/2500 GP 40; spellbook (sleep, web)",
        "Mira\nMU 2\nhp 4\n**Experience:** 1,200 XP\nEquipment: dagger, 40 gold pieces\nSpell book:\n- sleep\n- web",
    ],
)
def test_a_new_sheet_has_experience_gold_and_a_book(text):
    mira = sheet(text)
    assert (mira.xp, mira.gold, mira.known, mira.spells, mira.notes) == (1200, 40, ("sleep", "web"), (), ())


@pytest.mark.parametrize(
    "note", ["100 gp gem", "3 gold rings", "owes Tom 5 gp", "knows the duke", "spellbook", "XP bonus 10%"]
)
def test_other_words_of_gold_and_books_are_notes(note):
    mira = sheet(f"Mira, MU 2, hp 4, {note}")
    assert (mira.xp, mira.gold, mira.known, mira.notes) == (None, 0, (), (note,))


@pytest.mark.parametrize("text", ["attack bonus +2", "AB +2", "ab: 2", "THAC0 17, AB +2"])
def test_an_attack_bonus_is_a_thac0(text):
    assert sheet(f"Bo, F9, hp 4, {text}").thac0 == edit(text).sheet.thac0 == 17


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("MU 1, spells: sleep x2, web", "by 1 of level 1 and 1 of level 2"),
        ("cleric 9, spells: fire ball", "not among the cleric's spells: fire ball"),
        ("halfling 12", "ends at level 8"),
    ],
)
def test_more_than_the_tables_give_is_kept_with_a_note(text, note):
    assert any(note in each for each in read_character(f"Bo, hp 4, {text}").notes)


def test_notes_are_offered_for_what_they_name():
    taken = (
        "ring of protection +1",
        "xp 1200",
        "40 gp",
        "wand of cold",
        "7 charges",
        "Spell book: web",
        "sleep",
    )
    old = replace(MURRAY, ac=6, ac_before_dex=False, notes=("rope", *taken, "100 gp gem"))
    noted = items_in_notes(old)
    assert noted.notes == taken
    assert noted.sheet == replace(
        MURRAY,
        ac_before_dex=False,
        notes=("rope", "100 gp gem"),
        items={"ring of protection +1": 1, "wand of cold": 7},
        xp=1200,
        gold=40,
        known=("web", "sleep"),
    )
    assert not items_in_notes(noted.sheet)
    assert edit("Convert notes", old).sheet == noted.sheet
    with pytest.raises(Refusal, match="None of Murray's notes"):
        edit("convert notes", noted.sheet)


@pytest.mark.parametrize("text", ["drop THAC0", "thac0 none", "no attack bonus"])
def test_a_thac0_that_was_given_can_be_dropped(text):
    assert edit(text, replace(MURRAY, thac0=17)).sheet == MURRAY


def test_the_referee_makes_the_same_edits_in_a_fight():
    fight = Fight([hero("A", "sword", "dagger", calling="elf", hp=9), hero("B")], [monster("X")])

    def change(text):
        return fight.change(*read_changes(text, ["A"], fight.encounter, lambda sides: 3))

    change("xp +1,200, +40 gp, learn web and sleep, memorize sleep, give sword to b, hp -4, max hp +1d6")
    a = fight["A"].saved()
    assert (a.xp, a.gold, a.known, a.spells, a.hp, a.max_hp) == (
        1200,
        40,
        ("web", "sleep"),
        ("sleep",),
        8,
        12,
    )
    assert (fight["A"].hand, fight["A"].conditions, fight["B"].arms) == (DAGGER, {}, (Arm("sword"),))
    change("buy sling for 2 gp, wield sling, hp +1")
    assert (fight["A"].hand, fight["A"].hp, fight["A"].sheet.gold) == (SLING, 9, 38)
    change("hp -20")
    change("raise dead")
    assert (fight["A"].hp, fight["A"].down) == (1, None)
    assert [each.level for each in of(change("level up"), "advance")] == [2]


def test_raise_dead_in_a_list_of_spells_is_the_spell():
    priest = edit("memorize bless, raise dead", sheet("Zoe, cleric 9, hp 30")).sheet
    assert priest.spells == ("bless", "raise dead")


def test_spare_armour_trades_places_with_what_is_worn():
    both = edit("buy plate +1", MURRAY).sheet
    in_leather = edit("wear leather", both).sheet
    assert (in_leather.armour, in_leather.ac, in_leather.notes) == ("leather", 7, ("spare plate +1",))
    assert edit("wear plate", in_leather).sheet == both


@pytest.mark.parametrize(("thing", "ac"), [("leather", 7), ("shield", 8)])
def test_a_spare_is_worn_by_one_who_is_given_it(thing, ac):
    giver = edit(f"buy {thing}").sheet
    giving = edit(f"give spare {thing} to Tom", giver)
    tom = giving.gifts[0].receive(sheet("Tom, F1, hp 4, mace"))
    assert (giving.sheet, tom.ac, tom.notes) == (ANN, ac, ())


def test_a_spare_shield_trades_places_too():
    both = edit("buy shield +1").sheet
    plain = edit("wear shield", both).sheet
    assert (plain.ac, plain.notes) == (ANN.ac, ("50' rope", "spare shield +1"))
    assert set(edit("wear shield +1", plain).sheet.notes) == set(both.notes)


def test_a_magic_user_only_carries_a_spare_suit():
    [gift] = edit("give spare leather to Mira", edit("buy leather").sheet).gifts
    mira = gift.receive(sheet("Mira, MU1, hp 4"))
    assert (mira.ac, mira.notes) == (9, ("spare leather",))


def test_a_gift_of_arrows_does_not_start_an_archers_count():
    [gift] = edit("give 1 arrow to Wat").gifts
    with pytest.raises(Refusal, match="not counted"):
        gift.receive(sheet("Wat, F1, hp 4, long bow"))
    assert gift.receive(sheet("Wat, F1, hp 4, long bow, 2 arrows")).supplies == {"arrows": 3}
