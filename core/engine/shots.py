"""Performs shots: missiles, thrown weapons, flasks and artillery."""

from bisect import bisect_left
from dataclasses import replace

from core.engine.conditions import unseen
from core.engine.defences import note_futile
from core.engine.field import REACH, foes_of, gap
from core.engine.gear import has_ammo, special_ammunition, spend, spend_item
from core.engine.hitting import armour_class, ignores_armour, swing_at
from core.engine.obstacles import report_hold
from core.engine.round import Action, Round, Swing
from core.engine.sight import reveal_attacker
from core.engine.targets import none_to_shoot, retarget, shot_obstacle, worth_attacking
from core.model.codes import Check, Checks, Modifier, Modifiers, Obstacle, Tag
from core.model.encounter import DEAD, Combatant
from core.model.status import Status, StatusKind
from core.model.weapons import Arm, Weapon

BURNING, FLASK_BURNS = "burning", {"holmes": "2d8", "1981": "1d8"}
"""The cause of the damage that a flask does a round after it hits, and its dice under each of the tables."""

_RANGE_MODIFIERS: tuple[Modifiers, ...] = (((Modifier.SHORT_RANGE, 1),), (), ((Modifier.LONG_RANGE, -1),))


def shoot(round: Round, action: Action) -> None:
    who, weapon, meant = action.actor, action.weapon, action.target
    special = special_ammunition(who, action.order, weapon) if action.order.spell else None
    obstacle = _shooters_obstacle(who, weapon, special)
    foe = None if obstacle else find_mark(round, action, weapon)
    if foe is None:
        if action.kind == "shot":  # a second shot that is lost goes unreported
            if not obstacle and meant and not meant.down:
                obstacle = shot_obstacle(round, who, meant, weapon)
            if obstacle is not Obstacle.IN_MELEE or action.order.source != "default":
                report_hold(round, action, obstacle or Obstacle.NO_TARGET)
        return
    if who.hidden or who.statuses:
        reveal_attacker(round, who)
    arm = None if weapon.flask else who.hand
    who.foe, who.vantage = foe.name, None
    _use_up(round, who, weapon, arm, special)
    if arm and special:
        arm = replace(arm, bonus=arm.bonus + special.bonus, silver=special.silver)

    # Artillery rolls against its target's whole melee, and so has nowhere to stray to.
    bystanders = [round.who[name] for name in foe.engaged] if weapon.least_range else []
    victim, checks = (foe, ()) if weapon.least_range else stray(round, who, foe)
    for each in (victim, *bystanders):
        swing = aim_shot(round, who, each, weapon)
        swing.arm, swing.checks, swing.damage_roll = arm, checks, weapon.damage
        swing.label = f"{who.hand} and {special}" if special else str(arm) if arm else weapon.name
        if each is not foe:
            swing.tags += (Tag.STRAYED if each is victim else Tag.SPLASH,)
        if weapon.harms_only and weapon.harms_only not in each.sheet.traits:
            swing.tags += (Tag.IMMUNE,)
        swing_at(round, swing, action.why, meant=meant if each is foe else foe)
        if swing.tags and Tag.IMMUNE in swing.tags and not (special or weapon.flask):
            note_futile(who, each, who.hand or arm)
        if weapon.flask and swing.damage and each.down != DEAD:
            dice = FLASK_BURNS[round.rules.tables]
            type = weapon.damage_type or ("magic" if weapon.harms_only else "")
            each.statuses += (Status(StatusKind.DAMAGE, BURNING, round.number + 1, dice=dice, type=type),)


def _shooters_obstacle(who: Combatant, weapon: Weapon, special: Arm | None) -> Obstacle | None:
    if who.engaged:
        return Obstacle.SET_UPON
    if not (weapon.flask or (who.hand and who.hand.kind == weapon.name)):
        return Obstacle.NO_WEAPON

    return None if special or has_ammo(who, weapon) else Obstacle.NONE_LEFT


def _use_up(round: Round, who: Combatant, weapon: Weapon, arm: Arm | None, special: Arm | None) -> None:
    if who.statuses:
        who.take(StatusKind.NOCKED)
    who.used[weapon.name] = round.number
    if special:
        spend_item(who, str(special))
    elif who.sheet.supplies:
        spend(who, weapon.ammo)
    if weapon.loaded and weapon.name not in who.unloaded:
        who.unloaded += (weapon.name,)
    if weapon.thrown and arm:
        who.hand, who.thrown = None, (*who.thrown, arm)


def find_mark(round: Round, action: Action, weapon: Weapon) -> Combatant | None:
    """The foe that a shot goes at: the one meant if it can, and otherwise another."""
    who, foe = action.actor, action.target
    if foe and worth_attacking(round, who, foe, action.order) and not shot_obstacle(round, who, foe, weapon):
        return foe
    if none_to_shoot(round, foes_of(round, who)):
        return None
    return retarget(round, who, action.order, lambda each: not shot_obstacle(round, who, each, weapon))


def aim_shot(round: Round, who: Combatant, foe: Combatant, weapon: Weapon) -> Swing:
    """Make one shot ready to roll."""
    swing = Swing(who, foe, weapon, False, armour_class(round, foe, False))
    if weapon.ranges is None or ignores_armour(round, weapon):
        return swing
    swing.band = min(2, bisect_left(weapon.ranges, gap(who, foe)))
    dex = who.sheet.dex
    if dex >= 13 or dex <= 8:
        swing.modifiers += ((Modifier.DEXTERITY, 1 if dex >= 13 else -1),)
    if who.sheet.calling == "halfling":
        swing.modifiers += ((Modifier.HALFLING, 1),)
    if round.rules.hit == "d20":
        swing.modifiers += _RANGE_MODIFIERS[swing.band]
    return swing


def stray(round: Round, who: Combatant, foe: Combatant) -> tuple[Combatant, Checks]:
    """Whom a shot at `foe` is rolled against, and the dice that said so. On 1 to 3 of a d6 it strays."""
    if round.rules.into_melee != "fifty-fifty":
        return foe, ()
    friends = [round.who[name] for name in foe.engaged if round.who[name].side == who.side]
    if not friends and round.number > 1:
        others = (each for each in round.up[foe.side].values() if each is not foe and not each.hidden)
        near = [
            each
            for each in round.up[who.side].values()
            if each is not who and gap(each, foe) <= REACH and not unseen(each)
        ]
        if near and not any(gap(each, foe) <= REACH for each in others):
            friends = [min(near, key=lambda each: gap(each, foe))]
    if not friends:
        return foe, ()
    face = round.roll(6, who.name, "stray")
    if face > 3:
        return foe, ((Check.STRAY, face),)
    if len(friends) == 1:
        return friends[0], ((Check.STRAY, face),)
    which = round.roll(len(friends), who.name, "friend")
    return friends[which - 1], ((Check.STRAY, face), (Check.FRIEND, which))
