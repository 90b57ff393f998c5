"""Turn the undead."""

from itertools import accumulate

from core.common.errors import Illegal
from core.engine.definitions import ActionType, one_button
from core.engine.field import foes_of, gap
from core.engine.health import hurt
from core.engine.round import Action, Round
from core.engine.statuses import afflict
from core.model.codes import Reason
from core.model.encounter import Combatant
from core.model.events import Turn
from core.model.orders import Order
from core.tables.combat import DESTROYS, NEVER, turning_grade, turning_needed
from core.tables.conditions import FLED

TURNING = "turning"


def check_actor(who: Combatant) -> None:
    if who.sheet.calling != "cleric":
        raise Illegal(f"{who.name} is not a cleric, and cannot turn the undead.")


def plan(round: Round, who: Combatant, order: Order) -> None:
    action = round.add(Action("spell", perform, who, order, round.who.get(order.target or "")))
    if action.why is Reason.SPELL:
        action.why = Reason.TURNING


def rolls_needed(round: Round, cleric: Combatant) -> dict[str, int]:
    """To turn each of the undead that it faces, by name."""
    return {
        each.name: turning_needed(cleric.sheet.level, each.kind, turning_grade(each.sheet, round.rules))
        for each in foes_of(round, cleric).values()
        if "undead" in each.sheet.traits and not each.hidden
    }


def perform(round: Round, action: Action) -> None:
    """One roll serves for every kind present. The one named goes first, then the weakest and nearest."""
    who = action.actor
    needs = rolls_needed(round, who)
    undead = [round.who[name] for name in needs]
    undead.sort(key=lambda each: (each is not action.target, needs[each.name], gap(who, each)))
    roll, dice = round.roll_dice("2d6", who.name, "turning")
    beaten = [each for each in undead if roll >= needs[each.name]]
    count, count_dice = round.roll_dice("2d6", who.name, "how many") if beaten else (0, ())
    first = (beaten or undead)[0].name if undead else None
    needed = max(0, needs[first]) if first else NEVER
    event = Turn(round.number, round.phase, who.name, first, dice, needed, count_dice)
    event.by_hit_dice = round.rules.tables == "1981"
    round.events.append(event)
    for each in _within_hit_dice(beaten, count) if event.by_hit_dice else beaten[:count]:
        if needs[each.name] == DESTROYS:
            hurt(round, each, each.hp, TURNING)
        else:
            afflict(round, each, FLED)


def _within_hit_dice(beaten: list[Combatant], hit_dice: int) -> list[Combatant]:
    """The first is turned, however many it has."""
    totals = accumulate(max(1, int(each.sheet.hit_dice.dice)) for each in beaten)
    return beaten[: max(1, sum(total <= hit_dice for total in totals))]


TURN_UNDEAD = ActionType(
    "turn",
    lambda order: "turn the undead" + (f", {order.target} first" if order.target else ""),
    plan,
    check_actor=check_actor,
    offer=one_button("Turn undead", "turn"),
    rank=40,
    repeats=True,
)
