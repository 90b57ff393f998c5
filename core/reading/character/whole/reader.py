"""Tells a whole sheet from a typed line, cuts a text of several, and gives the name and the fields of one."""

import re
from itertools import pairwise
from typing import NamedTuple

from core.model.weapons import Armoury
from core.reading.character.fields import Fields
from core.reading.character.quoting import MAX_LENGTH, QUOTED, check_length, even
from core.reading.character.whole.gaps import fill_gaps, fill_race
from core.reading.character.whole.layout import BOX, plain_lines
from core.reading.character.whole.page import Page
from core.reading.character.whole.scanner import is_prose
from core.reading.character.whole.tables import LABELS, header_of
from core.reading.character.whole.titles import name_told
from core.tables.notation import PLAIN, Notation

_LEAST_LABELS, _LONGEST_LINE = 5, 300
_OF_WHOLE_SHEETS = {"saves", "skills", "scores", "detail", "story", "tongues", "gear", "who"}
_FRONT_MATTER = re.compile(r"(?im)^\W?(?:---|\+\+\+)\r?\n[a-z_]++ ?[:=]")
_HIT_POINTS, _SCORES = {"hp", "max_hp"}, {"str", "dex"}


class _Sheet(NamedTuple):
    start: int
    said: set[str]  # as `Page.read` gives it
    page: Page


def may_be_whole(text: str) -> bool:
    """Whether it has several lines, or had them before a slash command made spaces of the line breaks."""
    is_json = re.search(r"(?m)^\W{0,9}\{\s?[\"']", text)
    text = QUOTED.sub("", text)  # an exported line may quote anything
    lines, opening = [line for line in text.splitlines() if line.strip()], re.split("[,;:]", text)[0]
    if len(lines) > 2 or is_json or BOX.search(text) or text.count("•") > 3:
        return True
    if (lines[1:] and header_of(lines[0])) or (is_prose(opening) and len(opening.split()) > 4):
        return True
    kinds = [label.field for label in LABELS.find(re.sub(r"[*_]|\[/?\w\]", "", text)).values()]
    of_whole_sheets = len(_OF_WHOLE_SHEETS.intersection(kinds)) + text.count("|") // 12
    long = len(kinds) >= _LEAST_LABELS or len(text) > _LONGEST_LINE
    commas = len(re.findall("[,;] ", text))  # a typed line has one between any two fields
    sparse = text.count(":") > commas + 4 or (
        len(text) > _LONGEST_LINE / 2 and len(text.split()) > 8 * commas
    )
    return long and (sparse or (of_whole_sheets > 1 and text.count(":") + text.count("|") > 2))


def is_plainly_whole(text: str) -> bool:
    """Whether it has what nobody would type: a box, front matter, or a heading such as that of the saves."""
    kinds = {label.field for label in LABELS.find(even(QUOTED.sub("", text))).values()}
    return bool(
        kinds & {"saves", "skills", "scores", "others"} or BOX.search(text) or _FRONT_MATTER.search(text)
    )


def has_sheets(text: str) -> bool:
    """Whether a file has sheets, in which lines begin with fields, and not one character a line after any title."""
    typed = [line for line in text[:MAX_LENGTH].splitlines() if line.strip()]
    labels = (LABELS.label_at(line.removeprefix("- "), 0) for line in plain_lines(text[:MAX_LENGTH]))
    kinds = {label.field for label in labels if label} - {"name"}
    has_a_header = any(map(header_of, typed[:10]))
    return len(typed) > 1 and (has_a_header or len(kinds) > 1 or bool(kinds & {"hp", "max_hp", "ac"}))


def read_whole(text: str, weapons: Armoury, notation: Notation) -> tuple[str, Fields]:
    """The name as it is typed, which is empty if there is none, and the rest."""
    page, lines = Page(weapons, notation), plain_lines(text)
    for line in lines:
        page.read(line)
    name = page.found.name() or name_told("\n".join(page.own))
    typed = re.search("".join(r"[^\w\s]" if letter in "'\"-" else re.escape(letter) for letter in name), text)
    fields = page.found.fields(notation)
    fill_race(fields, "\n".join(lines))
    fill_gaps(fields, page.own, weapons)
    return typed[0] if typed else name, fields


def split_sheets(text: str, weapons: Armoury, most: int) -> list[str]:
    """A new sheet begins where the first field of the one before comes again, or at the title above that.

    It stops looking past the `most` that are wanted, or within a sheet that is too long to be read.
    """
    check_length(max(text.splitlines(), key=len))
    lines = plain_lines(text)
    sheets = [_Sheet(0, set(), Page(weapons, PLAIN, skim=True))]
    first, above_first, last_field = set[str](), 0, 0
    for at, line in enumerate(lines):
        start, so_far, page = sheets[-1]
        if len(sheets) > 2 * most or sum(map(len, lines[start:at])) > MAX_LENGTH:
            break
        alone = Page(weapons, PLAIN, skim=True).read(line) if so_far & (_HIT_POINTS | _SCORES) else set()
        again = alone & so_far & {"name", *first} or {"hp", "class"} <= alone
        of_a_spell = alone == {"level"} and len(line.split()) > 2
        if again and not (
            of_a_spell or (page.section in ("others", "follower") and lines[at - 1].strip("#"))
        ):
            top = _top(lines, at, max(last_field + 1, at - above_first - 1), weapons)
            sheets.append(_Sheet(top, set(), Page(weapons, PLAIN, skim=True)))
        if said := sheets[-1].page.read(line):
            first, above_first = (first, above_first) if first else (said, at)
            sheets[-1].said.update(said)
            last_field = at
    starts, last = [0], sheets[0]
    for sheet in sheets[1:]:
        if _is_another(sheet, last):
            starts.append(sheet.start)
        last = sheet if starts[-1] == sheet.start else last._replace(said=last.said | sheet.said)
    return [text] if len(starts) == 1 else ["\n".join(lines[a:b]) for a, b in pairwise([*starts, len(lines)])]


def _is_another(sheet: _Sheet, last: _Sheet) -> bool:
    """A second `Race:`, a mule's hit points, or the sheet under a summary of it are more of the same."""
    one, other = sheet.page.found.given(), last.page.found.given()
    for numbers in (one, other):  # wounds may differ
        numbers |= {"hp": numbers.pop("max_hp")} if "max_hp" in numbers else {}
    alike = [one[name] == other[name] for name in one.keys() & other.keys()]
    if all(alike) and len(alike) > 3 and "hp" in one and sheet.page.own[1:2] != last.page.own[1:2]:
        return False
    if last.said & _SCORES and not sheet.said & {"ac", "name", *_SCORES}:  # somebody is mentioned
        return False
    own_hit_points = sheet.said & _HIT_POINTS and last.said & _HIT_POINTS and sheet.said & {"class", *_SCORES}
    return bool(sheet.said & last.said & _SCORES or own_hit_points)


def _top(lines: list[str], at: int, highest: int, weapons: Armoury) -> int:
    """The first of the title lines above a sheet's first field."""
    top = at
    for above in range(at - 1, highest - 1, -1):
        line, page = lines[above].lstrip("#"), Page(weapons, PLAIN)
        page.read(line)
        if not line and top < at:
            break
        if ":" in line[:-1] or line.startswith("- ") or page.found.lists or page.section != "top":
            break
        top = above if line else top
    return top
