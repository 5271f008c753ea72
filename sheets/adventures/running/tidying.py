"""Taking something off the screens."""

from typing import Literal

from pydantic import Field

from rulesets.engine import GM_ONLY, Event, Model
from rulesets.engine.exploration import DRAWN
from rulesets.engine.play import AnyPlay
from sheets.adventures import texts
from sheets.adventures.running import hazards
from sheets.adventures.running.acting import TICKED, Doing, do

_WORDS = {"shown": "what was on show", "drawn": "the result", "hazard": "the damage"}


class PuttingAway(Model):
    what: Literal["shown", "drawn", "hazard"] = Field(
        description="What the players see, a rolled row, or damage that waits for its victims."
    )


def put_away(table_id: str, seat_id: str, asked: PuttingAway, *, key: str = "") -> list[Event]:
    def rule(play: AnyPlay) -> None:
        state = play.game.exploration
        if asked.what == "hazard" and state.hazard:
            hazards.finish(play, state.hazard)
        setattr(state, asked.what, None)
        play.say("put-away", f"The GM puts away {_WORDS[asked.what]}.", tone="quiet", to=GM_ONLY)

    return do(table_id, seat_id, "put-away", key, lambda gm: gm.run(rule, only_if_changed=True))


def clear_finished(doing: Doing, play: AnyPlay, text: texts.Text) -> None:
    """The GM has turned to something else, and the log has all that these cards say."""
    state = play.game.exploration
    if state.hazard and hazards.is_spent(play.game, state.hazard):
        state.hazard = None
    if text.id != DRAWN and (row := texts.lookup(doing.table, DRAWN)):
        waiting = {one.id for one in row.read.buttons.values() if one.kind in ("foes", "loot")}
        if waiting <= set(state.of(DRAWN).marked(TICKED)):
            state.drawn = None
    _clear_answers(play)


def clear_for_a_new_place(play: AnyPlay) -> None:
    """Only a roll that somebody has yet to make follows the party."""
    state = play.game.exploration
    state.shown = state.drawn = None
    if state.hazard and not any(
        one.is_open for one in play.game.calls if one.id == state.hazard.call
    ):
        state.hazard = None
    _clear_answers(play)


def _clear_answers(play: AnyPlay) -> None:
    game, hazard = play.game, play.game.exploration.hazard
    game.calls = [one for one in game.calls if one.is_open or (hazard and one.id == hazard.call)]
