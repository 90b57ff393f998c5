"""One viewer's sight of a fight, of its events and of its orders."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import get_args

from core.common.names import without_number
from core.engine.conditions import warded
from core.engine.field import position_of
from core.engine.ruleset import ruleset
from core.model import events
from core.model.ability import Ability, DamageType
from core.model.codes import Modifier, Obstacle, Placing
from core.model.creatures import HitDice
from core.model.encounter import Combatant, Encounter
from core.model.events import Event
from core.model.orders import Order
from core.model.sheet import SIDES
from core.model.status import Status, StatusKind
from core.model.weapons import FISTS, Arm, Weapon
from core.secrecy.figures import Figure, band
from core.secrecy.names import allies_in, labels_of, public_names, without_true_name
from core.secrecy.secrets import ROOM, Secrecy, Veiled
from core.tables.abilities import ITEMS, SPELLS
from core.tables.combat import own_armour_class
from core.tables.conditions import BYSTANDER, CONDITIONS
from core.tables.language.results import SCORE_NAMES
from core.tables.language.write import against_phrase, modifier_phrase

_PLAIN_TO_SEE = tuple(Placing)
_UNCAST = (
    Obstacle.SPELL_KEPT,
    Obstacle.SPELL_SPENT,
    Obstacle.CANNOT_CAST,
    Obstacle.SILENCED,
    Obstacle.FRIEND_IN_THE_WAY,
)
_UNSEEN, _AN_ITEM = "something unseen", "magic item"
_COMMON_WORDS = frozenset((*SPELLS, *ITEMS, *CONDITIONS, *get_args(DamageType), events.BY_REFEREE))
"""Names of abilities that belong to nobody in particular, and so give nobody away."""


class Lens:
    """One viewer's sight of a fight: the referee's, or the players'."""

    def __init__(
        self,
        encounter: Encounter,
        secrecy: Secrecy,
        *,
        referee: bool = False,
        veiled: Veiled = (),
        characters: Collection[str] | None = None,
    ) -> None:
        """Given the players' `characters`, any other monster on their side is an ally, and as secret as a foe."""
        self._allies = {
            name: number
            for number, name in enumerate(
                allies_in(encounter, characters) if characters is not None else (), 1
            )
        }
        self._secrets = veiled
        self._veiled = () if referee else veiled
        self._encounter = encounter
        self._secrecy = secrecy
        self._weapons = ruleset(encounter.rules).weapons
        self.referee = referee
        self._public = public_names(encounter, secrecy, self._allies)
        self._shown = {name: name for name in encounter.combatants} if referee else self._public
        self._real = {shown: name for name, shown in self._shown.items()}

    def sees(self, name: str) -> bool:
        return name in self._shown

    def shown(self, name: str) -> str:
        return self._shown.get(name, "someone unseen")

    def real(self, shown: str) -> str:
        return self._real[shown]

    def _guarded(self, name: str | None) -> bool:
        if self.referee or name is None:
            return False
        return self._encounter.combatants[name].number > 0 or name in self._allies

    def encounter(self) -> Encounter:
        """The fight with only those whom the viewer sees, under the names that the viewer knows.

        Orders are read and checked against this, so no error or forecast can speak of a secret.
        """
        whole = self._encounter
        if self.referee or not (
            self._veiled
            or self._secrecy.health == "nothing"
            or any(
                self._shown.get(name) != name or self._has_secrets(who)
                for name, who in whole.combatants.items()
            )
        ):
            return whole
        seen = [self._renamed(who) for who in whole.combatants.values() if who.name in self._shown]
        hazards = tuple(hazard for hazard, _ in self.hazards())
        return replace(whole, combatants={who.name: who for who in seen}, questions=(), hazards=hazards)

    def by_looks(self) -> Encounter:
        """The same with every monster taken for a plain man, so that whom a spell may catch tells nothing of them."""
        seen = self.encounter().copy()
        for who in seen.combatants.values():
            if self._guarded(self.real(who.name)):
                who.sheet = replace(who.sheet, hd=HitDice(1), calling=None, traits=("humanoid",))
        return seen

    def _has_secrets(self, who: Combatant) -> bool:
        sheet = who.sheet
        return bool(sheet.powers or sheet.spells or sheet.items or who.charmer) and self._guarded(who.name)

    def knows(self, name: str) -> bool:
        """Whether the viewer may read its sheet."""
        return not self._guarded(name)

    def real_order(self, name: str, order: Order) -> Order:
        """An order that was read against `encounter()`, with true names and weapons."""
        who = self._encounter.combatants[name]

        def armed(step: Order) -> Order:
            own = (arm for arm in (who.hand, *who.arms) if arm and _by_looks(arm) == step.weapon)
            return replace(step, weapon=next(own, step.weapon), then=step.then and armed(step.then))

        return (armed(order) if self._guarded(name) else order).renamed(self.real)

    def _known(self, who: Combatant) -> tuple[Status, ...]:
        """Its statuses, but for those that were given in secret."""

        def word(status: Status) -> str:
            if status.kind is StatusKind.DAMAGE:
                return events.EACH_ROUND
            if status.kind is StatusKind.BONUS:
                return events.bonus_stat(status.name)
            return status.type if status.kind is StatusKind.MODIFIER else status.name

        if not self._veiled:
            return who.statuses
        return tuple(each for each in who.statuses if (who.name, word(each)) not in self._veiled)

    def _renamed(self, who: Combatant) -> Combatant:
        twin, shown = who.copy(), self._shown
        twin.name, twin.alias, twin.statuses = shown[who.name], None, self._known(who)
        if self._has_secrets(who):
            twin.sheet = replace(who.sheet, powers=(), spells=(), items={})
            if who.charmer:  # a player gives it orders, and so sees what it fights with
                self._hide_gear(twin)
        if twin.name != who.name:
            twin.kind = without_number(twin.name)
            if twin.sheet.calling and self._guarded(who.name):  # or “the caster” would see through a disguise
                twin.sheet = replace(twin.sheet, calling="fighter")
        if self._secrecy.health == "nothing" and self._guarded(who.name) and who.hp > 0:
            twin.hp = twin.sheet.max_hp  # or “the wounded one” would tell
        twin.engaged = {shown[name]: since for name, since in who.engaged.items() if name in shown}
        twin.leads = tuple(shown[name] for name in who.leads if name in shown)
        twin.foe = shown.get(who.foe or "")
        if who.vantage:
            twin.vantage = (who.vantage[0], self.shown(who.vantage[1]))
        return twin

    def _hide_gear(self, twin: Combatant) -> None:
        sheet = twin.sheet
        shot = {self._weapons[arm.kind].ammo for arm in sheet.weapons}
        supplies = {name: number for name, number in sheet.supplies.items() if name in shot}
        twin.sheet = replace(sheet, weapons=tuple(map(_by_looks, sheet.weapons)), supplies=supplies, spent=())
        twin.hand, twin.thrown = twin.hand and _by_looks(twin.hand), tuple(map(_by_looks, twin.thrown))

    def hazards(self) -> list[tuple[Ability, bool]]:
        """Those that the viewer knows of, each with whether it is secret."""
        marked = ((each, (ROOM, each.name) in self._secrets) for each in self._encounter.hazards)
        return [(each, secret) for each, secret in marked if self.referee or not secret]

    @cached_property
    def _labels(self) -> dict[str, str]:
        """What the viewer is told in the place of those names of abilities that would give a secret away."""
        if self.referee:
            return {}
        of_the_room = {name for bearer, name in self._veiled if bearer == ROOM}
        labels = dict.fromkeys(of_the_room, _UNSEEN)
        everyone = self._encounter.combatants.values()
        labels |= {
            name: _UNSEEN for who in everyone if who.name not in self._shown for name in labels_of(who)
        }
        for hazard, _ in self.hazards():
            labels.pop(hazard.name, None)
        visible = [who for who in everyone if who.name in self._shown]
        for who in visible if labels else ():
            for name in labels_of(who):
                labels.pop(name, None)
        for who in visible:
            if self._shown[who.name] != who.name:
                labels |= {
                    name: without_true_name(name, who.kind, self._shown[who.name]) for name in labels_of(who)
                }
        return {
            name: label for name, label in labels.items() if name in of_the_room or name not in _COMMON_WORDS
        }

    def _label(self, name: str, *owners: str | None) -> str:
        """`owners` are those whose ability it may be. What a monster wears is not named."""
        wearers = [
            owner
            for owner in owners
            if owner
            and any(
                each.name == name and each.source == "worn"
                for each in self._encounter.combatants[owner].sheet.powers
            )
        ]
        return _AN_ITEM if wearers and all(map(self._guarded, wearers)) else self._labels.get(name, name)

    def figures(self) -> list[Figure]:
        return [self._figure(who) for who in self._encounter.combatants.values() if who.name in self._shown]

    def _figure(self, who: Combatant) -> Figure:
        guarded, secrecy = self._guarded(who.name), self._secrecy
        exact = not guarded or secrecy.health == "exact"
        public = self._public.get(who.name)
        return Figure(
            name=self._shown[who.name],
            side=who.side,
            position=position_of(who),
            rear=who.rear,
            weapon=(who.hand.kind if guarded else str(who.hand)) if who.hand else None,
            engaged=tuple(self._shown[name] for name in who.engaged if name in self._shown),
            down=who.down,
            band=band(who.hp, who.sheet.max_hp) if exact or secrecy.health == "bands" else None,
            hp=max(0, who.hp) if exact else None,
            max_hp=who.sheet.max_hp if exact else None,
            ac=self._armour_class(who) if not guarded or secrecy.numbers == "shown" else None,
            marks=self._marks(who),
            alias=public if self.referee and public != who.name else None,
            sheet=None if guarded else who.sheet,
            rank=self._ranks.get(who.name, 0),
            behind=who.behind,
        )

    @cached_property
    def _ranks(self) -> dict[str, int]:
        """Numbered among those in sight, so that no gap gives away a rank of the hidden."""
        numbers: dict[str, int] = {}
        for side in SIDES:
            seen = [
                who for who in self._encounter.side(side) if self.sees(who.name) and who.down != BYSTANDER
            ]
            ranks = {rank: number for number, rank in enumerate(sorted({who.rank for who in seen}), 1)}
            if len(ranks) > 1:
                numbers |= {who.name: ranks[who.rank] for who in seen}
        return numbers

    def _armour_class(self, who: Combatant) -> int:
        """What a blow would be rolled against, as far as the viewer knows."""
        ac = own_armour_class(who.sheet, self._encounter.rules) + who.shield_slung(self._weapons)
        known = self._known(who)
        return warded(replace(who, statuses=known), ac, melee=True) if known or who.sheet.powers else ac

    def _held(self, who: Combatant) -> Weapon:
        return self._weapons.get(who.hand.kind, FISTS) if who.hand else FISTS

    def _marks(self, who: Combatant) -> tuple[str, ...]:
        flags = (
            ("above", who.above),
            ("mounted", who.mounted),
            ("hidden", who.hidden),
            ("shield slung", who.shield_slung(self._weapons)),
            ("not loaded", who.hand is not None and who.hand.kind in who.unloaded),
        )
        marks = self._status_marks(who) if who.statuses else []
        marks += [name for name, on in flags if on]
        if who.vantage:
            marks.append(
                f"{'flanking' if who.vantage[0] == 'flank' else 'behind'} {self.shown(who.vantage[1])}"
            )
        if who.sheet.supplies and not self._guarded(who.name):
            ammo = self._held(who).ammo or ""
            marks += [f"{ammo} {who.sheet.supplies[ammo]}"] if ammo in who.sheet.supplies else []
        return tuple(marks)

    def _status_marks(self, who: Combatant) -> list[str]:
        known = replace(who, statuses=self._known(who))
        marks = [
            f"{name} to round {last}" if last else name
            for name, last in known.conditions.items()
            if last or name != who.down
        ]
        marks += [f"serves {self.shown(who.charmer)}"] if who.charmer else []
        marks += dict.fromkeys(self._label(each.name) for each in known.statuses_of(StatusKind.DAMAGE))
        marks += ["arrow nocked"] if who.nocked == self._encounter.round else []
        marks += [f"{who.images} image{'s' * (who.images > 1)}"] if who.images else []
        marks += [
            _modifier_mark(each) + (f" to round {each.round}" if each.round else "")
            for each in known.statuses_of(StatusKind.MODIFIER)
        ]
        if not self._guarded(who.name):
            marks += [f"{amount:+d} to next {roll}" for roll, amount in known.bonuses.items()]
        return marks

    def orders(self, orders: Mapping[str, Order], by_players: Collection[str] = ()) -> dict[str, Order]:
        """Rulings are the referee's until their round is played. `by_players` are monsters whose orders are known."""
        return {
            self._shown[name]: replace(
                (_plainly_armed(order) if self._guarded(name) else order).renamed(self.shown),
                spell=order.spell and self._label(order.spell),
                ruling=order.ruling if self.referee else None,
            )
            for name, order in orders.items()
            if name in self._shown
            and (not self._guarded(name) or name in by_players or self._secrecy.orders == "shown")
        }

    def events(self, happened: Iterable[Event]) -> list[Event]:
        """For events that led to this lens's encounter."""
        if self.referee:
            return list(happened)
        return [self._event(event) for event in happened if self.may_know(event)]

    def may_know(self, event: Event) -> bool:
        if event.kind in ("power", "reaction") or any(
            name and name not in self._shown for name in (event.actor, event.target)
        ):
            return False
        if isinstance(event, events.Condition) and (event.target, event.condition) in self._veiled:
            return False
        if isinstance(event, events.Chance) and event.roll > event.most:
            # It would name what has not been seen.
            return not self._guarded(event.actor) if event.actor else (ROOM, event.power) not in self._veiled
        if isinstance(event, events.Change) and event.stat == "alias":
            return False  # to say that there is one gives it away
        if isinstance(event, events.Change) and event.stat == events.FORMER_NAME:
            return self._shown.get(event.target or "") == event.target
        if isinstance(event, events.Change) and event.stat == "powers":
            return not self._guarded(event.target)
        return not (isinstance(event, events.Hold) and event.why in _UNCAST and self._guarded(event.actor))

    def _event(self, event: Event) -> Event:
        secrecy = self._secrecy
        about_monster = self._guarded(event.target)
        hide_hp = about_monster and secrecy.health != "exact"
        hide_numbers = secrecy.numbers == "hidden" and (about_monster or self._guarded(event.actor))
        seen = replace(
            event, actor=self._shown.get(event.actor or ""), target=self._shown.get(event.target or "")
        )
        if isinstance(seen, events.Blow | events.Spell | events.Change):
            seen.other = self._shown.get(seen.other or "")
        if hide_hp and isinstance(seen, events.Blow | events.Health | events.Change):
            seen.hp = None
        if hide_numbers and isinstance(seen, events.Blow | events.Save | events.Morale | events.Turn):
            seen.needed = None
        if hide_numbers and about_monster and isinstance(seen, events.Blow):
            seen.ac = None
        if isinstance(seen, events.Turn) and seen.target != event.target:
            seen.needed = None
        if about_monster and isinstance(seen, events.Change):
            open_stats = {
                "hp": not hide_hp,
                "max_hp": not hide_hp,
                "ac": not hide_numbers,
                events.FORMER_NAME: True,
            }
            if not (seen.stat in _PLAIN_TO_SEE or open_stats.get(seen.stat)):
                seen.value = None
        self._relabel(seen, event.actor, event.target)
        return seen

    def _relabel(self, seen: Event, *owners: str | None) -> None:
        """`seen` is the viewer's own copy."""
        if isinstance(seen, events.Blow | events.Save) and seen.modifiers:
            seen.modifiers = tuple(
                (Modifier.of(self._label(name, *owners)), by) for name, by in seen.modifiers
            )
        match seen:
            case events.Health() | events.Condition() | events.Save():
                seen.cause = self._label(seen.cause, *owners)
            case events.Spell():
                seen.spell = self._label(seen.spell)
            case events.Chance():
                seen.power = self._label(seen.power)
            case events.Blow() if self._guarded(owners[0]):
                seen.weapon = self._label(seen.weapon)
            case events.Change(stat="hazards"):
                seen.value = ", ".join(each.name for each, _ in self.hazards()) or "none"
            case events.Change(stat="powers"):
                seen.value = None


def _by_looks(arm: Arm) -> Arm:
    return Arm(arm.kind)


def _plainly_armed(order: Order) -> Order:
    return replace(
        order,
        weapon=order.weapon and _by_looks(order.weapon),
        then=order.then and _plainly_armed(order.then),
    )


def _modifier_mark(status: Status) -> str:
    score = next((name for each, name in SCORE_NAMES.items() if each == status.type), None)
    if score:
        return f"{score.capitalize()} {status.amount:+d}"
    return modifier_phrase(status.type, status.amount) + against_phrase(status.against)
