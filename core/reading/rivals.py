"""Takes the characters out of what a referee pastes as foes. The rest is for the reader of monsters."""

import re
from dataclasses import dataclass, field

from core.common.errors import Malformed, Refusal
from core.common.names import clean_name, clip
from core.dice import parse
from core.model.sheet import MAX_COMBATANTS, Recruit
from core.model.weapons import Armoury
from core.reading import brackets
from core.reading.character import CharacterReading, read_character
from core.reading.character.fields import read_fields
from core.reading.character.quoting import MAX_LENGTH, even, without_quotations
from core.reading.distance import read_distance
from core.reading.labelled.scanner import Field
from core.reading.ornaments import without_message_marks
from core.reading.statblock.extras import take_placing
from core.reading.vocabulary import CLASS_PATTERN, LEVEL_BEFORE_CLASS
from core.tables.bestiary import find_monster
from core.tables.notation import PLAIN, Notation
from core.tables.weapons import WEAPONS

MAX_TEXT = 100_000


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_OPENING = _words(
    r"(?:name: ?)?[^,:;(]{1,60}?(?:,(?:[^,:;]{1,30},){0,6}? ?|: ?| - | ?\()"
    rf"(?:(?:lawful|neutral|chaotic|good|evil|human) ){{0,3}}(?:{LEVEL_BEFORE_CLASS})?"
    rf"(?:(?:{CLASS_PATTERN})[ /]?){{1,2}}"
    r"(?:(?:level |lvl )?[0-9]{1,2})? ?(?:[,;)]|$|(?=ac|hp))"
)
_SEVERAL = _words(
    r"(?!1 )[0-9]|(?:two|three|four|five|six|seven|eight|nine|ten|twelve)\b|[^,]*(?:\b[x×] ?[0-9]|\([0-9])"
)
_A_ROUTINE = _words(r"\batk:? (?:[-+]?[0-9] )?[a-z]")
_ONLY_MONSTERS_HAVE = _words(
    r"\b(?:hd|hit dic?e)\W{0,3}[0-9½¼]|#at|\b(?:atk?|att|attacks|d|dmg|dam|damage)[ :.]{1,3}[0-9]+(?:[-d][0-9]| ?x)"
    r"|\bhps?\W{1,3}[0-9]+(?: each|(?:, ?[0-9]+)+ ?(?:[,;)]|$))|\b(?:special|save as|no\. appearing)\b"
    r"|^(?:(?!spells?:).)*?, (?:paralysis|poison|regeneration|(?:magic|silver)(?:al)? weapons only)(?=[,;)]|$)"
)
_HIT_POINTS = _words(r"\b(?:hps?|hit points|hd|hit dice)\W{0,3}[0-9]|[0-9] ?(?:hps?|hd)\b")
# In "Evil priest: 3rd level cleric" the priest is part of the name.
_TITLED = _words(
    rf'\s*((?!name)[^,:;("]{{1,30}} (?:{CLASS_PATTERN}))(?:[:,] ?| ?(?=\())'
    rf"(?=\(?(?:{LEVEL_BEFORE_CLASS}|(?:{CLASS_PATTERN}) [0-9]))"
)
_OWN_LINE = _words(r"(?:spell|item) [^:]+:")
_COMMENT = re.compile(r"\s*(?:# |```)")
_BULLET = re.compile(r"\s*(?:(?:[-*•]|[0-9]{1,3}[.)])\s+)?")
_PART = _words(r"(?<=[,;])[^,;]{1,60}?(?=\.?\s*(?:[,;]|$))| at [^,;]{1,60}?(?=\.?\s*(?:[,;]|$))")
_AFTER_A_BRACKET = _words(r"(?<=\))[^,;()]{1,60}(?=[,;]|$)")
_AND_MORE = _words(
    r"(?:,? (?:and|with|plus|leading|&|\+)|(?<=\)),)"
    r"(?= (?:[2-9]|[1-9][0-9]) (?P<several>[a-z -]{3,30}?)(?:$| with | ?[(;]))"
    r"|(?<=\)) and(?= an? (?P<one>[a-z -]{3,30}?)(?:$| with | ?[(;]))"
)
_ALIAS = _words(r'(?<!known)(?<!save)(?<!saves),? (?:as|alias):? ["“]([^"“”]{1,200})["”]')
_PLACES = frozenset(("rear", "front", "hidden", "above", "mounted", "behind", "bystander"))


@dataclass(frozen=True, slots=True)
class Rival(CharacterReading):
    """A character among the foes. Its `recruit` has the sheet, and where it stands."""

    recruit: Recruit = field(kw_only=True)


def split_rivals(
    text: str, weapons: Armoury = WEAPONS, notation: Notation = PLAIN
) -> tuple[list[Rival], str]:
    """The characters, and the rest of the text. That is empty if they are all, and unchanged if there are none."""
    if len(text) > MAX_TEXT:
        return [], text
    entries: list[str] = []
    rest: list[str] = []
    lines = without_message_marks(text).replace("\ufeff", "").splitlines()
    for line in lines:
        left = []
        for entry in [line] if len(line) > MAX_LENGTH else _entries(line, weapons):
            if _is_a_character(entry):
                entries.append(_BULLET.sub("", entry, count=1))
            else:
                left.append(entry)
            if len(entries) > MAX_COMBATANTS:
                raise Malformed(f"A fight holds {MAX_COMBATANTS} combatants at most. Bring fewer.")
        rest.append(";".join(left))
    if not entries:
        return [], text
    rivals = [_rival(entry, weapons, notation) for entry in entries]
    return rivals, "\n".join(line for line in rest if not _COMMENT.match(line)).strip(" ;\n")


def _opening(entry: str) -> re.Match[str] | None:
    """A name, and then a class as a field of its own."""
    plain = even(without_quotations(entry[:400])).strip()
    return None if _COMMENT.match(entry) or _SEVERAL.match(plain) else _OPENING.match(plain)


def _entries(line: str, weapons: Armoury) -> list[str]:
    """The line cut at its semicolons, but for those within one character, and where monsters follow a character."""
    line = _AND_MORE.sub(lambda joint: ";" if _brings_monsters(joint) else joint[0], line)
    cuts = [found.start() for found in re.finditer(";", brackets.masked(without_quotations(line)))]
    entries: list[str] = []
    within = False
    for start, end in zip([-1, *cuts], [*cuts, len(line)], strict=True):
        part = line[start + 1 : end]
        opens = _opening(part) is not None
        if within and not opens and _goes_on(part, weapons):
            entries[-1] += f";{part}"
        else:
            entries.append(part)
            within = opens
    return entries


def _brings_monsters(joint: re.Match[str]) -> bool:
    """As the `and` of `Zelda (MU 3, hp 7) and 2 bugbears` does."""
    if not find_monster(joint["several"] or joint["one"]):
        return False
    before = joint.string[: joint.start()].rpartition(";")[2]
    return before.count("(") == before.count(")") and _opening(before) is not None


def _placing(text: str) -> list[Field]:
    """Its fields, if it says only where somebody stands."""
    rest, fields = take_placing(text.strip(" .").lower().replace("’", "'"))
    plain = all(
        each.value in _PLACES or (each.kind == "distance" and "d" not in each.value[:3]) for each in fields
    )
    return fields if plain and not rest else []


def _goes_on(part: str, weapons: Armoury) -> bool:
    """Whether it begins with something that a sheet holds, as a monster's name is not."""
    head, colon, _ = part.partition(":")
    if not part.strip() or _placing(part.partition(",")[0]) or _OWN_LINE.match(part.strip()):
        return True
    if _A_ROUTINE.match(part.strip()):
        return True  # and then it is all a monster's stat line
    if colon and _HIT_POINTS.search(without_quotations(part)) and not _HIT_POINTS.match(part.strip()):
        return False
    try:
        fields = read_fields(part if colon and "," not in head else part.partition(",")[0], weapons)
    except Refusal:
        return True  # it is refused again, with the character's name
    first = fields.items[0] if fields.items else None
    return first is None or not (first.kind in ("class", "trait") or first in fields.unread)


def _is_a_character(entry: str) -> bool:
    """With no hit points, it is for the reader of monsters, which can roll them."""
    plain = even(without_quotations(entry[:MAX_LENGTH]))
    is_a_monster = _ONLY_MONSTERS_HAVE.search(plain) or _A_ROUTINE.search(plain)
    return bool(_opening(entry) and not is_a_monster and _HIT_POINTS.search(plain))


def _rival(entry: str, weapons: Armoury, notation: Notation) -> Rival:
    said: list[Field] = []
    if alias := _ALIAS.search(entry):
        entry = entry[: alias.start()] + entry[alias.end() :]
    entry = _AFTER_A_BRACKET.sub(lambda words: f",{words[0]}" if _placing(words[0]) else words[0], entry)
    for found in reversed(list(_PART.finditer(without_quotations(entry)))):
        if fields := _placing(found[0]):
            entry, said = f"{entry[: found.start()]},{entry[found.end() :]}", fields + said
    flags = {each.value for each in said}
    if titled := _TITLED.match(entry):
        entry = f'name: "{titled[1]}", {entry[titled.end() :]}'
    try:
        feet = next((parse(read_distance(each.value)).most for each in said if each.kind == "distance"), None)
        reading = read_character(entry, weapons, notation)
    except Refusal as refusal:
        raise Malformed(f"“{clip(entry.strip(), 30)}”: {refusal.message}", refusal.choices) from None
    recruit = Recruit(
        reading.sheet,
        distance=feet,
        rear="rear" in flags if flags & {"rear", "front"} else None,
        above="above" in flags,
        mounted="mounted" in flags,
        hidden="hidden" in flags,
        alias=clean_name(alias[1]) if alias else None,
        behind="behind" in flags,
        bystander="bystander" in flags,
    )
    return Rival(reading.sheet, reading.notes, recruit=recruit)
