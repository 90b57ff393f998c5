"""The referee's changes in plain words."""

import re
from collections.abc import Sequence
from dataclasses import fields

from bot.render.markup import Markup
from core.model.codes import Placing
from core.model.events import FORMER_NAME, Change
from core.model.rules import Rules
from core.tables.notation import Notation

_OF_THE_FIELD: dict[tuple[str, str | None], tuple[str, str]] = {
    ("parley", "on"): ("🕊️", "A parley begins: nobody attacks until somebody is ordered to"),
    ("parley", "off"): ("❗", "The parley is over"),
    ("cornered", "party"): ("🚧", "The party has no way out"),
    ("cornered", "foes"): ("🚧", "The foes have no way out"),
    ("cornered", "party and foes"): ("🚧", "Neither side has a way out"),
    ("cornered", "foes and party"): ("🚧", "Neither side has a way out"),
    ("cornered", "nobody"): ("🚧", "Both sides have a way out"),
    ("frontage", "open"): ("🚧", "There is room for everybody to fight"),
    ("hazards", "none"): ("✏️", "No hazard is left"),
}
_OF_THE_FIELD_WITH_A_VALUE = {
    "frontage": ("🚧", "There is room for {} abreast"),
    "hazards": ("☠️", "The hazards here are now: {}"),
    "preset": ("✏️", "The rule set is now {}"),
    "weapons": ("✏️", "The referee's own weapons are now: {}"),
}
_RULES = {each.name for each in fields(Rules)}

_FOR_ONE_VALUE: dict[tuple[str, str], str] = {
    (Placing.REAR, "on"): "is now in the rear",
    (Placing.REAR, "off"): "is now at the front",
    (Placing.ABOVE, "on"): "now fights from above",
    (Placing.ABOVE, "off"): "no longer fights from above",
    (Placing.MOUNTED, "on"): "is now mounted",
    (Placing.MOUNTED, "off"): "is now on foot",
    (Placing.POSITION, "flank"): "is now on the flank of {other}",
    (Placing.POSITION, "behind"): "is now behind {other}",
    ("hidden", "on"): "is now hidden",
    ("alias", "none"): "now goes by the true name",
    ("bareheaded", "on"): "is now bareheaded",
    ("bareheaded", "off"): "now wears a helmet",
    ("hireling", "on"): "is now a hireling",
    ("hireling", "off"): "is no longer a hireling",
    ("ac_before_dex", "on"): "now has the AC that the armour gives",
    ("ac_before_dex", "off"): "now has the AC as written",
    ("calling", "none"): "now has no class",
}
_FOR_ANY_VALUE: dict[str, str] = {
    Placing.SIDE: "goes over to the {value}",
    Placing.POSITION: "is now {value}",
    Placing.IN_HAND: "now has the {value} in hand",
    Placing.RANK: "is now in rank {value}",
    "alias": "is now known to the players as {value}",
    "name": "is now called {value}",
    FORMER_NAME: "was called {value} until now",
    "hp": "now has {value} hp",
    "max_hp": "now has {value} hp at most",
    "dex": "now has Dexterity {value}",
    "move": "now moves {value} ft a round",
    "turn_move": "now moves {value} ft a turn",
    "level": "is now of level {value}",
    "hd": "now has {value} HD",
    "morale": "now has morale {value}",
    "weapon_damage": "now does {value} with any weapon",
    "shield": "now has a {value} shield",
    "xp": "now has {value} XP",
    "gold": "now has {value} gp",
    "next attack": "has {value} to the next attack",
    "next damage": "has {value} to the next damage",
    "next save": "has {value} to the next save",
}
_NOUNS = {
    "ac_before_dex": "AC",
    "dex": "Dexterity",
    "max_hp": "maximum hp",
    "morale": "set morale",
    "hd": "hit dice",
    "xp": "set XP",
    "calling": "class",
    "turn_move": "set move for a turn",
    "routine": "natural attacks",
    "spent": "spent spells",
    "known": "spells in the book",
    "items": "magic items",
    "abilities": "special abilities",
    "conditions": "lasting conditions",
    "saves": "set saves",
    "weapon_damages": "damage for each weapon",
    "scores": "ability scores",
    "bareheaded": "headgear",
    "hireling": "standing",
}


def of_the_field(event: Change, m: Markup) -> tuple[str, str]:
    """An icon and a sentence."""
    if said := _OF_THE_FIELD.get((event.stat, event.value)):
        return said
    value, name = m.text(event.value or "changed"), m.text(event.stat.replace("_", " "))
    if event.stat in _OF_THE_FIELD_WITH_A_VALUE:
        icon, sentence = _OF_THE_FIELD_WITH_A_VALUE[event.stat]
        return icon, sentence.format(value)
    return "✏️", f"The rule “{name}” is now {value}" if event.stat in _RULES else f"The {name} is now {value}"


def is_of_a_rule(event: Change) -> bool:
    return not event.target and event.stat in _RULES


def of_the_rules(options: Sequence[Change], m: Markup) -> tuple[str, list[str]]:
    """A sentence and its notes, for the many options that a new rule set changes."""
    values = {each.stat.replace("_", " "): m.text(each.value or "") for each in options}
    preset = values.pop("preset", None)
    story = f"The rule set is now {preset}" if preset else "The rules change"
    return story, [f"{name} {value}" for name, value in values.items()]


def of_a_combatant(event: Change, m: Markup) -> str:
    """What follows the name."""
    noun = m.text(_NOUNS.get(event.stat, event.stat.replace("_", " ")))
    if event.stat in ("ac", "thac0"):
        name, number = stat_words(event.stat, event.value, Notation(ascending=m.ascending))
        if number is None:
            return f"has a change of {name}"
        return f"now has no set {name}" if number == "none" else f"now has {name} {number}"
    if event.value is None or event.stat == "powers":
        return (
            f"has a change {'to the' if event.stat.startswith('next ') else 'of'} {noun.removeprefix('set ')}"
        )
    if event.stat == Placing.POSITION and (found := re.fullmatch("at (-?[0-9]+) ft", event.value)):
        return f"is now {place_words(int(found[1]))}"
    if event.stat == Placing.SIDE and event.other:
        return f"stops fighting for {m.text(event.other)}, but is still charmed and cannot act"
    words = _FOR_ONE_VALUE.get((event.stat, event.value))
    if not words and event.value == "none":
        return f"now has no {noun}"
    words = words or _FOR_ANY_VALUE.get(event.stat, "now has {noun}: {value}")
    return words.format(value=m.text(event.value), other=m.text(event.other or "somebody"), noun=noun)


def place_words(position: int) -> str:
    """Positions are counted from where the party began."""
    return f"at {position} ft" if position >= 0 else f"{-position} ft behind where the party began"


def stat_words(stat: str, value: str | None, notation: Notation) -> tuple[str, str | None]:
    """The name and the value of an `ac` or a `thac0`, as the table shows them."""
    name = "AC" if stat == "ac" else notation.attack_name
    if value is None or value == "none":
        return name, value
    return name, str(notation.ac(int(value))) if stat == "ac" else notation.attack_number(int(value))
