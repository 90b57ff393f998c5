"""The words for the core's codes. The type checker fails here when a code has none."""

import re
from typing import Never

from core.model.codes import Attitude, Check, Modifier, MoraleCause, Obstacle, Reason, Resistance, Tag
from core.model.encounter import Winner
from core.model.events import SpellOutcome
from core.model.orders import Where


def _unlisted(code: Never) -> str:
    """A code that comes from a data file, or from a later release, is shown as it is."""
    return str(code)


def reason_words(why: Reason, weapon: str = "", by: int = 0) -> str:
    """Why an action comes when it does. Empty where there is nothing unusual to say."""
    weapon = weapon or "its attack"
    match why:
        case Reason.USUAL | Reason.MOVE:
            return ""
        case Reason.NO_RETURN:
            return "return blow, turned on another foe"
        case Reason.BY_DICE:
            return "the dice will say who is first"
        case Reason.PARRY:
            return "in force from the start of the round"
        case Reason.SPELL:
            return "readied spell"
        case Reason.FOLLOW_UP:
            return "follow-up"
        case Reason.CLOSING:
            return "too far to attack this round"
        case Reason.DRAW:
            return f"must draw the {weapon} first; no attack this round"
        case Reason.TURNING:
            return "turning is timed as a spell"
        case Reason.LONG_NEW:
            return "Long weapon, new engagement"
        case Reason.LONG_LATER:
            return "Long weapon, later round"
        case Reason.SHORT_NEW:
            return "Short weapon, new engagement"
        case Reason.SHORT_LATER:
            return "Short weapon, later round"
        case Reason.SHORT_BEHIND:
            return "Short weapon, from behind"
        case Reason.SHORT_BUSY:
            return "Short weapon, foe already engaged"
        case Reason.TWO_HANDED:
            return "Two-Handed weapon"
        case Reason.LOADED:
            return "Loaded"
        case Reason.NOCKED:
            return "arrow nocked"
        case Reason.SLOW:
            return "Slow weapon, no longer Loaded"
        case Reason.FAST:
            return "Fast weapon, second shot"
        case Reason.SECOND_SHOT:
            return "second shot"
        case Reason.DICE_OFF:
            return "first by the dice-off"
        case Reason.BEHIND:
            return "first blow: from behind"
        case Reason.FLANK:
            return "first blow: from the flank"
        case Reason.ABOVE:
            return "first blow: from above"
        case Reason.CHARGE:
            return "first blow: charging with the longer weapon"
        case Reason.LOWER:
            return f"first blow: {weapon} is {by} classes lower"
        case Reason.HIGHER:
            return f"first blow: defender's {weapon} is {by} classes higher"
        case Reason.ATTACKER:
            return "first blow: the attacker"
        case Reason.KEPT:
            return "first blow: had it last round"
        case Reason.QUICKER:
            return "first blow: the higher Dexterity"
        case Reason.RETURN:
            return "return blow"
        case Reason.TWICE:
            return f"{weapon} is {by} classes lower: strikes twice"
        case Reason.THRICE:
            return f"{weapon} is {by} classes lower: strikes three times"
        case Reason.LIGHT_PACE:
            return "light weapon: strikes twice"
        case Reason.NORMAL_PACE:
            return "normal weapon: strikes twice"
        case Reason.ALWAYS_FIRST:
            return "it always strikes first"
        case Reason.ALWAYS_LAST:
            return "it always strikes last"
        case Reason.SLOW_LAST:
            return "slow weapon: acts last"
        case Reason.AS_IT_FALLS:
            return "in the same moment as it falls"
        case Reason.BRACED:
            return "braced: strikes as the foe comes on"
        case Reason.RIPOSTE:
            return "riposte"
        case Reason.LIGHTER:
            return f"{weapon} is {by} damage classes lighter: strikes {'twice' if by == 2 else 'three times'}"
        case Reason.HASTE:
            return "hasted: attacks twice"
        case Reason.FREE:
            return "free blow"
        case Reason.COUNTER:
            return f"counter blow: {weapon} is {by} classes lower"
        case _:
            return _unlisted(why)


def obstacle_words(obstacle: Obstacle) -> str:
    """Each follows the actor's name, except the last two, which explain a move."""
    match obstacle:
        case Obstacle.ORDERED:
            return "holds"
        case Obstacle.RECOVERING:
            return "recovers from the last heavy blow"
        case Obstacle.RELOADING:
            return "is still reloading"
        case Obstacle.NO_RETURN:
            return "was struck from behind, and has no return blow"
        case Obstacle.NO_TARGET:
            return "finds no foe to attack"
        case Obstacle.NO_WEAPON:
            return "has no such weapon to hand"
        case Obstacle.NO_TIME:
            return "has no time for a follow-up"
        case Obstacle.NONE_LEFT:
            return "has none left"
        case Obstacle.SET_UPON:
            return "is caught in melee before that can be done"
        case Obstacle.CANNOT_CAST:
            return "is engaged and cannot cast; the spell is kept"
        case Obstacle.SPELL_KEPT:
            return "has no target left; the spell is kept"
        case Obstacle.FRIEND_IN_THE_WAY:
            return "holds back; a friend is in the way"
        case Obstacle.AT_BAY:
            return "turns at bay"
        case Obstacle.CALMED:
            return "takes heart, and stays"
        case Obstacle.SPELL_SPENT:
            return "has already cast that spell"
        case Obstacle.UNABLE:
            return "is no longer able to do what was ordered"
        case Obstacle.HINDERED:
            return "cannot act in this round"
        case Obstacle.SILENCED:
            return "is silenced, and so spends nothing"
        case Obstacle.ENGAGED:
            return "is engaged, and cannot reach that foe"
        case Obstacle.REAR_RANK:
            return "cannot reach the rear rank"
        case Obstacle.FRONTAGE:
            return "finds no room in the front line"
        case Obstacle.UNSEEN:
            return "cannot see the target"
        case Obstacle.FUMBLED:
            return "loses the action to the fumble"
        case Obstacle.NO_WAY_OUT:
            return "has no way out"
        case Obstacle.ALOFT:
            return "cannot reach a foe who is in the air"
        case Obstacle.IN_MELEE:
            return "has no clear shot: the foes are in melee"
        case Obstacle.TOO_NEAR:
            return "has no target beyond the least range"
        case Obstacle.OUT_OF_RANGE:
            return "has no target in range"
        case Obstacle.NOTHING_TO_PARRY_WITH:
            return "has nothing in hand to parry with"
        case Obstacle.TOO_HEAVY_TO_PARRY:
            return "holds too high a class of weapon to parry that one"
        case Obstacle.FOE_FREE:
            return "the foe is engaged with nobody else"
        case Obstacle.TOO_FAR:
            return "too far to get round"
        case _:
            return _unlisted(obstacle)


def tag_words(tag: Tag) -> str:
    """Empty where the rest of the line says it already."""
    match tag:
        case Tag.FREE | Tag.COUNTER | Tag.SPELL | Tag.STRAYED | Tag.BRACED | Tag.OUTRIGHT | Tag.REVIVED:
            return ""
        case Tag.CHARGE:
            return "charge"
        case Tag.FLANK:
            return "from the flank"
        case Tag.BEHIND:
            return "from behind"
        case Tag.DOUBLE:
            return "double damage"
        case Tag.HEAD:
            return "at the bare head"
        case Tag.NATURAL:
            return "natural roll"
        case Tag.AUTOMATIC:
            return "hits automatically"
        case Tag.LETHAL:
            return "a lethal hit"
        case Tag.SPLASH:
            return "caught in the same melee"
        case Tag.IMAGE:
            return "it strikes a mirror image, which vanishes"
        case Tag.BREAKS:
            return "the parrying weapon breaks"
        case Tag.RESISTED:
            return "it takes half from that"
        case Tag.CRITICAL:
            return "critical hit: twice the greatest damage"
        case Tag.FUMBLE:
            return "fumble: the next action is lost"
        case Tag.PHALANX:
            return "from behind a friend"
        case Tag.SAVED:
            return "halved by the save"
        case Tag.IMMUNE:
            return "that cannot harm it"
        case _:
            return _unlisted(tag)


def modifier_words(modifier: Modifier) -> str:
    match modifier:
        case Modifier.SHORT_RANGE | Modifier.LONG_RANGE:
            return "range"
        case Modifier.DEXTERITY:
            return "Dex"
        case Modifier.STRENGTH:
            return "Str"
        case Modifier.WISDOM:
            return "Wis"
        case Modifier.RETREATING:
            return "foe in retreat"
        case Modifier.HALFLING:
            return "halfling"
        case Modifier.MAGIC_WEAPON:
            return "magic"
        case Modifier.FREE_BLOW:
            return "free blow"
        case Modifier.THIEF_FROM_BEHIND:
            return "thief from behind"
        case Modifier.MOUNTED:
            return "mounted"
        case Modifier.AGAINST_A_RIDER:
            return "against a rider"
        case Modifier.PARRY:
            return "parry"
        case Modifier.SHIELD:
            return "shield"
        case Modifier.ONE_TARGET:
            return "one target"
        case Modifier.REFEREE:
            return "referee"
        case _:
            # The amount follows, so a ring of protection +1 needs no plus of its own.
            return re.sub(" [+-][0-9]$", "", _unlisted(modifier))


def check_words(check: Check, faces: tuple[int, ...]) -> str:
    """The numbers of one purpose, with what they are for."""
    match check:
        case Check.DAMAGE_BONUS:
            return f"damage {faces[0]:+d}"
        case Check.HOW_MANY:
            label = "how many"
        case Check.HIT_DICE:
            label = "how many hit dice"
        case Check.EXTRA_DAMAGE:
            label = "extra damage"
        case Check.ROUNDS_AWAY:
            label = "rounds away"
        case Check.HELMET:
            label = "helmet die"
        case Check.IMAGE:
            label = "image die"
        case Check.STRAY:
            label = "stray die"
        case Check.FRIEND:
            label = "friend die"
        case Check.PARTY:
            label = "party die"
        case Check.FOES:
            label = "foes die"
        case _:
            label = _unlisted(check)
    return f"{label}: {faces_words(faces)}"


def faces_words(dice: tuple[int, ...]) -> str:
    return str(dice[0]) if len(dice) == 1 else f"{'+'.join(map(str, dice))} = {sum(dice)}"


def morale_words(cause: MoraleCause) -> str:
    match cause:
        case MoraleCause.FIRST_DEATH:
            return "first death"
        case MoraleCause.HALF_STRENGTH:
            return "half strength"
        case MoraleCause.PARTYS_FIRST_DEATH:
            return "the party's first death"
        case MoraleCause.PARTYS_HALF_STRENGTH:
            return "the party is at half strength"
        case MoraleCause.REFEREE:
            return "called for by the referee"
        case _:
            return _unlisted(cause)


def move_words(to: Where, feet: int, target: str) -> str:
    match to:
        case "front":
            return "steps up"
        case "rear":
            return "drops to the rear"
        case "back":
            return f"falls back {feet} ft"
        case "closer":
            return f"closes {feet} ft on {target}"
        case "flank":
            return f"flanks {target}"
        case "behind":
            return f"gets behind {target}"


def spell_words(outcome: SpellOutcome) -> str:
    match outcome:
        case "cast":
            return ""
        case "disrupted":
            return "hit, or failed a save, before it was cast"
        case "spoiled":
            return "spoiled by damage taken this round"
        case "no effect":
            return "no effect"
        case "referee":
            return "the referee will say what it does"


def ending_words(winner: Winner) -> str:
    match winner:
        case "party":
            return "The fight is over: the party wins."
        case "foes":
            return "The fight is over: the party is defeated."
        case "draw":
            return "The fight is over: neither side can fight on."
        case "ended":
            return "The referee ends the fight."
        case "peace":
            return "The encounter ends in peace."


def resistance_words(resistance: Resistance) -> str:
    match resistance:
        case Resistance.NOT_A_PERSON:
            return "it works only on persons"
        case Resistance.TOO_STRONG:
            return "the target has too many hit dice"
        case Resistance.WRONG_SORT:
            return "it does not work on that sort of creature"
        case Resistance.NOTHING_TO_DO:
            return "there is nothing for it to work on"
        case Resistance.NO_USE:
            return "it has no use in a fight"
        case Resistance.NOBODY:
            return "nobody is within its reach"
        case Resistance.IMMUNE:
            return "the target is immune"
        case Resistance.NOT_HEALED:
            return "something that ails the target must be cured first"
        case _:
            return _unlisted(resistance)


def attitude_words(attitude: Attitude) -> str:
    match attitude:
        case Attitude.ATTACKS:
            return "they attack at once"
        case Attitude.HOSTILE:
            return "hostile, and may attack"
        case Attitude.UNCERTAIN:
            return "uncertain, and will hear an offer"
        case Attitude.WILLING:
            return "willing to deal"
        case Attitude.FRIENDLY:
            return "friendly, and eager to help"
        case _:
            return _unlisted(attitude)
