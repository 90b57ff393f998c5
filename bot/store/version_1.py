"""Upgrades the bot's own stored values from version 1, as `core.records.version_1` does the core's."""

from core.records import version_1 as core_1
from core.records.version_1 import Json


def snapshot(old: Json) -> Json:
    return old | {
        "encounter": core_1.encounter(old["encounter"]),
        "orders": core_1.orders(old["orders"]),
        "last_orders": core_1.orders(old["last_orders"]),
        "veiled": [(name, core_1.condition(what)) for name, what in old.get("veiled", ())],
        "revision": core_1.REVISION,
    }


def state(old: Json) -> Json:
    return old | {
        "now": snapshot(old["now"]),
        "opening_rules": core_1.rules(old["opening_rules"]),
        "standing": {name: core_1.standing(each) for name, each in old["standing"].items()},
    }


def settings(old: Json) -> Json:
    return old | {"rules": core_1.rules(old["rules"])}


def post(old: Json) -> Json:
    if scene := old.get("scene"):
        figures = [
            each | {"sheet": each["sheet"] and core_1.sheet(each["sheet"])} for each in scene["figures"]
        ]
        return old | {"scene": scene | {"figures": figures}}
    return old
