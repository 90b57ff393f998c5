"""Lifts a book's paragraphs about its monsters out of a paste, so that no word in them is taken for a field."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from core.common.english import PROSE, is_creature, singular
from core.reading.brackets import unbracket
from core.reading.labelled.scanner import Field, Phrase
from core.reading.monster_words import WORDS
from core.reading.powers import is_line
from core.reading.prose.facts import sentences
from core.reading.prose.spells import read_random_spells
from core.reading.prose.topics import bears_on_a_fight, find_topic
from core.reading.statblock.blocks import BULLET, Block, bare, find_blocks
from core.reading.statblock.counts import starts_counted
from core.reading.statblock.headings import CHIEF
from core.reading.statblock.names import can_be_name, find_in_prose, read_phrase, starts_group
from core.reading.statblock.scanner import LABELS, StatScanner
from core.tables.bestiary import find_monster
from core.tables.weapons import WEAPONS

_HEADED = re.compile(r"([^\W\d][^:.,\n]{1,70}):(?: (.*))?")
_IN_CONTENTS = re.compile(r"[0-9.]{1,5} ?([^\W\d][^:.]{0,60})")
_ENDED = re.compile(r"[.!:][)\"]?$")
_ARTICLE = re.compile(r"An? ")
_UNSTOPPED = re.compile(r"[A-Z][a-z]+(?: [a-z]+){3,}")
_MOST_LINES = 40
_SHORT_LINE = 40  # too short to have been wrapped
_FULL = 0.7  # of the width of the lines around it
_STATS = CHIEF | {"attacks", "damage", "move", "morale", "thac0", "save", "dex"}
_labels = lru_cache(maxsize=256)(LABELS.find)


def scan(text: str) -> Iterator[Field | Phrase]:
    """The fields and phrases of the text, with each paragraph as one field after its monster's numbers."""
    lines = text.split("\n")
    for part in _Page(lines).parts if lines[1:] and _chief(text) else [text]:
        if isinstance(part, Field):
            yield part
        else:
            yield from StatScanner(part)


def _kinds(line: str) -> tuple[str, ...]:
    return tuple(label.kind for label in _labels(line).values())


def _chief(line: str) -> int:
    """How many of the armour class, hit dice and hit points it gives."""
    return len(CHIEF.intersection(_kinds(line)))


def _has_stats(line: str) -> bool:
    """Whether it begins with a field, or has a stat line somewhere in it."""
    labels = _labels(line.lstrip("| ("))
    kinds = {label.kind for label in labels.values()}
    return (
        0 in labels
        or len(kinds & CHIEF) > 1
        or (len(kinds & _STATS) > 1 and bool(kinds & CHIEF) and not _ENDED.search(line))
    )


@lru_cache(maxsize=256)
def _is_title(line: str) -> bool:
    return (
        line[:1].isalpha()
        and not re.search(r"[:.;]|[0-9]", line)
        and can_be_name(line)
        and not _has_stats(line)
    )


def _is_a_stat_line(line: str) -> bool:
    """A name, and at once its numbers. A sentence may have numbers too, as in `led by a chief (AC 5, HD 2)`."""
    name = line[: min(_labels(line), default=0)].strip(" (:,-")
    return _chief(line) > 1 and (not name or can_be_name(name)) and ": " not in name


def _are_kin(family: str, title: str) -> bool:
    """As `Beetle, Giant` and `Fire Beetle` are."""
    noun = singular(family.lower().partition(",")[0]).split()[-1:]
    return family == title or (bool(noun) and noun[0] in title.lower().split())


@lru_cache(maxsize=256)
def _is_a_listing(sentence: str) -> bool:
    """Whether it is wholly read as monsters or their extras, as `2 orcs with spears` is."""
    extras, *named = read_phrase(sentence, WEAPONS, has_stats=False)
    plain = [field for field in extras.fields if field.kind != "special"]
    whole = not any(each.unread for each in (extras, *named))
    return (
        whole
        and all(each.count and is_creature(each.name) and len(each.name.split()) < 4 for each in named)
        and bool(plain or named)
    )


def _interrupts(line: str, before: str) -> bool:
    """In what seems the midst of a sentence, a heading is one that we know, or the next of a list of them."""
    found = _HEADED.fullmatch(line)
    if found is None or before.endswith("-") or len(found[1].split()) > 3:
        return False
    return bool(_HEADED.fullmatch(bare(before)) or find_topic(found[1]) or LABELS.kind_of(found[1]))


class _Page:
    def __init__(self, lines: list[str]) -> None:
        self.parts: list[str | Field] = []
        self._lines, self._at = lines, 0
        self._kept: list[str] = []  # lines for the scanner
        self._seen: set[str] = set()  # the kinds of field in this monster's block
        self._title = ""
        self._ahead: list[Field] = []  # what came before this monster's numbers
        self._shared: list[Field] = []  # what came before those of the first of its family
        self._family: list[str] = []
        self._contents: list[str] = []
        self._in_a_family = False  # a table of contents has just been passed
        self._describing = self._listing = False  # the last line was a paragraph; one of them opened a list
        self._blocks = find_blocks(lines)[::-1]  # those to come, the next last
        self._of_blocks = bool(self._blocks)
        self._in_prose = False  # there has been some since the last block
        while self._at < len(lines):
            if self._blocks and self._blocks[-1].start <= self._at:
                self._take_block(self._blocks.pop())
            else:
                self._take_line()
        self._flush()
        self.parts += [Field("unread", each.value) for each in self._ahead]

    @property
    def _coming(self) -> Block | None:
        return self._blocks[-1] if self._blocks else None

    @property
    def _following(self) -> str:
        return next(filter(None, self._lines[self._at : self._at + 3]), "")

    def _take_line(self) -> None:
        line = self._lines[self._at]
        text = bare(line)
        self._at += 1
        if self._blocks and self._blocks[-1].title_at == self._at - 1:
            self._entitle(self._blocks[-1].title)
        elif text.lower() == "contents":
            self._take_contents()
        elif self._is_paragraph(text, bulleted=text != line):
            self._add(Field("paragraph", self._with_the_rest(text)))
            self._describing, self._listing = True, self._listing or text.endswith(":")
            self._in_prose = True
        elif self._listing and _is_title(text) and self._list_goes_on():
            self._add(Field("paragraph", f"{text}:"))
        elif self._of_blocks and text and not self._brings_monsters(text):
            self._describe(line, text)
        elif not (text and not self._of_blocks and self._take_prose(text)):
            self._keep(line, text)

    def _take_block(self, block: Block) -> None:
        self._flush()
        if block.title or not (block.has("name") or (self.parts and isinstance(self.parts[-1], str))):
            self.parts.append(Field("title", block.title))
        self.parts += block.fields
        self._note_stats({field.kind for field in block.fields})
        self._flush()
        self._at, self._describing, self._listing, self._in_prose = block.end, False, False, False

    def _brings_monsters(self, line: str) -> bool:
        """On a page of blocks, whether a line is for the scanner: a stat line, or what the referee has added."""
        before = self._lines[self._at - 2] if self._at > 1 else ""
        following, coming = self._following, self._coming
        if coming and coming.title_at is None and coming.start - self._at < 2 and not self._in_prose:
            return True  # it may name the monster of a block that has no title
        if _is_a_stat_line(line) or (_is_title(line) and _is_a_stat_line(following)):
            return True
        if 0 in _labels(line):
            return not self._in_prose or (
                _kinds(line)[0] in ("special", "spells") and is_line(line.partition(": ")[2])
            )
        if self._lines[self._at - 1].startswith("#") or (
            coming and _are_kin(line, coming.title) and not starts_counted(line)
        ):
            return False
        alone = not (_ENDED.search(following) or len(following) > _SHORT_LINE) or _is_a_listing(following)
        if find_monster(line):
            under_a_title = coming and coming.title_at is not None and coming.title_at < self._at
            return alone and not (self._in_prose or under_a_title)
        return not (self._in_prose and (before or not alone)) and _is_a_listing(line)

    def _describe(self, line: str, text: str) -> None:
        """Whatever else is on a page of blocks is a family's title, or prose."""
        coming = self._coming
        above = coming is not None and (coming.title_at or 0) >= self._at
        kin = line.startswith("# ") or not self._seen or (coming is not None and _are_kin(text, coming.title))
        if _is_title(text) and above and kin:
            self._entitle(text)
            return
        if coming and coming.title_at is not None and not above and _is_title(text):
            return  # the headings of its columns
        self._in_prose = True
        for sentence in sentences(text if _is_title(text) else self._with_the_rest(text)):
            whole = _ENDED.search(sentence) and bears_on_a_fight(sentence)
            self._add(Field("sentence" if whole else "unread", sentence))

    def _entitle(self, title: str) -> None:
        if self._seen & CHIEF:
            self._flush()
            self._seen = set()
        elif self._title and (self._ahead or self._in_a_family or self._is_a_member(title)):
            self._begin_family(title)
        elif self._of_blocks and self._title not in ("", title):
            self.parts.append(Field("unread", self._title))
        self._title, self._in_a_family = title, False
        self._describing = self._listing = False

    def _note_stats(self, kinds: set[str]) -> None:
        if kinds & CHIEF and not self._seen & CHIEF:
            self._ahead += self._shared if any(_are_kin(each, self._title) for each in self._family) else []
        self._seen |= kinds

    def _keep(self, line: str, text: str) -> None:
        if _is_title(text) and self._heads_a_block():
            self._entitle(text)
        elif _has_stats(text):
            if "ac" in self._seen.intersection(_kinds(text)):
                self._flush()
            self._note_stats(set(_kinds(text)))
        self._kept.append(line)
        if line:
            self._describing = self._listing = self._in_prose = False

    def _is_a_member(self, title: str) -> bool:
        """`Giant` above a described `Cloud Giant` is a family, but `Orc` above the line of an `Orc Chief` is an orc."""
        described = not _has_stats(self._following) and not _is_title(self._following)
        return "," in self._title or (described and self._title != title and _are_kin(self._title, title))

    def _heads_a_block(self) -> bool:
        """A short line in the midst of a block is a value or a label that a line break has cut off."""
        if not self._seen:
            return True
        following = next((line for line in self._lines[self._at : self._at + 6] if _has_stats(line)), "")
        before = self._lines[self._at - 2]
        anew = {"ac", "hd"} <= self._seen and bool({"ac", "hd"}.intersection(_kinds(following)))
        return bool(self._seen & CHIEF) and (anew or not before or bool(_ENDED.search(before)))

    def _begin_family(self, first: str) -> None:
        """There were no numbers under the last title, so what was said there is said of all under it."""
        self._shared = [
            Field("shared", each.value) if each.kind == "paragraph" else each for each in self._ahead
        ]
        self._family = [self._title, first, *self._contents]
        self._ahead, self._contents = [], []
        last = max(
            (at for at, line in enumerate(self._kept) if bare(line) == self._title), default=len(self._kept)
        )
        self.parts += [Field("unread", bare(line)) for line in self._kept[last:] if line]
        del self._kept[last:]

    def _take_contents(self) -> None:
        self._in_a_family = True
        for line in map(bare, self._lines[self._at :]):
            entry = _IN_CONTENTS.fullmatch(line)
            if line and not entry:
                break
            self._contents += [entry[1]] if entry else []
            self._at += 1

    def _is_paragraph(self, line: str, *, bulleted: bool) -> bool:
        found = _HEADED.fullmatch(line)
        if found is None or not (self._seen & CHIEF or self._title):
            return False
        heading, body = found[1], found[2] or ""
        ended = bool(_ENDED.search(line))
        if self._listing and ended:
            return True
        if kind := LABELS.kind_of(heading):
            return ended and self._is_no_field(kind, heading, body)
        in_a_run = bulleted or self._describing
        prose = ended or len(body.split()) > 5
        if _chief(body) > 1 or (is_line(line) and not ended):
            return False
        if in_a_run and prose and not (is_creature(heading) and _has_stats(body)):
            return not (0 in _labels(body) and _chief(body))
        if (
            (_has_stats(body) and _kinds(body) != ("other",))
            or WORDS["title"].search(heading)
            or (0 in _labels(line) and not ended)
        ):
            return False
        if is_creature(heading) and is_line(line):  # "Troll: regenerates 3." is another monster
            return False
        if find_topic(heading) and not (is_creature(heading) or starts_group(body)):
            return bool(body) or in_a_run
        if bulleted and self._seen & CHIEF and not is_creature(heading):
            return True  # "- Pets: 3d6 dire wolves"
        return bool(body) and prose and not starts_group(body.rstrip("."))

    def _is_no_field(self, kind: str, heading: str, body: str) -> bool:
        """A paragraph may have a label for its heading, as in `Morale: Never checked near its young.`"""
        if kind == "spells" and read_random_spells(body.lower()):
            return True
        if len(body.split()) < 2 or re.search(r"[A-Za-z]: ", body):
            return False
        if kind in ("spells", "gear"):
            listed = heading.lower() == "weapons" and "other" in self._seen  # what its kind may carry
            return listed or bool(PROSE.intersection(body.split()) or WORDS["habit"].search(body))
        if kind in ("attacks", "move", "morale"):
            return body[0].isalpha() and (kind in self._seen or self._describing)
        return kind == "other" and len(body.split()) > 2

    def _with_the_rest(self, text: str) -> str:
        """A paragraph goes on over the line breaks of a printed column."""
        stops = (
            at for block in self._blocks[-1:] for at in (block.title_at, block.start) if at and at >= self._at
        )
        for line in takewhile(bool, self._lines[self._at : min([self._at + _MOST_LINES, *stops])]):
            cut = self._is_cut(self._at - 1)
            headed = _interrupts(line, self._lines[self._at - 1]) if cut else _HEADED.fullmatch(line)
            if headed or BULLET.match(line) or _chief(line) > 1 or starts_group(line) or text.endswith(":"):
                break
            goes_on = _ENDED.search(text) and (_ENDED.search(line) or self._is_cut(self._at))
            if not cut and (not goes_on or _is_title(line) or _has_stats(line)):
                break
            cut_word = re.search(r"(?i)[a-z] ?-$", text[-3:]) and line[0].isalpha()
            text, self._at = text.rstrip("- ") + line if cut_word else f"{text} {line}", self._at + 1
        return text

    def _is_cut(self, at: int) -> bool:
        """Whether the edge of the column cuts a sentence here. A heading or a table's row stops well short of it."""
        line, widths = self._lines[at], sorted(map(len, self._lines[max(at - 4, 0) : at + 5]))
        full = len(line) > min(_SHORT_LINE, _FULL * widths[3 * len(widths) // 4])
        return not _ENDED.search(line) and (full or line.endswith((",", "-")))

    def _list_goes_on(self) -> bool:
        following = (bare(line) for line in self._lines[self._at : self._at + 4])
        line = next((line for line in following if not _is_title(line)), "")
        return bool(_HEADED.fullmatch(line)) and not _has_stats(line)

    def _take_prose(self, line: str) -> bool:
        """A description is taken by the sentence, unless it is where the monsters are named."""
        ahead = not self._seen & CHIEF
        if ahead and (not self._title or WORDS["title"].search(unbracket(self._title)[0]) or self._seen):
            return False
        if (
            ahead
            and not self._ahead
            and _UNSTOPPED.fullmatch(line)
            and self._title.istitle()
            and not starts_group(line)
        ):
            self._add(Field("unread", line))
            return True
        if not (line[0].isupper() or line[0].isdigit()) or _is_title(line) or _has_stats(line):
            return False
        start = self._at
        text = self._with_the_rest(line)
        if ahead:
            counted = find_in_prose(text, WEAPONS)
            names = bool(counted and counted.count not in (None, 1) and is_creature(counted.name))
            names = names and not is_creature(self._title.partition(",")[0])
        else:
            names = (
                len(line.split()) < 5
                or bool(starts_counted(text) and not _ARTICLE.match(text))
                or starts_group(text.rstrip("."))
                or bool(_HEADED.fullmatch(line))
            )
        said = sentences(text)
        names = names or _is_a_listing(said[0].rstrip("."))
        if (
            names
            or not _ENDED.search(text)
            or text.endswith(":")
            or any(_chief(each) and _has_stats(each) for each in said)
        ):
            self._at = start
            return False
        for sentence in said:
            self._add(Field("sentence" if bears_on_a_fight(sentence) else "unread", sentence))
        return True

    def _add(self, field: Field) -> None:
        if self._seen & CHIEF:
            self._flush()
            self.parts.append(field)
        else:
            self._ahead.append(field)

    def _flush(self) -> None:
        if any(self._kept):
            self.parts.append("\n".join(self._kept) + "\n" * (self._at < len(self._lines)))
        self._kept = []
        if self._seen & CHIEF:
            self.parts += self._ahead
            self._ahead = []
