"""Conditions that stop an action, or change what their bearer does."""

from dataclasses import replace

from core.engine.conditions import has_any, rows_of
from core.engine.ending import wears_off_soon
from core.engine.obstacles import report_hold
from core.engine.round import Action, Round
from core.engine.saves import save
from core.model.codes import Obstacle, Reason
from core.model.encounter import Combatant
from core.model.orders import ATTACKS, IN_FEAR, Order
from core.model.status import StatusKind
from core.tables.conditions import CONDITIONS, FLEEING, HOLDING_ON, PURSUED, STRIKING_TWICE

_FLEE, _WITHDRAW, _BACK_AWAY = IN_FEAR
_MOVES = ("flee", "withdraw", "move")
_HINDERING_KINDS = frozenset((StatusKind.BROKEN, StatusKind.FUMBLED))
_HINDERING_CONDITIONS = frozenset(
    (PURSUED, *FLEEING, *HOLDING_ON, *(name for name, row in CONDITIONS.items() if row.acts != "always"))
)


def may_be_hindered(who: Combatant) -> bool:
    """Whether a status of its could change or stop what it does. Most cannot, and this one look saves several."""
    for status in who.statuses:  # noqa: SIM110 (as in `has_any`)
        if status.name in _HINDERING_CONDITIONS or status.kind in _HINDERING_KINDS:
            return True
    return False


def compelled(round: Round, who: Combatant) -> Order | None:
    """The order that fear or failed morale gives it. From fear that will soon wear off, it only backs away."""
    if who.status(StatusKind.BROKEN):
        return _FLEE
    if not has_any(who, FLEEING):
        return None
    if not wears_off_soon(round.encounter, who, FLEEING):
        return _FLEE
    return _WITHDRAW if who.engaged else _BACK_AWAY


def is_hindered(round: Round, who: Combatant, *, moving: bool = False) -> bool:
    """Whether a condition stops it from acting in this round. One that allows a save rolls it once in the round."""
    for row in rows_of(who):
        if row.acts == "never" or (row.acts == "in odd rounds" and round.number % 2 == 0):
            return True
        if row.acts == "only to move" and not moving:
            return True
        if row.acts == "on a save":
            if (row.label, who.name) not in round.tally:
                round.tally[row.label, who.name] = save(round, who, "spell", cause=row.label)
            if not round.tally[row.label, who.name]:
                return True
    return False


def is_stopped(round: Round, action: Action) -> bool:
    """Whether the action is lost as it comes due. That is reported once in a round for each combatant."""
    who = action.actor
    if action.kind == "notice":
        return False
    if action.order.do in ATTACKS and has_any(who, HOLDING_ON):
        return True
    if (fumble := who.take(StatusKind.FUMBLED)) and round.number <= fumble.round:
        round.parries.pop(who.name, None)
        report_hold(round, action, Obstacle.FUMBLED)
        return True
    newly_afraid = has_any(who, FLEEING) and action.order not in IN_FEAR
    if not (newly_afraid or is_hindered(round, who, moving=action.order.do in _MOVES)):
        return False
    round.parries.pop(who.name, None)
    if (Obstacle.HINDERED, who.name) not in round.tally:
        round.tally[Obstacle.HINDERED, who.name] = 1
        report_hold(round, action, Obstacle.HINDERED)
    return True


def hasted_actions(round: Round) -> list[Action]:
    """A second of each blow, and of each shot of a bow or a sling, for those who strike twice."""
    return [
        replace(each, why=Reason.HASTE, kind="blow" if each.kind == "blow" else "second shot", leads=False)
        for each in round.queue
        if each.actor.statuses
        and ((each.kind == "blow" and each.order.do != "use") or _can_be_shot_again(each))
        and has_any(each.actor, STRIKING_TWICE)
    ]


def _can_be_shot_again(action: Action) -> bool:
    weapon = action.weapon
    plain = action.kind in ("shot", "second shot") and action.order.do in ATTACKS
    return plain and not (weapon.loaded or weapon.thrown or weapon.flask)
