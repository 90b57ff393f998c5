"""Turns what was read into monsters ready to fight, and accounts for every number not in the text."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType

from core.dice.sources import Roll
from core.model.rules import Rules
from core.model.sheet import Recruit, Sheet
from core.model.weapons import Armoury
from core.reading.monsters import Group, Reading, check_headcount
from core.reading.muster.notes import closing_lines, group_lines
from core.reading.muster.recruits import raise_group
from core.reading.muster.sources import Profile, SavedMonsters, complete
from core.reading.statblock.group import beside
from core.tables.bestiary import name_key
from core.tables.notation import Notation
from core.tables.weapons import WEAPONS

_USUAL = Rules()


@dataclass(frozen=True, slots=True)
class Muster:
    recruits: tuple[Recruit, ...]
    notes: tuple[str, ...]  # plain text, for the referee alone
    groups: tuple[tuple[Profile, Sheet], ...] = ()  # to roll them again by, each with one of its sheets
    parts: tuple[tuple[int, int], ...] = ()  # how many of the recruits, and of the notes, are each group's


def muster(
    reading: Reading,
    roll: Roll,
    *,
    weapons: Armoury = WEAPONS,
    saved: Mapping[str, str] = MappingProxyType({}),
    rules: Rules = _USUAL,
    ascending: bool = False,
) -> Muster:
    """`saved` maps a server's own monsters to their stat lines."""
    # The reader cannot tell a server's own name, alone on a line, from a title.
    library, named = SavedMonsters(saved), {name_key(group.name) for group in reading.groups}
    own = [text for text in reading.unread if library.find(text) and name_key(text) not in named]
    recruits: list[Recruit] = []
    notes: list[str] = []
    groups: list[tuple[Profile, Sheet]] = []
    parts = []
    kinds: set[str] = set()
    notation = Notation(rules, ascending)
    for number, group in enumerate([*map(Group, own), *reading.groups], start=1):
        before = groups[-1][0] if groups else None
        placed = beside(group, before.said) if before and group.company else group
        # Whom a leader would lead is in doubt, unless those so far are several of one kind.
        may_follow = before and len(recruits) > 1 and len(kinds) == 1 and not before.said.bystander
        profile = complete(placed, library, weapons, notation, before if may_follow else None)
        kinds.add(name_key(group.name))
        raised = raise_group(profile, roll, f"group {number}", weapons)
        recruits += raised
        if profile.group.distance_dice:  # whoever stands with them is at the distance that was rolled
            profile.said = replace(profile.said, distance=raised[0].distance)
        groups.append((profile, raised[0].sheet))
        check_headcount(len(recruits))
        notes += (lines := group_lines(profile, raised, notation))
        parts.append((len(raised), len(lines)))
    return Muster(
        tuple(recruits),
        (*notes, *closing_lines(notes, [t for t in reading.unread if t not in own])),
        tuple(groups),
        tuple(parts),
    )
