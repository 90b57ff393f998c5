import io
import os
import re
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from subprocess import PIPE, Popen

import pytest
import simcord

import bot
from bot.store import schema
from bot.store.database import Database
from bot.store.faults import StorageFault
from tests.hosting import disks
from tests.hosting.disks import contents, note_in, sound, sql


async def test_a_backup_in_mid_fight_is_restored_and_played_on(game, database, cli):
    await game.begin()
    await game.alice.do("engage", target="Gnoll 2", say="For the backup")
    cli("backup", "copy.db")
    played = await game.round()
    assert "Another First Blow" in cli("restore", "copy.db", status=2)

    await game.env.restart_bot(bot.create_bot(bot.Settings(database="elsewhere.db")))
    cli("restore", "copy.db")
    assert sql(database, "SELECT * FROM meta WHERE key = 'commands'") == []
    await game.restart()
    assert "For the backup" in played
    assert await game.round() == played


def test_a_backup_leaves_out_a_transaction_under_way(database, cli):
    with closing(sqlite3.connect(sound(database), isolation_level=None)) as writer:
        writer.execute("UPDATE meta SET value = 'committed'")
        writer.execute("BEGIN IMMEDIATE")
        writer.execute("UPDATE meta SET value = 'half done'")
        cli("backup", "copy.db")
    assert sorted(contents(database.parent)) == ["bot.db", "copy.db"]
    assert note_in("copy.db") == "committed"


def test_a_backup_overwrites_only_when_told_to(database, cli):
    sound(database)
    Path("shelf").mkdir()
    assert len({cli("backup"), cli("backup"), cli("backup", "shelf"), cli("backup", "shelf/")}) == 4
    assert [note_in(each) for each in Path().glob("**/*.backup")] == ["first"] * 4
    Path("mine").write_text("precious")
    assert "--force" in cli("backup", "mine", status=2)
    assert Path("mine").read_text() == "precious"
    cli("backup", "mine", "--force")
    assert note_in("mine") == "first"
    for name in ("bot.db", "bot.db-wal", "shelf/../bot.db.lock"):
        assert "the database itself" in cli("backup", name, "--force", status=2)
    assert "No such file" in cli("backup", "nowhere/", status=2)


def test_there_is_nothing_to_back_up_or_restore(database, cli):
    assert "no such file" in cli("backup", status=2)
    assert "no such file" in cli("restore", "copy.db", status=2)
    assert contents(database.parent) == {}


@pytest.mark.parametrize(("spoil", "cause"), [*disks.UNUSABLE, (Path.touch, "empty")])
def test_a_bad_file_is_neither_backed_up_nor_restored(database, cli, monkeypatch, spoil, cause):
    sound(database)
    spoil(Path("bad.db"))
    before = contents(database.parent)
    assert cause in cli("restore", "bad.db", status=2)
    monkeypatch.setenv("FIRSTBLOW_DATABASE", "bad.db")
    assert cause in cli("backup", "bot.db", "--force", status=2)
    assert contents(database.parent) == before


@pytest.mark.parametrize("spoil", [sound, disks.garbage, disks.torn, disks.cut_short, disks.newer])
def test_a_restore_keeps_what_it_replaces(database, cli, spoil):
    spoil(database)
    old = database.read_bytes()
    said = cli("restore", sound(Path("copy.db"), "backed up"))
    assert note_in(database) == "backed up"
    assert Path(said.split("kept as ")[1].strip()).read_bytes() == old


def test_a_restore_spares_another_programs_file(database, cli):
    disks.foreign(database)
    sound(Path("copy.db"))
    before = contents(database.parent)
    assert "another program's" in cli("restore", "copy.db", status=2)
    assert contents(database.parent) == before


@pytest.mark.parametrize("left", [("", "-wal", "-shm"), ("-wal",)])
def test_a_crashed_bots_log_is_not_played_into_the_backup(database, cli, left):
    with closing(sqlite3.connect(sound(Path("live.db")), isolation_level=None)) as crashed:
        crashed.execute("UPDATE meta SET value = 'only in the log'")
        for ending in left:
            shutil.copy(f"live.db{ending}", f"{database}{ending}")
    cli("restore", sound(Path("copy.db"), "backed up"))
    assert note_in(database) == "backed up"
    assert [note_in(each) for each in Path().glob("*.replaced")] == ["only in the log"] * ("" in left)


def add_migrations(monkeypatch, *scripts):
    shipped = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*shipped, *scripts])
    return len(shipped)


async def test_an_upgrade_is_backed_up_first_and_the_fight_goes_on(game, database, monkeypatch):
    await game.begin()
    await game.alice.do("engage", target="Gnoll 1", say="Before the upgrade")
    before = game.stored()
    old = add_migrations(monkeypatch, "ALTER TABLE fights ADD COLUMN title TEXT; -- a last comment")
    await game.restart()
    await game.restart()
    [copy] = database.parent.glob(f"bot.db.*.format-{old}.backup")
    assert sql(database, "PRAGMA user_version") == [(old + 1,)]
    assert sql(database, "SELECT title FROM fights") == [(None,)]
    assert "Before the upgrade" in await game.round()
    game.database = copy
    assert game.stored() == before


async def test_a_failed_upgrade_leaves_the_old_format(database, monkeypatch):
    sound(database)
    with monkeypatch.context() as patch:
        old = add_migrations(patch, "DELETE FROM meta;", "DROP TABLE outbox; DROP TABLE absent;")
        for _ in range(3):
            with pytest.raises(StorageFault, match=f"upgrade from format {old} to {old + 2} failed"):
                await Database(database).open()
    assert [note_in(each) for each in (database, *database.parent.glob("*.backup"))] == ["first"] * 2
    async with simcord.run(bot.create_bot(bot.Settings())) as env:
        assert env.bot.is_ready()


def test_a_backup_that_this_user_cannot_read_is_restored_from_standard_input(database, cli, monkeypatch):
    def send(data):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))

    sound(database)
    cli("backup", "copy.db")
    sql(database, "UPDATE meta SET value = 'second'")
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda path, mode: Path(path).name != "copy.db")  # root may read anything
        assert "firstblow restore - < FILE" in cli("restore", "copy.db", status=2)
    whole, before = Path("copy.db").read_bytes(), contents(database.parent)
    for data, cause in ((b"", "empty"), (whole[: len(whole) // 2], "That backup is damaged")):
        send(data)
        assert re.match(f"firstblow: Standard input: .*{cause}", cli("restore", "-", status=2))
        assert contents(database.parent) == before
    send(whole)
    assert "from standard input" in cli("restore", "-")
    assert note_in(database) == "first"
    assert not list(database.parent.glob("*.partial"))


STALLING = """
import sys
from bot.cli import main
from bot.store import backups

def stall(*_, **__):
    print("copied", flush=True)
    sys.stdin.read()

backups._put = stall
main(sys.argv[1:])
"""


@contextmanager
def under_way(*arguments):
    """A command that has made its copy and not yet named it. It is killed at the end."""
    environment = os.environ | {"PYTHONPATH": str(Path(bot.__file__).parents[1])}
    with Popen(
        [sys.executable, "-c", STALLING, *arguments], stdin=PIPE, stdout=PIPE, env=environment
    ) as child:
        try:
            assert child.stdout.readline().strip() == b"copied"
            yield
        finally:
            child.kill()


def test_a_backup_clears_away_a_killed_ones_copy_and_not_a_running_ones(database, cli):
    sound(database)
    shelf = Path("shelf")
    shelf.mkdir()
    (shelf / "film.partial").write_text("another program's")
    with under_way("backup", "shelf/monday.db"):
        cli("backup", "shelf/tuesday.db")
        assert len(list(shelf.glob("bot.db.*.partial"))) == 1
    cli("backup", "shelf/wednesday.db")
    assert sorted(contents(shelf)) == ["film.partial", "tuesday.db", "wednesday.db"]


@pytest.mark.parametrize("arguments", [["backup"], ["restore", "copy.db"]])
async def test_the_bot_clears_away_what_a_killed_command_left_beside_the_database(database, cli, arguments):
    sound(database)
    cli("backup", "copy.db")
    with under_way(*arguments):
        pass
    assert list(database.parent.glob("*.partial"))
    async with simcord.run(bot.create_bot(bot.Settings())) as env:
        await env.settle()
        assert not list(database.parent.glob("*.partial"))
