"""Starting a fight, and ending it."""

from dataclasses import dataclass, replace

from bot.render.approach import played_through
from bot.render.markup import escape, mention
from bot.render.posts import Post, button, pack, say
from bot.render.report import change_lines
from bot.render.rules import rules_name
from bot.services import carrying, limits, steps
from bot.services.access import (
    SECRETS_LAST,
    Table,
    channel_rules,
    check_not_elsewhere,
    keep_secrecy,
    open_table,
)
from bot.services.clock import schedule
from bot.services.clock.controls import describe_pace
from bot.services.clock.deadlines import read_deadline
from bot.services.joining import add, enlist, rows_of
from bot.services.mustering import Foes, muster_foes
from bot.services.plans import plans_card
from bot.services.readings import echo
from bot.services.refereeing import PARLEY_HINT, parley_changes
from bot.services.referees import for_a_new_fight
from bot.services.transactions import Context, Stale
from bot.store import bookkeeping, characters, fights
from bot.store.faults import Unreadable
from bot.store.records import Character, Clock, Snapshot, State
from core.common.english import listing
from core.common.errors import Illegal, Malformed, Refusal
from core.common.names import clip, fold, pick
from core.dice.sources import SeededDice, seed_hash
from core.model import effects
from core.model.effects import Effect
from core.model.encounter import Encounter
from core.model.rules import Rules
from core.reading.options import read_options
from core.tables.presets import preset


@dataclass(frozen=True, slots=True)
class Opening:
    """The options of `/encounter start`."""

    foes: str
    rules: str | None = None
    deadline: str | None = None
    early: bool = False
    distance: str | None = None
    surprise: effects.Surprised | None = None
    frontage: int | None = None
    secrets: str | None = None
    party: str | None = None
    reaction: str | None = None
    parley: bool | None = None


async def _first_state(ctx: Context, opening: Opening, seed: str) -> State:
    await _check_room(ctx)
    settings = await fights.settings_of(ctx.sql, ctx.caller.party_id)
    rules = (
        replace(preset(opening.rules), weapons=settings.rules.weapons) if opening.rules else settings.rules
    )
    return State(
        Snapshot(Encounter(rules)),
        rules,
        [seed],
        read_options(settings.secrecy, opening.secrets or ""),
        settings.display,
        Clock(read_deadline(opening.deadline) if opening.deadline else None, opening.early),
    )


async def _first_foes(ctx: Context, opening: Opening, state: State) -> Foes:
    rules, dice = state.now.encounter.rules, SeededDice(state.seeds[0])
    return await muster_foes(ctx, opening.foes, opening.distance, rules, dice, "muster 0")


async def rehearse(ctx: Context, opening: Opening, seed: str) -> tuple[Foes, Rules]:
    """What `start` would begin with. It refuses the same options, and changes nothing."""
    state = await _first_state(ctx, opening, seed)
    _chosen(await characters.party(ctx.sql, ctx.caller.party_id), opening.party)
    parley_changes(opening.reaction, opening.parley)
    return await _first_foes(ctx, opening, state), state.now.encounter.rules


async def start(ctx: Context, opening: Opening, foes: Foes | None = None, seed: str = "") -> list[Post]:
    """After a preview, the `foes` are those that it showed, and the `seed` is the one that rolled them."""
    caller, state = ctx.caller, await _first_state(ctx, opening, seed or steps.new_seed())
    foes, rules = foes or await _first_foes(ctx, opening, state), state.now.encounter.rules
    party = _chosen(await characters.party(ctx.sql, caller.party_id), opening.party)
    ready = [each for each in party if each.free]
    referees, bypassed = await for_a_new_fight(ctx)
    fight = await fights.create(
        ctx.sql, caller.guild_id, caller.channel_id, caller.party_id, caller.user_id, state
    )
    fight.referees = referees
    table = Table(ctx, fight, {})

    opening_effects: list[Effect] = [
        await enlist(table, ready),
        effects.Enlist(foes.recruits, numbered=True),
    ]
    opening_effects += [effects.SetSurprise(opening.surprise)] if opening.surprise else []
    opening_effects += [effects.SetFrontage(opening.frontage)] if opening.frontage else []
    opening_effects += parley_changes(opening.reaction, opening.parley)
    events, public = await steps.make_change(table, opening_effects, joining=rows_of(ready), opening=True)
    names = list(table.encounter.combatants)[-len(foes.recruits) :]
    schedule.restart(table)
    terms = [
        f"Rules: {escape(rules_name(rules))}. {escape(describe_pace(table))}",
        *([f"🎲 {escape(foes.distance_roll)}"] if foes.distance_roll else []),
        *change_lines([event for event in public if event.kind == "surprise"], table.notation),
        f"-# Fight {fight.id}. Hash of the dice seed: {seed_hash(state.seeds[0])}",
    ]
    headline = f"⚔️ **A fight begins.** Referee: {', '.join(map(mention, referees))}"
    await table.post(pack([headline, *terms]))
    if bypassed:
        stays = f"Between fights, the channel is still refereed by {listing(map(mention, bypassed))}."
        await table.post(pack([f"{stays} `/referee appoint` hands it over."], pings=bypassed))
    if not await steps.play_on(table):
        await steps.post_field(table, lead=[steps.STALLED] * (bool(ready) and schedule.stalled(table)))
        await table.save()

    lines = ["The fight is on, and you are its referee. `/round` resolves a round."]
    lines += change_lines([event for event in events if event.kind == "reaction"], table.notation)
    lines += [PARLEY_HINT] * table.encounter.parley + played_through(1, table.encounter.round)
    if opening.secrets and await keep_secrecy(ctx, state.secrecy):
        lines.append(SECRETS_LAST)
    if not party:
        lines.append("There is no party yet. Characters added before the first round join by themselves.")
    for cause, left in (
        ("in another fight", [each.sheet.name for each in party if each.fight_id is not None]),
        ("dead", [each.sheet.name for each in party if each.sheet.hp <= 0 and each.fight_id is None]),
    ):
        lines += [f"Left out, being {cause}: {escape(listing(left))}."] if left else []
    return await echo(table, foes, names, lines, plans_card(table))


def _chosen(party: list[Character], names: str | None) -> list[Character]:
    if names is None:
        return party
    known = [each.sheet.name for each in party]
    if fold(names) in ("none", "nobody") and names not in known:
        return []
    parts = [names] if names in known else names.split(",")[: limits.PARTY_SIZE]
    wanted = {pick(part.strip(), known, "character in the party") for part in parts if part.strip()}
    return [each for each in party if each.sheet.name in wanted]


async def _check_room(ctx: Context) -> None:
    if await fights.head_of(ctx.sql, ctx.caller.channel_id):
        raise Illegal(
            "This channel has a fight already. Bring more in with /encounter add, finish it with /encounter end, "
            "or start the other in a thread."
        )
    if not ctx.caller.can_post:
        raise Refusal("No fight was started, since nobody would see its reports.")
    open_now, in_all = await fights.counts(ctx.sql, ctx.caller.guild_id)
    if open_now >= limits.OPEN_FIGHTS_A_SERVER:
        raise Refusal(f"A server may have {limits.OPEN_FIGHTS_A_SERVER} fights open. End one first.")
    if in_all >= limits.FIGHTS_A_SERVER:
        raise Refusal(
            f"A server may keep {limits.FIGHTS_A_SERVER} fights. /privacy forget-fights clears finished ones."
        )


async def offer_fight(ctx: Context, text: str) -> list[Post]:
    await check_not_elsewhere(ctx)
    caller = ctx.caller
    rules = await channel_rules(ctx)
    try:
        await muster_foes(ctx, text, None, rules, SeededDice(0), "trial")
    except Refusal as error:
        raise Malformed(
            f"There is no fight here, and I cannot start one against that. {error.message} "
            "A referee can use /encounter start.",
            error.choices,
        ) from None
    slip = await bookkeeping.add_slip(ctx.sql, caller.guild_id, caller.user_id, None, ctx.now, text)
    return pack(
        [
            f"There is no fight here. Start one against **{escape(clip(text, 200))}**? You would be its referee."
        ],
        buttons=[button("Start the fight", "start", argument=slip, style="success")],
    )


async def accept_offer(ctx: Context, slip_id: int) -> list[Post]:
    slip = await bookkeeping.slip(ctx.sql, slip_id, ctx.caller.guild_id, None)
    if slip is None or slip[0] != ctx.caller.user_id:
        raise Stale("That offer has lapsed. Use /encounter start.")
    return await start(ctx, Opening(slip[1]))


async def paste(ctx: Context, text: str) -> list[Post]:
    if await fights.head_of(ctx.sql, ctx.caller.channel_id):
        return await add(ctx, text, None, None, "foes")
    return await start(ctx, Opening(text))


async def end(ctx: Context) -> list[Post]:
    try:
        table = await open_table(ctx, referee=True)
    except Unreadable:
        head = await fights.head_of(ctx.sql, ctx.caller.channel_id)
        if not (head and (ctx.caller.user_id in head[1] or ctx.caller.manages_channel)):
            raise
        await fights.shelve(ctx.sql, head[0])
        return say(
            "The damaged fight is closed, and left in the database as it was. Its characters are free."
        )
    await steps.change(table, [effects.End()])
    await carrying.call_off(table)
    ending = "The encounter ends in peace" if table.encounter.result == "peace" else "The fight is over"
    return say(f"{ending}. `/encounter export` gives its record, and `/undo` opens it again.")
