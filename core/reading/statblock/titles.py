"""Tells titles and sentences from names."""

import re

from core.common.english import is_creature
from core.common.names import MAX_NAME, clip
from core.model.weapons import Armoury
from core.reading.brackets import unbracket
from core.reading.labelled.scanner import Phrase
from core.reading.monster_words import WORDS
from core.reading.powers import names_a_power
from core.reading.statblock.counts import read_count
from core.reading.statblock.names import Draft, read_phrase

COLON = re.compile(r": | - ")


def split_title(text: str, weapons: Armoury) -> tuple[str, str]:
    """Part `Room 3: 4 orcs` into a title and the rest."""
    parts = COLON.split(text)
    if len(parts) == 1:
        return "", text
    if names_a_power(parts[0]) and not is_creature(parts[0]):
        return text, ""
    named = read_phrase(parts[-1], weapons, has_stats=False)
    if any(draft.evident for draft in named) or (named[1:] and WORDS["title"].search(parts[0])):
        return text.removesuffix(parts[-1]).rstrip(":- "), parts[-1]
    if len(parts) == 2 and is_creature(parts[0]) and read_count(parts[1]):
        return "", f"{parts[0]} ({parts[1]})"
    if len(parts) == 2 and named[0].fields and not named[0].unread:
        return "", ", ".join(parts)
    # What is left is a name run into a label that we do not know, or only the label.
    name = parts[0].rpartition(" ")[0] if ": " in text and not is_creature(parts[0]) else parts[0]
    return text.removeprefix(name).lstrip(":- "), name


def read_title(title: str, weapons: Armoury) -> Draft:
    """The title of a block is one monster's name, whatever commas and numbers it has: `Hydra, 5 Heads`."""
    before, *named = read_phrase(title, weapons, has_stats=True)
    if len(named) == 1 and not (before.unread or before.fields):
        (draft,) = named
        if (draft.count and not re.search(r"(?i)head", draft.name)) or (
            draft.fields and (draft.name == title or WORDS["carrying"].search(title) or ", at " in title)
        ):
            return draft
    name, asides = unbracket(WORDS["for_a_game"].split(title)[0])
    name = re.sub(r", [0-9]+ HD$|[*†‡]", "", name.replace(" ,", ","), flags=re.IGNORECASE)
    return Draft(name if len(name) <= MAX_NAME else clip(name.partition(",")[0], MAX_NAME), unread=asides)


def is_sentence(phrase: Phrase, named: list[Draft]) -> bool:
    if not named or "." not in phrase.after or re.search(r"[)\]]$", phrase.text):
        return False
    if ": " in phrase.text or any(draft.unread for draft in named):
        return True
    return not (phrase.text.istitle() or phrase.text.isupper() or all(draft.evident for draft in named))
