"""What monsters can do is a secret until it is done, and then gives no other secret away."""

import re

import pytest

from tests.bot.harness import text_of
from tests.bot.posting import begin, combatant
from tests.bot.test_secrets import files, messages, try_everything


async def all_seen_by(game, player):
    await player.do("encounter status")
    return "\n".join([*await files(player), *messages(game, player)])


async def test_a_monsters_unused_spells_items_and_powers_are_in_nothing_that_a_player_sees(game):
    await begin(
        game,
        "Vex, magic-user 1, AC 9, hp 90, dagger, wand of xyzzy, ring of protection +1, spells: plugh, at 40 ft\n"
        "Toad (AC 7, HD 2, hp 90, D 1); Special: grault: 1 in 100, one foe: 1 damage",
        secrets="names hidden",
    )
    await game.referee.do("referee save", who="Vex", against="spell")
    await game.referee.do("referee field", hazard="garply: 1 in 100, party: 1 damage", secret=True)
    await game.round()
    await game.referee.do("cast", who="Vex", spell="plugh")
    await game.referee.do("referee ruling", effects="one foe: 1 damage", keep=True)
    await game.referee.do("order hold", who="Vex")
    await game.alice.do("roll", dice="1", show="referee")
    for who in ("Creature 1", "Creature 2"):
        assert await game.bob.offers("order use", "what", who=who) == []
        await game.bob.refused("order use", who=who)
    offered = await try_everything(game, game.bob)
    seen = "\n".join([*offered, await all_seen_by(game, game.bob)])
    assert "(magic item +1)" in seen
    assert not re.findall("(?i)xyzzy|plugh|grault|garply|ring of protection|vex|toad", seen)


async def test_the_name_of_an_ability_gives_no_true_name_away(game):
    await begin(
        game,
        'Zorblax (AC 7, HD 2, hp 90, THAC0 2, D 1), as "Shape"; Special: zorblax venom: on hit: '
        "1 damage each round, -1 to hit for 9 rounds; zorblax's call: at the start, self: summons 1 wolf",
        bob=None,
    )
    await game.referee.do("referee set", who="Bruno", changes="AC 20")
    for _ in range(2):
        report = await game.round()
    assert "(venom −1)" in report
    assert "zorblax" not in (await all_seen_by(game, game.alice)).lower()
    assert "zorblax venom" in await game.referee.do("encounter status")


async def test_those_who_are_summoned_are_as_nameless_as_the_rest(game):
    await begin(
        game,
        "Hag (AC 7, HD 2, hp 90, D 1); Special: at the start, self: summons 2 wolf",
        secrets="names hidden",
    )
    assert "**Creature 2** and **Creature 3** join the foes" in await game.round()
    assert combatant(game, "Wolf 2")
    assert "wolf" not in (await all_seen_by(game, game.alice)).lower()


async def test_whom_a_spell_may_catch_tells_nothing_of_what_they_are(game):
    await begin(game, "orc; ghoul; troll", secrets="names hidden")
    assert "may catch Creature 1, Creature 2 and Creature 3." in await game.bob.do("cast", spell="sleep")


async def test_secret_conditions_and_modifiers_show_in_no_sheet_field_or_error(game):
    await begin(game, "orc at 900 ft")
    await game.referee.do(
        "referee set", who="Mira", changes="silenced, diseased, AC 5 worse for 9 rounds", secret=True
    )
    await game.bob.do("cast", spell="shield")
    await game.bob.do("character list")
    seen = await all_seen_by(game, game.bob)
    assert not re.findall("silenced|diseased|AC 14|worse", seen)
    assert "AC 14" in await game.referee.do("encounter status")


async def test_a_secret_hazard_is_felt_and_not_named(game):
    await begin(game, "orc at 900 ft")
    await game.referee.do("referee field", hazard="garply: party: 2 damage", secret=True)
    await game.referee.do("referee field", hazard="rubble: 1 in 100, party: 1 damage")
    assert "2 damage · *secret*" in await game.referee.do("encounter status")
    report = await game.round()
    assert "take **2** damage\n-# something unseen" in report
    assert "rubble does not come into play\n-# d100" in report
    posted = text_of(*game.posts())
    await game.referee.do("referee field", hazard="no garply")
    assert text_of(*game.posts()) == posted
    assert await game.alice.offers("referee field", "hazard") == []
    assert "garply" not in (await all_seen_by(game, game.alice)).lower()


@pytest.mark.parametrize("name", ["gas", "cloudkill", "darkness"])
async def test_so_is_one_that_has_the_name_of_a_spell_or_of_a_kind_of_damage(game, name):
    await begin(game, "orc at 900 ft")
    await game.referee.do("referee field", hazard=f"{name}: party: 2 damage", secret=True)
    assert "take **2** damage\n-# something unseen" in await game.round()
    assert name not in text_of(*game.posts())
