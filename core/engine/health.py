"""Changes to hit points and conditions, and whether they put someone out of the fight."""

from collections.abc import Callable
from dataclasses import replace

from core.engine.advancement import at_a_lower_level
from core.engine.defences import lessened, note_scars
from core.engine.field import disengage, other_side
from core.engine.obstacles import make_a_hold
from core.engine.round import Round
from core.model.codes import Obstacle, Placing, Resistance, Tag
from core.model.encounter import DEAD, Combatant
from core.model.events import LEVEL, UNAFFECTED, Blow, Change, Condition, Death, Event, Health, Spell, Turn
from core.model.sheet import Sheet, Side
from core.model.status import ENDLESS, LASTING, Status, StatusKind
from core.tables.conditions import DISENGAGING, GONE, HOLDING_ON, OUT, PURSUED, STAYING, find_condition

USUAL_SCORE = 10
"""Of one whose sheet does not give it."""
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
                _end(round, who, status)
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


def hurt(
    round: Round,
    who: Combatant,
    amount: int,
    cause: str,
    roll: str = "",
    dice: tuple[int, ...] = (),
    *,
    type: str | None = None,
    tags: tuple[Tag, ...] = (),
) -> None:
    """Take `amount` as it is. `lessened` says what defences make of it."""
    if type:
        note_scars(who, amount, (type,))
    who.hp -= amount
    if amount:
        round.hurt.add(who.name)
    event = Health(round.number, round.phase, None, who.name, "damage", cause, amount, roll, dice, who.hp)
    event.type, event.tags = type, tags
    round.events.append(event)
    if who.hp <= 0:
        update_down(round, who)


def heal(
    round: Round, who: Combatant, amount: int, cause: str, roll: str = "", dice: tuple[int, ...] = ()
) -> None:
    """Heal up to the maximum. The dead, whom only the referee can heal, count from 0."""
    before = max(who.hp, 0)
    who.hp = max(before, min(who.sheet.max_hp, before + amount))
    event = Health(
        round.number, round.phase, None, who.name, "heal", cause, who.hp - before, roll, dice, who.hp
    )
    if who.down == DEAD and who.hp:
        event.tags = (Tag.REVIVED,)
        who.take(StatusKind.POISONED)
    round.events.append(event)
    if who.down:
        update_down(round, who)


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
) -> None:
    """Give a condition. With a `source`, it ends when that combatant is down. It may be one of `serving` a foe."""
    if (earlier := who.status(StatusKind.CONDITION, condition)) and earlier.type:
        _end(round, who, earlier)
    who.put(
        Status(StatusKind.CONDITION, condition, last_round(round, rounds), source=source, by_spell=by_spell)
    )
    if condition in DISENGAGING:
        disengage(round, who)
    if condition in STAYING and not (rounds or source) and condition not in who.sheet.conditions:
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
    """Lift a condition, if `who` has it. Release 1.0.0 may have stored it as a mark, in another spelling."""
    for status in who.statuses_of(StatusKind.CONDITION):
        if condition in (status.name, find_condition(status.name)):
            _end(round, who, status)


def dispel(round: Round, who: Combatant) -> None:
    for status in who.statuses:
        if status.by_spell and status in who.statuses:
            _end(round, who, status)


def _end(round: Round, who: Combatant, status: Status) -> None:
    _drop(who, lambda each: each is status)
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
        _drop(who, lambda each: each.kind in _OF_A_HOLD and each.source == source.name)
        _drop(source, lambda each: each.kind in _OF_A_HOLD and each.source == who.name)
    if who.down != DEAD or not source:
        round.events.append(Condition(round.number, round.phase, None, who.name, status.name, False))
    if status.type:
        _go_over(round, who)
    update_down(round, who)


def _drop(who: Combatant, unwanted: Callable[[Status], bool]) -> None:
    who.statuses = tuple(each for each in who.statuses if not unwanted(each))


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
    _drop(who, lambda each: each in due)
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
            _end(round, who, status)


def drain(round: Round, who: Combatant, levels: int, cause: str) -> None:
    """Each level or hit die takes its share of the full hit points with it."""
    sheet = who.sheet
    had = max(1, int(sheet.hit_dice.dice))
    event = Condition(round.number, round.phase, None, who.name, LEVEL, True)
    event.amount, event.cause = -min(levels, had), cause
    round.events.append(event)
    if levels >= had:
        hurt(round, who, who.hp, cause)
        return
    lost = sheet.max_hp * levels // had
    if sheet.hd:
        who.sheet = replace(sheet, hd=replace(sheet.hd, dice=had - levels), max_hp=sheet.max_hp - lost)
    else:
        who.sheet = replace(at_a_lower_level(sheet, had - levels), max_hp=sheet.max_hp - lost)
    hurt(round, who, min(lost, who.hp - 1), cause)


def sap(round: Round, who: Combatant, status: Status, dice: tuple[int, ...]) -> None:
    """`status` is the loss, as a modifier whose `type` is the score. One that lasts goes on the sheet instead."""
    sheet, score = who.sheet, status.type
    event = Condition(round.number, round.phase, None, who.name, score, True, None, dice)
    event.amount, event.cause = status.amount, status.name
    round.events.append(event)
    had = sheet.dex if score == "dex" else sheet.scores.get(score, USUAL_SCORE)
    earlier = [each for each in who.statuses_of(StatusKind.MODIFIER) if each.type == score]
    lost = status.amount + sum(each.amount for each in earlier)
    if had + lost <= 0:
        hurt(round, who, who.hp, status.name)
    elif status.round or status.source:
        _drop(who, lambda each: each in earlier)
        who.statuses += (status._replace(amount=lost),)
    elif score == "dex":
        who.sheet = replace(sheet, dex=had + status.amount)
    else:
        who.sheet = replace(sheet, scores=sheet.scores | {score: had + status.amount})


def as_weakened(who: Combatant) -> Sheet:
    """Its sheet, less the Strength and Dexterity that it has lost for a time."""
    sheet, lost = who.sheet, {each.type: each.amount for each in who.statuses_of(StatusKind.MODIFIER)}
    if "str" in lost:
        strength = sheet.scores.get("str", USUAL_SCORE) + lost["str"]
        sheet = replace(sheet, scores=sheet.scores | {"str": strength})
    return replace(sheet, dex=sheet.dex + lost["dex"]) if "dex" in lost else sheet
