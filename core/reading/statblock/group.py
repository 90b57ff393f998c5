"""What a text says about monsters, and the limits on it. `None` is "not said"."""

from dataclasses import dataclass, field, fields, replace

from core.model.ability import Ability
from core.model.creatures import HitDice, SaveKind, Trait
from core.model.sheet import Strike
from core.model.weapons import Arm
from core.reading.character.items import find_armour
from core.reading.distance import End
from core.reading.prose.spells import RandomSpells

MAX_TEXT = 20_000
MAX_PIECES = 2500  # fields, names and sentences
MAX_PHRASES = 1000  # those with no label cost the most to read; a full page of a book has up to 850

MAX_HIT_DICE = 100
MAX_DAMAGE = 999
MAX_MOVE = 3000
MAX_SUPPLY = 999
MAX_CARRIED = 40  # weapons, spells or powers


@dataclass(frozen=True, slots=True)
class Group:
    """So many monsters of one kind."""

    name: str  # singular; empty for a block with no heading
    count: int | str | None = None  # a number, or dice as written
    like: str | None = None  # the monster whose numbers it has, if that is not its name
    ac: int | None = None  # descending
    doubtful_ac: bool = False
    hd: HitDice | None = None
    hd_most: int | None = None  # the far end of "HD 7-9"
    hp: tuple[int, ...] = ()
    hp_dice: str | None = None
    dex: tuple[int, ...] = ()
    attacks: tuple[Strike, ...] | None = None
    counted_attacks: bool = False  # the text says how many, and not only what damage
    by_weapon: bool = False
    move: int | None = None  # feet a turn
    morale: int | None = None
    thac0: int | None = None
    saves: dict[SaveKind, int] = field(default_factory=dict)
    weapons: tuple[Arm, ...] = ()
    weapon_damages: dict[str, str] = field(default_factory=dict)  # as written, by the kind of weapon
    weapon_bonus: int = 0  # of "by weapon + 2"
    supplies: dict[str, int] = field(default_factory=dict)
    spells: tuple[str, ...] = ()
    random_spells: RandomSpells | None = None
    items: dict[str, int] = field(default_factory=dict)  # magic ones, with their number or charges
    powers: tuple[Ability, ...] = ()
    whole_entry: bool = False  # a book's, which describes whatever powers it has
    traits: tuple[Trait, ...] = ()
    classed: bool = False  # it has a class or a level
    no_person: bool = False  # whatever it carries
    stars: int = 0
    shield: bool = False
    bareheaded: bool = False
    armour: str | None = None
    distance: int | None = None
    distance_dice: str | None = None  # feet, in the place of `distance`
    end: End | None = None  # of the party, at which it comes
    bystander: bool = False
    company: bool = False  # it stands with the group before it
    rear: bool | None = None
    above: bool = False
    mounted: bool = False
    hidden: bool = False
    asleep: bool = False
    alias: str | None = None
    remarks: tuple[str, ...] = ()  # how anything open to two readings was taken

    @property
    def has_numbers(self) -> bool:
        return self.ac is not None or self.attacks is not None or bool(self.hd or self.hp or self.hp_dice)

    @property
    def is_whole(self) -> bool:
        """Whether it has an armour class and hit dice of its own, as any printed stat line does."""
        return self.ac is not None and self.hd is not None


_UNSAID = Group("")


def ac_by_armour(group: Group) -> int | None:
    """What its armour and any shield are worth, if it wears armour."""
    worn = find_armour(group.armour) if group.armour else None
    return worn.ac - group.shield if worn else None


def overlay(top: Group, base: Group) -> Group:
    """What `top` says, and for all else what `base` says. It has the traits of both."""
    said = {
        f.name: getattr(top, f.name) for f in fields(top) if getattr(top, f.name) != getattr(_UNSAID, f.name)
    }
    if top.hd or top.hp or top.hp_dice:
        base = replace(base, hp=(), hp_dice=None, hd_most=None if top.hd else base.hd_most)
    if base.ac is not None and (worn := ac_by_armour(top)) is not None and worn < base.ac:
        base = replace(base, ac=None)
    if top.distance is not None or top.distance_dice:
        base = replace(base, distance=None, distance_dice=None)
    return replace(replace(base, **said), traits=tuple(dict.fromkeys(top.traits + base.traits)))


def beside(group: Group, other: Group) -> Group:
    """The group where the other is, and as hidden, unless it has a place of its own."""
    if group.distance is not None or group.distance_dice or group.end:
        return group
    end = None if other.end == "both" else other.end
    return replace(group, distance=other.distance, end=end, hidden=group.hidden or other.hidden)


@dataclass(frozen=True, slots=True)
class Reading:
    groups: tuple[Group, ...]
    unread: tuple[str, ...] = ()

    @property
    def doubtful_ac(self) -> bool:
        """Whether some bare armour class could be of either kind."""
        return any(group.doubtful_ac for group in self.groups)
