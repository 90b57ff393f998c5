"""Standing orders: what someone does when no order came. A player's character spends only what they name."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from operator import attrgetter

from core.engine.abilities.aiming import within_range
from core.engine.abilities.repertoire import (
    has_uses,
    is_spoken,
    is_too_pressed,
    powers_and_items,
    rounds_until_ready,
    spells,
)
from core.engine.conditions import has_any
from core.engine.defences import resistance
from core.engine.field import foes_of, gap
from core.engine.formation import has_no_way_out, strikes_past_friends
from core.engine.lookahead import look_ahead
from core.engine.ranks import is_leaving
from core.engine.round import Round
from core.engine.targets import seen_foes
from core.model.encounter import Combatant, Encounter
from core.model.orders import ATTACKS, Order, Standing
from core.model.status import StatusKind
from core.model.weapons import Arm
from core.tables.combat import move_of
from core.tables.conditions import GONE, SILENT
from core.tactics.abilities import choose_ability
from core.tactics.choosing import best_target, is_wanted
from core.tactics.defaults import HOLD, default_order, keeps_running


def standing_orders(encounter: Encounter, standing: Mapping[str, Standing]) -> dict[str, Order]:
    """This round's order for each who has standing orders and can act."""
    round = look_ahead(encounter)
    orders = {}
    hurt = {
        name
        for name, each in standing.items()
        if name in round.who and _is_below(round.who[name], each.withdraw_below)
    }
    for name, wishes in standing.items():
        who = round.who.get(name)
        if who and not who.down and who.side != encounter.surprised and _has_its_own_will(who):
            if keeps_running(round, who) and not _is_below(who, wishes.flee_below):
                continue  # its default order runs on, and knows when to stop
            order = orders[name] = replace(_choose(round, who, wishes, hurt), source="standing")
            if order.target:
                round.attackers[order.target].append(who)
    return orders


def _has_its_own_will(who: Combatant) -> bool:
    return not (who.status(StatusKind.BROKEN) or (who.charmer and who.side == "foes"))


def _choose(round: Round, who: Combatant, wishes: Standing, hurt: Collection[str]) -> Order:
    """`hurt` are all who wish to keep back for their wounds."""
    if _is_below(who, wishes.flee_below) and not has_no_way_out(round, who):
        return Order("flee")
    if _is_below(who, wishes.withdraw_below):
        # Each withdrawal costs free blows, so one who has been followed stands and fights.
        if who.engaged and not who.status(StatusKind.WITHDREW):
            return Order("withdraw")
        if not _would_only_be_shot(round, who, hurt):
            wishes = replace(wishes, rear=True, draw=wishes.draw if who.engaged else None)
    if wishes.cure_below is not None and (cure := _cure(round, who, wishes.cure_below)):
        return cure
    if wishes.rear and not (who.rear or who.engaged):
        arm = _to_draw(who, wishes.weapon)
        return Order("switch" if arm else "move", weapon=arm, to="rear")
    if (arm := _to_draw(who, wishes.draw)) and _pressed(round, who, wishes.draw_within):
        return Order("switch", weapon=arm)
    if (wishes.spend or not wishes.hold) and (use := choose_ability(round, who, wishes)):
        return use
    if _would_go_forward(round, who, wishes):
        arm = _to_draw(who, wishes.weapon)
        return Order("switch" if arm else "move", weapon=arm, to="front")
    if (
        (arm := _to_draw(who, wishes.weapon))
        and not who.engaged
        and not (wishes.draw and _pressed(round, who, wishes.draw_within))
    ):
        if who.hand == wishes.draw and _will_be_pressed(round, who, wishes.draw_within):
            return HOLD
        return Order("switch", weapon=arm)
    return _attack(round, who, wishes)


def _would_only_be_shot(round: Round, who: Combatant, hurt: Collection[str]) -> bool:
    """Whether every foe shoots, and nobody else would go for them. A magic-user keeps back even so."""
    friends = [each for each in round.up[who.side].values() if each is not who]
    fit = (each for each in friends if not (each.name in hurt or each.sheet.is_noncombatant))
    if any(each.engaged for each in friends) or any(each.sheet.calling != "magic-user" for each in fit):
        return False
    foes = seen_foes(round, who)
    return who.sheet.calling != "magic-user" and all(is_wanted(round, foe, "archers") for foe in foes)


def _would_go_forward(round: Round, who: Combatant, wishes: Standing) -> bool:
    """An archer who is told to fight with a sword cannot do so from the rear. A magic-user stays there even so."""
    arm = wishes.weapon if wishes.weapon in who.arms else None
    stays = wishes.rear or wishes.hold or who.engaged or who.sheet.calling == "magic-user"
    return who.rear and not stays and arm is not None and round.ruleset.weapons[arm.kind].melee


def _attack(round: Round, who: Combatant, wishes: Standing) -> Order:
    order = default_order(round, who)
    if (wishes.hold or wishes.rear) and not who.engaged and order.do in ("attack", "move"):
        past_friends = (
            order.do == "attack"
            and wishes.rear
            and round.rules.phalanx
            and strikes_past_friends(round, who, round.who[order.target or ""])
        )
        if not past_friends:
            return HOLD
    if order.do not in ATTACKS:
        return order

    def is_fair_game(foe: Combatant) -> bool:
        return not (wishes.let_go and is_leaving(round, foe))

    def is_preferred(words: str, foe: Combatant) -> bool:
        return is_fair_game(foe) and is_wanted(round, foe, words)

    usual = round.who[order.target or ""]
    for words in wishes.prefer:
        if words != "nearest" and is_preferred(words, usual):
            return order
        if foe := best_target(round, who, order, partial(is_preferred, words)):
            return replace(order, target=foe.name)
    if is_fair_game(usual):
        return order
    foe = best_target(round, who, order, is_fair_game)
    return replace(order, target=foe.name) if foe else HOLD


def _is_below(who: Combatant, hp: int | None) -> bool:
    return hp is not None and who.hp < hp


def _to_draw(who: Combatant, arm: Arm | None) -> Arm | None:
    return arm if arm in who.arms and arm != who.hand else None


def _pressed(round: Round, who: Combatant, within: int | None) -> bool:
    foes = foes_of(round, who).values()
    return bool(who.engaged) or any(not foe.hidden and gap(who, foe) <= (within or -1) for foe in foes)


def _will_be_pressed(round: Round, who: Combatant, within: int | None) -> bool:
    """Whether a foe is one move from that, so that it would only have to draw the same weapon again."""
    coming = (foe for foe in seen_foes(round, who) if not (foe.engaged or is_wanted(round, foe, "archers")))
    return within is not None and any(
        gap(who, foe) - move_of(foe.sheet, round.rules) <= within for foe in coming
    )


def _cure(round: Round, who: Combatant, below: int) -> Order | None:
    """The weakest cure that it has, on the friend who is worst off. A monster's hit points are not known to it."""
    friends = [
        each
        for each in round.encounter.side(who.side)
        if each.down not in GONE and each.hp < min(below, each.sheet.max_hp) and (who.npc or not each.number)
    ]
    mute = is_too_pressed(who, round.rules) or has_any(who, SILENT)
    for friend in sorted(friends, key=attrgetter("hp")):
        for means in (
            *sorted(spells(who), key=lambda each: each.ability.level if each.ability else 0),
            *powers_and_items(who),
        ):
            cure = means.ability
            if not (cure and cure.heals and cure.whom.aim == "friend") or (mute and is_spoken(means)):
                continue
            if not has_uses(who, means) or rounds_until_ready(who, means, round.number):
                continue
            if within_range(round, cure.whom, who, friend) and not resistance(cure, friend):
                return Order("cast" if means.kind == "spell" else "use", friend.name, spell=means.name)
    return None
