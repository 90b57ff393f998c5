"""Changes a sheet as the referee wrote, though the sheet may have changed since."""

from collections import Counter
from dataclasses import replace
from typing import TypeVar

from core.model.effects import Rewrite
from core.model.sheet import MAX_GOLD, MAX_XP, Sheet
from core.tables.levels import xp_of

T = TypeVar("T")


def rewritten(now: Sheet, effect: Rewrite) -> Sheet:
    """A ruling is written before its round. It must not bring back a spell that is cast, or an arrow that is shot."""
    changed = {}
    for stat in effect.stats:
        present, wanted = getattr(now, stat), getattr(effect.sheet, stat)
        was = getattr(effect.was, stat) if effect.was else present
        if was != present and isinstance(wanted, tuple):
            wanted = _with_the_same_change(present, was, wanted)
        elif was != present and stat == "supplies":
            wanted = _with_the_same_counts(present, was, wanted)
        elif was != present and stat == "items":
            counts = _with_the_same_counts(present, was, dict.fromkeys(was, 0) | wanted)
            wanted = {name: count for name, count in counts.items() if count}
        elif was != present and stat == "gold":
            wanted = min(max(0, present + wanted - was), MAX_GOLD)
        elif was != present and stat == "xp" and effect.was:
            wanted = min(max(0, xp_of(now) + xp_of(effect.sheet) - xp_of(effect.was)), MAX_XP)
        changed[stat] = wanted
    return replace(now, **changed)


def _with_the_same_counts(
    present: dict[str, int], was: dict[str, int], wanted: dict[str, int]
) -> dict[str, int]:
    return present | {
        name: max(0, present.get(name, 0) + count - was.get(name, 0)) for name, count in wanted.items()
    }


def _with_the_same_change(present: tuple[T, ...], was: tuple[T, ...], wanted: tuple[T, ...]) -> tuple[T, ...]:
    kept = list(present)
    for dropped in (Counter(was) - Counter(wanted)).elements():
        if dropped in kept:
            kept.remove(dropped)
    return (*kept, *(Counter(wanted) - Counter(was)).elements())
