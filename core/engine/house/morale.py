"""Monsters, rivals and hirelings may flee at their side's first death, and again at half strength."""

from core.engine.definitions import HouseRule
from core.engine.field import home_side, other_side
from core.engine.morale import check_morale
from core.engine.round import Round
from core.model.codes import MoraleCause
from core.model.encounter import DEAD, Combatant
from core.model.sheet import Side
from core.model.status import StatusKind
from core.tables.conditions import UNCOUNTED

_CAUSES: dict[Side, tuple[MoraleCause, MoraleCause]] = {
    "foes": (MoraleCause.FIRST_DEATH, MoraleCause.HALF_STRENGTH),
    "party": (MoraleCause.PARTYS_FIRST_DEATH, MoraleCause.PARTYS_HALF_STRENGTH),
}


def close(round: Round) -> None:
    encounter = round.encounter
    for side, (first_death, half_strength) in _CAUSES.items():
        members = [each for each in round.who.values() if _is_one_of(side, each)]
        reached = {
            first_death: any(each.down == DEAD for each in members),
            half_strength: sum(each.name in round.up[side] for each in members) * 2 <= len(members),
        }
        due = tuple(why for why, now in reached.items() if now and why not in encounter.morale_checks)
        if due and round.up[other_side(side)]:
            encounter.morale_checks += due
            check_morale(round, list(filter(_tests_morale, round.up[side].values())), due[-1])


def _is_one_of(side: Side, who: Combatant) -> bool:
    """The charmed count as lost to their own side, and the summoned for neither."""
    return home_side(who) == side and who.down not in UNCOUNTED and not who.status(StatusKind.SUMMONED)


def _tests_morale(who: Combatant) -> bool:
    """A player's own character never does."""
    return bool(who.npc or who.sheet.hd or who.sheet.hireling) and not (who.hidden or who.charmer)


RULE = HouseRule(
    on=lambda rules: rules.morale,
    rank=90,  # once everyone has stepped back who will
    close=close,
    switch="morale",
    explanation="Monsters and hirelings test morale on 2d6 when one of their side first dies, and again when half "
    "are down. Too high, and they run, or surrender if they cannot.",
)
