"""The order of a fight, and attacks."""

from pydantic import Field

from rulesets.d20_adventure import hits, numbers
from rulesets.d20_adventure.checks import attempt, defeated, others
from rulesets.d20_adventure.numbers import Character, Play, Seen, View
from rulesets.d20_adventure.sheet import Modifier
from rulesets.d20_adventure.weapons import SIDES, Item, category_named, find
from rulesets.engine import (
    Choice,
    Choices,
    Forbidden,
    Initiative,
    Model,
    Reason,
    Refusal,
    action,
    against_rules,
    out_of_turn,
    turns,
)

ACTED = "action"


def initiative(play: Play, character: Character) -> Initiative:
    """The best Fighting first, characters before foes, and automatic hitters last."""
    if numbers.hits_automatically(character):
        return Initiative(rank=(0, 0, 0))
    return Initiative(rank=(1, -character.data.fighting, int(not character.npc)))


def cannot_act(view: View, actor: Seen) -> Reason:
    spent = view.fight.spent.get(actor.id) if view.fight else None
    if spent is None:
        return defeated(view, actor) or turns.why_not_their_turn(view, actor)
    # Someone who drops while their turn is open still gets their blow in.
    return out_of_turn(f"{actor.name} has already acted this turn.") if spent else None


def aim(play: Play, actor: Character, target_id: str) -> Character:
    target = play.character(target_id)
    if target is actor:
        play.check(against_rules("Choose somebody else as the target."), actor)
    if numbers.status_of(target) == "defeated":
        play.check(against_rules(f"{target.name} is already defeated."), target)
    return target


class Attack(Model):
    target: str
    weapon: str | None = Field(None, description="Its id or name, or a category such as “war”.")
    modifier: Modifier = 0
    proof: bool = Field(False, description="The GM says that the target's armor is proof.")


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
    return cannot_act(view, actor) if others(view, actor)["target"] else "Nobody else is here."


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
    hit, rolls, detail = True, [], "It hits without rolling."
    if not numbers.hits_automatically(actor):
        challenge = numbers.challenge_between(actor, target)
        number = numbers.number_to_reach(actor.data, "fighting", params.modifier, challenge)
        tried = attempt(play, actor, "Attack", number)
        hit, rolls, detail = tried.success, [tried.roll], tried.detail
    play.say(
        "attack",
        f"{actor.name} {'hits' if hit else 'misses'} {target.name}.",
        about=[actor, target],
        rolls=rolls,
        detail=f"{weapon.name}. {detail}",
        tone="" if not hit else "good" if target.is_foe else "bad",
        data={"hit": hit},
    )
    if hit:
        hits.land(play, actor, target, weapon.name, weapon.damage).proof = params.proof
