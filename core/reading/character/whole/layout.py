"""Makes plain lines of a whole sheet: no markup, boxes or tables, and each value after its label."""

import html
import re
from itertools import pairwise

from core.common.english import NUMBERS
from core.common.text import tidy
from core.reading.character.quoting import BBCODE, unadorned
from core.reading.character.stats import LABEL
from core.reading.character.whole import tables
from core.reading.vocabulary import CLASS_PATTERN, SHEET_WORDS
from core.tables.files import load_table

BOX = re.compile("[\u2500-\u257f]|\\+[-=]{5}")

_FILLINGS = {
    "<label>": LABEL.pattern,
    "<heading>": "|".join(SHEET_WORDS.headings),
    "<score>": tables.SCORE_LABEL,
    "<class>": CLASS_PATTERN,
    "<bbcode>": BBCODE.pattern.removeprefix("(?i)"),
}
_SPELLINGS = {
    stage: [
        (re.compile(re.sub("<[a-z]{5,}>", lambda name: _FILLINGS[name[0]], old), re.I | re.M), new)
        for old, new in pairs
    ]
    for stage, pairs in load_table("sheet_spellings", dict[str, list[tuple[str, str]]]).items()
}
_LEVELS = {word: n for words in (NUMBERS, *SHEET_WORDS.numerals) for n, word in enumerate(words, 1)}
_LEVEL_IN_WORDS = re.compile(
    rf"(?i)\b(?:(?:level|lvl)[ :]+({'|'.join(_LEVELS)})\b(?! spell| can)"
    rf"|({'|'.join(SHEET_WORDS.numerals[0])})[ -]level|(?<!-)({'|'.join(NUMBERS)})(?= hit points| hp))"
)
_RULE = re.compile(r"[_.]{3,}+|[-=~]{3,}+|[\u2500-\u257f^]")
_ROW_OF_NUMBERS = re.compile(
    r"(?i)\b(?:[a-z][a-z0-9]*+[ :|]++)?(?:[+-]?[0-9]{1,2}+[ |]++){2,30}+(?:-?[0-9]{1,2}\b)?"
)


def plain_lines(text: str) -> list[str]:
    """A line of a list begins with `- `. Each cell of a box has a line, and those of a table are parted by `|`."""
    text = unadorned(tidy(html.unescape(text)))
    text = "\n".join(line.rstrip(" ") for line in text.strip().split("\n"))
    run_together = text.count("\n") < 2 or max(map(len, text.split("\n"))) > max(0.8 * len(text), 200)
    stages = ("before_bold", "markup", "lost_breaks") if run_together else ("markup",)
    lines = respelt(text, *stages, "bullets").split("\n")
    # A rule stays as long as it was, so that the cells of a box stay above each other.
    bare = [respelt(_RULE.sub(lambda rule: "|" * len(rule[0]), line), "emphasis") for line in lines]
    boxed = [bool(BOX.search(line)) for line in lines]
    rows = zip(
        tables.label_cells(list(tables.keep_spells(tables.keep_results(bare))), boxed), boxed, strict=True
    )
    lines = [each for cells, box in rows for each in (cells if box else [tables.join_cells(cells)])]
    lines = tables.label_lines(tables.label_from_below("\n".join(lines)).split("\n"))
    text = tables.label_initials(tables.label_runs("\n".join(lines)))
    text = _LEVEL_IN_WORDS.sub(_in_figures, respelt(text, "wording"))
    return [line.strip() for line in _ROW_OF_NUMBERS.sub(_unless_counting, text).split("\n")]


def respelt(text: str, *stages: str) -> str:
    for pattern, plain in (pair for stage in stages for pair in _SPELLINGS[stage]):
        text = pattern.sub(plain, text)
    return text


def _in_figures(found: re.Match[str]) -> str:
    n = _LEVELS.get((found[1] or found[2] or found[3]).lower())
    return found[0] if n is None else str(n) if found[3] else f"level {n}"


def _unless_counting(found: re.Match[str]) -> str:
    """`AC 9 8 7` is the head of a table of rolls to hit. Under any other label, it takes a longer row."""
    numbers = map(int, re.findall(r"(?<!\w)-?[0-9]+", found[0]))
    steps = [abs(after - before) == 1 for before, after in pairwise(numbers)]
    of_armour = tables.LABELS.kind_of(re.split("[ :|]", found[0])[0]) == "ac" and all(steps)
    return " " if sum(steps) >= (2 if of_armour else 5) else found[0]
