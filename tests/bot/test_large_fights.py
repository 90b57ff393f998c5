"""What keeps the work of one command bounded. Work is counted here, and `make worst` times it."""

import asyncio
import io
import json
import zipfile

import pytest

from bot.cli import main
from bot.services import exports, steps
from bot.store import erasure, journal, sharing
from core.dice import sources
from core.engine.abilities import results
from core.reading import orders
from core.records import record
from tests.bot.harness import text_of
from tests.bot.wire import another_server, rows, together


def counted(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args, **kwargs: calls.append(args) or real(*args, **kwargs))
    return calls


@pytest.mark.parametrize(("target", "parts"), [("bru," * 200, 1), ("bru, mir, Bruno", 3)])
async def test_names_are_read_once_for_all_who_are_given_the_order(game, monkeypatch, target, parts):
    await game.begin("30 orcs, spells: sleep")
    read = counted(monkeypatch, orders, "_group")
    assert "will cast sleep" in await game.referee.do("cast", who="Orc 1-30", spell="sleep", target=target)
    assert len(read) == 1 + parts


async def test_shortened_names_are_looked_up_once_for_all_the_casters(game, monkeypatch):
    await game.begin("20 orcs")
    await game.referee.do("encounter add", foes="10 goblins, spells: sleep", side="party")
    looked_up = counted(monkeypatch, orders, "pick_one")
    target = ", ".join(f"o {number}" for number in range(1, 21))
    assert "will cast sleep" in await game.referee.do("cast", who="goblins", spell="sleep", target=target)
    assert len(looked_up) == 20


@pytest.mark.parametrize(
    ("limit", "foes", "said"),
    [
        ((results, "MAX_IN_A_ROUND", 15), "Special: each round, all friends: 1 damage", "over 15 times"),
        ((sources, "MAX_ROLLED", 150), "Special: each round, self: 40d6 damage", "over 150 dice"),
    ],
)
async def test_a_round_in_which_too_much_would_happen_is_not_played(game, monkeypatch, limit, foes, said):
    await game.begin(f"4 orcs (AC 9, HD 9, hp 900; {foes})", deadline="1h")
    monkeypatch.setattr(*limit)
    assert said in await game.referee.refused("round", force=True)
    await game.env.advance_time(3601)
    assert "The round cannot be played" in text_of(*game.posts())
    assert game.rounds_posted() == []
    await game.referee.do("referee condition", who="Orc 4", condition="removed")
    await game.round()
    assert game.rounds_posted() == [1]


@pytest.mark.parametrize(("events", "rounds"), [(10_000, 20), (25, 3)])
async def test_empty_rounds_stop_once_much_has_happened(game, monkeypatch, events, rounds):
    monkeypatch.setattr(steps, "EMPTY_EVENTS", events)
    await game.begin("9 orcs with swords", bob=None, distance="2000", deadline="1h")
    assert rows(game, "SELECT count(*) FROM journal WHERE kind = 'round'") == [(rounds,)]


async def played(game):
    await game.begin()
    for _ in range(3):
        await game.round()
    await game.referee.do("undo")
    await game.round()


async def exported(member, format="json"):
    return await (await member.do("encounter export", format=format)).file()


async def test_a_status_reads_only_so_much_of_the_journal(game, monkeypatch):
    await played(game)
    assert "what came before" not in await game.alice.do("encounter status")
    monkeypatch.setattr(journal, "_BATCH_LETTERS", 1)
    assert "what came before round 3" in await game.alice.do("encounter status")


async def test_an_export_is_the_same_page_by_page(game, monkeypatch):
    await played(game)
    kinds = [(member, format) for member in (game.referee, game.alice) for format in ("json", "markdown")]
    whole = [await exported(*each) for each in kinds]
    monkeypatch.setattr(journal, "_BATCH_LETTERS", 1)
    monkeypatch.setattr(sharing, "LARGE_LETTERS", 1)
    batches = counted(monkeypatch, exports.Export, "add")
    assert [await exported(*each) for each in kinds] == whole
    assert {len(pages) for _, pages in batches} == {1}


async def test_long_exports_take_turns(game, monkeypatch):
    games = [game, another_server(game), another_server(game)]
    for each in games:
        await each.begin()
        for _ in range(3):
            await each.referee.do("referee narrate", text="Drums.")
    monkeypatch.setattr(journal, "_BATCH_LETTERS", 1)
    batches = counted(monkeypatch, exports.Export, "add")
    answers = await together(game.env, *(each.alice.slash("encounter export") for each in games))
    assert all([(await each.file()).count(b"Drums") == 3 for each in answers])
    later = [file.fight_id for file, [page] in batches if page.number > 1]
    assert len(later) == 9
    assert later == sorted(later, key=later.index)


async def test_an_export_holds_neither_the_loop_nor_the_database_while_it_is_written(game, monkeypatch):
    await played(game)
    loop, add, free = asyncio.get_running_loop(), exports.Export.add, []

    def after_anothers_query(file, pages):
        query = game.env.bot.runner.query(lambda sql: sql.one("SELECT 1"))
        free.append(asyncio.run_coroutine_threadsafe(query, loop).result(20))
        add(file, pages)

    monkeypatch.setattr(exports.Export, "add", after_anothers_query)
    await exported(game.alice)
    assert set(free) == {(1,)}


async def test_whatever_can_be_exported_can_be_verified(game, monkeypatch, tmp_path):
    await played(game)
    await game.referee.do("encounter end")
    whole = await exported(game.referee)
    for module in (exports, record):
        monkeypatch.setattr(module, "MAX_BYTES", len(whole))
    monkeypatch.setattr(exports, "_ZIP_ABOVE", 1000)
    zipped = await exported(game.referee)
    with zipfile.ZipFile(io.BytesIO(zipped)) as archive:
        assert archive.read("firstblow-1.json") == whole
    for data in (whole, zipped):
        (tmp_path / "record").write_bytes(data)
        assert main(["verify", str(tmp_path / "record")]) == 0

    monkeypatch.setattr(exports, "MAX_BYTES", len(whole) - 1)
    assert "markdown is far shorter" in await game.referee.refused("encounter export", format="json")


async def test_a_record_is_read_however_its_json_is_laid_out(game):
    await played(game)
    await game.referee.do("referee narrate", text='"entries": [{"kind": "note"}]')
    whole = await exported(game.referee)
    plain = json.loads(whole)
    for other in (
        json.dumps(plain, indent=2, sort_keys=True),
        json.dumps({"other": {"entries": [{"kind": "note"}]}} | plain),
    ):
        assert record.write_record(record.read_record(other.encode())) == whole


async def test_a_referee_is_taken_off_a_long_journal_in_batches(game, monkeypatch):
    await played(game)
    [(steps_made,)] = rows(game, "SELECT count(*) FROM journal WHERE user_id = ?", game.referee.id)
    monkeypatch.setattr(erasure, "_BATCH_BYTES", 1)
    batches = counted(monkeypatch, erasure, "erase_some")
    await game.referee.press("Delete for good", await game.referee.do("privacy forget-me"))
    assert len([each for _, each, *_ in batches if each.table == "journal"]) == steps_made + 1
    assert rows(game, "SELECT 1 FROM journal WHERE user_id = ?", game.referee.id) == []
