"""A character's sheet as one line that reads back to the same sheet."""

import re
from collections.abc import Iterator
from itertools import groupby

from core.model.sheet import Sheet, move_for_turn
from core.reading import vocabulary
from core.reading.character.enchantments import can_be_written, protection
from core.reading.character.items import find_armour
from core.reading.character.magic import is_charged, name_and_count
from core.reading.character.quoting import quote
from core.reading.character.stats import INCHES, LEAST_TURN_MOVE, SCORES
from core.tables.abilities import item_lines
from core.tables.conditions import STAYING
from core.tables.language import write_ability
from core.tables.notation import LEAST_ASCENDING, PLAIN, Notation
from core.tables.of_1981 import modifier
from core.tables.weapons import WEAPONS

_PLAIN_NAME = re.compile(r"[^\W\d_](?:[^\W\d]|[ '’.-])*")
_PLAIN_ITEM = re.compile(r"[a-z ]+(?: [+-][0-9])?")
_PLAIN_ARMOUR = re.compile(r"[A-Za-z]+(?: [A-Za-z]+){0,3}(?: [+-][0-9])?")


def write_character(sheet: Sheet, notation: Notation = PLAIN) -> str:
    """It reads the same at any table."""
    plain = _PLAIN_NAME.fullmatch(sheet.name)
    parts = [sheet.name if plain else f"name: {quote(sheet.name)}", *_numbers(sheet, notation), *_gear(sheet)]
    parts += (each if each in STAYING else f"{each} for good" for each in sheet.conditions)
    traits = sheet.traits[1:] if sheet.traits[:1] == ("humanoid",) else sheet.traits
    if "humanoid" not in sheet.traits:
        parts.append("not humanoid")
    lists: dict[str, list[str]] = {
        "weapons": _own_weapons(sheet),
        "armour": [quote(sheet.armour)] if sheet.armour and not _plain_armour(sheet.armour) else [],
        "traits": list(traits),
        "spells": _spells(sheet.spells),
        "spent": _spells(sheet.spent),
        "spell book": _spells(sheet.known),
        "magic items": [_item(sheet, name) for name in sheet.items],
        "powers": [quote(write_ability(line)) for line in sheet.powers if can_be_written(line)],
        "notes": [quote(note) for note in sheet.notes],
    }
    headed = [f"{heading}: {', '.join(things)}" for heading, things in lists.items() if things]
    return "; ".join([", ".join(parts), *headed])


def _armour_class(sheet: Sheet, notation: Notation) -> str:
    other = (
        " descending" if sheet.ac >= LEAST_ASCENDING else f" [{notation.ac(sheet.ac)}]" * notation.ascending
    )
    return f"{'base ' * bool(protection(sheet))}AC {sheet.ac}{other}{' before Dex' * sheet.ac_before_dex}"


def _numbers(sheet: Sheet, notation: Notation) -> Iterator[str]:
    yield (
        "normal man"
        if sheet.calling == "normal man" and sheet.level == 1
        else f"{sheet.calling} {sheet.level}"
    )
    if sheet.hireling:
        yield "hireling"
    yield _armour_class(sheet, notation)
    yield f"hp {sheet.hp}" + (f"/{sheet.max_hp}" if sheet.hp != sheet.max_hp else "")
    yield f"Dex {sheet.dex}"
    yield from (f"{score.title()} {sheet.scores[score]}" for score in SCORES if score in sheet.scores)
    if sheet.turn_move is not None and move_for_turn(sheet.turn_move) == sheet.move:
        yield f"move {sheet.turn_move} ft a turn"
    else:
        yield f"move {sheet.move}" + " ft a round" * (sheet.move >= LEAST_TURN_MOVE or sheet.move in INCHES)
    if sheet.thac0 is not None:
        yield f"THAC0 {sheet.thac0}" + f" [{notation.attack_number(sheet.thac0)}]" * notation.ascending
    if sheet.morale is not None:
        yield f"morale {sheet.morale}"
    if sheet.xp is not None:
        yield f"XP {sheet.xp}"
    if sheet.gold:
        yield f"gold {sheet.gold}"


def _gear(sheet: Sheet) -> Iterator[str]:
    if sheet.armour and _plain_armour(sheet.armour):
        yield sheet.armour
    if sheet.shield:
        yield "buckler" if sheet.shield == "buckler" else f"{sheet.shield} shield"
    elif not sheet.armour and (
        sheet.ac % 2 == 0 or modifier(sheet, "dex") % 2
    ):  # as it may be read with Dexterity
        yield "no shield"
    if sheet.bareheaded:
        yield "bareheaded"
    if not _own_weapons(sheet):
        yield from map(str, sheet.weapons or ["unarmed"])
    yield from (f"{name} x{count}" for name, count in sheet.supplies.items())


def _own_weapons(sheet: Sheet) -> list[str]:
    """A referee's own weapon may be called anything. The others are quoted with it, to keep their order."""
    standard = all(arm.kind in WEAPONS and len(arm.versus) < 2 for arm in sheet.weapons)
    return [] if standard else [quote(str(arm)) for arm in sheet.weapons]


def _item(sheet: Sheet, name: str) -> str:
    count = sheet.items[name]
    if not _PLAIN_ITEM.fullmatch(name) or name_and_count(name, known_only=True) != (name, None):
        return quote(f"{name} x{count}")
    if is_charged(name, item_lines(sheet, name)):
        return f"{name} ({count} charge{'s' * (count != 1)})"
    return f"{name} x{count}"


def _plain_armour(text: str) -> bool:
    return bool(_PLAIN_ARMOUR.fullmatch(text) and find_armour(text))


def _spells(spells: tuple[str, ...]) -> list[str]:
    written = []
    for spell, run in groupby(spells):
        count = len(list(run))
        if spell in vocabulary.SPELLS.values():
            written.append(spell + (f" x{count}" if count > 1 else ""))
        else:
            written += [quote(spell)] * count
    return written
