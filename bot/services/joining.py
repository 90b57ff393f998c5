"""Bringing monsters and characters into a fight."""

import json
from dataclasses import replace

from bot.render.approach import played_through
from bot.render.markup import escape
from bot.render.posts import Post, pack, say
from bot.render.report import change_lines
from bot.services import carrying, steps
from bot.services.access import Table, open_table
from bot.services.marching import in_ranks, march_of
from bot.services.mustering import Foes, muster_foes, weapons_for
from bot.services.plans import plans_card
from bot.services.readings import echo
from bot.services.transactions import Context, NotAllowed, Stale
from bot.store import bookkeeping, characters
from bot.store.records import Character
from core.common.english import listing
from core.common.errors import Illegal
from core.common.names import fold, pick
from core.dice.sources import SeededDice
from core.model import effects
from core.model.orders import Standing
from core.model.sheet import Recruit, Side


async def add(
    ctx: Context, foes_text: str | None, who: str | None, distance: str | None, side: Side
) -> list[Post]:
    """Reinforcements, which only the referee may bring, or late characters, which their players may too."""
    table = await open_table(ctx, referee=foes_text is not None)
    if foes_text is None:
        return await _bring_in(table, who)
    return await reinforce(table, await reinforcements(table, foes_text, distance), who, side)


async def reinforcements(table: Table, text: str, distance: str | None) -> Foes:
    dice, scope = SeededDice(table.state.seeds[-1]), f"muster {table.encounter.changes}"
    return await muster_foes(
        table.ctx, text, distance, table.encounter.rules, dice, scope, table.fight.referees
    )


async def reinforce(table: Table, foes: Foes, who: str | None, side: Side) -> list[Post]:
    recruits = tuple(replace(recruit, side=side) for recruit in foes.recruits)
    await steps.change(table, [effects.Enlist(recruits, numbered=True)], then_play=False)
    names, number = list(table.encounter.combatants)[-len(recruits) :], table.encounter.round
    late = await _bring_in(table, who) if who else []
    await steps.play_on(table)
    lines = [f"Added: {escape(listing(names))}.", *played_through(number, table.encounter.round)]
    return await echo(table, foes, names, lines, plans_card(table, names)) + late


async def _bring_in(table: Table, who: str | None) -> list[Post]:
    ctx = table.ctx
    party = await characters.party(ctx.sql, table.fight.party_id)
    allowed = [each for each in party if table.refereed or each.seat.played_by(ctx.caller.user_id)]
    if who:
        name = pick(who, (each.sheet.name for each in party), "character in the party")
        late = [each for each in party if each.sheet.name == name]
        if late[0] not in allowed:
            raise NotAllowed(f"{name} is not yours to bring in.", (each.sheet.name for each in allowed))
        if late[0].fight_id is not None:
            where = (
                "this fight"
                if late[0].fight_id == table.fight.id
                else "another fight, and can be in one at a time"
            )
            raise Illegal(f"{name} is already in {where}.")
        if late[0].sheet.hp <= 0:
            raise Illegal(f"{name} is dead. /character roll makes a replacement.")
    else:
        late = [each for each in allowed if each.free]
        if not late:
            raise Illegal("No character is waiting to join. Make one with /character add, or name some foes.")
    await join(table, late)
    return say(f"{escape(listing(rows_of(late)))} joined the fight.")


async def join(table: Table, late: list[Character]) -> None:
    taken = {fold(name) for name in table.encounter.combatants}
    for each in late:
        if fold(each.sheet.name) in taken:
            raise Illegal(
                f"{each.sheet.name} cannot join under that name. Choose another with /character edit."
            )
    # Before the first round the party may still be gathering, so the fight is not played on.
    begun = table.encounter.round > 1
    await steps.change(table, [await enlist(table, late)], joining=rows_of(late), then_play=begun)


def rows_of(party: list[Character]) -> dict[str, int]:
    return {each.sheet.name: each.seat.id for each in party}


async def enlist(table: Table, party: list[Character]) -> effects.Enlist:
    known = weapons_for(table.encounter.rules)
    for each in party:
        for arm in each.sheet.weapons:
            if arm.kind not in known:
                raise Illegal(
                    f"This fight's rules have no {arm.kind}, which {each.sheet.name} carries. Use /rules weapon."
                )
    shelf = await table.shelf()
    ctx, party_id = table.ctx, table.fight.party_id
    march = await march_of(ctx, party_id, await characters.party(ctx.sql, party_id))
    carried = await carrying.take_over(table, [each.sheet.name for each in party])
    recruits = in_ranks([shelf.equip(each.sheet) for each in party], march, carried)
    recruits = tuple(map(_as_wished, recruits, (each.seat.standing for each in party)))
    present = table.encounter.side("party")
    if present and not any(who.rank for who in present):  # the fight began before there was an order
        recruits = tuple(replace(each, rank=0) for each in recruits)
    return effects.Enlist(recruits)


def _as_wished(recruit: Recruit, wishes: Standing | None) -> Recruit:
    """It begins as its standing orders would have it, where the order of march does not say otherwise."""
    if wishes is None or not wishes.rear or recruit.rank == 1:
        return recruit
    return replace(recruit, rear=True, hand=recruit.hand or wishes.weapon)


async def flip_armour(ctx: Context, slip_id: int) -> list[Post]:
    table = await open_table(ctx, referee=True, fresh=True)
    slip = await bookkeeping.slip(ctx.sql, slip_id, ctx.caller.guild_id, table.fight.id)
    flips: dict[str, int] = json.loads(slip[1]) if slip else {}
    present = table.encounter.combatants
    due = {name: ac for name, ac in flips.items() if name in present and present[name].sheet.ac != ac}
    if not due:
        raise Stale("Those armour classes are flipped already. /referee set can give any other.")
    changes = [
        effects.Rewrite(name, replace(present[name].sheet, ac=ac), ("ac",)) for name, ac in due.items()
    ]
    return pack(change_lines(await steps.change(table, changes), table.notation))
