from datetime import UTC, datetime

import pytest

from tests.bot.posting import (
    DAY,
    HOUR,
    MINUTE,
    News,
    begin,
    both_attack,
    deadline_in,
    now,
    outage,
    round_of,
    wait,
)


async def test_by_default_only_the_referee_resolves_and_the_fight_never_expires(game):
    await begin(game)
    await both_attack(game)
    assert not (await wait(game, 40 * DAY)).posts
    assert "when the referee says" in await game.alice.do("encounter pace")
    await game.referee.do("round")
    assert round_of(game) == 2


@pytest.mark.parametrize(("deadline", "seconds"), [("24h", DAY), ("2 days", 2 * DAY), ("90m", 90 * MINUTE)])
async def test_a_deadline_resolves_the_round_then_and_no_sooner(game, deadline, seconds):
    opening = News(game)
    await begin(game, deadline=deadline)
    due = deadline_in(opening.text)
    assert due == pytest.approx(now() + seconds, abs=30)
    await both_attack(game)
    assert not (await wait(game, seconds - MINUTE)).posts
    report = await wait(game, 2 * MINUTE)
    assert round_of(game) == 2
    assert deadline_in(report.text) == pytest.approx(due + seconds, abs=30)


@pytest.mark.parametrize(("eve", "hours"), [((2047, 3, 30), 23), ((2047, 10, 26), 25)])
async def test_a_daily_hour_keeps_to_the_local_clock_when_that_changes(game, eve, hours):
    await outage(game, datetime(*eve, 12, tzinfo=UTC).timestamp() - now())
    opening = News(game)
    await begin(game, deadline="20:00 Europe/London")
    due = deadline_in(opening.text)
    await both_attack(game)
    report = await wait(game, 9 * HOUR)
    assert deadline_in(report.text) - due == hours * HOUR


async def test_the_round_resolves_early_after_a_grace_that_second_thoughts_restart(game):
    await begin(game, early=True, deadline="24h")
    await game.alice.do("engage", target="Gnoll 1")
    assert not (await wait(game, HOUR)).posts
    ready = News(game)
    await game.bob.do("order hold")
    assert "All orders are in" in ready
    await wait(game, 100)
    await game.alice.do("engage", target="Gnoll 2")
    assert not (await wait(game, 100)).posts
    await wait(game, 30)
    assert [each["target"] for each in await game.events("attack") if each["actor"] == "Bruno"] == ["Gnoll 2"]


async def test_the_grace_promises_no_time_past_the_deadline(game):
    opening = News(game)
    await begin(game, early=True, deadline="1h")
    due = deadline_in(opening.text)
    await wait(game, HOUR - MINUTE)
    await both_attack(game)
    assert deadline_in((await game.alice.do("encounter status")).text) == due


async def test_nothing_resolves_early_without_somebodys_own_order_and_the_referee_hears_of_it(game):
    await begin(game, early=True)
    await game.alice.do("character away")
    news = News(game)
    await game.bob.do("character away")
    await wait(game, DAY)
    assert round_of(game) == 1
    assert news.pings == [game.referee.id]


async def test_one_reminder_goes_to_those_missing_and_to_nobody_else(game):
    carol = game.member("carol")
    await carol.do("character add", line="Cade, fighter 1, AC 4, hp 60, sword")
    await begin(game, deadline="24h")
    await carol.do("character away")
    await game.alice.do("engage", target="Gnoll 1")
    news = await wait(game, 20 * HOUR)
    await game.restart()
    await wait(game, 3 * HOUR)
    assert news.pings == [game.bob.id]
    assert len(news.posts) == 1
    assert "<t:" in news


async def test_a_pause_holds_the_round_and_resuming_gives_it_its_full_time(game):
    await begin(game, deadline="24h")
    await game.alice.do("engage", target="Gnoll 1")
    await wait(game, 12 * HOUR)
    await game.referee.do("encounter pause")
    assert "paused already" in await game.referee.refused("encounter pause")
    assert not (await wait(game, 5 * DAY)).posts
    assert deadline_in((await game.referee.do("encounter resume")).text) == pytest.approx(now() + DAY, abs=30)
    await wait(game, DAY + MINUTE)
    assert round_of(game) == 2


async def test_only_a_referee_touches_the_clock(game):
    await begin(game)
    assert "no clock" in await game.referee.refused("encounter pause")
    assert "not paused" in await game.referee.refused("encounter resume")
    await game.alice.refused("encounter pace", deadline="1m")
    await game.referee.do("encounter pace", deadline="1h")
    await game.alice.refused("encounter pause")
    await game.referee.do("encounter pace", deadline="none")
    assert not (await wait(game, DAY)).posts


async def test_a_deadline_that_passed_during_an_outage_is_extended(game):
    await begin(game, deadline="24h")
    await game.alice.do("engage", target="Gnoll 1")
    news = News(game)
    await outage(game, 3 * DAY)
    assert "extended" in news
    assert round_of(game) == 1
    assert deadline_in(news.text) == pytest.approx(now() + DAY, abs=30)
    await wait(game, DAY + MINUTE)
    assert round_of(game) == 2


async def test_an_outage_that_ends_in_time_moves_nothing(game):
    await begin(game, deadline="24h")
    await both_attack(game)
    await outage(game, 23 * HOUR)
    assert "extended" not in await wait(game, HOUR + MINUTE)
    assert round_of(game) == 2


async def test_two_silent_rounds_pause_the_clock_and_call_the_referee(game):
    await begin(game, deadline="1h")
    await wait(game, HOUR + MINUTE)
    await game.alice.do("order hold")
    await wait(game, 2 * HOUR)
    news = await wait(game, DAY)
    assert round_of(game) == 5
    assert "Nobody has declared for 2 rounds" in news
    assert news.pings.count(game.referee.id) == 1
    assert (await game.alice.press("Resume")).refused
    await game.referee.press("Resume")
    await wait(game, DAY)
    assert round_of(game) == 7


async def test_the_same_round_command_twice_is_refused_unless_something_was_done_between(game):
    await begin(game)
    await game.round()
    assert "twice" in await game.referee.refused("round", force=True)
    await game.alice.do("order standing", orders="hold")
    await game.referee.do("round", force=True)
    assert round_of(game) == 3


async def test_the_referee_is_called_when_all_come_back_to_a_clock_that_paused_for_silence(game):
    await begin(game, deadline="24h")
    for _ in range(2):
        await wait(game, DAY + MINUTE)
    news = News(game)
    await both_attack(game)
    await both_attack(game, "Gnoll 2")
    assert "All orders are in, but the clock is paused" in news
    assert news.pings == [game.referee.id]
