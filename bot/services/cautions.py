"""What the giver of an order is warned of. All of it is worked out from the fight as they see it."""

from collections.abc import Sequence

from bot.render.orders import (
    barred_lines,
    behind_a_rank,
    catch_lines,
    empty_hand_line,
    free_blows_line,
    free_foe_line,
    no_wound_line,
    pursuit_line,
    retreat_line,
    spell_risk_line,
)
from core.engine.abilities.aiming import is_harmless
from core.engine.abilities.repertoire import is_spoken, means_of
from core.engine.actions.leaving import mean_to_flee, run_away
from core.engine.conditions import has_any
from core.engine.field import disengage
from core.engine.formation import ranks_deep, strikes_past_friends
from core.engine.lookahead import Forecast, look_ahead, would_catch
from core.model.encounter import Combatant, Encounter
from core.model.orders import Order
from core.secrecy import Lens
from core.tables.conditions import PURSUED


def cautions(
    lens: Lens, seen: Encounter, who: Combatant, order: Order, coming: Sequence[Forecast]
) -> list[str]:
    lines = (
        _caught(lens, seen, who, order)
        + emptied_hand(seen, who, order)
        + _wasted_cure(lens, seen, who, order)
    )
    if _is_behind_a_full_rank(seen, who, order):
        lines.append(behind_a_rank(who.name))
    else:
        lines += barred_lines(coming)
    if order.to in ("flank", "behind") and order.target and not seen.combatants[order.target].engaged:
        lines.append(free_foe_line(order.target))
    if _may_lose_the_spell(seen, who, order):
        lines.append(spell_risk_line(who.name))
    if seen.rules.retreat and who.engaged and order.do in ("withdraw", "flee"):
        lines.append(retreat_line(who.name, fleeing=order.do == "flee"))
    elif who.engaged and order.do in ("withdraw", "flee") and not has_any(who, (PURSUED,)):
        lines.append(free_blows_line(list(who.engaged)))
    if order.do == "flee" and ((already := has_any(who, (PURSUED,))) or _would_be_pursued(seen, who.name)):
        lines.append(pursuit_line(who.name, already=already))
    return lines


def emptied_hand(seen: Encounter, who: Combatant, order: Order) -> list[str]:
    means = means_of(who, order, seen.rules) if order.spell else None
    empties = means and is_spoken(means) and not seen.rules.disruption
    return (
        [empty_hand_line(who.hand)] if who.hand and empties and not (order.then and order.then.weapon) else []
    )


def _wasted_cure(lens: Lens, seen: Encounter, who: Combatant, order: Order) -> list[str]:
    means = means_of(who, order, seen.rules) if order.spell else None
    ability = means.ability if means else None
    cures = ability and ability.whom.aim in ("self", "friend") and ability.heals and len(ability.what) == 1
    if not (cures or order.do == "drink"):
        return []
    name = order.target or who.name
    unhurt = any(each.name == name and each.band == "unhurt" for each in lens.figures())
    return [no_wound_line(name)] if unhurt else []


def catch_of(seen: Encounter, who: Combatant, order: Order) -> tuple[list[str], list[str]]:
    """Whom the order's area would take in, and the friends among them whom it would harm. `seen` is by looks."""
    means = means_of(who, order, seen.rules)
    if not (means and means.ability):
        return [], []
    caught = would_catch(seen, who.name, order)
    friends = [name for name in caught if seen.combatants[name].side == who.side]
    return caught, [] if is_harmless(means.ability) else friends


def _may_lose_the_spell(seen: Encounter, who: Combatant, order: Order) -> bool:
    means = means_of(who, order, seen.rules) if seen.rules.disruption and order.spell else None
    return bool(means and is_spoken(means)) and seen.surprised in (None, who.side)


def _caught(lens: Lens, seen: Encounter, who: Combatant, order: Order) -> list[str]:
    means = means_of(who, order, seen.rules) if order.spell else None
    sure = bool(means and means.ability and means.ability.whom.aim != "foes")
    return catch_lines(*catch_of(lens.by_looks(), who, order), sure) if means else []


def _is_behind_a_full_rank(seen: Encounter, who: Combatant, order: Order) -> bool:
    if not (seen.frontage and order.do == "attack" and order.target) or who.vantage:
        return False
    round, foe = look_ahead(seen), seen.combatants[order.target]
    return bool(ranks_deep(round, who, foe)) and not (
        seen.rules.phalanx and strikes_past_friends(round, who, foe)
    )


def _would_be_pursued(seen: Encounter, name: str) -> bool:
    """Supposing that it lives through the free blows."""
    round = look_ahead(seen.copy())
    who = round.who[name]
    disengage(round, who)
    mean_to_flee(round, who)
    run_away(round, who)
    return has_any(who, (PURSUED,))
