"""The head of a whole sheet: the name, the class beside it, and titles that are neither."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from core.common.names import MAX_NAME
from core.reading import brackets
from core.reading.character.whole.scanner import is_prose
from core.reading.character.whole.tables import LABELS
from core.reading.vocabulary import CLASS_NAME, REMARKS, SHEET_WORDS, key

_BEFORE_A_NAME = re.compile(rf"(?i)^(?:{'|'.join(SHEET_WORDS.before_a_name)}) (?!(?:me|her|him|the)\b)")
_END_OF_A_NAME = re.compile(r" ?(?:[,;:|(\[]| [-/] )")
_DICE_OR_COINS = re.compile(r"(?i)\b[0-9]++(?:d[0-9]| ?[gsc]p\b)")

_WORD = r"[\w'-]++"
_A_NAME = rf"((?:{_WORD} ?){{1,3}}?)(?=[,.;:!(]|$|and |who )"
_NOT_A_PRONOUN = "(?!my |this |there |here )"
_INTRODUCED = re.compile(
    rf"(?im)\b(?:named|call (?:him|her)|meet|name is|character (?:is|was)) {_A_NAME}"
    rf"|^{_NOT_A_PRONOUN}((?:{_WORD} ){{1,4}}?)(?:is|was) (?:now )?an? "
)
_SPOKEN_OF = re.compile(rf"(?im)\bplaying {_A_NAME}|\A{_NOT_A_PRONOUN}({_WORD}) (?:is|was|has) ")


def name_told(text: str) -> str:
    """The name that a sentence gives: `Ann is a thief`, `I call her Ann`. `Ann was born` must speak of her again."""
    words = Counter(re.findall(_WORD, text.lower()))
    again = (name for name in _names(_SPOKEN_OF, text) if words[name.lower().split()[0]] > 1)
    return next(chain(_names(_INTRODUCED, text), again), "")


def _names(sentence: re.Pattern[str], text: str) -> Iterator[str]:
    names = (name_in(each[1] or each[2]) for each in sentence.finditer(text))
    return (name for name in names if name and not is_prose(name))


def is_a_title(text: str) -> bool:
    """Whether it names the page, as `Holmes D&D Cleric` does, and not the character."""
    return any(key(word).strip("():") in SHEET_WORDS.titles for word in text.split())


def is_all_class(text: str) -> bool:
    """As `Lawful dwarf fighter` is."""
    return all(
        word in REMARKS
        for word in re.findall(r"[^\W\d]+", CLASS_NAME.sub("", brackets.unbracket(text)[0] or text).lower())
    )


def cut_name(text: str) -> tuple[str, str]:
    name = _END_OF_A_NAME.split(text)[0]
    return name.strip(), text[len(name) :]


def name_in(title: str) -> str:
    """`Bruno` of `Bruno Lawful Fighter`, but all of `Bruno the Dwarf`. It is empty if this is no name."""
    words = cut_name(_BEFORE_A_NAME.sub("", title))[0][: 2 * MAX_NAME].split()
    if "the" not in map(str.lower, words):
        words = words[: next(at for at in range(len(words) + 1) if is_all_class(" ".join(words[at:])))]
    name = " ".join(words).strip(" =-")
    if LABELS.kind_of(name.lstrip("0123456789. ")) or not any(map(str.isalpha, name)):
        return ""
    if _DICE_OR_COINS.search(name):
        return ""
    is_a_sentence = (len(words) > 3 and is_prose(name)) or re.search(r"(?i)^(?:an?|i) |(?:^| )an?$|=", name)
    return "" if len(name) > MAX_NAME or is_a_sentence or is_a_title(title.split(",")[0]) else name
