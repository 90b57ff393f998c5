"""`/character edit`, as players type it."""

import re

import pytest

from tests.bot.harness import BRUNO, text_of
from tests.bot.posting import News

MURRAY = "Murray, magic-user 3, AC 9, hp 4/9, Dex 11, dagger, 10 gp; spell book: sleep"


@pytest.fixture
async def party(game):
    await game.alice.do("character add", line=BRUNO)
    await game.bob.do("character add", line=MURRAY)
    await game.referee.do("referee narrate", text="In town.")


async def exported(game):
    return (await (await game.referee.do("party export")).file()).decode()


async def undo(game):
    await game.env.advance_time(5)
    return await game.referee.do("undo")


@pytest.mark.usefixtures("party")
async def test_each_edit_is_announced_and_undone_in_turn(game):
    files = []
    for changes, told in [
        ("xp +3", "XP 5,000 → 5,003"),
        ("+40 gp, hp +4", "gold 10 → 50, hp 4 → 8"),
        ("max hp +1d6", "🎲 Rolled 1d6"),
        ("learn web; memorize sleep", "learns web, prepares sleep"),
        ("buy sling for 2 gp, wield sling", "gold 50 → 48, gains sling, holds sling"),
        ("give dagger to Bruno", "loses dagger\n✏️ **Bruno**: gains dagger"),
        ("diseased", "is now diseased"),
        ("name Murdo, not diseased", "now called Murdo, is no longer diseased"),
        ("hp 0", "→ 0"),
        ("raise dead", "hp 0 → 1"),
    ]:
        files.append(await exported(game))
        news = News(game)
        await game.bob.do("character edit", who="Mur", changes=changes)
        assert (told in news, news.pings) == (True, []), news.text
    await game.restart()
    assert "diseased" not in await game.bob.do("character sheet")
    await game.bob.refused("undo")
    for file in reversed(files):
        await undo(game)
        assert await exported(game) == file


@pytest.mark.usefixtures("party")
async def test_a_level_is_earned_and_then_rolled_in_public(game):
    assert "level 4 takes 10,000" in await game.bob.refused(
        "character edit", who="Murray", changes="level up"
    )
    await game.bob.do("character edit", who="Murray", changes="xp +5000")
    assert "has earned level 4" in game.posts()[-1].content
    assert "room for another spell" in await game.bob.do("character edit", who="Murray", changes="level up")
    told = game.posts()[-1].content
    gained = int(re.search(r"reaches level 4 and gains ([1-4]) hp\n-# 1d4: \1", told)[1])
    assert f"**HP** {4 + gained}/{9 + gained}" in await game.bob.do("character sheet")

    await undo(game)
    await game.bob.do("character edit", who="Murray", changes="LEVEL UP")
    assert game.posts()[-1].content == told


@pytest.mark.usefixtures("party")
async def test_the_referee_grants_a_level_and_a_given_thac0_stands(game):
    await game.alice.do("character edit", who="Bruno", changes="level 3, THAC0 19")
    news = News(game)
    answer = await game.referee.do("character edit", who="Bruno", changes="level up")
    assert "THAC0 19 was given, and stands, though level 4 has 17" in answer
    assert news.pings == [game.alice.id]
    await game.alice.do("character edit", who="Bruno", changes="drop THAC0")
    assert "THAC0 17\n" in await game.alice.do("character sheet")


@pytest.mark.usefixtures("party")
async def test_a_refusal_names_the_cause_and_changes_nothing(game):
    for changes, cause in [
        ("+5 gp, memorize web", "learn web"),
        ("memorize sleep x3", "slots of level 1 are full"),
        ("learn fireball, memorize fireball", "no slot for a spell of level 3"),
        ("buy sling for 11 gp", "has 10 gp"),
        ("give dagger to the innkeeper", "write drop or spend"),
        ("give dagger to Murray", "Name somebody else"),
        ("name bruno", "has somebody called Bruno already"),
        ("xp 10000, hp 0, level up", "is dead"),
    ]:
        assert cause in await game.bob.refused("character edit", who="Murray", changes=changes)


@pytest.mark.usefixtures("party")
async def test_a_borrower_plays_a_character_and_cannot_strip_it(game):
    await game.bob.do("character edit", who="Murray", changes="xp 10000, add staff")
    await game.bob.do("character lend", who="Murray", to=game.alice.actor)
    await game.alice.do("character edit", who="Murray", changes="level up, memorize sleep, wield staff")
    assert f"changed a character of {game.bob.mention}" in game.posts()[-1].content
    for changes in ("give 10 gp to Bruno", "give dagger to Bruno", "forget sleep", "name Fool", "hp 0"):
        assert "only lent" in await game.alice.refused("character edit", who="Murray", changes=changes)


async def test_with_a_fight_open_only_those_outside_it_are_edited(game):
    await game.begin(bob=None)
    await game.round()
    await game.bob.do("character add", line=MURRAY)
    assert "is in a fight" in await game.alice.refused("character edit", who="Bruno", changes="level up")
    assert "Bruno is in a fight" in await game.bob.refused(
        "character edit", who="Murray", changes="give dagger to Bruno"
    )
    await game.bob.do("character edit", who="Murray", changes="+1 gp")
    await undo(game)
    assert "**Gold** 11 gp" in await game.bob.do("character sheet")


async def test_an_edit_is_undone_before_the_end_of_the_fight_is(game):
    await game.begin()
    await game.referee.do("encounter end")
    await game.alice.do("character edit", who="Bruno", changes="hp 3")
    assert "the last change" in await undo(game)
    await undo(game)
    sheet = await game.alice.do("character sheet")
    assert "in a fight" in sheet
    assert "**HP** 60/60" in sheet


@pytest.mark.usefixtures("party")
async def test_a_new_name_is_not_undone_once_another_has_the_old_one(game):
    await game.bob.do("character edit", who="Murray", changes="name Murdo")
    await game.bob.do("character add", line=MURRAY)
    assert "another Murray" in await game.referee.refused("undo")


@pytest.mark.usefixtures("party")
async def test_what_is_wielded_is_in_hand_unless_the_order_of_march_says_otherwise(game):
    await game.alice.do("party order", ranks="Bruno (sword) / Murray")
    assert "with the sword" in await game.alice.do("character edit", who="Bruno", changes="wield dagger")
    await game.bob.do("character edit", who="Murray", changes="buy sling, wield sling")
    await game.begin(alice=None, bob=None)
    assert "**In hand** sword" in await game.alice.do("character sheet")
    assert "**In hand** sling" in await game.bob.do("character sheet")


@pytest.mark.usefixtures("party")
async def test_a_secret_condition_that_the_referee_lifts_stays_secret(game):
    await game.referee.do("referee condition", who="Bruno", condition="diseased", secret=True)
    await game.referee.do("character edit", who="Bruno", changes="not diseased, +1 gp")
    assert "diseased" not in await exported(game)
    await undo(game)
    assert "diseased (secret)" in await game.referee.do("character sheet", who="Bruno")
    assert "diseased" not in text_of(*game.posts())


async def test_a_new_levels_slot_is_filled_in_the_same_edit(game):
    await game.alice.do("character add", line="Odo, cleric 1, hp 5, mace, xp 1600")
    await game.alice.refused("character edit", who="Odo", changes="level up, memorize cure light wounds x2")
    await game.alice.do("character edit", who="Odo", changes="level up, memorize cure light wounds")
    assert (game.sheets()["Odo"].level, game.sheets()["Odo"].spells) == (2, ("cure light wounds",))


async def test_magic_armour_and_a_ring_are_given_by_their_plain_names(game):
    await game.alice.do("character add", line="Ann, fighter 4, plate +2, hp 30, ring of protection")
    await game.bob.do("character add", line=BRUNO)
    await game.alice.do("character edit", who="Ann", changes="give plate to Bruno, give ring to Bruno")
    gear = [(each.armour, each.items) for each in game.sheets().values()]
    assert gear == [(None, {}), ("plate +2", {"ring of protection": 1})]


async def test_an_edit_beside_an_open_fight_says_that_undo_passes_over_it(game):
    await game.begin(party="Bruno")
    await game.bob.do("character edit", who="Mira", changes="+5 gp")
    assert "`/undo` passes over it" in game.posts()[-1].content


async def test_dice_that_are_rolled_anew_are_not_said_to_stay(game):
    await game.alice.do("character add", line="Bruno, fighter 1, hp 6")
    await game.referee.do("party award", gold="3d6 x 100")
    await game.referee.do("undo")
    assert "dice" not in game.posts()[-1].content
    await game.referee.do("referee damage", who="Bruno", amount="1d4")
    await game.referee.do("undo")
    assert "dice stay the same" in game.posts()[-1].content
