"""Gives and ends conditions, and keeps track of whom they put out of the fight or on the other side."""

from collections.abc import Callable
from dataclasses import replace

from core.engine.conditions import has_any
from core.engine.field import disengage, other_side
from core.engine.obstacles import call_off, make_a_hold
from core.engine.round import Round
from core.model.codes import Obstacle, Placing, Reason, Resistance
from core.model.encounter import DEAD, Combatant
from core.model.events import UNAFFECTED, Change, Condition, Death
from core.model.orders import IN_FEAR
from core.model.sheet import Side
from core.model.status import LASTING, Status, StatusKind
from core.tables.conditions import (
    DISENGAGING,
    FLEEING,
    GONE,
    HOLDING_ON,
    OUT,
    PURSUED,
    STAYING,
    STAYING_IF_FOR_GOOD,
    STRIKING_TWICE,
)

_OF_A_HOLD = (StatusKind.DAMAGE, StatusKind.GRIPPED)


def update_down(round: Round, who: Combatant, *, known: bool = False) -> None:
    """Work out afresh whether `who` is down, after a change to its hit points or conditions.

    A death that is `known` has been reported already.
    """
    was = who.down
    if who.hp <= 0:
        who.down = DEAD
    else:
        who.down = _first_that_puts_out(who) if who.statuses else None
    if who.down and not was:
        del round.up[who.side][who.name]
        round.fallen.add(who.name)
        who.vantage = None
        disengage(round, who)
    elif was and not who.down:
        recount(round)
    if who.down == DEAD and was != DEAD and not known:
        round.events.append(Death(round.number, round.phase, None, who.name))
        if who.sheet.powers:
            round.dying.append(who)
    if who.down and not was and (who.sheet.powers or who.statuses or who.sheet.spent):
        _end_all_kept_up_by(round, who)


def _first_that_puts_out(who: Combatant) -> str | None:
    found = [
        each.name for each in who.statuses_of(StatusKind.CONDITION) if each.name in OUT and not each.type
    ]
    return min(found, key=OUT.index) if found else None


def _end_all_kept_up_by(round: Round, source: Combatant) -> None:
    """Its own hold on somebody ends too."""
    for who in round.who.values():
        for status in who.statuses:
            holding = who is source and status.name in HOLDING_ON and status.kind is StatusKind.CONDITION
            if (holding or status.source == source.name) and status in who.statuses:
                end_status(round, who, status)
    _release_all_charmed_by(round, source)


def _release_all_charmed_by(round: Round, charmer: Combatant) -> None:
    """They go back to their own side, and take no more part in the fight."""
    for who in round.who.values():
        for status in who.statuses:
            if status.type == charmer.name and status.kind is StatusKind.CONDITION:
                who.put(status._replace(type=""))
                _go_over(round, who, leaving=charmer)
                update_down(round, who)


def _go_over(round: Round, who: Combatant, leaving: Combatant | None = None) -> None:
    """`leaving` is a charmer whom it can serve no longer."""
    side = other_side(who.side)
    if who.down not in GONE:
        event = Change(round.number, round.phase, None, who.name, Placing.SIDE, side)
        event.other = leaving.name if leaving else None
        round.events.append(event)
    change_side(round, who, side)


def change_side(round: Round, who: Combatant, side: Side) -> None:
    """It stays where it stands, and fights in the first rank of its new side. It lets go, and stops running."""
    disengage(round, who)
    ranks = [each.rank for each in round.encounter.side(side)]
    who.side, who.foe, who.vantage, who.behind, who.rank = side, None, None, False, min(ranks, default=0)
    recount(round)
    who.take(StatusKind.BROKEN)
    relieve(round, who, PURSUED)
    for action in round.queue:
        if action.actor is who and action.order.do in ("flee", "surrender"):
            make_a_hold(action, Obstacle.UNABLE)
    _end_all_kept_up_by(round, who)


def recount(round: Round) -> None:
    """List afresh who is standing on each side."""
    for side in round.up:
        round.up[side] = {each.name: each for each in round.encounter.side(side) if not each.down}


def last_round(round: Round, rounds: int | None) -> int:
    """A duration counts the present round as its first, unless that is ending."""
    return round.number + round.ending + rounds - 1 if rounds else LASTING


def afflict(
    round: Round,
    who: Combatant,
    condition: str,
    rounds: int | None = None,
    dice: tuple[int, ...] = (),
    *,
    cause: str = "",
    source: str = "",
    by_spell: bool = False,
    serving: Combatant | None = None,
    for_good: bool = False,
) -> None:
    """Give a condition. With a `source`, it ends when that combatant is down. It may be one of `serving` a foe."""
    if condition in who.sheet.conditions:  # a passing one does not cut short the one that lasts
        rounds, dice, source, by_spell = None, (), "", False
    if (earlier := who.status(StatusKind.CONDITION, condition)) and earlier.type:
        end_status(round, who, earlier)
    who.put(
        Status(StatusKind.CONDITION, condition, last_round(round, rounds), source=source, by_spell=by_spell)
    )
    if condition in DISENGAGING:
        disengage(round, who)
    stays = condition in STAYING or (for_good and condition in STAYING_IF_FOR_GOOD)
    if stays and not (rounds or source) and condition not in who.sheet.conditions:
        who.sheet = replace(who.sheet, conditions=(*who.sheet.conditions, condition))
    round.events.append(
        Condition(round.number, round.phase, None, who.name, condition, True, rounds, dice, cause=cause)
    )
    if (
        serving
        and serving.side != who.side
        and not serving.down
        and (status := who.status(StatusKind.CONDITION, condition))
    ):
        who.put(status._replace(type=serving.name))
        _go_over(round, who)
    update_down(round, who)


def report_unaffected(round: Round, who: Combatant, why: Resistance) -> None:
    round.events.append(Condition(round.number, round.phase, None, who.name, UNAFFECTED, True, cause=why))


def relieve(round: Round, who: Combatant, condition: str) -> None:
    """Lift a condition, if `who` has it."""
    if status := who.status(StatusKind.CONDITION, condition):
        end_status(round, who, status)


def dispel(round: Round, who: Combatant) -> None:
    for status in who.statuses:
        if status.by_spell and status in who.statuses:
            end_status(round, who, status)


def end_status(round: Round, who: Combatant, status: Status) -> None:
    drop_statuses(who, lambda each: each is status)
    if status.kind is StatusKind.MODIFIER and who.down not in GONE:
        event = Condition(round.number, round.phase, None, who.name, status.type, False)
        event.amount, event.cause = status.amount, status.name
        round.events.append(event)
    if status.kind is not StatusKind.CONDITION:
        return
    if status.name in who.sheet.conditions:
        who.sheet = replace(
            who.sheet, conditions=tuple(each for each in who.sheet.conditions if each != status.name)
        )
    if source := round.who.get(status.source):
        # What one did to the other each round, by holding on or by swallowing, ends with the hold.
        drop_statuses(who, lambda each: each.kind in _OF_A_HOLD and each.source == source.name)
        drop_statuses(source, lambda each: each.kind in _OF_A_HOLD and each.source == who.name)
    if who.down != DEAD or not source:
        round.events.append(Condition(round.number, round.phase, None, who.name, status.name, False))
    if status.type:
        _go_over(round, who)
    _call_off_what_it_caused(round, who, status.name)
    update_down(round, who)


def _call_off_what_it_caused(round: Round, who: Combatant, condition: str) -> None:
    """The round was planned with the condition in force: a flight for fear, and second blows for haste."""
    calmed = condition in FLEEING and not (has_any(who, FLEEING) or who.status(StatusKind.BROKEN))
    unhasted = condition in STRIKING_TWICE and not has_any(who, STRIKING_TWICE)
    for action in round.queue if calmed or unhasted else ():
        if action.actor is who and calmed and action.order in IN_FEAR:
            make_a_hold(action, Obstacle.CALMED)
        elif action.actor is who and unhasted and action.why is Reason.HASTE:
            call_off(action)


def drop_statuses(who: Combatant, unwanted: Callable[[Status], bool]) -> None:
    who.statuses = tuple(each for each in who.statuses if not unwanted(each))
