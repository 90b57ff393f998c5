"""Every condition does what its row says, whichever dice the blows are rolled on."""

import pytest

from core import Illegal, Order, check_order
from core.model.codes import Modifier
from core.model.effects import Afflict, Hurt, Relieve
from core.tables.conditions import CONDITIONS
from tests.core.fights import D6, HOLD, Fight, attack, blow, blows, cast, hero, monster, of, ruled, shoot, use

STRIKE, BITE = {"A": attack("X")}, {"X": attack("A")}


@pytest.fixture(params=["d20", "2d6"])
def bearing(request):
    """Makes a fight in which A has these conditions."""

    def make(*conditions, a=None, x=None):
        party = [hero("A", "sword", conditions=conditions) | (a or {}), hero("B", "sword", distance=90)]
        foes = [monster("X", "sword", traits=["evil"]) | (x or {}), monster("Y", distance=300)]
        return Fight(party, foes, house={"hit": request.param, **D6})

    return make


def play(fight, orders, **faces):
    best = 20 if fight.encounter.rules.hit == "d20" else 6
    return fight.only(orders, fight.all_roll(**{"attack": best, "damage": 4, "save": 1} | faces))


# How much more than usual is needed: for A's blow, for a blow at A, for a shot at A, and for A's save.
ROLLS = {
    "prone": (2, -2, 0, 0),
    "in cover": (0, 0, 2, 0),
    "blessed": (-1, 0, 0, 0),
    "protected": (0, 1, 1, -1),
    "blind": (4, -2, -2, 0),
    "diseased": (2, 0, 0, 0),
    "accursed": (4, 0, 0, 0),
    "entangled": (None, -4, 0, 0),
    "stunned": (None, -2, -2, 0),
    "dazed": (0, 0, 0, 0),
}


def test_the_table_has_every_condition_that_changes_a_roll():
    assert {name for name, row in CONDITIONS.items() if row.changes} == set(ROLLS) - {"dazed"}


@pytest.mark.parametrize("condition", ROLLS)
def test_changes_to_rolls(bearing, condition):
    def needed(*conditions):
        slinger = {"weapons": ["short bow"]}
        rolls = (
            blows(play(bearing(*conditions, x={"ac": 9}), STRIKE)),
            blows(play(bearing(*conditions), BITE)),
            blows(play(bearing(*conditions, x=slinger), {"X": shoot("A")})),
            of(bearing(*conditions).change(ruled("save vs wand or 1 damage", "A")), "save"),
        )
        return [each[0].needed if each else None for each in rolls]

    expected = list(ROLLS[condition])
    if condition == "prone" and bearing().encounter.rules.hit == "2d6":
        expected[1] = 0  # Chainmail's table helps only against plate
    assert [now and now - usual for now, usual in zip(needed(condition), needed(), strict=True)] == expected


def test_a_prone_man_in_plate_is_easier_to_hit(bearing):
    standing, prone = (blow(play(bearing(*each, a={"ac": 3}), BITE)).needed for each in ([], ["prone"]))
    assert prone < standing


@pytest.mark.parametrize("condition", [name for name, row in CONDITIONS.items() if row.out])
def test_one_who_is_out_does_not_act_and_the_last_such_ends_the_fight(bearing, condition):
    fight = bearing(condition)
    assert (blows(play(fight, STRIKE)), fight["A"].down) == ([], condition)
    fight.change(Afflict(("B",), condition))
    assert fight.encounter.result == "foes"


def test_a_sleeper_is_hit_whatever_the_roll(bearing):
    assert [blow(play(bearing(each), BITE, attack=1)).hit for each in ("asleep", "held")] == [True, False]


def test_a_statue_takes_no_harm(bearing):
    fight = bearing("petrified")
    fight.change(
        ruled("9 fire damage", "A"), ruled("save vs poison -20 or die", "A"), ruled("loses a level", "A")
    )
    assert fight["A"].hp == 99


@pytest.mark.parametrize(
    ("condition", "saves", "struck"),
    [
        ("entangled", (1, 1), [0, 0]),
        ("stunned", (1, 1), [0, 0]),
        ("gaseous", (1, 1), [0, 0]),
        ("attached", (1, 1), [0, 0]),
        ("slowed", (1, 1), [1, 0]),
        ("confused", (1, 20), [0, 1]),
        ("hasted", (1, 1), [2, 2]),
    ],
)
def test_how_often_it_strikes(bearing, condition, saves, struck):
    fight = bearing()
    fight.change(Afflict(("A",), condition))
    assert [len(blows(play(fight, STRIKE, save=face))) for face in saves] == struck


def test_the_hasted_shoot_twice_but_spend_one_flask_or_charge(bearing):
    gear = {"weapons": ["sling"], "supplies": {"oil": 2}, "items": ["wand of magic missiles"]}
    orders = (shoot("X"), attack("X", "flaming oil", "throw"), use("wand of magic missiles", "X"))
    usual, hasted = (
        [len(blows(play(bearing(*c, a=gear), {"A": each}))) for each in orders] for c in ([], ["hasted"])
    )
    assert hasted == [usual[0] * 2, 1, 1]


@pytest.mark.parametrize(("condition", "damage"), [("striking", 7), ("giant-strong", 8)])
def test_more_damage(bearing, condition, damage):
    assert blow(play(bearing(condition), STRIKE, extra_damage=3)).damage == damage


@pytest.mark.parametrize(
    ("condition", "line", "taken"),
    [
        ("fire-resistant", "8 fire damage", 4),
        ("cold-resistant", "8 cold damage", 4),
        ("gaseous", "8 damage", 0),
    ],
)
def test_less_damage(bearing, condition, line, taken):
    assert [each.amount for each in bearing(condition).change(ruled(line, "A"))] == [taken]


def test_proof_against_missiles_or_spells(bearing):
    fight = bearing("missile-proof", "spell-proof", x={"weapons": ["short bow"], "spells": ["light"]})
    assert [each.damage for each in blows(play(fight, {"X": shoot("A")})) if each.hit][:1] == [0]
    assert [each.resistance for each in of(play(fight, {"X": cast("light", "A")}), "spell")] == ["immune"]


def test_the_shielded_have_a_better_armour_class(bearing):
    assert blow(play(bearing("shielded"), BITE)).ac == 4


@pytest.mark.parametrize("condition", ["silenced", "feebleminded", "spell-proof"])
def test_the_silent_cannot_cast_and_keep_the_spell(bearing, condition):
    fight = bearing(condition, a={"spells": ["sleep"]})
    with pytest.raises(Illegal, match=f"is {condition}, and cannot cast"):
        check_order(fight.encounter, "A", cast("sleep", "X"))
    play(fight, {"A": cast("sleep", "X")})
    assert fight["A"].sheet.spells == ("sleep",)


@pytest.mark.parametrize("condition", ["invisible", "blinking", "aloft"])
def test_some_cannot_be_struck(bearing, condition):
    assert blows(play(bearing(condition), BITE)) == []


def test_until_they_attack_or_meet_a_flier(bearing):
    for condition in ("invisible", "aloft"):
        fight = bearing(condition)
        play(fight, STRIKE)
        assert blow(play(fight, BITE)).target == "A"
    assert blow(play(bearing("aloft", x={"traits": ["flying"]}), BITE)).target == "A"


def test_the_blind_meet_no_gaze(bearing):
    assert of(play(bearing("blind", x={"powers": ["gaze: save vs stone or die"]}), STRIKE), "save") == []


def test_the_diseased_are_not_healed_and_are_told_so(bearing):
    fight = bearing("diseased", a={"supplies": {"healing potion": 1}})
    fight.change(Hurt(("A",), "9"))
    [event] = of(play(fight, {"A": Order("drink")}), "condition", "heal")
    assert (event.condition, fight["A"].hp) == ("unaffected", 90)


@pytest.mark.parametrize("orders", [STRIKE, {}], ids=["ordered to attack", "waiting in the rear"])
def test_the_afraid_flee(bearing, orders):
    fight = bearing("afraid", a={"rank": "rear"})
    fight.play(orders)
    assert fight["A"].down == "fled"


def test_fear_takes_away_a_blow_that_was_yet_to_come(bearing):
    fight = bearing(x={"spells": ["cause fear"]})
    assert blows(play(fight, STRIKE | {"X": cast("cause fear", "A")})) == []


def test_a_short_fright_only_drives_back(bearing):
    fight = Fight([hero("A", "sword")], [monster("X")])
    fight.play()
    fight.change(Afflict(("X",), "afraid", 2))
    moves = [each.kind for _ in range(2) for each in fight.only() if each.actor == "X"]
    assert (moves, fight.encounter.result, fight["X"].conditions) == (["withdraw", "move"], None, {})


def test_the_entangled_cannot_run_when_their_morale_fails():
    foes = [monster("Orc 1", hp=1), monster("Orc 2", conditions=["entangled"]), monster("Orc 3")]
    fight = Fight([hero("A", "sword")], foes, house={"morale": True})
    play(fight, {"A": attack("Orc 1")}, morale=6)
    assert [fight[name].down for name in ("Orc 2", "Orc 3")] == [None, "fled"]


@pytest.mark.parametrize("side", ["A", "X"])
@pytest.mark.parametrize("condition", ["held", "asleep", "charmed"])
def test_what_wears_off_within_10_rounds_does_not_end_the_fight(side, condition):
    fight = Fight([hero("A", "sword")], [monster("X")])
    fight.change(Afflict((side,), condition, 10))
    rounds = [fight.play(dice=fight.all_roll(damage=1)) for _ in range(11)]
    assert [len(blows(each)) for each in rounds] == [1] * 10 + [2]
    fight.change(Afflict((side,), condition, 11))
    assert fight.encounter.result


def test_both_sides_may_be_held_for_a_while():
    fight = Fight([hero("A", "sword")], [monster("X")])
    fight.change(Afflict(("A", "X"), "held", 2))
    assert [len(blows(fight.play())) for _ in range(3)] == [0, 0, 2]


@pytest.mark.parametrize("condition", sorted(CONDITIONS))
def test_only_petrification_disease_and_a_curse_stay_on_the_sheet_and_until_they_are_lifted(condition):
    fight = Fight([hero("A"), hero("B")], [monster("X")])
    fight.change(Afflict(("A",), condition))
    stays = condition in ("petrified", "diseased", "accursed")
    assert fight["A"].saved().conditions == ((condition,) if stays else ())
    fight.change(Relieve(("A",), condition))
    assert fight["A"].saved().conditions == ()


def test_a_lasting_disease_is_not_cured_by_a_passing_one():
    fight = Fight(
        [hero("A", conditions=["diseased"])],
        [monster("X", powers=["on hit: 1 damage, diseased for 1 round"])],
    )
    play(fight, BITE)
    assert fight["A"].saved().conditions == ("diseased",)


def test_one_who_turns_invisible_keeps_no_foe_from_the_others():
    fight = Fight([hero("A"), hero("B", distance=15)], [monster("X")])
    fight.only({"X": attack("A")})
    fight.change(Afflict(("A",), "invisible"))
    assert [each.target for each in blows(fight.play({"A": HOLD, "B": HOLD}))] == ["B"]


def test_an_archer_gives_up_on_a_warded_foe_only_while_the_ward_lasts():
    fight = Fight([hero("A")], [monster("X", "bow", thac0=1, distance=100)])
    fight.change(Afflict(("A",), "missile-proof", 2))
    shots = [bool(blows(fight.play({"A": HOLD}))) for _ in range(3)]
    assert shots == [True, False, True]


def test_an_archer_with_a_sword_closes_on_a_warded_foe():
    fight = Fight([hero("A", conditions=["missile-proof"])], [monster("X", "bow", "sword", thac0=1)])
    for _ in range(3):
        events = fight.play({"A": HOLD})
    assert [each.weapon for each in blows(events)] == ["sword"]


def test_no_death_spell_kills_a_statue():
    wizard = hero("W", calling="magic-user", spells=["doom"], powers=["spell doom: one foe: die"])
    fight = Fight([hero("A", conditions=["petrified"]), hero("B")], [wizard])
    fight.only({"W": cast("doom", "A")})
    assert (fight["A"].down, fight["W"].sheet.spent) == ("petrified", ("doom",))


def test_strength_that_is_lost_for_a_time_counts_under_the_1981_rules():
    fight = Fight([hero("A", "sword", str=18)], [monster("X")], "bx")
    fight.change(ruled("loses 3 strength for 2 rounds", "A"))
    bonuses = [dict(blow(fight.only({"A": attack("X")})).modifiers)[Modifier.STRENGTH] for _ in range(3)]
    assert bonuses == [1, 1, 3]


def test_a_dispel_cast_on_a_friend_leaves_its_caster_invisible():
    wizard = hero("W", calling="magic-user", spells=["dispel magic"], conditions=["invisible"], distance=40)
    fight = Fight([wizard, hero("A")], [monster("X", distance=100)])
    assert len(of(fight.only({"W": cast("dispel magic", "A")}), "spell")) == 1
    assert "invisible" in fight["W"].conditions


@pytest.mark.parametrize(("conditions", "saves"), [((), 1), (("blind",), 0)])
def test_the_blind_do_not_meet_a_vampires_gaze(conditions, saves):
    fight = Fight([hero("A", "sword", conditions=conditions)], [{"name": "X", "monster": "vampire"}])
    assert len(of(fight.only({"X": use("charming gaze", "A")}), "save")) == saves
