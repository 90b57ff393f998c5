"""Distances, ranks and ends, bystanders and non-combatants: at the table, in scenarios and from programs."""

import pytest

from core import ScriptedDice, SeededDice, apply, events, read_scenario
from core import effects as e
from core.common.errors import Malformed
from core.dice import parse
from core.reading.changes import read_changes, read_ruling
from core.reading.character import edit_character, read_character
from core.reading.distance import Approach, placed, read_approach, read_distance
from core.reading.party import read_party, write_party
from core.reading.rivals import split_rivals
from tests.core.fights import Fight, blows, hero, monster, of, scenario_text

ORCS = ("Orc 1", "Orc 2")
BRUNO = read_character("Bruno, fighter 1, AC 4, hp 6, sword, spear").sheet


def corridor(**top):
    party = [
        hero("Bruno", "sword", ac=2),
        hero("Murray", "dagger", calling="magic-user", ac=9),
        hero("Wat", "mace"),
    ]
    return Fight(party, [monster(name, "mace") for name in ORCS], **top)


def rule(fight, text, dice=None):
    fight.encounter, happened = apply(
        fight.encounter, read_ruling(text, [], fight.encounter), ScriptedDice(dice or {})
    )
    return happened


@pytest.mark.parametrize(
    ("dice", "texts"),
    [
        (
            "60",
            (
                "60",
                "60 ft",
                "60ft.",
                "60’",
                "60 foot",
                "20 yards",
                "20yd",
                "20 m",
                "20 metres",
                "60 feet away",
            ),
        ),
        ("1000", ("1,000 ft",)),
        ("0", ("0",)),
        ("2d6*10", ("2d6x10", "2D6 × 10'", "2d6*10 ft", "20-120", "20–120 feet", "20' to 120'", "2-12 x 10")),
        ("4d6*10*3", ("4d6x10 yards", "40-240 yds")),
        ("(1d6+1)*10", ("20-70", "(1d6+1)x10")),
        ("(1d6+10)*3", ("1d6+10 yards",)),
    ],
)
def test_distances(dice, texts):
    assert {read_distance(text) for text in texts} == {parse(dice).text}


@pytest.mark.parametrize(
    "text", ["", "far", "-10", "5001", "2000 yards", "6d10x100", "120-20", "20 miles", '6"', "1d6-9"]
)
def test_what_is_no_distance_is_refused(text):
    with pytest.raises(Malformed, match=r"is not a distance.*Try: 60 ft"):
        read_distance(text)


@pytest.mark.parametrize(
    ("text", "approach"),
    [
        ("60", Approach("60")),
        ("behind", Approach(None, "behind")),
        ("From behind, 30 ft", Approach("30", "behind")),
        ("30' behind the party", Approach("30", "behind")),
        ("2d6x10 from both ends", Approach(read_distance("2d6x10"), "both")),
        ("both ends", Approach(None, "both")),
        ("40 ft ahead", Approach("40")),
    ],
)
def test_the_end_that_foes_come_from(text, approach):
    assert read_approach(text) == approach


def test_both_ends_take_half_each_and_a_foes_own_distance_stands():
    foes = [e.Recruit(BRUNO), e.Recruit(BRUNO, distance=5), e.Recruit(BRUNO)]
    assert [(each.distance, each.behind) for each in placed(foes, 30, "both")] == [
        (30, False),
        (5, True),
        (30, False),
    ]
    assert all(each.behind for each in placed(foes, None, "behind"))
    with pytest.raises(Malformed, match="two foes"):
        placed(foes[:1], 30, "both")


CHANGES = {
    e.Place(ORCS, rank=2): ("rank 2", "Rank: 2", "in the 2nd rank"),
    e.Place(ORCS, behind=True): ("from behind", "behind", "are behind the party", "come from behind"),
    e.Place(ORCS, behind=True, from_foes=30): ("30 ft behind the party",),
    e.Place(ORCS, behind=False): ("in front of the party", "not behind"),
    e.Afflict(ORCS, "bystander"): ("bystander", "are bystanders", "is a bystander"),
    e.Relieve(ORCS, "bystander"): ("not bystander", "no longer a bystander"),
    e.Afflict(ORCS, "surrendered"): ("surrenders", "surrender"),
    e.CheckMorale(ORCS): ("morale check", "check morale", "make a morale check"),
    e.CheckMorale(ORCS, -2): (
        "check morale at -2",
        "Morale check −2",
        "morale check (-2)",
        "morale check: -2",
    ),
}


@pytest.mark.parametrize(
    ("text", "change"), [(text, each) for each, texts in CHANGES.items() for text in texts]
)
def test_the_referees_words(text, change):
    field = corridor().encounter
    assert read_changes(text, list(ORCS), field) == read_ruling(f"orcs: {text}", [], field) == [change]


@pytest.mark.parametrize(("text", "cause"), [("Wat: from behind", "only a foe"), ("Wat: rank 0", "from 1")])
def test_a_place_that_cannot_be_is_refused(text, cause):
    with pytest.raises(Malformed, match=cause):
        rule(corridor(), text)


def test_a_turncoat_can_be_put_behind():
    fight = corridor()
    rule(fight, "Wat: side foes, 30 ft behind the party")
    assert (fight["Wat"].behind, fight["Wat"].position) == (True, -30)


@pytest.mark.parametrize("top", [{}, {"frontage": 2}])
def test_foes_who_are_put_behind_somebody_attack_him(top):
    fight = corridor(**top)
    rule(fight, "orcs: behind Murray")
    happened = fight.play()
    assert [{each.target for each in blows(happened, orc)} for orc in ORCS] == [{"Murray"}, {"Murray"}]


def test_a_morale_check_is_rolled_with_its_penalty():
    [check] = of(rule(corridor(), "orcs check morale at -2", {("Orc 1", "morale"): [3, 4]}), "morale")
    assert (check.needed, check.stands) == (6, False)


@pytest.mark.parametrize("name", ["Wat", "Orc 1"])
@pytest.mark.parametrize("undo", ["combatant", "not non-combatant", "no longer a non-combatant"])
def test_the_referee_makes_a_non_combatant_and_no_hireling(name, undo):
    fight = corridor()
    rule(fight, f"{name}: is a non-combatant")
    assert (fight[name].sheet.is_noncombatant, fight[name].sheet.hireling) == (True, False)
    rule(fight, f"{name}: {undo}")
    assert not fight[name].sheet.is_noncombatant


def test_rivals_behind_and_standing_by():
    rivals, rest = split_rivals(
        "Zed, thief 2, hp 5, AC 7, from behind, at 30 ft\nAnn, cleric 1, hp 4, AC 9; bystander"
    )
    found = [
        (each.recruit.behind, each.recruit.distance, each.recruit.bystander, each.sheet.notes)
        for each in rivals
    ]
    assert (found, rest) == ([(True, 30, False, ()), (False, None, True, ())], "")


@pytest.mark.parametrize("word", ["non-combatant", "Noncombatant", "non–combatant", "torch bearer", "porter"])
def test_a_non_combatants_sheet(word):
    tom = read_character(f"Tom, {word}, hp 3, dagger").sheet
    assert (tom.calling, tom.hireling, tom.is_noncombatant, tom.notes) == ("normal man", True, True, ())
    for text in ("combatant", "not non-combatant", "drop non-combatant"):
        armed = edit_character(tom, text).sheet
        assert (armed.hireling, armed.is_noncombatant) == (True, False)


@pytest.mark.parametrize(
    ("words", "hireling"),
    [("porter, evil", True), ("traits: non-combatant", False), ("porter, not hireling", False)],
)
def test_the_trait_survives_a_party_file(words, hireling):
    tom = read_character(f"Tom, hp 3, dagger, {words}").sheet
    assert (tom.hireling, tom.is_noncombatant) == (hireling, True)
    assert [each.sheet for each in read_party(write_party([tom]).encode())] == [tom]


def test_a_version_1_torchbearer_is_a_hireling_like_any_other():
    [tom] = read_party(b"# First Blow party, version 1\nTom, torchbearer, hp 3, dagger")
    assert tom.sheet == read_character("Tom, hireling, hp 3, dagger").sheet


def test_a_scenario_rolls_once_for_all_who_have_the_same_dice():
    distances = {"A": "2d6x10", "B": "20-120 ft from behind", "C": "1d4x10", "D": "20 yards", "E": 15}
    foes = [monster(name, distance=each) for name, each in distances.items()]
    scenario = read_scenario(scenario_text([hero("Bruno")], foes))
    field = scenario.begin(ScriptedDice({("referee", "distance"): [3, 4, 2]}))
    assert scenario.rolls
    assert [each.position for each in field.side("foes")] == [70, -70, 20, 60, 15]


def test_a_scenarios_line_of_battle():
    fight = Fight(
        [hero("A", rank=1), hero("B", rank="2", hireling=True), hero("C", rank="rear")],
        [monster("X", behind=True), monster("Y", bystander=True), monster("Z")],
        cornered="both",
    )
    assert [fight[name].rank for name in "ABC"] == [1, 2, 3]
    assert (fight["B"].sheet.hireling, fight["C"].rear, fight["X"].position) == (True, True, -20)
    assert (fight["Y"].down, fight.encounter.cornered) == ("bystander", ("party", "foes"))


def test_nobody_attacks_unasked_in_a_scenarios_parley():
    assert not blows(corridor(parley=True).play())


@pytest.mark.parametrize(
    ("ours", "theirs", "top", "cause"),
    [
        ({"behind": True}, {}, {}, "A: only a foe"),
        ({"rank": 0}, {}, {}, "A: rank should be a whole number from 1"),
        ({}, {"distance": "both ends"}, {}, "X: one combatant cannot"),
        ({}, {"distance": "far"}, {}, "X: “far” is not a distance"),
        ({}, {"distance": "behind", "behind": False}, {}, "Keep one"),
        ({}, {}, {"cornered": True}, "who has no way out. Try: party"),
        ({}, {}, {"cornered": "orcs"}, "no value of cornered"),
        ({}, {}, {"parley": "maybe"}, "true or false"),
    ],
)
def test_a_scenarios_bad_placing_is_refused(ours, theirs, top, cause):
    with pytest.raises(Malformed, match=cause):
        Fight([hero("A", **ours)], [monster("X", **theirs)], **top)


def test_a_program_uses_the_new_effects():
    changes = [
        e.SetCornered("foes"),
        e.SetParley(False),
        e.RollReaction(1),
        e.Enlist((e.Recruit(read_character("Ann, hp 5, sword, spear").sheet, "party", hand="Spear"),)),
        e.CheckMorale("orc 1", 9),
    ]
    field, happened = apply(corridor().encounter, changes, ScriptedDice({("referee", "reaction"): [3, 4]}))
    assert (field.cornered, field.parley, field.combatants["Ann"].hand.kind) == (("foes",), True, "spear")
    assert [each.attitude for each in happened if isinstance(each, events.Reaction)] == ["uncertain"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (e.Place("Wat", rank=0), "Place.rank"),
        (e.Place("Wat", behind=True), "only a foe"),
        (e.SetCornered(("orcs",)), "SetCornered.sides"),
        (e.SetParley("perhaps"), "SetParley.on"),
        (e.RollReaction(1000), "RollReaction.bonus"),
        (e.CheckMorale("Nobby"), "Nobody in this fight"),
        (e.Enlist((e.Recruit(BRUNO, rank=-1),)), "Recruit.rank"),
        (e.Enlist((e.Recruit(BRUNO, "party", behind=True),)), "Recruit.behind"),
        (e.Enlist((e.Recruit(BRUNO, hand="mace"),)), "no “mace” to hold"),
    ],
)
def test_a_programs_bad_values_are_refused(change, cause):
    with pytest.raises(Malformed, match=cause):
        apply(corridor().encounter, [change], SeededDice(0))
