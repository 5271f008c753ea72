"""Taking something off the screens."""

from typing import Literal

from pydantic import Field

from rulesets.engine import GM_ONLY, Event, Model
from rulesets.engine.play import AnyPlay
from sheets.adventures.running import hazards
from sheets.adventures.running.acting import do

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
