"""Reads the values of one draft into a group."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from core.common.english import is_creature, singular
from core.common.errors import Malformed
from core.common.names import MAX_NAME, clean_name, clip
from core.dice import parse
from core.model.ability import Ability
from core.model.creatures import HitDice, Trait
from core.model.sheet import MAX_COMBATANTS
from core.model.weapons import Arm, Armoury
from core.reading.brackets import split, unbracket
from core.reading.character.magic import find_magic_item
from core.reading.distance import read_distance
from core.reading.labelled.scanner import Field
from core.reading.monster_words import WORDS
from core.reading.powers import NOTHING, is_line, once_each, read_powers, split_powers
from core.reading.prose.mentions import Mention, Place, as_damage
from core.reading.statblock import numbers
from core.reading.statblock.attacks import Routine, read_routine
from core.reading.statblock.counts import read_count
from core.reading.statblock.extras import (
    find_ammunition,
    find_carried,
    how_many,
    read_item,
    take_placing,
)
from core.reading.statblock.group import MAX_CARRIED, MAX_HIT_DICE, MAX_SUPPLY, Group
from core.reading.statblock.names import Draft
from core.reading.statblock.scanner import SPELL_LEVEL
from core.reading.statblock.shares import Share, share_out
from core.reading.vocabulary import SPELLS, find_spell, key
from core.tables.abilities import make_power
from core.tables.bestiary import find_monster
from core.tables.notation import Notation

T = TypeVar("T")

_LIST = re.compile(r"[,;]| and | & ")
# Basic Fantasy's marks on the armour class of a monster that ordinary weapons do not harm.
_PROOF = {
    "‡": make_power("magic"),
    "(m)": make_power("magic"),
    "†": make_power("silver"),
    "(s)": make_power("silver"),
}
_TRAITS: tuple[Trait, ...] = ("undead", "humanoid", "evil", "flying", "lycanthrope")
_MENTIONS: dict[str, Place] = {
    "power": "special",
    "paragraph": "paragraph",
    "sentence": "sentence",
    "shared": "shared",
}


def _spell_list(text: str) -> list[str]:
    """The name of a spell may have an "and" in it."""
    pieces = split(SPELL_LEVEL.sub(",", text), re.compile("[,;]"))
    return [each for piece in pieces for each in ([piece] if key(piece) in SPELLS else split(piece, _LIST))]


class Builder:
    def __init__(self, draft: Draft, weapons: Armoury, ascending: bool | None, notation: Notation) -> None:
        self._weapons = weapons
        self._fields: defaultdict[str, list[Field]] = defaultdict(list)
        self._remarks: list[str] = []
        self._ascending = False
        self._pace: numbers.Pace = "turn"
        self._beside_hd = ""  # hit points
        self._routine = Routine()
        self.unread = list(draft.unread)
        for field in draft.fields:
            self._file(field)
        self.group = Group(draft.name, draft.count)
        self._remarks += self._all("remark")
        armour = partial(self._armour, ascending, notation)
        lesser = (armour, self._move, self._dex, self._morale, self._thac0, self._saves)
        vital = (self._hit_dice, self._hit_points, self._gear, self._attacks, self._powers, self._distance)
        for step in (*lesser, *vital):
            try:
                step()
            except Malformed as refusal:
                # A number past a limit can be mended by whoever typed it, but not in a book.
                if step in vital and not self._fields["block"]:
                    raise
                self._remarks.append(f"left out: {refusal.message.rstrip('.')}")
        self._own_magic()
        self._placing()
        self._identity()
        self.groups = self._parts(ascending, notation)
        # Treasure and the like are passed over, but a sentence that ran into one may matter.
        passed = (field.value for field in self._fields["other"])
        self.unread += [value for value in passed if len(re.findall(r"[a-z]{3,}", unbracket(value)[0])) > 4]

    def _parts(self, ascending: bool | None, notation: Notation) -> list[Group]:
        """The group whole, or parted by what is said of only some of it."""
        shares = [each for each in self._fields["share"] if isinstance(each, Share)]
        kept = [each for each in shares if each.fields][:MAX_CARRIED]
        built = [
            Builder(Draft(fields=list(each.fields)), self._weapons, ascending, notation) for each in kept
        ]
        said = [(share, each.group) for share, each in zip(kept, built, strict=True)]
        parts, unfit = share_out(self.group, said) if said else ([self.group], [])
        self.unread += [each.value for each in shares if each in unfit or each not in kept]
        self.unread += [piece for each in built for piece in each.unread]
        return parts

    def _file(self, field: Field) -> None:
        if field.misprint:
            self._remarks.append(f"{field.label} {clip(field.misprint)} taken as {clip(field.value)}".strip())
        if field.kind == "scores" and (dex := re.search(r"(?i)d:? ?([0-9]+)", field.value)):
            self._file(Field("dex", dex[1], "D"))
        if field.topic == "resistance" and field.value and not NOTHING.fullmatch(field.value):
            field = Field("power", f"magic resistance {field.value}")
        if field.kind not in ("gear", "special"):
            self._fields[field.kind].append(field)
            return
        pieces = split(field.value, _LIST) if field.kind == "gear" else split_powers(field.value)
        for piece in pieces:
            if field.kind == "special" and is_line(piece):
                self._file(Field("power", piece))
                continue
            rest, placing = take_placing(piece) if field.kind == "gear" else (piece, [])
            magic = field.kind == "gear" and not find_carried(rest, self._weapons) and find_magic_item(rest)
            item = Field("item", rest) if magic else read_item(unbracket(rest)[0], self._weapons)
            for extra in [*placing, *([item] if item else [])]:
                self._file(extra)
            if item or not rest or NOTHING.fullmatch(rest):
                continue
            if field.kind == "gear":
                self.unread.append(rest)
            else:
                self._file(Field("power", rest))

    def _one(self, kind: str) -> str:
        """The first value of a kind. Any other that differs is left unread."""
        fields = self._fields[kind]
        self.unread += [f"{f.label or kind} {f.value}" for f in fields[1:] if f.value != fields[0].value]
        return fields[0].value if fields else ""

    def _all(self, kind: str) -> list[str]:
        values = list(dict.fromkeys(field.value for field in self._fields[kind]))
        if len(values) > MAX_CARRIED and kind not in ("paragraph", "sentence", "shared"):
            raise Malformed(
                f"One monster lists over {MAX_CARRIED} weapons or powers. Keep those that matter."
            )
        self.unread += values[MAX_CARRIED:]
        return values[:MAX_CARRIED]

    def _read(self, kind: str, reader: Callable[[str], T | None]) -> T | None:
        """The first value of a kind, as read. One that cannot be read is left unread."""
        value = reader(self._one(kind))
        if value is None:
            self._pass_over(kind)
        return value

    def _remarked(self, kind: str, reader: Callable[[str], tuple[int, str] | None]) -> int | None:
        value, remark = self._read(kind, reader) or (None, "")
        self._remarks.append(remark)
        return value

    def _pass_over(self, kind: str) -> None:
        self.unread += [f"{field.label} {field.value}".strip() for field in self._fields[kind][:1]]

    def _armour(self, ascending: bool | None, notation: Notation) -> None:
        text, stated = self._one("ac"), self._one("aac")
        ac = numbers.read_ac(text, False if stated else ascending, notation) or numbers.read_ac(
            stated, True, notation, stated=True
        )
        if ac is None:
            self._pass_over("ac")
            return
        self._ascending = ac.ascending or ac.doubtful
        # At a table of ascending AC, “60' (20')” is still the 1981 way to give a turn's move and a round's.
        both = notation.ascending and re.match(r"([0-9]{1,4})\D{0,6}\(([0-9]{1,4})", self._one("move"))
        if self._ascending and not (both and int(both[1]) == 3 * int(both[2])):
            self._pace = "either"
        self._remarks.append(ac.remark)
        if not ac.ascending and not re.fullmatch(r"(?i)[-+]?[0-9]* ?(?:\[.{1,8}\]|desc\w*)?[ *†‡]*", text):
            self._remarks.append(f"AC {clip(text)} taken as {notation.ac(ac.descending)}")
        powers = tuple(power for mark, power in _PROOF.items() if mark in text.lower() and self._ascending)
        self.group = replace(self.group, ac=ac.descending, doubtful_ac=ac.doubtful, powers=powers)

    def _hit_dice(self) -> None:
        text = self._one("hd")
        tough = self._read("hd", numbers.read_hd)
        if tough is None:
            tough = numbers.Toughness()
            if (level := self._one("level").partition(" ")[0] or text.lstrip("FCTMUEDH ")).isdecimal():
                hd = HitDice(numbers.within(level, 0, MAX_HIT_DICE, "Level") or 0.5)
                tough = numbers.Toughness(hd, remark=f"level {level} taken as HD {hd}")
        self._remarks.append(tough.remark)
        self._beside_hd = tough.hp
        self.group = replace(self.group, hd=tough.hd, hd_most=tough.most, stars=min(text.count("*"), 9))

    def _hit_points(self) -> None:
        listed = self._one("hp") or self._beside_hd
        hp, hp_dice = numbers.read_hp(listed, self.group.count)
        if hp and re.search(r"(?i)[0-9] ?[x×]" + "|/| of " * (len(hp) == 1), listed):
            self._remarks.append(f"hp {clip(listed)} taken as {clip(', '.join(map(str, hp)))}")
        if not hp and not hp_dice:
            self._pass_over("hp")
        self.group = replace(self.group, hp=hp, hp_dice=hp_dice)

    def _move(self) -> None:
        # Two games give it by the round: one is known by its groups, the other by "Save As" with a high AC.
        saves_as = any(re.search(r"(?i)\bas\b", each.label) for each in self._fields["save"])
        high = self._ascending or not re.match(r"-?[0-9](?![0-9])", self._one("ac"))
        by_the_round = (saves_as and high and self._fields["ac"]) or "group" in self._topics()
        pace: numbers.Pace = "round" if by_the_round else self._pace
        flying = "".join(f", fly {each.value}" for each in self._fields["other"] if each.topic == "flight")
        flight = numbers.read_flight(self._one("move") + flying, pace)
        self._fields["flag"] += [Field("flag", "flying")] * bool(flight)
        move = self._remarked(
            "move", lambda text: max(filter(None, (flight, numbers.read_move(text, pace))), default=None)
        )
        self.group = replace(self.group, move=move)

    def _morale(self) -> None:
        self.group = replace(self.group, morale=self._remarked("morale", numbers.read_morale))

    def _dex(self) -> None:
        self.group = replace(self.group, dex=self._read("dex", numbers.read_dex) or ())

    def _thac0(self) -> None:
        self.group = replace(self.group, thac0=self._read("thac0", numbers.read_thac0))

    def _saves(self) -> None:
        self.group = replace(self.group, saves=self._read("save", numbers.read_saves) or {})

    def _topics(self) -> set[str]:
        """Those of the fields that are passed over."""
        return {each.topic for each in self._fields["other"]}

    def _gear(self) -> None:
        arms: list[Arm] = []
        supplies: Counter[str] = Counter()
        for text in self._all("weapon"):
            if arm := find_carried(text, self._weapons):
                weapon = self._weapons[arm.kind]
                count = 1 if "handed" in text.lower() else how_many(text)[0] or 1
                if weapon.flask:
                    supplies[weapon.ammo or weapon.name] += count
                else:
                    arms += [arm] * numbers.within(str(count), 1, MAX_CARRIED, "A weapon count of")
        for supply, count in filter(None, map(find_ammunition, self._all("supply"))):
            supplies[supply] += count
        items: Counter[str] = Counter()
        for name, count in filter(None, map(find_magic_item, self._all("item"))):
            items[name] += count
        spells: list[str] = []
        for text in self._all("spells"):
            for spell in _spell_list(text.lower())[: 2 * MAX_CARRIED]:
                times = re.search(r" ?\(?[x×] ?([1-9])\)?$| \(([1-9])\)$", spell)
                count, name = (int(times[1] or times[2]), spell[: times.start()]) if times else (1, spell)
                spells += [] if NOTHING.fullmatch(spell) else [find_spell(name) or clip(name, 40)] * count
        if max(len(arms), len(spells)) > MAX_CARRIED:
            raise Malformed(f"One monster has over {MAX_CARRIED} weapons or spells. Keep those that matter.")
        self.group = replace(
            self.group,
            weapons=tuple(arms),
            supplies={k: numbers.within(str(n), 0, MAX_SUPPLY, "A supply of") for k, n in supplies.items()},
            spells=tuple(spells),
            items=dict(items),
            armour=self._one("armour") or None,
        )

    def _attacks(self) -> None:
        attacks, damage = self._one("attacks"), self._one("damage")
        unlabelled = self._all("blow") + self._all("strike")
        if damage or re.search("[0-9]d[0-9]", attacks):
            self.unread += unlabelled
        elif attacks:
            damage = ", ".join(unlabelled)
        elif len(unlabelled) == 1 and " " not in unlabelled[0]:
            damage = unlabelled[0]
        else:
            attacks = ", ".join(unlabelled)
        if self.group.hd and (each := re.match(r"(?i)1 (?:([a-z]+) )?per head", attacks)):
            attacks = f"{max(int(self.group.hd.dice), 1)} {each[1] or 'bite'}{attacks[each.end() :]}"
            self._remarks.append("one head for each hit die")
        self._routine = routine = read_routine(attacks, damage, self._weapons)
        arms = [arm for arm in dict.fromkeys(routine.arms) if arm not in self.group.weapons]
        flasks = {
            self._weapons[arm.kind].ammo or arm.kind: 1 for arm in arms if self._weapons[arm.kind].flask
        }
        self._remarks += routine.remarks
        if self.group.hd_most and re.match(rf"{self.group.hd}(?:-| to ){self.group.hd_most} ", attacks):
            self._remarks.append(f"HD taken as {self.group.hd}, to go with its attacks")
            self.group = replace(self.group, hd_most=None)
        self.unread += routine.unread
        self.group = replace(
            self.group,
            attacks=routine.attacks,
            counted_attacks=routine.counted,
            by_weapon=routine.by_weapon,
            weapons=(*(arm for arm in arms if not self._weapons[arm.kind].flask), *self.group.weapons),
            weapon_damages=routine.weapon_damages,
            weapon_bonus=routine.weapon_bonus,
            supplies=flasks | self.group.supplies,
        )

    def _powers(self) -> None:
        mentions = [Mention(text, place) for kind, place in _MENTIONS.items() for text in self._all(kind)]
        riders = [as_damage(each, mentions) for each in self._routine.powers]
        read = read_powers([*riders, *mentions], self.group.name, self.group.attacks or ())
        self._fields["flag"] += [Field("flag", "undead")] * read.undead
        # The mark on the armour class says what "immune to normal weapons" leaves open.
        marked = any(each.harmed_only_by == "silver" for each in self.group.powers)
        stated = [
            each
            for each in read.powers
            if not (marked and each.harmed_only_by == "magic" and "magic" not in each.text.lower())
        ]
        self.unread += read.unread
        self.group = replace(
            self.group,
            powers=once_each([*self.group.powers, *map(self._as_its_spell, stated)]),
            random_spells=read.spells,
            whole_entry=self.group.attacks is not None and self._is_a_whole_entry(),
        )

    def _is_a_whole_entry(self) -> bool:
        """A book of monsters says how many appear, and describes them. An adventure's stat line does not."""
        appearing = bool(self._topics() & {"appearing", "group"})
        described = any(self._fields[kind] for kind in ("paragraph", "sentence", "shared", "unread"))
        described = described or any(each.endswith(".") for each in self.unread)
        return self.group.is_whole and appearing and described

    def _as_its_spell(self, power: Ability) -> Ability:
        """A line with the name of one of its spells says what that spell does."""
        if power.source != "spell" and (power.when != "action" or power.source != "own"):
            return power
        name = SPELLS.get(key(power.name), power.name)
        return replace(power, name=name, source="spell") if name in self.group.spells else power

    def _own_magic(self) -> None:
        """A monster has any spell or item for which it has a line."""
        spells, items = list(self.group.spells), dict(self.group.items)
        for power in self.group.powers:
            if power.source == "spell" and power.name not in spells:
                spells.append(power.name)
            elif power.source == "item":
                items.setdefault(power.name, power.charges or 1)
        self.unread = [text for text in self.unread if text.lower() not in items]
        self.group = replace(self.group, spells=tuple(spells), items=items)

    def _distance(self) -> None:
        if far := self._one("distance"):
            feet = read_distance(far)
            rolled = feet if "d" in feet else None
            self.group = replace(
                self.group, distance=None if rolled else parse(feet).most, distance_dice=rolled
            )

    def _placing(self) -> None:
        flags = self._all("flag") + ["lycanthrope"] * bool(re.search(r"(?i)(?:^|, )were", self.group.name))
        alias = self._one("alias").strip('" ')
        self.group = replace(
            self.group,
            asleep="asleep" in flags,
            rear=True if "rear" in flags else False if "front" in flags else None,
            end="both" if "both ends" in flags else "behind" if "behind" in flags else None,
            bystander="bystander" in flags,
            company="company" in flags,
            above="above" in flags,
            mounted="mounted" in flags,
            hidden="hidden" in flags,
            shield="shield" in flags,
            bareheaded="bareheaded" in flags,
            traits=tuple(trait for trait in _TRAITS if trait in flags),
            no_person="no person" in flags,
            classed=bool(self._fields["level"]),
            alias=clean_name(alias) if alias else None,
        )

    def _identity(self) -> None:
        count = self.group.count
        if count is None and (count := read_count(unbracket(self._one("count"))[0])) is None:
            self._pass_over("count")
        if count is None and len(self.group.hp) > 1:
            count = len(self.group.hp)
            self._remarks.append(f"{count} of them, by the list of hit points")
        if isinstance(count, str):
            numbers.read_dice(count, MAX_COMBATANTS, "A count of")
        elif count is not None:
            numbers.within(str(count), 1, MAX_COMBATANTS, "A count of")
        name = self.group.name
        person, _, description = name.partition(", ")
        if (
            description
            and "(" not in person
            and (len(name) > MAX_NAME or WORDS["of_a_person"].search(description))
        ):
            name = person
            self.unread.append(description)
        if name:
            name = clean_name(
                name
                if count == 1 or (self._fields["block"] and not (count or is_creature(name)))
                else singular(name[:200], surely_plural=count is not None)
            )
        self.group = replace(
            self.group,
            name=name,
            count=count,
            like=self._like(name),
            remarks=tuple(filter(None, self._remarks)),
        )

    def _like(self, name: str) -> str | None:
        """A bare `as a wolf` gives numbers only to a monster that lacks them."""
        if self.group.is_whole or find_monster(name):
            self._pass_over("as")
            return self._one("like") or None
        return self._one("like") or self._one("as") or None
