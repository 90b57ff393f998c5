"""Armour and weapons that rust or dissolve. A magic one loses a plus instead."""

import re
from dataclasses import replace

from core.engine.gear import replace_weapon
from core.engine.round import Round
from core.model.ability import Ruin
from core.model.encounter import Combatant
from core.model.events import DULLED, RUINED, Act
from core.model.sheet import UNARMOURED_AC, UNARMOURED_MOVE, Sheet
from core.model.shields import shield_bonus, shield_worth, with_shield_bonus
from core.tables.weapons import WEAPONS

BEST_LEATHER = 7
_PLUS = re.compile(r" ?\(?\+ ?([1-9])\)? ?")
_NOT_METAL = re.compile("leather|padded|hide|robe", re.IGNORECASE)


def can_be_ruined(who: Combatant, ruin: Ruin) -> bool:
    if ruin.gear == "weapon":
        row = WEAPONS.get(who.hand.kind) if who.hand else None
        return who.hand is not None and not (ruin.metal_only and row and (row.wooden or not row.melee))
    return _wears_armour(who.sheet, ruin.metal_only) or who.sheet.shield is not None


def _wears_armour(sheet: Sheet, metal: bool) -> bool:
    """A character who names none is taken to wear what its armour class says. A monster's is its hide."""
    if sheet.armour:
        return not (metal and _NOT_METAL.search(sheet.armour))
    return sheet.calling is not None and sheet.ac + shield_worth(sheet) < (
        BEST_LEATHER if metal else UNARMOURED_AC
    )


def ruin(round: Round, who: Combatant, what: Ruin, cause: str) -> None:
    """The caller has seen to it that `can_be_ruined`. A shield goes once the armour has."""
    sheet = who.sheet
    if what.gear == "weapon" and who.hand:
        name, magic = str(who.hand), who.hand.bonus > 0
        replace_weapon(who, replace(who.hand, bonus=who.hand.bonus - 1) if magic else None)
    elif not _wears_armour(sheet, what.metal_only):
        plus = shield_bonus(sheet)
        name, magic = f"shield +{plus}" if plus > 0 else "shield", plus > 0
        who.sheet = _with_a_lesser_shield(sheet)
    elif sheet.armour and _PLUS.search(sheet.armour):
        name, magic = sheet.armour, True
        who.sheet = replace(sheet, armour=_less_a_plus(sheet.armour), ac=sheet.ac + 1)
    else:
        name, magic = sheet.armour or "armour", False
        who.sheet = _without_armour(sheet)
    round.events.append(
        Act(round.number, round.phase, who.name, None, DULLED if magic else RUINED, name, cause)
    )


def _less_a_plus(armour: str) -> str:
    left = int(_PLUS.findall(armour)[0]) - 1
    return _PLUS.sub(" ", armour).strip() + (f" +{left}" if left else "")


def _with_a_lesser_shield(sheet: Sheet) -> Sheet:
    plus = shield_bonus(sheet)
    if plus > 0:
        return replace(with_shield_bonus(sheet, plus - 1), ac=sheet.ac + 1)
    return replace(with_shield_bonus(sheet, 0), shield=None, ac=sheet.ac + 1 + plus)


def _without_armour(sheet: Sheet) -> Sheet:
    """A character is no longer slowed by it."""
    bare = replace(sheet, armour=None, ac=max(sheet.ac, UNARMOURED_AC - shield_worth(sheet)))
    is_slowed = sheet.calling and sheet.move < UNARMOURED_MOVE
    return replace(bare, move=UNARMOURED_MOVE, turn_move=None) if is_slowed else bare
