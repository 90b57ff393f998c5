"""Rolls what is left to roll, and writes each monster's sheet."""

from dataclasses import replace

from core import dice
from core.common.names import without_number
from core.dice.sources import Roll
from core.model.creatures import HitDice
from core.model.sheet import MAX_HP, Recruit, Sheet, Strike, move_for_turn
from core.model.status import Status, StatusKind
from core.model.weapons import Arm, Armoury
from core.reading.muster.sources import Profile
from core.reading.prose.spells import RandomSpells
from core.reading.prose.topics import SPELLS_BY_LEVEL
from core.reading.statblock.extras import find_carried

FOUND_ASLEEP = Status(StatusKind.CONDITION, "asleep", until_fighting=True)


def raise_group(profile: Profile, roll: Roll, who: str, weapons: Armoury) -> list[Recruit]:
    """`who` tells this group's dice from those of any other."""
    group = profile.group
    assert group.ac is not None
    assert group.hd is not None
    assert group.move is not None
    count, hd = group.count or 1, group.hd
    if isinstance(count, str):
        count = max(1, _total(count, roll, who, "count"))
        profile.rolled.append(f"how many ({group.count})")
    if group.hd_most and group.hd_most > hd.dice:
        hd = HitDice(hd.dice - 1 + roll(group.hd_most - int(hd.dice) + 1, who, "hit dice"))
        profile.rolled.append(f"HD ({group.hd}-{group.hd_most})")
    points = _listed(
        profile, (max(1, int(profile.hp_a_die * hd.dice)),) if profile.hp_a_die else group.hp, count, "hp"
    )
    scores = _listed(profile, group.dex, count, "Dex")
    pattern = _arm(
        Sheet(
            name=_capitalised(group.name),
            hp=1,
            max_hp=1,
            ac=group.ac,
            dex=10,
            move=move_for_turn(group.move),
            turn_move=group.move,
            hd=hd,
            thac0=group.thac0,
            armour=group.armour,
            shield="medium" if group.shield else None,
            bareheaded=group.bareheaded,
            spells=group.spells,
            morale=group.morale,
            traits=group.traits,
            abilities=profile.abilities,
            saves=dict(group.saves or profile.saves),
        ),
        profile,
        weapons,
    )
    if (lot := group.random_spells) and not group.spells:
        profile.rolled.append("spells" + f" ({lot.chance}% have them)" * (lot.chance < 100))
    feet = group.distance
    if group.distance_dice:
        feet, rolled = roll_distance(group.distance_dice, roll, who)
        profile.rolled.append(f"the distance, {rolled}")
    if group.end == "both" and count < 2:
        profile.assumed.append("the front, since one cannot come from both ends")
    recruits = []
    for at in range(count):
        one = f"{who} monster {at + 1}"
        hp = points[at] if at < len(points) else _hit_points(hd, group.hp_dice, roll, one)
        dex = scores[at] if at < len(scores) else _total("3d6", roll, one, "dexterity")
        spells = group.spells or _roll_spells(group.random_spells, roll, one)
        recruits.append(
            Recruit(
                replace(
                    pattern,
                    hp=hp,
                    max_hp=hp,
                    dex=dex,
                    spells=spells,
                    supplies=dict(group.supplies),
                    items=dict(group.items),
                ),
                distance=feet,
                rear=group.rear,
                above=group.above,
                mounted=group.mounted,
                hidden=group.hidden,
                alias=group.alias,
                kind=without_number(pattern.name),
                behind=group.end == "behind" or (group.end == "both" and at % 2 == 1),
                bystander=group.bystander,
                statuses=(FOUND_ASLEEP,) * group.asleep,
            )
        )
    return recruits


def _roll_spells(lot: RandomSpells | None, roll: Roll, who: str) -> tuple[str, ...]:
    if lot is None or (lot.chance < 100 and roll(100, who, "chance of spells") > lot.chance):
        return ()
    lists = (SPELLS_BY_LEVEL[level - 1] for level in lot.levels)
    return tuple(names[roll(len(names), who, "spell") - 1] for names in lists)


def roll_distance(text: str, roll: Roll, who: str) -> tuple[int, str]:
    """The feet, and the roll in words, such as `70 ft (2d6×10: 3, 4)`. A plain number has no words."""
    faces: list[int] = []

    def die(sides: int) -> int:
        faces.append(roll(sides, who, "distance"))
        return faces[-1]

    feet = dice.parse(text).roll(die).total
    return feet, f"{feet} ft ({text.replace('*', '×')}: {', '.join(map(str, faces))})" if faces else ""


def _capitalised(name: str) -> str:
    return name[0].upper() + name[1:] if name[0].isascii() else name


def _total(text: str, roll: Roll, who: str, purpose: str) -> int:
    return dice.parse(text, ranges=True).roll(lambda sides: roll(sides, who, purpose)).total


def _listed(profile: Profile, values: tuple[int, ...], count: int, what: str) -> tuple[int, ...]:
    """One value serves all. Any that a list lacks will be rolled."""
    if len(values) == 1:
        return values * count
    if not values:
        profile.rolled.append(what)
    elif len(values) < count:
        profile.rolled.append(f"{what} for the last {count - len(values)} ({len(values)} listed for {count})")
    elif len(values) > count:
        profile.assumed.append(f"the first {count} of the {len(values)} {what} listed")
    return values


def _hit_points(hd: HitDice, stated: str | None, roll: Roll, who: str) -> int:
    if stated:
        return max(1, _total(stated, roll, who, "hit points"))
    return min(hd.roll(lambda sides: roll(sides, who, "hit points")), MAX_HP)


def _arm(sheet: Sheet, profile: Profile, weapons: Armoury) -> Sheet:
    """Decide between a weapon in hand, which strikes once, and a routine."""
    group = profile.group
    attacks = (Strike(),) if group.attacks is None else group.attacks
    arms = group.weapons
    wielded = [find_carried(attack.name, weapons) for attack in attacks]
    if len(attacks) > 1 and any(arm and weapons[arm.kind].melee for arm in wielded):
        profile.assumed.append("its attacks all strike together, as claws do")
        sheet, arms = replace(sheet, notes=tuple(map(str, arms))), ()
    natural = tuple(
        attack
        for attack, arm in zip(attacks, wielded, strict=True)
        if not arms or (not arm and (len(attacks) > 1 or attack.name not in ("", "weapon")))
    )
    with_weapon = {
        attack.damage for attack in attacks if attack not in natural or attack.name in ("", "weapon")
    }
    if arms and len(attacks) > 1 and natural:
        profile.assumed.append("the weapon in hand takes the place of the other attacks")
    if arms and not natural and not any(weapons[arm.kind].melee for arm in arms) and attacks:
        natural = (Strike("", attacks[0].damage),)  # an archer is not left with only fists
    usual = f"1d6{group.weapon_bonus:+d}" if group.weapon_bonus else "1d6"
    if any(not attack.damage for attack in natural):
        profile.assumed.append(f"damage {usual}" if group.attacks else "one attack for 1d6")
    elif group.weapon_bonus:
        with_weapon = {usual}
        profile.assumed.append(f"damage {usual}")
    routine = tuple(Strike("" if a.name == "weapon" else a.name, a.damage or usual) for a in natural)
    shared = (with_weapon.pop() or None) if arms and len(with_weapon) == 1 and with_weapon != {"0"} else None
    own = {
        arm.kind: _less_magic(arm, profile) for arm in arms if group.weapon_damages.get(arm.kind, "0") != "0"
    }
    names = {strike.name for strike in routine}
    return replace(
        sheet,
        weapons=arms,
        weapon_damage=shared,
        weapon_damages={kind: each for kind, each in own.items() if each != shared},
        routine=routine,
        powers=tuple(
            dict.fromkeys(
                p if p.strike in names or p.when == "several hits" else replace(p, strike=None)
                for p in group.powers
            )
        ),
    )


def _less_magic(arm: Arm, profile: Profile) -> str:
    """A stat line counts a weapon's magic in its damage, and the rules would add it again."""
    written = profile.group.weapon_damages[arm.kind]
    rolled, _, plus = written.rpartition("+")
    if not (rolled and plus.isdigit() and 0 < arm.bonus <= int(plus)):
        return written
    profile.assumed.append(f"that the {written} of the {arm} includes its magic")
    return f"{rolled}+{int(plus) - arm.bonus}".removesuffix("+0")
