"""Who can get at whom, and whom to turn to when a target is lost."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from core.common.errors import Illegal, Untimely
from core.engine.conditions import unseen
from core.engine.ending import recovering
from core.engine.field import CLOSE, foes_of, gap, may_finish_closing, nearest_foe, other_side
from core.engine.formation import is_shielded, ranks_deep, strikes_past_friends
from core.engine.ranks import is_too_high
from core.engine.round import Round
from core.model.codes import Obstacle
from core.model.encounter import Combatant
from core.model.orders import Order
from core.model.weapons import Weapon
from core.tables.conditions import BYSTANDER, GONE, HELPLESS

_ENGAGED = attrgetter("engaged")


def worth_attacking(round: Round, who: Combatant, foe: Combatant, order: Order) -> bool:
    """Those who are down are attacked only on an order that names them and is meant for them."""
    if foe.side == who.side and foe.down != BYSTANDER:  # one has changed sides since the order was given
        return False
    if not foe.down:
        return True
    if foe.down in GONE:
        return False
    if not round.up[foe.side]:  # the fight goes on because some of them will soon recover
        return True
    if order.source != "own" or foe.name != order.target:
        return False
    return foe.name not in round.fallen or (foe.down in HELPLESS and order.next is None)


def melee_obstacle(round: Round, who: Combatant, foe: Combatant) -> Obstacle | None:
    """What stops `who` from striking `foe` at this moment, reach aside."""
    if (foe.hidden or foe.statuses) and unseen(foe):
        return Obstacle.UNSEEN
    if foe.name in who.engaged:
        return None
    if foe.statuses and is_too_high(who, foe):
        return Obstacle.ALOFT
    if who.engaged and gap(who, foe) > CLOSE and not may_finish_closing(round, who, foe):
        return Obstacle.ENGAGED
    if not (foe.rear or round.ranked or round.encounter.frontage) or (
        who.vantage and who.vantage[1] == foe.name
    ):
        return None
    if (
        round.encounter.frontage
        and ranks_deep(round, who, foe)
        and not (round.rules.phalanx and strikes_past_friends(round, who, foe))
    ):
        return Obstacle.FRONTAGE
    if is_shielded(round, foe, who):
        return Obstacle.REAR_RANK
    return Obstacle.FRONTAGE if round.encounter.frontage and ranks_deep(round, foe, who) else None


def shot_obstacle(round: Round, who: Combatant, foe: Combatant, weapon: Weapon) -> Obstacle | None:
    """What stops a shot at `foe` at this moment."""
    if foe.engaged and round.rules.into_melee == "forbidden":
        return Obstacle.IN_MELEE
    if (foe.hidden or foe.statuses) and unseen(foe):
        return Obstacle.UNSEEN
    feet = gap(who, foe)
    if feet < weapon.least_range:
        return Obstacle.TOO_NEAR
    return Obstacle.OUT_OF_RANGE if weapon.ranges is None or feet > weapon.ranges[2] else None


def none_to_shoot(round: Round, foes: dict[str, Combatant]) -> bool:
    """Whether all are in a melee that may not be shot into. It is so in most rounds, and saves a search."""
    return round.rules.into_melee == "forbidden" and all(map(_ENGAGED, foes.values()))


def retarget(
    round: Round,
    who: Combatant,
    order: Order,
    allowed: Callable[[Combatant], bool],
    among: dict[str, Combatant] | None = None,
) -> Combatant | None:
    """For a lost target: the named next one, else a foe engaged with `who`, else the nearest."""
    foes = foes_of(round, who)
    for name in (order.next, *who.engaged):
        if name and (foe := foes.get(name)) and allowed(foe):
            return foe
    if foes:
        return nearest_foe(round, who, allowed, among)
    fallen = (each for each in recovering(round.encounter, other_side(who.side)) if each.side != who.side)
    return min(
        (each for each in fallen if allowed(each) and not unseen(each)), key=partial(gap, who), default=None
    )


def seen_foes(round: Round, who: Combatant) -> list[Combatant]:
    return [each for each in foes_of(round, who).values() if not unseen(each)]


def nearest_first(round: Round, who: Combatant) -> list[Combatant]:
    """Its standing foes: those engaged with it, then the rest by distance."""
    foes = sorted(foes_of(round, who).values(), key=partial(gap, who))
    return sorted(foes, key=lambda foe: foe.name not in who.engaged) if who.engaged else foes


def check_foe(round: Round, who: Combatant, name: str | None) -> Combatant:
    """The combatant that an order names as its target, if that is a foe who can be targeted."""
    choices = [each.name for each in seen_foes(round, who)][:8]
    foe = round.who.get(name or "")
    if foe is None:
        raise Untimely("That order needs a target.", choices)
    if foe.side == who.side and foe.down != BYSTANDER:
        raise Illegal(f"{foe.name} is on {who.name}'s own side.", choices)
    if foe.down in GONE:
        raise Untimely(f"{foe.name} is out of the fight ({foe.down}).", choices)
    if unseen(foe):
        raise Untimely(f"{foe.name} cannot be seen, and so cannot be targeted.", choices)
    return foe


def check_clear_shot(round: Round, who: Combatant, foe: Combatant, weapon: Weapon) -> None:
    """A foe out of range is not refused: the shooter closes."""
    match shot_obstacle(round, who, foe, weapon):
        case Obstacle.IN_MELEE:
            cause = f"{foe.name} is engaged, and these rules forbid shooting into a melee."
        case Obstacle.TOO_NEAR:
            cause = f"{foe.name} is nearer than the {weapon.name}'s least range of {weapon.least_range} ft."
        case _:
            return
    clear = [each.name for each in seen_foes(round, who) if not shot_obstacle(round, who, each, weapon)]
    raise Untimely(cause if clear else f"{cause} No foe is clear: draw a melee weapon, or hold.", clear[:8])
