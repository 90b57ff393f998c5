"""The odds of a fight, found by playing it out many times with the real resolver and default orders."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt

from core.common.errors import Refusal
from core.dice.sources import Dice, FastDice
from core.engine import resolver
from core.engine.resolver import FillOrders, make_changes
from core.engine.ruleset import ruleset
from core.model.effects import Enlist
from core.model.encounter import DEAD, Encounter
from core.model.events import Attack, Event, Shot
from core.model.rules import Edition, Rules
from core.model.sheet import Recruit, Sheet
from core.reading.muster.recruits import raise_group
from core.reading.muster.sources import Profile
from core.scenario import DRAW_AFTER, Scenario
from core.tables.conditions import GONE
from core.tables.presets import PRESETS
from core.tactics.defaults import SameOrders, fill_orders

FIGHTS = 2000
_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations

KeepGoing = Callable[[int], bool]
"""Asked before every round, with the number of fights finished under each rule set."""


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value with its 95% confidence interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Odds:
    """What came of playing one fight many times under one rule set."""

    fights: int
    asked: int  # more than `fights` if the run was stopped early
    wins: int  # the party's
    draws: int
    deaths: dict[str, int]  # for each party member still in the fight
    rounds: dict[int, int]  # how many fights took each number of further rounds
    attacks: int  # blows and shots rolled in all
    helpless: int = 0  # lost fights that left one of the party down but alive
    unplayed: tuple[str, ...] = ()  # those with a power that only a referee can play

    @property
    def losses(self) -> int:
        return self.fights - self.wins - self.draws

    def chance(self, times: int) -> Estimate:
        """Of something seen so many `times`. Wilson's interval stays honest near 0 and 1."""
        share, pull = times / self.fights, _Z**2 / self.fights
        centre = (share + pull / 2) / (1 + pull)
        reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return Estimate(
            share, centre - reach if times else 0.0, centre + reach if times < self.fights else 1.0
        )

    @property
    def party_wins(self) -> Estimate:
        return self.chance(self.wins)

    @property
    def mean_rounds(self) -> Estimate:
        mean = sum(length * times for length, times in self.rounds.items()) / self.fights
        if self.fights == 1:
            return Estimate(mean, 1, DRAW_AFTER)
        squares = sum((length - mean) ** 2 * times for length, times in self.rounds.items())
        reach = _Z * sqrt(squares / (self.fights - 1) / self.fights)
        return Estimate(mean, max(1, mean - reach), min(DRAW_AFTER, mean + reach))

    def over_within(self, percent: int) -> int:
        """The fewest rounds within which so many of the fights were over."""
        over = 0
        for length in sorted(self.rounds):
            over += self.rounds[length]
            if over * 100 >= percent * self.fights:
                break
        return length


def pooled(parts: Sequence[Odds], asked: int) -> Odds:
    """Several runs of one fight under one rule set, as one run."""
    rounds = sum((Counter(each.rounds) for each in parts), Counter[int]())
    return Odds(
        fights=sum(each.fights for each in parts),
        asked=asked,
        wins=sum(each.wins for each in parts),
        draws=sum(each.draws for each in parts),
        deaths={name: sum(each.deaths[name] for each in parts) for name in parts[0].deaths},
        rounds=dict(sorted(rounds.items())),
        attacks=sum(each.attacks for each in parts),
        helpless=sum(each.helpless for each in parts),
        unplayed=tuple(dict.fromkeys(name for each in parts for name in each.unplayed)),
    )


@dataclass(frozen=True, slots=True)
class Trial:
    """A fight that has not begun. Whatever its stat lines leave to the dice is rolled anew each time."""

    rules: Rules
    party: tuple[Recruit, ...]
    rivals: tuple[Recruit, ...]
    # As each edition of the bestiary has them. Each comes with a sheet that has its powers and items.
    groups: Mapping[Edition, tuple[tuple[Profile, Sheet], ...]]

    def begin(self, dice: Dice) -> Encounter:
        roll, weapons, foes = dice.stream("muster"), ruleset(self.rules).weapons, list(self.rivals)
        for number, (profile, model) in enumerate(self.groups[self.rules.monsters]):
            # `raise_group` notes on the profile what it rolled.
            raised = raise_group(replace(profile, rolled=[], assumed=[]), roll, f"group {number}", weapons)
            foes += (
                replace(each, sheet=replace(each.sheet, powers=model.powers, items=dict(model.items)))
                for each in raised
            )
        sides = [Enlist(self.party), Enlist(tuple(foes), numbered=True)]
        return make_changes(Encounter(self.rules), sides, dice)[0]


Fight = Encounter | Scenario | Trial


def simulate(
    fight: Fight,
    fights: int = FIGHTS,
    seed: int | None = None,
    *,
    compare: bool = False,
    keep_going: KeepGoing = lambda done: True,
) -> dict[str, Odds]:
    """The odds by the name of the fight's preset, or with `compare` under every preset.

    A scenario's written rounds are not played. `fight` is left as it is.
    """
    own = fight.rules
    rule_sets = [replace(each, weapons=own.weapons) for each in PRESETS.values()] if compare else [own]
    runs = [Run(fight, rules, seed) for rules in rule_sets]
    # The rule sets take turns, so that a run which is stopped early is as good for one as for another.
    for done in range(fights):
        if not all(run.play(keep_going, done) for run in runs):
            break
    if not all(run.rounds for run in runs):
        raise Refusal("There was no time to play this fight out even once. Try again, or with fewer in it.")
    return {run.rules.preset: run.odds(fights) for run in runs}


class Run:
    """The fights under one rule set, and their tally."""

    def __init__(self, fight: Fight, rules: Rules, seed: int | None) -> None:
        self.rules, self.ruleset = rules, ruleset(rules)
        self.dice = FastDice(seed)
        fight = replace(fight, rules=rules)
        rolls = isinstance(fight, Trial) or (isinstance(fight, Scenario) and fight.rolls)
        self.reroll = fight if rolls and not isinstance(fight, Encounter) else None
        self.start = fight if isinstance(fight, Encounter) else fight.begin(self.dice)
        self.deaths = {who.name: 0 for who in self.start.side("party") if who.down not in GONE}
        self.results: Counter[str] = Counter()
        self.rounds: Counter[int] = Counter()
        self.events: Counter[type[Event]] = Counter()
        self.helpless = 0
        self.opening = SameOrders()

    def play(self, keep_going: KeepGoing, done: int) -> bool:
        """Play one fight. One that is stopped partway counts for nothing."""
        encounter = self.reroll.begin(self.dice) if self.reroll else self.start.copy()
        encounter.parley = False  # the odds are those of coming to blows
        for who in encounter.combatants.values():
            who.npc = True  # so that the party casts and uses what it has, as its foes do
        fill: FillOrders = fill_orders if self.reroll else self.opening
        events: list[Event] = []
        length = 0
        while length < DRAW_AFTER:
            if not keep_going(done):
                return False
            events += resolver.play(encounter, self.ruleset, {}, self.dice, fill)
            fill, length = fill_orders, length + 1
            if encounter.result:
                break
        self.events.update(map(type, events))
        self.rounds[length] += 1
        self.results[encounter.result or "draw"] += 1
        helpless = False
        for name in self.deaths:
            down = encounter.combatants[name].down
            if down == DEAD:
                self.deaths[name] += 1
            elif down and down not in GONE:
                helpless = True
        self.helpless += helpless and encounter.result == "foes"
        return True

    def odds(self, asked: int) -> Odds:
        unplayed = (
            who.sheet.name
            for who in self.start.combatants.values()
            if who.down not in GONE and any(power.needs_referee for power in who.sheet.powers)
        )
        return Odds(
            fights=self.rounds.total(),
            asked=asked,
            wins=self.results["party"],
            draws=self.results["draw"],
            deaths=self.deaths,
            rounds=dict(sorted(self.rounds.items())),
            attacks=self.events[Attack] + self.events[Shot],
            helpless=self.helpless,
            unplayed=tuple(dict.fromkeys(unplayed)),
        )
