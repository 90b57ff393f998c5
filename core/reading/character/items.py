"""The things on a sheet that are named and not numbered: weapons, armour, supplies, spells, a class."""

import re
from dataclasses import dataclass, replace
from typing import Literal, get_args

from core.model.ability import Ability
from core.model.creatures import Trait
from core.model.weapons import Arm, Armoury
from core.reading import vocabulary
from core.reading.arms import find_arm
from core.reading.character.counts import split_count
from core.reading.character.magic import name_and_count
from core.reading.vocabulary import SHEET_WORDS, Armour, key
from core.tables.conditions import CONDITIONS, STAYING, STAYING_IF_FOR_GOOD

Kind = Literal[
    "weapon", "armour", "shield", "supply", "magic", "spell", "spent", "power", "class", "trait", "condition",
    "flag", "note", "known",
]  # fmt: skip
Mode = Literal["set", "add", "drop"]

CARRIED = ("weapon", "armour", "shield", "supply", "magic")
MAX_PHRASE = 200
_LONGEST_ITEM = 7  # words, where there are no commas to go by
_BONUS = re.compile(r"\(?([+-]) ?([0-9])\)?(?![0-9])")
_ARMOUR = re.compile(r"(?:suitof)?(?:magic(?:al)?|elven|elfin)?(.+?)(?:mail)?(?:armou?r)?")
_SHIELD = re.compile(
    r"(?:magic(?:al)?)?(?:(buckler)|(small|medium|large|buckler)?(?:wooden|steel|iron|metal|round)?shield"
    r"(?:\((small|medium|large|buckler)\))?(?::yes)?)"
)
_SPELL = re.compile(r"(.+?)(?:spell|\(spell\))?(\((?:cast|used|spent)\))?")
_GONE = re.compile(rf"(?i)[ (\[-]*(?:{'|'.join(SHEET_WORDS.gone)})\b")
_CONDITIONS = {
    word: name for name in (*STAYING, *STAYING_IF_FOR_GOOD) for word in (name, *CONDITIONS[name].words)
}
_LASTING = {key(name): name for name in STAYING} | {
    key(form.format(word)): name
    for word, name in _CONDITIONS.items()
    for form in ("{} for good", "permanently {}", "{} permanently")
}
_LIFTED = {key(f"not {word}"): name for word, name in _CONDITIONS.items()}
_TITLES = {title for titles in SHEET_WORDS.level_titles.values() for title in titles}
JOINT = re.compile(
    r" w/ ?| ?[&/] ?|(?<=[a-z])\+(?=[a-z])| (?:and|with|or|plus|in|\+(?! [0-9]\b)) ", re.IGNORECASE | re.ASCII
)
AFTERTHOUGHT = re.compile(r"(?i)[+-][0-9] (?:vs|versus|against)\b|[0-9]{1,9} charges?\b|flaming$")
"""What follows a comma, and yet belongs to the thing before it."""


@dataclass(frozen=True, slots=True)
class Item:
    kind: Kind
    value: str  # the name by which the rules know it; for armour and notes, the text as typed
    count: int | None = None
    bonus: int = 0
    arm: Arm | None = None
    mode: Mode = "set"
    typed: str = ""
    unsure: bool = False  # a shield that may be the spell, a horse that may be a mount, words not understood
    line: Ability | None = (
        None  # a power's; it has no `typed` if it was quoted, and so is to be taken exactly
    )


def is_gone(remark: str) -> bool:
    """As a thing is that was `sold` or `left at the inn`, and one `stashed in her boot` is not."""
    places = {word.removesuffix("s") for word in re.findall("[a-z]+", remark.lower())}
    return bool(_GONE.match(remark)) and places.isdisjoint(SHEET_WORDS.holders | SHEET_WORDS.on_the_body)


def find_armour(text: str) -> Armour | None:
    """What the armour is worth, with any magical bonus."""
    name, bonus = _without_bonus(text)
    found = _ARMOUR.fullmatch(name)
    row = found and (vocabulary.ARMOUR.get(found[1]) or vocabulary.ARMOUR.get(found[1] + "mail"))
    return replace(row, ac=row.ac - bonus) if row else None


def is_the_armour(typed: str, worn: str) -> bool:
    """`plate` will do for plate +2."""
    return find_armour(typed) in (find_armour(worn), find_armour(_without_bonus(worn)[0]))


def find_shield(text: str) -> Item | None:
    name, bonus = _without_bonus(text)
    if not (found := _SHIELD.fullmatch(name)):
        return None
    size = found[1] or found[2] or found[3] or "medium"
    return Item("shield", size, bonus=bonus, unsure=name == "shield" and not bonus)


def _without_bonus(text: str) -> tuple[str, int]:
    bonus = _BONUS.search(text)
    return key(_BONUS.sub("", text, count=1)), int(bonus[1] + bonus[2]) if bonus else 0


def find_item(text: str, weapons: Armoury, *, bare_count: bool = True) -> Item | None:
    # "Two handed sword" is tried whole before it is tried as two of something.
    if item := _named(text, weapons):
        return replace(item, typed=text)
    if magic := name_and_count(text, known_only=True, bare=bare_count):
        return Item("magic", *magic, typed=text)
    name, count = split_count(text, bare=bare_count)
    item = _named(name, weapons) if name != text else None
    if item and (item.kind in ("weapon", "supply", "spell", "spent") or count == 1):
        return replace(item, count=count, typed=text)
    if item and item.kind == "shield" and item.unsure and count:
        return Item("spell", "shield", count, typed=text)
    return None


def _named(text: str, weapons: Armoury) -> Item | None:
    word = key(text)
    if word in vocabulary.SUPPLIES:
        return Item("supply", vocabulary.SUPPLIES[word])
    if shield := find_shield(text):
        return shield
    if arm := find_arm(text.replace("(", " ").replace(")", " "), weapons):
        weapon = weapons[arm.kind]
        if not weapon.flask:
            return Item("weapon", arm.kind, arm=arm)
        supply = vocabulary.SUPPLIES.get(key(weapon.ammo or ""))
        return Item("supply", supply) if supply else None
    if find_armour(text):
        return Item("armour", text)
    if (spell := _SPELL.fullmatch(word)) and spell[1] in vocabulary.SPELLS:
        unsure = word in vocabulary.EVERYDAY_SPELLS
        return Item("spent" if spell[2] else "spell", vocabulary.SPELLS[spell[1]], unsure=unsure)
    if word in vocabulary.SPELLS:  # such as the death spell
        return Item("spell", vocabulary.SPELLS[word])
    if word in vocabulary.CALLINGS:
        return Item("class", text)
    if word in vocabulary.FLAGS:
        return Item("flag", vocabulary.FLAGS[word])
    if word in _LASTING:
        return Item("condition", _LASTING[word])
    if word in _LIFTED:
        return Item("flag", "not " + _LIFTED[word])
    if word in get_args(Trait):
        return Item("trait", word, unsure=word in ("horse", "barded", "giant"))
    if word.removeprefix("not") in get_args(Trait):
        return Item("flag", "not " + word.removeprefix("not"))
    return Item("note", text) if word in vocabulary.REMARKS else None


def find_items(phrase: str, weapons: Armoury) -> list[Item] | None:
    """The things that make up the whole phrase, which may lack its commas. "Elf boots" is not an elf."""
    parts, items = phrase.split(), list[Item]()
    if len(parts) > _LONGEST_ITEM and (whole := find_item(phrase, weapons)):
        return [whole]
    while parts:
        for length in range(min(len(parts), _LONGEST_ITEM), 0, -1):
            if item := find_item(" ".join(parts[:length]), weapons, bare_count=length == len(parts)):
                break
        else:
            if not (items and items[-1].kind == "class" and key(parts[0]) in _TITLES):  # "Elf Veteran"
                return None
            item, length = Item("note", parts[0], unsure=True), 1
        items.append(item)
        del parts[:length]
    if any(item.kind != "spell" for item in items) and any(i.kind == "spell" and i.unsure for i in items):
        return None
    # Among other words these only describe: a "light hammer" is no spell, nor an "elven bow" an elf.
    describing = {"light", "elven", "elvish", "dwarven", "dwarvish", "giant", "horse", "evil"}
    gear = any(item.kind in ("weapon", "armour", "shield", "supply") for item in items[1:2])
    return None if gear and key(items[0].typed) in describing else items
