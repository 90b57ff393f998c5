"""Damage and healing."""

from core.engine.defences import note_scars
from core.engine.round import Round
from core.engine.statuses import update_down
from core.model.codes import Tag
from core.model.encounter import DEAD, Combatant
from core.model.events import Health
from core.model.status import StatusKind


def hurt(
    round: Round,
    who: Combatant,
    amount: int,
    cause: str,
    roll: str = "",
    dice: tuple[int, ...] = (),
    *,
    type: str | None = None,
    tags: tuple[Tag, ...] = (),
) -> None:
    """Take `amount` as it is. `lessened` says what defences make of it."""
    if type:
        note_scars(who, amount, (type,))
    who.hp -= amount
    if amount:
        round.hurt.add(who.name)
    event = Health(round.number, round.phase, None, who.name, "damage", cause, amount, roll, dice, who.hp)
    event.type, event.tags = type, tags
    round.events.append(event)
    if who.hp <= 0:
        update_down(round, who)


def heal(
    round: Round, who: Combatant, amount: int, cause: str, roll: str = "", dice: tuple[int, ...] = ()
) -> None:
    """Heal up to the maximum. The dead, whom only the referee can heal, count from 0."""
    before = max(who.hp, 0)
    who.hp = max(before, min(who.sheet.max_hp, before + amount))
    event = Health(
        round.number, round.phase, None, who.name, "heal", cause, who.hp - before, roll, dice, who.hp
    )
    if who.down == DEAD and who.hp:
        event.tags = (Tag.REVIVED,)
        who.take(StatusKind.POISONED)
    round.events.append(event)
    if who.down:
        update_down(round, who)
