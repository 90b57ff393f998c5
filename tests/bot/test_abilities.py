"""Spells, items, powers, hazards and rivals, played through the commands."""

import json
import re

import pytest

from bot.cli import main
from bot.process.simulator import Simulator
from tests.bot.harness import text_of
from tests.bot.posting import DAY, MINUTE, News, begin, combatant, round_of, state, wait

ARCHER = "Bruno, fighter 5, AC 2, hp 90, Dex 13, sword, long bow, 5 silver arrows"
WIZARD = (
    "Mira, magic-user 5, AC 9, hp 90, Dex 11, dagger, wand of cold (3 charges), scroll of sleep, "
    "spells: fire ball, magic missile"
)
VEX = "Vex, magic-user 5, AC 9, hp 15, Dex 12, dagger, wand of fear, spells: sleep, magic missile, hex"
KORG = "Korg, fighter 4, AC 3, hp 25, Dex 9, sword"
SMOKE = "smoke: party: 2 damage"


async def verifies(game, tmp_path):
    if not state(game).now.encounter.result:
        await game.referee.do("encounter end")
    path = tmp_path / "fight.json"
    path.write_text(json.dumps(await game.record()))
    return main(["verify", str(path)]) == 0


async def test_a_fire_ball_on_a_group_falls_in_its_phase_before_they_strike(game, tmp_path):
    await begin(game, "6 orcs, hp 1 at 80 ft", ARCHER, WIZARD)
    assert "all Orc" in await game.bob.offers("cast", "target", spell="fireball")
    told = await game.bob.do("cast", spell="fireball", target="orcs")
    assert "would catch Orc 1, Orc 2, Orc 3, Orc 4, Orc 5 and Orc 6." in told
    assert "your own side" not in told
    await game.restart()
    report = await game.round()
    assert "Round 1 · Beginning\n-# by Dexterity\n✨ **Mira** casts fire ball" in report
    assert re.search(r"5d6: \d\+\d\+\d\+\d\+\d = ", report)
    assert ("Six orcs are dead" in report, report.count("hits") + report.count("miss")) == (True, 0)
    await game.referee.do("undo")
    assert "fire ball" in combatant(game, "Mira").sheet.spells
    await game.round()
    assert await verifies(game, tmp_path)


async def test_the_confirmation_warns_of_friends_and_names_nobody_hidden(game):
    await begin(game, "2 orcs at 10 ft; ogre, hidden at 10 ft", ARCHER, WIZARD)
    told = await game.bob.do("cast", spell="fire ball", target="orcs")
    assert "your own side: **Bruno and Mira**" in told
    assert "Ogre" not in told


async def test_an_area_is_aimed_where_it_takes_most_of_the_group_and_no_friend(game):
    await begin(game, "orc at 10 ft; 3 orcs at 90 ft", ARCHER, WIZARD)
    assert "catch Orc 2, Orc 3 and Orc 4." in await game.bob.do("cast", spell="fire ball", target="orcs")


async def test_a_scroll_is_played_and_does_not_grow_back(game):
    await begin(game, "2 orcs", ARCHER, WIZARD)
    assert "scroll of sleep" in await game.bob.offers("cast", "spell")
    await game.bob.do("cast", spell="scroll of sleep", target="orcs")
    assert "**Orc 1** and **Orc 2** fall asleep" in await game.round()
    await game.referee.do("party rest")
    assert "scroll" not in await game.bob.do("character list")


async def test_a_scroll_is_not_spent_for_a_spell_that_has_been_cast(game):
    await begin(game, "2 ogres, hp 90 at 200 ft", ARCHER, f"{WIZARD}, sleep")
    await game.bob.do("cast", spell="sleep")
    await game.round()
    assert "Try: **scroll of sleep**" in await game.bob.refused("cast", spell="sleep")


async def test_a_borrower_uses_a_wand_and_its_charge_stays_used(game):
    await begin(game, "2 ogres, hp 90 at 50 ft", ARCHER, WIZARD)
    await game.bob.do("character lend", who="Mira", to=game.alice.actor)
    assert await game.alice.offers("order use", "what", who="Mira") == ["wand of cold", "scroll of sleep"]
    await game.alice.do("order use", who="Mira", what="wand", target="ogres")
    assert "**Mira** uses wand of cold" in await game.round()
    assert "wand of cold (2 charges), scroll of sleep" in await game.alice.do("encounter status")
    await game.referee.do("undo")
    assert "wand of cold (3 charges)" in await game.alice.do("character list")


async def test_silver_arrows_are_shot_only_if_they_are_named(game):
    await begin(game, "wight, hp 90 at 100 ft", "Bruno, F5, AC 2, hp 90, long bow, 5 silver arrows")
    assert "silver arrows" in await game.alice.offers("engage", "weapon")
    await game.alice.slash("engage", target="wight", weapon="arrows")
    await game.round()
    assert combatant(game, "Bruno").sheet.items == {"silver arrows": 5}
    await game.alice.do("engage", target="wight", weapon="Silver Arrow")
    await game.round()
    assert combatant(game, "Bruno").sheet.items["silver arrows"] < 5


async def test_a_dead_friend_is_a_target_only_for_what_can_help_it(game):
    cleric = "Mira, cleric 7, AC 2, hp 90, mace, spells: neutralize poison, cure light wounds"
    await begin(game, "orc at 200 ft", ARCHER, cleric)
    await game.referee.do("referee set", who="Bruno", changes="+0 attack, save vs poison -20 or die")
    assert "Bruno" in await game.bob.offers("cast", "target", spell="neutralize poison")
    assert "Bruno" not in await game.bob.offers("cast", "target", spell="cure light wounds")
    await game.bob.refused("cast", spell="cure light wounds", target="Bruno")
    await game.bob.do("cast", spell="neutralize poison", target="Bruno")
    await game.round()
    assert not combatant(game, "Bruno").down


async def test_a_standing_order_spends_what_it_names(game):
    await begin(game, "6 orcs at 80 ft", ARCHER, WIZARD)
    assert "will follow: use fire ball." in await game.bob.do("order standing", orders="cast fireball")
    assert "casts fire ball" in await game.round()


async def test_the_referee_alone_is_told_what_monsters_intend_and_can_forbid_it(game):
    told = await begin(game, "red dragon at 60 ft", ARCHER, WIZARD)
    assert "💭 **Red dragon** will use breath" in told
    assert "will use breath" in await game.referee.do("encounter status")
    assert "breath" not in (await game.alice.do("encounter status")).text + text_of(*game.posts())
    assert "never breath" in await game.referee.do("order standing", who="dragon", orders="never breath")
    assert "💭" not in await game.referee.do("encounter status")
    assert "breath" not in await game.round()
    added = await game.referee.do(
        "encounter add", foes="Toad (AC 7, HD 2, D 1-4); Special: spit: 2 in 6, one foe: 1d6 damage"
    )
    assert re.search(r"\*\*Toad\*\* will use spit on \w+ on a chance of 2 in 6", added.text)


async def test_any_order_overrides_an_intention(game):
    await begin(game, "red dragon at 60 ft", ARCHER, WIZARD)
    await game.referee.do("order hold", who="dragon")
    assert "💭" not in await game.referee.do("encounter status")
    assert "breath" not in await game.round()


async def test_what_does_nothing_to_somebody_says_why(game):
    await begin(game, "ghoul")
    told = await game.referee.do("referee set", who="ghoul", changes="paralysed for 1d4 rounds")
    assert "Ghoul is unaffected\n-# the target is immune" in told


async def test_a_hazard_is_echoed_shown_played_and_removed(game, tmp_path):
    await begin(game, "orc at 900 ft")
    await game.alice.refused("referee field", hazard=SMOKE)
    assert "“2 tickles” cannot be read" in await game.referee.refused(
        "referee field", hazard="smoke: party: 2 tickles"
    )
    echo = "**Smoke**: each round, party: 2 damage"
    assert echo in await game.referee.do("referee field", hazard=SMOKE)
    assert echo in await game.alice.do("encounter status")
    assert "**Bruno** and **Mira** take **2** damage\n-# smoke" in await game.round()
    assert await game.referee.offers("referee field", "hazard") == ["no smoke", "none"]
    await game.referee.refused("referee field", hazard="no fog")
    await game.referee.do("referee field", hazard="No Smoke")
    assert "moke" not in await game.round()
    assert await verifies(game, tmp_path)


async def test_damage_with_no_end_of_its_own_ends_with_its_hazard(game):
    await begin(game, "orc at 900 ft")
    await game.referee.do("referee field", hazard="lava: party: 1 fire damage each round")
    await game.referee.do("referee field", hazard="sparks: party: 1 damage each round for 5 rounds")
    await game.round()
    assert "damage\n-# lava" in await game.round()
    await game.referee.do("referee field", hazard="none")
    report = await game.round()
    assert "lava" not in report
    assert "damage\n-# sparks" in report


async def test_a_room_holds_eight_hazards(game):
    await begin(game)
    for _ in range(8):
        await game.referee.do("referee field", hazard="party: 1 fire damage")
    assert "8 hazards at most" in await game.referee.refused("referee field", hazard=SMOKE)
    await game.referee.do("referee field", hazard="none")
    assert state(game).now.encounter.hazards == ()
    await game.referee.do("undo")
    assert len(state(game).now.encounter.hazards) == 8


async def test_rivals_fight_as_monsters_do_and_stay_out_of_the_party(game, tmp_path):
    await game.alice.do("character add", line=ARCHER)
    told = await game.referee.submit("encounter paste", text=f"{VEX}, at 50 ft\n{KORG}\n2 orcs")
    assert "Vex, a rival: magic-user 5; 15/15 hp; AC 9" in told
    assert "Vex never uses hex unasked" in told
    assert "💭 **Vex** will" in told
    assert "**Vex** · magic-user 5" in await game.referee.do("encounter status")
    seen = (await game.alice.do("encounter status")).text
    assert "**Vex** · unhurt" in seen
    assert "wand" not in seen
    assert "Vex" not in await game.referee.do("character list")
    assert "not yours" in await game.alice.refused("order hold", who="Vex")
    assert re.search(r"\*\*Vex\*\* (casts|uses|hits|misses)", await game.round())
    assert await verifies(game, tmp_path)


async def test_rivals_can_be_shown_saved_added_and_tried(game):
    await begin(game, alice=ARCHER, secrets="names hidden")
    assert "Vex, a rival" in await game.referee.do("bestiary show", foes=VEX)
    assert "Vex, a rival" in await game.referee.do("bestiary save", name="Vex", text=VEX)
    await game.referee.do("bestiary save", name="Band", text=f"{KORG}; 2 orcs", kind="encounter")
    news = News(game)
    assert "Added: Vex and Ogre." in await game.referee.do("encounter add", foes="vex; ogre")
    assert "Added: Korg, Orc 1 and Orc 2." in await game.referee.do("encounter add", foes="Band")
    assert "Added: Vex 2 and Vex 3." in await game.referee.do("encounter add", foes="2 Vex at 90 ft")
    assert (combatant(game, "Vex 3").position, combatant(game, "Vex 3").sheet.items) == (
        90,
        {"wand of fear": 10},
    )
    assert not re.search("Vex|Korg", news.text)
    game.env.bot.simulator = Simulator(fights=5)
    assert "use their spells, powers and items" in await game.referee.do("odds", foes=VEX)


@pytest.mark.parametrize("pace", [{"deadline": "1h"}, {"early": True}])
async def test_the_clock_goes_on_while_the_whole_party_is_held(game, pace):
    await begin(game, "orc, hp 50, D 1-1", **pace)
    news = News(game)
    await game.referee.do("referee condition", who="party", condition="held", rounds=4)
    assert (round_of(game), state(game).clock.paused) == (5, False)
    assert game.referee.id not in news.pings
    assert game.alice.id in news.pings


async def test_a_surprised_party_does_not_stop_a_clock_that_waits_for_all_to_declare(game):
    await begin(game, early=True, surprise="party")
    await wait(game, 3 * MINUTE)
    assert round_of(game) == 2


async def test_a_fifth_level_party_meets_a_dragon_a_troll_and_rivals_by_deadlines_alone(game, tmp_path):
    party = {
        game.alice: [
            "Bruno, fighter 5, AC 1, hp 38, Dex 13, sword +1, ring of protection +1",
            "Dara, cleric 5, AC 2, hp 28, Dex 10, mace, spells: cure light wounds, hold person, bless",
        ],
        game.bob: [
            "Mira, magic-user 5, AC 9, hp 18, Dex 14, dagger, wand of cold, spells: fire ball, magic missile",
            "Pip, thief 5, AC 7, hp 19, Dex 17, short bow, sword",
        ],
    }
    for player, lines in party.items():
        for line in lines:
            await player.do("character add", line=line)
    foes = f"red dragon, hp 18 at 150 ft; troll at 100 ft; {VEX}, at 100 ft; {KORG}, at 100 ft"
    await begin(game, foes, None, None, deadline="24h")
    news = News(game)
    await game.bob.do("cast", who="Mira", spell="fire ball", target="troll")
    await game.bob.do("order standing", who="Mira", orders="use wand of cold, cast magic missile")
    await game.alice.do("order standing", who="Dara", orders="cast spells")
    for day in range(1, 60):
        await wait(game, DAY + MINUTE)
        assert round_of(game) == day + 1
        if state(game).now.encounter.result:
            break
        for player in party:
            await player.press("Repeat")
    assert state(game).now.encounter.result in ("party", "foes")
    assert game.referee.id not in news.pings
    for words in ("**Mira** casts fire ball", "**Red dragon** uses breath", "**Troll**", "✨ **Vex**"):
        assert words in news
    assert await verifies(game, tmp_path)


async def test_a_line_given_in_mid_fight_is_said_back_to_the_referee_alone(game):
    await begin(game, "2 ogres")
    news = News(game)
    told = await game.referee.do("referee set", who="ogres", changes="On Hit: save versus poison +2 or die")
    assert "**Ogre 1 and Ogre 2**: gains “on hit: save vs poison +2 or die”" in told
    assert "poison" not in news
    await game.alice.do("order other", text="I throw sand")
    told = await game.referee.do("referee ruling", effects="Bruno: immune to fire; Mira: add wand of cold")
    assert "**Bruno**: gains “immune to fire”" in told
    assert "**Mira**: items wand of cold (10 charges)" in told


async def test_a_power_that_no_order_stops_is_dropped_by_its_name(game):
    await begin(game, "medusa; troll")
    assert "drop gaze" in await game.referee.refused("order standing", who="medusa", orders="never gaze")
    assert "loses “gaze: save" in await game.referee.do("referee set", who="medusa", changes="drop gaze")
    await game.referee.do("referee set", who="troll", changes="Loses Regeneration")
    assert combatant(game, "Troll").sheet.powers == ()
    assert "stone" not in await game.round()


async def test_cast_takes_an_item_or_a_power_and_use_takes_a_spell(game):
    await begin(game, "red dragon at 60 ft", ARCHER, WIZARD.replace("cold", "fire balls"))
    for command, option, words, meant in (
        ("cast", "spell", "Wand of Fireballs", "use wand of fire balls"),
        ("cast", "spell", "fireball", "cast fire ball"),
        ("order use", "what", "magic missile", "cast magic missile"),
        ("order use", "what", "fireball", "cast fire ball"),
        ("order use", "what", "wand", "use wand of fire balls"),
    ):
        assert f"will {meant} on" in await game.bob.do(command, target="dragon", **{option: words})
    assert "will use breath" in await game.referee.do("cast", who="dragon", spell="breath", target="Bruno")


async def test_the_die_for_a_duration_is_marked_as_a_roll(game):
    await begin(game)
    told = await game.referee.do("referee set", who="Bruno", changes="blind for 1d4+1 rounds")
    rounds, face = re.search(r"is blind for (\d) rounds\n-# (\d)\+1 = \1 rounds", told.text).groups()
    assert int(rounds) == int(face) + 1


async def test_a_refusal_says_how_to_throw_a_flask_and_how_to_leave_word_for_a_potion(game):
    await game.begin(alice="Odo, cleric 2, hp 9, mace, holy water, healing potion")
    assert "use /engage with it as the weapon" in await game.alice.refused("order use", what="holy water")
    answer = await game.alice.refused("order standing", orders="drink potion below 4 hp")
    assert "Try: **drink potion**" in answer
    await game.alice.do("order standing", orders="drink potion")


async def test_the_referee_is_told_that_a_cleric_will_turn(game):
    await game.begin("Vex, cleric 5, hp 20, mace; skeleton")
    await game.referee.do("referee set", who="Skeleton", changes="side party")
    assert "**Vex** will turn the undead" in await game.referee.do("encounter status")


@pytest.mark.parametrize("rules", ["phenster", "bx"])
async def test_light_may_be_cast_on_a_friend(game, rules):
    await game.bob.do("character add", line="Mira, magic-user 2, hp 40, spells: light, light")
    assert "casts light" in await game.bob.do("cast", spell="light")
    await game.begin("orc at 300 ft", bob=None, rules=rules)
    await game.bob.do("cast", spell="light", target="Bruno")
    assert "casts light on **Bruno**" in await game.round()
