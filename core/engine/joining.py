"""Brings recruits into a fight."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from core.common.errors import Illegal, Malformed
from core.common.names import fold
from core.engine.field import note_arrival, position_of, position_on_joining
from core.engine.round import Round
from core.engine.sight import reveal
from core.engine.statuses import recount
from core.model.encounter import DEAD, Combatant
from core.model.sheet import MAX_COMBATANTS, Recruit
from core.model.status import Status, StatusKind
from core.tables.abilities import with_worn_items
from core.tables.conditions import BYSTANDER, OUT

_LIGHTLY_ARMOURED = 7


def enlist(
    round: Round, recruits: Sequence[Recruit], numbered: bool, beside: Combatant | None = None
) -> list[Combatant]:
    """They stand where their distances say, or else `beside` somebody."""
    if len(round.who) + len(recruits) > MAX_COMBATANTS:
        raise Malformed(f"A fight holds {MAX_COMBATANTS} combatants at most. Bring in fewer.")
    taken = {fold(name) for name in round.who}
    # The hidden are numbered last, so that no gap in the numbers gives them away.
    seen = Counter(fold(each.sheet.name) for each in recruits if not each.hidden)
    joined = []
    last = max((each.rank for each in recruits), default=0)
    for recruit in sorted(recruits, key=lambda each: each.hidden):
        if last and not recruit.rank and any(each.rank and each.side == recruit.side for each in recruits):
            recruit = replace(
                recruit, rank=max(each.rank for each in recruits if each.side == recruit.side) + 1
            )
        name = recruit.sheet.name
        if not numbered and fold(name) in taken:
            raise Illegal(f"Someone called {name} is in this fight already. Rename the newcomer.")
        if numbered and (seen[fold(name)] > 1 or fold(name) in taken or fold(f"{name} 1") in taken):
            first = 2 if fold(name) in taken else 1
            name = next(f"{name} {n}" for n in range(first, 9999) if fold(f"{name} {n}") not in taken)
        taken.add(fold(name))
        position = position_of(beside) if beside else position_on_joining(round, recruit)
        who = round.who[name] = _combatant(round, recruit, name, position, npc=numbered)
        if beside:
            who.rank, who.behind = beside.rank, beside.behind
        round.ranked = round.ranked or bool(who.rank or who.behind)
        note_arrival(round, who)
        if not who.hidden:
            reveal(round, who)
        joined.append(who)
    recount(round)
    return joined


def _combatant(round: Round, recruit: Recruit, name: str, position: int, npc: bool) -> Combatant:
    sheet = with_worn_items(recruit.sheet)
    hand = recruit.hand if recruit.hand in sheet.weapons else sheet.weapons[0] if sheet.weapons else None
    conditions = (*sheet.conditions, BYSTANDER) if recruit.bystander else sheet.conditions
    carried = [each._replace(round=each.round and each.round + round.number - 1) for each in recruit.statuses]
    named = (*conditions, *(each.name for each in carried if each.kind is StatusKind.CONDITION))
    # One who comes late, with no place in the order of march, falls in at its end.
    ranks = [each.rank for each in round.who.values() if each.side == recruit.side]
    npc = npc or recruit.side == "foes" or sheet.hd is not None
    keeps_back = (
        (hand is not None and not round.ruleset.weapons[hand.kind].melee)
        or sheet.calling == "magic-user"
        or sheet.is_noncombatant
        or (npc and bool(sheet.spells) and sheet.ac >= _LIGHTLY_ARMOURED)
    )
    return Combatant(
        name,
        recruit.side,
        sheet,
        sheet.hp,
        position=position,
        rear=keeps_back and (recruit.rank != 1 or sheet.is_noncombatant)
        if recruit.rear is None
        else recruit.rear,
        rank=recruit.rank or max(ranks, default=0),
        behind=recruit.behind and recruit.side == "foes",
        hand=hand,
        kind=recruit.kind or sheet.name,
        statuses=(*(Status(StatusKind.CONDITION, each) for each in conditions), *carried),
        down=DEAD if sheet.hp <= 0 else next((each for each in OUT if each in named), None),
        above=recruit.above,
        mounted=recruit.mounted,
        hidden=recruit.hidden,
        alias=recruit.alias,
        npc=npc,
    )
