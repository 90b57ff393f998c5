"""Effects that have yet to happen, in words, so that the referee can check what was understood."""

from collections.abc import Iterable

from bot.render.changes import stat_words
from bot.render.markup import count, escape
from bot.render.sheets import item_words
from core.common.english import listing
from core.model import effects
from core.model.effects import Effect
from core.model.options import differences, show
from core.model.sheet import PART_OF
from core.reading.character.enchantments import can_be_written
from core.tables.combat import stat_as_played
from core.tables.language import write_ability, write_body
from core.tables.notation import PLAIN, Notation

_PLACE = {
    "side": "over to the {}",
    "distance": "at {} ft",
    "from_foes": "{} ft from the other side",
    "back": "{} ft back",
    "hand": "{} in hand",
    "vantage": "position {}",
    "alias": "known as {}",
}
_SWITCHED = {
    (name, value): words
    for name, both in {
        "rear": ("to the rear", "to the front"),
        "above": ("above", "no longer above"),
        "mounted": ("mounted", "on foot"),
        "hidden": ("hidden", "out of hiding"),
        "behind": ("at the party's back", "in front of the party"),
    }.items()
    for value, words in zip(("on", "off"), both, strict=True)
} | {("alias", "none"): "known by the true name"}


def effect_line(effect: Effect, notation: Notation = PLAIN) -> str:
    return _line(*_parts(effect, notation))


def powers_lines(changes: Iterable[Effect]) -> list[str]:
    """The lines that these changes give and take away, which a report does not spell out."""
    whose: dict[str, list[str]] = {}
    for each in changes:
        if isinstance(each, effects.Rewrite) and "powers" in each.stats:
            whose.setdefault(_stat_words(each, "powers", PLAIN), []).append(each.who)
    return [_line(who, words) for words, who in whose.items()]


def _line(who: Iterable[str], words: str) -> str:
    return f"• **{escape(listing(tuple(who)))}**: {escape(words)}"


def _stat_words(effect: effects.Rewrite, stat: str, notation: Notation) -> str:
    if stat == "items":
        return f"items {item_words(effect.sheet) or 'none'}"
    if stat != "powers":
        value = show(stat_as_played(effect.sheet, stat, notation.rules))
        name, said = stat_words(stat, value, notation) if stat in ("ac", "thac0") else (stat, value)
        return f"{name} {said}"
    old, new = effect.was.powers if effect.was else (), effect.sheet.powers
    words = [
        f"{verb} “{write_ability(line) if can_be_written(line) else line.text or line.name}”"
        for verb, these, others in (("loses", old, new), ("gains", new, old))
        for line in these
        if line not in others and line.source != "worn"
    ]
    return "; ".join(words) or "powers as before"


def _parts(effect: Effect, notation: Notation) -> tuple[tuple[str, ...], str]:
    match effect:
        case effects.Hurt():
            return effect.who, f"{effect.dice} damage" + (
                f", half on a save against {effect.save}" if effect.save else ""
            )
        case effects.Mend():
            return effect.who, f"healed {effect.dice}"
        case effects.Afflict():
            lasting = (
                f" for {count(effect.rounds, 'round')}" if effect.rounds else " for good" * effect.for_good
            )
            return effect.who, effect.condition + lasting + (
                f", unless saved against {effect.save}" if effect.save else ""
            )
        case effects.Relieve():
            return effect.who, f"no longer {effect.condition}"
        case effects.CallSave():
            return effect.who, f"a save against {effect.against}" + (
                f" at {effect.bonus:+d}" if effect.bonus else ""
            )
        case effects.Boost():
            return effect.who, f"{effect.amount:+d} to the next {effect.roll}"
        case effects.CheckMorale():
            return effect.who, "a morale check" + (f" at {effect.bonus:+d}" if effect.bonus else "")
        case effects.LevelUp():
            return effect.who, "a level"
        case effects.Invoke():
            return effect.who, write_body(effect.ability)
        case effects.Rewrite():
            return (effect.who,), "; ".join(
                _stat_words(effect, stat, notation) for stat in effect.stats if stat not in PART_OF
            ) or "no change"
        case effects.Place():
            changed = differences(effects.Place(effect.who), effect)
            return effect.who, ", ".join(
                _SWITCHED.get((name, value)) or _PLACE.get(name, name + " {}").format(value)
                for name, value in changed.items()
            )
    return ("The fight",), effect.kind
