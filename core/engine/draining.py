"""The loss of levels, and of Strength and other scores."""

from dataclasses import replace

from core.engine.advancement import at_a_lower_level
from core.engine.health import hurt
from core.engine.round import Round
from core.engine.statuses import drop_statuses
from core.model.encounter import Combatant
from core.model.events import LEVEL, Condition
from core.model.sheet import Sheet
from core.model.status import Status, StatusKind

USUAL_SCORE = 10
"""Of one whose sheet does not give it."""


def drain(round: Round, who: Combatant, levels: int, cause: str) -> None:
    """Each level or hit die takes its share of the full hit points with it."""
    sheet = who.sheet
    had = max(1, int(sheet.hit_dice.dice))
    event = Condition(round.number, round.phase, None, who.name, LEVEL, True)
    event.amount, event.cause = -min(levels, had), cause
    round.events.append(event)
    if levels >= had:
        hurt(round, who, who.hp, cause)
        return
    lost = sheet.max_hp * levels // had
    if sheet.hd:
        who.sheet = replace(sheet, hd=replace(sheet.hd, dice=had - levels), max_hp=sheet.max_hp - lost)
    else:
        who.sheet = replace(at_a_lower_level(sheet, had - levels), max_hp=sheet.max_hp - lost)
    hurt(round, who, min(lost, who.hp - 1), cause)


def sap(round: Round, who: Combatant, status: Status, dice: tuple[int, ...]) -> None:
    """`status` is the loss, as a modifier whose `type` is the score. One that lasts goes on the sheet instead."""
    sheet, score = who.sheet, status.type
    event = Condition(round.number, round.phase, None, who.name, score, True, None, dice)
    event.amount, event.cause = status.amount, status.name
    round.events.append(event)
    had = sheet.dex if score == "dex" else sheet.scores.get(score, USUAL_SCORE)
    earlier = [each for each in who.statuses_of(StatusKind.MODIFIER) if each.type == score]
    lost = status.amount + sum(each.amount for each in earlier)
    if had + lost <= 0:
        hurt(round, who, who.hp, status.name)
    elif status.round or status.source:
        drop_statuses(who, lambda each: each in earlier)
        who.statuses += (status._replace(amount=lost),)
    elif score == "dex":
        who.sheet = replace(sheet, dex=had + status.amount)
    else:
        who.sheet = replace(sheet, scores=sheet.scores | {score: had + status.amount})


def as_weakened(who: Combatant) -> Sheet:
    """Its sheet, less the Strength and Dexterity that it has lost for a time."""
    sheet, lost = who.sheet, {each.type: each.amount for each in who.statuses_of(StatusKind.MODIFIER)}
    if "str" in lost:
        strength = sheet.scores.get("str", USUAL_SCORE) + lost["str"]
        sheet = replace(sheet, scores=sheet.scores | {"str": strength})
    return replace(sheet, dex=sheet.dex + lost["dex"]) if "dex" in lost else sheet
