"""Things that change hands: bought, sold or given."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from core.common.errors import Ambiguous, Malformed
from core.common.names import clip, matches
from core.model.ability import Ability
from core.model.sheet import Sheet
from core.model.shields import shield_bonus, shield_note
from core.model.weapons import Arm, Armoury
from core.reading.character import gear
from core.reading.character.amounts import with_gold
from core.reading.character.edit import edited
from core.reading.character.fields import Fields, read_fields
from core.reading.character.items import Item, find_armour, find_shield, is_the_armour
from core.reading.character.magic import is_charged
from core.reading.character.purse import amount_in
from core.reading.character.sheets import CharacterReading
from core.tables.abilities import SCROLL, ammunition, item_lines
from core.tables.notation import PLAIN, Notation

_GOODS = ("weapon", "armour", "shield", "supply", "magic", "note")
_JUST_ONE = re.compile(r"(?i)\b(?:potion|flask|vial)\b")
_WHOSE = re.compile(r"(?i)(?:^|(?<=, )|(?<= and ))(?:the|my|his|her|their) ")


@dataclass(frozen=True, slots=True)
class Goods:
    """Things and gold, as they are named in an edit or as they have left a sheet."""

    things: tuple[Item, ...] = ()
    gold: int = 0
    lines: tuple[Ability, ...] = ()  # the giver's own, for the items among `things`


def named_goods(text: str, weapons: Armoury) -> Goods:
    fields = read_fields(f"add {_WHOSE.sub('', text)}", weapons)
    if fields.numbers or not fields.items or fields.of("power"):
        raise Malformed(f"“{clip(text)}” is not a thing to carry. Name one, like sling or 20 arrows.")
    things, gold = [], 0
    for item in fields.items:
        if item.kind == "note" and item.unsure and (amount := amount_in(item.value)) and amount[0] == "gold":
            gold += amount[1]
        elif item.kind in _GOODS:
            things.append(replace(item, unsure=item.unsure and item.kind == "note"))
        else:  # a horse, a helmet, a light
            things.append(Item("note", item.typed or item.value, mode="add"))
    return Goods(tuple(things), gold)


def gain(sheet: Sheet, goods: Goods, weapons: Armoury, notation: Notation = PLAIN) -> CharacterReading:
    """Of two suits of armour or two shields, the better is used and the other is kept among the notes."""
    fields = Fields(notation=notation)
    for item in goods.things:
        fields.items += _beside_what_is_worn(sheet, item, fields.notes)
    lines = tuple(line for line in goods.lines if line not in sheet.powers)
    own = {line.name for line in sheet.powers if line.source == "item"}
    if namesake := next((line.name for line in lines if line.source == "item" and line.name in own), None):
        raise Malformed(f"{sheet.name} has a different {clip(namesake)} already. Part with that one first.")
    return edited(replace(with_gold(sheet, goods.gold), powers=sheet.powers + lines), fields, weapons)


def receive(sheet: Sheet, gift: Goods, weapons: Armoury) -> Sheet:
    """A few arrows must not start the count for an archer who has had no limit."""
    rows = (weapons[arm.kind] for arm in sheet.weapons if arm.kind in weapons)
    uncounted = {row.ammo for row in rows if not row.flask} - sheet.supplies.keys()
    for each in gift.things:
        if each.kind == "supply" and each.value in uncounted:
            raise Malformed(
                f"{sheet.name}'s {each.value} are not counted, and so never run out. "
                f"To count them, first give that sheet their number, like 20 {each.value}."
            )
    things = (_as_given_to(sheet, each) for each in gift.things)
    return gain(sheet, replace(gift, things=tuple(things)), weapons).sheet


def _as_given_to(sheet: Sheet, thing: Item) -> Item:
    """A spare is armour or a shield again, to one whose class may wear it."""
    spare = thing.value.removeprefix(gear.SPARE)
    may_wear = sheet.calling != "magic-user" and (sheet.calling != "thief" or spare.startswith("leather"))
    if thing.kind != "note" or spare == thing.value or not may_wear:
        return thing
    if shield := find_shield(spare):
        return replace(shield, unsure=False, mode="add")
    is_a_suit = find_armour(spare) and spare != "ring"  # which is likelier to be for a finger
    return Item("armour", spare, mode="add") if is_a_suit else thing


def _beside_what_is_worn(sheet: Sheet, item: Item, notes: list[str]) -> list[Item]:
    """What to add for `item`: itself, a note of a spare, or both."""
    if item.kind == "armour" and sheet.armour:
        old, new = gear.worn(sheet), find_armour(item.value)
        better = bool(old and new and new.ac < old.ac)
        spare = sheet.armour if better else item.value
    elif item.kind == "shield" and sheet.shield:
        had = shield_bonus(sheet)
        better, bonus = item.bonus > had, min(had, item.bonus)
        spare = gear.shield_words(bonus)
    else:
        return [item]
    notes.append(f"The {clip(spare)} is kept as a spare.")
    return [*([item] if better else []), Item("note", gear.SPARE + spare, mode="add")]


def lose(
    sheet: Sheet, goods: Goods, weapons: Armoury, notation: Notation = PLAIN
) -> tuple[CharacterReading, Goods]:
    """The sheet without them, and just what went: `sword` may be a sword +1, and a wand has its charges."""
    fields = Fields(items=[_as_held(sheet, item) for item in goods.things], notation=notation)
    try:
        left = edited(with_gold(sheet, -goods.gold), fields, weapons)
    except Malformed as error:
        message = error.message.partition(" To change the AC")[0]
        message = message.replace("to drop", "to part with").replace("be dropped", "go")
        raise Malformed(message, error.choices) from None
    gone = [replace(item, mode="add") for item in _difference(sheet, left.sheet)]
    if not (gone or goods.gold):
        raise Malformed("The sheet counts none of those. Give their number first, like 20 arrows.")
    names = {item.value for item in gone}
    lines = (
        line
        for line in sheet.powers
        if (line.source == "item" and line.name in names)
        or (line.source == "spell" and SCROLL + line.name in names)
    )
    return left, Goods(tuple(gone), goods.gold, tuple(lines))


def _as_held(sheet: Sheet, item: Item) -> Item:
    """What the sheet calls it, as a thing to drop: `rope` may be `50' rope`, and `potion` its only kind of potion."""
    not_worn = item.kind == "armour" and not (sheet.armour and is_the_armour(item.value, sheet.armour))
    if (item.kind == "note" or not_worn) and not matches(item.value, sheet.notes):  # `ring` is armour too
        counted = matches(item.value, [name for name, n in (sheet.supplies | sheet.items).items() if n])
        if len(counted) > 1:
            raise Ambiguous(
                f"“{clip(item.value)}” fits more than one thing. Which do you mean?", counted[:10]
            )
        if counted:
            item = Item("supply" if counted[0] in sheet.supplies else "magic", counted[0])
            item = replace(item, count=1) if item.value.endswith("potion") else item
    if item.kind == "note" and len(found := matches(item.value, dict.fromkeys(sheet.notes))) == 1:
        item = replace(item, value=found[0])
    elif item.kind == "armour" and not (sheet.armour and gear.worn(sheet) == find_armour(item.value)):
        if found := matches(item.value, sheet.notes):
            item = Item("note", found[0])
    elif item.kind == "supply" and item.count is None and _JUST_ONE.search(item.typed):
        item = replace(item, count=1)
    elif item.kind == "magic" and item.count is None:
        several = ammunition(item.value) or re.match(r"(?i)(?:potion|scroll|ring)s", item.typed)
        if not (several or is_charged(item.value, item_lines(sheet, item.value))):
            item = replace(item, count=min(1, sheet.items.get(item.value, 1)))
    return replace(item, mode="drop")


def _difference(old: Sheet, new: Sheet) -> list[Item]:
    """What `old` has and `new` lacks."""
    arms: list[Arm] = list((Counter(old.weapons) - Counter(new.weapons)).elements())
    gone = [Item("weapon", arm.kind, arm=arm) for arm in arms]
    gone += [Item("supply", *each) for each in (Counter(old.supplies) - Counter(new.supplies)).items()]
    gone += [
        Item("magic", name, count - new.items.get(name, 0))
        for name, count in old.items.items()
        if new.items.get(name) != count
    ]
    notes = Counter(old.notes) - Counter(new.notes)
    if old.armour and not new.armour:
        gone.append(Item("armour", old.armour))
    if old.shield and not new.shield:
        bonus = shield_bonus(old)
        gone.append(Item("shield", old.shield, bonus=bonus))
        notes -= Counter([shield_note(bonus)])
    return gone + [Item("note", note) for note in notes.elements()]
