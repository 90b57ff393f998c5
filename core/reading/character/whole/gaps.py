"""Fills what the fields of a whole sheet leave open from what it says in passing. Each guess has a note."""

import re
from contextlib import suppress

from core.common.errors import Refusal
from core.common.names import clip
from core.model.creatures import Calling
from core.model.weapons import Armoury
from core.reading.character.fields import Fields
from core.reading.character.items import Item
from core.reading.character.stats import checked, stat_at
from core.reading.character.whole.belongings import things_in
from core.reading.character.whole.values import value_at
from core.reading.vocabulary import CALLINGS, CLASS_NAME, RACES, SHEET_WORDS, key
from core.tables.levels import CLASSES

_TITLES = {word: (calling, 0) for calling, words in SHEET_WORDS.other_classes.items() for word in words} | {
    title: (calling, level)
    for calling, titles in SHEET_WORDS.level_titles.items()
    for level, title in enumerate(titles, 1)
}
_TITLE = re.compile(rf"(?i)\b(?:{'|'.join(_TITLES)})\b", re.ASCII)
_TOLD = re.compile(  # "she is a lawful thief", unlike "too weak for a fighter"
    rf"(?i)\b(?:is|am|was|s?he's|make h[a-z]+|play(?:ing)?|level|my) "
    rf"(?:(?!(?:by|for|to|with|than) )[\w-]+ ){{0,4}}?({CLASS_NAME.pattern})"
)
_NUMBER = re.compile(r"(?i)(?<![\w+/-])(?:[0-9]+ ?h|hp|hit|ac|armou?r|dex)")
_CARRYING = re.compile(
    r"(?i)(?:(?!\b(?:can|cannot|may|not|never|no|if|when)\b).)*?"
    rf"\b(?:{'|'.join(SHEET_WORDS.carrying)})\b(.{{1,200}})"
)
_RACE = r"(el[fv]|dwar[fv]|halfling|gnom)[a-z]*"
_RACIAL = re.compile(
    rf"(?im)^(?:racial \w+[\s:(-]++(?:all |as an? )?{_RACE}|{_RACE} (?:racial|abilities|traits|features)\b)"
)
_RACES = {"e": "elf", "d": "dwarf", "h": "halfling", "g": "dwarf"}


def fill_race(fields: Fields, text: str) -> None:
    """A sheet that names no race may still list the abilities of one."""
    named = any(CALLINGS[key(item.value)] in RACES for item in fields.of("class"))
    if not (named or re.search(r"(?i)\bhuman\b", text)) and (found := _RACIAL.search(text)):
        race = _RACES[(found[1] or found[2])[0].lower()]
        fields.items.insert(0, Item("class", race))
        fields.notes.append(f"The class is taken as {race}, from “{' '.join(found[0].split())}”.")


def fill_gaps(fields: Fields, lines: list[str], weapons: Armoury) -> None:
    """`lines` are those that speak of the character, and not of its retainers, spells or languages."""
    text = "\n".join(lines)
    titles = [(word, *_TITLES[word.lower()]) for word in _TITLE.findall(text)]
    if not fields.of("class"):
        named = [
            (word, CALLINGS[key(word)], 0) for word in _TOLD.findall(text)[:1] or CLASS_NAME.findall(text)
        ]
        if signs := named + titles:
            word, calling, _ = min(signs, key=lambda each: (each[2] > 0, text.find(each[0])))
            fields.items.append(Item("class", calling))
            fields.notes.append(f"The class is taken as {calling}, from the word “{word}”.")
    if "level" not in fields.numbers and (classes := fields.of("class")):
        _level(fields, CALLINGS[key(classes[0].value)], titles)
    for line in lines:
        _numbers(fields, line)
    told = [
        each[1] for each in map(_CARRYING.match, re.split(r"[.\n]", text)) if each and not fields.of("weapon")
    ]
    if arms := {
        item.value: item for each in told for item in things_in(each, weapons, listed=True) if item.arm
    }:
        fields.items += arms.values()
        fields.notes.append(f"No list has a weapon, so these are taken from a sentence: {', '.join(arms)}.")


def _level(fields: Fields, calling: Calling, titles: list[tuple[str, Calling, int]]) -> None:
    row = CLASSES[calling]
    signs = [(level, f"the title {word}") for word, whose, level in titles if level and whose == calling]
    if xp := fields.numbers.get("xp"):
        signs.insert(0, (sum(needed <= xp for needed in row.xp[: row.top_level]), f"{xp:,} XP"))
    if dice := re.match("[1-9](?![0-9/])", fields.words.get("hd", "")):
        signs.append((int(dice[0]), "the hit dice"))
    if signs and calling != "normal man":
        fields.numbers["level"], why = signs[0]
        fields.notes.append(f"No level is given as a number, so it is {signs[0][0]}, going by {why}.")


def _numbers(fields: Fields, line: str) -> None:
    """Such as the hit points of `HD 3 (11 hp)`. An AC is better worked out from armour that is named."""
    for word in _NUMBER.finditer(line):
        given = {*fields.numbers, *["hp"] * ("max_hp" in fields.numbers), *["ac"] * bool(fields.of("armour"))}
        if not (missing := {"hp", "ac", "dex"} - given):
            return
        at, notation = word.start(), fields.notation
        with suppress(Refusal):
            found = stat_at(line, at, opening=True, notation=notation) or value_at(
                line, at, notation, loosely=True
            )
            if found and missing & found[0].numbers.keys() and not re.search("[+-]", line[at : found[1]]):
                fields.numbers |= {name: checked(name, n) for name, n in found[0].numbers.items()}
                fields.notes.append(f"“{line[at : found[1]]}” is taken from “{clip(line)}”.")
