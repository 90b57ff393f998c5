"""Drink a healing potion."""

from core.common.errors import Untimely
from core.engine.abilities.repertoire import HEALING_POTION, action_line
from core.engine.abilities.results import Use, affect_or_say_why_not
from core.engine.definitions import ActionType, one_button
from core.engine.gear import spend
from core.engine.obstacles import report_hold
from core.engine.round import Action, Round
from core.model.codes import Obstacle
from core.model.encounter import Combatant
from core.model.events import Act
from core.model.orders import Order
from core.tables.abilities import ITEMS, item_lines

[POTION] = ITEMS[HEALING_POTION]


def check(round: Round, who: Combatant, order: Order) -> None:
    if who.sheet.supplies.get(POTION.name, 0) < 1:
        raise Untimely(f"{who.name} has no {POTION.name}.")


def plan(round: Round, who: Combatant, order: Order) -> None:
    round.add(Action("move", perform, who, order, heals=True))


def perform(round: Round, action: Action) -> None:
    who = action.actor
    if who.sheet.supplies.get(POTION.name, 0) < 1:
        report_hold(round, action, Obstacle.NONE_LEFT)
        return
    spend(who, POTION.name)
    round.events.append(Act(round.number, round.phase, who.name, None, "drink"))
    line = action_line(item_lines(who.sheet, POTION.name)) or POTION
    affect_or_say_why_not(Use(round, who, line), who)


DRINK = ActionType(
    "drink",
    lambda order: f"drink a {POTION.name}",
    plan,
    check,
    offer=one_button("Drink a potion", "drink"),
    rank=35,
    icon="🧪",
    report=f"drinks a {POTION.name}",
)
