"""What may be said of a group without a label: where it stands, what it carries, what it can do."""

import re

from core.common.english import NUMBER_WORD, is_creature, number_of, singular
from core.model.weapons import Arm, Armoury
from core.reading import vocabulary
from core.reading.arms import find_arm
from core.reading.character.magic import find_magic_item
from core.reading.labelled.scanner import Field
from core.reading.monster_words import WORDS
from core.tables.bestiary import find_monster

ARTICLE = re.compile(r"(?i)^an? ")
_LEADING_WORD = rf"(?:{WORDS['lead_in'].pattern})"
_OPENING_WORD = rf"(?:{WORDS['lead_in'].pattern}|{WORDS['opening'].pattern})"
CLAUSE = rf"{_OPENING_WORD}(?: {_OPENING_WORD}){{0,3}}"
LEAD_IN = rf"(?:(?:^|(?<=, )){CLAUSE}|{_LEADING_WORD}(?: {_LEADING_WORD}){{0,3}})"
_FEET = r"(?:'|ft\b\.?|feet\b|foot\b|yards?\b|yds?\b|met(?:re|er)s?\b|m\b)"
_AT = r"(?:at |@ ?(?=[0-9]{1,4} ?(?:'|ft))|(?:at )?(?:a )?(?:distance|dist\.?)(?: of|:)? ?)"
_ABOUT = r"(?:(?:about|around|roughly|some) )?"
_FAR = r"[0-9][0-9,]{0,8}"
_ROLLED = r"[0-9]{0,2}d[0-9]{1,3}(?:\+[0-9]{1,3})?"
# Not those of "flees at 10 hp".
_POINTS = r"(?<![a-z][a-z]s at )[0-9]{1,5}(?:(?:/| (?:out )?of )[0-9]{1,5})?"
_PLACING = tuple(
    (kind, re.compile(rf"(?<![^\s(]){pattern}(?![^\s,)])", re.IGNORECASE))
    for kind, pattern in (
        (
            "distance",
            rf"{_AT}{_ABOUT}((?:{_ROLLED}(?: ?[x×*] ?[0-9]{{1,3}}|(?= ?{_FEET}))|{_FAR})(?: ?{_FEET})?)"
            r"(?! (?:(?:out )?of [0-9]+ )?(?:hps?|hd|hit)\b)(?: away)?",
        ),
        (
            "distance",
            rf"{_ABOUT}({_FAR} ?{_FEET})(?: (?:away|off|distant|ahead|from the party)"
            r"|(?= (?:down|along|up) the )|(?<!m)$)",
        ),
        ("hp", rf"(?:{LEAD_IN} )?({_POINTS}) ?(?:hps?|hit points?)(?: each| ea| left)?"),
        ("hd", rf"(?:{LEAD_IN} )?([0-9]{{1,3}}(?:[-+/][0-9]{{1,2}})?) ?(?:hd|hit dic?e)"),
        ("flag", r"(?:(?:coming |come )?from |(?<!\S ))(behind|both ends)(?: the party)?(?=$|\)| with| at)"),
        ("flag", r"(?:(?<=.)as |(?<!\S ))(?:an? )?(bystander)s?(?=$|\)| with| at)"),
        ("flag", r"(?:in (?:the )?|at the )?(rear|front)(?: rank)?(?=$| with| at)"),
        (
            "flag",
            r"((?-i:hidden|mounted|bareheaded)|(?:asleep|hidden|above|mounted|bare-?headed)(?=$| with| at))",
        ),
    )
)
_NO_PERSON = re.compile(r"not (?:an? )?(?:person|humanoid)", re.IGNORECASE)
_LEVEL = re.compile(
    rf"(?i)(?:(?:human|(?:fe)?male) ){{0,2}}(?:{WORDS['class'].pattern})(?:/[a-z-]{{1,10}}){{0,2}} ?([0-9]{{1,2}})"
    r"(?:/[a-z]{0,3} ?[0-9]{1,2}){0,2}|nm|(?:0|zero)[ -]level"
    rf"|{vocabulary.LEVEL_BEFORE_CLASS}(?:{vocabulary.CLASS_PATTERN})"
)
# Damage with no label: "1d8", "1-6 damage", "2 claws (1d4)". A class and level after it is a saving throw.
_DIE = r"[0-9]{0,2}d[0-9]{1,2}(?:[-+][0-9]{1,2})?"
_RANGE = r"[0-9]-[0-9]{1,2}"
_BLOW = re.compile(
    rf"((?:((?:[0-9](?:-[0-9])? )?[a-z][a-z /-]{{2,30}}) (?:for |[-+][0-9] )?)?\(?(?:{_DIE}(?:/{_DIE})*"
    rf"|{_RANGE}(?:/{_RANGE})*(?= d|\)|$| \+))"
    r"(?: \+ [a-z ]{3,30})?\)?)(?: damage| dmg)?(?: each)?(?: [A-Z]{1,2}[0-9]{1,2})?",
    re.IGNORECASE,
)
NATURAL = WORDS["natural"].pattern
_NATURAL = re.compile(rf"(?i)(?:[0-9](?:-[0-9])? )?{NATURAL}(?:/{NATURAL})*")
_WITHOUT_DICE = re.compile(r"(?i)[1-9] claws|(?:1|a) (?:bite|claw)")
_MANY = re.compile(rf"(?:([0-9]{{1,6}})(?: ?[x×])?|({NUMBER_WORD})) ", re.IGNORECASE)


def cut_out(text: str, start: int, end: int) -> str:
    """The text with one space in the place of that stretch, and of any bracket that held nothing else."""
    before, after = text[:start].rstrip(), text[end:].lstrip()
    if before.endswith("(") and after.startswith(")"):
        before, after = before[:-1].rstrip(), after[1:].lstrip()
    return f"{before} {after}".strip()


def take_placing(text: str) -> tuple[str, list[Field]]:
    """Lift out a distance, `hidden`, `5 hp` and the like, wherever they stand."""
    fields: list[Field] = []
    for at, (kind, pattern) in enumerate(_PLACING * 2):  # twice, since lifting one may leave another last
        if (fields or at < len(_PLACING)) and (found := pattern.search(text)):
            fields.append(Field(kind, found[1].lower().replace("e-h", "eh")))
            text = cut_out(text, *found.span())
    return text, fields


def is_gear(field: Field) -> bool:
    return field.kind in ("weapon", "armour", "supply", "item") or field == Field("flag", "shield")


def how_many(text: str) -> tuple[int | None, str]:
    found = _MANY.match(text)
    if found is None:
        return None, text
    return int(found[1]) if found[1] else number_of(found[2]), text[found.end() :]


def find_carried(text: str, weapons: Armoury) -> Arm | None:
    """A weapon, with or without a number before it."""
    if len(text) > 50:
        return None
    one = re.sub(r"(?i)(flask|vial)s", r"\1", how_many(text)[1])
    return find_arm(text, weapons) or (find_arm(one, weapons) if one != text else None)


def find_ammunition(text: str) -> tuple[str, int] | None:
    count, name = how_many(text)
    supply = vocabulary.SUPPLIES.get(vocabulary.key(name))
    return (supply, count) if supply and count is not None else None


def _played_as(text: str, weapons: Armoury) -> str | None:
    """The table's weapon for one that it lacks, such as a cutlass or a rusty sword."""
    name = WORDS["weapon_looks"].sub("", how_many(text)[1])
    arm = find_carried(name, weapons)
    return str(arm) if arm else vocabulary.PLAYED_AS.get(vocabulary.key(singular(name)))


def _strikes(name: str, text: str, weapons: Armoury) -> bool:
    """`crush d10` can only be a blow, but `mudmen 2d4` and `mudmen (2d4)` give a count."""
    if "/" in name:  # "claw/bite 1d3/1d6"
        return bool(_NATURAL.fullmatch(name)) and "/" in text.removeprefix(name)
    one_die = re.search(r"(?i)[a-rt-z] 1?d[0-9]", text) and not is_creature(name)
    return bool(
        one_die or _played_as(name, weapons) or _NATURAL.fullmatch(name) or find_carried(name, weapons)
    )


def read_item(text: str, weapons: Armoury) -> Field | None:
    """One thing that a monster is or has."""
    text = text.strip(" .")
    if _NO_PERSON.fullmatch(text):
        return Field("flag", "no person")
    if (like := WORDS["like"].fullmatch(text)) and not like["bare"]:
        return Field("like", like["told"] or like["stats"])
    if like and find_monster(like["bare"]):
        return Field("as", like["bare"], text[: like.start("bare")].strip())
    if flag := WORDS["flag"].fullmatch(text):
        return Field("flag", (flag[1] or flag[2]).lower())
    if armour := WORDS["armour"].fullmatch(text):
        return Field("armour", armour[1].lower())
    if level := _LEVEL.fullmatch(text):
        return Field("level", next(filter(None, level.groups()), "0"))
    if times := re.fullmatch(r"[x×] ?([0-9]{1,3})", text):
        return Field("count", times[1])
    if counted := re.fullmatch(r"(?i)([0-9]{1,2}|two|three|four) attacks?", text):
        return Field("attacks", counted[1])
    blow = _BLOW.fullmatch(text)
    if blow and (_strikes(blow[2], blow[1], weapons) if blow[2] else "d" in text.lower()):
        return Field("blow", blow[1])
    if _WITHOUT_DICE.fullmatch(text):
        return Field("strike", text)
    if find_ammunition(text):
        return Field("supply", text)
    if find_carried(text, weapons):
        return Field("weapon", text)
    if weapon := _played_as(text, weapons):
        return Field("weapon", weapon, misprint=text)
    if vocabulary.SUPPLIES.get(vocabulary.key(ARTICLE.sub("", text))) == "healing potion":
        return Field("supply", "1 healing potion")
    return Field("item", text) if find_magic_item(text) else None
