"""What statuses do as a round ends: deal their damage, or wear off."""

from core.engine.defences import lessened
from core.engine.health import hurt
from core.engine.round import Round
from core.engine.statuses import drop_statuses, end_status
from core.model.encounter import Combatant
from core.model.events import Blow, Event, Spell, Turn
from core.model.status import ENDLESS, LASTING, Status, StatusKind


def has_something_due(round: Round, who: Combatant) -> bool:
    """Whether a status may deal damage or wear off as this round ends."""
    for status in who.statuses:
        if status.round <= round.number and (
            status.round != LASTING or status.until_fighting or status.kind is StatusKind.DAMAGE
        ):
            return True
    return False


def _ends_now(round: Round, status: Status) -> bool:
    if status.until_fighting:
        return any(_is_fighting(round, event) for event in round.events)
    return LASTING < status.round <= round.number


def _is_fighting(round: Round, event: Event) -> bool:
    """A spell is so only if it is cast at a foe."""
    if isinstance(event, Spell) and event.actor and event.target:
        return round.who[event.actor].side != round.who[event.target].side
    return isinstance(event, Blow | Turn)


def take_due_damage(round: Round, who: Combatant) -> None:
    """Deal the damage that falls due as this round ends."""
    due = [each for each in who.statuses if each.kind is StatusKind.DAMAGE and each.round <= round.number]
    if not due:
        return
    drop_statuses(who, lambda each: each in due)
    who.statuses += tuple(
        each._replace(round=round.number + 1, amount=max(ENDLESS, each.amount - 1))
        for each in due
        if each.amount
    )
    for status in due:
        if who.hp > 0:
            type = status.type or None
            rolled, dice = round.roll_dice(status.dice, who.name, status.name)
            amount, tags = lessened(who, max(0, rolled), (type,) if type else ())
            hurt(round, who, amount, status.name, status.dice if dice else "", dice, type=type, tags=tags)


def wear_off(round: Round, who: Combatant) -> None:
    """End the conditions and modifiers whose last round this is."""
    for status in who.statuses:
        if (
            _ends_now(round, status)
            and status.kind in (StatusKind.CONDITION, StatusKind.MODIFIER)
            and status in who.statuses
        ):
            end_status(round, who, status)
