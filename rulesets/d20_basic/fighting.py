"""Initiative, attacks and moves."""

from functools import partial

from pydantic import Field

from rulesets.d20_basic import health, numbers
from rulesets.d20_basic.budget import no_major_action, no_minor_action
from rulesets.d20_basic.checks import Modifier, nobody_to_face, others, roll_d20
from rulesets.d20_basic.edges import OFF_BALANCE, EdgeParam
from rulesets.d20_basic.equipment import Ability
from rulesets.d20_basic.numbers import Character, Play, Seen, View, Weapon, status_of
from rulesets.d20_basic.sheet import Sheet
from rulesets.engine import (
    Choice,
    Choices,
    Initiative,
    Model,
    Reason,
    Refusal,
    Roll,
    Sum,
    action,
    against_rules,
    turns,
    unaimed,
)
from rulesets.engine.things import Edge, UseThing, Verdict, add_critical, inflict, named, use_thing


def initiative(play: Play, character: Character) -> Initiative:
    bonus = numbers.initiative_bonus(character.data, character.held)
    roll = play.roll(character, "d20", "Initiative", bonus, naturals=False)
    play.say("initiative", character.name, about=[character], rolls=[roll], tone="quiet")
    return Initiative(rank=numbers.initiative_rank(character.data, roll.total), shown=roll.total)


class Attack(Model):
    target: unaimed.Target = None
    weapon: str | None = Field(None, description="An item’s id, kind or name, or “unarmed”.")
    ability: Ability | None = Field(None, description="For a grace weapon; the better by default.")
    modifier: Modifier = 0
    edge: EdgeParam = None


def _chosen_weapon(play: Play, actor: Character, params: Attack) -> Weapon:
    sheet = actor.data
    wanted = params.weapon or numbers.ready_weapons(sheet)[0].id
    if wanted.casefold() in (numbers.UNARMED, "bare hands"):
        return numbers.unarmed(sheet, actor.held)
    item = next((one for one in sheet.equipped if one.id == wanted), None)
    item = item or next((one for one in sheet.equipped if one.answers_to(wanted)), None)
    item = item or sheet.find(wanted)
    if item is None or not item.does.damage:
        raise Refusal(f"{actor.name} has no such weapon.", field="weapon")
    if not item.equipped:
        play.check(against_rules(f"{item.label} is not in hand. Switch to it first."), actor)
    if params.ability and params.ability not in item.does.abilities:
        play.check(against_rules(f"{item.label} does not use {params.ability.upper()}."), actor)
    return numbers.as_weapon(sheet, item, params.ability, actor.held)


def spend_ammunition(sheet: Sheet) -> bool:
    ammunition = next((item for item in sheet.items if item.kind == "ammunition"), None)
    if ammunition:
        sheet.use_up(ammunition)
    return ammunition is not None


def _cannot_attack(view: View, actor: Seen) -> Reason:
    return nobody_to_face(view, actor) or no_major_action(view, actor)


def _attack_choices(view: View, actor: Seen) -> Choices:
    things = [one for one in actor.held if one.use and one.use.attack and one.equipped]
    weapons = numbers.ready_weapons(actor.numbers()[0])
    return {
        **others(view, actor),
        "weapon": [Choice(one.id, one.name) for each in (weapons, things) for one in each],
    }


def roll_attack(
    play: Play, actor: Character, target: Character, name: str, bonus: Sum, edge: Edge | None
) -> Verdict:
    options, defense = play.game.options, numbers.defense(target.data, target.held).total
    roll = roll_d20(play, actor, "Attack", bonus, edge)
    hit = numbers.attack_hits(roll.natural, bonus.total, defense, options.ties_hit)
    critical = options.critical_hits and roll.natural == 20
    fight = play.game.fight
    fumble = options.fumbles and roll.natural == 1 and fight is not None and actor.id in fight.order
    detail = f"{name} against Defense {defense}."
    if roll.natural in (1, 20):
        house = "a critical hit" if critical else "a fumble" if fumble else ""
        detail += f" A natural {roll.natural}{f': {house} (house rule)' if house else ''}."
    stumble = partial(inflict, play, actor, OFF_BALANCE.as_thing(), until=actor) if fumble else None
    return Verdict(hit, [roll], detail, critical, stumble)


def _thing_meant(actor: Character, weapon: str | None) -> str | None:
    """A thing that attacks can be named as a weapon, and is the default in place of bare hands."""
    sheet = actor.data
    attacks = [one for one in actor.held if one.use and one.use.attack]
    if weapon:
        thing = named(attacks, weapon)
        item = sheet.find(weapon)
        if item and item.does.damage and not (thing and thing.id == weapon != item.id):
            return None
    elif (sheet.fixed and sheet.fixed.damage) or any(one.does.damage for one in sheet.equipped):
        thing = None
    else:
        thing = next((one for one in attacks if one.equipped and one.uses is None), None)
    return thing.id if thing else None


def _roll_damage(play: Play, actor: Character, weapon: Weapon, critical: bool) -> Roll:
    damage = play.roll(actor, weapon.damage, "Damage", weapon.extra)
    if critical:
        add_critical(play, actor, damage, weapon.damage)
    damage.total = max(0, damage.total)
    return damage


def _attack_nobody(play: Play, actor: Character, weapon: Weapon, roll: Roll) -> None:
    critical = play.game.options.critical_hits and roll.natural == 20
    natural = f"A natural {roll.natural}." if roll.natural in (1, 20) else ""
    rolls = [roll, _roll_damage(play, actor, weapon, critical)]
    unaimed.tell(play, actor, f"attacks with {weapon.name}", rolls, natural)


@action("attack", "Attack", when=_cannot_attack, choices=_attack_choices)
def attack(play: Play, actor: Character, params: Attack) -> None:
    if thing := _thing_meant(actor, params.weapon):
        aim = params.model_dump(include={"target", "modifier", "edge"})
        use_thing.apply(play, actor, UseThing(thing=thing, **aim))
        return
    target = unaimed.target_of(play, params.target)
    if target is actor:
        play.check(against_rules("Choose somebody else to attack."), actor)
    if target and status_of(target) == "dead":
        play.check(against_rules(f"{target.name} is already dead."), target)
    weapon = _chosen_weapon(play, actor, params)
    if weapon.ranged and not spend_ammunition(actor.data):
        play.check(against_rules(f"{actor.name} has no ammunition."), actor)
    turns.spend(play, actor, "major")

    bonus = weapon.bonus.plus("situation", params.modifier)
    if target is None:
        _attack_nobody(play, actor, weapon, roll_d20(play, actor, "Attack", bonus, params.edge))
        return
    verdict = roll_attack(play, actor, target, weapon.name, bonus, params.edge)
    both, rolls, detail = [actor, target], verdict.rolls, verdict.detail
    if not verdict.success:
        text = f"{actor.name} misses {target.name}."
        play.say("attack", text, about=both, rolls=rolls, detail=detail, data={"hit": False})
        if verdict.then:
            verdict.then()
        return
    damage = _roll_damage(play, actor, weapon, verdict.critical)
    amount = damage.total
    verb = "lands a critical hit on" if verdict.critical else "hits"
    play.say(
        "attack",
        f"{actor.name} {verb} {target.name} for {amount} damage.",
        about=both,
        rolls=[*rolls, damage],
        detail=detail,
        tone="good" if target.is_foe else "bad",
        data={"hit": True, "damage": amount},
    )
    # The players cannot be told of a hidden attacker, but they do see the wound.
    play.revealed = play.revealed or actor.hidden
    health.wound(play, target, amount, say=actor.hidden and amount > 0)


def _cannot_move(view: View, actor: Seen) -> Reason:
    return no_minor_action(view, actor) if view.fight else "There is no fight."


@action("move", "Move", when=_cannot_move)
def move(play: Play, actor: Character) -> None:
    turns.spend(play, actor, "minor")
    play.say("move", f"{actor.name} moves up to 30 ft.", about=[actor], tone="quiet")
