"""The words, menus and forms of the private panels."""

from collections.abc import Sequence

from bot.render.field import health_of
from bot.render.markup import escape
from bot.render.posts import CHOICES, Box, Choice, Form, Menu
from core.common.english import listing
from core.engine.field import gap
from core.secrecy import Figure

PAGE = "page"
"""Begins the value of the row that turns a menu's page. The number of the next follows."""
_A_PAGE = CHOICES - 1


def on_page(count: int, page: int) -> range:
    """Which of so many rows are shown. A page past the last is the first."""
    if count <= CHOICES:
        return range(count)
    start = page * _A_PAGE if page * _A_PAGE < count else 0
    return range(start, min(count, start + _A_PAGE))


def paged_menu(
    id: str, placeholder: str, rows: Sequence[Choice], page: int, *, several: bool = False
) -> Menu:
    shown = on_page(len(rows), page)
    choices = [rows[index] for index in shown]
    if len(shown) < len(rows):
        following = shown.start // _A_PAGE + 1 if shown.stop < len(rows) else 0
        label = f"More… ({len(rows) - shown.stop} others)" if following else "Back to the first…"
        choices.append(Choice(label, f"{PAGE}{following}"))
    return Menu(id, placeholder, choices, len(choices) if several else 1)


def health_words(figure: Figure) -> str:
    return figure.down or health_of(figure) or ""


def heading(figure: Figure, round: int) -> str:
    facts = (health_words(figure), figure.weapon, f"round {round}")
    return f"**{escape(figure.name)}** · {escape(' · '.join(filter(None, facts)))}"


def target_words(target: Figure, actor: Figure, caught: Sequence[str], friends: Sequence[str]) -> str:
    """In plain text. `caught` are those whom an area would take in, and `friends` those of them to warn of."""
    if len(caught) > 1:
        return f"catches {len(caught)}" + (f", ❗ with {listing(friends)}" if friends else ", and no friend")
    feet = gap(actor, target)
    where = f"fighting {listing(target.engaged)}" if target.engaged else f"{feet} ft away" if feet else ""
    return " · ".join(filter(None, (health_words(target), where)))


def deed_form(id: str, name: str, most: int, text: str) -> Form:
    hint = "The round waits for the referee, who says what comes of it."
    box = Box("text", "What do you try?", "I kick the brazier over", most, hint=hint, value=text)
    return Form(id, f"{name} tries something", [box])


def speech_form(id: str, name: str, most: int, text: str) -> Form:
    box = Box("text", "What do you say?", "For the Keep!", most, False, "It is quoted in the report.", text)
    return Form(id, f"{name} speaks", [box])


def ruling_form(
    id: str, name: str, about: str, most: int, earlier: str | None, phases: Sequence[str], *, can_keep: bool
) -> Form:
    """`earlier` is the text of a ruling that this one changes."""
    example = "Gnoll 1: 1d6 damage save breath, prone 2 rounds"
    hint = (
        "Left empty, they stay as they are. “none” drops them. For “Always”, give them again."
        if earlier is not None
        else ""
    )
    boxes = [
        Box("text", "What happens?", "Your words, for the report", most, False, about, earlier or ""),
        Box("effects", "Effects", example, 1000, False, hint),
    ]
    if phases:
        rows = [Choice(each.capitalize(), each) for each in dict.fromkeys(phases)]
        boxes.append(Box("phase", "When?", "At the usual time", required=False, choices=rows))
    if can_keep:
        rows = [Choice("This time only", "once"), Choice("Always", "keep", "The bot plays it from now on")]
        boxes.append(Box("keep", "Does it always do that?", "This time only", required=False, choices=rows))
    return Form(id, f"Rule on {name}", boxes)
