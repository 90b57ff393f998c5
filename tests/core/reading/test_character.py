import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.common.errors import Malformed, Refusal
from core.model.sheet import AC_RANGE, DEX_RANGE, Sheet
from core.model.weapons import Arm
from core.reading.character import read_character, write_character

SWORD, DAGGER = Arm("sword"), Arm("dagger")
BRUNO = Sheet(
    "Bruno", 6, 6, 4, 13, 10, "fighter", weapons=(SWORD, DAGGER), shield="medium", traits=("humanoid",)
)


@pytest.mark.parametrize(
    "text",
    [
        "Bruno, fighter 1, AC 4, hp 6, Dex 13, sword, dagger",
        "\x1b[32mBruno\x1b[0m, F1, AC 4, hp 6, Dex 13, sword, dagger",
        "Bruno,F1,AC4,hp6,dex13,sword,dagger",
        "Bruno F1 AC 4 hp 6 Dex 13 sword dagger",
        "Bruno (fighting man, level 1): AC 4 [15]; 6 hp; 13 Dex; a sword and a knife",
        "Bruno; fighter; AC 4; hp 6; Dex 13 (+1); sword & dagger",
        "Bruno – 1st-level fighter – AC 4 – HP 6 – Dex 13 – Sword/Dagger",
        "Bruno / F1 / AC 4 / hp 6 / Dex 13 / sword / dagger",
        "Bruno: Level 1 Fighter. AC 4. HP 6. DEX 13. Sword, dagger.",
        "Bruno\tFtr 1\tAC 4\thp 6\tDex 13\tsword\tdagger",
        "\ufeff## Bruno\r\nFighter\xa01\r\n\r\n**AC:** 4\r\n**HP:** 6/6\r\nDex 13\r\n- sword\r\n- dagger",
        "```\nClass: Fighter\nName: Bruno\nArmor Class: 4\nHP: 6\nDexterity: 13\nWeapons: sword, dagger\n```",
        "Name: Bruno Class: Fighter Level: 1 AC: 4 HP: 6 Dex: 13 Weapons: sword, dagger",
        "| Name | Bruno |\n|---|---|\n| Class | F1 |\n| AC | 4 |\n| HP | 6 |\n| Dex | 13 |\nsword, dagger",
    ],
)
def test_the_same_character_however_he_is_written(text: str) -> None:
    assert read_character(text).sheet == BRUNO


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("MU 2", {"calling": "magic-user", "level": 2}),
        ("magic user", {"calling": "magic-user", "level": 1}),
        ("M-U3", {"calling": "magic-user", "level": 3}),
        ("dwarf fighter 2", {"calling": "dwarf", "level": 2}),
        ("elf F/MU 2/2", {"calling": "elf", "level": 2}),
        ("lawful C3", {"calling": "cleric", "level": 3}),
        ("hireling", {"calling": "normal man", "hireling": True}),
        ("hireling, T1, morale 7", {"calling": "thief", "hireling": True, "morale": 7}),
        ("F1, elf boots, languages: common, dwarf", {"calling": "fighter"}),
        ("F2, saves D12 W13, next level 4000", {"calling": "fighter", "level": 2}),
        ("F1, mule (AC 7, hp 9)", {"ac": 9, "hp": 6, "notes": ("mule (AC 7, hp 9)",)}),
        ("F1, notes: level 3 of the dungeon", {"level": 1}),
        ("Str 12 Int 9 … Dex 15", {"dex": 15, "scores": {"str": 12, "int": 9}}),
        ("12 Str 15 Dex", {"dex": 15, "scores": {"str": 12}}),
        (
            "S12 I9 W10 D15 C11 Ch8",
            {"dex": 15, "scores": {"str": 12, "int": 9, "wis": 10, "con": 11, "cha": 8}},
        ),
        ("\x1b[31mDex 15\x1b[0m", {"dex": 15, "notes": ()}),
        ("mace ( d6 )", {"notes": ("d6 for the mace",)}),
        ("T1, Move Silently 20%", {"move": 20, "notes": ("Move Silently 20%",)}),
        ("Fighter (2)", {"calling": "fighter", "level": 2}),
        ("MU3, level 1 spells: sleep, 3 darts", {"level": 3, "spells": ("sleep",), "notes": ("3 darts",)}),
        ("E2, sleep (cast), shield spell", {"spells": ("shield",), "spent": ("sleep",), "shield": None}),
        ("E2, spells: shield x2, web (used)", {"spells": ("shield", "shield"), "spent": ("web",)}),
        ("max hp 8", {"hp": 6, "max_hp": 8}),
        ("chain & shield", {"ac": 4, "move": 10, "armour": "chain", "shield": "medium"}),
        ("plate +1, large shield +1", {"ac": 0, "move": 10, "shield": "large"}),
        ("leather armor, buckler, no helmet", {"ac": 6, "move": 20, "shield": "buckler", "bareheaded": True}),
        ("chainmail, shield, halberd", {"ac": 4, "shield": "medium"}),
        ("AC 4, halberd", {"ac": 4, "shield": None, "move": 10}),
        ("AC 6, no shield", {"shield": None, "move": 20}),
        ("AC 4 (leather +3)", {"ac": 4, "shield": None, "move": 20}),
        ("AC −1", {"ac": -1}),
        ("AC 12 [7]", {"ac": 7}),
        ("THAC0 17 [+2], move 30", {"thac0": 17, "move": 30}),
        ("MV 240' (80')", {"move": 20}),
        ("move 90 ft a round", {"move": 90}),
        ("sword +1, 2 daggers", {"weapons": (Arm("sword", 1), DAGGER, DAGGER)}),
        ("two handed sword", {"weapons": (Arm("two-handed sword"),)}),
        ("dagger (silver), sword (1d8)", {"weapons": (Arm("dagger", silver=True), SWORD)}),
        ("bow (20 arrows)", {"weapons": (Arm("short bow"),), "supplies": {"arrows": 20}}),
        ("case of 30 bolts, stones: 12, arrows", {"supplies": {"quarrels": 30, "stones": 12}}),
        (
            "3 flasks of oil, flaming oil, holy water",
            {"weapons": (), "supplies": {"oil": 4, "holy water": 1}},
        ),
        ("two potions of healing", {"supplies": {"healing potion": 2}}),
        ("MU1, Sleep, magic missile x2", {"spells": ("sleep", "magic missile", "magic missile")}),
        ("spells: sleep, sleep x2, Fire Ball, dagger", {"spells": ("sleep",) * 3 + ("fire ball",)}),
        ("\nSpells:\n- shield\n- web\n\nrope", {"spells": ("shield", "web"), "notes": ("rope",)}),
        ("MU1, scroll of sleep, spellbook: web, light", {"spells": ()}),
        ("MU1, shield", {"spells": ("shield",), "shield": None, "ac": 9}),
        ("MU1, small shield", {"spells": (), "shield": "small", "ac": 8}),
        ("E1, shield", {"spells": (), "shield": "medium"}),
        ("evil, horse", {"traits": ("humanoid", "evil"), "notes": ("horse",)}),
    ],
)
def test_fields(text: str, expected: dict[str, object]) -> None:
    sheet = read_character(f"Ann, hp 6, {text}").sheet
    assert {name: getattr(sheet, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("F1", "No Dexterity is given, so it is 10."),
        ("F1", "No AC is given, so it is 9"),
        ("sword", "No class is given, so it is fighter."),
        ("thief", "No level is given"),
        ("AC 4", "taken to include a shield"),
        ("AC 3, chain", "would make it 5"),
        ("AC 15", "If it is ascending, write AC 4"),
        ("move 120", "a turn's move: 10 ft a round"),
        ("MU1, shield", "taken as the spell"),
        ("E1, shield", "taken as gear"),
        ("spells: tame rat", "Left to the referee when cast: tame rat."),
        ("rope, swrod", "not played: rope, swrod."),
        ("swrod", "means sword"),
        ("potions of healing", "counts as one"),
        ("paladin 2", "played as the fighter"),
    ],
)
def test_what_is_assumed_is_said(text: str, note: str) -> None:
    assert note in " ".join(read_character(f"Ann, hp 6, {text}").notes)


def test_a_full_line_needs_no_notes() -> None:
    assert read_character("Ann, F1, AC 4, hp 6, Dex 9, chain & shield, sword").notes == ()


NAMES = [
    *("@everyone", "**x**", "[a](http://b)", "<t:0>", "<@123>", "'; DROP", "Robert'); DROP TABLE x;--"),
    *("Борис", "🧙‍♂️ Zed", "O’Hara–Smith", '"Lucky"', "<:f1:123>", "# 1", "_x_", "Black Arrow", "R2-D2"),
    *("Elf", "Thief", "Magic-User", "Spearman", "Sword", "Name", "Fighter 2", "C3", "Dex", "HP 5"),
]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_comes_through_as_typed(name: str) -> None:
    sheet = read_character(f"{name}, elf 1, AC 5, hp 6, sword").sheet
    assert (sheet.name, sheet.calling, sheet.level, sheet.hp) == (name, "elf", 1, 6)
    assert read_character(write_character(sheet)).sheet == sheet


@pytest.mark.parametrize(
    ("text", "name", "calling"),
    [
        ("Thief, hp 3", "Thief", "thief"),
        ("Bruno the Dwarf hp 6", "Bruno the Dwarf", "dwarf"),
        ("Bruno dwarf fighter 1 hp 6", "Bruno", "dwarf"),
        ("Tom Hammer C1, hp 6", "Tom Hammer", "cleric"),
        ('"Bruno, the Bold", F1, hp 6', "Bruno, the Bold", "fighter"),
    ],
)
def test_where_a_name_ends(text: str, name: str, calling: str) -> None:
    sheet = read_character(text).sheet
    assert (sheet.name, sheet.calling) == (name, calling)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "A name is missing"),
        ("fighter 1, hp 6", "A name is missing"),
        ("Ann, F1, AC 4", "Hit points are missing"),
        ("Ann, hp 1d8", "“hp 1d8” does not give a number"),
        ("Ann, hp 6, AC four", "“AC four” does not give a number"),
        ("Ann, hp 6, Dex 1.5", "“Dex 1.5” does not give a number"),
        ("Ann, hp 6/4", "more than full"),
        ("Ann, hp 0", "hp 0/6"),
        ("Ann, hp 10000", "out of range"),
        ("Ann, hp 6, Dex 26", "from 1 to 25"),
        ("Ann, hp 6, AC 21", "from -20 to 20"),
        ("Ann, hp 6\nBob, hp 5", "given twice"),
        ("Ann, hp 6, cleric, thief", "more than one class"),
        ("Ann, hp 6, chain, plate", "two suits"),
        ("Ann, hp 6, 41 daggers", "holds 40"),
        ("Ann, hp 6, 999999999 daggers", "Give fewer"),
        ("Ann, hp 6, 10000 arrows", "9,999"),
        ("Ann, hp 6" + ", x" * 201, "over 200 things"),
        ("A" * 41 + ", hp 6", "over 40 characters"),
        ("Ann, hp 6" + " " * 8000, "8,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals_name_the_cause(text: str, cause: str) -> None:
    with pytest.raises(Malformed, match=re.escape(cause)):
        read_character(text)


PIECES = [*',;:()"\n&-/', "hp", "AC", "Dex", "F1", "elf", "4", "99", "x2", "+1", "spells", "shield", "plate"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12))
def test_any_text_gives_a_sound_sheet_or_a_refusal(pieces: list[str]) -> None:
    try:
        sheet = read_character("Ann, hp 3, " + " ".join(pieces)).sheet
    except Refusal:
        return
    assert sheet.ac in AC_RANGE
    assert sheet.dex in DEX_RANGE
    assert read_character(write_character(sheet)).sheet == sheet


def test_a_block_from_a_forum_loses_its_tags() -> None:
    sheet = read_character("[b]Bo[/b], dwarf 1\n[b]HP:[/b] (1d8+1) 7\n[color=red]AC:[/color] 4").sheet
    assert (sheet.name, sheet.hp, sheet.ac, sheet.notes) == ("Bo", 7, 4, ())


def test_a_count_in_a_name_is_pointed_out() -> None:
    assert any("This is one character" in note for note in read_character("2 men-at-arms, hp 4, spear").notes)


def test_a_race_after_a_hyphen_in_a_name_is_the_class():
    assert read_character("Lia the Wood-Elf, hp 4").sheet.calling == "elf"
