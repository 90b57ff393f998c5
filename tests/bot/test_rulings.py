import pytest

from tests.bot.posting import DAY, HOUR, MINUTE, News, begin, both_attack, combatant, round_of, state, wait

KICK = "I kick the brazier over"
HUMMERS = "2 gnolls (AC 5, HD 2, hp 90, D 1-2, SA baleful humming)"


async def test_free_text_holds_the_round_until_the_referee_rules(game):
    await begin(game, deadline="24h")
    await game.bob.do("order hold")
    news = News(game)
    await game.alice.do("order other", text=KICK)
    assert news.pings == [game.referee.id]
    assert (await wait(game, 5 * DAY)).pings == [game.referee.id]
    assert round_of(game) == 1
    assert KICK in await game.referee.press("Status")

    await game.alice.refused("referee ruling", text="It works")
    await game.referee.do(
        "referee ruling",
        text="Coals fly",
        phase="beginning",
        effects="Gnoll 1: 4 damage, prone 3 rounds, Gnoll 2 takes 2 damage; above",
    )
    assert combatant(game, "Gnoll 1").hp == 90
    report = await wait(game, 3 * MINUTE)
    [first, *_] = [embed for post in report.posts for embed in post.embeds]
    assert first.title == "Round 1 · Beginning"
    assert KICK in first.description
    assert "Coals fly" in first.description
    assert [combatant(game, name).hp for name in ("Gnoll 1", "Gnoll 2")] == [86, 88]
    assert "prone" in combatant(game, "Gnoll 1").conditions
    assert combatant(game, "Bruno").above


async def test_another_order_in_place_of_free_text_frees_the_round(game):
    await begin(game, early=True)
    await game.bob.do("order hold")
    await game.alice.do("order other", text=KICK)
    await wait(game, HOUR)
    assert round_of(game) == 1
    await game.alice.do("order hold")
    await wait(game, 3 * MINUTE)
    assert round_of(game) == 2


async def test_a_ruling_does_not_carry_over_to_a_different_deed(game):
    await begin(game)
    await game.bob.do("order hold")
    await game.alice.do("order other", text=KICK)
    await game.referee.do("referee ruling", effects="gnolls: 50 damage")
    await game.alice.do("order other", text="I sing")
    asked = await game.referee.do("round")
    assert "Awaiting your `/referee ruling`: **Bruno**" in asked
    await game.referee.press("Go on without them", on=asked)
    assert (round_of(game), combatant(game, "Gnoll 1").hp) == (2, 90)


async def test_a_ruling_that_cannot_be_placed_is_refused(game):
    await begin(game)
    assert "Nothing waits" in await game.referee.refused("referee ruling", text="No")
    for member in (game.alice, game.bob):
        await member.do("order other", text=KICK)
    assert "Bruno" in await game.referee.refused("referee ruling", text="No")
    assert "does not wait" in await game.referee.refused("referee ruling", who="Gnoll 1")
    assert "middle" in await game.referee.refused("referee ruling", who="Mira", phase="teatime")
    assert "Gnoll 1" in await game.referee.refused("referee ruling", who="Mira", effects="Gnol 9: prone")


async def test_a_power_that_the_bot_cannot_play_holds_the_clock_once_it_has_come_up(game):
    await begin(game, HUMMERS, deadline="1h")
    await game.round()
    assert game.referee.id in (await wait(game, HOUR + MINUTE)).pings
    await wait(game, DAY)
    assert round_of(game) == 2
    assert "baleful humming" in await game.referee.press("Status")
    await game.referee.do("referee ruling", who="gnoll", text="Eyes flash", effects="Mira: held 2 rounds")
    assert combatant(game, "Mira").down == "held"
    await wait(game, HOUR - MINUTE)
    assert round_of(game) == 2, "those who waited for the ruling get their time"
    await wait(game, 2 * MINUTE)
    assert round_of(game) == 3


async def test_only_a_forced_round_goes_on_past_a_power(game):
    await begin(game, HUMMERS)
    assert "baleful humming" in await game.referee.do("round", force=True)
    await both_attack(game)
    assert "Awaiting your" in await game.referee.do("round")
    await game.round()
    assert (round_of(game), state(game).now.encounter.questions) == (3, ())


async def test_a_healing_potion_needs_no_ruling(game):
    await begin(game, alice="Bruno, fighter 1, AC 4, hp 30/60, sword, healing potion", bob=None, early=True)
    await game.alice.do("order drink")
    assert "regains" in await wait(game, 3 * MINUTE)
    assert "no healing potion" in await game.alice.refused("order drink")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("engage", {"target": "Gnoll 1"}),
        ("cast", {"spell": "shield"}),
        ("order hold", {}),
        ("order flee", {}),
        ("order parry", {"target": "Gnoll 1"}),
        ("order move", {"to": "front"}),
        ("order other", {"text": KICK}),
    ],
)
async def test_any_order_may_carry_speech(game, command, options):
    await begin(game)
    await game.bob.do(command, say="For *glory*!", **options)
    assert (await game.round()).count("**Mira**: “For \\*glory\\*!”") == 1


async def test_a_ruling_tells_the_referee_what_its_effects_were_read_as(game):
    await game.begin()
    await game.alice.do("order other", text="I kick the brazier over")
    effects = "gnolls: 2-8 damage save breath, prone 2 rounds; Bruno: above, +2 attack, AC 3, heal 2"
    told = await game.referee.do("referee ruling", effects=effects)
    assert told.text.splitlines()[1:] == [
        "• **Gnoll 1 and Gnoll 2**: 2d4 damage, half on a save against breath",
        "• **Gnoll 1 and Gnoll 2**: prone for 2 rounds",
        "• **Bruno**: AC 3",
        "• **Bruno**: above",
        "• **Bruno**: +2 to the next attack",
        "• **Bruno**: healed 2",
    ]


async def test_a_power_that_comes_up_in_the_last_round_still_reaches_the_referee(game):
    await game.begin(
        "Imp: AC 5, HD 3, hp 1, Dex 18, THAC0 2, D 1 + hiccups",
        "Bruno, F3, AC 9, hp 30, Dex 3, sword +3",
        None,
        deadline="1h",
    )
    await game.referee.do("referee set", who="Bruno", changes="+20 attack")
    await game.alice.do("engage", target="imp")
    await game.env.advance_time(3600)
    assert "the party wins" in game.posts()[-1].content
    assert game.referee.mention in game.posts()[-1].content
    assert "hiccups" in await game.referee.do("encounter status")
    assert "hiccups" not in await game.alice.do("encounter status")


async def test_gold_and_experience_in_a_ruling_add_to_what_came_since(game):
    await game.begin(alice="Bruno, fighter 1, hp 60, sword, 100 gp", parley=True)
    await game.alice.do("order other", text="I pay")
    await game.referee.do("referee ruling", effects="Bruno: -50 gp, xp +10")
    await game.referee.do("referee set", who="Bruno", changes="+500 gp, xp +7")
    await game.round()
    assert (game.sheets()["Bruno"].gold, game.sheets()["Bruno"].xp) == (550, 17)


async def test_a_condition_is_lifted_in_the_words_of_an_ability(game):
    await game.begin()
    await game.referee.do("referee condition", who="Bruno", condition="blind")
    assert "no longer blind" in await game.referee.do("referee set", who="Bruno", changes="lifts blindness")
