"""Reads how many there are: `3 orcs`, `orc x3`, `2d4 orcs`, `a dozen orcs`."""

import re

from core.common.english import NUMBER_WORD, is_creature, number_of
from core.tables.bestiary import find_monster

AMOUNT = (
    r"(?:[0-9]{0,3}d[0-9]{1,3}(?: ?[-+] ?[0-9]{1,3})?|[0-9]{1,3}(?: ?- ?| to )[0-9]{1,3}"
    r"|[0-9]{1,3},[0-9]{3}|[0-9]{1,9})"
)
COUNT = rf"(?:[(\[{{]({AMOUNT})[)\]}}](?!\()|({AMOUNT})(?: ?[x×](?= )|×)?(?= |(?<=×))|({NUMBER_WORD})(?= ))"
_LEADING = re.compile(rf"{COUNT} ?(?:\([0-9]{{1,3}}\) )?", re.IGNORECASE)
_THE_SEVERAL = re.compile(r"(?:the|these|those|all) (?!one |1 |an? )", re.IGNORECASE)
_UNSPACED = re.compile(r"(?i)([0-9]{1,3})([a-z].*)")  # "6goblins"
_TRAILING = re.compile(rf"(?: x|×| \*) ?({AMOUNT})$", re.IGNORECASE)
_TRAILING_ROLL = re.compile(r"(?i) ([0-9]{1,2}[d-][0-9]{1,2}(?:\+[0-9])?)$")
_BRACKETED = re.compile(
    rf"[x×]? ?({AMOUNT})(?: ?[x×]| total| each| (?:fe)?males?| adults?)?|({NUMBER_WORD})", re.IGNORECASE
)


def read_count(text: str) -> int | str | None:
    found = _BRACKETED.fullmatch(text)
    if found is None:
        return None
    if found[2]:
        return number_of(found[2])
    amount = found[1].lower().replace(",", "").replace(" to ", "-").replace(" ", "")
    return int(amount) if amount.isdigit() else amount


def starts_counted(text: str) -> bool:
    return _LEADING.match(text.removeprefix("and ")) is not None


def take_count(text: str) -> tuple[int | str | None, str]:
    article = _THE_SEVERAL.match(text)
    if leading := _LEADING.match(text, article.end() if article else 0):
        return read_count(leading[1] or leading[2] or leading[3]), text[leading.end() :]
    if (unspaced := _UNSPACED.fullmatch(text)) and find_monster(unspaced[2]):
        return int(unspaced[1]), unspaced[2]
    if trailing := _TRAILING.search(text):
        return read_count(trailing[1]), text[: trailing.start()]
    if (rolled := _TRAILING_ROLL.search(text)) and is_creature(text[: rolled.start()]):
        return read_count(rolled[1]), text[: rolled.start()]
    return None, text
