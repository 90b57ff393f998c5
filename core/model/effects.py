"""The referee's rulings and changes. Each is data, so that it can be journalled and replayed."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from core.model.ability import Ability
from core.model.creatures import SaveKind
from core.model.encounter import Vantage
from core.model.rules import Rules
from core.model.sheet import Recruit, Sheet, Side
from core.model.weapons import Arm

Surprised = Literal["party", "foes", "roll", "nobody"]
RollKind = Literal["attack", "damage", "save"]


@dataclass(frozen=True, slots=True)
class Enlist:
    """Bring combatants into the fight."""

    recruits: tuple[Recruit, ...]
    numbered: bool = False  # monsters of one name get numbers; otherwise each name must be new
    kind: Literal["enlist"] = "enlist"


@dataclass(frozen=True, slots=True)
class Hurt:
    """Deal damage, with one roll of `dice` for everyone named. Whoever makes the `save` takes half."""

    who: tuple[str, ...]
    dice: str
    save: SaveKind | None = None
    kind: Literal["hurt"] = "hurt"


@dataclass(frozen=True, slots=True)
class Mend:
    """Heal everyone named, each by a roll of `dice` of its own."""

    who: tuple[str, ...]
    dice: str
    kind: Literal["mend"] = "mend"


@dataclass(frozen=True, slots=True)
class Afflict:
    """Give a condition. Whoever makes the `save` escapes it."""

    who: tuple[str, ...]
    condition: str
    rounds: int | None = None
    save: SaveKind | None = None
    kind: Literal["afflict"] = "afflict"
    for_good: bool = False  # with no `rounds`, it goes on the sheet if it is one that can


@dataclass(frozen=True, slots=True)
class Relieve:
    """Lift a condition."""

    who: tuple[str, ...]
    condition: str
    kind: Literal["relieve"] = "relieve"


@dataclass(frozen=True, slots=True)
class CallSave:
    """Have everyone named roll a saving throw, on which nothing hangs."""

    who: tuple[str, ...]
    against: SaveKind
    bonus: int = 0
    kind: Literal["call_save"] = "call_save"


@dataclass(frozen=True, slots=True)
class Boost:
    """A bonus or penalty to the next roll of one kind."""

    who: tuple[str, ...]
    roll: RollKind
    amount: int
    kind: Literal["boost"] = "boost"


@dataclass(frozen=True, slots=True)
class Invoke:
    """Play an ability's save and results on everyone named."""

    who: tuple[str, ...]
    ability: Ability
    kind: Literal["invoke"] = "invoke"


@dataclass(frozen=True, slots=True)
class Rewrite:
    """New values for some of a sheet's `stats`, taken from `sheet`."""

    who: str
    sheet: Sheet
    stats: tuple[str, ...]
    was: Sheet | None = None  # as it stood when this was written; then only what differs from it is changed
    kind: Literal["rewrite"] = "rewrite"


@dataclass(frozen=True, slots=True)
class Rename:
    """Correct some combatants' names, from each old one to its new. Each is then `one_of` a kind, such as `Orc`."""

    names: dict[str, str]
    one_of: str
    kind: Literal["rename"] = "rename"


@dataclass(frozen=True, slots=True)
class Place:
    """Change where and how some combatants stand. `None` leaves a thing as it is."""

    who: tuple[str, ...]
    side: Side | None = None
    distance: int | None = None  # a position on the line
    rear: bool | None = None
    vantage: tuple[Vantage, str] | None = None
    hand: Arm | None = None
    above: bool | None = None
    mounted: bool | None = None
    hidden: bool | None = None
    alias: str | None = None  # empty: the true name
    back: int | None = None  # feet back from where each then stands
    from_foes: int | None = None  # feet from where the foremost of the other side then stands
    kind: Literal["place"] = "place"
    rank: int | None = None  # in the order of march
    behind: bool | None = None  # a foe moves to the party's back, or to its front, at the same distance


@dataclass(frozen=True, slots=True)
class SetFrontage:
    """Limit how many of a side can be engaged at once. `None` lifts the limit."""

    width: int | None
    kind: Literal["frontage"] = "frontage"


@dataclass(frozen=True, slots=True)
class SetHazards:
    """Give the room these hazards, in place of those that it has."""

    hazards: tuple[Ability, ...]
    kind: Literal["hazards"] = "hazards"


@dataclass(frozen=True, slots=True)
class SetParley:
    """Begin or end a parley, in which nobody attacks until somebody is ordered to."""

    on: bool
    kind: Literal["parley"] = "parley"


@dataclass(frozen=True, slots=True)
class RollReaction:
    """Roll the foes' reaction, for the referee alone. A parley begins, unless they attack at once."""

    bonus: int = 0
    kind: Literal["reaction"] = "reaction"


@dataclass(frozen=True, slots=True)
class SetCornered:
    """Say which sides have no way out."""

    sides: tuple[Side, ...]
    kind: Literal["cornered"] = "cornered"


@dataclass(frozen=True, slots=True)
class CheckMorale:
    """Have those named test their morale, under any rules."""

    who: tuple[str, ...]
    bonus: int = 0
    kind: Literal["morale"] = "morale"


@dataclass(frozen=True, slots=True)
class Award:
    """Share out experience and gold among those named who can take a share."""

    who: tuple[str, ...]
    xp: int = 0
    gold: int = 0
    gold_is_xp: bool = True
    kind: Literal["award"] = "award"


@dataclass(frozen=True, slots=True)
class LevelUp:
    """Each who is named gains a level, and rolls its hit die."""

    who: tuple[str, ...]
    kind: Literal["level_up"] = "level_up"


@dataclass(frozen=True, slots=True)
class Rest:
    """Each who is named rests for some `days`, or until healed, and has its prepared spells again."""

    who: tuple[str, ...]
    days: int | None = None
    kind: Literal["rest"] = "rest"


@dataclass(frozen=True, slots=True)
class Perform:
    """Outside any round, `who` casts a spell or uses an item, on `targets` if it needs any."""

    who: str
    do: Literal["cast", "use"]
    name: str
    targets: tuple[str, ...] = ()
    kind: Literal["perform"] = "perform"


@dataclass(frozen=True, slots=True)
class SetSurprise:
    """Say which side loses the next round, or roll for it."""

    who: Surprised
    kind: Literal["surprise"] = "surprise"


@dataclass(frozen=True, slots=True)
class SetRules:
    """Play on under other rules."""

    rules: Rules
    kind: Literal["rules"] = "rules"


@dataclass(frozen=True, slots=True)
class Narrate:
    """Put the referee's words in the record."""

    text: str
    kind: Literal["narrate"] = "narrate"
    verbatim: bool = False  # it quotes names or players, so marks such as `*` are not styling


@dataclass(frozen=True, slots=True)
class Answer:
    """Close the open questions about `who`, or all of them. What `who` has yet to show is not asked about."""

    who: str | None = None
    kind: Literal["answer"] = "answer"


@dataclass(frozen=True, slots=True)
class End:
    """End the fight, with no winner. In a parley, that is peace."""

    kind: Literal["end"] = "end"


OnCombatants = (
    Hurt | Mend | Afflict | Relieve | CallSave | Boost | Invoke | CheckMorale | Award | LevelUp | Rest | Place
)
"""The effects whose `who` is a tuple of names."""

Effect = Annotated[
    Enlist
    | Hurt
    | Mend
    | Afflict
    | Relieve
    | CallSave
    | Boost
    | Invoke
    | Rewrite
    | Rename
    | Place
    | SetFrontage
    | SetHazards
    | SetParley
    | RollReaction
    | SetCornered
    | Award
    | LevelUp
    | Rest
    | Perform
    | CheckMorale
    | SetSurprise
    | SetRules
    | Narrate
    | Answer
    | End,
    Field(discriminator="kind"),
]
