"""Finds the names of saved monsters and encounters in what a referee typed.

A name may be anything, and the reader of monsters would take `Orc (elite)` or `Skeleton with bow` apart.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from core.common.english import NUMBERS, singular
from core.common.errors import Malformed, Refusal
from core.common.names import fold
from core.model.sheet import MAX_COMBATANTS
from core.model.weapons import Armoury
from core.reading.monsters import MAX_TEXT, Reading, read_monsters
from core.tables.bestiary import find_monster, name_key
from core.tables.notation import Notation

_WORD = re.compile(r"[^\W\d_]+|\d+")
_OPENS = r"(?:^|[;\n,+&]|\b(?:and|plus))[\s*•>|-]*"
_BEFORE_A_MONSTER = re.compile(rf"(?i){_OPENS}(?:(?:[0-9][0-9d+-]*|{'|'.join(NUMBERS)}|an?|the) ?[x×]? *)?\Z")
_BEFORE_AN_ENCOUNTER = re.compile(r"(?i)(?:^|[;\n]|(?P<joint>[,+&]|\b(?:and|plus)))\s*\Z")
_AFTER_AN_ENCOUNTER = re.compile(
    r"(?i)[ \t.\r]*(?:\Z|(?=;|\n(?!\W*(?:ac|hd|armou?r|hit)\b))|(?P<joint>,(?= *(?:[0-9]|an? ))|[+&]|(?:and|plus)\b))"
)
_LOOK_BACK = 40


def _words(text: str) -> tuple[str, ...]:
    return tuple(singular(fold(word)) for word in _WORD.findall(text))


def is_same_name(one: str, other: str) -> bool:
    """Whether a referee who types the one could be given the other."""
    return name_key(one) == name_key(other) or _words(one) == _words(other) != ()


@lru_cache(maxsize=4096)
def _read_as(name: str) -> tuple[str, ...]:
    """The monsters that the reader finds in a name."""
    try:
        return tuple(group.name for group in read_monsters(name).groups)
    except Refusal:
        return ()


def calls_a_stock_monster(name: str) -> bool:
    """Whether a referee who has never heard of the saved thing might type this, as with `orc with spear`."""
    return any(find_monster(each) for each in (name, *_read_as(name)))


def _mentions(text: str, names: Iterable[str]) -> Iterator[tuple[int, int, str]]:
    """Where each name stands, in any case and number. Of two that begin at one word, the longer comes first."""
    by_words = {words: name for name in names if (words := _words(name))}
    lengths, firsts = sorted(set(map(len, by_words)), reverse=True), {words[0] for words in by_words}
    tokens = list(_WORD.finditer(text)) if by_words and len(text) <= MAX_TEXT else []
    words = tuple(singular(fold(each[0])) for each in tokens)
    for at in (at for at, word in enumerate(words) if word in firsts):
        for length in lengths:
            if at + length <= len(words) and (name := by_words.get(words[at : at + length])):
                marks = re.split(r"[^\W_]+", name)
                start, end = tokens[at].start(), tokens[at + length - 1].end()
                start -= len(marks[0]) if text.endswith(marks[0], 0, start) else 0
                end += len(marks[-1]) if text.startswith(marks[-1], end) else 0
                span = text[start:end]
                if not re.search("[;\n]", span) and span.count("(") - span.count(")") == 0:
                    yield start, end, name


def with_encounters(text: str, encounters: Mapping[str, str]) -> str:
    """The text with the foes of each saved encounter in place of its name. One may name another."""
    left = MAX_COMBATANTS

    def expand(text: str, known: Mapping[str, str]) -> str:
        nonlocal left
        whole = [(0, len(text), name) for name in known if fold(name) == fold(text)]
        parts, done = [], 0
        for start, end, name in whole or _mentions(text, known):
            before = _BEFORE_AN_ENCOUNTER.search(text, max(0, start - _LOOK_BACK), start)
            after = _AFTER_AN_ENCOUNTER.match(text, end)
            if start < done or not (before and after):
                continue
            if (left := left - 1) < 0:
                raise Malformed(f"That names over {MAX_COMBATANTS} encounters. Bring fewer.")
            others = {each: foes for each, foes in known.items() if each != name}
            parts += [text[done : before.start("joint")], "; "] if before["joint"] else [text[done:start]]
            parts += [expand(known[name], others), ";" if after["joint"] else ""]
            done = after.end()
        return "".join((*parts, text[done:]))

    return expand(text, encounters)


def read_with_names(
    text: str, saved: Iterable[str], weapons: Armoury, notation: Notation, ascending: bool | None
) -> Reading:
    """As `read_monsters`. A saved name that it would misread is replaced by one plain word while it reads."""
    stand_ins: dict[str, str] = {}
    parts, done = [], 0
    for start, end, name in _mentions(text, saved):
        calls = (text[start:end], f"2 {text[start:end]}")
        misread = any(tuple(map(name_key, _read_as(call))) != (name_key(name),) for call in calls)
        if start >= done and misread and _BEFORE_A_MONSTER.search(text, max(0, start - _LOOK_BACK), start):
            letters = "".join(chr(ord("a") + int(digit)) for digit in str(len(stand_ins)))
            parts += [text[done:start], stand_ins.setdefault(name, f"Zyx{letters}k")]
            done = end

    def restored(words: str) -> str:
        names = {word.casefold(): name for name, word in stand_ins.items()}
        return re.sub("(?i)zyx[a-j]+k", lambda found: names.get(found[0].casefold(), found[0]), words)

    try:
        reading = read_monsters("".join((*parts, text[done:])), weapons, notation, ascending=ascending)
    except Malformed as error:
        raise Malformed(restored(error.message), error.choices) from None
    return replace(
        reading,
        groups=tuple(replace(each, name=restored(each.name)) for each in reading.groups),
        unread=tuple(map(restored, reading.unread)),
    )
