"""Scenes, nights and adventures, and a character's leaving."""

from pydantic import Field

from rulesets.card_rpg import effects, flow, hands, harm
from rulesets.card_rpg.numbers import View, status_of
from rulesets.card_rpg.rulings import lapse
from rulesets.card_rpg.skills import listed
from rulesets.card_rpg.state import Character, Play
from rulesets.engine import GM_ONLY, Line, Model, Reason, action


class NextScene(Model):
    title: Line = Field("", description="Of the next scene.")


def turn_over(play: Play, *periods: str) -> None:
    """Cards of the GM's own come back, and their statuses end, at a time that each card names."""
    for one in play.game.characters.values():
        sheet, audience = one.data, None if one.numbers_are_open else GM_ONLY
        if back := hands.bring_back(sheet, periods):
            text = f"{one.name} gets {listed(back, 'and')} back."
            play.say("card-back", text, about=[one], tone="good", to=audience)
        over = [c for c in sheet.cards if c.face.kind == "status" and c.face.back in periods]
        for held in over:
            hands.discard(sheet, held)
        passed = [c for c in one.conditions if c.thing and c.thing.rounds]
        one.conditions = [c for c in one.conditions if c not in passed]
        if ended := [*(c.name for c in over), *(c.name for c in passed)]:
            play.say("condition-end", f"{one.name} is rid of {listed(ended, 'and')}.", about=[one])


def _close_scene(play: Play, title: str) -> None:
    game, state = play.game, play.game.state
    for prompt in [one for one in game.prompts if one.kind == flow.RULING]:
        lapse(play, prompt, "The scene ends before the GM has ruled")
    play.say("scene", f"Scene {state.scene}{f', {state.title},' if state.title else ''} ends.")
    game.prompts = [one for one in game.prompts if one.kind not in flow.QUESTIONS]
    before = [(one, status_of(one)) for one in game.characters.values()]
    effects.end_all(play, lambda effect: effect.lasts == "scene")
    for character, was in before:
        character.data.out = False
        harm.announce_recovery(play, character, was)
    turn_over(play, "scene")
    state.scene, state.title = state.scene + 1, title
    state.acted, state.rolls, state.lead = [], {}, None


def _return_cards(play: Play, *, quietly: bool = False) -> None:
    holders = [
        one for one in play.game.characters.values() if one.data.spent and not one.unhired_npc
    ]
    for character in play.game.characters.values():
        hands.bring_back(character.data, ["usual", "scene", "night"])
        character.data.spent = []
    if not quietly:
        play.say("rest", "Every spent card comes back.", about=holders, tone="good")


@action("end-scene", "End the scene", who="gm")
def end_scene(play: Play, params: NextScene) -> None:
    _close_scene(play, params.title)


@action("end-session", "Stop for the night", who="gm")
def end_session(play: Play, params: NextScene) -> None:
    _close_scene(play, params.title)
    play.say("session", "The story stops for the night.")
    turn_over(play, "night")
    if play.game.options.cards_return == "session":
        _return_cards(play)


def _scene_has_begun(play: Play) -> bool:
    game, state = play.game, play.game.state
    return bool(
        state.rolls
        or state.acted
        or any(one.kind in flow.QUESTIONS for one in game.prompts)
        or any(effect.lasts == "scene" for effect in state.effects)
        or any(one.data.out for one in game.characters.values())
    )


def end_night(play: Play) -> None:
    """As `end_session`, less whatever the GM has done already."""
    game = play.game
    if _scene_has_begun(play):
        _close_scene(play, "")
    turn_over(play, "scene", "night")
    any_spent = any(one.data.spent and one.numbers_are_open for one in game.characters.values())
    if game.options.cards_return == "session":
        _return_cards(play, quietly=not any_spent)


@action("end-adventure", "End the adventure", who="gm")
def end_adventure(play: Play, params: NextScene) -> None:
    _close_scene(play, params.title)
    effects.end_all(play, lambda effect: effect.lasts != "dismissed")
    play.say("adventure", "The adventure ends.")
    turn_over(play, "night")
    _return_cards(play)
    play.game.state.scene = 1


def _nobody_has_acted(view: View, actor: None) -> Reason:
    return None if view.state.acted else "Nobody has acted yet."


@action("new-round", "Let everyone act again", who="gm", when=_nobody_has_acted)
def new_round(play: Play) -> None:
    play.game.state.acted = []
    play.say("round", "Everyone may act again.", tone="quiet")


@action("mark-acted", "Mark as having acted", when=flow.cannot_act)
def mark_acted(play: Play, actor: Character) -> None:
    flow.mark_acted(play, actor)
    play.say("turn", f"{actor.name} has acted.", about=[actor], tone="quiet")


def forget(play: Play, leaver: Character) -> None:
    state, key = play.game.state, leaver.id
    effects.end_all(play, lambda effect: key in (effect.by, effect.on))
    flow.close_roll(play, leaver)
    flow.drop_calls_against(play, leaver)
    rulings = [one for one in play.game.prompts if one.kind == flow.RULING]
    flow.drop(play, [one for one in rulings if one.data["by"] == key])
    state.acted = [one for one in state.acted if one != key]
    if state.lead and state.lead.by == key:
        state.lead = None
