"""A new character from a line or a block, with a stated default for all that is left out but hit points."""

import re
from contextlib import suppress
from dataclasses import replace

from core.campaign.rolling_up import RolledUp
from core.common.errors import Malformed, Refusal
from core.common.names import clean_name
from core.model.creatures import Calling
from core.model.sheet import UNARMOURED_AC, UNARMOURED_MOVE, Sheet, move_for_ac, shield_for_ac
from core.model.shields import shield_worth
from core.model.weapons import Armoury
from core.reading import vocabulary
from core.reading.character import gear
from core.reading.character.fields import OF_A_CLASS, Fields, read_fields
from core.reading.character.items import Item
from core.reading.character.name import split_name
from core.reading.character.quoting import check_length, without_ornaments
from core.reading.character.sheets import CharacterReading, apply, choose_calling, finish, settle_meanings
from core.reading.character.stats import LABEL, unreadable
from core.reading.character.whole.reader import is_plainly_whole, may_be_whole, read_whole
from core.reading.character.whole.scanner import is_prose
from core.reading.character.whole.titles import is_a_title, name_in
from core.reading.ornaments import without_message_marks
from core.tables.notation import LEAST_ASCENDING, MIRROR, PLAIN, Notation
from core.tables.of_1981 import modifier
from core.tables.weapons import WEAPONS

DEFAULT_DEX = 10
EXAMPLE = "Bruno, fighter 1, AC 4, hp 6, Dex 13, sword"

_WORST_DESCENDING = 12  # no armour, and Dexterity 3
_IS_A = re.compile(r" (?:is|was) an?$", re.IGNORECASE)  # the end of a name that was cut from a sentence
_BULLET = re.compile(r"\A[-+•] (?=[^\W\d].*\Z)")  # before one line, copied from a list
_OF_A_FIELD = re.compile("[0-9:,]")
# Unlike `CLASS_NAME`, it is found in "Lia the Wood-Elf".
_CLASS_IN_NAME = re.compile(rf"\b(?:{vocabulary.CLASS_PATTERN})\b", re.IGNORECASE | re.ASCII)


def read_character(
    text: str, weapons: Armoury = WEAPONS, notation: Notation = PLAIN, *, version_1: bool = False
) -> CharacterReading:
    check_length(text)
    text = _without_a_title(text if version_1 else _BULLET.sub("", without_message_marks(text)))
    if version_1 or not may_be_whole(text):
        return _made(*_read_line(text, weapons, notation, version_1), weapons)
    first, *others = text.strip().splitlines()
    typed, one_line, titled = None, not others, bool(others) and is_a_title(first)
    with suppress(Refusal):
        if one_line or not is_plainly_whole(text):
            name, fields = _read_line("\n".join(others) if titled else text, weapons, notation, version_1)
            if one_line and not (fields.unread or _IS_A.search(name)):
                return _made(name, fields, weapons)
            typed = None if is_a_title(name) or is_plainly_whole(text) else _made(name, fields, weapons)
    try:
        name, fields = read_whole(text, weapons, notation)
        _mend_armour_class(fields)
        whole = read_found(name, fields, weapons)
    except Refusal:
        if typed and not titled:
            return typed
        raise
    name = typed.sheet.name if typed else ""
    is_set_apart = re.search(re.escape(whole.sheet.name) + r"(?:  |\t| / )", text)  # "Ann / Human"
    goes_on = name.startswith(whole.sheet.name) and not is_set_apart
    is_longer = (whole.nameless or goes_on) and not (titled or is_prose(name))
    if name != whole.sheet.name and not is_longer:
        return whole
    # A plain block reads as a line does, unless that misses something.
    return typed if typed and _is_as_good(typed.sheet, whole.sheet) else whole


def _without_a_title(text: str) -> str:
    """A typed line that begins with a name needs nothing from a title above it, such as `My character`."""
    match [line for line in text.splitlines() if line.strip()]:
        case [title, line] if is_a_title(title) and "," in line and (name := name_in(line)):
            has_fields = _OF_A_FIELD.search(title.rstrip(": ") + name) or _CLASS_IN_NAME.search(title)
            return text if has_fields else line
    return text


def _is_as_good(typed: Sheet, whole: Sheet) -> bool:
    spells = [sum(each in vocabulary.PLAYED_SPELLS for each in sheet.spells) for sheet in (typed, whole)]
    return _main_points(typed) == _main_points(whole) and spells[0] >= spells[1]


def _main_points(sheet: Sheet) -> tuple[object, ...]:
    kinds = sorted(arm.kind for arm in sheet.weapons)
    return sheet.calling, sheet.level, sheet.max_hp, sheet.ac, sheet.dex, kinds


def read_found(name: str, fields: Fields, weapons: Armoury) -> CharacterReading:
    """One with no name is called after its class."""
    reading = _made(name or "Nameless", fields, weapons)
    if name:
        return reading
    sheet = replace(reading.sheet, name=str(reading.sheet.calling).capitalize())
    return CharacterReading(
        sheet, ("No name is given, so it is called after its class.", *reading.notes), True
    )


def _mend_armour_class(fields: Fields) -> None:
    """A whole sheet's AC may count Dexterity, and may be from a game where it goes up. Its armour tells."""
    given = fields.numbers.get("ac", 0)
    bare = Sheet("", 1, 1, 0, fields.numbers.get("dex", DEFAULT_DEX), 0, "fighter")
    if (modifier(bare, "dex") % 2 or given >= LEAST_ASCENDING) and not gear.names_shield(fields):
        fields.items.append(Item("flag", "no shield"))  # an even AC is no sign of one
    if given < LEAST_ASCENDING or "descending" in fields.words.get("ac", "") or fields.notation.ascending:
        return
    sheet = gear.dressed(bare, fields)
    by_gear = (gear.worn(sheet) or bare).ac - shield_worth(sheet) - modifier(sheet, "dex")
    total = 20 if given + by_gear >= 20 else MIRROR
    nearer_by = abs(given - by_gear) - abs(total - given - by_gear)  # if it is ascending
    if given > _WORST_DESCENDING or nearer_by > 0 or (not nearer_by and given > UNARMOURED_AC + 1):
        fields.numbers["ac"] = total - given
        fields.notes.append(f"AC {given} is taken as ascending: {total} − {given} = AC {total - given}.")


def _read_line(text: str, weapons: Armoury, notation: Notation, version_1: bool) -> tuple[str, Fields]:
    name, rest = split_name(text, weapons)
    if not name.strip():
        raise Malformed(f"A name is missing. Put it first, like this: {EXAMPLE}.")
    rest = rest if version_1 else without_ornaments(rest)
    fields = read_fields(rest, weapons, notation, version_1=version_1, new=True)
    _refuse_unread_numbers(fields)
    return name, fields


def _made(name: str, fields: Fields, weapons: Armoury) -> CharacterReading:
    hp, max_hp = _hit_points(fields)
    sheet = Sheet(clean_name(name), hp, max_hp, UNARMOURED_AC, DEFAULT_DEX, UNARMOURED_MOVE)
    calling = choose_calling(fields) or _default_calling(sheet.name, fields)
    _note_a_race_in_the_name(sheet.name, calling, fields)
    sheet = replace(sheet, calling=calling, level=_level(calling, fields))
    for label, value in fields.words.items():
        if label in ("ac", "move"):
            continue
        fields.items.append(Item("note", f"{'HD' if label == 'hd' else label} {value}", unsure=True))
    settle_meanings(sheet, fields)
    if not any(item.value == "humanoid" for item in fields.of("trait")):
        sheet = replace(sheet, traits=("humanoid",))
    sheet = _armoured(gear.dressed(apply(sheet, fields), fields), fields, weapons)
    if "dex" not in fields.numbers:
        fields.notes.append(f"No Dexterity is given, so it is {DEFAULT_DEX}.")
    if not sheet.weapons and not fields.flagged("no weapons"):
        fields.notes.append("No weapon is given, so this character fights with fists.")
    if re.match(r"[2-9] \w", sheet.name):
        fields.notes.append(
            f"This is one character, called “{sheet.name}”. For several, add each by its own name."
        )
    return finish(sheet, fields, weapons)


def _note_a_race_in_the_name(name: str, calling: Calling, fields: Fields) -> None:
    """It may be the character's own, or only that of whom it slays."""
    named = (vocabulary.CALLINGS[vocabulary.key(word)] for word in _CLASS_IN_NAME.findall(name))
    race = next((each for each in named if each in vocabulary.RACES), None)
    if race and calling not in vocabulary.RACES:
        fields.notes.append(
            f"The class is {calling}, though the name says {race}. If it is one, add “{race}”."
        )


def read_rolled(name: str, rolled: RolledUp) -> CharacterReading:
    """The name is kept apart, so that nothing in it can be taken for a class or a number."""
    sheet = read_character(f"Nameless, {rolled.line}").sheet
    return CharacterReading(replace(sheet, name=clean_name(name)), rolled.notes)


def _refuse_unread_numbers(fields: Fields) -> None:
    """A garbled “AC four” must not end up among the gear, with a default in its place."""
    for item in fields.unread:
        found = LABEL.match(item.value)
        if found and found.lastgroup in ("hp", "ac", "dex", "thac0", "level", "move"):
            garbled = found.lastgroup in ("hp", "ac", "dex") or any(
                map(str.isdigit, item.value[found.end() :])
            )
            if garbled and found.lastgroup not in fields.numbers:
                raise unreadable(item.value, found.lastgroup)


def _hit_points(fields: Fields) -> tuple[int, int]:
    hp = fields.numbers.get("hp", fields.numbers.get("max_hp"))
    if hp is None:
        raise Malformed(f"Hit points are missing. Add them, like “hp 6” in: {EXAMPLE}.")
    max_hp = fields.numbers.get("max_hp", hp)
    if max_hp < 1:
        raise Malformed(f"hp {hp} does not say what the full hit points are. Write both, like hp {hp}/6.")
    if hp > max_hp:
        raise Malformed(f"hp {hp}/{max_hp} is more than full. Put what is left first: hp {max_hp}/{hp}.")
    return hp, max_hp


def _default_calling(name: str, fields: Fields) -> Calling:
    calling: Calling
    if found := _CLASS_IN_NAME.search(name):
        calling, why = vocabulary.CALLINGS[vocabulary.key(found[0])], ", from the name"
    elif found := next(filter(None, (OF_A_CLASS.match(item.value) for item in fields.unread)), None):
        return vocabulary.CALLINGS[vocabulary.key(found[1])]
    elif fields.flagged("hireling") or fields.numbers.get("level") == 0:
        calling, why = "normal man", ""
    else:
        calling, why = "fighter", ""
    fields.notes.append(f"No class is given, so it is {calling}{why}.")
    return calling


def _level(calling: Calling, fields: Fields) -> int:
    level = fields.numbers.get("level")
    if not level and calling != "normal man":
        fields.notes.append("No level is given, so it is 1." if level is None else "Level 0 is played as 1.")
    return level or 1


def _armoured(sheet: Sheet, fields: Fields, weapons: Armoury) -> Sheet:
    given, armour, notes = fields.numbers.get("ac"), gear.worn(sheet), fields.notes
    by_gear = armour.ac - shield_worth(sheet) if armour else None
    ac = by_gear if given is None else gear.without_protection(sheet, given, fields)
    if ac is None:
        raise Malformed(f"The AC of {gear.described(sheet)} is not known. Add it, like “AC 5”.")
    named = gear.names_armour(fields)
    sheet = replace(sheet, ac=ac, ac_before_dex=gear.is_before_dex(sheet, fields))
    notation = fields.notation
    shown, dex = notation.ac_of(sheet), notation.dex_to_ac(sheet)
    of_gear = ac if sheet.ac_before_dex else ac + dex
    wearing = gear.described(sheet) + f", with Dex {sheet.dex}" * bool(dex)
    if given is None:
        notes.append(f"No AC is given, so it is {shown}, for {wearing}.")
    elif named and by_gear is not None and by_gear != of_gear:
        notes.append(
            f"AC {shown} stands as given, though {wearing}{',' * bool(dex)} would make it {notation.ac(by_gear - dex)}."
        )
    elif not named and not gear.names_shield(fields):
        sheet = replace(sheet, shield=shield_for_ac(of_gear, sheet.weapons, weapons))
        if sheet.shield:
            notes.append(f"AC {shown} is taken to include a shield. If it does not, add “no shield”.")
    move = fields.numbers.get("move")
    if move is None and armour and (named or given is None):
        move = armour.move
    elif move is None:
        move = move_for_ac(of_gear, character=True)
        notes.append(
            f"Move is {notation.move_of(replace(sheet, move=move))} ft a round, going by AC {shown}."
        )
    sheet = replace(sheet, move=move, turn_move=fields.numbers.get("turn_move"))
    notes += gear.move_notes(sheet, fields) + gear.protection_note(sheet, given, notation)
    return sheet
