"""All that a whole sheet says, some of it twice or in passing, and the choice among it."""

import re
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from core.common.errors import Refusal
from core.common.names import clip
from core.model.sheet import UNARMOURED_AC
from core.model.weapons import Arm
from core.reading.character.fields import MAX_ITEMS, Fields
from core.reading.character.items import Item, find_armour
from core.reading.character.stats import LIMITS, Stat, checked
from core.reading.character.whole.tables import LABELS
from core.reading.character.whole.values import TYPED
from core.reading.vocabulary import CALLINGS, PLAYED_AS, RACES, SHEET_WORDS, key
from core.tables.notation import Notation
from core.tables.weapons import WEAPONS

_MOST_NOTES, _MOST_NOTED = 50, 1500  # things that are not played, and their letters
_ANOTHER_NUMBER = re.compile(
    r"(?i) ?[(\[][a-z+=:/ ]{0,20}?(?<![\w+])(?<!\+ )([0-9]{1,2})(?=[ )\]])[^()+]{0,25}[)\]]"
    r"|(?:,? | (?:of|or|to|then) [a-z ]{0,12})[0-9]{1,2}(?=$|[,;]| ?[(=])"
)
_NOT_YET = re.compile(r"(?i)\+|: ?[0-9]| at ")


class Doubt(IntEnum):
    """What a field's place says of it."""

    SURE = 0  # it opens a line, or has its label
    LIKELY = 1  # it follows other fields
    DOUBTFUL = 2  # it stands among other words


class Said(NamedTuple):
    doubt: Doubt
    stat: Stat
    text: str
    line: str


@dataclass(slots=True)
class Findings:
    names: list[tuple[int, str]] = field(default_factory=list)  # the lowest number is the likeliest
    stats: list[Said] = field(default_factory=list)
    classes: list[tuple[Doubt, str]] = field(default_factory=list)
    lists: dict[str, list[Item]] = field(default_factory=dict)  # by the heading that they are under
    unread: list[tuple[str, str]] = field(default_factory=list)  # the key of a field, and its text
    passed_over: list[str] = field(default_factory=list)  # headings

    def add(self, heading: str, item: Item) -> None:
        if len(things := self.lists.setdefault(heading, [])) < MAX_ITEMS:
            things.append(item)

    def given(self) -> dict[str, int]:
        """The first of each number, however doubtful."""
        return {name: n for said in reversed(self.stats) for name, n in said.stat.numbers.items()}

    def name(self) -> str:
        return min(self.names, key=lambda name: name[0], default=(0, ""))[1]

    def fields(self, notation: Notation) -> Fields:
        fields = Fields(notation=notation)
        unread = self.unread + self._choose_numbers(fields)
        self._choose_class(fields)
        self._choose_things(fields)
        given = {*fields.numbers, *(item.kind for item in fields.of("class"))}
        left_out = [text for name, text in unread if name not in given]
        fields.notes += [f"“{clip(text)}” cannot be read, and is left out." for text in left_out[:10]]
        if self.passed_over:
            fields.notes.append(f"Passed over: {clip(', '.join(dict.fromkeys(self.passed_over)), 200)}.")
        return fields

    def _choose_numbers(self, fields: Fields) -> list[tuple[str, str]]:
        """The surest of each, and of those the first. It gives back those that are out of range."""
        doubts: dict[str, Doubt] = {}
        numbers, unread = fields.numbers, []
        fields.words |= [("hd", said.stat.words["hd"]) for said in self.stats if "hd" in said.stat.words]
        for doubt, stat, text, line in _surest_first(self.stats):
            try:
                rivals = [
                    name for name, n in stat.numbers.items() if numbers.get(name, checked(name, n)) != n
                ]
            except Refusal:
                unread.append((next(iter(stat.numbers)), text))
                continue
            if rivals and doubt < Doubt.DOUBTFUL and (doubt == doubts[rivals[0]] or rivals[0] in TYPED):
                earlier = f"{LIMITS[rivals[0]][0]} {numbers[rivals[0]]}"
                fields.notes.append(f"“{text}” is left out, since the sheet also gives {earlier}.")
            elif not rivals and stat.numbers.keys() - doubts.keys():
                doubts = dict.fromkeys(stat.numbers, doubt) | doubts
                numbers |= stat.numbers
                fields.words |= {name: words for name, words in stat.words.items() if name != "class"}
                fields.notes += filter(None, [stat.note or _other_number(stat, text, line)])
                if doubt == Doubt.DOUBTFUL:
                    fields.notes.append(f"“{text}” is taken from “{clip(line)}”.")
        if "hp" in numbers and numbers["hp"] > numbers.get("max_hp", numbers["hp"]):
            numbers["hp"], numbers["max_hp"] = numbers["max_hp"], numbers["hp"]
            fields.notes.append(f"Hit points are taken as {numbers['hp']} left of {numbers['max_hp']}.")
        return unread

    def _choose_class(self, fields: Fields) -> None:
        least = min((doubt for doubt, _ in self.classes), default=Doubt.SURE)
        words = [word for doubt, word in self.classes if doubt == least]
        likely = [word for doubt, word in self.classes if doubt < Doubt.DOUBTFUL]
        races = [word for word in words + likely if CALLINGS[key(word)] in RACES]
        others = [word for word in words if word not in races]
        if len({CALLINGS[key(word)] for word in others}) > 1 and not races:
            fields.notes.append(f"The sheet has more than one class. The first, {others[0]}, is played.")
        fields.items += [Item("class", word) for word in races[:1] + others[:1]]

    def _choose_things(self, fields: Fields) -> None:
        lists = dict(self.lists)
        if lists.get("prepared"):  # then the other list is the book
            lists["spell"] = [replace(item, kind="known") for item in lists.get("spell", ())]
        room, noted = _MOST_NOTED, lists.pop("notes", [])
        # A bonus in a row of attacks may be the wielder's, so the lists of gear have the last word.
        attacks = lists.pop("attack", [])
        carried = {item.value for things in lists.values() for item in things}
        lists["attack"] = [item for item in attacks if item.value not in carried]
        items: list[Item] = []
        for heading in sorted(lists, key=lambda heading: heading not in ("weapon", "attack")):
            new: list[Item] = []
            for item in lists[heading]:
                if _is_no_more_than(item, lists, heading):
                    continue
                # A list may have two daggers, but the same sword twice is one that is spoken of twice.
                single = item.arm and item.value in WEAPONS and not WEAPONS[item.value].thrown
                if not (_merge(item, items) or (single and _merge(item, new))):
                    new.append(item)
            items += new
        if any(SHEET_WORDS.tools & set(item.value.lower().split()) for item in noted):
            items = _without_the_tool(items, lists.get("gear", []) + lists.get("top", []))
        fields.notes += [
            f"“{item.typed}” is played as a {item.value}." for item in items if key(item.typed) in PLAYED_AS
        ]
        suits = {find_armour(item.value): item for item in reversed(items) if item.kind == "armour"}
        worn = min(suits, key=lambda armour: armour.ac if armour else UNARMOURED_AC, default=None)
        if len(suits) > 1:
            fields.notes.append(
                f"The sheet has several suits of armour. The {suits[worn].value} is taken as worn."
            )
        fields.items += [item for item in items if item.kind != "armour" or item is suits[worn]]
        fields.items += [item for item in noted[:_MOST_NOTES] if (room := room - len(item.value) - 4) > 0]


def _other_number(stat: Stat, text: str, line: str) -> str:
    """The note for `Dex 13 (14 with ring)` or `hp 4, 3, 4`, where a second number may be the one that is meant."""
    name = next(reversed(stat.numbers), "")
    more = _ANOTHER_NUMBER.match(line.partition(text)[2])
    if not more or name not in ("hp", "max_hp", "ac", "dex", "level"):
        return ""
    number = stat.numbers[name]
    agrees = more[1] and int(more[1]) in (0, number, *[19 - number, 20 - number] * (name == "ac"))
    if agrees or any(label.field in (*LIMITS, "hd", "aac") for label in LABELS.find(more[0]).values()):
        return ""
    return f"“{clip(text + more[0], 60)}” is taken as {LIMITS[name][0]} {number}."


def _surest_first(stats: list[Said]) -> list[Said]:
    """`AC -1` after Dexterity may be its effect, `base AC 9` lacks armour, and `level 4 at 4800 XP` is to come."""
    ranks, after_dex = [], False
    for said in stats:
        lesser = re.search(
            "(?i)^(?:base|aac|ascending|health|life)" + "|[a-z][ :]+-[0-3]$" * after_dex, said.text
        )
        lesser = lesser or _NOT_YET.match(said.line.partition(said.text)[2])
        ranks.append((max(said.doubt, Doubt.LIKELY), True) if lesser else (said.doubt, False))
        after_dex = said.stat.numbers.keys() == {"dex"}
    return [stats[at] for at in sorted(range(len(stats)), key=ranks.__getitem__)]


def _is_plainly(one: Item, other: Item) -> bool:
    """Whether these are one weapon, named once with its bonus and once without."""
    if not (one.arm and other.arm and one.arm.silver == other.arm.silver):
        return False
    return Arm(one.value, silver=one.arm.silver) in (one.arm, other.arm)


def _without_the_tool(items: list[Item], gear: list[Item]) -> list[Item]:
    """A plain hammer among the gear is for the spikes, if there is another weapon for melee."""
    others = [item for item in items if not (key(item.typed) == "hammer" and item in gear)]
    return others if any(item.value in WEAPONS and WEAPONS[item.value].melee for item in others) else items


def _is_no_more_than(item: Item, lists: dict[str, list[Item]], heading: str) -> bool:
    """Whether it is the plain `bow` of one list, and so the long bow of another."""
    word, own = key(item.typed), {each.value for each in lists[heading]}
    others = {each.value for things in lists.values() for each in things if each.arm} - own
    return word in SHEET_WORDS.general and any(kind.endswith(f" {word}") for kind in others)


def _merge(item: Item, earlier: list[Item]) -> bool:
    """Whether another list has it: a sword may be among the weapons, the gear and the magic items, and be one."""
    same = [at for at, each in enumerate(earlier) if (each.kind, each.value) == (item.kind, item.value)]
    plain = Arm(item.value, silver=bool(item.arm and item.arm.silver))
    fitting = [at for at in same if earlier[at].arm == item.arm or _is_plainly(earlier[at], item)]
    if item.kind not in ("weapon", "supply", "magic") or not fitting:
        return False
    if len(same) == 1:
        old = earlier[same[0]]
        count = max(old.count or 0, item.count or 0) or old.count
        earlier[same[0]] = replace(old, arm=item.arm if old.arm == plain else old.arm, count=count)
    return True
