"""When a fight is over, and what it earns."""

from collections.abc import Collection, Iterable

from core.engine.abilities.repertoire import has_uses, powers_and_items, spells
from core.engine.advancement import half_shares, shares
from core.engine.field import home_side, other_side
from core.engine.round import Round
from core.model.ability import Nothing
from core.model.encounter import DEAD, Combatant, Encounter
from core.model.events import Outcome
from core.model.sheet import SIDES, Side
from core.model.status import LASTING, StatusKind
from core.tables.combat import experience
from core.tables.conditions import GONE, OUT, UNCOUNTED

SOON = 10
"""One who will be up again within so many rounds keeps its side in the fight."""


def wears_off_soon(encounter: Encounter, who: Combatant, conditions: Collection[str]) -> bool:
    """Whether all that it has of these conditions will."""
    return all(
        each.until_fighting or LASTING < each.round < encounter.round + SOON
        for each in who.statuses_of(StatusKind.CONDITION)
        if each.name in conditions
    )


def recovering(encounter: Encounter, side: Side) -> list[Combatant]:
    """Those of a side who are down, or fight for the other, only by conditions that will soon wear off."""
    return [
        who
        for who in encounter.combatants.values()
        if who.statuses
        and (who.down or who.charmer)
        and home_side(who) == side
        and who.down not in GONE
        and wears_off_soon(encounter, who, OUT)
    ]


def is_contested(encounter: Encounter) -> bool:
    """Whether each side has somebody who is up, or soon will be."""
    standing = {who.side for who in encounter.combatants.values() if not who.down}
    return all(side in standing or recovering(encounter, side) for side in SIDES)


def is_deadlocked(round: Round) -> bool:
    """Of a round in which nobody had anything to do: whether the next would be the same."""
    encounter = round.encounter
    if round.events or encounter.parley or encounter.surprised or encounter.hazards:
        return False
    if any(_could_still_spend(who) for who in round.up["party"].values()):
        return False
    present = (who for who in round.who.values() if who.down not in GONE)
    return not any(
        each.until_fighting or (each.round != LASTING and abs(each.round - round.number) < SOON)
        for who in present
        for each in who.statuses
        if each.kind is not StatusKind.IN_LINE
    )


def _could_still_spend(who: Combatant) -> bool:
    """A player's character uses a spell, a power, an item or a flask only when told to, and may yet be."""
    sheet = who.sheet
    has_a_flask = sheet.supplies.get("oil") or sheet.supplies.get("holy water")
    lines = (each.ability for each in (*spells(who), *powers_and_items(who)) if has_uses(who, each))
    useful = (line is None or Nothing not in line.result_types for line in lines)
    return not who.npc and (bool(has_a_flask) or any(useful))


def _is_beaten(encounter: Encounter, who: Combatant) -> bool:
    """One who was found asleep, and sleeps on, is not."""
    sleeps_on = who.dozes and who.down not in GONE and wears_off_soon(encounter, who, OUT)
    return bool(who.down or who.charmer) and not sleeps_on


def decide(round: Round, fighting: Iterable[Side]) -> None:
    """End the fight if a side that was in it is beaten."""
    encounter = round.encounter
    beaten = [side for side in fighting if not (round.up[side] or recovering(encounter, side))]
    if beaten:
        encounter.result = other_side(beaten[0]) if len(beaten) == 1 else "draw"
    if encounter.result:
        earned, party = 0, []
        for who in round.who.values():
            if who.down in UNCOUNTED or (
                who.statuses and who.status(StatusKind.SUMMONED) and who.side == "party"
            ):
                continue
            if home_side(who) == "party":
                if who.down != DEAD:
                    party.append(who)
            elif _is_beaten(encounter, who) and not who.hidden:
                earned += experience(who.sheet, round.rules)
        for who, share in zip(party, shares(earned, party), strict=True):
            who.earned = share
        outcome = Outcome(round.number, round.phase, None, None, encounter.result, earned, len(party))
        outcome.sharers = sum(half_shares(who) > 0 for who in party)
        round.events.append(outcome)
