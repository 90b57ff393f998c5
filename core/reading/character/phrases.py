"""Says what a typed phrase names, going by the heading that it is under."""

import re
from dataclasses import dataclass, replace
from typing import cast

from core.common.names import clip
from core.model.weapons import Armoury
from core.reading import vocabulary
from core.reading.character.counts import split_count
from core.reading.character.items import CARRIED, JOINT, MAX_PHRASE, Item, Kind, Mode, find_item, find_items
from core.reading.character.lines import read_exact_line
from core.reading.character.magic import name_and_count, scroll_of
from core.reading.character.quoting import Masked
from core.tables.abilities import SCROLL

OF_SPELLS = ("spell", "spent", "known")

_SCROLL_OF_SEVERAL = re.compile(r"(?:an? )?scroll(?: of| with)? ?\(?(.+?)\)?", re.IGNORECASE)
_TRAILING_DAMAGE = re.compile(r"(?<= )(?:[0-9]*+d[0-9]++|[0-9]++-[0-9]++)(?:[+-][0-9])?$", re.IGNORECASE)
_TO_HIT = re.compile(r"(?<=[+-][0-9]) to[ -]hit(?:(?: and | ?[&/] ?)(?:damage|dmg))?", re.IGNORECASE)
_HAVING = re.compile(r"(?:s?he )?(?:has|wears|wields|carries|is wearing|is carrying) ", re.IGNORECASE)
_NONE = {"spell": "no spells", "known": "no book", "weapon": "no weapons", "armour": "no armour"}


@dataclass
class Phrases:
    masked: Masked
    weapons: Armoury
    notes: list[str]
    heading: str = ""  # a phrase that cannot be under it ends it
    holder: str = ""  # the heading's own word, as in "scrolls: sleep, web"
    mode: Mode = "set"
    new: bool = False

    def quoted(self, text: str) -> list[Item]:
        if self.heading in OF_SPELLS:
            name = text.lower()
            if name.startswith(SCROLL):
                return self._listed_as_a_spell(Item("magic", scroll_of(name.removeprefix(SCROLL))))
            spelt = vocabulary.SPELLS.get(vocabulary.key(name), name)  # "fireball" is the fire ball
            same = vocabulary.key(spelt) == vocabulary.key(name)
            return [Item(cast(Kind, self.heading), spelt if same else name)]
        if self.heading == "armour":
            return [Item("armour", text)]
        if self.heading == "weapon":
            return [find_item(text[:MAX_PHRASE], self.weapons) or Item("note", text, unsure=True)]
        if self.heading == "magic" and (counted := re.fullmatch("(.+) x([0-9]{1,9})", text)):
            return [Item("magic", counted[1].lower(), int(counted[2]))]
        if self.heading == "power":
            line = read_exact_line(text)
            return [Item("power", line.name, line=line)]
        return [Item("note", text)]

    def _listed_as_a_spell(self, scroll: Item) -> list[Item]:
        if self.heading != "spent":
            return [scroll]
        self.notes.append(f"The {clip(scroll.value)} has been read, and is gone.")
        return []

    def _held(self, phrase: str, before: str) -> list[Item] | None:
        """What is under a heading such as "potions:", or on one scroll: "scroll of sleep and web"."""
        if self.heading == "holder":
            whole = f"{self.holder} of {phrase}"
            if item := find_item(whole, self.weapons):
                return [item]
            first = before.rstrip(" ,;\n").removesuffix(phrase).rstrip().endswith(":")
            if not self.known(phrase) and first and (unknown := unknown_magic(whole)):
                return [unknown]
            self.heading = ""
        if (several := _SCROLL_OF_SEVERAL.fullmatch(phrase)) and not find_item(phrase, self.weapons):
            scrolls = [
                find_item(SCROLL + each, self.weapons) for each in re.split(", ?| and | & ", several[1])
            ]
            return list(filter(None, scrolls)) if all(scrolls) else None
        return None

    def items(self, phrase: str, before: str) -> list[Item]:
        if self.heading in ("note", "comment"):
            return [Item("note", self.masked.restore(phrase))]
        if phrase.lower() in ("none", "nil", "n/a") and self.heading:
            return [Item("flag", _NONE[self.heading])] if self.heading in _NONE else []
        if held := self._held(phrase, before):
            return held
        parts = JOINT.split(phrase)
        if len(parts) > 1 and find_items(phrase, self.weapons):
            parts = [phrase]
        found = [(part, self.known(part)) for part in map(str.strip, parts) if part]
        if not any(items for _, items in found):
            return [self._unknown(phrase)]
        items = [item for part, known in found for item in known or [self._unknown(part)]]
        worn = self.heading in ("armour", "gear", "weapon") or any(item.kind == "armour" for item in items)
        return [each for item in items for each in self._under_heading(item, worn=worn)]

    def known(self, part: str) -> list[Item] | None:
        if self.new and (verb := _HAVING.match(part)):
            had = self.known(part[verb.end() :])
            return had if had and all(item.kind in CARRIED for item in had) else None
        damage = _TRAILING_DAMAGE.search(part := _TO_HIT.sub("", part))
        items = find_items(part[: damage.start()] if damage else part, self.weapons)
        if not items and (magic := unknown_magic(part)):
            return [magic]
        if items and self.heading in OF_SPELLS and len(items) > 1:
            # "Fire arrow" and "shield other" are spells, whatever their words mean apart.
            apart = all(item.kind == "spell" or item.unsure for item in items)
            return items if apart and not vocabulary.find_listed_spell(part) else None
        if items and damage:
            items.append(Item("note", f"{damage[0]} for the {items[-1].value}", unsure=True))
        return items

    def _under_heading(self, item: Item, *, worn: bool) -> list[Item]:
        if self.heading in OF_SPELLS:
            if item.kind == "spent":
                return [item, replace(item, kind="known")] if self.heading == "known" else [item]
            if item.kind == "magic" and item.value.startswith(SCROLL):
                return self._listed_as_a_spell(item)
            if item.kind == "spell" or (item.kind == "shield" and item.unsure):
                name = item.value if item.kind == "spell" else "shield"
                return [Item(cast(Kind, self.heading), name, item.count)]
            self.heading = ""
        if item.kind == "flag" and item.value in ("porter", "non-combatant"):
            if item.value == "non-combatant" and (self.heading == "trait" or self.mode == "drop"):
                return [replace(item, kind="trait")]
            return [replace(item, value="hireling"), replace(item, value="non-combatant")]
        if self.heading == "tongues" and item.kind in ("class", "trait"):
            return [Item("note", item.typed, unsure=True)]
        if (item.kind == "shield" and worn) or (item.kind == "trait" and self.heading == "trait"):
            return [replace(item, unsure=False)]
        return [item]

    def _unknown(self, phrase: str) -> Item:
        text = self.masked.restore(phrase)
        if self.heading in OF_SPELLS and ":" not in text and any(map(str.isalpha, text)):
            name, count = split_count(text, bare=False)
            # "Knock x2" is two slots, but "3 darts" is gear that follows the spells.
            if name.strip() and (count is None or (count <= 9 and not text.endswith("s"))):
                spell = vocabulary.find_listed_spell(name) or " ".join(name.lower().split())
                if not spell.startswith(SCROLL):
                    return Item(cast(Kind, self.heading), spell, count)
        return Item("note", " ".join(text.split()), unsure=True)


def unknown_magic(text: str) -> Item | None:
    """A potion, wand, staff or scroll of something that the tables lack."""
    found = name_and_count(text)
    return Item("magic", *found, typed=text) if found else None
