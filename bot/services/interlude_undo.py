"""Taking back a change that was made between fights."""

from contextlib import suppress
from dataclasses import replace

from bot.render.posts import Post, pack
from bot.render.report import change_lines, struck_out
from bot.services import renaming, steps
from bot.services.interlude import Interlude, lasting, open_interlude, view_interlude
from bot.services.shelf import kept_sheet, without_lent
from bot.services.transactions import Context
from bot.store import characters, fights, interludes, journal
from bot.store.records import Snapshot
from core.common.errors import Illegal, Refusal
from core.common.names import fold
from core.model.encounter import Combatant, Encounter
from core.records.record import Entry

KEPT_SECRET = "-# The players did not know of it, so this is not announced either."


async def comes_first(ctx: Context) -> bool:
    """Whether the latest step here was taken between fights, and not in one."""
    if await fights.head_of(ctx.sql, ctx.caller.channel_id):
        return False
    step = await interludes.last_step(ctx.sql, ctx.caller.party_id)
    fight = await fights.latest_in(ctx.sql, ctx.caller.channel_id)
    if fight is None or step > fight.state.interlude_entries:
        return True
    # Of two undos that are sent together, the second must not go on to open the fight again.
    (await view_interlude(ctx)).check_fresh()
    return False


async def undo(ctx: Context, new_dice: bool) -> list[Post]:
    """Only those whom the step changed are put back, so that it costs nobody else an edit."""
    table = await open_interlude(ctx, referee=True, fresh=True)
    public = await journal.public_of(
        ctx.sql, table.fight.id, await interludes.last_step(ctx.sql, ctx.caller.party_id)
    )
    taken = await journal.take_back(ctx.sql, table.fight.id)
    if taken is None:
        raise Illegal("There is no fight in this channel, and nothing to undo. /encounter start begins one.")
    entry, before = taken
    # With no field to show how things now stand, what was announced is struck out.
    announced = change_lines(public, table.notation)
    now, called = table.state.now, {row: name for name, row in table.state.now.characters.items()}
    touched = {}  # their names before the step, and now
    for name, who in _replayed(table, entry, before).combatants.items():
        if not _same(who, before.encounter.combatants[name]):
            touched[name] = _check_unchanged(table, who, called.get(before.characters[name]))

    for name, name_now in touched.items():
        who, row = before.encounter.combatants[name], now.characters.pop(name_now)
        if fold(name) in map(fold, now.characters):
            raise Illegal(f"The party has another {name} now, so the last change cannot be undone.")
        await renaming.follow_in_party(table, {name_now: name} if name != name_now else {})
        await characters.save_sheets(ctx.sql, {row: kept_sheet(who, table.encounter.rules)})
        del now.encounter.combatants[name_now]
        now.encounter.combatants[name], now.characters[name] = who, row
    now.encounter.changes = before.encounter.changes
    now.veiled = (
        *(each for each in now.veiled if each[0] not in touched.values()),
        *(each for each in before.veiled if each[0] in touched),
    )
    if new_dice:
        table.state.seeds.append(steps.new_seed())
    text = "The referee undid the last change."
    if new_dice or entry.dice:  # those of an award or an edit are not from the seed
        text += f" The dice {'are new' if new_dice else 'stay the same'}."
    await steps.record(table, Entry("undo", note=text, secret=entry.secret))
    steps.turn_over(table)
    if not entry.secret:
        await table.post(pack([f"↩️ {text}", *map(struck_out, announced)]))
    await table.save()
    return pack(
        [
            "Undone: the last change.",
            *change_lines(entry.events, table.notation),
            *[KEPT_SECRET] * entry.secret,
        ]
    )


def _replayed(table: Interlude, entry: Entry, before: Snapshot) -> Encounter:
    """The party as the step left it."""
    again = replace(entry)
    with suppress(Refusal, IndexError):
        after = again.play(before.encounter, table.state.seeds[entry.seed])
        if again.dice == entry.dice:
            return after
    raise Illegal(
        "The last change was made under other rules, and cannot be undone. /referee set can mend it."
    )


def _same(one: Combatant, other: Combatant) -> bool:
    return without_lent(one.saved()) == without_lent(other.saved()) and lasting(one) == lasting(other)


def _check_unchanged(table: Interlude, left: Combatant, name_now: str | None) -> str:
    """Refuse unless the character is still as the step `left` it. Gives its present name."""
    if name_now is None:
        cause = "has been removed or replaced"
    elif name_now not in table.seats:
        cause = "has joined a fight"
    elif not _same(left, table.encounter.combatants[name_now]):
        cause = "has changed"
    else:
        return name_now
    raise Illegal(
        f"{left.name} {cause} since the last change, so it cannot be undone. /referee set can mend it."
    )
