"""How a fight opens: distance, ends, bystanders, reaction and parley. Also morale and being cornered."""

import re

import pytest

from tests.bot.posting import DAY, HOUR, MINUTE, News, begin, combatant, round_of, state, wait


def foes(game):
    return state(game).now.encounter.side("foes")


async def test_a_distance_in_dice_is_rolled_once_and_shown_with_its_dice(game):
    news = News(game)
    answer = await begin(game, distance="2d6x10")
    feet, one, two = map(int, re.search(r"(\d+) ft \(2d6×10: (\d), (\d)\)", answer.text).groups())
    assert feet == (one + two) * 10
    assert {who.position for who in foes(game)} == {feet}
    assert f"Distance: {feet} ft (2d6×10: {one}, {two})" in news


async def test_the_distance_of_hidden_foes_is_not_posted(game):
    news = News(game)
    assert "Distance" in await begin(game, "2 gnolls, hidden", distance="2d6x10")
    assert "Distance" not in news


@pytest.mark.parametrize(
    ("line", "distance", "positions"),
    [
        ("4 orcs", "40 ft from behind", [-40] * 4),
        ("4 orcs", "Both Ends", [20, -20] * 2),
        ("4 orcs from behind", None, [-20] * 4),
        ("2 orcs with spears, from behind at 30 ft; ogre", "50", [-30, -30, 50]),
        ("2 orcs (AC 7, HD 1, D 1-6) from both ends", "30", [30, -30]),
        ("2 orcs, behind the party", None, [-20, -20]),
        ("2 orcs at 3d1x10 ft", "90", [30, 30]),
        ("orc; bandit, bystander; orc", "both ends", [20, 20, -20]),
    ],
)
async def test_foes_come_from_either_end_or_both(game, line, distance, positions):
    answer = await begin(game, line, **({"distance": distance} if distance else {}))
    assert "unread" not in answer
    assert [(who.position, who.behind) for who in foes(game)] == [(each, each < 0) for each in positions]


async def test_a_wrong_opening_is_refused_with_examples(game):
    assert "2d6x10" in await game.referee.refused("encounter start", foes="orc", distance="far")
    assert "two foes" in await game.referee.refused("encounter start", foes="orc", distance="both ends")
    assert "roll +1" in await game.referee.refused("encounter start", foes="orc", reaction="maybe")


async def test_bystanders_are_shown_apart_and_left_alone(game):
    news = News(game)
    assert "bystander" in await begin(game, "orc, hp 50; 2 peasants, bystanders")
    assert "__Bystanders__\nPeasant 1, Peasant 2" in news
    assert "🔸" not in news
    assert "attack Orc" in await game.alice.do("engage", target="any")
    assert "Peasant" not in (await game.round()).partition("The field")[0]
    await game.referee.do("encounter add", foes="bandit, a bystander")
    assert "**Bandit** is a bystander" in news
    await game.referee.do("referee damage", who="Peasant 2", amount="99")
    assert "Peasant 1, Peasant 2 (dead), Bandit" in await game.alice.do("encounter status")
    await game.referee.do("referee damage", who="Orc", amount="99")
    assert "the party wins" in news


@pytest.mark.parametrize(
    ("reaction", "words", "parley"), [("roll +11", "friendly", True), ("-11", "at once", False)]
)
async def test_a_reaction_is_for_the_referee_alone(game, reaction, words, parley):
    news = News(game)
    assert words in await begin(game, reaction=reaction)
    assert ("Parley" in news) is parley
    assert words in await game.referee.do("referee field", reaction=reaction)
    assert "eaction" not in news
    assert "eaction" not in str(await game.record(game.alice))
    assert "eaction" not in await game.alice.do("encounter status")


async def test_an_order_for_a_hidden_monster_does_not_start_a_parleys_clock(game):
    await begin(game, "gnoll; ogre, hidden", parley=True, deadline="24h")
    news = News(game)
    await game.referee.do("engage", who="Ogre", target="Bruno")
    await wait(game, 2 * DAY)
    assert not news.posts
    await game.alice.do("order hold")
    await wait(game, DAY + MINUTE)
    assert "Ogre" in {each["actor"] for each in await game.events("attack")}


async def test_in_a_parley_the_clock_waits_for_an_order_and_the_end_is_peace(game, capsys):
    await begin(game, parley=True, deadline="24h", distance="200")
    await game.restart()
    assert not (await wait(game, 5 * DAY)).posts
    news = News(game)
    assert "breaks" not in await game.alice.do("order hold", say="We come in peace")
    assert "time begins" in news
    await wait(game, DAY + MINUTE)
    assert "We come in peace" in news
    assert not await game.events("attack", "move")
    assert not (await wait(game, 5 * DAY)).posts
    assert round_of(game) == 2
    assert "in peace" in await game.referee.do("encounter end")
    assert "The encounter ends in peace" in news
    await game.referee.do("undo")
    assert "Parley" in await game.bob.do("encounter status")
    assert "follow from the seed" in await game.verdict(capsys)


async def test_a_hostile_order_warns_and_then_breaks_the_parley(game):
    await begin(game, parley=True)
    assert "will hold" in await game.alice.press("Repeat")
    assert "breaks" not in await game.bob.do("cast", spell="shield")
    assert "breaks the parley" in await game.bob.do("cast", spell="magic missile", target="any")
    assert "breaks the parley" in await game.alice.press("Gnoll 1", await game.alice.press("Attack"))
    report = await game.round()
    assert "breaks the parley" in report
    assert "Parley:" not in report
    assert any(each["actor"].startswith("Gnoll") for each in await game.events("attack"))


async def test_a_parley_in_mid_fight_stops_the_deadline_until_it_ends(game):
    await begin(game, deadline="24h")
    await game.alice.do("engage", target="Gnoll 1")
    await game.round()
    news = News(game)
    await game.referee.do("referee field", parley=True)
    assert "A parley begins" in news
    assert "will hold" in await game.alice.press("Repeat")
    await game.round()
    await wait(game, 3 * DAY)
    assert round_of(game) == 3
    await game.referee.do("referee field", parley=False)
    assert "The parley is over" in news
    await wait(game, DAY + HOUR)
    assert round_of(game) == 4


async def test_a_surprised_party_in_a_parley_waits_for_the_referee_and_says_so(game):
    news = News(game)
    await begin(game, parley=True, surprise="party", early=True)
    assert "waits for the referee's `/round`" in news
    await wait(game, DAY)
    assert round_of(game) == 1


async def test_the_referee_calls_for_morale_under_any_rules_and_the_cornered_surrender(game):
    await begin(game, "2 gnolls, hp 50; ogre, hp 50")
    assert "**off**" in await game.alice.do("rules explain", topic="morale")
    await game.referee.do("referee field", cornered="foes")
    assert "The foes have no way out" in await game.alice.do("encounter status")
    answer = await game.referee.do("referee set", who="gnolls", changes="morale check -12")
    assert "Morale breaks" in answer
    assert combatant(game, "Gnoll 2").down == "surrendered"
    await game.referee.do("undo")
    await game.referee.do("referee field", cornered="nobody")
    await game.referee.do("referee set", who="gnolls", changes="morale check -12")
    assert combatant(game, "Gnoll 2").down == "fled"
