"""What is written down about a character or a monster. A sheet outlives any one fight."""

from dataclasses import dataclass, field, fields
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from core.model.ability import Ability
from core.model.creatures import Calling, HitDice, SaveKind, Score, Trait
from core.model.status import Status
from core.model.weapons import Arm, Armoury

Side = Literal["party", "foes"]
SIDES: tuple[Side, ...] = ("party", "foes")
ShieldSize = Literal["buckler", "small", "medium", "large"]
Supply = Literal["arrows", "quarrels", "stones", "missiles", "oil", "holy water", "healing potion"]

MAX_COMBATANTS = 300
MAX_ATTACKS = 24
MAX_HP = 9999
MAX_XP = MAX_GOLD = 99_999_999
MAX_DISTANCE = 5000
UNARMOURED_AC = 9
UNARMOURED_MOVE = 20
AC_RANGE = range(-20, 21)
DEX_RANGE = range(1, 26)


_dice_of_a_level = lru_cache(maxsize=64)(HitDice)


@dataclass(frozen=True, slots=True)
class Strike:
    """One of a monster's attacks. Its name may be empty."""

    name: str = ""
    damage: str = ""  # dice, or `0`; empty only while a stat line that does not say is being read


@dataclass(frozen=True, slots=True)
class Sheet:
    """The numbers and gear of a character, who has a `calling`, or of a monster, which has `hd` instead."""

    name: str
    hp: int
    max_hp: int
    ac: int  # descending, with the shield if there is one
    dex: int
    move: int  # feet a round
    calling: Calling | None = None
    level: int = 1
    hd: HitDice | None = None
    thac0: int | None = None
    weapons: tuple[Arm, ...] = ()  # the first starts in hand; two daggers are two entries
    weapon_damage: str | None = None  # a monster's stat-line damage, dealt with any weapon that it names
    routine: tuple[Strike, ...] = ()  # claws and bites, used when no weapon is in hand
    armour: str | None = None  # as the player wrote it; only `ac` counts
    shield: ShieldSize | None = None
    bareheaded: bool = False
    spells: tuple[str, ...] = ()  # one entry for each slot still filled, in lower case
    spent: tuple[str, ...] = ()  # cast since the last rest
    supplies: dict[str, int] = field(default_factory=dict)  # by `Supply`; unlisted ammunition is not counted
    morale: int | None = None
    traits: tuple[Trait, ...] = ()
    powers: tuple[Ability, ...] = ()
    abilities: int = 0  # special abilities, for experience
    scores: dict[str, int] = field(default_factory=dict)  # str, int, wis, con, cha
    hireling: bool = False
    notes: tuple[str, ...] = ()  # other gear and remarks, kept and not played
    conditions: tuple[str, ...] = ()  # those that outlast a fight
    items: dict[str, int] = field(default_factory=dict)  # magic items, each with its number or its charges
    xp: int | None = None  # `None` is the least for its level
    gold: int = 0
    known: tuple[str, ...] = ()  # the spells of its book. `spells` and `spent` together are those prepared
    weapon_damages: dict[str, str] = field(default_factory=dict)  # by kind of weapon, before `weapon_damage`
    # These count only under options of the 1981 rules:
    turn_move: int | None = None  # feet a turn, if `move` was worked out from that
    ac_before_dex: bool = False  # `ac` was worked out from its armour, and not written
    saves: dict[SaveKind, int] = field(default_factory=dict)  # a monster's, if they are given

    def damage_with(self, arm: Arm) -> str | None:
        """The dice that a monster's stat line gives this weapon. Any magical bonus is added to them."""
        return self.weapon_damages.get(arm.kind) or self.weapon_damage

    def score(self, name: Score) -> int | None:
        """An ability score, if the sheet gives it."""
        return self.dex if name == "dex" else self.scores.get(name)

    @property
    def hit_dice(self) -> HitDice:
        """A character counts a die for each level."""
        return self.hd or _dice_of_a_level(self.level)

    @property
    def is_person(self) -> bool:
        """Whether spells that work only on persons work on it."""
        return bool(self.calling or "humanoid" in self.traits) and "undead" not in self.traits

    @property
    def is_noncombatant(self) -> bool:
        """One who is marked so, or a hireling or normal man who has nothing to fight with."""
        if "non-combatant" in self.traits:
            return True
        armed = self.weapons or self.routine or self.spells or self.powers or self.items
        return not armed and (self.hireling or self.calling == "normal man")


_FIELDS = [each.name for each in fields(Sheet)]
_VALUES = attrgetter(*_FIELDS)
_SETTERS = {name: getattr(Sheet, name).__set__ for name in _FIELDS}


def revised(sheet: Sheet, **changes: object) -> Sheet:
    """Does what `dataclasses.replace` does in a third of the time, which tells in a simulated fight with spells."""
    twin = object.__new__(Sheet)
    for setter, value in zip(_SETTERS.values(), _VALUES(sheet), strict=True):
        setter(twin, value)
    for name, value in changes.items():
        _SETTERS[name](twin, value)
    return twin


@dataclass(frozen=True, slots=True)
class Recruit:
    """A sheet about to enter a fight, and where. Monsters of one name are numbered as they join."""

    sheet: Sheet
    side: Side = "foes"
    distance: int | None = None
    rear: bool | None = None
    above: bool = False
    mounted: bool = False
    hidden: bool = False
    alias: str | None = None  # what players see in place of the name
    kind: str = ""  # what it is one of, if that is not its sheet's name
    rank: int = 0  # in the order of march, from 1; 0 if none is given
    hand: Arm | None = None  # in place of the first weapon on its sheet
    behind: bool = False  # a foe who comes at the party's last rank
    bystander: bool = False
    statuses: tuple[
        Status, ...
    ] = ()  # left by spells cast before the fight; their rounds count from its joining


PART_OF = {"ac_before_dex": "ac", "turn_move": "move"}
"""The fields that only say how another was written. They change with it, and are not reported."""


def changed_stats(before: Sheet, after: Sheet) -> tuple[str, ...]:
    changed = {name for name in _FIELDS if getattr(before, name) != getattr(after, name)}
    changed |= {whole for part, whole in PART_OF.items() if part in changed}
    return tuple(name for name in _FIELDS if name in changed)


def move_for_ac(ac: int, *, character: bool) -> int:
    """The move of someone of whom only the armour class is known."""
    return 20 if character and ac > 5 else 10


def move_for_turn(feet_per_turn: int) -> int:
    """A monster's move in a round: a twelfth of a turn's, rounded up to 10 ft."""
    return -(-feet_per_turn // 120) * 10


def shield_for_ac(ac: int, arms: tuple[Arm, ...], weapons: Armoury) -> ShieldSize | None:
    """A character's even AC includes a shield, unless the weapon first in hand leaves no arm for one."""
    return "medium" if ac % 2 == 0 and not (arms and weapons[arms[0].kind].two_handed) else None
