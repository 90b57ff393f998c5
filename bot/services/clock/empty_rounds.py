"""Tells when a round offers no player a choice, so that the clock need not spend its time on it."""

from bot.services.access import Table
from bot.services.clock import schedule
from bot.services.plans import orders_for_the_round
from core.common.errors import Overfull
from core.dice.sources import RecordedDice, SeededDice
from core.engine.ending import recovering
from core.model.events import Blow, Chance, Hold, Spell
from core.model.sheet import SIDES
from core.rounds import play_round
from core.secrecy import Lens
from core.tactics.choices import has_a_choice


def is_empty(table: Table) -> bool:
    """Whether the coming round is to be played straight through. It goes by what the players can see."""
    encounter, clock = table.encounter, table.state.clock
    if not schedule.runs(table) or clock.paused or clock.undone or encounter.result or encounter.parley:
        return False
    if not table.contested() or table.held():
        return False
    lens, everyone = table.public(), encounter.combatants
    played = [name for name in table.seats if lens.sees(name) and not table.charmed(name)]
    soon_up = {who.name for side in SIDES for who in recovering(encounter, side)}
    if all(everyone[name].down and name not in soon_up for name in played):
        return False  # no round to come is theirs, and somebody may be about to join
    played += [name for name, who in everyone.items() if who.charmer in played and lens.sees(name)]
    able = [name for name in played if not everyone[name].down and everyone[name].side != encounter.surprised]
    if not able:
        return True
    seen = lens.encounter()
    if any(_has_just_held_back(table, name) or has_a_choice(seen, lens.shown(name)) for name in able):
        return False
    return _is_only_an_approach(table, lens)


def _has_just_held_back(table: Table, name: str) -> bool:
    """Its player does not want to close, so that is not done for it."""
    now = table.state.now
    order = now.last_orders.get(name) if now.last_declared.get(name) == now.encounter.round - 1 else None
    return order is not None and (order.do in ("hold", "withdraw") or order.to == "back")


def _is_only_an_approach(table: Table, before: Lens) -> bool:
    """Whether somebody would be seen to act, and no foe in sight would shoot, cast or try a power."""
    try:
        after, events = play_round(table.encounter, orders_for_the_round(table), RecordedDice(SeededDice(0)))
    except Overfull:
        return False
    foes = {who.name for who in table.encounter.side("foes") if before.sees(who.name)}
    if any(isinstance(each, Blow | Spell | Chance) and each.actor in foes for each in events):
        return False
    lens = Lens(
        after, table.state.secrecy, veiled=table.state.now.veiled, characters=table.state.now.characters
    )
    return not all(isinstance(event, Hold) for event in lens.events(events))
