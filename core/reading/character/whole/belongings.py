"""Finds the weapons, armour, supplies and spells in the lists of a whole sheet, whatever is written beside them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from core.common.errors import Refusal
from core.model.weapons import Armoury
from core.reading import brackets, vocabulary
from core.reading.character.counts import split_count
from core.reading.character.fields import read_fields
from core.reading.character.items import (
    AFTERTHOUGHT,
    CARRIED,
    MAX_PHRASE,
    Item,
    find_armour,
    find_item,
    find_shield,
    is_gone,
)
from core.reading.character.lines import spell_name
from core.reading.character.whole.layout import respelt
from core.reading.vocabulary import PLAYED_AS, SHEET_WORDS, key

_COMMA = re.compile(rf"(?i),(?!(?<=[0-9],)[0-9]{{3}}| ?(?:{AFTERTHOUGHT.pattern.removeprefix('(?i)')}))")
_WORD = re.compile(r"(?i)(?<![\w'])(?:[^\W\d_]+|2(?=[ -]?h))")
_ARMOUR_OR_MAGIC = re.compile(
    rf"(?i)(?:[a-z]+ )?(?:{'|'.join(vocabulary.ARMOUR)}|ring|shield|buckler)[a-z -]*"
    r"|(?:potion|scroll|wand|staff|cloak)s? of (?!.* of\b)[a-z' -]+"
)
_COUNT_BEFORE = re.compile(r"(?i)(?:^|[ (])[x×]?([0-9]{1,3}) ?[x×)]? ?(?:\+[0-9] )?(?:[a-z']{3,} ){0,2}$")
_COUNT_AFTER = re.compile(r"(?i)(?:\b[x×] ?|qty:? ?|\((?=[0-9]+(?:\)| [a-z]{4})))([0-9]{1,3})\b")
_BONUS_BEFORE = re.compile(r"(?:^|[ (])(\+[1-5]) (?:[^\W\d]+ )?$")
_BONUS_AFTER = re.compile(r"(?i)(?: of [a-z ]{1,20}?)? ?(?:\(([+-][1-5])\)|([+-][1-5])(?![0-9d/]| ?ac\b))")
# On a whole sheet this is the wielder's bonus, and not the weapon's.
# So is one that is more than the damage has: "Sword +3 (1d8+2)".
_TO_HIT = re.compile(
    r"(?i) ?[+-][0-9](?: (?:to[ -])?hit| atk| attack|(?= ?/| \(?[0-9]?d[0-9]++(?!\+)))"
    + "".join(rf"| ?\+{n}(?= \(?[0-9]?d[0-9]++\+[1-{n - 1}]\b)" for n in range(2, 10))
)
# "Shield (+1)" and "scale -3" say what they do to AC, and are not magic.
_WORTH_AS_ARMOUR = re.compile(
    rf"(?i)\b({'|'.join(sorted({*vocabulary.ARMOUR, *SHEET_WORDS.armour, 'shield'}))}) (?:\([+-][0-9]\)|-[0-9]\b)"
)
_OF_A_BOW = re.compile(
    r"(?i)(?:^|(?<=[0-9] ))(?:(?:short|long|light|heavy) ?)?(?:cross)?bow (?=arrow|quiver|quarrel|bolt)"
)
_TREATED_AS = re.compile(r"(?i)^(?:treat(?:ed)? |counts? |used )?as (?:an? )?")
_LENGTH = re.compile(r"(?i)[0-9] ?(?:'|ft\b|feet\b)")
_MOST_OF_A_WEAPON, _LONGEST_NAME, _MOST_NAMED = 6, 4, 40


def parts_of(phrase: str) -> list[str]:
    """Cut at its commas, but for that of `Axe, battle`, which is turned round."""
    return brackets.split(respelt(phrase, "gear"), _COMMA)


def are_allowed(phrase: str) -> bool:
    """Whether these are the weapons that a class may use: a bare list in the plural, or a long one from A to Z."""
    words = phrase.lower().split(", ")
    in_order = len(words) > 4 and words == sorted(words) and not re.search("[0-9(]", phrase)
    return in_order or bool(re.match("(?i)(?:[a-z ]+s, ){3}", phrase))


def things_in(part: str, weapons: Armoury, *, listed: bool) -> list[Item]:
    """If it is `listed` as gear, a `footman's mace` is a mace. Elsewhere its name may have no unknown word."""
    part = _OF_A_BOW.sub("", _WORTH_AS_ARMOUR.sub(r"\1", _TO_HIT.sub("", part)))
    if not re.search(r"[^\W\d]{3}", part):
        return []
    if exact := _exactly(part, weapons):
        return [_counted(item, part, weapons) for item in exact]
    things = list(_named(part, weapons, listed=listed))
    outside, asides = brackets.unbracket(part)
    if len(things) == 1 and any(map(is_gone, asides)):
        return []
    words = set(outside.lower().split())
    things = [item for item in things if not (item.value == "hammer" and words & SHEET_WORDS.tools)]
    if listed and not things:  # "1d8 (sword) or 1d6 (bow)"
        return [item for aside in asides[:2] for item in _with_aside([], words, aside, weapons)]
    for aside in asides[:2] * bool(things):
        things = _with_aside(things, words, aside, weapons)
    return things


def _exactly(part: str, weapons: Armoury) -> list[Item]:
    """What it gives if it reads as a typed line would. `Shield 100` has a weight, and is no hundred spells."""
    with suppress(Refusal):
        if len(part) < MAX_PHRASE and part.count(" ") < 12 and key(part) not in SHEET_WORDS.not_weapons:
            fields = read_fields(part, weapons)
            doubtful = any(item.kind == "spell" and (item.count or not item.typed) for item in fields.items)
            arms = len(fields.of("weapon"))  # not two of "arbalest crossbow", nor one of "arrows (long bow)"
            twice = arms > 1 or (arms and "(" in part and fields.items[0].kind == "supply")
            return (
                [] if fields.unread or fields.numbers or fields.words or doubtful or twice else fields.items
            )
    return []


def _with_aside(things: list[Item], words: set[str], aside: str, weapons: Armoury) -> list[Item]:
    """Brackets may say what a thing holds, or what it is: `backpack (dagger, oil)`, `Biter (sword +1)`."""
    parts = [each.strip() for each in aside.split(",")[:12]]
    held = CARRIED if words & SHEET_WORDS.holders else ("supply",)
    if inside := [item for each in parts for item in _exactly(each, weapons) if item.kind in held]:
        return [item for item in things if item.value not in {each.value for each in inside}] + inside
    name = _TREATED_AS.sub("", parts[0])
    arms = [item for item in _named(name, weapons, listed=True) if item.arm][:1]
    if not arms or len(name.split()) > _LONGEST_NAME or words & (SHEET_WORDS.denials | SHEET_WORDS.fittings):
        return things
    if " in " in name.lower():  # "staff (dagger in her boot)"
        return things + arms
    return arms if all(key(item.typed) in (*PLAYED_AS, *SHEET_WORDS.general) for item in things) else things


@lru_cache(maxsize=8)
def _keys(rows: tuple[tuple[str, ...], ...]) -> frozenset[str]:
    names = {key(name) for row in rows for name in row} | {*PLAYED_AS, *SHEET_WORDS.not_weapons, "knive"}
    return frozenset({*names, *(f"{name}s" for name in names), *vocabulary.SUPPLIES})


def _names(text: str, weapons: Armoury) -> Iterator[tuple[int, int]]:
    """Where each thing is named, outside brackets. The longest name that fits is taken."""
    keys = _keys(tuple((name, *row.aliases) for name, row in weapons.items()))
    words, reached = list(_WORD.finditer(brackets.masked(text))), 0
    for at, first in enumerate(words):
        for last in reversed(words[at : at + _LONGEST_NAME + 1]) if first.start() >= reached else ():
            name = text[first.start() : last.end()]
            if key(name) in keys or (_ARMOUR_OR_MAGIC.fullmatch(name) and _is_armour_or_magic(name, weapons)):
                yield first.start(), (reached := last.end())
                break


def _is_armour_or_magic(name: str, weapons: Armoury) -> bool:
    return bool(
        find_item(name, weapons) if " of " in name.lower() else find_armour(name) or find_shield(name)
    )


def _named(text: str, weapons: Armoury, *, listed: bool) -> Iterator[Item]:
    """Each thing in a text that may lack its commas, unless the words beside it make it something else."""
    spans = [
        (0, 0),
        *islice(_names(text if listed else text[:MAX_PHRASE], weapons), _MOST_NAMED),
        (len(text), 0),
    ]
    for (_, last), (start, end), (following, _) in zip(spans, spans[1:], spans[2:], strict=False):
        head, name, tail = text[last:start][-60:], text[start:end], text[end:following][:80]
        before = _WORD.findall(re.sub(r"\b(?:an?|and|the|x)\b", "", brackets.unbracket(head)[0].lower()))
        beside = "".join(re.findall(r"^ ([^\W\d_]{2,})", tail.lower()))
        if not (listed or last) and (
            set(before) - SHEET_WORDS.before_a_thing or beside not in ("", *SHEET_WORDS.places)
        ):
            return
        if item := _thing(head, name, tail, weapons, first=not last):
            alone = not (last or following < len(text))
            if not _is_something_else(item, before[-4:], beside, tail, alone=alone):
                yield _counted(item, head + name + tail, weapons)


def _thing(head: str, name: str, tail: str, weapons: Armoury, *, first: bool) -> Item | None:
    """With its bonus, its silver and its number."""
    if key(name).removesuffix("s") in SHEET_WORDS.not_weapons:
        return None
    plain = find_item(name, weapons)
    known = name if plain else PLAYED_AS.get(key(name)) or PLAYED_AS.get(key(name).removesuffix("s"), "")
    found = (first and _BONUS_BEFORE.search(head)) or _BONUS_AFTER.match(tail)
    bonus = "".join(filter(None, found.groups())) if found else ""
    silver = "silver " * bool(
        re.search(r"(?i)silver(?:ed|[ -]tipped)? $", head) or tail.lower().startswith(" (silver")
    )
    spellings = dict.fromkeys((f"{silver}{known} {bonus}".strip(), known))
    if not (item := next(filter(None, (find_item(each, weapons) for each in spellings)), None)):
        return None
    before = _COUNT_BEFORE.search(head)
    bare = None if item.arm else re.match(r":? ([0-9]{1,3})\b", tail)
    count = (first and before) or _COUNT_AFTER.search(tail) or before or bare
    counts = count and item.kind in ("weapon", "supply", "magic")
    return replace(item, typed=name, count=int(count[1]) if count and counts else item.count)


def _is_something_else(item: Item, before: list[str], beside: str, tail: str, *, alone: bool) -> bool:
    """As `leather boots`, `a chain of 10 ft`, `oil lamp`, `bow string` and `amulet with a sword on it` are."""
    fitting = beside.removesuffix("s") in SHEET_WORDS.fittings and not re.search("[0-9][dD][0-9]", tail)
    if fitting or SHEET_WORDS.denials & {*before, beside} or is_gone(tail) or tail.lower().startswith("'s"):
        return True
    if item.kind == "armour" and not re.search(
        "|".join(SHEET_WORDS.armour), f"{item.typed} {beside}".lower()
    ):
        return not alone or beside not in ("", *SHEET_WORDS.places) or bool(_LENGTH.search(tail))
    if item.kind == "supply":
        describes = item.typed.lower() in ("stone", "missile")  # a weight, or a kind of weapon
        return describes or not (item.count or beside in ("", *SHEET_WORDS.places))
    is_magic = item.value == "staff" and beside == "of"
    return is_magic or bool(item.arm and SHEET_WORDS.comparing.intersection(before[-1:]))


def _counted(item: Item, part: str, weapons: Armoury) -> Item:
    """The 50 of `Battle axe 50` is its weight, and the 30 of `Sling (30)` its stones."""
    if (
        item.arm is None
        or item.count is None
        or re.search(r"(?i)[0-9] ?[x×] |(?:[x×]|qty:?) ?[0-9]|^\D*$", part)
    ):
        return item
    several = re.search(r"(?i)[a-z]s\b", item.typed) or (
        weapons[item.value].thrown and re.search(r"^[0-9]|\(", part)
    )
    return item if several and 0 < item.count <= _MOST_OF_A_WEAPON else replace(item, count=None)


def spell_in(part: str) -> tuple[str, int | None]:
    """The name, as the tables have it if they do, and the number of `Sleep x2: puts foes to sleep`."""
    head = re.split(r"(?i) ?[:\[]| - | ?\((?!x?[0-9]\))", re.sub("(?i)^and ", "", part))[0]
    name, count = split_count(head, bare=False)
    return spell_name(name), count and min(count, 9)
