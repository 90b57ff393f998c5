"""Declaring orders, by command and by button."""

import pytest

from tests.bot.harness import BRUNO, text_of

ARCHER = "Tam, thief 1, AC 7, hp 50, Dex 15, bow, dagger, 2 flasks of oil, potion of healing"
CROSSBOW = "Ylva, elf 1, AC 5, hp 50, Dex 10, light crossbow, sword"


async def by(game, name, *kinds):
    return [event for event in await game.events(*kinds) if event["actor"] == name]


async def test_an_exact_name_comes_first_and_an_ambiguous_one_is_asked_about(game):
    await game.begin("12 gnolls", alice="Dan, F1, AC 4, hp 9, sword", bob="Daniel, F1, AC 4, hp 9, sword")
    assert "attack Gnoll 1." in await game.alice.do("engage", target="gnoll 1")
    assert "attack Gnoll 12." in await game.alice.do("engage", target="gnoll12")
    assert "**Dan** will" in await game.referee.do("engage", who="dan", target="Gnoll 2")
    asked = await game.alice.refused("engage", target="gnoll")
    assert "Which do you mean" in asked
    assert "**Gnoll 12**" in asked
    assert "**Daniel** will" in await game.bob.do("engage", who="da", target="Gnoll 2")


@pytest.mark.parametrize(
    ("command", "options", "cause", "choice"),
    [
        ("engage", {"target": "Gnol 7x"}, "Nobody in this fight is called", "Gnoll 1"),
        ("engage", {"target": "Mira"}, "own side", "Gnoll 1"),
        ("engage", {"target": "Gnoll 1", "weapon": "pike"}, "Bruno has no “pike”", "dagger"),
        ("engage", {"target": "Gnoll 1", "who": "Mira"}, "not yours", "Bruno"),
        ("engage", {"target": "Gnoll 1", "who": "Gnoll 2"}, "not yours", "Bruno"),
        ("engage", {"target": "Gnoll 1", "then": "draw dagger"}, "Only a spell or a shot", ""),
        ("engage", {"target": "Gnoll 1", "say": "a" * 201}, "200 is the most", ""),
        ("cast", {"spell": "sleep"}, "has no spells", ""),
        ("order parry", {}, "needs a target", "Gnoll 2"),
        ("order ready", {}, "bow or a crossbow", ""),
        ("order switch", {"weapon": "sword"}, "holding the sword already", "dagger"),
        ("engage", {"target": "gno"}, "Which do you mean", "**Gnoll 1**, **Gnoll 2**"),
        ("order turn", {}, "not a cleric", ""),
        ("order drink", {}, "no healing potion", ""),
        ("order move", {"to": "flank"}, "needs a target", "Gnoll 1"),
    ],
)
async def test_a_wrong_order_gets_its_cause_and_the_nearest_choices(game, command, options, cause, choice):
    await game.begin()
    answer = await game.alice.refused(command, **options)
    assert cause in answer
    assert choice in answer


async def test_a_player_with_several_characters_says_which(game):
    await game.alice.do("character add", line=ARCHER)
    await game.begin()
    assert "**Tam**, **Bruno**" in await game.alice.refused("engage", target="Gnoll 1")
    await game.alice.do("engage", target="Gnoll 1", who="tam")
    assert "Yet to declare: Bruno and Mira" in await game.bob.do("encounter status")


async def test_the_referee_orders_a_whole_group_at_once(game):
    await game.begin("6 orcs, hp 50; ogre")
    assert "Orc 5 and Orc 6** will flee" in await game.referee.do("order flee", who="orcs")
    await game.round()
    assert len(await game.events("flee")) == 6


async def test_a_weapon_not_in_hand_takes_the_round_to_draw(game):
    await game.begin()
    assert "must draw the dagger first" in await game.alice.do("engage", target="Gnoll 1", weapon="Dagger")
    assert "Bruno draws dagger" in await game.round()
    assert await by(game, "Bruno", "attack") == []


async def test_a_loaded_shot_with_a_follow_up_and_a_second_shot_at_the_next_target(game):
    await game.alice.do("character add", line=BRUNO)
    await game.begin("2 gnolls with maces, hp 90, Dex 3; ogre at 90 ft", alice=CROSSBOW, bob=ARCHER)
    told = await game.alice.do("engage", who="Ylva", target="Gnoll 1", then="draw sword and step up")
    assert "Beginning: Loaded\nEnd: follow-up" in told
    await game.bob.do("engage", target="Gnoll 1", next="ogre")
    await game.alice.do("engage", who="Bruno", target="Gnoll 1")
    await game.round()
    assert [(each["phase"], each["kind"]) for each in await by(game, "Ylva")] == [
        ("beginning", "shot"),
        ("end", "switch"),
    ]
    assert [shot["target"] for shot in await by(game, "Tam", "shot")] == ["Gnoll 1", "Ogre"]
    refusal = await game.bob.refused("engage", target="Gnoll 1")
    assert "forbid shooting into a melee" in refusal
    assert "**Ogre**" in refusal


@pytest.mark.parametrize(
    ("command", "options", "reported"),
    [
        ("order ready", {}, "readies short bow"),
        ("order switch", {"weapon": "dagger", "to": "front"}, "draws dagger and steps up"),
        ("order move", {"to": "back"}, "falls back 20 ft"),
        ("order withdraw", {}, "withdraws"),
        ("order flee", {}, "flees"),
        ("order drink", {}, "drinks a healing potion"),
        ("order hold", {"say": "Wait for it"}, "“Wait for it”"),
        ("engage", {"target": "Gnoll 2", "weapon": "oil"}, "flaming oil"),
    ],
)
async def test_each_kind_of_order_is_carried_out(game, command, options, reported):
    await game.begin(bob=ARCHER)
    await game.referee.do("order hold", who="foes")
    await game.alice.do("order hold")
    await game.bob.do(command, **options)
    assert reported in await game.round()


async def test_a_parry_and_a_thrown_spear(game):
    await game.begin("gnoll with mace, hp 90, Dex 3", bob="Sven, F1, AC 5, hp 50, Dex 18, spear")
    await game.alice.do("order parry")
    assert "throw spear at Gnoll" in await game.bob.do("engage", target="gnoll", weapon="thrown spear")
    await game.referee.do("engage", who="gnoll", target="Bruno")
    report = await game.round()
    assert "parries **Gnoll** with sword" in report
    assert "parry −2" in report
    assert [shot["weapon"] for shot in await by(game, "Sven", "shot")] == ["spear"]
    await game.bob.refused("engage", target="gnoll", weapon="spear")


async def test_a_spell_is_spent_until_the_party_rests(game):
    await game.begin("2 kobolds")
    await game.bob.do("cast", spell="Sleep", target="kobolds")
    report = await game.round()
    assert "**Kobold 1** and **Kobold 2** fall asleep" in report
    assert "the party wins" in report
    assert "spent: sleep" in await game.bob.do("character list")
    await game.referee.do("party rest")
    assert "spent" not in await game.bob.do("character list")


async def test_autocomplete_offers_what_can_be_meant(game):
    await game.begin(bob="Ada, cleric 2, AC 4, hp 9, mace, holy water, spells: cure light wounds")
    assert await game.alice.offers("engage", "target") == ["Gnoll 1", "Gnoll 2"]
    assert await game.alice.offers("engage", "target", "2") == ["Gnoll 2"]
    assert await game.alice.offers("engage", "weapon") == ["sword", "dagger", "thrown dagger"]
    assert await game.alice.offers("engage", "who") == ["Bruno"]
    assert await game.bob.offers("engage", "weapon") == ["mace", "holy water"]
    assert await game.bob.offers("cast", "spell") == ["cure light wounds"]
    assert (await game.bob.offers("cast", "target", spell="cure light wounds"))[:2] == ["Bruno", "Ada"]
    assert await game.referee.offers("engage", "target", who="Gnoll 1") == ["Bruno", "Ada"]


async def test_whatever_autocomplete_offers_is_accepted(game):
    await game.begin()
    for member, command, option, others in (
        (game.bob, "cast", "then", {"spell": "shield"}),
        (game.referee, "order hold", "who", {}),
        (game.alice, "order standing", "orders", {}),
    ):
        offered = await member.offers(command, option)
        assert len(offered) > 3, command
        for each in offered:
            await member.do(command, **others, **{option: each})


async def test_repeat_takes_one_tap_and_survives_a_restart(game):
    await game.begin()
    await game.alice.do("order parry", target="Gnoll 2", say="Come on then")
    await game.round()
    await game.restart()
    assert "will parry Gnoll 2" in await game.alice.press("Repeat")
    assert "Come on then" not in await game.round()


async def test_repeat_turns_to_another_foe_when_the_last_is_dead(game):
    await game.begin()
    await game.alice.do("engage", target="Gnoll 2")
    await game.round()
    await game.referee.do("referee damage", who="Gnoll 2", amount="99")
    assert "will attack Gnoll 1" in await game.alice.press("Repeat")


async def test_repeat_leaves_an_order_already_given_for_another_character(game):
    await game.alice.do("character add", line=ARCHER)
    await game.begin()
    await game.alice.do("order flee", who="Tam")
    await game.alice.press("Repeat")
    status = await game.alice.do("encounter status")
    assert "**Tam**: flee" in status
    assert "**Bruno**: attack Gnoll" in status


async def test_a_stale_button_changes_nothing(game):
    await game.begin()
    old, menu = game.posts()[-1], await game.alice.press("Attack")
    await game.round()
    before = game.stored()
    for answer in (await game.alice.press("Repeat", old), await game.alice.press("Gnoll 1", menu)):
        assert "out of date" in answer
        assert "round 2" in answer
        assert answer.private
    assert game.stored() == before


async def test_status_shows_the_party_each_others_orders_and_not_the_monsters(game):
    await game.begin()
    await game.bob.do("cast", spell="magic missile", target="Gnoll 2")
    await game.referee.do("order flee", who="Gnoll 1")
    status = await game.alice.do("encounter status")
    assert "**Mira**: cast magic missile on Gnoll 2" in status
    assert "flee" not in status
    assert "flee" not in text_of(*game.posts())


async def test_orders_as_they_are_typed_on_a_phone(game):
    await game.begin("2 zombies", bob="Ada, cleric 2, AC 4, hp 9, mace, spells: CLW")
    assert "attack Zombie 1." in await game.alice.do("engage", target="Zombie 1.")
    assert "cast cure light wounds on Ada" in await game.bob.do("cast", spell="clw", target="me")
    assert "turning is timed as a spell" in await game.bob.do("order turn", target="zombies")


async def test_a_loaded_crossbow_is_not_readied_again(game):
    await game.begin(bob=CROSSBOW)
    assert "loaded already" in await game.bob.refused("order ready")
    assert "Ready a shot" not in (await game.bob.press("More")).choices


async def test_the_last_arrow_shows_on_the_field_and_in_what_comes_after(game):
    await game.begin("ogre, hp 90, at 140 ft", bob="Robin, F2, AC 7, hp 30, long bow, 2 arrows, sword")
    assert "will shoot Ogre" in await game.bob.do("engage", target="ogre")
    assert "arrows 0" in await game.round()
    assert "to shoot Ogre, no longer fits" in await game.bob.press("Repeat")
    assert (await game.bob.refused("engage", target="ogre")).text.endswith("Try: **sword**")


async def test_the_field_shows_the_armour_class_that_is_played(game):
    await game.begin("orc, hp 90", alice="Ulf, F1, hp 80, chain & shield, battle axe", bob=None)
    report = await game.round()
    assert "AC 5 · battle axe · shield slung" in report
    assert [blow["ac"] for blow in await by(game, "Orc", "attack")] == [5]


async def test_the_player_of_a_dead_character_is_told_how_to_get_back_in(game):
    await game.begin()
    await game.round()
    await game.referee.do("referee damage", who="Bruno", amount="99")
    await game.alice.refused("character remove", who="Bruno")
    assert "/character roll" in await game.alice.refused("engage", target="Gnoll 1")
    await game.alice.do("character roll", name="Ed")
    await game.alice.do("encounter add")
    assert "**Ed** will" in await game.alice.do("engage", target="Gnoll 1")


@pytest.mark.parametrize("order", ["order withdraw", "order flee"])
async def test_one_who_leaves_a_melee_is_warned_of_free_blows(game, order):
    await game.begin("ogre, hp 90")
    assert "free blow" not in await game.alice.do(order)
    await game.alice.do("engage", target="ogre")
    await game.round()
    assert "a free blow, at +2 and past any shield, from Ogre" in await game.alice.do(order)


async def test_an_order_in_the_channel_says_that_the_fight_is_in_a_thread(game):
    await game.alice.do("character add", line="Ann, fighter 1, hp 6, sword")
    await game.referee.do("encounter start", foes="ogre", channel=await game.thread())
    assert "/fights links to it" in await game.alice.refused("engage", target="ogre")
    assert "/fights links to it" in await game.alice.refused("order hold")


async def test_getting_behind_a_foe_who_is_not_busy_is_warned_of(game):
    await game.begin("ogre")
    assert "only if somebody else is fighting Ogre" in await game.alice.do(
        "order move", to="behind", target="ogre"
    )
