"""Who may attack whom, and the action that does it."""

from functools import lru_cache
from typing import Any

from pydantic import Field

from rulesets.engine import turns, unaimed
from rulesets.engine.actions import Choice, Choices, Reason, action
from rulesets.engine.fields import Model
from rulesets.engine.game import AnyCharacter
from rulesets.engine.game_files import changing
from rulesets.engine.game_files.evaluating import work_out
from rulesets.engine.game_files.rulebook import Rulebook, book_of, is_for
from rulesets.engine.game_files.strikes import BARE, resolver
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Refusal, against_rules, out_of_turn
from rulesets.engine.thing import Thing, Use
from rulesets.engine.thing_rules import Edge, Using
from rulesets.engine.things import UseThing, use_thing
from rulesets.engine.views import AnyCharacterView, AnyView


def cannot_act(view: AnyView, actor: AnyCharacterView) -> Reason:
    if actor.unfinished:
        return f"{actor.name} is still being made."
    if actor.down:
        return against_rules(f"{actor.name} is {actor.health}.")
    return turns.why_not_their_turn(view, actor)


def _has_attacked(view: AnyView, actor: AnyCharacterView) -> Reason:
    rules = book_of(view).file.turns
    made = view.fight.spent.get(actor.id, []).count("attack") if view.fight else 0
    if rules and made >= max(1, work_out(rules.attacks, actor.numbers()[1].scope)):
        return out_of_turn(f"{actor.name} has attacked this turn.")
    return None


def _goes_with_earlier(spent: list[str], using: Using) -> bool:
    """As a bite goes with claws."""
    begun = any(one.startswith("with ") for one in spent)
    return using.use.together and begun and f"with {using.thing.id}" not in spent


def cannot_use(view: AnyView, using: Using) -> Reason:
    actor = using.actor
    spent = view.fight.spent.get(actor.id, []) if view.fight else []
    free = using.use.quick or not using.use.is_hostile or _goes_with_earlier(spent, using)
    return cannot_act(view, actor) or (None if free else _has_attacked(view, actor))


def pay(play: AnyPlay, using: Using) -> None:
    if using.use.is_hostile and not using.use.quick:
        turns.spend(play, using.actor, "attack")
    if using.use.together:
        turns.spend(play, using.actor, f"with {using.thing.id}")


def bare_ways(book: Rulebook, character: Any) -> list[Thing]:
    """A stand-in for a weapon, for each way that they can attack with none."""
    ways = (one for one in book.file.attacks.items() if is_for(one[1], character))
    return [_bare(key, way.label, character.data.own_damage) for key, way in ways]


@lru_cache(maxsize=256)
def _bare(way: str, label: str, damage: str) -> Thing:
    return Thing(name=label, use=Use(attack=way, damage=damage)).model_copy(update={"id": BARE})


class Attack(Model):
    target: str | None = Field(None, description="Only a sheet alone needs none.")
    weapon: str | None = Field(None, description="A thing. By default the first that is ready.")
    way: str | None = Field(None, description="One of the game’s attacks, made with no weapon.")
    modifier: int = Field(0, ge=-100, le=100, description="For the situation.")
    edge: Edge | None = Field(None, title="Advantage")


def targets(view: AnyView, actor: AnyCharacterView) -> list[AnyCharacterView]:
    """The other side first, and those still standing before the fallen."""
    if view.solo:
        return []
    fighting = view.fight.order if view.fight else view.characters
    others = (one for one in view.characters.values() if one.id != actor.id and one.id in fighting)
    able = (one for one in others if not (one.absent or one.defeated))
    return sorted(able, key=lambda one: (not one.opposes(actor), one.down))


def weapons(character: Any) -> list[Thing]:
    return [one for one in character.things if one.use and one.use.attack and one.equipped]


def _attack_choices(view: AnyView, actor: AnyCharacterView) -> Choices:
    ways = book_of(view).file.attacks
    return {
        "target": [Choice(one.id, one.name) for one in targets(view, actor)],
        "weapon": [Choice(one.id, one.name) for one in weapons(actor)],
        "way": [Choice(key, one.label) for key, one in ways.items() if is_for(one, actor)],
    }


def _cannot_attack(view: AnyView, actor: AnyCharacterView) -> Reason:
    if not any(is_for(one, actor) for one in book_of(view).file.attacks.values()):
        return f"{actor.name} has no way to attack."
    others = (one for one in view.characters.values() if not (one.absent or one.defeated))
    if not view.solo and all(one.id == actor.id for one in others):
        return "There is nobody to attack."
    return cannot_act(view, actor) or _has_attacked(view, actor)


@action("attack", "Attack", when=_cannot_attack, choices=_attack_choices)
def attack(play: AnyPlay, actor: AnyCharacter, params: Attack) -> None:
    book, target = book_of(play), unaimed.target_of(play, params.target)
    if target is actor:
        raise Refusal("Choose somebody else to attack.", field="target")
    ready = (one.id for one in weapons(actor) if one.uses is None and not params.way)
    if weapon := params.weapon or next(ready, None):
        picks = params.model_dump(include={"target", "modifier", "edge"})
        use_thing.apply(play, actor, UseThing(thing=weapon, **picks))
        return
    ways = {one.use.attack: one for one in bare_ways(book, actor) if one.use}
    labels = {key: one.name for key, one in ways.items()}
    way = ways[changing.key_of("attack", params.way or next(iter(ways)), labels, "way")]
    turns.spend(play, actor, "attack")
    resolver(book)(
        play, Using(actor, way, params.modifier, params.edge), [target] if target else []
    )
    play.revealed = play.revealed or actor.hidden
