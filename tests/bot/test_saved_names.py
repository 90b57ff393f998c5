"""A saved monster or encounter is found under whatever name it has, and is never replaced unasked."""

import pytest

from tests.bot.posting import state

STATS = "AC 1, HD 7, hp 33, D 1-6"


async def foes_of(game, text):
    await game.referee.do("encounter start", foes=text)
    foes = state(game).now.encounter.side("foes")
    await game.referee.do("encounter end")
    return [(who.name, who.hp) if who.hp == 33 else who.name for who in foes]


@pytest.mark.parametrize(
    ("name", "plural"),
    [
        ("Orc (elite)", "orcs (elite)"),
        ("Skeleton with bow", "Skeletons with bows"),
        ("Grub, the Goblin King", "grub the goblin king"),
        ("Wolf at the Door", "wolves at the door"),
    ],
)
async def test_a_saved_name_is_not_taken_apart(game, name, plural):
    await game.referee.do("encounter display", picture=False)
    await game.referee.do("bestiary save", name=name, text=STATS)
    assert await foes_of(game, name) == [(name, 33)]
    assert await foes_of(game, f"kobold; 2 {plural} at 40 ft") == [
        "Kobold",
        (f"{name} 1", 33),
        (f"{name} 2", 33),
    ]
    assert await foes_of(game, f"{name}\nkobold") == [(name, 33), "Kobold"]


async def test_nobody_can_change_what_another_referee_means_by_a_stock_monster(game):
    assert "Only you" in await game.alice.do("bestiary save", name="Skeleton with bow", text=STATS)
    assert await foes_of(game, "skeleton with bow") == ["Skeleton"]


async def test_a_saved_encounter_goes_with_other_foes_and_other_encounters(game):
    await game.referee.do("encounter display", picture=False)
    await game.referee.do("bestiary save", name="Crypt", text="ghoul; zombie", kind="encounter")
    for text in ("Crypt; 2 orcs", "crypt, 2 orcs", "Crypt and 2 orcs", "2 orcs\nCRYPT", "2 orcs + crypt."):
        assert sorted(await foes_of(game, text)) == ["Ghoul", "Orc 1", "Orc 2", "Zombie"], text
    await game.referee.do("bestiary save", name="Ogre", text="Crypt; ogre", kind="encounter")
    assert await foes_of(game, "ogre") == ["Ghoul", "Zombie", "Ogre"]


async def test_encounters_that_multiply_are_refused(game):
    await game.referee.do("bestiary save", name="Pack", text="wolf", kind="encounter")
    await game.referee.do("bestiary save", name="Horde", text="Pack;" * 20, kind="encounter")
    assert "Bring fewer" in await game.referee.refused("bestiary show", foes="Horde;" * 20)


@pytest.mark.parametrize("name", ["Swamp Troll", "swamp-trolls", "Troll, swamp"])
async def test_another_persons_name_is_refused_in_any_spelling(game, name):
    await game.referee.do("bestiary save", name="Swamp Trolls", text=STATS)
    assert "Somebody else" in await game.alice.refused("bestiary save", name=name, text="AC 9, HD 1")


@pytest.mark.parametrize("again", [{"name": "Grues"}, {"name": "Grue", "kind": "encounter"}])
async def test_ones_own_is_replaced_only_on_a_tap(game, again):
    await game.referee.do("bestiary save", name="Grue", text=STATS)
    question = await game.referee.do("bestiary save", text="Grue (AC 9, HD 1, hp 2)", **again)
    assert STATS in question
    assert await foes_of(game, "grue") == [("Grue", 33)]
    await game.restart()
    await game.referee.press("Replace it", question)
    assert await foes_of(game, "grue") == [again["name"]]
    assert await game.referee.offers("bestiary forget", "name") == [again["name"]]


@pytest.mark.parametrize("name", ["Fighter 3", "Elf 2", "Wand of Orcus", "Scroll of bones"])
async def test_a_saved_name_that_looks_like_a_class_or_an_item_is_the_saved_monster(game, name):
    await game.referee.do("bestiary save", name=name, text=STATS)
    assert await foes_of(game, name) == [(name, 33)]
