"""The steps of a fight: who goes first, a blow from either side, and the monsters' turn."""

from rulesets.engine import add_up
from rulesets.mini_quest import numbers
from rulesets.mini_quest.chart import MONSTER_HP
from rulesets.mini_quest.grid import distance, step_toward
from rulesets.mini_quest.scores import end_run
from rulesets.mini_quest.state import Monster, Turn
from rulesets.mini_quest.view import Play, run_of


def begin_fight(play: Play) -> None:
    run = run_of(play)
    needed = numbers.foe_here(run).defence
    roll = play.roll(None, "d6", "Initiative", numbers.initiative(run.adventurer))
    first = roll.total >= needed
    alone = "The boss goes" if run.here.kind == "boss" else "The monster goes"
    foes = alone if len(run.here.monsters) == 1 else "The monsters go"
    text = f"{run.name} goes first." if first else f"{foes} first."
    play.say("initiative", text, rolls=[roll], detail=f"It takes {needed} or more.")
    run.turn = Turn()
    if not first:
        _monsters_act(play)
    if run.turn and (warning := numbers.warning(run)):
        play.say("warning", warning)


def strike(play: Play, monster: Monster) -> None:
    run = run_of(play)
    assert run.turn is not None
    room, needed = run.here, numbers.foe_here(run).defence
    roll = play.roll(None, "d6", "Attack", numbers.attack(run.adventurer))
    run.turn.attacked = True
    name, detail = room.name_of(monster), f"Against defence {needed}."
    if roll.total <= needed:
        play.say("attack", f"{run.name} misses {name}.", rolls=[roll], detail=detail)
        return
    monster.damage += numbers.damage(run.adventurer)
    kind, verb = ("down", "slays") if monster.damage >= MONSTER_HP else ("damage", "wounds")
    play.say(kind, f"{run.name} {verb} {name}.", rolls=[roll], detail=detail, tone="good")
    if monster.damage >= MONSTER_HP:
        room.monsters.remove(monster)
        run.kills += 1
    if not room.monsters:
        run.turn = None
        text = "The way to the stairs is open." if room.kind == "boss" else "The room is clear."
        play.say("clear", text, tone="good")


def suffer_attack(play: Play, attacker: str, bonus: int) -> None:
    run = run_of(play)
    adventurer, name = run.adventurer, attacker.capitalize()
    needed = numbers.defence(adventurer).total
    roll = play.roll(None, "d6", "Attack", add_up([("", bonus)]))
    detail = f"Against Defence {needed}."
    if roll.total <= needed:
        play.say("attack", f"{name} misses.", rolls=[roll], detail=detail)
        return
    adventurer.hp -= 1
    text = f"{name} hits: {adventurer.hp} HP left."
    play.say("damage", text, rolls=[roll], detail=detail, tone="bad")
    if not adventurer.hp:
        end_run(play, "died")


def strike_if_adjacent(play: Play, monster: Monster) -> None:
    run = run_of(play)
    if not run.outcome and distance(monster.at, run.at) == 1:
        suffer_attack(play, run.here.name_of(monster), numbers.foe_here(run).attack)


def pass_turn(play: Play) -> None:
    run = run_of(play)
    if run.turn:
        run.turn = Turn(round=run.turn.round + 1)
        _monsters_act(play)


def pass_turn_if_spent(play: Play) -> None:
    run = run_of(play)
    if turn := run.turn:
        can_step = not turn.moved and any(distance(run.at, one) == 1 for one in run.free_squares)
        can_attack = not turn.attacked and numbers.in_reach(run)
        if not (can_step or can_attack):
            pass_turn(play)


def _monsters_act(play: Play) -> None:
    run = run_of(play)
    for monster in numbers.nearest_first(run):
        if run.outcome:
            return
        monster.at = step_toward(monster.at, run.at, run.free_squares)
        strike_if_adjacent(play, monster)
