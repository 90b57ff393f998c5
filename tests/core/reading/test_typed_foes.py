"""Foes as a referee types them from memory. What is said of one, or of some, goes to no other."""

from dataclasses import replace
from itertools import count

import pytest

from core.common.errors import Malformed
from core.reading.monsters import read_monsters
from core.reading.muster import muster


def mustered(text):
    return muster(read_monsters(text), lambda sides, who, purpose: sides, saved={})


def sheets(text):
    return [recruit.sheet for recruit in mustered(text).recruits]


@pytest.mark.parametrize(
    "attacks",
    [
        "Att claw/claw/bite 1d3/1d3/1d6",
        "Att claw/claw/bite (1d3/1d3/1d6)",
        "Att claw/claw/bite (1d3, 1d3, 1d6)",
        "Att claw/claw/bite +4/+4/+2 (1d3/1d3/1d6)",
        "Att claw/claw/bite +4 (1d3/1d3/1d6)",
        "Att claw/claw/bite (1d3/1d3/1d6) or breath",
        "Att claw/claw/bite 1d3/1d3/1d6 + poison",
        "Att 3 (claw/claw/bite 1d3/1d3/1d6)",
        "Att 3 (claw/claw/bite) 1d3/1d3/1d6",
        "Att 2 claws, 1 bite (1d3/1d3/1d6)",
        "Att 2 claws and bite for 1-3/1-3/1-6",
        "Att 2 claws/1 bite 1d3/1d6",
        "D claw/claw/bite 1d3/1d3/1d6",
        "#AT 3, D claw/claw/bite 1d3/1d3/1d6",
        "claw/claw/bite 1-3/1-3/1-6",
        "2 claws/bite (1d3/1d3/1d6)",
    ],
)
def test_attacks_may_all_be_named_before_their_damages(attacks):
    (gorg,) = sheets(f"Gorg, HD 4, AC 6, {attacks}")
    assert [f"{each.name} {each.damage}" for each in gorg.routine] == ["claw 1d3", "claw 1d3", "bite 1d6"]


@pytest.mark.parametrize(
    ("text", "what", "each"),
    [
        ("3 orcs, 2 asleep", "asleep", [(2, True), (1, False)]),
        ("3 orcs, two of them are asleep", "asleep", [(2, True), (1, False)]),
        ("3 orcs (1 hidden)", "hidden", [(1, True), (2, False)]),
        ("3 orcs (one at 60 ft) at 20 ft", "distance", [(1, 60), (2, 20)]),
        ("3 orcs at 2d6x10 ft, one at 60 ft", "distance_dice", [(1, None), (2, "2d6×10")]),
        ("5 orcs, 2 with bows and daggers in the rear, 3 with spears", "rear", [(2, True), (3, None)]),
        ("5 orcs, 2 with bows, hidden", "hidden", [(2, True), (3, True)]),
        ("5 orcs, 2 with bows and 20 arrows", "supplies", [(2, {"arrows": 20}), (3, {})]),
        ("5 orcs, 2 with shields", "shield", [(2, True), (3, False)]),
        ("5 orcs, one with 7 hp", "hp", [(1, (7,)), (4, ())]),
        ("5 orcs (AC 6, hp 3 each), one with hp 7", "hp", [(1, (7,)), (4, (3,))]),
        ("5 orcs, one with AC 4, HD 2", "ac", [(1, 4), (4, None)]),
        ("5 orcs (one with hp 8), AC 5", "ac", [(1, 5), (4, 5)]),
        ("5 orcs, one has hp 8; AC 6", "ac", [(1, 6), (4, 6)]),
        ("5 orcs, one with hp 8\nAC 6", "ac", [(1, 6), (4, 6)]),
        ("5 orcs, one with hp 8 and a shield", "shield", [(1, True), (4, False)]),
        ("5 orcs, one with spells: sleep", "spells", [(1, ("sleep",)), (4, ())]),
        ("5 orcs (2 with bows, 3 with spears) and shields", "shield", [(2, True), (3, True)]),
        ("5 orcs, 2 with bows, shields", "shield", [(2, True), (3, True)]),
        ("5 orcs (AC 3), 2 with bows and chain mail", "ac", [(2, 3), (3, 3)]),
        ("5 orcs, 2 with bows, AC 5", "ac", [(2, 5), (3, 5)]),
    ],
)
def test_what_is_said_of_some_is_theirs_alone(text, what, each):
    reading = read_monsters(text)
    assert [(group.count, getattr(group, what)) for group in reading.groups] == each
    assert reading.unread == ()


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("3 orcs, one with hp 2, the rest hp 4", [2, 4, 4]),
        ("3 orcs, one hp 2, others 4 hp", [2, 4, 4]),
        ("2 orcs, first hp 4, second hp 6", [4, 6]),
        ("3 orcs, two of them at 4 hp", [4, 4, 8]),
        ("3 orcs, one wounded (3 hp)", [3, 8, 8]),
        ("3 orcs, one is wounded (hp 3)", [3, 8, 8]),
        ("3 orcs, the big one has 7 hp", [7, 8, 8]),
        ("3 orcs. The leader has hp 7", [7, 8, 8]),
        ("3 orcs, Snagga has hp 7", [7, 8, 8]),
        ("3 orcs, each has 4 hp", [4, 4, 4]),
        ("3 orcs, they all have hp 4", [4, 4, 4]),
        ("3 orcs, all with hp 4", [4, 4, 4]),
        ("2 orcs, both hp 4", [4, 4]),
        ("2 orcs 4hp ea", [4, 4]),
        ("orc, currently hp 4", [4]),
        ("orc (now down to hp 4)", [4]),
        ("same orc again, 4 of 7 hp", [4]),
        ("3 more orcs (fanatical, hp 4)", [4, 4, 4]),
    ],
)
@pytest.mark.parametrize("case", [str, str.lower, str.upper, str.title])
def test_the_words_before_hit_points_say_whose_they_are_and_name_no_monster(text, points, case):
    found = [(sheet.name.lower(), sheet.ac, sheet.hp) for sheet in sheets(case(text))]
    assert found == [("orc", 7, hp) for hp in points]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Grug the ogre", "Grug the ogre"),
        ("an ogre named Grug", "Grug the ogre"),
        ("Grug (ogre)", "Grug"),
        ("Grug (ogre), hp 33", "Grug"),
        ("Grug, ogre, hp 33", "Grug the ogre"),
        ("Grug the ogre chief, hp 33", "Grug the ogre chief"),
        ("ogre (Grug: hp 33)", "Ogre"),
        ("ogre, bored", "Ogre"),
        ("ogre lumbering down the corridor", "Ogre"),
        ("another ogre", "Ogre"),
        ("The ogre", "Ogre"),
        ("ogre under the bridge", "Ogre"),
        ("big one-eyed ogre", "Big one-eyed ogre"),
        ("yeti (as ogre)", "Yeti"),
        ("Yeti, treat as an ogre, 33 hp", "Yeti"),
        ("yeti (use ogre stats)", "Yeti"),
    ],
)
@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_a_known_monster_keeps_its_numbers_under_another_name(text, name, case):
    (ogre,), (usual,) = sheets(case(text)), sheets("ogre")
    assert ogre.name.lower() == name.lower()
    assert replace(ogre, name="Ogre") == usual


@pytest.mark.parametrize(
    "text",
    [
        "marsh ogre",
        "ogre chief",
        "3 ogres and their chief",
        "ogre, black",
        "3 orcs, beholder",
        "3 orcs, crosbows",
        "yeti (treat as orge)",
    ],
)
def test_a_name_in_doubt_is_refused_if_it_has_no_numbers(text):
    with pytest.raises(Malformed, match="There is no monster called"):
        mustered(text)


@pytest.mark.parametrize(
    "text",
    [
        "Eye of the Basilisk, hp 9",
        "Harald the Basilisk (AC 4, HD 3)",
        "4 orcs and Harald the Basilisk (F3)",
        "Basilisk Guard (AC 4, HD 3)",
        "Mordred the Shadow (AC 7, hp 14)",
        "illusory vampire, hp 1",
        "vampire hunter (HD 4)",
        "Frogman AC 5, HD 4, like a troll",
        "a vampire underling at the gate, AC 5, HD 3",
        "3 wights and their leader (MU5, hp 14)",
    ],
)
def test_a_monster_gains_no_powers_from_a_word_in_its_name(text):
    assert sheets(text)[-1].powers == ()


@pytest.mark.parametrize(
    "more",
    [
        "; the orcs are drunk",
        ". The orcs are playing dice.",
        " with a sack with a sword",
        " (2 @ 5, 1 @ 7)",
        " (AC 7), banner with a red dragon",
        " (flees at 3 hp)",
        "; the ogre from room 5 will come if they shout",
        ", not sleeping",
        " (use standard stats)",
        " (as elves)",
        " each with a wolf",
        " riding 3 camels",
    ],
)
def test_a_remark_that_is_not_played_changes_nothing(more):
    assert mustered(f"3 orcs{more}").recruits == mustered("3 orcs").recruits


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        ("Ogre with 2 wolves: AC 3, HD 5", ["Ogre AC 3"]),
        ("Sir Kay (warhorse), AC 2, HD 3", ["Sir Kay AC 2"]),
        ("4. Kitchen (ogre, AC 5, HD 4+1)", ["Ogre AC 5"]),
        ("Kraken (AC 5, HD 10); 2 tentacles (AC 7, HD 2)", ["Kraken AC 5", "Tentacle AC 7", "Tentacle AC 7"]),
        ("orc and the Old One AC 2, HD 10", ["Orc AC 7", "Old One AC 2"]),
        ("Mad Max AC 5 HD 2", ["Mad Max AC 5"]),
        ("2 claws: AC 5, HD 1", ["Claw AC 5", "Claw AC 5"]),
        ("2 orcs, every orc has AC 5", ["Orc AC 5", "Orc AC 5"]),
        ("2 orcs; leader (gnoll, hp 9)", ["Orc AC 7", "Orc AC 7", "Leader AC 5"]),
        ("2 orcs (Robin, hp 12)", ["Orc AC 7", "Orc AC 7", "Robin AC 9"]),
        ("2 orcs and their leader, an ogre", ["Orc AC 7", "Orc AC 7", "Ogre AC 6"]),
        ("2 gnolls and a wolf; leader (hp 9)", ["Gnoll AC 5", "Gnoll AC 5", "Wolf AC 7", "Leader AC 9"]),
        ("2 orcs and their leader (an ogre, hp 20)", ["Orc AC 7", "Orc AC 7", "Leader AC 6"]),
        ("2 orcs, 1 leader, 1 wolf", ["Orc AC 7", "Orc AC 7", "Leader AC 7", "Wolf AC 7"]),
        ("2 orcs (AC 6, HD 1). Their leader is AC 4, HD 3.", ["Orc AC 6", "Orc AC 6", "Leader AC 4"]),
        ("2 orcs, the leader has AC 5 and hp 8", ["Orc AC 5", "Orc AC 7"]),
        ("orc and an ogre, the ogre has 20 hp", ["Orc AC 7", "Ogre AC 6"]),
        ("2 orcs; the orcs are AC 5", ["Orc AC 5", "Orc AC 5"]),
        ("The Ogre\nogre, hp 25", ["Ogre AC 6"]),
        ("Mage AC 8, HD 5, 1 level 3 magic-user spell", ["Mage AC 8"]),
        ("orc; 2 elite (hp 9, AC 4)", ["Orc AC 7", "Elite AC 4", "Elite AC 4"]),
    ],
)
def test_numbers_go_to_whom_they_belong(text, foes):
    assert [f"{sheet.name} AC {sheet.ac}" for sheet in sheets(text)] == foes


@pytest.mark.parametrize(
    ("text", "attacks"),
    [("Gorg AC 6 HD 2 AT 3 hp 9 D 1-3", 3), ("Gorg AC 4, HD 3, D 1-6 or breath/3d6", 1)],
)
def test_a_number_of_attacks_is_no_distance_and_a_breath_is_no_attack(text, attacks):
    (gorg,) = mustered(text).recruits
    assert (len(gorg.sheet.routine), gorg.distance) == (attacks, None)


def test_a_kind_in_brackets_gives_its_powers_and_stays_out_of_the_name():
    (innkeeper,) = sheets("Innkeeper (werewolf) AC 5, HD 4")
    assert (innkeeper.name, innkeeper.powers) == ("Innkeeper", sheets("werewolf")[0].powers)


def test_sleeping_gas_puts_its_bearers_to_no_sleep():
    assert [each.statuses for each in mustered("2 orcs with sleeping gas").recruits] == [(), ()]


@pytest.mark.parametrize("others", ["with 2 wolves", "riding 2 wolves", "and their leader"])
def test_those_who_come_with_an_ambush_are_hidden_in_the_same_place(others):
    faces = count()
    reading = read_monsters(f"2 hidden goblins at 1d12x10 ft {others}")
    recruits = muster(reading, lambda sides, who, purpose: next(faces) % sides + 1).recruits
    assert len(recruits) > 2
    assert {(each.hidden, each.distance) for each in recruits} == {(True, recruits[0].distance)}


def test_a_saved_captain_is_not_taken_for_one_of_his_men_and_brings_no_company():
    saved = {"Captain": "Captain (AC 2, HD 5) with 2 wolves"}
    found = muster(
        read_monsters("2 bandits; captain (hp 20)"), lambda sides, who, purpose: sides, saved=saved
    )
    assert [each.sheet.ac for each in found.recruits] == [6, 6, 2]


def test_a_saved_monster_may_be_named_or_led_or_armoured():
    saved = {"Bog Hag": "Bog Hag: AC 6, HD 3, D 1-8"}
    reading = read_monsters("2 crones (treat as bog hags) in plate and their leader; Meg the bog hag")
    found = muster(reading, lambda sides, who, purpose: sides, saved=saved)
    assert [(each.sheet.name, each.sheet.ac, str(each.sheet.hd)) for each in found.recruits] == [
        *[("Crone", 3, "3")] * 2,
        ("Leader", 3, "3"),
        ("Meg the bog hag", 6, "3"),
    ]


def test_a_leader_is_like_those_that_it_leads_and_stands_with_them():
    reading = read_monsters("2 orcs with spears (AC 5, hp 3) at 40 ft and their leader")
    *orcs, leader = muster(reading, lambda sides, who, purpose: 1).recruits
    assert leader.distance == 40
    assert leader.sheet == replace(orcs[0].sheet, name="Leader", hp=8, max_hp=8)


@pytest.mark.parametrize(
    ("text", "hit_dice"),
    [("goblin king (15 hp)", "3"), ("goblin king (7 hp)", "1-1"), ("goblin king (HD 2, 15 hp)", "2")],
)
def test_a_king_with_more_hit_points_than_its_kind_can_roll_has_more_hit_dice(text, hit_dice):
    (king,) = sheets(text)
    assert (str(king.hd), king.ac, king.is_person) == (hit_dice, 6, True)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("3 acolytes (maces, AC 2, hp 4, 5, 3)", "3 acolytes with maces (AC 2, hp 4, 5, 3)"),
        ("a vampire with 4 wolves", "vampire; 4 wolves"),
        ("Grug the ogre (17 hp) with 5 goblins with bows", "Grug the ogre, hp 17; 5 goblins with bows"),
        ("orc with 4 daggers", "orc, 4 daggers"),
        ("3 orcs with rusty swords", "3 orcs with swords"),
        ("3 orcs in chain mail with clubs", "3 orcs with chain mail and clubs"),
        ("3 orcs with javelins about 40 feet off", "3 orcs with javelins at 40 ft"),
        ("3 gnolls 11/8/9 hp", "3 gnolls, hp 11, 8, 9"),
        ("3 fire beetles: 4, 7, 6 hp", "3 fire beetles, hp 4, 7, 6"),
        ("Three lizard men rise out of the swamp", "3 lizard men"),
        ("A giant spider drops from the ceiling", "giant spider"),
        ("a pack of 5 wolves", "5 wolves"),
        ("the ogre from the cave, down to 9 hp", "ogre, hp 9"),
        ("3 orcs @ 80'", "3 orcs, about 80 feet from the party"),
        ("the same ogre from last week, he's down to 11 hp", "ogre, hp 11"),
        ("3 orcs w spears", "3 orcs with spears"),
        ("3 pirates with cutlasses", "3 pirates with swords"),
        ("3 orcs 👹", "3 orcs"),
        ("Orcs, 8, spears", "8 orcs with spears"),
        ("6goblins and 2orcs", "6 goblins; 2 orcs"),
        ("3 gnolls, one wounded (hp 2, 5, 6)", "3 gnolls (hp 2, 5, 6)"),
        ("2 sleeping ogres", "2 ogres, asleep"),
        ("3 orcs at 20 m", "3 orcs at 60 ft"),
        ("3 orcs, 60 ft down the hall", "3 orcs at 60 ft"),
        ("2 goblins riding 2 dire wolves", "2 goblins, mounted; 2 dire wolves"),
        ("3 Orcs, Hp 5, 4, 7, 1 Asleep", "3 orcs, hp 5, 4, 7, 1 asleep"),
        ("Gorg, AC 7, HD 2, 2 claws and a bite", "Gorg, AC 7, HD 2, Att 2 claws, 1 bite"),
    ],
)
def test_two_ways_to_say_one_thing(text, same):
    assert mustered(text).recruits == mustered(same).recruits


@pytest.mark.parametrize(("armour", "ac"), [("+1 plate", 2), ("plate mail +2 and shield", 0), ("ring +1", 7)])
def test_magic_armour_counts(armour, ac):
    assert sheets(f"orc with {armour}")[0].ac == ac


@pytest.mark.parametrize("text", ["3 orcs, 4 asleep", "2d4 orcs, 4 asleep"])
def test_a_share_that_does_not_fit_the_count_is_reported(text):
    reading = read_monsters(text)
    assert ([group.asleep for group in reading.groups], reading.unread) == ([False], ("4 asleep",))


@pytest.mark.parametrize(
    "text", ["3 orcs (AC 7), 1 in plate and shield", "3 orcs (1 with sword, plate and shield)"]
)
def test_the_armour_of_one_gives_only_its_own_armour_class(text):
    assert [sheet.ac for sheet in sheets(text)] == [2, 7, 7]


@pytest.mark.parametrize(
    "more",
    [
        "\nTreasure: 200 gp, chain mail, sword +1",
        ", loot: plate mail, sword",
        " with ball and chain",
        ". The leader has a whip, chain mail",
    ],
)
def test_gear_that_nobody_wears_is_reported_and_not_worn(more):
    assert sheets(f"3 orcs{more}") == sheets("3 orcs")
    assert read_monsters(f"3 orcs{more}").unread


@pytest.mark.parametrize("text", ["wounded ogre (hp 9)", "ogre (wounded, hp 9)", "ogre, wounded, hp 9"])
def test_a_remark_on_a_monster_is_no_other_monster(text):
    (ogre,), (usual,) = sheets(text), sheets("ogre")
    assert (ogre.hp, ogre.ac, ogre.hd, ogre.routine) == (9, usual.ac, usual.hd, usual.routine)


@pytest.mark.parametrize("leader", ["Grug the boss,", "Snagga,", "rider:"])
def test_a_leader_in_brackets_is_another_monster(leader):
    assert [sheet.ac for sheet in sheets(f"2 orcs ({leader} AC 4, HD 2)")] == [7, 7, 4]


@pytest.mark.parametrize("bonus", ["+1 to hit", "-1 to hit", "+1 damage"])
def test_a_bonus_needs_no_comma_before_it(bonus):
    assert sheets(f"3 orcs {bonus}") == sheets(f"3 orcs, {bonus}")


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        ("2 orcs; cleric 3 at 40 ft", "Orc 1, Orc 1, Cleric 3"),
        ("orc; troll; cleric 3", "Orc 1, Troll 6+3, Cleric 3"),
        ("cleric 3, mace; thief 2, dagger", "Cleric 3, Thief 2"),
        ("orc\nBandit\nFighter 3\nplate", "Orc 1, Bandit 3"),
        ("2 orcs and a level 3 cleric", "Orc 1, Orc 1, Level 3 cleric 3"),
        ("2 3rd level fighters", "3rd level fighter 3, 3rd level fighter 3"),
        ("2 orcs and their captain, a 4th level fighter", "Orc 1, Orc 1, Captain 4"),
        ("2 bandits; fighter 2; chain; sword", "Bandit 2, Bandit 2"),
    ],
)
def test_a_class_and_a_level_in_a_list_of_foes(text, foes):
    assert ", ".join(f"{sheet.name} {sheet.hd}" for sheet in sheets(text)) == foes


def test_the_shares_that_fit_are_kept():
    reading = read_monsters("4 orcs, half with bows, half with spears, 1 asleep")
    assert ([group.count for group in reading.groups], reading.unread) == ([2, 2], ("1 asleep",))


def test_a_monster_that_was_saved_with_a_share_can_be_used():
    saved = {"Lookout": "4 bandits, AC 7, one in plate"}
    found = muster(read_monsters("2 lookouts"), lambda sides, who, purpose: sides, saved=saved)
    assert [recruit.sheet.ac for recruit in found.recruits] == [7, 7]
    assert "the last of the 2 sorts" in " ".join(found.notes)


def test_what_follows_treasure_may_still_place_the_foes():
    (group,) = read_monsters("3 orcs, AC 6, treasure: 10 gp each, spears, at 40 ft, hidden").groups
    assert (group.distance, group.hidden) == (40, True)


@pytest.mark.parametrize("text", ["3 orcs with torches, chain mail", "3 orcs, Treasure: Type D, chain mail"])
def test_armour_is_worn_after_words_that_are_not_played(text):
    assert sheets(text)[0].ac == 5


@pytest.mark.parametrize(
    ("attacks", "damages"),
    [
        ("#AT 3, D claw/bite 1d3/1d6", ["1d3", "1d3", "1d6"]),
        ("sword/dagger 1d8", ["1d6"]),
    ],
)
def test_names_with_slashes_add_no_attack_and_lose_none(attacks, damages):
    (gorg,) = sheets(f"Gorg, HD 4, AC 6, {attacks}")
    assert [each.damage for each in gorg.routine] == damages


def test_one_attack_with_two_weapons_named_is_the_first_of_them():
    (gorg,) = sheets("Gorg, HD 4, AC 6, #AT 1, D sword/bow 1d8/1d6")
    assert gorg == sheets("Gorg, HD 4, AC 6, #AT 1, D sword 1d8")[0]


@pytest.mark.parametrize("place", ["on a ledge", "behind the barricade"])
def test_a_weapon_is_kept_though_the_place_after_it_is_unread(place):
    found = mustered(f"2 kobolds with slings {place}")
    assert [str(each.sheet.weapons[0]) for each in found.recruits] == ["sling", "sling"]
    assert f"Left unread: “{place}”" in found.notes


def test_a_range_of_bites_with_no_label_is_an_attack_and_no_monster():
    [hydra] = sheets("Hydra: AC 5, HD 8, 1-4 bites (1d6)")
    assert {(each.name, each.damage) for each in hydra.routine} == {("bite", "1d6")}
