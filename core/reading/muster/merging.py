"""Joins what a text says of a monster to what is usual for its kind. The text comes first."""

from dataclasses import replace

from core.model.ability import Ability, Modify
from core.model.sheet import Strike
from core.reading.powers import is_the_same, once_each, only_names, topic_of
from core.reading.statblock.group import Group, overlay


def over_saved(top: Group, base: Group) -> Group:
    return replace(
        overlay(top, replace(base, count=None)),
        attacks=merge_attacks(top, base.attacks or ()) if base.attacks is not None else top.attacks,
        powers=merge_powers(top.powers, base.powers),
        remarks=top.remarks + tuple(r for r in base.remarks if top.ac is None or not r.startswith("AC")),
    )


def merge_attacks(group: Group, usual: tuple[Strike, ...]) -> tuple[Strike, ...]:
    """`#AT 2` keeps the usual damage, and `D 1-8` the usual number, except in a full stat line."""
    stated = group.attacks
    if stated is None:
        return usual
    if not usual or not stated or group.by_weapon:
        return stated
    if not group.counted_attacks and stated[0].damage and (group.ac is None or group.hd is None):
        return tuple(Strike(stated[0].name or attack.name, stated[0].damage) for attack in usual)
    return tuple(
        Strike(attack.name, attack.damage or usual[min(at, len(usual) - 1)].damage)
        for at, attack in enumerate(stated)
    )


def merge_powers(stated: tuple[Ability, ...], usual: tuple[Ability, ...]) -> tuple[Ability, ...]:
    """What the text says comes first. A word or two that only name a known power stand for it."""
    powers = [power for power in stated if not any(only_names(power, known) for known in usual)]
    kept = [known for known in usual if not any(replaces(power, known) for power in powers)]
    return once_each(powers + kept)


def replaces(stated: Ability, known: Ability) -> bool:
    """Whether the text has its own version of a known power, so that the two must not both be played."""
    described = stated.text.endswith(".")
    if (is_the_same(stated, known) and not described) or stated.source != known.source:
        return False
    if known.name == "note" or stated.name == "note":
        return known.name == "note" and described  # a book's description is all that is shown
    if topic_of(known) == "defence":
        return bool(_guards(stated) & _guards(known))
    if topic_of(stated) == (topic_of(known) or ""):
        return True
    if known.needs_referee:
        return known.text[:5] in stated.text.lower()
    if stated.needs_referee:
        return known.name[:5] in stated.text.lower().partition(":")[0]
    if stated.when == known.when == "always":
        return bool(_rolls(stated) & _rolls(known))
    same_results = {type(each) for each in stated.what} & {type(each) for each in known.what}
    return stated.when == known.when and (stated.name == known.name or bool(same_results))


def _rolls(power: Ability) -> set[str]:
    return {each.roll for each in power.what if isinstance(each, Modify)}


def _guards(power: Ability) -> set[str]:
    """What a defence is against. A monster has one rule at most of what alone can harm it."""
    if power.harmed_only_by or (power.defence and power.defence.how == "only"):
        return {"only"}
    return set(power.defence.to if power.defence else ())
