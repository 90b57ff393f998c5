"""Reads the head of a line: when, how often and whom. Each clause between commas says one thing."""

import re
from dataclasses import replace
from operator import attrgetter
from typing import get_args

from core.common.english import singular_word
from core.common.errors import Malformed
from core.common.names import clip
from core.model.ability import Ability, Aim, Band, Shape, Source, When, Whom
from core.model.creatures import Calling, HitDice
from core.model.sheet import MAX_ATTACKS, MAX_COMBATANTS, MAX_DISTANCE
from core.tables.language.words import (
    COUNT,
    DICE,
    MAX_MODIFIER,
    MAX_USES,
    NUMBER,
    PERSON,
    Unread,
    how_many,
    number,
    sorts,
)
from core.tables.weapons import WEAPONS

_FEET = r"(?P<feet>[0-9]{1,5})[ -]?(?:ft\.?|feet|foot|')"
_WITHIN = rf"(?: within {_FEET})?"
_HIT_DICE = r"([0-9]{1,2}(?:[-+][0-9])?) (?:hd|hit dic?e)"
_SHAPES: dict[str, Shape] = {
    "cone": "cone",
    "cloud": "cone",
    "line": "line",
    "blast": "blast",
    "radius": "blast",
}
_SHAPE = rf"(?P<shape>{'|'.join(_SHAPES)})"
_ATTACKS = "bite|claw|sting|horn|tail|touch|tentacle|beak|talon|gore"
_MOMENTS: dict[str, When] = {
    **dict.fromkeys(("as an action", "at will", "action"), "action"),
    **dict.fromkeys(("when struck", "when hit", "if struck", "if hit"), "struck"),
    **dict.fromkeys(("gaze", "on sight"), "gaze"),
    **dict.fromkeys(("each round", "every round", "aura"), "each round"),
    **dict.fromkeys(("on death", "when killed", "when slain"), "death"),
    "after attacking": "attacking",
    "at the start": "first action",
    "always": "always",
}
_AIMS: dict[str, Aim] = {
    **dict.fromkeys(("one foe", "a foe", "one target"), "foe"),
    **dict.fromkeys(("one friend", "a friend"), "friend"),
    **dict.fromkeys(("all friends", "friends"), "friends"),
    **dict.fromkeys(("all foes", "foes"), "all foes"),
    **dict.fromkeys(("all engaged", "engaged"), "engaged"),
    **dict.fromkeys(("party", "the party"), "party"),
    **dict.fromkeys(("all", "everyone"), "everyone"),
    "monsters": "monsters",
    "self": "self",
}
_OTHERS: tuple[Aim, ...] = ("engaged", "around", "all foes", "friends")
PLAYABLE_AIMS: dict[When, tuple[Aim, ...]] = {
    "action": ("foe", "self", "friend", "foes", "area", *_OTHERS),
    "hit": ("victim", "self"),
    "several hits": ("victim", "self"),
    "struck": ("victim", "self", *_OTHERS),
    "attacking": ("self", *_OTHERS),
    "gaze": ("engaged", "all foes"),
    "each round": ("self", *_OTHERS),
    "first action": ("self", *_OTHERS),
    "death": (*_OTHERS, "self"),
    "always": ("self",),
}
"""The first of each is meant by a line that does not say whom."""
_UNSAID = Whom("victim")  # no clause gives this aim


def read_head(text: str, source: Source = "own") -> Ability:
    """An ability with nothing that happens yet. `text` is in lower case. With no word of when, it is an action."""
    ability = Ability(when="each round" if source == "hazard" else "action", whom=_UNSAID, source=source)
    for clause in map(str.strip, text.split(",")):
        ability = read_clause(ability, clause)
    whom = ability.whom
    if source == "hazard":
        aims: tuple[Aim, ...] = ("everyone", "party", "monsters") if ability.when == "each round" else ()
        whom = replace(whom, aim="monsters") if whom.aim == "all foes" else whom
    else:
        aims = PLAYABLE_AIMS[ability.when]
        whom = replace(whom, aim="around") if whom.aim == "everyone" and whom.range else whom
    if aims and whom.aim == _UNSAID.aim:
        whom = replace(
            whom, aim="around" if whom.range and ability.when in ("each round", "death") else aims[0]
        )
    ability = replace(ability, whom=whom)
    if fault := _fault(ability, aims):
        raise Malformed(f"The parts of “{clip(text)}” do not go together. {fault}")
    return ability


def _fault(ability: Ability, aims: tuple[Aim, ...]) -> str | None:
    whom, is_action = ability.whom, ability.when == "action"
    if ability.source == "hazard" and (whom.aim not in aims or whom.range):
        return "A hazard is played each round, on the party, the monsters or everyone."
    if whom.aim not in aims:
        return "That moment cannot have that target. Only an action has an area or chosen targets."
    if (ability.charges or ability.every or ability.level or whom.touch or whom.shots) and not is_action:
        return "Only an action has charges, a level, a wait between uses, a touch or shots."
    if ability.when == "always" and (ability.uses or ability.chance or ability.once_each or whom != Whom()):
        return "What is always in force has no uses, no chance and no target."
    if (whom.touch and whom.aim not in ("foe", "friend")) or (
        whom.shots and (whom.touch or whom.aim != "foe")
    ):
        return "A touch is for one friend or one foe, and shots are for one foe."
    if whom.to_hit and not (whom.shots or (whom.touch and whom.aim == "foe")):
        return "Only a shot, or a touch on a foe, rolls to hit."
    if whom.shots and not (whom.range or whom.shot_as):
        return "Shots need a range, such as “within 120 ft”."
    if (whom.range and whom.aim in ("self", "victim", "engaged")) or (
        whom.feet and whom.aim not in ("foes", "area")
    ):
        return "That target has no use for a distance."
    return None


def read_clause(ability: Ability, clause: str) -> Ability:
    if read := _when(ability, clause) or _how_often(ability, clause):
        return read
    if whom := _aim(ability.whom, clause) or _narrowed(ability.whom, clause):
        return replace(ability, whom=whom)
    raise Unread(clause)


def _when(ability: Ability, clause: str) -> Ability | None:
    if clause in _MOMENTS:
        aura = clause == "aura" and ability.whom.aim == _UNSAID.aim
        whom = replace(ability.whom, aim="engaged") if aura else ability.whom
        return replace(ability, when=_MOMENTS[clause], whom=whom)
    if found := re.fullmatch(
        r"on (?:an? )?(?:([a-z][a-z /-]{0,30}) )?hit(?: (of|by) ([0-9]{1,2})(?: or more|\+))?", clause
    ):
        roll = number(found[3], 20, "A roll") if found[3] else 0
        least, margin = (roll, 0) if found[2] == "of" else (0, roll)
        return replace(ability, when="hit", strike=found[1], least_roll=least, margin=margin)
    if found := re.fullmatch(r"on (?:an? )?(?:natural |roll of )?([0-9]{1,2})(?: or more|\+|-20)?", clause):
        return replace(ability, when="hit", least_roll=number(found[1], 20, "A roll"))
    if found := re.fullmatch(rf"on (?:an? )?({_ATTACKS})", clause):
        return replace(ability, when="hit", strike=found[1])
    if found := re.fullmatch(rf"if (all|{NUMBER}) ([a-z]+) hits?", clause):
        hits = 0 if found[1] == "all" else number(found[1], MAX_ATTACKS, "The number of attacks")
        strike = None if found[2] == "attacks" else singular_word(found[2])
        if strike and singular_word(f"{strike}s") != strike:  # it could not be written back
            return None
        return replace(ability, when="several hits", strike=strike, hits=hits)
    return None


def _how_often(ability: Ability, clause: str) -> Ability | None:
    if found := re.fullmatch(
        rf"({NUMBER})(?:(?: times| ?[x×])?(?: a | per | ?/ ?)(?:day|fight)| times)", clause
    ):
        return replace(ability, uses=number(found[1], MAX_USES, "The number of uses"))
    if found := re.fullmatch(rf"({NUMBER}) charges?|(once)", clause):
        count = number(found[1] or found[2], MAX_USES, "The number of charges")
        return replace(ability, charges=count) if ability.source == "item" else replace(ability, uses=count)
    if found := re.fullmatch(rf"every ({NUMBER}) rounds", clause):
        return replace(ability, every=number(found[1], MAX_USES, "The wait in rounds"))
    if found := re.fullmatch(
        r"([0-9]{1,3})(?:[ -]in[ -]([0-9]{1,3})|%)(?: chance)?( (?:each|a|per) round)?", clause
    ):
        sides = number(found[2], 100, "The die for a chance") if found[2] else 100
        return replace(ability, chance=(number(found[1], sides, "A chance"), sides))
    if clause == "by voice":
        return replace(ability, by_voice=True)
    if clause == "once each":
        return replace(ability, once_each=True)
    if found := re.fullmatch("level ([0-9])", clause):
        return replace(ability, level=number(found[1], 9, "A spell's level"))
    return None


def _aim(whom: Whom, clause: str) -> Whom | None:
    """A line has one aim, so a second is not read."""
    if whom.aim != _UNSAID.aim and not (whom.aim == "engaged" and clause.startswith("all within")):
        return None
    if found := re.fullmatch(f"{_SHAPE} {_FEET}", clause) or re.fullmatch(f"{_FEET} {_SHAPE}", clause):
        feet = number(found["feet"], MAX_DISTANCE // 2, "The size of an area")
        return replace(
            whom, aim="area", shape=_SHAPES[found["shape"]], feet=feet * (1 + (found["shape"] == "radius"))
        )
    found = re.fullmatch(f"(?P<whom>.+?){_WITHIN}", clause)
    if found is None:
        return None
    words, whom = found["whom"], replace(whom, range=_feet(found["feet"])) if found["feet"] else whom
    if words in _AIMS:
        return replace(whom, aim=_AIMS[words])
    if found := re.fullmatch(rf"({NUMBER}) shots?(?: as (?:an? )?([a-z ]+))?", words):
        if found[2] and not (found[2] in WEAPONS and WEAPONS[found[2]].ranges):
            raise Unread(found[2])
        return replace(
            whom, aim="foe", shots=number(found[1], MAX_ATTACKS, "The number of shots"), shot_as=found[2]
        )
    several = replace(whom, aim="foes")
    if words == "named foes":
        return replace(several, named_only=True)
    if found := re.fullmatch(rf"(?:up to )?({COUNT}) (?:foes|targets|creatures)", words):
        return replace(several, how_many=how_many(found[1], MAX_COMBATANTS, "The number of targets"))
    if found := re.fullmatch(rf"({DICE}) (?:hd|hit dice)(?: of (?:foes|creatures))?", words):
        return replace(several, hit_dice=how_many(found[1], MAX_COMBATANTS, "The sum of hit dice"))
    bands = [re.fullmatch(rf"({DICE})( hd)? of (?:up to )?{_HIT_DICE}", each) for each in words.split(" or ")]
    if all(bands):
        read = (
            Band(HitDice.read(b[3]), how_many(b[1], MAX_COMBATANTS, "The number of targets"), bool(b[2]))
            for b in bands
            if b
        )
        return replace(several, bands=tuple(sorted(read, key=attrgetter("most"))))
    return None


def _narrowed(whom: Whom, clause: str) -> Whom | None:
    if found := re.fullmatch(f"(?:within|range) {_FEET}", clause):
        return replace(whom, range=_feet(found["feet"]))
    if (found := re.fullmatch(f"{_FEET} apart", clause)) and not whom.shape:
        return replace(whom, feet=_feet(found["feet"]))
    if found := re.fullmatch(f"up to {_HIT_DICE}", clause):
        return replace(whom, most=HitDice.read(found[1]))
    if found := re.fullmatch("(?:at )?([-+][0-9]{1,2}) to hit", clause):
        return replace(whom, to_hit=number(found[1], MAX_MODIFIER, "A bonus or penalty"))
    if clause in ("by touch", "touch"):
        return replace(whom, touch=True)
    if found := re.fullmatch("(.+) only|only (.+)", clause):
        only = sorts(found[1] or found[2])
        return replace(whom, persons_only=True) if only == (PERSON,) else replace(whom, only=only)
    if found := re.fullmatch("(?:not|except) (.+)", clause):
        spared = sorts(found[1])
        callings = tuple(each for each in get_args(Calling) if each in (*spared, *whom.spares))
        others = (*whom.without, *(each for each in spared if each not in callings))
        return replace(whom, spares=callings, without=tuple(dict.fromkeys(others)))
    return None


def _feet(word: str) -> int:
    return number(word, MAX_DISTANCE, "A distance in feet")
