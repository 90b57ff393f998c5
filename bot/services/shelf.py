"""What a server has saved: who may put something there, and whose lines serve in a fight."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.services.limits import SAVED_A_SERVER
from bot.services.saved_names import calls_a_stock_monster, is_same_name
from bot.services.transactions import Context, NotAllowed
from bot.store import library
from bot.store.library import FOES, Kind, Saved, key_of
from core.campaign.carrying import sheet_after
from core.common.errors import Malformed, Refusal
from core.common.names import clip, fold, without_number
from core.engine.abilities.repertoire import items_of
from core.model import effects
from core.model.ability import Ability
from core.model.effects import Effect
from core.model.encounter import Combatant
from core.model.rules import Rules
from core.model.sheet import Sheet
from core.reading.character.magic import usual_count
from core.reading.vocabulary import key
from core.tables.abilities import SCROLL, SPELLS, USED_UP, built_in_item
from core.tables.bestiary import find_monster
from core.tables.language import has_head, read_ability, write_ability
from core.tables.language.words import Unread

LineKind = Literal["spell", "item"]

LINES_AN_ITEM = 4
_LENT = "saved"
"""The `text` of a spell's or an item's line that a sheet has only for the length of a fight."""


def may_change(ctx: Context, saved: Saved) -> bool:
    return saved.owner_id == ctx.caller.user_id or ctx.caller.manages_channel


def is_built_in(name: str, kind: Kind) -> bool:
    if kind == "spell":
        return name in SPELLS
    if kind == "item":
        return bool(built_in_item(name)) or (name.startswith(SCROLL) and name.removeprefix(SCROLL) in SPELLS)
    return (
        find_monster(name.partition(": ")[0]) is not None if kind == "power" else calls_a_stock_monster(name)
    )


def serves(saved: Saved, referees: Collection[int]) -> bool:
    """Or else anyone could weaken every referee's gnolls, or fire ball."""
    return saved.owner_id in referees or not (
        saved.kind == "encounter" or is_built_in(saved.name, saved.kind)
    )


class Taken(Refusal):
    """The caller may replace what is saved under the name, and has not said so."""

    def __init__(self, old: Saved) -> None:
        super().__init__(f"The {old.kind} {old.name} is saved already.")
        self.old = old


async def put(ctx: Context, name: str, kind: Kind, text: str, *, replacing: bool = True) -> Saved:
    """Save it as the caller's. A refusal has written nothing."""
    user = ctx.caller.user_id
    own = kind not in FOES and is_built_in(name, kind)
    saved = Saved(name, kind, user, text, key_of(name, kind, user if own else None))
    shelf = await library.of(ctx.sql, ctx.caller.guild_id)
    namesakes = [
        each
        for each in shelf
        if each.key == saved.key or (kind in FOES and each.kind in FOES and is_same_name(each.name, name))
    ]
    if not all(may_change(ctx, each) for each in namesakes):
        raise NotAllowed("Somebody else has saved something under that name. Choose another.")
    if not namesakes and len(shelf) >= SAVED_A_SERVER:
        raise Refusal(
            f"A server may save {SAVED_A_SERVER} monsters, encounters and lines. /bestiary forget one first."
        )
    for each in namesakes:
        if not replacing and (each.kind, each.text, each.owner_id) != (kind, text, user):
            raise Taken(each)
    for each in namesakes:
        await library.remove(ctx.sql, ctx.caller.guild_id, each)
    await library.save(ctx.sql, ctx.caller.guild_id, saved)
    return saved


def check_no_stray_words(text: str, name: str) -> None:
    """What stands before a lone colon is read as a name, so a mistyped head would be lost in silence."""
    before, colon, body = text.partition(":")
    named = re.match(r"(?i)\s*(?:spell|item) ", before) or fold(before) in fold(name)
    if colon and ":" not in body and not (named or has_head(text)):
        raise Unread(before.strip())


def read_lines(name: str, kind: LineKind, text: str) -> tuple[Ability, ...]:
    """What a spell or an item does. An item may have several lines, with semicolons between."""
    texts = [each for each in re.split("[;\n]", text) if each.strip()] or [text]
    if len(texts) > (LINES_AN_ITEM if kind == "item" else 1):
        raise Malformed(
            f"A spell has one line, and an item {LINES_AN_ITEM} at most. Put commas between the things that one does."
        )
    lines = []
    for each in texts:
        check_no_stray_words(each, name)
        line = replace(read_ability(each, source=kind), name=name)
        if line.source != kind or (kind == "spell" and line.when != "action"):
            raise Malformed(
                f"“{clip(each.strip())}” is no {kind}'s line. Write it like “one foe within 60 ft: 2d6 cold damage”."
            )
        if kind == "item" and line.when == "action" and name.startswith(USED_UP):
            line = replace(line, charges=line.charges or usual_count(name, ()))
        lines.append(line)
    if sum(line.when == "action" for line in lines) > 1:
        raise Malformed(
            "An item has one line that is used as an action. Save the other as an item of its own."
        )
    return tuple(lines)


def write_lines(lines: Iterable[Ability]) -> str:
    return "; ".join(map(write_ability, lines))


def power_title(sheet: Sheet, power: Ability) -> str:
    """What a kept ruling on a monster's power is saved under."""
    return f"{without_number(sheet.name)}: {clip(power.text or power.name, 45)}"


def with_lines(sheet: Sheet, lines: Sequence[Ability]) -> Sheet:
    """The sheet with these lines for one spell or item, in place of any that it has."""
    same = (lines[0].name, lines[0].source)
    others = (each for each in sheet.powers if (each.name, each.source) != same)
    return replace(sheet, powers=(*others, *(replace(each, text=_LENT) for each in lines)))


def with_power(sheet: Sheet, old: Ability, new: Ability) -> Sheet:
    return replace(sheet, powers=tuple(new if each == old else each for each in sheet.powers))


def without_lent(sheet: Sheet) -> Sheet:
    """The sheet to keep. The next fight may have another referee, or the line may be forgotten by then."""
    if not any(each.text == _LENT for each in sheet.powers):
        return sheet
    return replace(sheet, powers=tuple(each for each in sheet.powers if each.text != _LENT))


def kept_sheet(who: Combatant, rules: Rules) -> Sheet:
    """A character as the party keeps it, with the experience of a fight that is over."""
    return without_lent(sheet_after(who, rules))


def names_on(sheet: Sheet, kind: LineKind) -> list[str]:
    """Its items; or its spells, those on scrolls too."""
    if kind == "item":
        return list(items_of(sheet))
    scrolls = (name.removeprefix(SCROLL) for name in sheet.items if name.startswith(SCROLL))
    return list(dict.fromkeys((*sheet.spells, *sheet.spent, *scrolls)))


@dataclass(frozen=True, slots=True)
class Shelf:
    """The saved things that serve some referees. Of two with one name, that of the first referee does."""

    things: dict[str, Saved]

    @classmethod
    async def of(cls, ctx: Context, guild_id: int, referees: Sequence[int]) -> "Shelf":
        serving = [each for each in await library.of(ctx.sql, guild_id) if serves(each, referees)]
        serving.sort(key=lambda each: -referees.index(each.owner_id) if each.owner_id in referees else 1)
        return cls({key_of(each.name, each.kind): each for each in serving})

    def find(self, name: str, kind: Kind) -> Saved | None:
        found = self.things.get(key_of(name, kind))
        return found if found and found.kind == kind else None

    def lines(self, name: str, kind: LineKind) -> tuple[Ability, ...]:
        saved = self.find(name, kind)
        try:
            return read_lines(name, kind, saved.text) if saved else ()
        except Refusal as refusal:
            raise Malformed(
                f"The saved {kind} “{name}” cannot be read. {refusal.message} Save it again, or /bestiary forget it."
            ) from None

    def equip(self, sheet: Sheet) -> Sheet:
        """The sheet with the lines for its spells, items and unplayed powers. A line of its own comes first."""
        if not self.things:
            return sheet
        for note in sheet.notes:  # an item that the reader did not know
            if (item := self.find(note, "item")) and key(item.name) not in map(key, sheet.items):
                count = usual_count(item.name, self.lines(item.name, "item"))
                notes = tuple(each for each in sheet.notes if each != note)
                sheet = replace(sheet, notes=notes, items=sheet.items | {item.name: count})
        kinds: tuple[LineKind, ...] = ("spell", "item")
        for kind in kinds:
            own = {each.name for each in sheet.powers if each.source == kind}
            for name in names_on(sheet, kind):
                if name not in own and (lines := self.lines(name, kind)):
                    sheet = with_lines(sheet, lines)
        for power in sheet.powers:
            if power.needs_referee and (kept := self.find(power_title(sheet, power), "power")):
                sheet = with_power(sheet, power, read_ability(kept.text))
        return sheet

    def equip_for(self, sheet: Sheet, text: str) -> Sheet:
        """As `equip`, and with the lines of whatever `text` names, so that an edit is read with them in mind."""
        sheet, words = self.equip(sheet), f" {fold(text)}"
        own = {(each.name, each.source) for each in sheet.powers}
        for each in self.things.values():
            is_named = f" {fold(each.name)}" in words and (each.name, each.kind) not in own
            if is_named and (each.kind == "spell" or each.kind == "item"):
                sheet = with_lines(sheet, self.lines(each.name, each.kind))
        return sheet

    def equip_gains(self, changes: Iterable[Effect]) -> list[Effect]:
        """The referee's changes, with the lines for any spell or item that they give somebody."""
        return [self._with_gains(each) if isinstance(each, effects.Rewrite) else each for each in changes]

    def _with_gains(self, change: effects.Rewrite) -> effects.Rewrite:
        if not {"spells", "spent", "items", "notes"} & set(change.stats):
            return change
        sheet = self.equip(change.sheet)
        more = (
            stat
            for stat in ("items", "notes", "powers")
            if getattr(sheet, stat) != getattr(change.sheet, stat)
        )
        return replace(change, sheet=sheet, stats=tuple(dict.fromkeys((*change.stats, *more))))
