"""The many ways in which a sheet gives each field. The text was written for these tests. `⏎` is a line break."""

from dataclasses import replace

import pytest

from core.reading.character import read_character, write_character
from core.reading.party import read_sheets

PLAIN = {
    "who": "Class: Thief⏎Level: 3",
    "dex": "Str: 9⏎Dex: 14",
    "hp": "HP: 11",
    "ac": "AC: 6",
    "saves": "Saves: D12 W13 P14 B15 S16",
    "gear": "Equipment: sword, rope",
}
ANN = ("thief", 3, 14, 11, 6, ["sword"])
FORMS = {
    "who": """
        3rd level Thief (Robber)
        Thief, 3rd
        Career: Thief⏎Level: 3
        Player⏎Class⏎Thief⏎Alignment⏎Neutral⏎Level⏎3
        Level 3 Thief⏎D13 W14 P13 B16 S15
        Thief-3
        Level Three Thief
        Class: Thief⏎Level: III
        Class: Thief⏎Level: Robber (3)
        Classes: Thief/Fighter⏎Levels: 3/2
        Class: Thief⏎Level/XP: 3/2,600
        Class: Thief⏎Level 4 at 4800 xp⏎Level: 3
        Class: Thief⏎HD: 3d4
        Class: Thief⏎Level: 3⏎Common, Elvish, Dwarvish
        Class: Specialist⏎Level: 3
        Lawful Robber
        Ann is a 3rd level thief from the coast.
        "class": "thief",⏎"level": 3,
        Ann -- Level 3 Thief⏎| Slot | Spell | Notes |⏎| L1 | Sleep | once a day |
        Ann, Thief 3⏎Skills⏎Level 1 | Open locks
        Human T/F 3/2
        Module: C1⏎She is a 3rd level thief.
        Ann is a thief of level 3.
        She was caught by a cleric. She is now a level 3 thief.⏎Labels: elf, pregen
        3rd level thief⏎She has an extra level 2 spell.⏎Level 1: Apprentice
        Class:: [[Classes/Thief|Thief]]⏎Level:: 3
        character_class = "thief"⏎level = 3  # next at 4,800
        Ann, T3⏎Scroll of web⏎Level: 2⏎Duration: a day
        Class: Thief⏎Level: 3⏎Range: 30
        Thief 3⏎See [the first][level-1] report⏎[level-1]: /reports/one
    """,
    "dex": """
        S-9 I-10 W-11 D-14 C-12 CH-8
        S: 9⏎I: 10⏎W: 11⏎D: 14 (+1 missile)⏎C: 12⏎Ch: 8
        S I W D C Ch⏎9 10 11 14 12 8
        Str/Int/Wis/Dex/Con/Cha: 9/10/11/14/12/8
        STR INT WIS DEX CON CHA⏎9 10 11 14 +1 12 8 -1
        STR:⏎INT:⏎DEX:⏎9⏎10⏎14
        9 - Strength⏎14 - Dexterity
        9⏎STR⏎14⏎DEX⏎12⏎CON⏎10⏎INT⏎11⏎WIS⏎8⏎CHA
        Age⏎19⏎STR⏎9⏎DEX⏎14⏎CON⏎12⏎INT⏎10⏎WIS⏎11⏎CHA⏎8
        "scores": {⏎\t"STR": 9,⏎\t"DEX": 14⏎}
        Dex: 12+2=14
        Dex (+1): 14
        DEX: 14⏎Missile: +1⏎AC: -1
        Requires: Dex 13+⏎DEX: 14
        S 9 opens doors on a 2⏎⏎I 10 reads⏎⏎W 11 none⏎⏎D 14 +1 to hit, missiles⏎⏎C 15 +1 a die⏎⏎Ch 8 3 retainers
        S 9⏎D 14 quick⏎C 12⏎I 10⏎W 11⏎C 8
        | Stat | Dice | Score | Mod |⏎|---|---|---|---|⏎| Str | 2, 3, 4 | 9 | 0 |⏎| Dex | 5, 5, 4 | 14 | +1 |
        | Ability | Base | Racial | Total |⏎| Str | 9 | 0 | 9 |⏎| Dex | 13 | +1 | 14 |
        | Ability | Save | Mod | Score |⏎| Dex | 11 | +1 | 14 |
        Dex: 5, 5, 4 = 14
        Dex [5,5,4] 14
        Dex: 5+5+4 (14)
        | | Str | Int | Dex |⏎| Roll | 2,3,4 | 3,3,3 | 5,5,4 |⏎| Score | 9 | 9 | 14 |
        Dex 5 5 4 1 -> 14
        Dex: 14 (5, 5, 4)
        She has a Strength of 9 and a Dexterity of 14.
        dexterity:⏎  score: 14⏎  modifier: 1
        Abilities (Str/Int/Wis/Dex/Con/Cha): 9/10/11/14/12/8
        9   Strength⏎14   Dexterity
        | Str | Dex |⏎|-----+-----|⏎| 9 | 14 |
        <table><thead><tr><th>Str</th><th>Dex</th></tr></thead><tr><td id="a">9</td><td id="b">14</td></tr></table>
    """,
    "hp": """
        Hit Points-11
        11 / 11 HPLawful
        Hit Points: 3d4+3 (11)
        HP: 4+3+4
        HP: 4 + 2d4 + 1 Con = 11
        HP: 8 -> 11
        HP: 7 [11]
        HP: 7 current / 11 max
        Hit Points⏎Max: 11⏎Current: 7
        HP (Current): 7⏎HP (Max): 11
        Current HP 7Max HP 11
        HD 3 (11 hp)
        HP/HD: 11/3d4
        7/11 HP
        HP: 11.5
        | Stat | Current | Max |⏎| HP | 7 | 11 |
        Mood | HP | Luck | Home⏎--: | :-: | -- | :--⏎cheerful and bold | 11 | 4 | Dunmow
        HP: 11 +1 sword
        HP: 4, 3, 4 = 11
        HP: 7 (of 11)
        HP [ 7 ] / [ 11 ]
        HP's: 11
        Her hit points come to 11.
        She has only eleven hit points.
        Her max hp is 8 + 3 = 11
        Hit Points Level Move⏎11 3 90'
        <dt>Hit points</dt><dd><del>9</del> 11</dd>
    """,
    "ac": """
        To Hit Table:⏎AC: 9 8 7⏎⏎AC: 6
        To Hit Table:⏎AC: 2 3 4 5⏎Roll: 17 16 15 14⏎⏎AC: 6
        Armour class: leather, AC 7, and for Dex -1 = AC 6
        AC- leather 12 + Dex +1 = 13
        AC: 7 (leather) - 1 (Dex) = 6
        AC: 9 -2 (leather) -1 (Dex)
        AC: 6 = 9 - 2 - 1
        AC 6 - 1 vs missiles
        AC: Leather (6)
        AC: 7 (6 with shield)
        AC: 6 leather +1 with shield
        AC (no shield): 7⏎AC (shield): 6
        Cha 9 · AC 6 · Move 90
        Base AC: 9⏎AC: 6
        AC: +1⏎AC: 6
        THAC0/AC: 19/6
        Armour: 6
        My armour class is a 6.
        Leather armour⏎AC: 14
        AC (ascending): 13⏎AC (descending): 6
        AC (Asc): 14
        AC: 7 (with shield: 6)
        AC: 7 (shield: 6)
        AC 7, 6 using her shield
        AC: 8 rear, 6 front
        AC (rear): 8⏎AC (front): 6
        AC (base): 9⏎AC (total): 6
        AC: 7 (leather), 6 (shield)
        AC 9 unarmoured, 6 armoured
        AC: 6 (7 without shield)
        AC: 6 to 9, as she is dressed
        Armour class⏎Base 9⏎Leather -2⏎Dex -1⏎Total: 6
        Natural AC 9⏎Leather: -3⏎Final: 6
    """,
    "gear": """
        Equipment:⏎⏎1. War dog⏎⏎2. sword
        Weapon #1: Longsword
        Damage: 1d8 (sword)
        Loadout: sword, rope
        Backpack, rope, 6 torches, sword
        Spells: sleep⏎Old Tooth (sword +1), rope, leather armour
        Hirelings: none⏎Sword, rope
        | Name | Damage |⏎| Sword | 1d8 |
        She wears leather and carries a sword.
        Gear⏎"Biter" (sword +1)
        Gear⏎10gp - Sword
        Gear⏎Rapier
        Gear⏎Sword1060
        Gear⏎Scabbard with sword
        Gear⏎Sword⏎Hammer⏎12 iron spikes
        Gear⏎Sword⏎Hammer, small
        Gear⏎Sword⏎Arrows (short bow)
        Gear⏎Sword⏎Dagger (lost)
        Gear⏎Sword⏎Long bow (left at the inn)⏎Spear (stored)⏎Mace - at home
        Gear⏎Sword (left hand)
        Weapons: sword⏎Stored at the inn: long bow, mace
        Left with Ann's aunt: long bow, mace⏎Weapons: sword
        Gear⏎Sword⏎Letter from the Pike family
        Gear⏎Sword⏎To buy: long bow
        Gear⏎Sword⏎Bob the guide: AC 9, hp 3, club
        Weapon Proficiencies⏎Dagger⏎Weapons THAC0 19⏎Old Sword (d8)
        Weapons:⏎Sword⏎Sack, hammer, nails, chisel
        Weapons: dagger, staff only⏎Gear: sword
        Weapons: club, dagger, dart, sling, staff⏎Gear: sword
        Training: proficient with club, dagger, long bow⏎Gear: sword
        Weapon profs: dagger⏎Gear: sword
        Gear⏎Sword⏎Pike's almanac⏎Bow drill
        Attack (sword): +1, 1d8
        weapons = ["Sword"]
        Weapons: ['sword']⏎Gear:  ['rope', 'sack (large)']
        weapons:⏎  - name: "sword"⏎    damage: "1d8"
        ## Gear⏎- Sword⏎## Week two⏎- Met a man with a great mace
        ## Gear⏎### Belt⏎- Purse⏎### Back⏎- Rusty sword⏎## People⏎- Lance
        Gear: sword⏎## Retainer⏎- Bob, 3 hp⏎- Cudgel
        Gear: sword⏎## Retainer  ⏎- Bob, 3 hp⏎- Cudgel
        Weapon: big axe (sword, d8)
        Weapons Sword (1d8)
        She fights in leather with a sword.
        Gear: sword⏎Followers:⏎Bob, fighter 1, hp 3⏎Arms: spear
        Gear: sword⏎⏎Also playing: Bob, Dwarf 4, hp 22
        She spent her gold on a sword, since she cannot afford more.
        She is the youngest daughter of a poor lord and carries the old rope⏎and a sword.
    """,
}


def sheet_with(**forms):
    return "\n".join(["Ann", *(PLAIN | forms).values()]).replace("⏎", "\n")


def main_points(text):
    [reading] = read_sheets(text)
    sheet = reading.sheet
    return sheet.calling, sheet.level, sheet.dex, sheet.max_hp, sheet.ac, [arm.kind for arm in sheet.weapons]


@pytest.mark.parametrize(
    ("field", "form"), [(field, form.strip()) for field in FORMS for form in FORMS[field].strip().split("\n")]
)
def test_each_form_in_any_case_and_with_or_without_saves(field, form):
    text = sheet_with(**{field: form})
    for each in (text, text.upper(), text.lower(), sheet_with(**{field: form}, saves="")):
        assert main_points(each) == ANN


@pytest.mark.parametrize(
    ("gear", "weapons"),
    [
        ("Gear⏎Sword (short)⏎Crossbow, heavy⏎Great axe", ["short sword", "heavy crossbow", "battle axe"]),
        ("Weapons: Sword +1 (1d8+1) Dagger (1d4) Sling", ["sword +1", "dagger", "sling"]),
        ("Gear⏎Crossbow, heavy with 30 bolts⏎Sword, short w/ scabbard", ["heavy crossbow", "short sword"]),
        ("Weapons: ['arrows', 'dagger', 'long bow']", ["dagger", "long bow"]),
        ("Weapons: long bow⏎Gear: bow, 20 arrows", ["long bow"]),
        ("Gear: The Old Bow (long bow +1), staff (dagger in a boot)", ["long bow +1", "staff", "dagger"]),
        ("Gear: hammer, sling, 12 iron spikes", ["hammer", "sling"]),
        ("She may not carry a sword.", []),
    ],
)
def test_the_weapons_in_a_list(gear, weapons):
    assert list(map(str, read_character(sheet_with(gear=gear)).sheet.weapons)) == weapons


@pytest.mark.parametrize(
    ("forms", "note"),
    [
        ({"ac": "AC: 9 -2 -1"}, "“AC: 9 -2 -1” is taken as AC 6."),
        ({"hp": "HD 3 (11 hp)"}, "“11 hp” is taken from “HD 3 (11 hp)”."),
        ({"who": "Class: Monk⏎Level: 3"}, "The class is taken as cleric, from the word “Monk”."),
        (
            {"who": "Class: Thief⏎Title: Robber"},
            "No level is given as a number, so it is 3, going by the title Robber.",
        ),
        ({"dex": "Dex: 13 (14 with ring)"}, "“Dex: 13 (14 with ring)” is taken as Dex 13."),
        ({"hp": "HP: 4, 3, 4"}, "“HP: 4, 3” is taken as hp 4."),
        ({"ac": "AC 7 (6 with Dex)"}, "“AC 7 (6 with Dex)” is taken as AC 7."),
        ({"dex": "Dex: 5, 5, 4"}, "“Dex: 5, 5” is taken as Dex 5."),
        ({"hp": "HP: 11 - 4 = 7"}, "“HP: 11 - 4 = 7” is taken as hp 7."),
        ({"ac": "AC: 6 or 7"}, "“AC: 6 or 7” is taken as AC 6."),
        ({"who": "Ann, Thief 2⏎Level: 3"}, "“Thief 2” is left out, since the sheet also gives level 3."),
        ({"saves": "Dwarven traits⏎Sees in the dark"}, "The class is taken as dwarf, from “Dwarven traits”."),
        (
            {"saves": "Racial abilities⏎Elves find doors"},
            "The class is taken as elf, from “Racial abilities Elves”.",
        ),
        ({"gear": "Gear: rapier"}, "“rapier” is played as a sword."),
        (
            {"gear": "She carries a sword."},
            "No list has a weapon, so these are taken from a sentence: sword.",
        ),
    ],
)
def test_each_guess_is_said(forms, note):
    assert note in read_character(sheet_with(**forms)).notes


@pytest.mark.parametrize(
    "head",
    [
        "---⏎layout: sheet⏎title: Ann, a lawful thief⏎---",
        '+++⏎title = "Ann"⏎+++',
        "#+TITLE: Ann",
        "---⏎tags:⏎  - pc⏎  - thursday⏎level: 3⏎---⏎# Ann",
        "---⏎layout: sheet⏎---⏎Ann",
        "# Character sheet: Ann",
        "Ann's character sheet",
        "Player's name: Joe⏎Character's name: Ann",
        "PC name - Ann",
        "Name Ann",
        "Greyhawk⏎Name Ann",
        "Alignment-Lawful⏎Ann",
        "1. Ann⏎",
        "About Ann⏎⏎3d6 in order",
        "Hirelings:⏎Tom, F1, hp 4, AC 7, spear⏎⏎Name: Ann",
        "Ann      Lawful Thief 3",
        "Ann / Human Thief 3",
        "Tonight I am playing Ann, who is new here. Be kind to Ann.",
        "We are playing Holmes, as Holmes wrote it, and my character is Ann.",
        "Ann was raised in a mill by the river. When it burned, Ann took to the road.",
        "Ann⏎⏎Basics",
        "I'd like a thief, since we have a level 2 cleric.⏎⏎Ann",
        "That's not good enough for a fighter, so I'll call her Ann.",
    ],
)
def test_the_name(head):
    text = sheet_with(saves="").replace("Ann", head).replace("⏎", "\n")
    assert (read_character(text).sheet.name, main_points(text)) == ("Ann", ANN)


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "Ann", "characterClass": "Thief", "level": 3, "scores": {"dex": 14}, "armorClass": 6, '
        '"hitPoints": {"current": 7, "max": 11}, "inventory": [{"name": "Sword", "qty": 1}]}',
        "name,class,level,hp,ac,dex,weapon\nAnn,Thief,3,11,6,14,Sword",
        "Ann is a third level thief with 11 hit points. Her Dexterity is 14, and her AC is 6. "
        "Armed with a sword, she once beat an ogre that had 26 hit points.",
    ],
    ids=["json", "csv", "story"],
)
def test_a_sheet_of_one_or_two_lines(text):
    for each in (text, text.upper(), f"\ufeff{text}\r\n"):
        assert (read_character(each).sheet.name.title(), main_points(each)) == ("Ann", ANN)


@pytest.mark.parametrize("ac", [4, 15])
@pytest.mark.parametrize("form", ["My character\n{}, sword", "# The party:\r\n\r\n{}, sword", "{}\nsword"])
def test_a_title_or_a_line_break_does_not_change_a_typed_line(form, ac):
    line = f"Ann, fighter 1, AC {ac}, hp 6, Dex 13"
    assert read_character(form.format(line)) == read_character(f"{line}, sword")


@pytest.mark.parametrize("name", ["Guard 2", "John Knight", "Ann Good"])
def test_a_block_keeps_a_name_whose_last_word_could_be_something_else(name):
    assert read_character(f"{name}\nF1\nhp 5\nAC 6\nsword").sheet.name == name


@pytest.mark.parametrize("words", ["named", "I am playing"])
def test_a_very_long_word_is_no_name(words):
    assert read_character(sheet_with().replace("Ann", f"{words} {'a' * 6000}?")).nameless


def test_a_name_does_not_end_in_the():
    assert read_character(sheet_with().replace("Ann", "Name: Ann the 3rd-level Thief")).sheet.name == "Ann"


def test_only_the_text_of_a_heading_is_a_name_for_being_one():
    text = "# Character sheet\nStr 9\nDex 14\nHP 11\nRope and chalk\nShe is a thief. Her name is Ann."
    assert read_character(text).sheet.name == "Ann"


@pytest.mark.parametrize("row", ["{},{}", '"{}","{}"', "{};{}", "{},{},,"])
def test_a_spreadsheet_with_its_labels_down_the_side(row):
    cells = {"Name": "Ann", "Class": "Thief", "Level": 3, "Hit Points": "11/11", "Armor Class": 6, "DEX": 14}
    text = "\n".join(row.format(*each) for each in (*cells.items(), ("Weapon", "Sword")))
    assert (read_character(text).sheet.name, main_points(text)) == ("Ann", ANN)


def test_a_spreadsheet_with_its_labels_along_the_top():
    party = read_sheets("Name,Level,HP,AC,Class\nAnn,3,11,6,Thief\nBob,2,9,4,Dwarf")
    assert [(each.sheet.name, each.sheet.level, each.sheet.hp) for each in party] == [
        ("Ann", 3, 11),
        ("Bob", 2, 9),
    ]


def test_a_first_line_that_gives_a_name_or_a_class_is_no_title():
    assert read_character("Character name: Ann\nTall, hp 6").sheet.name == "Ann"
    assert read_character("Pregenerated cleric\nAnn, hp 6").sheet.calling == "cleric"


def test_an_ac_of_11_that_fits_either_way_is_ascending():
    assert read_character(sheet_with(ac="AC: 11", dex="Dex: 8")).sheet.ac == 9
    assert read_character(sheet_with(ac="AC: 10", dex="Dex: 8")).sheet.ac == 10


def test_a_high_ac_is_ascending_with_no_armour_to_go_by():
    text = sheet_with(ac="AC: 13", dex="Dex: 4")
    assert "AC 13 is taken as ascending: 20 − 13 = AC 7." in read_character(text).notes


def test_front_matter_and_the_wounded_character_under_it_are_one():
    front = "---\nname: Ann\nlevel: 3\nhp: 11\nac: 6\nstr: 9\ndex: 14\n---\n"
    assert main_points(front + "Name: " + sheet_with(hp="HP: 7/11")) == ANN


def test_sheets_under_markdown_headings_keep_their_names():
    spells = "### Spells\n| L1 | Sleep |\n"
    text = "".join(f"## {name} - Elf 2\nDex {n}\nHP {n}\n{spells}" for name, n in (("Ann", 9), ("Bea", 8)))
    assert [each.sheet.name for each in read_sheets(text)] == ["Ann", "Bea"]


def test_a_race_between_the_name_and_the_class():
    assert main_points(sheet_with(who="Ann / Elf Thief 3"))[:2] == ("elf", 3)


def test_a_price_is_not_the_purse():
    assert read_character(sheet_with(gear="Gear⏎Sword, 10gp⏎Rope, 1gp⏎7 gp")).sheet.gold == 7


def test_a_summary_and_the_sheet_under_it_are_one_character():
    assert main_points("AC 6 HP 11 Str 9 Dex 14\n\n" + sheet_with(who="AC: 6⏎Thief 3", ac="")) == ANN
    assert (
        main_points("Ann\nHuman Thief\nDex: 14\n\nClass: Thief\nLevel: 3\nHP: 11\nAC: 6\nGear: sword") == ANN
    )


def test_a_sheet_with_few_commas_and_no_line_breaks():
    text = sheet_with(gear="Weapons⏎Sword 1d8⏎Equipment⏎Rope⏎6 torches")
    assert main_points(text.replace("\n", " ")) == ANN


@pytest.mark.parametrize(
    ("fields", "hp", "ac"),
    [
        ("HP: 8 + 10 + 6 = 24 AC: 5", 24, 5),
        ("HP: 8 + 10 + 6 AC: 5", 24, 5),
        ("AC 5, hp 4+3 Dex 13", 7, 5),
        ("hp 6 + 1 Con, AC 9 -2 leather", 7, 7),
        ("hp 6, AC 4 (3 with shield)", 6, 3),
        ("AC 4 hp 6 +1 sword", 6, 4),
        ("AC 4, hp 6, +1 sword", 6, 4),
        ("AC 4, hp 6, +1 shield", 6, 4),
        ("AC 4, hp 6 + 20 arrows", 6, 4),
        ("AC 4, hp 6 with shield", 6, 4),
        ("AC 4, hp 6, 2 cursed daggers", 6, 4),
        ("AC 4, hp 6 max, 2 daggers", 6, 4),
        ("hp 6 - AC 9 - 2 daggers", 6, 9),
        ("AC 9 - 6 hp - 13 Dex", 6, 9),
        ("AC 9 - 6 hp Dex 13", 6, 9),
        ("hp 6 - AC 9 - 30 gp", 6, 9),
    ],
)
def test_a_sum_on_one_line_and_what_only_looks_like_one(fields, hp, ac):
    sheet = read_character(f"Ann, fighter 3, {fields}").sheet
    assert (sheet.hp, sheet.max_hp, sheet.ac) == (hp, hp, ac)


@pytest.mark.parametrize("dex", [10, 14])
def test_a_title_does_not_change_whether_there_is_a_shield(dex):
    block = f"Ann\nFighter 1\nAC 4\nhp 6\nDex {dex}\nsword"
    assert read_character(f"The Tuesday campaign\n\n{block}").sheet == read_character(block).sheet


def test_a_human_keeps_its_class_beside_the_abilities_of_a_race():
    assert main_points(sheet_with(who="Human Thief 3", saves="Elf abilities⏎none")) == ANN


def test_a_list_of_bullets_with_no_line_breaks():
    head = "Ann Underbough of Dunmow • Played by Joe • Lawful Human Thief 3"
    assert main_points(f"{head} • Dex 14 • HP 11 • AC 6 • Gear: sword, rope") == ANN


@pytest.mark.parametrize(
    ("text", "race"),
    [
        ("Orla the Dwarven Cleric - Str 9 Dex 12 - AC 5 HP 4/4 - Weapon: mace", "dwarf"),
        ("Elf Slayer, fighter 1, hp 6", "elf"),
    ],
)
def test_a_race_in_the_name_that_is_not_the_class_is_said(text, race):
    reading = read_character(text)
    assert reading.sheet.calling != race
    assert any(f"the name says {race}" in note for note in reading.notes)


@pytest.mark.parametrize(
    "initials", ["D13 W14 P13 B16 S15", "D13, W14, P13", "D13/W14/P13/B16/S15", "S9, D14, C10", "D14, C10"]
)
@pytest.mark.parametrize("who", ["T3", "thief 3"])
def test_the_initial_of_a_save_or_a_score_is_no_class(who, initials):
    sheet = read_character(f"Ann, {who}, hp 11, {initials}, sword").sheet
    assert (sheet.calling, sheet.level) == ("thief", 3)


def test_the_head_of_a_table_of_gear_is_no_name():
    text = sheet_with(gear="Inventory⏎Name\tQty\tCost⏎Sword\t1\t10").removeprefix("Ann\n")
    assert read_character(text).nameless
    assert main_points(text) == ANN


@pytest.mark.parametrize(
    "table",
    [
        "| Level | Spell |\n|---|---|\n| 1 | Sleep |\n| 2 | Web |",
        "| Spell | Notes |\n|---|---|\n| Sleep | 240 ft, no save |\n| Web | sticky |",
        "| Slot | Spell name | Range |\n|---|---|---|\n| L1 | **Sleep** | 240' |\n| L2 | **Web** | 10' |",
    ],
)
def test_a_table_of_spells_gives_only_its_spells(table):
    sheet = read_character(f"Ann\nElf 3\nhp: 5\n\n**Spells Memorized**\n\n{table}\n\nGear: sword").sheet
    assert (sheet.level, sheet.spells, len(sheet.weapons)) == (3, ("sleep", "web"), 1)


@pytest.mark.parametrize("points", ["hp: 5\ncurr_hp: 4", "Current hit points 4\nHit points 5"])
def test_plain_hit_points_beside_current_ones_are_the_full_number(points):
    sheet = read_character(f"Ann\nElf 3\n{points}\nAC 5").sheet
    assert (sheet.hp, sheet.max_hp) == (4, 5)


def test_keys_in_single_quotes_are_labels():
    sheet = read_character("{'name': 'Ann', 'class': 'Cleric', 'Dex': 4, 'HP': 6}\nGold: 12").sheet
    assert (sheet.name, sheet.calling, sheet.dex, sheet.hp) == ("Ann", "cleric", 4, 6)


@pytest.mark.parametrize("mark", "-+•")
def test_a_bullet_is_no_part_of_a_name_unless_it_was_given_as_one(mark):
    sheet = read_character(f"{mark} Karl, dwarf 1, hp 4").sheet
    assert sheet.name == "Karl"
    named = replace(sheet, name=f"{mark} Karl")
    assert read_character(write_character(named)).sheet == named
