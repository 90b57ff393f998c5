"""A server's saved spells and items, as sheets gain and lose them."""

import pytest


@pytest.fixture(autouse=True)
async def party(game):
    await game.referee.do("referee takeover")
    await game.alice.do(
        "character add", line="Bruno, fighter 6, hp 1/40, 3 potions of healing, 3 flasks of oil"
    )
    await game.bob.do("character add", line="Mira, magic-user 1, hp 4")


async def save(game, kind, name, text):
    await game.referee.do("bestiary save", name=name, kind=kind, text=text)


async def test_an_item_comes_with_its_charges_and_changes_hands_whole(game):
    await save(game, "item", "sun amulet", "3 charges, one foe: 2d6 fire damage")
    assert "not played" not in await game.alice.do("character edit", who="Bruno", changes="add sun amulet")
    await game.alice.do("character edit", who="Bruno", changes="give sun amulet to Mira")
    held = [(each.items, each.powers) for each in game.sheets().values()]
    assert held == [({}, ()), ({"sun amulet": 3}, ())]


async def test_a_spell_is_learned_by_its_name_and_takes_a_slot_of_its_level(game):
    await save(game, "spell", "frost", "level 3, one foe: 3d6 cold damage")
    await game.bob.do("character edit", who="Mira", changes="learn frost")
    answer = await game.bob.refused("character edit", who="Mira", changes="memorize frost")
    assert "no slot for a spell of level 3" in answer


async def test_the_referees_healing_potion_is_the_one_that_is_drunk(game):
    await save(game, "item", "potion of healing", "once, self: heals 10")
    await game.alice.do("order drink")
    await game.referee.do("encounter start", foes="orc at 900 ft")
    await game.alice.do("order drink")
    await game.round()
    assert game.sheets()["Bruno"].hp == 21


async def test_one_potion_or_flask_is_one(game):
    changes = "sell potion of healing for 50 gp, give flask of oil to Mira"
    await game.alice.do("character edit", who="Bruno", changes=changes)
    assert [each.supplies for each in game.sheets().values()] == [{"healing potion": 2, "oil": 2}, {"oil": 1}]


async def test_two_different_items_of_one_name_are_not_merged(game):
    await game.alice.do("character edit", who="Bruno", changes="item amulet: 3 charges, one foe: 2d6 damage")
    await game.bob.do("character edit", who="Mira", changes="item amulet: 5 charges, self: heals 1d6")
    answer = await game.alice.refused("character edit", who="Bruno", changes="give amulet to Mira")
    assert "a different amulet" in answer
