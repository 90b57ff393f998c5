"""Magic items, magic arms and own lines: on a sheet, in the referee's changes, in orders and in scenarios."""

import pytest

from core import Malformed, Order, Refusal, ScriptedDice, SeededDice, Untimely, check_order, read_scenario
from core.engine.resting import rested
from core.model.orders import Standing
from core.model.weapons import Arm
from core.reading.changes import read_changes, read_ruling
from core.reading.character import edit_character, read_character
from core.reading.character.magic import find_magic_item
from core.reading.orders import pick_arm, pick_means, pick_spell
from core.reading.standing import read_standing
from core.tables.bestiary import BESTIARY
from core.tables.language import write_ability
from tests.core.fights import Fight, attack, blow, cast, hero, monster, of, scenario_text

FROST_RAY = "spell frost ray: one foe: 2d6 cold damage"
AMULET = "item sun amulet: 3 charges, one foe: 2d6 fire damage"


def read(text, calling="magic-user 5"):
    return read_character(f"Mira, {calling}, hp 9, {text}")


def lines(sheet):
    return [write_ability(line) for line in sheet.powers]


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("Wand of Fireballs (7 charges)", ("wand of fire balls", 7)),
        ("wand of cold, 7 charges", ("wand of cold", 7)),
        ("wand of cold with 7 charges", ("wand of cold", 7)),
        ("wand of cold (7)", ("wand of cold", 7)),
        ("a wand of cold", ("wand of cold", 10)),
        ("2 wands of cold", ("wand of cold", 20)),
        ("2 potions of speed", ("potion of speed", 2)),
        ("2 speed potions", ("potion of speed", 2)),
        ("potion of haste", ("potion of speed", 1)),
        ("scroll of sleep", ("scroll of sleep", 1)),
        ("scroll: sleep", ("scroll of sleep", 1)),
        ("Scroll (Fireball)", ("scroll of fire ball", 1)),
        ("sleep scroll x2", ("scroll of sleep", 2)),
        ("scroll of purify food and water", ("scroll of purify food and water", 1)),
        ("+1 ring of protection", ("ring of protection +1", 1)),
        ("12 silver arrows", ("silver arrows", 12)),
        ("arrows +1 x10", ("arrows +1", 10)),
        ("6 +1 bolts", ("quarrels +1", 6)),
        ("potion of luck", ("potion of luck", 1)),
        ("staff of thunder, 4 charges", ("staff of thunder", 4)),
        ("scroll: tame rat", ("scroll of tame rat", 1)),
    ],
)
def test_an_item_as_people_type_it(text, item):
    assert find_magic_item(text) == item
    sheet = read(f"{text}, dagger").sheet
    assert (sheet.items, sheet.weapons, sheet.notes) == (dict([item]), (Arm("dagger"),), ())


@pytest.mark.parametrize(
    "text", ["staff", "20 arrows", "potion of healing", "scroll case", "ring of keys", ""]
)
def test_other_gear_is_no_magic_item(text):
    assert find_magic_item(text) is None


@pytest.mark.parametrize(
    "text", ["scrolls: sleep, web", "scroll of sleep and web", "scroll (sleep, web)", "scroll: sleep, web"]
)
def test_the_spells_on_a_scroll_are_not_in_memory(text):
    sheet = read(f"{text}, rope").sheet
    assert (list(sheet.items), sheet.spells, sheet.notes) == (
        ["scroll of sleep", "scroll of web"],
        (),
        ("rope",),
    )


@pytest.mark.parametrize(
    ("text", "arm"),
    [
        ("sword +1, +3 vs dragons", Arm("sword", 1, versus=(("dragon", 3),))),
        ("Sword +1 (+3 vs. Dragons)", Arm("sword", 1, versus=(("dragon", 3),))),
        ("+1 sword/+2 against spell users", Arm("sword", 1, versus=(("caster", 2),))),
        ("mace (+1, +2 vs trolls and undead)", Arm("mace", 1, versus=(("troll", 2), ("undead", 2)))),
        ("flaming sword +1", Arm("sword", 1, flaming=True)),
        ("sword +1, flaming, +2 vs trolls", Arm("sword", 1, flaming=True, versus=(("troll", 2),))),
    ],
)
def test_a_magic_weapon(text, arm):
    sheet = read(f"{text}, dagger", "fighter").sheet
    assert (sheet.weapons, sheet.notes) == ((arm, Arm("dagger")), ())
    assert Fight([hero("A", text)], [monster("X")])["A"].sheet.weapons == (arm,)


def test_of_two_swords_the_flaming_one_can_be_named():
    fight = Fight([hero("A", "sword", "flaming sword +1")], [monster("X")])
    assert pick_arm("flaming sword", fight["A"], fight.encounter)[0] == Arm("sword", 1, flaming=True)


@pytest.mark.parametrize(
    ("text", "ac", "said"),
    [
        ("plate +1, shield +2", -1, "No AC is given, so it is -1"),
        ("chain, shield, ring of protection", 4, "AC 4 becomes 3 in a fight"),
        ("AC 3, chain, shield, ring of protection", 4, "AC 3 is taken to include the ring"),
        ("AC 4, chain, shield, ring of protection", 4, "AC 4 is taken not to include the ring"),
        ("AC 7, ring of protection +2", 9, "AC 7 is taken to include the ring"),
        ("base AC 7, ring of protection +2", 7, "becomes 5 in a fight"),
    ],
)
def test_a_ring_counts_once(text, ac, said):
    reading = read(text, "fighter")
    assert (reading.sheet.ac, said in " ".join(reading.notes)) == (ac, True)


def test_the_ring_that_a_sheet_leaves_out_is_added_in_a_fight():
    def needed(*items):
        fight = Fight([hero("A", "sword", ac=5, items=items)], [monster("X", "mace")], "holmes")
        return blow(fight.only({"X": attack("A")}), "X").needed

    assert needed("ring of protection +2") == needed() + 2


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (
            "on hit: save vs poison or 1d6 damage, prone; dagger",
            "on hit: save vs poison or 1d6 damage, prone",
        ),
        ("immune to fire, sleep, dagger", "immune to fire and sleep"),
        ("dagger, Special: regenerates 1", "regenerates 1"),
        ("dagger\nEvil eye: 1 a day, one foe: 1d4 damage", "evil eye: 1 a day, one foe: 1d4 damage"),
        (f"dagger, spells: web, {FROST_RAY}", FROST_RAY),
        ("dagger, spells: frost ray; frost ray: one foe: 2d6 cold damage", FROST_RAY),
        (f"dagger; {AMULET}", AMULET),
    ],
)
def test_an_own_line_is_read_and_echoed(text, written):
    reading = read(text)
    assert (lines(reading.sheet), reading.sheet.weapons, reading.sheet.notes) == (
        [written],
        (Arm("dagger"),),
        (),
    )
    assert f"Read as: {written}." in reading.notes
    assert not any("referee" in note for note in reading.notes)


def test_a_line_gives_its_spell_or_item_unless_the_sheet_lists_it():
    given = read(f"{FROST_RAY}; {AMULET}").sheet
    listed = read(f"sun amulet, 2 charges; spent: frost ray; {FROST_RAY}; {AMULET}").sheet
    assert (given.spells, given.items) == (("frost ray",), {"sun amulet": 3})
    assert (listed.spells, listed.spent, listed.items) == ((), ("frost ray",), {"sun amulet": 2})


@pytest.mark.parametrize("text", ["on hit: 1d6 woe damage", "spell zap: one foe: woe", "item rod: once: woe"])
def test_an_unreadable_line_is_refused_with_its_words(text):
    with pytest.raises(Malformed, match="“woe” cannot be read"):
        read(text)


@pytest.mark.parametrize(
    ("calling", "text", "spells"),
    [
        ("elf", "sleep, infravision", ("sleep",)),
        ("fighter", "strength, slow, curse, fear, quest, light hammer, fly 120", ()),
        ("magic-user", "dagger, slow, fear of spiders, striking staff", ()),
        ("magic-user", "fire ball, haste, fly", ("fire ball", "haste", "fly")),
        ("elf", "spells: fly, strength", ("fly", "strength")),
        ("magic-user", "Spells: level 1: sleep, level 2: web; Spell slots: 2", ("sleep", "web")),
        ("thief", "Climb: 87%, Hide: 10%; Party: Red Hand; Halfling luck: +1 to hit", ()),
    ],
)
def test_everyday_words_are_neither_spells_nor_lines(calling, text, spells):
    sheet = read(text, calling).sheet
    assert (sheet.spells, sheet.powers) == (spells, ())


def test_what_has_no_line_is_said_to_be_left_to_the_referee():
    notes = " ".join(read("potion of luck, wand of cold, 3 silver arrows, fire ball").notes)
    assert "Left to the referee when used: potion of luck." in notes
    assert "when cast" not in notes


MIRA = read(
    f"wand of cold (7 charges), ring of protection +1, 2 potions of speed; {AMULET}; {FROST_RAY}"
).sheet


@pytest.mark.parametrize(
    ("text", "name", "count"),
    [
        ("wand of cold (3 charges)", "wand of cold", 3),
        ("add potion of speed", "potion of speed", 3),
        ("drop 1 potion of speed", "potion of speed", 1),
        ("drop ring of protection", "ring of protection +1", None),
        ("add scroll of web", "scroll of web", 1),
        ("sun amulet (1 charge)", "sun amulet", 1),
        ("drop sun amulet", "sun amulet", None),
    ],
)
def test_an_edit_changes_one_item(text, name, count):
    wanted = {each: left for each, left in (MIRA.items | {name: count}).items() if left}
    assert edit_character(MIRA, text).sheet.items == wanted


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("drop sun amulet", [FROST_RAY]),
        ("drop frost ray", [AMULET]),
        ("spells: sleep", [AMULET]),
        ("spell frost ray: one foe: 3d6 cold damage", [AMULET, FROST_RAY.replace("2d6", "3d6")]),
        ("add immune to fire", [AMULET, FROST_RAY, "immune to fire"]),
    ],
)
def test_lines_come_and_go_with_an_edit(text, left):
    assert lines(edit_character(MIRA, text).sheet) == left


def test_a_ring_that_is_only_a_note_can_be_dropped():
    sheet = read('notes: "ring of protection"').sheet
    assert edit_character(sheet, "drop ring of protection").sheet.notes == ()
    with pytest.raises(Malformed, match="no “wand of cold” to drop"):
        edit_character(sheet, "drop wand of cold")


def skirmish():
    mira = hero(
        "Mira",
        "short bow",
        calling="magic-user",
        spells=["fire ball", "web", "scroll of sleep"],
        items=["wand of cold, 2 charges", "6 silver arrows", "ring of protection"],
        supplies={"healing potion": 1},
    )
    powers = ["3 a day, cone 60 ft: 2d6 fire damage, save vs breath for half"]
    return Fight([mira], [monster("Wyrm", powers=powers, spells=["sleep", "web"], distance=50)])


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("on hit: save vs poison or 1d6 damage, prone", "on hit: save vs poison or 1d6 damage, prone"),
        ("is immune to fire, sleep", "immune to fire and sleep"),
        ("fangs: on hit: drains 1 level", "fangs: on hit: drains 1 level"),
        (f"AC 3, {FROST_RAY}", FROST_RAY),
    ],
)
@pytest.mark.parametrize("ruling", ["", "Wyrm: "])
def test_the_referee_gives_a_line_and_takes_it_away(text, written, ruling):
    fight = skirmish()

    def change(words):
        given = (["Wyrm"], fight.encounter)
        fight.change(
            *(read_ruling(ruling + words, [], fight.encounter) if ruling else read_changes(words, *given))
        )

    change(text)
    assert lines(fight["Wyrm"].sheet)[1:] == [written]
    change("drop power breath")
    assert lines(fight["Wyrm"].sheet) == [written]
    change(f"drop {written}")
    assert lines(fight["Wyrm"].sheet) == []


def test_the_referee_gives_items():
    fight = skirmish()
    ruling = "Wyrm: gains wand of fear, 2 charges, add sword +1, +3 vs elves; Mira: loses ring of protection"
    fight.change(*read_ruling(ruling, [], fight.encounter))
    assert fight["Wyrm"].sheet.items == {"wand of fear": 2}
    assert fight["Wyrm"].sheet.weapons == (Arm("sword", 1, versus=(("elf", 3),)),)
    assert fight["Mira"].sheet.powers == ()


@pytest.mark.parametrize(
    ("pick", "text", "name"),
    [
        (pick_spell, "Fireball", "fire ball"),
        (pick_spell, "sleep", "scroll of sleep"),
        (pick_spell, "sleep scroll", "scroll of sleep"),
        (pick_means, "wand", "wand of cold"),
        (pick_means, "my cold wand", "wand of cold"),
        (pick_means, "silver", "silver arrows"),
        (pick_means, "potion of healing", "healing potion"),
    ],
)
def test_what_an_order_names(pick, text, name):
    assert pick(text, skirmish()["Mira"]) == name


@pytest.mark.parametrize(("text", "cause"), [("ring", "always in force"), ("horn", "Try: .*wand of cold")])
def test_what_cannot_be_used_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        pick_means(text, skirmish()["Mira"])


@pytest.mark.parametrize(
    ("who", "text", "wishes"),
    [
        ("Mira", "cast fireball, web; hold", Standing(hold=True, spend=("fire ball", "web"))),
        ("Mira", "use wand and drink healing potion", Standing(spend=("wand of cold", "healing potion"))),
        ("Mira", "no fire ball", Standing(never=("fire ball",))),
        ("Wyrm", "never breathe", Standing(never=("breath",))),
        ("Wyrm", "no spells; never breath", Standing(never=("sleep", "web", "breath"))),
    ],
)
def test_standing_orders_allow_and_forbid(who, text, wishes):
    fight = skirmish()
    assert read_standing(text, fight[who], fight.encounter) == wishes


@pytest.mark.parametrize("text", ["cast web; no web", "use silver arrows", "cast bless", "throw oil"])
def test_a_standing_order_that_would_do_nothing_is_refused(text):
    fight = skirmish()
    with pytest.raises(Refusal):
        read_standing(text, fight["Mira"], fight.encounter)


def test_a_scroll_is_played_and_gone_and_does_not_come_back_with_rest():
    fight = skirmish()
    events = fight.only({"Mira": cast("scroll of sleep", "Wyrm")})
    assert [(each.target, each.condition) for each in of(events, "condition")] == [("Wyrm", "asleep")]
    sheet = rested(fight["Mira"].saved(), None, lambda sides: 1)
    assert (sheet.spells, sheet.spent) == (("fire ball", "web"), ())
    assert "scroll of sleep" not in sheet.items


def test_a_program_uses_an_item_by_any_of_its_names_until_it_is_spent():
    fight = skirmish()
    for name in ("Wand of Cold", "cold wand"):
        assert of(fight.only({"Mira": Order("use", "Wyrm", spell=name)}), "damage")
    assert not of(fight.only({"Mira": Order("use", "Wyrm", spell="wand of cold")}), "damage")
    with pytest.raises(Untimely, match="no wand of cold left"):
        check_order(fight.encounter, "Mira", Order("use", "Wyrm", spell="wand of cold"))
    with pytest.raises(Malformed, match="no power or item called “zap”"):
        fight.only({"Mira": Order("use", "Wyrm", spell="zap")})


def test_a_scenario_casts_and_uses_what_its_lines_give_under_a_hazard():
    mira = hero(
        "Mira",
        calling="magic-user",
        str=7,
        spells=["frost ray", "scroll of magic missile"],
        items={"sun amulet": 2},
        powers=["frost ray: one foe: 4 cold damage", "Sun Amulet: 3 charges, one foe: 5 fire damage"],
    )
    orders = [
        {"do": "cast", "spell": "frost"},
        {"do": "use", "item": "sun amulet"},
        {"do": "cast", "spell": "scroll of magic missile"},
    ]
    rounds = [
        {"orders": [{"who": "Mira", "target": "X", **each}, {"who": "X", "do": "hold"}]} for each in orders
    ]
    text = scenario_text(
        [mira], [monster("X")], rounds=rounds, hazards=["smoke: each round, party: 1 damage"]
    )
    encounter, events = read_scenario(text).play(ScriptedDice({}))
    hurts = [(each.cause, each.amount) for each in of(events, "damage")]
    assert hurts == [("frost ray", 4), ("smoke", 1), ("sun amulet", 5), ("smoke", 1), ("smoke", 1)]
    sheet = encounter.combatants["Mira"].sheet
    assert (sheet.items, sheet.spent, sheet.scores) == ({"sun amulet": 1}, ("frost ray",), {"str": 7})


@pytest.mark.parametrize(
    ("keys", "top", "cause"),
    [
        ({"items": ["wnad of cold"]}, {}, "A: there is no item “wnad of cold”.*wand of cold"),
        ({"powers": ["spell zap: one foe: woe"]}, {}, "A: “woe” cannot be read"),
        ({}, {"hazards": ["each round: woe"]}, "“woe” cannot be read"),
    ],
)
def test_a_scenario_names_what_it_cannot_read(keys, top, cause):
    with pytest.raises(Malformed, match=cause):
        read_scenario(scenario_text([hero("A", **keys)], [monster("X")], **top))


@pytest.mark.parametrize("kind", BESTIARY)
def test_a_monster_of_the_bestiary_needs_only_a_name(kind):
    scenario = read_scenario(scenario_text([hero("A")], [{"name": "X", "monster": kind}]))
    sheet = scenario.begin(SeededDice(0)).combatants["X"].sheet
    row = BESTIARY[kind]
    assert (sheet.ac, sheet.traits) == (row.ac, row.all_traits)
    assert len(sheet.powers) >= len(row.powers)
