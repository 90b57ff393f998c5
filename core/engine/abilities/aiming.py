"""Whom a spell or a power is used at, and how many of those who stand there it takes."""

from dataclasses import replace
from functools import lru_cache

from core.engine.abilities.catching import band_for, candidates, counts_hit_dice, friends_among, limited
from core.engine.abilities.results import Use, affect, in_vain
from core.engine.conditions import unseen
from core.engine.defences import resistance
from core.engine.field import CLOSE, REACH, gap, in_reach, step_up
from core.engine.round import Action, Round
from core.engine.shots import find_mark, stray
from core.engine.statuses import report_unaffected
from core.engine.targets import melee_obstacle, retarget, worth_attacking
from core.model.ability import AT_A_FOE, AT_FRIENDS, Ability, DamageType, Dispel, Healing, Lift, Whom
from core.model.codes import Check, Resistance
from core.model.encounter import DEAD, Combatant
from core.model.orders import Order
from core.model.sheet import MAX_DISTANCE
from core.model.weapons import Weapon
from core.tables.conditions import GONE
from core.tables.weapons import WEAPONS

_HARMLESS = frozenset((Dispel, Lift, Healing))


def missile_of(ability: Ability) -> Weapon:
    """The weapon that an ability's shots are rolled as."""
    return _missile(ability.name, ability.whom.shot_as, ability.whom.range, ability.damage_type)


@lru_cache(maxsize=256)
def _missile(name: str, shot_as: str | None, feet: int, type: DamageType | None) -> Weapon:
    weapon = WEAPONS[shot_as] if shot_as else Weapon(name, melee=False)
    ranges = (feet // 3, feet * 2 // 3, feet) if feet else weapon.ranges
    return replace(weapon, ranges=ranges, damage_type=type, flask=False, least_range=0)


def reach_of(whom: Whom) -> int:
    """The most feet to the first target, or 0 for any. Whatever a blow could reach is in range."""
    feet = whom.range or (whom.feet if whom.shape in ("cone", "line") else 0)
    return feet and max(feet, REACH)


def within_range(round: Round, whom: Whom, who: Combatant, target: Combatant) -> bool:
    if whom.touch or (whom.aim == "friend" and not whom.range):
        return in_reach(round, who, target) and not (who.engaged and gap(who, target) > CLOSE)
    feet = gap(who, target)
    return feet <= whom.range or feet <= (reach_of(whom) or MAX_DISTANCE * 2)


def is_harmless(ability: Ability) -> bool:
    """Such an area may be aimed at a friend."""
    return ability.result_types <= _HARMLESS


def is_friendly(ability: Ability) -> bool:
    return ability.whom.aim in AT_FRIENDS or is_harmless(ability)


def can_take_friend(ability: Ability, friend: Combatant) -> bool:
    return friend.down not in GONE or (friend.down == DEAD and ability.revives)


def find_target(round: Round, action: Action, ability: Ability) -> Combatant | None:
    """The first target: the one that the order names if it can be, and otherwise the best there is."""
    who, named, whom = action.actor, action.target, ability.whom
    if whom.aim == "friend":
        friend = named or who
        return friend if can_take_friend(ability, friend) and within_range(round, whom, who, friend) else None
    if whom.aim not in AT_A_FOE:
        return who if who.engaged or whom.aim != "engaged" else None
    if whom.shots:
        return find_mark(round, action, missile_of(ability))

    def open_to_it(each: Combatant) -> bool:
        barred = melee_obstacle(round, who, each) if whom.touch else unseen(each) and each.side != who.side
        return not barred and within_range(round, whom, who, each)

    if named and named.down not in GONE and open_to_it(named):
        if is_harmless(ability) or (named.side != who.side and not named.down):
            return named
        if named.down and worth_attacking(round, who, named, action.order):
            return named
    found = retarget(
        round, who, action.order, lambda each: open_to_it(each) and not resistance(ability, each)
    )
    # Anyone can see who is no person. Whether some other spell works is found out by casting it.
    return found if found or whom.persons_only else retarget(round, who, action.order, open_to_it)


def take_effect(use: Use, owner: Combatant, order: Order, first: Combatant) -> None:
    """Play an ability that has been used at `first`, and needs no roll to hit."""
    if use.ability.whom.touch:
        step_up(owner, first)
    reached = _reached(use, owner, order, first)
    resisted = [in_vain(use.ability, each) for each in reached]
    if all(resisted):
        # A spell for several passes over those whom it cannot affect, and so may have reached nobody.
        passed_over = resistance(use.ability, first) if first is not owner else None
        use.had_no_effect(next(iter(resisted), passed_over) or Resistance.NOBODY)
        return
    for each, why in zip(reached, resisted, strict=True):
        if not why:
            affect(use, each)
        elif use.ability.whom.aim == "area" and why is not Resistance.NOTHING_TO_DO:
            report_unaffected(use.round, each, why)


def _reached(use: Use, owner: Combatant, order: Order, first: Combatant) -> list[Combatant]:
    round, whom, throw = use.round, use.ability.whom, use.ability.save
    use.alone = bool(throw and throw.alone is not None and order.target and not order.also)
    if whom.aim == "foe" or use.alone:
        return [first if first.name in owner.engaged else _after_straying(use, owner, first)]
    caught = candidates(round, owner, use.ability, first, order.also)
    if whom.aim != "foes":
        return caught
    band = band_for(whom, caught)
    check = Check.HIT_DICE if counts_hit_dice(whom, band) else Check.HOW_MANY
    caught = limited(whom, caught, lambda dice: use.roll_how_many(dice, check))
    friends = friends_among(round, caught)
    return caught + [each for each in friends if band is None or each.sheet.hit_dice <= band.most]


def _after_straying(use: Use, owner: Combatant, meant: Combatant) -> Combatant:
    victim, checks = stray(use.round, owner, meant)
    if use.event:
        use.event.checks += checks
        if victim is not meant:
            use.event.target, use.event.other = victim.name, meant.name
    return victim
