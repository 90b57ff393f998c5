"""Parts a group of which only some have a thing or stand in a place: `8 orcs, half with bows, 2 asleep`."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile

from core.common.english import NUMBER_WORD, PROSE, number_of
from core.model.weapons import Armoury
from core.reading.labelled.scanner import Field, Phrase
from core.reading.monster_words import VARIANTS, WORDS
from core.reading.statblock.extras import CLAUSE, read_item, take_placing
from core.reading.statblock.group import Group, overlay
from core.tables.bestiary import find_monster

_SOME = (
    r"(?!an? (?!dozen)|an?$)(?P<some>half|(?:the )?(?:rest|others|other half"
    r"|(?:first|second|third|last|biggest|largest)(?: one)?)"
    rf"|the other|[0-9]{{1,3}}|{NUMBER_WORD})(?: of them)?"
)
_LEADER = rf"(?:(?:the|their) )?(?:{'|'.join(sorted(VARIANTS.leaders))})(?= has| is)"
# Only after a comma is this one of those before it.
_SOMEONE = r"(?P<someone>the [a-z]{3,12} one(?= has| is)|(?:their )?[a-z]{2,20}(?= has))"
_WHO = rf"(?:{_SOME}|{_LEADER}|{_SOMEONE})"
_HAVING = re.compile(
    r"(?i)(?:with|armed with|ha(?:ve|s)|carry(?:ing)?|carries|wield(?:ing|s)?|wear(?:ing|s)?|in)\b ?"
)
_SHARE = re.compile(rf"(?i){_WHO}(?: is| are)? (?=[a-z(]|(?<![0-9] )[0-9]{{1,4}} ?h)(?P<said>.+)")
_BEFORE_A_LABEL = re.compile(
    rf"(?i)(?P<joint>^|,? and |, ){_WHO}(?P<state>(?: is| are)? {WORDS['hurt'].pattern})?"
    rf"(?P<having> (?:{CLAUSE}|{_HAVING.pattern.removeprefix('(?i)')}))?$"
)


@dataclass(frozen=True, slots=True)
class Share(Field):
    """What is said of some of a group. Its `value` is the words as written."""

    who: str = ""
    fields: tuple[Field, ...] = ()
    closed: bool = False  # by a bracket

    def having(self, *more: Field) -> "Share":
        words = (f"{each.label} {each.value}".strip() for each in more)
        return replace(self, value=" ".join([self.value, *words]), fields=(*self.fields, *more))


def read_share(text: str, weapons: Armoury, *, after_a_comma: bool = False) -> Share | None:
    found = _SHARE.fullmatch(text)
    who = found and _who(found, after_a_comma=after_a_comma)
    if not (found and who):
        return None
    rest, placing = take_placing(found["said"])
    rest = re.sub(WORDS["hurt"].pattern, "", rest, flags=re.IGNORECASE).strip()
    having = _HAVING.match(rest)
    thing = rest[having.end() :] if having else rest
    # A leader's gear is left unread, since the rest of its list, after a comma, would go to all.
    item = read_item(thing, weapons) if having and found["some"] else None
    if (thing and not item) or any(each.value == "bystander" for each in placing):
        return None
    return Share("share", text, who=who, fields=(*placing, *([item] if item else [])))


def take_labelled(phrase: Phrase, fields: list[Field], *, is_first: bool) -> tuple[str, list[Field]] | None:
    """A phrase that ends as `5 orcs, one with` does has the fields that follow, as far as only commas part them.

    Gives the rest of the phrase, and the fields with one share in the place of those.
    """
    found = _BEFORE_A_LABEL.search(phrase.text)
    who = found and _who(found, after_a_comma=found["joint"] == ", ")
    if not (found and who) or (is_first and not found["joint"]):
        return None
    gap = phrase.after.strip(" ")
    if found["state"]:  # "one wounded (hp 3)"
        is_theirs = fields[0].kind == "hp" and gap in ("", ",", "(")
        if is_theirs and who in ("one", "1") and "," in fields[0].value:  # a list is the whole group's
            return phrase.text[: found.start()], fields
    elif found["having"]:
        is_theirs = gap in ("", ":", "(")
    else:  # "the rest hp 4"
        is_theirs = not (gap or who.isdigit())
    own = fields[:1] + list(takewhile(lambda each: each.before.strip(" ") in ("", ","), fields[1:]))
    # With hit dice of its own, a leader is one more monster.
    if not is_theirs or (not found["some"] and any(each.kind == "hd" for each in own)):
        return None
    share = Share("share", phrase.text[found.end("joint") :], who=who).having(*own)
    return phrase.text[: found.start()], [share, *fields[len(own) :]]


def _who(found: re.Match[str], *, after_a_comma: bool) -> str | None:
    """`None` if the words are not about some of a group."""
    if name := found["someone"]:
        of_all = name.lower() in PROSE or re.fullmatch(rf"(?i){CLAUSE}|pack|group", name)
        return "one" if after_a_comma and not (of_all or find_monster(name)) else None
    return (found["some"] or "one").lower()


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
    if re.search("rest|others|other half", who):
        return left
    return int(who) if who.isdigit() else number_of(who)
