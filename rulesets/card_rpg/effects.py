"""Powers that last: how they begin, what they keep off, and how they end."""

from collections.abc import Callable
from typing import Any

from pydantic import Field

from rulesets.card_rpg.hands import remove_statuses
from rulesets.card_rpg.numbers import Seen, View
from rulesets.card_rpg.skills import folded
from rulesets.card_rpg.state import Character, Effect, Play
from rulesets.engine import Choice, Choices, Line, Model, Reason, Refusal, action
from rulesets.engine.amounts import Amount


def begin(play: Play, card: str, by: Character, on: Character | None, **fields: Any) -> None:
    effect = Effect(id=play.new_id(), card=card, by=by.id, on=on.id if on else None, **fields)
    play.game.state.effects.append(effect)
    play.say("effect", f"{effect.text}.", about=[by, *([on] if on else [])], tone="good")


def end(play: Play, effect: Effect, why: str = "") -> None:
    game = play.game
    game.state.effects.remove(effect)
    about = [game.characters[key] for key in (effect.by, effect.on) if key in game.characters]
    caster, bearer = game.characters[effect.by], game.characters.get(effect.on or "")
    text = why or f"{caster.name}’s {effect.card} ends."
    if effect.role == "form" and remove_statuses(game.state, caster, ["injury"]):
        text += " Turning back heals every injury."
    if effect.role == "possession" and bearer:
        remove_statuses(game.state, bearer, ["possession"])
        text += f" {caster.name} wakes up."
    play.say("effect-end", text, about=about)


def end_all(play: Play, which: Callable[[Effect], bool]) -> None:
    for effect in [one for one in play.game.state.effects if which(one)]:
        end(play, effect)


def ward_against(play: Play, character: Character, affliction: str | None) -> str | None:
    """The name of the card that keeps this affliction off, if one does."""
    for effect in play.game.state.effects:
        covered = character.with_party if effect.role == "aura" else effect.on == character.id
        if covered and affliction in effect.wards:
            return effect.card
    return next((held.name for held in character.data.hand if affliction in held.face.wards), None)


class Dismiss(Model):
    effect: Line = Field("", description="Its id or its card's name; by default the latest.")


def _own_effects(view: View, actor: Seen) -> Choices:
    return {"effect": [Choice(e.id, e.text) for e in view.state.effects if e.by == actor.id]}


def _nothing_to_dismiss(view: View, actor: Seen) -> Reason:
    return None if _own_effects(view, actor)["effect"] else f"{actor.name} has no power at work."


@action("dismiss", "End a power", when=_nothing_to_dismiss, choices=_own_effects)
def dismiss(play: Play, actor: Character, params: Dismiss) -> None:
    wanted = folded(params.effect)
    for effect in reversed(play.game.state.effects):
        if effect.by == actor.id and wanted in ("", effect.id, folded(effect.card)):
            end(play, effect)
            return
    raise Refusal(f"{actor.name} has no such power at work.", field="effect")


class Minutes(Model):
    minutes: Amount = Field(10, ge=1, le=100_000, description="Of story time.")


def _nothing_is_timed(view: View, actor: None) -> Reason:
    timed = any(effect.lasts == "minutes" for effect in view.state.effects)
    return None if timed else "No power is counting minutes."


@action("pass-time", "Let time pass", who="gm", when=_nothing_is_timed)
def pass_time(play: Play, params: Minutes) -> None:
    passed = "A minute passes." if params.minutes == 1 else f"{params.minutes} minutes pass."
    play.say("time", passed, tone="quiet")
    for effect in play.game.state.effects:
        effect.minutes = max(0, effect.minutes - params.minutes)
    end_all(play, lambda effect: effect.lasts == "minutes" and not effect.minutes)
