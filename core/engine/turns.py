"""The course of a round in which the sides take turns."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.engine.field import positions
from core.engine.ranks import forget_ranks
from core.engine.round import Action, Round
from core.engine.statuses import recount, update_down
from core.model.codes import Reason
from core.model.encounter import Combatant
from core.model.status import StatusKind

_LAST_ACTS = ("blow", "shot", "spell")


def turn_by_turn(round: Round) -> Iterator[Action]:
    """Gives the queue's actions. Each turn starts from where the last one left everybody.

    On a tie, the foes' turn comes at the same moment as the party's before it, and those who fell in that still act.
    """
    phase: int | None = None
    stood: dict[str, Combatant] = {}
    for action in round.queue:
        if action.phase != phase:
            foes_turn = round.ruleset.phases[action.phase] == "foes"
            if not (round.first is None and foes_turn and action.phase - 1 == phase):
                round.start = positions(round.encounter)
                forget_ranks(round)
                at_once = round.first is None and not foes_turn
                stood = {name: who.copy() for name, who in round.up["foes"].items()} if at_once else {}
            phase = action.phase
        who = action.actor
        if who.down and who.name in stood and _can_act_as_it_falls(round, action):
            action.why = Reason.AS_IT_FALLS
            with _as_it_stood(round, who, stood[who.name]):
                yield action
        else:
            yield action


def _can_act_as_it_falls(round: Round, action: Action) -> bool:
    on_its_side = action.actor.side == "foes" == round.ruleset.phases[action.phase]
    return on_its_side and action.kind in _LAST_ACTS and not (action.heals or round.encounter.result)


@contextmanager
def _as_it_stood(round: Round, who: Combatant, stood: Combatant) -> Iterator[None]:
    hp, statuses = who.hp, who.statuses
    who.hp, who.statuses, who.down = stood.hp, stood.statuses, None
    recount(round)
    forget_ranks(round)
    yield
    used = who.statuses_of(StatusKind.USES)
    who.hp, who.statuses = hp - max(0, stood.hp - who.hp), statuses
    for each in used:
        who.put(each)
    update_down(round, who, known=True)
    forget_ranks(round)
