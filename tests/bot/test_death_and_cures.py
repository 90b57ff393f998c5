"""Raising the dead and lifting conditions, once the fight is over."""

import pytest

from tests.bot.harness import text_of

BRUNO = "Bruno, fighter 6, plate, hp 40, sword"
ODO = "Odo, cleric 9, chain, hp 38, mace, spells: raise dead, neutralize poison, cure disease"


@pytest.fixture
async def party(game):
    await game.alice.do("character add", line=BRUNO)
    await game.bob.do("character add", line=ODO)
    await game.referee.do("referee takeover")


async def poison_bruno_and_win(game, rounds_later=0):
    await game.referee.do("encounter start", foes="orc at 900 ft")
    await game.referee.do(
        "referee field", hazard="once each, party, fighters only: save vs poison -20 or die"
    )
    assert "**Bruno** is struck down" in await game.round()
    for _ in range(rounds_later):
        await game.round()
    await game.referee.do("referee damage", who="orc", amount="50")
    await game.env.advance_time(5)


@pytest.mark.usefixtures("party")
async def test_the_dead_are_raised_between_fights(game):
    await game.referee.do("referee damage", who="Bruno", amount="50")
    assert "Bruno" in await game.bob.offers("cast", "target", spell="raise dead")
    assert "Try: **Bruno**" in await game.bob.refused("cast", spell="raise dead")
    assert "would do nothing" in await game.bob.refused("cast", spell="raise dead", target="Odo")
    assert "returns to life with **1** hp" in await game.bob.do("cast", spell="raise dead", target="Bruno")
    assert (game.sheets()["Bruno"].hp, game.sheets()["Odo"].spent) == (1, ("raise dead",))
    await game.env.advance_time(5)
    await game.referee.do("undo")
    assert (game.sheets()["Bruno"].hp, game.sheets()["Odo"].spent) == (0, ())


@pytest.mark.usefixtures("party")
async def test_poison_is_neutralized_just_after_the_fight(game):
    await poison_bruno_and_win(game)
    await game.restart()
    await game.referee.do("encounter start", foes="orc")
    await game.referee.do("encounter end")  # called off, so no time has passed
    await game.env.advance_time(5)
    await game.bob.do("cast", spell="neutralize poison", target="Bruno")
    assert game.sheets()["Bruno"].hp == 40


@pytest.mark.usefixtures("party")
@pytest.mark.parametrize("wait", ["in the fight", "at rest", "in another fight"])
async def test_but_not_more_than_a_turn_after_the_death(game, wait):
    await poison_bruno_and_win(game, rounds_later=10 * (wait == "in the fight"))
    if wait == "at rest":
        await game.referee.do("party rest")
    if wait == "in another fight":
        await game.referee.do("encounter start", foes="orc at 900 ft")
        await game.round()
        await game.referee.do("encounter end")
        await game.env.advance_time(5)
    assert "would do nothing" in await game.bob.refused("cast", spell="neutralize poison", target="Bruno")


@pytest.mark.usefixtures("party")
async def test_a_death_is_not_said_to_be_in_force_until_rest(game):
    await game.referee.do(
        "referee set", who="Bruno", changes="item vial: once, self: save vs poison -20 or die"
    )
    answer = await game.alice.do("order use", what="vial")
    assert "Bruno is dead" in answer
    assert "in force" not in answer


@pytest.mark.usefixtures("party")
async def test_a_secret_disease_can_be_cured_and_is_not_named(game):
    await game.referee.do("referee condition", who="Bruno", condition="diseased", secret=True)
    await game.bob.do("cast", spell="cure disease", target="Bruno")
    assert game.sheets()["Bruno"].conditions == ()
    assert "diseased" not in text_of(*game.posts())


@pytest.mark.usefixtures("party")
async def test_a_statue_takes_no_share(game):
    await game.referee.do("referee condition", who="Bruno", condition="petrified")
    assert "No share for Bruno" in await game.referee.do("party award", gold="200")
    assert [each.gold for each in game.sheets().values()] == [0, 200]


async def test_both_forms_of_raise_dead_can_be_looked_up(game):
    answer = await game.referee.do("bestiary show", foes="raise dead")
    assert "save vs spell or die" in answer
    assert "raises the dead" in answer


async def test_invisibility_is_dispelled_from_a_friend(game):
    await game.alice.do("character add", line=BRUNO)
    await game.bob.do("character add", line="Mira, MU 9, hp 24, spells: invisibility, dispel magic")
    await game.bob.do("cast", spell="invisibility", target="Bruno")
    assert "no longer invisible" in await game.bob.do("cast", spell="dispel magic", target="Bruno")


@pytest.mark.usefixtures("party")
async def test_a_second_death_by_wounds_is_not_one_by_poison(game):
    await poison_bruno_and_win(game)
    await game.referee.do("referee heal", who="Bruno", amount="1")
    await game.referee.do("referee damage", who="Bruno", amount="5")
    assert "would do nothing" in await game.bob.refused("cast", spell="neutralize poison", target="Bruno")


async def test_a_dead_namesakes_sheet_is_handed_back_when_it_is_replaced(game):
    await game.alice.do("character add", line="Bruno, fighter 3, hp 0/20, sword +2, 900 gp")
    await game.referee.do("referee heal", who="Bruno", amount="1")
    await game.referee.do("referee condition", who="Bruno", condition="diseased", secret=True)
    await game.referee.do("referee damage", who="Bruno", amount="5")
    answer = await game.alice.do("character add", line=BRUNO)
    assert "diseased" not in answer
    assert all(words in answer for words in ("is removed", "sword +2", "900"))


@pytest.mark.usefixtures("party")
async def test_a_cure_that_a_disease_bars_says_so_and_does_not_suggest_the_same_target(game):
    await game.bob.do("character edit", who="Odo", changes="add spell cure light wounds")
    await game.referee.do("referee set", who="Bruno", changes="5 damage, diseased")
    refusal = await game.bob.refused("cast", spell="cure light wounds", target="Bruno")
    assert ("must be cured first" in refusal, "Try" in refusal) == (True, False)


@pytest.mark.usefixtures("party")
async def test_a_statue_is_not_said_to_rest(game):
    await game.referee.do("referee set", who="Bruno", changes="5 damage, petrified")
    await game.referee.do("party rest")
    assert "Bruno" not in text_of(game.posts()[-1])
    assert "who can rest" in await game.alice.refused("party rest")
