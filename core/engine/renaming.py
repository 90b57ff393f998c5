"""Gives combatants other names, wherever the fight mentions them."""

from collections.abc import Mapping
from dataclasses import replace

from core.common.errors import Illegal
from core.common.names import clean_name, fold
from core.engine.round import Round
from core.engine.statuses import recount
from core.model.effects import Rename
from core.model.encounter import Combatant
from core.model.events import FORMER_NAME, Change
from core.model.status import Status, StatusKind


def rename(round: Round, effect: Rename) -> None:
    names = {old: clean_name(new) for old, new in effect.names.items() if old in round.who}
    after = {names.get(name, name): who for name, who in round.who.items()}
    if len(set(map(fold, after))) < len(round.who):
        raise Illegal("Two combatants would have the same name. Choose another.")
    kinds = {round.who[old].kind: effect.one_of for old in names}
    for name, who in after.items():
        if who.name in names:
            round.events.append(Change(round.number, round.phase, None, name, FORMER_NAME, who.name))
            who.name, who.kind, who.sheet = name, effect.one_of, replace(who.sheet, name=effect.one_of)
        _follow(who, names, kinds)
    round.who.clear()
    round.who.update(after)
    round.start = {names.get(name, name): at for name, at in round.start.items()}
    round.encounter.questions = tuple(
        replace(each, who=names.get(each.who, each.who), target=names.get(each.target or "", each.target))
        for each in round.encounter.questions
    )
    recount(round)


def _follow(who: Combatant, names: Mapping[str, str], kinds: Mapping[str, str]) -> None:
    def new(name: str) -> str:
        return names.get(name, name)

    def status(old: Status) -> Status:
        called = {StatusKind.GRIPPED: names, StatusKind.FUTILE: kinds}.get(old.kind, {})
        charmer = new(old.type) if old.kind is StatusKind.CONDITION else old.type
        return old._replace(name=called.get(old.name, old.name), type=charmer, source=new(old.source))

    who.engaged = {new(name): since for name, since in who.engaged.items()}
    who.foe, who.leads = who.foe and new(who.foe), tuple(map(new, who.leads))
    who.vantage = who.vantage and (who.vantage[0], new(who.vantage[1]))
    who.statuses = tuple(map(status, who.statuses))
