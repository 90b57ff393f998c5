"""Does an edit's clauses to a sheet: `buy sling`, `xp +3`, `AC 5`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from core.common.errors import Ambiguous, Illegal, Malformed
from core.common.names import clip, matches
from core.dice.evaluate import Die
from core.engine.advancement import check_advance
from core.model.sheet import Sheet
from core.model.weapons import Arm, Armoury
from core.reading.arms import find_arm
from core.reading.character import book, goods
from core.reading.character.amounts import Step, read_step, roll_amount, take_step, with_gold
from core.reading.character.clauses import GIFT, Clause, priced, read_clauses
from core.reading.character.edit import edit_character
from core.reading.character.fields import Fields
from core.reading.character.noted import items_in_notes
from core.reading.character.quoting import check_length
from core.reading.character.sheets import CharacterReading, finish
from core.tables.notation import PLAIN, Notation
from core.tables.weapons import WEAPONS

MAX_DEEDS = 50
TAKE_UP_NOTES = "convert notes"

_OTHER_PRICE = re.compile(r"(?i) (?:for|at) [0-9]")


@dataclass(frozen=True, slots=True)
class Gift:
    """It has left the giver's sheet. `receive` gives the receiver's with it, or refuses if that is too full."""

    to: str  # as typed
    what: str  # as typed
    receive: Callable[[Sheet], Sheet]


@dataclass(frozen=True, slots=True)
class Edit:
    sheet: Sheet
    notes: tuple[str, ...] = ()  # as in `CharacterReading`, with any dice rolled
    level_up: bool = False  # for the caller to allow, and to apply as `effects.LevelUp`
    gifts: tuple[Gift, ...] = ()  # for the caller to deliver
    rolls: tuple[str, ...] = ()  # those of the notes that tell of dice, for the caller to make public


def read_edit(
    sheet: Sheet, text: str, weapons: Armoury = WEAPONS, die: Die | None = None, notation: Notation = PLAIN
) -> Edit:
    """Deeds are done in their order. All the new values are set together, where the first of them stands."""
    check_length(text)
    clauses = read_clauses(text, sheet, weapons, notation)
    if len(clauses) > MAX_DEEDS:
        raise Malformed(f"That is over {MAX_DEEDS} changes. Make them in several goes.")
    editor = _Editor(sheet, weapons, die, notation)
    for clause in clauses:
        editor.do(clause)
    new = finish(editor.sheet, Fields(), weapons).sheet
    notes = tuple(dict.fromkeys(editor.notes))
    return Edit(new, notes, editor.level_up, tuple(editor.gifts), tuple(editor.rolls))


class _Editor:
    def __init__(self, sheet: Sheet, weapons: Armoury, die: Die | None, notation: Notation) -> None:
        self.sheet, self.weapons, self.die, self.notation = sheet, weapons, die, notation
        self.notes: list[str] = []
        self.rolls: list[str] = []
        self.gifts: list[Gift] = []
        self.level_up = False

    def do(self, clause: Clause) -> None:
        kind, text = clause
        if kind in book.DEEDS:
            self._spells(book.DEEDS[kind], text)
        elif kind == "level up":
            self._level_up()
        elif kind == "raise":
            self._raise()
        elif kind == "convert":
            self._take_up_notes()
        elif kind == "drop thac0":
            self.sheet = replace(self.sheet, thac0=None)
        elif kind == "step" and (step := read_step(text)):
            self._step(step)
        else:
            with_text = {"buy": self._buy, "sell": self._sell, "give": self._give, "wield": self._wield}
            with_text.get(kind, self._set)(text)

    def _take(self, reading: CharacterReading) -> None:
        self.sheet = reading.sheet
        self.notes += reading.notes

    def _set(self, text: str) -> None:
        self._take(edit_character(self.sheet, text, self.weapons, self.notation))

    def _step(self, step: Step) -> None:
        amount, rolls = roll_amount(step.amount, self.die)
        self.rolls += rolls
        self.notes += rolls
        self._take(take_step(self.sheet, step, amount))

    def _take_up_notes(self) -> None:
        if not (noted := items_in_notes(self.sheet, self.weapons, self.notation)):
            raise Illegal(
                f"None of {self.sheet.name}'s notes names a magic item, experience, gold or a spell book."
            )
        self._take(CharacterReading(noted.sheet, noted.remarks))

    def _level_up(self) -> None:
        check_advance(self.sheet)
        if self.level_up:
            raise Illegal("Levels are gained one at a time. Write level up once.")
        self.level_up = True

    def _raise(self) -> None:
        if self.sheet.hp > 0:
            raise Illegal(f"{self.sheet.name} is not dead. For the spell, write memorize raise dead.")
        self._take(CharacterReading(replace(self.sheet, hp=1), (f"{self.sheet.name} lives, with 1 hp.",)))

    def _spells(self, change: Callable[[Sheet, str], Sheet], text: str) -> None:
        if not text:
            raise Malformed("Name the spell, like learn web or memorize sleep.")
        if (spells := book.named_spells(text, self.sheet)) is None:
            raise book.unknown_spell(text)
        level = self.sheet.level
        for spell in spells:  # with the slots of a level that this edit has asked for
            self.sheet = replace(change(replace(self.sheet, level=level + self.level_up), spell), level=level)

    def _trade(self, text: str) -> tuple[goods.Goods, int]:
        what, price = priced(text)
        if not what or _OTHER_PRICE.search(what):
            raise Malformed("Name the thing, and any price in whole gold pieces, like buy sling for 2 gp.")
        things = goods.named_goods(what, self.weapons)
        if things.gold:
            raise Malformed("Put “for” before a price, like buy sling for 2 gp.")
        return things, price

    def _buy(self, text: str) -> None:
        things, price = self._trade(text)
        self._take(goods.gain(with_gold(self.sheet, -price), things, self.weapons, self.notation))

    def _sell(self, text: str) -> None:
        things, price = self._trade(text)
        self._take(goods.lose(with_gold(self.sheet, price), things, self.weapons, self.notation)[0])

    def _give(self, text: str) -> None:
        if not (found := GIFT.fullmatch(text)):
            raise Malformed("Say what is given and to whom, like give dagger to Murray.")
        left, gone = goods.lose(
            self.sheet, goods.named_goods(found[1], self.weapons), self.weapons, self.notation
        )
        self._take(left)
        weapons = self.weapons
        self.gifts.append(Gift(found[2].strip('"“”'), found[1], lambda to: goods.receive(to, gone, weapons)))

    def _wield(self, text: str) -> None:
        arms = {str(arm): arm for arm in self.sheet.weapons}
        text = re.sub(r"(?i)^(?:an?|the|my) ", "", text)
        wanted = find_arm(text, self.weapons)
        found = [name for name, arm in arms.items() if arm == wanted]
        found = (
            found or [name for name, arm in arms.items() if Arm(arm.kind) == wanted] or matches(text, arms)
        )
        if not found:
            raise Malformed(f"{self.sheet.name} carries no “{clip(text)}”. Add it first.", list(arms)[:10])
        if len(found) > 1:
            raise Ambiguous(f"“{clip(text)}” fits more than one weapon. Which do you mean?", found[:10])
        others = list(self.sheet.weapons)
        others.remove(arms[found[0]])
        self.sheet = replace(self.sheet, weapons=(arms[found[0]], *others))
