"""What the ranks do with spears, newcomers, foes at both ends, wounds and flight."""

import pytest

from core import Order
from core.effects import Enlist, Hurt, Place
from core.engine.field import gap
from core.model.orders import Standing
from core.model.sheet import Recruit
from core.model.weapons import Arm
from core.tactics.standing import standing_orders
from tests.core.fights import HOLD, Fight, attack, blows, hero, monster, of, strikers


@pytest.mark.parametrize(("weapon", "striking"), [("sword", 2), ("spear", 4), ("pike", 8)])
def test_only_so_many_ranks_of_a_crowd_strike_through_a_frontage(weapon, striking):
    foes = [monster(f"X{number}", weapon) for number in range(12)]
    fight = Fight([hero("A", "sword"), hero("B", "sword")], foes, frontage=2, house={"phalanx": True})
    for _ in range(2):
        assert len(blows(fight.play({"A": HOLD, "B": HOLD}))) == striking


def test_foes_who_join_later_come_beyond_the_foremost_of_the_party():
    fight = Fight([hero("A", "sword", move=60), hero("B")], [monster("X", distance=80)])
    fight.only({"A": attack("X")})
    fight.change(Enlist((Recruit(fight["X"].sheet, distance=30),), numbered=True))
    assert (gap(fight["A"], fight["X 2"]), gap(fight["B"], fight["X 2"])) == (30, 100)


def test_a_foe_who_has_changed_sides_does_not_push_newcomers_further_off():
    fight = Fight([hero("A")], [monster("X", distance=150), monster("Y", distance=150)])
    fight.only()
    fight.change(
        Place(("Y",), side="party"), Enlist((Recruit(fight["X"].sheet, distance=30),), numbered=True)
    )
    assert gap(fight["A"], fight["X 2"]) == 30


def test_a_magic_user_in_the_last_rank_does_not_go_out_to_foes_from_behind():
    party = [hero("A", "sword", rank=1), hero("M", "dagger", calling="magic-user", dex=18, rank=2)]
    fight = Fight(party, [monster("X", behind=True)], "holmes", frontage=1)
    assert strikers(fight.play({"X": HOLD})) == "A"


def test_a_withdrawal_stops_short_of_the_foes_at_the_other_end():
    party = [hero("A", "sword", move=60), hero("B", "sword")]
    fight = Fight(party, [monster("X"), monster("Y", behind=True)], "bx")
    fight.only({"A": attack("X")})
    fight.only({"A": Order("withdraw")})
    assert fight["A"].position == fight["Y"].position + 10


@pytest.mark.parametrize(
    ("friends", "others", "does"),
    [([], [], "attack"), ([hero("B", "sword")], [], "move"), ([], [monster("Y")], "move")],
)
def test_the_wounded_keep_back_unless_they_would_only_be_shot(friends, others, does):
    fight = Fight([hero("A", "sword"), *friends], [monster("X", "sling"), *others])
    fight.change(Hurt(("A",), "96"))
    assert standing_orders(fight.encounter, {"A": Standing(withdraw_below=5)})["A"].do == does


@pytest.mark.parametrize(("stays", "down"), [(Order("flee"), "fled"), (HOLD, None)])
def test_a_hireling_flees_with_the_last_of_its_employers(stays, down):
    party = [hero("A"), hero("B"), hero("H", "spear", hireling=True)]
    fight = Fight(party, [monster("X", distance=200)])
    fight.play({"A": Order("flee"), "B": stays})
    assert fight["H"].down == down


def test_a_hireling_stays_by_an_employer_who_cannot_run():
    party = [hero("A", conditions=["entangled"]), hero("H", "spear", hireling=True)]
    fight = Fight(party, [monster("X", distance=200)])
    fight.play({"A": Order("flee")})
    assert fight["H"].down is None


@pytest.mark.parametrize(
    ("weapon", "feet", "does"), [("mace", 30, "hold"), ("mace", 60, "switch"), ("sling", 30, "switch")]
)
def test_a_drawn_weapon_is_kept_while_a_foe_is_about_to_come_close(weapon, feet, does):
    fight = Fight([hero("A", "light crossbow", "hand axe")], [monster("X", weapon, distance=feet, move=10)])
    fight.change(Place(("A",), hand=Arm("hand axe")))
    wishes = Standing(weapon=Arm("light crossbow"), draw=Arm("hand axe"), draw_within=20)
    assert standing_orders(fight.encounter, {"A": wishes})["A"].do == does


def test_the_end_of_a_chase_is_told():
    fight = Fight([hero("A", move=10)], [monster("X", move=40)])
    fight.only({"A": Order("flee")})
    assert "pursued" in fight["A"].conditions
    events = fight.only({"A": Order("flee")})
    assert [(each.target, each.condition) for each in of(events, "condition")] == [("A", "fled")]
