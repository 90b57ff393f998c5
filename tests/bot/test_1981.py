"""Fights under the 1981 rules, from Discord."""

import pytest

from tests.bot.harness import buttons_of, text_of

SPEAR = "Bruno, fighter 1, hp 90, Str 16, Dex 16, chain, spear, two-handed sword"
ELF = "Mira, elf 3, hp 90, Dex 9, chain, shield, sword, short bow, spells: shield x9"


@pytest.fixture
async def melee(game):
    """Round 2, with a gnoll on each character."""
    await game.begin(alice=SPEAR, bob=ELF, rules="b/x")
    await game.referee.do("engage", who="Gnoll 1", target="Bruno")
    await game.referee.do("engage", who="Gnoll 2", target="Mira")
    await game.round()
    return game


async def test_there_is_no_parry_and_a_spear_is_braced(game):
    await game.begin("gnoll with mace, hp 90", SPEAR, None, rules="bx", distance="60")
    assert "Parry" not in buttons_of(game.posts()[-1])
    assert "no parry" in await game.alice.refused("order parry")
    panel = await game.alice.press("More")
    assert "Parry" not in panel.choices
    braced = await game.alice.choose("Brace", on=panel)
    assert "When: in force from the start of the round" in braced
    await game.referee.do("engage", who="Gnoll", target="Bruno", charge=True)
    assert "braced: strikes as the foe comes on" in await game.round()
    assert [blow["actor"] for blow in await game.events("attack")] == ["Bruno", "Gnoll"]


async def test_a_confirmation_says_what_these_rules_will_do(melee):
    alice, bob = melee.alice, melee.bob
    assert "On the party's turn: with the blows" in await alice.do("engage", target="Gnoll 1")
    assert "On the foes' turn" in await melee.referee.do("engage", who="Gnoll 1", target="Bruno")
    assert "No free blows, but foes may follow" in await alice.do("order withdraw")
    assert "in this round has +2" in await alice.do("order flee")
    cast = await bob.do("cast", spell="shield")
    assert "with the spells" in cast
    assert "The spell is lost if Mira is hit" in cast
    assert not [row for row in (await bob.press("More")).choices if row.startswith("Then")]
    assert "whole round" in await bob.refused("cast", spell="shield", then="draw short bow")
    await melee.referee.do("referee set", who="Bruno", changes="holding two-handed sword")
    assert "After both sides: slow weapon" in await alice.do("engage", target="Gnoll 1")
    assert "acts last" in await alice.do("rules explain", topic="two-handed sword")


async def test_a_spell_is_lost_only_to_foes_who_win_the_initiative_and_hit(melee):
    await melee.referee.do("referee set", who="Mira", changes="AC 20")
    outcomes = set()
    for _ in range(8):
        await melee.bob.do("cast", spell="shield")
        report = await melee.round()
        hit_first = "foes win the initiative" in report and "hits **Mira**" in report
        assert ("**Mira** loses shield" in report) == hit_first
        outcomes.add(hit_first)
    assert outcomes == {True, False}
    assert melee.sheets()["Mira"].spells == ("shield",)


async def test_a_ruling_comes_on_either_sides_turn(melee):
    await melee.alice.do("order other", text="throw sand")
    assert await melee.referee.offers("referee ruling", "phase") == ["party", "foes"]
    assert "party phase" in await melee.referee.do("referee ruling", who="Bruno", effects="Gnoll 1: 1 damage")
    await melee.referee.do("referee ruling", who="Bruno", phase="foes")
    await melee.round()
    assert [each["phase"] for each in await melee.events("deed")] == ["foes"]


async def test_an_order_that_new_rules_forbid_is_dropped_and_undo_brings_it_back(melee, capsys):
    referee = melee.referee
    await melee.bob.do("cast", spell="shield")
    await melee.alice.do("engage", target="Gnoll 1")
    assert "the orders for Mira" in await referee.do("rules set", preset="holmes")
    told, asked = map(text_of, melee.posts()[-2:])
    assert told.count("✏️") == 1
    assert "The rule set is now holmes\n-# order dexterity" in told
    assert asked.startswith(f"{melee.bob.mention}, the new rules do not allow **Mira**'s order")
    status = await melee.alice.do("encounter status")
    assert "Yet to declare: Mira." in status
    assert "Parry" in status.buttons

    await referee.do("undo")
    assert "cast shield" in await melee.bob.do("encounter status")
    await referee.do("rules set", preset="holmes")
    assert "Round 2 · Melee" in await melee.round()
    await melee.alice.do("order parry")
    assert "the orders for Bruno" in await referee.do("rules set", preset="bx")
    await melee.restart()
    assert "initiative" in await melee.round()
    assert "wins the initiative" in (await (await referee.do("encounter export")).file()).decode()
    assert "events follow from the seed" in await melee.verdict(capsys)


async def test_a_deadline_plays_a_round_that_keeps_its_secrets_and_undoes_to_the_same_dice(game):
    await game.referee.do("encounter display", ascending=True)
    await game.referee.do("referee secrets", numbers="hidden")
    await game.begin("gnoll with mace, hp 90; ogre, hidden", SPEAR, None, rules="bx")
    await game.referee.do("encounter pace", deadline="1h")
    await game.alice.do("engage", target="gnoll")
    await game.env.advance_time(3700)
    public = text_of(*game.posts())
    assert game.rounds_posted() == [1]
    assert "Ogre" not in public
    assert "AC 16" in public  # Bruno's
    assert "AC 14" not in public
    assert "AC 14" in await game.referee.do("encounter status")
    first = await game.events("initiative", "attack")
    await game.referee.do("undo")
    await game.round()
    assert await game.events("initiative", "attack") == first


async def test_between_fights_a_spell_is_cast_with_no_risk_and_a_recruit_is_rolled(game):
    await game.referee.do("rules set", preset="ose")
    await game.bob.do("character add", line=ELF)
    cast = await game.bob.do("cast", spell="shield")
    assert "casts shield" in cast
    assert "lost" not in cast
    assert "Dex" in (await game.alice.do("character roll", name="Ann")).text.partition("Wis")[2][:16]


@pytest.mark.parametrize(("rules", "label"), [("bx", "how many hit dice: "), ("holmes", "how many: ")])
async def test_the_roll_for_sleep_says_what_it_counts(game, capsys, rules, label):
    await game.begin("3 orcs at 200 ft; ogre at 400 ft", rules=rules)
    await game.bob.do("cast", spell="sleep", target="Orc 1")
    assert label in await game.round()
    await game.verdict(capsys)


async def test_to_break_a_parley_is_not_called_a_surprise(game):
    await game.begin(rules="bx", parley=True)
    await game.alice.do("engage", target="Gnoll 1")
    report = await game.round()
    assert "breaks the parley" in report
    assert "by surprise" not in report
