"""What those without an order do. A player's character never casts, readies or uses anything up but ammunition."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from core.engine.actions.leaving import is_at_bay
from core.engine.conditions import has_any, has_knack, rows_of, unseen
from core.engine.field import REACH, anyone_in_reach, foes_of, gap, in_reach, nearest_foe
from core.engine.formation import (
    exposed_foes,
    feet_in_step,
    friends_ahead,
    has_no_way_out,
    strikes_past_friends,
)
from core.engine.gear import can_fight, first_melee_arm, has_ammo
from core.engine.ranks import is_leaving
from core.engine.round import Round
from core.engine.targets import melee_obstacle, none_to_shoot, retarget, shot_obstacle
from core.model.codes import Obstacle
from core.model.encounter import Combatant
from core.model.orders import ATTACKS, Order
from core.model.status import StatusKind
from core.model.weapons import BARE_HANDS, Arm, Weapon
from core.tables.combat import move_of
from core.tables.conditions import FLED, PURSUED
from core.tactics.abilities import choose_ability

HOLD, _FLEE, _WITHDRAW, _SURRENDER = (
    Order(do, source="default") for do in ("hold", "flee", "withdraw", "surrender")
)


@lru_cache(maxsize=2048)
def _order(do: str, target: str | None, weapon: Arm | None = None) -> Order:
    return Order(do, target, weapon, source="default")


def fill_orders(round: Round, given: Mapping[str, Order]) -> list[tuple[Combatant, Order]]:
    """An order for everyone who acts in this round. Whoever holds by default is left out, and so unreported."""
    orders: list[tuple[Combatant, Order]] = []
    undecided: list[Combatant] = []
    everyone, attackers = round.who, round.attackers
    for side, standing in round.up.items():
        if side == round.encounter.surprised:
            continue
        for who in standing.values():
            sheet = who.sheet
            if who.name in given:
                _give(round, orders, who, given[who.name])
            elif sheet.hireling and _is_left_behind(round, who, given):
                orders.append((who, _FLEE))
            elif (
                (sheet.powers or sheet.spells or sheet.items or sheet.supplies or sheet.calling == "cleric")
                and (who.npc or sheet.hd)
                and (use := choose_ability(round, who))
            ):
                _give(round, orders, who, use)
            elif (foe := who.foe) in who.engaged and not (
                who.rear or ((who.statuses or everyone[foe].statuses) and _thinks_again(who, everyone[foe]))
            ):
                orders.append((who, _order("attack", foe)))
                attackers[foe].append(who)
            else:
                undecided.append(who)
    # These choose last, so that they can see who has the fewest attackers.
    for who in undecided:
        if (order := default_order(round, who, attackers.get(who.name, ()))) is not HOLD:
            _give(round, orders, who, order)
    return orders


def _is_left_behind(round: Round, hireling: Combatant, given: Mapping[str, Order]) -> bool:
    """Whether all its employers who could still fight have fled, or are about to."""
    if hireling.charmer or is_leaving(round, hireling):
        return False
    characters = (each for each in round.encounter.side(hireling.side) if each.sheet.calling)
    employers = [each for each in characters if not each.sheet.hireling and each.down in (None, FLED)]
    gone = (each.down or _is_sure_to_flee(round, each, given.get(each.name, HOLD)) for each in employers)
    return bool(employers) and all(gone) and not has_no_way_out(round, hireling)


def _is_sure_to_flee(round: Round, who: Combatant, order: Order) -> bool:
    means_to = order.do == "flee" or (order is HOLD and is_leaving(round, who))
    return means_to and all(row.acts in ("always", "only to move") for row in rows_of(who))


def _give(round: Round, orders: list[tuple[Combatant, Order]], who: Combatant, order: Order) -> None:
    orders.append((who, order))
    if order.target is not None and order.do in ATTACKS:
        round.attackers[order.target].append(who)


class SameOrders:
    """Stands in for `fill_orders` in a round that is played many times from one state, and works them out once."""

    def __init__(self) -> None:
        self._by_name: list[tuple[str, Order]] | None = None

    def __call__(self, round: Round, given: Mapping[str, Order]) -> list[tuple[Combatant, Order]]:
        if self._by_name is None:
            orders = fill_orders(round, given)
            self._by_name = [(who.name, order) for who, order in orders]
        else:
            orders = []
            for name, order in self._by_name:
                _give(round, orders, round.who[name], order)
        return orders


def _thinks_again(who: Combatant, foe: Combatant) -> bool:
    """Whether a status gives it cause not simply to go on with the foe that it is fighting."""
    return bool(foe.statuses_of(StatusKind.CONDITION)) or _is_futile(who, foe)


def keeps_running(round: Round, who: Combatant) -> bool:
    """One who is pursued runs on until it is at bay."""
    return has_any(who, (PURSUED,)) and not (has_no_way_out(round, who) or is_at_bay(round, who))


def default_order(round: Round, who: Combatant, attackers: Sequence[Combatant] = ()) -> Order:
    """`attackers` are those who are about to attack it."""
    if not can_fight(who) or (who.hidden and not all(each.hidden for each in round.up[who.side].values())):
        return HOLD
    if who.statuses and keeps_running(round, who):
        return _FLEE
    foes = foes_of(round, who)
    if not foes:
        helpless = retarget(round, who, HOLD, lambda each: True)
        if helpless is None or (helpless.dozes and who.rear and _from_the_rear(round, who)):
            return HOLD
        return _melee(round, who, helpless)
    if not who.engaged:
        if who.hand is not None:
            weapon = round.ruleset.weapons[who.hand.kind]
            if not weapon.melee and (order := _shoot(round, who, weapon, foes)):
                return order
        if who.rear and (order := _from_the_rear(round, who)):
            return order
    elif who.rear and who.sheet.is_noncombatant and (order := _get_away(round, who)):
        return order
    foe = _choose_foe(round, who, foes, attackers)
    if foe and who.statuses and _is_futile(who, foe):
        return _instead_of_futile_blows(round, who, foe)
    if (
        not who.engaged
        and (round.ranked or round.encounter.frontage)
        and not (foe and _steps_up(round, who, foe))
    ):
        return _follow(round, who)
    return _melee(round, who, foe) if foe else HOLD


def _get_away(round: Round, who: Combatant) -> Order | None:
    """What a non-combatant does. `None` if it is set upon, and has nobody to get behind."""
    fighters = [each for each in round.up[who.side].values() if not each.sheet.is_noncombatant]
    if not fighters:
        return _SURRENDER if has_no_way_out(round, who) else _FLEE
    if not who.engaged:
        return HOLD
    relieved = not (who.status(StatusKind.WITHDREW) or all(each.engaged for each in fighters))
    return _WITHDRAW if relieved else None


def _instead_of_futile_blows(round: Round, who: Combatant, foe: Combatant) -> Order:
    """A likelier weapon, or another foe. With neither, it fights on only against one that fights back."""
    arms = [arm for arm in who.arms if round.ruleset.weapons[arm.kind].melee]
    best = max(arms, key=_potency, default=None)
    if _potency(best) > _potency(who.hand):
        return _order("attack", foe.name, best)
    other = nearest_foe(
        round, who, lambda each: not (_is_futile(who, each) or melee_obstacle(round, who, each))
    )
    if other or can_fight(foe):
        return _melee(round, who, other or foe)
    return HOLD


def _potency(arm: Arm | None) -> int:
    return 0 if arm is None else 2 if arm.is_magic else 1 if arm.silver else 0


def _from_the_rear(round: Round, who: Combatant) -> Order | None:
    """It keeps back while anybody stands in front. `None` if it is to fight hand to hand."""
    friends = round.up[who.side].values()
    if who.sheet.is_noncombatant:
        return _get_away(round, who)
    for each in friends:
        if not (each.rear or each.hidden or (each.statuses and is_leaving(round, each))):
            break
    else:
        if not _leaves_it_to_others(round, who):
            return None
    if round.ranked and _is_exposed_at_the_back(round, who) and not _leaves_it_to_others(round, who):
        return None
    if (round.rules.phalanx or who.rank) and (foe := _nearest(round, who)) and foe.engaged:
        if round.rules.phalanx and strikes_past_friends(round, who, foe):
            return None
        # An archer whose place in the line has come takes it, having nothing left to shoot at.
        armed = first_melee_arm(round, who) and who.sheet.calling != "magic-user"
        if armed and who.rank and round.encounter.frontage:
            return None
    return _draw_missile(round, who) or HOLD


def _leaves_it_to_others(round: Round, who: Combatant) -> bool:
    friends = round.up[who.side].values()
    return who.sheet.calling == "magic-user" and any(map(partial(_is_sturdier, round), friends))


def _is_sturdier(round: Round, friend: Combatant) -> bool:
    """Whether a magic-user leaves the melee to this friend."""
    sheet = friend.sheet
    absent = friend.hidden or is_leaving(round, friend) or friend.status(StatusKind.BROKEN)
    return can_fight(friend) and not (absent or sheet.calling == "magic-user" or sheet.is_noncombatant)


def _is_exposed_at_the_back(round: Round, who: Combatant) -> bool:
    """The last rank is the front to foes from behind."""
    foe = nearest_foe(round, who, lambda each: each.behind and not (each.engaged or unseen(each)))
    return foe is not None and in_reach(round, foe, who) and not melee_obstacle(round, foe, who)


def _steps_up(round: Round, who: Combatant, foe: Combatant) -> bool:
    """It does not go in before an earlier rank."""
    earlier = friends_ahead(round, who, foe)
    if not earlier or who.vantage or (round.rules.phalanx and strikes_past_friends(round, who, foe)):
        return True
    # While it is out of reach it only closes, and that at their pace.
    goes_in = (
        each.engaged or (each.rank == earlier[0].rank and in_reach(round, each, foe)) for each in earlier
    )
    return any(goes_in) or not in_reach(round, who, foe)


def _follow(round: Round, who: Combatant) -> Order:
    """Keep up with the ranks ahead, so as to be there when a gap opens."""
    foe = nearest_foe(round, who, lambda each: bool(each.engaged) and not unseen(each)) or nearest_foe(
        round, who, lambda each: not unseen(each)
    )
    closer = _order("move", foe.name if foe else None)
    if (
        foe
        and gap(who, foe) > REACH
        and feet_in_step(round, who, foe, closer, move_of(who.sheet, round.rules))
    ):
        return replace(closer, to="closer")
    return HOLD


def _shoot(round: Round, who: Combatant, weapon: Weapon, foes: dict[str, Combatant]) -> Order | None:
    if none_to_shoot(round, foes) or not has_ammo(who, weapon):
        return None
    foe = foes.get(who.foe or "")
    if foe is None or shot_obstacle(round, who, foe, weapon) or (who.statuses and _is_futile(who, foe)):
        # The nearest that could be shot but for range: if that one is out of range, so are the rest.
        foe = nearest_foe(
            round,
            who,
            lambda each: (
                shot_obstacle(round, who, each, weapon) in (None, Obstacle.OUT_OF_RANGE)
                and not (who.statuses and _is_futile(who, each))
            ),
        )
    if foe:
        return _order("shoot", foe.name)
    # It does not go and hack at what its arrows have shown to be proof against weapons, unless with a better one.
    if who.statuses and all(_is_futile(who, each) for each in foes.values()):
        arm = first_melee_arm(round, who)
        # A ward may be against missiles alone.
        met_a_ward = any(each.against for each in who.statuses_of(StatusKind.FUTILE))
        return None if arm and (arm.is_magic or arm.silver or met_a_ward) else HOLD
    return None


def _is_futile(who: Combatant, foe: Combatant) -> bool:
    found = who.status(StatusKind.FUTILE, foe.kind)
    return (
        found is not None
        and found.type == str(who.hand)
        and all(each in foe.conditions for each in found.against)
    )


def _draw_missile(round: Round, who: Combatant) -> Order | None:
    """The next javelin, for one who has just thrown the last."""
    if who.hand is None and who.thrown and who.thrown[-1] in who.arms:
        arm = who.thrown[-1]
        if not round.ruleset.weapons[arm.kind].melee:
            return _order("switch", None, arm)
    return None


def _choose_foe(
    round: Round, who: Combatant, foes: dict[str, Combatant], attackers: Sequence[Combatant]
) -> Combatant | None:
    assailant = _first_with_no_missile(round, attackers) if attackers else None
    # It forgets a foe on whom it has only been closing, once it is set upon.
    if who.foe in foes and (assailant is None or who.struck or who.vantage or who.engaged):
        last = foes[who.foe]
        # A distant quarry is kept only until someone else is within reach.
        if not melee_obstacle(round, who, last) and (
            in_reach(round, who, last) or not anyone_in_reach(round, who)
        ):
            return last
    if who.engaged:
        for name in sorted(who.engaged, key=lambda name: foes[name].foe != who.name):
            if not melee_obstacle(round, who, foes[name]):
                return foes[name]
    if (
        assailant
        and assailant.name in foes
        and in_reach(round, assailant, who)
        and in_reach(round, who, assailant)
        and not melee_obstacle(round, who, assailant)
    ):
        return assailant
    return _nearest(round, who)


def _first_with_no_missile(round: Round, attackers: Sequence[Combatant]) -> Combatant | None:
    for each in attackers:
        if each.hand is None or round.ruleset.weapons[each.hand.kind].melee:
            return each
    return None


def _nearest(round: Round, who: Combatant) -> Combatant | None:
    among = exposed_foes(round, who) if round.ranked or round.encounter.frontage else None
    return nearest_foe(round, who, lambda each: not melee_obstacle(round, who, each), among)


def _melee(round: Round, who: Combatant, foe: Combatant) -> Order:
    if not who.engaged and who.hand and not round.ruleset.weapons[who.hand.kind].melee:
        # "attack" would shoot with what is in hand, so name the weapon to draw, or put the bow away.
        arm = first_melee_arm(round, who)
        return _order("attack", foe.name, arm or BARE_HANDS)
    if (who.mounted or who.sheet.powers) and _likes_to_charge(round, who) and gap(who, foe) > REACH:
        return Order("attack", foe.name, charge=True, source="default")
    return _order("attack", foe.name)


def _likes_to_charge(round: Round, who: Combatant) -> bool:
    """A charge can meet a braced spear, so a player's rider makes one only when told to."""
    is_a_lancer = who.npc and who.mounted and round.melee_weapon(who).charge
    return not who.engaged and (is_a_lancer or has_knack(who, "double damage on a charge"))
