"""What the panel and autocomplete offer is what happens, and gives no hidden foe away."""

from tests.bot.harness import BRUNO, MIRA, text_of
from tests.bot.posting import state

THIEF = "Wat, thief 1, hp 40, Dex 15, short bow, sword, 0 arrows"
VEX = "gnoll, hp 90; Vex, magic-user 5, AC 9, hp 15, spells: frost ray, hidden"


async def with_two_characters(game):
    await game.alice.do("character add", line=BRUNO)
    await game.begin(alice=MIRA, bob=None)


async def test_a_panels_repeat_is_for_the_character_that_it_names(game):
    await with_two_characters(game)
    await game.alice.press("Repeat", on=await game.alice.press("More"))
    assert list(state(game).now.orders) == ["Bruno"]


async def test_a_spell_is_offered_to_and_cast_by_whichever_character_has_it(game):
    await with_two_characters(game)
    assert await game.alice.offers("cast", "spell", "sl") == ["sleep"]
    assert await game.alice.offers("cast", "target", spell="shield") == ["Mira"]
    assert "Bruno" not in await game.alice.offers("cast", "target", spell="sleep")
    assert "**Mira** will cast sleep" in await game.alice.do("cast", spell="sleep", target="gnolls")


async def test_a_thief_draws_and_gets_behind_a_foe_by_taps_in_the_first_round(game):
    await game.begin(bob=THIEF)
    panel = await game.bob.press("More")
    assert "Ready a shot" not in panel.choices
    panel = await game.bob.choose("Gnoll 1", on=await game.bob.choose("Get behind…", on=panel))
    assert "draw sword and get behind Gnoll 1" in await game.bob.choose("And draw sword", on=panel)


async def test_a_cleric_chooses_by_taps_whom_to_turn_first(game):
    await game.begin("3 skeletons; wight", bob="Odo, cleric 6, hp 40, mace")
    panel = await game.bob.choose("Turn one undead first…", on=await game.bob.press("More"))
    assert "turn the undead, Wight first" in await game.bob.choose("Wight", on=panel)


async def test_a_cure_for_a_friend_who_is_held_is_repeated(game):
    await game.begin("orc at 900 ft", bob="Odo, cleric 4, hp 40, spells: cure light wounds x2")
    await game.referee.do("referee set", who="Bruno", changes="30 damage, held")
    await game.bob.do("cast", spell="cure light wounds", target="Bruno")
    await game.round()
    assert "will cast cure light wounds on Bruno" in await game.bob.press("Repeat")


async def test_a_hidden_foes_ruling_tells_the_players_nothing(game):
    await game.begin(VEX)
    await game.referee.do("cast", who="Vex", spell="frost ray", target="Bruno")
    assert "ruling" not in await game.alice.do("encounter status")
    refusal = await game.referee.refused(
        "referee ruling", text="Vex steps out", effects="2d6 damage", keep=True
    )
    assert "posted at once" in refusal
    await game.referee.do("referee ruling", effects="2d6 damage", keep=True)
    assert "Vex" not in text_of(*game.posts())


async def test_the_targets_of_dispel_magic_name_the_friends_that_it_would_catch(game):
    await game.begin("2 gnolls at 100 ft", bob="Mira, magic-user 5, hp 40, spells: dispel magic")
    panel = await game.bob.choose("Cast dispel magic…", on=await game.bob.press("More"))
    menu = panel.messages[-1].message.components[1].children[0]
    about = {each.label: each.description for each in menu.options}
    assert ("with Bruno and Mira" in about["Bruno"], "no friend" in about["Gnoll 1"]) == (True, True)


async def test_a_spell_named_in_full_is_not_taken_for_part_of_another_characters(game):
    await game.alice.do("character add", line="Cade, cleric 2, hp 9, spells: cure light wounds")
    await game.begin(alice="Mira, magic-user 1, hp 4, spells: light", bob=BRUNO)
    assert "**Mira** will cast light" in await game.alice.do("cast", spell="light", target="Gnoll 1")
    await game.referee.do("referee condition", who="Mira", condition="asleep")
    assert "Mira is asleep" in await game.alice.refused("cast", spell="light", target="Gnoll 1")
