"""Sorts fields and phrases into one draft for each kind of monster.

The text comes in runs: some phrases, then some fields. A field goes to the latest draft. Each phrase is one of these:

- the heading of the run's fields (`3 orcs` in `3 orcs (AC 6)`), which begins a draft;
- a monster with no fields (`ogre` in `ogre; 3 orcs (AC 6)`), which begins one too;
- more about the latest monster (`with spears`, `Poison: save or die`);
- anything else, which is left unread.
"""

import re
from dataclasses import replace
from itertools import pairwise, zip_longest

from core.common.english import is_creature, singular
from core.common.names import fold
from core.model.weapons import Armoury
from core.reading.labelled.scanner import Field, Phrase
from core.reading.monster_words import WORDS
from core.reading.powers import NOTHING, is_line, names_a_power
from core.reading.statblock.counts import AMOUNT
from core.reading.statblock.extras import is_gear, read_item
from core.reading.statblock.headings import ONCE, STATS, choose_heading, name_in_sentence
from core.reading.statblock.mending import mend
from core.reading.statblock.names import Draft, read_phrase, starts_group
from core.reading.statblock.titles import COLON, is_sentence, read_title, split_title
from core.reading.vocabulary import CLASS_NAME

_TRAILING_NAME = re.compile(rf" ((?:{AMOUNT} )?(?:[A-Z][A-Za-z'-]{{2,20}},? ?){{1,4}}\*?)$")


class Gatherer:
    def __init__(self, pieces: list[Field | Phrase], weapons: Armoury) -> None:
        self.drafts: list[Draft] = []
        self.unread: list[str] = []
        self._weapons = weapons
        self._only_names = not any(isinstance(piece, Field) and piece.kind in STATS for piece in pieces)
        # Of the latest draft:
        self._kinds: set[str] = set()  # the kinds of its labelled fields
        self._bracket_closed = False  # the bracket around them has ended
        self._in_a_list = False  # a semicolon followed its name
        for phrases, fields in _runs(pieces):
            self._take_run(*mend(phrases, fields, weapons, is_first=not self.drafts))
        self._fold_asides()

    def _take_run(self, phrases: list[Phrase], fields: list[Field]) -> None:
        heading = choose_heading(phrases, fields, self._kinds if self.drafts else None, self._weapons)
        self._bracket_closed = bool(phrases) and ")" in phrases[0].before
        for at, (phrase, following) in enumerate(zip_longest(phrases, phrases[1:])):
            if at == heading:
                self._take_heading(phrase)
            else:
                self._take_phrase(phrase, following, under_a_heading=heading is not None and at > heading)
        for field in fields:
            self._take_field(field)

    def _take_field(self, field: Field) -> None:
        if field.kind == "unread":
            self.unread.append(field.value)
        elif field.kind == "title":
            self._start(read_title(field.value, self._weapons))
        elif field.kind == "name":
            named = read_phrase(field.value, self._weapons, has_stats=True)[1:] or [Draft(field.value)]
            if self.drafts and not self.drafts[-1].name:  # the name came after the numbers
                named[-1].fields += self.drafts.pop().fields
            for draft in named:
                self._start(draft)
        else:
            if not self.drafts:
                self._start(Draft())
            elif field.kind in ("ac", "hd") and {"ac", "hd"} <= self._kinds:
                self._start(self._name_in_last_value())
            self.drafts[-1].fields.append(field)
            self._kinds.add(field.kind)

    def _take_heading(self, phrase: Phrase) -> None:
        """It may name several monsters, and then the fields are those of the last."""
        title, text = split_title(phrase.text, self._weapons)
        extras, *named = read_phrase(text, self._weapons, has_stats=True)
        # "sits on a barrel with 5 goblins"
        a_verb = named and not named[-1].evident and any(map(starts_group, named[-1].unread))
        if not named or extras.unread or a_verb or is_sentence(phrase, named):
            self.unread.append(phrase.text)
            self._start(name_in_sentence(phrase, self._weapons) or Draft())
            return
        self.unread.append(title)
        self._add(extras)
        for draft in named:
            if draft.evident or draft is named[-1] or not self.drafts:
                self._start(draft)
            else:
                self.unread.append(draft.name)

    def _take_phrase(self, phrase: Phrase, following: Phrase | None, *, under_a_heading: bool) -> None:
        """One that has no fields of its own. Between a heading and its fields, it names no monster."""
        title, text = split_title(phrase.text, self._weapons)
        extras, *named = read_phrase(text, self._weapons, has_stats=False)
        if self._goes_on_with_treasure(phrase):
            self.unread += [field.value for field in extras.fields if is_gear(field)]
            extras.fields = [field for field in extras.fields if not is_gear(field)]
        if self.drafts and phrase.text.startswith("and ") and not phrase.before.strip():
            # "one with hp 8 and a sword"
            extras.fields = [field for field in extras.fields if not self.drafts[-1].add_to_share(field)]
        if not under_a_heading and (calling := self._class_apart(phrase, extras, following)):
            self._start(Draft(calling))
        nameless = self.drafts and not self.drafts[-1].name and "\n\n" not in phrase.before
        if nameless and len(named) == 1 and named[0].evident:  # the name came after the numbers
            named[0].fields += self.drafts.pop().fields
            self.drafts.append(named[0])
            return
        monsters = [draft for draft in named if not under_a_heading and self._is_monster(draft, phrase)]
        lists_monsters = self._only_names and monsters
        if title and not (lists_monsters or (monsters and phrase.text.endswith(text))):
            self._take_remark(phrase.text)
            return
        nothing_known = not extras.fields and (
            (named and not monsters) or (extras.unread and not lists_monsters)
        )
        if nothing_known or (not self._only_names and is_sentence(phrase, named)):
            self.unread.append(phrase.text)
            return
        self.unread.append(title)
        self._add(extras)
        for draft in named:
            if any(draft is monster for monster in monsters):
                self._start(draft, in_a_list=";" in phrase.after)
            else:
                self._add(draft)

    def _class_apart(self, phrase: Phrase, extras: Draft, following: Phrase | None) -> str | None:
        """The cleric of `3 bandits; cleric 3` is one more foe, and not the level of the bandits."""
        calling = CLASS_NAME.search(phrase.text.partition(",")[0])
        if not (calling and _has_a_level(extras) and (self._only_names or self._bracket_closed)):
            return None
        if not self.drafts:
            return calling[0]
        last = self.drafts[-1]
        item = read_item(following.text, self._weapons) if following and ";" in phrase.after else None
        if item and is_gear(item):  # semicolons part the fields: "4 bandits; fighter 2; chain"
            return None
        needs_no_level = last.count not in (None, 1) or _has_a_level(last)
        in_a_list = ";" in phrase.before and len(self.drafts) > 1 and last.evident
        return calling[0] if in_a_list or (needs_no_level and set(phrase.before) & set(";\n")) else None

    def _goes_on_with_treasure(self, phrase: Phrase) -> bool:
        """As the plate of `Treasure: 20 gp, plate mail` does, which nobody wears."""
        last = self.drafts[-1].fields[-1] if self.drafts and self.drafts[-1].fields else None
        if last is None or last.topic != "treasure" or NOTHING.fullmatch(last.value):
            return False
        is_a_type = not re.search(r"(?i)[0-9] ?[cesgp]p\b|\b(?!type)[a-z]{4}", last.value)
        goes_on = phrase.before.strip() in (",", "") and not WORDS["carrying"].match(phrase.text)
        return goes_on and not is_a_type

    def _take_remark(self, text: str) -> None:
        """A line such as `Poison: save or die`."""
        heading = COLON.split(text)[0]
        if self.drafts and (is_line(text) or names_a_power(heading) or heading.lower() == "undead"):
            self.drafts[-1].fields.append(Field("power" if is_line(text) else "paragraph", text))
        else:
            self.unread.append(text)

    def _is_monster(self, draft: Draft, phrase: Phrase) -> bool:
        """Whether a name with no fields of its own is a monster, and not a title or a remark."""
        before, after = phrase.before, phrase.after
        if "#" in before or (":" in after and "\n" in after and draft.count is None):  # marked as a title
            return self._only_names and not (self.drafts or after.strip() or "\n" in after)
        if _is_a_numbered_title(draft) and set(after) & set("\n."):
            return False
        if self._only_names:  # all but a first line that is unknown
            return draft.evident or bool(self.drafts or draft.fields) or "\n" not in after
        if not before.strip(" ") and not phrase.text.startswith("and "):  # it follows a value at once
            return draft.count is not None and is_creature(draft.name)
        among_fields = not self._bracket_closed and len(self._kinds & STATS) > 1
        if among_fields and before.strip() == after.strip() == ",":
            return is_creature(draft.name)
        if draft.count is not None:  # but not "a torch."
            return is_creature(draft.name) or draft.count != 1 or "." not in after
        short = len(draft.name.split()) < 6 and "." not in after
        return short and (draft.evident or (not among_fields and ";" in before + after))

    def _start(self, draft: Draft, *, in_a_list: bool = False) -> None:
        last = self.drafts[-1] if self.drafts else None
        bare = last and last.count is None and not (last.fields or self._in_a_list or self._only_names)
        if last and bare and _kind_of(last) == _kind_of(draft):
            self.drafts.pop()  # "Orcs" above "3 orcs (AC 6)" was only a title
        self.drafts.append(draft)
        self._kinds, self._in_a_list = set(), in_a_list

    def _add(self, extras: Draft) -> None:
        """Give the latest monster the fields of a draft that is no monster itself."""
        self.unread += [extras.name, *extras.unread]
        if self.drafts:
            self.drafts[-1].fields += extras.fields
        else:
            self.unread += [field.value for field in extras.fields]

    def _name_in_last_value(self) -> Draft:
        """Where line breaks were lost, the next block's name ends up on the last value of this one."""
        fields = self.drafts[-1].fields
        found = _TRAILING_NAME.search(fields[-1].value[-120:])
        named = read_phrase(found[1], self._weapons, has_stats=True)[1:] if found else []
        if found is None or not named:
            return Draft()
        fields[-1] = replace(fields[-1], value=fields[-1].value.removesuffix(found[0]))
        return named[-1]

    def _fold_asides(self) -> None:
        """The description under a stat line may speak of "a shield (AC 4)", which is no new monster."""
        drafts, self.drafts = self.drafts, self.drafts[:1]
        for before, draft in pairwise(drafts):
            only_an_ac = ONCE.intersection(field.kind for field in draft.fields) == {"ac"}
            a_thing = only_an_ac and (not draft.name or read_item(draft.name, self._weapons))
            if a_thing and any(field.kind == "ac" for field in before.fields):
                self._add(draft)
            elif _sums_up(draft, before):
                self.unread.append(f"{draft.name} again, in one line")
            else:
                self.drafts.append(draft)


def _runs(pieces: list[Field | Phrase]) -> list[tuple[list[Phrase], list[Field]]]:
    runs: list[tuple[list[Phrase], list[Field]]] = [([], [])]
    for piece, following in zip_longest(pieces, pieces[1:]):
        if isinstance(piece, Field):
            runs[-1][1].append(piece)
        elif runs[-1][1] and isinstance(following, Field) and _only_joins(piece):
            continue
        elif runs[-1][1]:
            runs.append(([piece], []))
        else:
            runs[-1][0].append(piece)
    return runs


def _only_joins(phrase: Phrase) -> bool:
    """As in `AC 5 and hp 8`."""
    return (phrase.before + phrase.text + phrase.after).strip(" ,").lower() == "and"


def _kind_of(draft: Draft) -> str:
    return fold(singular(draft.name)).removeprefix("the ")


def _has_a_level(draft: Draft) -> bool:
    return any(field.kind == "level" for field in draft.fields)


def _sums_up(draft: Draft, before: Draft) -> bool:
    """Some books end an entry with the same monster as a stat line."""
    was_block, is_block = (any(field.kind == "block" for field in each.fields) for each in (before, draft))
    return was_block and not is_block and draft.count is None and fold(draft.name) == fold(before.name)


def _is_a_numbered_title(draft: Draft) -> bool:
    """As `12 Guard Room` is: twelve of anything would be plural."""
    name = draft.name
    a_place = name[:1].isupper() or WORDS["title"].search(name)
    one_thing = name == singular(name) and name.isascii() and bool(a_place) and not is_creature(name)
    return draft.count not in (None, 1) and one_thing and not draft.fields
