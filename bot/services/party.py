"""The channel's party: making, listing, removing, exporting and importing characters."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.render.markup import count, escape, mention
from bot.render.orders import describe_standing
from bot.render.posts import BUTTONS, Button, File, Post, button, pack, say
from bot.render.sheets import march_lines, offer_line, party_lines, sheet_line
from bot.services import limits
from bot.services.access import channel_rules, find_table, keeps_party, notation_here
from bot.services.interlude import party_as_seen
from bot.services.joining import join
from bot.services.marching import march_of, store_march
from bot.services.mustering import weapons_for
from bot.services.shelf import Shelf
from bot.services.transactions import Caller, Context, NotAllowed, Runner
from bot.store import characters, fights, players
from bot.store.records import Character, Seat
from core.campaign.rolling_up import roll_up
from core.common.english import listing
from core.common.errors import Illegal, Refusal
from core.common.names import clean_name, fold, pick
from core.model.creatures import Calling
from core.model.march import March
from core.model.weapons import Armoury
from core.reading.character import (
    CharacterReading,
    items_in_notes,
    read_character,
    read_rolled,
    write_character,
)
from core.reading.party import PARTY_FILENAME, named_apart, read_party_file, read_sheets, write_party

STILL_AWAY = "You are marked away, so nobody waits for you. `/character away` with `away: False` ends that."


async def _weapons(ctx: Context) -> Armoury:
    return weapons_for(await channel_rules(ctx))


async def add(ctx: Context, line: str, name: str | None = None) -> list[Post]:
    """With the form's boxes filled in, it is one character, and its `name` may be empty or hold anything."""
    weapons, notation = await _weapons(ctx), await notation_here(ctx)
    if name is None:
        return await _welcome(ctx, read_sheets(line, weapons, notation))
    text = f"Newcomer\n{line}" if name else line
    reading = read_character(text, weapons, notation)
    if name:
        reading = CharacterReading(replace(reading.sheet, name=clean_name(name)), reading.notes)
    return await _welcome(ctx, [reading])


async def roll(ctx: Context, name: str | None, calling: Calling | None) -> list[Post]:
    if name is None:
        taken = {fold(each.sheet.name) for each in await characters.party(ctx.sql, ctx.caller.party_id)}
        name = next(each for n in range(1, 999) if fold(each := f"Recruit {n}") not in taken)
    return await _welcome(ctx, [read_rolled(name, roll_up(calling, ctx.die, await channel_rules(ctx)))])


async def import_party(runner: Runner, caller: Caller, data: bytes) -> list[Post]:
    """A large file takes a while, so it is read while the database is free."""
    weapons, notation = await runner.look(caller, _weapons), await runner.look(caller, notation_here)
    file = await asyncio.to_thread(read_party_file, data, weapons, notation)
    return await runner.change(caller, lambda ctx: _welcome(ctx, file.characters, file.march))


async def _welcome(ctx: Context, readings: Sequence[CharacterReading], march: March = ()) -> list[Post]:
    caller = ctx.caller
    party = {fold(each.sheet.name): each for each in await characters.party(ctx.sql, caller.party_id)}
    if await characters.count(ctx.sql, caller.guild_id) + len(readings) > limits.CHARACTERS_A_SERVER:
        raise Refusal(f"A server may keep {limits.CHARACTERS_A_SERVER} characters. /character remove some.")
    lines: list[str] = []
    added: list[Character] = []
    shelf, rules = await Shelf.of(ctx, caller.guild_id, ()), await channel_rules(ctx)
    notation = await notation_here(ctx)
    alone = not any(each.sheet.hp > 0 for each in party.values())
    for reading in readings:
        sheet = named_apart(reading, party).sheet
        if namesake := party.get(fold(sheet.name)):
            if namesake.sheet.hp > 0 or namesake.fight_id or not namesake.seat.played_by(caller.user_id):
                raise Illegal(
                    f"The party has somebody called {namesake.sheet.name} already. Use another name."
                )
            await characters.remove(ctx.sql, namesake.seat.id)
            lines.append(
                "-# The dead one of that name is removed. To keep it, add this under another name: "
                + escape(write_character(replace(namesake.sheet, conditions=())))  # they may be secret
            )
        added.append(await characters.add(ctx.sql, caller.guild_id, caller.party_id, caller.user_id, sheet))
        party[fold(sheet.name)] = added[-1]
        lines += [f"✅ {sheet_line(sheet, notation)}", *(f"-# {escape(note)}" for note in reading.notes)]
        if offer := offer_line(items_in_notes(sheet, weapons_for(rules)).notes):
            lines.append(offer)
        if served := dict.fromkeys(
            each.name for each in shelf.equip(sheet).powers if each not in sheet.powers
        ):
            lines.append(f"-# In a fight, this server's own line plays {escape(listing(served))}.")
    if len(party) > limits.PARTY_SIZE:
        raise Refusal(
            f"A party holds {limits.PARTY_SIZE} characters. /character remove some, the dead first."
        )
    if march and alone:
        lines += march_lines(await store_march(ctx, march, added))
    elif march:
        lines.append(
            "The file's order of march is not used, since the party has others. `/party order` sets one."
        )

    if any(each.seat.away for each in added):
        lines.append(STILL_AWAY)

    buttons = correct_buttons(added)
    living = [each for each in added if each.sheet.hp > 0]
    if living and (table := await find_table(ctx)):
        taken = {fold(name) for name in table.encounter.combatants}
        if table.encounter.round == 1 and not any(fold(each.sheet.name) in taken for each in living):
            await join(table, living)
            lines.append("Joined the fight here. Declare with `/engage`.")
        else:
            buttons[:0] = [
                button("Join the fight", "join", table.fight.id, table.state.turn, style="success")
            ]
    return pack(lines, buttons=buttons)


def correct_buttons(party: Sequence[Character]) -> list[Button]:
    """There is room for the whole of most parties. The rest are for `/character edit`."""
    return [
        button(f"Correct {each.sheet.name}", "correct", argument=each.seat.id)
        for each in party[: BUTTONS - 1]
    ]


async def show(ctx: Context) -> list[Post]:
    lines, party, notation = [], await party_as_seen(ctx), await notation_here(ctx)
    for each in party:
        seat = each.seat
        notes = (
            mention(seat.owner_id),
            seat.lent_to and f"lent to {mention(seat.lent_to)}",
            seat.away and "away",
            each.fight_id and "in a fight",
            seat.standing and escape(describe_standing(seat.standing)),
        )
        lines += party_lines(each.sheet, notation, [note for note in notes if note])
    if not lines:
        return say(
            "This channel has no party yet. Make a character with `/character add` or `/character roll`."
        )
    return pack(["__The party__", *lines, *march_lines(await march_of(ctx, ctx.caller.party_id, party))])


async def owned(ctx: Context, who: str, *, borrowers: bool = False, for_good: bool = False) -> Character:
    """A character that the caller owns, or has a say over. Anyone can become a referee, so that has its limits."""
    caller = ctx.caller
    party = await characters.party(ctx.sql, caller.party_id)
    name = pick(who, (each.sheet.name for each in party), "character in this channel's party")
    found = next(each for each in party if each.sheet.name == name)
    seat = found.seat
    if (
        caller.manages_channel
        or seat.owner_id == caller.user_id
        or (borrowers and seat.lent_to == caller.user_id)
    ):
        return found
    referee = await (keeps_party(ctx) if found.fight_id is None else _referees(ctx, found))
    if referee and not (for_good and found.sheet.hp > 0):
        return found
    raise NotAllowed(
        f"Only {name}'s owner, or someone with Manage Channels, can do that."
        if referee
        else f"{name} is somebody else's character.",
        (each.sheet.name for each in party if each.seat.owner_id == caller.user_id),
    )


async def tell_players(ctx: Context, seat: Seat, line: str, also: Sequence[int] = ()) -> None:
    """Tell a character's owner and its borrower what somebody else has done to it. `also` are to know as well."""
    caller = ctx.caller
    others = [each for each in dict.fromkeys((seat.owner_id, seat.player, *also)) if each != caller.user_id]
    if others:
        whose = "a character" + f" of {mention(seat.owner_id)}" * (seat.owner_id != caller.user_id)
        text = f"{mention(caller.user_id)} changed {whose}. {line}"
        await ctx.post(caller.guild_id, caller.channel_id, await addressed(ctx, [text], others))


async def addressed(ctx: Context, lines: Sequence[str], users: Sequence[int]) -> list[Post]:
    """The lines, with a mention of each user whom they do not name. Those who are away are not pinged."""
    away = await players.away_from(ctx.sql, ctx.caller.party_id)
    unnamed = [mention(each) for each in users if not any(mention(each) in line for line in lines)]
    return pack([*lines, " ".join(unnamed)], pings=[each for each in users if each not in away])


async def remove(ctx: Context, who: str) -> list[Post]:
    found = await owned(ctx, who, for_good=True)
    name = found.sheet.name
    if found.fight_id is not None:
        raise Illegal(
            f"{name} is in a fight, and stays in the party until it ends, since an undo may need them."
        )
    [seen] = (each.sheet for each in await party_as_seen(ctx) if each.seat.id == found.seat.id)
    await characters.remove(ctx.sql, found.seat.id)
    line = f"Removed: {sheet_line(seen, await notation_here(ctx))}"
    await tell_players(ctx, found.seat, line)
    return say(line)


async def export(ctx: Context) -> list[Post]:
    """Only the referee's file has the conditions that are kept secret."""
    party = await party_as_seen(ctx)
    if not party:
        raise Illegal("This channel has no party to export. Make a character with /character add.")
    sheets = [each.sheet for each in party]
    words = f"{count(len(party), 'character')}. `/party import` reads this file."
    for place, each in enumerate(await characters.party(ctx.sql, ctx.caller.party_id)):
        if each.sheet != sheets[place] and await _referees(ctx, each):
            sheets[place] = each.sheet
    if sheets != [each.sheet for each in party]:
        words += " It has conditions that the players do not know of, and an import shows them."
    march = await march_of(ctx, ctx.caller.party_id, [each for each in party if each.sheet.hp > 0])
    text = write_party(sheets, march, await notation_here(ctx))
    return [Post(words, file=File(PARTY_FILENAME, text.encode()))]


async def _referees(ctx: Context, found: Character) -> bool:
    """Whether the caller is its referee. To manage the channel gives no sight of secrets."""
    if found.fight_id is None:
        return ctx.caller.user_id in (await fights.channel_referees(ctx.sql, ctx.caller.party_id) or ())
    return ctx.caller.user_id in await fights.referees_of(ctx.sql, found.fight_id)
