"""Gives an ability's save, and its results, to those whom it has caught."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import assert_never

from core.common.errors import Overfull
from core.dice.expression import parse
from core.engine.abilities.newcomers import room_for, split, summon
from core.engine.defences import harms_of, lessened, resistance, scars, wasted
from core.engine.draining import drain, sap
from core.engine.health import heal, hurt
from core.engine.round import Round
from core.engine.ruin import ruin
from core.engine.saves import save
from core.engine.statuses import afflict, dispel, last_round, relieve, report_unaffected
from core.model.ability import (
    TURN,
    Ability,
    AskReferee,
    Attach,
    Damage,
    Dispel,
    Drain,
    Healing,
    Images,
    Inflict,
    Kill,
    Knack,
    Lasting,
    Lift,
    Modify,
    Nothing,
    Result,
    Revive,
    Ruin,
    Sap,
    Split,
    Summon,
)
from core.model.codes import Check, Modifier, Resistance, Tag, purpose_of
from core.model.encounter import DEAD, Combatant, Question
from core.model.events import BY_REFEREE, EACH_ROUND, MIRRORED, WEAKENED, Condition, Spell, Words
from core.model.status import ENDLESS, LASTING, Status, StatusKind
from core.tables.conditions import ATTACHED, CONDITIONS

MAX_LEVEL = 20
"""For damage and durations by the level."""
MAX_IN_A_ROUND = 10_000
_LASTING_RESULTS = frozenset((Inflict, Modify))
_what_it_changes = attrgetter("kind", "name", "type", "against")


@dataclass(slots=True)
class Use:
    """One use of an ability."""

    round: Round
    owner: Combatant | None  # `None` for a ruling
    ability: Ability
    event: Spell | None = None  # the casting, which shows the dice that have no event of their own
    alone: bool = False  # a spell for several is cast at just one
    rolled: dict[int, tuple[int, tuple[int, ...]]] = field(default_factory=dict)  # damage, by place in `what`

    def roll(self, dice: str, purpose: str) -> tuple[int, tuple[int, ...]]:
        return self.round.roll_dice(dice, self.owner.name if self.owner else BY_REFEREE, purpose)

    def roll_how_many(self, dice: str, check: Check = Check.HOW_MANY) -> int:
        total, faces = self.roll(dice, purpose_of(check))
        if self.event:
            self.event.checks += tuple((check, face) for face in faces)
        return total

    def had_no_effect(self, why: Resistance) -> None:
        if self.event:
            self.event.outcome, self.event.resistance = "no effect", why


def count_results(round: Round, number: int) -> None:
    """Hundreds who each do several things to hundreds would fill the memory."""
    round.results += number
    if round.results > MAX_IN_A_ROUND:
        raise Overfull(
            f"Spells, powers and hazards would take effect over {MAX_IN_A_ROUND:,} times in this round, which is "
            "the most. Have some combatants hold, or take some out of the fight."
        )


def affect(use: Use, target: Combatant, results: Sequence[Result] | None = None) -> None:
    """The caller has seen to it that this is not `in_vain`. It may give only some of the `results`."""
    ability, throw = use.ability, use.ability.save
    saved = False
    count_results(use.round, len(ability.what))
    if ability.once_each:
        target.put(Status(StatusKind.MET, ability.name))
    if throw:
        if use.alone and throw.alone is not None:
            modifier = (Modifier.ONE_TARGET, throw.alone)
        else:
            modifier = (Modifier.of(ability.name), throw.bonus)
        saved = save(use.round, target, throw.against, (modifier,), ability.name, _is_magic(use))
        if saved and not throw.halves:
            return
    alive = target.down != DEAD
    for place, result in enumerate(ability.what if results is None else results):
        if isinstance(result, Damage):
            _damage(use, target, result, place, saved)
        elif not (saved or wasted(result, target) or _is_over_at_once(use, result)):
            _apply(use, target, result)
        if alive and target.down == DEAD:
            break


def _is_over_at_once(use: Use, result: Result) -> bool:
    """Whether it would last only while its owner is up, who is down already."""
    if not (use.owner and use.owner.down and isinstance(result, Inflict | Modify | Sap | Attach)):
        return False
    return isinstance(result, Attach) or bool(_source(use, result))


def affect_or_say_why_not(use: Use, target: Combatant) -> None:
    if why := in_vain(use.ability, target):
        count_results(use.round, 1)
        report_unaffected(use.round, target, why)
    else:
        affect(use, target)


def in_vain(ability: Ability, target: Combatant) -> Resistance | None:
    """Why the ability would do nothing to `target`, as it is now."""
    return resistance(ability, target) or (
        Resistance.NOTHING_TO_DO if is_redundant(ability, target) else None
    )


def is_redundant(ability: Ability, target: Combatant) -> bool:
    """Nobody saves against what is already on them, or meets twice what is met once."""
    if not target.statuses:
        return False
    if ability.once_each and target.status(StatusKind.MET, ability.name):
        return True
    return ability.save is not None and has_it_already(ability, target)


def has_it_already(ability: Ability, target: Combatant) -> bool:
    return ability.result_types <= _LASTING_RESULTS and all(
        target.status(StatusKind.CONDITION, each.condition)
        if isinstance(each, Inflict)
        else target.status(StatusKind.MODIFIER, ability.name)
        for each in ability.what
    )


def _level(ability: Ability, owner: Combatant | None) -> int:
    """A spell is cast at no less than the level that it needs, as it is from a scroll."""
    return min(MAX_LEVEL, max(1, int(owner.sheet.hit_dice.dice) if owner else 1, ability.level * 2 - 1))


def dice_of(damage: Damage, ability: Ability, owner: Combatant | None) -> str:
    if not (damage.per_level or damage.more):
        return damage.dice
    level = _level(ability, owner)
    times = 1 + damage.more[0] * ((level - 1) // damage.more[1]) if damage.more else level
    return _multiplied(damage.dice, times)


@lru_cache(maxsize=256)
def _multiplied(dice: str, times: int) -> str:
    count, sides, points = parse(dice).simple or (0, 0, 0)
    if not count:
        return str(points * times)
    return f"{count * times}d{sides}" + (f"{points * times:+d}" if points else "")


def _damage(use: Use, target: Combatant, damage: Damage, place: int, saved: bool) -> None:
    round, owner, name = use.round, use.owner, use.ability.name
    if damage.each_round:
        if not saved:
            _begin_damage_each_round(use, target, damage, damage.each_round)
        return
    text = dice_of(damage, use.ability, owner)
    if place not in use.rolled:
        use.rolled[place] = use.roll(text, "damage") if text else (owner.hp if owner else 0, ())
    rolled, dice = use.rolled[place]
    amount, tags = lessened(
        target, max(0, rolled // 2 if saved else rolled), harms_of(use.ability, damage.type)
    )
    tags = (Tag.SAVED, *tags) if saved else tags
    hurt(round, target, amount, name, text if dice else "", dice, type=damage.type, tags=tags)


def _begin_damage_each_round(use: Use, target: Combatant, damage: Damage, lasting: Lasting) -> None:
    """A ruling's first falls due in this round, and any other's in the next. Only rulings add up."""
    round, owner, name = use.round, use.owner, use.ability.name
    ruled = owner is None and use.ability.source != "hazard"
    if owner and owner.down and use.ability.when != "death":
        return
    status = Status(
        StatusKind.DAMAGE, name, dice=damage.dice, type=damage.type or "", source=owner.name if owner else ""
    )
    if not ruled and any(each._replace(round=LASTING, amount=0) == status for each in target.statuses):
        return
    rounds, dice = _duration(use, target, lasting)
    first = round.number if ruled else round.number + 1
    target.statuses += (status._replace(round=first, amount=rounds - 1 if rounds else ENDLESS),)
    event = Condition(
        round.number, round.phase, None, target.name, EACH_ROUND, True, rounds, dice, cause=name
    )
    round.events.append(event)


def _apply(use: Use, target: Combatant, result: Result) -> None:
    round, owner, name = use.round, use.owner, use.ability.name
    match result:
        case Healing():
            amount, dice = use.roll(result.dice, "healing")
            room = target.sheet.max_hp - target.hp - (scars(target) if result.unless else 0)
            if dice or room > 0:
                heal(round, target, min(amount, room), name, result.dice if dice else "", dice)
        case Kill():
            if use.ability.is_poison:
                target.put(Status(StatusKind.POISONED, round=last_round(round, TURN), amount=target.hp))
            hurt(round, target, max(0, target.hp), name, tags=(Tag.OUTRIGHT,))
        case Revive(any_death=True):
            heal(round, target, 1, name)
        case Revive():
            if (poisoned := target.take(StatusKind.POISONED)) and round.number <= poisoned.round:
                heal(round, target, poisoned.amount, name)
            else:
                use.had_no_effect(Resistance.NOTHING_TO_DO)
        case Inflict():
            _inflict(use, target, result)
        case Lift():
            relieve(round, target, result.condition)
        case Dispel():
            dispel(round, target)
        case Modify():
            _modify(use, target, result)
        case Drain():
            drain(round, target, result.levels, name)
        case Sap():
            _sap(use, target, result)
        case Ruin():
            ruin(round, target, result, name)
        case Attach():
            if owner and not target.down:
                afflict(round, owner, ATTACHED, cause=name, source=target.name)
                target.put(Status(StatusKind.GRIPPED, owner.name, source=owner.name))
        case Images():
            _give_images(use, target, result)
        case Summon() | Split() if room_for(round, target) <= 0:
            use.had_no_effect(Resistance.NOTHING_TO_DO)
        case Summon():
            count = use.roll_how_many(result.how_many)
            wait = use.roll_how_many(result.rounds_away, Check.ROUNDS_AWAY) if result.rounds_away else 0
            summon(round, target, result, count, wait)
        case Split():
            split(round, target, result, use.roll_how_many(result.how_many))
        case AskReferee():
            ask_referee(round, owner or target, use.ability.text or name, None if target is owner else target)
        case Damage() | Knack() | Nothing():  # played elsewhere, or not at all
            pass
        case _:
            assert_never(result)


def _is_magic(use: Use) -> bool:
    return use.ability.source in ("spell", "item")


def _inflict(use: Use, target: Combatant, result: Inflict) -> None:
    """It never cuts short the same condition."""
    round, name, row = use.round, result.condition, CONDITIONS.get(result.condition)
    rounds, dice = _duration(use, target, result.lasting)
    magic = _is_magic(use) and not (result.lasting.for_good or (row and (row.stays or row.gone)))
    had = target.status(StatusKind.CONDITION, name)
    afflict(
        round,
        target,
        name,
        rounds,
        dice,
        cause=use.ability.name,
        source=_source(use, result),
        by_spell=magic,
        serving=use.owner if row and row.serves else None,
        for_good=result.lasting.for_good,
    )
    if (
        had
        and not (had.type or had.until_fighting)
        and rounds
        and not (row and row.serves)
        and not LASTING < had.round <= last_round(round, rounds)
    ):
        target.put(had)


def _give_images(use: Use, target: Combatant, result: Images) -> None:
    round = use.round
    if use.event:
        count = use.roll_how_many(result.dice)
    else:
        count, dice = round.roll_dice(result.dice, target.name, Check.HOW_MANY)
        round.events.append(
            Condition(round.number, round.phase, None, target.name, MIRRORED, True, None, dice)
        )
    target.put(Status(StatusKind.IMAGES, amount=count, by_spell=_is_magic(use)))


def _sap(use: Use, target: Combatant, result: Sap) -> None:
    round = use.round
    rounds, dice = _duration(use, target, result.lasting)
    if dice:
        round.events.append(
            Condition(round.number, round.phase, None, target.name, WEAKENED, True, rounds, dice)
        )
    points, dice = round.roll_dice(result.points, target.name, "points")
    sap(round, target, _modifier(use, result, result.score, -points, rounds), dice)


def _modifier(use: Use, result: Modify | Sap, type: str, amount: int, rounds: int | None) -> Status:
    status = Status(StatusKind.MODIFIER, use.ability.name, last_round(use.round, rounds), amount, type=type)
    return status._replace(source=_source(use, result), by_spell=_is_magic(use))


def _modify(use: Use, target: Combatant, result: Modify) -> None:
    """The same ability does not change the same roll twice over."""
    round, name = use.round, use.ability.name
    rounds, dice = _duration(use, target, result.lasting)
    status = _modifier(use, result, result.roll, result.amount, rounds)._replace(against=result.against)
    if status in target.statuses and not dice:
        return
    others = (each for each in target.statuses if _what_it_changes(each) != _what_it_changes(status))
    target.statuses = (*others, status)
    event = Condition(round.number, round.phase, None, target.name, result.roll, True, rounds, dice)
    event.amount, event.cause = result.amount, name
    round.events.append(event)


def _source(use: Use, result: Inflict | Modify | Sap) -> str:
    """Whose going down ends it, if anybody's."""
    row = CONDITIONS.get(result.condition) if isinstance(result, Inflict) else None
    bound = result.lasting.until_down or (row and row.ends_with_source)
    return use.owner.name if use.owner and bound else ""


def _duration(use: Use, target: Combatant, lasting: Lasting) -> tuple[int | None, tuple[int, ...]]:
    """In rounds, with the dice that gave it."""
    for trait, rounds in lasting.rounds_for:
        if trait in target.sheet.traits:
            return rounds, ()
    if not (lasting.rounds or lasting.turns):
        return None, ()
    count, dice = use.round.roll_dice(lasting.rounds or lasting.turns, target.name, "duration")
    count += lasting.per_level * _level(use.ability, use.owner)
    return max(1, count) * (1 if lasting.rounds else TURN), dice


def ask_referee(round: Round, who: Combatant, text: str, target: Combatant | None = None) -> None:
    name = target.name if target else None
    round.encounter.questions += (Question(who.name, text, name),)
    round.events.append(Words(round.number, round.phase, who.name, name, "power", text))
