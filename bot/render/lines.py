"""The lines of a report: what happened, and under it, in small type, the dice and the reasons."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.render.markup import Markup
from bot.render.names import of_several, subject
from bot.render.sentences import MISS, Sentence, sentence
from bot.render.together import BREAK, Teller
from core.model import events
from core.model.codes import Reason
from core.model.events import Event
from core.model.sheet import SIDES

_LATE = (Reason.SLOW_LAST, Reason.ALWAYS_LAST)
_OUT_OF_TURN = (events.SURPRISED, events.BREAKS_PARLEY, "morale", "power")
_RETURNS = (Reason.RETURN, Reason.NO_RETURN)


@dataclass(frozen=True, slots=True)
class Section:
    """One phase. Each of its `lines` has its small type with it, after a line break."""

    title: str
    phase: str
    order: str  # what put its actions in their order, where that is not one of its lines
    lines: list[str]


def sections(
    happened: Iterable[Event],
    markup: Markup,
    marks: Mapping[str, str] | None = None,
    gaps: Mapping[str, int] | None = None,
) -> list[Section]:
    """A section for each phase in which something happens. `marks` and `gaps` are as for a `Teller`."""
    teller, found = Teller(markup, marks or {}, gaps or {}), []
    for number, of_the_round in groupby(happened, lambda event: event.round):
        initiative = None
        for phase, of_the_phase in groupby(of_the_round, lambda event: event.phase):
            some = list(of_the_phase)
            told = [_written(each, markup) for each in teller.tell(some)]
            found.append(
                Section(f"Round {number} · {phase.capitalize()}", phase, _order(some, initiative), told)
            )
            initiative = next((each for each in some if isinstance(each, events.Initiative)), initiative)
    return found


def section_lines(found: Iterable[Section], m: Markup, remark: str = "") -> Iterator[str]:
    """For a document or a terminal. `remark` follows each title."""
    for each in found:
        yield from ("", m.heading.format(each.title + remark))
        if each.order:
            yield m.item.format(m.italic(f"({each.order})"))
        yield from map(m.item.format, each.lines)


def lines(happened: Sequence[Event], m: Markup) -> list[str]:
    """For events that are not divided into phases."""
    return [_written(each, m) for each in Teller(m, {}, {}).tell(happened)]


def by_round(happened: Iterable[Event], m: Markup) -> list[str]:
    """For some of the events of several rounds, with no phases."""
    return [
        told
        for number, some in groupby(happened, lambda event: event.round)
        for told in (m.heading.format(f"In round {number}"), *lines(list(some), m))
    ]


def line(event: Event, m: Markup) -> str:
    return _written(sentence(event, m), m)


def _order(phase: Sequence[Event], initiative: events.Initiative | None) -> str:
    acts = [each for each in phase if each.actor and each.kind not in _OUT_OF_TURN]
    name, reasons = phase[0].phase, {each.why for each in acts if isinstance(each, events.Blow)}
    if not acts or name == "referee" or any(each.kind == "initiative" for each in phase):
        return ""
    if name not in SIDES:
        if reasons.intersection(_RETURNS):
            return "by Dexterity: first blows, then return blows"
        return "by Dexterity" + " and the dice-off" * (Reason.DICE_OFF in reasons)
    if reasons == {Reason.ALWAYS_FIRST}:
        return "ahead of the initiative"
    if reasons and reasons.issubset(_LATE):
        return "the slow act last, whatever the initiative"
    if initiative is None:
        return "by surprise"
    if initiative.side is None:
        return "at the same moment, by the tied initiative"
    return f"{'first' if initiative.side == name else 'second'}, by the initiative"


def _written(told: Sentence, m: Markup) -> str:
    did = told.did if len(told.who) < 2 else map(of_several, told.did)
    who = subject(told.who, m.bold if told.weight == "usual" else m.text) if told.who else ""
    story = f"{who} {' and '.join(did)}".lstrip() + told.ending
    notes = [*told.notes, told.ending_note]
    if told.weight == "slight" and m.icons:
        story = f"{MISS} {story}" if told.icon == MISS else story
        return "\n".join(map(m.small.format, _beside(story, notes, told.spare, m)))
    story = m.strong.format(story) if told.weight == "heavy" else story
    small = map(m.small.format, _filled(notes, m))
    return "\n".join([f"{told.icon} {story}" if m.icons else story, *small])


def _beside(story: str, notes: list[str], spare: str, m: Markup) -> list[str]:
    """The notes begin on the story's own line."""
    head = m.strong.format(story + ":" * any(notes))
    ways = [_filled([head, *some], m) for some in (notes, [n for n in notes if n != spare])]
    return min(ways, key=len)


def _filled(notes: Iterable[str], m: Markup) -> list[str]:
    """As few lines as fit, each of which ends where a phrase does."""
    filled = [""]
    for note in filter(None, notes):
        attached = note.startswith("(") or filled[-1].endswith((":", ":**"))
        longer = filled[-1] + (" " if attached else "; ") + note
        if note == BREAK:
            filled.append("")
        elif not filled[-1]:
            filled[-1] = note
        elif m.fits(longer):
            filled[-1] = longer
        else:
            filled.append(note)
    return list(filter(None, filled))
