"""Takes a fight one step on: through the core, into the journal, out to the channel."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from bot.render.approach import Played, approach_posts
from bot.render.board import ending_posts, referee_call
from bot.render.markup import escape
from bot.render.posts import GOLD, Card, Post, pack
from bot.render.report import Notice, change_lines, round_posts
from bot.services import renaming
from bot.services.access import Table
from bot.services.clock import schedule
from bot.services.clock.empty_rounds import is_empty
from bot.services.experience import earnings, levels_due
from bot.services.limits import EMPTY_EVENTS, EMPTY_ROUNDS, STEPS_A_FIGHT
from bot.services.plans import orders_for_the_round
from bot.services.shelf import kept_sheet
from bot.store import characters, interludes, journal
from bot.store.records import Snapshot, State
from core.campaign.carrying import body_after
from core.common.errors import Overfull, Refusal
from core.model.effects import Effect, End
from core.model.encounter import DEAD, Combatant, Encounter
from core.model.events import Change, Event
from core.model.orders import Order
from core.model.status import StatusKind
from core.records.record import Entry
from core.records.revision import REVISION
from core.release import RELEASE
from core.secrecy import veil, veil_hazards
from core.tables.conditions import BYSTANDER

SILENT_ROUNDS = 2
STALLED = "Nobody is left to declare, so the round waits for the referee's `/round`."
HELD_UP = "⚖️ The round is ready, and waits for the referee."


def new_seed() -> str:
    return secrets.token_hex(16)


def is_deserted(table: Table) -> bool:
    """Whether its clock has paused because nobody declared."""
    return table.state.clock.paused and table.state.clock.silent_rounds >= SILENT_ROUNDS


def journal_is_full(table: Table) -> bool:
    return not table.between and table.state.entries - table.state.notes >= STEPS_A_FIGHT


async def record(
    table: Table, entry: Entry, public: Sequence[Event] = (), before: Snapshot | None = None
) -> None:
    if entry.kind != "note" and journal_is_full(table) and End() not in entry.effects:
        raise Refusal(f"This fight's journal is full at {STEPS_A_FIGHT} steps. End it, and start another.")
    entry.at = datetime.fromtimestamp(table.ctx.now, UTC).isoformat(timespec="seconds")
    entry.release = RELEASE
    entry.seed = len(table.state.seeds) - 1
    await journal.append(
        table.ctx.sql, table.fight, table.ctx.caller.user_id or None, entry, list(public), before
    )


async def jot(table: Table, text: str, *, secret: bool = False) -> None:
    """Journal a note. Players cause these too, so they are counted apart, and too many stop nothing."""
    if table.between or table.state.notes < STEPS_A_FIGHT:
        table.state.notes += 1
        await record(table, Entry("note", note=text, secret=secret))


async def note(
    table: Table, text: str, announcement: Sequence[str] | None = None, pings: Sequence[int] = ()
) -> None:
    """Journal and announce something that is not a move in the game. `text` must name no user."""
    await jot(table, text)
    table.state.just_resolved = False
    await table.post(pack([escape(text)] if announcement is None else announcement, pings=pings))


async def move_on(table: Table, after: Snapshot, *, reopened: bool = False) -> None:
    """Make `after` the present, and keep the saved party in step with it."""
    sql, before = table.ctx.sql, table.state.now
    table.state.now = after
    if after.encounter.result:
        # A character deleted during the fight is no change since its end, and must not bar an undo.
        after.characters = {name: row for name, row in after.characters.items() if name in table.seats}
        table.state.interlude_entries = await interludes.last_entry(sql, table.fight.party_id)
        await _hand_over(table)
    old, new = before.encounter.combatants, after.encounter.combatants
    changed = {
        row_id: kept_sheet(new[name], table.encounter.rules)
        for name, row_id in after.characters.items()
        if name in new and (name not in old or _sheet_differs(old[name], new[name]))
    }
    was = {row: old[name].sheet.name for name, row in before.characters.items() if name in old}
    await renaming.follow_in_party(
        table,
        {was[row]: sheet.name for row, sheet in changed.items() if was.get(row, sheet.name) != sheet.name},
    )
    await characters.save_sheets(sql, changed)
    if after.encounter.result or reopened or after.characters != before.characters:
        await characters.seat_in(
            sql, table.fight.id, () if after.encounter.result else after.characters.values()
        )
        table.seats = await characters.seats(sql, table.fight)


async def _hand_over(table: Table) -> None:
    """After the fight, a lasting condition is as secret as it was, and one just dead of poison can be revived."""
    sql, fight, now = table.ctx.sql, table.fight, table.state.now
    lasting = [
        (name, each) for name in now.characters for each in now.encounter.combatants[name].sheet.conditions
    ]
    secret = [each for each in lasting if each in now.veiled]
    dead = [name for name in now.characters if now.encounter.combatants[name].down == DEAD]
    state = await interludes.state_of(sql, fight.party_id)
    bodies = {name: body_after(now.encounter.combatants[name], now.encounter.round) for name in dead}
    if state is None:
        if not (secret or any(each.statuses for each in bodies.values())):
            return
        state = State(
            Snapshot(Encounter()), now.encounter.rules, [new_seed()], entries=table.state.interlude_entries
        )
    if now.encounter.round > 1:  # it is too late for those who died before the fight
        for who in state.now.encounter.combatants.values():
            who.take(StatusKind.POISONED)
    state.now.characters |= now.characters
    state.now.encounter.combatants |= bodies
    state.now.veiled = (*(each for each in state.now.veiled if each not in lasting), *secret)
    await interludes.save(sql, fight.guild_id, fight.party_id, state)


def _sheet_differs(old: Combatant, new: Combatant) -> bool:
    return old.hp != new.hp or old.earned != new.earned or old.sheet != new.sheet


def turn_over(table: Table) -> None:
    """Make every button and every command on its way stale."""
    table.state.turn += 1
    table.state.turned_at = table.ctx.now


async def post_field(
    table: Table,
    events: Sequence[Event] = (),
    lead: Sequence[str] = (),
    *,
    after: Sequence[Post] = (),
    call_referee: bool = False,
    ping: bool = True,
) -> None:
    """What is said once, the `lead` and a call for the referee, is kept out of the board, which is edited."""
    display, over = table.state.display, table.encounter.result is not None
    referees = table.fight.referees if call_referee else []
    call = referee_call(referees, over=over)
    if over:
        earned = await earnings(table)
        notice = Notice([*lead, *earned.lines, *call], [*earned.pings, *referees])
        board = table.board(table.public())
        posts = ending_posts(board, events, notice, plain=display.plain, picture=display.picture)
    else:
        posts = pack([*lead, *call], pings=referees) + table.board_posts(ping=ping)
    await table.post([*after, *posts])


def _play(table: Table, entry: Entry) -> Encounter:
    """Play a step, and fill in its entry. Gives the fight afterwards."""
    now = table.state.now
    if now.revision not in ("", REVISION):
        entry.before = now.encounter
    return table.settle(entry, entry.play(now.encounter, table.state.seeds[-1]))


async def make_change(
    table: Table,
    effects: Sequence[Effect],
    *,
    secret: bool = False,
    joining: Mapping[str, int] | None = None,
    orders: dict[str, Order] | None = None,
    opening: bool = False,
) -> tuple[list[Event], list[Event]]:
    """Apply and journal the referee's effects. Gives the events, and those that the players may see."""
    before = table.state.now
    entry = Entry("change", effects=tuple(effects), secret=secret)
    encounter = _play(table, entry)
    events = entry.events
    seated = {**before.characters, **(joining or {})}
    given = before.orders if orders is None else orders
    # An order does not outlast the charm under which it was given, nor the freedom.
    names = renaming.new_names(effects)
    charmers = {name: before.encounter.combatants[name].charmer for name in given}
    freed = [
        name
        for name, charmer in charmers.items()
        if encounter.combatants[names.get(name, name)].charmer != names.get(charmer or "", charmer)
    ]
    veiled = veil(before.veiled, events, secret=secret)
    veiled = veil_hazards(veiled, before.encounter, encounter, secret=secret)
    hazards = table.public().hazards() if before.encounter.hazards else []
    after = replace(
        before,
        encounter=encounter,
        characters=seated,
        orders={name: order for name, order in given.items() if name not in freed},
        veiled=veiled,
        revision=entry.revision,
    )
    await move_on(table, renaming.follow(table.state, after, names))
    lens = table.public()
    public = lens.events(event for event in events if not secret or event.kind == "outcome")
    if lens.hazards() == hazards:  # any that changed is a secret one
        public = [event for event in public if not (isinstance(event, Change) and event.stat == "hazards")]
    await record(table, entry, public, None if opening else before)
    table.state.just_resolved = False
    if encounter.result:
        turn_over(table)
    return events, public


async def change(
    table: Table,
    effects: Sequence[Effect],
    *,
    secret: bool = False,
    joining: Mapping[str, int] | None = None,
    orders: dict[str, Order] | None = None,
    then_play: bool = True,
) -> list[Event]:
    """Make a change, announce it unless it is secret, play any empty rounds that follow, and save."""
    was, before = table.timing(), table.encounter
    events, public = await make_change(table, effects, secret=secret, joining=joining, orders=orders)
    schedule.review(table)
    now, over = table.timing(), table.encounter.result is not None
    lens = table.public()
    apart = [lens.shown(name) for name, who in table.encounter.combatants.items() if who.down == BYSTANDER]
    lines = change_lines(public, table.notation, apart)
    plays_on = then_play and is_empty(table)
    if not (over or plays_on) and (now.deadline, now.resolves, now.talking) != (
        was.deadline,
        was.resolves,
        was.talking,
    ):
        lines += table.clock_lines()
    title = "Between fights" if table.between else "Joining the fight" if joining else "The referee"
    await table.post(pack(cards=[Card(title, lines, GOLD)], plain=table.state.display.plain) if lines else [])
    if not secret:
        due = levels_due(table, before)
        await table.post(pack(due.lines, pings=due.pings))
    if over:
        await post_field(table, public)
    if not (plays_on and await play_on(table)):
        await table.save()
    return events


async def _take_round(table: Table) -> tuple[list[Event], Played]:
    """Play and journal one round. Gives its events, and the round as the players saw it."""
    before = table.state.now
    number, orders, unordered = before.encounter.round, orders_for_the_round(table), table.undeclared()
    entry = Entry("round", orders=orders)
    encounter = _play(table, entry)
    events = entry.events
    declared = before.last_declared | dict.fromkeys(before.orders, number)
    veiled = veil(before.veiled, events, secret=False)
    await move_on(
        table,
        Snapshot(
            encounter,
            last_orders=before.last_orders | before.orders,
            last_declared=declared,
            characters=before.characters,
            veiled=veiled,
            revision=entry.revision,
        ),
    )
    lens = table.public()
    public = lens.events(events)
    await record(table, entry, public, before)
    turn_over(table)
    table.state.just_resolved, table.state.clock.undone = True, False
    marks = {lens.shown(name): "default orders" for name in unordered}
    marks |= {
        name: "standing orders" for name, order in lens.orders(orders).items() if order.source == "standing"
    }
    talking = before.encounter.parley and encounter.parley
    return events, Played(number, public, {} if talking else marks, lens.figures())


async def _take_empty_rounds(table: Table, so_far: int = 0) -> tuple[list[Event], list[Played]]:
    """`so_far` is the number of events in the round that they follow."""
    events: list[Event] = []
    rounds: list[Played] = []
    with suppress(Overfull):  # that round waits for the clock, or for `/round`
        while len(rounds) < EMPTY_ROUNDS and so_far + len(events) < EMPTY_EVENTS:
            if journal_is_full(table) or not is_empty(table):
                break
            happened, played = await _take_round(table)
            events += happened
            rounds.append(played)
    return events, rounds


async def _report(
    table: Table, full: Played | None, empty: Sequence[Played], lead: Sequence[str] = (), *, by_hand: bool
) -> None:
    """Start the next round's time, post the rounds that were played and then the field, and save."""
    plain = table.state.display.plain
    posts = (
        round_posts(
            full.number, full.events, full.marks, plain=plain, notation=table.notation, figures=full.figures
        )
        if full
        else []
    )
    posts += approach_posts(empty, table.public().figures(), plain=plain) if empty else []
    schedule.restart(table, schedule.LEAD_AFTER_A_ROUND)
    stalled = schedule.stalled(table)
    needed = bool(lead) or ((stalled or bool(table.encounter.questions) or table.held_up()) and not by_hand)
    events = [event for each in (full, *empty) if each for event in each.events]
    await post_field(table, events, [*lead, *[STALLED] * stalled], after=posts, call_referee=needed)
    await table.save(new_board=True)


async def play_round(table: Table, *, by_hand: bool) -> list[Event]:
    """Play the round, and any empty ones that follow it."""
    clock = table.state.clock
    silent = (
        0
        if by_hand or table.fight.orders
        else clock.silent_rounds + (not (table.only_waits() or is_empty(table)))
    )
    events, played = await _take_round(table)
    clock.silent_rounds = silent
    deserted = silent >= SILENT_ROUNDS and not table.encounter.result
    clock.paused |= deserted
    later, empty = await _take_empty_rounds(table, len(events))
    lead = [f"Nobody has declared for {SILENT_ROUNDS} rounds, so the clock is paused."] if deserted else []
    await _report(table, played, empty, lead, by_hand=by_hand)
    return events + later


async def play_on(table: Table) -> bool:
    """Play straight through the rounds in which no player has a choice. Gives whether there were any."""
    _, empty = await _take_empty_rounds(table)
    if empty:
        await _report(table, None, empty, by_hand=False)
    return bool(empty)
