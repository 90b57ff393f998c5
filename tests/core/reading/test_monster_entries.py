"""Whole entries, as they are copied from a book or a web page. The monsters and their words are made up."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from core.common.errors import Malformed
from core.dice.sources import FastDice
from core.model.weapons import Arm
from core.reading.monsters import MAX_TEXT, group_json, read_monsters
from core.reading.muster import muster
from core.reading.rivals import split_rivals
from core.tables.bestiary import near_misses
from core.tables.language import write_ability
from core.tables.levels import saves_as
from tests.core.fights import attack, blow, duel

SHARED = Path(__file__).parents[3].parent / "shared" / "book-entries.jsonl"


def one(text):
    (group,) = read_monsters(text).groups
    return group


def mustered(text):
    return muster(read_monsters(text), FastDice(0).stream(""))


def numbers(text):
    group = one(text)
    damage = [strike.damage for strike in group.attacks or ()]
    return group.name.lower(), group.count, group.ac, str(group.hd), damage, group.move, group.distance


CAPITALS = """BOG HAG
FREQUENCY Very rare
NO.
ENCOUNTERED 1d3
SIZE Large (9ft)
MOVE 90ft; 60ft swimming
ARMOUR CLASS 5 [15]
HIT DICE 3+1
===== PAGE 12 =====
MELEE ATTACKS 2 claws (1d4 slashing) and 1 bite
(1d6 piercing)
SENSES Infravision 60ft
MORALE 65
LOOT Hoard 4
EXPERIENCE Varies by HD:
3 HD: 65 +2/hp
A bog hag resembles a troll
as a rule, and keeps 2 giant frogs and a spear at 40 ft from her
hut. Her sisters are led by a queen (AC 2, HD 6).
Languages
None."""
COLUMNS = """HAG
BOG MOOR SEA
FREQUENCY Rare Rare Very rare
MOVE 90ft 120ft 30ft; 120ft
swimming
ARMOUR CLASS 5 [15] 4 [16] or 7 [13] 3 [17]
HIT DICE 3+1 4 1d4 hp
MELEE ATTACKS 2 claws (1d4) and 1 bite
(1d6) 1 bite (2d6) None"""
SPACED = """Bog Hag
Size: Medium

Wandering Group: 1d6 (Nil)

Move: 30 ft., 20 ft. (Swim)

Armor Class: 5, 9 (Human)

Hit Dice: 3+1* (14 HP)

Attacks: 2x Claw (1d4)

Bite (1d6) or Weapon (By weapon + 2)

Special: As 1 level Gnome

Save: C3

Bog hags live with 2d4 wolves."""
ASCENDING = """Bog Hag* (Mire Witch)
Armor Class: 15 (m)
Hit Dice: 3+1* (+3)
No. of Attacks: 2 claws or 1 spell, 1 bite
Damage: 1d4 claw, 1d6 bite
Movement: 20' (10') Fly 30'
Save As: Cleric: 3

They grow with the years.
Age Category 1 2 3
Hit Dice 2 3 4
Claw 1d2 1d4 1d6"""
MARKDOWN = """# Hag

## Contents

- [1 Bog Hag](#a)
- [2 Sea Hag](#b)

## Bog Hag

8' tall; grey.

| Armour Class | 5 [14] |
| --- | --- |
| Hit Dice | 3+1 (14hp) |
| Attacks | 2 × claw (1d4), 1 × bite (1d6) |
| Movement | 90’ (30’) |
| Saving Throws | D11 W12 P14 B16 S15 (Cleric 3) |

- **Pets:** 3d6 [dire wolves](/wolf)"""
STACKED = "Bog Hag\nArmour Class\n5\nHit Dice\n3+1\nAttacks\n2 claws (1d4), bite (1d6)\nMovement\n90' (30')"
TWO_TO_A_LINE = """Bog Hag
Armor Class: 5 No. Appearing: 1-6 (2-8)
Hit Dice: 3+1* Save As: Fighter: 3
Move: 90' (30') Morale: 9
Attacks: 2 claws/1 bite Treasure Type: C
Damage: 1-4/1-4/1-6 Alignment: Chaotic"""
SUMMED_UP = """Bog Hag
Statistics
Hit Dice: 3+1
Armor Class: 5 [14]
Reaction Hostile
Attacks: 2 claws (1d4), bite (1d6), +2 to hit
Special: She is at home in any bog, however deep.
Movement: 30' (10')
Fly: 90' (30')
She is grey.
Bog Hag: HD 3+1; AC 5[14]; Atk 2 claws (1d4), bite (1d6); Move 9"""
ENTRIES = [CAPITALS, SPACED, ASCENDING, MARKDOWN, STACKED, TWO_TO_A_LINE, SUMMED_UP]
HAG = (None, 5, "3+1", ["1d4", "1d4", "1d6"], 90, None)
RETYPINGS = {
    "as it is": str,
    "crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "lower": str.lower,
    "upper": str.upper,
    "titled": lambda text: f"Monsters of the Marsh\n\n{text}",
}


@pytest.mark.parametrize("retyped", RETYPINGS.values(), ids=RETYPINGS)
@pytest.mark.parametrize("entry", ENTRIES, ids=range(len(ENTRIES)))
def test_an_entry_is_one_monster(entry, retyped):
    text = retyped(entry)
    assert split_rivals(text) == ([], text)
    assert numbers(text) == ("bog hag", *HAG)
    assert not one(text).weapons


def test_entries_follow_one_another_and_the_referees_own_lines():
    text = "\n\n".join(["2 orcs", *ENTRIES, "3 goblins with spears\ntroll\nZub: AC 3, HD 1"])
    names = [group.name.lower() for group in read_monsters(text).groups]
    assert names == ["orc", *["bog hag"] * len(ENTRIES), "goblin", "troll", "zub"]


@pytest.mark.parametrize(
    "entry",
    [
        COLUMNS,
        "Hag\n& Bog & Moor\nMove: & 90 ft. & 60 ft.\nArmor Class: & 5 & 4\nHit Dice: & 3+1 & 4\n"
        "Attacks: & 2x Claw (1d4) Bite (1d6) & Bite (2d6)",
    ],
)
def test_of_several_columns_the_first_is_taken_and_that_is_said(entry):
    assert numbers(entry) == ("hag, bog", *HAG)
    assert "columns, and the first is taken" in one(entry).remarks[0]


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("Hydra, 5 Heads", "Hydra, 5 Heads"),
        ("Elemental, Air*, Staff", "Elemental, Air, Staff"),
        ("Ochre Jelly\nGiant, ochre blobs.", "Ochre Jelly"),
        ("Hill Brute\n8’ long; grey.", "Hill Brute"),
        ("GRUB\nFREQUENCY Rare", "GRUB"),
        ("Lurker Above", "Lurker Above"),
        ("Grub, CaveCave Grub", "Grub, Cave"),
        ("McGrub", "McGrub"),
        ("Room 3: a grub", "grub"),
    ],
)
def test_the_title_is_the_name(above, name):
    group = one(f"{above}\nArmour Class 8\nHit Dice 5")
    assert (group.name, group.count or 1, group.weapons) == (name, 1, ())


def test_extras_may_be_added_to_a_block():
    group = one("3 Grubs\nAC 7\nHD 2\nMorale 8, at 40 ft\nwith spears\nSpells:\n1st: sleep\n2nd: web\nhidden")
    assert (group.count, group.distance, group.weapons, group.spells, group.hidden) == (
        *(3, 40, (Arm("spear"),), ("sleep", "web"), True),
    )


@pytest.mark.parametrize(
    ("fields", "damage"),
    [
        ("Att 1 × bite (1d6 × 10)", [[10, 60]]),
        ("Attacks: 2x Claw (1d6) Bite (1d10)", [[1, 6], [1, 6], [1, 10]]),
        ("#At 2 claws, 1 bite or breath, 1 tail, Dam 1d4/1d8/1d6", [[1, 4], [1, 4], [1, 8], [1, 6]]),
        (
            "#At 2 claws, 1 bite or breath, 1 tail, Dam 1d4/1d4/2d8 or breath/1d6",
            [[1, 4], [1, 4], [2, 16], [1, 6]],
        ),
        ("#At 2 claws/1 bite or breath/1 tail, Dam 1d4/2d8 or breath/1d6", [[1, 4], [1, 4], [2, 16], [1, 6]]),
        ("#At 1 bite, 1 sting or 2 talons, 1 sting, Dam 2d8 bite, 1d6 sting, 1d10 talon", [[2, 16], [1, 6]]),
        ("#At 1 bite or 1d8 spikes, Dam 2d4 bite, 1d6 spike", [[2, 8]]),
        ("Att 1 × tusk/bite (2d6)", [[2, 12]]),
        ("Att 1 × blow (1d8 / 2d8 / 3d8)", [[1, 8]]),
        ("Att 3 (1/1/1d2)", [[1, 1], [1, 1], [1, 2]]),
        ("Att 2 (paralysis)", [[0, 0], [0, 0]]),
        ("#At spore cloud, Dam 1d6, see below", [[1, 6]]),
        ("Att 0 (see below)", None),
        ("2 attacks, 2-12 damage each", [[2, 12], [2, 12]]),
    ],
)
def test_attacks(fields, damage):
    assert group_json(one(f"Grub: AC 7, HD 2, {fields}"))["damage"] == damage


@pytest.mark.parametrize(
    ("fields", "key", "value"),
    [
        ("AC 10[9]", "ac", 10),
        ("hp 12/12", "hp", (12,)),
        ("Move 0 (fly 36)", "move", 360),
        ("AC 14, Mv 10' Fly 160', Save As F2", "move", 480),
        ("SENSES Infravision 60ft", "distance", None),
        ("Morale 55", "morale", 7),
        ("Morale 100%", "morale", 12),
        ("Spells: 1st—sleep, shield; 2nd—web", "spells", ("sleep", "shield", "web")),
        (
            "SV D12 W13 P14 B15 S16",
            "saves",
            {"poison": 12, "wand": 13, "stone": 14, "breath": 15, "spell": 16},
        ),
        ("Save As: Fighter 2", "saves", dict(saves_as("fighter", 2))),
        ("Save MU11", "saves", dict(saves_as("magic-user", 11))),
        ("Save As: Normal Man", "saves", dict(saves_as("normal man", 0))),
        ("Save 14", "saves", dict.fromkeys(["poison", "wand", "stone", "breath", "spell"], 14)),
    ],
)
def test_values(fields, key, value):
    assert getattr(one(f"Grub: HD 2, {fields}"), key) == value


def test_the_sheet_has_the_written_saves_and_the_move_for_a_turn():
    sheet = mustered("orc, SV D2 W3 P4 B5 S6, MV 150' (50')").recruits[0].sheet
    assert (sheet.saves["poison"], sheet.saves["spell"], sheet.turn_move) == (2, 6, 150)


def test_a_monster_that_cannot_walk_flies():
    sheet = mustered("Grub: HD 2, Move 0 (fly 36)").recruits[0].sheet
    assert (sheet.traits, sheet.move) == (("flying",), 30)


def test_hit_points_before_their_label():
    assert one("2 ghouls (11 and 9 hp)").hp == (11, 9)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Grub: AC 41, HD 2", "Left out: Armour class 41 is out of range"),
        ("Grub: HD 2, DX 26", "Left out: Dexterity 26"),
        ("Grub: HD 2, Morale 999", "Left out: Morale 999"),
        ("Grub: HD 2, Move 6 miles", "“Move 6 miles”"),
        ("Grub: HD 2, Save X9", "“Save X9”"),
        ("Grub\nAC 7\nHD 150", "Left out: Hit dice 150"),
        ("Grub\nAC Varies\nArmor Class: Varies\nHit Dice: 2", "“Armor Class: Varies”"),
        ("Grub: HD 2, Att 1 spear (1d6 piercing and 1d3 fire)", "only 1d6 is played"),
        ("Grub: HD 2, Att weapon (by weapon + 2)", "damage 1d6+2"),
        ("Grub\nAC 7\nHD 8, 12, or 16", "taken as the first"),
        ("8 orcs, 9 with bows", "“9 with bows”"),
        ("Grub\nAC 7\nHD 2\n- **Pets:** 3d6 [dire wolves](/wolf)", "Left unread: “Pets: 3d6 dire wolves”"),
        ("Grub\nAC 7\nHD 2\nThey live in caves with 2 wolves.", "Left unread: “They live in caves"),
    ],
)
def test_what_is_not_played_is_reported(text, said):
    assert said in "\n".join(mustered(text).notes)


@pytest.mark.parametrize(
    ("text", "armed"),
    [
        ("2 goblin archers", ["short bow", "short bow"]),
        ("2 orc guards", ["", ""]),
        ("4 orcs, half with bows", ["short bow", "short bow", "", ""]),
        ("3 orcs, 1 with a crossbow and 2 with spears", ["light crossbow", "spear", "spear"]),
        ("8 orcs, 4 with crossbows and 4 with spears", ["light crossbow"] * 4 + ["spear"] * 4),
        ("3 orcs (1 with a bow, the rest with spears)", ["short bow", "spear", "spear"]),
    ],
)
def test_who_carries_what(text, armed):
    sheets = [recruit.sheet for recruit in mustered(text).recruits]
    assert ["".join(map(str, sheet.weapons)) for sheet in sheets] == armed


def test_a_share_keeps_its_own_hit_points():
    assert [g.hp for g in read_monsters("4 orcs (hp 1, 2, 3, 4), half with bows").groups] == [(1, 2), (3, 4)]


def test_a_dragons_age_gives_its_hit_points():
    (dragon,) = mustered("young adult red dragon, asleep").recruits
    assert dragon.sheet.hp == 4 * dragon.sheet.hd.dice
    assert [status.name for status in dragon.statuses] == ["asleep"]


def test_a_chief_is_not_taken_for_any_orc():
    with pytest.raises(Malformed, match="no monster called"):
        mustered("orc chief")


def test_no_suggestion_is_better_than_a_silly_one():
    assert (near_misses("umpirish"), near_misses("trol")) == ([], ["troll"])
    assert "vampire" not in near_misses("pirate") + near_misses("ape")


@pytest.mark.parametrize(
    ("text", "who"),
    [
        ("Thaumaturgist (MU 4, AC 9, hp 9)", ("Thaumaturgist", "magic-user", 4, 9)),
        ("Smuggler, fighter 2, AC 7, hp 11, sword +1", ("Smuggler", "fighter", 2, 7)),
        ("Evil priest: 3rd level cleric, plate mail +1, shield +1, hp 14", ("Evil priest", "cleric", 3, 0)),
    ],
)
def test_a_foe_with_a_class_is_a_character(text, who):
    [rival], rest = split_rivals(text)
    assert ((rival.sheet.name, rival.sheet.calling, rival.sheet.level, rival.sheet.ac), rest) == (who, "")


@pytest.mark.parametrize(("weapon", "faces", "damage"), [("lance", [3, 4], 9), ("sword", [8], 10)])
def test_each_weapon_deals_its_own_written_damage(weapon, faces, damage):
    line = "Rider: AC 5, HD 2, Atk +1 lance (2d4+2) or +1 longsword (1d8+2)"
    (rider,) = mustered(line).recruits
    fight = duel(theirs=weapon)
    fight["X"].sheet = replace(rider.sheet, name="X")
    fight["X"].hand = Arm(weapon, 1)
    events = fight.only({"X": attack("A")}, {("X", "attack"): [19], ("X", "damage"): faces})
    assert blow(events).damage == damage


@pytest.mark.skipif(not SHARED.exists(), reason="../shared/book-entries.jsonl is absent")
def test_public_entries():
    samples = [json.loads(line) for line in SHARED.read_text(encoding="utf-8").splitlines()]
    assert samples
    for sample in samples:
        read = group_json(one(sample["text"]))
        assert {key: read[key] for key in sample["expect"]} == sample["expect"], sample["text"]
        assert len(mustered(sample["text"]).recruits) == 1


def played(text):
    return [write_ability(power) for power in one(text).powers if power.is_played]


@pytest.mark.parametrize(
    ("blow", "damage", "lines"),
    [
        ("2d10 + 1d8 heat", "2d10", ["on hit: 1d8 fire damage"]),
        ("1d3 piercing +1 cold", "1d3", ["on hit: 1 cold damage"]),
        ("1d6 + 1d4", "1d6+1d4", []),
    ],
)
def test_more_damage_of_another_kind_is_dealt_apart(blow, damage, lines):
    text = f"Mudman: AC 5, HD 2, Att 1 fist ({blow})"
    assert (one(text).attacks[0].damage, played(text)) == (damage, lines)


def test_dice_of_poison_go_to_the_referee_and_do_not_kill():
    group = one("Mudman: AC 5, HD 2, Att 1 bite (2d6 + 1d6 poison)")
    assert group.attacks[0].damage == "2d6"
    assert [(power.text, power.needs_referee) for power in group.powers] == [("1d6 poison", True)]


def test_a_shield_counts_in_an_armour_class_in_words():
    assert one("Mudman: HD 2, AC as leather and shield").ac == 6


@pytest.mark.parametrize("stray", ["Stride 2", "Keen (smells\nelves 5%)"])
def test_a_row_that_is_not_known_does_not_end_the_block(stray):
    group = one(f"Mudman\nArmour Class 5\nHit Dice 2\nGrip 4\n{stray}\nDamage 1-8\nMorale 9")
    assert (group.name, group.attacks[0].damage, group.morale) == ("Mudman", "1d8", 9)


def test_a_classed_foe_with_a_routine_is_a_stat_line():
    text = "Bravo (Ftr2,Thf1): HP 9; AC 6[13]; Atk club (1d4) or sling (1d4); Move 12"
    assert split_rivals(text) == ([], text)
    assert numbers(text)[:5] == ("bravo", None, 6, "2", ["1d4"])


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize("title", ["", "Session 4 notes\n"])
@pytest.mark.parametrize(
    ("text", "name", "lines"),
    [
        ("Toad, MudMud Toad\nArmor Class: 5\nHit Dice: 2", "toad, mud", []),
        ("Caiman\nArmor Class: 15 (m)\nHit Dice: 2", "caiman", ["harmed only by magic"]),
        ("## Mud Sprite\nSquat heaps of wet clay\nArmor Class: 5\nHit Dice: 2", "mud sprite", []),
        ("NEWT\nMARSH FEN CAVE BOG\nARMOUR CLASS 5 4 3 2\nHIT DICE 2 3 4 5", "newt, marsh", []),
    ],
)
def test_letter_case_and_a_title_line_change_nothing(case, title, text, name, lines):
    text = case(title + text)
    assert (numbers(text)[:4], played(text)) == ((name, None, 5, "2"), lines)


@pytest.mark.parametrize("hd", ["9+1d4", "9 (+1d4 hp)"])
def test_dice_that_are_added_to_hit_dice_are_rolled(hd):
    group = one(f"Mudman\nArmour Class 5\nHit Dice {hd}")
    assert (str(group.hd), group.hp_dice) == ("9+1", "9d8+1d4")


def test_line_ends_do_not_count_twice_towards_the_limit():
    text = "Mudman\nArmor Class: 5\nHit Dice: 2".ljust(MAX_TEXT, "\n")
    assert numbers(text.replace("\n", "\r\n"))[:4] == ("mudman", None, 5, "2")


@pytest.mark.parametrize("row", ["morale: n/a", "treasure type: a"])
def test_a_value_that_ends_in_a_does_not_run_on(row):
    assert one(f"mudman\narmor class: 5\nhit dice: 2\n{row}\nattacks: none").attacks == ()
