"""Declaring orders. Each is read, checked and confirmed against the fight as its giver sees it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.render.markup import escape
from bot.render.orders import BREAKS_THE_PARLEY, confirmation, describe, replaced_line, ruling_awaited
from bot.render.posts import Post, pack
from bot.services import interlude_orders, steps
from bot.services.access import Table, find_table, open_table
from bot.services.actors import actors
from bot.services.cautions import cautions
from bot.services.clock import schedule
from bot.services.clock.controls import call_referee
from bot.services.interlude import check_not_just_ended
from bot.services.interlude_orders import Build
from bot.services.limits import DEED, SPEECH, one_line
from bot.services.starting import offer_fight
from bot.services.transactions import Context, NotAllowed
from core.common.english import listing
from core.common.errors import Ambiguous, Illegal, Refusal, Untimely
from core.common.names import fold, matches
from core.engine.abilities.repertoire import means_of, needs_ruling
from core.engine.field import opponents, position_of
from core.engine.legality import check_order
from core.engine.lookahead import forecast, would_catch
from core.engine.parley import is_hostile
from core.engine.ruleset import ruleset
from core.model.ability import AT_A_FOE, AT_FRIENDS, Ability
from core.model.encounter import DEAD, Combatant, Encounter
from core.model.orders import Order, Where
from core.reading.orders import (
    means_to_use,
    meant,
    pick_arm,
    pick_many,
    pick_means,
    pick_one,
    pick_spell,
    proper_names,
    read_step,
)
from core.reading.targets import pick_foe
from core.tables.abilities import SCROLL, ammunition

_EACH_IN_FULL = 4
_PLACES_WEIGHED = 20  # for an area


@dataclass(frozen=True, slots=True)
class Typed:
    """An order as it was typed."""

    do: str
    who: str | None = None
    target: str | None = None
    weapon: str | None = None
    next: str | None = None
    then: str | None = None
    charge: bool = False
    spell: str | None = None
    to: Where | None = None
    text: str | None = None
    say: str | None = None


class _Targets:
    """Those whom a command's `target` names. It is read once, however many are given the order."""

    def __init__(self, text: str | None) -> None:
        self.text = text or ""
        self._read: list[str] | Refusal | None = None

    def names(self, seen: Encounter) -> list[str]:
        if self._read is None:
            try:
                self._read = pick_many(self.text, seen)
            except Refusal as error:
                self._read = error
        if isinstance(self._read, Refusal):
            raise self._read
        return self._read


async def declare(ctx: Context, typed: Typed) -> list[Post]:
    table, build = await find_table(ctx), partial(_read, typed, _Targets(typed.target))
    if table is None and typed.do == "attack" and typed.target:
        await check_not_just_ended(ctx)
        return await offer_fight(ctx, typed.target)
    if table is None and typed.do in interlude_orders.DONE_AT_ONCE:
        return await interlude_orders.perform(ctx, typed.who, build)
    table = table or await open_table(ctx)
    table.check_fresh()
    names, lens = actors(table, typed.who, having=typed.spell), table.callers()
    for name in names:
        if typed.do in ("cast", "use", "drink") and not lens.knows(name) and table.charmed(name):
            raise NotAllowed(
                f"You do not know what spells, powers or items {lens.shown(name)} has. "
                "With no order it uses any as it sees fit; /order other asks the referee."
            )
    return await give(table, names, build)


def _read(typed: Typed, named: _Targets, who: Combatant, seen: Encounter) -> Order:
    do = typed.do
    if do == "attack" and typed.weapon and (special := _ammunition(typed.weapon, who)):
        return _read(replace(typed, do="use", weapon=None, spell=special), named, who, seen)
    if do in ("cast", "use") and typed.spell:
        do = _cast_or_use(do, typed.spell, who)
    arm, thrown = pick_arm(typed.weapon, who, seen) if typed.weapon else (None, False)
    used = arm or (None if who.engaged else who.hand)
    if (
        used
        and do == "attack"
        and (row := ruleset(seen.rules).weapons.get(used.kind))
        and (thrown or not row.melee)
    ):
        do, arm = ("throw", used) if thrown or row.thrown or row.flask else ("shoot", arm)
    spell = _pick_spell(typed.spell, who) if typed.spell and do == "cast" else None
    if do == "use":
        spell = _pick_power(typed.spell, who)
    means = means_of(who, Order(do, spell=spell), seen.rules) if spell else None
    ability = means.ability if means else None
    aim = ability.whom.aim if ability else None
    if not typed.target:
        targets = []
    elif fold(typed.target) in ("me", "self", "myself") and typed.target not in seen.combatants:
        targets = [who.name]
    elif do == "turn":
        targets = _pick_several(named, who, seen, Order(do))
    elif means and aim not in ("foe", "friend", "self"):
        targets = _pick_group(named, who, seen, Order(do, spell=spell), ability)
    elif aim in AT_FRIENDS:
        targets = [pick_one(typed.target, seen, who.side)]
    else:
        targets = [pick_foe(typed.target, who, seen, Order(do, weapon=arm))]
    target = targets[0] if targets else None
    if do == "parry" and target is None:
        target = _only_foe(who, seen)
    return Order(
        do,
        target,
        arm,
        next=_pick_next(typed.next, who, seen, Order(do, target, arm)) if typed.next else None,
        charge=typed.charge,
        to=typed.to,
        spell=spell,
        also=tuple(targets[1:]) if spell else (),
        then=read_step(typed.then, who, seen, None if aim in ("self", "friend") else target)
        if typed.then
        else None,
        text=one_line(typed.text, DEED, "That") if typed.text else None,
        say=one_line(typed.say, SPEECH, "The speech") or None if typed.say else None,
    )


def _pick_next(text: str, who: Combatant, seen: Encounter, order: Order) -> str:
    """Words such as `any` mean another than the target, if they fit another."""
    without = seen.copy()
    if order.target:
        without.combatants[order.target].down = DEAD
    with suppress(Refusal):
        return pick_foe(text, without.combatants[who.name], without, order)
    return pick_foe(text, who, seen, order)


def _pick_several(named: _Targets, who: Combatant, seen: Encounter, order: Order) -> list[str]:
    """Names and groups, or else the one foe whom the words describe."""
    try:
        return named.names(seen)
    except Refusal:
        if "," in named.text:
            raise
        return [pick_foe(named.text, who, seen, order)]


def _ammunition(text: str, who: Combatant) -> str | None:
    """Silver or magic ammunition is spent only if it is asked for as such, and not as `arrows`."""
    special = [name for name in who.sheet.items if ammunition(name)]
    found = [name for name in proper_names(text) if name in special] or matches(text, special)
    return found[0] if len(found) == 1 and len(fold(text).replace("+", " ").split()) > 1 else None


def _cast_or_use(do: str, text: str, who: Combatant) -> str:
    """Either command takes a spell, a power or an item, though each looks among its own first."""
    sheet = who.sheet
    scrolls = [name for name in sheet.items if name.startswith(SCROLL)]
    spells, things = [*sheet.spells, *sheet.spent], means_to_use(sheet)
    if do == "cast":
        return "use" if not meant(text, spells + scrolls) and meant(text, things) else do
    named = set(proper_names(text)).intersection(sheet.spells)  # and so not the wand of that spell
    return "cast" if named or (not meant(text, [*things, *sheet.items]) and meant(text, spells)) else do


def _pick_spell(text: str, who: Combatant) -> str:
    """A scroll is not spent in the place of a spell that has been cast, unless it is named."""
    spell = pick_spell(text, who)
    if spell not in who.sheet.spells and SCROLL + spell in who.sheet.items:
        raise Untimely(f"{who.name} has no {spell} spell left, but has it on a scroll.", [SCROLL + spell])
    return spell


def _pick_power(text: str | None, who: Combatant) -> str:
    """It need not be named if there is only one, or only one that is no item."""
    if text:
        return pick_means(text, who)
    names = means_to_use(who.sheet)
    powers = [each.name for each in who.sheet.powers if each.name in names and each.source == "own"]
    if not names:
        raise Illegal(f"{who.name} has no power or item to use. /order other tries anything else.")
    if len(set(powers or names)) > 1:
        raise Ambiguous(f"{who.name} has several things to use. Add the “what” option.", names)
    return (powers or names)[0]


def _pick_group(
    named: _Targets, who: Combatant, seen: Encounter, order: Order, ability: Ability | None
) -> list[str]:
    """The targets of what can take several. An area is aimed at the one of them where it falls best."""
    if ability and ability.whom.aim in AT_FRIENDS:
        try:
            names = named.names(seen)
        except Ambiguous:
            if "," in named.text:
                raise
            names = [pick_one(named.text, seen, who.side)]
    else:
        names = _pick_several(named, who, seen, order)
    if ability is None or len(names) == 1:
        return names
    if ability.whom.aim not in AT_A_FOE:  # it falls where its user stands
        return []
    everyone = seen.combatants
    standing_first = sorted(names, key=lambda name: bool(everyone[name].down))

    def is_open(name: str) -> bool:
        return is_legal(seen, who, replace(order, target=name))

    if ability.whom.aim == "foes":
        first = next(filter(is_open, standing_first), standing_first[0])
        return [first, *(name for name in names if name != first)]
    wanted = set(names)

    def merit(name: str) -> tuple[int, int]:
        caught = would_catch(seen, who.name, replace(order, target=name))
        strays = sum(everyone[each].side == who.side and each not in wanted for each in caught)
        return -strays, len(wanted.intersection(caught))

    places: dict[int, str] = {}
    for name in standing_first:
        if len(places) < _PLACES_WEIGHED and position_of(everyone[name]) not in places and is_open(name):
            places[position_of(everyone[name])] = name
    return [max(places.values(), key=merit, default=standing_first[0])]


def is_legal(seen: Encounter, who: Combatant, order: Order) -> bool:
    try:
        check_order(seen, who.name, order)
    except Refusal:
        return False
    return True


def is_same_deed(one: Order, other: Order) -> bool:
    """Whether a ruling on the one is a ruling on the other."""
    first, second = (
        (each.do, fold(each.text or ""), each.spell, each.target, each.also) for each in (one, other)
    )
    return first == second


def _only_foe(who: Combatant, seen: Encounter) -> str | None:
    foes = list(who.engaged) or [foe.name for foe in opponents(seen, who) if not foe.down]
    return foes[0] if len(foes) == 1 else None


async def give(table: Table, names: list[str], build: Build) -> list[Post]:
    """Give each of `names` the order that `build` makes for it. One refusal stops them all."""
    lens = table.callers()
    seen = lens.encounter()
    was_held, was_ready = bool(table.unruled()), table.state.clock.grace is not None
    was_held_up, was_all_in = table.held_up(), table.all_in()
    was_talking, breaks_parley = table.talking(), False
    lines: list[str] = []
    alike: dict[str, list[str]] = {}
    replaced: dict[str, list[str]] = {}
    known = table.orders_seen(
        lens, {name: each for name, each in table.fight.orders.items() if name in names}
    )
    for name in names:
        if not lens.sees(name):
            raise NotAllowed("That character is in the referee's hands for now.")
        who = seen.combatants[lens.shown(name)]
        order = build(who, seen)
        check_order(seen, who.name, order)
        real = lens.real_order(name, order)
        earlier = table.fight.orders.get(name)
        ruling = earlier.ruling if earlier and is_same_deed(earlier, real) else None
        table.fight.orders[name] = replace(real, ruling=ruling)
        if table.charmed(name) and not table.refereed:
            table.state.told[name] = real
        if (old := known.get(who.name)) and describe(old) != describe(order):
            replaced.setdefault(describe(old), []).append(who.name)
        breaks_parley |= seen.parley and is_hostile(who, order, table.encounter.rules)
        if len(names) > _EACH_IN_FULL:
            alike.setdefault(describe(order), []).append(who.name)
        elif needs_ruling(who, order):
            lines += ruling_awaited(who.name, replace(order, ruling=ruling))
        else:
            dex = who.sheet.dex if lens.knows(name) else None
            coming = forecast(seen, who.name, order)
            lines += confirmation(who.name, order, coming, dex) + cautions(lens, seen, who, order, coming)
    lines += [f"✅ **{escape(listing(group))}** will {escape(words)}." for words, group in alike.items()]
    lines += [replaced_line(words, group if len(names) > 1 else ()) for words, group in replaced.items()]
    lines += [BREAKS_THE_PARLEY] * breaks_parley

    table.state.just_resolved = False
    schedule.review(table, restart_grace=True)
    if table.unruled() and not was_held and not table.refereed:
        await call_referee(table, "⚖️ An order waits for the referee's ruling.")
    elif table.held_up() and not was_held_up:
        await call_referee(table, steps.HELD_UP)
    elif steps.is_deserted(table) and table.all_in() and not (was_all_in or table.refereed):
        await call_referee(
            table, "All orders are in, but the clock is paused. `/encounter resume` restarts it."
        )
    timing = table.clock_lines() if schedule.runs(table) else []
    if table.state.clock.grace is not None and not was_ready:
        await table.post(pack(["All orders are in.", *timing]))
    elif was_talking and table.state.clock.ends:
        await table.post(pack(["An order has been given, so the round's time begins.", *timing]))
    await table.save()
    return pack(lines + timing)
