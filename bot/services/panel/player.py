"""The panel for orders: choose an action, then its targets. All that it remembers is in its ids."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.render import panel
from bot.render.markup import escape
from bot.render.orders import describe
from bot.render.posts import Button, Choice, Form, Menu, Post, button, control_id, pack
from bot.services import order_buttons
from bot.services.access import Table, open_table
from bot.services.cautions import catch_of, emptied_hand
from bot.services.limits import DEED, SPEECH, one_line
from bot.services.orders import give
from bot.services.panel.actions import NOBODY, Action, Options, key_of
from bot.services.transactions import Context, NotAllowed, Stale
from core.common.errors import Malformed
from core.model.encounter import Encounter
from core.model.orders import Order

_QUICK_TARGETS = 3
_PLACE = re.compile(r"(who|action|target)\.(\w*)\.(\w*)\.([0-9]{1,3})")
_NO_LONGER = "That choice is no longer open to you."


@dataclass(frozen=True, slots=True)
class Place:
    """Where in the panel somebody is: keys for whose order it is and for the action, and the page of one menu."""

    menu: str = "action"
    who: str = ""
    action: str = ""
    page: int = 0

    def __str__(self) -> str:
        return f"{self.menu}.{self.who}.{self.action}.{self.page}"

    def page_of(self, menu: str) -> int:
        return self.page if menu == self.menu else 0


class Panel:
    """For one of those whom the caller may order. With no key, it is the first who has no order."""

    def __init__(self, table: Table, who: str = "") -> None:
        self.table, self.lens = table, table.callers()
        self.names = _orderable(table, who)
        name = next((each for each in self.names if not who or self._key(each) == who), None)
        if name is None:
            raise NotAllowed("That character is not yours to command now.")
        self.name, self.shown, self.key = name, self.lens.shown(name), self._key(name)
        self.orders = table.orders_seen(self.lens, table.fight.orders)
        seen, given = self.lens.encounter(), self.orders.get(self.shown)
        self.options = Options(seen, seen.combatants[self.shown], given)
        self.figures = {each.name: each for each in self.lens.figures()}

    def _key(self, name: str) -> str:
        return key_of(self.lens.shown(name))

    def id(self, action: str, argument: object) -> str:
        return control_id(action, self.table.fight.id, self.table.state.turn, argument)

    def posts(self, place: Place, said: Sequence[str] = (), *, headed: bool = True) -> list[Post]:
        """`said` is the answer to the last tap."""
        actions, chosen = self.options.actions(), self.options.find(place.action)
        refusal = self.options.refusal(chosen) if chosen else None
        action = chosen if chosen and chosen.targets and not refusal else None
        menus = [self._who_menu(place)] if len(self.names) > 1 else []
        menus += [self._action_menu(place, actions, action)] if actions else []
        menus += [self._target_menu(place, action)] if action else []
        lines = [*said, *([""] if said and headed else []), *(self._heading() if headed else ())]
        if action:
            lines += emptied_hand(self.options.seen, self.options.who, action.order)
        elif not actions:
            lines.append(escape(self.options.refusal(Action("", Order("hold"))) or ""))
        elif headed and (why := refusal or self.options.why_no_spells()):
            lines.append(escape(why))
        elif place.action and not chosen:
            lines.append("There is no foe in sight.")
        posts = pack(lines, buttons=self._quick(action) if action else self._buttons(can_act=bool(actions)))
        posts[-1].menus = menus
        return posts

    def _heading(self) -> list[str]:
        given = self.options.given
        now = [f"-# Now: {escape(describe(given))}"] if given else []
        return [panel.heading(self.figures[self.shown], self.table.encounter.round), *now]

    def _who_menu(self, place: Place) -> Menu:
        rows = who_rows(self.table, self.names, self.name)
        id = self.id("panel", Place("who", self.key, place.action))
        return panel.paged_menu(id, self.shown, rows, place.page_of("who"))

    def _action_menu(self, place: Place, actions: Sequence[Action], chosen: Action | None) -> Menu:
        rows = [
            Choice(each.label + "…" * bool(each.targets), each.key, each.about, each is chosen)
            for each in actions
        ]
        id = self.id("panel", Place("action", self.key))
        words = chosen.label if chosen else "Change the order" if self.options.given else "Choose an action"
        return panel.paged_menu(id, words, rows, place.page_of("action"))

    def _target_menu(self, place: Place, action: Action) -> Menu:
        names, page = self.options.targets(action), place.page_of("target")
        shown = panel.on_page(len(names), page)
        # Marks are carried from page to page. On one page they would only stand in the way of a new choice.
        marked = self.aimed_at(action) if len(shown) < len(names) else []
        rows = [
            Choice(name, key_of(name), self._about(action, name) if index in shown else "", name in marked)
            for index, name in enumerate(names)
        ]
        id = self.id("panel", Place("target", self.key, action.key, page))
        words = "Choose one target or more" if action.several else "Choose a target"
        return panel.paged_menu(id, words, rows, page, several=action.several)

    @cached_property
    def _by_looks(self) -> Encounter:
        return self.lens.by_looks()

    def _about(self, action: Action, name: str) -> str:
        if name == NOBODY:
            return ""
        area = action.order.spell and not action.several
        caught = catch_of(self._by_looks, self.options.who, action.at([name]))[0] if area else []
        # Even dispel magic, which harms nobody, may take a friend's spell away.
        friends = [each for each in caught if self.figures[each].side == self.options.who.side]
        return panel.target_words(self.figures[name], self.figures[self.shown], caught, friends)

    def aimed_at(self, action: Action) -> list[str]:
        """The targets of the order that has been given, if it is this action for several."""
        given = self.options.given
        if not (
            given and action.several and (given.do, given.spell) == (action.order.do, action.order.spell)
        ):
            return []
        return [name for name in (given.target, *given.also) if name]

    def _quick(self, action: Action) -> list[Button]:
        """The nearest foes, so that to attack or parry one takes two taps."""
        if action.label not in ("Attack", "Parry") or self.name not in self.table.commanded():
            return []
        standing = [name for name in self.options.targets(action) if not self.figures[name].down]
        who, kind = self.options.who, action.order.do
        return [
            order_buttons.order_button(self.table, name, kind, who, action.at([name]))
            for name in standing[:_QUICK_TARGETS]
        ]

    def _buttons(self, *, can_act: bool) -> list[Button]:
        at, given = (self.table.fight.id, self.table.state.turn), self.options.given
        buttons = []
        if can_act and given:
            buttons.append(button("Say…", "say", *at, self.key))
        elif can_act and self.name in self.table.commanded():
            buttons.append(button("Repeat", "repeat", *at, self.key, style="primary"))
        buttons += [button("Improvise…", "deed", *at, self.key)] * can_act
        back = button("Referee", "referee", *at) if self.table.refereed else button("Status", "status", *at)
        return [*buttons, back]


def _orderable(table: Table, who: str) -> list[str]:
    """The caller's own. A referee who has chosen somebody else may order anyone."""
    if table.refereed and who and who not in map(key_of, table.at_hand()):
        return anyone(table)
    return order_buttons.able_to_act(table)


def anyone(table: Table) -> list[str]:
    """Whom the referee may order, monsters first."""
    standing = [name for name, who in table.encounter.combatants.items() if not who.down]
    return sorted(standing, key=lambda name: name in table.seats)


def who_rows(table: Table, names: Sequence[str], chosen: str | None = None) -> list[Choice]:
    lens = table.callers()
    orders = table.orders_seen(lens, table.fight.orders)
    return [
        Choice(
            shown, key_of(shown), describe(orders[shown]) if shown in orders else "no order", name == chosen
        )
        for name in names
        for shown in [lens.shown(name)]
    ]


def lines_of(posts: Sequence[Post]) -> list[str]:
    return [line for post in posts for line in post.content.split("\n")]


def _after(table: Table, name: str, answer: Sequence[Post]) -> list[Post]:
    """An order's confirmation, over the panel for the caller's next character who has none, or else for the same."""
    own = [each for each, seat in table.seats.items() if seat.player == table.ctx.caller.user_id]
    waiting = [each for each in table.missing() if each in own] if name in own else []
    following = next((each for each in waiting if table.callers().sees(each)), name)
    view = Panel(table, key_of(table.callers().shown(following)))
    return view.posts(Place(), lines_of(answer), headed=following != name)


async def _give(view: Panel, order: Order) -> list[Post]:
    return await give(view.table, [view.name], lambda who, seen: order)


async def show(ctx: Context, kind: str = "more", said: Sequence[str] = ()) -> list[Post]:
    """`kind` is that of the board's button: attack, parry or more."""
    view = Panel(await open_table(ctx, fresh=True))
    return view.posts(Place(action="" if kind == "more" else key_of(kind.capitalize())), said)


async def repeat(ctx: Context, who: str) -> list[Post]:
    """The board's button is for all the caller's characters, and a panel's for the one whose key is `who`."""
    name = Panel(await open_table(ctx, fresh=True), who).name if who else None
    answer = await order_buttons.repeat(ctx, name)
    table = await open_table(ctx)
    return _after(table, name or order_buttons.able_to_act(table)[0], answer)


async def choose(ctx: Context, argument: str) -> list[Post]:
    """For a button that is one whole order."""
    table = await open_table(ctx, fresh=True)
    name, order = order_buttons.chosen(table, argument)
    view = Panel(table, key_of(table.callers().shown(name)))
    return _after(table, name, await _give(view, order))


async def select(ctx: Context, argument: str, values: Sequence[str]) -> list[Post]:
    """For a choice from any of the panel's menus."""
    table = await open_table(ctx, fresh=True)
    found = _PLACE.fullmatch(argument)
    if not (found and values):
        raise Stale(_NO_LONGER)
    place = Place(found[1], found[2], found[3], int(found[4]))
    keys, turn_to = page_turned(values)
    if place.menu == "who" and keys:
        return Panel(table, keys[0]).posts(Place(action=place.action))
    view = Panel(table, place.who)
    if not keys:
        return view.posts(replace(place, page=turn_to or 0))
    action = view.options.find(keys[0] if place.menu == "action" else place.action)
    if action is None or (place.menu == "target" and not action.targets):
        raise Stale(_NO_LONGER)
    if not action.targets:
        return _after(table, view.name, await _give(view, action.order))
    if place.menu == "action":
        return view.posts(Place(action=action.key))
    answer = await _give(view, action.at(_targets(view, action, place.page, keys)))
    if turn_to is None:
        return _after(table, view.name, answer)
    return Panel(table, view.key).posts(replace(place, page=turn_to), lines_of(answer), headed=False)


def page_turned(values: Sequence[str]) -> tuple[list[str], int | None]:
    """The rows that were chosen, and any page that was asked for."""
    pages = [int(found[1]) for each in values if (found := re.fullmatch(panel.PAGE + "([0-9]{1,3})", each))]
    return [each for each in values if not each.startswith(panel.PAGE)], pages[0] if pages else None


def _targets(view: Panel, action: Action, page: int, keys: Sequence[str]) -> list[str]:
    """Those chosen, after any that were chosen on the menu's other pages."""
    known = {key_of(name): name for name in action.targets}
    if not set(keys) <= set(known) or (len(keys) > 1 and not action.several):
        raise Stale(_NO_LONGER)
    names, chosen = view.options.targets(action), [known[key] for key in keys]
    elsewhere = set(names) - {names[index] for index in panel.on_page(len(names), page)}
    return list(dict.fromkeys([*(name for name in view.aimed_at(action) if name in elsewhere), *chosen]))


async def deed_form(ctx: Context, who: str) -> Form:
    view = Panel(await open_table(ctx, fresh=True), who)
    given = view.options.given
    return panel.deed_form(view.id("deed", view.key), view.shown, DEED, (given and given.text) or "")


async def improvise(ctx: Context, who: str, text: str) -> list[Post]:
    view = Panel(await open_table(ctx, fresh=True), who)
    if not text.strip():
        raise Malformed("Write what the character tries.")
    return _after(view.table, view.name, await _give(view, Order("other", text=one_line(text, DEED, "That"))))


async def speech_form(ctx: Context, who: str) -> Form:
    view = Panel(await open_table(ctx, fresh=True), who)
    given = view.options.given
    return panel.speech_form(view.id("say", view.key), view.shown, SPEECH, (given and given.say) or "")


async def speak(ctx: Context, who: str, text: str) -> list[Post]:
    view = Panel(await open_table(ctx, fresh=True), who)
    if view.options.given is None:
        raise Stale(f"Give {view.shown} an order first. Speech goes with it.")
    words = one_line(text, SPEECH, "The speech")
    answer = await _give(view, replace(view.options.given, say=words or None))
    return _after(view.table, view.name, [*answer, *pack([f"💬 “{escape(words)}”"] if words else [])])
