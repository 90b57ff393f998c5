"""What a charm does to the rest of a fight."""

from core import Order
from core.model.status import Status, StatusKind
from tests.core.fights import HOLD, Fight, attack, blows, cast, hero, monster, of

LURE = "spell lure: one foe: charmed"


def charmer(line=LURE):
    return hero("W", calling="magic-user", dex=18, spells=["lure"], powers=[line], distance=40)


def test_a_short_charm_on_the_last_foe_does_not_win_the_fight():
    fight = Fight([charmer(f"{LURE} for 3 rounds")], [monster("X")])
    fight.play({"W": cast("lure", "X")})
    assert (fight["X"].side, fight.encounter.result) == ("party", None)
    assert blows(fight.play() + fight.play()) == []
    assert (fight["X"].side, fight.encounter.result) == ("foes", None)


def test_a_lasting_one_does():
    fight = Fight([charmer()], [monster("X")])
    fight.play({"W": cast("lure", "X")})
    assert fight.encounter.result == "party"


def test_a_charmed_monster_lets_go_of_its_victim():
    sucker = monster("X", thac0=1, damage=["1"], powers=["on hit: attaches, 2 damage each round"])
    fight = Fight([hero("A"), charmer()], [sucker, monster("Y", distance=500)])
    fight.only({"X": attack("A")})
    assert "attached" in fight["X"].conditions
    fight.only({"W": cast("lure", "X")})
    fight.only()
    assert (fight["A"].hp, list(fight["X"].conditions)) == (98, ["charmed"])


def test_a_broken_monster_that_is_charmed_stops_running():
    fight = Fight([charmer()], [monster("X"), monster("Y")])
    fight["X"].put(Status(StatusKind.BROKEN))
    fight.play({"W": cast("lure", "X"), "X": Order("flee"), "Y": HOLD})
    assert [each.target for each in blows(fight.play({"W": HOLD}), "X")] == ["Y"]


def test_the_death_of_a_charmed_foe_tests_the_morale_of_its_own_side_alone():
    party = [charmer(), hero("H", hireling=True, distance=100)]
    fight = Fight(party, [monster("X", hp=1), monster("Y", thac0=1), monster("Z")], house={"morale": True})
    fight.only({"W": cast("lure", "X")})
    events = fight.only({"Y": attack("X")})
    assert fight["X"].down == "dead"
    assert {each.actor for each in of(events, "morale")} == {"Y", "Z"}


def test_no_line_charms_the_undead_unless_it_names_them():
    for line, side in ((LURE, "foes"), ("spell lure: one foe, undead only: charmed", "party")):
        fight = Fight([charmer(line)], [monster("X", traits=["undead"])])
        fight.only({"W": cast("lure", "X")})
        assert fight["X"].side == side
