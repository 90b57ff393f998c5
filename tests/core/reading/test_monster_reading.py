"""Extras, powers, names and limits of the stat-line reader."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Rules
from core.common.errors import Malformed, Refusal
from core.dice.sources import FastDice
from core.model.weapons import Arm, Weapon
from core.reading.monsters import MAX_TEXT, Group, group_json, read_monsters
from core.reading.muster import muster
from core.tables.weapons import armoury
from tests.core.reading.monster_checks import check_muster


def one(text: str) -> Group:
    (group,) = read_monsters(text).groups
    return group


@pytest.mark.parametrize(
    ("text", "ascending", "ac", "doubtful"),
    [
        ("AC 6", None, 6, False),
        ("AC 10", None, 10, False),
        ("AC 14", None, 6, True),
        ("AC 14", False, 14, True),
        ("AC 8", True, 12, False),
        ("AC 7 [12]", True, 7, False),
        ("AAC 13", False, 7, False),
        ("AC 13 ascending", False, 7, False),
        ("AC 11 descending", True, 11, False),
    ],
)
def test_the_kind_of_armour_class(text: str, ascending: bool | None, ac: int, doubtful: bool) -> None:
    reading = read_monsters(f"Mudman ({text})", ascending=ascending)
    assert (reading.groups[0].ac, reading.doubtful_ac) == (ac, doubtful)


@pytest.mark.parametrize(
    ("extra", "field", "value"),
    [
        ("at 40 ft", "distance", 40),
        ("distance 40", "distance", 40),
        ("40' away", "distance", 40),
        ("at 20 yards", "distance", 60),
        ("hidden", "hidden", True),
        ("above", "above", True),
        ("mounted", "mounted", True),
        ("rear", "rear", True),
        ("front", "rear", False),
        ('as "hooded figure, limping"', "alias", "hooded figure, limping"),
        ("THAC0 17", "thac0", 17),
        ("with +1 sword and 2 silver daggers", "weapons", (Arm("sword", 1), *[Arm("dagger", 0, True)] * 2)),
        ("with bows, 20 arrows and 2 flasks of oil", "supplies", {"arrows": 20, "oil": 2}),
        ("spells: Sleep x2, shield", "spells", ("sleep", "sleep", "shield")),
        ("undead", "traits", ("undead",)),
        ("bareheaded", "bareheaded", True),
        ("shield", "shield", True),
    ],
)
@pytest.mark.parametrize(
    "line", ["2 orcs, {}", "2 orcs (AC 5, D 1-6, {})", "2 orcs (AC 5) {}", "2 orcs; {}; HD 2"]
)
def test_extras(line: str, extra: str, field: str, value: object) -> None:
    reading = read_monsters(line.format(extra))
    assert ([getattr(group, field) for group in reading.groups], reading.unread) == ([value], ())


def test_a_referees_own_weapon_is_known() -> None:
    reading = read_monsters("2 orcs with tridents", armoury(Rules(weapons=(Weapon("trident"),))))
    assert reading.groups[0].weapons == (Arm("trident"),)
    assert read_monsters("2 orcs with boomerangs").unread == ("boomerangs",)


@pytest.mark.parametrize(
    ("fields", "feet"),
    [
        ("MV 150' (50')", 150),
        ("MV (50')", 150),
        ('MV 15"', 150),
        ("Move 15 (Fly 24)", 240),
        ("Move: fly 150 feet/turn", 150),
        ("AC 14, Mv 50'", 150),
        ("AC 4, Move 50'", 50),
    ],
)
def test_move_in_feet_a_turn(fields: str, feet: int) -> None:
    assert one(f"Mudman: HD 1, {fields}").move == feet


@pytest.mark.parametrize(
    ("fields", "powers"),
    [
        ("D 1-4 + poison", [("poison", 0, None)]),
        ("Atk 2 claws (1d4), sting (1d3 + poison, save +2)", [("poison", 2, "sting")]),
        ("D 1-3/1-3/1-3 + paralysis", [("paralysis", 0, None)]),
        ("D 1-8/1-8/1-4 + poison", [("poison", 0, "special attack")]),
        ("regenerates 3", [("regeneration", 3, None)]),
        ("only hit by silver", [("silver", 0, None)]),
        ("silver or magic to hit", [("silver", 0, None)]),
        ("SD +1 or better weapon to hit", [("magic", 0, None)]),
        ("AC 15 ‡", [("magic", 0, None)]),
        ("SA Hug", [("touch", 0, None)]),
        ("SA Juggling", [("special", 0, None)]),
        ("D 1-6 + hiccups", [("touch", 0, None)]),
        ("Special: poison breath", [("special", 0, None)]),
        ("Special: immune to sleep, poison", [("defence", 0, None)]),
        ("Special: none", []),
        ("\nDisease: Save against poison or sicken.", [("touch", 0, None)]),
    ],
)
def test_powers(fields: str, powers: list[tuple[str, int, str | None]]) -> None:
    assert [(p.kind, p.amount, p.strike) for p in one(f"Mudman: HD 2, {fields}").powers] == powers


@pytest.mark.parametrize(
    "name",
    [
        *("@everyone", "[a](http://b)", "<t:0>", "<@123>", "'; DROP", "Лешие", "🧙\u200d♂️", "🐍s"),
        *("McTavish", "Silas", "Cyclops", "Pegasus", "Poison Frog", "Hidden One", "Olaf the Red"),
    ],
)
def test_names_come_through_as_typed(name: str) -> None:
    assert one(f"{name} (AC 6, HD 1)").name == name


def test_accents_are_the_same_however_they_are_encoded() -> None:
    assert one("2 Ne\u0301kers (AC 6)").name == "N\u00e9ker"


def test_quotes_keep_markdown_in_a_name() -> None:
    assert [one(f"{name} (AC 6)").name for name in ("**Wolf**", '"**Wolf**"')] == ["Wolf", "**Wolf**"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "No monsters"),
        ("?! 12", "no monster in"),
        ("It is dark in here.", "no monster in"),
        pytest.param("orc " * MAX_TEXT, "characters", id="long"),
        pytest.param("AC 5;" * 3000, "fields and sentences", id="pieces"),
        pytest.param("a;" * 1100, "names, items and clauses", id="phrases"),
        ("0 orcs", "1 to 300"),
        ("301 orcs", "1 to 300"),
        ("100d6 orcs", "can come to 600"),
        ("200 orcs; 200 goblins", "400 monsters"),
        ("orc, #AT 25", "limit of 24"),
        ("orc, HD 101", "0 to 100"),
        ("orc, hp 0", "1 to 9999"),
        ("orc, D 100d100", "Damage"),
        ("orc at 9000 ft", "distance of up to 5000 ft"),
        ("x" * 41 + " (AC 5)", "over 40 characters"),
    ],
)
def test_refusals_name_their_cause(text: str, cause: str) -> None:
    with pytest.raises(Malformed, match=cause):
        read_monsters(text)


@given(
    st.integers(1, 6).flatmap(lambda n: st.lists(st.integers(1, 99), min_size=n, max_size=n)),
    st.integers(-9, 9),
    st.integers(2, 12),
    st.sampled_from([", ", "; ", "\n", " | ", " "]),
    st.sampled_from([" ", ": "]),
    st.permutations(range(7)),
)
def test_fields_come_in_any_order(
    hp: list[int], ac: int, ml: int, gap: str, colon: str, order: list[int]
) -> None:
    points = ", ".join(map(str, hp))
    fields = [("AC", ac), ("HD", "2+1"), ("hp", points), ("#AT", 2), ("Dmg", "2-8"), ("ML", ml), ("XP", 25)]
    line = gap.join(f"{fields[at][0]}{colon}{fields[at][1]}" for at in order)
    assert group_json(one(f"{len(hp)} mudman ({line})")) == {
        "name": "mudman",
        "count": len(hp),
        "ac": ac,
        "hd": "2+1",
        "hp": hp,
        "damage": [[2, 8], [2, 8]],
        "dex": None,
        "morale": ml,
    }


WORDS = "orc ogre AC HD hp DX #AT D MV ML SA with or and at x sword bow poison "
WORDS += '( ) [ ] , ; : / + - * | " ½ 0 1 3 14 999 2d6 1-8'


@given(st.lists(st.sampled_from([*WORDS.split(), "\n"]) | st.text(max_size=3), max_size=25))
def test_any_text_is_refused_or_musters_within_range(words: list[str]) -> None:
    with suppress(Refusal):
        check_muster(muster(read_monsters("2 orcs, " + " ".join(words)), FastDice(0).stream("")))


def test_a_lone_monster_before_a_semicolon_is_not_the_heading_of_its_kin():
    groups = read_monsters("orc; 3 orcs with bows, AC 5").groups
    assert [(group_json(each)["count"], group_json(each)["ac"]) for each in groups] == [(1, None), (3, 5)]
    assert one("Orcs\n3 orcs (AC 6, HD 1)").count == 3


@pytest.mark.parametrize("damage", ["1-4/claw, 2-8/bite", "1-4 per claw, 2-8 bite", "1-4/claw, 2-8 bite"])
def test_damage_given_for_each_claw(damage):
    assert group_json(one(f"Bear: AC 6, HD 5, #AT 3, D {damage}"))["damage"] == [[1, 4], [1, 4], [2, 8]]


def test_a_die_and_a_half():
    assert group_json(one("Wolf: AC 7, HD 1½"))["hd"] == "1+2"
