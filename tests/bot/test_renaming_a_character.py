"""What follows a character's new name, and what an undo does when the old one has been taken."""

from tests.bot.harness import BRUNO, MIRA


async def correct_mira_before_round_1(game):
    added = await game.bob.do("character add", line=MIRA)
    await game.begin(bob=None)
    await game.alice.do("order standing", orders="protect Mira")
    boxes = {"name": "Myra", "class": "magic-user 1", "hp": "40", "ac": "9"}
    await game.bob.fill(await game.bob.press("Correct Mira", on=added), **boxes)


async def test_standing_orders_follow_an_edit_and_its_undoing(game):
    await game.alice.do("character add", line=BRUNO)
    await game.bob.do("character add", line=MIRA)
    await game.referee.do("referee takeover")
    await game.alice.do("order standing", orders="protect Mira")
    await game.bob.do("character edit", who="Mira", changes="name Myra")
    assert "fighting Myra" in await game.alice.do("character list")
    await game.referee.do("undo")
    assert "fighting Mira" in await game.alice.do("character list")


async def test_standing_orders_follow_a_correction_in_a_fight(game):
    await correct_mira_before_round_1(game)
    assert "fighting Myra" in await game.alice.do("character list")
    await game.referee.do("undo")
    assert "fighting Mira" in await game.alice.do("character list")


async def test_a_correction_is_not_undone_once_the_old_name_is_taken(game):
    await correct_mira_before_round_1(game)
    await game.round()
    await game.alice.do("character add", line="Mira, thief 1, hp 3, dagger")
    await game.referee.do("undo")
    assert "another Mira" in await game.referee.refused("undo")


async def test_the_referee_is_told_which_command_renames(game):
    await game.alice.do("character add", line=BRUNO)
    await game.referee.do("referee takeover")
    assert "/character edit" in await game.referee.refused("referee set", who="Bruno", changes="name Brun")
