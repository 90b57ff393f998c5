"""Rounds in which no player has a choice are played straight through."""

import pytest

from bot.services import limits
from tests.bot.posting import (
    DAY,
    MINUTE,
    News,
    begin,
    combatant,
    deadline_in,
    now,
    round_of,
    state,
    wait,
)

ARCHER = "Wren, fighter 1, AC 7, hp 50, long bow, sword"
FAR = {"bob": None, "distance": "150"}


def fields_in(news):
    return news.text.count("The field before")


async def test_an_approach_is_one_line_and_one_field_and_the_deadline_is_whole(game, capsys):
    news = News(game)
    answer = await begin(game, "8 orcs, hp 50", deadline="24h", **FAR)
    number, feet = round_of(game), combatant(game, "Orc 1").position - combatant(game, "Bruno").position
    assert number > 3
    assert f"Rounds 1 to {number - 1} gave no player a choice" in answer
    [line] = [each for each in news.text.splitlines() if each.startswith("⏩")]
    assert all(words in line for words in ("Bruno", "Eight orcs", f"now {feet} ft apart"))
    assert (fields_in(news), game.rounds_posted(), news.pings) == (1, [], [game.alice.id])
    assert abs(deadline_in(news.text) - now() - DAY) < MINUTE
    assert state(game).clock.silent_rounds == 0
    assert "attack Orc" in await game.alice.press("Repeat")
    assert "follow from the seed" in await game.verdict(capsys)


async def test_a_surprise_round_is_played_at_once_and_reported_in_full(game):
    news = News(game)
    await begin(game, early=True, surprise="party")
    assert "The party was surprised" in news
    assert "mace" in news.text.partition("Round 1 · Middle")[2].partition("Yet to declare")[0]
    assert (round_of(game), fields_in(news)) == (2, 1)
    assert news.pings == sorted([game.alice.id, game.bob.id])


async def test_with_no_clock_nothing_is_played_unasked_until_there_is_one(game):
    await begin(game, **FAR)
    await game.round()
    assert round_of(game) == 2
    assert "played at once" in await game.referee.do("encounter pace", early=True)
    assert round_of(game) > 3


async def test_one_player_with_a_choice_is_enough_though_away(game):
    await game.bob.do("character add", line=ARCHER)
    await game.bob.do("character away")
    await begin(game, deadline="24h", **FAR)
    assert round_of(game) == 1


async def test_they_follow_a_change_and_a_round(game):
    await begin(game, deadline="24h", bob=None)
    news = News(game)
    assert "played at once" in await game.referee.do("referee set", who="gnolls", changes="distance 120")
    assert fields_in(news) == 1
    await game.referee.do("encounter add", foes="ogre, hp 50", distance="400")
    await game.referee.do("referee set", who="gnolls", changes="hp 1, distance 10, AC 20")
    await game.referee.do("referee condition", who="Gnoll 2", condition="removed")
    await game.referee.do("referee set", who="Bruno", changes="+20 attack")
    await game.alice.do("engage", target="Gnoll 1")
    number = round_of(game)
    await game.restart()
    await wait(game, DAY - MINUTE)
    news = await wait(game, 2 * MINUTE)
    assert "Gnoll 1 is dead" in news
    assert round_of(game) > number + 2
    assert fields_in(news) == 1


async def test_an_undo_takes_back_one_round_which_then_waits_like_any_other(game):
    await begin(game, deadline="24h", **FAR)
    number = round_of(game) - 1
    await game.referee.do("undo")
    await game.referee.do("referee set", who="Bruno", changes="hp 50")
    await game.referee.do("encounter resume")
    await game.referee.do("referee set", who="gnolls", changes="back 100 ft")
    assert round_of(game) == number
    await wait(game, DAY + MINUTE)
    assert round_of(game) > number + 1


async def test_none_is_played_while_the_clock_is_paused(game):
    await begin(game, deadline="24h")
    await game.referee.do("encounter pause")
    await game.referee.do("referee field", surprise="party")
    assert round_of(game) == 1
    await game.referee.do("encounter resume")
    assert round_of(game) == 2


async def test_none_is_played_while_a_ruling_is_awaited(game):
    await begin(game, "thing (AC 7, HD 2, hp 50, D 1-6, Special: warps time)", early=True, surprise="party")
    assert round_of(game) == 1
    await game.referee.do("referee ruling")
    assert round_of(game) == 2


async def test_there_is_a_limit_to_them(game):
    await begin(game, deadline="24h", bob=None, distance="3000")
    assert round_of(game) == limits.EMPTY_ROUNDS + 1
    await wait(game, 3 * DAY + MINUTE)
    assert not state(game).clock.paused


async def test_a_stand_off_is_not_played_through(game):
    await begin(game, **FAR)
    await game.alice.do("order standing", orders="hold")
    await game.referee.do("order standing", orders="hold", who="gnolls")
    await game.referee.do("encounter pace", deadline="24h")
    assert round_of(game) == 1


async def test_the_approach_keeps_the_referees_secrets(game):
    news = News(game)
    await begin(game, "2 gnolls; ogre, hidden, at 10 ft", early=True, secrets="names hidden", **FAR)
    assert "Creature 1" in news
    assert round_of(game) > 3
    assert "noll" not in news
    assert "gre" not in news


async def test_a_party_that_is_still_gathering_is_not_marched_off(game):
    await game.referee.do("encounter start", foes="2 gnolls", deadline="24h", distance="150")
    await game.alice.do("character add", line="Bruno, fighter 1, AC 4, hp 6, sword")
    assert "Joined the fight" in await game.bob.do("character add", line=ARCHER)


async def test_a_short_hold_on_the_whole_party_or_the_last_foe_does_not_end_the_fight(game):
    await begin(game, "ogre, hp 90", early=True)
    await game.referee.do("referee condition", who="Ogre", condition="held", rounds=1)
    await game.referee.do("referee condition", who="party", condition="held", rounds=1)
    assert round_of(game) == 2
    assert state(game).now.encounter.result is None


async def test_a_dragon_flies_in_and_costs_the_table_no_day(game):
    await begin(
        game,
        "white dragon",
        alice="Bruno, fighter 1, AC 2, hp 200, sword",
        bob=None,
        distance="60",
        deadline="24h",
    )
    await game.alice.do("engage", target="the dragon")
    assert "uses breath" in await wait(game, DAY + MINUTE)
    await wait(game, DAY + MINUTE)
    assert await game.events("attack", "spell")


@pytest.mark.parametrize(
    ("foes", "attack"),
    [("red dragon at 300 ft", "breath"), ("4 goblins with short bows at 200 ft", "short bow")],
)
async def test_the_approach_stops_before_a_foe_in_sight_strikes_from_afar(game, foes, attack):
    await begin(game, foes, deadline="24h", bob=None)
    assert round_of(game) > 1
    assert game.rounds_posted() == []
    assert attack in await game.round()


async def test_one_who_has_fallen_back_is_not_marched_forward(game):
    await begin(game, **FAR)
    await game.alice.do("order move", to="back")
    await game.round()
    await game.referee.do("encounter pace", deadline="24h")
    assert round_of(game) == 2


async def test_nor_is_a_round_skipped_in_which_a_power_may_come_by_chance(game):
    imp = "imp (AC 5, HD 2, Special: bolt: 1 in 20, one foe within 300 ft: 3d6 fire damage) at 200 ft"
    await begin(game, imp, deadline="24h", bob=None)
    assert round_of(game) == 1
