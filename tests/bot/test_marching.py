"""The party's order of march, and the ranks that it gives a fight."""

from core import SeededDice
from core.odds import simulate
from tests.bot.harness import BRUNO, MIRA, text_of
from tests.bot.posting import News, combatant, state

WULF = "Wulf, fighter 1, AC 2, hp 60, Dex 9, sword, spear"
WAT = "Wat, fighter 1, AC 7, hp 60, Dex 12, short bow, sword"
ORCS = "8 orcs, hp 60"


async def gather(game, ranks=None):
    await game.referee.do("encounter display", picture=False)
    for member, line in ((game.alice, BRUNO), (game.bob, MIRA), (game.alice, WULF), (game.bob, WAT)):
        await member.do("character add", line=line)
    return await game.alice.do("party order", ranks=ranks) if ranks else None


def ranks(game):
    return {who.name: who.rank for who in state(game).now.encounter.side("party")}


def struck_by(events, kind):
    return {each["target"] for each in events if each["actor"].startswith(kind)}


async def test_an_order_is_announced_shown_offered_back_and_cleared(game):
    news = News(game)
    answer = await gather(game, "wulf (spear), bruno / mira")
    lines = "Rank 1: Wulf (spear), Bruno\nRank 2: Mira\nRank 3: Wat"
    assert "behind the rest: Wat" in answer
    assert lines in news
    assert not news.pings
    await game.restart()
    assert lines in await game.member("carol").do("party order")
    assert lines in await game.bob.do("character list")
    assert await game.bob.offers("party order", "ranks") == ["Wulf (spear), Bruno / Mira / Wat", "none"]
    await game.bob.do("party order", ranks="None")
    assert "best armoured" in await game.bob.do("party order")
    assert "Rank" not in await game.bob.do("character list")


async def test_players_borrowers_and_the_referee_set_it_and_nobody_else(game):
    assert "no party" in await game.alice.refused("party order", ranks="Bruno")
    await gather(game)
    carol = game.member("carol")
    assert "Only the party's players" in await carol.refused("party order", ranks="Mira")
    await game.bob.do("character lend", who="Mira", to=carol.actor)
    await carol.do("party order", ranks="Mira")
    await game.referee.do("encounter start", foes=ORCS)
    await game.referee.do("party order", ranks="Wat")


async def test_a_wrong_order_says_what_is_wrong(game):
    await gather(game)
    assert "Brunhilde" in await game.alice.refused("party order", ranks="Wulf / Brunhilde")
    assert "named twice" in await game.alice.refused("party order", ranks="Wulf / Wulf")
    assert "no weapon called" in await game.alice.refused("party order", ranks="Wulf (mace)")
    await game.bob.do("character edit", who="Wat", changes="hp 0/60")
    assert "Leave out Wat" in await game.alice.refused("party order", ranks="Wat / Wulf")


async def test_it_outlasts_renames_deaths_removals_and_lost_weapons(game):
    await gather(game, "Bruno / Wat (sword) / Wulf (spear) / Mira")
    await game.bob.do("character edit", who="Mira", changes="name Mirabel")
    await game.alice.do("character remove", who="Bruno")
    await game.alice.do("character add", line=BRUNO)
    await game.bob.do("character edit", who="Wat", changes="hp 0/60")
    await game.alice.do("character edit", who="Wulf", changes="drop spear")
    assert "Rank 1: Wulf\nRank 2: Mirabel\nRank 3: Bruno\n" in await game.alice.do("party order")
    await game.bob.do("character edit", who="Wat", changes="hp 5/60")
    assert "Rank 1: Wat (sword)" in await game.alice.do("party order")


async def test_a_fight_in_a_thread_takes_the_channels_order_and_so_do_latecomers(game):
    await gather(game)
    thread = await game.thread()
    await game.alice.do("party order", ranks="Wat (sword) / Wulf (spear) / Bruno", channel=thread)
    await game.referee.do("encounter start", foes=ORCS, party="Wat, Bruno", channel=thread)
    assert "sword · rank 1" in text_of(*game.posts(thread))
    await game.referee.do("round", force=True, channel=thread)
    await game.alice.do("encounter add", who="Wulf", channel=thread)
    await game.bob.do("encounter add", channel=thread)
    assert ranks(game) == {"Wat": 1, "Wulf": 2, "Bruno": 3, "Mira": 4}
    assert [str(combatant(game, name).hand) for name in ("Wat", "Wulf")] == ["sword", "spear"]


async def test_it_changes_a_fight_before_its_first_round_and_not_after(game, capsys):
    await gather(game)
    await game.referee.do("encounter start", foes=ORCS, frontage=1)
    await game.bob.do("engage", target="Orc 1", who="Wat")
    news = News(game)
    assert "takes this order now" in await game.alice.do("party order", ranks="Wat (sword) / Bruno")
    assert "drops the order for Wat" in news
    assert ranks(game) == {"Wat": 1, "Bruno": 2, "Mira": 3, "Wulf": 3}
    assert not combatant(game, "Wat").rear
    await game.referee.do("undo")
    assert set(ranks(game).values()) == {0}
    await game.alice.do("party order", ranks="Wat (sword) / Bruno")
    await game.round()
    assert struck_by(await game.events("attack"), "Orc") == {"Wat"}
    assert "this is for the next" in await game.alice.do("party order", ranks="Mira")
    assert ranks(game)["Mira"] == 3
    assert "follow from the seed" in await game.verdict(capsys)


async def test_the_odds_are_those_of_the_party_in_its_order(game, monkeypatch):
    await gather(game, "Mira / Wulf (spear)")
    tried = []

    async def spy(trial, *arguments):
        tried.append(trial.begin(SeededDice(1)))
        return simulate(trial, 2)

    monkeypatch.setattr(game.env.bot.runner.surroundings, "simulate", spy)
    await game.referee.do("odds", foes="orc")
    wulf = tried[0].combatants["Wulf"]
    assert (wulf.rank, str(wulf.hand), tried[0].combatants["Mira"].rank) == (2, "spear", 1)


async def test_with_no_order_those_in_plate_hold_a_corridor(game):
    await game.referee.do("encounter display", picture=False)
    for line in (
        *(f"{name}, normal man, hireling, AC 7, hp 40, spear" for name in ("Hob", "Nob")),
        "Sly, thief 1, AC 7, hp 40, Dex 17, sword",
        *(f"{name}, fighter 1, AC 2, hp 60, sword" for name in ("Ax", "Bex", "Cal")),
    ):
        await game.alice.do("character add", line=line)
    await game.referee.do("encounter start", foes=ORCS, frontage=2)
    for _ in range(3):
        await game.round()
        attacks = await game.events("attack")
        assert attacks
        assert not {each[role] for each in attacks for role in ("actor", "target")} & {"Hob", "Nob", "Sly"}


async def test_a_torchbearer_stays_back_and_takes_no_share(game):
    await game.begin("2 goblins, hp 50", bob="Tom, normal man, hireling, AC 9, hp 4")
    await game.round()
    assert all("Tom" not in (each["actor"], each["target"]) for each in await game.events("attack"))
    await game.referee.do("referee damage", who="goblins", amount="99")
    assert (await game.events("outcome"))[0]["sharers"] == 1
    assert "gains 10 XP" in (last := game.posts()[-1].content)
    assert "shared" not in last


async def test_foes_from_behind_meet_the_last_rank_and_both_ends_leave_no_way_out(game):
    await gather(game, "Bruno / Mira, Wat / Wulf")
    news = News(game)
    await game.referee.do("encounter start", foes="2 orcs from behind, hp 60", frontage=1)
    assert "at the party's back" in news
    await game.round()
    assert struck_by(await game.events("attack"), "Orc") == {"Wulf"}
    await game.referee.do("encounter add", foes="gnoll, hidden")
    assert "no way out" not in await game.alice.do("encounter status")
    await game.referee.do("referee set", who="Gnoll", changes="revealed")
    assert "The party has no way out" in await game.alice.do("encounter status")
    assert "no way out" in await game.alice.refused("order flee", who="Bruno")


async def test_one_behind_a_full_rank_is_warned_until_the_rules_let_a_spear_through(game):
    await gather(game, "Bruno / Wulf (spear)")
    await game.referee.do("encounter start", foes=ORCS, frontage=1)
    await game.round()
    [foe] = combatant(game, "Bruno").engaged
    assert "full" not in await game.alice.do("engage", target=foe, who="Bruno")
    warned = await game.alice.do("engage", target=foe, who="Wulf")
    assert "Wulf is behind a full rank" in warned
    assert warned.text.count("full") == 1
    await game.referee.do("rules set", options="phalanx on")
    assert "full" not in await game.alice.do("engage", target=foe, who="Wulf")
    assert "from behind a friend" in await game.round()


async def test_foes_put_behind_a_character_attack_that_character(game):
    await gather(game)
    await game.referee.do("encounter start", foes="3 orcs, hp 60")
    await game.referee.do("referee set", who="orcs", changes="behind Mira")
    await game.round()
    assert struck_by(await game.events("attack"), "Orc") == {"Mira"}


async def test_the_third_rank_does_not_go_in_while_the_first_holds_the_second_back(game):
    for line in ("Ann, fighter 1, plate", "Bea, fighter 1, leather", "Cat, thief 1, leather"):
        await game.alice.do("character add", line=f"{line}, hp 50, sword")
    await game.alice.do("party order", ranks="Ann / Bea / Cat")
    await game.referee.do("encounter start", foes="ogre, Dex 3", distance="40", rules="holmes")
    await game.round()
    assert await game.events("attack") == []
