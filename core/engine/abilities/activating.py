"""What casting a spell, and using a power or an item, have in common."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from core.common.errors import Illegal, Untimely
from core.engine.abilities.aiming import (
    can_take_friend,
    find_target,
    is_friendly,
    is_harmless,
    missile_of,
    reach_of,
    take_effect,
    within_range,
)
from core.engine.abilities.catching import harms_a_friend, likely_caught
from core.engine.abilities.repertoire import (
    Means,
    aimed,
    is_spoken,
    is_too_pressed,
    means_of,
    needs_a_voice,
    note_use,
    rounds_until_ready,
    under,
)
from core.engine.abilities.results import Use, affect, ask_referee, dice_of, in_vain
from core.engine.conditions import has_any, unseen
from core.engine.defences import resistance, wasted
from core.engine.definitions import Offer
from core.engine.field import engage, gap, step_up
from core.engine.gear import put_in_hand, spend_item
from core.engine.hitting import armour_class, swing_at
from core.engine.obstacles import report_hold
from core.engine.referee import carry_out_ruling
from core.engine.round import Action, Round, Swing
from core.engine.shots import aim_shot, find_mark, stray
from core.engine.sight import reveal_attacker
from core.engine.statuses import report_unaffected
from core.engine.targets import check_clear_shot, check_foe
from core.model.ability import AT_A_FOE, Ability, Damage, Lift, Nothing
from core.model.codes import Modifier, Obstacle, Reason, Resistance, Tag
from core.model.encounter import Combatant
from core.model.events import Blow, Save, Spell
from core.model.orders import Order
from core.model.sheet import revised
from core.model.weapons import CLAWS
from core.tables.abilities import USED_UP
from core.tables.conditions import GONE, SILENT


def check(round: Round, who: Combatant, order: Order, means: Means) -> None:
    ability = aimed(means, who, round.who.get(order.target or "")).ability
    if is_spoken(means) and is_too_pressed(who, round.rules):
        raise Untimely(f"{who.name} is engaged, and cannot cast. Withdraw first, or fight.")
    if needs_a_voice(means) and (silent := [name for name in who.conditions if name in SILENT]):
        deed = "cast" if is_spoken(means) else f"use its {means.name}"
        raise Untimely(f"{who.name} is {silent[0]}, and cannot {deed}.")
    if wait := rounds_until_ready(who, means, round.number):
        raise Untimely(f"{who.name}'s {means.name} is not ready until round {round.number + wait}.")
    if ability and ability.whom.shots and who.engaged:
        raise Untimely(f"{who.name} is engaged, and cannot shoot or throw. Fight or withdraw.")
    if ability and order.target and not ability.needs_referee:
        _check_target(round, who, round.who[order.target], means.name, ability)


def _check_target(round: Round, who: Combatant, target: Combatant, name: str, ability: Ability) -> None:
    whom = ability.whom
    if whom.aim == "self" and target is not who and Nothing() not in ability.what:
        raise Illegal(
            f"{name.capitalize()} works only on {who.name}. Leave out the target, or ask the referee with /order other."
        )
    if whom.aim == "friend" and not can_take_friend(ability, target):
        raise Untimely(f"{target.name} is {target.down}.", list(round.up[who.side])[:8])
    if whom.aim in AT_A_FOE and not (is_harmless(ability) and target.side == who.side):
        check_foe(round, who, target.name)
    if whom.shots:
        check_clear_shot(round, who, target, missile_of(ability))
    if whom.aim in (*AT_A_FOE, "friend") and not within_range(round, whom, who, target):
        near = [
            each.name
            for each in round.up[target.side].values()
            if not unseen(each) and within_range(round, whom, who, each)
        ]
        if whom.touch or not reach_of(whom):
            raise Untimely(f"{target.name} is too far away to touch.", near[:8])
        raise Untimely(
            f"{name.capitalize()} reaches {reach_of(whom)} ft, and {target.name} is {gap(who, target)} ft off. "
            + ("Name somebody nearer." if near else "Move closer first."),
            near[:8],
        )


def plan(round: Round, who: Combatant, order: Order, means: Means | None) -> Action:
    """A power's shots and blows are timed as any others, a potion as a move, and all else as a spell."""
    action = Action("spell", perform, who, order, round.who.get(order.target or ""))
    ability = aimed(means, who, action.target).ability if means else None
    action.heals = ability is not None and (ability.heals or ability.revives)
    if means and ability and not is_spoken(means):
        if ability.whom.shots:
            action.kind, action.weapon = "shot", missile_of(ability)
        elif means.kind == "power" and ability.whom.touch and ability.whom.aim == "foe" and action.target:
            action.kind, action.weapon = "blow", CLAWS
        elif means.kind == "item" and ability.whom.aim == "self":
            action.kind = "move"
    round.add(action)
    if action.why is Reason.SPELL and means and means.kind != "spell":
        action.why = Reason.USUAL
    if order.ruling and order.ruling.phase in round.ruleset.phases:
        action.phase = round.ruleset.phases.index(order.ruling.phase)
    return action


def perform(round: Round, action: Action) -> None:
    who, order = action.actor, action.order
    means = means_of(who, order, round.rules)
    if means is None or rounds_until_ready(who, means, round.number):
        report_hold(round, action, Obstacle.SPELL_SPENT if order.do == "cast" else Obstacle.NONE_LEFT)
        return
    means, spoken = aimed(means, who, action.target), is_spoken(means)
    if who.statuses and has_any(who, SILENT) and needs_a_voice(means):
        report_hold(round, action, Obstacle.SILENCED)
        return
    event = Spell(
        round.number, round.phase, who.name, None, means.name, action.why, power=means.kind != "spell"
    )
    if spoken and round.rules.interruption and _was_interrupted(round, who):
        event.outcome = "spoiled"
        _use_up(round, who, means, event)
        return
    if spoken and round.rules.disruption and _was_disrupted(round, who):
        event.outcome = "disrupted"
        _use_up(round, who, means, event)
        return
    ability = None if means.ability is None or means.ability.needs_referee else means.ability
    if (spoken and is_too_pressed(who, round.rules)) or (who.engaged and ability and ability.whom.shots):
        report_hold(round, action, Obstacle.CANNOT_CAST if spoken else Obstacle.SET_UPON)
        return
    target = find_target(round, action, ability) if ability else action.target
    if ability and not target:
        report_hold(round, action, Obstacle.SPELL_KEPT if spoken else Obstacle.NO_TARGET)
        return
    if ability and target and order.source != "own" and _endangers_a_friend(round, who, ability, target):
        report_hold(round, action, Obstacle.FRIEND_IN_THE_WAY)
        return
    event.target = target.name if target else None
    if (target and target.side != who.side) or (ability and not is_friendly(ability)):
        reveal_attacker(round, who)
    _use_up(round, who, means, event)
    if ability and target:
        _play(Use(round, who, ability, event), action, target)
    elif order.ruling:
        carry_out_ruling(round, who, order.ruling)
    else:
        event.outcome = "referee"
        ask_referee(round, who, means.name, target)


def _endangers_a_friend(round: Round, who: Combatant, ability: Ability, target: Combatant) -> bool:
    """It was chosen as the round began, and others may have moved or joined a melee since."""
    whom = ability.whom
    keeps_to_foes = whom.aim in ("foe", "foes", "all foes") and round.rules.into_melee != "fifty-fifty"
    if keeps_to_foes or whom.shots or whom.touch or is_friendly(ability):
        return False
    return harms_a_friend(round, who, ability, likely_caught(round, who, ability, target))


def _was_interrupted(round: Round, who: Combatant) -> bool:
    """Whether it has been hurt, having been free to begin the spell as the round began."""
    return who.name in round.hurt and all(since == round.number for since in who.engaged.values())


def _was_disrupted(round: Round, who: Combatant) -> bool:
    """Whether it has been hit or hurt, or has failed a save. On a tie of initiative, nothing comes before a spell."""
    if round.ruleset.system.by_sides and round.first is None:
        return False
    return who.name in round.hurt or any(
        each.target == who.name
        and (each.hit if isinstance(each, Blow) else isinstance(each, Save) and not each.saved)
        for each in round.events
    )


def _use_up(round: Round, who: Combatant, means: Means, event: Spell) -> None:
    """Casting also empties the hands, unless the rules let it be done in a melee."""
    if means.kind == "spell":
        spells = list(who.sheet.spells)
        spells.remove(means.name)
        who.sheet = revised(who.sheet, spells=tuple(spells), spent=(*who.sheet.spent, means.name))
    else:
        note_use(who, means.name, round.number)
    if means.kind == "item" and (means.ability.charges if means.ability else means.name.startswith(USED_UP)):
        spend_item(who, means.name)
    if is_spoken(means) and not round.rules.disruption:
        put_in_hand(who, None)
    round.events.append(event)


def _play(use: Use, action: Action, target: Combatant) -> None:
    round, who, whom = use.round, action.actor, use.ability.whom
    if whom.touch and whom.aim == "foe":
        step_up(who, target)
        engage(round, who, target)
        who.foe, who.rear = target.name, False
        hand = replace(CLAWS, damage_type=use.ability.damage_type)
        _deliver(use, action, Swing(who, target, hand, True, armour_class(round, target, True)))
    elif whom.shots:
        _shoot(use, action, target)
    else:
        take_effect(use, who, action.order, target)


def _shoot(use: Use, action: Action, target: Combatant) -> None:
    """Where shots may go into a melee, a spell needs no roll, and so never strays."""
    round, weapon = use.round, missile_of(use.ability)
    magic = use.ability.source != "own"
    mark: Combatant | None = target
    for _ in range(use.ability.whom.shots):
        if mark is None or (mark.down and not (mark := find_mark(round, action, weapon))):
            break
        victim, checks = (mark, ()) if magic else stray(round, action.actor, mark)
        swing = aim_shot(round, action.actor, victim, weapon)
        swing.checks = checks
        if magic and round.rules.into_melee == "fifty-fifty":
            swing.tags = (Tag.AUTOMATIC,)
        elif victim is not mark:
            swing.tags = (Tag.STRAYED,)
        _deliver(use, action, swing)


def _deliver(use: Use, action: Action, swing: Swing) -> None:
    """Its first damage is that of the hit. The save, and all else that it does, follow."""
    ability, target = use.ability, swing.target
    damage = next(
        (each for each in ability.what if isinstance(each, Damage) and each.dice and not each.each_round),
        None,
    )
    if ability.save:
        damage = None
    swing.ability, swing.label = ability, ability.name
    if ability.whom.to_hit:
        swing.modifiers += ((Modifier.of(ability.name), ability.whom.to_hit),)
    swing.damage_roll = dice_of(damage, ability, swing.actor) if damage else "0"
    if ability.source == "spell":
        swing.tags = (Tag.SPELL, *swing.tags)
    resisted = in_vain(ability, target)
    if resisted and resisted is not Resistance.NOTHING_TO_DO:
        swing.tags += (Tag.IMMUNE,)
    swing_at(use.round, swing, Reason.USUAL, meant=action.target)
    rest = [each for each in ability.what if each is not damage]
    if swing.hit and resisted is Resistance.NOTHING_TO_DO:
        report_unaffected(use.round, target, resisted)
    elif swing.hit and rest and not resisted and target.down not in GONE:
        affect(use, target, rest)


def offers(round: Round, who: Combatant, means: Iterable[Means], do: str) -> Iterator[Offer]:
    """One button for each, or one for each friend who needs what it lifts or heals."""
    means = [under(round.rules, who, each) for each in means]
    cures = [
        each
        for each in means
        if each.ability and each.ability.whom.aim == "friend" and is_harmless(each.ability)
    ]
    for each in means:
        if each.ability is None or each.ability.needs_referee or Nothing() in each.ability.what:
            continue
        if each not in cures:
            yield Offer(f"{do.capitalize()} {each.name}", Order(do, spell=each.name))
            continue
        for friend in round.encounter.side(who.side):
            # A monster's hit points are secret even when it has changed sides, and it has a `number`.
            hurt = friend.hp < friend.sheet.max_hp and not friend.number
            lifts = any(isinstance(what, Lift) and not wasted(what, friend) for what in each.ability.what)
            if (hurt or lifts) if each.ability.heals else not resistance(each.ability, friend):
                label = f"Cure {friend.name}" + (f": {each.name}" if len(cures) > 1 or do == "use" else "")
                yield Offer(label, Order(do, friend.name, spell=each.name))
