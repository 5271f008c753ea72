"""Steps, doors, walking back through the floor, and the sanctum."""

from typing import Annotated

from pydantic import Field

from rulesets.engine import ANY_CASE, Choice, Choices, Model, Reason, Refusal, action
from rulesets.mini_quest.blows import pass_turn_if_spent
from rulesets.mini_quest.grid import STEPS, Direction, beside
from rulesets.mini_quest.rooms import closed_doors, contents, go_through, routes
from rulesets.mini_quest.state import MOST_ROOMS, Door, Run
from rulesets.mini_quest.view import Play, View, run_of, why_not_exploring, why_not_playing

FLOOR_IS_FULL = f"A floor ends at {MOST_ROOMS} rooms, and its other doors are stuck."


class Step(Model):
    direction: Annotated[Direction, ANY_CASE]


class Open(Model):
    door: int | None = Field(None, description="A closed door's id. Left out: the nearest.")


class Go(Model):
    room: int = Field(description="The number of a room on this floor.")


def door_ahead(run: Run, direction: Direction) -> Door | None:
    return next((one for one in run.here.doors if (one.at, one.side) == (run.at, direction)), None)


def is_stuck(run: Run, door: Door) -> bool:
    return door.to is None and len(run.rooms) >= MOST_ROOMS


def why_not_toward(run: Run, direction: Direction) -> str | None:
    square = beside(run.at, direction)
    if any(monster.at == square for monster in run.here.monsters):
        return "A monster stands there."
    if square in run.here.squares:
        return None
    if (door := door_ahead(run, direction)) is None:
        return "There is a wall that way."
    if run.turn:
        return "To leave a fight, retreat."
    return FLOOR_IS_FULL if is_stuck(run, door) else None


def _directions(view: View, actor: None = None) -> Choices:
    run = run_of(view)
    return {"direction": [Choice(one, one) for one in STEPS if not why_not_toward(run, one)]}


def _why_not_step(view: View, actor: None) -> Reason:
    if reason := why_not_playing(view):
        return reason
    run = run_of(view)
    if run.turn and run.turn.moved:
        return "You have taken this turn’s step."
    return None if any(not why_not_toward(run, one) for one in STEPS) else "You are hemmed in."


@action("step", "Step", who="host", when=_why_not_step, choices=_directions)
def step(play: Play, params: Step) -> None:
    run = run_of(play)
    play.check(why_not_toward(run, params.direction))
    if door := door_ahead(run, params.direction):
        go_through(play, run.here, door)
        return
    run.at = beside(run.at, params.direction)
    if run.turn:
        run.turn.moved = True
        play.say("move", f"{run.name} steps {params.direction}.", tone="quiet")
        pass_turn_if_spent(play)


def _why_not_open(view: View, actor: None) -> Reason:
    if reason := why_not_exploring(view):
        return reason
    run = run_of(view)
    if len(run.rooms) >= MOST_ROOMS:
        return FLOOR_IS_FULL
    in_sight = any(door.to is None for door in run.here.doors)
    return None if in_sight or closed_doors(run) else "Monsters bar the way to every closed door."


def _doors(view: View, actor: None) -> Choices:
    doors = closed_doors(run_of(view))
    return {"door": [Choice(door.id, f"Room {room.number}, {door.side}") for room, door in doors]}


@action("open-door", "Open a door", who="host", when=_why_not_open, choices=_doors)
def open_door(play: Play, params: Open) -> None:
    for room, door in closed_doors(run_of(play)):
        if params.door in (None, door.id):
            go_through(play, room, door)
            return
    raise Refusal("That is not a closed door that you can walk to.", field="door")


def _why_not_go(view: View, actor: None) -> Reason:
    alone = "You have found no other room yet."
    return why_not_exploring(view) or (None if len(run_of(view).rooms) > 1 else alone)


def _rooms(view: View, actor: None) -> Choices:
    run = run_of(view)
    return {"room": [Choice(n, f"Room {n}: {contents(run.rooms[n - 1])}") for n in routes(run)]}


@action("go", "Walk to a room", who="host", when=_why_not_go, choices=_rooms)
def go(play: Play, params: Go) -> None:
    run = run_of(play)
    if params.room == run.room:
        raise Refusal("You are there already.", field="room")
    if not 1 <= params.room <= len(run.rooms):
        raise Refusal("You have found no such room on this floor.", field="room")
    if (way := routes(run).get(params.room)) is None:
        raise Refusal("Monsters bar the way there.", field="room")
    go_through(play, *way)


def _why_not_rest(view: View, actor: None) -> Reason:
    if reason := why_not_exploring(view):
        return reason
    run = run_of(view)
    if run.here.kind != "sanctum":
        return "You can rest only in a sanctum."
    if run.here.rested:
        return "This sanctum has given its one rest."
    unhurt = run.adventurer.hp == run.adventurer.max_hp
    return "You are unhurt. The sanctum will keep until you need it." if unhurt else None


@action("rest", "Rest", who="host", when=_why_not_rest)
def rest(play: Play) -> None:
    run = run_of(play)
    run.here.rested = True
    run.adventurer.hp = run.adventurer.max_hp
    play.say("rest", f"{run.name} rests, and is back to {run.adventurer.hp} HP.", tone="good")
