"""Reports as the channel gets them."""

import re

from bot.render.report import MOST_POSTS
from tests.bot.harness import MIRA, text_of

HORDE = "120 Whirlers: AC 5, HD 1, hp 5, Att 24 × claw (1d2)"
GIANT = "Bruno, fighter 1, AC -5, hp 900, Dex 13, sword"


async def test_narration_is_posted_as_written_and_pings_nobody(game):
    await game.begin()
    text = "It is *dark* <:eye:123456789012345678>. [The map](https://example.org/a_b)"
    await game.referee.do("referee narrate", text=f"{text} @everyone {game.alice.mention}")
    post = game.posts()[-1]
    assert text_of(post).endswith(f"{text} \\@everyone \\{game.alice.mention}")
    assert (post.mentions, post.mention_everyone) == ([], False)


async def test_a_name_in_the_bots_own_narration_is_not_styling(game):
    await game.alice.do("character add", line="A ~~Star~~ B, fighter 1, AC 4, hp 3/6, sword")
    await game.alice.do("party rest")
    assert "~~" not in text_of(*game.posts())


async def test_a_player_who_joins_is_not_the_referee(game):
    await game.begin(bob=None)
    await game.bob.do("character add", line=MIRA)
    assert "Joining the fight\n➕ **Mira** joins the party" in text_of(*game.posts())
    assert "The referee" not in game.titles()


async def test_a_new_alias_is_not_announced(game):
    await game.begin()
    seen = len(game.posts())
    await game.referee.do("referee set", who="Gnoll 1", changes="alias Shape")
    assert "Shape" not in text_of(*game.posts()[seen:]).partition("The field")[0]


async def test_a_huge_round_is_a_few_posts_and_a_file_with_every_roll(game):
    await game.begin(HORDE, alice=GIANT, bob=None)
    seen = len(game.posts())
    await game.round()
    posts = game.posts()[seen:]
    [(place, file)] = [
        (n, a) for n, post in enumerate(posts, 1) for a in post.attachments if a.filename == "round-1.txt"
    ]
    assert place == MOST_POSTS
    assert len(posts) <= 6
    rolls = [each for each in await game.events("attack") if each["actor"] != "Bruno"]
    assert f"{len(rolls) + 1:,} attacks in all" in posts[place - 1].content
    whole = (await file.read()).decode()
    shown = ", ".join(re.findall(r"(\d+(?:, \d+)*), needs 24", whole)).split(", ")
    assert sorted(map(int, shown)) == sorted(each["roll"] for each in rolls)
