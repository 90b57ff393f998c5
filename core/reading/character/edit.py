"""Changes to a character's or a monster's sheet. Only what is given changes."""

import re
from dataclasses import replace

from core import dice
from core.common.errors import Malformed
from core.common.names import clean_name, clip, nearest
from core.model.creatures import HitDice
from core.model.sheet import MAX_HP, Sheet, Strike
from core.model.shields import shield_worth
from core.model.weapons import Armoury
from core.reading.character import gear
from core.reading.character.enchantments import protection
from core.reading.character.fields import Fields, read_fields
from core.reading.character.name import split_new_name
from core.reading.character.quoting import check_length
from core.reading.character.sheets import (
    CharacterReading,
    apply,
    choose_calling,
    finish,
    listed,
    settle_meanings,
)
from core.reading.character.stats import LABEL, checked, unreadable
from core.tables.notation import PLAIN, Notation
from core.tables.weapons import WEAPONS

_EXAMPLES = "hp 3, AC 5, xp +100, +40 gp, add mace, drop dagger, memorize sleep, name Brun"
_CHANGE = re.compile(rf"(?:add|gain|drop|lose|remove)s? [0-9]+ ?{LABEL.pattern}", re.IGNORECASE)


def edit_character(
    sheet: Sheet, text: str, weapons: Armoury = WEAPONS, notation: Notation = PLAIN
) -> CharacterReading:
    check_length(text)
    name, rest = split_new_name(text, weapons)
    fields = read_fields(rest, weapons, notation)
    if name is None and not (fields.numbers or fields.words or fields.items):
        raise Malformed(f"That changes nothing. Write changes like these: {_EXAMPLES}.")
    gear.change_into_spares(sheet, fields)
    return edited(sheet if name is None else replace(sheet, name=clean_name(name)), fields, weapons)


def edited(sheet: Sheet, fields: Fields, weapons: Armoury) -> CharacterReading:
    new = _reclassed(sheet, fields)
    settle_meanings(new, fields)
    _refuse_unread(fields, weapons)
    new = _redressed(apply(_respelled(_healed(new, fields), fields), fields), fields)
    new = _with_damage(new, fields)
    for kind, old, now in (("weapon", sheet.weapons, new.weapons), ("spell", sheet.spells, new.spells)):
        if old and any(item.kind == kind and item.mode == "set" for item in fields.items):
            fields.notes.append(
                f"The {kind}s are now {listed(now)}, in place of {listed(old)}. To keep those, use add."
            )
    return finish(new, fields, weapons)


def _refuse_unread(fields: Fields, weapons: Armoury) -> None:
    for item in fields.unread:
        if _CHANGE.match(item.value):
            raise Malformed(f"“{clip(item.value)}” is a change. Give the new number instead, like hp 3.")
        if (label := LABEL.match(item.value)) and label.lastgroup and item.mode != "drop":
            raise unreadable(item.value, label.lastgroup)
        if item.mode == "set":
            close = [name for name in nearest(item.value, weapons)[:1] if name[0] == item.value[0].lower()]
            raise Malformed(
                f"“{clip(item.value)}” cannot be read, so nothing was changed. Write changes like these: "
                f"{_EXAMPLES}. To keep it as a note, put add before it.",
                close,
            )


def _reclassed(sheet: Sheet, fields: Fields) -> Sheet:
    calling, level = choose_calling(fields), fields.numbers.get("level")
    if sheet.calling is None:
        if calling or level is not None:
            raise Malformed("A monster has no class or level. Set its hit dice, like HD 3+1.")
        if "xp" in fields.numbers:
            raise Malformed("A monster is worth what its hit dice make it. Set those, like HD 3+1.")
        return replace(sheet, hd=_hit_dice(fields.words["hd"])) if "hd" in fields.words else sheet
    if "hd" in fields.words:
        raise Malformed("A character has a level in place of hit dice. Write it like level 2.")
    if "damage" in fields.words:
        raise Malformed("A character's damage goes by the weapon. Give that, like add sword +1.")
    if level == 0:
        raise Malformed("Levels start at 1. For someone with none, write normal man.")
    return replace(sheet, calling=calling or sheet.calling, level=level or sheet.level)


def _hit_dice(text: str) -> HitDice:
    hit_dice = HitDice.read(text)
    if not hit_dice.dice:
        raise Malformed("A monster needs some hit dice. For the least, write HD 1/8.")
    return hit_dice


def _healed(sheet: Sheet, fields: Fields) -> Sheet:
    hp, max_hp = fields.numbers.get("hp"), fields.numbers.get("max_hp")
    if hp is None:
        return replace(sheet, hp=min(sheet.hp, max_hp), max_hp=max_hp) if max_hp else sheet
    if max_hp is None:
        if hp > sheet.max_hp:
            fields.notes.append(f"Full hit points rise from {sheet.max_hp} to {hp}.")
        return replace(sheet, hp=hp, max_hp=max(hp, sheet.max_hp))
    if hp > max_hp:
        raise Malformed(f"hp {hp}/{max_hp} is more than full. Put what is left first: hp {max_hp}/{hp}.")
    return replace(sheet, hp=hp, max_hp=max_hp)


def _respelled(sheet: Sheet, fields: Fields) -> Sheet:
    """Keep the number of slots true: a rest adds the spent spells to whatever list there is then."""
    if fields.flagged("no spells") or any(item.mode == "set" for item in fields.of("spell")):
        return replace(sheet, spent=())
    spent = [item for item in fields.of("spent") if item.mode != "drop"]
    spells = list(sheet.spells + (sheet.spent if any(item.mode == "set" for item in spent) else ()))
    for item in spent:
        for _ in range(min(1 if item.count is None else item.count, spells.count(item.value))):
            spells.remove(item.value)
    return replace(sheet, spells=tuple(spells))


def _redressed(old: Sheet, fields: Fields) -> Sheet:
    new = gear.dressed(old, fields)
    armour = gear.worn(new) if gear.names_armour(fields) else None
    bare_ac = armour.ac if armour else old.ac + shield_worth(old)
    given = fields.numbers.get("ac")
    ac = bare_ac - shield_worth(new) if given is None else gear.without_protection(new, given, fields)
    new = replace(new, ac=checked("ac", ac))
    if armour or given is not None:
        new = replace(new, ac_before_dex=gear.is_before_dex(new, fields))
    if "move" in fields.numbers:
        new = replace(new, move=fields.numbers["move"], turn_move=fields.numbers.get("turn_move"))
    elif armour and new.calling:
        new = replace(new, move=armour.move, turn_move=None)
    notation = fields.notation
    if given is None and (was := notation.ac_of(old)) != (now := notation.ac_of(new)):
        fields.notes.append(f"With the change of gear, AC goes from {was} to {now}.")
    if (
        armour
        and "move" not in fields.numbers
        and (was := notation.move_of(old)) != (now := notation.move_of(new))
    ):
        fields.notes.append(f"With the change of armour, move goes from {was} to {now} ft a round.")
    if "dex" in fields.numbers and given is None and not new.ac_before_dex and notation.dex_to_ac(new):
        fields.notes.append(f"AC {notation.ac_of(new)} was written, so Dexterity does not change it.")
    fields.notes += gear.move_notes(new, fields)
    if given is not None or ac != old.ac or any(item.value in protection(new) for item in fields.of("magic")):
        fields.notes += gear.protection_note(new, given, notation)
    return new


def _with_damage(sheet: Sheet, fields: Fields) -> Sheet:
    if "damage" not in fields.words:
        return sheet
    rolls = [dice.parse(part.strip(), ranges=True) for part in fields.words["damage"].split("/")]
    if any(not 0 <= roll.most <= MAX_HP for roll in rolls):
        raise Malformed(f"Damage must be from 0 to {MAX_HP:,}. Write it like 2-8 or 1d6+1.")
    damages = [roll.text for roll in rolls]
    if sheet.weapons and len(damages) == 1:
        return replace(sheet, weapon_damage=damages[0], weapon_damages={})
    if sheet.weapons:
        fields.notes.append("Those attacks are used only when no weapon is in hand.")
    if len(damages) == 1 and len(sheet.routine) > 1:
        damages *= len(sheet.routine)
        fields.notes.append(
            f"Each of its {len(damages)} attacks does {damages[0]}. To differ: damage 1-3/1-6."
        )
    names = [strike.name for strike in sheet.routine] + [""] * len(damages)
    return replace(sheet, routine=tuple(map(Strike, names, damages)))
