"""What the ranks allow: who can be struck, who must wait, and how far each may advance.

Foes at the party's front meet its first rank, and those who are `behind` it meet its last. A frontage holds at
each end.
"""

from core.engine.conditions import unseen
from core.engine.field import CLOSE, foes_of, gap, lead_over
from core.engine.ranks import (
    SortKey,
    can_bar_the_way,
    depth,
    is_engaged_at,
    place_in_advance,
    place_in_queue,
    ranks_of,
)
from core.engine.round import Round
from core.model.codes import Tag
from core.model.encounter import Combatant
from core.model.orders import Order
from core.tables.combat import move_of

_DEEPEST = 4
"""No weapon reaches through so many ranks, so counting stops there."""


def is_shielded(round: Round, who: Combatant, foe: Combatant) -> bool:
    """Whether a friend of an earlier rank is free to keep `foe` from it."""
    if who.engaged and not who.rear:
        return False
    if round.ranked or round.encounter.frontage:
        least = ranks_of(round, who, foe).least_free_depth
        return least is not None and least < depth(round, who, who.behind or foe.behind)
    # With no order of march, the front stands before the rear, and everybody before a non-combatant.
    is_last = who.sheet.is_noncombatant
    for each in round.up[who.side].values():
        if each.engaged or (each.rear and not is_last):
            continue
        if depth(round, each, False) < depth(round, who, False) and can_bar_the_way(round, each, foe):
            return True
    return False


def ranks_deep(round: Round, who: Combatant, foe: Combatant, more: int = 0) -> int:
    """How many full ranks of a frontage stand between it and `foe`.

    They are made of the friends who fight there, and of those before it in the queue who are ready to,
    and of so many `more`.
    """
    width, at_back = round.encounter.frontage, who.behind or foe.behind
    if not width or (who.engaged and is_engaged_at(round, who, at_back)):
        return 0
    ranks, own = ranks_of(round, who, foe), place_in_queue(round, who, at_back)
    before = len(ranks.fighting) + more
    for theirs, friend in ranks.queue:
        if theirs >= own or before >= width * _DEEPEST:
            break
        if _has_kept_up(round, friend, who, foe) and not _lets_others_by(round, friend):
            before += 1
    return before // width


def _lets_others_by(round: Round, who: Combatant) -> bool:
    """In an order of march, a caster or an archer of the rear must not keep a later rank from a gap."""
    if not (who.rear and who.rank) or who.sheet.is_noncombatant:
        return False
    return who.sheet.calling == "magic-user" or not (who.hand and round.ruleset.weapons[who.hand.kind].melee)


def _has_kept_up(round: Round, friend: Combatant, who: Combatant, foe: Combatant) -> bool:
    return lead_over(round, who, friend, foe) <= CLOSE


def exposed_foes(round: Round, who: Combatant) -> dict[str, Combatant]:
    """Its foes, less any whom the ranks are sure to keep from its blows. This only shortens the search of a crowd."""
    foes = foes_of(round, who)
    if who.engaged or who.vantage or not foes:
        return foes
    any_foe, here = next(iter(foes.values())), round.start[who.name]
    exposed = ranks_of(round, any_foe, who).exposed
    if here not in exposed:
        groups: dict[tuple[bool, int], dict[str, Combatant]] = {}
        for name, foe in foes.items():
            if not (is_shielded(round, foe, who) or ranks_deep(round, foe, who)):
                groups.setdefault((foe.behind, round.start[name]), {})[name] = foe
        exposed[here] = list(groups.values())
    reach = round.melee_weapon(who).through if round.rules.phalanx else 0
    found: dict[str, Combatant] = {}
    for group in exposed[here]:
        # Its own ranks stand alike towards all the foes of one group, so it is enough to ask about one.
        if ranks_deep(round, who, next(iter(group.values()))) <= reach:
            found |= group
    return found


def friends_ahead(round: Round, who: Combatant, foe: Combatant) -> list[Combatant]:
    """Those whom it should not run past on its way to `foe`."""
    own = place_in_advance(round, who, who.behind or foe.behind)
    return [
        friend
        for theirs, friend in ranks_of(round, who, foe).leaders
        if theirs < own and _has_kept_up(round, friend, who, foe)
    ]


def feet_in_step(round: Round, who: Combatant, foe: Combatant, order: Order, feet: int) -> int:
    """How much of a move of `feet` it can make without passing those who lead it.

    An order of its own lets it run ahead, unless a full rank is in the way.
    """
    if order.source == "own" and not ranks_deep(round, who, foe):
        return feet
    if round.ranked or round.encounter.frontage:
        leaders = friends_ahead(round, who, foe)
    elif who.sheet.hireling:
        leaders = [each for each in round.up[who.side].values() if not (each.rear or each.sheet.hireling)]
    else:
        return feet
    for each in leaders:
        if not each.engaged:
            feet = min(feet, lead_over(round, each, who, foe) + move_of(each.sheet, round.rules))
        elif round.encounter.frontage:
            feet = min(feet, gap(who, foe) - gap(each, foe))
    return max(0, feet)


def strikes_past_friends(round: Round, who: Combatant, foe: Combatant) -> bool:
    """Under `phalanx`: whether it strikes from behind a friend, and so neither steps up nor becomes engaged."""
    reach = round.melee_weapon(who).through
    if not reach or who.engaged or foe.down:
        return False
    if round.encounter.frontage:
        return (
            bool(ranks_deep(round, who, foe))
            and ranks_deep(round, who, foe, _equals_ahead(round, who, foe)) <= reach
        )
    # In open ground, it needs a friend of an earlier rank who faces that foe, or is free to.
    own, has_cover = depth(round, who, who.behind or foe.behind), False
    ranks_between: set[SortKey] = set()
    for theirs, friend in ranks_of(round, who, foe).by_depth:
        if theirs >= own or len(ranks_between) > reach:
            break
        ranks_between.add(theirs[:-1])
        has_cover = has_cover or foe.name in friend.engaged or friend.foe == foe.name or not friend.engaged
    return has_cover and len(ranks_between) <= reach


def _equals_ahead(round: Round, who: Combatant, foe: Combatant) -> int:
    """Of friends who stand alike in the queue, those who have struck past a friend in this round are ahead of it."""
    own = place_in_queue(round, who, who.behind or foe.behind)
    return sum(
        theirs == own and friend is not who and (Tag.PHALANX, friend.name) in round.tally
        for theirs, friend in ranks_of(round, who, foe).queue
    )


def ends_held(round: Round, who: Combatant) -> set[bool]:
    """The ends at which it can see foes: true for the party's back, and false for its front."""
    return {foe.behind for foe in foes_of(round, who).values() if not unseen(foe)}


def has_no_way_out(round: Round, who: Combatant) -> bool:
    """By the referee's word, or because foes hold both ends of the party's passage."""
    if who.side in round.encounter.cornered:
        return True
    return bool(round.encounter.frontage) and len(ends_held(round, who)) == 2
