"""The spells, powers and items that a combatant can use as its action."""

from dataclasses import replace
from typing import Literal, NamedTuple

from core.model.ability import Ability, When
from core.model.encounter import Combatant
from core.model.orders import Order
from core.model.rules import Rules
from core.model.sheet import Sheet
from core.model.status import Status, StatusKind
from core.tables.abilities import (
    SCROLL,
    SPELLS,
    SPELLS_AT_A_FRIEND,
    ammunition,
    as_played,
    item_lines,
    spell_of,
)

HEALING_POTION = "healing potion"
"""The one item that a sheet counts among its supplies."""


class Means(NamedTuple):
    """One spell, power or item."""

    name: str
    kind: Literal["spell", "power", "item"]
    ability: Ability | None  # `None` if it has no line, and so is for the referee


def items_of(sheet: Sheet) -> dict[str, int]:
    potions = sheet.supplies.get(HEALING_POTION)
    return {HEALING_POTION: potions} | sheet.items if potions else sheet.items


def has_power(who: Combatant, when: When) -> bool:
    for power in who.sheet.powers:  # noqa: SIM110 (as in `has_any`)
        if power.when == when:
            return True
    return False


def spells(who: Combatant) -> list[Means]:
    return [Means(name, "spell", spell_of(who.sheet, name)) for name in dict.fromkeys(who.sheet.spells)]


def action_line(lines: tuple[Ability, ...]) -> Ability | None:
    """Of an item's lines, the one that is played when the item is used."""
    return next((each for each in lines if each.when == "action"), None)


def powers_and_items(who: Combatant) -> list[Means]:
    """Those that are used as an action, whether or not they can be now. Ammunition is not among them."""
    sheet = who.sheet
    found = [
        Means(each.name, "power", each)
        for each in sheet.powers
        if each.when == "action" and each.source == "own"
    ]
    for name, left in items_of(sheet).items():
        lines = item_lines(sheet, name)
        used = action_line(lines)
        if left and (used or not (lines or ammunition(name))):
            found.append(Means(name, "item", used))
    return found


def find(who: Combatant, name: str | None) -> Means | None:
    """With no name, it is the first power that has uses left."""
    for each in powers_and_items(who):
        if (each.name == name if name else each.kind == "power") and has_uses(who, each):
            return each
    return None


def means_of(who: Combatant, order: Order, rules: Rules) -> Means | None:
    """What an order to cast or to use names, if `who` has it, as these rules play it."""
    means = _named(who, order)
    return under(rules, who, means) if means else None


def _named(who: Combatant, order: Order) -> Means | None:
    if order.do == "cast" and order.spell and order.spell in who.sheet.spells:
        return Means(order.spell, "spell", spell_of(who.sheet, order.spell))
    return find(who, order.spell) if order.do == "use" or (order.do == "cast" and order.spell) else None


def under(rules: Rules, who: Combatant, means: Means) -> Means:
    if rules.spells == "holmes" or means.ability is None:
        return means
    return means._replace(ability=as_played(means.ability, rules, who.sheet.calling))


def aimed(means: Means, who: Combatant, target: Combatant | None) -> Means:
    """A spell of the tables may do another thing to a friend, as raise dead does."""
    line = means.ability
    if not (line and line.name in SPELLS_AT_A_FRIEND and target and target.side == who.side):
        return means
    if line.source != "spell" or spell_of(who.sheet, line.name) is not SPELLS[line.name]:  # its own
        return means
    return means._replace(ability=replace(SPELLS_AT_A_FRIEND[line.name], charges=line.charges))


def needs_ruling(who: Combatant, order: Order) -> bool:
    """Whether only the referee can say what the order does."""
    means = _named(who, order)
    return order.do == "other" or (
        means is not None and (means.ability is None or means.ability.needs_referee)
    )


def last_use(who: Combatant, name: str) -> Status | None:
    """How often it has used the ability of this name, and in which round it last did."""
    return who.status(StatusKind.USES, name)


def times_used(who: Combatant, name: str) -> int:
    return used.amount if (used := last_use(who, name)) else 0


def note_use(who: Combatant, name: str, round: int) -> None:
    who.put(Status(StatusKind.USES, name, round, times_used(who, name) + 1))


def has_uses(who: Combatant, means: Means) -> bool:
    return not (means.ability and means.ability.uses) or times_used(who, means.name) < means.ability.uses


def rounds_until_ready(who: Combatant, means: Means, round: int) -> int:
    if not (means.ability and means.ability.every and (used := last_use(who, means.name))):
        return 0
    return max(0, used.round + means.ability.every - round)


def is_too_pressed(who: Combatant, rules: Rules) -> bool:
    """Whether being in a melee stops it from casting."""
    return bool(who.engaged) and not rules.disruption


def is_spoken(means: Means) -> bool:
    """A spell, from memory or from a scroll, cannot be cast by the engaged or the silenced."""
    return means.kind == "spell" or means.name.startswith(SCROLL)


def needs_a_voice(means: Means) -> bool:
    return is_spoken(means) or (means.ability is not None and means.ability.by_voice)
