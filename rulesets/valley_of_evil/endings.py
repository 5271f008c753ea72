"""How a game ends, other than by a Quest."""

from pydantic import Field

from rulesets.engine import Choice, Choices, Model, Refusal, action
from rulesets.valley_of_evil.hands import discard_drawn
from rulesets.valley_of_evil.state import Ending, Play, Side
from rulesets.valley_of_evil.telling import tell
from rulesets.valley_of_evil.turns import lapse_votes, why_not_playing
from rulesets.valley_of_evil.view import View


class Vote(Model):
    agree: bool = Field(True, description="False turns a proposed draw down, or withdraws it.")


def end_if_decided(play: Play) -> bool:
    """The end of the last Evil player decides nothing, and is not announced."""
    state = play.game.state
    living = state.living
    if len(living) == 1:
        end_game(play, living[0].side, f"{living[0].name} is the lone survivor.")
    elif all(one.side == "evil" for one in living):
        end_game(play, "evil", "No Good player is left.")
    else:
        lapse_votes(play)
    return state.ending is not None


def end_game(play: Play, winner: Side | None, reason: str) -> None:
    state = play.game.state
    state.phase, state.active, state.ending = "over", "", Ending(winner=winner, reason=reason)
    state.tally.record(state.players, [one.id for one in state.players if one.side == winner])
    play.game.prompts.clear()
    verdict = f"{winner.title()} wins." if winner else "The game is a draw."
    tell(play, "victory", f"{reason} {verdict}", twist=True)


def _votes(view: View, actor: None) -> Choices:
    agree, play_on = Choice(True, "Agree to a draw"), Choice(False, "Play on")
    if view.seat.id in view.state.for_draw:
        return {"agree": [play_on]}
    return {"agree": [agree, play_on] if view.state.for_draw else [agree]}


@action("agree-draw", "Agree a draw", when=why_not_playing, choices=_votes)
def agree_draw(play: Play, params: Vote) -> None:
    state = play.game.state
    player = state.player(play.seat.id)
    if not params.agree:
        if not state.for_draw:
            raise Refusal("Nobody has proposed a draw.")
        state.for_draw = []
        play.say("draw", f"{player.name} wants to play on.")
        return
    if player.id in state.for_draw:
        raise Refusal("You have agreed to a draw already.")
    play.say("draw", f"{player.name} {'agrees to' if state.for_draw else 'proposes'} a draw.")
    state.for_draw.append(player.id)
    _end_if_agreed(play)


def _end_if_agreed(play: Play) -> None:
    state = play.game.state
    if any(one.id not in state.for_draw for one in state.living):
        return
    # A draw can come in the middle of a step. Cards that were on their way are put away.
    for player in state.living:
        if player.drawn:
            discard_drawn(play, player)
        if card := state.pledges.pop(player.id, None):
            player.hand.append(card)
    if state.offer and not state.offer.accepted:
        state.discards.append(state.offer.card)
    state.offer = None
    end_game(play, None, "The living have agreed to stop.")
