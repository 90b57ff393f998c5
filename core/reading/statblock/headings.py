"""Chooses, among the phrases before a run of fields, the one that names their monster."""

import re
from enum import IntEnum
from itertools import takewhile

from core.model.weapons import Armoury
from core.reading.labelled.scanner import Field, Phrase
from core.reading.statblock.counts import starts_counted
from core.reading.statblock.extras import read_item
from core.reading.statblock.names import Draft, can_be_name, find_in_prose, read_phrase, starts_group
from core.reading.statblock.titles import is_sentence, split_title

# Kinds of field. A monster has one of each in `ONCE`, so a second belongs to the next monster.
CHIEF = frozenset(("ac", "aac", "hd", "hp"))
ONCE = frozenset(("ac", "hd", "hp", "attacks", "damage", "move", "morale", "dex"))
STATS = ONCE | {"aac", "thac0", "level", "other", "save"}

# "Goblin Small, grotesque ...": a heading and its description, once the line break between them is lost.
_RUN_ON_HEADING = re.compile(
    r"((?:[A-Z][a-z]+,? ){0,3}[A-Z][a-z]+)(?: \([A-Za-z ]{1,20}\))? (?:[A-Z][a-z]*(?=,? [a-z0-9])|[0-9-]{1,5}')"
)
_UNKNOWN_FIELD = re.compile(r"[A-Z]{1,4}:? [-+]?[0-9]+")


class _Likeness(IntEnum):
    """How much a phrase looks like the heading of the fields that follow."""

    NONE = 0
    IN_A_SENTENCE = 1  # "Four orcs guard the door."
    AFTER_A_TITLE = 2  # "Room 3: mudman", on a line above
    ABOVE = 3  # "Mudman", on a line above
    BESIDE = 4  # "Mudman (AC 5"
    SURE = 5  # "3 mudmen (AC 5", or a known creature


def choose_heading(
    phrases: list[Phrase], fields: list[Field], last: set[str] | None, weapons: Armoury
) -> int | None:
    """Its place in `phrases`, or `None` if the fields go on with the last monster, whose kinds of field are `last`."""
    kinds = list(takewhile(lambda kind: kind not in ("name", "title"), (field.kind for field in fields)))
    if not phrases or not STATS.intersection(kinds):
        return None
    nearest = phrases[-1]
    likeness = [_likeness(phrase, weapons, nearest=phrase is nearest) for phrase in phrases]
    # Of two names the later is the heading, as the other is a title. Of two sentences, the first is.
    best = max(
        range(len(phrases)),
        key=lambda at: (likeness[at], -at if likeness[at] == _Likeness.IN_A_SENTENCE else at),
    )
    if last is not None and not last & STATS:  # it has only a name, and these may be its numbers
        return best if likeness[best] > _Likeness.IN_A_SENTENCE else None
    parted = bool(set(nearest.before) & set("\n;)"))
    opening = [kind for kind in kinds if kind in ONCE][: 2 if parted else 1]
    if last is None or (last.intersection(opening) and (CHIEF.intersection(kinds) or ";" in nearest.before)):
        return best if likeness[best] else None  # they are the first numbers, or repeat the last monster's
    # They could be more of the last monster's, so only a clear heading begins another.
    apart = parted or starts_group(nearest.text.removeprefix("and ")) or {"ac", "hd"}.intersection(kinds)
    if (
        likeness[best] == _Likeness.SURE
        and apart
        and (nearest.before.strip(" ") or starts_counted(nearest.text))
    ):
        return best
    introduces = set(nearest.after) & set(":([") and (parted or "," in nearest.before)
    return best if introduces and likeness[best] >= _Likeness.BESIDE and CHIEF.intersection(kinds) else None


def _likeness(phrase: Phrase, weapons: Armoury, *, nearest: bool) -> _Likeness:
    if ";" in phrase.after and (
        (";" in phrase.before and read_item(phrase.text, weapons))
        or (set(phrase.before) & set("(;") and _UNKNOWN_FIELD.fullmatch(phrase.text))
    ):
        return _Likeness.NONE  # it stands among the fields, as one of them
    before, *named = read_phrase(split_title(phrase.text, weapons)[1], weapons, has_stats=nearest)
    beside = nearest and not set(phrase.after) & set("\n.")
    if named and not before.unread and not is_sentence(phrase, named):
        if beside:
            return _Likeness.SURE if named[-1].evident else _Likeness.BESIDE
        return _Likeness.AFTER_A_TITLE if ": " in phrase.text else _Likeness.ABOVE
    if (before.unread or named) and name_in_sentence(phrase, weapons):
        return _Likeness.BESIDE if beside and "(" in phrase.after else _Likeness.IN_A_SENTENCE
    return _Likeness.NONE


def name_in_sentence(phrase: Phrase, weapons: Armoury) -> Draft | None:
    heading = _RUN_ON_HEADING.match(phrase.text)
    if heading and "(" not in phrase.after and can_be_name(heading[0]):
        return Draft(heading[1])
    return find_in_prose(phrase.text, weapons)
