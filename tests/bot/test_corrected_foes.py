"""A reading of foes is seen before it is posted, and corrected where it is shown."""

import re

import discord
import pytest

from tests.bot.harness import BRUNO, buttons_of
from tests.bot.posting import News, begin, combatant, state

THUGS = "3 thugs (AC 6, HD 2, D 1-6)"


def foes(game):
    return {who.name: who for who in state(game).now.encounter.side("foes") if who.down != "removed"}


def shown(answer, stat):
    """The numbers of the first group."""
    return [int(each) for each in re.search(rf"; {stat} ([0-9, ]+)", answer.text)[1].split(",")]


def filled(form):
    boxes = [each["component"] for each in form.result.modal["components"]]
    return {each["custom_id"]: each.get("value") or "" for each in boxes}


async def send(game, form, **boxes):
    return await game.referee.fill(form, **filled(form) | boxes)


async def correct(game, echo, label="Correct", /, **boxes):
    return await send(game, await game.referee.press(label, echo), **boxes)


async def test_a_preview_posts_nothing_and_its_rolls_are_played_after_a_restart(game, capsys):
    news = News(game)
    preview = await begin(game, "3 ogres", preview=True, distance="2d6x10", frontage=2, parley=True)
    assert preview.private
    assert preview.buttons == ["Start", "Correct"]
    assert not re.search("Ogre|fight begins", news.text)
    await game.restart()
    assert "The fight is on" in await game.referee.press("Start", preview)
    ogres = foes(game).values()
    for stat, played in (("hp", [each.hp for each in ogres]), ("Dex", [each.sheet.dex for each in ogres])):
        assert shown(preview, stat) in (played, list(set(played)))
    assert {each.position for each in ogres} == {int(re.search(r"Distance: (\d+)", preview.text)[1])}
    assert state(game).now.encounter.frontage == 2
    await game.verdict(capsys)


async def test_a_corrected_preview_keeps_the_rolls_that_it_had(game):
    first = await begin(game, THUGS + "; 2 orcs", preview=True)
    form = await game.referee.press("Correct Thug", first)
    before = filled(form)
    assert (before["name"], before["count"], before["ac"]) == ("Thug", "3", "6")
    await game.restart()
    second = await send(game, form, name="Brigand", count="4", ac="4", more="damage 2-8, morale 9, at 40 ft")
    assert "4 × Brigand: AC 4" in second
    third = await correct(game, second, "Correct Orc", count="0")
    assert "Orc" not in third
    await game.referee.press("Start", third)
    brigands = foes(game)
    assert list(brigands) == [f"Brigand {n}" for n in (1, 2, 3, 4)]
    assert {str(each.hp) for each in list(brigands.values())[:3]} == set(before["hp"].split(", "))
    facts = {(w.sheet.ac, w.sheet.morale, w.sheet.routine[0].damage, w.position) for w in brigands.values()}
    assert facts == {(4, 9, "2d4", 40)}


async def test_new_hit_dice_roll_rolled_hit_points_again_and_leave_written_ones(game):
    preview = await begin(game, "thug (AC 6, HD 1); brute (AC 6, HD 1, hp 5)", preview=True)
    preview = await correct(game, preview, "Correct Thug", more="HD 20")
    await game.referee.press("Start", await correct(game, preview, "Correct Brute", more="HD 20"))
    assert (combatant(game, "Thug").hp >= 20, combatant(game, "Brute").hp) == (True, 5)


async def test_the_paste_form_previews_only_if_asked_and_adds_to_a_running_fight(game):
    await game.alice.do("character add", line=BRUNO)
    assert "The fight is on" in await game.referee.submit("encounter paste", text="2 orcs")
    news = News(game)
    preview = await game.referee.submit("encounter paste", text="ogre, hp 20", when=["preview"])
    assert (news.posts, list(foes(game))) == ([], ["Orc 1", "Orc 2"])
    assert "Added: Ogre" in await game.referee.press("Add them", await correct(game, preview, hp="25"))
    assert combatant(game, "Ogre").hp == 25
    await game.referee.do("undo")
    assert "Ogre" not in foes(game)


async def test_a_preview_is_used_once_by_its_owner_in_its_own_fight(game):
    await begin(game)
    ally = await game.referee.do("encounter add", foes="dog (AC 7, HD 1)", side="party", preview=True)
    late = await game.referee.do("encounter add", foes="ogre", preview=True)
    await game.alice.refused("encounter add", foes="ogre", preview=True)
    copy = await public_copy(game, ally)
    for label in ("Add them", "Correct"):
        assert "Only whoever asked" in await game.alice.press(label, copy)
    await game.referee.press("Add them", ally)
    assert combatant(game, "Dog").side == "party"
    assert "has been used" in await game.referee.press("Add them", copy)
    await game.referee.do("encounter end")
    await game.referee.do("encounter start", foes="2 orcs")
    assert "fight that is over" in await game.referee.press("Add them", late)


async def public_copy(game, answer):
    """Its buttons, on a message that anyone can tap."""
    view = discord.ui.View(timeout=None)
    for label, custom_id in buttons_of(answer.messages[-1]).items():
        view.add_item(discord.ui.Button(label=label, custom_id=custom_id))
    view.stop()
    await game.env.bot.get_channel(game.channel.id).send("copy", view=view)
    await game.env.settle()
    return game.posts()[-1]


async def test_a_preview_refuses_bad_options_at_once(game):
    await game.referee.refused("encounter start", foes="2 orcs", deadline="whenever", preview=True)
    await game.referee.refused("encounter start", foes="2 orcs", party="Nemo", preview=True)


async def test_in_a_fight_a_correction_is_one_change_that_keeps_wounds_and_orders(game, capsys):
    echo = await begin(game, "3 thugs (AC 6, HD 2, hp 50, D 1)")
    await game.alice.do("engage", target="Thug 1")
    await game.round()
    await game.referee.do("referee damage", who="Thug 2", amount="7")
    await game.alice.do("engage", target="Thug 1")
    await game.referee.do("engage", who="Thug 2", target="Bruno")
    was, news = state(game).now, News(game)
    await game.restart()
    again = await correct(game, echo, name="Brigand", count="2", ac="3", hp="60")
    assert "Thug 1" in news
    assert "Brigand 1" in news
    now = state(game).now
    assert list(foes(game)) == ["Brigand 1", "Brigand 2"]
    assert combatant(game, "Brigand 2").hp == was.encounter.combatants["Thug 2"].hp + 10
    assert "Brigand 1" in combatant(game, "Bruno").engaged
    assert (now.orders["Bruno"].target, now.orders["Brigand 2"].target) == ("Brigand 1", "Bruno")

    stale = await game.referee.press("Correct", again)
    await game.referee.do("undo")
    assert (state(game).now.encounter, state(game).now.orders) == (was.encounter, was.orders)
    assert "changed since" in await send(game, stale, ac="2")
    await correct(game, again, name="Cutthroat", count="4")
    assert {name: who.sheet.max_hp for name, who in foes(game).items()} == {
        f"Cutthroat {n}": 50 for n in (1, 2, 3, 4)
    }
    assert "Cutthroat 1" in await game.round()
    for member in (game.alice, game.referee):
        await member.do("encounter status")
        await member.do("encounter export")
    await game.verdict(capsys)


async def test_a_correction_keeps_secrets(game):
    text = "2 thugs (AC 6, HD 2, hp 50); lurker (AC 5, HD 1), hidden"
    echo = await begin(game, text, secrets="names hidden, numbers hidden")
    await game.referee.do("referee condition", who="Thug 1", condition="cursed", secret=True)
    news = News(game)
    await correct(game, echo, "Correct Lurker", name="Strangler", count="2", ac="2")
    assert [who.hidden for who in foes(game).values()] == [False, False, True, True]
    await game.referee.do("undo")
    assert news.posts == []
    await correct(game, echo, "Correct Thug", name="Brigand", count="3", ac="-7", hp="77")
    export = await (await game.alice.do("encounter export")).file()
    seen = news.text + (await game.alice.do("encounter status")).text + export.decode()
    assert "Creature 3" in seen
    assert not re.search(r"(?i)thug|brigand|lurker|strangler|cursed|AC -7|\b77\b", seen)


async def test_only_the_referee_corrects_and_only_those_who_are_there(game):
    await begin(game)
    echo = await game.referee.do("encounter add", foes="ogre")
    assert "Only this fight's referee" in await game.alice.press("Correct", await public_copy(game, echo))
    await game.referee.do("undo")
    assert "not in this fight" in await game.referee.press("Correct", echo)


async def test_many_groups_are_in_a_menu_and_a_rival_is_corrected_too(game):
    echo = await begin(game, "Vex, magic-user 3, AC 9, hp 8, dagger\norc\ngoblin\nkobold")
    form = await game.referee.choose("Vex", on=echo)
    assert "Vexa, a rival" in await send(game, form, name="Vexa", hp="11", more="level 4")
    assert (combatant(game, "Vexa").hp, combatant(game, "Vexa").sheet.level) == (11, 4)


async def test_groups_of_one_name_are_told_apart_in_a_menu(game):
    echo = await begin(game, "gnoll with mace; gnoll with halberd")
    [menu] = echo.messages[-1].message.components[0].children
    assert ["halberd" in each.description for each in menu.options] == [False, True]


@pytest.mark.parametrize("preview", [True, False])
async def test_a_bad_correction_names_the_cause_and_changes_nothing(game, preview):
    echo = await begin(game, THUGS, preview=preview)
    before = game.stored()
    for boxes, cause in (
        ({}, "changes nothing"),
        ({"count": "x"}, "not how many"),
        ({"hp": "1, 2, 3, 4"}, "4 hit points for 3"),
        ({"hp": "0"}, "not hit points"),
        ({"ac": "99"}, "AC"),
        ({"more": "3 damage"}, "/referee set"),
    ):
        answer = await correct(game, echo, **boxes)
        assert answer.refused
        assert cause in answer
    assert game.stored() == before


async def test_what_is_saved_is_corrected_in_a_form_that_holds_it(game):
    await game.referee.do("bestiary save", name="Hag", text="AC 2, HD 8")
    saved = await game.referee.do("bestiary save", name="Bog Trol", text="AC 5, HD 3")
    assert "Only whoever saved" in await game.alice.press("Correct", await public_copy(game, saved))
    form = await game.referee.press("Correct", saved)
    assert filled(form) == {"name": "Bog Trol", "text": "AC 5, HD 3"}
    assert "saved already" in await send(game, form, name="Hag")
    assert "Bog Troll: AC 4" in await correct(game, saved, name="Bog Troll", text="AC 4, HD 3")
    assert await game.referee.offers("bestiary forget", "name", "Bog") == ["Bog Troll"]


async def test_a_reading_sets_each_group_apart_with_its_sources_in_small_type(game):
    answer = await game.begin(f"{THUGS}; 2 orcs", preview=True)
    thugs, orcs, legend = (
        part.splitlines() for part in answer.text.partition("What I understood\n")[2].split("\n\n")
    )
    assert [line[:9] for line in (*thugs, *orcs)] == ["3 × Thug:", "-# Rolled", "2 × Orc: ", "-# From t"]
    assert "from memory" in legend[0]


async def test_a_reading_explains_only_the_marks_that_it_uses(game):
    answer = await game.begin("2 orcs", rules="bx", preview=True)
    assert "Numbers marked † are from the 1981 rules" in answer
    assert "from memory" not in answer


@pytest.mark.parametrize("count", ["\u200b4", "4\u200e", "\ufeff4"])
async def test_an_invisible_mark_beside_a_count_changes_nothing(game, count):
    preview = await begin(game, THUGS, preview=True)
    assert "4 × Thug" in await correct(game, preview, count=count)


async def test_one_more_of_a_sleeping_group_is_asleep_too(game):
    await correct(game, await begin(game, "2 orcs, asleep; ogre"), "Correct Orc", count="3")
    assert [who.down for who in foes(game).values()] == ["asleep", "asleep", None, "asleep"]
