"""Orders without typing: repeat the last one, or give one whole order with a button."""

from dataclasses import replace

from bot.render.markup import escape
from bot.render.orders import describe
from bot.render.posts import Button, Post, button, pack
from bot.services.access import Table, open_table
from bot.services.actors import check_not_charmed, check_not_lent, none_can_act
from bot.services.orders import give, is_legal
from bot.services.panel.actions import key_of
from bot.services.transactions import Context, NotAllowed, Stale
from core.engine.legality import offers
from core.engine.lookahead import look_ahead
from core.engine.parley import is_hostile
from core.engine.registry import action_type
from core.model.encounter import Combatant, Encounter
from core.model.orders import Order
from core.tactics.defaults import default_order
from core.tactics.standing import standing_orders


def able_to_act(table: Table) -> list[str]:
    """The caller's characters who can act and whom they have charmed, those without an order first."""
    mine, lens = table.at_hand(), table.callers()
    if not mine:
        check_not_lent(table)
        check_not_charmed(table, table.mine())
        raise NotAllowed(
            "You have no character in this fight. /character add makes one, and /encounter add brings it in. "
            "A referee gives orders under Referee."
        )
    everyone = table.encounter.combatants
    able = [name for name in mine if not everyone[name].down and lens.sees(name)]
    if not able:
        raise none_can_act(table, mine)
    return sorted(able, key=lambda name: name in table.fight.orders)


async def repeat(ctx: Context, only: str | None = None) -> list[Post]:
    """Each character's last order again or, where that cannot be, what it would do with none."""
    table = await open_table(ctx, fresh=True)
    lens, able = table.callers(), [only] if only else able_to_act(table)
    last = table.orders_seen(lens, table.state.now.last_orders)
    # One who is charmed and has had no order is left to fight as it sees fit.
    able = [name for name in able if not table.charmed(name) or lens.shown(name) in last] or able

    changed: list[str] = []

    def again(who: Combatant, seen: Encounter) -> Order:
        order = last.get(who.name)
        if (
            order
            and action_type(order.do).repeats
            and not (order.do == "hold" and who.engaged)  # it may have been only for want of anything to do
            and not (seen.parley and is_hostile(who, order, table.encounter.rules))
        ):
            # A friend who is held may still need the cure.
            standing = {
                name for name, each in seen.combatants.items() if not each.down or each.side == who.side
            }
            order = replace(
                order, then=None, say=None, charge=False, next=order.next if order.next in standing else None
            )
            for each in (order, replace(order, target=order.next, next=None)):
                if (
                    set(each.names()) <= standing
                    and (each.target or not order.target)
                    and is_legal(seen, who, each)
                ):
                    return each
            changed.append(
                f"-# {escape(who.name)}'s last order, to {escape(describe(order))}, "
                "no longer fits, so this is the obvious thing instead."
            )
        if seen.parley:
            return Order("hold")
        seat = table.seats.get(lens.real(who.name))
        # It spends nothing, since to be told what a spell would work on gives secrets away.
        wishes = {who.name: replace(seat.standing, spend=())} if seat and seat.standing else {}
        wished = standing_orders(seen, wishes)
        fallback = replace(wished.get(who.name) or default_order(look_ahead(seen), who), source="own")
        return fallback if is_legal(seen, who, fallback) else Order("hold")

    # One tap must not overwrite a considered order.
    given = table.orders_seen(lens, table.fight.orders)
    kept = [
        f"✅ **{escape(shown)}** keeps the order already given: {escape(describe(given[shown]))}"
        for shown in map(lens.shown, able)
        if shown in given
    ]
    waiting = [name for name in able if lens.shown(name) not in given]
    posts = await give(table, waiting, again) if waiting else []
    return pack([*(line for post in posts for line in post.content.split("\n")), *changed, *kept])


def _key(who: Combatant, order: Order) -> str:
    """Stands for an order in a button's id. It is made only of what the presser can see."""
    return key_of(who.name, order.do, order.target, order.weapon, order.spell, order.to, order.charge)


def order_button(table: Table, label: str, kind: str, who: Combatant, order: Order) -> Button:
    """`order` is one that the engine offers in the menu of that `kind`."""
    return button(label, "order", table.fight.id, table.state.turn, f"{kind}.{_key(who, order)}")


def chosen(table: Table, argument: str) -> tuple[str, Order]:
    """The order that such a button stands for, after the true name of whom it is for."""
    kind, _, key = argument.partition(".")
    lens = table.callers()
    seen = lens.encounter()
    offered = {
        _key(seen.combatants[lens.shown(name)], order): (name, order)
        for name in able_to_act(table)
        for _, order, _ in offers(seen, seen.combatants[lens.shown(name)], kind)
    }
    if key not in offered:
        raise Stale("That choice is no longer open to you.")
    return offered[key]
