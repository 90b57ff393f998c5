"""Whose order it is: whom the caller means, and whether the caller may command them."""

from bot.services.access import Table
from bot.services.transactions import NotAllowed
from core.common.english import listing
from core.common.errors import Ambiguous, Illegal, Malformed
from core.common.names import fold
from core.model.encounter import DEAD, Encounter
from core.reading.orders import (
    means_to_use,
    meant,
    pick_many,
    pick_one,
    proper_names,
)
from core.tables.conditions import GONE


def own_at_hand(table: Table) -> list[str]:
    """Those whom an order with no name may be for. The charmed are ordered by name."""
    return [name for name in table.at_hand() if name in table.mine()]


def _those_with(table: Table, names: list[str], text: str) -> list[str]:
    """Those who have that spell or item. One who has it by that very name comes before one with a longer name."""
    everyone = table.encounter.combatants
    found = {
        name: meant(text, [*everyone[name].sheet.spells, *means_to_use(everyone[name].sheet)])
        for name in names
    }
    exact = {fold(text), *proper_names(text)}
    return [name for name in names if exact.intersection(found[name])] or [
        name for name in names if found[name]
    ]


def actors(table: Table, who: str | None, having: str | None = None) -> list[str]:
    """Whom the caller means, and may command, by their true names. `having` is a spell or an item that it is to use."""
    lens, commanded = table.callers(), table.commanded()
    shown = [lens.shown(name) for name in commanded if lens.sees(name)]
    if who is None:
        mine = own_at_hand(table)
        if not (mine or table.refereed):
            check_not_lent(table)
            check_not_charmed(table, table.mine())
        able = [name for name in mine if lens.sees(name) and not table.encounter.combatants[name].down]
        if (
            mine
            and not table.refereed
            and all(table.encounter.combatants[name].down in GONE for name in mine)
        ):
            raise none_can_act(table, mine)
        able = able or mine
        if having and len(mine) > 1 and (owners := _those_with(table, list(filter(lens.sees, mine)), having)):
            able = [name for name in able if name in owners] or owners
        if len(able) == 1:
            return able
        if able:
            raise Ambiguous(
                "You play more than one character here. Add the “who” option.", map(lens.shown, able)
            )
        if table.refereed:
            raise Malformed(
                "Add the “who” option, to say whose order this is.", list(table.encounter.combatants)[:8]
            )
        raise NotAllowed(
            "You have no character in this fight. /character add makes one; /encounter add brings it in."
        )
    seen = lens.encounter()
    if not table.refereed and len(own := [name for name in _candidates(who, seen) if name in shown]) == 1:
        return [lens.real(own[0])]
    names = [lens.real(name) for name in pick_many(who, seen)]
    for name in names:
        if not table.refereed and name not in commanded:
            check_not_charmed(table, [name] if name in table.mine() else [])
            raise NotAllowed(f"{lens.shown(name)} is not yours to command.", shown)
    return [name for name in names if len(names) == 1 or not table.encounter.combatants[name].down] or names


def none_can_act(table: Table, names: list[str]) -> Illegal:
    """For a player whose characters are all down. Only the dead need replacing."""
    lens, everyone = table.callers(), table.encounter.combatants
    states = {name: everyone[name].down if lens.sees(name) else None for name in names}
    told = listing(
        f"{lens.shown(name)} {'has' if down in ('fled', 'surrendered') else 'is'} {down}"
        for name, down in states.items()
        if down
    )
    if all(down == DEAD for down in states.values()):
        advice = "/character roll makes a new one, and /encounter add brings it in."
    elif all(down in GONE for down in states.values()):
        advice = "The living play on once this fight is over."
    else:
        advice = "Nobody waits for you meanwhile."
    return Illegal(f"None of your characters can act{f': {told}' if told else ''}. {advice}")


def check_not_lent(table: Table) -> None:
    lens = table.callers()
    if lent := [lens.shown(name) for name in table.commanded() if name in table.mine() and lens.sees(name)]:
        raise NotAllowed(
            f"You have lent {listing(lent)}. Use the “who” option to give an order even so, "
            "or take the character back with /character lend."
        )


def check_not_charmed(table: Table, names: list[str]) -> None:
    for name in names:
        if table.charmed(name) and table.callers().sees(name):
            raise NotAllowed(
                f"{table.callers().shown(name)} is charmed, and takes no orders from you until that ends."
            )


def _candidates(text: str, seen: Encounter) -> tuple[str, ...]:
    """Everyone whom `text` may mean."""
    try:
        return (pick_one(text, seen),)
    except Ambiguous as doubt:
        return doubt.choices
    except Malformed:
        return ()
