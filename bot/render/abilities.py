"""Spells, items and conditions, as a referee looks them up."""

from collections.abc import Iterable

from bot.render.markup import escape
from bot.render.posts import GOLD, Card
from core.model.ability import Ability
from core.model.rules import Rules
from core.tables.abilities import SPELL_ROWS, SPELLS, SPELLS_AT_A_FRIEND, Row, as_played
from core.tables.conditions import CONDITIONS
from core.tables.language import write_ability
from core.tables.language.conditions import describe_condition
from core.tables.notation import Notation

_ORIGINS = {
    "Holmes": "Its numbers are Holmes's.",
    "1981": "Its numbers are those of the 1981 rules.",
    "ruling": "Its numbers are a ruling of ours: the books give none that this field can play.",
}


def origin_words(row: Row) -> str:
    return _ORIGINS[row.source]


def spell_card(name: str, rules: Rules) -> Card:
    """The form that these rules play."""
    line, clerics = as_played(SPELLS[name], rules), as_played(SPELLS[name], rules, "cleric")
    lines = [escape(write_ability(line))]
    if clerics != line:
        lines.append(escape(f"For a cleric, {write_ability(clerics)}"))
    if name in SPELLS_AT_A_FRIEND:
        lines.append(escape(f"At a friend, {write_ability(SPELLS_AT_A_FRIEND[name])}"))
    origin = origin_words(SPELL_ROWS[name]) if line == clerics == SPELLS[name] else _ORIGINS["1981"]
    return Card(name.capitalize(), [*lines, f"-# {origin}"], GOLD)


def condition_card(name: str, notation: Notation) -> Card:
    lines = [
        escape(describe_condition(CONDITIONS[name], notation)),
        escape(f"In a line: save vs spell or {name} for 3 rounds"),
        f"-# {_ORIGINS['Holmes'] if CONDITIONS[name].source == 'Holmes' else 'What it does is a ruling of ours.'}",
    ]
    return Card(name.capitalize(), lines, GOLD)


def lines_card(name: str, lines: Iterable[Ability], origin: str = "") -> Card:
    written = [escape(write_ability(line)) for line in lines]
    return Card(name.capitalize(), [*written, *([f"-# {origin}"] if origin else [])], GOLD)
