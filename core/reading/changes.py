"""Reads the referee's changes, such as `1d6 damage, prone 2 rounds, AC 3`, as effects."""

import re
from collections.abc import Iterator

from core.common.errors import Ambiguous, Malformed, Refusal
from core.common.names import clean_name, clip, fold, pick
from core.common.text import tidy
from core.dice.evaluate import Die
from core.engine.field import other_side
from core.engine.ruleset import ruleset
from core.model import effects
from core.model.ability import (
    TURN,
    Ability,
    Damage,
    Dispel,
    Drain,
    Images,
    Inflict,
    Lasting,
    Lift,
    Modify,
    Ruin,
    Sap,
)
from core.model.effects import Effect, RollKind
from core.model.encounter import Encounter
from core.model.sheet import Sheet, changed_stats
from core.reading import vocabulary
from core.reading.character import read_edit
from core.reading.character.clauses import COMMA, is_about_spells
from core.reading.character.fields import read_fields
from core.reading.character.lines import begins_a_line, line_at
from core.reading.character.stats import LABEL
from core.reading.conditions import read_condition
from core.reading.orders import MAX_TEXT, pick_arm, pick_many, pick_one
from core.reading.placing import FLAGS, check_ends, read_morale_check, read_place
from core.tables.conditions import CONDITIONS
from core.tables.language import read_ruled
from core.tables.language.amounts import MAX_ROUNDS, read_amount, read_save
from core.tables.language.words import MAX_RESULTS
from core.tables.notation import LEAST_ASCENDING, MIRROR, Notation

MAX_CHANGES = 600
"""In one command, counting each change once for everyone that it is made to."""


_MARK = re.compile(r"on fire|[^\W\d_]{3,}")
"""One word that is nothing else is a mark. Several need “condition” before them, or a duration."""
_EXAMPLES = (
    "1d6 damage",
    "prone 2 rounds",
    "condition dazed",
    "AC 3",
    "distance 40",
    "+2 attack",
    "side party",
    "rank 2",
    "morale check",
)
_DEAD = ("dead", "dies", "killed", "slain")
_SAVE = r"(?: (?:save|saves)(?: vs\.?| against)? (?P<save>[a-z ]+?)(?: for half| negates)?)?"
_DURATION = r"(?: (?:for )?(?P<count>[0-9]{1,5}) (?P<unit>round|turn)s?)?"
_AMOUNT = r"(?P<dice>(?:[0-9(]|d[0-9%])[0-9dk%+*x/() -]{0,40}?)"
_LABEL = re.compile(
    r"(?i)(?:^|[ ,])(?:spells?|spent|notes?|weapons?|hp|ac|hd|dex|move|morale|level|damage|side|distance|alias"
    r"|xp|gold|spell ?book|items?|scrolls?|potions?|wands?|powers?|rank|traits?|morale check) ?$"
)
_VERB = re.compile(r"(?i)^(?:(?:add|gains?|drops?|loses?|remove|is|are|becomes?|no longer) )*(?:power: ?)?")
_SAVE_FIRST = re.compile(r"(?i)saves? .* or ")
_SAVE_LAST = re.compile(r"(?i)saves? .* (?:half|half damage|negates)")


def read_ruling(text: str, about: list[str], encounter: Encounter, ascending: bool = False) -> list[Effect]:
    """`Gnoll 1: 1d6 damage, prone; Bruno: above`. A part that names nobody is for those in `about`."""
    _limit(text)
    runs = [
        run for clause in re.split("[;\n]", tidy(text)) for run in _runs(clause.strip(), about, encounter)
    ]
    _limit_changes(sum(len(names) * len(_parts(changes)) for names, changes in runs))
    return [
        effect
        for names, changes in runs
        for effect in read_changes(changes, names, encounter, ascending=ascending)
    ]


def _runs(clause: str, about: list[str], encounter: Encounter) -> list[tuple[list[str], str]]:
    """Each name or group in a clause, with the changes that are for it."""
    if not clause:
        return []
    head, colon, rest = clause.partition(":")
    named = bool(colon) and (head in encounter.combatants or not (_LABEL.search(head) or _is_a_line(clause)))
    runs: list[tuple[list[str], list[str]]] = [(pick_many(head, encounter) if named else about, [])]
    pieces = (rest if named else clause).split(",")
    while pieces:
        rest = ",".join(pieces).strip()
        # Straight after its subject, a line may have a name of its own: "Wolf: fangs: on hit: prone".
        if not (_is_a_line(rest) or (named and not runs[-1][1] and _line(rest, encounter))):
            names, pieces[0] = _subject(pieces[0], encounter)
            runs += [(names, [])] if names else []
            rest = ",".join(pieces).strip()
        if line := _line(rest, encounter):
            runs[-1][1].append(line)
            del pieces[: line.count(",") + 1]
        else:
            # In a ruling this is harm done, where in /referee set it is a monster's stat.
            runs[-1][1].append(re.sub(r"(?i)^\s*(?:damage|dmg):? (\S+)", r"\1 damage", pieces.pop(0)))
    return [(names, ",".join(parts)) for names, parts in runs if parts]


def _is_a_line(text: str) -> bool:
    return begins_a_line(_VERB.sub("", text))


def _line(text: str, encounter: Encounter | None = None) -> str | None:
    """The line of an ability that the text begins with, with any `add` or `drop` before it."""
    head = text.partition(":")[0]
    if encounter and ":" in text and any(fold(head) == fold(name) for name in encounter.combatants):
        return None
    found = line_at(text, len(text) - len(_VERB.sub("", text)))
    return text[: found[1]] if found else None


def _subject(part: str, encounter: Encounter) -> tuple[list[str], str]:
    """Whom a part begins by naming, as in `Gnoll 2: prone` or `Gnoll 2 takes 3 damage`, and the rest."""
    head, colon, rest = part.partition(":")
    if colon and not _LABEL.search(head):
        return pick_many(head, encounter), rest
    known = {fold(name) for name in encounter.combatants}
    known |= {fold(who.kind) + "s" for who in encounter.combatants.values()}
    words = re.sub(r"(?i)^\s*(?:and )?(?:the |all )?", "", part).split()
    for length in range(min(len(words) - 1, 6), 0, -1):
        if fold(start := " ".join(words[:length])) in known:
            return pick_many(start, encounter), " ".join(words[length:])
    return [], part


def _limit(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise Malformed(f"That is over {MAX_TEXT} characters. Make the changes in two goes.")


def _limit_changes(count: int) -> None:
    if count > MAX_CHANGES:
        raise Malformed(
            f"That comes to {count} changes, and {MAX_CHANGES} is the most. Make them in several goes."
        )


def _pieces(clause: str) -> Iterator[str]:
    """The clause cut at its commas, but for those within an ability's line, or among the results of one save."""
    pieces = [" ".join(piece.split()).rstrip(".") for piece in re.split(COMMA, clause)]
    while pieces:
        line = _line(", ".join(pieces))
        length = len(re.split(COMMA, line)) if line else _under_one_save(pieces[: MAX_RESULTS + 1])
        yield ", ".join(pieces[:length])
        del pieces[:length]


def _under_one_save(pieces: list[str]) -> int:
    """How many of the first pieces go together, as in `save vs poison or 1d6 damage, prone`."""
    for length in range(len(pieces), 1, -1):
        has_a_save = _SAVE_FIRST.match(pieces[0]) or _SAVE_LAST.fullmatch(pieces[length - 1])
        if has_a_save and _ability(", ".join(pieces[:length])):
            return length
    return 1


def _parts(text: str) -> list[str]:
    """One for each change, with a save after what it is against."""
    parts: list[str] = []
    for typed in (piece for clause in re.split("[;\n]", tidy(text)) for piece in _pieces(clause)):
        whole = re.match(r"(?i)(?:alias|as|notes?)\b", typed) or _line(typed) or _ability(typed)
        for part in filter(None, [typed] if whole else re.split("(?i)(?:^| )and ", typed)):
            part = part if whole else " ".join(re.sub(r"(?i)\((saves? [^()]*)\)", r" \1", part).split())
            if parts and re.fullmatch(r"(?i)saves? .* (?:half|negates)", part):
                parts[-1] += f" {part}"
            elif not whole and (found := re.fullmatch(r"(?i)(saves? [a-z. ]+?) or (.+)", part)):
                if re.search(r"(?i)\b(?:die|dies|dead|damage)\b", found[2]):
                    read_ruled(part)  # refuses it, with the words that it cannot read
                parts.append(f"{found[2]} {found[1]}")
            else:
                parts.append(part)
    return parts


def read_changes(
    text: str, names: list[str], encounter: Encounter, die: Die | None = None, *, ascending: bool = False
) -> list[Effect]:
    """`die` rolls what is added to a sheet's numbers, as in `max hp +1d6`. The effects hold the result."""
    _limit(text)
    parts = _parts(text)
    _limit_changes(len(names) * len(parts))
    who = tuple(names)
    found: list[Effect] = []
    stats: list[str] = []
    lines: list[str] = []
    listing_spells = drawing = False
    for typed in parts:
        if _line(typed):
            verb = "drop" if re.match("(?i)drop|lose|remove|(?:is |are )?no longer", typed) else "add"
            lines.append(f"{verb} {_VERB.sub('', typed)}")
            continue
        # In “spells: light, sleep”, nobody falls asleep.
        if listing_spells and vocabulary.key(typed) in vocabulary.SPELLS:
            stats.append(typed)
            continue
        listing_spells |= is_about_spells(typed) or bool(re.match(r"(?i)(?:add )?(?:spells?|spent)\b", typed))
        typed = re.sub(r"(?i)^(?:(?:is|are|be|becomes?|falls?|knocked) (?!back\b))+", "", typed)
        typed = re.sub(r"(?i)^an? (?=bystander|non|combatant)", "", typed)
        typed = re.sub(r"(?i)^(side|distance|position|alias) ?[:=] ?", r"\1 ", typed)
        part = typed.casefold()
        if check := read_morale_check(part, who):
            found.append(check)
        elif ability := _ability(typed):
            found.append(effects.Invoke(who, ability))
        elif places := read_place(part, who, encounter):
            found += places
        elif stats and _draws_what_is_not_carried(part, who, encounter):
            stats.append(typed)
            drawing = True
        elif more := _hit_points(part, who, encounter) or _standing(typed, who, encounter):
            found.append(more)
        else:
            stats.append(_stat(typed, ascending))
    if stats or lines:
        found[:0] = _edits(
            "; ".join([", ".join(stats), *lines]), names, encounter, die, Notation(encounter.rules, ascending)
        )
    if drawing:
        sheets = {each.who: each.sheet for each in found if isinstance(each, effects.Rewrite)}
        found += [
            effects.Place((name,), hand=arm)
            for name in names
            if name in sheets
            for arm in sheets[name].weapons[:1]
        ]
    if not found:
        raise Malformed("Say what changes.", _EXAMPLES)
    check_ends(found, encounter)
    return found


def _draws_what_is_not_carried(part: str, who: tuple[str, ...], encounter: Encounter) -> bool:
    """In `buy sling, wield sling`, the weapon is there only once the sheet is edited."""
    if found := re.fullmatch(r"(?:draws?|wields?) (.+)", part):
        try:
            pick_arm(found[1], encounter.combatants[who[0]], encounter)
        except Malformed:
            return True
    return False


def _ability(text: str) -> Ability | None:
    """The words as an ability, if they say more than one of the plain effects can."""
    try:
        ability = read_ruled(re.sub(r"(?i)(?<!for)(?<=[a-z]) (?=[0-9]+ (?:round|turn)s?\b)", " for ", text))
    except Refusal:
        return None
    # The plain effects have no bonus to a save, and a save only halves their damage.
    save = ability.save
    if save and (save.bonus or len(ability.what) > 1):
        return ability
    for result in ability.what if len(ability.what) == 1 else ():
        if isinstance(result, Damage):
            return ability if result.type or result.each_round or (save and not save.halves) else None
        if isinstance(result, Inflict):
            fixed = (result.lasting.rounds + result.lasting.turns or "0").isdecimal()
            return None if fixed and not (result.lasting.per_level or result.lasting.for_good) else ability
        if isinstance(result, Modify):
            return ability if save or result.lasting != Lasting() else None
        return ability if save or isinstance(result, Drain | Sap | Ruin | Dispel | Images | Lift) else None
    return None


def _stat(typed: str, ascending: bool) -> str:
    """In the words that a sheet is edited with."""
    if re.fullmatch(r"(?i)ac ?\+[0-9]+|[+-][0-9]+ (?:to )?ac", typed):
        raise Ambiguous(
            f"“{clip(typed)}” could make the armour better or worse. Give the new class.", ["AC 3"]
        )
    # A change has no room for a remark on how it was read, so a doubtful one is asked about.
    found = re.fullmatch(r"(?i)(?:ac|armou?r class)(?:[ :=]|to)*(-?[0-9]{1,2})", typed)
    if ascending and found and (number := int(found[1])) < LEAST_ASCENDING:
        raise Ambiguous(
            f"AC goes up at this table, where no armour is 10. Descending AC {number} is AC {MIRROR - number} here. "
            "Which do you mean?",
            [f"AC {MIRROR - number}", f"AC {number} ascending"],
        )
    if fold(typed) in _DEAD:
        return "hp 0"
    if found := re.fullmatch(r"(not |no longer )?(?:a )?non ?combatants?", fold(typed)):
        return "combatant" if found[1] else "traits: non-combatant"  # it makes a hireling of nobody
    typed = re.sub(r"(?i)^(?:drops|loses) ", "drop ", re.sub(r"(?i)^(?:gains|gets|picks up) ", "add ", typed))
    return re.sub(r"(?i)^deals (\S+)(?: damage)?$", r"damage \1", typed)


def _hit_points(part: str, who: tuple[str, ...], encounter: Encounter) -> Effect | None:
    hurts = [
        rf"(?:takes? |suffers? )?{_AMOUNT} (?:points? of )?(?:[a-z]+ )?(?:damage|dmg){_SAVE}",
        rf"(?:takes?|loses?) {_AMOUNT}(?: ?hp)?{_SAVE}",
        rf"-{_AMOUNT} ?hp{_SAVE}",
        rf"hp ?-(?![0-9]+ ?[/(]){_AMOUNT}{_SAVE}",
    ]
    if any(encounter.combatants[name].sheet.calling for name in who):
        hurts.append(rf"(?:damage|dmg) {_AMOUNT}{_SAVE}")
    for pattern in hurts:
        if found := re.fullmatch(pattern, part):
            save = read_save(found["save"]) if found["save"] else None
            return effects.Hurt(who, read_amount(found["dice"]), save)
    if found := re.fullmatch(r"(?:heals?|healed|regains?) (.+?)(?: ?hp)?|\+(\S+) ?hp|hp ?\+ ?(\S+)", part):
        return effects.Mend(who, read_amount(found[1] or found[2] or found[3]))
    if found := re.fullmatch(r"saves? (?:vs\.? |against )?([a-z ]+?)(?: (?:at )?([+-][0-9]{1,2}))?", part):
        return effects.CallSave(who, read_save(found[1]), int(found[2] or 0))
    part = re.sub(r"^((?:next |to )?(?:attack|hit|save)s?|next damage) ([+-][0-9]+)$", r"\2 \1", part)
    if found := re.fullmatch(
        r"([+-][0-9]{1,2}) (?:bonus |penalty )?(?:to |on )?(?:the )?(?:next )?(attack|hit|damage|save)s?(?: rolls?)?",
        part,
    ):
        roll: RollKind = "damage" if found[2] == "damage" else "save" if found[2] == "save" else "attack"
        return effects.Boost(who, roll, int(found[1]))
    return None


def _standing(typed: str, who: tuple[str, ...], encounter: Encounter) -> Effect | None:
    """A position on a foe, an alias, the weapon in hand, and conditions."""
    part, first = typed.casefold(), encounter.combatants[who[0]]
    if found := re.fullmatch(r"(flank|behind)(?:ing|s)? (.+)", part):
        foe = pick_one(found[2], encounter, other_side(first.side))
        if any(encounter.combatants[name].side == encounter.combatants[foe].side for name in who):
            raise Malformed(f"{foe} is on the same side. Name an opponent, or say “rear”.")
        return effects.Place(who, vantage=("flank" if found[1] == "flank" else "behind", foe))
    if found := re.fullmatch(r"(?i)(?:alias|as) \"?(.+?)\"?", typed):
        return effects.Place(who, alias=clean_name(found[1]))
    if found := re.fullmatch(r"(?:holding|holds|draws?|wields?) (.+)", part):
        return effects.Place(who, hand=pick_arm(found[1], first, encounter)[0])
    if fold(part) in ("awake", "wakes", "wakes up", "stands", "stands up"):
        return effects.Relieve(who, "prone" if part.startswith("stand") else "asleep")
    if found := re.fullmatch(r"(?:not|no longer) (?:an? (?=bystander))?(.+)", part):
        condition = read_condition(found[1])
        if condition in CONDITIONS or any(condition in encounter.combatants[name].conditions for name in who):
            return effects.Relieve(who, condition)
    found = re.fullmatch(
        rf"(?P<marked>condition:? )?(?P<name>[^\W\d][^0-9]{{0,39}}?){_DURATION}{_SAVE}", part
    )
    if found and part != "dead":
        condition = read_condition(found["name"])
        if condition in CONDITIONS or found["marked"] or found["count"] or _is_mark(found["name"], encounter):
            rounds = (
                int(found["count"]) * (TURN if found["unit"] == "turn" else 1) if found["count"] else None
            )
            if rounds is not None and not 1 <= rounds <= MAX_ROUNDS:
                raise Malformed(
                    f"A duration is from 1 to {MAX_ROUNDS:,} rounds. Leave it out for one that lasts."
                )
            if condition in FLAGS:
                raise Malformed(f"Being {condition} has no duration. Give just “{condition}”.")
            return effects.Afflict(
                who, condition, rounds, read_save(found["save"]) if found["save"] else None
            )
    return None


def _is_mark(word: str, encounter: Encounter) -> bool:
    if not _MARK.fullmatch(word) or word in _DEAD or LABEL.fullmatch(word) or _LABEL.search(word):
        return False
    read = read_fields(word, ruleset(encounter.rules).weapons)
    return bool(read.unread) or any(item.unsure for item in read.of("spell"))


def _edits(
    text: str, names: list[str], encounter: Encounter, die: Die | None, notation: Notation
) -> list[Effect]:
    """One rewriting of each sheet that changes, the receivers of gifts among them, and any levels gained."""
    sheets: dict[str, Sheet] = {name: encounter.combatants[name].saved() for name in names}
    advancing = []
    for name in names:
        try:
            edit = read_edit(sheets[name], text, ruleset(encounter.rules).weapons, die, notation)
        except Malformed as error:
            raise Malformed(error.message, error.choices or _EXAMPLES) from None
        if edit.sheet.name != sheets[name].name:
            raise Malformed(
                "This cannot change a name. In a fight, give an alias: “alias Hooded man”. "
                "Between fights, /character edit renames a character."
            )
        sheets[name] = edit.sheet
        advancing += [name] * edit.level_up
        for gift in edit.gifts:
            to = pick(gift.to, encounter.combatants, "combatant")
            sheets[to] = gift.receive(sheets.get(to) or encounter.combatants[to].saved())
    found = [_rewrite(name, encounter.combatants[name].saved(), sheet) for name, sheet in sheets.items()]
    if advancing:
        return [*(each for each in found if each.stats), effects.LevelUp(tuple(advancing))]
    return [*found]


def _rewrite(name: str, before: Sheet, after: Sheet) -> effects.Rewrite:
    return effects.Rewrite(name, after, changed_stats(before, after), was=before)
