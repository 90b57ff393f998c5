"""Doing nothing, and saying why."""

from core.engine.round import Action, Round
from core.model.codes import Obstacle
from core.model.encounter import Combatant
from core.model.events import Hold
from core.model.orders import Order


def report_hold(round: Round, action: Action, obstacle: Obstacle) -> None:
    """For an action that turns out to be impossible when it comes due."""
    round.events.append(Hold(round.number, round.phase, action.actor.name, None, obstacle))


def make_a_hold(action: Action, obstacle: Obstacle) -> None:
    """A planned action keeps its time, and reports the obstacle then."""
    action.kind, action.obstacle, action.perform = "move", obstacle, _perform


def call_off(action: Action) -> None:
    """It does not happen, and nothing is reported. It stays in the queue, which is being played."""
    action.kind, action.perform = "notice", lambda round, action: None


def plan_hold(round: Round, who: Combatant, order: Order, obstacle: Obstacle) -> None:
    """For an order that is seen to be impossible as the round is planned."""
    round.add(Action("move", _perform, who, order, obstacle=obstacle))


def _perform(round: Round, action: Action) -> None:
    report_hold(round, action, action.obstacle or Obstacle.ORDERED)
