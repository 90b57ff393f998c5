"""What passes between a fight and the sheets that outlive it."""

from core.engine.advancement import with_bonus, with_experience
from core.model.encounter import Combatant
from core.model.rules import Rules
from core.model.sheet import Sheet
from core.model.status import Status, StatusKind
from core.tables.conditions import GONE

_CARRIED = (
    StatusKind.CONDITION,
    StatusKind.MODIFIER,
    StatusKind.IMAGES,
    StatusKind.BONUS,
    StatusKind.POISONED,
)


def experience_earned(who: Combatant, rules: Rules) -> int:
    """Its share of a fight that is over, with its bonus."""
    return with_bonus(who.sheet, who.earned, rules)


def sheet_after(who: Combatant, rules: Rules) -> Sheet:
    """The sheet to keep, with any experience that the fight has earned it."""
    return with_experience(who.saved(), experience_earned(who, rules))


def body_after(who: Combatant, round: int) -> Combatant:
    """One who is dead as a fight ends before `round`, with what time is left to revive it counted from round 1."""
    body, poisoned = who.copy(), who.status(StatusKind.POISONED)
    in_time = poisoned and round <= poisoned.round
    body.statuses = (poisoned._replace(round=poisoned.round - round + 1),) if poisoned and in_time else ()
    return body


def statuses_to_carry(who: Combatant) -> tuple[Status, ...]:
    """What spells and the referee have left on one who is between fights, for `Recruit.statuses`."""
    left = (*who.sheet.conditions, *GONE)  # the sheet has the first, and one who has teleported comes back
    return tuple(each for each in who.statuses if each.kind in _CARRIED and each.name not in left)
