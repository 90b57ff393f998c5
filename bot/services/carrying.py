"""Hands what is in force between fights over to a fight, and back."""

from collections.abc import Iterable

from bot.services.access import Table
from bot.services.interlude import view_interlude
from bot.services.transactions import Context
from core.campaign.carrying import statuses_to_carry
from core.model.effects import Effect, Enlist
from core.model.status import Status

Carried = dict[str, tuple[Status, ...]]


async def in_force(ctx: Context) -> Carried:
    """What each character would take into a fight, as far as the caller knows."""
    seen = (await view_interlude(ctx)).callers().encounter()
    return {name: statuses_to_carry(who) for name, who in seen.combatants.items()}


async def take_over(table: Table, names: list[str]) -> Carried:
    """Move into the fight what is in force on characters who are about to join. What was secret stays so."""
    between = await view_interlude(table.ctx)
    if not between.stored:
        return {}
    carried = {name: statuses_to_carry(between.encounter.combatants[name]) for name in names}
    table.state.now.veiled += tuple(each for each in between.state.now.veiled if each[0] in names)
    between.remake(dict.fromkeys(names, ()))
    await between.save()
    return carried


async def give_back(table: Table, undone: Iterable[Effect]) -> None:
    """Put back in force what characters brought to the fight, when their joining has been undone."""
    recruits = [each for effect in undone if isinstance(effect, Enlist) for each in effect.recruits]
    if carried := {each.sheet.name: each.statuses for each in recruits if each.statuses}:
        between = await view_interlude(table.ctx)
        between.remake(carried)
        between.state.now.veiled += tuple(each for each in table.state.now.veiled if each[0] in carried)
        await between.save()


async def call_off(table: Table) -> None:
    """A fight that ends before its first round uses nothing up."""
    if table.encounter.round > 1:
        return
    between, everyone = await view_interlude(table.ctx), table.encounter.combatants
    if not between.stored:
        return
    names = table.state.now.characters
    between.remake({name: statuses_to_carry(everyone[name]) for name in names if not everyone[name].charmer})
    between.state.now.veiled += tuple(each for each in table.state.now.veiled if each[0] in names)
    await between.save()
