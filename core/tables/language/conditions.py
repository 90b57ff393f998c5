"""What a row of the conditions does, in words."""

from core.model.ability import Ability
from core.tables.conditions import ConditionRow, RollChange
from core.tables.language.write import modifier_phrase, write_body
from core.tables.notation import PLAIN, Notation

_ACTS = {
    "always": "",
    "never": "does not act",
    "only to move": "can only move, withdraw or flee",
    "in odd rounds": "acts only in odd rounds",
    "on a save": "acts only in a round in which it saves against spells",
}


def describe_condition(row: ConditionRow, notation: Notation = PLAIN) -> str:
    facts = (
        row.serves and "fights for whoever caused it, while that one is up",
        "has left the fight" if row.gone else row.out and ("else is down" if row.serves else "is down"),
        row.uncounted and "is not counted for morale or experience",
        row.helpless and "is hit without a roll",
        row.helpless_in_1981 and "is struck without a roll under the tables of 1981",
        row.unseen and "cannot be targeted",
        row.disengages and "leaves its melee",
        row.aloft and "can be struck only by fliers, and by those whom it has engaged",
        _ACTS[row.acts],
        row.flees and "flees, whatever its order",
        row.holds_on and "makes no attacks",
        row.strikes_twice and "attacks twice",
        row.double_damage and "its blows do double damage",
        row.extra_damage and f"its blows do {row.extra_damage} more, and count as magic",
        row.defence and write_body(Ability(defence=row.defence)),
        row.ac_in_melee is not None and f"at worst AC {notation.ac(row.ac_in_melee)} in melee",
        row.ac_against_shots is not None and f"at worst AC {notation.ac(row.ac_against_shots)} against shots",
        *map(_change, row.changes),
        row.prone and "easier to hit in plate on 2d6",
        row.blind and "meets no gaze",
        row.silent and "cannot cast",
        row.no_healing and "no spell or potion heals it",
        row.stays and "stays on the sheet unless it has a duration",
        row.ends_with_source and "ends when whoever caused it is down",
        row.ends_on_attacking and "ends when it attacks",
        row.ends_on_changing_side and "ends if it changes sides",
    )
    text = "; ".join(fact for fact in facts if fact) or "goes on fleeing unless ordered otherwise"
    return text[:1].upper() + text[1:]


def _change(change: RollChange) -> str:
    by = f" by the {change.by}" if change.by else ""
    return modifier_phrase(change.roll, change.amount) + by + (" on a d20" if change.d20_only else "")
