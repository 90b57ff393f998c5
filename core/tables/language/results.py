"""Reads one of the things that an ability does."""

import re
from dataclasses import replace
from typing import get_args

from core.common.english import singular
from core.common.errors import Malformed, Refusal
from core.common.names import clip
from core.model.ability import (
    MELEE,
    TURN,
    AskReferee,
    Attach,
    Damage,
    Dispel,
    Drain,
    Healing,
    Images,
    Inflict,
    Kill,
    Knack,
    KnackName,
    Lasting,
    Lift,
    Modify,
    Nothing,
    Result,
    Revive,
    RollName,
    Ruin,
    Sap,
    Split,
    Summon,
)
from core.model.creatures import SaveKind, Score, Trait
from core.tables.bestiary import find_monster, near_misses
from core.tables.conditions import STAYING_IF_FOR_GOOD
from core.tables.language.amounts import MAX_ROUNDS, read_amount, read_save
from core.tables.language.defences import read_condition_word, read_type
from core.tables.language.words import (
    COUNT,
    DICE,
    LIST,
    MAX_BROUGHT,
    MAX_LEVELS,
    MAX_MODIFIER,
    NUMBER,
    Unread,
    how_many,
    number,
    sorts,
)

ROLL_WORDS: dict[str, RollName] = {each: each for each in get_args(RollName) if each != "surprise"}
ROLL_WORDS |= {
    "hit": "attack",
    "attacks": "attack",
    "saves": "save",
    "saving throws": "save",
    "all saves": "save",
}
ROLL_WORDS |= {"armour class": "ac", "armor class": "ac"}
SCORE_NAMES: dict[Score, str] = {
    "str": "strength",
    "int": "intelligence",
    "wis": "wisdom",
    "dex": "dexterity",
    "con": "constitution",
    "cha": "charisma",
}
_SCORES = {word: score for score, name in SCORE_NAMES.items() for word in (score, name)}
PHRASES: dict[str, Result] = {
    **dict.fromkeys(("die", "dies", "death", "dead", "killed"), Kill()),
    "attaches": Attach(),
    "dispels magic": Dispel(),
    "revives the poisoned": Revive(),
    "raises the dead": Revive(any_death=True),
    **dict.fromkeys(("no use in a fight", "nothing"), Nothing()),
    "the referee rules": AskReferee(),
    **{name: Knack(name) for name in get_args(KnackName)},
}
"""The results that have no numbers. The first phrase for each is the one that is written."""
_MOST_MORE = 2
"""So that damage which grows with every level stays within the limit on dice."""
_DURATION = re.compile(
    rf"(?P<what>.+?)(?: for (?P<count>{COUNT}) (?P<unit>round|turn)s?"
    r"(?P<by_level>(?: ?\+ ?(?P<more>[0-9]{1,2}))? per level)?"
    r"(?: \((?P<trait>[a-z]+) (?P<rounds>[0-9]{1,4}) rounds?\))?)?"
    r"(?P<down> until (?:it|the source) (?:is down|dies|is dead))?"
)
_FOR_GOOD = re.compile(r"(?i)\bpermanently | (?:permanently|for good)$")


def without_for_good(text: str) -> tuple[str, bool]:
    """`blind`, of `blind for good` or `permanently blind`, and whether such words were there."""
    rest, found = _FOR_GOOD.subn("", text)
    return rest, bool(found)


def read_result(text: str) -> Result:
    text, for_good = without_for_good(text)
    result = _result(re.sub("^(?:(?:be|is|becomes?|falls?|takes?|suffers?|knocked) )+", "", text))
    if for_good and isinstance(result, Inflict) and result.lasting == Lasting():
        return replace(result, lasting=Lasting(for_good=result.condition in STAYING_IF_FOR_GOOD))
    return result


def _result(text: str) -> Result:
    if found := PHRASES.get(text) or _at_once(text) or _newcomers(text):
        return found
    words, lasting = _lasting(text)
    return (
        _damage(words, lasting)
        or _modifier(words, lasting)
        or _sapping(words, lasting)
        or Inflict(read_condition_word(words), lasting)
    )


def _at_once(text: str) -> Result | None:
    if found := re.fullmatch(rf"(?:drains?|loses?) ({NUMBER}) (?:levels?|hit dic?e)", text):
        return Drain(number(found[1], MAX_LEVELS, "A drain of levels"))
    if found := re.fullmatch(rf"heals ({DICE})(?: ?hp| hit points?)?", text):
        return Healing(read_amount(found[1]))
    if found := re.fullmatch(rf"({COUNT}) images?", text):
        return Images(how_many(found[1], MAX_MODIFIER, "The number of images"))
    if found := re.fullmatch("(?:lifts|cures|ends|removes) (.+)", text):
        return Lift(read_condition_word(found[1]))
    if found := re.fullmatch(r"(destroys?|loses?|rusts?) (metal )?(armou?r|weapon)s?", text):
        return Ruin("weapon" if found[3] == "weapon" else "armour", bool(found[2]) or "rust" in found[1])
    if found := re.fullmatch(r"surprises on (?:an? )?1-([3-6])", text):
        return Modify("surprise", int(found[1]) - 2)
    return None


def _newcomers(text: str) -> Result | None:
    if found := re.fullmatch(rf"(?:summons|calls) ({COUNT}) (.+?)(?: in ({COUNT}) rounds?)?", text):
        if (monster := find_monster(found[2])) is None:
            raise Malformed(f"The bestiary has no “{clip(found[2])}” to summon.", near_misses(found[2]))
        wait = how_many(found[3], MAX_BROUGHT, "The wait in rounds") if found[3] else ""
        return Summon(how_many(found[1], MAX_BROUGHT, "The number summoned"), monster.name, wait)
    if found := re.fullmatch(
        rf"splits (off|into) ({COUNT}) of ({NUMBER}) (?:hd|hit dic?e) doing ({DICE})", text
    ):
        count = how_many(found[2], MAX_BROUGHT, "The number split off")
        return Split(
            count, number(found[3], MAX_MODIFIER, "Hit dice"), read_amount(found[4]), found[1] == "into"
        )
    return None


def _damage(words: str, lasting: Lasting) -> Damage | None:
    found = re.fullmatch(
        rf"({DICE}|its hit points in)( per level)? (?:points? of )?(?:([a-z]+) )?damage"
        "(?: (?:each|every|a|per) (round|level))?"
        r"(?: \(([0-9]{1,2}) more after every ([0-9]{1,2}) levels?\))?",
        words,
    )
    if found is None:
        return None
    dice = "" if found[1].startswith("its") else read_amount(found[1])
    each_round, per_level = found[4] == "round", bool(found[2]) or found[4] == "level"
    if (lasting != Lasting() and not each_round) or (each_round and (per_level or not dice)):
        raise Unread(words)
    if per_level and not re.fullmatch("[12]d[0-9]{1,2}|[1-9]", dice):
        raise Malformed("Damage for each level is one or two plain dice, such as 1d6. Give such dice.")
    type = read_type(found[3]) if found[3] else None
    damage = Damage(dice, type, replace(lasting, until_down=False) if each_round else None, per_level)
    if not found[5]:
        return damage
    if each_round or per_level or not re.fullmatch(r"1d[0-9]{1,2}(?:[-+][0-9])?", dice):
        raise Malformed(
            "Damage that grows with the levels is one die, dealt at once, such as 1d6+1. Give such a die."
        )
    more = number(found[5], _MOST_MORE, "The number of further dice")
    return replace(damage, more=(more, number(found[6], MAX_MODIFIER, "The number of levels")))


def _modifier(words: str, lasting: Lasting) -> Modify | None:
    words = re.sub(
        r"^ac ([0-9]+) (better|worse)", lambda m: f"{'+' if m[2] == 'better' else '-'}{m[1]} ac", words
    )
    if words.endswith(" in melee"):
        bonus = _modifier(words.removesuffix(" in melee"), lasting)
        if bonus is None or bonus.against or bonus.roll not in ("attack", "damage"):
            raise Unread("in melee")
        return replace(bonus, against=(MELEE,))
    found = re.fullmatch(
        r"([-+][0-9]{1,2}) (?:bonus |penalty )?(?:to |on )?(.+?)(?: rolls)?(?: (?:vs\.?|versus|against) (.+))?",
        words,
    )
    if found is None or found[2] not in ROLL_WORDS:
        return None
    roll, against = ROLL_WORDS[found[2]], found[3]
    if against and roll in ("morale", "ac"):
        raise Unread(against)
    kinds = (
        ()
        if not against
        else tuple(map(read_save_word, LIST.split(against)))
        if roll == "save"
        else sorts(against)
    )
    return Modify(roll, number(found[1], MAX_MODIFIER, "A bonus or penalty"), lasting, kinds)


def read_save_word(word: str) -> SaveKind:
    try:
        return read_save(word)
    except Refusal:
        raise Unread(word) from None


def _sapping(words: str, lasting: Lasting) -> Sap | None:
    found = re.fullmatch(rf"(?:drains?|loses?) ({COUNT}) (?:points? of )?([a-z]+)", words)
    if found is None or found[2] not in _SCORES:
        return None
    if _SCORES[found[2]] == "dex" and lasting != Lasting():
        raise Malformed("A loss of Dexterity cannot wear off. Leave out the duration.")
    return Sap(_SCORES[found[2]], how_many(found[1], MAX_MODIFIER, "A loss of points"), lasting)


def _wholly_by_level(lasting: Lasting) -> Lasting:
    count = lasting.turns or lasting.rounds
    if not count.isdecimal():
        raise Malformed(
            "A duration for each level is a plain number, as in “for 1 turn per level”. Give one."
        )
    each = number(count, MAX_MODIFIER, "A duration for each level")
    return replace(lasting, turns=lasting.turns and "0", rounds=lasting.rounds and "0", per_level=each)


def _lasting(text: str) -> tuple[str, Lasting]:
    found = _DURATION.fullmatch(text)
    if found is None:
        raise Unread(text)
    lasting = Lasting(until_down=bool(found["down"]))
    if found["unit"] == "turn":
        lasting = replace(lasting, turns=how_many(found["count"], MAX_ROUNDS // TURN, "A duration in turns"))
    elif found["unit"]:
        lasting = replace(lasting, rounds=how_many(found["count"], MAX_ROUNDS, "A duration in rounds"))
    if found["by_level"]:
        each = number(found["more"], MAX_MODIFIER, "A duration for each level") if found["more"] else 0
        lasting = replace(lasting, per_level=each) if each else _wholly_by_level(lasting)
    if found["trait"]:
        trait = next((each for each in get_args(Trait) if each == singular(found["trait"])), None)
        if trait is None:
            raise Unread(found["trait"])
        lasting = replace(lasting, rounds_for=((trait, number(found["rounds"], MAX_ROUNDS, "A duration")),))
    return found["what"], lasting
