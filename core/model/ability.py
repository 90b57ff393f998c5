"""A spell, a monster's power or an item's effect, as typed parts: when, whom, the save, and what happens."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from core.model.creatures import Calling, HitDice, SaveKind, Score, Trait

TURN = 10
"""Rounds in a turn."""

Source = Literal[
    "own",  # a power
    "spell",  # on a sheet, it is what the spell of its name does for that caster
    "item",  # the same for an item
    "worn",  # copied from the table of items for the length of a fight
    "hazard",
]
When = Literal[
    "action",  # its owner casts or uses it
    "hit",  # a blow of its owner's hits, and does not kill
    "several hits",  # enough of its owner's attacks hit one victim in a round
    "attacking",  # its owner has made its attacks, hit or miss
    "struck",  # a blow hits its owner
    "gaze",  # as the round ends, on those who face its owner and can see
    "each round",  # as the round ends
    "first action",  # once a fight, when its owner first acts or waits in sight
    "death",
    "always",
]
Aim = Literal[
    "self",
    "victim",  # the other party to the blow
    "friend",  # one, standing or not, who is in range or as near as a foe must be for a blow; or else its owner
    "friends",  # all of its owner's side who are not down
    "foe",
    "foes",  # some near the first, as the fields of `Whom` say
    "all foes",
    "engaged",  # all who are engaged with its owner
    "around",  # everyone else in range, friends too
    "area",  # whoever stands in a `shape`, friends too
    # The rest are for hazards.
    "party",
    "monsters",
    "everyone",
]
AT_A_FOE: tuple[Aim, ...] = ("foe", "foes", "area")
AT_FRIENDS: tuple[Aim, ...] = ("self", "friend", "friends")
Shape = Literal["cone", "line", "blast"]
DamageType = Literal["fire", "cold", "lightning", "acid", "poison", "gas"]
Harm = Literal["weapons", "ordinary weapons", "missiles", "silver", "magic", "spells", "everything"]
"""What else damage can be, for a defence. `missiles` are ordinary ones; `magic` is a spell or a magic weapon."""
RollName = Literal["attack", "damage", "save", "morale", "ac", "surprise", "be hit", "be struck", "be shot"]
"""A higher number is better for `ac`. The last three are any attack on a combatant, only a blow, and only a shot."""
KnackName = Literal[
    "strikes first", "strikes last", "double damage on a charge", "loses attacks as it is hurt"
]
MELEE = "melee"
"""What a bonus to hit or to damage is `against`, if it is only for blows."""
SPELLS_WORD, DRAIN_WORD = "spells", "drain"
"""What one can be immune to, besides a kind of damage or a condition."""


@dataclass(frozen=True, slots=True)
class Band:
    """`how_many` creatures of up to `most` hit dice."""

    most: HitDice
    how_many: str
    by_hit_dice: bool = False  # `how_many` is the sum of their hit dice, and the weakest are taken first


@dataclass(frozen=True, slots=True)
class Whom:
    """Whom an ability is aimed at, and whom of those it can affect."""

    aim: Aim = "self"
    persons_only: bool = False  # characters and humanoids, and not the undead
    # Each of these words is a sort of creature: a trait, a class, `caster`, a condition, or a word of a monster's name.
    only: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    spares: tuple[Calling, ...] = ()
    most: HitDice | None = None  # it does nothing to one who has more
    range: int = 0  # in feet, from its owner to the first target; 0 is any
    touch: bool = False  # its owner steps up to the target, and must hit one who is a foe
    shots: int = 0  # it is so many shots, each of which must hit
    to_hit: int = 0  # added to the roll of a touch or a shot
    shot_as: str | None = None  # the weapon whose ranges and table those shots use
    shape: Shape | None = None
    feet: int = 0  # an area's length or width; for `foes`, how far they may be from the first

    # For the aim `foes`, one of these says how many.
    named_only: bool = False  # those whom the order names
    how_many: str = ""  # dice
    hit_dice: str = ""  # dice for the sum of their hit dice; the weakest are taken first
    bands: tuple[Band, ...] = ()  # the first target's band sets the dice and the limit


@dataclass(frozen=True, slots=True)
class SavingThrow:
    """Whoever makes it escapes the ability, except for half of its damage if it `halves`."""

    against: SaveKind
    bonus: int = 0
    halves: bool = False
    alone: int | None = None  # if given, a spell for several may be cast at just one, who adds this instead


@dataclass(frozen=True, slots=True)
class Lasting:
    """How long something lasts: so many `rounds` or `turns`, as dice, or else until it is lifted."""

    rounds: str = ""
    turns: str = ""
    until_down: bool = False  # it ends when whoever caused it is down
    rounds_for: tuple[tuple[Trait, int], ...] = ()  # other durations, for those who have these traits
    per_level: int = 0  # so many more rounds or turns for each level of whoever caused it
    for_good: bool = False  # a condition goes on the sheet, and so outlasts the fight


@dataclass(frozen=True, slots=True)
class Damage:
    """The dice are rolled once for all who are caught. With no dice, it is as much as its owner has hit points."""

    dice: str
    type: DamageType | None = None
    each_round: Lasting | None = None  # in place of once; it always ends when whoever caused it is down
    per_level: bool = False  # the dice are for each level or hit die of its owner
    kind: Literal["damage"] = "damage"
    more: tuple[int, int] | None = None  # the dice are rolled so many more times after every so many levels


@dataclass(frozen=True, slots=True)
class Healing:
    """Hit points regained, up to the maximum."""

    dice: str
    unless: tuple[DamageType, ...] = ()  # it does not restore damage of these types
    kind: Literal["healing"] = "healing"


@dataclass(frozen=True, slots=True)
class Kill:
    """The target dies."""

    kind: Literal["kill"] = "kill"


@dataclass(frozen=True, slots=True)
class Inflict:
    """The target gains a condition."""

    condition: str
    lasting: Lasting = Lasting()
    kind: Literal["condition"] = "condition"


@dataclass(frozen=True, slots=True)
class Modify:
    """A bonus or penalty to the target's rolls of one kind. One that is `always` in force is on its owner's."""

    roll: RollName
    amount: int
    lasting: Lasting = Lasting()
    against: tuple[str, ...] = ()  # only against these sorts of creature or kinds of save, or in `MELEE`
    kind: Literal["modifier"] = "modifier"


@dataclass(frozen=True, slots=True)
class Knack:
    """A way of fighting that is always in force."""

    name: KnackName
    kind: Literal["knack"] = "knack"


@dataclass(frozen=True, slots=True)
class Lift:
    """The target loses a condition."""

    condition: str
    kind: Literal["lift"] = "lift"


@dataclass(frozen=True, slots=True)
class Dispel:
    """All that spells have left on the target ends."""

    kind: Literal["dispel"] = "dispel"


@dataclass(frozen=True, slots=True)
class Revive:
    """One who died of poison within the last turn lives again. After `any_death`, one does with 1 hit point."""

    any_death: bool = False
    kind: Literal["revive"] = "revive"


@dataclass(frozen=True, slots=True)
class Sap:
    """The target loses points of a score, for good unless a time is given, and dies if it has none left."""

    score: Score
    points: str
    lasting: Lasting = Lasting()
    kind: Literal["sap"] = "sap"


@dataclass(frozen=True, slots=True)
class Ruin:
    """The target's armour, or the weapon in its hand, is destroyed. A magic one loses a plus instead."""

    gear: Literal["armour", "weapon"]
    metal_only: bool = False
    kind: Literal["ruin"] = "ruin"


@dataclass(frozen=True, slots=True)
class Summon:
    """Monsters of the bestiary join its owner's side."""

    how_many: str
    monster: str
    rounds_away: str = ""  # dice; they join so many of their moves behind its owner
    kind: Literal["summon"] = "summon"


@dataclass(frozen=True, slots=True)
class Split:
    """Smaller copies of its owner join the fight: beside it, or `wholly` in its place."""

    how_many: str
    hit_dice: int
    damage: str
    wholly: bool = False
    kind: Literal["split"] = "split"


@dataclass(frozen=True, slots=True)
class Nothing:
    """It is spent and reported, and has no use in a fight."""

    kind: Literal["nothing"] = "nothing"


@dataclass(frozen=True, slots=True)
class Drain:
    """The target loses levels or hit dice for good, with their hit points, and dies if it has none left."""

    levels: int
    kind: Literal["drain"] = "drain"


@dataclass(frozen=True, slots=True)
class Attach:
    """Its owner holds on to the target, and makes no more attacks until either is down."""

    kind: Literal["attach"] = "attach"


@dataclass(frozen=True, slots=True)
class Images:
    """The target gains so many false images, which draw attacks."""

    dice: str
    kind: Literal["images"] = "images"


@dataclass(frozen=True, slots=True)
class AskReferee:
    """The ability's `text` is put to the referee."""

    kind: Literal["referee"] = "referee"


Result = Annotated[
    Damage | Healing | Kill | Inflict | Modify | Knack | Lift | Dispel | Revive | Drain | Sap | Ruin
    | Attach | Images | Summon | Split | Nothing | AskReferee,
    Field(discriminator="kind"),
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Defence:
    """Its owner is `immune` to these things, takes `half` damage from them, or is harmed `only` by them."""

    how: Literal["immune", "half", "only"]
    to: tuple[str, ...]  # each a `DamageType` or a `Harm`; for `immune`, also conditions and `drain`


@dataclass(frozen=True)  # no slots, so that it can remember the answers that every round asks of it
class Ability:
    """Something that a combatant can do or withstand. It is a row of a table, or is read from a line."""

    name: str = ""
    when: When = "action"
    strike: str | None = None  # on a hit: only the attack of this name carries it
    hits: int = 0  # for several hits: how many; 0 is all of that name
    least_roll: int = 0  # on a hit: only if the dice show this much
    margin: int = 0  # on a hit: only if the roll is this much more than was needed
    uses: int = 0  # how often in a fight; 0 is at will
    charges: int = 0  # an item that is used up has so many when it is new
    every: int = 0  # for an action: the rounds from one use to the next
    chance: tuple[int, int] | None = None  # it happens on so much or less, on a die of so many sides
    once_each: bool = False  # nobody meets a power of this name twice in a fight
    by_voice: bool = False  # the silenced cannot use it
    source: Source = "own"
    level: int = 0  # a spell's
    whom: Whom = Whom()
    save: SavingThrow | None = None
    what: tuple[Result, ...] = ()
    harmed_only_by: Literal["silver", "magic"] | None = None  # magic also harms one who needs silver
    defence: Defence | None = None
    text: str = ""  # the referee's own words for it

    @cached_property
    def result_types(self) -> frozenset[type[Result]]:
        """The classes of what it does."""
        return frozenset(map(type, self.what))

    @cached_property
    def damage_type(self) -> DamageType | None:
        """That of its first damage."""
        return next((each.type for each in self.what if isinstance(each, Damage)), None)

    @cached_property
    def needs_referee(self) -> bool:
        """Whether playing it puts a question to the referee."""
        return AskReferee in self.result_types

    @property
    def is_played(self) -> bool:
        """Whether the rules play it, as they do not play a note or a question for the referee."""
        return bool(self.what or self.harmed_only_by or self.defence) and not self.needs_referee

    @cached_property
    def is_poison(self) -> bool:
        """Whether it is saved against as poison. A spell with that save is a death ray instead."""
        return self.save is not None and self.save.against == "poison" and self.source != "spell"

    @cached_property
    def works_as_a_spell(self) -> bool:
        """Whether it is a spell, or comes from a wand, a staff or a rod and needs no touch."""
        is_a_wand = self.source == "item" and self.name.startswith(("wand ", "staff ", "rod "))
        return self.source == "spell" or (is_a_wand and not self.whom.touch)

    @cached_property
    def revives(self) -> bool:
        return Revive in self.result_types

    @cached_property
    def heals(self) -> bool:
        """Whether it restores hit points."""
        return Healing in self.result_types

    @property
    def kind(self) -> str:
        """The same as `name`."""
        return self.name

    @property
    def amount(self) -> int:
        """The bonus to its save, or else the fixed number of hit points that it heals."""
        if self.save:
            return self.save.bonus
        fixed = (each.dice for each in self.what if isinstance(each, Healing) and each.dice.isdecimal())
        return int(next(fixed, 0))

    @property
    def spares(self) -> tuple[Calling, ...]:
        """The classes that it does nothing to."""
        return self.whom.spares

    def __str__(self) -> str:
        parts = (self.name, self.amount, self.text, self.strike, ", ".join(self.spares))
        return " ".join(str(part) for part in parts if part)
