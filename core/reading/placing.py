"""Reads the referee's changes to where combatants stand, and the call for a test of morale."""

import re

from core.common.errors import Malformed
from core.common.names import fold
from core.engine.field import other_side
from core.model import effects
from core.model.effects import Effect
from core.model.encounter import Encounter
from core.model.sheet import MAX_COMBATANTS, MAX_DISTANCE

FLAGS: dict[str, tuple[str, object]] = {
    **dict.fromkeys(("side party", "party", "joins party", "joins the party", "ally"), ("side", "party")),
    **dict.fromkeys(("side foes", "foes", "joins foes", "joins the foes"), ("side", "foes")),
    **dict.fromkeys(("front", "front rank", "to the front"), ("rear", False)),
    **dict.fromkeys(("rear", "rear rank", "to the rear"), ("rear", True)),
    **{word: (word, True) for word in ("above", "mounted", "hidden")},
    **{f"not {word}": (word, False) for word in ("above", "mounted", "hidden")},
    "dismounted": ("mounted", False),
    **dict.fromkeys(("hide", "hides"), ("hidden", True)),
    **dict.fromkeys(("revealed", "reveal", "unhide", "visible"), ("hidden", False)),
    "no alias": ("alias", ""),
    "alias none": ("alias", ""),
    "drop alias": ("alias", ""),
}
_END = re.compile(
    r"(?:(?:comes?|attacks?) )?(?:(?:at )?(?P<feet>[0-9]{1,9}) ?(?:ft|feet|') )?"
    r"(?:(?P<behind>(?:from )?behind(?: (?:the )?party)?|from the rear)"
    r"|(?:in front|ahead) of (?:the )?party|from (?:the front|in front|ahead)|(?:not|no longer) behind)"
)
_RANK = re.compile(
    r"(?:(?:in|to) )?(?:the )?(?:rank ?[:=]? ?(-?[0-9]{1,9})|([0-9]{1,9})(?:st|nd|rd|th) rank)"
)
_MORALE = re.compile(
    r"(?:(?:(?:makes?|rolls?) )?(?:a )?morale (?:check|test|roll)|(?:check|test|roll)s?(?: for| their| its)? morale)"
    r"(?::? ?(?:at |with )?\(?([+-]) ?([0-9]{1,2})\)?)?"
)


def read_morale_check(part: str, who: tuple[str, ...]) -> Effect | None:
    """`morale check`, `check morale at -2`."""
    found = _MORALE.fullmatch(part)
    return effects.CheckMorale(who, int(found[1] + found[2]) if found[1] else 0) if found else None


def read_place(part: str, who: tuple[str, ...], encounter: Encounter) -> list[Effect]:
    """A change of side, of rank, of end, or of place on the line."""
    if fold(part) in FLAGS:
        stat, value = FLAGS[fold(part)]
        return [effects.Place(who, **{stat: value})]  # type: ignore[arg-type]
    if re.fullmatch("(?:changes?|switch(?:es)?) sides?", part):
        return [effects.Place((name,), side=other_side(encounter.combatants[name].side)) for name in who]
    if found := _RANK.fullmatch(part):
        rank = int(found[1] or found[2])
        if not 1 <= rank < MAX_COMBATANTS:
            raise Malformed(f"A rank is from 1, the front, to {MAX_COMBATANTS - 1}.", ("rank 1", "rank 2"))
        return [effects.Place(who, rank=rank)]
    if found := _END.fullmatch(part):
        feet = _feet(found["feet"]) if found["feet"] else None
        return [effects.Place(who, behind=bool(found["behind"]), from_foes=feet)]
    found = re.fullmatch(
        r"(?:(distance|position|at|(?:pushed |knocked |falls? )?back) )?(-?[0-9]{1,9}) ?(ft|feet|')?(?: away)?",
        part,
    )
    if not found or not (found[1] or found[3]):
        return []
    how, feet = found[1] or "distance", _feet(found[2])
    if how.endswith("back"):
        return [effects.Place(who, back=feet)]
    return [effects.Place(who, from_foes=feet) if how == "distance" else effects.Place(who, distance=feet)]


def check_ends(changes: list[Effect], encounter: Encounter) -> None:
    """Only a foe is behind the party, or in front of it."""
    sides = {name: each.side for name, each in encounter.combatants.items()}
    for change in (each for each in changes if isinstance(each, effects.Place)):
        for name in change.who:
            sides[name] = change.side or sides[name]
            if change.behind is not None and sides[name] == "party":
                raise Malformed(
                    f"{name} is of the party, and only a foe comes at its front or its back. Give a rank instead.",
                    ("rank 2", "rear", "front"),
                )


def _feet(digits: str) -> int:
    if abs(int(digits)) > MAX_DISTANCE:
        raise Malformed(f"A distance is {MAX_DISTANCE} ft at most. Give a shorter one.")
    return int(digits)
