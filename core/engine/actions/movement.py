"""Switch and move, as the round's action or as the follow-up to a spell or a shot."""

from collections.abc import Iterator
from dataclasses import replace

from core.common.errors import Illegal, Untimely
from core.engine.conditions import unseen
from core.engine.definitions import ActionType, Offer
from core.engine.field import advance, fall_back, in_reach, nearest_foe, take_vantage
from core.engine.formation import feet_in_step, ranks_deep
from core.engine.gear import carried, put_in_hand
from core.engine.obstacles import make_a_hold, plan_hold
from core.engine.regrouping import go_to_the_front, go_to_the_rear, leave_the_rear
from core.engine.round import Action, Round
from core.engine.targets import check_foe, nearest_first, worth_attacking
from core.model.codes import Obstacle, Reason
from core.model.encounter import Combatant
from core.model.events import Step
from core.model.orders import Order, Where
from core.model.weapons import BARE_HANDS, Arm
from core.tables.combat import move_of

_FOES_OFFERED = 3


def check_step(round: Round, who: Combatant, order: Order) -> None:
    """Check a switch or a move, as an order or as a follow-up."""
    if not (order.weapon or order.to):
        raise Illegal("Name a weapon to draw, or a place to move to.", map(str, carried(who)))
    if order.weapon and (order.weapon == BARE_HANDS or round.ruleset.weapons[order.weapon.kind].flask):
        raise Illegal(f"There is no need to draw {order.weapon}. Just attack with it.")
    if order.to and who.engaged:
        raise Untimely(f"{who.name} is engaged, and can move only by withdrawing or fleeing.")
    if order.to in ("flank", "behind") or (order.to == "closer" and order.target):
        check_foe(round, who, order.target)


def check(round: Round, who: Combatant, order: Order) -> None:
    check_step(round, who, order)
    if order.weapon == who.hand and not order.to:
        others = (str(arm) for arm in carried(who) if arm != who.hand)
        raise Untimely(f"{who.name} is holding the {order.weapon} already.", others)


def plan(round: Round, who: Combatant, order: Order) -> None:
    round.add(Action("move", perform, who, order))


def plan_draw(round: Round, who: Combatant, order: Order, arm: Arm) -> None:
    """An order needs a weapon that is not in hand, so drawing it takes the round."""
    if arm in who.arms:
        drawing = Order("switch", weapon=arm, say=order.say, source=order.source)
        round.add(Action("move", perform, who, drawing)).why = Reason.DRAW
    else:
        plan_hold(round, who, order, Obstacle.NO_WEAPON)


def leaves_time(round: Round, action: Action) -> bool:
    """Whether a spell or shot comes early enough to have a follow-up."""
    if action.kind == "spell" and round.rules.disruption:
        return False
    phases = round.ruleset.system.follow_up_phases
    return phases is None or action.phase < phases


def plan_follow_up(round: Round, first: Action) -> None:
    if then := first.order.then:
        follow_up = round.add(Action("follow-up", perform, first.actor, then))
        if not leaves_time(round, first):
            make_a_hold(follow_up, Obstacle.NO_TIME)


def perform(round: Round, action: Action) -> None:
    who, order = action.actor, action.order
    event = Step(round.number, round.phase, who.name, None, action.why)
    if order.do == "switch":
        event.kind = "switch"
    if order.weapon in who.arms:
        put_in_hand(who, order.weapon)
        event.weapon = str(order.weapon)
    elif order.weapon:
        event.failed = Obstacle.NO_WEAPON
    if order.to and who.engaged:
        event.failed = Obstacle.SET_UPON
    elif order.to:
        who.vantage, event.failed = None, None
        _go(round, who, order.to, order, event)
    if event.feet or event.to != "closer" or order.source == "own":
        round.events.append(event)


def _go(round: Round, who: Combatant, to: Where, order: Order, event: Step) -> None:
    """Move, and write into the event where it got to, or why not."""
    if to in ("front", "rear"):
        (go_to_the_rear if to == "rear" else go_to_the_front)(round, who)
        event.to = to
        return
    if to == "back":
        event.to, event.feet = to, fall_back(round, who, move_of(who.sheet, round.rules))
        return
    foe = round.who.get(order.target or "")
    # One who is down can be closed on, but has no flank or back worth taking.
    if (
        foe is None
        or unseen(foe)
        or not worth_attacking(round, who, foe, order)
        or (foe.down and to != "closer")
    ):
        foe = nearest_foe(
            round, who, lambda each: not unseen(each) and (bool(each.engaged) or to == "closer")
        )
    if foe is None:
        event.failed = Obstacle.NO_TARGET
        return
    event.target = foe.name
    if to in ("flank", "behind") and (ranks_deep(round, who, foe) or ranks_deep(round, foe, who)):
        event.failed = Obstacle.FRONTAGE
        return
    if to in ("flank", "behind"):
        leave_the_rear(round, who)
        if not in_reach(round, who, foe):
            event.failed = Obstacle.TOO_FAR
        elif foe.engaged:
            who.foe = foe.name
            event.to, event.feet = to, take_vantage(who, foe, to)
            return
        else:
            event.to, event.failed = "front", Obstacle.FOE_FREE
            return
    event.to, event.feet = (
        "closer",
        advance(who, foe, feet_in_step(round, who, foe, order, move_of(who.sheet, round.rules))),
    )


def offer_draws(round: Round, who: Combatant) -> list[Offer]:
    return [Offer(f"Draw {arm}", Order("switch", weapon=arm)) for arm in carried(who) if arm != who.hand]


def offer_moves(round: Round, who: Combatant) -> Iterator[Offer]:
    if who.rear or (not who.engaged and (round.ranked or round.encounter.frontage)):
        yield Offer("To the front", Order("move", to="front"))
    for foe in nearest_first(round, who)[:_FOES_OFFERED]:
        if foe.engaged:
            yield Offer(f"Behind {foe.name}", Order("move", foe.name, to="behind"))


def _describe_move(to: Where, target: str) -> str:
    match to:
        case "front":
            return "step up to the front"
        case "rear":
            return "drop to the rear"
        case "back":
            return "fall back"
        case "closer":
            return f"close on {target}"
        case "flank":
            return f"take the flank of {target}"
        case "behind":
            return f"get behind {target}"


def describe(order: Order) -> str:
    parts = [f"draw {order.weapon}"] if order.weapon else []
    if order.to:
        parts.append(_describe_move(order.to, order.target or "the nearest foe"))
    return " and ".join(parts)


SWITCH = ActionType("switch", describe, plan, check, offer=offer_draws, rank=60, is_follow_up=True)
MOVE = replace(SWITCH, name="move", offer=offer_moves)
