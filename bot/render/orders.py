"""Orders in words, and when they will come."""

from collections.abc import Sequence

from bot.render.markup import escape
from bot.render.wording import obstacle_words, reason_words
from core.common.english import listing
from core.engine.lookahead import Forecast
from core.engine.registry import action_type
from core.model.codes import Obstacle, Reason
from core.model.orders import Order, Standing
from core.model.sheet import SIDES
from core.tactics.choosing import FIGHTING

_WARNINGS = {
    Obstacle.REAR_RANK: "The target is in the rear, and can be reached only if its front rank is down or engaged "
    "by then.",
    Obstacle.FRONTAGE: "The front line is full: there will be room only if someone in it goes down first.",
}
_WITHIN_A_TURN = {
    "shot": "with the missiles, after the moves",
    "spell": "with the spells, after the moves and missiles",
    "blow": "with the blows, after the moves, missiles and spells",
}
BREAKS_THE_PARLEY = "❗ That breaks the parley: both sides will fight in this round."
_ONLY_IN_AN_EXCHANGE = (
    *(Reason.BEHIND, Reason.FLANK, Reason.ABOVE, Reason.CHARGE, Reason.LOWER, Reason.HIGHER),
    *(Reason.ATTACKER, Reason.KEPT, Reason.QUICKER, Reason.RETURN, Reason.DICE_OFF),
)


def describe(order: Order) -> str:
    """In plain text, such as `attack Gnoll 1 with sword, else Gnoll 2`."""
    text = action_type(order.do).describe(order)
    if order.next:
        text += f", else {order.next}"
    return text + (f"; then {describe(order.then)}" if order.then else "")


def describe_standing(wishes: Standing) -> str:
    when = f"within {wishes.draw_within} ft" if wishes.draw_within else "when engaged"
    preferred = (f"the one {each}" if each.startswith(FIGHTING) else each for each in wishes.prefer)
    parts = (
        wishes.prefer and f"prefer {', then '.join(preferred)}",
        wishes.rear and "stay in the rear",
        wishes.weapon and f"fight with {wishes.weapon}",
        wishes.cure_below and f"cure anyone below {wishes.cure_below} hp",
        wishes.let_go and "let them go",
        wishes.draw and f"draw {wishes.draw} {when}",
        wishes.withdraw_below and f"withdraw below {wishes.withdraw_below} hp",
        wishes.flee_below and f"flee below {wishes.flee_below} hp",
        wishes.hold and "hold",
        wishes.spend and f"use {listing(wishes.spend)}",
        wishes.never and f"never {' or '.join(wishes.never)}",
    )
    return "; ".join(part for part in parts if part) or "default orders"


def ruling_awaited(name: str, order: Order) -> list[str]:
    """For an order that only the referee can play."""
    said = f"✅ **{escape(name)}**{':' if order.do == 'other' else ' will'} {escape(describe(order))}"
    said += "" if order.do == "other" else "."
    if order.ruling:
        return [said, "The referee's ruling on it stands."]
    what = "when it happens and what it does" if order.do == "other" else "what it does"
    return [said, f"The round waits for the referee, who will say {what}."]


def replaced_line(words: str, whose: Sequence[str]) -> str:
    return f"↪️ That replaces{f', for {escape(listing(whose))}' if whose else ''}: {escape(words)}"


def no_wound_line(name: str) -> str:
    return f"❗ {escape(name)} is unhurt, so that is wasted unless a wound comes first."


def catch_lines(caught: Sequence[str], friends: Sequence[str], sure: bool) -> list[str]:
    """Whom an area would take in. One that is not `sure` has dice or limits that may spare some."""
    if not caught:
        return []
    lines = [f"As they stand now, it {'would' if sure else 'may'} catch {escape(listing(caught))}."]
    if friends:
        lines.append(f"❗ That takes in your own side: **{escape(listing(friends))}**.")
    return lines


def barred_lines(coming: Sequence[Forecast]) -> list[str]:
    return list(dict.fromkeys(_WARNINGS[each.warning] for each in coming if each.warning in _WARNINGS))


def empty_hand_line(held: object) -> str:
    return f"✋ Casting empties the hand: the {escape(str(held))} will have to be drawn again."


def behind_a_rank(name: str) -> str:
    return f"❗ {escape(name)} is behind a full rank, and can strike only when a place in it opens."


def pursuit_line(name: str, *, already: bool) -> str:
    chase = "is being pursued" if already else "is slower than a foe who is free, so this will be a pursuit"
    return f"❗ {escape(name)} {chase}: there is no getting away unless the pursuers give up or are stopped."


def confirmation(name: str, order: Order, coming: Sequence[Forecast], dex: int | None) -> list[str]:
    """`dex` is `None` if it is not the reader's to know."""
    by_dexterity = "in order of Dexterity" + (f" ({dex})" if dex else "")
    lines = [f"✅ **{escape(name)}** will {escape(describe(order))}."]
    for each in coming if order.do != "hold" else ():
        if each.phase in SIDES:
            lines.append(_on_a_turn(name, each))
            continue
        when = each.phase.capitalize() if each.phase else "When"
        lines.append(f"{when}: {escape(_why(name, each)) or by_dexterity}")
    return list(dict.fromkeys(lines))


def _on_a_turn(name: str, coming: Forecast) -> str:
    """Where the sides take turns, and a die that is yet to be rolled says which goes first."""
    why = escape(_why(name, coming))
    if coming.why in (Reason.SLOW_LAST, Reason.ALWAYS_LAST):
        return f"After both sides: {why}"
    if coming.why is Reason.ALWAYS_FIRST or coming.kind == "parry":
        return f"When: {why}"
    whose = "party's" if coming.phase == "party" else "foes'"
    return (
        f"On the {whose} turn: {why or _WITHIN_A_TURN.get(coming.kind, 'with the moves, which come first')}"
    )


def spell_risk_line(name: str) -> str:
    return f"❗ The spell is lost if {escape(name)} is hit, or fails a save, before casting it."


def free_foe_line(foe: str) -> str:
    return f"❗ That works only if somebody else is fighting {escape(foe)} by then."


def free_blows_line(foes: Sequence[str]) -> str:
    return f"❗ That risks a free blow, at +2 and past any shield, from {escape(listing(foes))}."


def retreat_line(name: str, *, fleeing: bool) -> str:
    if fleeing:
        return (
            f"❗ No free blows, but every blow at {escape(name)} in this round has +2, and no shield counts."
        )
    return "No free blows, but foes may follow and strike as usual."


def _why(name: str, coming: Forecast) -> str:
    if coming.obstacle:
        return f"{name} {obstacle_words(coming.obstacle)}"
    if coming.why is Reason.NO_RETURN:
        return f"{name} {obstacle_words(Obstacle.NO_RETURN)}"
    why = reason_words(coming.why, coming.weapon, coming.by)
    return f"{why}, if the foe strikes back" if coming.why in _ONLY_IN_AN_EXCHANGE else why
