"""`/character edit`: a step between fights like the referee's, so that it is journalled and can be undone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, replace

from bot.render.markup import escape, mention
from bot.render.posts import Post, pack
from bot.render.report import change_lines
from bot.render.sheets import change_words, sheet_line
from bot.services import steps
from bot.services.access import Table, keeps_party
from bot.services.experience import levels_earned
from bot.services.interlude import Interlude, open_interlude
from bot.services.marching import march_of
from bot.services.mustering import weapons_for
from bot.services.party import owned
from bot.services.shelf import Shelf, kept_sheet, without_lent
from bot.services.transactions import Context, NotAllowed
from bot.store import fights
from bot.store.records import Character
from core.campaign.spell_slots import free_slots, known_spells
from core.common.errors import Illegal, Malformed
from core.common.names import fold, pick
from core.model import effects
from core.model.effects import Effect
from core.model.events import Event
from core.model.sheet import Sheet
from core.reading.character import Edit, read_edit
from core.tables.combat import attack_base
from core.tables.levels import has_earned_a_level, xp_for, xp_of
from core.tables.notation import Notation


async def edit(ctx: Context, who: str, changes: str) -> list[Post]:
    found = await owned(ctx, who, borrowers=True)
    name = found.sheet.name
    if found.fight_id is not None:
        raise Illegal(f"{name} is in a fight. Until it ends, its referee makes changes with /referee set.")
    table = await open_interlude(ctx)
    rules, notation = table.encounter.rules, table.notation
    # It is read against what the caller knows, so that no answer gives a secret away.
    shelf = await table.shelf()
    equipped = shelf.equip_for(found.sheet if table.refereed else table.as_seen(found.sheet), changes)
    read = read_edit(equipped, changes, weapons_for(rules), ctx.die, notation)
    known, read = without_lent(equipped), replace(read, sheet=without_lent(read.sheet))
    _check_allowed(table, found, known, read, has_the_say=await keeps_party(ctx))
    sheets = _with_gifts(table, shelf, name, read)

    planned = [each for bearer, sheet in sheets.items() for each in rewriting(table, shelf, bearer, sheet)]
    planned += condition_changes(name, known, read.sheet)
    planned += [effects.LevelUp((name,))] * read.level_up
    if not planned:
        return pack([f"✅ {sheet_line(known, notation)}", *(f"-# {escape(note)}" for note in read.notes)])

    before = {bearer: _as_seen(table, bearer) for bearer in sheets}
    _, public = await steps.make_change(table, planned)
    advance = [each for each in public if each.kind == "advance"]
    await _announce(table, before, read, advance)
    await table.save()

    after = kept_sheet(table.encounter.combatants[name], table.encounter.rules)
    notes = [
        *read.notes,
        *_after_a_level(known, after, notation),
        *await _hand_in_the_ranks(table, known, after),
    ]
    return pack(
        [
            f"✅ {sheet_line(after if table.refereed else _as_seen(table, name), notation)}",
            *change_lines(advance, table.notation),
            *(f"✅ {sheet_line(_as_seen(table, bearer), notation)}" for bearer in sheets if bearer != name),
            *(f"-# {escape(note)}" for note in notes),
        ]
    )


def _as_seen(table: Interlude, name: str) -> Sheet:
    return table.as_seen(kept_sheet(table.encounter.combatants[name], table.encounter.rules), name)


def _check_allowed(table: Interlude, found: Character, old: Sheet, read: Edit, *, has_the_say: bool) -> None:
    caller, new = table.ctx.caller, read.sheet
    if not (has_the_say or found.seat.owner_id == caller.user_id or _is_only_play(old, new)):
        raise NotAllowed(
            f"{old.name} is only lent to you, so you can level up, wield, memorize and unprepare. "
            "Other changes are for the owner or the referee."
        )
    for other in table.party:
        if other.seat.id != found.seat.id and fold(other.sheet.name) == fold(new.name):
            raise Illegal(f"The party has somebody called {other.sheet.name} already. Use another name.")
    if read.level_up and new.hp <= 0:
        raise Illegal(f"{old.name} is dead, and gains no level.", ["raise dead, level up"])
    if read.level_up and new.calling and not (has_the_say or has_earned_a_level(new)):
        needed = xp_for(new.calling, new.level + 1)
        raise Illegal(
            f"{old.name} has {xp_of(new):,} XP, and level {new.level + 1} takes {needed:,}. "
            f"If the sheet is behind, put it right first, like: xp {needed}, level up."
        )


def _is_only_play(old: Sheet, new: Sheet) -> bool:
    """Whether all that differs is the weapon in hand, and which spells are prepared."""
    same = replace(new, weapons=old.weapons, spells=old.spells, spent=old.spent, known=old.known) == old
    kept = set(known_spells(old)) == set(known_spells(new)) or old.known == new.known == ()
    return same and kept and Counter(old.weapons) == Counter(new.weapons)


def _with_gifts(table: Interlude, shelf: Shelf, name: str, read: Edit) -> dict[str, Sheet]:
    """The new sheet of the one who is edited, and then those of any who are given something."""
    saved = {each.sheet.name: each.sheet for each in table.party}
    sheets = {name: read.sheet}
    for gift in read.gifts:
        try:
            to = pick(gift.to, saved, "character in this channel's party")
        except Malformed as error:
            raise Malformed(
                f"{error.message} For what leaves the party, write drop or spend.", error.choices
            ) from None
        if to == name:
            raise Illegal(
                f"{name} has that already. Name somebody else.", (each for each in saved if each != name)
            )
        table.check_here([to])
        sheets[to] = without_lent(gift.receive(shelf.equip(sheets.get(to, saved[to]))))
    return sheets


def rewriting(table: Table, shelf: Shelf, name: str, sheet: Sheet) -> list[Effect]:
    """The effect that gives `name` this sheet, if it differs. Conditions are changed by effects of their own."""
    old = table.encounter.combatants[name].saved()
    new = replace(shelf.equip(sheet), conditions=old.conditions)
    stats = tuple(each.name for each in fields(Sheet) if getattr(old, each.name) != getattr(new, each.name))
    return [effects.Rewrite(name, new, stats)] if stats else []


def condition_changes(name: str, old: Sheet, new: Sheet) -> list[Effect]:
    return [
        *(effects.Relieve((name,), each) for each in old.conditions if each not in new.conditions),
        *(
            effects.Afflict((name,), each, for_good=True)
            for each in new.conditions
            if each not in old.conditions
        ),
    ]


async def _announce(table: Interlude, before: dict[str, Sheet], read: Edit, advance: Sequence[Event]) -> None:
    """Post the edit, pinging an owner whose character somebody else changed, and whoever has earned a level."""
    user, name = table.ctx.caller.user_id, next(iter(before))
    after = {bearer: _as_seen(table, bearer) for bearer in before}
    # What a new level changes is told by its own line.
    edited = after | {name: replace(read.sheet, conditions=after[name].conditions)} if advance else after
    lines = [
        f"✏️ **{escape(bearer)}**: {escape(', '.join(words))}"
        for bearer in before
        if (words := change_words(before[bearer], edited[bearer], table.notation))
    ]
    if not (lines or advance):
        return
    seat = table.seats[name]
    owners = [] if seat.played_by(user) else [seat.owner_id]
    whose = f"a character of {mention(seat.owner_id)}" if seat.owner_id != user else "a sheet"
    due = levels_earned([(seat, before[name], after[name])])
    lines = [
        f"{mention(user)} changed {whose}.",
        *lines,
        *(f"🎲 {escape(roll)}" for roll in read.rolls),
        *change_lines(advance, table.notation),
        *due.lines,
    ]
    if await fights.head_of(table.ctx.sql, table.ctx.caller.channel_id):
        lines.append("-# This is no step of the fight here, so `/undo` passes over it.")
    await table.post(pack(lines, pings=[*owners, *(each for each in due.pings if each != user)]))


def _after_a_level(old: Sheet, new: Sheet, notation: Notation) -> list[str]:
    if new.level <= old.level:
        return []
    notes = []
    if new.thac0 is not None and (usual := attack_base(replace(new, thac0=None), notation.rules)) < new.thac0:
        notes.append(
            f"The {notation.attack(new.thac0)} was given, and stands, though level {new.level} has "
            f"{notation.attack_number(usual)}. To follow the level, write: drop {notation.attack_name}."
        )
    if any(free > 0 for free in free_slots(new).values()):
        notes.append("There is room for another spell. Write memorize and its name.")
    return notes


async def _hand_in_the_ranks(table: Interlude, old: Sheet, new: Sheet) -> list[str]:
    if old.weapons[:1] == new.weapons[:1]:
        return []
    march = await march_of(table.ctx, table.fight.party_id, table.party)
    return [
        f"The order of march still has {new.name} begin a fight with the {each.hand}. /party order changes that."
        for rank in march
        for each in rank
        if each.name == old.name and each.hand in new.weapons and each.hand != new.weapons[0]
    ]
