"""Saving throws."""

from core.engine.conditions import AMOUNT, roll_changes
from core.engine.round import Round
from core.model.codes import Modifier, Modifiers
from core.model.creatures import SaveKind
from core.model.encounter import Combatant
from core.model.events import Save
from core.model.status import StatusKind
from core.tables.combat import save_needed
from core.tables.of_1981 import modifier


def save(
    round: Round,
    who: Combatant,
    against: SaveKind,
    modifiers: Modifiers = (),
    cause: str = "",
    magic: bool = False,
) -> bool:
    """Roll one and report it. Gives whether it was made. One against a spell or a wand is always against `magic`."""
    if round.rules.scores == "1981" and against != "breath" and (magic or against in ("spell", "wand")):
        modifiers += ((Modifier.WISDOM, modifier(who.sheet, "wis")),)
    modifiers += roll_changes(who, "save", kind=against)
    if bonus := who.take(StatusKind.BONUS, "save"):
        modifiers += ((Modifier.REFEREE, bonus.amount),)
    modifiers = tuple(filter(AMOUNT, modifiers))
    needed = max(1, save_needed(who.sheet, against, round.rules) - sum(map(AMOUNT, modifiers)))
    roll = round.roll(20, who.name, "save")
    round.events.append(
        Save(
            round.number,
            round.phase,
            None,
            who.name,
            against,
            roll,
            needed,
            modifiers,
            roll >= needed,
            cause=cause,
        )
    )
    return roll >= needed
