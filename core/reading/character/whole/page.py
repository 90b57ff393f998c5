"""Reads a whole sheet line by line. The section that a number or a phrase is in says what it can be."""

import re
from dataclasses import dataclass, field, replace
from typing import cast

from core.common.errors import Malformed
from core.common.names import MAX_NAME
from core.model.weapons import Armoury
from core.reading import brackets, vocabulary
from core.reading.character.fields import SPELL_ROW
from core.reading.character.items import CARRIED, Item, Kind, is_gone
from core.reading.character.stats import LIMITS, SCORES, Stat
from core.reading.character.whole import belongings
from core.reading.character.whole.findings import Doubt, Findings, Said
from core.reading.character.whole.scanner import Piece, is_prose, pieces_of
from core.reading.character.whole.tables import LABELS
from core.reading.character.whole.titles import cut_name, is_all_class, name_in
from core.reading.vocabulary import CLASS_NAME
from core.tables.abilities import SCROLL
from core.tables.notation import Notation

MAX_ENTRIES = 600

# The sections, which are fields of `sheet_labels.toml`. Before any is "top", and after one that has ended is "rest".
_GEAR = ("weapon", "armour", "gear", "magic", "attack")
_SPELLS = ("spell", "prepared", "spent", "known")
_UNPLAYED = ("saves", "skills", "story", "others", "tongues", "follower")
_OPEN = ("top", "rest", "saves", "scores", "combat")  # the gear may follow these with any label, or none
_SECTIONS = (*_GEAR, *_SPELLS, *_UNPLAYED, "scores", "combat")

_SCORES = {"dex", *SCORES}
_VITAL = {"hp", "max_hp", "ac", "level", *_SCORES}
_BY_ITS_LABEL, _WITH_A_CLASS = -(10**6), -(10**5)  # how likely a name is
_TITLE = re.compile(r"(?i)^title: *")
_BEFORE_A_LEVEL = re.compile(r"(?i) the$")  # "Ann the 3rd-level thief"
_PREPARED = re.compile(r"(?i)[(\[](?:mem|prep)[a-z.]*[)\]]")
_SPENT = re.compile(r"(?i)[(\[](?:cast|used|spent)[)\]]")
_LIKE_A_SPELL = re.compile(r"[^\W\d]+(?:[ '/-]+[^\W\d]+){0,4}")
_NOTHING = re.compile(r"(?i)none\b|nil$|n/a$")
_A_SAVE = re.compile(r"(?i)[0-9]++\+?(?:$| ?[(|;]|,? [a-z]+:)")
_OF_OTHERS = re.compile(
    rf"(?i).*\bcommon,|(?:el|dwar)vish$|typical |lang|speaks|save|mule|dog|{LABELS.pattern('others')}"
)
_A_BONUS_TO_AC = re.compile(r"(?i)[a-z][ :]*\+[0-9]$|adj.*: -[0-9]$")
_ONLY = re.compile(
    r"(?i)\bonly\b|^any\b|\bexcept\b|\bto hit with\b|\b(?:proficien[a-z]+|trained) (?:with|in)\b"
)
_OF_A_RACE = re.compile(r"(?i)el[fv]|dwar|halfling|gnom")  # "elf boots"
_DAMAGE = re.compile(r"(?i)\b[0-9]?d[0-9]")


@dataclass(slots=True)
class Page:
    weapons: Armoury
    notation: Notation
    skim: bool = False  # only the numbers, the class and the name are wanted
    found: Findings = field(default_factory=Findings)
    section: str = "top"
    own: list[str] = field(default_factory=list)  # the lines that speak of the character itself
    _titled: bool = True  # no label has given a place to the name, so a title may be it
    _paragraph: int = 0
    _entries: int = 0
    _marks: int = 0  # the number of `#` that the latest heading has
    _depth: int = 0  # and that the section's has
    _under_marks: bool = False  # the line is the text of a heading
    _filled: bool = False  # the section has had a line since its heading
    _of_spells: bool = False  # it is surely a list of spells, so a name that the tables lack is one

    def read(self, typed: str) -> set[str]:
        """Take in one line, and say which of the character's own numbers, `class` and `name` it gives."""
        line, found = typed.removeprefix("- "), self.found
        self._entries += bool(line) + sum(map(line.count, ",(|"))
        if self._entries > MAX_ENTRIES:
            raise Malformed(
                f"That sheet has over {MAX_ENTRIES} lines, cells, commas and brackets. Give just what a fight needs."
            )
        before = len(found.stats), len(found.classes), len(found.names)
        if not line.strip("#"):
            self._paragraph, self._marks = self._paragraph + 1, len(line) or self._marks
            self._of_spells &= not self._filled
            if (self._filled and self.section in _UNPLAYED) or 0 < len(line) <= self._depth:
                self.section = "rest"
        elif (row := SPELL_ROW.match(line)) and self._is_of_spells(row):
            self.section = self.section if self.section in _SPELLS else "spell"
            self._filled, self._of_spells = row.end() < len(line), True
            self._line(line[row.end() :].strip(), listed=True)
        elif section := self._heading(line, in_a_list=line != typed):
            self._begin(section, line)
        elif self.section != "follower":
            self._filled = True
            self._line(line if found.names or found.stats else _TITLE.sub("", line), listed=line != typed)
            others = self.section in ("others", "tongues", *_SPELLS) and not is_prose(line)
            self.own += [line] * (not others and not _OF_OTHERS.match(line))
        self._under_marks = bool(line) and not line.strip("#")
        said = {
            key
            for each in found.stats[before[0] :]
            if each.doubt < Doubt.DOUBTFUL
            for key in each.stat.numbers
        }
        said |= {"class" for _ in found.classes[before[1] :]}
        return said | {"name" for rank, _ in found.names[before[2] :] if rank == _BY_ITS_LABEL}

    def _is_of_spells(self, row: re.Match[str]) -> bool:
        """Whether the level that begins a line is that of spells, and not the character's."""
        first = belongings.spell_in(row.string[row.end() :].partition(",")[0].strip())[0]
        return self.section in _SPELLS or "spell" in row[0].lower() or first in vocabulary.SPELLS.values()

    def _heading(self, line: str, *, in_a_list: bool) -> str | None:
        """`Equipment`, `Thief Skills:` and `Weapons and Armour` are headings, but `Leather armour` is not."""
        text = brackets.unbracket(line.rstrip(":"))[0]
        if (in_a_list and line[-1] != ":") or re.search(r":|\b[0-9]", text) or not text:
            return None
        if vocabulary.key(line.rpartition(",")[2]) in vocabulary.FLAGS:  # "Tom, hireling"
            return None
        if (section := LABELS.kind_of(text)) in _SECTIONS:
            return section
        words = re.findall(r"[^\s|/&,]+", text)
        if len(words) > 14 or is_prose(text) or belongings.things_in(text, self.weapons, listed=True):
            return None
        ends = [" ".join(words[-2:]), " ".join(words[:2]), *words[:1], *words[-1:]]
        kinds = map(LABELS.kind_of, ends if len(words) <= 4 else words[:1])  # a longer one heads a table
        section = next((kind for kind in kinds if kind in _SECTIONS), None)
        # Among the gear, "Pet rat" is more of it. So among the saves is "Spells or staves".
        same = ("known", "others") if self.section in _GEAR else _SPELLS if self.section == "saves" else ()
        return None if line[-1] != ":" and section in same else section

    def _begin(self, section: str, heading: str) -> None:
        if section in _UNPLAYED and section != self.section:
            self.found.passed_over.append(heading.strip(": |"))
        self.section, self._filled, self._of_spells = section, False, heading.rstrip().endswith(":")
        self._depth = self._marks

    def _line(self, line: str, *, listed: bool) -> None:
        pieces = pieces_of(line, self.notation)
        gives = {name for piece in pieces for name in piece.gives}
        apart = self.section == "others" and "hp" in gives
        if (apart or {"hp", "ac"} <= gives) and not pieces[0].stat and "hp" in self.found.given():
            armed = any(item.arm for things in self.found.lists.values() for item in things)
            self.section = "follower" if apart and armed else self.section
            return  # a retainer's or a mule's
        under, label = self.section, ""  # a label holds for the rest of its line
        prose = is_prose(re.split(r"[;|:]|\. ", line)[0]) and not (pieces and pieces[0].stat)
        doubt, on_a_score = Doubt.DOUBTFUL if prose else Doubt.SURE, False
        if self._titled and pieces and not listed:
            self._title(pieces[0], line)
        for at, piece in enumerate(pieces):
            last = at + 1 == len(pieces)
            if piece.stat:
                # What follows a score may say what it does: "Dex 16: -2 to hit, AC -2".
                aside = (on_a_score and not piece.gives & _SCORES) or (at > 0 and under in _UNPLAYED)
                aside |= not piece.opening and ":" not in piece.text and under != "top"
                if (
                    self._stat(piece, piece.stat, line, under, Doubt.DOUBTFUL if aside else doubt)
                    and not aside
                ):
                    under, label = under if under in (*_GEAR, "who") else self.section, ""
                    under = "attack" if "damage" in piece.stat.words and under not in _GEAR else under
                on_a_score |= bool(piece.gives & _SCORES) and not last and pieces[at + 1].kind == "phrase"
            elif piece.line:
                self.found.add("top", Item("power", piece.line.name, typed=piece.text, line=piece.line))
            elif piece.kind == "phrase":
                prose |= under not in _GEAR and is_prose(piece.text.partition(",")[0])
                if not on_a_score or under in _GEAR:
                    self._phrase(piece, under, label, prose=prose)
                doubt = max(doubt, Doubt.DOUBTFUL if prose else Doubt.LIKELY)
            elif not prose or ":" in piece.text:
                under, label = self._label(piece, line, under, alone=last), piece.text
                doubt = Doubt.DOUBTFUL if piece.kind == "heading" and not self._is_named(line) else doubt

    def _is_named(self, line: str) -> bool:
        return any(line.startswith(name) for _, name in self.found.names)

    def _title(self, first: Piece, line: str) -> None:
        """A line before the fields may be the name, the more so if the class goes on from it."""
        classed = bool(CLASS_NAME.search(line))
        names, doubts = self.found.names, [each.doubt for each in self.found.stats]
        begun = any(doubt < Doubt.DOUBTFUL for doubt in doubts + [doubt for doubt, _ in self.found.classes])
        if first.kind not in ("phrase", "heading") or not (name := name_in(first.text)):
            return
        late = classed and not (CLASS_NAME.match(name) or (names and begun))
        if first.kind == "heading" and not classed:
            names += [(1, name)] * (line == first.text and not begun)  # it may be any key
        elif self.section == "top" and (late or not begun):
            names.append((_WITH_A_CLASS if classed and not names else -self._paragraph, name))
        elif self._marks == 1 and self._under_marks:  # the page's heading, under its front matter
            names.append((0, name))

    def _label(self, piece: Piece, line: str, under: str, *, alone: bool) -> str:
        """The section that the rest of the line is in."""
        kind = piece.kind
        if kind == "heading" and is_gone(piece.text):
            kind = "others" if alone else "detail"
        self._titled &= kind != "name"
        if kind in LIMITS or kind == "aac":
            self.found.unread += [] if alone else [(kind, line[line.find(piece.text) :])]
            return "unread"
        if kind in _SPELLS and _A_SAVE.match(line, line.find(piece.text) + len(piece.text)):
            return "unread"
        if kind in _SECTIONS:
            ends_a_list = self.section in (*_UNPLAYED, *_SPELLS) and kind not in ("story", "tongues")
            if alone or ends_a_list or kind in ("saves", *_SPELLS):
                self._begin(kind, piece.text if alone or kind != "saves" else "Saves")
                self.section = "rest" if kind == "others" and not alone else kind
                self._filled, self._of_spells = not alone, alone
            return kind
        if kind != "heading":
            return kind
        # An unknown heading may be a thing, with its damage or its description: "Sword: 1d8".
        words = piece.text[:-1]
        if under in _SPELLS and belongings.spell_in(words)[0] in vocabulary.SPELLS.values():
            self._spell(words, under, surely=True)
            return "unread"
        things = [] if self.skim else belongings.things_in(words, self.weapons, listed=under in _GEAR)
        if (under == "saves" or under not in _UNPLAYED) and any(item.kind in CARRIED for item in things):
            self._part(line, under, prose=False)
            return "unread"
        if self._is_named(line):
            return "top"
        return under if under in _GEAR else "unknown" if under in _OPEN else "unread"

    def _stat(self, piece: Piece, stat: Stat, line: str, under: str, doubt: Doubt) -> bool:
        """Whether it is taken for the character's own."""
        gives, opens_the_line = piece.gives, not piece.before
        up_to_it = line.partition(piece.text)[0]
        if "ac" in gives and _A_BONUS_TO_AC.search(up_to_it + piece.text):
            return False
        if under == "others":  # it may have ended with no gap
            if not opens_the_line or "class" in stat.words:
                return False
            doubt = Doubt.DOUBTFUL
        if under in (*_SPELLS, *_GEAR) and "level" in gives and not (opens_the_line and ":" in piece.text):
            if "class" not in stat.words or not is_all_class(line.replace(piece.text, "")):
                return False
            doubt, under = Doubt.DOUBTFUL, "rest"  # it may be a spell's level
        if under == "detail" and "class" in stat.words and len(piece.text) < 4:  # "Module: T1"
            return False
        if "level" in gives and ":" not in piece.text and (under != "top" or len(piece.text) < 5):
            doubt = max(doubt, Doubt.LIKELY)  # "L1" may be a spell's, and "C 15" a score
        if "gold" in gives and piece.text[0].isdigit():  # it may be a price
            set_off = re.search("(?:^|[,;:]) ?$", up_to_it) and not re.fullmatch("[^,:]+, ", up_to_it)
            doubt = Doubt.LIKELY if set_off else Doubt.DOUBTFUL
        if doubt == Doubt.DOUBTFUL:
            is_a_bonus = re.search(r"[ :][+-][0-9]", piece.text) or re.search(r"[+-]$", piece.before)
            of_a_thing = under in (*_GEAR, *_UNPLAYED) or ("level" in gives and "spell" in line.lower())
            if is_a_bonus or not gives & _VITAL or (gives & {"ac", "level"} and of_a_thing):
                return False
        if "class" in stat.words:  # the race may stand before it, after the name
            words = [*CLASS_NAME.findall("".join(up_to_it.split()[-1:])), stat.words["class"]]
            sureness = Doubt.SURE if under == "who" else max(doubt, Doubt.LIKELY)
            self.found.classes += [(sureness, word) for word in words]
        self.found.stats.append(Said(doubt, stat, piece.text, line))
        if opens_the_line and under in set(_UNPLAYED) - {"others"} and gives & {"hp", "ac", "gold", *_SCORES}:
            self.section = "rest"
        return True

    def _phrase(self, piece: Piece, under: str, label: str, *, prose: bool) -> None:
        text = piece.text
        if under == "name" and (self._has_gear([text]) or (self.section in _GEAR and self.found.names)):
            under = "gear"
        if under == "name" and "|" in piece.before:  # the box for the name is empty
            return
        if under == "name":
            (name, text), under, label = cut_name(text), "top", ""
            name = _BEFORE_A_LEVEL.sub("", name)
            self.found.names += [(_BY_ITS_LABEL, name[:MAX_NAME])] * bool(name)
        if (under == "who" or (under == "top" and not prose)) and not _OF_OTHERS.match(text):
            for part in text.split(","):
                doubt = Doubt.LIKELY if is_all_class(part) else Doubt.DOUBTFUL
                doubt = Doubt.SURE if under == "who" else doubt
                if doubt < Doubt.DOUBTFUL or not (self.found.stats and _OF_A_RACE.match(part.strip())):
                    self.found.classes += [(doubt, word) for word in CLASS_NAME.findall(part)]
            if "class" in label.lower() and not is_all_class(text):
                self.found.unread.append(("class", f"{label.strip()} {text}"))
        if self.skim and self.section not in _UNPLAYED:
            return
        if under == "weapon" and belongings.are_allowed(text):
            return
        if under == "unknown":  # "Loadout: sword, rope"
            under = "gear" if not prose and self._has_gear(belongings.parts_of(text)) else "detail"
        if under in ("detail", "trait") or (label and under in ("story", "tongues")):
            if self.section not in _UNPLAYED and len(text) <= 80:
                words = f"{label.replace(' |', ':')} {text}".split()
                self.found.add("notes", Item("note", " ".join(words)))
        elif under not in ("who", "unread", "others") and not _ONLY.search(brackets.unbracket(text)[0]):
            prose |= is_prose(text) and under in _UNPLAYED
            outside, asides = brackets.unbracket(text)  # "AC 4 (chain, shield)"
            parts = belongings.parts_of(text if outside else ", ".join(asides))
            unheaded = under in ("top", "rest", *_UNPLAYED) or (under in _SPELLS and not label)
            unheaded |= under == "weapon" and not vocabulary.SHEET_WORDS.tools.isdisjoint(
                re.split(r"\W", text.lower())
            )
            if unheaded and not prose and len(parts) > 2 and self._has_gear(parts):
                under = "gear"
            for at, part in enumerate(parts):
                if under in _SPELLS and self._spell(SPELL_ROW.sub("", part), under, surely=bool(label)):
                    continue
                keep = bool(outside) and "|" not in piece.before
                if not self._part(part, under, prose=prose, keep=keep) and not (at and under in _GEAR):
                    break
                under = self.section if under in (*_UNPLAYED, "rest") else under

    def _has_gear(self, parts: list[str]) -> bool:
        things = (item for part in parts for item in belongings.things_in(part, self.weapons, listed=False))
        return any(item.kind in ("weapon", "armour") and item.value != "staff" for item in things)

    def _part(self, part: str, under: str, *, prose: bool, keep: bool = True) -> bool:
        """One entry of a list. Whether the list goes on after it."""
        listed = under in _GEAR
        in_words = is_prose(re.split("(?<=[a-z]) (?:[0-9(+]|that|which|s?he )", part)[0] if listed else part)
        if not listed and (prose or in_words or (under == "story" and self._depth > 1)):
            return False
        things = belongings.things_in(part, self.weapons, listed=listed and not in_words)
        carried = [item for item in things if item.kind in CARRIED]
        if under in _UNPLAYED and not (self._has_gear([part]) or (carried and _DAMAGE.search(part))):
            return False
        if carried and under in (*_UNPLAYED, *_SPELLS, "rest"):  # the gear may have no heading
            self.section = under = "weapon" if _DAMAGE.search(part) else "gear"
        for item in things if under != "rest" else carried:
            if item.kind != "class":
                sure = item.kind == "shield" and listed
                self.found.add(
                    under if under in _GEAR else "top", replace(item, unsure=False) if sure else item
                )
        is_a_thing = not (things or in_words) and re.search(r"[^\W\d]{3}", part) and not _NOTHING.match(part)
        if keep and is_a_thing and (under in (*_GEAR, *_SPELLS) or (under == "top" and self.found.stats)):
            self.found.add("notes", Item("note", part, unsure=True))
        return bool(things) or not in_words

    def _spell(self, part: str, under: str, *, surely: bool) -> bool:
        """Whether it is one."""
        name, count = belongings.spell_in(part)
        if name not in vocabulary.SPELLS.values():
            plain = _LIKE_A_SPELL.fullmatch(name) and not (is_prose(name) or _NOTHING.match(name))
            if not (plain and (surely or self._of_spells)) or re.match("[0-9]+ .*s$", part):
                return False
            if name.startswith(SCROLL) or belongings.things_in(part, self.weapons, listed=False):
                return False
        self._of_spells |= not surely
        marked = "spent" if _SPENT.search(part) else "prepared" if _PREPARED.search(part) else under
        for heading in {marked, under} if under == "known" or marked == "prepared" else {marked}:
            self.found.add(
                heading, Item(cast(Kind, "spell" if heading == "prepared" else heading), name, count)
            )
        return True
