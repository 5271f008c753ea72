"""Keeping counters and clocks, exploration turns, and the wandering rolls that they call for."""

from typing import Any

from pydantic import Field

from rulesets.engine import ticking
from rulesets.engine.actions import Choice, Choices, Reason, action
from rulesets.engine.clocks import (
    MAX_CLOCKS,
    MAX_COUNT,
    Clock,
    ClockKind,
    ClockView,
    Count,
    Every,
    Pace,
    Size,
    Wandering,
)
from rulesets.engine.events import GM_ONLY
from rulesets.engine.fields import Model, Name
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Forbidden, Malformed, Refusal, Unknown
from rulesets.engine.views import AnyView

USUAL_SIZE = 6
NONE_YET = "There are no counters or clocks."


def clock_named(play: AnyPlay, id_or_name: str) -> Clock:
    for clock in play.game.clocks:
        named = clock.id == id_or_name or clock.name.casefold() == id_or_name.casefold()
        if named and (play.seat.is_gm or not clock.secret):
            return clock
    raise Unknown("There is no such counter or clock.", field="clock")


def _check(play: AnyPlay, clock: Clock) -> None:
    others = (one for one in play.game.clocks if one is not clock)
    if any(one.name.casefold() == clock.name.casefold() for one in others):
        raise Refusal(f"There is already one called {clock.name}.", field="name")
    if clock.size and clock.value > clock.size:
        raise Malformed(
            f"It has {clock.size} steps, so it cannot stand at {clock.value}.", field="value"
        )
    if clock.ticks == "round" and not ticking.has_rounds(play.ruleset):
        raise Malformed(f"{play.ruleset.name} has no rounds.", field="ticks")


class NewClock(Model):
    name: Name = Field(examples=["Torches", "The ritual"])
    kind: ClockKind | None = Field(None, description="By default a clock, if it has a size.")
    value: Count = Field(0, title="Stands at")
    size: Size | None = Field(None, title="Steps", description="Of a clock.")
    secret: bool = False
    ticks: Pace = Field("hand", title="Moves", description="By hand, or with rounds or turns.")
    every: Every = Field(1, title="Once every", description="Rounds or turns to one step.")
    wandering: Wandering | None = Field(None, title="Wandering roll")


@action("add-clock", "Add a counter or clock", who="gm")
def add_clock(play: AnyPlay, params: NewClock) -> None:
    if len(play.game.clocks) >= MAX_CLOCKS:
        raise Refusal(f"A table holds {MAX_CLOCKS} counters and clocks. Remove one first.")
    if params.kind == "counter" and params.size:
        raise Malformed("A counter has no steps to fill. Say what it stands at.", field="size")
    fields = {name: value for name, value in params if name != "kind"}
    if params.kind == "clock":
        fields["size"] = params.size or USUAL_SIZE
    clock = Clock.model_construct(id=play.new_id(), **fields)
    _check(play, clock)
    play.game.clocks.append(clock)
    kind = "clock" if clock.size else "counter"
    ticking.tell(play, clock, f"A new {kind}, {clock.name}: {clock.reading}.")


class Which(Model):
    clock: str = Field(description="Its id or its name.")


def _listed(clocks: list[ClockView]) -> Choices:
    return {"clock": [Choice(one.id, one.name) for one in clocks]}


def _movable(view: AnyView, actor: None) -> Choices:
    """Players keep the party's own counts, such as its rations. Clocks are the GM's."""
    return _listed([one for one in view.clocks if view.seat.is_gm or one.kind == "counter"])


def _none_to_move(view: AnyView, actor: None) -> Reason:
    if _movable(view, actor)["clock"]:
        return None
    return "Only the GM moves a clock." if view.clocks else NONE_YET


class Step(Which):
    steps: int = Field(ge=-MAX_COUNT, le=MAX_COUNT, examples=[1, -1], description="Up, or down.")


@action("move-clock", "Move a counter or clock", when=_none_to_move, choices=_movable)
def move_clock(play: AnyPlay, params: Step) -> None:
    clock = clock_named(play, params.clock)
    if clock.size and not play.seat.is_gm:
        raise Forbidden("Only the GM moves a clock.")
    if params.steps == 0:
        raise Malformed("Say how far: 1 is one up, and -1 is one down.", field="steps")
    if params.steps < 0 and clock.value == 0:
        raise Refusal(f"{clock.name} is at 0 already.", field="steps")
    if params.steps > 0 and clock.size and clock.is_over and not clock.wandering:
        raise Refusal(f"{clock.name} is full already.", field="steps")
    ticking.move(play, clock, params.steps, play.seat.name)


class Changes(Which):
    """What is left out stays as it is."""

    name: Name | None = None
    value: Count | None = Field(None, title="Stands at")
    size: Size | None = Field(None, title="Steps")
    secret: bool | None = None
    ticks: Pace | None = Field(None, title="Moves")
    every: Every | None = Field(None, title="Once every")
    wandering: Wandering | None = Field(None, title="Wandering roll", description="Null ends them.")


@action("edit-clock", "Change a counter or clock", who="gm", when=_none_to_move, choices=_movable)
def edit_clock(play: AnyPlay, params: Changes) -> None:
    clock = clock_named(play, params.clock)
    if params.size and not clock.size:
        raise Malformed("A counter has no steps to fill. Say what it stands at.", field="size")
    before = clock.model_copy()
    given: dict[str, Any] = {name: value for name, value in params if name != "clock"}
    for name, value in given.items():
        if value is not None or (name == "wandering" and name in params.model_fields_set):
            setattr(clock, name, value)
    _check(play, clock)
    if (clock.ticks, clock.every) != (before.ticks, before.every):
        clock.waited = 0
    if clock.wandering is None:
        clock.due = 0
    if before.secret and not clock.secret:
        ticking.tell(play, clock, f"The GM shows {clock.name}: {clock.reading}.")
    elif (clock.name, clock.reading) != (before.name, before.reading):
        ticking.tell(play, clock, f"{clock.name}: {clock.reading}.")
    else:  # the players must not learn that it has gone secret, or calls for rolls
        text = f"{clock.name} is {'now secret' if clock.secret != before.secret else 'changed'}."
        play.say("clock", text, tone="quiet", to=GM_ONLY)


@action("remove-clock", "Remove a counter or clock", who="gm", when=_none_to_move, choices=_movable)
def remove_clock(play: AnyPlay, params: Which) -> None:
    play.game.clocks.remove(clock := clock_named(play, params.clock))
    ticking.tell(play, clock, f"The GM puts away {clock.name}.", "quiet")


class Turns(Model):
    turns: int = Field(1, ge=1, le=1000)


@action("exploration-turn", "An exploration turn passes", who="gm")
def exploration_turn(play: AnyPlay, params: Turns) -> None:
    passed = (
        "An exploration turn passes"
        if params.turns == 1
        else f"{params.turns} exploration turns pass"
    )
    play.say("exploration-turn", f"{passed}.")
    ticking.pass_time(play, "turn", params.turns)


def roll_wandering(play: AnyPlay, clock: Clock, *, certain: bool = False) -> bool:
    """Whether something comes, in secret. The site then rolls on the table, which it holds."""
    if (odds := clock.wandering) is None:
        raise Refusal(f"{clock.name} calls for no wandering rolls.", field="clock")
    clock.due = max(0, clock.due - 1)
    label = f"{odds.chance} in {odds.die}"
    sure = certain or odds.chance == odds.die
    rolls = [] if sure else [play.roll(None, f"d{odds.die}", label, secret=True)]
    comes = all(roll.total <= odds.chance for roll in rolls)
    text = f"{clock.name}: {'something' if comes else 'nothing'} comes."
    play.say(
        "wandering",
        text,
        rolls=rolls,
        tone="bad" if comes else "",
        data={"comes": comes},
        to=GM_ONLY,
    )
    return comes


def _due(view: AnyView, actor: None) -> Choices:
    return _listed([one for one in view.clocks if one.due])


def _none_due(view: AnyView, actor: None) -> Reason:
    return None if any(one.due for one in view.clocks) else "No wandering roll is due."


@action("skip-wandering", "Skip the wandering rolls", who="gm", when=_none_due, choices=_due)
def skip_wandering(play: AnyPlay, params: Which) -> None:
    clock = clock_named(play, params.clock)
    clock.due = 0
    play.say("wandering", f"{clock.name}: nothing comes.", tone="quiet", to=GM_ONLY)


ACTIONS = [add_clock, move_clock, edit_clock, remove_clock, exploration_turn, skip_wandering]
