"""A test of morale, and the flight or surrender of those who fail it."""

from collections.abc import Iterable

from core.engine.actions.leaving import mean_to_flee, run_away
from core.engine.conditions import roll_change
from core.engine.hindrances import is_hindered
from core.engine.round import Round
from core.engine.statuses import relieve
from core.model.codes import MoraleCause
from core.model.encounter import Combatant
from core.model.events import Morale
from core.model.status import Status, StatusKind
from core.tables.conditions import PURSUED

USUAL_MORALE, HIRELINGS_MORALE, FEARLESS = 8, 7, 12


def check_morale(round: Round, those: Iterable[Combatant], why: MoraleCause, bonus: int = 0) -> None:
    """Monsters of a kind roll together, and each character alone. The referee's test can rally the broken."""
    groups: dict[tuple[str, int], list[Combatant]] = {}
    for each in those:
        score = _score(each)
        excused = score >= FEARLESS or each.status(StatusKind.BROKEN)
        if not each.down and (why is MoraleCause.REFEREE or not excused):
            if score < FEARLESS:
                score += bonus + roll_change(each, "morale")
            groups.setdefault((each.name if each.sheet.calling else each.kind, score), []).append(each)
    broken: list[Combatant] = []
    for (_, score), group in groups.items():
        name = group[0].name
        roll, dice = round.roll_dice("2d6", name, "morale")
        event = Morale(round.number, round.phase, name, None, why, dice, score, roll <= score)
        event.alone = len(group) == 1
        round.events.append(event)
        for each in group:
            if not event.stands:
                each.put(Status(StatusKind.BROKEN))
                mean_to_flee(round, each)
                broken.append(each)
            elif each.take(StatusKind.BROKEN):
                relieve(round, each, PURSUED)
    # All have rolled before any runs, so that nobody counts on a friend who is about to break.
    for each in broken:
        if not (each.down or is_hindered(round, each, moving=True)):
            run_away(round, each)


def _score(who: Combatant) -> int:
    if who.sheet.morale is not None:
        return who.sheet.morale
    return HIRELINGS_MORALE if who.side == "party" and who.sheet.calling else USUAL_MORALE
