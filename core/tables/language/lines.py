"""Reads a whole line. One that is only partly understood is refused, with the words that could not be read."""

from dataclasses import replace

from core.common.errors import Malformed, Refusal
from core.common.names import clean_name, clip
from core.common.text import tidy
from core.model.ability import (
    Ability,
    AskReferee,
    Attach,
    Damage,
    Knack,
    Lasting,
    Modify,
    Nothing,
    Result,
    Source,
    Split,
    Summon,
    Whom,
)
from core.model.events import BY_REFEREE
from core.tables.language.body import read_body
from core.tables.language.head import read_clause, read_head
from core.tables.language.words import MAX_LINE, Unread
from core.tables.language.write import default_name

_SOURCES: tuple[Source, ...] = ("spell", "item", "hazard")
_ON_A_HIT = Ability(when="hit", whom=Whom("victim"))
_ALWAYS = Ability(when="always")


def read_ability(text: str, *, on_a_hit: bool = False, source: Source = "own") -> Ability:
    """A name that begins with `spell`, `item` or `hazard` makes the line one of those, and so does `source`.

    A power that does not say when is refused, unless it is always in force or `on_a_hit` is given.
    """
    *before, body = _parts(text)
    if len(before) > 2:
        raise Unread(": ".join(before[:-2]))
    if len(before) == 2 and _says_when(before[0]):  # "on hit: persons only: ..."
        before = [", ".join(before)]
    headed = len(before) == 2 or (len(before) == 1 and _begins_a_head(before[0]))
    name, source = _name(before[0], source) if len(before) > headed else ("", source)
    if headed:
        head = read_head(before[-1], source)
    elif source == "own":
        head = _ON_A_HIT
    else:
        head = read_head("each round" if source == "hazard" else "at will", source)
    ability = read_body(head, body)
    if (ability.when, ability.whom.aim) != (head.when, head.whom.aim) or ability.when == "always":
        if (
            headed
            and head != replace(_ALWAYS, source=source)
            and head != Ability(when=ability.when, source=source)
        ):
            raise Malformed(f"“{clip(body)}” is always in force. Leave out “{clip(before[-1])}:”.")
    elif not headed and source != "hazard" and not on_a_hit and source != "spell" and _is_standing(ability):
        ability = replace(ability, when="always", whom=Whom())
    elif not (headed or on_a_hit) and source == "own":
        raise Malformed(f"“{clip(body)}” does not say when. Put “on hit:”, “gaze:” or the like before it.")
    if source == "spell" and ability.when != "action" and name:  # as in "spell immunity: immune to sleep"
        name, ability = (
            f"spell {name}" if before[0].startswith("spell ") else name,
            replace(ability, source="own"),
        )
    if ability.source == "hazard" and not ability.save:
        ability = replace(ability, what=tuple(map(_once_a_round, ability.what)))
    if fault := _fault(ability):
        raise Malformed(fault)
    return replace(ability, name=name or default_name(ability))


def read_hazard(text: str) -> Ability:
    hazard = read_ability(text, source="hazard")
    if hazard.source != "hazard":
        raise Malformed("That is no hazard. Write it like “smoke: each round, party: 1d4 damage”.")
    return hazard


def read_ruled(text: str) -> Ability:
    """What happens alone, as in a ruling."""
    ability = read_body(Ability(), " ".join(_parts(text)))
    if ability.when != "action" or any(_needs_an_owner(each) or _is_knack(each) for each in ability.what):
        raise Unread(text)
    return replace(ability, name=BY_REFEREE)


def has_head(text: str) -> bool:
    """Whether this is meant as a line of the language, whatever comes after its head."""
    return any(map(_begins_a_head, tidy(text[:MAX_LINE]).casefold().split(":")[:-1][:2]))


def _says_when(text: str) -> bool:
    """Whether it is a head that no power would have for a name, as `gaze` or `aura` might be."""
    try:
        return " " in text and read_head(text, "own").when not in ("action", "gaze")
    except Malformed:
        return False


def _parts(text: str) -> list[str]:
    if len(text) > MAX_LINE:
        raise Malformed(f"An ability's line is over {MAX_LINE} characters. Shorten it, or make two of it.")
    return [" ".join(part.split()) for part in tidy(text).casefold().strip(" .\n").split(":")]


def _name(text: str, source: Source) -> tuple[str, Source]:
    first, _, rest = text.partition(" ")
    for each in _SOURCES:
        if first == each and (rest or each == "hazard"):
            return rest and clean_name(rest), each
    return clean_name(text), source


def _begins_a_head(text: str) -> bool:
    try:
        read_clause(Ability(whom=Whom("victim")), " ".join(text.split(",")[0].split()))
    except Refusal as refusal:
        return not isinstance(refusal, Unread)
    return True


def _once_a_round(result: Result) -> Result:
    """A hazard is played each round already, so its “damage each round” is plain damage."""
    endless = isinstance(result, Damage) and result.each_round == Lasting()
    return replace(result, each_round=None) if isinstance(result, Damage) and endless else result


def _is_knack(result: Result) -> bool:
    return isinstance(result, Knack) or (isinstance(result, Modify) and result.roll == "surprise")


def _is_standing(ability: Ability) -> bool:
    """Whether all that it does could be always in force."""
    return not ability.save and all(
        _is_knack(each) or (isinstance(each, Modify) and each.lasting == Lasting()) for each in ability.what
    )


def _needs_an_owner(result: Result) -> bool:
    return isinstance(result, Attach | Summon | Split | AskReferee | Nothing) or (
        isinstance(result, Damage) and (result.per_level or not result.dice)
    )


def _fault(ability: Ability) -> str | None:
    """Why the engine could not play it as it is written."""
    what, whom = ability.what, ability.whom
    if ability.when == "always" and not _is_standing(ability):
        return "Only a bonus, a penalty or a defence can be always in force. Say when the rest happens."
    if ability.when != "always" and any(map(_is_knack, what)):
        return "That is always in force. Begin the line with “always:”."
    if ability.source == "hazard" and (
        ability.when != "each round" or whom.aim == "self" or any(map(_needs_an_owner, what))
    ):
        return "A hazard has no owner, and cannot do that. Give it damage, a condition or a penalty."
    if Attach() in what and whom.aim != "victim":
        return "Only a hit can attach. Begin the line with “on hit:”."
    if any(isinstance(each, Summon | Split) for each in what) and (ability.save or whom.aim != "self"):
        return "Summoning and splitting are done to oneself, with no save. Put “self” before the colon."
    if ability.save and ability.save.alone is not None and whom.aim != "foes":
        return "“if alone” is for a line with several targets. Leave it out."
    if (whom.shots or (whom.touch and whom.aim == "foe")) and ability.save and ability.save.halves:
        return "What must hit has no save for half. Leave out the save, or the roll to hit."
    return None
