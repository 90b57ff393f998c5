"""The referee's rulings on what the rules cannot play: an order, a power that is foreseen, or one that came up."""

from dataclasses import replace

from bot.render.effects import effect_line
from bot.render.markup import escape
from bot.render.posts import Post, pack, say
from bot.render.report import change_lines
from bot.services import keeping, steps
from bot.services.access import Table, open_table
from bot.services.limits import NARRATION, one_line
from bot.services.refereeing import marks_noted
from bot.services.transactions import Context
from core.common.errors import Ambiguous, Illegal
from core.common.names import fold, matches, pick
from core.engine.abilities.powers import unasked
from core.engine.lookahead import forecast
from core.engine.ruleset import ruleset
from core.model import effects
from core.model.effects import Effect
from core.model.orders import Order, Ruling
from core.reading.changes import read_ruling
from core.reading.orders import pick_one

_A_POWER = Order("other", text="uses a power")


async def rule(
    ctx: Context, who: str | None, text: str | None, phase: str | None, changes: str | None, keep: bool
) -> list[Post]:
    table = await open_table(ctx, referee=True, fresh=True)
    name = _whose(table, who)
    words = one_line(text or "", NARRATION, "The ruling")
    if keep:
        _check_may_be_posted(table, name, words)
        return await keeping.keep(table, name, words, phase, changes or "")
    if changes is not None and fold(changes) in ("none", "nothing"):
        changes = ""
    if any(each.who == name for each in table.encounter.questions):
        return await _answer(table, name, words, changes or "")
    if name in table.deeds():
        return await _rule_on(table, name, table.fight.orders[name], words, phase, changes)
    if changes or phase:
        return await _rule_on(table, name, _A_POWER, words, phase, changes)
    _check_may_be_posted(table, name, words)
    return await _answer(table, name, words, "")


def _check_may_be_posted(table: Table, name: str, words: str) -> None:
    if words and not table.public().sees(name):
        raise Illegal(
            f"These words would be posted at once, and {name} is hidden. "
            "Leave them out, and tell them later with /referee narrate."
        )


def _whose(table: Table, who: str | None) -> str:
    encounter, deeds = table.encounter, table.deeds()
    waiting = table.awaiting_ruling() or list(dict.fromkeys(each.who for each in table.foreseen())) or deeds
    if not waiting:
        raise Illegal("Nothing waits for a ruling. /referee set and /referee narrate work at any time.")
    if who is None and len(waiting) > 1:
        raise Ambiguous("Several wait for a ruling. Add the “who” option.", waiting)
    if not who:
        return waiting[0]
    likely = list(dict.fromkeys([*waiting, *(each.who for each in table.foreseen())]))
    meant = matches(who, likely) or matches(fold(who).removesuffix("s"), likely)
    name = (
        meant[0]
        if len(meant) == 1 and len(matches(who, encounter.combatants)) != 1
        else pick_one(who, encounter)
    )
    if name not in (*likely, *deeds) and not unasked(encounter.combatants[name]):
        raise Illegal(f"{name} does not wait for a ruling.", likely)
    return name


async def _read(table: Table, changes: str, about: list[str]) -> list[Effect]:
    return (await table.shelf()).equip_gains(
        read_ruling(changes, about, table.encounter, table.notation.ascending)
    )


async def _answer(table: Table, name: str, words: str, changes: str) -> list[Post]:
    """At once. A power that struck somebody does things to its victim, unless the effects name another."""
    victims = [each.target for each in table.encounter.questions if each.who == name and each.target]
    found = await _read(table, changes, list(dict.fromkeys(victims)) or [name])
    told: list[Effect] = [effects.Narrate(words)] if words else []
    events = await steps.change(table, [effects.Answer(name), *told, *found])
    return pack([f"Ruled on **{escape(name)}**.", *change_lines(events, table.notation), *marks_noted(found)])


async def _rule_on(
    table: Table, name: str, order: Order, words: str, phase: str | None, changes: str | None
) -> list[Post]:
    """For the coming round. Ruling again changes only the parts that are given."""
    encounter = table.encounter
    phases = ruleset(encounter.rules).phases
    earlier = order.ruling or Ruling("")
    if phase:
        when = pick(phase, dict.fromkeys(phases), "phase under these rules")
    else:
        when = earlier.phase if earlier.phase in phases else _usual_phase(table, name, order)
    targets = [each for each in (order.target, *order.also) if each]
    found = list(earlier.effects) if changes is None else await _read(table, changes, targets or [name])
    ruled = replace(order, ruling=Ruling(when, words or earlier.text, tuple(found)))
    answered = [effects.Answer(name)] if order.do == "other" and unasked(encounter.combatants[name]) else []
    await steps.change(table, answered, orders={**table.fight.orders, name: ruled})
    instead = ", and nothing else" if order is _A_POWER else ""
    return say(
        f"Ruled: **{escape(name)}** does it in the {when} phase of round {encounter.round}{instead}. "
        "Rule again to change any part of that; `effects: none` drops the effects.",
        *([f"• “{escape(words or earlier.text)}”"] if words or earlier.text else []),
        *(effect_line(each, table.notation) for each in found),
        *marks_noted(found),
    )


def _usual_phase(table: Table, name: str, order: Order) -> str:
    """A spell or an item comes when any other would."""
    rules = ruleset(table.encounter.rules)
    if rules.system.by_sides:
        return table.encounter.combatants[name].side
    coming = forecast(table.encounter, name, replace(order, ruling=None)) if order.spell else []
    return (coming[0].phase if coming else None) or rules.phases[-2]
