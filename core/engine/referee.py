"""Carries out the referee's effects."""

from typing import assert_never

from core.common.errors import Illegal
from core.engine.abilities import powers
from core.engine.abilities.results import Use, affect_or_say_why_not
from core.engine.advancement import award, level_up
from core.engine.conditions import roll_change
from core.engine.field import (
    CLOSE,
    change_ends,
    disengage,
    gap,
    move_to,
    other_side,
    part,
    position_behind,
    position_from_foes,
    take_vantage,
)
from core.engine.health import heal, hurt
from core.engine.joining import enlist
from core.engine.morale import check_morale
from core.engine.parley import roll_reaction
from core.engine.regrouping import put_in_rank
from core.engine.renaming import rename
from core.engine.resting import rest
from core.engine.rewriting import rewritten
from core.engine.round import Round
from core.engine.saves import save
from core.engine.sight import give_number, reveal
from core.engine.statuses import afflict, change_side, relieve, update_down
from core.model import effects
from core.model.codes import Attitude, Check, Modifier, MoraleCause, Placing, Tag
from core.model.encounter import Combatant
from core.model.events import BY_REFEREE, Change, Surprise, Words, bonus_stat
from core.model.options import differences, show
from core.model.orders import Ruling
from core.model.sheet import PART_OF, SIDES, Side
from core.model.status import ENDLESS, Status, StatusKind
from core.tables.abilities import with_worn_items
from core.tables.combat import stat_as_played
from core.tables.conditions import BYSTANDER, END_ON_CHANGING_SIDE, GONE

SURPRISED_ON = 2


def carry_out(round: Round, effect: effects.Effect) -> None:
    encounter = round.encounter
    match effect:
        case effects.Enlist():
            enlist(round, effect.recruits, effect.numbered)
        case effects.Hurt():
            amount, dice = round.roll_dice(effect.dice, BY_REFEREE, "damage")
            for who in _present(round, effect.who):
                saved = effect.save is not None and save(round, who, effect.save)
                hurt(
                    round,
                    who,
                    max(0, amount // 2 if saved else amount),
                    BY_REFEREE,
                    effect.dice,
                    dice,
                    tags=(Tag.SAVED,) if saved else (),
                )
        case effects.Mend():
            for who in _named(round, effect.who):
                amount, dice = round.roll_dice(effect.dice, who.name, "healing")
                heal(round, who, max(0, amount), BY_REFEREE, effect.dice, dice)
        case effects.Afflict():
            for who in _named(round, effect.who):
                if not (effect.save and save(round, who, effect.save)):
                    afflict(round, who, effect.condition, effect.rounds, for_good=effect.for_good)
        case effects.Relieve():
            for who in _named(round, effect.who):
                relieve(round, who, effect.condition)
        case effects.CallSave():
            for who in _present(round, effect.who):
                save(round, who, effect.against, ((Modifier.REFEREE, effect.bonus),))
        case effects.Boost():
            for who in _named(round, effect.who):
                who.put(Status(StatusKind.BONUS, effect.roll, amount=effect.amount))
                _changed(round, who, bonus_stat(effect.roll), f"{effect.amount:+d}")
        case effects.Invoke():
            use = Use(round, None, effect.ability)
            for who in (_named if effect.ability.revives else _present)(round, effect.who):
                affect_or_say_why_not(use, who)
        case effects.Rewrite():
            for who in _named(round, (effect.who,)):
                _rewrite(round, who, effect)
        case effects.Rename():
            rename(round, effect)
        case effects.Place():
            for who in _named(round, effect.who):
                _place(round, who, effect)
        case effects.SetFrontage():
            encounter.frontage = effect.width
            _changed(round, None, "frontage", str(effect.width or "open"))
        case effects.Award():
            award(round, _named(round, effect.who), effect)
        case effects.LevelUp():
            for who in _named(round, effect.who):
                level_up(round, who)
        case effects.Rest():
            for who in _named(round, effect.who):  # time passes for the dead too
                rest(round, who, effect.days)
        case effects.Perform():
            raise Illegal("In a round, a spell is cast by an order. Give one.")
        case effects.SetParley():
            _set_parley(round, effect.on)
        case effects.RollReaction():
            _set_parley(round, roll_reaction(round, effect.bonus) is not Attitude.ATTACKS)
        case effects.SetCornered():
            encounter.cornered = effect.sides
            _changed(round, None, "cornered", " and ".join(effect.sides) or "nobody")
        case effects.CheckMorale():
            check_morale(round, _named(round, effect.who), MoraleCause.REFEREE, effect.bonus)
        case effects.SetHazards():
            _end_endless_damage(
                round, {each.name for each in encounter.hazards if each not in effect.hazards}
            )
            encounter.hazards = effect.hazards
            _changed(round, None, "hazards", ", ".join(each.name for each in effect.hazards) or "none")
        case effects.SetSurprise():
            _surprise(round, effect)
        case effects.SetRules():
            for name, value in differences(encounter.rules, effect.rules).items():
                _changed(round, None, name, value)
            encounter.rules = effect.rules
        case effects.Narrate():
            round.events.append(
                Words(round.number, round.phase, None, None, "narration", effect.text, effect.verbatim)
            )
        case effects.Answer():
            encounter.questions = tuple(q for q in encounter.questions if effect.who not in (None, q.who))
            for who in _named(round, (effect.who or "",)):
                powers.stop_asking(round, who)
        case effects.End():
            encounter.result, encounter.questions = "peace" if encounter.parley else "ended", ()
        case _:
            assert_never(effect)


def carry_out_ruling(round: Round, who: Combatant, ruling: Ruling) -> None:
    if ruling.text:
        round.events.append(Words(round.number, round.phase, who.name, None, "ruling", ruling.text))
    for effect in ruling.effects:
        carry_out(round, effect)


def _named(round: Round, names: tuple[str, ...]) -> list[Combatant]:
    # A ruling is written before its round, and someone whom it names may have been undone away since.
    return [round.who[name] for name in names if name in round.who]


def _present(round: Round, names: tuple[str, ...]) -> list[Combatant]:
    return [who for who in _named(round, names) if who.down not in GONE]


def _changed(round: Round, who: Combatant | None, stat: str, value: str, other: str | None = None) -> None:
    hp = who.hp if who and stat == "hp" else None
    round.events.append(
        Change(round.number, round.phase, None, who.name if who else None, stat, value, hp, other)
    )


def _end_endless_damage(round: Round, hazards: set[str]) -> None:
    """That of hazards which are gone, as a power's ends when its owner is down."""
    for who in round.encounter.combatants.values():
        damage = who.statuses_of(StatusKind.DAMAGE)
        over = [
            each for each in damage if each.name in hazards and each.amount == ENDLESS and not each.source
        ]
        who.statuses = tuple(each for each in who.statuses if each not in over)


def _set_parley(round: Round, on: bool) -> None:
    if on != round.encounter.parley:
        round.encounter.parley = on
        _changed(round, None, "parley", show(on))
    for who in round.who.values() if on else ():
        disengage(round, who)


def _rewrite(round: Round, who: Combatant, effect: effects.Rewrite) -> None:
    who.sheet = with_worn_items(rewritten(who.sheet, effect))
    if "hp" in effect.stats:
        who.hp = effect.sheet.hp
    if "weapons" in effect.stats and who.hand not in who.arms:
        who.hand = who.arms[0] if who.arms else None
    for stat in effect.stats:
        if stat not in PART_OF:
            _changed(round, who, stat, show(stat_as_played(who.sheet, stat, round.rules)))
    update_down(round, who)


def _place(round: Round, who: Combatant, effect: effects.Place) -> None:
    if effect.side and (effect.side != who.side or who.down == BYSTANDER):
        if who.charmer:  # the referee's word ends a charm where its bearer is put
            who.statuses = tuple(
                each._replace(type="") if each.kind is StatusKind.CONDITION else each for each in who.statuses
            )
        change_side(round, who, effect.side)
        _changed(round, who, Placing.SIDE, effect.side)
        for condition in sorted(END_ON_CHANGING_SIDE):
            relieve(round, who, condition)
        give_number(round, who)
    if effect.rank is not None:
        put_in_rank(round, who, effect.rank)
        _changed(round, who, Placing.RANK, str(effect.rank))
    if effect.behind is not None and effect.behind != who.behind and who.side == "foes":
        disengage(round, who)
        change_ends(round, who, effect.behind)
        _changed(
            round, who, Placing.POSITION, "behind the party" if effect.behind else "in front of the party"
        )
    position = effect.distance
    if effect.from_foes is not None:
        position = position_from_foes(round.encounter, who, effect.from_foes)
    if effect.back is not None:
        position = position_behind(who, effect.back)
    if position is not None:
        move_to(who, position)
        _changed(round, who, Placing.POSITION, f"at {position} ft")
    if effect.vantage and effect.vantage[1] in round.who:
        disengage(round, who)
        take_vantage(who, round.who[effect.vantage[1]], effect.vantage[0])
        who.foe, who.behind = (
            effect.vantage[1],
            who.behind or (who.side == "foes" and effect.vantage[0] == "behind"),
        )
        _changed(round, who, Placing.POSITION, *effect.vantage)
    for foe in [round.who[name] for name in who.engaged]:
        if gap(who, foe) > CLOSE:
            part(who, foe)
    if effect.hand and effect.hand in who.arms:
        who.hand = effect.hand
        _changed(round, who, Placing.IN_HAND, str(effect.hand))
    for stat in (Placing.REAR, Placing.ABOVE, Placing.MOUNTED, "alias"):
        if (value := getattr(effect, stat)) is not None:
            setattr(who, stat, value if value != "" else None)
            _changed(round, who, stat, show(value))
    if effect.hidden:
        disengage(round, who)
        who.hidden = True
        _changed(round, who, "hidden", "on")
    elif effect.hidden is False and who.hidden:
        reveal(round, who)


def _surprise(round: Round, effect: effects.SetSurprise) -> None:
    faces = {side: round.roll(6, side, "surprise") for side in SIDES} if effect.who == "roll" else {}
    caught = [
        side for side in SIDES if side == effect.who or (faces and faces[side] <= _surprised_on(round, side))
    ]
    checks = tuple((Check(side), face) for side, face in faces.items())
    round.encounter.surprised = caught[0] if len(caught) == 1 else None
    round.events.append(Surprise(round.number, round.phase, None, None, round.encounter.surprised, checks))


def _surprised_on(round: Round, side: Side) -> int:
    """The other side is only as stealthy as the least stealthy of it."""
    stealth = (roll_change(who, "surprise") for who in round.up[other_side(side)].values())
    return SURPRISED_ON + min(stealth, default=0)
