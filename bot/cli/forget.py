"""`firstblow forget-server`: erases one server's data, as `/privacy forget-server` does."""

import argparse
import re
from pathlib import Path

from bot.cli.common import Commands
from core.common.errors import Malformed
from core.common.names import clip


def register(commands: Commands) -> None:
    parser = commands.add_parser("forget-server", help="erase one server's data, while the bot is stopped")
    parser.add_argument("server", metavar="ID", help="the server's id")
    parser.add_argument("--yes", action="store_true", help="erase it; without this, only say what would go")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    import asyncio

    from bot.settings import load_settings

    typed = arguments.server.strip()
    if not re.fullmatch("[0-9]{1,19}", typed) or int(typed) >= 2**63:
        raise Malformed(
            f"“{clip(typed)}” is not a server's id. It is the first number in a link to any of the server's messages."
        )
    path = load_settings().database
    if not path.exists():
        raise Malformed(f"There is no database at {path.absolute()}. Check FIRSTBLOW_DATABASE.")
    _refuse_an_older_format(path)
    print(asyncio.run(_forget(path, int(typed), arguments.yes)))
    return 0


def _refuse_an_older_format(path: Path) -> None:
    """To open it would upgrade it unasked, and leave a backup with all that was to be erased."""
    from bot.store.faults import explained
    from bot.store.files import read_only
    from bot.store.schema import newest, version_of

    with explained(path), read_only(path) as connection:
        is_older = 0 < version_of(connection) < newest()
    if is_older:
        raise Malformed(f"{path} is of an older release. Start the bot once to upgrade it, and then do this.")


async def _forget(path: Path, guild_id: int, sure: bool) -> str:
    from bot.render.markup import count
    from bot.services import erasing
    from bot.store import erasure, fights
    from bot.store.database import Database

    database = Database(path)
    await database.open()
    try:
        async with database.reading() as sql:
            if guild_id not in await erasure.servers(sql):
                raise Malformed(f"Nothing is stored of server {guild_id}. Check the id.")
            open_now, in_all = await fights.counts(sql, guild_id)
        what = f"server {guild_id}: {count(in_all, 'fight')} ({open_now} open), and all else of it"
        if not sure:
            return f"This would erase {what}. It cannot be undone. Add --yes to do it."
        await erasing.forget_server(database, guild_id)
        return f"Erased {what}. Backups still have it."
    finally:
        await database.close()
