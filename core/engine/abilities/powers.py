"""Plays the powers that need no action, and the room's hazards, when their moments come."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from core.engine.abilities.catching import about
from core.engine.abilities.newcomers import brings_others, room_for
from core.engine.abilities.repertoire import has_power, note_use, times_used
from core.engine.abilities.results import Use, affect, count_results, in_vain
from core.engine.conditions import has_any
from core.engine.field import REACH, foes_of, gap
from core.engine.round import Round, Swing
from core.model.ability import AT_FRIENDS, Ability, Aim, Images, Modify, Split, Whom
from core.model.codes import Reason, Tag
from core.model.encounter import Combatant
from core.model.events import BY_REFEREE, Chance, Spell
from core.model.sheet import SIDES, Side, Strike
from core.model.status import Status, StatusKind
from core.tables.conditions import BLIND, GONE, SILENT

_AHEAD = "ahead"
"""The moment of the powers that are played before their owner's first action."""
_SIDES_HARMED: dict[Aim, tuple[Side, ...]] = {"party": ("party",), "monsters": ("foes",)}


def on_hit(round: Round, swing: Swing) -> None:
    """A blow has hit, and its victim lives."""
    attacker = swing.actor
    for power in attacker.sheet.powers:
        if power.when == "hit" and _carries(attacker, swing, power) and _is_high_enough(round, swing, power):
            _trigger(round, attacker, power, swing.target)


def _carries(attacker: Combatant, swing: Swing, power: Ability) -> bool:
    """A power that names none of its owner's attacks or weapons comes with all of them."""
    if power.strike in (None, swing.label, swing.weapon.name):
        return True
    sheet = attacker.sheet
    return power.strike not in (*(each.name for each in sheet.routine), *(arm.kind for arm in sheet.weapons))


def _is_high_enough(round: Round, swing: Swing, power: Ability) -> bool:
    """Lines give these numbers for a d20. On two dice they are scaled to 12."""
    least, margin = power.least_roll, power.margin
    if round.rules.hit == "2d6":
        least, margin = ceil(least * 12 / 20), ceil(margin * 12 / 20)
    return swing.roll >= least and (not margin or swing.roll >= swing.wanted + margin)


def after_attacks(round: Round, attacker: Combatant, swings: Sequence[Swing]) -> None:
    """`swings` has each attack of the routine, in turn."""
    for power in attacker.sheet.powers:
        if power.when == "attacking":
            _trigger(round, attacker, power)
        elif power.when == "several hits":
            for name in _hit_often_enough(attacker.sheet.routine, power, swings):
                _trigger(round, attacker, power, round.who[name])


def _hit_often_enough(routine: Sequence[Strike], power: Ability, swings: Sequence[Swing]) -> list[str]:
    places = [place for place, strike in enumerate(routine) if power.strike in (None, strike.name)]
    # Where attacks have no names, the claws come first, as books print them.
    places = places or list(range(power.hits or len(routine)))
    counted = (swing for place, swing in enumerate(swings) if place in places)
    hit = Counter(swing.target.name for swing in counted if swing.hit and Tag.IMMUNE not in swing.tags)
    return [name for name, times in hit.items() if times >= (power.hits or len(places))]


def on_struck(round: Round, swing: Swing) -> None:
    """A blow has hit, whether or not it did harm, and even if it killed."""
    for power in swing.target.sheet.powers:
        if power.when == "struck" and not (swing.damage and _splits_when_unharmed(swing.target, power)):
            _trigger(round, swing.target, power, swing.actor)


def _splits_when_unharmed(who: Combatant, power: Ability) -> bool:
    """One that only some things harm is not split by those."""
    proof = (each.defence and each.defence.how == "only" for each in who.sheet.powers)
    return Split in power.result_types and any(proof)


def before_first_action(round: Round, who: Combatant) -> None:
    """A bonus that it gives itself at the start is in force for that action."""
    if not has_power(who, "first action") or who.hidden or who.shown or round.encounter.parley:
        return
    if not who.status(StatusKind.SHOWN, _AHEAD) and (own := list(filter(_comes_ahead, who.sheet.powers))):
        who.put(Status(StatusKind.SHOWN, _AHEAD))
        for power in own:
            _trigger(round, who, power)


def _comes_ahead(power: Ability) -> bool:
    return power.when == "first action" and power.whom.aim == "self" and power.result_types == {Modify}


def on_first_action(round: Round, who: Combatant) -> None:
    """Not while it is hidden. The referee is asked once for all who share its sheet's name and its powers."""
    if not has_power(who, "first action") or who.hidden or who.shown or round.encounter.parley:
        return
    who.put(Status(StatusKind.SHOWN))
    for power in who.sheet.powers:
        if _comes_ahead(power) and who.status(StatusKind.SHOWN, _AHEAD):
            continue
        if power.when == "first action" and not (
            who.status(StatusKind.ASKED) if power.needs_referee else who.down
        ):
            _trigger(round, who, power)
    stop_asking(round, who)


def unasked(who: Combatant) -> list[Ability]:
    """Its powers that will be put to the referee when it first acts."""
    if who.shown or who.status(StatusKind.ASKED):
        return []
    return [power for power in who.sheet.powers if power.when == "first action" and power.needs_referee]


def stop_asking(round: Round, who: Combatant) -> None:
    if any(power.when == "first action" and power.needs_referee for power in who.sheet.powers):
        for each in round.who.values():
            if each.sheet.name == who.sheet.name and each.sheet.powers == who.sheet.powers:
                each.put(Status(StatusKind.ASKED))


def each_round(round: Round, who: Combatant) -> None:
    """One that is down or hidden still regenerates, and does nothing to others."""
    for power in who.sheet.powers:
        if power.when != "each round" and power.when != "gaze":
            continue
        if power.whom.aim == "self" and who.hp >= who.sheet.max_hp and len(power.what) == 1 and power.heals:
            continue
        if power.whom.aim == "self" or not (who.down or who.hidden):
            _trigger(round, who, power)


def on_deaths(round: Round) -> None:
    """One death may cause another. Each combatant's is played once in a fight, so the chain ends."""
    while round.dying:
        who = round.dying.pop(0)
        last_acts = [power for power in who.sheet.powers if power.when == "death"]
        if last_acts and not who.status(StatusKind.SHOWN, "death"):
            who.put(Status(StatusKind.SHOWN, "death"))
            for power in last_acts:
                _trigger(round, who, power)


def _trigger(round: Round, owner: Combatant, power: Ability, other: Combatant | None = None) -> None:
    spent = power.uses and times_used(owner, power.name) >= power.uses
    withheld = round.encounter.parley and power.whom.aim not in AT_FRIENDS
    silenced = power.by_voice and has_any(owner, SILENT)
    if spent or withheld or silenced or (brings_others(power) and room_for(round, owner) <= 0):
        return
    if power.whom.aim == "victim":
        reached = [other] if other else []
    else:
        reached = (
            _facing(round, owner, power.whom) if power.when == "gaze" else about(round, owner, power.whom)
        )
    if _play(Use(round, owner, power), reached) and power.uses:
        note_use(owner, power.name, round.number)


def _facing(round: Round, owner: Combatant, whom: Whom) -> list[Combatant]:
    """Unless its line says whom, a gaze meets those who fight its owner, and the front rank within 20 ft."""
    foes = (
        about(round, owner, whom)
        if whom.aim == "all foes"
        else [
            foe
            for foe in foes_of(round, owner).values()
            if foe.name in owner.engaged or not (foe.rear or foe.engaged or gap(owner, foe) > REACH)
        ]
    )
    return [foe for foe in foes if not has_any(foe, BLIND)]


def _play(use: Use, reached: list[Combatant]) -> bool:
    """Gives whether it came into play."""
    power, owner = use.ability, use.owner
    caught = [
        each
        for each in reached
        if (each.down not in GONE or (each is owner and (power.when == "death" or power.needs_referee)))
        and not in_vain(power, each)
    ]
    if power.whom.aim != "victim" and len(caught) < len(reached):
        count_results(use.round, len(reached) - len(caught))
    if not caught or not comes_into_play(use.round, owner, power):
        return False
    if owner and (brings_others(power) or Images in power.result_types):
        use.event = Spell(
            use.round.number, use.round.phase, owner.name, None, power.name, Reason.USUAL, power=True
        )
        use.round.events.append(use.event)
    for each in caught:
        affect(use, each)
    return True


def comes_into_play(round: Round, owner: Combatant | None, power: Ability) -> bool:
    """Roll its chance, if it has one."""
    if power.chance is None:
        return True
    most, sides = power.chance
    name = owner.name if owner else None
    roll = round.roll(sides, name or BY_REFEREE, "chance")
    round.events.append(Chance(round.number, round.phase, name, None, power.name, roll, most, sides))
    return roll <= most


def play_hazards(round: Round) -> None:
    """One with a number of uses is gone after the last."""
    left = []
    for hazard in round.encounter.hazards:
        sides = _SIDES_HARMED.get(hazard.whom.aim, SIDES)
        there = [each for each in round.who.values() if each.side in sides and each.down not in GONE]
        played = _play(Use(round, None, hazard), there)
        if not (played and hazard.uses):
            left.append(hazard)
        elif hazard.uses > 1:
            left.append(replace(hazard, uses=hazard.uses - 1))
    round.encounter.hazards = tuple(left)
