"""All of a character's sheet, in lines that are short enough for a phone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import get_args

from bot.render.markup import count, escape
from bot.render.posts import BLUE, Card
from bot.render.sheets import class_words, item_words, offer_line, tally
from bot.render.sums import signed
from core.campaign.spell_slots import free_slots, known_spells
from core.engine.conditions import roll_changes
from core.engine.ruleset import ruleset
from core.model.creatures import SaveKind, Score
from core.model.encounter import Combatant
from core.model.rules import Rules
from core.model.sheet import Sheet
from core.model.weapons import FISTS
from core.reading.character.enchantments import can_be_written
from core.secrecy import Figure
from core.tables.abilities import level_of
from core.tables.combat import (
    CHARTS,
    DESTROYS,
    NEVER,
    attack_base,
    melee_2d6,
    missile_2d6,
    move_of,
    save_needed,
    turning_needed,
)
from core.tables.language import write_ability
from core.tables.levels import CLASSES, has_earned_a_level, prime_bonus, slots_at, xp_for, xp_of
from core.tables.notation import Notation
from core.tables.of_1981 import modifier

_SCORES = ("str", "int", "wis", "dex", "con", "cha")
_ARMOUR_CLASSES = range(9, 1, -1)
_A_MAN = Sheet("", 1, 1, 9, 10, 20)


@dataclass(frozen=True, slots=True)
class SheetView:
    """Nothing in it is a secret from the viewer."""

    sheet: Sheet  # as it is saved
    who: Combatant  # with what it wears, and what is in force on it
    figure: Figure
    notation: Notation
    secret: tuple[str, ...]  # lasting conditions that only the referee knows of
    fighting: bool
    offered: tuple[str, ...]  # notes that the sheet has a place for

    @property
    def rules(self) -> Rules:
        return self.notation.rules


def sheet_card(view: SheetView) -> Card:
    parts = (_state(view), _rolls(view), _gear(view), _spells(view.sheet), _progress(view))
    lines = [line for part in parts if (block := list(filter(None, part))) for line in ("", *block)]
    return Card(escape(view.sheet.name), lines[1:], BLUE)


def _entry(label: str, text: str) -> str:
    return f"**{label}** {escape(text)}" if text else ""


def _table(heads: Iterable[object], values: Iterable[object]) -> str:
    """One piece of text, so that no message ends in the middle of it. It holds nothing that a user wrote."""
    columns = [(str(head), str(value)) for head, value in zip(heads, values, strict=True)]
    rows = (" ".join(each[row].rjust(max(map(len, each))) for each in columns) for row in (0, 1))
    return "\n".join(["```", *rows, "```"])


def _state(view: SheetView) -> Iterator[str]:
    sheet, own = view.sheet, view.notation.ac_of(view.sheet)
    ac = own if view.figure.ac is None else view.notation.ac(view.figure.ac)
    yield " · ".join(
        [class_words(sheet).capitalize(), *["hireling"] * sheet.hireling, *["in a fight"] * view.fighting]
    )
    usual = f" (base {own})" if ac != own else ""
    yield (
        f"**HP** {max(0, sheet.hp)}/{sheet.max_hp}{', dead' * (sheet.hp <= 0)} · "
        f"**AC** {ac}{usual} · "
        f"**Move** {move_of(sheet, view.rules)} ft"
    )
    yield _entry("Lasting", ", ".join([*sheet.conditions, *(f"{each} (secret)" for each in view.secret)]))
    said = {*sheet.conditions, *view.secret, *(f"{name} {number}" for name, number in sheet.supplies.items())}
    down = view.figure.down if view.fighting and sheet.hp > 0 else None
    yield _entry("Now", ", ".join(each for each in (down, *view.figure.marks) if each and each not in said))
    yield _entry("Morale", "" if sheet.morale is None else str(sheet.morale))
    yield _entry("Traits", ", ".join(each for each in sheet.traits if each != "humanoid"))


def _rolls(view: SheetView) -> Iterator[str]:
    sheet = view.sheet
    scores = sheet.scores | {"dex": sheet.dex}
    yield "**Scores**"
    yield _table(map(str.title, _SCORES), (scores.get(each, "–") for each in _SCORES))
    saves: tuple[SaveKind, ...] = get_args(SaveKind)
    yield "**Saves**, on a d20"
    wisdom = _modifier(view, "wis")
    needed = (
        max(
            1,
            save_needed(sheet, each, view.rules)
            - sum(by for _, by in roll_changes(view.who, "save", kind=each))
            - wisdom * (each in ("wand", "spell")),
        )
        for each in saves
    )
    yield _table(saves, needed)
    if wisdom:
        yield f"-# Wisdom's {signed(wisdom)} is in for wands and spells. It counts against all magic but breath."
    yield from _to_hit(view)
    if sheet.calling == "cleric":
        yield _entry("Turns", f"on 2d6: {', '.join(_turning(sheet))}")


def _to_hit(view: SheetView) -> Iterator[str]:
    sheet, hand = view.sheet, view.who.hand
    if view.rules.hit == "d20":
        base = attack_base(sheet, view.rules)
        needed = [max(1, base - ac) for ac in _ARMOUR_CLASSES]
        yield f"**To hit**, on a d20 · {view.notation.attack(base)}{', as given' * (sheet.thac0 is not None)}"
    else:
        weapon = ruleset(view.rules).weapons.get(hand.kind, FISTS) if hand else FISTS
        needed = [
            melee_2d6(weapon, ac, _A_MAN, False) if weapon.melee else missile_2d6(weapon, ac, 0)
            for ac in _ARMOUR_CLASSES
        ]
        how = escape(weapon.name) + ("" if weapon.melee else " at short range")
        yield f"**To hit**, on 2d6 · {how}"
    rolls = ["–" if view.rules.hit == "2d6" and each >= NEVER else each for each in needed]
    yield _table(["AC", *(view.notation.ac(ac) for ac in _ARMOUR_CLASSES)], ["Roll", *rolls])
    if strength := _modifier(view, "str"):
        yield f"Strength: {signed(strength)} to hit and to damage in melee"
    if dexterity := _modifier(view, "dex"):
        yield f"Dexterity: {signed(dexterity)} to hit with missiles"
    yield f"-# The table is before {'scores, ' * bool(strength or dexterity)}a magic weapon's bonus, and any other."


def _modifier(view: SheetView, score: Score) -> int:
    if view.rules.scores == "1981":
        return modifier(view.sheet, score)
    return (view.sheet.dex >= 13) - (view.sheet.dex <= 8) if score == "dex" else 0


def _turning(sheet: Sheet) -> Iterator[str]:
    for kind, row in CHARTS.turning.items():
        if (needed := turning_needed(sheet.level, kind, row.grade)) != NEVER:
            yield f"{kind} {'destroyed' if needed == DESTROYS else needed or 'always'}"


def _gear(view: SheetView) -> Iterator[str]:
    sheet, hand = view.sheet, view.who.hand
    others = list(sheet.weapons)
    if hand in others:
        others.remove(hand)
    yield _entry("In hand", str(hand or "nothing"))
    yield _entry("Weapons", tally(tuple(others)))
    shield = sheet.shield and ("buckler" if sheet.shield == "buckler" else f"{sheet.shield} shield")
    yield _entry("Armour", ", ".join(filter(None, (sheet.armour, shield, "no helmet" * sheet.bareheaded))))
    yield _entry("Supplies", ", ".join(f"{name} {number}" for name, number in sheet.supplies.items()))
    yield _entry("Magic items", item_words(sheet))
    for line in sheet.powers:
        yield _entry("Power", write_ability(line) if can_be_written(line) else line.text or line.name)
    yield _entry("Notes", "; ".join(sheet.notes))
    yield offer_line(view.offered, fighting=view.fighting)


def _spells(sheet: Sheet) -> Iterator[str]:
    slots = dict(enumerate(slots_at(sheet.calling, sheet.level), 1))
    for level, free in sorted(free_slots(sheet).items()):
        ready, spent = (
            tally(tuple(each for each in names if level_of(sheet, each) == level))
            for names in (sheet.spells, sheet.spent)
        )
        room = "" if not free else f", {free} free" if free > 0 else f", {-free} too many"
        yield f"**Level {level} spells** · {count(slots.get(level, 0), 'slot')}{room}"
        yield f"Ready: {escape(ready)}" if ready else ""
        yield f"Spent: {escape(spent)}" if spent else ""
    if sheet.known or (sheet.calling and CLASSES[sheet.calling].has_book):
        yield _entry("Spell book", ", ".join(known_spells(sheet)) or "empty")


def _progress(view: SheetView) -> Iterator[str]:
    sheet = view.sheet
    yield f"**Gold** {sheet.gold:,} gp"
    per_cent = prime_bonus(sheet, view.rules)
    bonus = f" · earns {abs(per_cent)}% {'more' if per_cent > 0 else 'less'}" if per_cent else ""
    yield f"**XP** {xp_of(sheet):,}{bonus}"
    if sheet.calling is None:
        return
    top = CLASSES[sheet.calling].top_level
    if has_earned_a_level(sheet):
        when = "After the fight, take" if view.fighting else "Take"
        yield f"⭐ Level {sheet.level + 1} is earned. {when} it with `/character edit` and `level up`."
    elif (needed := xp_for(sheet.calling, sheet.level + 1)) is not None:
        yield f"**Level {sheet.level + 1}** at {needed:,} XP: {needed - xp_of(sheet):,} to go"
    elif sheet.level > top:
        yield f"The class ends at level {top}, so that level's attack, saves and slots are used."
    else:
        yield f"The class ends at level {top}."
