"""The order of a fight, and attacks."""

from typing import Literal, TypeAlias

from pydantic import Field

from rulesets.d20_adventure import hits, numbers
from rulesets.d20_adventure.checks import WithEdge, attempt, defeated, others
from rulesets.d20_adventure.numbers import Character, Play, Seen, View
from rulesets.d20_adventure.sheet import Modifier, RollName
from rulesets.d20_adventure.state import Hit
from rulesets.d20_adventure.weapons import SIDES, CategoryName, Item, category_named, find
from rulesets.engine import (
    Choice,
    Choices,
    Forbidden,
    Initiative,
    Model,
    Reason,
    Refusal,
    Roll,
    action,
    add_up,
    against_rules,
    out_of_turn,
    turns,
    unaimed,
)
from rulesets.engine.routines import deeds
from rulesets.engine.things import Edge, Thing, bonuses

ACTED = "action"
Blow: TypeAlias = Literal["bungle", "miss", "hit", "critical"]


def initiative(play: Play, character: Character) -> Initiative:
    """The best Fighting first, characters before foes, and automatic hitters last."""
    if numbers.hits_automatically(character):
        return Initiative(rank=(0, 0, 0))
    return Initiative(
        rank=(1, -numbers.number_for(character, "fighting").total, int(not character.npc))
    )


def cannot_act(view: View, actor: Seen) -> Reason:
    spent = view.fight.spent.get(actor.id) if view.fight else None
    if spent is None:
        return defeated(view, actor) or turns.why_not_their_turn(view, actor)
    # Someone who drops while their turn is open still gets their blow in.
    return out_of_turn(f"{actor.name} has already acted this turn.") if deeds(spent) else None


def aim(play: Play, actor: Character, target_id: str | None) -> Character | None:
    target = unaimed.target_of(play, target_id)
    if target is actor:
        play.check(against_rules("Choose somebody else as the target."), actor)
    if target and numbers.status_of(target) == "defeated":
        play.check(against_rules(f"{target.name} is already defeated."), target)
    return target


class Attack(Model):
    target: unaimed.Target = None
    weapon: str | None = Field(None, description="Its id or name, or a category such as “war”.")
    modifier: Modifier = 0
    proof: bool = Field(False, description="The GM says that the target's armor is proof.")
    edge: WithEdge = None


def _chosen_weapon(actor: Character, name: str | None) -> Item:
    held = numbers.weapons(actor.data, actor.npc)
    if not name:
        return held[0]
    if found := find(held, name):
        return found
    if category := category_named(name):
        picked_up = Item(name=f"{category.title()} weapon", damage=category)
        return next((one for one in held if one.damage == category), picked_up)
    categories = ", ".join(SIDES)
    raise Refusal(f"{actor.name} has no such weapon. Name one of: {categories}.", field="weapon")


def _cannot_attack(view: View, actor: Seen) -> Reason:
    somebody = view.solo or others(view, actor)["target"]
    return cannot_act(view, actor) if somebody else "Nobody else is here."


def _attack_choices(view: View, actor: Seen) -> Choices:
    held = [Choice(one.id, one.label) for one in numbers.weapons(actor.numbers()[0], actor.npc)]
    any_kind = [Choice(name, f"Any {name} weapon (d{sides})") for name, sides in SIDES.items()]
    return {**others(view, actor), "weapon": held + any_kind}


@action("attack", "Attack", when=_cannot_attack, choices=_attack_choices)
def attack(play: Play, actor: Character, params: Attack) -> None:
    if params.proof and not play.seat.is_gm:
        raise Forbidden("The GM says when armor is proof.", field="proof")
    target, weapon = aim(play, actor, params.target), _chosen_weapon(actor, params.weapon)
    assert weapon.damage is not None
    turns.spend(play, actor, ACTED)
    if target is None:
        rolls = strike_nobody(play, actor, weapon.damage, params.modifier, params.edge)
        unaimed.tell(play, actor, f"attacks with {weapon.name}", rolls)
        return
    blow = strike(play, actor, target, weapon.name, params.modifier, params.edge)
    if blow != "miss":
        wounding(play, actor, target, weapon.name, weapon.damage, blow, proof=params.proof)


def strike(
    play: Play,
    actor: Character,
    target: Character,
    weapon: str,
    modifier: int,
    edge: Edge | None,
    roll: RollName = "fighting",
    thing: Thing | None = None,
) -> Blow:
    """Roll an attack, and tell how it went."""
    options, needed = play.game.options, 0
    hit, face, rolls, detail = True, 0, [], "It hits without rolling."
    if roll != "fighting" or not numbers.hits_automatically(actor):
        challenge = numbers.challenge_between(actor, target)
        number = numbers.number_for(actor, roll, modifier, challenge, purpose="attack", using=thing)
        tried = attempt(play, actor, "Attack", number, edge)
        face, rolls, detail = tried.roll.total, [tried.roll], tried.detail
        hit, needed = numbers.hits(face, number.total, options), number.total
    critical, fumble = face == 20 and options.critical_hits, face == 1 and options.fumbles
    verb = "lands a critical hit on" if critical else "hits" if hit else "misses"
    play.say(
        "attack",
        f"{actor.name} {verb} {target.name}{f' with {weapon}' if thing else ''}.",
        about=[actor, target],
        rolls=rolls,
        detail=detail if thing else f"{weapon}. {detail}",
        tone="" if not hit else "good" if target.is_foe else "bad",
        data={"hit": hit},
    )
    if fumble:
        text = f"{actor.name} fumbles, which by a house rule is a light hit."
        play.say("hazard", text, about=[actor], tone="bad")
        hits.land(play, None, actor, "A fumble", "light")
    if roll == "magic" and not hit and numbers.is_disastrous(face, needed, options):
        return "bungle"
    return "critical" if critical else "hit" if hit else "miss"


def strike_nobody(
    play: Play,
    actor: Character,
    category: CategoryName | None,
    modifier: int,
    edge: Edge | None,
    roll: RollName = "fighting",
    thing: Thing | None = None,
) -> list[Roll]:
    """The damage is rolled even on a miss, since the foe's challenge is not known here."""
    number = numbers.number_for(actor, roll, modifier, purpose="attack", using=thing)
    tried = attempt(play, actor, f"Attack, needs {number.total}+", number, edge).roll
    if category is None:
        return [tried]
    count = "2" if tried.total == 20 and play.game.options.critical_hits else ""
    extra = add_up(bonuses(actor.held, "damage", using=thing))
    damage = play.roll(actor, f"{count}d{SIDES[category]}", "Damage", extra)
    damage.total = max(0, damage.total)
    return [tried, damage]


def wounding(
    play: Play,
    actor: Character,
    target: Character,
    weapon: str,
    category: CategoryName,
    blow: Blow,
    thing: Thing | None = None,
    proof: bool = False,
) -> Hit:
    """The waiting hit of an attack."""
    hit = hits.land(play, actor, target, weapon, category)
    hit.bonuses, hit.critical = bonuses(actor.held, "damage", using=thing), blow == "critical"
    hit.proof = hit.proof or proof
    if (called := play.called_damage(actor, hit.dice, add_up(hit.bonuses).total)) is not None:
        hit.called = hit.dice, called
    return hit
