"""Which known monster a name may stand for: `goblin archer`, `Grug the ogre`, `young adult red dragon`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.common.english import PROSE, is_creature
from core.common.names import MAX_NAME, fold
from core.reading.monster_words import VARIANTS, WORDS
from core.reading.ornaments import without_emoji
from core.reading.statblock.group import Group
from core.tables.bestiary import find_monster

_ROLES = dict.fromkeys(VARIANTS.leaders | VARIANTS.ranks, "") | VARIANTS.roles
_ROLE = re.compile(rf"(.+?) ({'|'.join(_ROLES)})")
_AGES = {fold(age): points for age, points in VARIANTS.ages.items()}
_AGED = re.compile(rf"({'|'.join(sorted(_AGES, key=len, reverse=True))}) (.*dragon)")
_NAMED = re.compile(r"(?i)(?P<kind>.+?),? (?:named|called) (?P<person>.+)")
_PERSON = re.compile(r"(?i)(?P<person>.+?)(?:,? the|, an?|,) (?P<kind>.+)")
_LINKS = PROSE | {"of", "in", "on", "and", "the", "no"}  # the "Eye of the Basilisk" is no basilisk


@dataclass(frozen=True, slots=True)
class Variant:
    name: str  # what it is called in the fight
    kind: str  # the name to look up
    role: str = ""
    hp_a_die: int | None = None  # for its age
    remark: str = ""  # words that are left out of its name

    @property
    def weapon(self) -> str:
        return _ROLES.get(self.role, "")

    @property
    def leads(self) -> bool:
        return self.role in VARIANTS.leaders | VARIANTS.ranks


def variants_of(group: Group) -> Iterator[Variant]:
    """The ways to take its name, the likeliest first. With AC and hit dice of its own, it is taken as it stands."""
    if group.like:
        role = fold(group.name) if is_a_leader(group, of_persons=True) else ""
        yield from (replace(each, role=role) for each in _plainer(Variant(group.name, group.like), group))
    yield Variant(group.name, group.name)
    if not group.is_whole and (variant := _without_person_or_remark(group)):
        # With its own hit dice, a "vampire hunter" is no vampire, though a "gnoll leader" is a gnoll.
        yield from (each for each in _plainer(variant, group) if group.hd is None or _is_a_person(each.kind))


def _is_a_person(kind: str) -> bool:
    monster = find_monster(kind)
    return monster is not None and "humanoid" in monster.all_traits


def _without_person_or_remark(group: Group) -> Variant | None:
    name = re.sub("(?i)^the ", "", group.name)
    before, _, after = name.partition(", ")
    if found := _NAMED.fullmatch(name):
        return Variant(f"{found['person']} the {found['kind'].lower()}"[:MAX_NAME], found["kind"])
    if after and is_creature(before):  # but "bear, polar" and "3 orcs, beholder" may name other monsters
        is_a_remark = not WORDS["state"].sub("", after).strip(" ,") or _LINKS.intersection(
            after.lower().split()
        )
        return Variant(before, before, remark=after) if is_a_remark else None
    if found := _PERSON.fullmatch(name):
        # "Ivan the Wolf", with a class or an AC of his own, is no wolf.
        is_a_nickname = group.classed or group.ac is not None
        if is_a_nickname or _LINKS.intersection(fold(found["person"]).split()):
            return None
        return Variant(f"{found['person']} the {found['kind']}"[:MAX_NAME], found["kind"])
    return Variant(name, name)


def _plainer(variant: Variant, group: Group) -> Iterator[Variant]:
    """It as it is, and then without its age, its looks and its role."""
    yield variant
    words = fold(WORDS["state"].sub("", without_emoji(variant.kind, lambda emoji: True)))
    if aged := _AGED.fullmatch(words):
        variant, words = replace(variant, hp_a_die=_AGES[aged[1]]), aged[2]
    yield replace(variant, kind=words)
    if (role := _ROLE.fullmatch(words)) and not _lacks_numbers(role[2], group):
        yield replace(variant, kind=role[1], role=role[2])


def _lacks_numbers(role: str, group: Group) -> bool:
    """A chief is not just any orc."""
    return role in VARIANTS.ranks and not (group.has_numbers or group.spells)


def is_a_leader(group: Group, *, of_persons: bool) -> bool:
    """Whether its name says only what it is to the others, as in `4 orcs and their leader`."""
    name = fold(group.name)
    return name in VARIANTS.leaders or (
        of_persons and name in VARIANTS.ranks and not _lacks_numbers(name, group)
    )
