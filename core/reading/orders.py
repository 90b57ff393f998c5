"""Reads the parts of an order as players type them: names, groups, weapons, spells, follow-ups."""

import re
from collections.abc import Iterable

from core.common.errors import Ambiguous, Malformed
from core.common.names import clip, fold, matches, nearest, the_one
from core.common.text import tidy
from core.engine.abilities.repertoire import items_of
from core.engine.field import other_side
from core.engine.gear import flasks
from core.engine.ruleset import ruleset
from core.model.encounter import Combatant, Encounter
from core.model.orders import Order, Where
from core.model.sheet import Sheet, Side
from core.model.weapons import BARE_HANDS, Arm, Armoury
from core.reading import vocabulary
from core.reading.arms import find_arm
from core.reading.character.magic import name_and_count
from core.reading.vocabulary import find_spell, key
from core.secrecy import Secrecy
from core.secrecy.names import public_names
from core.tables.abilities import SCROLL, item_lines
from core.tables.conditions import GONE
from core.tables.weapons import WEAPONS

MAX_TEXT = 1000

_FLASKS = [row.ammo for row in WEAPONS.values() if row.flask and row.ammo]
_SIDES: dict[str, tuple[Side, ...]] = {
    "party": ("party",),
    "foes": ("foes",),
    "monsters": ("foes",),
    "enemies": ("foes",),
    "characters": ("party",),
    "pcs": ("party",),
    "everybody": ("party", "foes"),
    "all": ("party", "foes"),
    "everyone": ("party", "foes"),
}
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("ies", "y"), ("men", "man"), ("", ""))
_PLACES: dict[str, Where] = {
    "front": "front",
    "up": "front",
    "rear": "rear",
    "flank": "flank",
    "behind": "behind",
    "closer": "closer",
    "close": "closer",
    "back": "back",
}
_WHOSE = re.compile("(?i)^(?:my|his|her|its|their|the|an?) ")
_MOVE = re.compile(
    rf"(?:^| )(?:(?:and|then) )?(?:(?:move|go|get|step|take|fall) )?(?:(?:to|in) )?(?:the )?({'|'.join(_PLACES)})"
    r"(?: rank)?(?: (?:(?:on|of|to) )?(.+))?$"
)


def limited(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Malformed(f"That is over {MAX_TEXT} characters. Shorten it.")
    return text


def pick_one(text: str, encounter: Encounter, side: Side | None = None) -> str:
    """A combatant by name, or else by alias. Short of an exact name, those of `side` who still stand come first."""
    everyone = encounter.combatants
    # A phone adds a full stop by itself, and a plural asks for one of that kind.
    plain = fold(limited(text)).removeprefix("the ").rstrip(".!")
    spellings = (text, plain, *sorted(singulars(plain)))
    found = next(filter(None, (matches(each, everyone) for each in spellings)), [])
    found = found or _disguised_as(spellings, encounter)
    likely = [name for name, who in everyone.items() if not who.down and side in (None, who.side)]
    found = [name for name in found if name in likely] or found
    if len(found) == 1:
        return found[0]
    if found:
        raise Ambiguous(f"“{clip(text)}” fits more than one. Which do you mean?", found[:25])
    raise Malformed(f"Nobody in this fight is called “{clip(text)}”.", nearest(text, likely or everyone))


def _disguised_as(spellings: Iterable[str], encounter: Encounter) -> list[str]:
    """Those whom players know by one of these, with or without its number."""
    wanted, shown = set(map(fold, spellings)), public_names(encounter, Secrecy(), {})
    return [
        name
        for name, who in encounter.combatants.items()
        if who.alias and wanted & {fold(who.alias), fold(shown.get(name, who.alias))}
    ]


def pick_many(text: str, encounter: Encounter) -> list[str]:
    """Names with commas between, where each may be a group: `gnolls`, `Gnoll 1-3`, `party`, `foes`."""
    if text in encounter.combatants:
        return [text]
    parts = [part.strip() for part in re.split("[,;]", limited(text)) if part.strip()]
    names = _groups(parts, encounter)
    if not names:
        raise Malformed(
            "That names nobody who is still in the fight. Name somebody.", list(encounter.combatants)[:8]
        )
    return list(dict.fromkeys(names))


def _groups(parts: list[str], encounter: Encounter) -> list[str]:
    """A bare number is of the kind before it, as in `Gnoll 1, 3 and 4`."""
    names: list[str] = []
    read: dict[str, list[str]] = {}
    for part in parts:
        part = part.removeprefix("and ")
        last = encounter.combatants[names[-1]] if names else None
        if last and last.kind != last.name and part[:1].isdigit():
            part = f"{last.kind} {part}"
        if part not in read:
            read[part] = _group(part, encounter)
        names += read[part]
    return names


def _group(text: str, encounter: Encounter) -> list[str]:
    wanted = fold(text)
    for name in encounter.combatants:
        if fold(name) == wanted:
            return [name]
    present = {name: who for name, who in encounter.combatants.items() if who.down not in GONE}
    words = re.sub("^(?:all )?(?:the )?", "", wanted)
    if words in _SIDES:
        return [name for name, who in present.items() if who.side in _SIDES[words]]
    if span := re.fullmatch(r"(.+) ([0-9]{1,3}) (?:to )?([0-9]{1,3})", words):
        numbers = range(int(span[2]), int(span[3]) + 1)
        if found := [name for name, who in present.items() if _is_one_of(who, span[1], numbers)]:
            return found
    if one := re.fullmatch(r"(.+) ([0-9]{1,3})", words):
        numbers = range(int(one[2]), int(one[2]) + 1)
        if found := [name for name, who in present.items() if _is_one_of(who, one[1], numbers)]:
            return found
    kinds = singulars(words) - ({words} if not wanted.startswith("all ") else set())
    if found := [name for name, who in present.items() if fold(who.kind) in kinds]:
        return found
    if not matches(text, encounter.combatants):
        if found := _disguised_as(kinds, encounter):
            return [name for name in found if name in present]
        if " and " in wanted:
            return _groups(wanted.split(" and "), encounter)
    return [pick_one(text, encounter)]


def _is_one_of(who: Combatant, kind: str, numbers: range) -> bool:
    number = fold(who.name).rpartition(" ")[2]
    return fold(who.kind) in singulars(kind) and number.isdecimal() and int(number) in numbers


def singulars(word: str) -> set[str]:
    return {word.removesuffix(many) + one for many, one in _PLURALS if word.endswith(many)}


def usable(who: Combatant, encounter: Encounter) -> dict[str, Arm]:
    """Everything that `who` could attack with, by the words for it."""
    weapons = ruleset(encounter.rules).weapons
    arms = {str(arm): arm for arm in who.arms}
    arms |= {f"thrown {arm}": arm for arm in who.arms if weapons[arm.kind].thrown and weapons[arm.kind].melee}
    return arms | {str(arm): arm for arm in flasks(who, weapons)}


def pick_arm(text: str, who: Combatant, encounter: Encounter) -> tuple[Arm, bool]:
    """A weapon that `who` has, and whether it is to be thrown."""
    plain, thrown = re.subn(r"(?i)^thrown? | ?\(?\bthrown\)?$", "", " ".join(limited(text).split()))
    plain = _WHOSE.sub("", plain)
    if fold(plain) in ("fist", "fists", "unarmed"):
        return BARE_HANDS, False
    arms = {words: arm for words, arm in usable(who, encounter).items() if not words.startswith("thrown ")}
    arm = pick_among(plain, arms, ruleset(encounter.rules).weapons)
    if arm is None:
        raise Malformed(f"{who.name} has no “{clip(plain)}”.", usable(who, encounter) or ["fists"])
    return arm, thrown > 0


def pick_among(text: str, arms: dict[str, Arm], weapons: Armoury) -> Arm | None:
    """The one of `arms` that the words mean, if any. They are by the words for each."""
    plain = _WHOSE.sub("", limited(text))
    meant = find_arm(plain, weapons)
    found = (
        [words for words, arm in arms.items() if arm == meant]
        or [words for words, arm in arms.items() if meant and _fits(arm, meant)][:1]
        or [words for words, arm in arms.items() if meant and arm.kind == meant.kind][:1]
        or matches(plain, arms)
    )
    if len(found) > 1:
        raise Ambiguous(f"“{clip(plain)}” fits more than one weapon. Which do you mean?", found)
    return arms[found[0]] if found else None


def _fits(arm: Arm, meant: Arm) -> bool:
    """Whether it has all that was said of it."""
    said = (meant.bonus in (0, arm.bonus), arm.silver >= meant.silver, arm.flaming >= meant.flaming)
    return arm.kind == meant.kind and all(said) and set(meant.versus) <= set(arm.versus)


def pick_spell(text: str, who: Combatant) -> str:
    """One that `who` has, or has cast, or has on a scroll: by its name, its start, an alias or its initials."""
    spells = list(dict.fromkeys(who.sheet.spells + who.sheet.spent))
    scrolls = [name for name in who.sheet.items if name.startswith(SCROLL)]
    if not (spells or scrolls):
        raise Malformed(
            f"{who.name} has no spells. /character edit adds them between fights, /referee set in one."
        )
    found = meant(text, spells) or meant(text, scrolls)
    return the_one(text, found, spells + scrolls, f"spell of {who.name}'s")


def pick_means(text: str, who: Combatant) -> str:
    """A power or an item that `who` can be told to use, ammunition too: by its name, its start or an alias."""
    return pick_to_use(text, who.name, who.sheet)


def pick_to_use(text: str, name: str, sheet: Sheet) -> str:
    """As `pick_means`, for a sheet that is in no fight yet."""
    names = means_to_use(sheet)
    found = meant(text, names)
    if not found and (worn := meant(text, list(sheet.items))):
        raise Malformed(f"{name}'s {worn[0]} is always in force, and needs no order.", names)
    if not found and (thrown := meant(text, [each for each in _FLASKS if each in sheet.supplies])):
        raise Malformed(f"To throw {thrown[0]}, use /engage with it as the weapon.")
    if not names:
        raise Malformed(
            f"{name} has no power or item to use. /character edit adds them between fights, /referee set in one."
        )
    return the_one(text, found, names, f"power or item of {name}'s")


def means_to_use(sheet: Sheet) -> list[str]:
    """The powers and items that are used as an action, whether or not they have uses left."""
    names = [each.name for each in sheet.powers if each.when == "action" and each.source == "own"]
    for name in items_of(sheet):
        lines = item_lines(sheet, name)
        if not lines or any(each.when == "action" for each in lines):
            names.append(name)
    return list(dict.fromkeys(names))


def meant(text: str, names: list[str]) -> list[str]:
    """Those of these spells, powers and items that the words may mean."""
    text = _WHOSE.sub("", limited(text).strip().rstrip(".!"))
    found = matches(text, names)
    if len(found) == 1 and fold(found[0]) == fold(text):
        return found
    if exact := [name for name in proper_names(text) if name in names]:
        return exact[:1]
    spell = find_spell(text)
    return (
        found
        or [name for name in names if spell and name.removeprefix(SCROLL) == spell]
        or [name for name in names if "".join(word[0] for word in name.split()) == fold(text)]
        or [name for name in names if fold(text) and key(fold(text)) in key(name) and len(text) > 3]
    )


def proper_names(text: str) -> list[str]:
    """What the tables call the spell or the item that `text` names in full."""
    item = name_and_count(text)
    named = (
        vocabulary.SPELLS.get(key(fold(text))),
        vocabulary.SUPPLIES.get(key(fold(text))),
        item and item[0],
    )
    return [name for name in named if name]


def read_step(text: str, who: Combatant, encounter: Encounter, target: str | None = None) -> Order:
    """A change of weapon, a move, or both: `draw dagger and flank Gnoll 2`."""
    words = " ".join(re.sub("[,;&]", " ", tidy(limited(text))).casefold().split())
    move = _MOVE.search(words)
    drawn = re.sub(r"^(?:draw|switch(?: to)?|change to|wield) ", "", words[: move.start()] if move else words)
    if not (drawn or move):
        raise Malformed("Name a weapon to draw, or a place to move to.", ("draw dagger", "front", "rear"))
    arm = pick_arm(drawn, who, encounter)[0] if drawn else None
    to = _PLACES[move[1]] if move else None
    if move and move[2]:
        target = pick_one(move[2], encounter, other_side(who.side))
    return Order(
        "switch" if arm else "move", target if to in ("flank", "behind", "closer") else None, arm, to=to
    )
