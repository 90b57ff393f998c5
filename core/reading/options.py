"""Reads changes to the options of a frozen dataclass, such as `Rules`."""

import re
from collections.abc import Iterable
from dataclasses import fields, replace
from itertools import takewhile
from typing import TYPE_CHECKING, TypeVar

from core.common.errors import Malformed
from core.common.names import clip, fold, matches, pick
from core.model.options import SWITCH, choices, show
from core.model.rules import Rules
from core.tables.presets import OTHER_NAMES

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")

# Every later option was added to `Rules` after its field `preset`.
_OF_THE_FIRST_RELEASE = tuple(takewhile(lambda name: name != "preset", (each.name for each in fields(Rules))))
_SAID = {
    "yes": "on",
    "true": "on",
    "no": "off",
    "false": "off",
    "50/50": "fifty-fifty",
    "50 50": "fifty-fifty",
    **dict.fromkeys(("bx", *OTHER_NAMES), "1981"),
}


def _pick_option(text: str, offered: Iterable[str]) -> str:
    """A short form keeps the meaning that it had in release 1.0.0, whatever options have been added since."""
    first = [name for name in matches(text, offered) if name in _OF_THE_FIRST_RELEASE]
    return first[0] if len(first) == 1 else pick(text, offered, "option")


def set_option(options: T, name: str, value: object) -> T:
    offered = choices(type(options))
    name = _pick_option(name, offered)
    said = show(value)
    word = pick(_SAID.get(fold(said), said), offered[name], f"value of {name}")
    return replace(options, **{name: offered[name][word]})


def read_options(options: T, text: str) -> T:
    """Apply text such as `order chainmail, morale on, dice_off = off`."""
    offered = choices(type(options))
    for part in filter(str.strip, re.split(r"[,;\n]", text)):
        words = fold(re.sub(r"[=:]", " ", part)).split()
        name = next((n for n in sorted(offered, key=len, reverse=True) if _starts(words, n)), None)
        if name is None:
            name, value = _pick_option(words[0] if words else part, offered), " ".join(words[1:])
        else:
            value = " ".join(words[len(fold(name).split()) :])
        if not value and offered[name] != SWITCH:
            raise Malformed(f"“{clip(part.strip())}” needs a value.", (f"{name} {v}" for v in offered[name]))
        options = set_option(options, name, value or "on")
    return options


def _starts(words: list[str], name: str) -> bool:
    parts = fold(name).split()
    return words[: len(parts)] == parts
