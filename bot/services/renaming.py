"""When combatants are renamed, the seats, orders and secrets that are kept beside the fight follow them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from bot.services.access import Table
from bot.store import characters
from bot.store.records import Snapshot, State
from core.common.errors import Illegal
from core.common.names import fold
from core.model import effects
from core.model.effects import Effect
from core.model.orders import Order, Standing
from core.tactics.choosing import FIGHTING

T = TypeVar("T")


def new_names(changes: Iterable[Effect]) -> dict[str, str]:
    return {
        old: new for each in changes if isinstance(each, effects.Rename) for old, new in each.names.items()
    }


def follow(state: State, now: Snapshot, names: Mapping[str, str]) -> Snapshot:
    """Renames within `state`, and gives `now` with the new names in all but its encounter."""
    if not names:
        return now
    state.standing = {name: _wishes(each, names) for name, each in _keyed(state.standing, names).items()}
    state.told = _orders(state.told, names)
    return replace(
        now,
        orders=_orders(now.orders, names),
        last_orders=_orders(now.last_orders, names),
        last_declared=_keyed(now.last_declared, names),
        characters=_keyed(now.characters, names),
        veiled=tuple((names.get(name, name), what) for name, what in now.veiled),
    )


async def follow_in_party(table: Table, names: Mapping[str, str]) -> None:
    """For characters who are about to be saved under new names. An undo may bring back one that has been taken."""
    if not names:
        return
    party = await characters.party(table.ctx.sql, table.fight.party_id)
    kept = {fold(each.sheet.name) for each in party if each.sheet.name not in names}
    if taken := next((name for name in names.values() if fold(name) in kept), None):
        raise Illegal(f"The party has another {taken} now. Rename or remove that one first.")
    for seat in (each.seat for each in party):
        if seat.standing and (wishes := _wishes(seat.standing, names)) != seat.standing:
            await characters.save_seat(table.ctx.sql, replace(seat, standing=wishes))


def _wishes(wishes: Standing, names: Mapping[str, str]) -> Standing:
    anew = {fold(FIGHTING + old): FIGHTING + new for old, new in names.items()}
    return replace(wishes, prefer=tuple(anew.get(fold(words), words) for words in wishes.prefer))


def _keyed(things: Mapping[str, T], names: Mapping[str, str]) -> dict[str, T]:
    return {names.get(name, name): each for name, each in things.items()}


def _orders(orders: Mapping[str, Order], names: Mapping[str, str]) -> dict[str, Order]:
    return {name: _order(order, names) for name, order in _keyed(orders, names).items()}


def _order(order: Order, names: Mapping[str, str]) -> Order:
    if ruling := order.ruling:
        order = replace(
            order, ruling=replace(ruling, effects=tuple(_effect(e, names) for e in ruling.effects))
        )
    return order.renamed(lambda name: names.get(name, name))


def _effect(effect: Effect, names: Mapping[str, str]) -> Effect:
    if isinstance(effect, effects.Rewrite):
        return replace(effect, who=names.get(effect.who, effect.who))
    if isinstance(effect, effects.Place) and effect.vantage:
        how, foe = effect.vantage
        effect = replace(effect, vantage=(how, names.get(foe, foe)))
    if isinstance(effect, effects.OnCombatants):
        return replace(effect, who=tuple(names.get(name, name) for name in effect.who))
    return effect
