"""Something that lasts on a combatant from one round to another."""

from typing import NamedTuple

from core.model.codes import Code

LASTING = 0
"""The `round` of a condition that does not wear off."""


ENDLESS = -1
"""The `amount` of damage that falls due in every round to come."""


class StatusKind(Code):
    """Says what the other fields of a `Status` mean."""

    # A condition's `type`, if it has one, is the name of the charmer for whom its bearer fights.
    CONDITION = "condition"  # `name` is a row of the conditions, or a mark; it lasts to the end of `round`
    BONUS = "bonus"  # `amount` is added to the next roll called `name`: attack, damage or save
    MODIFIER = "modifier"  # `amount` is added to every roll of the `type`, to the end of `round`; `name` is its cause
    DAMAGE = "damage"  # `dice` of the `type` fall due as `round` ends, and in `amount` more rounds; `name` is the cause
    SCARS = "scars"  # `amount` of its damage cannot be regenerated
    USES = "uses"  # the ability `name` has been used `amount` times, last in `round`
    ASKED = "asked"  # the referee has been asked about its powers that the rules cannot play
    FUMBLED = "fumbled"  # it loses its next action, if that comes by the end of `round`
    IN_LINE = "in line"  # it fought in the frontage in `round`; `name` says at which end
    FUTILE = "futile"  # its weapon `type` has hit one of the kind `name`, and done nothing, `against` its conditions
    WITHDREW = "withdrew"  # it has withdrawn in this fight
    BROKEN = "broken"  # its morale has failed
    MET = "met"  # it has met the power `name`, which nobody meets twice
    POISONED = "poisoned"  # it died of poison with `amount` hit points; it can be revived until `round` ends
    GRIPPED = "gripped"  # `source`, who is also its `name`, is attached to it
    BROUGHT = "brought"  # it has summoned or split off `amount` others
    SUMMONED = "summoned"  # it was summoned or split off
    IMAGES = "images"  # `amount` false images
    NOCKED = "nocked"  # an arrow is nocked for `round`
    DISARMED = "disarmed"  # a weapon has broken in its hand
    SHOWN = "shown"  # its powers of the first action have been played, or those of the moment `name`


class Status(NamedTuple):
    """One entry of `Combatant.statuses`."""

    kind: StatusKind
    name: str = ""
    round: int = LASTING
    amount: int = 0
    dice: str = ""
    type: str = ""
    source: str = ""  # it ends when the combatant of this name is down
    by_spell: bool = False  # it can be dispelled
    against: tuple[str, ...] = ()  # as in `Modify`
    until_fighting: bool = False  # it ends with the first round in which there is any, as natural sleep does
