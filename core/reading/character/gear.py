"""What armour and a shield do to armour class and move."""

from dataclasses import replace
from typing import cast

from core.common.errors import Malformed
from core.common.names import clip
from core.model.sheet import UNARMOURED_AC, UNARMOURED_MOVE, Sheet, ShieldSize
from core.model.shields import shield_bonus, shield_note, shield_worth, with_shield_bonus
from core.reading.character.enchantments import protection
from core.reading.character.fields import Fields
from core.reading.character.items import Item, find_armour, is_the_armour
from core.reading.vocabulary import Armour
from core.tables.combat import own_armour_class
from core.tables.notation import PLAIN, Notation

SPARE = "spare "
"""Begins the note of armour or a shield that is carried and not worn."""


def names_armour(fields: Fields) -> bool:
    return bool(fields.of("armour")) or fields.flagged("no armour")


def names_shield(fields: Fields) -> bool:
    return bool(fields.of("shield")) or fields.flagged("no shield")


def dressed(sheet: Sheet, fields: Fields) -> Sheet:
    """The sheet with the armour and shield that are named. Its numbers are as they were."""
    for item in fields.items:
        if item.mode == "drop" and not _has(sheet, item):
            raise Malformed(
                f"The sheet has no “{clip(item.typed)}” to drop. To change the AC, write it: AC 5."
            )
    if names_armour(fields):
        suits = [item.value for item in fields.of("armour") if item.mode != "drop"]
        if len({find_armour(suit) for suit in suits}) > 1:
            raise Malformed(
                f"That names two suits of armour, {clip(' and '.join(suits))}. Keep the one worn."
            )
        sheet = replace(sheet, armour=suits[0] if suits else None)
    if names_shield(fields):
        shields = [item for item in fields.of("shield") if item.mode != "drop"]
        sheet = with_shield_bonus(sheet, shields[0].bonus if shields else 0)
        sheet = replace(sheet, shield=cast(ShieldSize, shields[0].value) if shields else None)
    return sheet


def _has(sheet: Sheet, item: Item) -> bool:
    if item.kind == "armour":
        return sheet.armour is not None and is_the_armour(item.value, sheet.armour)
    return item.kind != "shield" or sheet.shield is not None


def change_into_spares(sheet: Sheet, fields: Fields) -> None:
    """Armour or a shield that the fields put on, and that is carried as a spare, trades places with what was worn."""
    spares = [note.removeprefix(SPARE) for note in sheet.notes if note.startswith(SPARE)]
    for place, item in enumerate(tuple(fields.items)):
        if item.mode == "drop":
            continue
        if item.kind == "armour" and find_armour(item.value) != worn(sheet):
            fitting = [each for each in spares if find_armour(each) and is_the_armour(item.value, each)]
            taken_off = sheet.armour
            fields.items[place] = replace(item, value=fitting[0]) if fitting else item
        elif item.kind == "shield" and not (sheet.shield and shield_bonus(sheet) == item.bonus):
            fitting = [each for each in spares if each == shield_words(item.bonus)]
            taken_off = sheet.shield and shield_words(shield_bonus(sheet))
        else:
            continue
        if fitting:
            spares.remove(fitting[0])
            fields.items.append(Item("note", SPARE + fitting[0], mode="drop"))
            fields.items += [Item("note", SPARE + taken_off, mode="add")] if taken_off else []


def shield_words(bonus: int) -> str:
    return shield_note(bonus) if bonus else "shield"


def worn(sheet: Sheet) -> Armour | None:
    """None for armour that is not in the table."""
    return find_armour(sheet.armour) if sheet.armour else Armour(UNARMOURED_AC, UNARMOURED_MOVE)


def without_protection(sheet: Sheet, given: int, fields: Fields) -> int:
    """A ring or a cloak is added in a fight. A typed AC has it already if it is just what all the gear makes."""
    items, armour = protection(sheet), worn(sheet)
    if not (items and armour and sheet.calling) or "base" in fields.words.get("ac", ""):
        return given
    by_gear = armour.ac - shield_worth(sheet) - fields.notation.dex_to_ac(sheet)
    return by_gear if given == by_gear - sum(items.values()) else given


def is_before_dex(sheet: Sheet, fields: Fields) -> bool:
    """Whether the AC that the fields give, or else their armour, has yet to count Dexterity."""
    return bool(sheet.calling) and ("ac" not in fields.numbers or "before dex" in fields.words.get("ac", ""))


def move_notes(sheet: Sheet, fields: Fields) -> list[str]:
    """How a move that was given is played, where that may not be what was meant."""
    feet, given = fields.notation.move_of(sheet), fields.numbers.get("move")
    if typed := fields.words.get("move"):
        return [
            f"“{typed}” is taken as a turn's move: {feet} ft a round. If not, write “move 20 ft a round”."
        ]
    if given not in (None, feet) and sheet.turn_move is None:
        return [
            f"Move {given} is taken for Holmes's, and is {feet} ft a round here. To fix it, write a turn's: move 60."
        ]
    return []


def protection_note(sheet: Sheet, given: int | None, notation: Notation = PLAIN) -> list[str]:
    """Says whether the `given` AC was taken to include the sheet's ring or cloak."""
    items = protection(sheet)
    if not items:
        return []
    names, own = clip(" and the ".join(items), 120), notation.ac_of(sheet)
    total = notation.ac(own_armour_class(sheet, notation.rules) - sum(items.values()))
    if given is None or sheet.ac_before_dex:
        return [f"With the {names}, AC {own} becomes {total} in a fight."]
    if given != sheet.ac:
        return [f"AC {notation.ac(given)} is taken to include the {names}. Without, it is {own}."]
    return [f"AC {own} is taken not to include the {names}, so it becomes {total} in a fight."]


def described(sheet: Sheet) -> str:
    return clip(sheet.armour or "no armour") + (" and a shield" if sheet.shield else "")
