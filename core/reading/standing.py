"""Reads standing orders: `stay in the rear and sling; prefer casters; flee below 2 hp`."""

import re
from dataclasses import replace

from core.common.errors import Malformed
from core.common.names import MAX_NAME, clip, fold, matches, pick, the_one
from core.common.text import tidy
from core.engine.abilities.repertoire import items_of
from core.engine.actions import turning
from core.engine.field import opponents
from core.engine.ruleset import ruleset
from core.model.encounter import Combatant, Encounter
from core.model.orders import Standing
from core.model.sheet import MAX_DISTANCE, Sheet
from core.model.weapons import Arm
from core.reading.arms import find_arm
from core.reading.orders import (
    limited,
    means_to_use,
    meant,
    pick_arm,
    pick_means,
    pick_spell,
    singulars,
)
from core.reading.targets import describe, pick_friend
from core.tables.abilities import ammunition, item_lines, spell_of
from core.tactics.choosing import FIGHTING, PREFERENCES

_LEAVE = "withdraw|retreat|fall back|flee|run away|run"
_LOW = (
    r"(?:hp )?(?:below|under|less than|<=?|at) ?(?:[0-9]{1,4}|half)(?: ?(?:hp|hit points))?"
    r"(?: or (?:less|fewer|below))?"
)
_DRAW = re.compile(
    r"(?:draw|switch to|change to) (.+?)(?: (?:(?:when|once|if) engaged|(?:when )?in melee)"
    r"| (?:(?:when|if) (?:(?:foes|they) are )?)?(?:within|at) ([0-9]{1,4}) ?(?:ft|feet|')?)?"
)
_CLAUSES = re.compile(r"[,;.&]| and | then | but ")
_PREFER = re.compile(r"(?:prefer|attack|target|shoot(?: at)?|focus on|go for) (.+?)(?: first)?")
_PROTECT = re.compile(r"(?:protect|guard|defend) (.+)")
_BACK = r"(?:the )?(?:rear|back)(?: rank| row)?"
_REAR = re.compile(
    rf"(?:(?:stay|keep|remain|stand) (?:in|at|to) {_BACK}|(?:stay |keep )?(?:in )?(?:the )?rear(?: rank)?)"
    r"(?: (with .+))?"
)
_FROM_THE_REAR = re.compile(rf"(.+) from {_BACK}( with .+)?")
_SHOOT = re.compile(
    r"(?:shoot|fire)(?: arrows| bolts| quarrels| missiles)?|use (?:missiles|a missile weapon)"
)
_WIELD = re.compile(
    r"(?:(?:(?:fight|attack|shoot) )?with |use |wield |shoot |fire )?(.+?)(?:(?<=sling) stones)?"
)
_ANYONE = (
    r"(?:any ?one|any ?body|whoever|(?:any |a )?friends?|(?:any |an )?all(?:y|ies)|the party|every ?one)"
)
_CURE = re.compile(
    rf"(?:cure|heal)(?: {_ANYONE})?(?: who is| who's| is| who falls| who drops| when| if)? ({_LOW})"
)
_CHASE = r"(?:pursue|pursuit|chase|give chase)(?: them| anyone| (?:fleeing )?foes)?"
_LET_GO = re.compile(
    rf"let (?:them|(?:fleeing )?(?:foes|enemies)) (?:go|flee|run)|(?:never|no|do not|don'?t) {_CHASE}"
)
_SPENDING = "cast|use|drink|read"
_SPEND = re.compile(rf"({_SPENDING}) (.+)")
_NOT = "never|no|do not|don'?t"
_TURN = re.compile(rf"(?:({_NOT}) )?(?:use )?turn(?:ing)?(?:(?: the)? undead)?")
_NEVER = re.compile(rf"(?:{_NOT}) (?:(?:{_SPENDING})s? )?(.+)")
_WISHES = (
    *("prefer wounded", "protect me", "stay in the rear and shoot", "draw sword within 30 ft"),
    *("withdraw below 3 hp", "flee below 2 hp", "cure anyone below 3 hp", "let them go", "hold"),
    *("cast sleep", "never breath"),
)
_SETTLES = {
    "draw": "what to draw",
    "draw_within": "when to draw",
    "withdraw_below": "when to withdraw",
    "flee_below": "when to flee",
    "cure_below": "when to cure",
    "weapon": "what to fight with",
    "let_go": "whether to pursue",
}


def read_standing(text: str, who: Combatant, encounter: Encounter) -> Standing:
    """Every clause is kept. Two that cannot both be followed are refused."""
    said = " ".join(tidy(limited(text)).replace("\n", ";").casefold().split())
    said = re.sub(rf"\b(?:if|when) ({_LOW}),? (?:then )?({_LEAVE})\b", r"\2 \1", said)
    for name in (*_everything(who.sheet), *map(str.casefold, encounter.combatants)):
        if _CLAUSES.search(name.strip(",;.&")):  # its own "and" parts nothing
            said = said.replace(name, " ".join(_CLAUSES.sub(" ", name).split()))
    parts = [part for each in _CLAUSES.split(said) if (part := each.strip())]
    reader = _Reader(who, encounter)
    for part in parts or [""]:
        reader.read(re.sub("^(?:- |• )?(?:(?:and|then|but|always|otherwise|else) )?", "", part))
    return reader.finish()


class _Reader:
    """Gathers the clauses, and remembers which of them settled what."""

    def __init__(self, who: Combatant, encounter: Encounter) -> None:
        self.who, self.encounter = who, encounter
        self.weapons = ruleset(encounter.rules).weapons
        self.foes = [foe.name for foe in opponents(encounter, who)]
        self.wishes = Standing()
        self.settled: dict[str, str] = {}
        self.clause = ""
        self.verb = ""  # of the last clause, if a list may follow it, as in "cast sleep, web"
        self.shoots = False

    def read(self, clause: str) -> None:
        self.clause, last, self.verb = clause, self.verb, ""
        if found := _REAR.fullmatch(clause):
            self._settle(rear=True)
            clause = found[1] or ""
            if not clause:
                return
        elif found := _FROM_THE_REAR.fullmatch(clause):
            self._settle(rear=True)
            self.shoots |= clause.startswith(("shoot", "fire"))
            if found[2] and self._weapon(found[2].strip()) and found[1] in ("shoot", "fire"):
                return
            clause = found[1]
            if clause in ("fight", "attack"):
                return
        if not (
            self._conduct(clause)
            or self._weapon(clause)
            or self._choice(clause, last)
            or self._more(last, clause)
        ):
            raise Malformed(f"“{clip(self.clause)}” is not a standing order.", _WISHES)

    def finish(self) -> Standing:
        wishes, who = self.wishes, self.who
        if wishes.withdraw_below and wishes.flee_below and wishes.flee_below >= wishes.withdraw_below:
            raise Malformed(
                f"With “{clip(self.settled['flee_below'])}”, {who.name} flees before "
                f"“{clip(self.settled['withdraw_below'])}” can apply. Flee at fewer hit points, or keep one."
            )
        if wishes.cure_below is not None and not set(_cures(who.sheet)).difference(wishes.never):
            if _cures(who.sheet):
                raise Malformed(f"That asks for cures, and forbids {_cures(who.sheet)[0]}. Keep one.")
            raise Malformed(f"{who.name} has no spell or item that cures a friend. Leave that out.")
        if self.shoots and wishes.weapon and self.weapons[wishes.weapon.kind].melee:
            raise Malformed(f"That says to shoot, and also “{clip(self.settled['weapon'])}”. Keep one.")
        if self.shoots and not wishes.weapon:
            wishes = replace(wishes, weapon=self._missile_weapon())
        # Every foe fits "nearest", so nothing after it would count.
        return replace(
            wishes, prefer=tuple(sorted(dict.fromkeys(wishes.prefer), key=lambda each: each == "nearest"))
        )

    def _settle(self, **values: object) -> None:
        for name, value in values.items():
            if name in self.settled and getattr(self.wishes, name) != value:
                raise Malformed(
                    f"“{clip(self.settled[name])}” and “{clip(self.clause)}” disagree on {_SETTLES[name]}. Keep one."
                )
            self.settled[name] = self.clause
        self.wishes = replace(self.wishes, **values)  # type: ignore[arg-type]

    def _conduct(self, clause: str) -> bool:
        """When to leave, to cure, to hold and to pursue."""
        if found := re.fullmatch(rf"(?:({_LEAVE}) )?(?:when |if )?({_LOW})", clause):
            flee = found[1] in ("flee", "run", "run away")
            self._settle(**{"flee_below" if flee else "withdraw_below": _threshold(found[2], self.who)})
        elif found := _CURE.fullmatch(clause):
            if "half" in found[1]:
                raise Malformed(
                    "Cures go by a number of hit points, not by half.", ["cure anyone below 3 hp"]
                )
            self._settle(cure_below=_threshold(found[1], self.who))
        elif clause in ("hold", "hold back", "stay back", "hold position"):
            self._settle(hold=True)
        elif _LET_GO.fullmatch(clause) or re.fullmatch(_CHASE, clause):
            self._settle(let_go=bool(_LET_GO.fullmatch(clause)))
        else:
            return False
        return True

    def _weapon(self, clause: str) -> bool:
        if found := _DRAW.fullmatch(clause):
            within = min(int(found[2]), MAX_DISTANCE) if found[2] else None
            self._settle(draw=self._arm(found[1]), draw_within=within)
        elif re.match(r"throw\b", clause):
            raise Malformed("Standing orders never throw a flask or a weapon. Leave that out.", _WISHES)
        elif _SHOOT.fullmatch(clause):
            self.shoots = True
        elif (found := _WIELD.fullmatch(clause)) and self._is_a_weapon(found[1], clause):
            self.shoots |= clause.startswith(("shoot ", "fire "))
            self._settle(weapon=self._arm(found[1]))
        else:
            return False
        return True

    def _is_a_weapon(self, words: str, clause: str) -> bool:
        """In "use staff", a staff of healing comes first, and in "shoot pike" a foe does."""
        if re.match(r"(?:\w+ )?with |wield ", clause):
            return True
        if meant(words, _everything(self.who.sheet)) or (
            clause.startswith("shoot") and matches(words, self.foes)
        ):
            return False
        return find_arm(words, self.weapons) is not None

    def _arm(self, words: str) -> Arm:
        arm = pick_arm(words, self.who, self.encounter)[0]
        if arm not in self.who.arms:
            raise Malformed(f"Standing orders cannot draw {arm}. Name a weapon.", map(str, self.who.arms))
        return arm

    def _missile_weapon(self) -> Arm:
        """The one in hand, or else the first."""
        for arm in (self.who.hand, *self.who.arms):
            if arm and not self.weapons[arm.kind].melee:
                return arm
        raise Malformed(f"{self.who.name} has nothing to shoot with. Leave that out.", ["stay in the rear"])

    def _choice(self, clause: str, last_verb: str) -> bool:
        """Whom to attack, and what to spend."""
        if found := _PREFER.fullmatch(clause):
            self._prefer(found[1])
        elif (found := _TURN.fullmatch(clause)) and not meant(clause, _everything(self.who.sheet)):
            turning.check_actor(self.who)
            if last_verb == "never" and clause.startswith("turn"):
                raise Malformed(
                    "After “never”, that may mean either. Say which.", ["use turning", "never turn"]
                )
            self.wishes = _allowing(self.wishes, [turning.TURNING], never=bool(found[1]))
        elif found := _PROTECT.fullmatch(clause):
            self._protect(found[1])
        elif found := re.fullmatch(rf"((?:{_SPENDING}) .+?)(?: when| if)? {_LOW}", clause):
            raise Malformed(
                "A spell or an item is used when it would do most good. Leave out the hit points.", [found[1]]
            )
        elif found := _NEVER.fullmatch(clause) or _SPEND.fullmatch(clause):
            self.verb = "never" if found.re is _NEVER else found[1]
            self.wishes = _with_means(self.wishes, self.verb, found.groups()[-1], self.who)
        else:
            return False
        return True

    def _more(self, verb: str, words: str) -> bool:
        """The next of a list."""
        if verb == "prefer":
            if not (matches(words.removeprefix("the "), self.foes) or describe(words, self.foes)):
                return False
            self._prefer(words)
        elif verb == "protect":
            if not (words == "me" or matches(words, self.encounter.combatants)):
                return False
            self._protect(words)
        elif verb and meant(words, _everything(self.who.sheet)):
            self.wishes, self.verb = _with_means(self.wishes, verb, words, self.who), verb
        else:
            return False
        return True

    def _protect(self, words: str) -> None:
        self.wishes = replace(self.wishes, prefer=(*self.wishes.prefer, self._fighting(words)))
        self.verb = "protect"

    def _fighting(self, friend: str) -> str:
        # Between fights a character may be read alone, and its friend's name is then kept as it is typed.
        if len(self.encounter.combatants) == 1 and not matches(friend, (self.who.name, "me", "myself")):
            return FIGHTING + friend.title()[:MAX_NAME]
        return FIGHTING + pick_friend(friend, self.who, self.encounter)

    def _prefer(self, words: str) -> None:
        self.wishes = replace(self.wishes, prefer=(*self.wishes.prefer, self._preference(words)))
        self.verb = "prefer"

    def _preference(self, words: str) -> str:
        words = words.removeprefix("the ")
        sign = re.sub(" (?:foes?|enemy|enemies|ones?|targets?)$", "", words)
        # Archers may be known by their name, and have put their bows away.
        if (signs := matches(sign, PREFERENCES)) and not (
            signs == ["archers"] and matches(sign.rstrip("s"), self.foes)
        ):
            return signs[0]
        said = describe(words, self.foes)
        if said is None or (said.kind and said.kind in singulars(fold(words))):
            return self._kind(words)
        wanted = [*said.signs, *([self._kind(said.kind)] if said.kind else [])]
        wanted += [self._fighting(said.fighting)] if said.fighting else []
        if len(wanted) > 1:
            raise Malformed(
                f"A preference goes by one thing, and “{clip(words)}” has {len(wanted)}. Give them in order.",
                ["; ".join(f"prefer {each}" for each in wanted)],
            )
        return wanted[0] if wanted else "nearest"

    def _kind(self, words: str) -> str:
        if not self.foes:
            return re.sub("men$", "man", re.sub("lves$", "lf", words))[:MAX_NAME]
        if any(matches(each, self.foes) for each in (words, words.removesuffix("s"))):
            return words[:MAX_NAME]
        singular = next((each for each in sorted(singulars(words)) if matches(each, self.foes)), None)
        return singular or pick(words, (*PREFERENCES, *self.foes), "foe")


def _cures(sheet: Sheet) -> list[str]:
    """What it has, or has after a rest, that heals a friend."""
    lines = [(name, spell_of(sheet, name)) for name in (*sheet.spells, *sheet.spent)]
    lines += [(name, line) for name in items_of(sheet) for line in item_lines(sheet, name)]
    lines += [(line.name, line) for line in sheet.powers if line.source == "own"]
    return [name for name, line in lines if line and line.heals and line.whom.aim == "friend"]


def _everything(sheet: Sheet) -> list[str]:
    return list(dict.fromkeys((*sheet.spells, *sheet.spent, *means_to_use(sheet))))


def _with_means(wishes: Standing, verb: str, words: str, who: Combatant) -> Standing:
    """The wishes, with a spell, a power or an item that is to be used unasked, or never."""
    sheet, everything = who.sheet, _everything(who.sheet)
    sorts = {
        "spells": [*sheet.spells, *sheet.spent],
        "items": [name for name in everything if name in items_of(sheet)],
        "powers": [each.name for each in sheet.powers if each.source == "own" and each.name in everything],
    }
    words = re.sub("^breathes?$", "breath", words)
    unchosen = [each.name for each in sheet.powers if each.source == "own" and each.when != "action"]
    if not meant(words, everything) and words not in sorts and (found := matches(words, unchosen)):
        raise Malformed(
            f"{who.name}'s {found[0]} needs no order, and no order stops it. "
            f"The referee can take it away with /referee set: drop {found[0]}.",
            everything,
        )
    if words in sorts and not sorts[words]:
        raise Malformed(f"{who.name} has no {words} to use. Leave that out.", everything)
    if words in sorts:
        names = sorts[words]
    elif verb == "cast":
        names = [pick_spell(words, who)]
    elif verb != "never" and (meant(words, means_to_use(sheet)) or not meant(words, everything)):
        names = [pick_means(words, who)]
    else:
        what = f"spell, power or item of {who.name}'s"
        names = [the_one(words, meant(words, everything), everything, what)]
    return _allowing(wishes, names, never=verb == "never")


def _allowing(wishes: Standing, names: list[str], *, never: bool) -> Standing:
    if both := set(names).intersection(wishes.spend if never else wishes.never):
        raise Malformed(f"That both allows and forbids {min(both)}. Keep one.")
    if never:
        return replace(wishes, never=tuple(dict.fromkeys((*wishes.never, *names))))
    for name in names:
        if ammunition(name):
            raise Malformed(f"Standing orders do not choose ammunition. Order {name} in the round.")
    return replace(wishes, spend=tuple(dict.fromkeys((*wishes.spend, *names))))


def _threshold(words: str, who: Combatant) -> int:
    """The least hit points at which `who` stays."""
    included = bool(re.search("at |<=| or ", words))
    if number := re.search("[0-9]+", words):
        return int(number[0]) + included
    return (who.sheet.max_hp + 1 + included) // 2
