"""The form that corrects one group of a reading, in a preview or in the fight that it has joined."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice

from bot.render.markup import escape
from bot.render.posts import GOLD, Box, Card, Form, Post, button, control_id, pack
from bot.services import previews, steps
from bot.services.access import Table, notation_here, open_table
from bot.services.mustering import Lot, describe_group
from bot.services.panel.actions import key_of
from bot.services.readings import Joined, dump_joined, load_joined
from bot.services.shelf import Shelf
from bot.services.transactions import Context, Stale
from bot.store import bookkeeping
from core.common.errors import Illegal
from core.common.names import MAX_NAME, clean_name, fold, without_number
from core.dice.sources import SeededDice
from core.engine.field import position_of
from core.engine.resolver import make_changes
from core.model import effects
from core.model.effects import Effect
from core.model.encounter import Combatant, Encounter
from core.model.sheet import Recruit, changed_stats
from core.reading.correction import Correction, corrected
from core.reading.monsters import check_headcount
from core.reading.muster.recruits import FOUND_ASLEEP
from core.tables.conditions import REMOVED
from core.tables.notation import Notation

_NO_CHANGE = "That changes nothing. Alter what is wrong, and send the form again."


@dataclass(frozen=True, slots=True)
class Spot:
    """Which group is meant. A form adds a `key`, of the values that it was opened with."""

    slip: int
    group: int
    key: str = ""

    @classmethod
    def read(cls, argument: str, values: Sequence[str] = ()) -> "Spot":
        slip, group, key, *_ = *argument.split("."), "", ""
        group = values[0] if values else group
        if not (slip.isdecimal() and group.isdecimal() and len(slip) < 19):
            raise Stale("That correction is out of date. Use /referee set.")
        return cls(int(slip), int(group), key)


def _values(group: Sequence[Recruit], notation: Notation) -> dict[str, str]:
    points = [str(each.sheet.max_hp) for each in group]
    return {
        "name": group[0].sheet.name,
        "count": str(len(group)),
        "ac": str(notation.ac_of(group[0].sheet)),
        "hp": points[0] if len(set(points)) == 1 else ", ".join(points),
    }


def _form(action: str, ctx: Context, spot: Spot, values: Mapping[str, str]) -> Form:
    fight_id = ctx.caller.pressed[0] if ctx.caller.pressed else 0
    boxes = [
        Box("name", "Name", most=MAX_NAME, value=values["name"]),
        Box("count", "How many", most=3, hint="0 takes them out", value=values["count"]),
        Box("ac", "Armour class", most=20, value=values["ac"]),
        Box(
            "hp",
            "Hit points",
            most=max(100, len(values["hp"])),
            hint="For all, or for each",
            value=values["hp"],
        ),
        Box("more", "Anything else", "HD 3, damage 1-8, morale 9, distance 60", 500, required=False),
    ]
    argument = f"{spot.slip}.{spot.group}.{key_of(values)}"
    return Form(control_id(action, fight_id, 0, argument), f"Correct {values['name']}", boxes)


def _altered(spot: Spot, values: Mapping[str, str], boxes: Mapping[str, str]) -> tuple[str, Correction]:
    """The new name, if any, and the rest of what differs from how the form was opened."""
    if spot.key != key_of(values):
        raise Stale("They have changed since that form was opened. Tap Correct again.")
    typed = {key: text.strip() for key, text in boxes.items() if text.strip() != values.get(key)}
    name = clean_name(typed["name"]) if typed.get("name") else ""
    return name, Correction(*(typed.get(key, "") for key in ("count", "ac", "hp", "more")))


async def _corrected(
    ctx: Context,
    group: Sequence[Recruit],
    names: list[str],
    encounter: Encounter,
    correction: Correction,
    source: Lot | Joined,
    shelf: Shelf,
) -> tuple[list[Recruit], list[effects.Place]]:
    recruits, places = corrected(
        group,
        names,
        encounter,
        correction,
        ctx.die,
        rolled_hp=source.rolled_hp,
        rolled_dex=source.rolled_dex,
        ascending=(await notation_here(ctx)).ascending,
    )
    return [replace(each, sheet=shelf.equip(each.sheet)) for each in recruits], places


# In a preview


async def _previewed(ctx: Context, spot: Spot) -> tuple[previews.Preview, Lot, Notation]:
    preview = await previews.load(ctx, spot.slip)
    lots = preview.foes.lots
    if spot.group >= len(lots) or not lots[spot.group].recruits:
        raise Stale("Those have been taken out already.")
    return preview, lots[spot.group], replace(await notation_here(ctx), rules=preview.rules)


async def preview_form(ctx: Context, spot: Spot) -> Form:
    _, lot, notation = await _previewed(ctx, spot)
    return _form("amend", ctx, spot, _values(lot.recruits, notation))


async def correct_preview(ctx: Context, spot: Spot, boxes: Mapping[str, str]) -> list[Post]:
    preview, lot, notation = await _previewed(ctx, spot)
    name, correction = _altered(spot, _values(lot.recruits, notation), boxes)
    # Changes are read against a fight, so they are given one to themselves.
    alone = make_changes(
        Encounter(preview.rules), [effects.Enlist(lot.recruits, numbered=True)], SeededDice(0)
    )[0]
    shelf = await Shelf.of(ctx, ctx.caller.guild_id, [ctx.caller.user_id])
    recruits, places = await _corrected(
        ctx, lot.recruits, list(alone.combatants), alone, correction, lot, shelf
    )
    if name:
        recruits = [
            replace(each, sheet=replace(each.sheet, name=name), kind=without_number(name))
            for each in recruits
        ]
    if tuple(recruits) == lot.recruits:
        raise Illegal(_NO_CHANGE)
    same_ac = bool(recruits) and recruits[0].sheet.ac == lot.recruits[0].sheet.ac
    lots = list(preview.foes.lots)
    lots[spot.group] = replace(
        lot,
        recruits=tuple(recruits),
        lines=(*describe_group(recruits, notation), "As you corrected it.") if recruits else (),
        other_ac=lot.other_ac if same_ac else None,
        rolled_hp=lot.rolled_hp and not correction.hp,
    )
    foes = replace(preview.foes, lots=tuple(lots))
    if not foes.recruits:
        raise Illegal("That would leave no foes. To call it off, just dismiss the preview.")
    check_headcount(len(foes.recruits))
    if places or not recruits:  # the roll may no longer place anyone whom the players see
        foes = replace(foes, distance_roll="")
    return await previews.keep(ctx, spot.slip, replace(preview, foes=foes))


# In a fight


def _members(encounter: Encounter, names: Sequence[str]) -> list[Combatant]:
    present = (who for who in encounter.combatants.values() if who.name in names and who.npc)
    return [who for who in present if who.down != REMOVED]


def _as_recruits(encounter: Encounter, members: Sequence[Combatant]) -> list[Recruit]:
    """Another who joined as one of these would stand beside it."""
    base = min((position_of(who) for who in encounter.side("party") if not who.down), default=0)
    return [
        Recruit(
            who.saved(),
            who.side,
            abs(position_of(who) - base),
            who.rear,
            who.above,
            who.mounted,
            who.hidden,
            who.alias,
            who.kind,
            behind=who.behind,
            bystander=who.down == "bystander",
            statuses=tuple(each for each in who.statuses if each == FOUND_ASLEEP),
        )
        for who in members
    ]


async def _fighting(ctx: Context, spot: Spot) -> tuple[Table, list[Joined], list[Combatant]]:
    table = await open_table(ctx, referee=True)
    slip = await bookkeeping.slip(ctx.sql, spot.slip, ctx.caller.guild_id, table.fight.id)
    groups = load_joined(slip[1]) if slip else []
    members = _members(table.encounter, groups[spot.group].names) if spot.group < len(groups) else []
    if not members:
        raise Stale("Those foes are not in this fight. /encounter status shows who is.")
    return table, groups, members


async def fight_form(ctx: Context, spot: Spot) -> Form:
    """It shows them as they are now, whatever has been changed or undone since they were read."""
    table, _, members = await _fighting(ctx, spot)
    return _form("foes", ctx, spot, _values(_as_recruits(table.encounter, members), table.notation))


def _renaming(encounter: Encounter, members: Sequence[Combatant], name: str) -> effects.Rename:
    old = [who.name for who in members]
    taken = {fold(each) for each in encounter.combatants if each not in old}
    alone = len(old) == 1 and not taken & {fold(name), fold(f"{name} 1")}
    numbered = (
        f"{name} {n}" for n in count(2 if fold(name) in taken else 1) if fold(f"{name} {n}") not in taken
    )
    return effects.Rename(dict(zip(old, [name] if alone else islice(numbered, len(old)), strict=True)), name)


async def correct_fight(ctx: Context, spot: Spot, boxes: Mapping[str, str]) -> list[Post]:
    """One change of the referee's, like any other."""
    table, groups, members = await _fighting(ctx, spot)
    encounter, joined, names = table.encounter, groups[spot.group], [who.name for who in members]
    name, correction = _altered(spot, _values(_as_recruits(encounter, members), table.notation), boxes)
    changes: list[Effect] = []
    if name:
        changes.append(renaming := _renaming(encounter, members, name))
        encounter, names = make_changes(encounter, changes, SeededDice(0))[0], list(renaming.names.values())
    before = _as_recruits(encounter, _members(encounter, names))
    after, places = await _corrected(ctx, before, names, encounter, correction, joined, await table.shelf())
    for who, old, new in zip(names, before, after, strict=False):
        if stats := changed_stats(old.sheet, new.sheet):
            changes.append(effects.Rewrite(who, new.sheet, stats, was=old.sheet))
    changes += places
    changes += [effects.Afflict(tuple(names[len(after) :]), REMOVED)] * (len(after) < len(names))
    changes += [effects.Enlist(tuple(after[len(names) :]), numbered=True)] * (len(after) > len(names))
    if not changes:
        raise Illegal(_NO_CHANGE)
    await steps.change(table, changes, then_play=False)

    names += list(table.encounter.combatants)[len(encounter.combatants) :]
    joined.names = list(dict.fromkeys((*joined.names, *names)))
    joined.rolled_hp = joined.rolled_hp and not correction.hp
    await bookkeeping.rewrite_slip(ctx.sql, spot.slip, dump_joined(groups))
    if not after:
        return pack(["They are out of the fight. `/undo` takes that back."])
    return pack(
        ["Corrected. `/undo` takes it back."],
        [Card("As they are now", list(map(escape, describe_group(after, table.notation))), GOLD)],
        [button("Correct", "foes", table.fight.id, 0, f"{spot.slip}.{spot.group}")],
    )
