"""What a combatant is told to do in a round."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from core.model.effects import Effect
from core.model.weapons import Arm

Where = Literal["front", "rear", "flank", "behind", "closer", "back"]

ATTACKS = ("attack", "shoot", "throw")


@dataclass(frozen=True, slots=True)
class Ruling:
    """The referee's answer to an order in free text, or to a spell or an item that has no line."""

    phase: str
    text: str = ""
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class Order:
    """What one combatant is to do in one round, such as `Order("attack", "Orc 1", "sword")`.

    `do` names an action: attack, shoot, throw, cast, use, turn, parry, ready, switch, move, withdraw, flee, drink,
    hold or other. An attack with a missile weapon is a shot. `weapon` may be given as a weapon's name.
    """

    do: str
    target: str | None = None
    weapon: Arm | None = None
    next: str | None = None  # whom to turn to if the target is gone or barred
    charge: bool = False
    to: Where | None = None
    spell: str | None = None  # or the power or item to use
    also: tuple[str, ...] = ()  # a spell's further targets
    then: "Order | None" = None  # the follow-up to a spell or shot: a switch or a move
    text: str | None = None  # what an `other` order attempts
    ruling: Ruling | None = None
    say: str | None = None
    source: Literal["own", "standing", "default"] = "own"

    def __post_init__(self) -> None:
        if isinstance(self.weapon, str):
            object.__setattr__(self, "weapon", Arm(self.weapon))

    def names(self) -> list[str]:
        """Every combatant that the order mentions."""
        own = [name for name in (self.target, self.next, *self.also) if name]
        return own + (self.then.names() if self.then else [])

    def renamed(self, rename: Callable[[str], str]) -> "Order":
        """The same order, with each combatant that it mentions called what `rename` gives."""
        return replace(
            self,
            target=self.target and rename(self.target),
            next=self.next and rename(self.next),
            also=tuple(map(rename, self.also)),
            then=self.then and self.then.renamed(rename),
        )


IN_FEAR = (
    Order("flee", source="default"),
    Order("withdraw", source="default"),
    Order("move", to="back", source="default"),
)
"""The orders that fear puts in the place of any other."""


@dataclass(frozen=True, slots=True)
class Standing:
    """Standing orders: what someone wishes to do in any round for which no order came."""

    prefer: tuple[str, ...] = ()  # the best first: each is words that `core.tactics.choosing` knows
    draw: Arm | None = None
    draw_within: int | None = None  # feet; without it, the weapon is drawn once engaged
    withdraw_below: int | None = None  # hit points
    flee_below: int | None = None
    cure_below: int | None = None  # cure any friend who has fewer hit points, with a spell or a staff
    rear: bool = False  # keep to the rear
    weapon: Arm | None = None  # what to fight with while not engaged
    let_go: bool = False  # pursue nobody
    hold: bool = False  # join no melee unasked
    spend: tuple[str, ...] = ()  # spells and items to use when they would do good
    never: tuple[str, ...] = ()  # powers, spells and items that a monster is not to use unasked
