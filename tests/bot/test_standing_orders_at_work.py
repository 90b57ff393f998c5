"""Standing orders, and the Repeat button, do what the player meant."""

from tests.bot.posting import begin, combatant

OGRE = "ogre, hp 900"
SLINGER = "Odo, cleric 4, chain, hp 60, Dex 8, mace, sling"
IN_THE_REAR = "stay in the rear and sling"


async def test_one_who_stays_in_the_rear_begins_there_with_that_weapon(game):
    await game.bob.do("character add", line=SLINGER)
    await game.bob.do("order standing", orders=IN_THE_REAR)
    await begin(game, OGRE, bob=None)
    assert (combatant(game, "Odo").rear, str(combatant(game, "Odo").hand)) == (True, "sling")


async def test_repeat_with_nothing_to_repeat_follows_them(game):
    await begin(game, OGRE, bob=SLINGER, distance="60")
    await game.bob.do("order standing", orders=IN_THE_REAR)
    assert "will draw sling and drop to the rear" in await game.bob.press("Repeat")


async def test_repeat_does_not_hold_in_a_melee(game):
    await begin(game, OGRE, bob=None, parley=True)
    assert "will hold" in await game.alice.press("Repeat")
    await game.referee.do("engage", who="Ogre", target="Bruno")
    await game.round()
    assert "will attack Ogre" in await game.alice.press("Repeat")


async def test_an_archer_who_is_to_fight_with_a_sword_goes_and_fights(game):
    await begin(game, OGRE, bob="Wat, fighter 2, leather, hp 60, long bow, short sword")
    await game.bob.do("order standing", orders="fight with short sword")
    await game.round()
    await game.round()
    assert "Wat" in [each["actor"] for each in await game.events("attack")]


async def test_a_cleric_turns_the_undead_only_if_they_say_so(game):
    await begin(game, "2 zombies, hp 900", bob=SLINGER)
    await game.round()
    assert await game.events("turn") == []
    assert "not a cleric" in await game.alice.refused("order standing", orders="turn undead")
    await game.bob.do("order standing", orders="Turn the undead")
    await game.round()
    assert [each["actor"] for each in await game.events("turn")] == ["Odo"]


async def test_the_referee_can_forbid_a_rival_to_turn(game):
    await begin(game, "Vex, cleric 5, hp 20, mace; skeleton")
    await game.referee.do("referee set", who="Skeleton", changes="side party")
    await game.referee.do("order standing", who="Vex", orders="never turn")
    await game.round()
    assert await game.events("turn") == []


async def test_one_who_is_run_down_turns_at_bay_with_or_without_them(game):
    await begin(game, "dire wolf, hp 900, Dex 18", alice="Bruno, fighter 3, plate, hp 200, sword", bob=None)
    await game.alice.do("order standing", orders="prefer wounded")
    await game.alice.do("order flee")
    reports = "".join([await game.round() for _ in range(4)])
    assert "turns at bay" in reports
    assert "Bruno" in [each["actor"] for each in await game.events("attack")]


async def test_repeat_does_not_tell_a_cleric_who_is_undead(game):
    await begin(game, 'zombie as "Old man"', bob=SLINGER)
    await game.bob.do("order standing", orders="turn undead")
    assert "will attack Old man" in await game.bob.press("Repeat")


async def test_turning_after_a_never_is_not_guessed_at(game):
    await begin(game, OGRE, bob=f"{SLINGER}, spells: bless")
    assert "never turn" in await game.bob.refused("order standing", orders="never cast bless and turn undead")
