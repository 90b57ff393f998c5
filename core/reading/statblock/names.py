"""Reads the unlabelled words of a text: names, with their counts and the extras that follow them."""

import re
import unicodedata
from dataclasses import dataclass, field, replace

from core.common.english import KINDS, NUMBER_WORD, PROSE, is_creature, singular
from core.model.weapons import Armoury
from core.reading import brackets
from core.reading.labelled.scanner import Field
from core.reading.monster_words import VARIANTS, WORDS
from core.reading.powers import names_a_power
from core.reading.statblock.counts import AMOUNT, COUNT, read_count, starts_counted, take_count
from core.reading.statblock.extras import ARTICLE, cut_out, find_carried, is_gear, read_item, take_placing
from core.reading.statblock.shares import Share, read_share
from core.reading.vocabulary import LEVEL_BEFORE_CLASS
from core.tables.bestiary import find_monster

_IN_PROSE = re.compile(rf"(?<![\w,.-]){COUNT} ?(?=[^\W\d])", re.IGNORECASE)
_THERE_ARE = re.compile(rf"(?i)there (?:are|is) ({AMOUNT}|{NUMBER_WORD})(?: of them)?(?: here| in .*)?")
_JOINT = re.compile(
    r"(,(?![0-9]{3}\b)\s?(?:and |or )?| and | & |(?<![0-9]) \+ (?![0-9]$)| plus | led by | or "
    r"(?!magic|female\b|die\b|better|normal))",
    re.IGNORECASE,
)
_WITH_OTHERS = re.compile(
    rf"(?i)(?:^|,? )(?<!each )(?:with|w/|(?P<riding>riding|mounted on)) (?=(?:[0-9]{{1,3}}|{NUMBER_WORD})"
    r" (?P<name>[a-z -]{3,30}?)(?: with [a-z -]{3,30})?$)"
)
_RUN_ON = re.compile(
    r"\b([A-Za-z]{3,20}) (?=[0-9]{1,3} [A-Za-z]{3}|[-+][0-9] (?i:to|damage|dmg)\b)"
    r"(?![0-9]+ (?:feet|foot|yard|hit))"
)
_PLURAL_THEN_VERB = re.compile(
    r"\b([A-Za-z]{2,20}s|[A-Za-z]{0,20}men(?! [a-z]+(?:s|men)\b))(?= (?!of |at )[a-z])"
)
# "giant spider drops from the roof", "ogre lumbering down the hall", "ogre from the cave"
_ONE_THEN_MORE = re.compile(
    r"(?:[Tt]he )?(.{3,30}?)(?= (?:from|under|near|behind) | (?:(?P<verb>[a-z]{2,12}[^su']s)|[a-z]{2,12}[^l]ing)"
    r" (?:the|an?|from|out|down|up|on|in|into|at|over|towards?|through|by) )"
)
_A_PLACE = re.compile(r"(?i) (?:on|atop|behind|above|near|across) (?:an?|the) ")  # "slings on a ledge"
_LEVEL_FIRST = re.compile(LEVEL_BEFORE_CLASS, re.IGNORECASE)
_LONGEST = 400


@dataclass(slots=True)
class Draft:
    """One kind of monster, with its fields still as text."""

    name: str = ""
    count: int | str | None = None
    fields: list[Field] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    @property
    def evident(self) -> bool:
        """Whether this is a monster even with no stats after it."""
        return bool(self.name) and (self.count is not None or is_creature(self.name))

    @property
    def is_only_a_name(self) -> bool:
        return self == Draft(self.name)

    def add_to_share(self, item: Field, *placing: Field) -> bool:
        """Whether the item goes on with what only some carry, as the daggers of `2 with bows and daggers` do."""
        share = self.fields[-1] if self.fields else None
        if not isinstance(share, Share) or share.closed or not is_gear(item):
            return False
        self.fields[-1] = share.having(item, *placing)
        return True


def can_be_name(text: str) -> bool:
    words = text.split()
    if len(words) > 7 or any(word in PROSE for word in words) or (words[1:] and words[0].lower() in PROSE):
        return False
    return any(c.isalpha() or c == "@" or unicodedata.category(c) == "So" for c in text) and not read_count(
        text
    )


def starts_group(text: str) -> bool:
    """Whether the text begins like `3 goblins` or `ogre with club`."""
    count, name = take_count(_without_extras(text))
    return is_creature(name) and can_be_name(name) and (count is not None or len(name.split()) < 3)


def _without_extras(text: str) -> str:
    """`3 orcs`, of `3 orcs (asleep) with spears at 40 ft`."""
    rest, _ = take_placing(brackets.unbracket(text)[0])
    return WORDS["carrying"].split(rest)[0]


def read_phrase(text: str, weapons: Armoury, *, has_stats: bool) -> list[Draft]:
    """The monsters that a phrase names. The first draft has no name: it adds to the group before."""
    drafts = [Draft()]
    if there_are := _THERE_ARE.fullmatch(text):
        return [Draft(fields=[Field("count", there_are[1])])]
    if len(text) > _LONGEST:
        return [Draft(unread=[text])]
    if introduction := WORDS["introduction"].match(text):
        text = text[introduction.end() :]
    text = WORDS["for_a_game"].split(text)[0]
    if not has_stats and (drafts_with_company := _read_with_company(text, weapons)):
        return drafts_with_company
    text = _RUN_ON.sub(lambda run: f"{run[1]}, " if is_creature(run[1]) else run[0], text)
    joints = list(_JOINT.finditer(brackets.masked(text)))
    starts, ends = [0, *(joint.end() for joint in joints)], [*(joint.start() for joint in joints), len(text)]
    for at, (start, end) in enumerate(zip(starts, ends, strict=True)):
        if part := text[start:end].strip():
            joint = joints[at - 1][0].strip() if at else ""
            _read_part(part, joint, drafts, weapons, has_stats=has_stats and end == len(text))
    return drafts


def _read_with_company(text: str, weapons: Armoury) -> list[Draft] | None:
    """`A vampire with 4 wolves` is five monsters. Were more said after them, it might be of either."""
    found = _WITH_OTHERS.search(text)
    if found is None or not find_monster(found["name"]):
        return None
    before = text[: found.start()]
    owner = _without_extras(before.rpartition(", ")[2])
    if owner and not is_creature(owner):  # "a banner with a red dragon"
        return None
    drafts = read_phrase(before, weapons, has_stats=False)
    drafts[-1].fields += [Field("flag", "mounted")] if found["riding"] else []
    company = _read_head(text[found.end() :], weapons)
    company.fields.append(Field("flag", "company"))
    return [*drafts, company]


def find_in_prose(text: str, weapons: Armoury) -> Draft | None:
    """The last "four orcs" of a sentence, for the stats that follow it."""
    text = text[-_LONGEST:]
    found: list[Draft] = []
    for count in _IN_PROSE.finditer(text):
        draft = _read_head(_JOINT.split(text[count.start() :])[0], weapons)
        if draft.name and draft.count is not None:
            found.append(draft)
    found.sort(key=lambda draft: (is_creature(draft.name), draft.count != 1))
    if found and (is_creature(found[-1].name) or found[-1].count != 1 or text.endswith(found[-1].name)):
        return Draft(found[-1].name, found[-1].count, found[-1].fields)
    words = re.findall(r"[\w'-]+", text)
    at = max((at for at, word in enumerate(words) if is_creature(word)), default=None)
    if at is None:
        return None
    first = at - 1 if at and words[at - 1].lower() in KINDS else at
    is_plural = singular(words[at]) != words[at]
    return Draft(
        " ".join(words[first : at + 1]), read_count(words[first - 1]) if first and is_plural else None
    )


def _read_part(part: str, joint: str, drafts: list[Draft], weapons: Armoury, *, has_stats: bool) -> None:
    last = drafts[-1]
    if share := read_share(part, weapons, after_a_comma=joint == ","):
        last.fields.append(share)
        return
    if joint == "," and _is_its_count(part, last):  # "Orcs, 8"
        last.count = read_count(part)
        return
    rest, placing = take_placing(part)
    thing = _thing_carried(rest)
    item = read_item(thing, weapons)
    if item and thing == rest and joint == "and" and last.add_to_share(item, *placing):
        return
    if item and item.kind == "armour" and last.unread and WORDS["not_worn"].search(last.unread[-1]):
        last.fields += placing
        last.unread.append(rest)
        return
    if not rest or (item and (joint or not has_stats or thing != rest or item.kind in ("blow", "attacks"))):
        last.fields += [*placing, *([item] if item else [])]
        return
    head = _read_head(part, weapons)
    inverted = joint == "," and last.name and not last.fields and head.name and head.count is None
    a_name = head.count is not None or is_creature(head.name) or (has_stats and head.name)
    if not a_name and names_a_power(thing):
        last.fields += [*placing, Field("special", thing)]
    elif joint == "," and _is_its_class(head, last):
        last.fields += head.fields
    elif joint == "," and _is_only_a_leader(last) and head.evident and head.count in (None, 1):
        drafts[-1] = head  # "their leader, an ogre"
    elif inverted and (head.name.lower() in KINDS or not head.evident or (has_stats and last.count is None)):
        last.name += f", {head.name}"
        last.fields += head.fields
        last.unread += head.unread
    elif head.name and (not last.fields or has_stats or _stands_alone(head)):
        if joint == "," and last.count is None and _is_counted_kind(head, last, part):
            last.name, last.count = f"{last.name}, {head.name}", head.count
            last.fields += head.fields
        else:
            drafts.append(head)
    else:
        last.fields += placing
        last.unread.append(rest)


def _is_its_count(text: str, draft: Draft) -> bool:
    only_a_plural = draft.is_only_a_name and draft.evident and singular(draft.name) != draft.name
    return only_a_plural and text.isdecimal() and read_count(text) not in (None, 0, 1)


def _is_only_a_leader(draft: Draft) -> bool:
    return draft.is_only_a_name and draft.name.lower() in VARIANTS.leaders


def _is_its_class(head: Draft, last: Draft) -> bool:
    """As in `their captain, a 4th level fighter`."""
    one_person = bool(last.name) and last.count in (None, 1) and not (last.fields or find_monster(last.name))
    return one_person and head.count == 1 and any(each.kind == "level" for each in head.fields)


def _thing_carried(text: str) -> str:
    """`spears`, of `with spears` or `carrying spears`."""
    carrying = WORDS["carrying"].match(text)
    return text[carrying.end() :] if carrying else text


def _stands_alone(head: Draft) -> bool:
    """After a list of gear, "a torch" is more gear and "an ogre" is not."""
    return is_creature(head.name) or head.count not in (None, 1)


def _is_counted_kind(head: Draft, last: Draft, part: str) -> bool:
    """As in `Rat, Giant (12)`."""
    return (
        bool(last.name)
        and not starts_counted(part)
        and (head.name.lower() in KINDS or not is_creature(head.name))
    )


def _read_head(text: str, weapons: Armoury) -> Draft:
    """Read `3 orcs (asleep) with spears at 40 ft`. The name is empty if this names nothing."""
    draft = Draft()
    text, placing = take_placing(_take_shares(text, draft, weapons))
    draft.fields += placing
    draft.count, text = take_count(text)
    if quoted := re.fullmatch(r'"([^"]+)"', text):
        draft.name = quoted[1].strip()
        return draft
    text, *carried = WORDS["carrying"].split(_take_brackets(text, draft, weapons), maxsplit=1)
    # "in chain with clubs" is two things, but "a sack with a sword" is one.
    things = WORDS["carrying"].split(carried[0]) if carried else []
    for thing in things if things and read_item(things[0], weapons) else carried:
        _add_item(thing, draft, weapons)
    if draft.count is None:
        draft.count, text = take_count(text)
    plain = WORDS["further"].sub("", text)
    if (
        plain != text
        and not starts_counted(plain)
        and (draft.count or is_creature(plain) or _end_of_one(plain, None))
    ):
        text = plain
    text = _without_remarks(text, draft)
    if text.lower().startswith("sleeping ") and find_monster(text.partition(" ")[2]):
        draft.fields.append(Field("flag", "asleep"))
        text = text.partition(" ")[2]
    if level := _LEVEL_FIRST.match(text):
        draft.fields.append(Field("level", level[1] or level[2]))
    if text.lower().startswith("undead "):
        draft.fields.append(Field("flag", "undead"))
    name = text.strip(' "').rstrip("*†‡ ")
    name = re.sub(r"^(?:the|their|his|her|its) |^THE (?=[^a-z]+$)", "", name)
    a_measure = draft.count is not None and name and WORDS["not_counted"].fullmatch(name.split()[0])
    if can_be_name(name) and not re.fullmatch(r"\([^)]*\)", name) and (is_creature(name) or not a_measure):
        draft.name = name
    return draft


def _without_remarks(text: str, draft: Draft) -> str:
    """The name of `3 orcs wait in the hall`. The rest is left unread."""
    cased = text.lower() if text.isupper() and text.isascii() else text  # capitals then mark no proper name
    end = _end_of_one(cased, draft.count) or len(text)
    after = WORDS["after_a_name"].search(cased[:end])
    if after and (draft.count is not None or after[0] in (" in", " on")):
        end = after.start()
    draft.unread += filter(None, [text[end:].strip()])
    plural = _PLURAL_THEN_VERB.search(cased[:end])
    if plural and draft.count not in (None, 1) and is_creature(plural[1]):
        draft.unread.append(text[plural.end() : end].strip())
        end = plural.end()
    return text[:end]


def _end_of_one(text: str, count: int | str | None) -> int | None:
    """Where the name of one known monster ends, if a sentence goes on from it. `The ogre waits` may be a remark."""
    found = _ONE_THEN_MORE.match(text) if count in (None, 1) else None
    if found is None or (found["verb"] and count is None) or (PROSE - {"from"}).intersection(text.split()):
        return None
    return found.end() if find_monster(found[1]) and singular(found[1]) == found[1] else None


def _take_shares(text: str, draft: Draft, weapons: Armoury) -> str:
    """Those of `3 orcs (one at 60 ft)`, before the distance is taken for all."""
    for start, end in brackets.outermost(text):
        parts = brackets.split(text[start + 1 : end].strip(), _JOINT)
        shares = [read_share(part, weapons) for part in parts]
        if not any(shares):
            continue
        for part, share in zip(parts, shares, strict=True):
            if share:
                draft.fields.append(share)
            elif not ((item := read_item(part, weapons)) and draft.add_to_share(item)):
                _add_item(part, draft, weapons)
        draft.fields = [
            replace(each, closed=True) if isinstance(each, Share) else each for each in draft.fields
        ]
        return cut_out(text, start, end + 1)
    return text


def _take_brackets(text: str, draft: Draft, weapons: Armoury) -> str:
    for start, end in reversed(brackets.outermost(text)):
        inside = text[start + 1 : end].strip()
        count = read_count(inside)
        if count is not None and draft.count is None and inside.lower() not in ("a", "an"):
            draft.count = count
        elif start == 0 or text[start - 1] != " " or re.fullmatch(r"[-+][0-9]", inside):
            continue  # part of the name, or a weapon's bonus
        else:
            for thing in brackets.split(inside, _JOINT):
                kind = ARTICLE.sub("", thing)
                if inside.startswith(thing) and _is_its_species(kind, text[:start], draft):
                    draft.fields.append(Field("like", kind))
                else:
                    _add_item(thing, draft, weapons)
        text = cut_out(text, start, end + 1)
    return text


def _is_its_species(word: str, name: str, draft: Draft) -> bool:
    """As in `Grug (ogre)` and `3 guards (orcs)`, but not `Barracks (orcs)`, `goblin riders (wolves)` or a mount."""
    monster, several = find_monster(word), draft.count not in (None, 1)
    if monster is None or "horse" in monster.all_traits or (singular(word) != word) != several:
        return False
    is_a_place = WORDS["title"].search(name) or re.search(r" \w $", name)
    return not (is_a_place or any(map(find_monster, name.split())))


def _add_item(text: str, draft: Draft, weapons: Armoury) -> None:
    text, placing = take_placing(_thing_carried(text))
    if (place := _A_PLACE.search(text)) and find_carried(text[: place.start()], weapons):
        draft.unread.append(text[place.start() :].strip())
        text = text[: place.start()]
    item = read_item(text, weapons) or (Field("special", text) if names_a_power(text) else None)
    draft.fields += [*placing, *([item] if item else [])]
    if text and item is None:
        draft.unread.append(text)
