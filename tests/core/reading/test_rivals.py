"""Characters among the foes."""

import pytest

from core.common.errors import Malformed
from core.reading.character import read_character
from core.reading.party import write_party
from core.reading.rivals import split_rivals

MORGAN = "Morgan, magic-user 5, AC 9, hp 14, dagger, spells: fire ball, sleep; items: wand of cold"
BORK = "Bork, dwarf 2, hp 9, plate, mace; on hit: save vs stone or prone; spell zap: one foe: 1d4 damage"


@pytest.mark.parametrize("joint", ["\n", "; ", "\r\n- "])
def test_characters_are_taken_out_and_monsters_left(joint):
    rivals, rest = split_rivals(joint.join(["3 orcs", MORGAN, "troll", BORK, "Wolf: AC 7, HD 2"]))
    assert [each.sheet for each in rivals] == [read_character(text).sheet for text in (MORGAN, BORK)]
    assert rest.replace("-", " ").replace(";", " ").split() == [
        "3",
        "orcs",
        "troll",
        "Wolf:",
        "AC",
        "7,",
        "HD",
        "2",
    ]


def test_a_party_file_is_a_rival_party():
    party = [read_character(text).sheet for text in (MORGAN, BORK, 'name: "Ann; 2, rear", thief 1, hp 3')]
    rivals, rest = split_rivals(write_party(party))
    assert ([each.recruit.sheet for each in rivals], rest) == (party, "")


def test_placing_words_place_it_and_are_not_gear():
    [rival], _ = split_rivals("Ann, thief 2, hp 6, hidden at 60 ft, sword; rear; notes: gold hidden")
    placed = rival.recruit
    assert (placed.distance, placed.hidden, placed.rear, placed.sheet.notes) == (
        60,
        True,
        True,
        ("gold hidden",),
    )


@pytest.mark.parametrize(
    "text",
    [
        "3 guards, fighter 1, AC 4, hp 5",
        "Guards, fighter 1, AC 4, hp 5, 6, 7",
        "Chief, fighter 3, AC 4, HD 3, hp 14",
        "Chief, fighter 3, AC 4, hp 14, D 1-8",
        "Chief, fighter 3\nAC 4, hp 14",
        "Chief (AC 4, F3, hp 14)",
        "Dwarf, AC 4, hp 6",
        "orc, elf, dwarf",
        "Ogre: AC 5, hp 20, save as fighter 4",
    ],
)
def test_a_stat_line_stays_one(text):
    assert split_rivals(text) == ([], text)


def test_a_fault_names_the_character():
    with pytest.raises(Malformed, match=r"Morgan.*more than full"):
        split_rivals("3 orcs\nMorgan, magic-user 5, AC 9, hp 9/4")


@pytest.mark.parametrize(
    "text",
    [
        "Zelda (MU3, 7hp) and 2 bugbears",
        "Zelda (MU3, 7hp), 2 bugbears",
        "Zelda, MU 3, hp 7, leading 2 bugbears",
    ],
)
def test_monsters_after_a_character_are_not_taken_for_its_gear(text):
    (zelda,), rest = split_rivals(text)
    assert (zelda.sheet.name, zelda.sheet.notes, rest) == ("Zelda", (), "2 bugbears")


@pytest.mark.parametrize("more", [" with a horse, plate mail", ", a dwarf, plate mail"])
def test_a_creature_among_a_characters_fields_does_not_end_them(more):
    (brak,), rest = split_rivals(f"Brak (fighter 3, hp 12){more}")
    assert (brak.sheet.ac, rest) == (3, "")


def test_a_place_after_the_bracket_is_no_spell():
    [rival], _ = split_rivals("Zed (MU 5, hp 15, spells: sleep) hidden at 50 ft")
    assert (rival.sheet.spells, rival.recruit.hidden, rival.recruit.distance) == (("sleep",), True, 50)


@pytest.mark.parametrize("rest", ["silver dagger, hidden (at 50 ft)", "dagger (silver) hidden at 50 ft"])
def test_a_place_may_stand_in_a_bracket_or_after_one(rest):
    [rival], _ = split_rivals(f"Yan, MU 5, hp 15, {rest}")
    assert list(map(str, rival.sheet.weapons)) == ["silver dagger"]
    assert (rival.recruit.hidden, rival.recruit.distance) == (True, 50)


@pytest.mark.parametrize("name", ["evil priest", "old wizard", "black knight"])
def test_a_title_before_a_bracket_is_the_whole_name(name):
    [rival], _ = split_rivals(f"{name} (cleric 5, AC 2, hp 22, mace)")
    sheet = rival.sheet
    assert (sheet.name, sheet.calling, sheet.level, len(sheet.weapons), sheet.notes) == (
        name,
        "cleric",
        5,
        1,
        (),
    )


@pytest.mark.parametrize(
    "text", ["Grim, fighter 3, AC 2, sword", "Lich, magic-user 9, AC 3, hp 30, magic weapons only, paralysis"]
)
def test_one_with_no_hit_points_or_with_a_monsters_powers_is_a_monster_as_in_release_1_0_0(text):
    assert split_rivals(text) == ([], text)


def test_a_spell_called_poison_makes_no_monster():
    [rival], _ = split_rivals("Vex, cleric 7, hp 30, spells: hold person, poison, light")
    assert rival.sheet.calling == "cleric"
