"""Performs blows, and the closing that comes before them."""

from dataclasses import replace
from functools import partial
from math import ceil

from core.engine.abilities import powers
from core.engine.conditions import has_any, has_knack, unseen
from core.engine.field import CLOSE, REACH, advance, engage, gap, in_reach, is_new, step_up
from core.engine.formation import exposed_foes, feet_in_step, strikes_past_friends
from core.engine.hitting import armour_class, swing_at
from core.engine.obstacles import report_hold
from core.engine.ranks import keep_place
from core.engine.regrouping import leave_the_rear
from core.engine.round import LAST, SECOND, Action, Round, Swing
from core.engine.sight import reveal_attacker
from core.engine.targets import melee_obstacle, retarget, worth_attacking
from core.engine.timing import rate
from core.model.codes import Modifier, Obstacle, Reason, Tag
from core.model.encounter import Combatant
from core.model.events import Step
from core.model.sheet import Strike
from core.model.weapons import Weapon
from core.tables.combat import move_of
from core.tables.conditions import HOLDING_ON


def strike(round: Round, action: Action) -> None:
    """One blow of a weapon, or a monster's whole routine."""
    if (action.no_return or round.parries) and _is_lost(round, action):
        return
    actor, foe = action.actor, action.target
    weapon = round.melee_weapon(actor)
    if foe is None or foe.name not in actor.engaged or ((foe.hidden or foe.statuses) and unseen(foe)):
        foe = _find_foe(round, action)
        if foe is None or (action.wave >= SECOND and not _has_the_blow(round, action, weapon, foe)):
            return
    tags: tuple[Tag, ...] = (Tag.CHARGE,) if action.charging and action.wave < SECOND else ()
    if round.rules.phalanx and strikes_past_friends(round, actor, foe):
        tags = (Tag.PHALANX,)
        round.tally[Tag.PHALANX, actor.name] = 1
        advance(actor, foe, gap(actor, foe) - REACH)
    else:
        if action.leads:
            _take_lead(action, foe)
        if foe.name not in actor.engaged:
            step_up(actor, foe)
        if actor.rear:
            actor.rear = actor.sheet.is_noncombatant
    if action.wave < SECOND or actor.foe != foe.name:
        actor.struck = (round.number, len(round.events))
    actor.foe = foe.name
    if weapon.pace == "heavy" or weapon.slow:
        actor.used[weapon.name] = round.number
    if weapon.natural:
        swings = _make_routine(round, action, foe, weapon, tags)
    else:
        swings = []
        swing_at(round, _begin_blow(round, actor, foe, weapon, tags), action.why, action.by, action.target)
    if actor.sheet.powers and not actor.down:
        powers.after_attacks(round, actor, swings)


def _is_lost(round: Round, action: Action) -> bool:
    """To a blow from behind, or with a weapon that broke in a parry."""
    if action.no_return and action.target and not action.target.down:
        if action.wave < SECOND:
            report_hold(round, action, Obstacle.NO_RETURN)
        return True
    parry = round.parries.get(action.actor.name)
    return parry is not None and parry.broken


def _has_the_blow(round: Round, action: Action, weapon: Weapon, foe: Combatant) -> bool:
    """A further blow that is turned on another foe needs the weapon to give so many against that one."""
    if foe is action.target:
        return True
    count, action.why, action.by = rate.blows(round, weapon, foe)
    return count >= action.wave


def _make_routine(
    round: Round, action: Action, first: Combatant, weapon: Weapon, tags: tuple[Tag, ...]
) -> list[Swing]:
    actor, foe = action.actor, first
    swings: list[Swing] = []
    for index, each in enumerate(_attacks_left(actor) if actor.sheet.powers else actor.sheet.routine):
        if index and (actor.down or (actor.statuses and has_any(actor, HOLDING_ON))):
            break
        if index and foe.down:
            if (another := _find_foe(round, action, quiet=True)) is None:
                break
            foe = another
        swing = _begin_blow(round, actor, foe, weapon, tags, each)
        swing_at(round, swing, action.why, action.by, action.target)
        swings.append(swing)
    return swings


def _attacks_left(who: Combatant) -> tuple[Strike, ...]:
    routine = who.sheet.routine
    if has_knack(who, "loses attacks as it is hurt"):
        return routine[: ceil(len(routine) * who.hp / who.sheet.max_hp)]
    return routine


def _take_lead(action: Action, foe: Combatant) -> None:
    """A blow turned on another foe is the first between them if they are not yet engaged, but wins no dice-off."""
    actor = action.actor
    is_first = not (action.wave >= SECOND or foe.name in actor.engaged or action.won_dice_off)
    if (foe is action.target or is_first) and not (foe.down or foe.name in actor.leads):
        actor.leads += (foe.name,)
        foe.leads = tuple(name for name in foe.leads if name != actor.name)


def _is_open(round: Round, action: Action, later: bool, foe: Combatant) -> bool:
    """Whether the blow can be struck at `foe`. Only a round's first may be stepped up to, and no `later` one."""
    actor = action.actor
    if later:
        past = round.rules.phalanx and strikes_past_friends(round, actor, foe)
        near = gap(actor, foe) <= (REACH if past else CLOSE)
    else:
        near = in_reach(round, actor, foe, action.charging)
    return (near or foe.name in actor.engaged) and melee_obstacle(round, actor, foe) is None


def _find_foe(round: Round, action: Action, quiet: bool = False) -> Combatant | None:
    actor, foe = action.actor, action.target
    later = quiet or action.wave >= SECOND
    if foe and worth_attacking(round, actor, foe, action.order) and _is_open(round, action, later, foe):
        return foe
    allowed = partial(_is_open, round, action, later)
    among = exposed_foes(round, actor) if round.ranked or round.encounter.frontage else None
    found = retarget(round, actor, action.order, allowed, among)
    if found or later:
        return found
    if far := retarget(
        round, actor, action.order, lambda each: not melee_obstacle(round, actor, each), among
    ):
        closing = Action("closing", close_in, actor, action.order, far, action.weapon, wave=LAST)
        closing.charging = action.charging
        round.add_late(closing, action)
    else:
        obstacle = melee_obstacle(round, actor, foe) if foe and not foe.down else None
        # Those who only wait their turn in a frontage are not worth a line each.
        if action.order.source == "own" or not round.encounter.frontage:
            report_hold(round, action, obstacle or Obstacle.NO_TARGET)
    return None


def _begin_blow(
    round: Round,
    actor: Combatant,
    foe: Combatant,
    weapon: Weapon,
    tags: tuple[Tag, ...],
    natural: Strike | None = None,
) -> Swing:
    """Engage `foe`, and make one attack ready to roll. `natural` is the claw or bite that it is made with."""
    if actor.hidden or actor.statuses:
        reveal_attacker(round, actor)
    free, arm = Tag.FREE in tags, actor.hand
    if arm is not None and arm.kind != weapon.name:
        arm = None
    swing = Swing(actor, foe, weapon, True, armour_class(round, foe, True, shield=not free), arm, weapon.name)
    swing.tags = tags
    if natural is not None:
        swing.label, swing.damage_roll = natural.name, natural.damage
    elif arm is not None and (arm.bonus or arm.silver):
        swing.label = str(arm)
    if free:
        swing.modifiers += ((Modifier.FREE_BLOW, 2),)
    if actor.vantage is not None:
        if actor.vantage[1] == foe.name:
            swing.tags += (Tag(actor.vantage[0]),)
        if Tag.BEHIND in swing.tags and actor.sheet.calling == "thief":
            swing.modifiers += ((Modifier.THIEF_FROM_BEHIND, 4),)
            swing.tags += (Tag.DOUBLE,)
        actor.vantage = None
    if actor.mounted != foe.mounted:
        riding = 2 if is_new(round, actor, foe) else 1
        swing.modifiers += ((Modifier.MOUNTED, riding) if actor.mounted else (Modifier.AGAINST_A_RIDER, -1),)
    if foe.name not in actor.engaged and Tag.PHALANX not in tags:
        engage(round, actor, foe)
    if round.encounter.frontage:
        keep_place(round, foe, actor)
        if Tag.PHALANX not in tags:
            keep_place(round, actor, foe)
    return swing


def single_blow(round: Round, actor: Combatant, foe: Combatant, why: Reason, tag: Tag, by: int = 0) -> None:
    """A free blow or a counter blow: one attack, even for a monster with a routine."""
    weapon = round.melee_weapon(actor)
    natural = actor.sheet.routine[0] if weapon.natural else None
    swing_at(round, _begin_blow(round, actor, foe, weapon, (tag,), natural), why, by)


def _has_come_within_reach(round: Round, closing: Action) -> bool:
    """Whether a foe has, in its side's turn, so that there is a blow to strike after all."""
    who, foe = closing.actor, closing.target
    if closing.wave == LAST or not (closing.weapon.melee and closing.order.do == "attack"):
        return False
    return bool(who.engaged) or (foe is not None and in_reach(round, who, foe, closing.charging))


def close_in(round: Round, action: Action) -> None:
    """Move at a foe who is too far off to attack in this round."""
    who, foe = action.actor, action.target
    if round.ruleset.system.by_sides and _has_come_within_reach(round, action):
        round.add_late(replace(action, kind="blow", perform=strike), action)
        return
    if who.engaged:
        report_hold(round, action, Obstacle.SET_UPON)
        return
    if foe is None or foe.down or foe.side == who.side or unseen(foe):
        foe = retarget(round, who, action.order, lambda each: not unseen(each))
    if foe is None:
        report_hold(round, action, Obstacle.NO_TARGET)
        return
    feet = advance(
        who,
        foe,
        feet_in_step(
            round, who, foe, action.order, move_of(who.sheet, round.rules) * (2 if action.charging else 1)
        ),
    )
    who.foe, who.vantage = foe.name, None
    if (
        who.rear
        and action.weapon.melee
        and action.order.do == "attack"
        and not who.sheet.is_noncombatant
        and not (round.rules.phalanx and action.weapon.through)
    ):
        leave_the_rear(round, who)
    if feet or action.order.source == "own":
        round.events.append(
            Step(round.number, round.phase, who.name, foe.name, action.why, None, "closer", feet)
        )
