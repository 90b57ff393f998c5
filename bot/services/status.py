"""Catching up: how one fight stands, and which fights wait for me."""

from dataclasses import replace

from bot.render.abridging import abridged
from bot.render.field import (
    AFTER_THE_FIGHT,
    board_buttons,
    field_card,
    orders_card,
    question_lines,
    referee_card,
    waiting_lines,
)
from bot.render.lines import by_round, line
from bot.render.markup import DISCORD, escape
from bot.render.orders import describe, describe_standing
from bot.render.posts import BLUE, GREEN, Card, Post, pack, say
from bot.render.sheets import item_words, sheet_line
from bot.services.access import Table, find_table, latest_table, notation_here, table_of
from bot.services.interlude import party_as_seen
from bot.services.plain import last_round
from bot.services.plans import plan_lines
from bot.services.transactions import Context
from bot.store import fights, journal
from bot.store.faults import Unreadable
from core.common.english import listing
from core.secrecy import Lens

STEPS_LOOKED_BACK = 30
FIGHTS_LISTED = 40


async def status(ctx: Context) -> list[Post]:
    table = await find_table(ctx)
    if table is None:
        return await _how_it_ended(ctx)
    lens = table.callers()
    board = table.board(lens)
    field = field_card(board, full=table.refereed, spaced=True)
    field = replace(field, lines=[*field.lines, "", *waiting_lines(board)])
    news = await _catch_up(table, lens)
    cards = [news, field, orders_card(board)]
    if table.refereed:
        standing = {name: describe_standing(each) for name, each in table.state.standing.items()}
        others = [who for who in table.encounter.combatants.values() if who.name not in table.seats]
        cards.append(
            referee_card(others, table.encounter.questions, standing, plan_lines(table), table.notation)
        )
    cards = [card for card in cards if card.lines]
    return await last_round(table) + abridged(
        cards, board_buttons(board), "status.txt", latest=news, plain=table.state.display.plain
    )


async def _how_it_ended(ctx: Context) -> list[Post]:
    """For a player who comes back to find the fight over."""
    table = await latest_table(ctx)
    unruled = table.encounter.questions
    ending = [
        each
        for each in await journal.recent(ctx.sql, table.fight.id, STEPS_LOOKED_BACK)
        if each.kind == "outcome"
    ]
    mine = [each for each in await party_as_seen(ctx) if each.seat.played_by(ctx.caller.user_id)]
    notation = await notation_here(ctx)
    return await last_round(table) + say(
        "There is no fight in this channel now. `/encounter export` has the last one.",
        *(line(each, DISCORD) for each in ending[-1:]),
        *(sheet_line(each.sheet, notation) for each in mine),
        *([*question_lines(unruled), AFTER_THE_FIGHT] if unruled and table.refereed else ()),
    )


async def _catch_up(table: Table, lens: Lens) -> Card:
    """What has befallen the caller's characters since the round of their last order, and what they will do."""
    mine = [name for name in table.mine() if lens.sees(name)]
    if not mine:
        return Card("", [])
    public, now = table.public(), table.state.now
    since = min(now.last_declared.get(name, 1) for name in mine)
    names = {public.shown(name) for name in mine}
    recent = await journal.recent(table.ctx.sql, table.fight.id, STEPS_LOOKED_BACK)
    events = [
        event
        for event in recent
        if event.round >= since and event.kind != "join" and {event.actor, event.target} & names
    ]
    lines = by_round(events, DISCORD.at(table.notation))
    if recent and recent[0].round > since:
        lines.insert(0, f"-# `/encounter export` has what came before round {recent[0].round}.")
    for name in mine:
        who, seat = table.encounter.combatants[name], table.seats[name]
        fallback = describe_standing(seat.standing) if seat.standing else "default orders"
        if who.down:
            state: str = who.down
        elif who.charmer:
            state = "charmed, and takes no orders from you"
        elif name in now.orders:
            state = f"ordered to {describe(now.orders[name].renamed(lens.shown))}"
        else:
            state = f"no order yet (failing one: {fallback})"
            if last := now.last_orders.get(name):
                state += f"; in round {now.last_declared[name]}: {describe(last.renamed(lens.shown))}"
        lines.append(f"➡️ **{escape(lens.shown(name))}**: {escape(state)}")
        if who.sheet.items:
            lines.append(f"-# Items: {escape(item_words(who.sheet))}")
    lines += [
        f"➡️ **{escape(lens.shown(name))}** is charmed, and takes your orders by `who:`. It needs none."
        for name in table.commanded()
        if name not in mine and lens.sees(name) and not table.encounter.combatants[name].down
    ]
    return Card("Since you last declared" if events else "Your orders", lines, GREEN)


async def my_fights(ctx: Context) -> list[Post]:
    waiting: list[str] = []
    others: list[str] = []
    plain = False
    ids = await fights.involving(ctx.sql, ctx.caller.guild_id, ctx.caller.user_id)
    for fight_id in ids[:FIGHTS_LISTED]:
        try:
            fight = await fights.by_id(ctx.sql, fight_id)
        except Unreadable:
            others.append("One fight is damaged and cannot be read.")
            continue
        if fight:
            table = await table_of(ctx, fight)
            need, plain = _need(table), plain or table.state.display.plain
            when = " ".join(table.clock_lines())
            text = f"<#{fight.channel_id}> · round {fight.encounter.round} · {need or 'needs nothing from you'} {when}"
            (waiting if need else others).append(text.strip())
    if not ids:
        return say("You are in no open fight on this server.")
    if len(ids) > FIGHTS_LISTED:
        others.append(f"And {len(ids) - FIGHTS_LISTED} more.")
    cards = [Card("Waiting for you", waiting, GREEN), Card("Waiting for others", others, BLUE)]
    return pack(cards=[card for card in cards if card.lines], plain=plain)


def _need(table: Table) -> str:
    lens, clock = table.callers(), table.state.clock
    user = table.ctx.caller.user_id
    if mine := [lens.shown(name) for name in table.missing() if table.seats[name].player == user]:
        return f"**an order for {escape(listing(mine))}**"
    if not table.refereed:
        return ""
    if table.held():
        return "**your ruling**"
    if clock.paused:
        return "**paused**"
    return "**ready for `/round`**" if not table.missing() and clock.due is None else ""
