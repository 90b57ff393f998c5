"""Takes Markdown, HTML and broken lines out of a paste."""

import html
import re
import unicodedata

from core.common.english import is_creature, singular
from core.common.text import tidy
from core.reading.ornaments import without_emoji, without_message_marks, without_struck
from core.reading.statblock.columns import flatten_tables
from core.reading.statblock.counts import AMOUNT
from core.reading.statblock.extras import NATURAL
from core.reading.statblock.scanner import LABELS
from core.tables.files import load_table

_ENTITY = re.compile(r"&(?:[a-z]{2,8}[0-9]{0,2}|#[0-9]{1,5}|#x[0-9a-f]{1,4});")
_LONE_COUNT = re.compile(r"^([0-9]{1,3})\n([A-Z]?[a-z]{2,20}s)\b", re.MULTILINE)
_COUNT = re.compile(rf"(?i)(?:{AMOUNT}) ?[x×]? [^\W\d]")
_CELL = re.compile(r"([^|\n]{1,30}?) *+\|")
_BEFORE_FIELDS = re.compile(r"[\s,:(\[]{0,3}")
_STAT_LINE = re.compile(r"(?i)(?:[^\n]{0,30}?\b(?:ac|hd|hp)\b){2}")
# The emoji of animals, and of ogres, ghosts, wizards and the like.
_CREATURE = re.compile(
    "[\U0001f400-\U0001f43c\U0001f479-\U0001f47f\U0001f577\U0001f980-\U0001f9ae\U0001f9cc\U0001f9d9-\U0001f9df]"
)
_TABLE = load_table("markup", dict[str, list[tuple[str, str]]])
_REWRITINGS = {
    stage: [(re.compile(old.replace("<natural>", NATURAL), re.MULTILINE), new) for old, new in rows]
    for stage, rows in _TABLE.items()
}


def plain(text: str) -> str:
    """Capitals mark names and headings only where there are small letters too, so a text with none loses them."""
    text = without_message_marks(text)
    text = text.lower() if text.isupper() else text
    text = unicodedata.normalize("NFC", tidy(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text)))
    for pattern, replacement in _REWRITINGS["marks"]:
        text = pattern.sub(replacement, text)
    text = flatten_tables(without_emoji(without_struck(text, _leaves_no_orphans), _is_an_ornament))
    for pattern, replacement in _REWRITINGS["lines"]:
        text = pattern.sub(replacement, text)
    return _LONE_COUNT.sub(
        lambda found: found[0] if LABELS.kind_of(found[2]) else f"{found[1]} {found[2]}", text
    ).strip()


def _leaves_no_orphans(struck: re.Match[str]) -> bool:
    """The name stays in `~~Ogre~~ (AC 5)`, or its numbers would go to the monster before it."""
    text, words = struck.string, struck[0].strip("~ ")
    opens_an_entry = text[max(struck.start() - 2, 0) : struck.start()].rstrip(" ")[-1:] in ("", "\n", ";")
    is_a_name = not LABELS.label_at(words, 0) and any(map(str.isalpha, words))
    fields = _BEFORE_FIELDS.match(text, struck.end())
    return not (opens_an_entry and is_a_name and fields and LABELS.label_at(text, fields.end()))


def _is_an_ornament(emoji: re.Match[str]) -> bool:
    """As it is after a plural, or before a count, a label or a column's heading. Any other may be part of a name."""
    text, start, end = emoji.string, emoji.start(), emoji.end()
    word = text[max(start - 30, 0) : start].rstrip(" ").rpartition(" ")[2]
    if _COUNT.match(text, end) or (is_creature(word) and singular(word) != word):
        return True
    after_a_word = text[max(start - 2, 0) : start].rstrip(" ")[-1:].isalpha()
    is_a_creature = _CREATURE.match(emoji[0]) or is_creature(emoji[0].strip(": "))
    if not start or after_a_word or (is_a_creature and _STAT_LINE.match(text, end)):
        return False
    cell = _CELL.match(text, end)
    return bool(LABELS.label_at(text, end) or (cell and LABELS.kind_of(cell[1])))
