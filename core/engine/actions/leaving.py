"""Withdraw, flee and surrender: the free blows that leaving costs, and pursuit."""

from core.common.errors import Untimely
from core.engine.blows import single_blow
from core.engine.conditions import has_any, unseen
from core.engine.definitions import ActionType, Offer, as_a_move, one_button
from core.engine.field import CLOSE, REACH, disengage, engage, fall_back, foes_of, gap, step_up
from core.engine.formation import has_no_way_out
from core.engine.gear import can_fight
from core.engine.hindrances import is_hindered
from core.engine.obstacles import report_hold
from core.engine.ranks import forget_ranks, is_leaving
from core.engine.regrouping import go_to_the_rear
from core.engine.round import Action, Round
from core.engine.statuses import afflict, update_down
from core.engine.targets import melee_obstacle, seen_foes
from core.model.codes import Obstacle, Reason, Tag
from core.model.encounter import Combatant
from core.model.events import Act, Condition
from core.model.orders import Order
from core.model.status import Status, StatusKind
from core.tables.combat import move_of
from core.tables.conditions import FLED, FLEEING, HOLDING_ON, PURSUED, SURRENDERED

_ROUNDS_OF_A_CHASE = 3
"""A foe who would need longer than this to catch up does not try."""


def _free_blows(round: Round, who: Combatant) -> None:
    if round.rules.retreat:
        return
    foes = sorted((round.who[name] for name in who.engaged), key=lambda foe: (-foe.sheet.dex, -foe.tie))
    for foe in foes:
        able = can_fight(foe) and not (
            foe.down or foe.side == round.encounter.surprised or has_any(foe, HOLDING_ON)
        )
        if able and not (who.down or unseen(who) or is_hindered(round, foe)):
            single_blow(round, foe, who, Reason.FREE, Tag.FREE)


def withdraw(round: Round, action: Action) -> None:
    _withdraw(round, action.actor)


def _withdraw(round: Round, who: Combatant) -> None:
    round.events.append(Act(round.number, round.phase, who.name, None, "withdraw"))
    _free_blows(round, who)
    if not who.down:
        step_back(
            round, who, max(CLOSE, move_of(who.sheet, round.rules) // 2) if round.rules.retreat else CLOSE
        )
        go_to_the_rear(round, who)
        who.put(Status(StatusKind.WITHDREW))


def step_back(round: Round, who: Combatant, feet: int = CLOSE) -> None:
    """Whatever is attached to it comes too."""
    disengage(round, who)
    fall_back(round, who, feet)
    who.vantage = None
    for grip in who.statuses_of(StatusKind.GRIPPED) if who.statuses else ():
        carried = round.who[grip.source]
        disengage(round, carried)
        step_up(carried, who)
        engage(round, carried, who)


def check_flight(round: Round, who: Combatant, order: Order) -> None:
    if has_no_way_out(round, who):
        raise Untimely(f"{who.name} has no way out. Fight on, or tap Surrender under More.")


def plan_flight(round: Round, who: Combatant, order: Order) -> None:
    mean_to_flee(round, who)
    round.add(Action("move", flee, who, order))


def mean_to_flee(round: Round, who: Combatant) -> None:
    """From now on it covers nobody else's flight."""
    round.tally[PURSUED, who.name] = 1
    forget_ranks(round)


def flee(round: Round, action: Action) -> None:
    who = action.actor
    if has_no_way_out(round, who) and not who.status(StatusKind.BROKEN):
        report_hold(round, action, Obstacle.NO_WAY_OUT)
    elif action.order.source == "default" and is_at_bay(round, who) and not _must_run(who):
        report_hold(round, action, Obstacle.AT_BAY)
    else:
        run_away(round, who)


def is_at_bay(round: Round, who: Combatant) -> bool:
    """Whether one who is pursued, and can fight, has been caught by a foe whom no friend is holding back."""
    caught = any(len(round.who[name].engaged) == 1 for name in who.engaged)
    return caught and has_any(who, (PURSUED,)) and not who.sheet.is_noncombatant


def _must_run(who: Combatant) -> bool:
    return has_any(who, FLEEING) or who.status(StatusKind.BROKEN) is not None


def run_away(round: Round, who: Combatant) -> None:
    """It gets away unless a faster foe is free to follow. One whose morale has failed gives up when it cannot."""
    pursued = has_any(who, (PURSUED,))
    if who.status(StatusKind.BROKEN):
        if pursued and who.engaged:
            _give_up(round, who)
            return
        if has_no_way_out(round, who):
            _cower(round, who)
            return
    round.events.append(Act(round.number, round.phase, who.name, None, "flee"))
    if not pursued:
        _free_blows(round, who)
    if who.down:
        return
    disengage(round, who)
    go_to_the_rear(round, who)
    pursuers = _those_who_give_chase(round, who) if pursued else foes_of(round, who).values()
    if not round.encounter.parley and any(_can_catch(round, foe, who) for foe in pursuers):
        step_back(round, who, move_of(who.sheet, round.rules))
        if not pursued:
            afflict(round, who, PURSUED)
    else:
        _stop_running(who)
        if pursued:  # “flees” alone would not say that the chase is over
            round.events.append(Condition(round.number, round.phase, None, who.name, FLED, True))
        who.put(Status(StatusKind.CONDITION, FLED))
        update_down(round, who)
        forget_ranks(round)


def _cower(round: Round, who: Combatant) -> None:
    """It gets behind those who fight on. It gives up once they are outnumbered two to one, or it is set upon again."""
    steady = sum(
        not (each.status(StatusKind.BROKEN) or each.sheet.is_noncombatant)
        for each in round.up[who.side].values()
    )
    withdrew = who.status(StatusKind.WITHDREW)
    if steady * 2 <= len(seen_foes(round, who)) or (withdrew and who.engaged):
        _give_up(round, who)
    elif withdrew:
        go_to_the_rear(round, who)
    else:
        _withdraw(round, who)


def _give_up(round: Round, who: Combatant) -> None:
    _stop_running(who)
    afflict(round, who, SURRENDERED)


def _stop_running(who: Combatant) -> None:
    """So that it stays, if the referee brings it back."""
    who.take(StatusKind.CONDITION, PURSUED)
    who.take(StatusKind.BROKEN)


def _those_who_give_chase(round: Round, who: Combatant) -> list[Combatant]:
    """A foe with any other order lets it go."""
    return [each.actor for each in round.queue if each.target is who and each.kind in ("blow", "closing")]


def _can_catch(round: Round, foe: Combatant, who: Combatant) -> bool:
    gain = move_of(foe.sheet, round.rules) - move_of(who.sheet, round.rules)
    free = not (foe.down or foe.engaged or foe.rear or foe.hidden or is_leaving(round, foe))
    return (
        gain > 0
        and free
        and foe.side != round.encounter.surprised
        and can_fight(foe)
        and gap(foe, who) <= REACH + gain * _ROUNDS_OF_A_CHASE
        and not melee_obstacle(round, foe, who)
    )


def offer_withdrawal(round: Round, who: Combatant) -> list[Offer]:
    return [Offer("Withdraw", Order("withdraw"))] if who.engaged or not who.rear else []


def offer_surrender(round: Round, who: Combatant) -> list[Offer]:
    desperate = has_no_way_out(round, who) or has_any(who, (PURSUED,))
    return [Offer("Surrender", Order("surrender"))] if desperate else []


WITHDRAW = ActionType(
    "withdraw",
    lambda order: "withdraw",
    as_a_move(withdraw),
    offer=offer_withdrawal,
    rank=20,
    icon="👣",
    report="withdraws",
)
FLEE = ActionType(
    "flee",
    lambda order: "flee",
    plan_flight,
    check_flight,
    repeats=True,
    offer=one_button("Flee", "flee"),
    rank=20,
    icon="🏃",
    report="flees",
)
SURRENDER = ActionType(
    "surrender",
    lambda order: "surrender",
    as_a_move(lambda round, action: _give_up(round, action.actor)),
    offer=offer_surrender,
    rank=20,
    icon="🏳️",
)
