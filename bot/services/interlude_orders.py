"""Casting, drinking and using items with no fight open. It is done at once."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.render.posts import Post, pack
from bot.render.report import change_lines
from bot.render.wording import resistance_words
from bot.services import steps
from bot.services.interlude import Interlude, open_interlude
from bot.services.transactions import Context, NotAllowed
from core.api import apply
from core.campaign.carrying import statuses_to_carry
from core.common.errors import Ambiguous, Illegal, Malformed, Refusal
from core.dice.sources import SeededDice
from core.engine.abilities.aiming import is_harmless
from core.engine.abilities.repertoire import HEALING_POTION, aimed, means_of
from core.engine.defences import resistance
from core.engine.legality import check_order
from core.model import effects, events
from core.model.ability import AT_A_FOE, AT_FRIENDS, Ability, Dispel, Lift, Nothing
from core.model.effects import Effect, Perform
from core.model.encounter import DEAD, Combatant, Encounter
from core.model.orders import Order
from core.tables.abilities import ammunition
from core.tables.conditions import GONE

Build = Callable[[Combatant, Encounter], Order]
DONE_AT_ONCE = ("cast", "use", "drink")
CARRIED = "-# It is in force in the next fight, unless `/party rest` comes first."


async def perform(ctx: Context, who: str | None, build: Build) -> list[Post]:
    table = await open_interlude(ctx, fresh=True)
    # Those who are fighting elsewhere can be named, so that the refusal says why they are out of reach.
    names = table.whole()
    names.combatants |= table.encounter.combatants
    name = _named(table, who) if who else _obvious(table, build, names)
    table.check_here([name])
    order = build(names.combatants[name], names)
    table.check_here(order.names())
    if order.then:
        raise Malformed("With no fight open, there is no follow-up. Leave out “then”.")

    # It is tried on what the caller knows, so that no refusal gives a secret away.
    seen = table.callers().encounter()
    deed = _deed(seen, name, order)
    tried = _try_out(seen, deed)
    speech: list[Effect] = [effects.Narrate(f"{name}: “{order.say}”", verbatim=True)] if order.say else []
    happened = await steps.change(table, [*speech, deed])
    lines = change_lines(table.callers().events(happened), table.notation)
    if any(
        set(statuses_to_carry(each)) - set(seen.combatants[each.name].statuses)
        for each in tried.combatants.values()
        if each.name in seen.combatants and each.down not in GONE
    ):
        lines.append(CARRIED)
    if (ability := _line_of(seen, deed)) and ability.whom.aim == "friends":
        lines += table.left_out(names.combatants)
    return pack(lines)


def _own(table: Interlude) -> list[str]:
    return [each.sheet.name for each in table.party if each.seat.played_by(table.ctx.caller.user_id)]


def _named(table: Interlude, text: str) -> str:
    names, own = table.pick(text), _own(table)
    if len(names) > 1:
        raise Ambiguous("With no fight open, one character acts at a time. Name one.", names[:8])
    if not (table.refereed or names[0] in own):
        raise NotAllowed(f"{names[0]} is not yours to command.", own)
    return names[0]


def _obvious(table: Interlude, build: Build, names: Encounter) -> str:
    """The caller's one character, or the one of several who has the thing."""
    own = _own(table)
    if not own and table.refereed and table.party:
        raise Malformed("Add the “who” option, to say whose order this is.", list(table.seats)[:8])
    if not own:
        raise NotAllowed(
            "There is no fight here, and you have no living character. /character add makes one."
        )
    user = table.ctx.caller.user_id
    own = [
        each.sheet.name for each in table.party if each.seat.player == user
    ] or own  # before any that is lent
    own = [name for name in own if name in table.seats and not names.combatants[name].down] or own[-1:]
    having, able = [], []
    for name in own:
        with suppress(Refusal):
            order = build(names.combatants[name], names)
            having += [name] if means_of(names.combatants[name], order, names.rules) else []
            check_order(names, name, order)
            able.append(name)
    likely = able or having or own
    if len(likely) > 1:
        raise Ambiguous("You play more than one character here. Add the “who” option.", likely)
    return likely[0]


def _deed(seen: Encounter, name: str, order: Order) -> Perform:
    if order.do == "drink":
        check_order(seen, name, order)
        return Perform(name, "use", HEALING_POTION)
    thing, targets = order.spell or "", tuple(filter(None, (order.target, *order.also)))
    deed = Perform(name, "cast" if order.do == "cast" else "use", thing, targets)
    ability = _line_of(seen, deed)
    if ability and ability.whom.aim in AT_A_FOE and is_harmless(ability):
        return replace(deed, targets=targets or (name,))
    on_itself = replace(deed, targets=(name,))
    if not targets and (at_a_friend := _line_of(seen, on_itself)) and at_a_friend != ability:
        if not at_a_friend.revives:
            return on_itself
        dead = [who.name for who in seen.combatants.values() if who.down == DEAD]
        raise Malformed(f"Name the target of {thing}.", dead[:8])
    if ammunition(thing) or (ability and ability.whom.aim not in AT_FRIENDS):
        raise Illegal(f"{thing.capitalize()} needs a foe, and there is no fight here. {name} keeps it.")
    return deed


def _line_of(seen: Encounter, deed: Perform) -> Ability | None:
    who, target = seen.combatants[deed.who], seen.combatants[deed.targets[0]] if deed.targets else None
    means = means_of(who, Order(deed.do, spell=deed.name), seen.rules)
    return aimed(means, who, target).ability if means else None


def _try_out(seen: Encounter, deed: Perform) -> Encounter:
    """Play the deed on a copy, and refuse it if it does nothing. One that the rules do not play is always allowed."""
    after, happened = apply(seen, [deed], SeededDice(0))
    ability = _line_of(seen, deed)
    if ability is None or ability.needs_referee or Nothing() in ability.what:
        return after
    # What cure disease or remove curse lifts may have been given in secret.
    if Lift in ability.result_types and ability.result_types <= {Lift, Dispel}:
        return after
    if _bodies(after) != _bodies(seen) or any(each.kind == "save" for each in happened):
        return after
    resisted = next((each.resistance for each in happened if isinstance(each, events.Spell)), None)
    if resisted:
        why = resistance_words(resisted)
    elif after.combatants[deed.who].down in GONE:
        why = "there is no fight to leave"
    else:
        why = "there is no wound to heal" if ability.heals else "it is in force already"
    curable = (who for who in seen.combatants.values() if not resistance(ability, who))
    hurt = [who.name for who in curable if 0 < who.hp < who.sheet.max_hp and who.name not in deed.targets]
    raise Illegal(
        f"{deed.name.capitalize()} would do nothing: {why}. {deed.who} keeps it.",
        hurt[:8] if ability.heals and ability.whom.aim == "friend" else (),
    )


def _bodies(encounter: Encounter) -> list[object]:
    """Everybody's hit points, statuses and sheet, leaving out the spells and items that a deed uses up."""
    return [
        (who.hp, set(statuses_to_carry(who)), replace(who.sheet, spells=(), spent=(), items={}, supplies={}))
        for who in encounter.combatants.values()
    ]
