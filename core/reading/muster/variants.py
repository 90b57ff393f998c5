"""Which known monster a name may stand for: `goblin archer`, `Grug the ogre`, `young adult red dragon`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.common.english import KINDS, PROSE, is_creature
from core.common.names import MAX_NAME, fold
from core.reading.monster_words import WORDS
from core.reading.ornaments import without_emoji
from core.reading.statblock.group import Group
from core.tables.files import load_table


@dataclass(frozen=True, slots=True)
class _Words:
    adjectives: frozenset[str]
    leaders: frozenset[str]
    ranks: frozenset[str]
    roles: dict[str, str]
    ages: dict[str, int]


_WORDS = load_table("variants", _Words)
_ROLES = dict.fromkeys(_WORDS.leaders | _WORDS.ranks, "") | _WORDS.roles
_ROLE = re.compile(rf"(.+?) ({'|'.join(_ROLES)})")
_AGES = {fold(age): points for age, points in _WORDS.ages.items()}
_NAMED = re.compile(r"(?i)(?P<kind>.+?),? (?:named|called) (?P<person>.+)")
_PERSON = re.compile(r"(?i)(?P<person>.+?)(?:,? the|, an?|,) (?P<kind>.+)")
_LINKS = PROSE | {"of", "in", "on", "and"}  # the "Eye of the Basilisk" is no basilisk


@dataclass(frozen=True, slots=True)
class Variant:
    name: str  # what it is called in the fight
    kind: str  # the name to look up
    weapon: str = ""  # that of its role
    hp_a_die: int | None = None  # for its age
    remark: str = ""  # words that are left out of its name


def variants_of(group: Group) -> Iterator[Variant]:
    """The ways to take its name, the likeliest first. With AC and hit dice of its own, it is taken as it stands."""
    whole = Variant(group.name, group.like or group.name)
    yield whole
    if group.is_whole and not group.like:
        return
    # A name alone is refused if it is in doubt. With some numbers it is played anyway, so a guess is the better.
    guessing = group.ac is None and group.hd is None and bool(group.hp or group.hp_dice)
    for part in [whole] if group.like else _parts(whole, nicknamed=group.classed):
        words = fold(without_emoji(part.kind, lambda emoji: True))
        yield from _without_adjectives(replace(part, kind=words), any_word=guessing)
        if (role := _ROLE.fullmatch(words)) and not _lacks_numbers(role[2], group):
            with_role = replace(part, kind=role[1], weapon=_ROLES[role[2]])
            yield from _without_adjectives(with_role, any_word=guessing)


def _lacks_numbers(role: str, group: Group) -> bool:
    """A chief is not just any orc."""
    return role in _WORDS.ranks and not (group.has_numbers or group.spells)


def _parts(whole: Variant, *, nicknamed: bool) -> Iterator[Variant]:
    """The name whole, and then without a person's name or a remark. `Ivan the Wolf`, with a class, is no wolf."""
    before, _, after = whole.name.partition(", ")
    if found := _NAMED.fullmatch(whole.name):
        yield Variant(f"{found['person']} the {found['kind'].lower()}"[:MAX_NAME], found["kind"])
    elif after and is_creature(before) and fold(after) not in KINDS and not is_creature(after):
        yield Variant(before, before, remark=after)
    elif (found := _PERSON.fullmatch(whole.name)) and not (after and is_creature(before)):
        if not (nicknamed or _LINKS.intersection(fold(found["person"]).split())):
            yield Variant(f"{found['person']} the {found['kind']}"[:MAX_NAME], found["kind"])
    elif not after:
        yield whole


def _without_adjectives(variant: Variant, *, any_word: bool) -> Iterator[Variant]:
    words = WORDS["state"].sub("", variant.kind).split()
    harmless = {word for each in _WORDS.adjectives for word in fold(each).split()}
    for at in range(len(words)):
        left_out, kind = words[:at], " ".join(words[at:])
        if kind.endswith("dragon") and " ".join(left_out) in _AGES:
            yield replace(variant, kind=kind, hp_a_die=_AGES[" ".join(left_out)])
        elif harmless.issuperset(left_out) or (any_word and _LINKS.isdisjoint(left_out)):
            yield replace(variant, kind=kind)


def is_a_leader(group: Group, *, of_persons: bool) -> bool:
    """Whether its name says only what it is to the group before it, as in `4 orcs and their leader`."""
    name = fold(group.name)
    if group.like or group.is_whole or _lacks_numbers(name, group):
        return False
    return name in _WORDS.leaders or (of_persons and name in _WORDS.ranks)
