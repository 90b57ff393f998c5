"""Who orders the charmed."""

from tests.bot.posting import MINUTE, News, begin, combatant, round_of, state, wait

ENCHANTER = "Mira, magic-user 1, AC 9, hp 60, Dex 18, dagger, spells: charm person"
VEX = (
    "Vex, magic-user 3, AC 9, hp 70, Dex 5, dagger +2, staff, 2 oil, wand of cold, spells: charm person, web"
)


async def charm_vex(game, **options):
    await begin(game, f"{VEX}; 2 gnolls with maces, hp 90", bob=ENCHANTER, **options)
    name = "Creature 1" if "secrets" in options else "Vex"
    await game.referee.do("referee set", who="Vex", changes="-20 save", secret=True)
    await game.referee.do("order hold", who="foes")
    await game.alice.do("order hold")
    await game.bob.do("cast", spell="charm person", target=name)
    assert f"**{name}** goes over to the party" in await game.round()


async def test_the_charmers_player_orders_it_by_name_and_nobody_else_does(game):
    await charm_vex(game)
    await game.restart()
    assert "serves Mira" in await game.alice.do("encounter status")
    assert await game.bob.offers("engage", "who") == ["Mira", "Vex"]
    assert await game.alice.offers("engage", "who") == ["Bruno"]
    assert "not yours" in await game.alice.refused("engage", target="Gnoll 1", who="Vex")
    assert "**Mira** will" in await game.bob.do("order hold")
    await game.bob.do("engage", target="Gnoll 2", who="vex")
    assert "**Vex**: attack Gnoll 2" in await game.bob.do("encounter status")
    await game.round()
    assert {each["target"] for each in await game.events("attack") if each["actor"] == "Vex"} == {"Gnoll 2"}
    assert "**Vex** will attack Gnoll 2" in await game.bob.press("Repeat")


async def test_it_is_not_waited_for_and_repeat_leaves_it_to_itself(game):
    await charm_vex(game, early=True)
    await game.alice.do("order hold")
    assert "**Vex**" not in await game.bob.press("Repeat")
    await wait(game, 3 * MINUTE)
    assert round_of(game) == 3


async def test_a_borrower_orders_it_with_buttons(game):
    await charm_vex(game)
    carol = game.member("carol")
    await game.bob.do("character lend", who="Mira", to=carol.actor)
    menu = await carol.choose("Vex", on=await carol.press("Attack"))
    assert "**Vex** will attack Gnoll 1" in await carol.press("Gnoll 1", menu)


async def test_ordering_it_gives_away_none_of_its_secrets(game):
    await charm_vex(game, secrets="names hidden")
    who = {"who": "Creature 1"}
    await game.referee.do("order other", who="Vex", text="bides her time")
    more = await game.bob.choose("Creature 1", on=await game.bob.press("More"))
    told = [
        more.text,
        *more.choices,
        (await game.bob.do("encounter status")).text,
        (await game.bob.do("engage", target="any", weapon="dagger", **who)).text,
        (await game.bob.do("encounter status")).text,
        (await game.bob.refused("cast", spell="sleep", **who)).text,
        (await game.bob.refused("order use", **who)).text,
        (await game.bob.refused("order standing", orders="hold", **who)).text,
        *await game.bob.offers("engage", "weapon", **who),
        *await game.bob.offers("cast", "spell", **who),
        *await game.bob.offers("order use", "what", **who),
        *await game.bob.offers("order standing", "orders", **who),
    ]
    for secret in ("Vex", "+2", "wand", "web", "oil", "Oil", "70", "(5)", "bides"):
        assert secret not in "\n".join(told)
    assert str(state(game).now.orders["Vex"].weapon) == "dagger +2"


async def test_its_order_ends_with_the_charm_and_an_undo_takes_the_charm_back(game):
    await charm_vex(game)
    await game.bob.do("engage", target="Gnoll 2", who="Vex")
    news = News(game)
    await game.referee.do("referee condition", who="Vex", condition="charmed", lift=True)
    assert "**Vex** goes over to the foes" in news
    assert not state(game).now.orders
    await game.bob.refused("order hold", who="Vex")
    await game.referee.do("undo")
    await game.bob.do("order hold", who="Vex")
    await game.referee.do("undo")
    await game.bob.refused("order hold", who="Vex")


async def test_a_charmed_character_takes_no_orders_from_its_player_and_is_not_waited_for(game):
    await begin(game, VEX, early=True)
    await game.alice.do("order standing", orders="hold")
    await game.referee.do("referee set", who="Bruno", changes="-20 save")
    await game.referee.do("cast", spell="charm person", target="Bruno", who="Vex")
    await game.bob.do("order hold")
    news = News(game)
    assert "**Bruno** goes over to the foes" in await game.round()
    assert news.pings == [game.bob.id]
    assert "Bruno is charmed" in await game.alice.refused("engage", target="Vex")
    assert "Bruno is charmed" in await game.alice.refused("order flee", who="Bruno")
    assert "Bruno is charmed" in await game.alice.press("Repeat")
    assert "takes no orders from you" in await game.alice.do("encounter status")
    await game.referee.do("order hold", who="Vex")
    await game.bob.do("order hold")
    await wait(game, 3 * MINUTE)
    assert round_of(game) == 3
    assert combatant(game, "Bruno").foe == "Mira"
    await game.referee.do("referee condition", who="Bruno", condition="charmed", lift=True)
    await game.alice.do("order hold")


async def test_one_whose_charmer_falls_is_said_to_be_charmed_still(game):
    await charm_vex(game)
    answer = await game.referee.do("referee damage", who="Mira", amount="99")
    assert "**Vex** stops fighting for Mira, but is still charmed" in answer
