"""Sheets and stat lines as a table keeps them in its channel. Each reads as the same text does without its marks."""

import pytest

from core.reading.character import read_character, write_character
from core.reading.monsters import read_monsters
from core.reading.party import read_party_file, read_sheets
from core.reading.rivals import split_rivals

ANN = "Ann, magic-user 3, hp 5, AC 7, staff; spells: sleep, web"
BO = "Bo, fighter 1, hp 6, AC 4, sword"
ORCS = "3 orcs (AC 6, hp 5, 4, 7)"
HAG = "Bog Hag\nAC 5\nHD 3\nAttacks: 2 claws (1d4)"
AROUND_A_LINE = [
    "Tom — Today at 3:15 PM\n{}",
    "Tom (Ann, MU3) — Yesterday at 15:15\r\n{}",
    "Tom - 12/25/26, 3:15\u202fpm\n{}",
    "Tom — Today at 3:15 PM {}",
    'Tom "Bo" Smith, he/him — Today at 3:15 PM\n{}',
    "Tom (DM: Keep) — 3:15 PM\n{}",
    "[3:15 PM]Tom: {}",
    "[3:15 PM] Tom, he/him: {}",
    "{} (edited)",
    "`{}`",
    "```{}```",
    "||{}||",
    "**{}**",
    "> {}",
    ">>> {}",
    "-# {}",
]


@pytest.mark.parametrize("marks", AROUND_A_LINE)
def test_the_marks_of_a_message_change_nothing(marks):
    assert read_character(marks.format(ANN)) == read_character(ANN)
    assert read_monsters(marks.format(ORCS)) == read_monsters(ORCS)
    assert split_rivals(marks.format(BO)) == split_rivals(BO)
    file = "\n".join(map(marks.format, (ANN, BO)))
    assert read_party_file(file.encode()) == read_party_file(f"{ANN}\n{BO}".encode())


def test_two_messages_are_two_sheets():
    text = (
        "Tom — Today at 3:15 PM\nAnn\nThief 2\nHP 5\nAC 7\ndagger\n"
        "Sue — Today at 3:40 PM\nBo\nFighter 1\nHP 6\nAC 4\nsword (edited)"
    )
    sheets = [each.sheet for each in read_sheets(text)]
    assert [(each.name, each.hp, each.notes) for each in sheets] == [("Ann", 5, ()), ("Bo", 6, ())]


@pytest.mark.parametrize(
    "text",
    [
        "Ann, 🧙 magic-user 3, ❤️ hp 5, 🛡️ AC 7, staff🪄; spells: ✨ sleep, 🕸️ web",
        "Ann, magic-user 3, hp ~~8~~ 5, AC ~~9~~ 7, ~~dagger~~, staff; spells: sleep, ~~light~~, web",
        "🧙‍♀️ Ann\nMagic-user 3\n❤️ HP: 5\n🛡️ AC: 7\n🗡️ staff\nSpells:\n✨ sleep\n✨ web",
        "Ann\nMagic-user 3\n:heart: HP 5\n:shield: AC 7\n:crossed_swords: staff\nSpells: sleep, web",
        "Ann\nMagic-user 3\n<:hp:123456789012345678> HP 5\nAC 7\nstaff\nSpells: sleep, web",
        "```\n~~ Ann ~~\nMagic-user 3\nHP 5\nAC 7\nSaves: D13 W14\nWeapons: staff\nSpells: sleep, web\n```",
        "~~ Ann ~~\nMagic-user 3\nHP ~~8~~ 5\nAC 7\nSaves: D13 W14\nWeapons: staff\nSpells: sleep, web",
    ],
)
def test_a_sheet_is_read_without_its_emoji_and_what_is_struck_out(text):
    assert read_character(text).sheet == read_character(ANN).sheet


def test_a_name_and_the_notes_keep_theirs():
    sheet = read_character('Ann 🐉, F1, hp 5, "a 🐴"; notes: loves 🐴, ~~Tom~~, "dine - 7:30 pm"').sheet
    assert (sheet.name, sheet.notes) == ("Ann 🐉", ("a 🐴", "loves 🐴", "~~Tom~~", "dine - 7:30 pm"))
    assert read_character(write_character(sheet)).sheet == sheet


@pytest.mark.parametrize("mark", ["❌", "🚫", "⛔", ":no_entry_sign:", ":heavy_multiplication_x:"])
def test_a_cross_is_no_ornament(mark):
    assert "sleep" not in read_character(f"Ann, MU3, hp 5; spells: {mark} sleep, web").sheet.spells


def test_a_party_file_of_version_1_keeps_every_mark():
    (reading,) = read_party_file("# First Blow party, version 1\n> Ann, F1, hp 5, 🐴".encode()).characters
    assert (reading.sheet.name, reading.sheet.notes) == ("> Ann", ("🐴",))


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("👹 3 orcs\n🐺 2 wolves", "3 orcs\n2 wolves"),
        ("<:orc:123456789012345678> 3 orcs (🛡️ AC 6 ❤️ hp 5, 4, 7)", ORCS),
        ("~~2 goblins~~, ~~4~~ 3 orcs (AC ~~7~~ 6, hp ~~2~~, ~~8~~ 5, 4, 7)", ORCS),
        ("3 orcs (AC 6, hp ~~2~~, 5, ~~3~~, 4, 7)", ORCS),
        ("Bog Hag\n🛡️ **AC** 5\n❤️ HD 3\n⚔️ Attacks: 2 claws (1d4)", HAG),
        ("Bog Hag\n:shield: AC 5\n:heart: HD 3\n:crossed_swords: Attacks: 2 claws (1d4)", HAG),
        ("Bog Hag\n🐢 AC 5\n:horse: HD 3\n🐍 Attacks: 2 claws (1d4)", HAG),
        ("| Name | 🛡️ AC | ❤️ HD |\n|-|-|-|\n| Hag | 5 | 3 |", "Hag: AC 5, HD 3"),
    ],
)
def test_a_stat_line_is_read_without_its_emoji_and_what_is_struck_out(text, plain):
    assert read_monsters(text) == read_monsters(plain)


@pytest.mark.parametrize("name", ["🐉", "Smaug 🐉", "🐉 Smaug"])
def test_a_monster_keeps_the_emoji_in_its_name(name):
    assert [group.name for group in read_monsters(f"{name} AC 2, HD 9").groups] == [name]


@pytest.mark.parametrize("name", ["🐉", ":dragon:"])
@pytest.mark.parametrize("text", ["3 orcs\n{} AC 2, HD 9", "3 orcs; {} (AC 2, HD 9)"])
def test_the_numbers_of_a_marked_name_go_to_no_other_monster(text, name):
    assert [group.ac for group in read_monsters(text.format(name)).groups] == [None, 2]


@pytest.mark.parametrize(
    ("text", "armour"),
    [
        ("3 orcs\n~~Ogre~~ AC 2, HD 9", [None, 2]),
        ("3 orcs; ~~Ogre~~ (AC 2, HD 9)", [None]),
        ("~~2 ogres~~ (AC 2); 3 orcs", [None]),
    ],
)
def test_a_struck_name_takes_its_bracket_with_it_and_leaves_no_numbers_to_another(text, armour):
    assert [group.ac for group in read_monsters(text).groups] == armour


def test_a_line_that_ends_in_a_time_is_no_author():
    file = read_party_file(f"{ANN}; notes: poisoned - 10:30\n{BO}; notes: lit a torch — 3:15 PM".encode())
    assert [each.sheet.name for each in file.characters] == ["Ann", "Bo"]
    for dash in "-—":
        assert len(read_monsters(f"ogre\n{ORCS} {dash} 2:00 am").groups) == 2


@pytest.mark.parametrize("line", ["3 orcs: AC 6, HD 1", "Ogre: AC 5, HD 4", "3 orcs, AC: 6"])
def test_a_time_with_no_author_takes_no_name_with_it(line):
    assert read_monsters(f"[10:30] {line}") == read_monsters(line)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("HP ~~8~~~~6~~ 5", "HP 5"),
        ("HP ~~8 ~~ 5", "HP 5"),
        ("HP: ❤️ 5", "HP 5"),
        ("HP ❤️ 5", "HP 5"),
        (":hp: 5", "HP 5"),
        ("HP 5\nGold 💰 50\nWeapons: sword ⚔️ +1", "HP 5\nGold 50\nWeapons: sword +1"),
        ("HP 5\nWeapons: ~~sword +1 ~~ mace", "HP 5\nWeapons: mace"),
        ("HP 5\nWeapons: mace\n~~ potion of healing ~~", "HP 5\nWeapons: mace"),
        ("HP 5\nWeapons: mace ~~sword~~ +1", "HP 5\nWeapons: mace"),
        ("HP 5\nArmour: chain, :shield:", "HP 5\nArmour: chain, shield"),
    ],
)
def test_what_is_left_of_a_marked_line_means_what_it_did(text, plain):
    marked, clean = (read_character(f"Ann\nFighter 1\n{each}\nSaves: D13 W14") for each in (text, plain))
    assert marked.sheet == clean.sheet


@pytest.mark.parametrize("item", ["💰 50", "🛡️ +1", "🧪 x2", "🐴"])
def test_an_emoji_that_stands_for_a_thing_is_kept_as_a_note(item):
    sheet = read_character(f"Ann, F1, hp 5, {item}, sword").sheet
    assert (sheet.hp, len(sheet.notes), sheet.notes[0][0]) == (5, 1, item[0])


def test_a_character_who_is_struck_out_of_a_party_is_left_out():
    assert read_party_file(f"{ANN}\n~~{BO}~~".encode()) == read_party_file(ANN.encode())
