"""A shield's magical bonus. A sheet has no place for it but its notes, where it stands as `shield +1`."""

import re
from dataclasses import replace

from core.model.sheet import Sheet

_NOTE = re.compile(r"shield ([-+][0-9])")


def shield_note(bonus: int) -> str:
    return f"shield {bonus:+d}"


def shield_bonus(sheet: Sheet) -> int:
    noted = (int(found[1]) for note in sheet.notes if (found := _NOTE.fullmatch(note)))
    return next(noted, 0) if sheet.shield else 0


def shield_worth(sheet: Sheet) -> int:
    """What it takes off the armour class."""
    return 1 + shield_bonus(sheet) if sheet.shield else 0


def with_shield_bonus(sheet: Sheet, bonus: int) -> Sheet:
    """In the place of any that its present shield has. The armour class is left as it is."""
    notes = tuple(note for note in sheet.notes if not (sheet.shield and _NOTE.fullmatch(note)))
    return replace(sheet, notes=(*notes, shield_note(bonus)) if bonus else notes)
