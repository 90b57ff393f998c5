"""Finds the labels in a text. `core/tables/data/labels.toml` has their spellings, and says when each is a label."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from core.common.english import NUMBERS
from core.tables.files import load_table


@dataclass(frozen=True, slots=True)
class _Row:
    words: tuple[str, ...] = ()
    always: tuple[str, ...] = ()
    set_off: tuple[str, ...] = ()
    with_colon: tuple[str, ...] = ()
    begins: str = "[0-9]"
    forms: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class _Reader:
    reads: tuple[str, ...] = ()
    ignores: tuple[str, ...] = ()
    shares: tuple[str, ...] = ()
    adds: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class _Table:
    readers: dict[str, _Reader]
    fields: dict[str, _Row]


_TABLE = load_table("labels", _Table)
_ADDED = load_table("sheet_labels", dict[str, dict[str, _Row]])
_COLON = re.compile(r"\.?\s?[:=][\s|]{0,5}|\s?\|\s?(?![\s|])")
_SPACE = r"\.?(?:\s-\s|[\s|]{0,3})"  # between a label and its value, where there is no colon
_VALUE = r"[^\s,;./|)\]]"
_NO_UNIT = (
    r"(?![0-9]|\s?(?:'|ft|feet|foot|yards?|yds?|met(?:re|er)s?"
    r"|(?:m|hps?|hit points?)(?!:? ?[0-9]))(?![a-z]))"
)
_LAST_WORD_OF_A_NAME = re.compile(
    r"(?i)monster:|creature:|(?<=[a-z,] )(?:fly|web|armou?r|weapon|treasure)s?:"
)


@dataclass(frozen=True, slots=True)
class Label:
    kind: str  # the name of its field, or `other` if the reader passes that over
    field: str
    start: int
    end: int  # where the value begins


def _expanded(spelling: str) -> list[str]:
    """`attack(s)` gives `attack` and `attacks`."""
    parts = re.split(r"[()]", spelling)
    choices = [("", part) if at % 2 else (part,) for at, part in enumerate(parts)]
    return ["".join(chosen) for chosen in product(*choices)]


def _key(spelling: str) -> str:
    return re.sub(r"[\s.-]", "", spelling.lower())


def _pattern(text: str) -> re.Pattern[str]:
    filled = text.replace("<number>", rf"(?:{'|'.join(NUMBERS)})\b").replace("<no_unit>", _NO_UNIT)
    return re.compile(filled, re.IGNORECASE)


def _tests(row: _Row) -> list[tuple[str, str]]:
    """Each spelling, and what must come before and after it if there is no colon. `@` stands for the label."""
    return [
        *((word, f"@{_SPACE}(?={row.begins})") for word in row.words),
        *((word, f"@{_SPACE}(?={_VALUE})") for word in row.always),
        *((word, rf"(?<=[,;]\s)@{_SPACE}") for word in row.set_off),
        *((word, "(?!)@") for word in row.with_colon),
    ]


def _any_of(spellings: Iterable[str]) -> str:
    """A pattern that tries the longest first."""
    return "|".join(
        re.escape(each).replace(r"\ ", r"[\s-]?").replace(r"\.", r"\.?").replace("/", r"\s?/\s?")
        for each in sorted(spellings, key=lambda each: (-len(_key(each)), -len(each), each))
    )


class Vocabulary:
    """The labels that one of the table's `readers` knows."""

    def __init__(self, reader: str) -> None:
        self._reader = _TABLE.readers[reader]
        rows = {name: row for name, row in _TABLE.fields.items() if name not in self._reader.ignores}
        shared = [(name, rows[name]) for name in self._reader.shares or rows]
        self._rows = shared + [row for part in self._reader.adds for row in _ADDED[part].items()]
        self._fields: dict[str, str] = {}  # by the key of a spelling
        self._tests: dict[str, list[list[re.Pattern[str]]]] = {}
        spellings: set[str] = set()
        plain = (word for row in rows.values() for word in (*row.words, *row.always))
        self._unmistakable = {_key(each) for word in plain for each in _expanded(word) if len(each) > 3}
        for name, row in self._rows:
            for word, test in _tests(row):
                for spelling in _expanded(word.lower()):
                    spellings.add(spelling)
                    self._fields[_key(spelling)] = name
                    self._tests.setdefault(_key(spelling), []).append([*map(_pattern, test.split("@"))])
        self._spelling = _pattern(f"(?:{_any_of(spellings)})(?![a-z])")
        forms = (f"(?P<{name}>{'|'.join(row.forms)})" for name, row in self._rows if row.forms)
        self._forms = _pattern(f"(?:{'|'.join(forms)})(?:{_COLON.pattern}|{_SPACE})")

    def pattern(self, field: str) -> str:
        """The field's spellings as a regular expression, for a reader that matches the value with its label."""
        rows = [row for name, row in self._rows if name == field]
        free = _any_of(each for row in rows for word in row.words for each in _expanded(word))
        bound = _any_of(each for row in rows for word in row.with_colon for each in _expanded(word))
        return "|".join(filter(None, (free, bound and f"(?:{bound})(?= ?[:=|])")))

    def label_at(self, text: str, at: int) -> Label | None:
        if spelt := self._spelling.match(text, at):
            key = _key(spelt[0])
            gaps = (
                after.match(text, spelt.end())
                for before, after in self._tests.get(key, ())
                if before.match(text, at)
            )
            if key in self._fields and (
                gap := _COLON.match(text, spelt.end()) or next(filter(None, gaps), None)
            ):
                return self._label(self._fields[key], at, gap.end())
        form = self._forms.match(text, at)
        return self._label(form.lastgroup or "", at, form.end()) if form else None

    def find(self, text: str) -> dict[int, Label]:
        """Every label, by where it starts."""
        labels: dict[int, Label] = {}
        reached = 0
        for word in re.finditer(r"(?<![\w'/@<])[A-Za-z#%]", text):
            if word.start() >= reached and (label := self.label_at(text, word.start())):
                labels[label.start], reached = label, label.end
        return {
            at: label for at, label in labels.items() if not _is_in_a_name(label, labels.get(label.end), text)
        }

    def heading(self, line: str, *, surely: bool) -> Label | None:
        """The label that begins a line. Unless it must be `surely` one, any value may follow it."""
        label, spelt = self.label_at(line, 0), self._spelling.match(line)
        if label or surely or not spelt or line[spelt.end() : spelt.end() + 1] not in " ":
            return label
        key = _key(spelt[0])
        return self._label(self._fields[key], 0, spelt.end() + 1) if key in self._unmistakable else None

    def kind_of(self, heading: str) -> str | None:
        """The kind of field that a table's heading names."""
        text = heading.rstrip(":") + ":"
        label = self.label_at(text, 0)
        return label.kind if label and label.end == len(text) else None

    def _label(self, field: str, start: int, end: int) -> Label:
        played = self._reader.adds or field in self._reader.reads
        return Label(field if played else "other", field, start, end)


def _is_in_a_name(label: Label, following: Label | None, text: str) -> bool:
    """Whether this is the last word of `Rust Monster: AC 2`, `Giant Fly: AC 6` or `Swarm, 2 HD: AC 7`."""
    if following is None or label.field == "hd":
        return following is not None
    return following.field in ("ac", "aac", "hd", "hp", "dex") and bool(
        _LAST_WORD_OF_A_NAME.match(text, label.start)
    )
