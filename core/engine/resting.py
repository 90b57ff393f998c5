"""Rest between fights."""

from collections.abc import Callable
from dataclasses import replace

from core.common.errors import Malformed
from core.engine.health import heal
from core.engine.round import Round
from core.engine.statuses import relieve
from core.model.encounter import Combatant
from core.model.events import Change
from core.model.options import show
from core.model.sheet import Sheet
from core.model.status import LASTING, StatusKind
from core.tables.conditions import OUT

MAX_DAYS = 365


def can_rest(sheet: Sheet) -> bool:
    """The dead cannot, and nor can a statue."""
    return sheet.hp > 0 and not any(each in OUT for each in sheet.conditions)


def rested(sheet: Sheet, days: int | None, die: Callable[[int], int]) -> Sheet:
    """Spent spells come back, and each day heals 1 to 3 hit points (Holmes). With no `days`, all of them."""
    if days is not None and not 0 <= days <= MAX_DAYS:
        raise Malformed(f"A rest is from 0 to {MAX_DAYS} days. Leave the days out to rest until healed.")
    if not can_rest(sheet):
        return sheet
    hp = sheet.max_hp if days is None else sheet.hp
    for _ in range(days or 0):
        if hp < sheet.max_hp:
            hp = min(hp + die(3), sheet.max_hp)
    return replace(sheet, hp=hp, spells=sheet.spells + sheet.spent, spent=())


def rest(round: Round, who: Combatant, days: int | None) -> None:
    """What a spell left on it, or what had a duration, is over. The referee's open-ended conditions stay."""
    faces: list[int] = []

    def die(sides: int) -> int:
        faces.append(round.roll(sides, who.name, "healing"))
        return faces[-1]

    sheet = rested(who.saved(), days, die)
    if sheet.hp > who.hp:
        heal(round, who, sheet.hp - who.hp, "rest", f"{len(faces)}d3" if faces else "", tuple(faces))
    if sheet.spent != who.sheet.spent:
        who.sheet = replace(who.sheet, spells=sheet.spells, spent=sheet.spent)
        round.events.append(Change(round.number, round.phase, None, who.name, "spells", show(sheet.spells)))
    for status in who.statuses:
        if status.round == LASTING and not status.by_spell:
            continue
        if status.kind is not StatusKind.CONDITION:
            who.statuses = tuple(each for each in who.statuses if each != status)
        elif status.name not in sheet.conditions:
            relieve(round, who, status.name)
