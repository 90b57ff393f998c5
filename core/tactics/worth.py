"""How much good an ability would do, in a rough measure: putting one foe of one hit die out of the fight is 1."""

from math import ceil
from operator import itemgetter

from core.dice.expression import mean
from core.engine.abilities.newcomers import room_for
from core.engine.abilities.results import dice_of, has_it_already, is_redundant
from core.engine.actions.turning import rolls_needed
from core.engine.defences import harms_of, lessened, wasted
from core.engine.round import Round
from core.model.ability import (
    Ability,
    Damage,
    Dispel,
    Drain,
    Healing,
    Images,
    Inflict,
    Kill,
    Lift,
    Modify,
    Result,
    Revive,
    Ruin,
    Sap,
    Split,
    Summon,
)
from core.model.encounter import Combatant
from core.tables.conditions import CONDITIONS, GONE, OUT

_HINDRANCE = 0.3
"""Of a condition or a modifier that leaves its bearer in the fight, next to one that does not."""
_USUALLY_TURNED = 7
_CHANCE_ON_2D6 = {
    need: sum(one + other >= need for one in range(1, 7) for other in range(1, 7)) / 36
    for need in range(2, 10)
}
_OF_A_ROCK = ("weapons", "missiles", "ordinary weapons")
_IF_SAVE_NEGATES, _IF_SAVE_HALVES, _IF_IT_MUST_HIT = 0.6, 0.8, 0.5


def worth(round: Round, user: Combatant, ability: Ability, target: Combatant, helps: bool) -> float:
    """To a target that has no `resistance` to it. `helps` says whether it is meant to.

    The worth is below 0 for harm to a friend, and for help to a foe.
    """
    if target.statuses and is_redundant(ability, target):
        return 0

    share = 0.0
    for result in ability.what:
        share += _help(round, result, ability, target) if helps else _harm(result, ability, user, target)
    if share and target.statuses and has_it_already(ability, target):
        return 0
    if ability.save and not helps:
        share *= _IF_SAVE_HALVES if ability.save.halves else _IF_SAVE_NEGATES
    if not helps and (ability.whom.shots or ability.whom.touch):
        share *= _IF_IT_MUST_HIT * max(1, ability.whom.shots)
    share = min(1, share) * max(0.5, target.sheet.hit_dice.dice)
    return share if helps == (target.side == user.side) else -share


def turning_worth(round: Round, cleric: Combatant) -> float:
    """Of those undead that a 9 would turn. It is not worth trying for more."""
    needs = sorted(rolls_needed(round, cleric).items(), key=itemgetter(1))[:_USUALLY_TURNED]
    return sum(
        _CHANCE_ON_2D6.get(max(need, 2), 0) * max(0.5, round.who[name].sheet.hit_dice.dice)
        for name, need in needs
    )


def is_badly_hurt(who: Combatant) -> bool:
    return who.hp * 2 <= who.sheet.max_hp


def _harm(result: Result, ability: Ability, user: Combatant, target: Combatant) -> float:
    match result:
        case Damage():
            dice = dice_of(result, ability, user)
            amount = ceil(mean(dice)) if dice else user.hp
            harms = harms_of(ability, result.type) or (_OF_A_ROCK if ability.whom.shots else ())
            return lessened(target, amount, harms)[0] / max(1, target.hp)
        case Kill():
            return 1
        case Inflict():
            row = CONDITIONS.get(result.condition)
            if row and row.silent and not target.sheet.spells:
                return 0
            return 1 if row and (row.out or row.flees) else _HINDRANCE
        case Modify() | Drain() | Sap() | Ruin():
            return _HINDRANCE
    return 0


def _help(round: Round, result: Result, ability: Ability, target: Combatant) -> float:
    match result:
        case Healing():
            return mean(result.dice) / max(1, target.hp) if is_badly_hurt(target) else 0
        case Lift() | Revive():
            return 0 if wasted(result, target) else 1 if target.down else _HINDRANCE
        case Dispel():
            held = (each.by_spell and each.name in OUT for each in target.statuses)
            return any(held)
        case Summon() | Split():
            return room_for(round, target) > 0
        case Inflict() if result.condition in GONE:  # an escape
            return target.hp * 3 <= target.sheet.max_hp
        case Inflict():
            row = CONDITIONS.get(result.condition)
            # A ward against one kind of harm, or one that stops its bearer, is for the referee to judge.
            plain = row and not (row.out or row.silent or row.defence or row.aloft) and row.acts == "always"
            return _HINDRANCE / 2 if plain and not target.down else 0
        case Images():
            return 0 if target.images else _HINDRANCE
        case Modify():
            plain = result.amount > 0 and result.roll != "morale" and not result.against
            return _HINDRANCE / 3 if plain and not target.down else 0
    return 0
