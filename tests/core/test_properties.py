"""What must hold in every fight. Set BRAWLS to try more than the usual number."""

import os
import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

import pytest
from pydantic import TypeAdapter

from bot.render.lines import line
from bot.render.markup import DISCORD, TERMINAL
from core import Encounter, Illegal, Order, SeededDice
from core.dice.sources import RecordedDice
from core.engine.field import home_side
from core.engine.legality import check_order
from core.engine.lookahead import forecast
from core.engine.resolver import make_changes
from core.events import Event
from core.model.orders import Standing
from core.model.sheet import MAX_COMBATANTS
from core.rounds import play_round
from core.tables.conditions import GONE, OUT
from core.tactics.choosing import PREFERENCES
from core.tactics.standing import standing_orders
from tests.core.brawls import LINES, random_effect, random_encounter, random_orders
from tests.core.fights import Fight, monster

BRAWLS = int(os.environ.get("BRAWLS", "150"))
STATE, EVENTS, ORDERS = TypeAdapter(Encounter), TypeAdapter(list[Event]), TypeAdapter(dict[str, Order])


@dataclass
class Step:
    seed: int
    before: Encounter
    saved: bytes  # `before`, as it was before the step
    orders: dict | None  # `None` for a change by the referee
    after: Encounter
    events: list
    rolled: list


def brawl(seed):
    chance = random.Random(seed)
    encounter = random_encounter(chance)
    for _ in range(12):
        saved, orders, dice = STATE.dump_json(encounter), None, RecordedDice(SeededDice(seed))
        if chance.random() < 0.3:
            after, events = make_changes(encounter, [random_effect(chance, encounter)], dice)
        else:
            orders = random_orders(chance, encounter)
            after, events = play_round(encounter, orders, dice)
        yield Step(seed, encounter, saved, orders, after, events, dice.rolled)
        encounter = after
        if encounter.result:
            return


@pytest.fixture(scope="module", params=range(0, BRAWLS, 150))
def steps(request):
    return [step for seed in range(request.param, request.param + 150) for step in brawl(seed)]


@pytest.fixture
def rounds(steps):
    return [step for step in steps if step.orders is not None]


@pytest.mark.parametrize("steps", [0], indirect=True)  # the usual ones, which every run plays
def test_the_brawls_reach_every_common_kind_of_event(steps):
    kinds = {event.kind for step in steps for event in step.events}
    assert kinds >= {"attack", "shot", "spell", "parry", "dice_off", "morale", "death", "save", "outcome"}
    assert kinds >= {"chance", "join", "ruined", "reaction", "breaks_parley", "initiative"}


def needs_no_action(event):
    """A power may come into play as its owner dies or sleeps, and anybody's armour may be ruined."""
    return event.kind in ("chance", "ruined", "dulled") or (event.kind == "spell" and event.spell == "power")


def test_the_dead_and_the_down_never_act_and_hit_points_follow_the_events(steps):
    for step in steps:
        hp = {name: who.sheet.hp for name, who in step.after.combatants.items()}
        hp |= {name: who.hp for name, who in step.before.combatants.items()}
        states = {name: set() for name in hp} | {
            n: set(w.conditions) for n, w in step.before.combatants.items()
        }
        serving = {name for name, who in step.before.combatants.items() if who.charmer}
        tied = any(event.kind == "initiative" and event.side is None for event in step.events)
        stood = [who for who in step.before.side("foes") if tied and not who.down]
        for event in step.events:
            falling = {who.name for who in stood if event.phase == "foes"}  # on a tie, these still act
            # A power is put to the referee after its owner's action, which may have been to flee.
            if (
                event.actor
                and event.kind != "power"
                and not needs_no_action(event)
                and event.actor not in falling
            ):
                assert hp[event.actor] > 0, (step.seed, event)
                excused = {"charmed"} if event.actor in serving else set()
                assert not states[event.actor] & set(OUT) - excused, (step.seed, event)
            match event.kind:
                case "attack" | "shot":
                    assert hp[event.target] > 0 or event.target in falling, (step.seed, event)
                    assert event.hit or not event.damage, (step.seed, event)
                    hp[event.target] -= event.damage
                case "damage":
                    hp[event.target] -= event.amount
                case "heal":
                    hp[event.target] = max(hp[event.target], 0) + event.amount
                case "change" if event.stat == "hp":
                    hp[event.target] = event.hp
                case "change" if event.stat == "side":  # it goes over to its charmer, or comes back
                    serving ^= (
                        {event.target} if "charmed" in states[event.target] else serving & {event.target}
                    )
                case "condition":
                    (set.add if event.gained else set.discard)(states[event.target], event.condition)
        assert hp == {name: who.hp for name, who in step.after.combatants.items()}, step.seed


def test_needed_is_the_least_roll_that_hits(steps):
    for step in steps:
        for event in step.events:
            if event.kind in ("attack", "shot") and not {"breaks", "image"} & set(event.tags):
                assert (event.roll, event.hit) == (sum(event.dice), event.roll >= event.needed), step.seed


def test_engagements_are_mutual_close_and_between_standing_foes(steps):
    for step in steps:
        everyone = step.after.combatants
        for who in everyone.values():
            assert (who.down == "dead") == (who.hp <= 0), step.seed
            assert set(who.leads) <= set(who.engaged), step.seed
            for name, since in who.engaged.items():
                foe = everyone[name]
                assert (foe.engaged.get(who.name), who.down) == (since, None), step.seed
                assert foe.side != who.side, step.seed
                assert abs(foe.position - who.position) <= 10, step.seed


def test_every_round_ends_and_the_fight_with_a_side(rounds):
    for step in rounds:
        assert step.after.round == step.before.round + 1
        soon = range(step.after.round, step.before.round + 10)
        sides = {
            who.side
            for who in step.after.combatants.values()
            if who.down not in GONE
            and all(
                last in soon
                for name, last in who.conditions.items()
                if name in OUT and not (name == "charmed" and who.charmer)
            )
        }
        sides |= {
            home_side(who)
            for who in step.after.combatants.values()
            if who.down not in GONE
            and all(last in soon for name, last in who.conditions.items() if name in OUT)
        }
        deadlock = [event.kind for event in step.events] == ["outcome"] and step.after.result == "draw"
        assert deadlock or (step.after.result is None) == (len(sides) == 2), step.seed


def test_every_die_is_shown_but_those_for_ties_and_the_hit_points_of_newcomers(steps):
    unshown = ("tie-break", "dice-off", "hit points")  # a dice-off is not shown if either falls first

    def faces(event):
        for key in ("dice", "damage_dice", "count_dice"):
            yield from getattr(event, key, ())
        yield from (face for _, face in getattr(event, "checks", ()))
        if event.kind in ("save", "chance"):
            yield event.roll

    for step in steps:
        rolled = Counter(each.face for each in step.rolled if each.purpose not in unshown)
        shown = Counter(face for event in step.events for face in faces(event))
        # The referee's damage is rolled even if it turns out to fall on nobody.
        spare = Counter(
            each.face for each in step.rolled if (each.who, each.purpose) == ("referee", "damage")
        )
        assert rolled <= shown + spare, step.seed


def test_those_who_summon_and_split_keep_within_the_limits():
    breeding = [line for line in LINES if "summons" in line or "splits" in line or "on death" in line]
    sides = ([monster(f"{side}{n}", hp=20, powers=breeding) for n in range(9)] for side in "PF")
    encounter = Fight(*sides).encounter
    while not encounter.result and encounter.round <= 100:
        encounter, _ = play_round(encounter, {}, SeededDice(0))
        assert len(encounter.combatants) <= MAX_COMBATANTS
    assert 18 < len(encounter.combatants) <= 18 * 21


def test_a_players_character_with_no_order_spends_no_spell_or_item(rounds):
    for step in rounds:
        for event in step.events:
            if (
                event.kind in ("spell", "drink")
                and not needs_no_action(event)
                and event.actor not in step.orders
            ):
                who = step.before.combatants[event.actor]
                assert who.npc or who.sheet.hd, (step.seed, event)


def test_nothing_lasts_on_account_of_one_who_is_gone(steps):
    for step in steps:
        everyone = step.after.combatants
        for who in everyone.values():
            for status in who.statuses:
                assert not (status.source and everyone[status.source].down), (step.seed, who.name, status)


def test_the_input_is_left_as_it_was(steps):
    assert [step.seed for step in steps if STATE.dump_json(step.before) != step.saved] == []


def test_a_saved_fight_plays_on_the_same_with_the_same_seed(rounds):
    for step in rounds:
        orders = ORDERS.validate_json(ORDERS.dump_json(step.orders))
        again = play_round(STATE.validate_json(step.saved), orders, SeededDice(step.seed))
        assert again == (step.after, step.events), step.seed


def test_changing_one_order_leaves_the_others_dice_alone(rounds):
    def rolls(events, name):
        return [each.dice for each in events if each.kind in ("attack", "shot") and each.actor == name]

    compared = 0
    for step in rounds:
        changed, *others = step.before.combatants
        _, events = play_round(step.before, step.orders | {changed: Order("hold")}, SeededDice(step.seed))
        for name in others:
            for old, new in zip(rolls(step.events, name), rolls(events, name), strict=False):
                # A flask is thrown on a d20 even where blows are 2d6, and so shifts its thrower's later dice.
                if len(old) != len(new):
                    break
                assert old == new, step.seed
                compared += 1
    assert compared


def test_every_event_is_rendered_and_stored(steps):
    for step in steps:
        assert EVENTS.validate_json(EVENTS.dump_json(step.events)) == step.events
        for event in step.events:
            assert line(event, DISCORD).strip()
            assert "None" not in line(event, TERMINAL), (step.seed, event)


def test_any_order_is_refused_or_foretold_without_touching_the_fight(rounds):
    for step in rounds:
        for name, order in step.orders.items():
            with suppress(Illegal):
                check_order(step.before, name, order)
                assert forecast(step.before, name, order), (step.seed, order)
        assert STATE.dump_json(step.before) == step.saved


def test_standing_orders_are_legal_and_spend_nothing(rounds):
    for step in rounds:
        chance = random.Random(step.seed)
        wishes = {
            name: Standing(
                prefer=tuple(chance.sample(["F", "fighting P0", *PREFERENCES], chance.randint(0, 2))),
                draw=chance.choice([None, *who.sheet.weapons]),
                draw_within=chance.choice([None, 30]),
                withdraw_below=chance.choice([None, 4]),
                flee_below=chance.choice([None, 2]),
                weapon=chance.choice([None, None, *who.sheet.weapons]),
                **{flag: chance.random() < 0.2 for flag in ("hold", "rear", "let_go")},
            )
            for name, who in step.before.combatants.items()
        }
        for name, order in standing_orders(step.before, wishes).items():
            who = step.before.combatants[name]
            spending = ("cast", "use", "turn") if who.npc or who.sheet.hd else ()
            leaving = ("withdraw", "flee", "surrender")
            assert order.do in ("attack", "shoot", "switch", "move", "hold", *leaving, *spending)
            check_order(step.before, name, order)


@pytest.mark.parametrize("start", range(0, BRAWLS, 150))
def test_default_orders_fight_it_out(start):
    for seed in range(start, start + 150):
        encounter = random_encounter(random.Random(seed), plain=True)
        for who in encounter.side("party"):  # a fight is no draw while a player may yet use one of these
            supplies = {
                name: n
                for name, n in who.sheet.supplies.items()
                if name not in ("oil", "holy water", "healing potion")
            }
            powers = tuple(each for each in who.sheet.powers if each.when != "action")
            if not who.npc:
                who.sheet = replace(who.sheet, spells=(), items={}, supplies=supplies, powers=powers)
        while not encounter.result and encounter.round <= 200:
            encounter, _ = play_round(encounter, {}, SeededDice(seed))
        assert encounter.result, seed
