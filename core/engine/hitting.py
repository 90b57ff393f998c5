"""One attack roll and its damage, for a blow or a shot alike."""

from dataclasses import replace

from core.engine.abilities import powers
from core.engine.conditions import AMOUNT, has_any, has_knack, roll_change, roll_changes, rows_of, warded
from core.engine.defences import Harms, harms_of, lessened, note_futile, note_scars, proof_against
from core.engine.gear import bears_shield
from core.engine.round import Round, Swing
from core.engine.sorts import bonus_against
from core.engine.statuses import update_down
from core.model.ability import MELEE
from core.model.codes import Check, Modifier, Reason, Tag
from core.model.encounter import Combatant
from core.model.events import Attack, Shot
from core.model.status import StatusKind
from core.model.weapons import Arm, Weapon
from core.tables.combat import NEVER, attack_base, damage_dice, melee_2d6, missile_2d6, own_armour_class
from core.tables.conditions import HELPLESS, HELPLESS_IN_1981, PRONE

FLASK_NEEDS = 11


def armour_class(round: Round, who: Combatant, melee: bool, shield: bool = True) -> int:
    sheet = who.sheet
    ac = own_armour_class(sheet, round.rules) if sheet.ac_before_dex else sheet.ac
    if sheet.shield is not None and not (shield and bears_shield(round, who)):
        ac += 1
    return warded(who, ac, melee) if who.statuses or sheet.powers else ac


def ignores_armour(round: Round, weapon: Weapon) -> bool:
    """Under Holmes's tables, a flask needs the same roll against anybody, at any range."""
    return weapon.flask and round.rules.tables == "holmes"


def swing_at(round: Round, swing: Swing, why: Reason, by: int = 0, meant: Combatant | None = None) -> None:
    """Roll it, deal its damage and report it. `meant` is the target that the order named."""
    actor, target, arm = swing.actor, swing.target, swing.arm
    hooks = round.ruleset.hooks_with_parries if round.parries else round.ruleset.hooks
    if arm is not None and (arm.bonus or arm.versus):
        _apply_enchantment(swing, arm)
    if actor.statuses or target.statuses or actor.sheet.powers or target.sheet.powers:
        _apply_statuses(round, swing)
    if hooks.aim is not None:
        hooks.aim(round, swing)
    event = (Attack if swing.melee else Shot)(
        round.number, round.phase, actor.name, target.name, swing.label, why, by
    )
    event.dice = _roll(round, swing)
    if hooks.judge is not None:
        hooks.judge(round, swing)
    if target.statuses and target.images:
        _pick_image(round, swing)
    if swing.hit:
        event.damage_roll, event.damage_dice = _wound(round, swing)
        event.hit, event.damage = swing.hit, swing.damage
    event.ac, event.roll, event.needed = swing.ac, swing.roll, swing.needed
    event.hp = target.hp
    event.modifiers, event.tags, event.checks = swing.modifiers, swing.tags, swing.checks
    if meant is not None and meant is not target:
        event.other = meant.name
    round.events.append(event)
    if swing.hit:
        if target.hp <= 0:
            update_down(round, target)
        elif actor.sheet.powers and swing.melee and not (swing.ability or Tag.IMMUNE in swing.tags):
            powers.on_hit(round, swing)
        if swing.tags and swing.melee and Tag.IMMUNE in swing.tags and not swing.ability:
            note_futile(actor, target, actor.hand)
        if target.sheet.powers and swing.melee:
            powers.on_struck(round, swing)
    if hooks.after is not None:
        hooks.after(round, swing)


def _apply_enchantment(swing: Swing, arm: Arm) -> None:
    if arm.versus:
        swing.arm = arm = replace(arm, bonus=bonus_against(arm, swing.target))
    if arm.bonus:
        swing.modifiers += ((Modifier.MAGIC_WEAPON, arm.bonus),)


def _apply_statuses(round: Round, swing: Swing) -> None:
    actor, target, d20 = swing.actor, swing.target, round.rules.hit == "d20"
    if (actor.statuses or actor.sheet.powers) and not swing.weapon.flask:
        swing.modifiers += roll_changes(actor, "attack", target, d20, MELEE if swing.melee else "")
    if (target.statuses or target.sheet.powers) and not swing.weapon.flask:
        swing.modifiers += roll_changes(target, "be hit", actor, d20)
        swing.modifiers += roll_changes(target, "be struck" if swing.melee else "be shot", actor, d20)
    if actor.statuses and (bonus := actor.take(StatusKind.BONUS, "attack")):
        swing.modifiers += ((Modifier.REFEREE, bonus.amount),)
    if swing.tags and Tag.CHARGE in swing.tags and has_knack(actor, "double damage on a charge"):
        swing.tags += (Tag.DOUBLE,)
    if target.statuses and has_any(
        target, HELPLESS_IN_1981 if swing.melee and round.rules.tables == "1981" else HELPLESS
    ):
        swing.tags += (Tag.AUTOMATIC,)


def _roll(round: Round, swing: Swing) -> tuple[int, ...]:
    actor, weapon = swing.actor, swing.weapon
    dice: tuple[int, ...]
    if round.rules.hit == "d20" or weapon.flask:
        if weapon.flask and ignores_armour(round, weapon):
            needed = FLASK_NEEDS
        else:
            needed = attack_base(actor.sheet, round.rules) - swing.ac
        roll = round.roll(20, actor.name, "attack")
        dice, least, possible = (roll,), 1, True
    else:
        if swing.melee:
            needed = melee_2d6(weapon, swing.ac, swing.target.sheet, has_any(swing.target, PRONE))
        else:
            needed = missile_2d6(weapon, swing.ac, swing.band)
        roll, dice = round.roll_dice("2d6", actor.name, "attack")
        least, possible = 2, needed != NEVER
    if swing.modifiers and possible:
        needed -= sum(map(AMOUNT, swing.modifiers))
    swing.wanted = needed
    if needed < least or (swing.tags and Tag.AUTOMATIC in swing.tags):
        needed = least
    swing.roll, swing.needed, swing.hit = roll, needed, roll >= needed
    return dice


def _pick_image(round: Round, swing: Swing) -> None:
    """A 1 finds the real target; any other face an image, which goes whether or not the roll would hit."""
    images = swing.target.images
    face = round.roll(images + 1, swing.actor.name, "image")
    swing.checks += ((Check.IMAGE, face),)
    if face > 1:
        if (status := swing.target.take(StatusKind.IMAGES)) and images > 1:
            swing.target.put(status._replace(amount=images - 1))
        swing.hit = False
        swing.tags = (*(tag for tag in swing.tags if tag is not Tag.BREAKS), Tag.IMAGE)


def dice_for(round: Round, swing: Swing) -> str:
    return (
        swing.damage_roll
        or (swing.actor.sheet.damage_with(swing.arm) if swing.arm else None)
        or damage_dice(swing.weapon, round.rules.damage)
    )


def _wound(round: Round, swing: Swing) -> tuple[str, tuple[int, ...]]:
    """Gives the damage dice as text, and their faces."""
    actor, target, dice = swing.actor, swing.target, dice_for(round, swing)
    damage, faces = round.roll_dice(dice, actor.name, "damage")
    least = 1 if faces else 0
    if damage < least:
        damage = least
    if swing.arm is not None:
        damage += swing.arm.bonus
    damage += swing.strength
    if (actor.statuses or actor.sheet.powers) and not swing.ability and dice != "0":
        damage += _further_damage(round, swing)
    if damage < least:
        damage = least
    if swing.tags:
        if Tag.IMMUNE in swing.tags:
            return dice, faces
        if Tag.DOUBLE in swing.tags:
            damage *= 2
    swing.damage = _past_defences(swing, damage) if target.sheet.powers or target.statuses else damage
    if (hook := round.ruleset.hooks_with_parries.wound) is not None:
        hook(round, swing)
    if swing.damage:
        target.hp -= swing.damage
        round.hurt.add(target.name)
    return dice, faces


def _further_damage(round: Round, swing: Swing) -> int:
    """What the attacker's conditions, modifiers and powers add. Each goes into the report."""
    who = swing.actor
    once = who.take(StatusKind.BONUS, "damage") if who.statuses else None
    more = roll_change(who, "damage", swing.target, MELEE if swing.melee else "") + (
        once.amount if once else 0
    )
    if more:
        swing.checks += ((Check.DAMAGE_BONUS, more),)
    for row in rows_of(who) if swing.melee and who.statuses else ():
        if row.extra_damage:
            extra, faces = round.roll_dice(row.extra_damage, who.name, Check.EXTRA_DAMAGE)
            swing.checks += tuple((Check.EXTRA_DAMAGE, face) for face in faces)
            more += extra
        if row.double_damage and Tag.DOUBLE not in swing.tags:
            swing.tags += (Tag.DOUBLE,)
    return more


def _past_defences(swing: Swing, damage: int) -> int:
    target, harms = swing.target, _harms(swing)
    ordinary = not (swing.weapon.flask or (swing.ability and swing.weapon.damage_type))
    if ordinary and proof_against(target, swing.actor, harms, armed=swing.arm is not None):
        swing.tags += (Tag.IMMUNE,)
        return 0
    left, tags = lessened(target, damage, harms)
    # A flaming sword burns what fire harms, and only cuts the rest.
    if swing.arm and swing.arm.flaming and (burnt := lessened(target, damage, (*harms, "fire")))[0] >= left:
        (left, tags), harms = burnt, (*harms, "fire")
    swing.tags += tags
    note_scars(target, left, harms)
    return left


def _harms(swing: Swing) -> Harms:
    arm, type = swing.arm, swing.weapon.damage_type
    if swing.ability and swing.ability.source != "own":
        return harms_of(swing.ability, type)
    if type:
        return (type,)
    magic = (arm and arm.is_magic) or (
        swing.checks and any(check is Check.EXTRA_DAMAGE for check, _ in swing.checks)
    )
    if magic or swing.weapon.harms_only:
        return ("weapons", "magic")
    harms = ("weapons",) if swing.melee else ("weapons", "missiles")
    return (*harms, "silver" if arm and arm.silver else "ordinary weapons")
