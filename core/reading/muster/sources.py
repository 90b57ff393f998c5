"""Fills the gaps in a group: from the server's saved monsters, then the bestiary, then stated defaults."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from core import dice
from core.common.errors import Malformed, Refusal
from core.model.ability import Ability
from core.model.creatures import HitDice, SaveKind
from core.model.rules import Edition
from core.model.sheet import MAX_ATTACKS, MAX_HP, UNARMOURED_AC
from core.model.weapons import Armoury
from core.reading.arms import find_arm
from core.reading.monsters import Group, read_monsters
from core.reading.muster.merging import merge_attacks, merge_powers, over_saved, replaces
from core.reading.muster.variants import Variant, is_a_leader, variants_of
from core.reading.powers import is_the_same, only_names
from core.reading.statblock.group import MAX_HIT_DICE, ac_by_armour, beside
from core.tables.abilities import powers_of
from core.tables.bestiary import Certainty, Monster, Stat, find_monster, name_key, near_misses
from core.tables.language import read_ability
from core.tables.notation import Notation

_SHARED_WITH_A_LEADER = (
    "ac", "hd", "hd_most", "attacks", "counted_attacks", "by_weapon", "move", "morale", "thac0", "saves",
    "weapons", "weapon_damages", "weapon_bonus", "armour", "shield", "powers", "traits", "no_person", "alias",
)  # fmt: skip


@dataclass(slots=True)
class Profile:
    """A group, with where each part of it came from."""

    group: Group
    said: Group = field(default_factory=lambda: Group(""))  # by the text alone
    abilities: int = 0
    saves: dict[SaveKind, int] = field(default_factory=dict)  # the bestiary's, if not by hit dice
    counted: bool = False  # `abilities` stands even if it is 0, as the 1981 rules count them
    hp_a_die: int | None = None  # if they are not rolled
    saved: bool = False
    borrowed: list[str] = field(default_factory=list)  # from the bestiary
    not_borrowed: list[Ability] = field(default_factory=list)
    certainty: dict[Stat, Certainty] = field(default_factory=dict)
    of_1981: tuple[Ability, ...] = ()  # the bestiary's powers that have the numbers of those rules
    assumed: list[str] = field(default_factory=list)
    rolled: list[str] = field(default_factory=list)


class SavedMonsters:
    """A server's own monsters. Of two names that match alike, the first is found."""

    def __init__(self, lines: Mapping[str, str]) -> None:
        self.names = list(lines)
        self._by_key = {name_key(name): (name, lines[name]) for name in reversed(self.names)}

    def find(self, name: str) -> tuple[str, str] | None:
        """Its name as it was saved, and its stat line."""
        return self._by_key.get(name_key(name))


def complete(
    group: Group, saved: SavedMonsters, weapons: Armoury, notation: Notation, followers: Profile | None
) -> Profile:
    """`followers` are those whom it leads, if its name says that it is a leader."""
    profile, rules = Profile(group, said=group), notation.rules
    if followers and _leads(group, followers, saved):
        profile.group = _as_one_of(group, followers)
    variant, own = _find_kind(profile.group, saved, rules.monsters)
    monster = _take_kind(profile, variant, own, weapons, notation) if variant else None
    if group.like and not (variant and variant.kind != group.name):
        profile.assumed.append(f"nothing from “{group.like}”, which is no known monster")
    group = profile.group
    if group.bystander and not (group.has_numbers or monster):
        monster = find_monster("normal man", rules.monsters)
        profile.assumed.append("a normal man, as a bystander with no numbers")
    _wear_armour(profile, monster, notation)
    if monster:
        profile.counted = rules.monsters == "1981" and monster.of_1981 and not group.powers
        _borrow(profile, monster)
    elif not group.has_numbers:
        raise Malformed(
            f"There is no monster called “{group.like or group.name}” in the bestiary. Check the name, "
            f"or give its numbers: {group.name} (AC 7, HD 1, D 1-6), or {group.name} (as orc).",
            near_misses(group.like or group.name, saved.names),
        )
    if variant and variant.leads:
        _toughen(profile)
    _assume(profile, notation)
    armed = profile.group.weapons or profile.group.classed
    if armed and not (
        monster or profile.group.no_person or {"undead", "humanoid"} & set(profile.group.traits)
    ):
        profile.group = replace(profile.group, traits=(*profile.group.traits, "humanoid"))
        profile.assumed.append("a person, for charm and hold; if it is none, add “not a person”")
    return profile


def _leads(group: Group, followers: Profile, saved: SavedMonsters) -> bool:
    is_its_own = group.like or group.classed or group.is_whole or saved.find(group.name)
    return not is_its_own and is_a_leader(group, of_persons="humanoid" in followers.group.traits)


def _as_one_of(group: Group, followers: Profile) -> Group:
    """It has their numbers, gear and alias, and stands with them."""
    said = followers.said
    shared = Group(said.name, **{name: getattr(said, name) for name in _SHARED_WITH_A_LEADER})
    return replace(beside(over_saved(group, shared), said), like=said.like or said.name)


def _find_kind(
    group: Group, saved: SavedMonsters, edition: Edition
) -> tuple[Variant | None, tuple[str, str] | None]:
    """The first way to take its name that gives a known monster, and its name and line if it is saved."""
    for variant in variants_of(group):
        if (own := saved.find(variant.kind)) or find_monster(variant.kind, edition):
            return variant, own
    return None, None


def _take_kind(
    profile: Profile, variant: Variant, own: tuple[str, str] | None, weapons: Armoury, notation: Notation
) -> Monster | None:
    """Gives its row in the bestiary. The group gains what its name says, and the numbers of its `own` saved line."""
    group, edition = profile.group, notation.rules.monsters
    monster, is_itself = find_monster(variant.kind, edition), name_key(variant.kind) == name_key(variant.name)
    arm = None if group.weapons else find_arm(variant.weapon, weapons)
    remarks = (*group.remarks, f"“{variant.remark}” is not played") if variant.remark else group.remarks
    group = replace(group, name=variant.name, weapons=(arm,) if arm else group.weapons, remarks=remarks)
    kind = monster.name if monster else ""
    if own:
        kind, base = own[0], _read_saved(*own, weapons, notation)
        group = replace(over_saved(group, base), name=kind if is_itself else group.name)
        stock, _ = _find_kind(base, SavedMonsters({}), edition)
        monster = find_monster(stock.kind, edition) if stock else monster
    profile.group, profile.saved = group, bool(own)
    if monster and variant.hp_a_die:
        profile.assumed.append(f"{variant.hp_a_die} hp a die, for its age")
        return replace(monster, hp_a_die=variant.hp_a_die)
    if not is_itself:
        profile.assumed.append(f"the numbers of any {kind}")
    return monster


def _toughen(profile: Profile) -> None:
    """A leader has the most hit points that its kind can roll. If it is given more, it has more hit dice."""
    group = profile.group
    if group.hd is None or group.hd_most or group.hp_dice or profile.hp_a_die:
        return
    most, by_points = min(group.hd.roll(lambda sides: sides), MAX_HP), _hit_dice_for(group.hp)
    if not group.hp:
        profile.group = replace(group, hp=(most,))
        profile.assumed.append("the most hit points, as a leader")
    elif min(group.hp) > most and by_points.grade > group.hd.grade and profile.said.hd is None:
        profile.group = replace(group, hd=by_points, thac0=profile.said.thac0)
        profile.borrowed = [each for each in profile.borrowed if each != "HD"]
        profile.certainty.pop("hd", None)
        profile.assumed.append(f"HD {by_points}, from the hit points")


def _hit_dice_for(points: Sequence[int]) -> HitDice:
    mean = sum(points) / len(points) if points else 4.5
    return HitDice(0.5 if mean < 3 else min(round(mean / 4.5), MAX_HIT_DICE))


def _wear_armour(profile: Profile, monster: Monster | None, notation: Notation) -> None:
    """Armour gives the armour class where the text gives none, unless the monster's own is as good."""
    group = profile.group
    ac = ac_by_armour(group) if group.ac is None else None
    if ac is not None and ac < (monster.ac if monster else UNARMOURED_AC):
        profile.group = replace(group, ac=ac)
        profile.assumed.append(f"AC {notation.ac(ac)}, for {group.armour}{' and a shield' * group.shield}")


def _read_saved(name: str, text: str, weapons: Armoury, notation: Notation) -> Group:
    try:
        groups = [each for each in read_monsters(text, weapons, notation).groups if not each.company]
    except Refusal as refusal:
        raise Malformed(f"The saved monster “{name}” cannot be read. {refusal.message}") from refusal
    if groups[1:] and len({group.name for group in groups}) == 1:  # "4 bandits, one with a shield"
        remark = f"all are like the last of the {len(groups)} sorts saved under this name"
        return replace(groups[-1], remarks=(*groups[-1].remarks, remark))
    if len(groups) > 1:
        raise Malformed(
            f"The saved monster “{name}” holds {len(groups)} kinds. Save each under its own name."
        )
    return groups[0]


def _borrow(profile: Profile, monster: Monster) -> None:
    group = profile.group
    usual = monster.attacks
    hd = group.hd or HitDice.read(monster.hd)
    if monster.heads:
        usual *= min(max(int(hd.dice), 1), MAX_ATTACKS)
        if group.hd is None and "headed" not in monster.name:
            profile.assumed.append(f"{hd} heads; write “7-headed {monster.name}” for another number")
    attacks = merge_attacks(group, usual)
    taken: tuple[tuple[Stat, str, bool], ...] = (
        ("ac", "AC", group.ac is None),
        ("hd", "HD", group.hd is None),
        ("attacks", "attacks", attacks != group.attacks),
        ("move", "move", group.move is None),
    )
    for stat, label, wanted in taken:
        if wanted:
            profile.borrowed.append(label)
            profile.certainty[stat] = monster.certainty(stat)
    if monster.assumed and attacks != group.attacks:
        profile.assumed.append(monster.assumed)
    powers = merge_powers(group.powers, _usual_powers(profile, monster))
    profile.borrowed += ["powers"] * (powers != group.powers) + ["traits"] * bool(monster.traits)
    profile.abilities, profile.saves = monster.abilities, monster.saves(hd)
    profile.hp_a_die = None if group.hp or group.hp_dice else monster.hp_a_die
    of_1981 = [*monster.powers_1981, *(monster.powers if monster.of_1981 else ())]
    profile.of_1981 = tuple(map(read_ability, of_1981))
    plain = name_key(group.name) == name_key(monster.name) and ("," in group.name or group.name.isupper())
    profile.group = replace(
        group,
        name=monster.name if plain and not profile.saved else group.name,
        ac=monster.ac if group.ac is None else group.ac,
        hd=hd,
        hd_most=group.hd_most if group.hd else monster.hd_most,
        attacks=attacks,
        move=monster.speed if group.move is None else group.move,
        morale=monster.morale if group.morale is None else group.morale,
        thac0=monster.thac0 if group.thac0 is None and group.hd is None else group.thac0,
        powers=powers,
        traits=tuple(dict.fromkeys(group.traits + monster.all_traits)),
    )


def _usual_powers(profile: Profile, monster: Monster) -> tuple[Ability, ...]:
    """A book's whole entry gains only those that it names and does not describe."""
    stated, usual = profile.group.powers, powers_of(monster)
    if not profile.group.whole_entry:
        return usual
    named = tuple(known for known in usual if any(only_names(power, known) for power in stated))
    profile.not_borrowed = [
        known
        for known in usual
        if known.is_played
        and known not in named
        and not any(replaces(power, known) or is_the_same(power, known) for power in stated)
    ]
    return named


def _assume(profile: Profile, notation: Notation) -> None:
    group, rules = profile.group, notation.rules
    if not group.name:
        group = replace(group, name="Monster")
        profile.assumed.append("the name")
    if group.ac is None:
        group = replace(group, ac=9)
        profile.assumed.append(f"AC {notation.ac(9)}")
    if group.hd is None:
        rolled = dice.parse(group.hp_dice) if group.hp_dice else None
        points = (rolled.least, rolled.most) if rolled else group.hp
        hd = _hit_dice_for(points)
        group = replace(group, hd=hd)
        profile.assumed.append(f"HD {hd}" + (", from the hit points" if points else ""))
    if group.move is None:
        group = replace(group, move=120)
        profile.assumed.append(f"move {10 if rules.moves == 'holmes' else 40} ft")
    if group.morale is None and "undead" in group.traits:
        group = replace(group, morale=12)
        profile.assumed.append("morale 12, as undead")
    stated = len({power.text or power.name for power in group.powers if power.name != "note"})
    profile.abilities = group.stars or profile.abilities or (0 if profile.counted else stated)
    profile.group = group
