"""Reads the values that are numbers: armour class, hit dice, hit points, move and the rest."""

import re
from dataclasses import dataclass
from typing import Literal

from core import dice
from core.common.errors import Malformed
from core.common.names import clip
from core.model.creatures import HitDice, SaveKind
from core.model.sheet import AC_RANGE, DEX_RANGE, MAX_COMBATANTS, MAX_HP, UNARMOURED_AC
from core.reading.brackets import unbracket
from core.reading.labelled.shapes import DICE, HD, LIST
from core.reading.monster_words import WORDS
from core.reading.statblock.group import MAX_HIT_DICE, MAX_MOVE
from core.reading.vocabulary import ARMOUR, CALLINGS, INITIALS, key
from core.tables.levels import saves_as
from core.tables.notation import LEAST_ASCENDING, PLAIN, Notation

_SPEED = r"[0-9]+ ?(?:\"|'|ft\b\.?|feet)?(?: ?\([0-9]+'?\)|/turn)?"
_FLIGHT = re.compile(
    rf"(?i)\bfl(?:y|ying|ight)?:? ?({_SPEED})"
    rf"|(?<![0-9])({_SPEED}) \(?(?:when |in )?fl(?:y\b(?!:? ?[0-9])|ying|ight)"
    r'|^[0-9]+" ?/ ?([0-9]+")'
)
SAVE_LETTERS: dict[str, SaveKind] = {"D": "poison", "W": "wand", "P": "stone", "B": "breath", "S": "spell"}
_MOST_INCHES = 50
_CHANCES_OF_2D6 = (3, 8, 17, 28, 42, 58, 72, 83, 92, 97, 100)  # in a hundred, of 2 or less, 3 or less...
_WHOLE = re.compile(r"(?<![0-9])-?[0-9]+")
_FRACTIONS = {"½": "1/2", "¼": "1/4", "⅛": "1/8", "0.5": "1/2", ".5": "1/2", "0.25": "1/4", "<1": "1/2"}


def within(text: str, least: int, most: int, what: str) -> int:
    if len(text) > 9 or not least <= int(text) <= most:
        raise Malformed(f"{what} {clip(text, 12)} is out of range. Give a number from {least} to {most}.")
    return int(text)


def read_dice(text: str, most: int, what: str) -> dice.Expression:
    expression = dice.parse(text, ranges=True)
    if not 0 <= expression.most <= most:
        raise Malformed(f"{what} “{clip(text)}” can come to {expression.most}. Keep it from 0 to {most}.")
    return expression


@dataclass(frozen=True, slots=True)
class ArmourClass:
    descending: int
    ascending: bool = False
    doubtful: bool = False
    remark: str = ""


def read_ac(
    text: str, ascending: bool | None, notation: Notation = PLAIN, *, stated: bool = False
) -> ArmourClass | None:
    """`ascending` decides a bare number; `stated` is for a label that says it is ascending."""
    if lead := re.match(r"(?i)[a-z]+ (?=-?[0-9])|[a-z ,]+ (?=-?[0-9]+ \[)", text):  # "Usually 7 [13]"
        text = text[lead.end() :]
    if worn := WORDS["as_armour"].match(text.lower()):
        return ArmourClass((ARMOUR[worn[1]].ac if worn[1] else UNARMOURED_AC) - bool(worn[2]))
    numbers = [int(number[:9]) for number in _WHOLE.findall(text)[:2]]
    if not re.match(r"[-+\[]?[0-9]", text) or re.match(r"[0-9]+\.[0-9]", text):
        return None
    first = within(str(numbers[0]), -20, 40, "Armour class")
    paired = len(numbers) == 2 and min(numbers) <= 10 and (sum(numbers) in (19, 20) or "[" in text)
    if re.search(r"(?i)\bdesc|[0-9]desc", text) and not paired:
        return ArmourClass(within(str(first), AC_RANGE[0], AC_RANGE[-1], "Armour class"))
    if paired and max(numbers) >= 10:
        return ArmourClass(within(str(first if first <= 10 else numbers[1]), -20, 10, "Armour class"))
    bare = not (stated or text.startswith("[") or re.search(r"(?i)(?<![a-z])asc", text))
    high = first >= LEAST_ASCENDING if notation.ascending else first > 10
    doubtful = bare and high and first <= AC_RANGE[-1]
    if not bare or (high if ascending is None else ascending):
        within(str(first), 0, 39 if notation.ascending else 40, "Ascending armour class")
        ac, sum_ = notation.read_ascending(first)
        return ArmourClass(ac, True, doubtful, sum_ and f"AC {first} taken as ascending: {sum_}")
    within(str(first), AC_RANGE[0], AC_RANGE[-1], "Armour class")
    if notation.ascending:
        return ArmourClass(first, False, doubtful, notation.doubt(first).removesuffix("."))
    return ArmourClass(first, False, doubtful, f"AC {first} taken as descending" if first >= 10 else "")


@dataclass(frozen=True, slots=True)
class Toughness:
    hd: HitDice | None = None
    most: int | None = None
    hp: str = ""  # hit points given in place of the dice, or beside them
    remark: str = ""


def read_hd(text: str) -> Toughness | None:
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text)
    text = re.sub(
        r"(?i)^([0-9]+) ?\(?(\+[0-9]+d[0-9]+)(?: (?:hp|hit points))?\)?", r"\1\2", text
    )  # 12 (+1d6 hp)
    shaped = re.match(HD, text, re.IGNORECASE)
    if shaped is None:
        return None
    value, rest = re.sub(r"[\s*]", "", shaped[0].lower()), text[shaped.end() :].replace(" to ", "-")
    # Holmes writes "1 + 1 point" and "1 - 1 point" for a die and its adjustment.
    if re.match(r"(?i)[ *]{0,3}(?:hp|hit ?p|point)", rest) and not re.fullmatch(
        r"[0-9]+(?:\+[0-9]+|-1)", value
    ):
        return Toughness(HitDice(0.5) if value in ("1d4", "d4", "1-4") else None, hp=value.replace("to", "-"))
    beside = re.search(
        r"(?i)(?<![0-9d,/+-])([0-9][0-9d,/+ -]{0,60})(?:hp|hit points?)|(?:hp|hit points):? ?([0-9][0-9, ]*)",
        rest.partition(";")[0][:200],
    )
    hp, remark = (beside[1] or beside[2]).strip() if beside else "", ""
    if re.search(r"(?i)(?:per|/) ?(?:hd|hit die|head)", rest):
        hp, remark = "", f"{clip(rest.strip('*() '))} is not played: hit points are rolled"
    if re.match(r"\** ?(?:/|,|or\b) ?(?:[0-9]+\**(?:[,( ]|$)(?!hp)|more|higher)", rest):  # several sizes
        hp, remark = hp.partition("/")[0].strip(), f"HD {clip(text)} taken as the first"
    if half := re.fullmatch(r"([0-9]+)(?:½|\.5)", value if value not in _FRACTIONS else ""):
        value = f"{half[1]}+2"
        remark = f"HD {half[0]} taken as {value}"
    if re.fullmatch(r"[1-9]/[2-9]", value) and value not in ("1/2", "1/4", "1/8") and value[0] < value[2]:
        value, remark = "1/2", f"HD {value} taken as 1/2"
    value = _FRACTIONS.get(value, value)
    if rolled := re.fullmatch(r"([0-9]*)d([0-9]+)([-+][0-9]+)?", value):
        hp = hp or ("" if rolled[2] == "8" else value)
        small = rolled[1] in ("", "1") and rolled[2] in ("2", "3", "4") and not rolled[3]
        value = "1/2" if small else (rolled[1] or "1") + (rolled[3] or "")
    found = re.fullmatch(r"(1/[248]|[0-9]+)(?:([-+]|to)([0-9]+)([-d][0-9+]+)?)?", value)
    if found is None:
        return None
    whole, sign, plus, varying = found.groups()
    if "/" not in whole:
        least = within(whole, 0, MAX_HIT_DICE, "Hit dice")
        if sign == "to" or (sign == "-" and within(plus, 0, 999, "Hit dice") > least):
            hp = "" if "/" in hp else hp  # one number for each size, and not for each monster
            return Toughness(HitDice(least), within(plus, least, MAX_HIT_DICE, "Hit dice"), hp, remark)
    hd = HitDice.read(whole + (sign + plus if sign in ("+", "-") else ""))
    if varying and varying[0] == "d" and whole.isdigit():  # the dice that are added are rolled as written
        hp = hp or f"{whole}d8{value.removeprefix(whole)}"
    return Toughness(hd, hp=hp, remark=f"HD {value} taken as {hd}" if varying else remark)


def _runs(text: str, *, value_first: bool) -> list[tuple[str, str]]:
    """How many times each value of a list stands, and the value."""
    found = re.findall(r"([0-9]+)(?:\s?(\(?)[x×@]\s?([0-9]+))?", text.lower())
    return [
        (second or "1", first) if value_first or bracket or not second else (first, second)
        for first, bracket, second in found
    ]


def _likelihood(runs: list[tuple[str, str]], count: int | str | None) -> tuple[bool, bool]:
    """A list should be as long as the count, and those who abridge one sort it first."""
    values = [int(value[:9]) for _, value in runs]
    ordered = len(set(values)) == len(values) and sorted(values) in (values, values[::-1])
    return sum(int(times[:9]) for times, _ in runs) == count, ordered


def read_list(text: str, most: int, what: str, count: int | str | None = None) -> tuple[int, ...]:
    """Read `5, 4, 7`. `3x6` is three sixes, unless six threes fit the list better."""
    values: list[int] = []
    readings = (_runs(text, value_first=False), _runs(text, value_first="@" not in text))
    for times, value in max(readings, key=lambda runs: _likelihood(runs, count)):
        values += [within(value, 1, most, what)] * within(times, 1, MAX_COMBATANTS, "A count of")
        if len(values) > MAX_COMBATANTS:
            raise Malformed(f"{what} is listed for over {MAX_COMBATANTS} monsters. Split the fight.")
    return tuple(values)


def read_hp(text: str, count: int | str | None) -> tuple[tuple[int, ...], str | None]:
    """Hit points as a list, or as dice."""
    if rolled := re.match(rf"(?i)({DICE}(?:d[0-9]+)?|[0-9]+-[0-9]++(?!-[0-9]))(?: ?\(([0-9]+)\))?", text):
        if rolled[2]:
            return read_list(rolled[2], MAX_HP, "Hit points"), None
        return (), read_dice(rolled[1].lower(), MAX_HP, "Hit points").text
    if both := re.fullmatch(r"([0-9]+) ?(?:/|(?:out )?of) ?([0-9]+)", text) if count in (None, 1) else None:
        text = both[1] if int(both[1][:9]) <= int(both[2][:9]) else text  # what is left, of so many
    listed = re.match(LIST, text.lstrip("("), re.IGNORECASE)
    return read_list(listed[0] if listed else "", MAX_HP, "Hit points", count), None


Pace = Literal["turn", "round", "either"]
"""What a move in feet is given for. With `either`, it is a round's unless it is too far for that."""


def read_move(text: str, pace: Pace) -> tuple[int, str] | None:
    """Feet a turn, and a remark if the unit was not plain."""
    found = re.match(
        r"[a-z :]{0,20}(\(?)(?<!x)([0-9]+) ?(\"|'|ft|feet|in\b|inch|miles?|mph)?"
        r"\.?(\s?\([0-9]|(?:/| per | a )(?:turn|r))?",
        text.lower(),
    )
    if found is None or (found[3] or "").startswith("m"):
        return (0, "") if re.fullmatch(r"(?i)nil|none", text) else None
    bracket, digits, unit, then = found.groups("")
    number = within(digits, 0, MAX_MOVE, "Move")
    by_the_round = pace == "round" or (pace == "either" and number < 90)
    if unit in ('"', "in", "inch"):
        return min(number * 10, MAX_MOVE), ""
    if then.endswith("turn") or (then[-1:].isdigit() and pace == "turn" and (unit or number >= 30)):
        return number, ""
    if (
        not unit
        and not bracket
        and number < _MOST_INCHES
        and (number % 10 or (pace == "turn" and number < 30) or not number)
    ):
        return number * 10, f'move {number} taken as {number}"' if number else ""
    if bracket or then.endswith("r") or by_the_round:
        return min(
            number * 3, MAX_MOVE
        ), f"move {number} taken as a round's, so {number * 3} ft a turn" * bool(number)
    return number, ""


def read_flight(text: str, pace: Pace) -> tuple[int, str] | None:
    """As `read_move`, for the move that is marked as flying. Where it walks in inches, it flies in them."""
    found = _FLIGHT.search(text)
    if found is None:
        return None
    speed, walking = found[found.lastindex or 0], re.match(r"([0-9]|1[1-9]|2[1-9])(?: ?[,/(]|$)", text)
    return read_move(speed.strip() + '"' * bool(walking and re.fullmatch("[1-4]?[0-9] ?", speed)), pace)


def read_morale(text: str) -> tuple[int, str] | None:
    """A score on 2d6. One on 2d10 is scaled to it, and a percentage gives the score with the nearest chance."""
    found = re.match(r"(?:[A-Za-z -]{1,30} \()?([0-9]+)( ?- ?[0-9]+| ?%)?", text)
    if found is None:
        return None
    score = within(found[1], 0, 200, "Morale")
    if score > 20 or "%" in (found[2] or ""):
        scaled = 2 + min(range(11), key=lambda at: abs(_CHANCES_OF_2D6[at] - score))
        return scaled, f"morale {score} taken as a percentage, so {scaled} out of 12"
    if score > 12 or (found[2] and not text[0].isdigit()):
        scaled = max(2, round(score * 12 / 20))
        return scaled, f"morale {score} taken as out of 20, so {scaled} out of 12"
    doubt = re.match(r"[^,]*, [0-9]| ?[(/]| or ", text[found.end() :])
    return (score, f"morale {clip(text)} taken as {score}" if doubt else "") if score >= 2 else None


def read_dex(text: str) -> tuple[int, ...] | None:
    scores = unbracket(text)[0]
    return None if "d6" in scores.lower() else read_list(scores, DEX_RANGE[-1], "Dexterity") or None


def read_thac0(text: str) -> int | None:
    found = re.match(r"-?[0-9]+", text)
    return within(found[0], -10, 30, "THAC0") if found else None


def read_saves(text: str) -> dict[SaveKind, int] | None:
    """`D12 W13 P14 B15 S16`; those of a class and level, `Fighter: 2` or `F2`; or one number for them all."""
    if listed := re.match(
        r"(?i)" + ",? ?".join(f"{letter} ?([0-9]{{1,2}})" for letter in SAVE_LETTERS), text
    ):
        scores = zip(SAVE_LETTERS.values(), listed.groups(), strict=True)
        return {kind: within(score, 1, 20, "A saving throw of") for kind, score in scores}
    if single := re.fullmatch(r"([0-9]{1,2})\+?", text):
        return dict.fromkeys(SAVE_LETTERS.values(), within(single[1], 1, 20, "A saving throw of"))
    found = re.match(r"(?i)([a-z][a-z .-]{0,20}):? ?([0-9]{1,2})?(?![0-9])", text)
    word = key(found[1]) if found else ""
    calling = CALLINGS.get(word) or INITIALS.get(word)
    if not (found and calling and (found[2] or calling == "normal man")):
        return None
    return dict(saves_as(calling, int(found[2] or 0)))
