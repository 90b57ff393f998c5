"""What the scanner needs to know of stat lines: where a line of abilities is, and when a value has ended."""

import re
from dataclasses import replace

from core.common.english import NUMBER_WORD
from core.reading.brackets import masked, unbracket
from core.reading.labelled.labels import Label, Vocabulary
from core.reading.labelled.misprints import mend_digits
from core.reading.labelled.scanner import EDGE, Field, Phrase, Scanner
from core.reading.labelled.shapes import SHAPES
from core.reading.monster_words import WORDS
from core.reading.powers import find_line, is_line
from core.reading.statblock.counts import AMOUNT
from core.reading.statblock.extras import find_ammunition, take_placing
from core.reading.statblock.names import read_phrase, starts_group
from core.reading.vocabulary import CLASS_PATTERN, LEVEL_BEFORE_CLASS, SPELLS, key
from core.tables.language.lines import has_head
from core.tables.weapons import WEAPONS

LABELS = Vocabulary("monsters")

_LINE = re.compile(r"(?:[^;\n().|]|\([^;\n()]{0,60}\)|(?<=\bvs)\.|(?<=\bft)\.){1,400}")
SPELL_LEVEL = re.compile(r"(?i)(?:[1-9](?:st|nd|rd|th)(?:[ -]level)?|level [1-9]) ?[-:] ?")
_SPELL_ROW = re.compile(
    SPELL_LEVEL.pattern + r"[^;.|\n0-9]{1,200}(?:(?<=[x(])[0-9]\)?[^;.|\n0-9]{0,200}){0,9}"
)
_MOST_COMMAS = 12
_NUMBERS = ("ac", "aac", "hd", "hp", "dex", "move", "morale", "thac0")
_TREASURE_WORDS = re.compile(r"(?i)wild|lair|each")
_COUNTED_CLASS = re.compile(
    rf"(?im)(?:^|[,;:+] |\b(?:and|by|plus) )(?:[0-9]{{1,3}}|{NUMBER_WORD})"
    rf" (?P<level>{LEVEL_BEFORE_CLASS})(?:{CLASS_PATTERN}|thieves|elves|dwarves)s?\b(?! spell)"
)
_COUNTED = re.compile(rf"(?:{AMOUNT}|an?) [^\W\d]{{3}}[^()]*$")


def read_row(label: Label, written: str, value: str) -> list[Field]:
    """The fields of one line of a block: that of its label, and any others that follow it outside brackets."""
    typed = f"{written.replace('|', ' ').strip()} {value}"
    text, begins = mend_digits(typed), len(typed) - len(value)
    outside = masked(text)
    labels = [replace(label, start=0, end=begins)]
    for each in LABELS.find(text).values():
        in_a_sentence = text[each.start].islower() and text[each.start - 2].islower() and not text.islower()
        has_colon = ":" in text[each.start : each.end] and not in_a_sentence
        set_off = has_colon or text[each.start - 2 : each.start] in (", ", "; ", "| ")
        plain = each.kind in _NUMBERS or (each.kind == "damage" and label.kind == "attacks")
        another = each.kind != label.kind and label.kind != "special" and label.field != "xp"
        if another and each.start > begins and outside[each.start] != "\0" and (set_off or plain):
            labels.append(each)
    fields = []
    for each, end in zip(labels, [*(each.start for each in labels[1:]), len(text)], strict=True):
        read, as_typed = (line[each.end : end].rstrip(EDGE) for line in (text, typed))
        written = text[each.start : each.end].strip()
        extras = _extras_after(each.kind, read)
        fields += [Field(each.kind, read, written, as_typed * (as_typed != read), each.field), *extras]
    return fields


def _extras_after(kind: str, value: str) -> list[Field]:
    """As in `Morale 8, at 40 ft`."""
    shaped = SHAPES[kind].match(value) if kind in SHAPES else None
    extras, *named = read_phrase(
        value[shaped.end() :].strip(EDGE) if shaped else "", WEAPONS, has_stats=False
    )
    return [] if named or extras.unread else [each for each in extras.fields if each.kind != "special"]


class _LabelsOutsideNames:
    def find(self, text: str) -> dict[int, Label]:
        """The level of `3 bandits and a level 3 cleric` is part of a name."""
        in_names = {found.start("level") for found in _COUNTED_CLASS.finditer(text)}
        return {at: label for at, label in LABELS.find(text).items() if at not in in_names}


class StatScanner(Scanner):
    shapes = SHAPES | {
        "ac": re.compile(f"{SHAPES['ac'].pattern}|{WORDS['as_armour'].pattern}", re.IGNORECASE)
    }

    def __init__(self, text: str) -> None:
        super().__init__(text, _LabelsOutsideNames())

    def verbatim(self, at: int, before: str, last: Field | Phrase | None) -> tuple[Field, int] | None:
        """A line of abilities, after `Special:` or another such line; or spells of the next level."""
        label = self.labels.get(at)
        if isinstance(last, Field) and last.kind == "spells" and (row := _SPELL_ROW.match(self.text, at)):
            return Field("spells", row[0]), row.end()
        if label and label.kind == "special":
            at, named = label.end, True
        elif (
            isinstance(last, Field)
            and last.kind in ("special", "power")
            and (not label or label.kind == "other")
        ):
            named = "\n" not in before  # on a new line, "Troll: regenerates 3" is another monster
        else:
            return None
        end = self._line_end(at, named)
        return (Field("power", " ".join(self.typed[at:end].split())), end) if end else None

    def _line_end(self, start: int, named: bool) -> int | None:
        found = _LINE.match(self.typed, start)
        if found is None or not (named or ":" not in found[0] or has_head(found[0].partition(":")[0] + ":")):
            return None
        # It may be followed, after a comma, by the rest of the stat line.
        commas = [start + each.start() for each in re.finditer(",", found[0])][:_MOST_COMMAS]
        for end in (found.end(), *reversed(commas)):
            if find_line(self.typed[start:end]):
                return end
        if not is_line(found[0]):
            return None
        following = (at for at in commas if at + 2 in self.labels and self.labels[at + 2].kind in _NUMBERS)
        return next(following, found.end())

    def goes_on(self, kind: str, mark: str, part: str, following: str) -> bool:
        same_line = mark != "\n"
        if kind == "name":
            return same_line
        if kind == "spells" and ((same_line and key(part) in SPELLS) or SPELL_LEVEL.match(part)):
            return True  # even "charm monster"
        if starts_group(part):
            return False
        if (
            not take_placing(part)[0]
            or part.lower() in ("undead", "shield")
            or WORDS["carrying"].match(part)
            or find_ammunition(part)
        ):
            return kind == "gear"
        if not same_line:
            if following == "," and not part[0].isupper():
                return kind != "other" or not _COUNTED.match(part)
            return (part[0].islower() or part[0].isdigit()) and not _COUNTED.match(part) and kind != "other"
        if kind in ("other", "save", "count", "level"):
            return not re.search(r"[a-z]{3}", _TREASURE_WORDS.sub("", unbracket(part)[0]))
        if kind == "damage" and (mark != "," or part.startswith(("all ", "each ", "plus "))):
            return True
        return kind not in ("damage", "move") or any(map(str.isdigit, part))
