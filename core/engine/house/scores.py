"""The 1981 modifiers to a blow or a shot: Strength to hit and to damage in melee, and Dexterity to missiles."""

from core.engine.definitions import HouseRule
from core.engine.draining import as_weakened
from core.engine.round import Round, Swing
from core.model.codes import Modifier
from core.tables.of_1981 import modifier


def aim(round: Round, swing: Swing) -> None:
    sheet = as_weakened(swing.actor) if swing.actor.statuses else swing.actor.sheet
    if swing.melee:
        if not swing.ability and (strength := modifier(sheet, "str")):
            swing.modifiers += ((Modifier.STRENGTH, strength),)
            swing.strength = strength
        return
    swing.modifiers = tuple(each for each in swing.modifiers if each[0] is not Modifier.DEXTERITY)
    if dexterity := modifier(sheet, "dex"):
        swing.modifiers += ((Modifier.DEXTERITY, dexterity),)


RULE = HouseRule(on=lambda rules: rules.scores == "1981", rank=10, aim=aim)
