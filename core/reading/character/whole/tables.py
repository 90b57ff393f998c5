"""Puts a value that stands under its label, in a table or a box or on the next line, behind that label."""

import re
from collections.abc import Iterable, Iterator

from core.reading.character.stats import LIMITS, SCORES, score_names, stat_at
from core.reading.labelled.labels import Vocabulary

LABELS = Vocabulary("sheets")
SCORE_LABEL = "|".join(map(LABELS.pattern, ("dex", *SCORES)))

_NUMBERED = (*LIMITS, "aac", "hd", "attack_bonus")
_WORDED = ("name", "who", "detail")
_MAX_COLUMNS = 30
_CELL = re.compile(r"[^|\s]++(?: [^|\s]++)*+")
_BOXED = re.compile(r"[^|\s]++(?:\s++[^|\s]++)*+")
_NUMBER = re.compile(r"[+-]?[0-9]\S*(?: ?[(\[][^()\[\]]*[)\]])?")
_INITIAL = re.compile(r"(?i)(?<![^\s,;|/])(st?|i[nq]?|w[is]?|d[ex]?|c[ohn]?)[ :|-]{0,3}(?=[0-9]{1,2}\b)")
_ANY_LABEL = rf"(?i:{'|'.join(filter(None, map(LABELS.pattern, _NUMBERED)))}|xp)(?![^\W\d])"
_RUN = re.compile(
    rf"\b(?P<labels>{_ANY_LABEL}(?:(?: ?/ ?{_ANY_LABEL}){{1,8}}+|(?: {_ANY_LABEL}){{2,8}}+))[ :\n]++"
    r"(?P<values>(?:[+-]?[0-9][0-9dD,+]*+(?: ?\([^()\n]{1,9}\))?[ /]{0,3}){2,18}+)"
)
_OVER_A_SCORE = re.compile(rf"(?im)^([0-9]{{1,2}})\n++({SCORE_LABEL})$\n*+")
_OVER_THE_SCORES = re.compile(
    rf"(?im)(?:{_OVER_A_SCORE.pattern.removeprefix('(?im)')}){{6}}(?![0-9]{{1,2}}$)"
)
# The heads of the column that has the number to play, the best first.
_RESULTS = ("total", "final", "adjusted", "max", "maximum", "score", "value")
_WORKINGS = ("roll", "rolls", "dice", "mod", "modifier", "bonus")
_ABOUT_A_SPELL = {"spell", "level", "lvl", "slot", "range", "duration", "effect", "description", "notes"}
_BETWEEN_COLUMNS = (r"\|\|?|\t", r" {2,}", "[,;]", r" (?![(\[])")


def _is_a_label(text: str) -> bool:
    return len(text) < 30 and LABELS.kind_of(text.removeprefix("- ")) in _NUMBERED + _WORDED


def _is_a_value(text: str, label: str) -> bool:
    if LABELS.kind_of(label.removeprefix("- ")) in _NUMBERED:
        return bool(re.match(r"[+-]?[0-9]", text)) and not stat_at(text[:30], 0, opening=True)
    if text[:2] == label[:2] == "- ":  # two entries of a list
        return False
    return (
        bool(text.strip("#")) and ":" not in text and not (LABELS.kind_of(text) or LABELS.label_at(text, 0))
    )


def keep_results(lines: list[str]) -> Iterator[str]:
    """Under `Stat | Roll | Score`, a row that begins with a label keeps only its score, and what is left of it."""
    heads: list[str] = []
    for line in lines:
        label, *cells = _cuts(line)[0]
        row = dict(zip(heads, cells, strict=False))
        result = next((row[head] for head in _RESULTS if _NUMBER.match(row.get(head, ""))), "")
        if result and len(cells) == len(heads) > 1 and (kind := LABELS.kind_of(label)) in _NUMBERED:
            left = f"{row['current']}/" if kind == "hp" and row.get("current", "").isdigit() else ""
            yield f"{label.rstrip(':')}: {left}{result}"
            continue
        if label.lower() in _WORKINGS and heads and all(map(_is_a_label, heads)):  # the same, on its side
            yield ""
            continue
        if any(cells) and not _NUMBER.search("".join(cell[:1] for cell in cells)):
            heads = [cell.lower() for cell in cells]
        yield line


def keep_spells(lines: Iterable[str]) -> Iterator[str]:
    """Of a table such as `Level | Spell | Range`, only the spells are kept, as a list."""
    heads: list[str] = []
    for line in lines:
        cells = _cuts(line)[0]
        words = [cell.lower().removesuffix(" name") for cell in cells]
        if len(words) > 1 and "spell" in words and set(words) <= _ABOUT_A_SPELL:
            heads = words
            yield ""
        elif heads and len(cells) == len(heads):
            yield f"- {cells[heads.index('spell')]}"
        else:
            heads = [] if line else heads
            yield line


def label_initials(text: str) -> str:
    """Six initials in a row, each with a number, are the scores, whatever remarks stand between them."""
    found = list(_INITIAL.finditer(text))
    for at in reversed(range(len(found))):
        six = found[at : at + 6]
        letters = "".join(each[1][0].lower() for each in six)
        if letters[0] == "s" and sorted(letters) == sorted("siwdcc") and six[-1].end() - six[0].end() < 500:
            for name, each in reversed([*zip(score_names(each[1] for each in six), six, strict=True)]):
                text = f"{text[: each.start()]}{name.title()} {text[each.end() :]}"
    return text


def label_cells(lines: list[str], boxed: list[bool]) -> list[list[str]]:
    """The cells of each line. Outside a box, a wide gap parts them as a bar does."""
    rows = [list((_BOXED if box else _CELL).finditer(line)) for line, box in zip(lines, boxed, strict=True)]
    cells = [[join_cells(_CELL.findall(cell[0])) for cell in row] for row in rows]
    filled = [at for at, row in enumerate(rows) if row]
    for place, at in enumerate(filled):
        header = header_of(lines[at])
        is_a_roster = "name" in map(LABELS.kind_of, header)
        for under in filled[place + 1 : None if is_a_roster else place + 2] if header else ():
            if header_of(lines[under]) or not (values := _values(lines[under], len(header))):
                break
            pairs = zip(header, values, strict=True)
            cells[at], cells[under] = [], [f"{label}: {value};" for label, value in pairs if value]
        in_a_box = len(rows[at]) > 1 or lines[at].count("|") > 2
        for under in filled[place + 1 : place + 2] if in_a_box else ():
            if cells[at] and (len(cells[at]), len(cells[under])) == (len(rows[at]), len(rows[under])):
                _take_from_below(rows[at], rows[under], cells[at], cells[under])
    return [[cell for cell in row if cell] for row in cells]


def _take_from_below(
    row: list[re.Match[str]], next_row: list[re.Match[str]], cells: list[str], next_cells: list[str]
) -> None:
    for column, cell in enumerate(row[:_MAX_COLUMNS]):
        label, beside = cells[column], "".join(cells[column + 1 : column + 2])
        if not _is_a_label(label):
            continue
        cells[column] = f"{label.rstrip(':')}:"
        if _is_a_value(beside, label):
            cells[column], cells[column + 1] = f"{cells[column]} {beside}", ""
            continue
        for other, below in enumerate(next_row[:_MAX_COLUMNS]):
            if _is_below(cell, below) and _is_a_value(next_cells[other], label):
                cells[column], next_cells[other] = f"{cells[column]} {next_cells[other]}", ""
                break


def _is_below(cell: re.Match[str], below: re.Match[str]) -> bool:
    """Rows with as many bars as each other need not be lined up."""
    if cell.string.count("|") == below.string.count("|") > 1 and "||" not in cell.string:
        return cell.string.count("|", 0, cell.start()) == below.string.count("|", 0, below.start())
    return cell.start() - 2 <= below.start() <= cell.end() + 3


def _cuts(line: str) -> list[list[str]]:
    line = line.removeprefix("- ").strip(" ").removeprefix("|").removesuffix("|")
    return [[cell.strip(' "') for cell in re.split(mark, line)] for mark in _BETWEEN_COLUMNS]


def header_of(line: str) -> list[str]:
    """The labels of a table's first row, if this is one. One with a number or a value after a colon is not."""
    for cells in () if re.search(r"\b[0-9]|: ?[^\W\d][^:|\t]*$", line) else _cuts(line):
        if 1 < len(cells) <= _MAX_COLUMNS and sum(map(_is_a_label, cells)) > max(1, len(cells) / 2):
            return [cell.rstrip(":") for cell in cells]
    return []


def _values(line: str, count: int) -> list[str]:
    if ":" in line or LABELS.label_at(line.strip("| "), 0):
        return []
    return next((cells for cells in (*_cuts(line), *_numbers(line)) if len(cells) == count), [])


def _numbers(text: str) -> list[list[str]]:
    """All of them, and those that are no modifiers."""
    numbers = _NUMBER.findall(text)
    return [numbers, [each for each in numbers if each[0] not in "+-"]]


def label_runs(text: str) -> str:
    """`THAC0/AC: 19/6` and `Str Int Wis 9 12 8` give each label its number."""

    def paired(run: re.Match[str]) -> str:
        labels = re.findall(_ANY_LABEL, run["labels"])
        fitting = (each for each in _numbers(run["values"].replace("/", " ")) if len(each) == len(labels))
        pairs = zip(labels, next(fitting, ()), strict=False)
        return "".join(f"{label}: {value}; " for label, value in pairs if label.lower() != "aac") or run[0]

    return _RUN.sub(paired, text)


def join_cells(cells: list[str]) -> str:
    """A number stays with the words beside it: `2 | Daggers`, `Arrows | 20`."""
    line = "".join(cells[:1])
    for cell in cells[1:]:
        close = cell[0].isdigit() or line.isdigit() or line.endswith((":", ";"))
        line += f" {cell}" if close else f" | {cell}"
    return line


def label_from_below(text: str) -> str:
    """If a number stands above the first of the six scores and none under the last, each takes the one above it."""
    return _OVER_THE_SCORES.sub(lambda six: _OVER_A_SCORE.sub(r"\2: \1\n", six[0]), text)


def label_lines(lines: list[str]) -> list[str]:
    """Labels that stand alone on their lines take the values on the next ones, in their order."""
    out: list[str] = []
    waiting: list[int] = []
    for number, typed in enumerate(lines):
        line = typed
        if out and out[-1] and line and _is_a_label(f"{out[-1]} {line}"):  # "Armour", and under it "Class"
            line = f"{out.pop()} {line}"
            waiting = [at for at in waiting if at < len(out)]
        if line and waiting and not _is_a_label(line):
            # If there are too few values, the first labels were left blank, or else those with a colon.
            values = [each for each in lines[number : number + 2 * len(waiting)] if each][: len(waiting)]
            if given := next((count for count, each in enumerate(values) if _is_a_label(each)), 0):
                waiting = waiting[-given:]
            elif not all(each[:1].isdigit() for each in values) or len(values) < len(waiting):
                waiting = [at for at in waiting[:-1] if not out[at].endswith(":")] + waiting[-1:]
        if _is_a_label(line):
            waiting = [*waiting[-_MAX_COLUMNS:], len(out)]
        elif waiting and _is_a_value(line, out[waiting[0]]):
            at = waiting.pop(0)
            out[at] = f"{out[at].rstrip(':')}: {line}"
            continue
        elif line:
            waiting = []
        out.append(line)
    return out
