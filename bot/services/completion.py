"""What autocomplete offers. It skips every command check, so it looks through the caller's lens itself."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from bot.render.explanations import TOPICS
from bot.services.access import Table, find_table
from bot.services.actors import actors, own_at_hand
from bot.services.bestiary import by_label
from bot.services.clock.deadlines import EXAMPLES
from bot.services.fight_options import in_force
from bot.services.interlude import view_interlude
from bot.services.marching import written_order
from bot.services.mustering import weapons_for
from bot.services.transactions import Context
from bot.store import characters, library
from bot.store.records import Campaign
from core.common.errors import Refusal
from core.common.names import fold, matches, suggest
from core.engine.abilities.aiming import can_take_friend, is_harmless
from core.engine.abilities.repertoire import has_uses, means_of, powers_and_items
from core.engine.field import other_side
from core.engine.ruleset import ruleset
from core.model.ability import AT_A_FOE, AT_FRIENDS, Ability
from core.model.encounter import Combatant, Encounter
from core.model.options import choices
from core.model.orders import Order
from core.model.rules import Rules
from core.reading.orders import pick_many, pick_means, pick_spell, usable
from core.reading.standing import read_standing
from core.reading.targets import describe
from core.secrecy import Secrecy
from core.tables.abilities import ITEMS, SCROLL, SPELLS, SPELLS_AT_A_FRIEND, ammunition
from core.tables.bestiary import monster_names
from core.tables.conditions import CONDITIONS, GONE
from core.tables.presets import PRESETS, other_name_of

Field = Literal[
    "target", "spell target", "actor", "anyone", "weapon", "spell", "follow-up", "phase", "waiting",
    "character", "foes", "saved", "preset", "options", "secrets", "topic", "weapon row", "condition", "deadline",
    "standing", "power", "lore", "hazard", "ranks", "distance", "reaction",
]  # fmt: skip

_FIXED: dict[str, Iterable[str]] = {
    "preset": PRESETS,
    "condition": CONDITIONS,
    "deadline": EXAMPLES,
    "distance": ("20", "60 ft", "2d6x10", "from behind", "both ends", "2d6x10 from behind"),
    "reaction": ("roll", "roll +1", "roll -1"),
    "options": [
        f"{name} {value}" for name, values in (choices(Rules) | choices(Campaign)).items() for value in values
    ],
    "secrets": [f"{name} {value}" for name, values in choices(Secrecy).items() for value in values],
    "standing": (
        "prefer wounded",
        "prefer casters",
        "protect me",
        "stay in the rear",
        "let them go",
        "withdraw below 3 hp",
        "flee below 2 hp",
        "hold",
        "none",
    ),
}
_FOR_SOME = ("stay in the rear and shoot", "cure anyone below 3 hp")
"""Standing orders that take a missile weapon, or a cure."""
_FREE_TEXT = (
    "condition",
    "deadline",
    "standing",
    "options",
    "secrets",
    "follow-up",
    "foes",
    "weapon row",
    "lore",
    "hazard",
    "distance",
    "reaction",
)
_GROUPS = ("anyone", "actor", "spell target")
_LISTS = ("options", "secrets", "standing", *_GROUPS)


@dataclass(frozen=True, slots=True)
class Typing:
    field: Field
    text: str
    who: str | None = None  # the command's other options, as far as they are filled in
    spell: str | None = None
    what: str | None = None


async def complete(ctx: Context, typing: Typing) -> list[str]:
    field = typing.field
    table = await find_table(ctx) if field in _AT_THE_TABLE else None
    if table is None and field in ("spell", "power", "spell target"):
        table = await view_interlude(ctx)
    if field == "foes" or (field == "target" and table is None):
        offers = await _monsters(ctx, typing.text)
    elif field == "ranks":
        offers = [*([typing.text.strip()] if typing.text.strip() else ()), *await written_order(ctx), "none"]
    elif field == "lore":
        offers = await _lore(ctx, typing.text)
    else:
        head, tail = (
            re.findall(r"(?s)^(.*[,;] *)?(.*)$", typing.text)[0] if field in _LISTS else ("", typing.text)
        )
        names = _AT_THE_TABLE[field](table, typing) if table else await _elsewhere(ctx, field)
        offers = [head + name for name in suggest(tail, dict.fromkeys(names))]
    if field in ("preset", "topic") and (meant := other_name_of(typing.text)):
        offers.insert(0, meant)
    # Enter takes the first offer, so what is typed comes first wherever it may be meant as it stands.
    typed = typing.text.strip()
    if typed and field in _FREE_TEXT and not any(fold(offer).startswith(fold(typed)) for offer in offers):
        offers.insert(0, typed)
    if typed and table and field in ("target", "spell target") and _describes_a_foe(table, typing):
        offers.insert(0, typed)
    if typed and offers and field in _GROUPS and await _names_others(ctx, table, typing, offers[0]):
        offers.insert(0, typed)
    return [] if len(typed) > 100 else [offer for offer in dict.fromkeys(offers) if len(offer) <= 100][:25]


async def _elsewhere(ctx: Context, field: Field) -> Iterable[str]:
    if field in ("character", "actor"):
        party = await characters.party(ctx.sql, ctx.caller.party_id)
        return [
            each.sheet.name for each in sorted(party, key=lambda c: not c.seat.played_by(ctx.caller.user_id))
        ]
    if field == "anyone":
        return [*await _elsewhere(ctx, "character"), "party"]
    if field == "saved":
        return await by_label(ctx)
    if field in ("topic", "weapon row"):
        return [*(TOPICS if field == "topic" else ()), *weapons_for(await in_force(ctx))]
    return _FIXED.get(field, ())


async def _saved(ctx: Context) -> list[str]:
    shelf = await library.of(ctx.sql, ctx.caller.guild_id)
    user = ctx.caller.user_id
    return [
        each.name
        for each in shelf
        if each.kind == "monster" or (each.kind == "encounter" and each.owner_id == user)
    ]


async def _lore(ctx: Context, text: str) -> list[str]:
    """Whatever begins as the text does comes before a monster that is only like it."""
    own = [each.name for each in (await by_label(ctx)).values() if each.kind not in library.FOES]
    monsters = await _monsters(ctx, text)
    close = matches(text, [*monsters, *own, *SPELLS, *ITEMS, *CONDITIONS])
    return [*close, *monsters] if text.strip() else [*own, *monsters]


async def _monsters(ctx: Context, text: str) -> list[str]:
    head, tail = re.findall(r"(?s)^((?:.*; *)?(?:[0-9d+-]+ +)?)(.*)$", text[:200])[0]
    names = [*await _saved(ctx), *monster_names()]
    return [head + name for name in (matches(tail, names) + suggest(tail, names) if tail else names)]


def _actor(table: Table, typing: Typing) -> Combatant | None:
    lens = table.callers()
    try:
        name = actors(table, typing.who, having=typing.spell or typing.what)[0]
    except Refusal:
        name = next(iter(table.commanded()), "")
    return lens.encounter().combatants.get(lens.shown(name))


def _possible_actors(table: Table, typing: Typing) -> list[Combatant]:
    """With no name given, whichever of the caller's characters has the thing uses it."""
    lens = table.callers()
    seen = lens.encounter().combatants
    mine = (table.mine() if table.between else own_at_hand(table)) if not typing.who else []
    able = [seen[lens.shown(name)] for name in mine if lens.sees(name) and not seen[lens.shown(name)].down]
    if able or (table.between and not typing.who):
        return able
    return [who] if (who := _actor(table, typing)) else []


def _ability(who: Combatant, typing: Typing, rules: Rules) -> Ability | None:
    """The line of the spell, power or item that the command names so far."""
    with suppress(Refusal):
        if typing.spell:
            means = means_of(who, Order("cast", spell=pick_spell(typing.spell, who)), rules)
        else:
            means = means_of(
                who, Order("use", spell=pick_means(typing.what, who) if typing.what else None), rules
            )
        return means.ability if means else None
    return None


def _targets(table: Table, typing: Typing) -> list[str]:
    who = _actor(table, typing)
    side = other_side(who.side) if who else "foes"
    ability = _ability(who, typing, table.encounter.rules) if who and typing.field == "spell target" else None
    if who and ability and ability.whom.aim in AT_FRIENDS:
        side = who.side
    present = [
        each
        for each in table.callers().encounter().combatants.values()
        if each.down not in GONE or (who and ability and _can_be_revived(each, who, ability))
    ]
    if typing.field == "target" and (who or not table.refereed):
        present = [each for each in present if each.side == side]
    if who and ability and ability.whom.aim == "self":
        present = [who]
    elif (
        ability
        and ability.whom.aim in AT_A_FOE
        and not (is_harmless(ability) or ability.name in SPELLS_AT_A_FRIEND)
    ):
        present = [each for each in present if each.side == side]
    present.sort(
        key=lambda each: (each.side != side, bool(each.down), not (who and each.name in who.engaged))
    )
    several = ability is not None and ability.whom.aim in ("area", "foes")
    kinds = Counter(each.kind for each in present if several and each.side == side)
    groups = [f"all {kind}" for kind, number in kinds.items() if number > 1]
    return [*(each.name for each in present[:1]), *groups, *(each.name for each in present[1:])]


def _can_be_revived(friend: Combatant, who: Combatant, ability: Ability) -> bool:
    return friend.side == who.side and can_take_friend(SPELLS_AT_A_FRIEND.get(ability.name, ability), friend)


def _describes_a_foe(table: Table, typing: Typing) -> bool:
    """Whether it is words such as `nearest goblin`, and not the start of a name."""
    names = list(table.callers().encounter().combatants)
    return (
        len(typing.text) <= 100
        and not matches(typing.text, names)
        and describe(typing.text, names) is not None
    )


async def _names_others(ctx: Context, table: Table | None, typing: Typing, first: str) -> bool:
    """Whether the text is good as it stands, as `gnolls` and `Gnoll 1-3` are, and the first offer means others."""
    if len(typing.text) > 100 or (table is None and typing.field != "anyone"):
        return False
    seen = table.callers().encounter() if table else (await view_interlude(ctx)).whole()
    try:
        names = pick_many(typing.text, seen)
        if table and typing.field == "spell target":
            who = _actor(table, typing)
            ability = _ability(who, typing, seen.rules) if who else None
            if ability and ability.whom.aim in ("foe", "friend", "self"):
                return False
        elif table and not table.refereed:
            actors(table, typing.text)
    except Refusal:
        return False
    with suppress(Refusal):
        return names != pick_many(first, seen)
    return True


def _commanded(table: Table, typing: Typing) -> list[str]:
    lens = table.callers()
    if not table.refereed:
        return (
            [lens.shown(name) for name in table.commanded() if lens.sees(name)]
            if typing.field == "actor"
            else []
        )
    everyone = sorted(
        table.encounter.combatants.values(), key=lambda each: (bool(each.down), each.side != "foes")
    )
    kinds = [each.kind for each in everyone if (each.sheet.hd or each.npc) and each.name != each.kind]
    return [*(each.name for each in everyone), *(f"all {kind}" for kind in kinds), "foes", "party"]


def _weapons(table: Table, typing: Typing) -> list[str]:
    who = _actor(table, typing)
    return [*usable(who, table.encounter), *filter(ammunition, who.sheet.items)] if who else []


def _spells(table: Table, typing: Typing) -> list[str]:
    return [
        name
        for who in _possible_actors(table, typing)
        for name in (*who.sheet.spells, *(each for each in who.sheet.items if each.startswith(SCROLL)))
    ]


def _powers(table: Table, typing: Typing) -> list[str]:
    names = []
    for who in _possible_actors(table, typing):
        names += [each.name for each in powers_and_items(who) if has_uses(who, each)]
        names += [] if table.between else filter(ammunition, who.sheet.items)
    return names


def _standing(table: Table, typing: Typing) -> list[str]:
    who = _actor(table, typing)
    names = [*who.sheet.spells, *(each.name for each in powers_and_items(who))] if who else []
    verb = "never" if who and (who.npc or who.sheet.hd) else "use"
    seen = table.callers().encounter()
    friends = (
        [each.name for each in seen.side(who.side) if each.name != who.name and not each.down] if who else []
    )
    return [
        *_FIXED["standing"],
        *(f"{verb} {name}" for name in names),
        *(clause for clause in _FOR_SOME if who and _can_follow(clause, who, seen)),
        *(f"fight with {arm}" for arm in (who.arms if who else ())),
        *(f"protect {name}" for name in friends),
    ]


def _can_follow(clause: str, who: Combatant, seen: Encounter) -> bool:
    with suppress(Refusal):
        read_standing(clause, who, seen)
        return True
    return False


def _hazards(table: Table, typing: Typing) -> list[str]:
    present = table.encounter.hazards if table.refereed else ()
    return [*(f"no {each.name}" for each in present), "none"] if present else []


def _follow_ups(table: Table, typing: Typing) -> list[str]:
    who = _actor(table, typing)
    if who is None:
        return []
    draws = [f"draw {arm}" for arm in who.arms]
    foes = _targets(table, Typing("target", "", typing.who))[:3]
    moves = ["front", *(f"{place} {foe}" for foe in foes for place in ("flank", "behind"))]
    return [*draws, *moves, "rear", *(f"{draw} and {move}" for draw in draws for move in moves)]


def _waiting(table: Table, typing: Typing) -> list[str]:
    return table.awaiting_ruling() + [each.who for each in table.foreseen()] if table.refereed else []


_AT_THE_TABLE: dict[str, Callable[[Table, Typing], Iterable[str]]] = {
    "target": _targets,
    "spell target": _targets,
    "actor": _commanded,
    "anyone": _commanded,
    "weapon": _weapons,
    "spell": _spells,
    "power": _powers,
    "follow-up": _follow_ups,
    "phase": lambda table, typing: dict.fromkeys(ruleset(table.encounter.rules).phases),
    "waiting": _waiting,
    "standing": _standing,
    "hazard": _hazards,
}
