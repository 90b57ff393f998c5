"""The orders that a combatant can give from the panel, worked out from the fight as their giver sees it."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.render.orders import describe
from bot.services.orders import is_legal
from core.common.errors import Refusal
from core.engine.abilities import repertoire
from core.engine.abilities.aiming import can_take_friend, is_harmless
from core.engine.abilities.repertoire import HEALING_POTION, Means
from core.engine.field import gap, position_of
from core.engine.gear import arm_for, carried, flasks
from core.engine.legality import check_order, offers
from core.engine.lookahead import look_ahead
from core.engine.registry import action_type
from core.engine.ruleset import ruleset
from core.model.ability import AT_A_FOE
from core.model.encounter import Combatant, Encounter
from core.model.orders import ATTACKS, Order
from core.tables.abilities import SCROLL, ammunition
from core.tables.conditions import GONE
from core.tables.language import write_body

NOBODY = "Nobody in particular"
_LISTED_HERE = ("attack", "throw", "parry", "cast", "use", "move")
"""The engine offers these at a few targets only. Any other action is in the menu as the engine offers it."""


def key_of(*parts: object) -> str:
    """Stands for something in an id or a menu. It must be made only of what the one who taps can see."""
    return f"{zlib.crc32('|'.join(map(str, parts)).encode()):08x}"


@dataclass(frozen=True, slots=True)
class Action:
    """One row of the menu of actions. If it has `targets`, its order is not whole until one is chosen."""

    label: str
    order: Order
    about: str = ""
    targets: Sequence[str] = ()
    several: bool = False
    fills: Literal["target", "next"] = "target"

    @property
    def key(self) -> str:
        return key_of(self.label)

    def at(self, names: Sequence[str]) -> Order:
        names = [name for name in names if name != NOBODY]
        first = names[0] if names else None
        if self.fills == "next":
            return replace(self.order, next=first)
        return replace(self.order, target=first, also=tuple(names[1:]))


class Options:
    """What is open to one combatant, who may have been `given` an order already."""

    def __init__(self, seen: Encounter, who: Combatant, given: Order | None) -> None:
        self.seen, self.who, self.given = seen, who, given
        present = sorted(
            seen.combatants.values(),
            key=lambda each: (bool(each.down), each.name not in who.engaged, gap(who, each)),
        )
        self._foes = [each for each in present if each.side != who.side and each.down not in GONE]
        self._friends = [each for each in present if each.side == who.side]
        self._all = list({each.key: each for each in self._candidates()}.values())

    def actions(self) -> list[Action]:
        return [each for each in self._all if self.refusal(each) is None]

    def find(self, key: str) -> Action | None:
        """It may be one that cannot be done now."""
        return next((each for each in self._all if each.key == key), None)

    def targets(self, action: Action) -> list[str]:
        return [name for name in action.targets if is_legal(self.seen, self.who, action.at([name]))]

    def refusal(self, action: Action) -> str | None:
        """Why it cannot be done to anybody. Of a crowd who stand alike, one is tried."""
        unlike = {self._plight(name): name for name in reversed(action.targets)}
        names = sorted(unlike.values(), key=action.targets.index)
        why = []
        for order in [action.at([name]) for name in names] or [action.order]:
            try:
                check_order(self.seen, self.who.name, order)
            except Refusal as error:
                why.append(error.message)
            else:
                return None
        return why[0]

    def why_no_spells(self) -> str | None:
        """For a caster whose menu has none of its spells."""
        why = [self.refusal(each) for each in self._all if each.label.startswith("Cast ")]
        return why[0] if why and all(why) else None

    def _plight(self, name: str) -> object:
        each = self.seen.combatants.get(name)
        if each is None:
            return name
        engaged = bool(each.engaged), name in self.who.engaged
        return each.side, position_of(each), engaged, each.rear, each.rank, each.down, *each.conditions

    def _candidates(self) -> Iterator[Action]:
        who, foes = self.who, [each.name for each in self._foes]
        standing = [each.name for each in self._foes if not each.down]
        yield from _if_any(Action("Attack", Order("attack"), self._with_what(), foes))
        yield from self._additions(standing)
        yield from self._spells_and_items(foes)
        weapons = ruleset(self.seen.rules).weapons
        thrown = [who.hand] if who.hand and weapons[who.hand.kind].thrown else []
        for arm in (*thrown, *flasks(who, weapons)):
            yield from _if_any(Action(f"Throw {arm}", Order("throw", weapon=arm), targets=foes))
        if who.hand or who.sheet.routine:
            yield from _if_any(
                Action("Charge", Order("attack", charge=True), "close at twice your move", standing)
            )
        yield from _if_any(Action("Parry", Order("parry"), targets=standing))
        offered = [each for each in offers(self.seen, who, "more") if each.order.do not in _LISTED_HERE]
        if len({self.seen.combatants[name].kind for name in standing}) > 1:
            yield Action("Turn one undead first", Order("turn"), "and then the weakest", standing)
        last = ("withdraw", "flee", "surrender", "hold")
        yield from (Action(each.label, each.order) for each in offered if each.order.do not in last)
        yield from self._moves(standing)
        yield from (Action(each.label, each.order) for each in offered[::-1] if each.order.do in last)

    def _with_what(self) -> str:
        arm = arm_for(look_ahead(self.seen), self.who, Order("attack"))
        if arm is None:
            return ""
        return f"with {arm}" if arm == self.who.hand else f"spends the round drawing {arm}"

    def _moves(self, standing: Sequence[str]) -> Iterator[Action]:
        who, about = self.who, "if it is busy with a friend by then"
        yield from _if_any(Action("Get behind", Order("move", to="behind"), about, standing))
        yield from _if_any(Action("Flank", Order("move", to="flank"), about, standing))
        yield from _if_any(Action("Close in", Order("move", to="closer"), "and do not attack", standing))
        if any(each.order.to == "front" for each in offers(self.seen, who, "more")):
            yield Action("To the front", Order("move", to="front"))
        if not who.rear:
            yield Action("To the rear", Order("move", to="rear"))
        yield Action("Fall back", Order("move", to="back"))

    def _additions(self, standing: Sequence[str]) -> Iterator[Action]:
        """To the order that has been given: a second choice of foe, a weapon to draw on the way, and a follow-up."""
        given = self.given
        if given and given.to and not given.weapon:
            for arm in (each for each in carried(self.who) if each != self.who.hand):
                yield Action(f"And draw {arm}", replace(given, do="switch", weapon=arm), "on the way")
        if given and given.do in ATTACKS and given.target:
            others = [name for name in standing if name != given.target]
            yield from _if_any(Action(f"If {given.target} is gone, attack", given, "", others, fills="next"))
        if given and action_type(given.do).has_follow_up:
            emptied = given.do == "cast"
            arms = [arm for arm in carried(self.who) if emptied or arm != self.who.hand]
            steps = [Order("switch", weapon=arm) for arm in arms]
            move = Order("move", to="front" if self.who.rear else "rear")
            drawn = given.then and given.then.weapon
            steps.append(replace(move, do="switch", weapon=drawn) if drawn else move)
            for step in steps:
                yield Action(f"Then {describe(step)}", replace(given, then=step), "after the order given")

    def _spells_and_items(self, foes: Sequence[str]) -> Iterator[Action]:
        who = self.who
        for each in repertoire.spells(who):
            yield from self._aimed(f"Cast {each.name}", "cast", each)
        for each in repertoire.powers_and_items(who):
            if each.name != HEALING_POTION:  # it is drunk
                verb = "Read" if each.name.startswith(SCROLL) else "Use"
                yield from self._aimed(f"{verb} {each.name}", "use", each)
        for name in filter(ammunition, who.sheet.items):
            yield from _if_any(Action(f"Shoot {name}", Order("use", spell=name), targets=foes))

    def _aimed(self, label: str, do: str, means: Means) -> Iterator[Action]:
        means = repertoire.under(self.seen.rules, self.who, means)
        order, ability = Order(do, spell=means.name), means.ability
        if ability is None or ability.needs_referee:
            anybody = [each.name for each in (*self._foes, *self._friends) if each.down not in GONE]
            yield Action(label, order, "the referee says what it does", [NOBODY, *anybody], several=True)
            return
        aim, about = ability.whom.aim, write_body(ability)
        friends = [each for each in self._friends if can_take_friend(ability, each)]
        if aim == "friend":
            yield Action(label, order, about, [each.name for each in friends])
        elif aim in AT_A_FOE:
            # Raise dead, for one, does another thing to a friend.
            helped = [
                each
                for each in self._friends
                if (to_friend := repertoire.aimed(means, self.who, each).ability)
                and (to_friend is not means.ability or is_harmless(ability))
                and can_take_friend(to_friend, each)
            ]
            targets = [each.name for each in (*self._foes, *helped)]
            yield from _if_any(Action(label, order, about, targets, several=aim == "foes"))
        else:
            yield Action(label, order, about)


def _if_any(action: Action) -> list[Action]:
    """An action that needs a target is left out when there is none."""
    return [action] if action.targets else []
