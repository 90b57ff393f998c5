"""From what a referee typed to monsters and rivals ready to fight, with the server's own library."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from bot.render.sheets import sheet_words
from bot.services.access import notation_here
from bot.services.saved_names import read_with_names, with_encounters
from bot.services.shelf import Shelf
from bot.services.transactions import Context
from core.common.english import listing, singular
from core.common.errors import Refusal
from core.common.names import without_number
from core.dice.sources import Dice
from core.engine.ruleset import ruleset
from core.model.rules import Rules
from core.model.sheet import Recruit, Sheet
from core.model.weapons import Armoury
from core.reading.distance import Approach, End, placed, read_approach
from core.reading.monsters import Group, check_headcount
from core.reading.muster import Muster, muster
from core.reading.muster.notes import describe_power, group_lines, place_words, role_words
from core.reading.muster.recruits import roll_distance
from core.reading.muster.sources import Profile
from core.reading.rivals import Rival, split_rivals
from core.tables.abilities import ammunition, item_lines, spell_of
from core.tables.language import write_ability
from core.tables.notation import Notation

_CALL = re.compile(r"(?:(?P<count>[1-9][0-9]{0,2}) )?(?P<name>.+?)(?P<more>(?:,| at ).*)?")
_LONGEST_CALL = 200
_ENDS: dict[End, str] = {
    "front": "",
    "behind": "They come from behind, and meet the party's last rank.",
    "both": "They come from both ends: every other one is behind the party.",
}


@dataclass(frozen=True, slots=True)
class Lot:
    """One group of foes, as it was read and rolled."""

    recruits: tuple[Recruit, ...]
    lines: tuple[str, ...]  # what the referee is told of it
    rolled_hp: bool = False
    rolled_dex: bool = False
    other_ac: int | None = None  # if a bare number was meant the other way


@dataclass(frozen=True, slots=True)
class Foes:
    lots: tuple[Lot, ...]
    remarks: tuple[str, ...]  # the notes that belong to no one group
    distance_roll: str = ""  # for the players, if they see anyone whom it placed

    @property
    def recruits(self) -> tuple[Recruit, ...]:
        """In the order in which they will join."""
        return tuple(
            sorted((each for lot in self.lots for each in lot.recruits), key=lambda each: each.hidden)
        )


@dataclass(frozen=True, slots=True)
class Mustered(Foes):
    """With what it takes to roll them again, as `Trial` does."""

    rivals: tuple[Recruit, ...] = ()
    groups: tuple[tuple[Profile, Sheet], ...] = ()  # all but the rivals


def weapons_for(rules: Rules) -> Armoury:
    return ruleset(rules).weapons


def _approach(text: str | None, dice: Dice, scope: str) -> tuple[int | None, End, str]:
    """The feet, the end of the party, and the dice if any were rolled."""
    approach = read_approach(text) if text else Approach()
    if approach.feet is None:
        return None, approach.end, ""
    feet, rolled = roll_distance(approach.feet, dice.stream(scope), "foes")
    return feet, approach.end, rolled and f"Distance: {rolled}."


async def muster_foes(
    ctx: Context,
    text: str,
    distance: str | None,
    rules: Rules,
    dice: Dice,
    scope: str,
    referees: Sequence[int] = (),
) -> Mustered:
    """`referees` are those of the fight, if it has begun."""
    feet, end, rolled = _approach(distance, dice, scope)
    own = await Shelf.of(ctx, ctx.caller.guild_id, [ctx.caller.user_id])
    shelf = await Shelf.of(ctx, ctx.caller.guild_id, referees) if referees else own
    prepared = {each.name: each.text for each in own.things.values() if each.kind == "encounter"}
    text = with_encounters(text, prepared) if prepared else text
    saved = {each.name: each.text for each in own.things.values() if each.kind == "monster"}
    weapons, notation = weapons_for(rules), replace(await notation_here(ctx), rules=rules)
    rivals, rest = _take_rivals(text, own, weapons, notation)

    def mustered(ascending: bool | None) -> tuple[Muster, bool]:
        if rivals and not rest:
            return Muster((), ()), False
        reading = read_with_names(rest, saved, weapons, notation, ascending)
        found = muster(
            reading,
            dice.stream(scope),
            weapons=weapons,
            saved=saved,
            rules=rules,
            ascending=notation.ascending,
        )
        return found, reading.doubtful_ac

    found, doubtful = mustered(None)
    flipped = mustered(False)[0] if doubtful else found
    lots, closing = _lots(found, flipped)
    lots[:0] = _rival_lots(rivals, notation)
    recruits = [each for lot in lots for each in lot.recruits]
    check_headcount(len(recruits))
    # Bystanders come from neither end.
    coming = iter(placed([each for each in recruits if not each.bystander], feet, end))
    ready = [
        replace(
            placed([each], feet, "front")[0] if each.bystander else next(coming),
            sheet=shelf.equip(each.sheet),
        )
        for each in recruits
    ]
    about_lines = (
        line
        for before, after in zip(recruits, ready, strict=True)
        for line in _line_notes(before.sheet, after.sheet)
    )
    opening = filter(None, (rolled, _ENDS[end]))
    in_sight = any(each.distance is None and not each.hidden for each in recruits)
    left = iter(ready)
    return Mustered(
        tuple(replace(lot, recruits=tuple(islice(left, len(lot.recruits)))) for lot in lots),
        (*closing, *opening, *dict.fromkeys(about_lines)),
        rolled * in_sight,
        tuple(
            replace(each.recruit, sheet=shelf.equip(each.sheet), kind=without_number(each.sheet.name))
            for each in rivals
        ),
        tuple((profile, shelf.equip(sheet)) for profile, sheet in found.groups),
    )


def _lots(found: Muster, flipped: Muster) -> tuple[list[Lot], tuple[str, ...]]:
    """The groups, and the notes that follow theirs. In `flipped`, a bare armour class is read the other way."""
    recruits, notes = iter(found.recruits), iter(found.notes)
    lots = [
        Lot(
            tuple(islice(recruits, size)),
            tuple(islice(notes, lines)),
            "hp" in profile.rolled,
            "Dex" in profile.rolled,
            other.ac if other.ac != sheet.ac else None,
        )
        for (size, lines), (profile, sheet), (_, other) in zip(
            found.parts, found.groups, flipped.groups, strict=True
        )
    ]
    return lots, tuple(notes)


def _rival_lots(rivals: Sequence[Rival], notation: Notation) -> list[Lot]:
    alike: dict[tuple[str, ...], list[Recruit]] = {}
    for each in rivals:
        recruit = replace(each.recruit, kind=without_number(each.sheet.name))
        alike.setdefault((*_rival_lines(recruit, notation), *each.notes), []).append(recruit)
    return [
        Lot(tuple(recruits), (f"{len(recruits)} × " * (len(recruits) > 1) + first, *rest))
        for (first, *rest), recruits in alike.items()
    ]


def describe_group(recruits: Sequence[Recruit], notation: Notation) -> list[str]:
    """As a reading shows them, but without where each number came from."""
    if recruits[0].sheet.hd:
        return group_lines(Profile(Group(recruits[0].sheet.name)), list(recruits), notation)
    first, *rest = _rival_lines(recruits[0], notation)
    return [f"{len(recruits)} × {first}", *rest]


def _take_rivals(text: str, own: Shelf, weapons: Armoury, notation: Notation) -> tuple[list[Rival], str]:
    """The characters, whether written out or saved under a name, and the rest of the text."""
    rivals, rest = split_rivals(text, weapons, notation)
    left = []
    for part in re.split("(?<=[;\n])", rest) if own.things else [rest]:
        found, others = _saved_rivals(part.strip("; \r\n"), own, weapons, notation)
        rivals += found
        check_headcount(len(rivals))
        left.append(others and f"{others}\n" if found else part)
    return rivals, "".join(left).strip("; \r\n") if rivals else rest


def _saved_rivals(text: str, own: Shelf, weapons: Armoury, notation: Notation) -> tuple[list[Rival], str]:
    """For a name such as `Vex` or `2 mages at 40 ft`: the characters saved under it, and what else is."""
    if saved := own.find(text, "monster"):
        return split_rivals(saved.text, weapons, notation)
    call = _CALL.fullmatch(text) if len(text) < _LONGEST_CALL else None
    saved = call and (own.find(call["name"], "monster") or own.find(singular(call["name"]), "monster"))
    if call and saved:
        # Changes that a character's line cannot take are left to the reader of monsters.
        with suppress(Refusal):
            found, others = split_rivals(
                f"{saved.text.rstrip('. ')}, {call['more'] or ''}", weapons, notation
            )
            if len(found) == 1 and not others:
                return found * int(call["count"] or 1), ""
    return [], ""


def _rival_lines(recruit: Recruit, notation: Notation) -> list[str]:
    sheet = recruit.sheet
    flags = {**place_words(recruit), "from behind": recruit.behind, **role_words(recruit)}
    facts = [*sheet_words(sheet, notation), *(flag for flag, on in flags.items() if on)]
    own = "; ".join(map(describe_power, sheet.powers))
    return [
        f"{sheet.name}, a rival: {'; '.join(facts)}",
        *([f"Powers: {own}"] if own else []),
    ]


def _line_notes(before: Sheet, sheet: Sheet) -> list[str]:
    """Which of its lines are the server's own, and which spells and items have none."""
    notes = [
        f"{sheet.name} has this server's line: {write_ability(each)}"
        for each in sheet.powers
        if each not in before.powers
    ]
    lineless = [name for name in dict.fromkeys(sheet.spells) if spell_of(sheet, name) is None]
    lineless += [name for name in sheet.items if not (item_lines(sheet, name) or ammunition(name))]
    if lineless:
        notes.append(
            f"{sheet.name} never uses {listing(lineless)} unasked, for want of a line. "
            "Order it and rule on it, or give it one with /bestiary save."
        )
    return notes
