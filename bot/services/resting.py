"""`/party rest`."""

from bot.render.markup import count, escape
from bot.render.posts import Post, pack, say
from bot.render.sheets import sheet_line
from bot.services import steps
from bot.services.access import keeps_party
from bot.services.interlude import open_interlude
from bot.services.transactions import Context
from core.common.english import listing
from core.common.errors import Illegal
from core.engine.resting import can_rest
from core.model import effects


async def rest(ctx: Context, days: int | None) -> list[Post]:
    """The referee rests the whole party; anyone else, their own characters."""
    table, everyone = await open_interlude(ctx), await keeps_party(ctx)
    living = [
        each.sheet.name
        for each in table.party
        if can_rest(each.sheet) and (everyone or each.seat.played_by(ctx.caller.user_id))
    ]
    names, busy = (
        [name for name in living if name in table.seats],
        [n for n in living if n not in table.seats],
    )
    if not names:
        raise Illegal(
            "Nobody rests during a fight. End it first."
            if busy
            else "You have no living character here who can rest."
        )
    length = "until healed" if days is None else f"for {count(days, 'day')}"
    told = effects.Narrate(f"Rested {length}: {listing(names)}.", verbatim=True)
    # Time passes for the others too.
    others = [name for name, who in table.encounter.combatants.items() if not can_rest(who.saved())]
    await steps.make_change(table, [told, effects.Rest((*names, *others), days)])
    sheets = (table.as_seen(table.encounter.combatants[name].saved()) for name in names)
    await table.post(pack([f"🛏️ Rested {length}:", *(sheet_line(each, table.notation) for each in sheets)]))
    await table.save()
    return say("Rested." + (f" Still fighting: {escape(listing(busy))}." if busy else ""))
