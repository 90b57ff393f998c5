"""The state of a fight between two rounds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import partial
from operator import attrgetter
from typing import Literal

from core.model.ability import Ability
from core.model.codes import MoraleCause
from core.model.rules import Rules
from core.model.sheet import Sheet, Side
from core.model.status import Status, StatusKind
from core.model.weapons import Arm, Armoury
from core.model.written_through import WrittenThrough

Winner = Literal["party", "foes", "draw", "ended", "peace"]
Vantage = Literal["flank", "behind"]

DEAD = "dead"


@dataclass(slots=True)
class Combatant:
    """One character or monster in a fight. `hp` is its hit points now, and its sheet has the rest."""

    name: str
    side: Side
    sheet: Sheet  # its `hp` is as on joining
    hp: int
    position: int  # feet along the one line that everybody stands on
    rear: bool
    hand: Arm | None
    kind: str = ""  # `Orc` for `Orc 3`; those of a kind are named together, and test morale together
    statuses: tuple[Status, ...] = ()
    down: str | None = None  # `dead`, or the condition that puts it out of the fight
    engaged: dict[str, int] = field(default_factory=dict)  # each foe, and the round in which it began
    tie: int = 0  # settles equal Dexterity; rolled in its first round
    foe: str | None = None  # whom it attacked last
    struck: tuple[int, int] | None = None  # when its blows at that foe began: the round, and the event in it
    leads: tuple[str, ...] = ()  # engaged foes over whom the order system gives it the first blow
    vantage: tuple[Vantage, str] | None = None  # a position taken on a foe, until the first blow
    # The state of its weapons:
    thrown: tuple[Arm, ...] = ()
    unloaded: tuple[str, ...] = ()  # crossbows that are no longer Loaded
    used: dict[str, int] = field(default_factory=dict)  # the last round of each missile weapon, and heavy one
    # As the referee has placed it:
    above: bool = False
    mounted: bool = False
    hidden: bool = False
    alias: str | None = None
    number: int = 0  # its place among the foes that the players have seen
    npc: bool = False  # it joined as a monster or a foe, and so uses its spells and items unasked
    rank: int = 0  # in the order of march, lowest first; the same for all of a side that has none
    behind: bool = False  # it is a foe at the party's back
    earned: int = (
        0  # its share of the fight's experience, once that is over; `core.campaign` adds it to the sheet
    )

    @property
    def arms(self) -> tuple[Arm, ...]:
        """The weapons that it still has about it."""
        arms = list(self.sheet.weapons)
        for arm in self.thrown:
            if arm in arms:
                arms.remove(arm)
        return tuple(arms)

    def shield_slung(self, weapons: Armoury) -> bool:
        """Whether it has a shield, and a weapon in hand that leaves no arm for it."""
        held = weapons.get(self.hand.kind) if self.sheet.shield and self.hand else None
        return held is not None and held.two_handed

    def saved(self) -> Sheet:
        """The sheet to keep for the next fight."""
        powers = self.sheet.powers and tuple(each for each in self.sheet.powers if each.source != "worn")
        return replace(self.sheet, hp=max(self.hp, 0), powers=powers)

    def copy(self) -> "Combatant":
        """A copy that can be changed without changing this one."""
        twin = Combatant(*_COMBATANT_VALUES(self))
        twin.engaged, twin.used = self.engaged.copy(), self.used.copy()
        return twin

    def status(self, kind: StatusKind, name: str = "") -> Status | None:
        """Its status of this kind and name, if it has one."""
        for each in self.statuses:
            if each.name == name and each.kind is kind:
                return each
        return None

    def statuses_of(self, kind: StatusKind) -> list[Status]:
        """Its statuses of this kind, oldest first."""
        return [each for each in self.statuses if each.kind is kind]

    def put(self, status: Status) -> None:
        """Add a status, in the place of any of the same kind and name."""
        for index, each in enumerate(self.statuses):
            if each.name == status.name and each.kind is status.kind:
                self.statuses = (*self.statuses[:index], status, *self.statuses[index + 1 :])
                return
        self.statuses += (status,)

    def take(self, kind: StatusKind, name: str = "") -> Status | None:
        """Remove its status of this kind and name, and give it."""
        if found := self.status(kind, name):
            self.statuses = tuple(each for each in self.statuses if each is not found)
        return found

    def _set_all(self, kind: StatusKind, statuses: Iterable[Status]) -> None:
        """These take the place of its statuses of this kind."""
        self.statuses = (*(each for each in self.statuses if each.kind is not kind), *statuses)

    # Each of the rest is a view of `statuses`. Those that were fields in release 1.0.0 can still be set.

    @property
    def conditions(self) -> dict[str, int]:
        """Each condition with its last round, which is 0 if it does not wear off."""
        rounds = {each.name: each.round for each in self.statuses_of(StatusKind.CONDITION)}
        return WrittenThrough(rounds, partial(setattr, self, "conditions"))

    @conditions.setter
    def conditions(self, rounds: Mapping[str, int]) -> None:
        kind = StatusKind.CONDITION
        given = (self.status(kind, name) or Status(kind, name) for name in rounds)
        self._set_all(kind, (each._replace(round=rounds[each.name]) for each in given))

    @property
    def dozes(self) -> bool:
        """Whether it was found asleep, and has yet to hear any fighting."""
        return any(each.until_fighting for each in self.statuses)

    @property
    def bonuses(self) -> dict[str, int]:
        """What the referee has added to its next `attack`, `damage` or `save`."""
        amounts = {each.name: each.amount for each in self.statuses_of(StatusKind.BONUS)}
        return WrittenThrough(amounts, partial(setattr, self, "bonuses"))

    @bonuses.setter
    def bonuses(self, amounts: Mapping[str, int]) -> None:
        kind = StatusKind.BONUS
        self._set_all(kind, (Status(kind, name, amount=amount) for name, amount in amounts.items()))

    @property
    def burning(self) -> tuple[int, ...]:
        """The rounds in which it will take damage that has been dealt already, as a flask's is."""
        return tuple(each.round for each in self.statuses_of(StatusKind.DAMAGE))

    @burning.setter
    def burning(self, rounds: Iterable[int]) -> None:
        kind = StatusKind.DAMAGE
        self._set_all(kind, (Status(kind, "burning", each, dice="2d8") for each in rounds))

    @property
    def nocked(self) -> int:
        """The round for which an arrow is nocked, or 0."""
        return found.round if self.statuses and (found := self.status(StatusKind.NOCKED)) else 0

    @nocked.setter
    def nocked(self, round: int) -> None:
        self._set_all(StatusKind.NOCKED, [Status(StatusKind.NOCKED, round=round)] if round else [])

    @property
    def images(self) -> int:
        """How many false images of it there are."""
        return found.amount if (found := self.status(StatusKind.IMAGES)) else 0

    @images.setter
    def images(self, number: int) -> None:
        self._set_all(StatusKind.IMAGES, [Status(StatusKind.IMAGES, amount=number)] if number else [])

    @property
    def shown(self) -> bool:
        """Whether its special powers have been put to the referee."""
        return self.status(StatusKind.SHOWN) is not None

    @shown.setter
    def shown(self, shown: bool) -> None:
        self._set_all(StatusKind.SHOWN, [Status(StatusKind.SHOWN)] if shown else [])

    @property
    def charmer(self) -> str | None:
        """Whom it fights for, if a charm has brought it over from the other side."""
        for each in self.statuses:
            if each.type and each.kind is StatusKind.CONDITION:
                return each.type
        return None

    @property
    def disarmed(self) -> bool:
        """Whether a weapon has broken in its hand."""
        return self.status(StatusKind.DISARMED) is not None

    @disarmed.setter
    def disarmed(self, disarmed: bool) -> None:
        self._set_all(StatusKind.DISARMED, [Status(StatusKind.DISARMED)] if disarmed else [])


_COMBATANT_VALUES = attrgetter(*(each.name for each in fields(Combatant)))


@dataclass(frozen=True, slots=True)
class Question:
    """A power or spell that came up and that only the referee can play."""

    who: str
    text: str
    target: str | None = None


@dataclass(slots=True)
class Encounter:
    """A fight as it stands between two rounds. `resolve` and `apply` give the next one, and leave this as it is."""

    rules: Rules = field(default_factory=Rules)
    combatants: dict[str, Combatant] = field(default_factory=dict)  # by name, in the order of joining
    round: int = 1  # the next to be played
    frontage: int | None = None  # how many of a side can be engaged at once
    surprised: Side | None = None  # the side that loses the next round
    result: Winner | None = None  # `None` while the fight goes on
    changes: int = 0  # counts the referee's changes, so that each has dice of its own
    morale_checks: tuple[MoraleCause, ...] = ()  # those that have been made
    questions: tuple[Question, ...] = ()  # from the last round, and not yet answered
    timed_by: str = ""  # the order system of the last round, to which the combatants' `leads` belong

    hazards: tuple[Ability, ...] = ()  # played as each round ends
    parley: bool = False  # nobody attacks unasked, until somebody does
    cornered: tuple[Side, ...] = ()  # those who have no way out

    def side(self, side: Side) -> list[Combatant]:
        """Everyone of the `party` or of the `foes`, standing or not."""
        return [each for each in self.combatants.values() if each.side == side]

    def copy(self) -> "Encounter":
        """A copy that can be changed without changing this one."""
        twin = Encounter(*_ENCOUNTER_VALUES(self))
        twin.combatants = {name: each.copy() for name, each in self.combatants.items()}
        return twin


_ENCOUNTER_VALUES = attrgetter(*(each.name for each in fields(Encounter)))
