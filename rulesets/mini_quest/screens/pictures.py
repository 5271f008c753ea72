"""The two drawings, with what a tap on each shape does."""

from rulesets.engine import Document, Look, looked_number
from rulesets.mini_quest import numbers
from rulesets.mini_quest.exploring import why_not_toward
from rulesets.mini_quest.fighting import ways_out
from rulesets.mini_quest.grid import STEPS, beside, step_toward
from rulesets.mini_quest.rooms import closed_doors, contents, routes
from rulesets.mini_quest.screens import drawing
from rulesets.mini_quest.state import Door, Monster, Run


def tap(action: str, **params: object) -> Document:
    return {"action": action, "params": params}


def door_tap(run: Run, door: Door) -> Document | None:
    if run.turn:
        return tap("retreat", door=door.id) if door in ways_out(run) else None
    return tap("go", room=door.to) if door.to else tap("open-door", door=door.id)


def monster_tap(run: Run, monster: Monster) -> Document | None:
    """Attack it or, if it is out of reach, close in."""
    assert run.turn is not None
    if monster in numbers.in_reach(run):
        return None if run.turn.attacked else tap("attack", target=monster.id, end_turn=True)
    square = step_toward(run.at, monster.at, run.free_squares)
    toward = [direction for direction in STEPS if beside(run.at, direction) == square]
    return tap("step", direction=toward[0]) if toward and not run.turn.moved else None


def room(run: Run, plays: bool) -> Document:
    here, reached = run.here, numbers.in_reach(run)
    may_step = plays and not (run.turn and run.turn.moved)
    return {
        **drawing.close_up(run),
        "number": here.number,
        "kind": here.kind,
        "emblem": drawing.landmark(here),
        "holds": contents(here),
        "chests": here.chests,
        "may_open_chest": plays and not here.monsters,
        "fighting": run.turn is not None,
        "hero": {
            **drawing.spot(run.at),
            "icon": run.adventurer.weapon.gear.icon,
            "place": (run.at[0] - here.x + 1, run.at[1] - here.y + 1),
        },
        "doors": [
            {
                **drawing.door_shape(door),
                "porch": drawing.spot(door.porch),
                "tap": door_tap(run, door) if plays else None,
            }
            for door in here.doors
        ],
        "steps": [
            {**drawing.spot(square), "turn": 90 * quarter, "direction": direction}
            for quarter, direction in enumerate(STEPS)
            if may_step
            and (square := beside(run.at, direction)) in here.squares
            and not why_not_toward(run, direction)
        ],
        "monsters": [
            {
                **drawing.spot(monster.at),
                "id": monster.id,
                "wounded": monster.damage > 0,
                "in_reach": monster in reached,
                "tap": monster_tap(run, monster) if plays else None,
            }
            for monster in here.monsters
        ],
    }


def floor(run: Run, may_walk: bool, look: Look) -> Document:
    picture = drawing.whole_floor(run, looked_number(look, "keep-zoom"))
    rooms = routes(run) if may_walk else {}
    doors = closed_doors(run) if may_walk else []
    for shape in picture["rooms"]:
        shape["tap"] = shape["number"] in rooms
    picture["doors"] = [{"id": door.id, **drawing.spot(door.porch)} for _, door in doors]
    return {**picture, "floor": run.floor, "here": run.room, "may_walk": bool(rooms)}
