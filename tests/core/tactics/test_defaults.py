"""Default orders and standing orders."""

import pytest

from core import Order
from core.effects import Afflict, Hurt
from core.model.orders import Standing
from core.model.weapons import Arm
from core.tactics.standing import standing_orders
from tests.core.fights import EXCHANGE, HOLD, Fight, attack, blow, blows, duel, hero, monster, of


def others_hold(fight, *free):
    return {name: HOLD for name in fight.encounter.combatants if name not in free}


def test_keeps_attacking_the_same_foe():
    fight = Fight([hero("A", "sword")], [monster("X"), monster("Y")])
    fight.only({"A": attack("Y"), "X": attack("A")})
    assert blow(fight.play({"X": attack("A"), "Y": HOLD}), "A").target == "Y"


@pytest.mark.parametrize("already", [True, False])
def test_else_answers_an_attacker(already):
    fight = Fight([hero("A", "sword")], [monster("X"), monster("Y")])
    if already:
        fight.only({"Y": attack("A")})
    assert blow(fight.play({"X": HOLD, "Y": attack("A")}), "A").target == "Y"


def test_else_takes_the_nearest_of_the_front_rank_with_fewest_attackers():
    foes = [monster("W", distance=25), monster("R", rank="rear"), monster("X"), monster("Y")]
    fight = Fight([hero("A", "sword"), hero("B", "sword")], foes)
    assert blow(fight.play(others_hold(fight, "B") | {"A": attack("X")}), "B").target == "Y"


def test_an_archer_shoots_closes_or_draws():
    archer = {"weapons": ["bow", "sword"]}
    assert len(of(duel(a=archer, x={"distance": 150}).play({"X": HOLD}), "shot")) == 2
    assert [step.feet for step in of(duel(a=archer, x={"distance": 151}).play({"X": HOLD}), "move")] == [10]
    fight = duel(a=archer)
    fight.only({"X": attack("A")})
    assert [step.weapon for step in of(fight.play({"X": HOLD}), "switch")] == ["sword"]


def test_the_rear_rank_waits_for_the_front_to_fall_and_spends_nothing():
    wizard = hero("M", "dagger", calling="magic-user", spells=["sleep"], supplies={"oil": 1})
    fight = Fight([hero("A", "sword"), wizard, hero("B", "bow", "sword")], [monster("X")])
    fight.only({"A": attack("X")})
    assert [event for event in fight.play() if event.actor in ("M", "B")] == []
    fight.change(Afflict(("A",), "held"))
    assert blows(fight.play({"X": HOLD}), "M") == []  # the archer goes first
    fight.change(Afflict(("B",), "held"))
    assert blow(fight.play({"X": HOLD}), "M").weapon == "dagger"
    assert (fight["M"].sheet.spells, fight["M"].sheet.supplies) == (("sleep",), {"oil": 1})


def test_an_archer_out_of_arrows_draws():
    fight = duel(a={"weapons": ["bow", "sword"], "supplies": {"arrows": 0}})
    assert [step.weapon for step in of(fight.play({"X": HOLD}), "switch")] == ["sword"]


def test_a_monster_whose_weapon_broke_fights_on_with_its_fists():
    fight = duel(x={"damage": "2d4"})
    fight.play({"A": attack("X"), "X": Order("parry", "A")}, {("A", "attack"): [16]})
    punch = blow(fight.play({"A": HOLD}, {("X", "attack"): [20]}))
    assert (punch.weapon, punch.damage_roll) == ("fists", "1d6-1")


def test_hidden_foes_wait_until_the_rest_are_down():
    fight = Fight([hero("A", "sword")], [monster("X"), monster("H", hidden=True)])
    assert blows(fight.play(), "H") == []
    fight.change(Afflict(("X",), "held"))
    assert (blow(fight.play(), "H").target, fight["H"].hidden) == ("A", False)


def standing(fight, **wishes):
    return standing_orders(fight.encounter, {"A": Standing(**wishes)}).get("A")


@pytest.mark.parametrize(
    ("prefer", "target"),
    [
        ("nearest", "Orc"),
        ("wounded", "Rat"),
        ("casters", "Witch"),
        ("archers", "Bowman"),
        ("rats", "Rat"),
        ("imp", "Orc"),
    ],
)
def test_standing_preference(prefer, target):
    foes = [
        monster("Orc"),
        monster("Rat", max_hp=100, distance=30),
        hero("Witch", calling="magic-user", distance=40),
        monster("Bowman", "bow", distance=50),
    ]
    assert standing(Fight([hero("A", "bow")], foes), prefer=(prefer,)) == Order(
        "shoot", target, source="standing"
    )


@pytest.mark.parametrize(
    ("below", "flee", "do"), [(9, 9, "attack"), (10, 9, "withdraw"), (10, 10, "flee"), (None, 10, "flee")]
)
def test_standing_retreat(below, flee, do):
    fight = duel()
    fight.only({"A": attack("X")})
    fight.change(Hurt(("A",), "90"))
    assert standing(fight, withdraw_below=below, flee_below=flee).do == do


def test_one_who_has_withdrawn_stays_out():
    fight = duel(a={"hp": 2})
    assert standing(fight, withdraw_below=3).to == "rear"
    fight.only({"A": Order("withdraw")})
    assert standing(fight, withdraw_below=3).do == "hold"


@pytest.mark.parametrize(("within", "do"), [(None, "shoot"), (19, "shoot"), (20, "switch")])
def test_standing_draw(within, do):
    fight = duel(a={"weapons": ["bow", "sword"]})
    assert standing(fight, draw=Arm("sword"), draw_within=within).do == do


def test_standing_hold_still_fights_back():
    fight = duel()
    assert standing(fight, hold=True).do == "hold"
    fight.play(EXCHANGE)
    assert standing(fight, hold=True).do == "attack"


def test_the_surprised_and_the_absent_get_no_standing_order():
    fight = Fight([hero("A", "sword")], [monster("X")], surprise="party")
    assert standing_orders(fight.encounter, {"A": Standing(), "Nobody": Standing()}) == {}


def test_the_rear_rank_goes_in_against_foes_who_are_held_for_a_while():
    fight = Fight([hero("A", "sword"), hero("B", "bow", "sword")], [monster("X")])
    fight.change(Afflict(("X",), "held", 6))
    assert blows(fight.play({"A": HOLD}) + fight.play({"A": HOLD}), "B")


@pytest.mark.parametrize(
    ("weapon", "mounted", "charges"), [("lance", True, True), ("sword", True, False), ("spear", False, False)]
)
def test_only_a_foe_who_is_a_lancer_charges_unasked(weapon, mounted, charges):
    foe = monster("X", weapon, mounted=mounted, move=40, distance=50)
    fight = Fight([hero("A", "lance", mounted=True, move=40)], [foe], "chainmail")
    events = fight.play()
    assert [each.actor for each in blows(events) if "charge" in each.tags] == ["X"] * charges
