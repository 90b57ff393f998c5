"""Shares of experience and gold, and the gain and loss of levels."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from core.common.errors import Illegal
from core.engine.round import Round
from core.model.effects import Award
from core.model.encounter import DEAD, Combatant
from core.model.events import Advance, Gain
from core.model.rules import Rules
from core.model.sheet import MAX_GOLD, MAX_XP, Sheet
from core.tables.abilities import level_of
from core.tables.conditions import STAYING, UNCOUNTED
from core.tables.levels import (
    CLASSES,
    LAST_HIT_DIE,
    ClassRow,
    constitution_bonus,
    prime_bonus,
    slots_at,
    xp_for,
    xp_of,
)


def half_shares(who: Combatant) -> int:
    """A character takes a share, and a hireling half. The dead, statues, animals and non-combatants take none."""
    sheet = who.sheet
    if sheet.calling is None or who.down in (DEAD, *STAYING, *UNCOUNTED) or sheet.is_noncombatant:
        return 0
    return 1 if sheet.hireling else 2


def shares(total: int, takers: Sequence[Combatant]) -> list[int]:
    """What is left over from the division is lost."""
    halves = list(map(half_shares, takers))
    whole = sum(halves)
    return [total * each // whole if each else 0 for each in halves]


def with_bonus(sheet: Sheet, xp: int, rules: Rules) -> int:
    return xp + xp * prime_bonus(sheet, rules) // 100


def with_experience(sheet: Sheet, xp: int) -> Sheet:
    return replace(sheet, xp=min(MAX_XP, xp_of(sheet) + xp)) if xp else sheet


def award(round: Round, takers: Sequence[Combatant], effect: Award) -> None:
    takers = list({who.name: who for who in takers}.values())
    if not any(map(half_shares, takers)):
        raise Illegal(
            "None of those can take a share: the dead, statues, animals and non-combatants get none."
        )
    total = effect.xp + effect.gold * effect.gold_is_xp
    for who, xp, gold in zip(takers, shares(total, takers), shares(effect.gold, takers), strict=True):
        if xp or gold:
            xp = with_bonus(who.sheet, xp, round.rules)
            who.sheet = replace(with_experience(who.sheet, xp), gold=min(MAX_GOLD, who.sheet.gold + gold))
            round.events.append(
                Gain(round.number, round.phase, None, who.name, xp, gold, prime_bonus(who.sheet, round.rules))
            )


def check_advance(sheet: Sheet) -> ClassRow:
    if sheet.calling is None:
        raise Illegal("A monster has no level. Set its hit dice, like HD 3+1.")
    row = CLASSES[sheet.calling]
    if sheet.level >= row.top_level:
        raise Illegal(
            f"The {sheet.calling} class ends at level {row.top_level}, so {sheet.name} has none to gain. "
            f"To go past it, write the totals, like level {sheet.level + 1}, max hp +1."
        )
    return row


def level_up(round: Round, who: Combatant) -> None:
    """Whether the level is earned is for the caller to ask."""
    sheet = who.sheet
    row, level = check_advance(sheet), sheet.level + 1
    roll = f"1d{row.hit_die}" if level <= LAST_HIT_DIE else str(row.hp_past_nine)
    rolled, dice = round.roll_dice(roll, who.name, "hit die")
    bonus = constitution_bonus(sheet.scores, round.rules) if dice else 0
    gained = max(1, rolled + bonus)
    xp = sheet.xp if sheet.xp is None else max(sheet.xp, row.xp[level - 1])
    who.sheet = replace(sheet, level=level, xp=xp, max_hp=sheet.max_hp + gained)
    if who.hp > 0:
        who.hp += gained
    round.events.append(Advance(round.number, round.phase, None, who.name, level, roll, dice, bonus, gained))


def at_a_lower_level(sheet: Sheet, level: int) -> Sheet:
    """With the least experience for it, and without the spells of the slots that it has lost. Spent ones go first."""
    spells, spent = list(sheet.spells), list(sheet.spent)
    had, has = slots_at(sheet.calling, sheet.level), slots_at(sheet.calling, level)
    for spell_level, (before, after) in enumerate(zip_longest(had, has, fillvalue=0), 1):
        prepared = [
            name for name in (*reversed(spent), *reversed(spells)) if level_of(sheet, name) == spell_level
        ]
        for name in prepared[: min(before - after, max(0, len(prepared) - after))]:
            (spent if name in spent else spells).remove(name)
    least = xp_for(sheet.calling, level) if sheet.calling and sheet.xp is not None else None
    xp = sheet.xp if least is None else min(least, sheet.xp or 0)
    lost = [name for name in (*sheet.spells, *sheet.spent) if name not in spells + spent]
    in_a_book = sheet.calling is not None and CLASSES[sheet.calling].has_book
    known = tuple(dict.fromkeys((*sheet.known, *lost))) if in_a_book else sheet.known
    return replace(sheet, level=level, xp=xp, spells=tuple(spells), spent=tuple(spent), known=known)
