"""The table's own words, among the rules' in the log."""

from pydantic import Field

from rulesets.engine.actions import action
from rulesets.engine.fields import Model, Text
from rulesets.engine.play import AnyPlay


class Passage(Model):
    text: Text = Field(min_length=1, title="The story", examples=["We swore to find the bell."])


@action("story", "Add a line of story")
def story(play: AnyPlay, params: Passage) -> None:
    play.say("story", params.text, detail=f"Told by {play.seat.name}.")
