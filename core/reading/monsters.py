"""Reads monsters from stat lines. It reports what the text says, and neither rolls nor fills in anything."""

import re
from dataclasses import replace
from itertools import islice

from core import dice
from core.common.errors import Malformed
from core.common.names import MAX_NAME, clip
from core.model.sheet import MAX_COMBATANTS
from core.model.weapons import Armoury
from core.reading.statblock.build import Builder
from core.reading.statblock.description import scan
from core.reading.statblock.gather import Gatherer
from core.reading.statblock.group import MAX_PHRASES, MAX_PIECES, MAX_TEXT, Group, Reading
from core.reading.statblock.markup import plain
from core.reading.statblock.names import Draft, find_in_prose
from core.reading.statblock.scanner import LABELS
from core.tables.notation import PLAIN, Notation
from core.tables.weapons import WEAPONS

__all__ = ["MAX_TEXT", "Group", "Reading", "group_json", "read_monsters"]

_PART = re.compile(r"(?i)(?:[,;.!?\n(|/&•]| and | or )[ #*>-]*+(?=[0-9 ]{0,9}[^\W\d])")


def read_monsters(
    text: str, weapons: Armoury = WEAPONS, notation: Notation = PLAIN, *, ascending: bool | None = None
) -> Reading:
    """A bare armour class is ascending from 11 up, or from 10 at such a table, unless `ascending` says for all."""
    text = text.replace("\r\n", "\n")
    if len(text) > MAX_TEXT:
        raise Malformed(f"That is over {MAX_TEXT:,} characters. Paste only the monsters' stat lines.")
    in_capitals, text = text.isupper(), plain(text)
    _check_size(len(text.replace("\n\n", "\n").split("\n")), MAX_PIECES, "fields and sentences")
    labels = (LABELS.label_at(text, part.end()) for part in _PART.finditer(text))
    unlabelled = sum(label is None or label.kind in ("special", "gear", "name") for label in labels)
    _check_size(unlabelled, MAX_PHRASES, "names, items and clauses")
    pieces = list(islice(scan(text), MAX_PIECES + 1))
    _check_size(len(pieces), MAX_PIECES, "fields and sentences")
    gathered = Gatherer(pieces, weapons)
    drafts = [draft for draft in gathered.drafts if draft.name or _has_stats(draft)]
    if not drafts and (mentioned := find_in_prose(" ".join(text.split()), weapons)):
        drafts = [mentioned]
    if not drafts:
        found = (
            f"There is no monster in “{clip(' '.join(text.split()))}”." if text else "No monsters are given."
        )
        raise Malformed(f"{found} Write them like “3 orcs” or “3 bandits (AC 6, HD 1, hp 5, 4, 7, D 1-6)”.")
    check_headcount(len(drafts))
    built = [Builder(draft, weapons, ascending, notation) for draft in drafts]
    groups = tuple(
        _in_capitals(each) if in_capitals else each for builder in built for each in builder.groups
    )
    check_headcount(sum(group.count if isinstance(group.count, int) else 1 for group in groups))
    unread = [*gathered.unread, *(piece for builder in built for piece in builder.unread)]
    return Reading(groups, tuple(dict.fromkeys(filter(None, unread))))


def _in_capitals(group: Group) -> Group:
    """A text all in capitals is read in small letters. Its names are given back as they were written."""
    return replace(
        group, name=group.name.upper()[:MAX_NAME], alias=group.alias and group.alias.upper()[:MAX_NAME]
    )


def _check_size(count: int, most: int, what: str) -> None:
    if count > most:
        raise Malformed(f"That is over {most:,} {what}. Paste only the stat lines.")


def check_headcount(count: int) -> None:
    if count > MAX_COMBATANTS:
        raise Malformed(f"That is {count} monsters, and a fight holds {MAX_COMBATANTS}. Bring fewer.")


def _has_stats(draft: Draft) -> bool:
    return any(field.kind in ("ac", "aac", "hd", "hp") and field.value for field in draft.fields)


def group_json(group: Group) -> dict[str, object]:
    """A group as `firstblow monsters --json` prints it."""
    rolls = [dice.parse(attack.damage) for attack in group.attacks or () if attack.damage]
    hd = f"{group.hd}-{group.hd_most}" if group.hd_most else str(group.hd)
    return {
        "name": group.name.lower() or None,
        "count": 1 if group.count is None else group.count,
        "ac": group.ac,
        "hd": hd if group.hd else None,
        "hp": list(group.hp) or None,
        "damage": [[roll.least, roll.most] for roll in rolls] or None,
        "dex": list(group.dex) or None,
        "morale": group.morale,
    }
