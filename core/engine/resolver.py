"""Plays a round, or makes the referee's changes."""

from collections.abc import Callable, Iterable, Mapping

from core.common.errors import Illegal
from core.dice.sources import Dice, change_scope, round_scope
from core.engine.abilities import powers
from core.engine.definitions import RuleSet
from core.engine.durations import has_something_due, take_due_damage, wear_off
from core.engine.ending import decide, is_contested, is_deadlocked, recovering
from core.engine.hindrances import compelled, is_stopped, may_be_hindered
from core.engine.parley import orders_in_a_parley
from core.engine.performing import perform_now
from core.engine.planning import plan
from core.engine.referee import carry_out
from core.engine.round import Round
from core.engine.ruleset import ruleset
from core.engine.turns import turn_by_turn
from core.model.effects import Effect, Perform
from core.model.encounter import Combatant, Encounter
from core.model.events import SURPRISED, Act, Event, Words
from core.model.orders import Order
from core.tables.conditions import GONE

TIE_DIE = 999_999

FillOrders = Callable[[Round, Mapping[str, Order]], Iterable[tuple[Combatant, Order]]]
"""Takes the orders that were given, and gives one for everyone who is to act."""


def play(
    encounter: Encounter, rules: RuleSet, orders: Mapping[str, Order], dice: Dice, fill: FillOrders
) -> list[Event]:
    """Play the next round, changing `encounter`. `rules` are its own."""
    _refuse_if_over(encounter)
    round = Round(encounter, rules, dice.stream(round_scope(encounter.round)), rules.phases[0])
    up = round.up
    if not ((up["party"] and up["foes"]) or is_contested(encounter)):
        raise Illegal(
            f"Nobody stands for the {'foes' if up['party'] else 'party'}. Add someone, or end the fight."
        )
    orders = _open(round, orders)
    if encounter.parley and (peaceful := orders_in_a_parley(round, orders)) is not None:
        able = (who for side in up if side != encounter.surprised for who in up[side].values())
        plan(round, [(who, peaceful[who.name]) for who in able if who.name in peaceful])
    else:
        plan(round, fill(round, orders))
    spoken: set[str] = set()
    decided = False  # a side is beaten, as things stand
    for action in turn_by_turn(round) if rules.system.by_sides else round.queue:
        who = action.actor
        if encounter.result is not None:  # by a ruling
            break
        if who.down is not None:
            continue
        if not ((up["party"] and up["foes"]) or action.heals):
            decided = decided or not is_contested(encounter)
            if decided:
                continue
        round.phase = rules.phases[action.phase]
        if action.order.say and who.name not in spoken:
            spoken.add(who.name)
            round.events.append(Words(round.number, round.phase, who.name, None, "speech", action.order.say))
        if who.statuses and may_be_hindered(who) and is_stopped(round, action):
            continue
        if who.sheet.powers:
            powers.before_first_action(round, who)
        action.perform(round, action)
        if who.sheet.powers:
            powers.on_first_action(round, who)
        if round.dying:
            powers.on_deaths(round)
        decided = False
    _close(round)
    return round.events


def make_changes(
    encounter: Encounter, effects: Iterable[Effect], dice: Dice
) -> tuple[Encounter, list[Event]]:
    """Carry out the referee's effects, between rounds. `encounter` is left as it is."""
    _refuse_if_over(encounter)
    after = encounter.copy()
    after.changes += 1
    round = Round(after, ruleset(after.rules), dice.stream(change_scope(after.changes)), "referee")
    fighting = [side for side, standing in round.up.items() if standing or recovering(after, side)]
    for effect in effects:
        if isinstance(effect, Perform):
            perform_now(round, effect)
        else:
            carry_out(round, effect)
        round.ruleset = ruleset(after.rules)
    powers.on_deaths(round)
    decide(round, fighting)
    return after, round.events


def _refuse_if_over(encounter: Encounter) -> None:
    if encounter.result:
        raise Illegal("This fight is over.")


def _open(round: Round, orders: Mapping[str, Order]) -> Mapping[str, Order]:
    """Gives the orders, with one for each who is afraid or broken, and so cannot be left to wait."""
    round.encounter.questions = ()
    for who in round.who.values():
        if not who.tie:
            who.tie = round.roll(TIE_DIE, who.name, "tie-break")
        if who.statuses and may_be_hindered(who) and (order := compelled(round, who)):
            orders = {who.name: order, **orders}
    if round.encounter.surprised:
        for name in round.up[round.encounter.surprised]:
            round.events.append(Act(round.number, round.phase, name, None, SURPRISED))
    return orders


def _close(round: Round) -> None:
    encounter, up = round.encounter, round.up
    if ((up["party"] and up["foes"]) or is_contested(encounter)) and not encounter.result:
        if not round.ruleset.system.by_sides:
            round.phase = round.ruleset.phases[-1]
        concerned = [who for who in round.who.values() if who.statuses or who.sheet.powers]
        if concerned or encounter.hazards:
            _end_of_round(round, concerned)
        for hook in round.ruleset.close:
            hook(round)
        if round.dying:
            powers.on_deaths(round)
        if not round.queue and is_deadlocked(round):
            encounter.result = "draw"
    elif round.events:
        round.phase = round.events[-1].phase
    encounter.surprised = None
    if encounter.result or not (up["party"] and up["foes"]):
        decide(round, up)
    encounter.round += 1


def _end_of_round(round: Round, concerned: list[Combatant]) -> None:
    """Things wear off before hazards and gazes are played, so that what those do lasts into the next round."""
    for who in concerned:
        if who.down not in GONE and has_something_due(round, who):
            take_due_damage(round, who)
            if who.hp > 0:
                wear_off(round, who)
    round.ending = True
    if round.encounter.hazards:
        powers.play_hazards(round)
    for who in concerned:
        if who.sheet.powers and who.down not in GONE:
            powers.each_round(round, who)
            # One that only waits, as a shrieker does, has had no action to show its powers with.
            if not (who.down or who.side == round.encounter.surprised):
                powers.on_first_action(round, who)
