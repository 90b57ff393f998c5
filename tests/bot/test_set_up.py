"""Pasting foes, making characters, the bestiary and `/roll`."""

import json
import re
from pathlib import Path

import pytest

from core.dice import parse
from tests.bot.harness import BRUNO, MIRA, text_of

SHARED_LINES = Path(__file__).parents[2].parent / "shared" / "statblocks.jsonl"
BLOCK = "\ufeffMire Hound\r\n\r\n| Armor Class: | 6 |\r\n| Hit Dice: | 2+1 |\r\n| Damage: | 2–8 |\r\n"


async def foes_of(game):
    effects = [effect for entry in (await game.record())["entries"] for effect in entry["effects"]]
    return [
        each["sheet"] for effect in effects for each in effect.get("recruits", ()) if each["side"] == "foes"
    ]


@pytest.mark.skipif(not SHARED_LINES.exists(), reason="../shared/statblocks.jsonl is absent")
@pytest.mark.parametrize("way", ["option", "paste box"])
async def test_the_public_stat_lines_read_right_through_the_bot(game, way):
    for sample in map(json.loads, SHARED_LINES.read_text(encoding="utf-8").splitlines()):
        text, expect = sample["text"], sample["expect"]
        if way == "option":
            await game.referee.do("encounter start", foes=text.replace("\n", " "))
        else:
            assert not (await game.referee.submit("encounter paste", text=text)).refused, text
        sheets = await foes_of(game)
        first = sheets[0]
        dice = (
            [first["weapon_damage"]]
            if first["weapon_damage"]
            else [each["damage"] for each in first["routine"]]
        )
        found = {
            "name": first["name"].lower(),
            "count": len(sheets),
            "ac": first["ac"],
            "hp": [sheet["hp"] for sheet in sheets][: len(expect.get("hp", ()))],
            "damage": [[parse(each).least, parse(each).most] for each in dice],
            "dex": [first["dex"]],
            "morale": first["morale"],
        }
        judged = [
            key for key in expect if key in found and not (key == "hp" and len(expect[key]) > len(sheets))
        ]
        assert {key: found[key] for key in judged} == {key: expect[key] for key in judged}, text
        await game.referee.do("encounter end")


async def test_the_paste_box_starts_a_fight_then_adds_to_it_and_says_what_it_did(game):
    started = await game.referee.submit("encounter paste", text=BLOCK)
    assert started.private
    assert re.search(r"Mire Hound: AC 6; HD 2\+1", started.text)
    assert "Rolled: hp, Dex" in started
    assert "Added: Orc 1, Orc 2 and Ogre" in await game.referee.submit("encounter paste", text="2 orcs\nogre")


async def test_a_refused_paste_is_handed_back(game):
    answer = await game.referee.submit("encounter paste", text="2 orcs\n900 gnolls")
    assert answer.refused
    assert "2 orcs\n900 gnolls" in answer
    assert game.posts() == []


async def test_the_referee_can_flip_a_doubtful_armour_class(game):
    started = await game.begin("2 wargs (AC 12, HD 3, D 1d6); orc")
    assert "taken as ascending" in started
    [flip] = [each for each in started.buttons if "AC" in each]
    await game.referee.press(flip, started)
    status = await game.alice.do("encounter status")
    assert "**Warg 1, Warg 2** · unhurt · AC 12" in status
    assert "**Orc** · unhurt · AC 7" in status
    assert (await game.referee.press(flip, started)).refused


async def test_a_server_saves_monsters_and_a_referee_encounters(game):
    await game.referee.do("bestiary save", name="Mud Imp", text="AC 3, HD 1, hp 4, D 1-3")
    await game.referee.do("bestiary save", name="Room 7", text="2 mud imps; ogre at 60 ft", kind="encounter")
    assert "3 Mud Imp" in await game.alice.offers("encounter start", "foes", "3 mud")
    assert "Room 7" in await game.referee.offers("encounter start", "foes", "room")
    assert "Room 7" not in await game.alice.offers("encounter start", "foes")
    await game.alice.refused("bestiary show", foes="Room 7")
    await game.alice.refused("bestiary forget", name="Mud Imp")

    await game.referee.do("encounter start", foes="room 7")
    assert [(each["name"], each["ac"]) for each in await foes_of(game)][1:] == [("Mud Imp", 3), ("Ogre", 6)]
    await game.referee.do("bestiary forget", name="mud imp")
    await game.referee.refused("bestiary show", foes="mud imp")


async def test_a_stat_line_that_cannot_be_used_is_not_saved(game):
    await game.referee.refused("bestiary save", name="Blob", text="!!!")


async def test_the_bestiary_marks_doubt_and_suggests_near_misses(game):
    assert "doubtful" in await game.alice.do("bestiary show", foes="OGRES")
    assert "**hobgoblin**" in await game.alice.refused("bestiary show", foes="hobgoblen")


async def test_a_character_is_listed_edited_and_removed_by_its_owner(game):
    await game.alice.do("character add", line=BRUNO)
    assert "has somebody called Bruno already" in await game.bob.refused("character add", line=BRUNO.upper())
    await game.bob.refused("character edit", who="Bruno", changes="hp 1")
    await game.bob.refused("character remove", who="Bruno")
    await game.alice.do("character edit", who="bruno", changes="hp 4/6, add mace")
    assert "4/6 hp\n-# AC 4 · Dex 13 · sword, dagger, mace" in await game.bob.do("character list")
    await game.alice.do("character remove", who="BRUNO")
    assert "no party yet" in await game.bob.do("character list")


async def test_a_character_in_a_fight_is_changed_only_by_its_referee(game):
    await game.begin()
    assert "/referee set" in await game.alice.refused("character edit", who="Bruno", changes="hp 99")
    await game.alice.refused("character remove", who="Bruno")
    await game.alice.refused("party rest")


async def test_the_form_makes_the_same_character_as_a_line(game):
    boxes = {
        "name": "Sir Bors, the Elder",
        "class": "F1",
        "hp": "4/6",
        "dex": "15",
        "gear": "sword +1\nchain & shield",
    }
    answer = await game.alice.submit("character form", **boxes)
    assert "**Sir Bors, the Elder** · fighter 1 · 4/6 hp · AC 4 · Dex 15 · sword +1" in answer


async def test_a_dead_character_is_replaced_in_one_command(game):
    await game.begin()
    await game.referee.do("referee damage", who="Bruno", amount="99")
    await game.referee.do("encounter end")
    assert "**Bruno** · thief 1" in await game.alice.do("character roll", name="Bruno", **{"class": "thief"})
    assert "dead" not in await game.alice.do("character list")


async def test_a_party_goes_to_another_channel_as_a_file(game):
    for line in (BRUNO, MIRA, "Wat, hireling, hp 3/4, leather, spear, sling, 12 stones"):
        await game.alice.do("character add", line=line)
    data = await (await game.bob.do("party export")).file()
    other = game.guild.create_text_channel("other")
    saved_by_notepad = data.decode().replace("\n", "\r\n").encode("utf-16")
    await game.alice.do("party import", channel=other, file=("party.txt", saved_by_notepad))
    assert (await game.bob.do("character list", channel=other)).text == (
        await game.bob.do("character list")
    ).text
    assert "already" in await game.alice.refused("party import", channel=other, file=("party.txt", data))


async def test_a_roll_is_public_unless_it_is_private_or_wrong(game):
    public = await game.alice.do("roll", dice="4d6k3 for *Strength*")
    assert not public.private
    kept = sorted(map(int, re.findall(r"\d", re.search(r"\((.*)\)", public.text)[1])))[1:]
    assert f"= **{sum(kept)}**" in public
    assert r"for \*Strength\*" in public
    assert (await game.alice.do("roll", dice="d%", show="me")).private
    assert "3d" in await game.alice.refused("roll", dice="3d")


async def test_the_answer_to_a_roll_has_each_of_several_rolls_and_the_hint(game):
    assert re.findall(r"(?m)^1d(\d+) ", (await game.alice.do("roll", dice="d20; d8")).text) == ["20", "8"]
    assert "`8x 1d20 >= 15`" in await game.alice.do("roll", dice="8d20>=15")


async def test_a_roll_for_the_referee_is_seen_by_nobody_else(game):
    await game.begin()
    assert "4711" not in await game.alice.do("roll", dice="1d1+4710", show="referee")
    assert "4711" not in text_of(*game.posts())
    assert (await game.alice.press("See the roll")).refused
    assert "**4711**" in await game.referee.press("See the roll")


async def test_odds_are_private_with_a_chart_and_leave_the_fight_alone(game, monkeypatch):
    monkeypatch.setattr(game.env.bot.simulator, "_fights", 40)
    monkeypatch.setattr(game.env.bot.simulator, "_seconds", 25)
    await game.alice.do("character add", line="Goliath, F3, AC 2, hp 900, Dex 18, sword")
    assert "The party wins 100%" in await game.referee.do("odds", foes="kobold")
    await game.referee.do("encounter start", foes="2 kobolds")
    before = game.stored()
    odds = await game.referee.do("odds")
    assert odds.private
    assert "The party wins 100%" in odds
    assert "Goliath: 0%" in odds
    assert (await odds.file()).startswith(b"\x89PNG")
    assert "chainmail" in await game.referee.do("odds", compare=True)
    assert game.stored() == before
    await game.alice.refused("odds")
