"""The reaction roll, and the parley that lasts until somebody attacks."""

from collections.abc import Mapping

from core.engine.abilities.aiming import is_friendly
from core.engine.abilities.repertoire import means_of
from core.engine.round import Round
from core.model.codes import Attitude
from core.model.encounter import Combatant
from core.model.events import BREAKS_PARLEY, BY_REFEREE, Act, Reaction
from core.model.orders import ATTACKS, Order
from core.model.rules import Rules
from core.tables.abilities import ammunition

_ATTITUDES = {2: Attitude.ATTACKS, 5: Attitude.HOSTILE, 8: Attitude.UNCERTAIN, 11: Attitude.WILLING}
"""By the highest total that gives each. Any higher is friendly."""


def roll_reaction(round: Round, bonus: int) -> Attitude:
    total, dice = round.roll_dice("2d6", BY_REFEREE, "reaction")
    attitude = next((each for most, each in _ATTITUDES.items() if total + bonus <= most), Attitude.FRIENDLY)
    round.events.append(Reaction(round.number, round.phase, None, None, dice, bonus, attitude))
    return attitude


def is_hostile(who: Combatant, order: Order, rules: Rules) -> bool:
    if order.do in (*ATTACKS, "turn") or (order.spell and ammunition(order.spell)):
        return True
    means = means_of(who, order, rules)
    ability = means.ability if means else None
    return ability is not None and not is_friendly(ability)


def orders_in_a_parley(round: Round, orders: Mapping[str, Order]) -> Mapping[str, Order] | None:
    """Those that were given for this round, while the peace holds. `None` if one of them breaks it."""
    own = {name: order for name, order in orders.items() if order.source == "own"}
    for name, order in own.items():
        who = round.who.get(name)
        if (
            who
            and not who.down
            and who.side != round.encounter.surprised
            and is_hostile(who, order, round.rules)
        ):
            round.encounter.parley = False
            round.events.append(Act(round.number, round.phase, name, None, BREAKS_PARLEY))
            return None
    return own
