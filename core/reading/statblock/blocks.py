"""Finds a book's blocks: runs of lines that each begin with a label, under a title.

Within a block a value is the rest of its line, so no word in it can be taken for a monster, a weapon or a distance.
"""

import re
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from core.common.english import KINDS, PROSE, is_creature
from core.common.names import MAX_NAME
from core.reading.brackets import masked, unbracket
from core.reading.labelled.labels import Label
from core.reading.labelled.scanner import EDGE, Field
from core.reading.monster_words import WORDS
from core.reading.statblock.names import starts_group
from core.reading.statblock.scanner import LABELS, SPELL_LEVEL, read_row

BULLET = re.compile(r"(?:[-•*·▪●◦|]|#{1,6}(?! app| att))(?: |$)", re.IGNORECASE)
_SENTENCE = re.compile(r"(?: \S+){5}(?<!\bft)[.!?]\)?$", re.IGNORECASE)
_SHORT_SENTENCE = re.compile(r"[^0-9 ]+(?: [^0-9 ]+){3,}\.")
_UNFINISHED = re.compile(r"(?:[,;/+×&]|\b(?:and|or|to|plus)|\([^()]{0,80})$", re.IGNORECASE)
_UNKNOWN_ROW = re.compile(r"(?=.*[0-9(]).{1,35}")  # "Stride 2", or a piece of a column
_PATH = re.compile(r"(?i)^(?:monsters?|images?|img)/(?:\w+/)*")
_ANOTHER_LABEL = re.compile(r"(?i)[a-z] ?:|[,;|] (?:ac|hd|hp|ml|mv)\b| (?:ac|hd|ml|mv) [0-9]")
# Where one column's value ends and the next begins, when only a space parts them.
_NEXT_CELL = re.compile(
    r"(?i)(?<![,;/+&x×])(?<!\bor)(?<!\band)(?<!\bto)(?<!\bplus) (?=-?[0-9])|(?<=\)) (?!or |and |plus )(?=[a-z])"
)
_TWICE = re.compile(r"(?i).*?\b([a-z]{3,})(?=[a-z])(?=\1|.*\b\1\b)")  # "Bee, GiantGiant Bee"
_LONGEST_TITLE = 120
_MOST_BETWEEN = 12  # lines with no label, between two that have one
_MOST_ABOVE = 40  # lines from a title to its block


@dataclass(slots=True)
class _Row:
    label: Label
    text: str  # the whole of it, with any lines that it runs on to

    @property
    def value(self) -> str:
        return self.text[self.label.end :].strip(" |")

    @property
    def key(self) -> str:
        """A block has one row of each."""
        repeats = self.label.kind in ("other", "special")
        return self.text[: self.label.end].lower() if repeats else self.label.kind


@dataclass(slots=True)
class Block:
    start: int  # its lines
    end: int
    rows: list[_Row] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)  # those of its rows
    strays: list[str] = field(default_factory=list)  # lines within it that belong to no label
    title: str = ""
    title_at: int | None = None
    fields: list[Field] = field(default_factory=list)

    def has(self, *kinds: str) -> bool:
        return any(row.label.kind in kinds and not row.text.endswith((",", ";")) for row in self.rows)


def bare(line: str) -> str:
    """Without its bullet, or its marks as a heading."""
    return line[bullet.end() :] if (bullet := BULLET.match(line)) else line


def find_blocks(lines: list[str]) -> list[Block]:
    blocks: list[Block] = []
    plain = [bare(line) for line in lines]
    at = 0
    while at < len(lines):
        block = _run_from(plain, at)
        chief = block.has("ac", "aac") + block.has("hd") + (block.has("attacks") and block.has("move"))
        if chief > 1 and not (
            at and re.search(r"\([^()]*$", lines[at - 1][-100:]) and ")" in lines[block.end - 1]
        ):
            _finish(block, lines, blocks[-1].end if blocks else 0)
            blocks.append(block)
        at = max(block.end, at + 1)
    return blocks


def _run_from(lines: list[str], start: int) -> Block:
    """The rows from this line on. There are none unless it begins with a label."""
    block = Block(start, start)
    between: list[str] = []  # lines with no label, which are the block's if another row follows
    at = start
    while at < len(lines) and len(between) <= _MOST_BETWEEN:
        line, at = lines[at], at + 1
        label = LABELS.heading(" ".join(lines[at - 1 : at + 1]), surely=not block.rows) if line else None
        if label and label.end > len(line) + 1:  # the label itself is cut in two
            line, at = f"{line} {lines[at]}", at + 1
        row = _Row(label, line + " " * (label.end > len(line))) if label else None
        set_apart = block.rows and not (row or lines[at - 2] or _goes_on(block.rows[-1], line))
        ends = _ends_before(block, row, line, after_a_gap=bool(between)) or (set_apart and _rank(line) > 1)
        is_new = block.rows and not (between or (row and row.key in block.keys))
        if ends and not (is_new and _rows_follow(block, lines[at : at + _MOST_ABOVE])):
            break
        if row:
            for each in between:
                if _goes_on(block.rows[-1], each):
                    block.rows[-1].text += "\n" + each
                else:
                    block.strays.append(each)
            block.rows.append(row)
            block.keys.add(row.key)
            block.end, between = at, []
        elif line and not between and _is_unfinished(block.rows[-1], line):
            block.rows[-1].text += " " + line
            block.end = at
        elif line:
            between.append(line)
    return block


def _ends_before(block: Block, row: _Row | None, line: str, *, after_a_gap: bool) -> bool:
    """Whether this line is no part of the block, but prose or the start of the next."""
    if _SENTENCE.search(line[-200:]) or (row.key in block.keys if row else not block.rows):
        return True
    if not {"ac", "hd"} <= block.keys:
        return False
    if _SHORT_SENTENCE.fullmatch(line):
        return True
    if row:
        return after_a_gap and line[0].islower() and block.rows[0].text[0].isupper()
    is_prose = len(line.split()) > 6 and bool(PROSE.intersection(line.split()))
    return not _is_unfinished(block.rows[-1], line) and (
        is_prose or (not after_a_gap and _rank(line) > 1 and not _goes_on(block.rows[-1], line))
    )


def _rows_follow(block: Block, lines: list[str]) -> bool:
    """Whether these lines begin with more rows of the block, and not with those of another."""
    labels = ((LABELS.heading(line, surely=True), line) for line in lines if line)
    known = takewhile(lambda each: each[0] or _UNKNOWN_ROW.fullmatch(each[1]), labels)
    rows = [_Row(label, line) for label, line in known if label]
    short = [row for row in rows if not row.text.endswith(".")]
    return bool(short) and not any(row.key in block.keys for row in short)


def _is_unfinished(row: _Row, line: str) -> bool:
    more_spells = row.label.kind == "spells" and SPELL_LEVEL.match(line)
    return bool(not row.value or _UNFINISHED.search(row.text[-90:]) or more_spells)


def _goes_on(row: _Row, line: str) -> bool:
    """Whether a line with no label is more of the value above it."""
    if _is_unfinished(row, line):
        return True
    one_more_attack = row.label.kind == "attacks" and "(" in line
    return not ((line[:1].isupper() and not one_more_attack) or re.match(r"[^:(]{1,30}: |=|[0-9]+ \|", line))


def _finish(block: Block, lines: list[str], floor: int) -> None:
    """Find its title, which is no higher than `floor`, and read its rows."""
    above = [(_rank(lines[at]), at) for at in range(max(floor, block.start - _MOST_ABOVE), block.start)]
    rank, at = max(above, default=(0, 0))
    if rank and not block.has("name"):
        block.title, block.title_at = _PATH.sub("", _title(lines[at])), at
    chief = (row for row in block.rows if row.label.kind in ("ac", "hd", "move"))
    counts = sorted(
        1 if _ANOTHER_LABEL.search(masked(row.value)) else len(_cells(row.value)) for row in chief
    )
    if (columns := counts[(len(counts) - 1) // 2]) > 1:
        _name_first_column(block, lines, columns)
        block.fields.append(Field("remark", f"the entry has {columns} columns, and the first is taken"))
    for row in block.rows:
        value = _cells(row.value)[0] if columns > 1 else row.value
        block.fields += read_row(
            row.label, row.text[: row.label.end], " ".join(value.split()).strip(EDGE[:-5])
        )
    block.fields += [Field("block", ""), *(Field("unread", each) for each in block.strays)]


def _rank(line: str) -> int:
    """How much a line looks like a monster's title, from 0 to 3."""
    title = _title(line)
    words = re.sub(r"\(.*", "", WORDS["for_a_game"].split(title)[0]).split()
    if (
        not words
        or len(words) > 7
        or len(title) < 3
        or WORDS["no_name"].search(masked(title))
        or title.endswith(",")
    ):
        return 0
    if PROSE.intersection(map(str.lower, words)) or not any(map(str.isalpha, title)) or LABELS.find(title):
        return 0
    if _PATH.match(title):
        return 1  # of a picture
    capitals = all(word[0].isupper() for word in words if len(word) > 3) and not title.islower()
    return 3 if capitals or starts_group(title) or line[0] == "#" else 2 if len(words) < 4 else 1


def _title(line: str) -> str:
    """A line as a title, less what a lost line break has run into it: the first field, or the title again."""
    title = re.sub(r" \w+: \w+$", "", bare(line)[:200]).removesuffix(":")
    found = _TWICE.match(title) if len(title) < _LONGEST_TITLE else None
    head = found[0] if found else title
    rest, words = title.removeprefix(head), re.findall(r"\w{3,}", head.lower())
    return head if rest.lower().startswith(tuple(words)) and (rest[0].isupper() or title.islower()) else title


def _cells(value: str) -> list[str]:
    if value.startswith("&"):
        rows = (line.split("&")[1:] for line in value.split("\n"))
        return [" ".join(column) for column in zip(*filter(None, rows), strict=False)]
    value = " ".join(value.split())
    cuts = [0, *(found.start() for found in _NEXT_CELL.finditer(masked(value))), len(value)]
    cells = [value[start:end] for start, end in pairwise(cuts)]
    return cells if cells[1:] or len(set(value.split())) != 1 else value.split()


def _heads_columns(line: str, lowest: str) -> bool:
    """The lines of a heading are all in capitals, or none is."""
    named = (
        len(line) > 2 and not WORDS["no_name"].search(masked(line)) and PROSE.isdisjoint(line.lower().split())
    )
    return line.startswith("&") or (named and line.isupper() == lowest.isupper())


def _goes_with(begun: str, word: str) -> bool:
    a_noun = is_creature(word) and word.lower() not in KINDS
    return begun.lower() == "giant" or (a_noun and not is_creature(begun))


def _name_first_column(block: Block, lines: list[str], columns: int) -> None:
    """`BEAR` above `BLACK BROWN` gives `BEAR, BLACK`."""
    top = block.start
    while top and _heads_columns(lines[top - 1], lines[block.start - 1]):
        top -= 1
    heads = [line for line in lines[top : block.start] if line.startswith("&")]
    if heads:
        family, first = block.title, _cells(heads[0])[0].strip()
    elif top < block.start:
        *above, words = (_title(line).split() for line in lines[top : block.start])
        family, block.title_at = unbracket(" ".join(above[0] if above else ()))[0], top
        # The line does not say where one column's heading ends, unless with a creature.
        share, over = divmod(len(words), columns)
        share += bool(over and share and _goes_with(" ".join(words[:share]), words[share]))
        first = " ".join(words[:share] or words) if len(above) < 2 else ""
    else:
        return
    whole = ", ".join(filter(None, (family, first)))
    stands_alone = len(whole) > MAX_NAME or family.partition(",")[0].lower() in first.lower()
    block.title = first if first and stands_alone else whole
