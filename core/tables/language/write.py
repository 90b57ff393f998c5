"""An ability as a line that reads back to the same ability."""

from collections.abc import Iterator

from core.common.english import listing
from core.model.ability import (
    MELEE,
    Ability,
    Aim,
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
    Lasting,
    Lift,
    Modify,
    Nothing,
    Result,
    Revive,
    Ruin,
    Sap,
    Split,
    Summon,
    When,
    Whom,
)
from core.tables.conditions import CONDITIONS
from core.tables.language.head import PLAYABLE_AIMS
from core.tables.language.results import PHRASES, SCORE_NAMES

_NOUNS = {name: row.noun for name, row in CONDITIONS.items() if row.noun}
_PHRASES = {result: words for words, result in reversed(PHRASES.items())}
_MOMENTS: dict[When, str] = {
    "attacking": "after attacking",
    "struck": "when struck",
    "first action": "at the start",
    "death": "on death",
}
_AIMS: dict[Aim, str] = {
    "foe": "one foe",
    "friend": "one friend",
    "friends": "all friends",
    "engaged": "all engaged",
    "around": "all",
}


def default_name(ability: Ability) -> str:
    """What the reports call an ability whose line has no name."""
    first = ability.what[0] if ability.what else None
    if ability.harmed_only_by:
        return ability.harmed_only_by
    if ability.defence:
        return "defence"
    if ability.when == "gaze":
        return "gaze"
    if _regenerates(ability):
        return "regeneration"
    if ability.save and ability.save.against in ("poison", "breath"):
        return ability.save.against
    if isinstance(first, Damage) and first.type:
        return first.type
    if isinstance(first, Inflict) and first.condition == "held" and "undead" in ability.whom.without:
        return "paralysis"
    if isinstance(first, Drain | Sap | Attach):
        return "grip" if isinstance(first, Attach) else "drain"
    return "hazard" if ability.source == "hazard" else "power"


def write_ability(ability: Ability) -> str:
    if ability.source == "own":
        name = ability.name if ability.name != default_name(ability) else ""
    else:
        name = f"{'item' if ability.source == 'worn' else ability.source} {ability.name}"
    return ": ".join(filter(None, (name, write_unnamed(ability))))


def write_unnamed(ability: Ability) -> str:
    if not ability.what or _regenerates(ability):
        return write_body(ability)
    head = [*_when(ability), *_how_often(ability), *_whom(ability)]
    return f"{', '.join(head) or 'at will'}: {write_body(ability)}"


def _regenerates(ability: Ability) -> bool:
    plain = ability.when == "each round" and ability.whom == Whom() and not (ability.save or ability.uses)
    return plain and len(ability.what) == 1 and ability.heals and not (ability.chance or ability.once_each)


def _when(ability: Ability) -> Iterator[str]:
    if ability.when == "hit":
        roll = f" of {ability.least_roll} or more" if ability.least_roll else ""
        roll += f" by {ability.margin} or more" if ability.margin else ""
        yield f"on {ability.strike} hit{roll}" if ability.strike else f"on hit{roll}"
    elif ability.when == "several hits":
        count = {0: "all", 2: "both"}.get(ability.hits, str(ability.hits))
        yield f"if {count} {ability.strike or 'attack'}s hit"
    elif ability.when != "action":
        yield _MOMENTS.get(ability.when, ability.when)


def _how_often(ability: Ability) -> Iterator[str]:
    if ability.level:
        yield f"level {ability.level}"
    if ability.uses:
        times = "once" if ability.uses == 1 else f"{ability.uses} times"
        yield times if ability.source == "hazard" else f"{ability.uses} a day"
    if ability.charges:
        yield "once" if ability.charges == 1 else f"{ability.charges} charges"
    if ability.every:
        yield f"every {ability.every} rounds"
    if ability.once_each:
        yield "once each"
    if ability.by_voice:
        yield "by voice"
    if ability.chance:
        yield "{} in {}".format(*ability.chance)


def _whom(ability: Ability) -> Iterator[str]:
    whom = ability.whom
    within = f"within {whom.range} ft" if whom.range else ""
    if whom.shape:
        yield from filter(None, (within, f"{whom.shape} {whom.feet} ft"))
    elif (
        within
        or ability.when == "action"
        or ability.source == "hazard"
        or whom.aim != PLAYABLE_AIMS[ability.when][0]
    ):
        yield f"{_aim(whom)} {within}".strip()
    if whom.feet and not whom.shape:
        yield f"{whom.feet} ft apart"
    if whom.touch:
        yield "by touch"
    if whom.to_hit:
        yield f"at {whom.to_hit:+d} to hit"
    if whom.most:
        yield f"up to {whom.most} HD"
    if whom.persons_only:
        yield "persons only"
    if whom.only:
        yield f"{' or '.join(whom.only)} only"
    yield from (f"not {each}" for each in (*whom.without, *whom.spares))


def _aim(whom: Whom) -> str:
    if whom.shots:
        return f"{whom.shots} shot{'s' * (whom.shots > 1)}" + (f" as {whom.shot_as}" if whom.shot_as else "")
    if whom.aim != "foes":
        return _AIMS.get(whom.aim, whom.aim)
    if whom.bands:
        return " or ".join(
            f"{band.how_many} {'HD of up to' if band.by_hit_dice else 'of'} {band.most} HD"
            for band in whom.bands
        )
    if whom.hit_dice:
        return f"{whom.hit_dice} HD of foes"
    return f"{whom.how_many or 'named'} foes"


def write_body(ability: Ability) -> str:
    """The save and what happens, or the defence."""
    if ability.harmed_only_by:
        return "harmed only by " + ("silver or magic" if ability.harmed_only_by == "silver" else "magic")
    if defence := ability.defence:
        words = {"immune": "immune to", "half": "half damage from", "only": "harmed only by"}[defence.how]
        return f"{words} {listing(_NOUNS.get(each, each) for each in defence.to)}"
    first = ability.what[0]
    if _regenerates(ability) and isinstance(first, Healing):
        return f"regenerates {first.dice}" + (f", except {listing(first.unless)}" if first.unless else "")
    what, throw = ", ".join(map(_result, ability.what)), ability.save
    if throw is None:
        return what
    save = f"save vs {throw.against}" + (f" {throw.bonus:+d}" if throw.bonus else "")
    save += "" if throw.alone is None else f" ({throw.alone:+d} if alone)"
    return f"{what}, {save} for half" if throw.halves else f"{save} or {what}"


def _result(result: Result) -> str:
    match result:
        case Damage():
            words = " ".join(filter(None, (result.dice or "its hit points in", result.type, "damage")))
            words += " per level" * result.per_level
            words += " ({} more after every {} levels)".format(*result.more) if result.more else ""
            return f"{words} each round{_lasting(result.each_round)}" if result.each_round else words
        case Healing():
            return f"heals {result.dice}"
        case Inflict():
            return result.condition + _lasting(result.lasting)
        case Modify():
            return _modifier(result) + _lasting(result.lasting)
        case Lift():
            return f"lifts {_NOUNS.get(result.condition, result.condition)}"
        case Drain():
            return f"drains {result.levels} level{'s' * (result.levels > 1)}"
        case Sap():
            return f"drains {result.points} {SCORE_NAMES[result.score]}{_lasting(result.lasting)}"
        case Ruin():
            return f"destroys {'metal ' * result.metal_only}{result.gear}"
        case Images():
            return f"{result.dice} images"
        case Summon():
            wait = f" in {result.rounds_away} rounds" if result.rounds_away else ""
            return f"summons {result.how_many} {result.monster}{wait}"
        case Split():
            how = "into" if result.wholly else "off"
            return f"splits {how} {result.how_many} of {result.hit_dice} HD doing {result.damage}"
        case Kill() | Attach() | Dispel() | Revive() | Nothing() | AskReferee() | Knack():
            return _PHRASES[result]


def _modifier(result: Modify) -> str:
    return modifier_phrase(result.roll, result.amount) + against_phrase(result.against)


def against_phrase(against: tuple[str, ...]) -> str:
    if against == (MELEE,):
        return " in melee"
    return f" vs {' or '.join(against)}" if against else ""


def modifier_phrase(roll: str, amount: int) -> str:
    if roll == "ac":
        return f"AC {abs(amount)} {'better' if amount > 0 else 'worse'}"
    if roll == "surprise":
        return f"surprises on 1-{amount + 2}"
    return f"{amount:+d} to { {'attack': 'hit', 'save': 'saves'}.get(roll, roll) }"


def _lasting(lasting: Lasting) -> str:
    count, unit = (lasting.turns, "turn") if lasting.turns else (lasting.rounds, "round")
    by_level = f" +{lasting.per_level} per level" if lasting.per_level else ""
    if count == "0":
        count, by_level = str(lasting.per_level), " per level"
    words = f" for {count} {unit}{'s' * (count != '1')}{by_level}" if count else ""
    words += "".join(f" ({trait} {rounds} rounds)" for trait, rounds in lasting.rounds_for)
    return words + " until it is down" * lasting.until_down + " for good" * lasting.for_good
