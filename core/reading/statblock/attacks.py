"""Reads an attack routine from the attacks and damage fields, either of which may hold all of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from core.common.names import clip
from core.model.sheet import MAX_ATTACKS, Strike
from core.model.weapons import Arm, Armoury
from core.reading.brackets import split
from core.reading.monster_words import WORDS
from core.reading.powers import NOTHING, names_a_power
from core.reading.prose.mentions import Mention
from core.reading.statblock.attack_phrases import (
    DICE,
    OR,
    TIMES,
    VARYING,
    WEAPON,
    Blow,
    Gives,
    how_often,
    read_blows,
)
from core.reading.statblock.extras import NATURAL

# Where one attack has several names or numbers, the first stands: "1 × tusk/bite", "1 or 2 × claw".
_OTHER_WAYS = re.compile(
    r"(× [a-z]+)(?:/| or )[a-z]+(?= \()|^([0-9]+) or [0-9]+(?= ×)|(\b1 [a-z]+)/[a-z ]{3,20}(?= or | \(|,|$)"
)
# "2x claw (1d6) bite (1d10)": only a space parts them.
_SIDE_BY_SIDE = re.compile(
    r"(?<=\)) (?=(?!(?:or|and|plus|with|at|for|each|if|vs|to)\b)"
    r"(?:[0-9]+ ?[x×]? )?[a-z][a-z -]{1,30} \()"
)
_AN_ATTACK = re.compile(rf"{NATURAL}|{WORDS['no_blow'].pattern}|^\w*$")
_SEE_BELOW = re.compile(r"[,.] see below$")
_ANOTHER_SENTENCE = re.compile(r"(?<=[a-z]{4})\. (?=[0-9])")
# So many blows in so many rounds. But "2/1" with several damages is two claws and a bite.
_RATE = re.compile(r"([1-9]) ?/ ?([1-3])(?=$| [(a-z])")
# The damages of "claw/claw/bite 1d3/1d3/1d6" and "2 claws, bite (1d3, 1d3, 1d6)".
_DAMAGES = re.compile(rf"(?P<open>\()?(?P<list>{DICE.pattern}(?:(?: ?/ ?|(?(open), ?|(?!))){DICE.pattern})+)")
_BONUSES = re.compile(r" [-+][0-9]{1,2}(?:/[-+][0-9]{1,2})+")
_SEVERAL_NAMES = re.compile(r"[a-z]{3}(?: ?[/&,] ?| and )(?:[0-9] )?[a-z]{3}")
# "2 claws/1 bite or breath/1 tail" is "2 claws/1 bite/1 tail or breath".
_OR_NO_BLOW = rf" or (?:1 )?(?:{WORDS['no_blow'].pattern})(?: weapon)?"
_OR_THEN_AN_ATTACK = re.compile(rf"{_OR_NO_BLOW} ?[,/] ?[0-9] {NATURAL}\b")
_OR_IN_THE_MIDST = re.compile(rf"({_OR_NO_BLOW})( ?/ ?[0-9][^;()]{{0,80}})$")
_COMMA = re.compile(",")
_BY_WEAPON_PLUS = re.compile(r"weapon ?\(?([-+]) ?([0-9])\b(?! to hit|\)? ?\([0-9]+d|[d-])")


@dataclass(slots=True)
class Routine:
    attacks: tuple[Strike, ...] | None = None
    counted: bool = False
    by_weapon: bool = False
    arms: list[Arm] = field(default_factory=list)
    weapon_damages: dict[str, str] = field(default_factory=dict)
    weapon_bonus: int = 0
    powers: list[Mention] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def read_routine(attacks: str, damage: str, weapons: Armoury) -> Routine:
    routine = Routine()
    attacks, damage = (_SEE_BELOW.sub("", each.lower()) for each in (attacks, damage))
    if _OR_THEN_AN_ATTACK.search(attacks):
        attacks, damage = (_OR_IN_THE_MIDST.sub(r"\2\1", each) for each in (attacks, damage))
    if damage and attacks.isdigit() and (halves := _names_then_damages(damage)):
        attacks, damage = f"{attacks} ({halves[0]})", halves[1]
    elif not (attacks and damage):
        attacks, damage = _names_then_damages(attacks or damage) or (attacks, damage)
    attacks, *routine.unread = _ANOTHER_SENTENCE.split(attacks)
    damage = _respell(damage, routine)
    attacks = _one_way(attacks.removeprefix("att ").replace("and/or", "or"), routine)
    attacks = _a_round(attacks, damage, routine)
    if varying := VARYING.match(attacks):
        routine.remarks.append(f"{clip(varying[0])} attacks taken as {clip(varying[1])}")
    if attacks.startswith("none, "):
        attacks, routine.unread = "none", [attacks.removeprefix("none, "), *routine.unread]
    if (NOTHING.fullmatch(attacks) or attacks.partition(" (")[0] == "0") and not DICE.search(damage):
        routine.attacks, routine.counted = (), True
        return routine
    harms = _first_choice(damage, routine, weapons, "damage")
    kinds = _first_choice(attacks, routine, weapons, "attacks" if damage else "both", harms)
    if any(kind.damage for kind in kinds):  # "bite (1d6), +2 to hit"
        asides = [kind for kind in kinds if kind == Blow(name=kind.name) and not _AN_ATTACK.search(kind.name)]
        routine.unread += [piece for piece in split(attacks, _COMMA) for kind in asides if kind.name in piece]
        kinds = [kind for kind in kinds if kind not in asides]
    routine.counted = bool(kinds) or len(harms) > 1
    if not attacks and harms[1:] and all(harm.name and not harm.times for harm in harms):
        routine.remarks.append("no number of attacks is given, so each is made once")
    blows = _name_carriers(_pair(kinds, _share_effects(harms), routine))
    names = {blow.name for blow in blows if len(blow.name.split()) < 4}
    routine.unread += [
        harm.name
        for harm in harms
        if harm.name not in names and not harm.damage and not WEAPON.search(harm.name)
    ]
    if any(blow.name and not blow.arm and not WEAPON.search(blow.name) for blow in blows):
        # A weapon would start in hand, and the claws that the line puts first would never be used.
        routine.unread += [f"or {arm}" for arm in routine.arms if len(blows) > 1 or weapons[arm.kind].melee]
        routine.arms = [arm for arm in routine.arms if f"or {arm}" not in routine.unread]
    routine.by_weapon = bool(WEAPON.search(f"{attacks} {damage}"))
    aimed = [
        blow
        for blow in blows
        if not WORDS["no_blow"].search(blow.name) or (blow.damage and len(set(blows)) == 1)
    ]
    aimed = [blow for blow in aimed if blow.damage or len(blow.name.split()) < 4 or len(aimed) == 1]
    for blow in dict.fromkeys(aimed):
        for effect in blow.effects:
            everywhere = all(effect in other.effects for other in aimed)
            routine.powers.append(Mention(effect, "rider", None if everywhere else blow.name or None))
    routine.powers += [_instead(blow) for blow in dict.fromkeys(blows) if blow not in aimed]
    routine.arms[:0] = [blow.arm for blow in blows if blow.arm]
    if blows:
        routine.attacks = tuple(
            Strike(blow.name if blow.name in names else "", blow.damage or "") for blow in aimed
        )
        routine.unread += [blow.name for blow in aimed if blow.name not in names]
    routine.weapon_damages |= {blow.arm.kind: blow.damage for blow in blows if blow.arm and blow.damage}
    _account_for_the_rest(f"{attacks}; {damage}".strip("; "), routine)
    return routine


def _names_then_damages(text: str) -> tuple[str, str] | None:
    """The two halves of a routine that first names all its attacks, and then lists all their damages."""
    found = _DAMAGES.search(text)
    if found is None:
        return None
    names, rest = _BONUSES.sub("", text[: found.start()]).strip(), text[found.end() :]
    left_open = names.count("(") > names.count(")")
    rest = rest.replace(")", "", left_open + bool(found["open"]))
    rider = OR.split(rest)[0]
    if not _SEVERAL_NAMES.search(names) or OR.search(names) or DICE.search(f"{names} {rider}"):
        return None
    return f"{names}{')' * left_open}{rest[len(rider) :]}", found["list"] + rider


def _account_for_the_rest(text: str, routine: Routine) -> None:
    """Dice that are neither played nor quoted elsewhere are remarked on, so that none is dropped unsaid."""
    played = [strike.damage for strike in routine.attacks or ()]
    if (plus := _BY_WEAPON_PLUS.search(text)) and {Strike(), Strike("weapon")}.intersection(
        routine.attacks or ()
    ):
        routine.weapon_bonus = int(plus[1] + plus[2])
    quoted = [*routine.unread, *routine.remarks, *(each.text for each in routine.powers)]
    known = " ".join([*played, *routine.weapon_damages.values(), *quoted])
    if any(each not in known for each in re.findall(r"(?<![0-9])[0-9]*d[0-9]+|(?<= or )[0-9]+ ?hp", text)):
        dice = ", ".join(filter(None, dict.fromkeys(played))) or "the first"
        routine.remarks.append(f"of “{clip(text, 100)}”, only {dice} is played")


def _one_way(attacks: str, routine: Routine) -> str:
    """Where a counted attack has several names, numbers or sizes, the first is played."""
    first = _OTHER_WAYS.sub(lambda found: found[found.lastindex or 0], attacks)
    routine.remarks += [f"{clip(attacks)} taken as {clip(first)}"] * (first != attacks)
    first = re.sub(
        r"\+ 1 ([a-z]+)$", lambda more: f"+ {more[1]}" if names_a_power(more[1]) else more[0], first
    )
    return re.sub(r"\b[a-z]+: (?=[0-9] ×)", "", _SIDE_BY_SIDE.sub(", ", first))  # a head of a chimera


def _a_round(attacks: str, damage: str, routine: Routine) -> str:
    rate = _RATE.match(attacks)
    if rate is None or (re.search("[/,]", damage) and rate.groups() not in (("3", "2"), ("5", "2"))):
        return attacks
    blows = max(int(rate[1]) // int(rate[2]), 1)
    routine.remarks.append(f"{rate[0]} attacks taken as {blows} a round")
    return f"{blows}{attacks[rate.end() :]}"


def _respell(damage: str, routine: Routine) -> str:
    """Write `1 to 6`, `2 d 6`, `1-4/claw` and the first edition's `2 dice` as the dice reader knows them."""
    damage = re.sub(r"\b([0-9]+) to (?=[0-9])", r"\1-", damage)
    damage = re.sub(r"\b([0-9]+) d ?(?=[0-9])", r"\1d", damage)
    damage = re.sub(
        r"(?<=[0-9])(?:/| per )(?=(?:claw|bite|horn|hoof|talon|tentacle|fist)s?\b(?! ?[(0-9]))", " ", damage
    )
    damage, unsized = re.subn(r"(?<![^/])([0-9]+) (?:dice|die)\b", r"\1d6", damage)
    routine.remarks += ["damage dice taken as six-sided"] if unsized else []
    return damage


def _share_effects(harms: list[Blow]) -> list[Blow]:
    """In `1-3/1-3/1-3 + paralysis` every blow paralyses; in `1-10/1-10/1-4 + poison` only the last poisons."""
    if (
        harms
        and len({harm.damage for harm in harms}) == 1
        and not any(h.effects or h.name for h in harms[:-1])
    ):
        return [replace(harm, effects=harms[-1].effects) for harm in harms]
    return harms


def _name_carriers(blows: list[Blow]) -> list[Blow]:
    """A power is tied to an attack by name, so one that alone carries a power needs a name."""
    if all(blow.effects for blow in blows):
        return blows
    return [replace(b, name=b.name or "special attack") if b.effects else b for b in blows]


def _instead(blow: Blow) -> Mention:
    """An attack that is no part of the routine."""
    details = ", ".join(filter(None, (blow.damage, *(each for each in blow.effects if each != blow.name))))
    return Mention(f"{blow.name} ({details})" if details else blow.name, "attack", blow.name, blow.times or 1)


def _choices(text: str) -> list[str]:
    """The routines that "or" parts. In `2 claws, 1 bite or breath, 1 tail`, the tail belongs to the first."""
    first, *others = split(text, OR)[:MAX_ATTACKS] or [""]
    if others and len(parts := split(others[-1], _COMMA)) > 1 and not re.match(r"[2-9] [×a-z]|\[", parts[0]):
        more = [part for part in parts[1:] if part[0].isdigit() and part not in first]
        first, others[-1] = ", ".join([first, *more]), ", ".join(part for part in parts if part not in more)
    return [first, *others] if first else []


def _first_choice(
    text: str, routine: Routine, weapons: Armoury, gives: Gives, harms: Sequence[Blow] = ()
) -> list[Blow]:
    """The first routine that has damage, here or in `harms`. Of the others, weapons and powers are kept."""
    choices = [(choice, read_blows(choice, weapons, gives)) for choice in _choices(text)]
    if not choices:
        return []
    wounding = [harm.name for harm in harms if harm.wounds][:1]
    fitting = (
        parts for _, parts in choices if any(p.name in wounding if wounding else p.wounds for p in parts)
    )
    chosen = next(fitting, choices[0][1])
    for choice, parts in choices:
        if parts is chosen:
            continue
        arms = [part.arm for part in parts if part.arm]
        routine.arms += arms
        routine.weapon_damages |= {part.arm.kind: part.damage for part in parts if part.arm and part.damage}
        only = parts[0] if len(parts) == 1 and not arms and not WEAPON.search(parts[0].name) else None
        if only and only.name and (names_a_power(choice) or (only.times and "(" in choice)):
            routine.powers.append(Mention(TIMES.sub("", choice), "attack", only.name, only.times or 1))
        elif names_a_power(choice):
            routine.powers.append(Mention(choice))
        elif not arms and not all(
            WEAPON.search(p.name) or (gives == "damage" and not p.name and not p.damage) for p in parts
        ):
            routine.unread.append(f"or {choice}")
    return chosen


def _spread(parts: list[Blow]) -> list[Blow]:
    how_often(str(sum(part.times or 1 for part in parts)))
    return [replace(part, times=None) for part in parts for _ in range(part.times or 1)]


def _pair(kinds: list[Blow], harms: list[Blow], routine: Routine) -> list[Blow]:
    """Give each attack its damage."""
    blows, each = _spread(kinds), _spread(harms)
    if not blows or not each:
        return blows or each
    named = {harm.name: harm for harm in harms}
    if len(named) == len(harms) > 1 and all(kind.name in named for kind in kinds):  # "1d4 claw, 1d8 bite"
        unused = [harm for harm in harms if all(harm.name != kind.name for kind in kinds)]
        each = [named[blow.name] for blow in blows]
        _set_aside(unused, routine)
    elif len(each) != len(blows):
        struck = [kind for kind in kinds if not WORDS["no_blow"].search(kind.name)]
        if len(each) == len(_spread(struck)):
            return _pair(struck, harms, routine) + [kind for kind in kinds if kind not in struck]
        if len(each) == len(kinds):
            each = [harm for kind, harm in zip(kinds, each, strict=True) for _ in range(kind.times or 1)]
        elif len(each) > len(blows) and all(kind.times for kind in kinds):
            _set_aside(each[len(blows) :], routine)
        elif len(each) > len(blows):
            blows = blows[:1] * (len(each) - len(blows)) + blows
        else:
            if len(each) > 1:
                routine.remarks.append(f"{len(blows)} attacks and {len(each)} damages: the first is repeated")
            each = each[:1] * (len(blows) - len(each)) + each
    return [
        Blow(
            name=harm.name if harm.arm and not blow.arm else blow.name or harm.name,
            damage=harm.damage or blow.damage,
            effects=blow.effects + harm.effects,
            arm=blow.arm or harm.arm,
        )
        for blow, harm in zip(blows, each, strict=False)
    ]


def _set_aside(harms: list[Blow], routine: Routine) -> None:
    routine.powers += [Mention(effect, "rider") for harm in harms for effect in harm.effects]
    routine.unread += [
        f"damage {harm.name} {harm.damage}".replace("  ", " ") for harm in harms if harm.wounds
    ]
