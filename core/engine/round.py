"""The working state of one round: who is standing, the actions to come, and the events so far."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Literal

from core.dice import parse
from core.dice.sources import Roll
from core.engine.field import positions
from core.model.ability import Ability
from core.model.codes import Checks, Modifiers, Obstacle, Reason, Tag
from core.model.encounter import Combatant, Encounter
from core.model.events import Event
from core.model.orders import Order
from core.model.sheet import Side
from core.model.weapons import CLAWS, FISTS, Arm, Weapon

if TYPE_CHECKING:
    from core.engine.definitions import RuleSet
    from core.engine.ranks import Ranks

Kind = Literal["blow", "shot", "second shot", "spell", "parry", "move", "follow-up", "closing", "notice"]
"""What an order system needs to know of an action in order to time it."""

AHEAD, FIRST, RETURN, SECOND, THIRD, LAST = range(-1, 5)
"""The waves within a phase. Each is over before the next begins."""


@dataclass(slots=True)
class Action:
    """One thing that somebody will do in this round, and when."""

    kind: Kind
    perform: Callable[["Round", "Action"], None]
    actor: Combatant
    order: Order
    target: Combatant | None = None
    weapon: Weapon = FISTS
    phase: int = 0  # an index into the rule set's phases
    wave: int = FIRST
    place: tuple[int, int, int] = (0, 0, 0)  # within the wave, lowest first: -Dexterity, -tie die, any nudge
    why: Reason = Reason.USUAL  # for the report; what the action does never depends on it
    by: int = 0  # the difference in weapon classes, where that is the reason
    obstacle: Obstacle | None = None  # what made a hold of it as it was planned
    charging: bool = False
    leads: bool = False  # it wins the first blow over its target, which later rounds may ask
    won_dice_off: bool = False  # then that lead is over this target, and no other that it may turn on
    no_return: bool = False  # it was struck from behind, and so is lost unless its target has fallen
    heals: bool = False  # it is still worth doing once the last foe is down


WHEN = attrgetter("phase", "wave", "place")
"""Sorts actions into the order of play."""


def just_before(action: Action) -> tuple[int, int, int]:
    """A place ahead of this action's, and behind all that it is behind."""
    dexterity, tie, nudge = action.place
    return dexterity, tie, nudge - 1


@dataclass(slots=True)
class Swing:
    """A blow or shot while it is worked out. House rules change it in place."""

    actor: Combatant
    target: Combatant
    weapon: Weapon
    melee: bool
    ac: int
    arm: Arm | None = None
    label: str = ""  # what the report calls the weapon
    damage_roll: str | None = None  # in place of the weapon's dice
    modifiers: Modifiers = ()
    tags: tuple[Tag, ...] = ()
    checks: Checks = ()
    ability: Ability | None = None  # the spell or power that it delivers
    strength: int = 0  # what that adds to the damage
    band: int = 0  # short, medium or long range
    roll: int = 0
    wanted: int = 0  # by the table and the modifiers, whatever the dice can show
    needed: int = 0
    hit: bool = False
    damage: int = 0


@dataclass(slots=True)
class Parry:
    """A guard that somebody holds against one foe for this round."""

    foe: str
    weapon: Weapon
    broken: bool = False
    countered: bool = False


class Round:
    """Changes the encounter that it is given, and collects the events."""

    __slots__ = (
        "attackers",
        "dying",
        "encounter",
        "ending",
        "events",
        "fallen",
        "first",
        "hurt",
        "number",
        "parries",
        "phase",
        "queue",
        "ranked",
        "ranks",
        "ranks_as_of",
        "results",
        "roll",
        "rules",
        "ruleset",
        "start",
        "tally",
        "up",
        "used_for_all",
        "who",
    )

    def __init__(self, encounter: Encounter, ruleset: "RuleSet", roll: Roll, phase: str) -> None:
        self.encounter = encounter
        self.ruleset = ruleset
        self.roll = roll
        self.phase = phase
        self.rules = encounter.rules
        self.number = encounter.round
        self.who = encounter.combatants
        self.events: list[Event] = []
        self.results = 0  # what abilities have done or tried in it, counted for each target
        self.queue: list[Action] = []
        self.parries: dict[str, Parry] = {}
        self.hurt: set[str] = set()  # those who have taken damage in this round
        self.fallen: set[str] = set()  # those who have gone down in it
        self.dying: list[Combatant] = []  # those who have died, and may have a power that is yet to be played
        self.ending = False  # what was to wear off in it has, so that a duration now counts from the next
        self.attackers: defaultdict[str, list[Combatant]] = defaultdict(list)  # those ordered to attack each
        # Who will use a power that every foe meets just once, by side and name. A second user would waste it.
        self.used_for_all: dict[tuple[Side, str], str] = {}
        self.tally: dict[tuple[str, str], int] = {}  # for house rules and order systems: (rule, name)
        self.first: Side | None = None  # the side that has the initiative, under an order system by sides
        self.start = positions(encounter)
        self.ranked = False  # somebody has a place in an order of march, or has come from behind
        self.ranks: dict[tuple[Side, bool, bool, bool], Ranks] | None = None  # see `ranks_of`
        self.ranks_as_of = 0
        up: dict[Side, dict[str, Combatant]] = {"party": {}, "foes": {}}
        self.up = up  # those who are not down
        for each in self.who.values():
            if each.down is None:
                up[each.side][each.name] = each
                if each.rank or each.behind:
                    self.ranked = True

    def melee_weapon(self, who: Combatant) -> Weapon:
        """What it would strike or be matched with at this moment."""
        if who.hand is not None:
            weapon = self.ruleset.weapons[who.hand.kind]
            if weapon.melee:
                return weapon
        return CLAWS if who.sheet.routine else FISTS

    def add(self, action: Action) -> Action:
        """Give an action its phase, and its place there by Dexterity, and put it at the end of the queue."""
        ruleset, actor = self.ruleset, action.actor
        phase, action.why = ruleset.system.time(self, action)
        action.phase = ruleset.phases.index(phase)
        action.place = (-actor.sheet.dex, -actor.tie, 0)
        self.queue.append(action)
        return action

    def add_late(self, action: Action, cause: Action) -> None:
        """The same once the queue is being played: the action goes straight to its place, which is after its cause."""
        self.add(action)
        if self.ruleset.system.place_late:
            self.ruleset.system.place_late(self, action)
        action.phase = max(action.phase, cause.phase)
        now = next(index for index, each in enumerate(self.queue) if each is cause)
        insort(self.queue, self.queue.pop(), lo=now + 1, key=WHEN)

    def roll_dice(self, dice: str, who: str, purpose: str) -> tuple[int, tuple[int, ...]]:
        """Roll dice written as text. Gives the total and each face."""
        expression, roll = parse(dice), self.roll
        if expression.simple is None:
            result = expression.roll(lambda sides: roll(sides, who, purpose))
            return result.total, result.faces
        count, sides, bonus = expression.simple
        if count == 1:
            face = roll(sides, who, purpose)
            return face + bonus, (face,)
        faces = tuple([roll(sides, who, purpose) for _ in range(count)])
        return sum(faces) + bonus, faces
