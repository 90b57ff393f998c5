"""What earlier releases wrote, for this and every later one to open."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import make_dataclass
from pathlib import Path
from typing import Literal

import discord
import pytest

from bot.store.schema import newest
from core.model.rules import Rules
from core.records.record import VERSION, read_record
from core.tables.abilities import make_power
from tests.bot.harness import Game, text_of
from tests.bot.posting import combatant, state
from tests.samples.write import stored_codes, stored_schema

SAMPLES = Path(__file__).parents[1] / "samples"


async def message_with(game, button_id):
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Old", custom_id=button_id))
    view.stop()
    await game.env.bot.get_channel(game.channel.id).send("An old report", view=view)
    return game.posts()[-1]


@pytest.mark.parametrize("version", range(1, newest() + 1))
async def test_a_database_from_mid_fight_is_played_on(env, version, cli):
    facts = json.loads((SAMPLES / f"database-v{version}.json").read_text())
    game = Game(env, Path(shutil.copyfile(SAMPLES / f"database-v{version}.sqlite", "old.db")))
    assert game.channel.id == facts["channel"], "simcord numbers its world differently now"
    await env.advance_time(facts["now"] - env.now().timestamp() + 60)
    await game.restart()
    assert text_of(*game.posts()).count("This waited in the outbox") == 1

    assert "out of date" in await game.alice.press("Old", await message_with(game, facts["stale"]))
    status = await game.alice.press("Old", await message_with(game, facts["live"]))
    assert "Gnoll 1" in status
    assert "Ogre" not in status
    assert "Ogre" in await game.referee.do("encounter status")

    await env.advance_time(86_400)
    assert game.rounds_posted() == [2]
    assert "From the old release" in text_of(*game.posts())
    assert (await game.record())["entries"][-1]["orders"]["Mira"]["source"] == "standing"

    for _ in range(4):  # back through the old release's own steps
        undone = await game.referee.do("undo")
    assert "round 1" in undone
    await game.round()
    await game.referee.do("encounter end")
    game.database.with_name("end.json").write_text(json.dumps(await game.record()))
    verdict = cli("verify", "end.json")
    assert "follow from the seed" in verdict
    assert re.search(r"Steps replayed .*: ([0-9]+)", verdict)[1] != "0"


@pytest.mark.parametrize(
    ("old", "words"),
    [
        (None, "prefer wounded; withdraw below 3 hp"),
        ({"prefer": None, "withdraw_below": 4, "flee": True}, "flee below 4 hp"),
        ({"prefer": "gnoll", "withdraw_below": None, "flee": False}, "prefer gnoll"),
    ],
)
async def test_the_standing_orders_of_version_1_mean_what_they_did(env, old, words):
    game = Game(env, Path(shutil.copyfile(SAMPLES / "database-v1.sqlite", "old.db")))
    if old:
        text = json.dumps({"draw": None, "draw_within": None, "hold": False} | old)
        with closing(sqlite3.connect(game.database)) as connection, connection:
            connection.execute("UPDATE characters SET standing = ? WHERE standing IS NOT NULL", [text])
            connection.execute(
                "UPDATE fights SET state = json_set(state, '$.standing.Ogre', json(?))", [text]
            )
    await env.advance_time(3600)
    await game.restart()
    assert f"(failing one: {words})" in await game.bob.do("encounter status")
    assert (f"standing orders: {words}" in await game.referee.do("encounter status")) is bool(old)


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_exports_are_read_and_verified(version, cli):
    unfinished, finished = (SAMPLES / f"record-v{version}-{name}.json" for name in ("open", "finished"))
    assert "Undone: 1" in cli("verify", finished)
    assert "no dice seed" in cli("verify", unfinished, status=2)
    early, late = (read_record(each.read_bytes()).entries for each in (unfinished, finished))
    assert len(early) > 4
    assert late[: len(early)] == early


async def test_the_powers_and_statuses_of_version_1_are_upgraded_and_played_on(env, cli):
    game = Game(env, Path(shutil.copyfile(SAMPLES / "database-v1-powers.sqlite", "old.db")))
    await env.advance_time(3600)
    await game.restart()
    assert "**Harpy**: side party" in text_of(*game.posts())
    for name, facts in json.loads((SAMPLES / "database-v1-powers.json").read_text()).items():
        who = combatant(game, name)
        assert who.sheet.powers == tuple(make_power(*each) for each in facts.pop("powers"))
        assert json.loads(json.dumps({key: getattr(who, key) for key in facts})) == facts
    assert state(game).now.encounter.rules.weapons[0].harms_only == "undead"

    report = await game.round()
    for words in ("burning; 2d8", "regeneration", "**Troll** now has AC 3"):
        assert words in report
    for _ in range(6):
        await game.referee.do("undo")
    assert combatant(game, "Troll").sheet.powers == (make_power("regeneration", 3),)
    await game.round()
    await game.referee.do("encounter end")
    record = await game.record()
    game.database.with_name("end.json").write_text(json.dumps(record))
    verdict = cli("verify", "end.json")
    assert re.search(r"Steps replayed .*: 3\.\nSteps with only their dice checked: 15\.", verdict)

    # The steps after the upgrade are replayed from the state that the record gives, so that must be there.
    record["entries"][-2]["before"] = None
    game.database.with_name("end.json").write_text(json.dumps(record))
    assert "how the fight stood" in cli("verify", "end.json", status=1)


@pytest.mark.parametrize(
    "name", ["v1-powers", *(f"v{version}-finished" for version in range(2, VERSION + 1))]
)
@pytest.mark.parametrize("key", ["dice", "damage_dice"])
def test_an_export_with_any_one_die_altered_does_not_verify(name, key, cli):
    assert "follow from the seed" in cli("verify", SAMPLES / f"record-{name}.json")
    text = (SAMPLES / f"record-{name}.json").read_text()

    def rolls(record):
        events = (event for entry in record["entries"] for event in entry["events"])
        return [event for event in events if event.get(key)]

    assert rolls(json.loads(text))
    for place in range(len(rolls(json.loads(text)))):
        forged = json.loads(text)
        event = rolls(forged)[place]
        event[key][0] += 1 if event[key][0] == 1 else -1
        if event["kind"] in ("attack", "shot"):
            event["roll"] = sum(event["dice"])
        Path("forged.json").write_text(json.dumps(forged))
        assert "The first difference is in entry" in cli("verify", "forged.json", status=1)


@pytest.mark.parametrize("faces", [[6, 6, 6], []])
def test_nor_does_a_hit_of_version_1_that_names_no_dice(faces, cli):
    record = json.loads((SAMPLES / "record-v1-powers.json").read_text())
    hit = next(event for entry in record["entries"] for event in entry["events"] if event.get("damage_dice"))
    hit.update(damage_roll="", damage_dice=faces)
    Path("forged.json").write_text(json.dumps(record))
    assert "does not give its damage dice" in cli("verify", "forged.json", status=1)


def test_a_later_export_cannot_pass_as_one_of_version_1(cli):
    record = json.loads((SAMPLES / f"record-v{VERSION}-finished.json").read_text())
    Path("forged.json").write_text(json.dumps(record | {"version": 1}))
    assert "damaged" in cli("verify", "forged.json", status=2)


def test_verify_says_that_it_checked_only_the_dice_of_an_old_release(cli):
    verdict = cli("verify", SAMPLES / "record-v1-finished.json")
    assert "Steps with only their dice checked: 8. Release 1.0.0 played them under revision 1" in verdict
    assert "(hits, damage, hit points) is taken as recorded" in verdict
    assert "follow from the seed and the orders" not in verdict


def test_a_change_to_what_is_stored_comes_with_a_new_format():
    assert stored_schema() == json.loads((SAMPLES / f"schema-v{newest()}.json").read_text()), (
        "see docs/formats.md"
    )


@pytest.mark.parametrize(
    ("name", "annotation", "default"),
    [("order", Literal["priority", "dexterity", "chainmail", "alphabet"], "priority"), ("luck", int, 0)],
)
def test_that_guard_sees_a_new_value_or_field(name, annotation, default):
    changed = make_dataclass("Rules", [(name, annotation, default)], bases=(Rules,), frozen=True)
    assert stored_schema(tuple[changed])["Rules"] != stored_schema(tuple[Rules])["Rules"]


def test_a_house_rules_switch_is_no_new_format_and_an_older_release_says_what_it_lacks(cli):
    changed = make_dataclass("Rules", [("fumbles", bool, False)], bases=(Rules,), frozen=True)
    assert stored_schema(tuple[changed])["Rules"] == stored_schema(tuple[Rules])["Rules"]
    record = json.loads((SAMPLES / f"record-v{VERSION}-finished.json").read_text())
    for on, status, words in (
        (False, 0, "follow from the seed"),
        (True, 2, "'fumbles', from a newer release"),
    ):
        Path("newer.json").write_text(json.dumps(record | {"rules": record["rules"] | {"fumbles": on}}))
        assert words in cli("verify", "newer.json", status=status)


def test_no_code_that_was_ever_stored_is_renamed_or_removed():
    assert set((SAMPLES / "codes.txt").read_text().splitlines()) - set(stored_codes()) == set()


async def test_spells_that_version_1_kept_as_they_were_typed_are_played(env):
    path = Path(shutil.copyfile(SAMPLES / "database-v1.sqlite", "old.db"))
    with closing(sqlite3.connect(path)) as connection, connection:
        for table, column in (("fights", "state"), ("characters", "sheet")):
            connection.execute(
                f"UPDATE {table} SET {column} = replace({column}, ?, ?)",
                ('"spells":["sleep",', '"spells":["fireball","scroll of lightning","sleep",'),
            )
    game = Game(env, path)
    await env.advance_time(3600)
    await game.restart()
    assert "scroll of lightning bolt" in await game.bob.do("character list")
    assert "would catch" in await game.bob.do("cast", spell="fireball", target="Gnoll 1")
    assert combatant(game, "Mira").sheet.items == {"scroll of lightning bolt": 1}


async def test_a_party_of_version_1_goes_on_between_fights_under_its_referee(env):
    game = Game(env, Path(shutil.copyfile(SAMPLES / "database-v1.sqlite", "old.db")))
    await env.advance_time(3600)
    await game.restart()
    await game.referee.do("encounter end")
    await env.advance_time(5)
    before = game.sheets()
    await game.alice.refused("party award", gold="100")
    await game.referee.do("party award", gold="100", who="Mira")
    assert game.sheets()["Mira"].gold == 100
    await game.referee.do("undo")
    assert game.sheets() == before


async def test_marks_of_version_1_that_are_conditions_now_are_played_and_can_be_lifted(env):
    path = Path(shutil.copyfile(SAMPLES / "database-v1.sqlite", "old.db"))
    with closing(sqlite3.connect(path)) as connection, connection:
        marks = '"conditions":{"petrified":0,"blinded":0}'
        connection.execute("UPDATE fights SET state = replace(state, ?, ?)", ('"conditions":{}', marks))
    game = Game(env, path)
    await env.advance_time(3600)
    await game.restart()
    assert "blind" in combatant(game, "Bruno").conditions
    await game.referee.do("referee set", who="everyone", changes="not blinded")
    bruno = combatant(game, "Bruno")
    assert (bruno.down, bruno.engaged, bruno.conditions) == ("petrified", {}, {"petrified": 0})
