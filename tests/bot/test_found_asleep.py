"""Foes whom the party finds asleep."""

from tests.bot.harness import text_of

OGRE = "ogre, asleep, hp 90"
WAKES = "**Ogre** is no longer asleep"


async def test_a_lone_sleeper_is_hit_without_a_roll_and_then_wakes(game):
    await game.begin(OGRE)
    await game.alice.do("engage", target="ogre")
    assert WAKES in await game.round()
    blows = await game.events("attack")
    assert {(each["target"], each["hit"]) for each in blows} == {("Ogre", True)}
    await game.round()
    assert "Ogre" in [each["actor"] for each in await game.events("attack")]


async def test_it_sleeps_on_while_the_party_makes_ready(game):
    await game.begin(f"{OGRE}, at 100 ft")
    await game.bob.do("cast", spell="shield")
    assert WAKES not in await game.round()
    await game.restart()
    await game.bob.do("cast", spell="magic missile", target="ogre")
    assert WAKES in await game.round()


async def test_a_fight_beside_it_wakes_it_and_is_not_won_while_it_lives(game):
    await game.begin(f"kobold, hp 1; {OGRE}")
    await game.bob.do("cast", spell="sleep", target="kobold")
    await game.alice.do("order hold")
    report = await game.round()
    assert "**Kobold** falls asleep" in report
    assert WAKES in report
    assert await game.events("outcome") == []


async def test_one_whom_the_referee_puts_to_sleep_stays_so(game):
    await game.begin(f"gnoll, hp 90; {OGRE}")
    await game.referee.do("referee condition", who="ogre", condition="asleep")
    assert WAKES not in await game.round()


async def test_undo_puts_it_back_to_sleep_and_the_record_verifies(game, capsys):
    await game.begin(OGRE)
    first = await game.round()
    await game.referee.do("undo")
    assert await game.round() == first
    assert WAKES in first
    await game.verdict(capsys)


async def test_a_hidden_sleeper_wakes_in_secret(game):
    await game.begin(f"gnoll, hp 90; {OGRE}, hidden")
    await game.round()
    assert "Ogre" not in text_of(*game.posts())
    assert [each["target"] for each in await game.events("condition")] == ["Ogre"]


async def test_odds_can_be_asked_against_sleepers(game):
    await game.begin(OGRE)
    assert "The party wins" in await game.referee.do("odds")


async def test_to_creep_away_from_it_earns_nothing(game):
    await game.begin(OGRE, bob=None)
    await game.alice.do("order flee")
    await game.round()
    assert [each["experience"] for each in await game.events("outcome")] == [0]


async def test_one_who_is_hidden_too_does_not_end_the_fight_in_a_draw(game):
    await game.begin(f"{OGRE}, hidden")
    await game.round()
    assert await game.events("outcome") == []


async def test_a_sleep_spell_keeps_them_asleep_and_wins(game):
    await game.begin("2 orcs, asleep, at 100 ft")
    await game.bob.do("cast", spell="sleep", target="Orc 1")
    assert "the party wins" in await game.round()
    assert [each["experience"] for each in await game.events("outcome")] == [20]


async def test_sleeping_bystanders_take_up_none_of_a_spell(game):
    await game.begin("18 peasants, asleep, bystanders, at 90 ft; 2 orcs at 90 ft")
    await game.bob.do("cast", spell="sleep", target="Orc 1")
    assert "the party wins" in await game.round()


async def test_one_can_creep_up_on_it_while_the_magic_user_keeps_back(game):
    await game.begin(f"{OGRE}, at 40 ft")
    await game.alice.do("order move", to="closer", target="ogre")
    report = await game.round()
    assert "Bruno closes" in report
    assert [each["actor"] for each in await game.events("move", "attack")] == ["Bruno"]
