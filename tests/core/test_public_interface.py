"""`core` as a program outside the project uses it."""

import inspect
import json
from copy import deepcopy
from dataclasses import replace

import pytest

import core
from core import (
    Illegal,
    Malformed,
    Order,
    ScriptedDice,
    Untimely,
    apply,
    check_order,
    effects,
    events,
    read_scenario,
    resolve,
)

SCENARIO = """
party = [
  { name = "Bruno", class = "fighter", ac = 5, hp = 50, dex = 12, weapons = ["sword +1", "dagger"] },
  { name = "Mira", class = "elf", ac = 9, hp = 50, dex = 17, weapons = ["crossbow", "oil"], spells = ["mirror image"] },
]
foes = [{ name = "Orc 1", ac = 7, hp = 50, dex = 3, powers = ["poison +2", "regeneration", "sings"] }]
"""
DICE = ScriptedDice({})


@pytest.fixture
def encounter():
    return read_scenario(SCENARIO).begin(DICE)


def done_by(name, happened):
    return [(each.kind, each.weapon) for each in happened if each.actor == name]


@pytest.mark.parametrize(
    ("order", "done"),
    [
        (Order("attack", "Orc 1", "sword"), ("attack", "sword +1")),
        (Order("attack", "orc 1", weapon="+1 Sword"), ("attack", "sword +1")),
        (Order("attack", "Orc 1", "knife"), ("switch", "dagger")),
        (Order("attack", "Orc 1", "fists"), ("attack", "fists")),
        (Order("switch", weapon=core.Arm("dagger")), ("switch", "dagger")),
    ],
)
def test_a_weapon_by_its_name(encounter, order, done):
    check_order(encounter, "bruno", order)
    assert done_by("Bruno", resolve(encounter, {"BRUNO": order}, DICE)[1]) == [done]


def test_names_in_a_follow_up_and_of_a_spell(encounter):
    order = Order("cast", spell="Mirror Image", then=Order("switch", weapon="crossbow"))
    after, _ = resolve(encounter, {"Mira": order}, DICE)
    assert (after.combatants["Mira"].sheet.spent, str(after.combatants["Mira"].hand)) == (
        ("mirror image",),
        "light crossbow",
    )


@pytest.mark.parametrize(
    ("who", "order", "error", "words"),
    [
        ("Burno", Order("hold"), Malformed, "Nobody in this fight is called “Burno”. Try: Bruno"),
        ("Bruno", Order("attack", "Ork"), Malformed, "“Ork”. Try: .*Orc 1"),
        ("Bruno", Order("attack", "Orc 1", next="Elf"), Malformed, "“Elf”"),
        ("Bruno", Order("atack", "Orc 1"), Malformed, "no action called “atack”. Try: attack"),
        ("Bruno", Order("attack", "Orc 1", "swrod"), Malformed, "no weapon called “swrod”. Try: sword"),
        ("Bruno", Order("move", to="left"), Malformed, "no place called “left”"),
        ("Bruno", Order("attack", "Orc 1", core.Arm("swrod", 1)), Malformed, "no weapon called"),
        ("Mira", Order("cast", spell="miror image"), Malformed, "“miror image”. Try: mirror image"),
        ("Mira", Order("cast"), Malformed, "Name the spell"),
        ("Bruno", Order("cast", spell="sleep"), Illegal, "has no sleep spell"),
        ("Bruno", Order("turn"), Illegal, "not a cleric"),
    ],
)
def test_an_order_that_cannot_be_meant_is_refused(encounter, who, order, error, words):
    with pytest.raises(error, match=words):
        resolve(encounter, {who: order}, DICE)
    with pytest.raises(error, match=words):
        check_order(encounter, who, order)


def test_two_spellings_of_one_name_are_two_orders(encounter):
    with pytest.raises(Malformed, match="two orders"):
        resolve(encounter, {"Bruno": Order("hold"), "bruno": Order("flee")}, DICE)


def test_an_order_that_only_cannot_be_done_now_is_a_hold_unless_it_is_checked(encounter):
    order = Order("attack", "Orc 1", "mace")
    _, happened = resolve(encounter, {"Bruno": order}, DICE)
    assert [each.why for each in happened if isinstance(each, events.Hold)] == ["no weapon"]
    with pytest.raises(Untimely, match="no mace"):
        check_order(encounter, "Bruno", order)


def test_apply_reads_names_dice_and_conditions_as_the_referee_types_them(encounter):
    imp = effects.Recruit(replace(encounter.combatants["Orc 1"].sheet, name="Imp"))
    changes = [
        effects.Enlist((imp,)),
        effects.Afflict(("imp",), "Paralysed", 2),
        effects.Hurt("Bruno", "2-8"),
    ]
    after, happened = apply(encounter, changes, ScriptedDice({("referee", "damage"): [4, 3]}))
    assert (after.combatants["Imp"].down, after.combatants["Bruno"].hp) == ("held", 43)
    assert [each.kind for each in happened] == ["join", "condition", "damage"]
    assert encounter.combatants["Bruno"].hp == 50


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (effects.Hurt(("Burno",), "1d6"), "Try: Bruno"),
        (effects.Hurt(("Bruno",), "lots"), "lots"),
        (effects.CallSave(("Bruno",), "boredom"), "no saving throw"),
        (effects.Boost(("Bruno",), "luck", 1), "Boost.roll: .*'attack'"),
        (effects.Afflict(("Bruno",), "prone", "1d4"), "Afflict.rounds"),
        (effects.Afflict(("Bruno",), "prone", -2), "1 or more"),
        (effects.SetFrontage(-1), "1 or more"),
        (effects.SetRules("gygax"), "no rule set"),
        (effects.SetRules(core.Rules(order="holmes")), "SetRules.rules.order"),
        (effects.Place(("Bruno",), hand="swrod"), "Try: sword"),
        (effects.Place(("Bruno",), side="ours"), "Place.side"),
        (effects.Place(("Bruno",), vantage=("behind", "Ork")), "Try: .*Orc 1"),
    ],
)
def test_a_change_that_cannot_be_meant_is_refused(encounter, change, words):
    with pytest.raises(Malformed, match=words):
        apply(encounter, [change], DICE)


def test_apply_changes_a_weapon_in_hand_a_stat_and_the_rules(encounter):
    sheet = replace(encounter.combatants["Bruno"].sheet, ac=2)
    changes = [
        effects.Place("Bruno", hand="dagger"),
        effects.Rewrite("bruno", sheet, ("ac",)),
        effects.SetRules("Holmes"),
    ]
    after, _ = apply(encounter, changes, DICE)
    bruno = after.combatants["Bruno"]
    assert (str(bruno.hand), bruno.sheet.ac, after.rules) == ("dagger", 2, core.preset("holmes"))


def test_all_that_release_1_0_0_showed_of_a_combatant_is_still_there(encounter):
    dice = ScriptedDice(
        {("Mira", "attack"): [1, 20], ("Mira", "how many"): [3], ("Orc 1", "attack"): [1] * 9}
    )
    wait = dict.fromkeys(encounter.combatants, Order("hold"))
    encounter, _ = apply(
        encounter, [effects.Boost(("Mira",), "save", 2), effects.Afflict(("Mira",), "prone", 9)], dice
    )
    for order in (
        Order("shoot", "Orc 1"),
        Order("cast", spell="mirror image"),
        Order("throw", "Orc 1", "oil"),
    ):
        encounter, _ = resolve(encounter, wait | {"Mira": order}, dice)
    mira, orc = encounter.combatants["Mira"], encounter.combatants["Orc 1"]
    assert (mira.conditions, mira.bonuses, mira.images) == ({"prone": 9}, {"save": 2}, 3)
    assert (mira.used, mira.unloaded) == ({"light crossbow": 1, "flaming oil": 3}, ("light crossbow",))
    assert (mira.nocked, mira.disarmed, mira.shown, orc.shown, orc.burning) == (0, False, False, True, (4,))
    assert [(each.kind, each.amount, each.text, each.strike, each.spares) for each in orc.sheet.powers] == [
        ("poison", 2, "", None, ()),
        ("regeneration", 3, "", None, ()),
        ("special", 0, "sings", None, ()),
    ]


def test_a_code_is_a_plain_word_to_a_program(encounter):
    [shot] = [each for each in resolve(encounter, {}, DICE)[1] if isinstance(each, events.Shot)]
    assert f"{shot.why} {shot.modifiers}" == "loaded (('Dexterity', 1), ('short range', 1))"
    assert json.dumps({shot.why: shot.modifiers[1]}) == '{"loaded": ["short range", 1]}'


def test_every_public_class_and_function_says_what_it_is():
    public = [getattr(module, name) for module in (core, events, effects) for name in module.__all__]
    described = [each for each in public if inspect.isclass(each) or inspect.isfunction(each)]
    # A dataclass with no docstring is given its signature as one.
    assert [
        each for each in described if (each.__doc__ or f"{each.__name__}(").startswith(f"{each.__name__}(")
    ] == []


def test_what_release_1_0_0_let_a_program_set_on_a_combatant_is_played(encounter):
    bruno = encounter.combatants["Bruno"]
    bruno.conditions["blessed"] = 5
    bruno.conditions.update(dazed=0, prone=0)
    del bruno.conditions["prone"]
    bruno.bonuses = {"attack": 3}
    bruno.images, bruno.nocked, bruno.burning, bruno.shown, bruno.disarmed = 2, 1, (4,), True, True
    assert json.dumps(bruno.conditions) == '{"blessed": 5, "dazed": 0}'
    assert (bruno.images, bruno.nocked, bruno.burning, bruno.shown, bruno.disarmed) == (
        2,
        1,
        (4,),
        True,
        True,
    )
    bruno.disarmed = False
    deepcopy(bruno.conditions).clear()
    _, happened = resolve(encounter, {"Bruno": Order("attack", "Orc 1")}, DICE)
    [blow] = [each for each in happened if each.actor == "Bruno" and each.kind == "attack"]
    assert {("bless", 1), ("referee", 3)} <= set(blow.modifiers)


def test_a_short_form_of_an_option_keeps_its_meaning_in_a_scenario():
    scenario = core.read_scenario("""
        party = [{ name = "Al", class = "fighter", hp = 5, ac = 5, dex = 9 }]
        foes = [{ name = "Orc", hd = "1", ac = 7, hp = 5 }]
        house = { mo = true, di = true, r = "holmes" }
    """)
    rules = scenario.begin(DICE).rules
    assert (rules.morale, rules.dice_off, rules.rate) == (True, True, "holmes")
