"""The conditions that the rules play. Any other word is a mark, which is shown and timed and does nothing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from core.model.ability import Defence, RollName
from core.model.creatures import Trait
from core.model.encounter import DEAD
from core.tables.files import load_table


@dataclass(frozen=True, slots=True)
class RollChange:
    """What a condition adds to one kind of roll. No condition changes the throw of a flask."""

    roll: RollName
    amount: int
    by: Trait | None = None  # only if the attacker has this trait
    d20_only: bool = False  # Chainmail's table makes its own allowance


@dataclass(frozen=True, slots=True)
class ConditionRow:
    """What one condition does to its bearer."""

    words: tuple[str, ...] = ()  # other spellings that a referee may type
    noun: str = ""  # for "immune to NOUN"; one of its `words`
    becomes: str = ""  # for reports, in place of "is NAME"
    out: bool = False  # it does not act, and counts as out of the fight
    gone: bool = False  # it has left the field, and nothing can target it
    uncounted: bool = False  # it is as if it had never joined, for morale and for experience
    helpless: bool = False  # attacks on it hit without a roll
    helpless_in_1981: bool = False  # blows do, under the tables of 1981
    unseen: bool = False  # it cannot be targeted
    disengages: bool = False  # it leaves its melee as it gains this, and suffers no free blow
    aloft: bool = False  # only fliers, and those whom it has engaged, can strike it
    prone: bool = False  # for Chainmail's table
    acts: Literal["always", "never", "only to move", "in odd rounds", "on a save"] = "always"
    flees: bool = False  # whatever it was ordered to do
    holds_on: bool = False  # it makes no attacks
    strikes_twice: bool = False
    double_damage: bool = False  # of its blows
    extra_damage: str = ""  # dice that are added to its blows, which then count as magic
    defence: Defence | None = None
    blind: bool = False  # no gaze affects it
    silent: bool = False  # it cannot cast
    no_healing: bool = False  # no ability heals it
    stays: bool = False  # on the sheet, past the fight, unless it has a duration
    serves: bool = (
        False  # given by a foe, it makes its bearer fight for that foe, and is `out` only after that
    )
    ends_with_source: bool = False  # when whoever caused it is down
    ends_on_attacking: bool = False
    ends_on_changing_side: bool = False
    ac_in_melee: int | None = None  # its armour class, unless its own is better
    ac_against_shots: int | None = None
    changes: tuple[RollChange, ...] = ()
    source: Literal["Holmes", "ruling"] = "ruling"  # of its numbers
    label: str = ""  # of those changes in a report, in place of the condition's name


CONDITIONS = {
    name: replace(row, label=row.label or name)
    for name, row in load_table("conditions", dict[str, ConditionRow]).items()
}
FLED, ATTACHED, REMOVED = "fled", "attached", "removed"
PURSUED, SURRENDERED, BYSTANDER = "pursued", "surrendered", "bystander"
_SPELLINGS = {word: name for name, row in CONDITIONS.items() for word in row.words}


def find_condition(word: str) -> str | None:
    """The row that this is a spelling of."""
    return word if word in CONDITIONS else _SPELLINGS.get(word)


def _those_that(do: Callable[[ConditionRow], bool]) -> tuple[str, ...]:
    return tuple(name for name, row in CONDITIONS.items() if do(row))


OUT = _those_that(lambda row: row.out)
GONE = (DEAD, *_those_that(lambda row: row.gone))
UNCOUNTED = _those_that(lambda row: row.uncounted)
HELPLESS = _those_that(lambda row: row.helpless)
HELPLESS_IN_1981 = _those_that(lambda row: row.helpless or row.helpless_in_1981)
UNSEEN = _those_that(lambda row: row.unseen)
DISENGAGING = _those_that(lambda row: row.disengages)
ALOFT = _those_that(lambda row: row.aloft)
PRONE = _those_that(lambda row: row.prone)
FLEEING = _those_that(lambda row: row.flees)
HOLDING_ON = _those_that(lambda row: row.holds_on)
STRIKING_TWICE = _those_that(lambda row: row.strikes_twice)
BLIND = _those_that(lambda row: row.blind)
SILENT = _those_that(lambda row: row.silent)
NOT_HEALED = _those_that(lambda row: row.no_healing)
STAYING = _those_that(lambda row: row.stays)
_PASSING = _those_that(
    lambda row: (
        row.gone or row.holds_on or row.ends_with_source or row.ends_on_attacking or row.ends_on_changing_side
    )
)
STAYING_IF_FOR_GOOD = tuple(name for name in CONDITIONS if name not in (*STAYING, *_PASSING))
END_ON_ATTACKING = _those_that(lambda row: row.ends_on_attacking)
END_ON_CHANGING_SIDE = _those_that(lambda row: row.ends_on_changing_side)
