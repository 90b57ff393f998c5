"""Reads how far off the foes begin, and at which end of the party."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from core.common.errors import Malformed, Refusal
from core.common.names import clip
from core.common.text import tidy
from core.dice import parse
from core.model.sheet import MAX_DISTANCE, Recruit

End = Literal["front", "behind", "both"]

_MAX_TEXT = 100
_EXAMPLES = ("60 ft", "2d6x10", "4d6x10 yards", "20-120")
_END = re.compile(
    r"\(?\b(?:(?:from|at|on|in|to) )?(?:the )?"
    r"(?:(?P<both>both (?:ends|sides)|each end|either end|(?:front|ahead) and (?:behind|rear|back))"
    r"|(?P<behind>behind|rear)|(?P<front>front|ahead))(?: (?:of )?the party)?\b\)?"
)
_FEET = re.compile(r"(?<![a-wyz])(?:feet|foot|ft\.?)|'")
_YARDS = re.compile(r"(?<![a-wyz])(?:yards?|yds?\.?|met(?:re|er)s?|m\b)")  # a metre is near enough a yard


@dataclass(frozen=True, slots=True)
class Approach:
    """Where foes come from."""

    feet: str | None = None  # dice, as `read_distance` gives them; `None` is the usual distance
    end: End = "front"


def read_distance(text: str) -> str:
    """Feet, as dice that `core.dice.parse` reads: `60 ft`, `2d6x10`, `4d6 × 10 yards`, `20-120`."""
    words = re.sub(r"^(?:distance:?|at|about) | (?:away|off)$", "", _plain(text))
    words, in_yards = _YARDS.subn("", words)
    words, in_feet = _FEET.subn("", words)
    if in_yards and in_feet:
        raise Malformed(f"“{clip(text)}” has both feet and yards. Keep to one.", _EXAMPLES)
    words = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", re.sub("[x×]", "*", words.replace(" to ", "-"))).strip()
    # 20-120 is 2d6 tens of feet, and not 20d6.
    words = re.sub(r"^([1-9][0-9]*)0 *- *([1-9][0-9]*)0$", r"\1-\2*10", words)
    try:
        if span := re.fullmatch(r"([0-9]+ *- *[0-9]+) *(\* *[0-9]+)", words):
            words = _times(parse(span[1], ranges=True).text, span[2])
        feet = parse(words, ranges=True)
        feet = parse(_times(feet.text, "*3")) if in_yards else feet
    except Refusal:
        raise Malformed(
            f"“{clip(text)}” is not a distance. Give feet or yards, as a number, dice or a rising range.",
            _EXAMPLES,
        ) from None
    if feet.least < 0 or feet.most > MAX_DISTANCE:
        raise Malformed(f"“{clip(text)}” is not a distance of up to {MAX_DISTANCE} ft.", _EXAMPLES)
    return feet.text


def read_approach(text: str) -> Approach:
    """A distance, an end of the party, or both: `2d6x10 from behind`, `both ends`."""
    words = _plain(text)
    ends = list(_END.finditer(words))
    if not ends:
        return Approach(read_distance(text))
    if len(ends) > 1:
        raise Malformed(f"“{clip(text)}” names more than one end. Keep one.", ("from behind", "both ends"))
    rest = _END.sub(" ", words).strip(" ,;:")
    end: End = "both" if ends[0]["both"] else "behind" if ends[0]["behind"] else "front"
    return Approach(read_distance(rest) if rest else None, end)


def placed(recruits: Sequence[Recruit], feet: int | None, end: End) -> tuple[Recruit, ...]:
    """The recruits at that distance and end, unless they have their own. For both ends, every other one is behind."""
    free = [at for at, each in enumerate(recruits) if each.side == "foes" and not each.behind]
    free.sort(key=lambda at: recruits[at].hidden)  # or the halves that are seen would give the hidden away
    if end == "both" and len(free) < 2 and not (free and any(each.behind for each in recruits)):
        raise Malformed("It takes two foes to come from both ends. Bring more, or say “from behind”.")
    behind = set({"front": [], "behind": free, "both": free[1::2]}[end])
    return tuple(
        replace(
            each,
            distance=feet if each.distance is None else each.distance,
            behind=each.behind or at in behind,
        )
        for at, each in enumerate(recruits)
    )


def _plain(text: str) -> str:
    if len(text) > _MAX_TEXT:
        raise Malformed(f"“{clip(text)}” is too long for a distance. Shorten it.", _EXAMPLES)
    return " ".join(tidy(text).casefold().split()).rstrip(".")


def _times(dice: str, factor: str) -> str:
    return f"({dice}){factor}" if re.search("[+-]", dice) else dice + factor
