"""`/party award`."""

import re
import unicodedata

from bot.render.markup import escape
from bot.render.posts import Post, pack
from bot.render.report import change_lines
from bot.services import steps
from bot.services.access import Table
from bot.services.interlude import named, present_table
from bot.services.transactions import Context
from bot.store import characters, fights
from core.common.english import listing
from core.common.errors import Illegal, Malformed, Refusal
from core.common.names import clip
from core.dice import parse
from core.engine.advancement import half_shares
from core.model import effects, events
from core.model.sheet import MAX_GOLD
from core.reading.character.purse import GOLD, XP

_UNITS = {"XP": XP, "gp": rf"{GOLD}|g\.?p\.?s?|g"}
_THOUSANDS = re.compile(r"(?<![0-9d])[0-9]{1,3}(?:[,.'’_ ][0-9]{3})+(?![0-9])")


def _amount(ctx: Context, text: str | None, unit: str) -> tuple[int, str]:
    """The number, and the words for it, with any dice."""
    if text is None:
        return 0, ""
    bare = " ".join(unicodedata.normalize("NFKC", text).replace("\ufeff", "").casefold().split())
    bare = re.sub(rf"^(?:{_UNITS[unit]}) | ?(?:{_UNITS[unit]})$", "", bare).removeprefix("+")
    bare = _THOUSANDS.sub(lambda found: re.sub("[^0-9]", "", found[0]), bare)
    unread = Malformed(
        f"“{clip(text)}” is not an amount of {unit} from 0 to {MAX_GOLD:,}. Give a whole number, or dice.",
        ("1,200", f"1200 {unit}", "3d6 x 100"),
    )
    if re.fullmatch("[0-9]{1,12}", bare):
        total, faces = int(bare), ""
    else:
        try:
            dice = parse(bare, ranges=True)
        except Refusal:
            raise unread from None
        rolled = dice.roll(ctx.die)
        shown = ", ".join(map(str, rolled.faces[:20])) + ", …" * (len(rolled.faces) > 20)
        total, faces = rolled.total, f" ({dice.text}: {shown})" if shown else ""
    if not 0 <= total <= MAX_GOLD:
        raise unread
    return total, f"{total:,} {unit}{faces}" if total else ""


async def _takers(table: Table, who: str | None) -> tuple[list[str], list[str]]:
    """Those who share, and lines about those who do not."""
    party = await characters.party(table.ctx.sql, table.fight.party_id)
    names, lines = named(table, who) if who else (list(table.seats), [])
    here = {seat.id for seat in table.seats.values()}
    if not who and (
        absent := [each.sheet.name for each in party if each.seat.id not in here and each.sheet.hp > 0]
    ):
        cause = "in a fight elsewhere" if table.between else "outside this fight"
        lines.append(f"Left out, being {cause}: {escape(listing(absent))}.")
    takers = [name for name in names if name in table.seats and half_shares(table.encounter.combatants[name])]
    if not takers:
        raise Illegal(
            "Nobody here can take a share: the dead, statues, animals, non-combatants and those in a fight "
            "elsewhere take none."
        )
    if idle := [name for name in names if name not in takers]:
        lines.append(f"No share for {escape(listing(idle))}: only living characters who fight take one.")
    return takers, lines


async def award(ctx: Context, xp_text: str | None, gold_text: str | None, who: str | None) -> list[Post]:
    table = await present_table(ctx, referee=True)
    (xp, xp_words), (gold, gold_words) = _amount(ctx, xp_text, "XP"), _amount(ctx, gold_text, "gp")
    if not (xp or gold):
        raise Malformed("That awards nothing. Give “xp”, “gold” or both, as the sum for the whole party.")
    takers, lines = await _takers(table, who)
    counts = (await fights.settings_of(ctx.sql, ctx.caller.party_id)).campaign.gold_xp
    text = f"To share out: {listing(filter(None, (xp_words, gold_words)))}."
    text += " The gold counts as experience." if gold and counts else ""
    happened = await steps.change(
        table, [effects.Narrate(text, verbatim=True), effects.Award(tuple(takers), xp, gold, counts)]
    )
    gains = [each for each in happened if isinstance(each, events.Gain)]
    if not gains:
        raise Illegal(f"That is too little to share among {len(takers)}. Give more, or name fewer in “who”.")
    if over := gold - sum(each.gold for each in gains):
        lines.append(f"Left over, and on nobody's sheet: {over:,} gp.")
    return pack([*change_lines(happened, table.notation), *lines])
