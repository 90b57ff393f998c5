"""What a combatant's conditions do, by their rows in the table."""

from collections.abc import Collection
from operator import itemgetter

from core.engine.sorts import is_any
from core.model.ability import Knack, KnackName, Modify, RollName
from core.model.codes import Modifier, Modifiers
from core.model.encounter import Combatant
from core.model.status import StatusKind
from core.tables.conditions import CONDITIONS, UNSEEN, ConditionRow

AMOUNT = itemgetter(1)  # of a modifier
_CHANGING = frozenset(name for name, row in CONDITIONS.items() if row.changes)
_WARDS = {
    melee: {
        name: ac
        for name, row in CONDITIONS.items()
        if (ac := row.ac_in_melee if melee else row.ac_against_shots) is not None
    }
    for melee in (True, False)
}
"""The armour class that each condition gives, in melee and against shots."""


def has_any(who: Combatant, conditions: Collection[str]) -> bool:
    for status in who.statuses:  # noqa: SIM110 (a fight with spells asks this often, and `any` takes twice as long)
        if status.name in conditions and status.kind is StatusKind.CONDITION:
            return True
    return False


def rows_of(who: Combatant) -> list[ConditionRow]:
    return [
        CONDITIONS[status.name]
        for status in who.statuses
        if status.name in CONDITIONS and status.kind is StatusKind.CONDITION
    ]


def unseen(who: Combatant) -> bool:
    return who.hidden or (has_any(who, UNSEEN) if who.statuses else False)


def roll_changes(
    who: Combatant, roll: RollName, other: Combatant | None = None, d20: bool = True, kind: str = ""
) -> Modifiers:
    """What the conditions, modifiers and standing powers of `who` add to a roll of this kind.

    `other` is the other party to an attack, and `kind` is that of a saving throw, or `melee` for a blow.
    """
    found: Modifiers = ()
    for status in who.statuses:
        if status.name in _CHANGING and status.kind is StatusKind.CONDITION:
            row = CONDITIONS[status.name]
            for change in row.changes:
                applies = change.by is None or (other and change.by in other.sheet.traits)
                if change.roll == roll and applies and (d20 or not change.d20_only):
                    found += ((Modifier.of(row.label), change.amount),)
        elif (
            status.type == roll
            and status.kind is StatusKind.MODIFIER
            and _applies(status.against, other, kind)
        ):
            found += ((Modifier.of(status.name), status.amount),)
    for power in who.sheet.powers:
        if power.when != "always":
            continue
        for result in power.what:
            if isinstance(result, Modify) and result.roll == roll and _applies(result.against, other, kind):
                found += ((Modifier.of(power.name), result.amount),)
    return found


def _applies(against: tuple[str, ...], other: Combatant | None, kind: str) -> bool:
    return not against or kind in against or (other is not None and is_any(other, against))


def roll_change(who: Combatant, roll: RollName, other: Combatant | None = None, kind: str = "") -> int:
    changes = roll_changes(who, roll, other, kind=kind)
    return sum(map(AMOUNT, changes)) if changes else 0


def has_knack(who: Combatant, knack: KnackName) -> bool:
    for power in who.sheet.powers:
        if power.when == "always" and any(
            isinstance(each, Knack) and each.name == knack for each in power.what
        ):
            return True
    return False


def warded(who: Combatant, ac: int, melee: bool) -> int:
    """The better of `ac` and any armour class that a condition gives, with the bonuses and penalties to it."""
    wards = _WARDS[melee]
    for status in who.statuses:
        if status.name in wards and status.kind is StatusKind.CONDITION:
            ac = min(ac, wards[status.name])
    return ac - roll_change(who, "ac")
