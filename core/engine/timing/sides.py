"""The 1981 order: each side rolls a d6, and the higher moves, shoots, casts and strikes before the other does."""

from core.engine.conditions import has_knack
from core.engine.definitions import OrderSystem, Timing
from core.engine.round import LAST, Action, Kind, Round
from core.model.codes import Check, Reason
from core.model.events import Chance, Initiative
from core.model.rules import Rules
from core.model.sheet import SIDES, Side
from core.model.weapons import Weapon

_WITHIN_A_SIDE: dict[Kind, int] = {
    "notice": 0,
    "parry": 0,
    "move": 1,
    "closing": 1,
    "shot": 2,
    "second shot": 2,
    "spell": 3,
    "follow-up": 4,
    "blow": 5,
}
_REASONS: dict[Kind, Reason] = {
    "parry": Reason.PARRY,
    "second shot": Reason.SECOND_SHOT,
    "follow-up": Reason.FOLLOW_UP,
    "closing": Reason.CLOSING,
}


def phases(rules: Rules) -> tuple[str, ...]:
    """The sides take turns, and the dice say at which turn a round begins."""
    return SIDES * 3


def time(round: Round, action: Action) -> Timing:
    return action.actor.side, _REASONS.get(action.kind, Reason.USUAL)


def arrange(round: Round, actions: list[Action]) -> None:
    if actions:
        _roll_initiative(round)
    latest: dict[str, int] = {}
    for action in actions:
        place(round, action)
        if action.kind == "follow-up":
            action.phase = latest[action.actor.name]
        latest[action.actor.name] = action.phase


def _roll_initiative(round: Round) -> None:
    """Against a side that is surprised there is no roll."""
    surprised = round.encounter.surprised
    if surprised:
        round.first = next(side for side in SIDES if side != surprised)
        return
    party, foes = (round.roll(6, side, "initiative") for side in SIDES)
    winner: Side | None = None if party == foes else "party" if party > foes else "foes"
    round.first = winner
    for earlier in round.events:  # rolled as the round was planned, when no side's turn had begun
        if isinstance(earlier, Chance):
            earlier.phase = winner or "party"
    faces = ((Check.PARTY, party), (Check.FOES, foes))
    round.events.append(Initiative(round.number, winner or "party", None, None, winner, faces))


def is_slow(weapon: Weapon) -> bool:
    return weapon.loaded or weapon.slow or (weapon.melee and weapon.two_handed)


def place(round: Round, action: Action) -> None:
    """The winners act, then the losers, then the slow of each. A loser who always strikes first is before all."""
    winners = 1 if round.first == "foes" else 2
    won = round.ruleset.phases[action.phase] == round.ruleset.phases[winners]
    action.phase = winners if won else winners + 1
    action.place = (_WITHIN_A_SIDE[action.kind], 0, 0)
    if not (action.kind in ("blow", "shot", "second shot") or action.wave == LAST):
        return
    first, last = (
        action.kind != "shot" and has_knack(action.actor, knack)
        for knack in ("strikes first", "strikes last")
    )
    weapon = action.weapon
    if first and not last:
        if action.wave != LAST:
            action.phase, action.why = winners if won else winners - 1, Reason.ALWAYS_FIRST
    elif last or is_slow(weapon):
        action.phase += 2
        if action.wave != LAST:
            action.why = Reason.ALWAYS_LAST if last else Reason.SLOW_LAST


SYSTEM = OrderSystem(phases, time, arrange, place_late=place, by_sides=True)
