"""Whether a combatant is of a sort that an ability or a weapon names, such as `undead` or `dragon`."""

from collections.abc import Iterable
from itertools import repeat
from typing import get_args

from core.common.names import fold
from core.model.creatures import Trait
from core.model.encounter import Combatant
from core.model.status import StatusKind
from core.model.weapons import Arm
from core.tables.conditions import CONDITIONS
from core.tables.language.words import CASTER, ENGAGED, PERSON, REGENERATING


def is_any(who: Combatant, sorts: Iterable[str]) -> bool:
    return any(map(_is_a, repeat(who), sorts))


def _is_a(who: Combatant, sort: str) -> bool:
    sheet = who.sheet
    if sort in sheet.traits or sort == sheet.calling:
        return True
    if sort in _TRAITS:  # a giant rat is no giant
        return False
    if sort == PERSON:
        return sheet.is_person
    if sort == CASTER:
        return bool(sheet.spells or sheet.spent)
    if sort == ENGAGED:
        return bool(who.engaged)
    if sort in CONDITIONS:
        return who.status(StatusKind.CONDITION, sort) is not None
    if sort == REGENERATING:
        return any(power.when == "each round" and power.heals for power in sheet.powers)
    # A character called Dragon is no dragon.
    return sheet.hd is not None and f" {sort} " in f" {fold(who.kind)} "


_TRAITS = get_args(Trait)


def bonus_against(arm: Arm, foe: Combatant) -> int:
    return max((bonus for sort, bonus in arm.versus if _is_a(foe, sort)), default=arm.bonus)
