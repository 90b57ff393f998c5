"""Mends the phrases before a run of fields, where the scanner has cut them in the wrong place."""

import re
from dataclasses import replace

from core.common.english import KINDS, is_creature
from core.model.weapons import Armoury
from core.reading.labelled.scanner import Field, Phrase
from core.reading.monster_words import WORDS
from core.reading.statblock.counts_and_names import AMOUNT, read_phrase
from core.reading.statblock.extras import LEAD_IN
from core.reading.statblock.shares import SOME, Share
from core.tables.bestiary import find_monster

_OF_SOME = re.compile(
    rf"(?i)(?:^|, | and )(?P<who>(?![0-9]+$|an?$){SOME})(?: of them)?"
    rf"(?P<state>(?: is| are)? {WORDS['state'].pattern.removeprefix('(?i)')})?(?: {LEAD_IN})?$"
)
_OF_ALL = re.compile(rf"(?i)(?:^|,? ){LEAD_IN}$")


def mend(phrases: list[Phrase], fields: list[Field], weapons: Armoury) -> list[Phrase]:
    mended: list[Phrase] = []
    for phrase in _led_in(phrases, fields, weapons):
        last = mended[-1] if mended else None
        if last and last.after == "\n" and len(last.text) < 40 and _is_unfinished(last.text, phrase.text):
            mended[-1] = Phrase(f"{last.text} {phrase.text}", last.before, phrase.after)
        elif last and last.after.strip(" ") == "(" and _is_an_aside(last, phrase, fields, weapons):
            mended[-1] = Phrase(f"{last.text} ({phrase.text})", last.before, f" ({phrase.after}")
        else:
            mended.append(phrase)
    return mended


def _led_in(phrases: list[Phrase], fields: list[Field], weapons: Armoury) -> list[Phrase]:
    """The words just before a label may only lead up to it, as `all with` does, or say whose it is, as `the rest`."""
    if not (phrases and fields):
        return phrases
    *others, last = phrases
    at_once = not last.after.strip(" ")
    if some := _OF_SOME.search(last.text):
        is_hurt = some["state"] and fields[0].kind == "hp" and last.after.strip(" ") in ("", ",", "(")
        if is_hurt or (at_once and not some["state"]):
            return [*others, replace(last, text=f"{last.text[: some.end('who')]} has", after=" ")]
    if at_once and (found := _OF_ALL.search(last.text)):
        said = read_phrase(last.text, weapons, has_stats=True)[-1].fields
        if said and isinstance(said[-1], Share):
            return phrases
        text = last.text[: found.start()]
        return [*others, replace(last, text=text)] if text else others
    return phrases


def _is_an_aside(name: Phrase, phrase: Phrase, fields: list[Field], weapons: Armoury) -> bool:
    """Whether the words that open a bracket of fields tell of the monster before it, and name no other.

    They do in `3 acolytes (maces, AC 2)`, `ogre (wounded, hp 9)` and `Krug (orc, hp 8)`.
    """
    owners = read_phrase(name.text, weapons, has_stats=True)[1:]
    extras, *named = read_phrase(phrase.text, weapons, has_stats=False)
    if not fields or ")" in phrase.after or any(each.kind == "share" for each in extras.fields):
        return False
    if not named:
        return bool(extras.fields)
    if not owners or named[1:] or named[0].count is not None:
        return False
    owner, other = owners[-1], named[0]
    if find_monster(other.name):
        return not (find_monster(owner.name) or WORDS["title"].search(owner.name))
    own_numbers = any(each.kind in ("ac", "aac", "hd") for each in fields)
    a_remark = owner.count in (None, 1) or "," in phrase.after
    return bool(WORDS["state"].fullmatch(other.name)) or (
        owner.evident and a_remark and not (other.evident or own_numbers)
    )


def _is_unfinished(line: str, following: str) -> bool:
    last = line.split()[-1].lower()
    if last == "giant":  # one giant is a monster; "2 giant" waits for its noun
        return (
            following[0].isalpha()
            and "," not in line
            and (line == "Giant" or bool(re.match(r"[2-9]|1[0-9d-]", line)))
        )
    if (last in KINDS and "," not in line) or re.fullmatch(rf"(?i){AMOUNT}|an?", line):
        return following[0].isalpha()
    if not following[0].islower() or is_creature(following.split(" with ")[0]):
        return False
    if " with " in line:
        return last in ("short", "long", "light", "heavy", "battle", "hand", "two-handed", "silver", "+1")
    return (
        line[0].isupper()
        and len(line.split()) < 3
        and not is_creature(line)
        and not WORDS["title"].search(line)
    )
