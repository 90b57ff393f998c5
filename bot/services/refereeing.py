"""The referee's changes and narration."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Literal

from bot.render.approach import played_through
from bot.render.effects import powers_lines
from bot.render.field import hazard_line
from bot.render.markup import escape
from bot.render.posts import Post, pack, say
from bot.render.report import change_lines
from bot.services import steps
from bot.services.access import Table, open_table
from bot.services.interlude import named, present_table
from bot.services.limits import HAZARDS_A_FIGHT, NARRATION, one_line
from bot.services.transactions import Context
from core.common.errors import Illegal, Malformed
from core.common.names import clip, fold, pick
from core.common.text import tidy
from core.model import effects
from core.model.ability import Ability
from core.model.creatures import SaveKind
from core.model.effects import Effect
from core.model.sheet import SIDES, Side
from core.reading.changes import read_changes
from core.reading.conditions import read_condition
from core.tables.conditions import CONDITIONS
from core.tables.language import read_hazard
from core.tables.language.amounts import read_amount
from core.tables.language.results import without_for_good
from core.tables.language.write import default_name

Cornered = Literal["party", "foes", "both", "nobody"]

PARLEY_HINT = "In the parley, an order to attack starts the fight, and `/encounter end` ends it in peace."
_CORNERED: dict[Cornered, tuple[Side, ...]] = {
    "party": ("party",),
    "foes": ("foes",),
    "both": SIDES,
    "nobody": (),
}


async def _change(
    table: Table, changes: Sequence[Effect], secret: bool, notes: Sequence[str] = ()
) -> list[Post]:
    number = table.encounter.round
    lines = change_lines(await steps.change(table, changes, secret=secret), table.notation)
    if not lines and not table.encounter.result:
        raise Illegal("That would change nothing: it is so already, or they are out of the fight.")
    lines += powers_lines(changes)
    if secret:
        shows = "a sheet" if table.between else "the field"
        lines.append(f"-# Kept secret: journalled, and not announced. What {shows} shows, it still shows.")
    return pack([*lines, *marks_noted(changes), *notes, *played_through(number, table.encounter.round)])


def marks_noted(changes: Sequence[Effect]) -> list[str]:
    words = dict.fromkeys(each.condition for each in changes if isinstance(each, effects.Afflict))
    return [
        f"-# “{escape(word)}” is only a mark: the rules give it no effect."
        for word in words
        if word not in CONDITIONS
    ]


async def _on(
    ctx: Context, who: str, secret: bool, effect: Callable[[tuple[str, ...]], Effect]
) -> list[Post]:
    table = await present_table(ctx, referee=True, fresh=True)
    names, left_out = named(table, who)
    return await _change(table, [effect(tuple(names))], secret, left_out)


async def damage(ctx: Context, who: str, amount: str, save: SaveKind | None, secret: bool) -> list[Post]:
    return await _on(ctx, who, secret, lambda names: effects.Hurt(names, read_amount(amount), save))


async def heal(ctx: Context, who: str, amount: str, secret: bool) -> list[Post]:
    return await _on(ctx, who, secret, lambda names: effects.Mend(names, read_amount(amount)))


async def condition(
    ctx: Context, who: str, name: str, rounds: int | None, save: SaveKind | None, lift: bool, secret: bool
) -> list[Post]:
    def effect(names: tuple[str, ...]) -> Effect:
        words, for_good = without_for_good(name)
        word = read_condition(words)
        if word in ("hidden", "above", "mounted"):
            if rounds or save:
                raise Illegal(f"Being {word} has no duration and no save. Leave those out.")
            return effects.Place(names, **{word: not lift})  # type: ignore[arg-type]
        if lift:
            return effects.Relieve(names, word)
        return effects.Afflict(names, word, rounds, save, for_good=for_good)

    return await _on(ctx, who, secret, effect)


async def call_save(ctx: Context, who: str, against: SaveKind, bonus: int, secret: bool) -> list[Post]:
    return await _on(ctx, who, secret, lambda names: effects.CallSave(names, against, bonus))


async def set_anything(ctx: Context, who: str, changes: str, secret: bool) -> list[Post]:
    table = await present_table(ctx, referee=True, fresh=True)
    names, left_out = named(table, who)
    found = read_changes(changes, names, table.encounter, ctx.die, ascending=table.notation.ascending)
    return await _change(table, (await table.shelf()).equip_gains(found), secret, left_out)


def parley_changes(reaction: str | None, parley: bool | None) -> list[Effect]:
    """The referee's word on a parley comes after the roll, and so overrules it."""
    changes: list[Effect] = []
    if reaction is not None:
        words = tidy(reaction).casefold().replace(" ", "")
        found = re.fullmatch(r"(?:roll|yes|true|2d6(?![0-9]))?([+-]?[0-9]{1,2})?", words)
        if not (found and words):
            raise Malformed(
                f"“{clip(reaction)}” is not a reaction roll. Say roll, with any bonus.", ("roll", "roll +1")
            )
        changes.append(effects.RollReaction(int(found[1] or 0)))
    return changes if parley is None else [*changes, effects.SetParley(parley)]


async def set_field(
    ctx: Context,
    frontage: int | None,
    surprise: effects.Surprised | None,
    hazard: str | None,
    reaction: str | None,
    parley: bool | None,
    cornered: Cornered | None,
    secret: bool,
) -> list[Post]:
    table = await open_table(ctx, referee=True, fresh=True)
    changes: list[Effect] = [] if frontage is None else [effects.SetFrontage(frontage or None)]
    changes += [effects.SetSurprise(surprise)] if surprise else []
    changes += [effects.SetHazards(_hazards(hazard, table.encounter.hazards))] if hazard else []
    changes += parley_changes(reaction, parley)
    changes += [effects.SetCornered(_CORNERED[cornered])] if cornered else []
    if not changes:
        raise Malformed(
            "Give a frontage or a hazard, a reaction or a parley, or say who is surprised or cornered."
        )
    posts = await _change(table, changes, secret)
    now = [hazard_line(*each) for each in table.callers().hazards()] if hazard else []
    now += [PARLEY_HINT] if table.encounter.parley and (reaction or parley) else []
    return pack([*(post.content for post in posts), *now])


def _hazards(text: str, present: tuple[Ability, ...]) -> tuple[Ability, ...]:
    """The room's hazards after this change. One with the name of another takes its place."""
    first, _, rest = fold(text).partition(" ")
    if ":" not in text and first in ("none", "clear", "no", "remove") and (rest or first != "remove"):
        if not present:
            raise Illegal("This fight has no hazard. Give one like “smoke: each round, party: 1d4 damage”.")
        if rest in ("", "hazards", "all"):
            return ()
        gone = pick(rest, (each.name for each in present), "hazard here")
        return tuple(each for each in present if each.name != gone)
    new, taken = read_hazard(text), [each.name for each in present]
    if new.name in taken and new.name == default_name(new) and not fold(text).startswith(f"{new.name}:"):
        new = replace(new, name=next(name for n in count(2) if (name := f"{new.name} {n}") not in taken))
    others = tuple(each for each in present if each.name != new.name)
    if len(others) >= HAZARDS_A_FIGHT:
        raise Illegal(
            f"A fight holds {HAZARDS_A_FIGHT} hazards at most. Remove one first.",
            (f"no {name}" for name in taken),
        )
    return (*others, new)


async def narrate(ctx: Context, text: str) -> list[Post]:
    table = await present_table(ctx, referee=True)
    words = one_line(text, NARRATION, "The narration")
    if not words:
        raise Malformed("The narration is empty. Write what the table is to read.")
    await steps.change(table, [effects.Narrate(words)])
    return say("Posted.")
