"""Cuts plain text into labelled fields and the phrases between them.

`3 orcs (AC 6, hp 5, 4, 7) at 40 ft` gives the phrase `3 orcs`, the fields `ac` and `hp`, and the phrase `at 40 ft`.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Protocol

from core.reading.brackets import pairs
from core.reading.labelled.labels import Label
from core.reading.labelled.misprints import mend_digits
from core.reading.labelled.shapes import SHAPES


@dataclass(frozen=True, slots=True)
class Field:
    kind: str
    value: str
    label: str = ""  # as written, for quoting
    misprint: str = ""  # the value as written, if it was taken for another: letters for digits, say
    topic: str = ""  # its field in the table of labels, which tells apart those of the kind `other`
    before: str = field(default="", compare=False)  # the punctuation before its label


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    before: str  # the punctuation on either side
    after: str


EDGE = " \n,;:|-=([{"  # trimmed from the end of a value or a phrase

# Punctuation, bullets and the numbers of a list.
_GAP = re.compile(
    r"(?:[\s,;:|)\]}•·▪●◦▲]|[.!?](?![^\s\"*)\]])|(?:[-=+*]+|\"|#+)(?![^\s,;.)\]])|(?<![^\n])-(?=[A-Z])"
    r"|(?<![^\n])[0-9]{1,3}[a-z]?[.)](?=\s))*"
)
# Where a phrase or a value may end.
_STOP = re.compile(
    r"[\n|•()\[\]{},]|;(?<![^0-9]';)(?<!^';)(?<!'\);)(?!--)| and "
    r"|[.!?](?<!\bft\.)(?<!\bvs\.)(?<!\b[MD]r\.)(?<!\bSt\.)(?<!\bLt\.)(?<!\bSgt\.)(?=[\"*]{0,3}(?:\s|$))"
)
# Where line breaks were lost, the next "Heading:" ends a value.
_HEADING = r"[A-Z][a-z]{2,20}(?: [A-Za-z]{2,20}){0,3}: "
_PLACING = r"(?:at [0-9]{2,4} ?(?:'|ft|feet)|distance [0-9]|hidden\b)"
_VALUE_STOP = re.compile(rf"{_STOP.pattern}| (?={_HEADING})|(?<=[0-9'\")]) (?={_PLACING})")
_PART = re.compile(r"(?:\([^,;|\n()]{0,40}\)|[^,;|\n)]){0,80}")


class Finder(Protocol):
    """A `Vocabulary`, or a reader's own way of using one."""

    def find(self, text: str) -> dict[int, Label]: ...


class Scanner:
    """A reader may subclass this, with its own `shapes`, `verbatim` and `goes_on`."""

    shapes: ClassVar[Mapping[str, re.Pattern[str]]] = SHAPES

    def __init__(self, text: str, vocabulary: Finder) -> None:
        self.typed = text
        self.text = text = mend_digits(text)
        self.labels = vocabulary.find(text)
        self._starts = [*self.labels, len(text)]
        self._closes = pairs(text)

    def verbatim(self, at: int, before: str, last: Field | Phrase | None) -> tuple[Field, int] | None:
        """A field that begins here, in which labels and commas mean nothing; and where it ends."""
        return None

    def goes_on(self, kind: str, mark: str, part: str, following: str) -> bool:
        """Whether a value takes in the `part` after a comma, an "and" or a line break. `following` ends that part."""
        return mark != "\n"

    def __iter__(self) -> Iterator[Field | Phrase]:
        at, before = self._skip(0)
        before = "\n" + before
        last: Field | Phrase | None = None
        while at < len(self.text):
            label = self.labels.get(at)
            if found := self.verbatim(at, before, last) or (label and self._field(label, before)):
                last, (at, before) = found[0], self._skip(max(found[1], at + 1))
                yield last
                continue
            end = self._phrase_end(at)
            words = " ".join(self.text[at:end].split())
            kept = words.rstrip(EDGE)
            at, after = self._skip(max(end, at + 1))
            last, before = Phrase(kept, before, words[len(kept) :] + after), after
            if kept:
                yield last

    def _field(self, label: Label, before: str) -> tuple[Field, int]:
        end = self._value_end(label)
        value, typed = (
            " ".join(each[label.end : end].split()).rstrip(EDGE) for each in (self.text, self.typed)
        )
        written = " ".join(self.text[label.start : label.end].replace("|", " ").split())
        return Field(label.kind, value, written, "" if typed == value else typed, label.field, before), end

    def _skip(self, at: int) -> tuple[int, str]:
        """Pass over punctuation, and into any bracket that holds fields."""
        start = at
        while True:
            gap = _GAP.match(self.text, at)
            at = gap.end() if gap else at
            if at - 2 >= start and (label := self.labels.get(at - 2)) and ":" in self.text[at : label.end]:
                at -= 2  # "# Attacks:" is no Markdown heading
            if at >= len(self.text) or self.text[at] not in "([{" or self._is_aside(at):
                return at, self.text[start:at]
            at += 1

    def _next_label(self, at: int) -> int:
        return self._starts[min(bisect_right(self._starts, at), len(self._starts) - 1)]

    def _is_aside(self, at: int) -> bool:
        """Whether a bracket here closes, with no label inside."""
        return at in self._closes and self._next_label(at) > self._closes[at]

    def _opens_fields(self, at: int) -> bool:
        """Whether a bracket here begins as a stat line does."""
        label = self.labels.get(self._next_label(at))
        return label is not None and label.start <= at + 2 and label.kind in ("ac", "aac", "hd", "hp", "dex")

    def _phrase_end(self, at: int) -> int:
        limit = self._next_label(at)
        while stop := _STOP.search(self.text, at, limit):
            at = stop.end()
            if self._is_aside(stop.start()):
                at = self._closes[stop.start()] + 1
            elif stop[0] not in (",", " and ") and self.text[max(at - 2, 0) : at + 1] != "');":
                return stop.start()
        return limit

    def _value_end(self, label: Label) -> int:
        text, at = self.text, label.end
        if label.kind in self.shapes and (shaped := self.shapes[label.kind].match(text, at)):
            return shaped.end()
        if at in self.labels and text[self.labels[at].end - 2 : self.labels[at].end].strip() == ":":
            return at  # it is empty
        limit = self._next_label(at)
        while stop := _VALUE_STOP.search(text, at, limit):
            start, at = stop.span()
            if stop[0] in "([{":
                if self._opens_fields(start):
                    return start
                at = self._closes.get(start, start) + 1
            elif not self._runs_on(label.kind, stop):
                return start
            limit = self._next_label(at - 1)
        return limit

    def _runs_on(self, kind: str, stop: re.Match[str]) -> bool:
        text, mark = self.text, stop[0]
        if mark not in (",", " and ", "\n") or text.startswith("\n\n", stop.start()):
            return False
        start = stop.end() + (text[stop.end() : stop.end() + 1] in (" ", "\n"))
        limit = self._next_label(start - 1)
        whole = found[0] if (found := _PART.match(text, start, max(limit, start))) else ""
        part, end = whole.strip(EDGE[:-3]).rstrip(EDGE), start + len(whole)
        last = whole.rstrip()[-1:] if end == limit else ""
        if not part or last == ":" or (last in ("(", "[") and self._opens_fields(limit - 1)):
            return False  # it is the name of whoever has the next fields
        unfinished = mark == "\n" and (text[stop.start() - 1] in ",/+×" or part[0] in "(/+×")
        return self.goes_on(kind, " " if unfinished else mark, part, text[end : end + 1])
