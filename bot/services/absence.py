"""Playing on without someone: standing orders, being away, and lending a character."""

from collections.abc import Sequence
from dataclasses import replace

from bot.render.markup import escape, mention
from bot.render.orders import describe_standing
from bot.render.posts import Post, say
from bot.services import steps
from bot.services.access import channel_rules, find_table, table_of
from bot.services.actors import actors
from bot.services.clock import schedule
from bot.services.clock.controls import call_referee
from bot.services.party import STILL_AWAY, addressed, owned, tell_players
from bot.services.transactions import Context, NotAllowed
from bot.store import characters, fights, players
from bot.store.records import Character, Seat
from core.api import apply
from core.common.english import listing
from core.common.errors import Ambiguous, Illegal
from core.common.names import fold
from core.dice.sources import SeededDice
from core.model.effects import Enlist
from core.model.encounter import Encounter
from core.model.orders import Standing
from core.model.sheet import Recruit
from core.reading.standing import read_standing

_CLEAR = ("none", "clear", "off", "default")


async def _own(ctx: Context, who: str | None) -> list[Character]:
    if who:
        return [await owned(ctx, who, borrowers=True)]
    party = await characters.party(ctx.sql, ctx.caller.party_id)
    mine = [each for each in party if each.seat.played_by(ctx.caller.user_id) and each.sheet.hp > 0]
    if not mine:
        raise Illegal(
            "You have no living character here. Name one in the “who” option, or make one with /character add."
        )
    return mine


def _read(text: str, name: str, seen: Encounter) -> Standing | None:
    return None if fold(text) in _CLEAR else read_standing(text, seen.combatants[name], seen)


async def set_standing(ctx: Context, text: str, who: str | None) -> list[Post]:
    given: dict[str, Standing | None] = {}
    seats: dict[str, Seat] = {}
    table = await find_table(ctx)
    if table and (table.refereed or table.mine()):
        public, callers = table.public(), table.callers()
        public_field, callers_field = public.encounter(), callers.encounter()
        for name in actors(table, who):
            if table.charmed(name) and not table.refereed:
                raise NotAllowed(
                    f"{callers.shown(name)} serves only while the charm lasts, and takes no standing orders from you. "
                    "Give it an order in any round."
                )
            # Players read a character's standing orders, so even the referee's name only what they see.
            lens, seen = (public, public_field) if name in table.seats else (callers, callers_field)
            if not lens.sees(name):
                raise NotAllowed(
                    "That character is hidden among the foes. Set standing orders once it is seen."
                )
            wishes = given[lens.shown(name)] = _read(text, lens.shown(name), seen)
            if name in table.seats:
                table.seats[name].standing = wishes
                seats[lens.shown(name)] = table.seats[name]
                await characters.save_seat(ctx.sql, table.seats[name])
            elif wishes:
                table.state.standing[name] = wishes
            else:
                table.state.standing.pop(name, None)
        table.state.just_resolved = False
        await table.save()
    else:
        own = await _own(ctx, who)
        found, *others = [each for each in own if each.seat.player == ctx.caller.user_id] or own
        if others:
            raise Ambiguous(
                "You play more than one character here. Add the “who” option.",
                (each.sheet.name for each in (found, *others)),
            )
        rules = await channel_rules(ctx)
        party = await characters.party(ctx.sql, ctx.caller.party_id)
        # Standing orders may name a friend. A weapon of another fight's rules must not bar them.
        friends = (replace(each.sheet, weapons=()) for each in party if each.seat.id != found.seat.id)
        recruits = tuple(Recruit(sheet, "party") for sheet in (found.sheet, *friends))
        together, _ = apply(Encounter(rules), [Enlist(recruits)], SeededDice(0))
        found.seat.standing = given[found.sheet.name] = _read(text, found.sheet.name, together)
        await characters.save_seat(ctx.sql, found.seat)
        seats[found.sheet.name] = found.seat
    await _tell_of_standing_orders(ctx, seats)
    words = describe_standing(next(iter(given.values())) or Standing())
    return say(f"✅ With no order given, **{escape(listing(given))}** will follow: {escape(words)}.")


async def _tell_of_standing_orders(ctx: Context, seats: dict[str, Seat]) -> None:
    """In one post, to the owners and borrowers who did not give them."""
    caller, lines, users = ctx.caller, [], []
    for name, seat in seats.items():
        if others := [each for each in (seat.owner_id, seat.player) if each != caller.user_id]:
            words = describe_standing(seat.standing or Standing())
            lines.append(f"**{escape(name)}** will follow: {escape(words)}.")
            users += others
    if lines:
        lines.insert(0, f"{mention(caller.user_id)} changed standing orders.")
        await ctx.post(
            caller.guild_id, caller.channel_id, await addressed(ctx, lines, list(dict.fromkeys(users)))
        )


async def set_away(ctx: Context, away: bool, who: str | None) -> list[Post]:
    """With no `who` it is the player who is away, whatever characters they gain or get back meanwhile."""
    caller = ctx.caller
    if who:
        party = await _own(ctx, who)
        if not away:
            await players.set_away(ctx.sql, caller.guild_id, caller.party_id, party[0].seat.player, False)
    else:
        everyone = await characters.party(ctx.sql, caller.party_id)
        if away and not any(each.seat.played_by(caller.user_id) for each in everyone):
            await _own(ctx, None)  # which refuses
        await players.set_away(ctx.sql, caller.guild_id, caller.party_id, caller.user_id, away)
        # Whoever lends a character and then leaves means the borrower to go on playing it.
        party = [each for each in everyone if each.seat.player == caller.user_id]
    changed = [each for each in party if each.seat.away != away]
    for each in changed:
        each.seat.away = away
    note = "Away, and not waited for: {}." if away else "Back at the table: {}."
    await _save(ctx, changed, note)
    for each in changed:
        if each.fight_id is None and each.seat.player != caller.user_id:
            await tell_players(ctx, each.seat, escape(note.format(each.sheet.name)))
    names = escape(listing(each.sheet.name for each in party if who or each.sheet.hp > 0))
    if not away:
        return say(f"Welcome back, **{names}**." if names else "Welcome back.")
    if not names:
        return say("Nobody will wait for or ping you. Any character that you have lent plays on.")
    return say(f"Nobody will wait for or ping **{names}**, who will follow standing or default orders.")


async def lend(ctx: Context, who: str, to: int | None, for_good: bool) -> list[Post]:
    found = await owned(ctx, who, borrowers=to is None, for_good=for_good)
    seat, name, user = found.seat, found.sheet.name, ctx.caller.user_id
    if for_good and to is None:
        raise Illegal("Add the “to” option, to say who is to have the character.")
    if to in (None, seat.owner_id) and seat.lent_to is None:
        raise Illegal(f"{name} is not lent to anyone. Add the “to” option to lend the character.")
    was = replace(seat)
    seat.owner_id = to if to and for_good else seat.owner_id
    seat.lent_to = None if to == seat.owner_id else to
    seat.away = seat.player in await players.away_from(ctx.sql, ctx.caller.party_id)
    line = (
        f"**{escape(name)}** {'now belongs to' if for_good else 'is now played by'} {mention(seat.player)}."
    )
    if found.fight_id is None:
        await tell_players(ctx, was, line, [seat.player])
    concerned = [each for each in dict.fromkeys((seat.player, was.player, was.owner_id)) if each != user]
    await _save(ctx, [found], "{} has another player.", line, concerned)
    if not seat.away:
        return say(line)
    return say(line, STILL_AWAY if seat.player == user else "They are away, so nobody waits for it.")


async def _save(
    ctx: Context, party: list[Character], note: str, line: str | None = None, tell: Sequence[int] = ()
) -> None:
    """Save their seats, and tell the fights that they are in. `note` has a place for their names."""
    for each in party:
        await characters.save_seat(ctx.sql, each.seat)
    for fight_id in {each.fight_id for each in party if each.fight_id}:
        if fight := await fights.by_id(ctx.sql, fight_id):
            table = await table_of(ctx, fight)
            grace = table.state.clock.grace
            schedule.review(table)
            text = note.format(listing(each.sheet.name for each in party if each.fight_id == fight_id))
            timing = table.clock_lines() if table.state.clock.grace != grace else []
            await steps.note(table, text, [])
            await table.post(await addressed(ctx, [line or escape(text), *timing], tell))
            if schedule.stalled(table):
                await call_referee(table, steps.STALLED)
            elif table.held_up() and not table.state.clock.overdue:
                await call_referee(table, steps.HELD_UP)
            await table.save()
