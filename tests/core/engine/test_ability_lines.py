"""Each part of the language of abilities, played from a scenario's `powers` and `hazards`."""

import pytest

from core import Illegal, Order, check_order
from core.model.effects import Afflict, Hurt, Relieve
from core.tables.language import read_ability
from tests.core.fights import D6, Fight, attack, blow, blows, cast, duel, hero, monster, of, ruled, shoot, use

BITE, STRIKE = {"X": attack("A")}, {"A": attack("X")}


def facing(*powers, a=None, x=None, **top):
    """A stands in front, with B behind, against X who has these powers and Y who is far off."""
    party = [hero("A", "sword", level=3) | (a or {}), hero("B", "sword", rank="rear", distance=30)]
    return Fight(
        party, [monster("X", powers=powers) | (x or {}), monster("Y", distance=200)], house=D6, **top
    )


def play(fight, orders=None, **faces):
    """Every blow hits for 1, every save fails and every chance comes up, unless `faces` say otherwise."""
    return fight.only(orders, fight.all_roll(**{"attack": 20, "damage": 1, "save": 1, "chance": 1} | faces))


def saves(events):
    return [(each.target, each.against, each.needed) for each in of(events, "save")]


def harm(events):
    return [(each.target, each.amount) for each in of(events, "damage")]


@pytest.mark.parametrize(
    ("line", "against", "needed", "down"),
    [
        ("on hit: save vs poison +2 or die", "poison", 10, "dead"),
        ("on hit: save vs spell -3 or die", "spell", 19, "dead"),
        ("on hit: save vs stone or petrified", "stone", 14, "petrified"),
        ("on hit: save vs wand +1 or asleep", "wand", 12, "asleep"),
    ],
)
def test_a_save_on_a_hit(line, against, needed, down):
    for face, result in ((needed - 1, down), (needed, None)):
        fight = facing(line)
        assert saves(play(fight, BITE, save=face)) == [("A", against, needed)]
        assert fight["A"].down == result


def test_a_miss_carries_nothing():
    assert saves(play(facing("on hit: save vs poison or die"), BITE, attack=1)) == []


@pytest.mark.parametrize(("levels", "left"), [("1 level", (2, 66, 65)), ("2 levels", (1, 33, 32))])
def test_a_drain_takes_levels_and_their_hit_points_for_good(levels, left):
    fight = facing(f"on hit: drains {levels}")
    play(fight, BITE)
    sheet = fight["A"].saved()
    assert (sheet.level, sheet.max_hp, sheet.hp) == left


def test_a_drain_of_the_last_level_kills():
    fight = facing("on hit: drains 3 levels")
    play(fight, BITE)
    assert fight["A"].down == "dead"


def test_a_drain_of_a_score_is_for_good_or_wears_off_and_kills_at_0():
    fight = facing("on hit: drains 1d4 strength", "on hit: drains 4 wisdom for 1d4 rounds")
    events = play(fight, BITE, points=3, duration=2)
    assert [each.dice for each in of(events, "condition") if each.dice] == [(3,), (2,)]
    assert fight["A"].saved().scores == {"str": 7}
    play(fight)
    assert fight["A"].statuses == ()
    play(fight, BITE, points=4)
    play(fight, BITE, points=3)
    assert fight["A"].down == "dead"


@pytest.mark.parametrize(("damage", "amount"), [("1d4", 1), ("5 acid", 5)])
def test_one_that_attaches_does_damage_each_round_and_rolls_no_more_attacks(damage, amount):
    fight = facing(f"on hit: attaches, {damage} damage each round", x={"damage": ["1d3", "1d3"]})
    events = play(fight, BITE)
    assert (len(blows(events)), harm(events)) == (1, [])
    for _ in range(2):
        events = play(fight, BITE, grip=1)
        assert (blows(events), harm(events)) == ([], [("A", amount)])


@pytest.mark.parametrize(
    "end", [Hurt(("X",), "99"), Afflict(("X",), "asleep", 1), Relieve(("X",), "attached")]
)
def test_a_grip_ends_when_its_owner_is_down_or_is_pulled_off(end):
    fight = facing("on hit: attaches, 1d4 damage each round")
    play(fight, BITE)
    fight.change(end)
    assert harm(play(fight)) == []
    assert (fight["X"].conditions, fight["A"].statuses) == ({}, ())


@pytest.mark.parametrize("line", ["on hit: attaches", "on hit: attaches, 1d4 damage each round"])
def test_it_lets_go_of_one_who_is_down(line):
    fight = facing(line)
    play(fight, BITE)
    fight.change(Hurt(("A",), "99"))
    assert fight["X"].conditions == {}


def test_one_who_withdraws_takes_along_what_is_attached():
    fight = facing("on hit: attaches")
    play(fight, BITE)
    assert blows(play(fight, {"A": Order("withdraw")})) == []
    assert (list(fight["A"].engaged), fight["X"].position - fight["A"].position) == (["X"], 10)


@pytest.mark.parametrize(("penalty", "rounds"), [(2, 6), (4, 3)])
def test_a_penalty_lasts_its_rounds_and_does_not_add_up(penalty, rounds):
    fight = facing(f"on hit: save vs poison or -{penalty} to hit for {rounds} rounds")
    play(fight, BITE)
    assert saves(play(fight, BITE)) == []
    needed = [blow(play(fight, STRIKE)).needed for _ in range(rounds - 1)]
    assert needed == [14 + penalty] * (rounds - 2) + [14]


@pytest.mark.parametrize(
    ("when", "rolls", "hugged"),
    [
        ("if both claws hit", [20, 20, 1], True),
        ("if both claws hit", [20, 1, 20], False),
        ("if 2 attacks hit", [20, 1, 20], True),
        ("if all attacks hit", [20, 20, 1], False),
        ("if all attacks hit", [20, 20, 20], True),
    ],
)
def test_several_hits(when, rolls, hugged):
    fight = facing(f"{when}: 2d8 damage", x={"damage": ["1", "1", "1"]})
    events = fight.only(BITE, {("X", "attack"): rolls, ("X", "damage"): [3, 4]})
    assert harm(events) == [("A", 7)] * hugged


def test_claws_that_cannot_harm_do_not_hug():
    fight = facing("if both claws hit: 2d8 damage", x={"damage": ["1", "1"]}, a={"powers": ["magic"]})
    play(fight, BITE)
    assert fight["A"].hp == 99


@pytest.mark.parametrize(("when", "least"), [("on hit of 19 or more", 19), ("on hit by 4 or more", 18)])
def test_a_high_roll(when, least):
    assert [bool(harm(play(facing(f"{when}: 3 damage"), BITE, attack=n))) for n in (least - 1, least)] == [
        0,
        1,
    ]


@pytest.mark.parametrize(("face", "carried"), [(5, False), (6, True)])
def test_a_high_roll_on_two_dice(face, carried):
    fight = facing("on hit of 19 or more: 3 damage", rules="chainmail")
    assert bool(harm(play(fight, BITE, attack=face))) == carried


@pytest.mark.parametrize(("damage", "hp"), [("1d4 acid", 99), ("1d6 cold", 1)])
def test_when_struck_even_by_a_blow_that_kills(damage, hp):
    [event] = of(play(facing(f"when struck: {damage} damage", x={"hp": hp}), STRIKE, damage=3), "damage")
    assert (event.target, event.amount, event.dice, event.type) == ("A", 3, (3,), damage[4:])


def test_but_not_when_missed_or_shot():
    fight = facing("when struck: 1d4 acid damage", a={"weapons": ["short bow", "sword"]})
    assert harm(play(fight, {"A": shoot("X"), "B": attack("X")}, attack=2)) == []
    assert harm(play(facing("when struck: 3 damage", a={"weapons": ["sling"]}), {"A": shoot("X")})) == []


def test_the_dead_begin_nothing_that_would_end_with_them():
    fight = facing("when struck: 2 damage each round, blind until it is down", x={"hp": 1})
    play(fight, STRIKE)
    assert fight["A"].statuses == ()


@pytest.mark.parametrize(
    ("line", "down"),
    [("gaze: save vs stone or petrified", "petrified"), ("gaze: save vs spell or die", "dead")],
)
def test_a_gaze_meets_the_front_rank_each_round(line, down):
    fight = facing(line, x={"distance": 0}, a={"distance": 0})
    fight["X"].position = fight["A"].position + 20
    assert [each[0] for each in saves(play(fight, save=20))] == ["A"]
    play(fight)
    assert (fight["A"].down, fight["B"].down) == (down, None)


@pytest.mark.parametrize("line", ["gaze: stunned for 1 round", "aura: stunned for 1 round"])
def test_what_comes_as_a_round_ends_lasts_for_the_next_on_either_side(line):
    for fight, victim in ((facing(line), "A"), (facing(a={"powers": [line]}), "X")):
        play(fight, STRIKE)
        assert fight[victim].conditions == {"stunned": 2}


@pytest.mark.parametrize(("times", "dice", "kind"), [(3, 6, "fire"), (1, 4, "lightning")])
def test_a_breath_has_one_roll_for_all_and_so_many_uses(times, dice, kind):
    fight = facing(f"{times} a day, cone 60 ft: {dice}d6 {kind} damage, save vs breath for half")
    for _ in range(times):
        script = {("X", "damage"): [3] * dice, ("A", "save"): [14], ("B", "save"): [15]}
        assert harm(fight.only({"X": use(None, "A")}, script)) == [("A", dice * 3), ("B", dice * 3 // 2)]
    with pytest.raises(Illegal, match="no power left"):
        check_order(fight.encounter, "X", use(None, "A"))


def test_with_no_order_it_breathes_and_bites_by_turns():
    fight = facing("3 a day, cone 60 ft: 1d6 fire damage, save vs breath for half")
    rounds = [fight.play({name: Order("hold") for name in "ABY"}) for _ in range(7)]
    assert [bool(of(each, "spell")) for each in rounds] == [True, False] * 3 + [False]


@pytest.mark.parametrize(
    ("defence", "line", "taken"),
    [
        ("immune to fire, sleep", "9 fire damage", 0),
        ("immune to fire, sleep", "9 cold damage", 9),
        ("immune to acid and gas", "9 gas damage", 0),
        ("half damage from cold", "9 cold damage", 4),
        ("half damage from cold", "9 damage", 9),
        ("half damage from everything", "9 damage", 4),
        ("harmed only by fire and cold", "9 cold damage", 9),
        ("harmed only by fire and cold", "9 acid damage", 0),
    ],
)
def test_a_defence_against_damage(defence, line, taken):
    assert harm(facing(defence).change(ruled(line, "X"))) == [("X", taken)]


@pytest.mark.parametrize(
    ("defence", "line"),
    [
        ("immune to fire, sleep", "asleep"),
        ("immune to hold", "save vs spell or held"),
        ("immune to poison", "save vs poison or die"),
        ("immune to drain", "loses a level"),
    ],
)
def test_an_immunity_is_reported_with_no_save(defence, line):
    [event] = facing(defence).change(ruled(line, "X"))
    assert (event.target, event.condition, event.cause) == ("X", "unaffected", "immune")


@pytest.mark.parametrize(
    ("defence", "taken"),
    [
        ("immune to ordinary weapons", [0, 0, 5, 0]),
        ("harmed only by silver or magic", [0, 4, 5, 0]),
        ("immune to missiles", [4, 4, 5, 0]),
        ("half damage from weapons", [2, 2, 2, 2]),
        ("immune to spells", [4, 4, 5, 4]),
    ],
)
def test_a_defence_against_weapons(defence, taken):
    fights = [
        facing(defence, a={"weapons": [each]}) for each in ("sword", "silver sword", "sword +1", "sling")
    ]
    assert [blow(play(each, STRIKE, damage=4)).damage for each in fights] == taken


@pytest.mark.parametrize(
    ("defence", "reason"), [("immune to sleep", "immune"), ("immune to spells", "immune")]
)
def test_a_defence_against_a_spell(defence, reason):
    [spell] = of(play(facing(defence, a={"spells": ["sleep"]}), {"A": cast("sleep", "X")}), "spell")
    assert (spell.outcome, spell.resistance) == ("no effect", reason)


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ("regenerates 3, except fire and acid", [88, 89, 89]),
        ("regenerates 5, except cold", [90, 95, 95]),
        ("regenerates 6", [91, 97, 99]),
    ],
)
def test_regeneration(line, hp):
    fight = facing(line)
    fight.change(*(ruled(each, "X") for each in ("5 fire damage", "5 acid damage", "4 cold damage")))
    assert [play(fight) and fight["X"].hp for _ in hp] == hp


def test_the_dead_do_not_regenerate():
    fight = facing("regenerates 3", x={"hp": 1})
    play(fight, STRIKE)
    assert fight["X"].down == "dead"


def test_after_attacking_comes_hit_or_miss():
    assert harm(play(facing("after attacking, all engaged: 2 damage"), BITE, attack=1)) == [("A", 2)]


def test_at_the_start_comes_once():
    fight = facing("at the start, all foes within 999 ft: 2 damage")
    assert [harm(play(fight)) for _ in range(2)] == [[("A", 2), ("B", 2)], []]


def test_one_death_sets_off_another_and_the_chain_ends():
    burst = {"powers": ["on death, all within 20 ft: 5 fire damage"], "hp": 1}
    fight = Fight([hero("A", "sword")], [monster(name, **burst) for name in "XYZ"])
    events = play(fight, STRIKE)
    assert (len(of(events, "death")), fight["A"].hp, fight.encounter.result) == (3, 84, "party")


def test_a_chance_shows_its_die():
    for face in (2, 3):
        events = play(facing("on hit, 2 in 6: 3 damage"), BITE, chance=face)
        assert ([each.roll for each in of(events, "chance")], bool(harm(events))) == ([face], face == 2)


@pytest.mark.parametrize(("face", "did"), [(2, "spell"), (3, "attack")])
def test_the_chance_of_an_action_is_that_it_is_used_unasked(face, did):
    fight = facing("2 in 6, one foe within 30 ft: 3 damage")
    events = fight.play({name: Order("hold") for name in "ABY"}, fight.all_roll(chance=face))
    assert [each.kind for each in of(events, "spell", "attack")] == [did]
    assert harm(play(fight, {"X": use(None, "A")}, chance=6)) == [("A", 3)]


def test_uses_of_a_power_that_needs_no_action():
    fight = facing("on hit, 2 a day: 3 damage")
    assert [len(harm(play(fight, BITE))) for _ in range(3)] == [1, 1, 0]


def test_a_wait_between_uses():
    fight = facing("roar: every 3 rounds, all foes: 1 damage")
    assert [bool(harm(play(fight, {"X": use("roar")}))) for _ in range(4)] == [True, False, False, True]
    with pytest.raises(Illegal, match="not ready until round 7"):
        check_order(fight.encounter, "X", use("roar"))


def test_once_each_is_met_once_even_from_two_owners():
    reek = {"powers": ["reek: each round, once each, all foes: save vs poison or die"]}
    fight = Fight([hero("A")], [monster("X", **reek), monster("Y", **reek)])
    assert [len(saves(play(fight, save=20))) for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(
    ("whom", "target", "caught"),
    [
        ("self", None, "M"),
        ("one foe", "Z", "Z"),
        ("one friend within 30 ft", "A", "A"),
        ("all friends", None, "MA"),
        ("all foes", None, "WXYZ"),
        ("all foes within 30 ft", None, "WX"),
        ("all within 20 ft", None, "AW"),
        ("2 foes", "Y", "YX"),
        ("9 foes within 50 ft", "W", "WXY"),
        ("9 foes, 10 ft apart", "W", "WX"),
        ("4 HD of foes", "W", "WX"),
        ("3 of 2 HD or 1 of 9 HD", "W", "WX"),
        ("3 of 2 HD or 1 of 9 HD", "Y", "Y"),
        ("named foes", "X", "X"),
        ("cone 50 ft", "W", "WXY"),
        ("line 20 ft, within 60 ft", "X", "XY"),
        ("blast 50 ft", "W", "WXMA"),
        ("all foes, undead only", None, "X"),
        ("all foes, not undead", None, "WYZ"),
        ("all foes, persons only", None, "W"),
        ("all foes, up to 3 HD", None, "WXY"),
    ],
)
def test_whom(whom, target, caught):
    foes = [
        monster("W", "club", distance=20),
        monster("X", hd="2", distance=30, traits=["undead"]),
        monster("Y", hd="3+1", distance=50),
        monster("Z", hd="4", distance=90),
    ]
    fight = Fight([hero("M", powers=[f"zap: at will, {whom}: 1 damage"]), hero("A")], foes)
    assert "".join(name for name, _ in harm(play(fight, {"M": use("zap", target)}))) == caught


def test_shots_and_touches_must_hit():
    fight = facing(
        "darts: 3 shots within 90 ft: 2 damage", "chill: one foe, by touch: save vs spell or blind"
    )
    events = fight.only({"X": use("darts", "A")}, {("X", "attack"): [20, 1, 20]})
    assert [each.damage for each in blows(events)] == [2, 0, 2]
    assert saves(play(fight, {"X": use("chill", "A")}, attack=1)) == []
    play(fight, {"X": use("chill", "A")})
    assert (fight["A"].conditions, list(fight["A"].engaged)) == ({"blind": 0}, ["X"])


@pytest.mark.parametrize(
    ("damage", "amount"), [("1d6 damage per level", 8), ("its hit points in fire damage", 30)]
)
def test_damage_by_its_owner(damage, amount):
    fight = facing(f"on hit: {damage}", x={"hd": "4+1", "hp": 30})
    assert harm(play(fight, BITE, damage=2)) == [("A", amount)]


@pytest.mark.parametrize(
    ("line", "ours", "theirs", "damage"),
    [
        ("always: +2 to hit", 14, 12, 1),
        ("always: +2 to hit vs elves", 14, 14, 1),
        ("always: +2 to hit vs fighters", 14, 12, 1),
        ("always: AC 3 better", 17, 14, 1),
        ("always: -2 to be hit", 16, 14, 1),
        ("always: -2 to be struck", 16, 14, 1),
        ("always: -2 to be shot", 14, 14, 1),
        ("always: +3 to damage", 14, 14, 4),
    ],
)
def test_a_bonus_that_is_always_in_force(line, ours, theirs, damage):
    events = play(facing(line), BITE | STRIKE)
    assert (blow(events, "A").needed, blow(events, "X").needed, blow(events, "X").damage) == (
        ours,
        theirs,
        damage,
    )


def test_one_against_shots():
    fights = [facing(*lines, a={"weapons": ["sling"]}) for lines in ([], ["always: -2 to be shot"])]
    plain, warded = (blow(play(each, STRIKE)).needed for each in fights)
    assert warded == plain + 2


@pytest.mark.parametrize("rules", ["phenster", "holmes", "chainmail"])
@pytest.mark.parametrize(("knack", "dex", "first"), [("first", 3, "X"), ("last", 18, "A")])
def test_striking_first_or_last(rules, knack, dex, first):
    fight = facing(f"always: strikes {knack}", x={"dex": dex}, rules=rules)
    assert [blows(fight.only(BITE | STRIKE))[0].actor for _ in range(2)] == [first, first]


def test_double_damage_on_a_charge():
    fight = facing("always: double damage on a charge")
    assert blow(play(fight, {"X": attack("A", charge=True)}, damage=3)).damage == 6


def test_armour_goes_and_then_the_shield_and_a_magic_weapon_loses_a_plus_first():
    lines = ("on hit: destroys metal armour", "when struck: destroys metal weapon")
    fight = facing(*lines, a={"ac": 2, "shield": True, "weapons": ["sword +1"]})
    sheets = [play(fight, BITE | STRIKE) and fight["A"].saved() for _ in range(2)]
    assert [(each.ac, list(map(str, each.weapons))) for each in sheets] == [(8, ["sword"]), (9, [])]


def test_lifting_and_healing():
    fight = facing("balm: one friend within 30 ft: lifts blindness, heals 1d6", x={"conditions": ["blind"]})
    fight.change(Hurt(("X",), "9"))
    play(fight, {"X": use("balm")}, healing=4)
    assert (fight["X"].hp, fight["X"].conditions) == (94, {})


def test_a_short_condition_does_not_cut_short_a_long_one():
    fight = facing("on hit: blind for 2 rounds")
    fight.change(Afflict(("A",), "blind", 9))
    play(fight, BITE)
    assert fight["A"].conditions == {"blind": 9}


def test_a_summoner_brings_20_at_most_and_they_act_from_the_next_round():
    fight = facing("howl: self: summons 8 wolves")
    events = fight.play({"X": use("howl")})
    assert not [each for each in events if "Wolf" in (each.actor or "")]
    assert [len(of(play(fight, {"X": use("howl")}), "join")) for _ in range(2)] == [8, 4]
    [spent] = of(play(fight, {"X": use("howl")}), "spell")
    assert (spent.outcome, spent.resistance) == ("no effect", "nothing to do")


@pytest.mark.parametrize(("how", "down"), [("off", None), ("into", "removed")])
def test_what_is_split_off_does_not_split_again(how, down):
    fight = facing(f"when struck, self: splits {how} 2 of 3 HD doing 1d4")
    names = [each.target for each in of(play(fight, STRIKE, hit_points=8), "join")]
    assert [(fight[name].hp, fight[name].sheet.routine[0].damage) for name in names] == [(24, "1d4")] * 2
    assert (fight["X"].down, of(play(fight, {"A": attack(names[0])}), "join")) == (down, [])


def test_the_swallowed_take_damage_until_the_swallower_is_down():
    fight = facing("gulp: on hit: swallowed, 5 damage each round")
    play(fight, BITE)
    assert (fight["A"].down, harm(play(fight))) == ("swallowed", [("A", 5)])
    fight.change(Hurt(("X",), "99"))
    assert (fight["A"].down, harm(play(fight))) == (None, [])


def test_the_referee_is_asked():
    fight = facing("on hit: the referee rules")
    play(fight, BITE)
    assert [(each.who, each.target) for each in fight.encounter.questions] == [("X", "A")]


@pytest.mark.parametrize(("whom", "caught"), [("party", "AB"), ("monsters", "XY"), ("everyone", "ABXY")])
def test_a_hazard_is_played_as_each_round_ends(whom, caught):
    fight = facing(hazards=[f"embers: each round, {whom}: 1d4 fire damage"])
    assert [harm(play(fight, damage=3)) for _ in range(2)] == [[(name, 3) for name in caught]] * 2


def test_a_hazard_with_a_chance_and_uses():
    fight = facing(hazards=["rocks: each round, 1 in 6, 2 times, party: 2 damage"])
    assert [len(harm(play(fight, chance=face))) for face in (1, 2, 1, 1)] == [2, 0, 2, 0]


def test_a_hazard_that_blinds_for_a_round_does_so_for_each_next_round():
    fight = facing(hazards=["smoke: each round, party: save vs breath or blind for 1 round"])
    assert [blow(play(fight, STRIKE, save=face)).needed for face in (1, 1, 20, 1)] == [14, 18, 18, 14]


def test_a_hazard_does_not_pile_up_its_damage_each_round():
    fight = facing(hazards=["tar: each round, party: 2 damage each round for 5 rounds"])
    assert [len(harm(play(fight))) for _ in range(3)] == [0, 2, 2]


def test_a_hazard_can_end_the_fight():
    fight = facing(hazards=["flood: each round, everyone: die"])
    play(fight)
    assert fight.encounter.result == "draw"


def test_a_ruling_of_damage_each_round_begins_at_once_and_runs_out():
    fight = facing()
    fight.change(ruled("2 fire damage each round for 3 rounds", "A"))
    assert [len(harm(play(fight))) for _ in range(4)] == [1, 1, 1, 0]


def test_a_ruling_shows_the_die_for_its_images():
    fight = facing()
    [event] = fight.change(ruled("1d4 images", "A"), dice=fight.all_roll(how_many=3))
    assert (event.dice, fight["A"].images) == ((3,), 3)


def test_a_ruling_revives_the_poisoned():
    fight = facing("poison")
    play(fight, BITE)
    fight.change(ruled("revives the poisoned", "A"))
    assert (fight["A"].down, fight["A"].hp) == (None, 98)


def test_a_second_colon_does_not_make_a_name_of_when():
    line = "on hit{} persons only: save vs poison or die"
    assert read_ability(line.format(":")) == read_ability(line.format(","))
    assert read_ability("aura: each round, all foes within 10 ft: 1d4 damage").name == "aura"


def test_a_penalty_that_does_not_add_up_is_reported_once():
    fight = duel(x={"thac0": 1, "damage": ["1", "1"], "powers": ["on hit: -1 to hit"]}, theirs=None)
    assert len(of(fight.only({"X": attack("A")}), "condition")) == 1
