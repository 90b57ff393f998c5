"""Who stands where an ability falls. No die is rolled here, so the same answer serves for a forecast."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from math import ceil, pi

from core.dice.expression import mean
from core.engine.conditions import unseen
from core.engine.defences import resistance
from core.engine.field import CLOSE, REACH, ahead_of, around, foes_of, gap
from core.engine.round import Round
from core.model.ability import Ability, Band, Whom
from core.model.encounter import Combatant
from core.tables.conditions import GONE, HELPLESS

IsProof = Callable[[Combatant], object]

_SQUARE_FEET_EACH, _FEET_EACH_IN_A_LINE = 50, 10


def in_area(round: Round, owner: Combatant, whom: Whom, first: Combatant) -> list[Combatant]:
    """Those whom an area takes in, up to the number that fits. Those on the very edge of a blast are outside it."""
    if whom.shape == "blast":
        within, room = (
            around(round, first, (whom.feet - 1) // 2),
            pi * (whom.feet / 2) ** 2 / _SQUARE_FEET_EACH,
        )
    else:
        within = ahead_of(round, owner, first, max(whom.feet, REACH), first if whom.range else owner)
        # A cone is a third as wide as it is long.
        room = (
            whom.feet**2 / 6 / _SQUARE_FEET_EACH if whom.shape == "cone" else whom.feet / _FEET_EACH_IN_A_LINE
        )
    present = [first, *(each for each in within if each.down not in GONE and each is not first)]
    return present[: max(2, int(room))]


def about(round: Round, owner: Combatant, whom: Whom) -> list[Combatant]:
    """Those whom an ability reaches that is not aimed at anybody."""
    if whom.aim == "engaged" and not owner.down:
        return [round.who[name] for name in owner.engaged]
    if whom.aim == "around":
        others = [each for each in round.who.values() if each is not owner and each.down not in GONE]
    elif whom.aim in ("friends", "all foes", "engaged"):
        others = list((round.up[owner.side] if whom.aim == "friends" else foes_of(round, owner)).values())
    else:
        return [owner]
    feet = CLOSE if whom.aim == "engaged" else whom.range
    return [each for each in others if not feet or gap(owner, each) <= feet]


def candidates(
    round: Round,
    owner: Combatant,
    ability: Ability,
    first: Combatant,
    named: Sequence[str] = (),
    is_proof: IsProof | None = None,
) -> list[Combatant]:
    """Those whom it would catch, in turn, if no die limited their number. None is counted whom it cannot affect.

    A caller that asks often can give `is_proof`, to remember who resists.
    """
    whom = ability.whom
    if whom.aim == "area":
        return in_area(round, owner, whom, first)
    if whom.aim in ("foe", "friend", "victim"):
        return [first]
    if whom.aim != "foes":
        return about(round, owner, whom)
    named, is_proof = [first.name, *named], is_proof or partial(resistance, ability)
    picks_them = not (whom.bands or whom.hit_dice)  # sleep falls on whoever is there, seen or not
    caught = [
        each
        for each in round.who.values()
        if each.side != owner.side
        and (not each.down or (each.down in HELPLESS and each.dozes))
        and _is_near_enough(owner, whom, first, each)
        and (each.name in named or not whom.named_only)
        and not (each.hidden or is_proof(each) or (picks_them and each.statuses and unseen(each)))
    ]
    caught.sort(
        key=lambda each: (named.index(each.name) if each.name in named else len(named), gap(each, first))
    )
    band = band_for(whom, caught)
    if whom.hit_dice or (band and band.by_hit_dice):
        caught.sort(key=lambda each: each.sheet.hit_dice)
    return [each for each in caught if each.sheet.hit_dice <= band.most] if band else caught


def _is_near_enough(owner: Combatant, whom: Whom, first: Combatant, another: Combatant) -> bool:
    """Where a line does not say how far apart its targets may be, each must be in range."""
    if whom.feet:
        return gap(another, first) <= whom.feet
    return not whom.range or gap(owner, another) <= max(whom.range, REACH)


def band_for(whom: Whom, caught: list[Combatant]) -> Band | None:
    if not (caught and whom.bands):
        return None
    hit_dice = caught[0].sheet.hit_dice
    return next((each for each in whom.bands if hit_dice <= each.most), None)


def counts_hit_dice(whom: Whom, band: Band | None) -> bool:
    return band.by_hit_dice if band else bool(whom.hit_dice)


def limited(whom: Whom, caught: list[Combatant], total: Callable[[str], int]) -> list[Combatant]:
    """Those of the `candidates` whom its dice take, by number or by hit dice. `total` gives what the dice come to."""
    band = band_for(whom, caught)
    dice = band.how_many if band else whom.how_many or whom.hit_dice
    if not dice:
        return caught
    most = max(0, total(dice))
    if not counts_hit_dice(whom, band):
        return caught[:most]
    sums = accumulate(max(1, int(each.sheet.hit_dice.dice)) for each in caught)
    return caught[: sum(each <= most for each in sums)]


def friends_among(round: Round, caught: list[Combatant]) -> list[Combatant]:
    """Where shots stray in a melee, a spell for several takes in its caster's friends who are engaged there."""
    if round.rules.into_melee != "fifty-fifty":
        return []
    return list({name: round.who[name] for each in caught for name in each.engaged}.values())


def likely_caught(
    round: Round, owner: Combatant, ability: Ability, first: Combatant, is_proof: IsProof | None = None
) -> list[Combatant]:
    """Those whom it would catch if its dice came out at their mean."""
    whom = ability.whom
    caught = candidates(round, owner, ability, first, is_proof=is_proof)
    if whom.aim != "foes":
        return caught
    return caught[:1] if whom.named_only else limited(whom, caught, lambda dice: ceil(mean(dice)))


def harms_a_friend(
    round: Round, owner: Combatant, ability: Ability, caught: list[Combatant], is_proof: IsProof | None = None
) -> bool:
    """Whether one is among the `caught`, or fights them where a spell can stray or take in a whole melee."""
    whom, is_proof = ability.whom, is_proof or partial(resistance, ability)
    strays = whom.aim in ("foe", "foes") and not whom.shots
    if strays and any(each is not owner for each in friends_among(round, caught)):
        return True
    return any(each.side == owner.side and not is_proof(each) for each in caught)
