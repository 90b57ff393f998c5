"""Parts a group of which only some have a thing or stand in a place: `8 orcs, half with bows, 2 asleep`."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile

from core.common.english import NUMBER_WORD, PROSE, number_of
from core.model.weapons import Armoury
from core.reading.labelled.scanner import Field
from core.reading.monster_words import WORDS
from core.reading.statblock.extras import read_item, take_placing
from core.reading.statblock.group import Group, overlay
from core.tables.bestiary import find_monster

SOME = (
    r"(?:half|(?:the )?(?:rest|others|other half|(?:first|second|third|last|biggest|largest)(?: one)?)"
    rf"|the [a-z]{{3,12}} one|the other|another|[0-9]{{1,3}}|{NUMBER_WORD})"
)
_SOMEONE = r"(?:(?:the|their) )?(?P<name>(?:[a-z]{3,20} )?[a-z]{2,20})(?= has| is)"
_SHARE = re.compile(
    rf"(?i)(?!an? (?!dozen))(?:(?P<some>{SOME})|{_SOMEONE})(?: of them)?"
    r"(?: is| are)? (?=[a-z(]|(?<![0-9] )[0-9]{1,4} ?h)(?P<said>.+)"
)
_HAVING = re.compile(
    r"(?i)(?:with|armed with|ha(?:ve|s)|carry(?:ing)?|carries|wield(?:ing|s)?|wear(?:ing|s)?|in)\b ?"
)


@dataclass(frozen=True, slots=True)
class Share(Field):
    """What is said of some of a group. Its `value` is the words as written."""

    who: str = ""
    fields: tuple[Field, ...] = ()
    takes_labels: bool = False  # "one with" waits for its "AC 4"
    closed: bool = False  # by a bracket

    def having(self, *more: Field) -> "Share":
        words = (f"{each.label} {each.value}".strip() for each in more)
        return replace(self, value=" ".join([self.value, *words]), fields=(*self.fields, *more))


def read_share(text: str, weapons: Armoury, *, after_several: bool = False) -> Share | None:
    """Right `after_several` monsters, any name may be that of one of them: `5 gnolls, Snarl has hp 16`."""
    found = _SHARE.fullmatch(text)
    if found is None or (found["name"] and not _is_one_of_them(found["name"].lower(), after_several)):
        return None
    rest, placing = take_placing(found["said"])
    rest = WORDS["state"].sub("", rest).strip()
    having = _HAVING.match(rest)
    thing = rest[having.end() :] if having else rest
    item = read_item(thing, weapons) if having else None
    # After a comma, the rest of a leader's gear would go to all.
    if (thing and (found["name"] or not item)) or any(each.value == "bystander" for each in placing):
        return None
    fields = (*placing, *([item] if item else []))
    who = (found["some"] or "one").lower()
    return Share("share", text, who=who, fields=fields, takes_labels=bool(having and not thing))


def _is_one_of_them(name: str, after_several: bool) -> bool:
    is_a_name = PROSE.isdisjoint(name.split()) and not (
        WORDS["lead_in"].fullmatch(name) or find_monster(name)
    )
    return name.endswith("leader") or (after_several and is_a_name)


def take_labelled(share: Share, fields: list[Field]) -> tuple[Share, list[Field]]:
    """`one with` has the fields that follow it, as far as only commas part them. The others are given back."""
    own = fields[:1] + list(takewhile(lambda each: each.before.strip(" ") in ("", ","), fields[1:]))
    return replace(share.having(*own), takes_labels=False), fields[len(own) :]


def share_out(group: Group, shares: list[tuple[Share, Group]]) -> tuple[list[Group], list[Share]]:
    """One group for each share and what it says, and one for any who are left; and the shares that do not fit."""
    if not isinstance(group.count, int):
        return [group], [share for share, _ in shares]
    parts: list[Group] = []
    unfit: list[Share] = []
    given = 0
    for share, own in shares:
        size = _size(share.who, group.count, group.count - given)
        if 0 < size <= group.count - given:
            parts.append(_part(group, own, given, size))
            given += size
        else:
            unfit.append(share)
    if given < group.count:
        parts.append(_part(group, Group(""), given, group.count - given))
    return parts, unfit


def _part(group: Group, own: Group, start: int, size: int) -> Group:
    hp, dex = (each[start : start + size] if len(each) > 1 else each for each in (group.hp, group.dex))
    return replace(
        overlay(own, replace(group, hp=hp, dex=dex)),
        count=size,
        weapons=own.weapons + group.weapons,
        supplies=group.supplies | own.supplies,
        items=group.items | own.items,
        spells=own.spells + group.spells,
        powers=own.powers + group.powers,
        remarks=own.remarks + group.remarks,
    )


def _size(who: str, count: int, left: int) -> int:
    if who == "half":
        return min(left, (count + 1) // 2)
    if re.search(r"\b(?:rest|others?)$|other half", who):
        return left
    return int(who) if who.isdigit() else number_of(who)
