"""Coming into the players' sight."""

from core.engine.field import position_of
from core.engine.round import Round
from core.engine.statuses import relieve
from core.model.encounter import Combatant
from core.model.events import Join
from core.tables.conditions import END_ON_ATTACKING


def give_number(round: Round, who: Combatant) -> None:
    """Count a monster or a rival among those that the players have faced."""
    if who.side == "foes" and (who.sheet.hd or who.npc) and not (who.number or who.hidden):
        who.number = max(each.number for each in round.who.values()) + 1


def reveal(round: Round, who: Combatant) -> None:
    who.hidden = False
    give_number(round, who)
    round.events.append(Join(round.number, round.phase, None, who.name, who.side, position_of(who)))


def reveal_attacker(round: Round, who: Combatant) -> None:
    """One who attacks is no longer hidden, and loses any condition that attacking ends."""
    if who.hidden:
        reveal(round, who)
    for status in who.statuses:
        if status.name in END_ON_ATTACKING:
            relieve(round, who, status.name)
