"""Upgrades the JSON of release 1.0.0, which its exports and its database both hold, to version 2.

Each function takes one value as `json.loads` gives it, and gives the value as version 2 stores it.
"""

from collections import Counter
from typing import Any

from core.common.names import without_number
from core.reading.vocabulary import find_listed_spell
from core.tables.abilities import SCROLL
from core.tables.conditions import OUT, find_condition

Json = Any

MISSHAPEN = (LookupError, TypeError, AttributeError, RecursionError)
"""What these functions raise for JSON that no release wrote."""

REVISION = "1"

_FLASKS = {"holy water": {"harms_only": "undead"}, "flaming oil": {"damage_type": "fire"}}


def record(old: Json) -> Json:
    return old | {"rules": rules(old["rules"]), "entries": [entry(each) for each in old["entries"]]}


def entry(old: Json) -> Json:
    if "revision" in old:
        raise TypeError("a step of a later version is passed off as one of version 1")
    return old | {
        "orders": orders(old.get("orders", {})),
        "effects": [_effect(each) for each in old.get("effects", ())],
        "revision": REVISION if old["kind"] in ("round", "change") else "",
    }


def rules(old: Json) -> Json:
    own = [row | _FLASKS.get(row["name"], {}) for row in old.get("weapons", ())]
    return old | {"weapons": own}


def orders(old: Json) -> Json:
    return {name: _order(each) for name, each in old.items()}


def _order(old: Json) -> Json:
    if old.get("spell"):
        old = old | {"spell": _spell(old["spell"])}
    if ruling := old.get("ruling"):
        return old | {"ruling": ruling | {"effects": [_effect(each) for each in ruling["effects"]]}}
    return old


def standing(old: Json) -> Json:
    """Version 1 had one preference, and one number of hit points at which to withdraw or else to flee."""
    new = old | {"prefer": [old["prefer"]] if old["prefer"] else []}
    if new.pop("flee"):
        return new | {"flee_below": old["withdraw_below"], "withdraw_below": None}
    return new


def _effect(old: Json) -> Json:
    match old["kind"]:
        case "enlist":
            recruits = [
                each | {"sheet": sheet(each["sheet"]), "kind": without_number(each["sheet"]["name"])}
                for each in old["recruits"]
            ]
            return old | {"recruits": recruits}
        case "rewrite":
            return old | {"sheet": sheet(old["sheet"])}
        case "afflict" | "relieve":
            return old | {"condition": condition(old["condition"])}
        case "rules":
            return old | {"rules": rules(old["rules"])}
    return old


def sheet(old: Json) -> Json:
    """Version 1 kept a scroll among the spells, where a rest brought it back."""
    spells = [_spell(name) for name in old["spells"]]
    scrolls = Counter(name for name in spells if name.startswith(SCROLL))
    return old | {
        "powers": [_power(each) for each in old["powers"]],
        "spells": [name for name in spells if name not in scrolls],
        "spent": [_spell(name) for name in old["spent"] if not name.startswith(SCROLL)],
        "items": dict(scrolls),
    }


def condition(old: str) -> str:
    """A mark of version 1 may be another spelling of what is a condition now: `blinded` for `blind`."""
    return find_condition(old) or old


def _spell(old: str) -> str:
    """Version 1 kept a spell that it did not play as it was typed: `fireball` for `fire ball`."""
    name = old.removeprefix(SCROLL)
    return old.removesuffix(name) + (find_listed_spell(name) or name)


def _power(old: Json) -> Json:
    kind, amount = old["kind"], old["amount"]
    victim = {"aim": "victim", "spares": old["spares"]}
    living = victim | {"without": ["undead"]}
    parts: Json = {
        "poison": {
            "when": "hit",
            "whom": living,
            "save": {"against": "poison", "bonus": amount},
            "what": [{"kind": "kill"}],
        },
        "paralysis": {
            "when": "hit",
            "whom": living,
            "save": {"against": "stone", "bonus": amount},
            "what": [{"kind": "condition", "condition": "held", "lasting": {"turns": "2d4"}}],
        },
        "regeneration": {"when": "each round", "what": [{"kind": "healing", "dice": str(amount)}]},
        "silver": {"when": "always", "harmed_only_by": "silver"},
        "magic": {"when": "always", "harmed_only_by": "magic"},
        "touch": {"when": "hit", "whom": victim, "what": [{"kind": "referee"}]},
        "special": {"when": "first action", "what": [{"kind": "referee"}]},
        "note": {"when": "always"},
    }
    return {"name": kind, "text": old["text"], "strike": old["strike"], **parts[kind]}


def encounter(old: Json) -> Json:
    everyone = {name: _combatant(each) for name, each in old["combatants"].items()}
    for who in everyone.values():
        up = (name for name in who["engaged"] if not (who["down"] or everyone[name]["down"]))
        who["engaged"] = {name: who["engaged"][name] for name in up}
    return old | {
        "rules": rules(old["rules"]),
        "timed_by": old["rules"]["order"],
        "combatants": everyone,
    }


def _combatant(old: Json) -> Json:
    new = old | {"sheet": sheet(old["sheet"]), "kind": without_number(old["sheet"]["name"])}
    new["conditions"] = {condition(name): last for name, last in old["conditions"].items()}
    # What was only a mark, such as `petrified`, may put its bearer out of the fight now.
    new["down"] = old["down"] or next((name for name in OUT if name in new["conditions"]), None)
    images, nocked = new.pop("images"), new.pop("nocked")
    # Each is kind, name, round, amount and dice.
    statuses: list[Json] = [["condition", name, last, 0, ""] for name, last in new.pop("conditions").items()]
    statuses += [["bonus", roll, 0, amount, ""] for roll, amount in new.pop("bonuses").items()]
    statuses += [["damage", "burning", due, 0, "2d8"] for due in new.pop("burning")]
    statuses += [[flag, "", 0, 0, ""] for flag in ("shown", "disarmed") if new.pop(flag)]
    statuses += [["images", "", 0, images, ""]] if images else []
    statuses += [["nocked", "", nocked, 0, ""]] if nocked else []
    return new | {"statuses": statuses}
