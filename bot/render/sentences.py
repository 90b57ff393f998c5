"""Each event as a sentence of the story, with its dice and reasons apart."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.render import changes
from bot.render.markup import Markup, count
from bot.render.sums import (
    IN_THE_SUM,
    against,
    blow_damage,
    changed_by,
    health_sum,
    side_dice,
    signed,
    thrown,
)
from bot.render.wording import (
    attitude_words,
    ending_words,
    faces_words,
    morale_words,
    move_words,
    obstacle_words,
    reason_words,
    resistance_words,
    spell_words,
    tag_words,
)
from core.common.english import listing
from core.engine.registry import ACTIONS
from core.model import events
from core.model.ability import TURN
from core.model.codes import Placing, Reason, Resistance, Tag
from core.model.events import Event
from core.tables.combat import NEVER
from core.tables.conditions import CONDITIONS
from core.tables.language.results import SCORE_NAMES
from core.tables.language.write import modifier_phrase

_ACTS_OF_NO_ORDER = {
    events.STEP_BACK: ("👣", "keeps {target} off with the longer weapon, and steps back 10 ft"),
    events.SURPRISED: ("❗", "is surprised"),
    events.BREAKS_PARLEY: ("❗", "breaks the parley"),
    events.RUINED: ("🔸", "loses the {weapon}, which is destroyed"),
    events.DULLED: ("🔸", "loses a plus from the {weapon}"),
}
_DAMAGE_ICONS = {"cold": "❄️", "lightning": "⚡", "acid": "🧪", "poison": "🧪", "gas": "🧪"}
_SAVES = {"stone": "paralysis or stone"}
_SCORES: dict[str, str] = {score: name.capitalize() for score, name in SCORE_NAMES.items()}
_INITIATIVE = {
    "party": "The party wins the initiative",
    "foes": "The foes win the initiative",
    None: "The initiative is tied: both sides act at once",
}
_SURPRISED = {
    "party": "The party is surprised",
    "foes": "The foes are surprised",
    None: "Neither side gains surprise",
}

MISS = "✗"
"""It sets a miss apart from the dice of the hit before it, which are in the same small type."""

Weight = Literal["slight", "light", "usual", "heavy"]
"""It is in small type, with its dice beside it; it has no bold; its names are bold; all of it is."""


@dataclass(slots=True)
class Sentence:
    """All but `who` is in the markup already."""

    icon: str
    who: list[str]  # the names of those who did it; with none, `did` is the whole sentence
    did: list[str]  # clauses, each of which begins with a verb for one person
    notes: list[str] = field(default_factory=list)  # dice and reasons, each a phrase to be kept on one line
    weight: Weight = "usual"
    spare: str = ""  # one of the notes, which is not worth a line of its own
    ending: str = ""  # words that become a note if others who did the same have a different ending
    ending_note: str = ""  # that note, where there are dice behind it

    def __post_init__(self) -> None:
        self.notes = [note for note in self.notes if note]


def _whole(icon: str, text: str, *notes: str) -> Sentence:
    return Sentence(icon, [], [text], list(notes))


def sentence(event: Event, m: Markup) -> Sentence:
    actor, target = event.actor or "", event.target or ""
    match event:
        case events.Blow():
            return _blow(event, m)
        case events.Spell():
            return _spell(event, m)
        case events.Step():
            return _step(event, m)
        case events.Act():
            return _act(event, m)
        case events.Hold():
            return Sentence("⏳", [actor], obstacle_words(event.why).split(", and "), weight="slight")
        case events.Death():
            return Sentence("💀", [target], ["is dead"], weight="heavy")
        case events.Health():
            return _health(event, m)
        case events.Condition():
            return _condition(event, m)
        case events.Save():
            did = f"{'saves' if event.saved else 'fails to save'} against {save_words(event)}"
            cause = cause_words(event.cause, m) if event.cause not in save_words(event) else ""
            return Sentence("🎲", [target], [did], [*rolled_to_save(event, m), cause])
        case events.Chance():
            whose = f"{m.bold(actor)}'s " if actor else ""
            did = "comes into play" if event.roll <= event.most else "does not come into play"
            die = f"d{event.sides}: {event.roll}, needs {event.most} or less"
            return _whole("🎲", f"{whose}{m.text(event.power)} {did}", die)
        case events.Turn():
            return _turning(event)
        case events.DiceOff():
            rolls = ", then ".join(f"{ours} to {theirs}" for ours, theirs in event.rolls)
            did = f"wins the dice-off with {m.text(target)}"
            return Sentence("🎲", [actor], [did], [f"d6: {rolls}"], "light")
        case events.Initiative():
            return _whole("🎲", _INITIATIVE[event.side], *side_dice(event.checks))
        case events.Morale():
            most = "" if event.needed is None else f", stays on {event.needed} or less"
            whose = m.bold(actor) + " and its kind" * (not event.alone)
            said = f"Morale {'holds' if event.stands else 'breaks'} for {whose}"
            return _whole("🚩", said, f"2d6: {faces_words(event.dice)}{most}", morale_words(event.why))
        case events.Reaction():
            bonus = f", {signed(event.bonus)} = {sum(event.dice) + event.bonus}" if event.bonus else ""
            said = f"Reaction: {attitude_words(event.attitude)}"
            return _whole("🎲", said, f"2d6: {faces_words(event.dice)}{bonus}")
        case events.Gain():
            gains = [f"{event.xp:,} XP"] * bool(event.xp) + [f"{event.gold:,} gp"] * bool(event.gold)
            bonus = f"with {event.bonus}% for the prime requisite" if event.bonus and event.xp else ""
            return Sentence("💰", [target], [f"gains {listing(gains)}"], [bonus])
        case events.Advance():
            notes = [
                thrown(event.roll, event.dice, m)[0] if event.dice else "",
                f"Constitution {signed(event.bonus)}" if event.bonus else "",
            ]
            return Sentence(
                "⭐", [target], [f"reaches level {event.level}", f"gains {event.gained} hp"], notes
            )
        case events.Surprise():
            return _whole("❗", _SURPRISED[event.side], *side_dice(event.checks))
        case events.Words():
            return _words(event, m)
        case events.Change() if target:
            return Sentence(
                "🔁" if event.stat == Placing.SIDE else "✏️", [target], [changes.of_a_combatant(event, m)]
            )
        case events.Change():
            return _whole(*changes.of_the_field(event, m))
        case events.Join():
            where = f" {changes.place_words(event.distance)}" if event.distance else ""
            return Sentence("➕", [target], [f"joins the {event.side}{where}"])
        case events.Outcome():
            sharers = event.survivors if event.sharers is None else event.sharers
            share = f", shared among {sharers}" if sharers > 1 else ""
            earned = f"{event.experience:,} XP{share}" if event.experience and sharers else ""
            return _whole("🏁", m.bold(ending_words(event.result)), earned)


def _act(event: events.Act, m: Markup) -> Sentence:
    if action := ACTIONS.get(event.kind):
        icon, verb = action.icon, action.report
    else:
        icon, verb = _ACTS_OF_NO_ORDER.get(event.kind, ("▫️", "acts"))
    names = {"target": m.bold(event.target or ""), "weapon": m.text(event.weapon or "")}
    did = [clause.format(**names) for clause in verb.split(", and ")]
    return Sentence(icon, [event.actor or ""], did, [cause_words(event.cause, m)])


def cause_words(cause: str, m: Markup) -> str:
    return "" if cause == events.BY_REFEREE else m.text(cause)


def _health(event: events.Health, m: Markup) -> Sentence:
    amount = m.bold(str(event.amount))
    if Tag.OUTRIGHT in event.tags:
        icon, did = "☠️", "is struck down"
    elif Tag.REVIVED in event.tags:
        icon, did = "💚", f"returns to life with {amount} hp"
    elif event.kind == "heal":
        icon, did = "💚", f"regains {amount} hp"
    else:
        icon = _DAMAGE_ICONS.get(event.type or "", "🔥")
        did = f"takes {amount} {m.text(event.type) + ' ' if event.type else ''}damage"
    cause = cause_words(event.cause, m) if event.cause != event.type else ""
    why = [tag_words(tag) for tag in event.tags if tag not in IN_THE_SUM]
    return Sentence(icon, [event.target or ""], [did], [cause, *health_sum(event, m), *why, left(event.hp)])


def _condition(event: events.Condition, m: Markup) -> Sentence:
    who = [event.target or ""]
    if event.condition == events.UNAFFECTED and event.cause:
        return Sentence("▫️", who, ["is unaffected"], [resistance_words(Resistance.of(event.cause))], "light")
    told = Sentence("🔸", who, [_change_of_state(event, m)], [cause_words(event.cause, m)])
    if not event.rounds:
        told.notes += [f"rolled {faces_words(event.dice)}"] if event.dice else []
        return told
    in_turns = bool(event.dice) and event.rounds % TURN == 0 and event.rounds > sum(event.dice) * 2
    number, unit = (event.rounds // TURN, "turn") if in_turns else (event.rounds, "round")
    told.ending = f" for {count(event.rounds, 'round')}"
    if event.dice:
        terms = "+".join(map(str, event.dice)) + signed(number - sum(event.dice)) * (
            number != sum(event.dice)
        )
        told.ending_note = (f"{terms} = " if terms != str(number) else "rolled ") + count(number, unit)
    return told


def _change_of_state(event: events.Condition, m: Markup) -> str:
    row, name = CONDITIONS.get(event.condition), m.text(event.condition)
    if event.amount is not None:
        if event.condition == events.LEVEL:
            return f"loses {count(-event.amount, 'level')}"
        if score := _SCORES.get(event.condition):
            return f"{'loses' if event.gained else 'regains'} {-event.amount} {score}"
        change = modifier_phrase(event.condition, event.amount).replace("-", "−")
        return f"{'has' if event.gained else 'no longer has'} {m.text(change)}"
    if event.condition == events.EACH_ROUND:
        return "will take damage each round"
    if event.condition == events.MIRRORED and event.dice:
        return "gains false images"
    return (row and row.becomes) or f"is {name}" if event.gained else f"is no longer {name}"


def left(hp: int | None) -> str:
    return f"{hp} hp left" if hp is not None and hp > 0 else ""


def save_words(event: events.Save) -> str:
    return _SAVES.get(event.against, event.against)


def rolled_to_save(event: events.Save, m: Markup, label: str = "d20") -> list[str]:
    return [f"{label}:", against([(event.roll,)], event.needed), changed_by(event.modifiers, m)]


def why_of(event: events.Blow, m: Markup) -> list[str]:
    """Why it came when it did, and the rules that bore on it."""
    reasons = [reason_words(event.why, event.weapon, event.by)]
    # "First blow: from behind" needs no "from behind" after it.
    reasons += [tag_words(tag) for tag in event.tags if str(tag) != str(event.why) and tag not in IN_THE_SUM]
    if event.other and Tag.SPLASH not in event.tags:
        reasons.append(f"{'strays from' if Tag.STRAYED in event.tags else 'in place of'} {event.other}")
    return [m.text(reason) for reason in reasons if reason]


def dice_of(event: events.Blow, m: Markup) -> list[str]:
    """The roll to hit, after the weapon or else the die, and then the damage."""
    label = m.text(event.weapon) or ("d20" if len(event.dice) == 1 else "2d6")
    roll = f"{label}: {against([event.dice], event.needed)}"
    return [roll, changed_by(event.modifiers, m), *side_dice(event.checks), blow_damage(event, m)]


def harm(blows: Sequence[events.Blow], m: Markup) -> str:
    dealt = any(each.damage or each.damage_dice for each in blows)
    return f" for {m.bold(str(sum(each.damage for each in blows)))}" if dealt else ""


def _blow(event: events.Blow, m: Markup) -> Sentence:
    who, target, weapon = [event.actor or ""], event.target or "", m.text(event.weapon)
    if event.hit:
        notes = [*dice_of(event, m), left(event.hp) if event.damage else "", *why_of(event, m)]
        return Sentence("💥", who, [f"hits {m.bold(target)}{harm([event], m)}"], notes)
    if not m.icons:  # a document has room
        return Sentence(
            "", who, [f"misses {m.text(target)}"], [*dice_of(event, m), *why_of(event, m)], "slight"
        )
    roll = [against([event.dice], event.needed), changed_by(event.modifiers, m), *side_dice(event.checks)]
    return Sentence(
        MISS, who, [f"misses {m.text(target)}"], [*roll, weapon, *why_of(event, m)], "slight", weapon
    )


def _spell(event: events.Spell, m: Markup) -> Sentence:
    who, spell = [event.actor or ""], m.text(event.spell)
    if event.outcome in ("spoiled", "disrupted"):
        return Sentence("✨", who, [f"loses {spell}"], [spell_words(event.outcome)])
    on = f" on {m.bold(event.target)}" if event.target not in (None, event.actor) and event.target else ""
    in_vain = event.outcome == "no effect"
    notes = [
        resistance_words(event.resistance) if event.resistance else "",
        "" if in_vain else spell_words(event.outcome),
        *side_dice(event.checks),
        reason_words(event.why),
        f"strays from {m.text(event.other)}" if event.other else "",
    ]
    did = f"{'uses' if event.power else 'casts'} {spell}{on}" + f", to {spell_words(event.outcome)}" * in_vain
    return Sentence("✨", who, [did], notes)


def _step(event: events.Step, m: Markup) -> Sentence:
    did = [f"draws {m.text(event.weapon)}"] if event.weapon else []
    if event.to:
        did.append(move_words(event.to, event.feet, m.text(event.target or "")))
    # That a follow-up or a march comes late goes without saying.
    why = "" if event.why in (Reason.FOLLOW_UP, Reason.CLOSING) else reason_words(event.why)
    notes = [
        obstacle_words(event.failed) if event.failed else "",
        "no attack this round" if event.why is Reason.DRAW else why,
    ]
    weight: Weight = "slight" if event.why is Reason.FOLLOW_UP else "light"
    return Sentence("🗡️" if event.weapon else "👣", [event.actor or ""], did or ["stays put"], notes, weight)


def _turning(event: events.Turn) -> Sentence:
    needs = {None: "", 0: ", always turns", NEVER: ", cannot turn"}.get(
        event.needed, f", needs {event.needed}"
    )
    notes = [f"2d6: {faces_words(event.dice)}{needs}"]
    if event.count_dice:
        notes.append(f"how many{' hit dice' * event.by_hit_dice}: {faces_words(event.count_dice)}")
    did = f"{'turns' if event.count_dice else 'fails to turn'} the undead"
    return Sentence("☀️", [event.actor or ""], [did], notes)


def _words(event: events.Words, m: Markup) -> Sentence:
    actor, text = m.bold(event.actor or ""), m.text(event.text)
    match event.kind:
        case "speech":
            return _whole("💬", f"{actor}: “{text}”")
        case "deed":
            return _whole("🎭", f"{actor}: {text}")
        case "ruling":
            return _whole("⚖️", f"Ruling: {m.prose(event.text)}")
        case "power":
            on = f" on {m.bold(event.target)}" if event.target else ""
            return _whole("❓", f"{actor}{on}: {text}", "for the referee to rule on")
    return _whole("📜", text if event.verbatim else m.prose(event.text))
