"""The limits of the language, and the words that a line's head and its body share."""

import re
from typing import get_args

from core.common.english import NUMBERS, is_creature, singular
from core.common.errors import Malformed
from core.common.names import clip
from core.model.creatures import Calling, Trait
from core.tables.bestiary import find_monster
from core.tables.conditions import find_condition
from core.tables.language.amounts import read_dice

MAX_LINE = 300
MAX_RESULTS = 6
MAX_USES = 99
MAX_MODIFIER = 20
MAX_LEVELS = 9
MAX_BROUGHT = 20
"""The most that one combatant can summon or split off in a fight."""

_NUMBERS = {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3, "both": 2, **NUMBERS}
NUMBER = rf"(?:[0-9]{{1,5}}|{'|'.join(sorted(_NUMBERS, reverse=True))})"
DICE = r"(?:[0-9]{0,3}d[0-9]{1,3}(?: ?[-+] ?[0-9]{1,3})?|[0-9]{1,4}(?:-[0-9]{1,4})?)"
COUNT = rf"(?:{DICE}|{NUMBER})"
LIST = re.compile(r",? (?:and|or) |, ?")

PERSON, CASTER, REGENERATING, ENGAGED = "person", "caster", "regenerating", "engaged"
_SORTS: dict[str, str] = {
    **{each: each for each in (*get_args(Trait), *get_args(Calling), PERSON, CASTER, REGENERATING, ENGAGED)},
    "spell user": CASTER,
    "spell caster": CASTER,
    "spellcaster": CASTER,
    "human": PERSON,
    "man": PERSON,
    "flier": "flying",
    "flyer": "flying",
    "were-creature": "lycanthrope",
}


class Unread(Malformed):
    """Some words of a line mean nothing in the language."""

    def __init__(self, words: str) -> None:
        super().__init__(
            f"“{clip(words)}” cannot be read as part of an ability. /bestiary show prints lines to copy."
        )


def number(word: str, most: int, what: str) -> int:
    value = _NUMBERS.get(word) or int(word)
    if not 1 <= abs(value) <= most:
        raise Malformed(f"{what} is from 1 to {most:,}, and “{word}” is not. Give a number that is.")
    return value


def how_many(word: str, most: int, what: str) -> str:
    """A `COUNT`, as dice."""
    dice = read_dice(str(_NUMBERS.get(word, word)))
    if dice.least < 0 or not 1 <= dice.most <= most:
        raise Malformed(f"{what} is from 1 to {most:,}, and “{word}” is not. Give a number that is.")
    return dice.text


def find_sort(words: str) -> str | None:
    """A sort of creature: a trait, a class, persons, casters, a condition, or a kind of monster such as dragons."""
    word = singular(re.sub(" (?:creatures?|monsters?)$", "", words))
    if word in _SORTS:
        return _SORTS[word]
    if monster := find_monster(words) or find_monster(word):
        return monster.name
    return word if word.isalpha() and is_creature(word) else find_condition(words)


def sorts(text: str) -> tuple[str, ...]:
    found = []
    for words in LIST.split(text):
        if (sort := find_sort(words)) is None:
            raise Unread(words)
        found.append(sort)
    return tuple(dict.fromkeys(found))
