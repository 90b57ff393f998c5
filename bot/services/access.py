"""A fight with its players: loading it, who may do what at it, and how each of them sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.render.board import board_posts
from bot.render.field import Board, Timing, clock_lines
from bot.render.posts import Post
from bot.services.shelf import Shelf
from bot.services.transactions import BoardEdit, Context, NotAllowed, Stale
from bot.store import boards, characters, fights
from bot.store.records import Fight, Seat, State
from core.common.errors import Refusal
from core.engine.abilities.powers import unasked
from core.engine.abilities.repertoire import needs_ruling
from core.engine.ending import is_contested, recovering
from core.engine.formation import has_no_way_out
from core.engine.lookahead import look_ahead
from core.model.ability import Ability
from core.model.encounter import Encounter, Question
from core.model.orders import Order
from core.model.rules import Rules
from core.model.sheet import SIDES, Side
from core.records.record import Entry
from core.secrecy import Lens, Secrecy
from core.tables.notation import Notation

SECRETS_LAST = "-# Those secrets hold in later fights here too, until `/referee secrets` changes them."


class NoFight(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "There is no fight in this channel. /encounter start begins one, and /undo reopens the last."
        )


@dataclass(slots=True)
class Table:
    ctx: Context
    fight: Fight
    seats: dict[str, Seat]

    @property
    def state(self) -> State:
        return self.fight.state

    @property
    def encounter(self) -> Encounter:
        return self.fight.encounter

    @property
    def notation(self) -> Notation:
        return Notation(self.encounter.rules, self.state.display.ascending)

    @property
    def refereed(self) -> bool:
        """Whether the caller is one of its referees."""
        return self.ctx.caller.user_id in self.fight.referees

    @property
    def between(self) -> bool:
        """Whether it is the party between fights, and no fight."""
        return self.fight.id < 0

    def settle(self, entry: Entry, after: Encounter) -> Encounter:
        """What the table makes of a step that the core has played."""
        return after

    def public(self) -> Lens:
        return self._lens(referee=False)

    def callers(self) -> Lens:
        return self._lens(referee=self.refereed)

    def _lens(self, *, referee: bool) -> Lens:
        now = self.state.now
        return Lens(
            now.encounter, self.state.secrecy, referee=referee, veiled=now.veiled, characters=now.characters
        )

    def contested(self) -> bool:
        return is_contested(self.encounter)

    def mine(self) -> list[str]:
        return [name for name, seat in self.seats.items() if seat.played_by(self.ctx.caller.user_id)]

    def charmed(self, name: str) -> bool:
        return self.encounter.combatants[name].charmer is not None

    def commanded(self) -> list[str]:
        """Those whom the caller orders as a player: their characters who are not charmed, then whom these charmed."""
        own = [name for name in self.mine() if not self.charmed(name)]
        return own + [who.name for who in self.encounter.combatants.values() if who.charmer in own]

    def at_hand(self) -> list[str]:
        """Those of `commanded` that the caller need not name. A character that they have lent is the borrower's."""
        user, everyone = self.ctx.caller.user_id, self.encounter.combatants
        own = [name for name, seat in self.seats.items() if seat.player == user]
        return [name for name in self.commanded() if (everyone[name].charmer or name) in own]

    def orders_seen(self, lens: Lens, orders: Mapping[str, Order]) -> dict[str, Order]:
        """What a player told a charmed monster is no secret. What the referee tells it is."""
        told = [
            name
            for name, order in self.state.told.items()
            if name in orders and self.charmed(name) and replace(orders[name], ruling=None) == order
        ]
        return lens.orders(orders, told)

    def undeclared(self) -> list[str]:
        encounter = self.encounter
        return [
            name
            for name in self.seats
            if name not in self.fight.orders
            and not self.charmed(name)
            and not encounter.combatants[name].down
            and encounter.combatants[name].side != encounter.surprised
            and not encounter.result
        ]

    def missing(self) -> list[str]:
        """The characters whom the round waits for."""
        everyone = self.encounter.combatants
        return [
            name
            for name in self.undeclared()
            # One who is hidden among the foes takes orders only from the referee.
            if not (self.seats[name].away or (everyone[name].hidden and everyone[name].side == "foes"))
        ]

    def missing_players(self) -> list[int]:
        return list(dict.fromkeys(self.seats[name].player for name in self.missing()))

    def only_waits(self) -> bool:
        """Whether nobody can declare for now, the players' characters being surprised, or down and soon up again."""
        encounter = self.encounter
        if self.missing() or self.fight.orders or encounter.parley or not self.contested():
            return False
        idle = [who for side in SIDES for who in recovering(encounter, side)]
        idle += [
            who for who in encounter.combatants.values() if who.side == encounter.surprised and not who.down
        ]
        return any(who.name in self.seats and not self.seats[who.name].away for who in idle)

    def talking(self) -> bool:
        """Whether this is a parley in which nobody in sight has an order.

        If the clock began with an order for a hidden monster, it would warn the players of an ambush.
        """
        everyone = self.encounter.combatants
        return self.encounter.parley and all(
            everyone[name].hidden and name not in self.seats for name in self.fight.orders
        )

    def all_in(self) -> bool:
        return (bool(self.fight.orders) and not (self.missing() or self.talking())) or self.only_waits()

    def deeds(self) -> list[str]:
        """Those whose orders only the referee can play: free text, or a spell or an item that has no line."""
        everyone = self.encounter.combatants
        return [name for name, order in self.fight.orders.items() if needs_ruling(everyone[name], order)]

    def unruled(self) -> list[str]:
        orders, everyone = self.fight.orders, self.encounter.combatants
        return [name for name in self.deeds() if not (orders[name].ruling or everyone[name].down)]

    def awaiting_ruling(self) -> list[str]:
        """Those with an order, or a power or a spell that came up, which the referee has yet to rule on."""
        return list(dict.fromkeys(self.unruled() + [each.who for each in self.encounter.questions]))

    def foreseen(self) -> list[Question]:
        """The powers that the rules cannot play and that may come up in this round, once for all who are alike."""
        encounter = self.encounter
        found: dict[tuple[str, Ability], Question] = {}
        for who in encounter.combatants.values() if not encounter.result else ():
            if who.sheet.powers and not who.down and who.side != encounter.surprised:
                for power in unasked(who):
                    found.setdefault((who.sheet.name, power), Question(who.name, power.text or power.name))
        return list(found.values())

    def held(self) -> bool:
        """Whether the clock waits for the referee."""
        return bool(self.awaiting_ruling() or self.foreseen())

    def held_up(self) -> bool:
        """Whether the round would be played by now, but for a power that is foreseen."""
        return self._is_due() and bool(self.foreseen())

    def _is_due(self) -> bool:
        clock = self.state.clock
        return bool(clock.overdue or (clock.early and not clock.paused and self.all_in()))

    async def shelf(self) -> Shelf:
        return await Shelf.of(self.ctx, self.fight.guild_id, self.fight.referees)

    def board(self, lens: Lens) -> Board:
        encounter = self.encounter
        missing = self.missing()
        return Board(
            fight=self.fight.id,
            turn=self.state.turn,
            round=encounter.round,
            figures=lens.figures(),
            over=encounter.result is not None,
            orders=self.orders_seen(lens, self.fight.orders),
            missing=[lens.shown(name) for name in missing if lens.sees(name)],
            away=[lens.shown(name) for name in self.undeclared() if name not in missing and lens.sees(name)],
            surprised=encounter.surprised,
            frontage=encounter.frontage,
            timing=self.timing(),
            unruled=[lens.shown(name) for name in self.unruled() if lens.sees(name)],
            hazards=lens.hazards(),
            parley=encounter.parley,
            cornered=self._cornered(lens),
            notation=self.notation,
        )

    def _cornered(self, lens: Lens) -> list[Side]:
        if not (self.encounter.cornered or any(who.behind for who in self.encounter.combatants.values())):
            return []
        round = look_ahead(lens.encounter())
        return [side for side in SIDES if any(has_no_way_out(round, who) for who in round.up[side].values())]

    def timing(self) -> Timing:
        clock = self.state.clock
        # A foreseen power, or a hidden monster's deed, is a secret for as long as it costs the table no time.
        awaited, everyone = self.awaiting_ruling(), self.encounter.combatants
        in_sight = any(name in self.seats or not everyone[name].hidden for name in awaited)
        waiting = in_sight or self.held_up() or (bool(awaited) and self._is_due())
        talking = self.talking() and bool(clock.deadline or clock.early)
        return Timing(clock.ends, clock.grace, clock.early, clock.paused, waiting, talking)

    def clock_lines(self) -> list[str]:
        return clock_lines(self.timing())

    def check_referee(self) -> None:
        if not self.refereed:
            raise NotAllowed(
                "Only this fight's referee can do that. If the referee has left, someone with Manage Channels "
                "can /referee takeover."
            )

    def check_fresh(self) -> None:
        """Refuse a button or command that was meant for a round which is past."""
        caller, state = self.ctx.caller, self.state
        now = "The fight is over" if self.encounter.result else f"It is now round {self.encounter.round}"
        if caller.pressed and caller.pressed != (self.fight.id, state.turn):
            raise Stale(f"That button is out of date. {now}: use the latest report, or /encounter status.")
        if caller.asked_at < state.turned_at:
            raise Stale(
                f"The fight moved on just as you sent that. {now}: look again, and resend it if you mean it."
            )

    async def post(self, posts: list[Post]) -> None:
        await self.ctx.post(self.fight.guild_id, self.fight.channel_id, posts)

    def board_posts(self, *, ping: bool = True) -> list[Post]:
        """The public board."""
        display, lens = self.state.display, self.public()
        board = self.board(lens)
        posts = board_posts(board, self._awaited(lens, board), plain=display.plain, picture=display.picture)
        for post in () if ping else posts:
            post.pings = []
        return posts

    def _awaited(self, lens: Lens, board: Board) -> dict[int, list[str]]:
        """The players who have yet to declare. One who has declared for some characters has the others named."""
        seen: dict[int, list[str]] = {}
        for name, seat in self.seats.items():
            if lens.sees(name):
                seen.setdefault(seat.player, []).append(lens.shown(name))
        partly = {player for player, names in seen.items() if board.orders.keys() & names}
        return {
            player: [name for name in seen[player] if name in board.missing] if player in partly else []
            for player in self.missing_players()
        }

    async def save(self, *, new_board: bool = False) -> None:
        """`new_board` says that the first board of a turn has just gone into the outbox, and so needs no edit."""
        sql, fight = self.ctx.sql, self.fight
        await fights.save(sql, fight)
        self.ctx.due = self.state.clock.due
        if self.encounter.result:
            return
        if new_board:
            await boards.note_queued(sql, fight.id, self.state.turn)
        elif board := await boards.note_change(sql, fight.id, self.state.turn):
            # The use case may have changed who plays whom.
            saved = await table_of(self.ctx, fight)
            self.ctx.boards[fight.id] = BoardEdit(board, fight.channel_id, saved.board_posts())


async def table_of(ctx: Context, fight: Fight) -> Table:
    return Table(ctx, fight, await characters.seats(ctx.sql, fight))


async def find_table(ctx: Context) -> Table | None:
    found = await fights.open_with_seats(ctx.sql, ctx.caller.channel_id)
    return Table(ctx, *found) if found else None


async def open_table(ctx: Context, *, referee: bool = False, fresh: bool = False) -> Table:
    table = await find_table(ctx)
    if table is None:
        if ctx.caller.pressed:
            raise Stale("That button belongs to a fight that is over. Start another with /encounter start.")
        await check_not_elsewhere(ctx)
        raise NoFight
    if referee:
        table.check_referee()
    if fresh:
        table.check_fresh()
    return table


async def check_not_elsewhere(ctx: Context) -> None:
    """With no fight here, a player may have meant one in a thread of the same channel."""
    party = await characters.party(ctx.sql, ctx.caller.party_id)
    own = [each for each in party if each.seat.played_by(ctx.caller.user_id)]
    away = [each.sheet.name for each in own if each.fight_id is not None]
    if away and not any(each.free for each in own):
        raise Refusal(f"There is no fight here. {away[0]}'s is in another place: /fights links to it.")


async def latest_table(ctx: Context) -> Table:
    """The channel's fight, open or over."""
    fight = await fights.latest_in(ctx.sql, ctx.caller.channel_id)
    if fight is None:
        raise NoFight
    return await table_of(ctx, fight)


async def channel_rules(ctx: Context) -> Rules:
    """What a new fight here would begin with."""
    return (await fights.settings_of(ctx.sql, ctx.caller.party_id)).rules


async def notation_here(ctx: Context) -> Notation:
    """The running fight's, or else the channel's."""
    if fight := await fights.open_in(ctx.sql, ctx.caller.channel_id):
        return Notation(fight.encounter.rules, fight.state.display.ascending)
    settings = await fights.settings_of(ctx.sql, ctx.caller.party_id)
    return Notation(settings.rules, settings.display.ascending)


async def keeps_party(ctx: Context) -> bool:
    """Whether the caller has a say over the whole party: its referee, or a manager of the channel."""
    return ctx.caller.manages_channel or ctx.caller.user_id in (
        await fights.keepers(ctx.sql, ctx.caller.party_id) or ()
    )


async def check_may_set_up(ctx: Context) -> None:
    """Until a channel has a referee, anyone may set it up."""
    keepers = await fights.keepers(ctx.sql, ctx.caller.party_id)
    if keepers is not None and not (ctx.caller.manages_channel or ctx.caller.user_id in keepers):
        raise NotAllowed("Only this channel's referee, or someone with Manage Channels, can change that.")


async def table_to_change(ctx: Context, for_channel: bool = False) -> Table | None:
    """The running fight, which takes its referee; or `None` for the channel, which takes its keeper."""
    table = None if for_channel else await find_table(ctx)
    if table:
        table.check_referee()
    else:
        await check_may_set_up(ctx)
    return table


async def keep_secrecy(ctx: Context, secrecy: Secrecy) -> bool:
    """Make a fight's secrecy that of later ones, unless the caller referees only that fight. Gives whether it is."""
    caller = ctx.caller
    referees = await fights.channel_referees(ctx.sql, caller.party_id)
    if referees and caller.user_id not in referees and not caller.manages_channel:
        return False
    settings = await fights.settings_of(ctx.sql, caller.party_id)
    await fights.save_settings(ctx.sql, caller.guild_id, caller.party_id, replace(settings, secrecy=secrecy))
    return True
