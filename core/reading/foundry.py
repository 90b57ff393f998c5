"""Characters from Foundry VTT's Old-School Essentials system, as its "Export Data" saves an actor.

The fields are those of that system's data model (github.com/vttred/ose). It works out a character's AC, and usually the
move, whenever it loads the actor, so the numbers that a file has for them are stale and are not read.
"""

import json
import re
from dataclasses import replace
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, Field, ValidationError, model_validator

from core.common.errors import Malformed, Refusal
from core.common.names import MAX_NAME, clip
from core.model.sheet import UNARMOURED_AC, move_for_turn
from core.model.weapons import Armoury
from core.reading.character import CharacterReading
from core.reading.character.items import CARRIED, MAX_PHRASE, Item, Kind
from core.reading.character.new import read_found
from core.reading.character.stats import SCORES, Stat
from core.reading.character.whole.belongings import parts_of, spell_in, things_in
from core.reading.character.whole.findings import Doubt, Findings, Said
from core.reading.vocabulary import CLASS_NAME
from core.tables.files import by_least
from core.tables.notation import Notation
from core.tables.of_1981 import TABLES

MAX_ACTORS = 100

_OPENING = re.compile(r'\s*+\[?\s*+\{\s*+"')
_GOLD = re.compile(r"(?i)gp|gold(?: pieces?| coins?)?(?: \(gp\))?")
_THAC0_UNSET = 19
_Number = Annotated[float, Field(allow_inf_nan=False)]


class _Part(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: object) -> object:
        """A box that was left empty is saved as null or as an empty text."""
        return (
            {key: value for key, value in data.items() if value not in (None, "")}
            if isinstance(data, dict)
            else data
        )


class _Value(_Part):
    value: _Number | None = None
    max: _Number | None = None


class _Modified(_Part):
    mod: int = 0


class _ItemData(_Part):
    type: str = "light"  # of armour
    equipped: bool = False
    ac: _Value = _Value()
    quantity: _Value = _Value()
    bonus: int = 0
    memorized: int = 0
    cast: int = 0  # how many of those memorized are left


class _Item(_Part):
    name: str = ""
    type: str = ""
    system: _ItemData = Field(_ItemData(), validation_alias=AliasChoices("system", "data"))


class _Details(_Part):
    calling: str = Field("", alias="class")
    level: int | None = None
    xp: _Value = _Value()


class _Settings(_Part):
    enabled: bool = False
    automatic: bool = Field(True, alias="movementAuto")
    base: int | None = None


class _ActorData(_Part):
    hp: _Value
    scores: dict[str, _Value]
    details: _Details = _Details()
    ac: _Modified = _Modified()
    aac: _Modified = _Modified()
    thac0: _Value = _Value()
    movement: _Settings = _Settings()
    config: _Settings = _Settings()
    retainer: _Settings = _Settings()


class _Actor(_Part):
    name: str = ""
    # Foundry called it "data" before its version 10.
    system: _ActorData = Field(validation_alias=AliasChoices("system", "data"))
    items: list[_Item] = []


def is_foundry(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_foundry(text: str, weapons: Armoury, notation: Notation) -> list[CharacterReading]:
    """One actor, a list of them, or one after another as a compendium has them."""
    readings = []
    for document in _documents(text):
        name = clip(str(document.get("name") or "An actor"))
        if document.get("type") != "character":
            raise Malformed(
                f"“{name}” is not a character of Foundry's Old-School Essentials system. "
                "Export a character's actor, or paste a monster's stat line with /encounter paste."
            )
        try:
            readings.append(_character(_Actor.model_validate(document), weapons, notation))
        except ValidationError as error:
            place = clip(".".join(map(str, error.errors()[0]["loc"])))
            raise Malformed(
                f"“{name}” has no “{place}” as Foundry's Old-School Essentials system saves it. "
                "Export the actor from that system again."
            ) from None
        except Refusal as refusal:
            raise Malformed(f"“{name}”: {refusal.message}", refusal.choices) from None
    return readings


def _documents(text: str) -> list[dict[str, Any]]:
    documents: list[Any] = []
    rest = text.strip()
    while rest and len(documents) <= MAX_ACTORS:
        try:
            value, end = json.JSONDecoder().raw_decode(rest)
        except (ValueError, RecursionError):
            raise Malformed(
                "The file begins as JSON, and is cut short or damaged. Export it again."
            ) from None
        documents += value if isinstance(value, list) else [value]
        rest = rest[end:].lstrip()
    if len(documents) > MAX_ACTORS:
        raise Malformed(f"The file has over {MAX_ACTORS} actors. Split it into smaller parties.")
    return [each if isinstance(each, dict) else {} for each in documents]


def _character(actor: _Actor, weapons: Armoury, notation: Notation) -> CharacterReading:
    data, found = actor.system, Findings()
    for name, number in _numbers(actor).items():
        found.stats.append(Said(Doubt.SURE, Stat({name: number}), f"{name} {number}", ""))
    if not data.config.automatic and (feet := data.movement.base) is not None:
        found.stats.append(
            Said(Doubt.SURE, Stat({"move": move_for_turn(feet), "turn_move": feet}), f"move {feet}", "")
        )
    found.classes += [(Doubt.SURE, word) for word in CLASS_NAME.findall(data.details.calling)]
    found.unread += [("class", data.details.calling)] * bool(data.details.calling)
    if data.retainer.enabled:
        found.add("top", Item("flag", "hireling"))
    for item in sorted(actor.items, key=lambda each: not each.system.equipped):
        _take(item, found, weapons)
    fields = found.fields(notation)
    fields.words["ac"] = "base descending" if not (data.ac.mod or data.aac.mod) else "descending"
    if not fields.of("shield"):
        fields.items.append(Item("flag", "no shield"))
    return read_found(actor.name.strip()[:MAX_NAME], fields, weapons)


def _numbers(actor: _Actor) -> dict[str, int]:
    """A score of 0 was never filled in. A THAC0 of 19 is the system's default, and is left to follow the level."""
    data = actor.system
    scores = {
        name: each.value for name, each in data.scores.items() if name in ("dex", *SCORES) and each.value
    }
    worn = [item.system for item in actor.items if item.type == "armor" and item.system.equipped]
    suit = next((each.ac.value for each in worn if each.type != "shield"), None)
    shield = next((each.ac.value for each in worn if each.type == "shield"), None)
    by_dex = by_least(TABLES.modifiers, int(scores["dex"])) if "dex" in scores else 0
    numbers = {
        "hp": data.hp.value,
        "max_hp": data.hp.max,
        "ac": (UNARMOURED_AC if suit is None else suit)
        - (shield or 0)
        - by_dex
        - (data.ac.mod or data.aac.mod),
        "level": data.details.level,
        "xp": data.details.xp.value,
        "thac0": None if data.thac0.value == _THAC0_UNSET else data.thac0.value,
        "gold": sum(item.system.quantity.value or 0 for item in actor.items if _GOLD.fullmatch(item.name)),
    }
    return {
        name: int(max(-1e9, min(number, 1e9)))
        for name, number in (numbers | scores).items()
        if number is not None
    }


def _take(item: _Item, found: Findings, weapons: Armoury) -> None:
    data, name = item.system, " ".join(item.name[:MAX_PHRASE].split())
    if item.type == "spell" and (spell := spell_in(name)[0]):
        left = max(data.cast, 0)
        counts: dict[Kind, int] = {"known": 1, "spell": left, "spent": data.memorized - left}
        for kind, number in counts.items():
            if number > 0:
                found.add(kind, Item(kind, spell, number))
    if item.type in ("spell", "ability") or not name or _GOLD.fullmatch(name):
        return
    # Armour counts only if it is worn, and a weapon only if Foundry has it as one.
    kinds = {"weapon": CARRIED, "armor": ("armour", "shield") * data.equipped}.get(
        item.type, ("supply", "magic")
    )
    things = [
        each for each in things_in("".join(parts_of(name)[:1]), weapons, listed=True) if each.kind in kinds
    ]
    if not things and item.type == "armor" and data.equipped:
        things = [Item("shield", "medium") if data.type == "shield" else Item("armour", name)]
    quantity = int(data.quantity.value or 0)
    for thing in things[:1]:
        # A bundle is named as it is sold, "Arrows (quiver of 20)", and its quantity is what is left.
        counted = quantity > 1 or (thing.kind == "supply" and data.quantity.max)
        arm = thing.arm and replace(thing.arm, bonus=thing.arm.bonus or max(-9, min(data.bonus, 9)))
        count = quantity if counted and thing.kind in ("weapon", "supply", "magic") else thing.count
        found.add("gear", replace(thing, arm=arm, count=count, unsure=False))
    if not things:
        found.add("notes", Item("note", f"{name} x{quantity}" if quantity > 1 else name, unsure=True))
