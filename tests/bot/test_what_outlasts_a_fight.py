"""A curse, and a condition that is given for good, stay on the sheet until they are lifted."""

import pytest

from core.reading.character import read_character
from core.reading.character.write import write_character
from tests.bot.harness import BRUNO

ODO = "Odo, cleric 9, chain, hp 38, mace, spells: remove curse, dispel magic"


async def end_and_rest(game):
    await game.referee.do("encounter end")
    await game.env.advance_time(5)
    await game.referee.do("party rest")
    await game.restart()


async def test_a_curse_tells_in_the_next_fight_until_it_is_removed(game):
    await game.begin("Vex, cleric 9, hp 90, THAC0 1, Dex 18, spells: " + "curse, " * 6, bob=ODO)
    await game.referee.do("referee set", who="Bruno", changes="-20 save, AC 9")
    await game.referee.do("cast", who="Vex", spell="curse", target="Bruno")
    await game.alice.do("order hold")
    await game.bob.do("order hold")
    assert "**Bruno** is under a curse" in await game.round()
    await end_and_rest(game)
    await game.referee.do("encounter start", foes="orc, hp 90")
    await game.round()
    [blow] = [each for each in await game.events("attack") if each["actor"] == "Bruno"]
    assert blow["modifiers"] == [["curse", -4]]
    await end_and_rest(game)
    await game.bob.do("cast", spell="remove curse", target="Bruno")
    assert game.sheets()["Bruno"].conditions == ()


@pytest.mark.parametrize("words", ["blind for good", "Permanently blinded", "is blind permanently"])
async def test_a_condition_given_for_good_stays_until_the_referee_lifts_it(game, words):
    await game.begin(bob=ODO)
    await game.referee.do("referee set", who="Bruno", changes=words)
    await game.referee.do("referee set", who="Odo", changes="blind")
    await end_and_rest(game)
    assert [each.conditions for each in game.sheets().values()] == [("blind",), ()]
    await game.referee.do("referee set", who="Bruno", changes="not blind")
    assert game.sheets()["Bruno"].conditions == ()


async def test_one_who_is_blind_already_can_be_blinded_for_good_and_that_undone(game):
    await game.begin()
    await game.referee.do("referee set", who="Bruno", changes="blind")
    await game.referee.do("referee set", who="Bruno", changes="blind for good")
    assert game.sheets()["Bruno"].conditions == ("blind",)
    await game.referee.do("undo")
    assert game.sheets()["Bruno"].conditions == ()


async def test_a_passing_condition_does_not_cut_short_one_given_for_good(game):
    await game.begin()
    await game.referee.do("referee condition", who="Bruno", condition="Blinded for good")
    await game.referee.do("referee condition", who="Bruno", condition="blind", rounds=1)
    await game.round()
    assert game.sheets()["Bruno"].conditions == ("blind",)


async def test_an_edit_gives_and_lifts_one_and_says_so(game):
    await game.alice.do("character add", line=BRUNO)
    await game.alice.do("character edit", who="Bruno", changes="blinded permanently")
    assert (game.sheets()["Bruno"].conditions, "blind" in game.posts()[-1].content) == (("blind",), True)
    await game.alice.do("character edit", who="Bruno", changes="not blinded")
    assert game.sheets()["Bruno"].conditions == ()


def test_a_party_file_keeps_them():
    sheet = read_character(f"{BRUNO}, permanently blind, accursed").sheet
    assert sheet.conditions == ("blind", "accursed")
    assert read_character(write_character(sheet)).sheet == sheet
