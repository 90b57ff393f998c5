"""Deleting data on request. Each asks first, with a button."""

from functools import partial

from bot.render.markup import count
from bot.render.posts import Post, button, pack, say
from bot.services import departures, erasing
from bot.services.transactions import NOBODY, Caller, Context, NotAllowed, Runner, Stale
from bot.store import erasure
from bot.store.faults import StorageFault

_STAYS = (
    "A character that is in a fight stays there until that ends, with no player. "
    "Words in an order of yours that still waits are never posted."
)
_WARNINGS = {
    "me": "This deletes your characters and saved monsters, spells and items on every server, "
    "and removes your id from every fight.",
    "fights": "This deletes the journals of all this server's finished fights, and of the time between them. "
    "Open fights and characters stay.",
    "server": "This deletes every fight, character, setting and saved monster, spell and item of this server.",
}
CONFIRM_SECONDS = 900


def _check(caller: Caller, what: str) -> None:
    if what != "me" and not caller.manages_server:
        raise NotAllowed("That needs the Manage Server permission. /privacy forget-me deletes your own data.")


async def ask(ctx: Context, what: str) -> list[Post]:
    _check(ctx.caller, what)
    confirm = button("Delete for good", "forget", 0, int(ctx.now), f"{what}.{ctx.caller.user_id}", "danger")
    return pack([f"{_WARNINGS[what]} It cannot be undone.", *[_STAYS] * (what == "me")], buttons=[confirm])


async def forget(runner: Runner, caller: Caller, argument: str) -> list[Post]:
    what, _, asker = argument.partition(".")
    _check(caller, what)
    if (
        what not in _WARNINGS
        or asker != str(caller.user_id)
        or not caller.pressed
        or caller.asked_at - caller.pressed[1] > CONFIRM_SECONDS
    ):
        raise Stale("That button has lapsed. Use the /privacy command again.")

    if what == "fights":
        return say(
            f"Deleted {count(await erasing.forget_fights(runner.database, caller.guild_id), 'finished fight')}."
        )
    if what == "server":
        await erasing.forget_server(runner.database, caller.guild_id)
        return say("Deleted everything of this server.")
    try:
        gone, staying = await _forget_user(runner, caller.user_id)
    except StorageFault as fault:
        raise erasing.cut_short(fault, "before all your data was deleted") from fault
    return say(f"Deleted your data, with {count(gone, 'character')}.", *[_STAYS] * bool(staying))


async def _forget_user(runner: Runner, user_id: int) -> tuple[int, int]:
    """Gives how many characters were deleted, and how many of them stay in a fight.

    Each transaction leaves every table playable. If this is cut short, asking again does the rest.
    """
    gone = staying = 0
    # A character may join or leave a fight meanwhile, and so is looked for again.
    while places := await runner.query(partial(erasure.places_of, user_id=user_id)):
        for party_id, fight_id, owns in places:
            if owns:
                await erasing.erase(runner.database, erasure.SNAPSHOTS_OF_A_PARTY, party_id)
            leave = partial(departures.player_gone, user_id=user_id, party_id=party_id, fight_id=fight_id)
            deleted, unowned = await runner.change(NOBODY, leave, party_id)
            gone, staying = gone + deleted, staying + unowned
    for rows in erasure.OF_A_USER:
        await erasing.erase(runner.database, rows, user_id)
    await erasing.scrub(runner.database)
    return gone, staying
