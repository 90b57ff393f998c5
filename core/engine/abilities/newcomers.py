"""Summoning and splitting. Newcomers can do neither themselves, and one combatant brings only so many."""

from dataclasses import replace

from core.engine.field import move_to, position_behind
from core.engine.joining import enlist
from core.engine.round import Round
from core.engine.statuses import afflict
from core.model.ability import Ability, Split, Summon
from core.model.creatures import HitDice
from core.model.encounter import Combatant
from core.model.sheet import MAX_COMBATANTS, Recruit, Sheet, Strike, move_for_turn
from core.model.status import Status, StatusKind
from core.tables.abilities import powers_of
from core.tables.bestiary import find_monster
from core.tables.combat import move_of
from core.tables.conditions import GONE, REMOVED
from core.tables.language.words import MAX_BROUGHT


def summon(round: Round, owner: Combatant, what: Summon, count: int, rounds_away: int) -> None:
    if monster := find_monster(what.monster, round.rules.monsters):
        hd = HitDice.read(monster.hd)
        sheet = Sheet(
            monster.name.capitalize(),
            hp=1,
            max_hp=1,
            ac=monster.ac,
            dex=owner.sheet.dex,
            move=move_for_turn(monster.speed),
            turn_move=monster.speed,
            hd=hd,
            thac0=monster.thac0,
            routine=monster.attacks * (int(hd.dice) if monster.heads else 1),
            morale=monster.morale,
            traits=monster.all_traits,
            powers=powers_of(monster),
            abilities=monster.abilities,
            saves=monster.saves(hd),
        )
        for each in _bring(round, owner, Recruit(sheet, owner.side), count, monster.fixed_hp(hd)):
            move_to(each, position_behind(each, rounds_away * move_of(sheet, round.rules)))


def split(round: Round, owner: Combatant, what: Split, count: int) -> None:
    first = owner.sheet.routine[0].name if owner.sheet.routine else ""
    sheet = replace(
        owner.sheet,
        hd=HitDice(what.hit_dice),
        calling=None,
        thac0=None,
        saves={},
        weapons=(),
        routine=(Strike(first, what.damage),),
        spells=(),
        items={},
        supplies={},
    )
    _bring(round, owner, Recruit(sheet, owner.side, alias=owner.alias, kind=owner.kind), count)
    if what.wholly and count > 0 and owner.down not in GONE:
        afflict(round, owner, REMOVED)


def room_for(round: Round, owner: Combatant) -> int:
    """How many more it can bring."""
    if owner.status(StatusKind.SUMMONED):
        return 0
    brought = owner.status(StatusKind.BROUGHT)
    return min(MAX_BROUGHT - (brought.amount if brought else 0), MAX_COMBATANTS - len(round.who))


def _bring(
    round: Round, owner: Combatant, pattern: Recruit, count: int, fixed_hp: int | None = None
) -> list[Combatant]:
    count = min(count, room_for(round, owner))
    powers = tuple(each for each in pattern.sheet.powers if not brings_others(each))
    recruits = []
    for _ in range(count):
        hp = fixed_hp or pattern.sheet.hit_dice.roll(
            lambda sides: round.roll(sides, owner.name, "hit points")
        )
        recruits.append(replace(pattern, sheet=replace(pattern.sheet, hp=hp, max_hp=hp, powers=powers)))
    earlier = owner.status(StatusKind.BROUGHT)
    owner.put(Status(StatusKind.BROUGHT, amount=len(recruits) + (earlier.amount if earlier else 0)))
    joined = enlist(round, recruits, numbered=True, beside=owner)
    for each in joined:
        each.put(Status(StatusKind.SUMMONED))
    return joined


def brings_others(ability: Ability) -> bool:
    return Summon in ability.result_types or Split in ability.result_types
