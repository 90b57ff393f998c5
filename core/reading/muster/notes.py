"""Tells the referee what was understood, and where every other number came from."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from core.common.errors import Refusal
from core.common.names import clip
from core.model.ability import Ability
from core.model.sheet import Recruit, Sheet
from core.reading.muster.sources import Profile
from core.reading.powers import find_line
from core.reading.prose.topics import bears_on_a_fight, left_out
from core.reading.statblock.numbers import SAVE_LETTERS
from core.tables.bestiary import Stat
from core.tables.language import has_head, read_ability, write_ability
from core.tables.notation import Notation

_MARKS = {"confirmed": "", "memory": "~", "weak": "?", "1981": "†"}
_BORROWED = "From the bestiary: "
_SAVED, _ROLLED, _ASSUMED = "From this server's saved monsters", "Rolled: ", "Assumed: "
_NOT_BORROWED = "Not played, as only the bestiary gives it: "
_MOST_LISTED = 20
_MOST_UNREAD = 8
_SAYS_IF_PLAYED = re.compile("not played|counted in its")
_UNSURE = re.compile("[~?](?:;|$)")
_SHORT = 80
_LONGEST_UNREAD = 300


def group_lines(profile: Profile, recruits: list[Recruit], notation: Notation) -> list[str]:
    def mark(stat: Stat) -> str:
        return _MARKS[profile.certainty.get(stat, "confirmed")]

    sheet = recruits[0].sheet
    stats = [
        f"AC {notation.ac_of(sheet)}{mark('ac')}",
        f"HD {sheet.hd}{mark('hd')}",
        f"hp {_numbers([recruit.sheet.hp for recruit in recruits])}",
        f"Dex {_numbers([recruit.sheet.dex for recruit in recruits])}",
        _attacks(sheet) + mark("attacks"),
        f"move {notation.move_of(sheet)} ft{mark('move')}",
        f"morale {sheet.morale}" if sheet.morale else "",
        notation.attack(sheet.thac0) if sheet.thac0 is not None else "",
        _saves(sheet) if notation.rules.tables == "1981" else "",
        *_extras(recruits),
        _ends(recruits),
    ]
    sources = [
        _SAVED if profile.saved else "",
        _BORROWED + ", ".join(profile.borrowed) if profile.borrowed else "",
        _NOT_BORROWED + "; ".join(map(write_ability, profile.not_borrowed)) if profile.not_borrowed else "",
        _ROLLED + ", ".join(profile.rolled) if profile.rolled else "",
        _ASSUMED + "; ".join(profile.assumed) if profile.assumed else "",
        *(remark[0].upper() + remark[1:] for remark in profile.group.remarks),
    ]
    lines = [
        f"{len(recruits)} × {sheet.name}: " + "; ".join(filter(None, stats)),
        *_power_lines(sheet.powers, profile),
        " ".join(f"{source}." for source in sources if source),
    ]
    return [line for line in lines if line]


def tells_sources(line: str) -> bool:
    """Whether one of the `group_lines` is the one that says where the numbers came from."""
    return line.startswith((_SAVED, _BORROWED, _ROLLED, _ASSUMED))


def _power_lines(powers: tuple[Ability, ...], profile: Profile) -> list[str]:
    """The list of powers can be copied after `Special:`. A book's paragraphs follow it, one to a line."""
    listed, paragraphs = [], []
    for power in powers:
        described = len(power.text) > _SHORT or power.text.endswith(".")
        if power.is_played:
            of_1981 = any(replace(power, strike=each.strike) == each for each in profile.of_1981)
            listed.append(write_ability(power) + " †" * of_1981)
            paragraphs += [f"From “{power.text}”{_left_out(power)}"] * _says_more(power)
        elif described:
            paragraphs.append(describe_power(power))
        else:
            listed.append(describe_power(power))
    return ["Powers: " + "; ".join(listed) if listed else "", *paragraphs]


def closing_lines(notes: list[str], unread: list[str]) -> list[str]:
    lines = []
    if any(_BORROWED in note for note in notes) and any(map(_UNSURE.search, notes)):
        lines.append("Bestiary numbers marked ~ are from memory, and those marked ? are doubtful.")
    if any("†" in note for note in notes):
        lines.append("Numbers marked † are from the 1981 rules.")
    if unread:
        lines.append(_left_unread(unread))
    return lines


def _left_unread(unread: list[str]) -> str:
    """Whatever may bear on the fight is quoted at length, however much else there is."""
    quoted = [
        f"“{clip(text, _LONGEST_UNREAD) if bears_on_a_fight(text) else clip(text)}”"
        for at, text in enumerate(unread)
        if at < _MOST_UNREAD or bears_on_a_fight(text)
    ]
    more = f" and {len(unread) - len(quoted)} more" if len(unread) > len(quoted) else ""
    return f"Left unread: {', '.join(quoted)}{more}"


def _says_more(power: Ability) -> bool:
    """A book's own words may say more than is played, so they are shown too."""
    return len(power.text.split()) > 1 and not find_line(power.text, on_a_hit=not power.text.endswith("."))


def describe_power(power: Ability) -> str:
    """One that is played is given as a line, which the referee can copy and alter."""
    if power.is_played:
        loose = _says_more(power) and not power.harmed_only_by
        return write_ability(power) + (f" (from “{power.text}”{_left_out(power)})" if loose else "")
    details = [f"{power.strike} only"] if power.strike else []
    if power.needs_referee:
        details.append("you rule on each hit" if power.when == "hit" else "you rule")
    elif not _SAYS_IF_PLAYED.search(power.text):
        details.append("not played")
    return power.text + (f" ({', '.join(details)})" if details else "") + _why_unread(power.text)


def _left_out(power: Ability) -> str:
    parts = left_out(power.text)
    return f" Not played: {'; '.join(parts)}." if parts else ""


def _why_unread(text: str) -> str:
    try:
        if has_head(text):
            read_ability(text)
    except Refusal as refusal:
        return f" [{refusal.message}]"
    return ""


def _numbers(values: list[int]) -> str:
    if len(set(values)) == 1:
        return f"{values[0]} each" if values[1:] else str(values[0])
    return ", ".join(map(str, values)) if len(values) <= _MOST_LISTED else f"{min(values)} to {max(values)}"


def _times(count: int, thing: str) -> str:
    return f"{count} × {thing}" if count > 1 else thing


def _attacks(sheet: Sheet) -> str:
    routine = " + ".join(
        _times(
            len(list(same)),
            f"{strike.name or 'attack'} {'without damage' if strike.damage == '0' else strike.damage}",
        )
        for strike, same in groupby(sheet.routine)
    )
    carried = Counter(sheet.weapons)
    armed = ", ".join(
        ", ".join(f"{arm} ({carried[arm]} carried)" if carried[arm] > 1 else str(arm) for arm in arms)
        + f" ({damage or 'damage by weapon'})"
        for damage, arms in groupby(carried, key=sheet.damage_with)
    )
    return ", or ".join(filter(None, (armed, routine))) or "no attacks"


def _saves(sheet: Sheet) -> str:
    """As a stat line of the 1981 rules gives them."""
    given = " ".join(
        f"{letter}{sheet.saves[kind]}" for letter, kind in SAVE_LETTERS.items() if kind in sheet.saves
    )
    return given and f"saves {given}"


def _ends(recruits: list[Recruit]) -> str:
    behind = sum(each.behind for each in recruits)
    return "from behind" if behind == len(recruits) else f"from both ends, {behind} behind" if behind else ""


def _spells(recruits: list[Recruit]) -> str:
    lists = [", ".join(each.sheet.spells) for each in recruits]
    if len(set(lists)) > 1:
        return "spells " + " / ".join(f"{at}: {each or 'none'}" for at, each in enumerate(lists, start=1))
    return lists[0] and f"spells {lists[0]}"


def place_words(recruit: Recruit) -> dict[str, bool]:
    """The words for where a foe may stand, each with whether it is true of this one."""
    return {
        f"at {recruit.distance} ft": recruit.distance is not None,
        "rear" if recruit.rear else "front": recruit.rear is not None,
        "above": recruit.above,
        "mounted": recruit.mounted,
        "hidden": recruit.hidden,
    }


def role_words(recruit: Recruit) -> dict[str, bool]:
    """The words for what a foe is to the players, each with whether it is true of this one."""
    return {"bystander": recruit.bystander, f"shown as “{recruit.alias}”": bool(recruit.alias)}


def _extras(recruits: list[Recruit]) -> list[str]:
    recruit = recruits[0]
    sheet = recruit.sheet
    flags = {
        "shield": sheet.shield,
        "bareheaded": sheet.bareheaded,
        **place_words(recruit),
        "asleep": recruit.statuses,
        **role_words(recruit),
    }
    return [
        ", ".join(f"{count} {supply}" for supply, count in sheet.supplies.items()),
        ", ".join(f"{name} ({count})" if count > 1 else name for name, count in sheet.items.items()),
        _spells(recruits),
        ", ".join([*sheet.traits, *(flag for flag, on in flags.items() if on)]),
    ]
