"""The words for classes, spells, armour and supplies. Every reader looks them up here, however they are spaced."""

import re
from dataclasses import dataclass

from core.common.names import fold, matches
from core.model.creatures import Calling
from core.model.sheet import Supply
from core.tables import abilities
from core.tables.files import load_table

RACES = ("dwarf", "elf", "halfling")

_GAPS = re.compile(r"[ .\-]+")


@dataclass(frozen=True, slots=True)
class Armour:
    ac: int
    move: int


@dataclass(frozen=True, slots=True)
class SheetWords:
    prose: frozenset[str]
    small: frozenset[str]
    leading_on: frozenset[str]
    titles: frozenset[str]
    before_a_name: tuple[str, ...]
    before_a_thing: frozenset[str]
    places: tuple[str, ...]
    holders: frozenset[str]
    denials: frozenset[str]
    gone: tuple[str, ...]
    on_the_body: frozenset[str]
    not_weapons: frozenset[str]
    tools: frozenset[str]
    fittings: frozenset[str]
    comparing: frozenset[str]
    general: tuple[str, ...]
    carrying: tuple[str, ...]
    headings: tuple[str, ...]
    numerals: tuple[tuple[str, ...], ...]
    weapons: dict[str, tuple[str, ...]]
    level_titles: dict[Calling, tuple[str, ...]]
    other_classes: dict[Calling, tuple[str, ...]]
    armour: frozenset[str]


@dataclass(frozen=True, slots=True)
class Deeds:
    alone: dict[str, str]
    verbs: dict[str, str]


@dataclass(frozen=True, slots=True)
class _Words:
    remarks: tuple[str, ...]
    everyday_spells: tuple[str, ...]
    things: tuple[str, ...]
    callings: dict[Calling, tuple[str, ...]]
    stand_ins: dict[str, Calling]
    initials: dict[str, Calling]
    armour: dict[str, Armour]
    supplies: dict[Supply, tuple[str, ...]]
    flags: dict[str, tuple[str, ...]]
    deeds: Deeds
    sheets: SheetWords


def key(text: str) -> str:
    return _GAPS.sub("", text.casefold())


_WORDS = load_table("characters", _Words)
_CLASS_WORDS = {word: name for name, words in _WORDS.callings.items() for word in words} | _WORDS.stand_ins

PLAYED_SPELLS = tuple(abilities.SPELLS)
SPELLS = {key(word): name for name, row in abilities.SPELL_ROWS.items() for word in (name, *row.aliases)}
EVERYDAY_SPELLS = frozenset(map(key, _WORDS.everyday_spells))
REMARKS = frozenset(_WORDS.remarks)
CALLINGS = {key(word): name for word, name in _CLASS_WORDS.items()}
STAND_INS = frozenset(map(key, _WORDS.stand_ins))
DEEDS = _WORDS.deeds
SHEET_WORDS = _WORDS.sheets
PLAYED_AS = {key(word): name for name, words in SHEET_WORDS.weapons.items() for word in words}
INITIALS = _WORDS.initials
CLASS_PATTERN = "|".join(word.replace(" ", "[ -]?") for word in sorted(_CLASS_WORDS, key=len, reverse=True))
CLASS_NAME = re.compile(rf"(?<![\w'-])(?:{CLASS_PATTERN})(?![\w'])", re.IGNORECASE | re.ASCII)
LEVEL_BEFORE_CLASS = r"(?:([0-9]{1,2})(?:st|nd|rd|th)[ -]level|(?:level|lvl?)\.? ?([0-9]{1,2})) "
"""As in `3rd level cleric` and `lvl 3 cleric`. One of its two groups has the number."""
ARMOUR = {key(name): row for name, row in _WORDS.armour.items()}
SUPPLIES = {key(w + s): name for name, words in _WORDS.supplies.items() for w in words for s in ("", "s")}
FLAGS = {key(word): name for name, words in _WORDS.flags.items() for word in words}


def find_listed_spell(text: str) -> str | None:
    """As `find_spell`, for a sheet's list, which gear may follow: `rope` is not the start of `rope trick`."""
    return None if key(text) in _WORDS.things else find_spell(text)


def find_spell(text: str) -> str | None:
    """The spell that `text` names: in full, by a short name, or by a start, which means the first that fits."""
    if key(text) in SPELLS:
        return SPELLS[key(text)]
    starts = text.replace(".", " ")
    return next((name for name in matches(starts, PLAYED_SPELLS) if fold(name)[:3] == fold(text)[:3]), None)
