"""Which spell, power or item somebody without an order uses. No die decides it, so the referee can be told."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from core.dice.expression import mean
from core.engine.abilities.aiming import can_take_friend, is_friendly, missile_of, within_range
from core.engine.abilities.catching import harms_a_friend, likely_caught
from core.engine.abilities.repertoire import (
    Means,
    has_power,
    has_uses,
    is_spoken,
    is_too_pressed,
    last_use,
    powers_and_items,
    rounds_until_ready,
    spells,
    under,
)
from core.engine.actions.turning import TURNING
from core.engine.conditions import has_any, unseen
from core.engine.defences import resistance
from core.engine.field import CLOSE, anyone_in_reach, foes_of, position_of
from core.engine.gear import can_fight
from core.engine.lookahead import look_ahead
from core.engine.round import Round
from core.engine.targets import melee_obstacle, nearest_first, none_to_shoot, shot_obstacle
from core.model.ability import AT_A_FOE, Ability, Damage
from core.model.encounter import Combatant, Encounter
from core.model.orders import Order, Standing
from core.tables.conditions import GONE, PURSUED, SILENT
from core.tactics.worth import is_badly_hurt, turning_worth, worth

_PLACES_WEIGHED = 3
_TURN = Order("turn", source="default")


class _Aim(NamedTuple):
    worth: float
    target: str | None
    also: tuple[str, ...] = ()


_NO_AIM = _Aim(0, None)


def choose_ability(round: Round, who: Combatant, wishes: Standing | None = None) -> Order | None:
    """The one that would do most good, and catches no friend. A player's character uses only what `wishes` name.

    A power that every foe meets just once is noted in `round`, so that no friend chooses it too.
    """
    at_hand = _at_hand(round, who, wishes)
    turning = _worth_of_turning(round, who, wishes) if who.sheet.calling == "cleric" else 0
    if not (at_hand or turning):
        return None
    if who.hidden and not all(each.hidden for each in round.up[who.side].values()):
        return None
    if round.encounter.parley or (who.statuses and has_any(who, (PURSUED,))):
        return None
    best, chosen = _Aim(turning, None) if turning else _NO_AIM, None
    foes: list[Combatant] = []
    for means in at_hand:
        if not foes and means.ability and means.ability.whom.aim in AT_A_FOE:
            foes = [foe for foe in nearest_first(round, who) if not unseen(foe)]
        if means.ability and (aim := _Weighing(round, who, means.ability).best_aim(foes)).worth > best.worth:
            best, chosen = aim, means
    if chosen is None:
        return _TURN if turning else None
    if chosen.ability and chosen.ability.once_each and chosen.ability.whom.aim == "all foes":
        round.used_for_all[who.side, chosen.name] = who.name
    return _order("cast" if chosen.kind == "spell" else "use", chosen.name, best.target, best.also)


@lru_cache(maxsize=1024)
def _order(do: str, name: str, target: str | None, also: tuple[str, ...]) -> Order:
    return Order(do, target, spell=name, also=also, source="default")


def _worth_of_turning(round: Round, cleric: Combatant, wishes: Standing | None) -> float:
    if wishes and TURNING in wishes.never:
        return 0
    if not (cleric.npc or (wishes and TURNING in wishes.spend)):
        return 0
    return turning_worth(round, cleric)


def _at_hand(round: Round, who: Combatant, wishes: Standing | None) -> list[Means]:
    """In melee it takes turns between a power and its attacks, as a dragon does between breath and bite."""
    sheet = who.sheet
    has_more = sheet.items or sheet.supplies or has_power(who, "action")
    if not (sheet.spells or has_more):
        return []
    silent = bool(who.statuses) and has_any(who, SILENT)
    mute = silent or is_too_pressed(who, round.rules)
    all_it_has = spells(who) if sheet.spells and not mute else []
    if has_more:
        all_it_has += powers_and_items(who)
    at_hand, unasked = [], who.npc or sheet.hd is not None
    for each in all_it_has:
        means = under(round.rules, who, each)
        ability = means.ability
        if ability is None or not (unasked or (wishes and means.name in wishes.spend)):
            continue
        if (
            (wishes and means.name in wishes.never)
            or (mute and is_spoken(means))
            or (silent and ability.by_voice)
            or (ability.whom.shots and who.engaged)
        ):
            continue
        if means.kind != "spell":
            if not has_uses(who, means) or rounds_until_ready(who, means, round.number):
                continue
            if ability.once_each and round.used_for_all.get((who.side, means.name), who.name) != who.name:
                continue
            last = last_use(who, means.name)
            just_used = last and last.round == round.number - 1 and not (ability.chance or ability.whom.shots)
            if just_used and can_fight(who) and (means.kind == "power" or who.engaged):
                continue
        if means.kind != "power" or not _has_a_better_attack(round, who, ability):
            at_hand.append(means)
    return at_hand


def _has_a_better_attack(round: Round, who: Combatant, power: Ability) -> bool:
    if power.whom.shots:
        return _is_about_to_fight(round, who)
    harms = [each.dice for each in power.what if isinstance(each, Damage) and each.dice and not each.type]
    is_a_blow = power.whom.touch and len(harms) == len(power.what) and not power.chance
    return is_a_blow and sum(map(mean, harms)) <= sum(mean(each.damage) for each in who.sheet.routine)


def _is_about_to_fight(round: Round, who: Combatant) -> bool:
    """One who can reach a foe with its own attacks does not stand throwing things."""
    return can_fight(who) and not who.rear and anyone_in_reach(round, who)


class _Weighing:
    """Finds where one ability would do most good."""

    def __init__(self, round: Round, who: Combatant, ability: Ability) -> None:
        self._round, self._who, self._ability, self._whom = round, who, ability, ability.whom
        self._helps = is_friendly(ability)
        self._worths: dict[str, float] = {}
        self._resists: dict[str, bool] = {}

    def best_aim(self, foes: list[Combatant]) -> _Aim:
        """`foes` are those in sight, nearest first."""
        round, who, whom = self._round, self._who, self._whom
        firsts: Iterable[Combatant] = [who]
        if whom.aim in AT_A_FOE:
            fallen = [each for each in round.encounter.side(who.side) if each.down] if self._helps else []
            firsts = islice(self._open_to_it([*fallen, *foes]), _PLACES_WEIGHED)
        elif whom.aim == "friend":
            heals = self._ability.heals
            firsts = (
                each
                for each in round.encounter.side(who.side)
                if (is_badly_hurt(each) or each.down or not heals)
                and can_take_friend(self._ability, each)
                and within_range(round, whom, who, each)
            )
        best = _NO_AIM
        for first in firsts:
            # To aim at one whom the best aim catches anyway would catch much the same.
            if first.name not in best.also and (aim := self._aimed_at(first)).worth > best.worth:
                best = aim
        return best

    def _open_to_it(self, targets: list[Combatant]) -> Iterator[Combatant]:
        """One in each place, or one of each kind there if its kind makes a difference."""
        round, who, whom = self._round, self._who, self._whom
        if whom.shots and none_to_shoot(round, foes_of(round, who)):
            return
        weapon = missile_of(self._ability) if whom.shots else None
        wide = whom.shape == "blast" and whom.feet > 2 * CLOSE and not self._helps
        by_kind, places = whom.aim == "foe" or whom.bands, set()
        for each in targets:
            place = (position_of(each), each.kind if by_kind else "")
            if place in places or each.down in GONE or not within_range(round, whom, who, each):
                continue
            if (weapon and shot_obstacle(round, who, each, weapon)) or (
                whom.touch and melee_obstacle(round, who, each)
            ):
                continue
            # A blast at one who fights a friend is sure to catch that friend. Knowing that saves a search.
            if wide and not all(self._is_proof(round.who[name]) for name in each.engaged):
                continue
            if whom.aim == "area" or self._worth(each):
                places.add(place)
                yield each

    def _is_proof(self, target: Combatant) -> bool:
        if target.name not in self._resists:
            self._resists[target.name] = resistance(self._ability, target) is not None
        return self._resists[target.name]

    def _worth(self, target: Combatant) -> float:
        found = self._worths.get(target.name)
        if found is None:
            proof = self._is_proof(target)
            found = 0 if proof else worth(self._round, self._who, self._ability, target, self._helps)
            self._worths[target.name] = found
        return found

    def _aimed_at(self, first: Combatant) -> _Aim:
        round, who, whom = self._round, self._who, self._whom
        if whom.aim == "friend" or (whom.aim == "foe" and (whom.shots or not first.engaged)):
            return _Aim(self._worth(first), None if first is who else first.name)
        caught = likely_caught(round, who, self._ability, first, self._is_proof)
        if not self._helps:
            if harms_a_friend(round, who, self._ability, caught, self._is_proof):
                return _NO_AIM
            caught = [each for each in caught if not (each.down or each.hidden)]
        also = tuple(each.name for each in caught if each is not first) if whom.aim == "foes" else ()
        return _Aim(sum(map(self._worth, caught)), None if first is who else first.name, also)


def intentions(encounter: Encounter, ordered: Collection[str]) -> dict[str, Order]:
    """The spells, powers and items that will be used in the next round by those who are given no order."""
    round = look_ahead(encounter)
    able = (who for side, up in round.up.items() if side != encounter.surprised for who in up.values())
    return {
        who.name: order for who in able if who.name not in ordered and (order := choose_ability(round, who))
    }
