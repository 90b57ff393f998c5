"""What a combatant is immune to, or takes less harm from."""

from core.engine.conditions import has_any, rows_of
from core.engine.ruin import can_be_ruined
from core.engine.sorts import is_any
from core.model.ability import (
    DRAIN_WORD,
    SPELLS_WORD,
    Ability,
    Damage,
    Defence,
    Dispel,
    Drain,
    Healing,
    Inflict,
    Kill,
    Lift,
    Nothing,
    Result,
    Revive,
    Ruin,
    Sap,
)
from core.model.codes import Resistance, Tag
from core.model.creatures import HitDice
from core.model.encounter import DEAD, Combatant
from core.model.status import LASTING, Status, StatusKind
from core.model.weapons import Arm
from core.tables.conditions import CONDITIONS, NOT_HEALED

Harms = tuple[str, ...]
"""All that some damage is: perhaps a `DamageType`, and each `Harm` that fits."""

_UNDEAD_ARE_IMMUNE_TO = ("poison", DRAIN_WORD)
_OF_A_LIVING_MIND = ("asleep", "charmed")
_DEFENDING = frozenset(name for name, row in CONDITIONS.items() if row.defence)


def _defences(who: Combatant) -> list[Defence]:
    found = [power.defence for power in who.sheet.powers if power.defence]
    if who.statuses and has_any(who, _DEFENDING):
        found += [row.defence for row in rows_of(who) if row.defence]
    return found


def is_immune(who: Combatant, to: str) -> bool:
    """`to` is a kind of damage, a condition, `spells` or `drain`."""
    if to in _UNDEAD_ARE_IMMUNE_TO and "undead" in who.sheet.traits:
        return True
    for defence in _defences(who) if who.sheet.powers or who.statuses else ():
        if to in defence.to and defence.how == "immune":
            return True
    return False


def harms_of(ability: Ability, type: str | None) -> Harms:
    harms = (type,) if type else ()
    if ability.works_as_a_spell:
        return (*harms, SPELLS_WORD, "magic")
    return (*harms, "magic") if ability.source in ("item", "worn") else harms


def lessened(who: Combatant, amount: int, harms: Harms) -> tuple[int, tuple[Tag, ...]]:
    """How much of this damage gets through, and why not all."""
    halved = False
    for defence in _defences(who) if who.sheet.powers or who.statuses else ():
        fits = any(each in harms or each == "everything" for each in defence.to)
        if defence.how == ("immune" if fits else "only"):
            return 0, (Tag.IMMUNE,)
        halved = halved or (fits and defence.how == "half")
    if "poison" in harms and is_immune(who, "poison"):
        return 0, (Tag.IMMUNE,)
    return (amount // 2, (Tag.RESISTED,)) if halved else (amount, ())


def proof_against(target: Combatant, attacker: Combatant, harms: Harms, armed: bool) -> bool:
    """Whether this weapon or claw is too ordinary to harm `target`. Such creatures can harm their own sort."""
    needs = {power.harmed_only_by for power in target.sheet.powers if power.harmed_only_by}
    if not needs or "magic" in harms:
        return False
    if armed:
        return "magic" in needs or "silver" not in harms
    return not any(power.harmed_only_by in ("magic", *needs) for power in attacker.sheet.powers)


def note_futile(attacker: Combatant, target: Combatant, weapon: Arm | None) -> None:
    """Its weapon has hit and done nothing. If conditions guard the target, that holds only while they last."""
    guards = tuple(name for name in target.conditions if name in _DEFENDING)
    if guards or target.sheet.powers:
        attacker.put(Status(StatusKind.FUTILE, target.kind, type=str(weapon), against=guards))


def note_scars(who: Combatant, amount: int, harms: Harms) -> None:
    """Count damage that its regeneration cannot mend. Call this before the hit points are taken."""
    for power in who.sheet.powers if amount else ():
        for each in power.what if power.heals else ():
            if isinstance(each, Healing) and not set(each.unless).isdisjoint(harms):
                who.put(Status(StatusKind.SCARS, amount=scars(who) + amount))
                return


def scars(who: Combatant) -> int:
    found = who.status(StatusKind.SCARS)
    return min(found.amount, who.sheet.max_hp - who.hp) if found else 0


def resistance(ability: Ability, who: Combatant) -> Resistance | None:
    """Why the ability would do nothing at all to `who`."""
    whom, sheet = ability.whom, who.sheet
    if whom.persons_only and not sheet.is_person:
        return Resistance.NOT_A_PERSON
    if whom.only and not is_any(who, whom.only):
        return Resistance.WRONG_SORT
    if (whom.spares and is_any(who, whom.spares)) or (whom.without and is_any(who, whom.without)):
        return Resistance.IMMUNE
    if (whom.bands and sheet.hit_dice > whom.bands[-1].most) or (
        whom.most and _has_more(sheet.hit_dice, whom.most)
    ):
        return Resistance.TOO_STRONG
    if (ability.works_as_a_spell and (sheet.powers or who.statuses) and is_immune(who, SPELLS_WORD)) or (
        ability.is_poison and is_immune(who, "poison")
    ):
        return Resistance.IMMUNE
    if "undead" in sheet.traits and _is_for_the_living(ability):
        return Resistance.IMMUNE
    if Damage in ability.result_types:
        return None
    found = None
    for result in ability.what:
        if (why := wasted(result, who)) is None:
            return None
        if found in (None, Resistance.NOTHING_TO_DO):  # any other reason tells more
            found = why
    return found


def _is_for_the_living(ability: Ability) -> bool:
    """Sleep and charm are, unless their line says what sort they take. Being held is not, since a web does that too."""
    return not ability.whom.only and all(
        isinstance(each, Inflict) and each.condition in _OF_A_LIVING_MIND for each in ability.what
    )


def _has_more(hit_dice: HitDice, most: HitDice) -> bool:
    """A limit of 4 takes in 4+1, as the books mean it."""
    return hit_dice > most if most.plus else hit_dice.dice > most.dice


def wasted(result: Result, who: Combatant) -> Resistance | None:
    """Why this one result would do nothing. Damage that does no harm is reported, and so is not wasted."""
    immune = idle = False
    match result:
        case Inflict() if result.lasting.for_good:  # one that it has only for this fight can be made to last
            immune, idle = is_immune(who, result.condition), result.condition in who.sheet.conditions
        case Inflict():
            immune = is_immune(who, result.condition)
            had = who.status(StatusKind.CONDITION, result.condition) if who.statuses else None
            idle = had is not None and had.round == LASTING and not (had.source or had.until_fighting)
        case Kill():
            immune = is_immune(who, "everything")
        case Healing():
            return Resistance.NOT_HEALED if has_any(who, NOT_HEALED) else None
        case Drain() | Sap():
            immune = is_immune(who, DRAIN_WORD)
        case Lift():
            idle = who.status(StatusKind.CONDITION, result.condition) is None
        case Dispel():
            idle = not any(status.by_spell for status in who.statuses)
        case Revive():
            idle = who.down != DEAD or not (result.any_death or who.status(StatusKind.POISONED))
        case Ruin():
            idle = not can_be_ruined(who, result)
        case Nothing():
            return Resistance.NO_USE
    return Resistance.IMMUNE if immune else Resistance.NOTHING_TO_DO if idle else None
