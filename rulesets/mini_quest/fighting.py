"""The adventurer's choices in a fight, besides the step."""

from pydantic import Field

from rulesets.engine import Choice, Choices, Model, Reason, Refusal, action
from rulesets.mini_quest import blows, numbers
from rulesets.mini_quest.exploring import is_stuck
from rulesets.mini_quest.grid import Square, distance, step_toward
from rulesets.mini_quest.rooms import go_through
from rulesets.mini_quest.state import Door, Run
from rulesets.mini_quest.view import Play, View, run_of, why_not_fighting

AUTO_FIGHT_STOPS_AT = 2  # HP


class Attack(Model):
    target: int | None = Field(None, description="A monster's id. Left out: the nearest.")
    end_turn: bool = Field(False, description="Stay put afterwards, if you have not yet stepped.")


class Retreat(Model):
    door: int | None = Field(None, description="In a floor's first room, any door's id.")


def _why_not_attack(view: View, actor: None) -> Reason:
    if reason := why_not_fighting(view):
        return reason
    run = run_of(view)
    if run.turn and run.turn.attacked:
        return "You have made this turn’s attack."
    return None if numbers.in_reach(run) else "No monster is in reach. Step closer, or wait."


def _targets(view: View, actor: None) -> Choices:
    run = run_of(view)
    return {"target": [Choice(one.id, run.here.name_of(one)) for one in numbers.in_reach(run)]}


@action("attack", "Attack", who="host", when=_why_not_attack, choices=_targets)
def attack(play: Play, params: Attack) -> None:
    run = run_of(play)
    target = next((one for one in numbers.in_reach(run) if params.target in (None, one.id)), None)
    if target is None:
        here = any(one.id == params.target for one in run.here.monsters)
        reason = "That monster is out of reach." if here else "There is no such monster here."
        raise Refusal(reason, field="target")
    blows.strike(play, target)
    if params.end_turn:
        blows.pass_turn(play)
    else:
        blows.pass_turn_if_spent(play)


@action("end-turn", "End the turn", who="host", when=why_not_fighting)
def end_turn(play: Play) -> None:
    play.say("move", f"{run_of(play).name} stands ready.", tone="quiet")
    blows.pass_turn(play)


def _auto_step(run: Run) -> Square:
    """Where auto-fight will stand when this turn ends."""
    assert run.turn is not None
    if run.turn.attacked or run.turn.moved or numbers.in_reach(run):
        return run.at
    return step_toward(run.at, numbers.nearest_first(run)[0].at, run.free_squares)


def _why_auto_fight_stops(run: Run) -> str | None:
    hp, square = run.adventurer.hp, _auto_step(run)
    if hp <= AUTO_FIGHT_STOPS_AT:
        return f"Auto-fight stops at {AUTO_FIGHT_STOPS_AT} HP or less."
    # A monster steps and then strikes, for 1 HP.
    near = sum(distance(square, one.at) <= 2 for one in run.here.monsters)
    if near >= hp and numbers.chances(run.adventurer, numbers.foe_here(run)).be_hit:
        return f"Auto-fight stops: {near} monsters could take your last {hp} HP in one round."
    return None


def _why_not_auto_fight(view: View, actor: None) -> Reason:
    if reason := why_not_fighting(view):
        return reason
    run = run_of(view)
    if stops := _why_auto_fight_stops(run):
        return f"{stops} Each blow is your choice now."
    return numbers.warning(run) or None


@action("auto-fight", "Auto-fight", who="host", when=_why_not_auto_fight)
def auto_fight(play: Play) -> None:
    run = run_of(play)
    while run.turn:
        if stops := _why_auto_fight_stops(run):
            play.say("warning", stops, tone="bad")
            return
        run.at = _auto_step(run)
        if not run.turn.attacked and (targets := numbers.in_reach(run)):
            blows.strike(play, targets[0])
        blows.pass_turn(play)


def ways_out(run: Run) -> list[Door]:
    """Any other room's first door is the one you came in by, as its monsters bar the rest."""
    doors = run.here.doors if run.room == 1 else run.here.doors[:1]
    return [door for door in doors if not is_stuck(run, door)]


def _ways_out(view: View, actor: None) -> Choices:
    return {"door": [Choice(door.id, door.side) for door in ways_out(run_of(view))]}


@action("retreat", "Retreat", who="host", when=why_not_fighting, choices=_ways_out)
def retreat(play: Play, params: Retreat) -> None:
    run = run_of(play)
    room, known_first = run.here, sorted(ways_out(run), key=lambda door: door.to is None)
    door = next((one for one in known_first if params.door in (None, one.id)), None)
    if door is None:
        which = "a door of this room" if run.room == 1 else "the door that you came in by"
        raise Refusal(f"You can retreat only by {which}.", field="door")
    play.say("retreat", f"{run.name} retreats by the {door.side} door.")
    for monster in room.monsters:
        blows.strike_if_adjacent(play, monster)
    if run.outcome:
        return
    for monster in room.monsters:
        monster.damage = 0
    run.turn = None
    go_through(play, room, door)
