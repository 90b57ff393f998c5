"""Ready: load a crossbow, or nock an arrow."""

from core.common.errors import Untimely
from core.engine.actions.movement import plan_draw
from core.engine.definitions import ActionType, one_button
from core.engine.gear import carried, has_ammo
from core.engine.obstacles import plan_hold, report_hold
from core.engine.round import Action, Round
from core.model.codes import Obstacle
from core.model.encounter import Combatant
from core.model.events import Act
from core.model.orders import Order
from core.model.status import Status, StatusKind
from core.model.weapons import FISTS
from core.tables.abilities import ammunition


def check(round: Round, who: Combatant, order: Order) -> None:
    weapons = round.ruleset.weapons
    readied = [arm for arm in carried(who) if weapons[arm.kind].fast or weapons[arm.kind].loaded]
    arm = order.weapon or who.hand
    if arm not in readied:
        raise Untimely(
            f"Only a bow or a crossbow is readied, and {who.name} holds neither.", map(str, readied)
        )
    if arm and not (has_ammo(who, weapons[arm.kind]) or any(map(ammunition, who.sheet.items))):
        raise Untimely(f"{who.name} has no {weapons[arm.kind].ammo} left.")
    if who.engaged:
        raise Untimely(f"{who.name} is engaged, and cannot ready a missile weapon. Fight or withdraw.")
    if arm and arm == who.hand and weapons[arm.kind].loaded and arm.kind not in who.unloaded:
        raise Untimely(f"{who.name}'s {arm} is loaded already. Shoot, or hold.")


def plan(round: Round, who: Combatant, order: Order) -> None:
    arm = order.weapon or who.hand
    weapon = round.ruleset.weapons[arm.kind] if arm else FISTS
    if arm is None or not (weapon.fast or weapon.loaded):
        plan_hold(round, who, order, Obstacle.NO_WEAPON)
    elif arm != who.hand:
        plan_draw(round, who, order, arm)
    else:
        round.add(Action("move", perform, who, order, None, weapon))


def perform(round: Round, action: Action) -> None:
    who, weapon = action.actor, action.weapon
    if who.engaged:
        report_hold(round, action, Obstacle.SET_UPON)
        return
    who.unloaded = tuple(name for name in who.unloaded if name != weapon.name)
    if weapon.fast:
        who.put(Status(StatusKind.NOCKED, round=round.number + 1))
    round.events.append(Act(round.number, round.phase, who.name, None, "ready", weapon.name))


READY = ActionType(
    "ready",
    lambda order: f"ready {order.weapon or 'the weapon in hand'}",
    plan,
    check,
    offer=one_button("Ready a shot", "ready"),
    rank=30,
    icon="🏹",
    report="readies {weapon}",
)
