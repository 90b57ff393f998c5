"""Erasing frees the disk in batches, and a server that removed the bot is erased in time or by the host."""

import sqlite3
from asyncio import to_thread
from contextlib import closing
from pathlib import Path

import pytest
from simcord.backend import serializers

import bot
from bot.render.help import PRIVACY
from bot.services import erasing
from bot.store import erasure
from bot.store.database import Database
from bot.store.faults import StorageFault
from tests.bot.test_privacy import traces
from tests.bot.wire import another_server
from tests.hosting import disks

DAY, MB = 86_400, 1_000_000


def fill(path, guild_id, fights, entries):
    """Finished fights, of 20 kB an entry."""
    with closing(sqlite3.connect(path)) as connection, connection:
        for _ in range(fights):
            fight = connection.execute(
                "INSERT INTO fights (guild_id, channel_id, party_id, open, referees, state)"
                " VALUES (?, 8, 8, 0, '[]', zeroblob(20000))",
                [guild_id],
            ).lastrowid
            connection.executemany(
                "INSERT INTO journal (fight_id, number, kind, public, entry) VALUES (?, ?, '', '', zeroblob(20000))",
                [(fight, number) for number in range(entries)],
            )


def size(path):
    return sum(each.stat().st_size for each in path.parent.glob(f"{path.name}*"))


@pytest.fixture
async def full(database):
    """Server 7 has 12 MB, half of it in one fight. The file cannot shrink until it is opened, like one of 1.0.0."""
    disks.sound(database)
    fill(database, 7, 1, 300)
    fill(database, 7, 50, 5)
    fill(database, 17, 5, 5)
    opened = Database(database)
    await opened.open()
    yield opened
    await opened.close()


async def test_forgetting_fights_frees_the_disk_and_needs_little_room(full, database, monkeypatch):
    before, sizes, shrink = size(database), [], erasure.shrink

    async def measured(sql):
        more = await shrink(sql)
        sizes.append(size(database))
        return more

    monkeypatch.setattr(erasure, "shrink", measured)
    assert await erasing.forget_fights(full, 7) == 51
    assert before > 12 * MB
    assert max(sizes) < before + 2 * MB
    assert size(database) < 1 * MB
    assert disks.sql(database, "SELECT guild_id, count(*) FROM fights JOIN journal ON id = fight_id") == [
        (17, 25)
    ]
    assert disks.sql(database, "PRAGMA integrity_check") == [("ok",)]


async def test_forgetting_that_is_cut_short_leaves_no_half_fight_and_is_finished_later(
    full, database, monkeypatch
):
    sweep, turns = erasure.sweep, iter(range(3))

    async def failing(sql, guild_id):
        if next(turns, None) is None:
            raise StorageFault("The bot's disk is full. Nothing was changed.")
        return await sweep(sql, guild_id)

    with monkeypatch.context() as patch:
        patch.setattr(erasure, "sweep", failing)
        with pytest.raises(
            StorageFault, match=r"^Stopped after 8 fights. The bot's disk is full. Then ask again.$"
        ):
            await erasing.forget_fights(full, 7)
    entries = "SELECT DISTINCT count(number) FROM fights LEFT JOIN journal ON id = fight_id {} GROUP BY id"
    assert disks.sql(database, entries.format("WHERE channel_id = 8")) == [(5,)]
    assert len(disks.sql(database, entries.format(""))) > 1
    await erasing.finish(full)
    assert disks.sql(database, entries.format("")) == [(5,)]


async def test_a_new_database_can_shrink_and_waits_for_the_drive(game):
    async with game.env.bot.database.reading() as sql:
        assert await sql.rows("PRAGMA auto_vacuum") == [(2,)]
        assert await sql.rows("PRAGMA fullfsync") == [(1,)]


async def remove_bot(game):
    game.env.backend.emit("GUILD_DELETE", {"id": str(game.guild.id)})
    await game.env.settle()


async def test_a_server_that_removed_the_bot_is_erased_after_the_stated_time(
    game, database, cli, monkeypatch
):
    other, backend = another_server(game), game.env.backend
    await game.begin()
    await other.begin(alice="Otto, fighter 1, AC 4, hp 60, sword", bob=None)
    await remove_bot(game)
    await remove_bot(other)
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    assert f"not in server {game.guild.id}, whose data will be erased from" in cli("doctor")
    await game.env.advance_time((erasure.KEPT_DAYS - 1) * DAY + 60)
    assert traces(game, "Bruno", "Otto") == ["Bruno", "Otto"]

    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, backend.get_guild(other.guild.id)))
    await game.env.advance_time(2 * DAY)
    assert traces(game, game.guild.id, game.alice.id, "Bruno", "Otto") == ["Otto"]
    assert "will be erased" not in cli("doctor")
    assert "Otto" in await other.round()
    assert f"{erasure.KEPT_DAYS} days" in " ".join(PRIVACY.lines)


async def test_the_host_erases_a_server(game, database, cli):
    other = another_server(game)
    await game.begin()
    await other.begin(alice="Otto, fighter 1, AC 4, hp 60, sword", bob=None)
    assert "Stop it first" in await to_thread(cli, "forget-server", game.guild.id, "--yes", status=2)
    await game.env.restart_bot(bot.create_bot(bot.Settings(database="elsewhere.db")))
    before = game.stored()
    assert "1 fight (1 open)" in await to_thread(cli, "forget-server", game.guild.id)
    assert "Nothing is stored" in await to_thread(cli, "forget-server", 5, "--yes", status=2)
    for wrong in ("my server", "9" * 19, ""):
        assert "not a server's id" in cli("forget-server", wrong, "--yes", status=2)
    assert game.stored() == before
    assert "Erased" in await to_thread(cli, "forget-server", f" {game.guild.id} ", "--yes")
    assert traces(game, game.guild.id, "Bruno", "Otto") == ["Otto"]


def test_erasing_a_server_does_not_upgrade_an_older_database(database, cli):
    old = (Path(__file__).parents[1] / "samples" / "database-v1.sqlite").read_bytes()
    database.write_bytes(old)
    assert "Start the bot once" in cli("forget-server", 5, status=2)
    assert (database.read_bytes(), list(database.parent.glob("*.backup"))) == (old, [])
