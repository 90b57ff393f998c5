"""The one line that everybody stands on. Only this module reads positions, or knows which side is the other."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Protocol

from core.model.encounter import Combatant, Encounter, Vantage
from core.model.sheet import Recruit, Side
from core.tables.combat import move_of

if TYPE_CHECKING:
    from core.engine.round import Round

CLOSE = 10
"""Feet between two who are engaged."""
REACH = 20
"""An attacker strikes if its move leaves no more feet than this."""

_OTHER: dict[Side, Side] = {"party": "foes", "foes": "party"}
_BACKWARDS: dict[Side, int] = {"party": -1, "foes": 1}


class Placed(Protocol):
    """A combatant, or a viewer's picture of one."""

    @property
    def position(self) -> int: ...


# Sides


def other_side(side: Side) -> Side:
    return _OTHER[side]


def foes_of(round: "Round", who: Combatant) -> dict[str, Combatant]:
    """Those against `who` who are not down, by name."""
    return round.up[_OTHER[who.side]]


def opponents(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """Everyone against `who`, standing or not."""
    return encounter.side(_OTHER[who.side])


def home_side(who: Combatant) -> Side:
    """The side that it is on when it is not charmed."""
    return _OTHER[who.side] if who.statuses and who.charmer else who.side


# Distance


def _backwards(who: Combatant) -> int:
    return -1 if who.behind else _BACKWARDS[who.side]


def lead_over(round: "Round", one: Combatant, another: Combatant, foe: Combatant) -> int:
    """How many feet nearer to `foe` than `another` it was as the round began."""
    there = round.start[foe.name]
    return abs(round.start[another.name] - there) - abs(round.start[one.name] - there)


def positions(encounter: Encounter) -> dict[str, int]:
    return {name: each.position for name, each in encounter.combatants.items()}


def position_of(who: Placed) -> int:
    """For showing to people."""
    return who.position


def gap(one: Placed, another: Placed) -> int:
    return abs(one.position - another.position)


def in_reach(round: "Round", who: Combatant, foe: Combatant, charge: bool = False) -> bool:
    """Whether `who` can close and strike in this round, from where both stood as it began."""
    too_far_by = abs(round.start[who.name] - round.start[foe.name]) - REACH
    return too_far_by <= 0 or too_far_by <= move_of(who.sheet, round.rules) * (2 if charge else 1)


def nearest_foe(
    round: "Round",
    who: Combatant,
    allowed: Callable[[Combatant], bool],
    among: dict[str, Combatant] | None = None,
) -> Combatant | None:
    """The nearest allowed foe; of those, one in the front rank; of those, the one with fewest attackers."""
    here, attackers = who.position, round.attackers
    best = None
    best_feet, best_rear, best_attackers = sys.maxsize, True, 0
    for foe in (round.up[_OTHER[who.side]] if among is None else among).values():
        feet = abs(foe.position - here)
        # Spelt out, and not a comparison of tuples, because a large melee spends its time in this loop.
        if feet > best_feet:
            continue
        if feet < CLOSE:
            feet = CLOSE
        if feet == best_feet:
            worse = len(attackers[foe.name]) >= best_attackers if foe.rear == best_rear else foe.rear
            if worse:
                continue
        if allowed(foe):
            best, best_feet, best_rear, best_attackers = foe, feet, foe.rear, len(attackers[foe.name])
    return best


def ahead_of(
    round: "Round", who: Combatant, target: Combatant, feet: int, start: Combatant
) -> list[Combatant]:
    """Everyone up to `feet` on from `start`, in the direction from `who` to `target`, nearest first.

    Friends beside `who` are not ahead of it.
    """
    offset = target.position - who.position
    forwards = (1 if offset > 0 else -1) if offset else -_backwards(who)
    ahead = (
        each
        for each in round.who.values()
        if 0 <= (each.position - start.position) * forwards <= feet
        and (gap(who, each) or each.side != who.side)
    )
    return sorted(ahead, key=lambda each: (gap(who, each), each.rear))


def around(round: "Round", centre: Combatant, feet: int) -> list[Combatant]:
    """Everyone up to `feet` from `centre`, nearest first."""
    return sorted(
        (each for each in round.who.values() if gap(centre, each) <= feet), key=partial(gap, centre)
    )


def may_finish_closing(round: "Round", who: Combatant, foe: Combatant) -> bool:
    """Everyone closes at once, so one who was free as the round began may still take the last step.

    It must stay within 10 ft of all who have set upon it since.
    """
    there = _toward(who, foe, gap(who, foe))
    return all(
        since == round.number and abs(round.who[name].position - there) <= CLOSE
        for name, since in who.engaged.items()
    )


# Moving


def _toward(who: Combatant, target: Combatant, feet: int) -> int:
    offset = target.position - who.position
    step = max(0, min(feet, abs(offset) - CLOSE))
    return who.position + (step if offset > 0 else -step)


def move_to(who: Combatant, position: int) -> int:
    """Gives the feet moved, as the other moves do."""
    feet, who.position = abs(who.position - position), position
    return feet


def advance(who: Combatant, target: Combatant, feet: int) -> int:
    """Go up to `feet` at `target`, and stop within arm's length."""
    return move_to(who, _toward(who, target, feet))


def step_up(who: Combatant, target: Combatant) -> int:
    """Go to within arm's length of `target`, however far that is."""
    offset = target.position - who.position
    if -CLOSE <= offset <= CLOSE:
        return 0
    return move_to(who, target.position + (-CLOSE if offset > 0 else CLOSE))


def has_foe_at_back(round: "Round", who: Combatant) -> bool:
    """Whether the foe that it last attacked, or else the nearest, is at the party's back."""
    if not round.ranked:
        return False
    foes = (foe for foe in foes_of(round, who).values() if not foe.hidden)
    nearest = min(foes, key=lambda foe: (foe.name != who.foe, gap(who, foe)), default=None)
    return nearest is not None and nearest.behind


def fall_back(round: "Round", who: Combatant, feet: int) -> int:
    """Away from its foe, which is forwards if that is at the party's back. It stops short of foes at the other end."""
    forwards = has_foe_at_back(round, who)
    for foe in foes_of(round, who).values() if round.ranked and who.side == "party" else ():
        if foe.behind != forwards and not foe.hidden:
            feet = min(feet, max(0, gap(who, foe) - CLOSE))
    return move_to(who, position_behind(who, -feet if forwards else feet))


def change_ends(round: "Round", who: Combatant, behind: bool) -> None:
    """Put a foe at the party's back, or at its front, as far off as it is now."""
    party = [each.position for each in round.up["party"].values()] or [0]
    feet = min(abs(who.position - each) for each in party)
    who.behind, who.position = behind, min(party) - feet if behind else max(party) + feet


def take_vantage(who: Combatant, foe: Combatant, vantage: Vantage) -> int:
    """Take the flank of `foe`, or get behind it."""
    who.vantage, who.rear = (vantage, foe.name), False
    return move_to(who, foe.position)


def position_behind(who: Combatant, feet: int) -> int:
    return who.position + _backwards(who) * feet


def position_from_foes(encounter: Encounter, who: Combatant, feet: int) -> int:
    """The position that is `feet` from the foremost foe whom `who` can see."""
    backwards = _backwards(who)
    line = [foe.position for foe in opponents(encounter, who) if not (foe.down or foe.hidden or foe.behind)]
    return (max if backwards > 0 else min)(line, default=0) + backwards * feet


def position_on_joining(round: "Round", recruit: Recruit) -> int:
    """Distances are from the party's rearmost member. Once it has begun to move, foes ahead count from its foremost."""
    party = round.up["party"].values()
    base = min((each.position for each in party), default=0)
    if round.number > 1 and recruit.side == "foes" and not recruit.behind:
        # A foe who has changed sides may stand far ahead of it.
        base = max((each.position for each in party if not each.number), default=base)
    if recruit.side == "party":
        return base - (recruit.distance or 0)
    feet = REACH if recruit.distance is None else recruit.distance
    return base - feet if recruit.behind else base + feet


def note_arrival(round: "Round", who: Combatant) -> None:
    """One who joins during a round counts as having begun it there."""
    round.start[who.name] = who.position


# Engagements


def engage(round: "Round", one: Combatant, another: Combatant) -> None:
    if another.name not in one.engaged and not another.down and one.side != another.side:
        one.engaged[another.name] = another.engaged[one.name] = round.number


def part(one: Combatant, another: Combatant) -> None:
    del one.engaged[another.name], another.engaged[one.name]
    if one.leads or another.leads:
        one.leads = tuple(led for led in one.leads if led != another.name)
        another.leads = tuple(led for led in another.leads if led != one.name)


def disengage(round: "Round", who: Combatant) -> None:
    for name in list(who.engaged):
        part(who, round.who[name])


def is_new(round: "Round", one: Combatant, another: Combatant) -> bool:
    """An engagement is new until the round in which it begins is over."""
    return one.engaged.get(another.name, round.number) == round.number


def anyone_in_reach(round: "Round", who: Combatant) -> bool:
    return any(in_reach(round, who, foe) for foe in foes_of(round, who).values())
