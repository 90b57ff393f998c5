import json
import re

import pytest
from discord import AppCommandOptionType, app_commands

from bot.services import steps
from tests.bot.harness import text_of
from tests.bot.posting import HOUR, News, begin, both_attack, state

SEED = "5eedc0ffee"
MARKERS = {
    "true name": "zorblax",
    "hidden combatant": "quuxling",
    "hit points": r"\b7[67]\d\d\b",
    "armour class": r"(?<![\d:-])-17\b|\b36\b(?<!:36)(?!:)",  # and the roll that a first-level fighter needs
    "monsters' orders": "wibbles",
    "their speech": "plughword",
    "standing orders": r"\b4242\b",
    "power": "xyzzy",
    "secret condition": "frobbed",
    "secret bonus": r"\+19\b",
    "secret note": "grault",
    "unplayed ruling": "garply",
    "referee's roll": r"\b31337\b",
    "prepared encounter": "thudwick",
    "seed": SEED,
}
# Near misses, so that no echo of what was typed holds a marker.
PROBES = ("zorblx", "quuxlin", "thudwic", "z", "q", "creature", "all", "prefer zorblx", "flank quuxlin")


async def plant(game):
    referee = game.referee
    await referee.do("bestiary save", name="Thudwick", text="2 ogres", kind="encounter")
    await game.begin(
        "2 Zorblaxes (AC -17, HD 2, hp 7777, D 1-2, SA xyzzy gaze); Quuxling (AC 5, HD 1, hp 5, D 1-2), hidden",
        secrets="names hidden, numbers hidden, health nothing",
        deadline="1h",
    )
    await referee.do("order standing", who="foes", orders="withdraw below 4242 hp")
    await referee.do("order standing", who="Quuxling", orders="hold")
    await referee.slash("order standing", who="Bruno", orders="prefer zorblax")
    await referee.do("referee condition", who="all", condition="frobbed", rounds=2, secret=True)
    await referee.do("referee set", who="foes", changes="note: grault", secret=True)
    await referee.do("referee set", who="Mira", changes="+19 save", secret=True)
    await referee.do("referee damage", who="Quuxling", amount="1")
    await referee.do("roll", dice="31337", show="referee")
    await game.alice.do("roll", dice="31000+337", show="referee")
    await referee.do("order hold", who="Quuxling", say="plughword")
    await both_attack(game, "Creature 1")
    await game.env.advance_time(HOUR + 60)
    await referee.do("order other", who="foes", text="wibbles", say="plughword")
    await game.alice.do("order other", text="I leap")
    await referee.do("referee ruling", who="Bruno", text="garply", effects="Quuxling: garply 2 rounds")


async def try_everything(game, player):
    """Every command, autocomplete and button. Gives the files and the offers that came of it."""
    got = []
    for command in game.env.bot.tree.walk_commands():
        if not isinstance(command, app_commands.Command):
            continue
        name, options = command.qualified_name, command.parameters
        for option in (each for each in options if each.autocomplete):
            for typed in ("", "z"):
                got += await player.offers(name, option.display_name, typed)
        texts = [each for each in options if each.type is AppCommandOptionType.string and not each.choices]
        needed = [each for each in options if each.required]
        if name.startswith("privacy") or any(each not in texts and not each.choices for each in needed):
            continue
        filled = {
            each.display_name: each.choices[0].value if each.choices else "creature 1" for each in needed
        }
        await player.slash(name, **filled)
        for option in (each for each in texts if each.autocomplete and not name.startswith("referee")):
            for probe in PROBES[:3]:
                await player.slash(name, **filled | {option.display_name: probe})
    for probe in PROBES:
        await player.slash("engage", target=probe)
        await player.slash("order standing", orders=probe)
        await player.slash("cast", spell="sleep", target=probe, then=probe)
    for label in ("See the roll", "Status", "Resolve round", "Repeat", "Parry", "More", "Attack"):
        menu = await player.press(label)
    await player.press(next(each for each in menu.buttons if each.startswith("Creature")), on=menu)
    return got + await files(player)


async def files(player):
    answers = [await player.do("encounter export", format=each) for each in ("markdown", "bbcode", "json")]
    return [(await each.file()).decode() for each in [*answers, await player.do("party export")]]


def messages(game, member):
    """All that `member` can see in the channel, private replies included."""
    return [
        json.dumps(
            [
                each.content,
                [embed.to_dict() for embed in each.embeds],
                [row.to_dict() for row in each.components],
                [(file.filename, file.description) for file in each.attachments],
            ],
            ensure_ascii=False,
        )
        for each in game.channel.history(viewer=member.actor)
    ]


def found_in(texts):
    return {
        secret: found.string[max(0, found.start() - 80) : found.end() + 40]
        for secret, marker in MARKERS.items()
        for text in texts
        if (found := re.search(marker, text, re.IGNORECASE))
    }


async def test_a_marker_in_every_secret_is_in_nothing_that_a_player_can_see(game, monkeypatch):
    monkeypatch.setattr(steps, "new_seed", lambda: SEED)
    await plant(game)
    seen = await files(game.alice) + await try_everything(game, game.bob)
    await game.alice.do("encounter status")
    known = [(await game.referee.do("encounter status")).text, json.dumps(await game.record())]
    known.append(repr(state(game).now.orders))

    await game.referee.do("order hold", who="foes")
    await game.alice.do("engage", target="Creature 2")
    assert "Creature" in await game.round()
    await game.referee.do("undo")
    await game.round()
    await game.alice.do("encounter status")
    await game.referee.do("encounter end")
    known += [json.dumps(await game.record()), *messages(game, game.referee)]
    seen += await files(game.alice) + messages(game, game.alice) + messages(game, game.bob)

    assert any("melee.png" in each and "Creature" in each for each in seen)
    assert found_in(seen) == {}
    assert found_in(known).keys() == MARKERS.keys()


@pytest.mark.parametrize(
    ("health", "shown"), [("exact", "20/90 hp"), ("bands", "near death"), ("nothing", "")]
)
async def test_the_referee_chooses_what_is_seen_of_a_monsters_health(game, health, shown):
    await begin(game)
    await game.alice.refused("referee secrets", health="exact")
    await game.referee.do("referee secrets", health=health)
    await game.referee.do("referee damage", who="Gnoll 1", amount="70")
    status = await game.alice.do("encounter status")
    assert [each for each in ("20/90 hp", "near death") if each in status] == [shown] * bool(shown)
    assert "20/90 hp" in await game.referee.do("encounter status")


async def test_monsters_orders_can_be_shown(game):
    await begin(game)
    await game.referee.do("engage", who="gnolls", target="Mira")
    assert "attack Mira" not in await game.alice.do("encounter status")
    await game.referee.do("referee secrets", orders="shown")
    assert "attack Mira" in await game.alice.do("encounter status")


@pytest.mark.parametrize("change", ["hidden", "alias Chief"])
async def test_nobodys_public_name_moves_to_another_monster(game, change):
    await begin(game, "3 gnolls, hp 90", secrets="names hidden")
    await game.referee.do("referee set", who="Gnoll 1", changes=change)
    await game.alice.do("engage", target="Creature 2")
    assert state(game).now.orders["Bruno"].target == "Gnoll 2"


async def test_the_referee_may_call_monsters_what_the_players_do(game):
    await begin(game, "3 gnolls, hp 90")
    await game.referee.do("referee set", who="Gnoll 1", changes="alias Hooded man")
    await game.referee.do("referee set", who="Gnoll 2-3", changes="alias Shape")
    await game.referee.do("referee damage", who="the hooded man", amount="5")
    await game.referee.do("referee damage", who="shapes", amount="7")
    await game.referee.do("referee damage", who="Shape 2", amount="1")
    everyone = state(game).now.encounter.combatants
    assert [everyone[f"Gnoll {number}"].hp for number in (1, 2, 3)] == [85, 83, 82]


async def test_a_hidden_monsters_alias_names_nobody_for_a_player(game):
    await begin(game, "3 gnolls, hp 90")
    await game.referee.do("referee set", who="gnolls", changes="alias Shape")
    await game.referee.do("referee set", who="Gnoll 1", changes="hidden")
    assert "Nobody in this fight" in await game.alice.refused("engage", target="Shape 1")


async def test_a_secret_condition_shows_once_it_is_given_openly(game):
    await begin(game)
    await game.referee.do("referee condition", who="Bruno", condition="cursed", secret=True)
    assert "cursed" not in await game.round()
    assert "cursed" in await game.referee.do("encounter status")
    news = News(game)
    await game.referee.do("referee condition", who="Bruno", condition="cursed")
    assert "cursed" in news
    await game.referee.do("undo")
    assert "cursed" not in await game.alice.do("encounter status")


async def test_a_monsters_kind_is_as_secret_as_its_name(game):
    await game.begin("2 gnolls, hp 90")
    await game.referee.do("referee set", who="gnolls", changes="alias Shape")
    assert "Nobody in this fight" in await game.bob.refused("cast", spell="sleep", target="gnolls")
    assert "Shape 1 and Shape 2" in await game.bob.do("cast", spell="sleep", target="shapes")


@pytest.mark.parametrize(
    "rival",
    [
        'Vex, magic-user 5, hp 15, spells: sleep, as "Hooded man", at 90 ft',
        'Vex as "Hooded man" (MU 5, hp 15, spells: sleep) at 90 ft',
        "Vex (MU 5, hp 15, spells: sleep) as “Hooded man” at 90 ft",
    ],
)
async def test_a_rival_goes_by_its_alias_until_that_is_dropped(game, rival):
    assert "spells: sleep; at 90 ft; shown as “Hooded man”" in await game.begin(rival)
    assert "Vex" not in text_of(*game.posts())
    await game.referee.do("referee set", who="Vex", changes="alias none")
    assert "Vex" in await game.alice.do("encounter status")
