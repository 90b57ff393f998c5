"""Every button, menu and form, routed by its id. None depends on anything in memory."""

import re
from typing import Any, cast

import discord
from discord.ext import commands

from bot.render.help import help_posts
from bot.render.posts import Post
from bot.services import (
    bestiary,
    correcting,
    correcting_foes,
    dice,
    fight_options,
    joining,
    previews,
    privacy,
    starting,
    status,
)
from bot.services.clock import controls
from bot.services.correcting_foes import Spot
from bot.services.panel import player, referee
from bot.services.transactions import Caller, Runner, UseCase
from bot.views import forms
from bot.views.answers import answer, change, command_ids_of, in_place, look, newer_release
from bot.views.panels import tapped

_BUTTON = re.compile(r"fb:([a-z]+):([0-9]{1,18}):([0-9]{1,18}):(.*)")


class Buttons(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data or {})
        form = interaction.type is discord.InteractionType.modal_submit
        if not (form or interaction.type is discord.InteractionType.component):
            return
        if found := _BUTTON.fullmatch(data["custom_id"]):
            interaction.extras.update(action=found[1], pressed=(int(found[2]), int(found[3])))
            if form:
                await _send_in(interaction, found[1], found[4], forms.boxes_of(data))
            else:
                await _press(interaction, found[1], found[4], data.get("values", []))
        elif form:
            await forms.submitted(interaction, data)


async def _as_player(interaction: discord.Interaction, use_case: UseCase[list[Post]]) -> None:
    await tapped(interaction, use_case, lambda ctx, said: player.show(ctx, said=said))


async def _as_referee(interaction: discord.Interaction, use_case: UseCase[list[Post]]) -> None:
    await tapped(interaction, use_case, lambda ctx, said: referee.show(ctx, said=said))


def _row(argument: str) -> int:
    return int(argument) if re.fullmatch("[0-9]{1,18}", argument) else 0


async def _send_in(interaction: discord.Interaction, action: str, key: str, boxes: dict[str, str]) -> None:
    text = boxes.get("text", "")
    interaction.extras["typed"] = f"{text}\n{boxes.get('effects', '')}".strip()
    match action:
        case "deed":
            await _as_player(interaction, lambda ctx: player.improvise(ctx, key, text))
        case "say":
            await _as_player(interaction, lambda ctx: player.speak(ctx, key, text))
        case "ruling":
            await _as_referee(interaction, lambda ctx: referee.rule(ctx, key, boxes))
        case "correct":
            await change(interaction, correcting.correct, _row(key), boxes)
        case "amend":
            interaction.extras["typed"] = boxes.get("more", "")
            in_place(interaction)
            await change(interaction, lambda ctx: correcting_foes.correct_preview(ctx, Spot.read(key), boxes))
        case "foes":
            interaction.extras["typed"] = boxes.get("more", "")
            await change(interaction, lambda ctx: correcting_foes.correct_fight(ctx, Spot.read(key), boxes))
        case "resave":
            in_place(interaction)
            await change(interaction, bestiary.correct, key, boxes.get("name", ""), text)
        case _:
            await newer_release(interaction, "form")


async def _press(interaction: discord.Interaction, action: str, argument: str, values: list[str]) -> None:
    slip = _row(argument)
    match action:
        case "repeat":
            await _as_player(interaction, lambda ctx: player.repeat(ctx, argument))
        case "menu":
            await _as_player(interaction, lambda ctx: player.show(ctx, argument))
        case "order":
            await _as_player(interaction, lambda ctx: player.choose(ctx, argument))
        case "panel":
            await _as_player(interaction, lambda ctx: player.select(ctx, argument, values))
        case "deed":
            await forms.ask(interaction, lambda ctx: player.deed_form(ctx, argument))
        case "say":
            await forms.ask(interaction, lambda ctx: player.speech_form(ctx, argument))
        case "referee":
            await _as_referee(interaction, lambda ctx: referee.show(ctx, values))
        case "ruling":
            await forms.ask(interaction, lambda ctx: referee.ruling_form(ctx, argument))
        case "correct":
            await forms.ask(interaction, lambda ctx: correcting.form(ctx, slip))
        case "status":
            in_place(interaction)
            await look(interaction, status.status)
        case "round" | "force":
            in_place(interaction)
            await change(interaction, referee.resolve, action == "force")
        case "resume":
            await change(interaction, controls.resume)
        case "start":
            await change(interaction, starting.accept_offer, slip)
        case "begin":
            in_place(interaction)
            await change(interaction, previews.begin, slip)
        case "amend":
            await forms.ask(
                interaction, lambda ctx: correcting_foes.preview_form(ctx, Spot.read(argument, values))
            )
        case "foes":
            await forms.ask(
                interaction, lambda ctx: correcting_foes.fight_form(ctx, Spot.read(argument, values))
            )
        case "resave":
            await forms.ask(interaction, lambda ctx: bestiary.correction_form(ctx, argument))
        case "join":
            await change(interaction, joining.add, None, None, None, "party")
        case "flip":
            await change(interaction, joining.flip_armour, slip)
        case "rules":
            await change(interaction, fight_options.choose_rule_set, "".join(values))
        case "replace":
            in_place(interaction)
            await change(interaction, bestiary.replace_saved, slip)
        case "peek":
            await look(interaction, dice.peek, slip)
        case "help":
            await _turn_help_to(interaction, argument)
        case "forget":
            await answer(interaction, lambda runner, caller: privacy.forget(runner, caller, argument))
        case _:
            await newer_release(interaction, "button")


async def _turn_help_to(interaction: discord.Interaction, page: str) -> None:
    async def work(runner: Runner, caller: Caller) -> list[Post]:
        return help_posts(page, command_ids_of(interaction))

    in_place(interaction)
    await answer(interaction, work)
