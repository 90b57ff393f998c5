"""The codes by which events say why and how something happened. `bot.render.wording` has their words.

A code's value is stored and is printed by `--json`, so it never changes once it is released.
"""

from enum import StrEnum
from typing import Self, cast

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema


class Code(StrEnum):
    """A code is stored as any text, so adding one does not change a format."""

    @classmethod
    def of(cls, text: str) -> Self:
        """The code with this value. Other text, from a data file or a later release, stands for itself."""
        return cast(Self, cls._value2member_map_.get(text, text))

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(cls.of, core_schema.str_schema())

    def __repr__(self) -> str:
        return repr(self.value)


class Reason(Code):
    """Why an action comes when it does."""

    USUAL = "usual"
    MOVE = "move"
    PARRY = "parry"
    SPELL = "spell"
    FOLLOW_UP = "follow-up"
    CLOSING = "closing"
    DRAW = "draw"
    TURNING = "turning"
    BY_DICE = "by-dice"  # only in a forecast
    ALWAYS_FIRST = "always-first"
    ALWAYS_LAST = "always-last"

    # Phenster's priority
    LONG_NEW = "long-new"
    LONG_LATER = "long-later"
    SHORT_NEW = "short-new"
    SHORT_LATER = "short-later"
    SHORT_BEHIND = "short-behind"
    SHORT_BUSY = "short-busy"
    TWO_HANDED = "two-handed"
    LOADED = "loaded"
    NOCKED = "nocked"
    SLOW = "slow"
    FAST = "fast"
    # Holmes's order
    SECOND_SHOT = "second-shot"
    DICE_OFF = "dice-off"
    # Chainmail's first blow
    BEHIND = "behind"
    FLANK = "flank"
    ABOVE = "above"
    CHARGE = "charge"
    LOWER = "lower"
    HIGHER = "higher"
    ATTACKER = "attacker"
    KEPT = "kept"
    QUICKER = "quicker"
    RETURN = "return"
    NO_RETURN = "no-return"
    # Initiative by sides
    SLOW_LAST = "slow-last"
    AS_IT_FALLS = "as-it-falls"
    # Further blows
    TWICE = "twice"
    THRICE = "thrice"
    LIGHT_PACE = "light-pace"
    NORMAL_PACE = "normal-pace"
    FREE = "free"
    COUNTER = "counter"
    HASTE = "haste"
    RIPOSTE = "riposte"
    LIGHTER = "lighter"
    BRACED = "braced"


class Obstacle(Code):
    """Why somebody does nothing, or less than the order said."""

    ORDERED = "ordered"
    RECOVERING = "recovering"
    RELOADING = "reloading"
    NO_RETURN = "no-return"
    NO_TARGET = "no target"
    NO_WEAPON = "no weapon"
    NO_TIME = "no time"
    NONE_LEFT = "none left"
    SET_UPON = "set upon"
    CANNOT_CAST = "cannot cast"
    SPELL_KEPT = "spell kept"
    FRIEND_IN_THE_WAY = "friend in the way"
    AT_BAY = "at bay"
    CALMED = "calmed"
    SPELL_SPENT = "spell spent"
    UNABLE = "unable"
    HINDERED = "hindered"
    SILENCED = "silenced"
    ENGAGED = "engaged"
    REAR_RANK = "rear rank"
    FRONTAGE = "frontage"
    UNSEEN = "unseen"
    ALOFT = "aloft"
    FUMBLED = "fumbled"
    NO_WAY_OUT = "no way out"
    IN_MELEE = "in melee"
    TOO_NEAR = "too near"
    OUT_OF_RANGE = "out of range"
    NOTHING_TO_PARRY_WITH = "nothing to parry with"
    TOO_HEAVY_TO_PARRY = "too heavy to parry"
    FOE_FREE = "foe free"
    TOO_FAR = "too far"


class Tag(Code):
    """A rule that bore on a blow, a shot or other damage."""

    CHARGE = "charge"
    FLANK = "flank"
    BEHIND = "behind"
    DOUBLE = "double"
    FREE = "free"
    COUNTER = "counter"
    SPELL = "spell"
    HEAD = "head"
    NATURAL = "natural"
    AUTOMATIC = "automatic"
    LETHAL = "lethal"
    STRAYED = "strayed"
    SPLASH = "splash"
    IMAGE = "image"
    BREAKS = "breaks"
    IMMUNE = "immune"
    RESISTED = "resisted"
    SAVED = "saved"
    CRITICAL = "critical"
    FUMBLE = "fumble"
    PHALANX = "phalanx"
    BRACED = "braced"
    OUTRIGHT = "outright"  # the damage is all its hit points, since it was to die
    REVIVED = "revived"


class Modifier(Code):
    """What changes a roll. A condition or an ability gives its own label instead."""

    SHORT_RANGE = "short range"
    LONG_RANGE = "long range"
    DEXTERITY = "Dexterity"
    STRENGTH = "Strength"
    WISDOM = "Wisdom"
    RETREATING = "retreating"
    HALFLING = "halfling"
    MAGIC_WEAPON = "magic weapon"
    FREE_BLOW = "free blow"
    THIEF_FROM_BEHIND = "thief from behind"
    MOUNTED = "mounted"
    AGAINST_A_RIDER = "against a rider"
    PARRY = "parry"
    SHIELD = "shield"
    ONE_TARGET = "one target"
    REFEREE = "referee"


class Check(Code):
    """What a number beside the main roll is for."""

    HELMET = "helmet"
    IMAGE = "image"
    STRAY = "stray"
    FRIEND = "friend"
    HOW_MANY = "how many"
    HIT_DICE = "hit dice"  # the die for how many, where it counts hit dice
    ROUNDS_AWAY = "rounds away"
    PARTY = "party"  # a side's die for surprise or initiative
    FOES = "foes"
    EXTRA_DAMAGE = "extra damage"
    DAMAGE_BONUS = "referee"  # not a die


def purpose_of(check: Check) -> str:
    """What its die is rolled for, which decides the face that a seed gives."""
    return str(Check.HOW_MANY if check is Check.HIT_DICE else check)


class Resistance(Code):
    """Why an ability does nothing to somebody."""

    NOT_A_PERSON = "not a person"
    TOO_STRONG = "too strong"
    WRONG_SORT = "wrong sort"
    NOTHING_TO_DO = "nothing to do"  # it has nothing to lift or destroy, or has the condition already
    NO_USE = "no use"  # in a fight, to anybody
    NOBODY = "nobody"  # is within its reach
    IMMUNE = "immune"
    NOT_HEALED = "not healed"  # a condition bars all healing


class MoraleCause(Code):
    """What makes monsters or hirelings test their morale."""

    FIRST_DEATH = "first death"
    HALF_STRENGTH = "half strength"
    PARTYS_FIRST_DEATH = "party's first death"
    PARTYS_HALF_STRENGTH = "party's half strength"
    REFEREE = "referee"


class Attitude(Code):
    """The result of a reaction roll, from the worst."""

    ATTACKS = "attacks"
    HOSTILE = "hostile"
    UNCERTAIN = "uncertain"
    WILLING = "willing"
    FRIENDLY = "friendly"


class Placing(Code):
    """The `stat` of a referee's change that anyone can see. Any other is a field of the sheet, or an option."""

    SIDE = "side"
    POSITION = "position"
    IN_HAND = "in hand"
    REAR = "rear"
    RANK = "rank"
    ABOVE = "above"
    MOUNTED = "mounted"


Modifiers = tuple[tuple[Modifier, int], ...]
Checks = tuple[tuple[Check, int], ...]
