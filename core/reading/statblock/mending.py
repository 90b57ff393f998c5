"""Mends the phrases before a run of fields, where the scanner has cut them in the wrong place."""

import re
from dataclasses import replace

from core.common.english import KINDS, is_creature
from core.model.weapons import Armoury
from core.reading.labelled.scanner import Field, Phrase
from core.reading.monster_words import VARIANTS, WORDS
from core.reading.statblock.counts import AMOUNT
from core.reading.statblock.extras import ARTICLE, LEAD_IN
from core.reading.statblock.names import read_phrase
from core.reading.statblock.shares import take_labelled
from core.tables.bestiary import find_monster

Run = tuple[list[Phrase], list[Field]]

_LEADING_IN = re.compile(rf"(?i)(?:^|,? ){LEAD_IN}$")


def mend(phrases: list[Phrase], fields: list[Field], weapons: Armoury, *, is_first: bool) -> Run:
    """`is_first` says that no monster has come before."""
    if phrases and fields:
        phrases, fields = _without_lead_in(phrases, fields, is_first=is_first and len(phrases) == 1)
    mended: list[Phrase] = []
    for phrase in phrases:
        last = mended[-1] if mended else None
        if last and last.after == "\n" and len(last.text) < 40 and _is_unfinished(last.text, phrase.text):
            mended[-1] = Phrase(f"{last.text} {phrase.text}", last.before, phrase.after)
        elif last and fields and last.after.strip(" ") == "(" and _is_an_aside(last, phrase, fields, weapons):
            mended[-1] = Phrase(f"{last.text} ({phrase.text})", last.before, f" ({phrase.after}")
        else:
            mended.append(phrase)
    return mended, fields


def _without_lead_in(phrases: list[Phrase], fields: list[Field], *, is_first: bool) -> Run:
    """The words just before a label may say whose it is, as `the rest` does, or only lead up to it, as `all with`."""
    *others, last = phrases
    if shared := take_labelled(last, fields, is_first=is_first):
        text, fields = shared
    else:
        found = None if last.after.strip(" ") else _LEADING_IN.search(last.text)
        text = last.text[: found.start()] if found and _only_leads_in(found, is_first=is_first) else last.text
    return [*others, replace(last, text=text)] if text else others, fields


def _only_leads_in(found: re.Match[str], *, is_first: bool) -> bool:
    """The same words may end a name, as in `The Eater of All`."""
    if not found.start():
        return not is_first
    subject = found.string[: found.start()].rpartition(", ")[2]
    return is_creature(subject) or found[0].lower().startswith((",", " with", " all with"))


def _is_an_aside(name: Phrase, phrase: Phrase, fields: list[Field], weapons: Armoury) -> bool:
    """Whether the words that open a bracket of fields tell of the monster before it, and name no other.

    They do in `3 acolytes (maces, AC 2)`, `3 orcs (wounded, hp 2)` and `ogre (Grug: hp 9)`.
    """
    extras, *named = read_phrase(phrase.text, weapons, has_stats=False)
    if ")" in phrase.after or any(each.kind == "share" for each in extras.fields):
        return False
    if (WORDS["state"].fullmatch(phrase.text) and "," in phrase.after) or (extras.fields and not named):
        return True
    owner = read_phrase(name.text, weapons, has_stats=True)[-1]
    if owner.name.lower() in VARIANTS.leaders and find_monster(ARTICLE.sub("", phrase.text)):
        return True
    of_one_monster = owner.evident and owner.count in (None, 1)
    only_a_name = len(named) == 1 and not named[0].evident
    own_numbers = any(each.kind in ("ac", "aac", "hd") for each in fields)
    return of_one_monster and only_a_name and not own_numbers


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
