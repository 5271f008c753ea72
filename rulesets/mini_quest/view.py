"""Nothing is secret: a room, a chest or a blow is rolled only when it comes."""

from typing import TypeAlias

from rulesets import engine
from rulesets.engine import Model, Nothing, Reason, Seat
from rulesets.mini_quest import numbers
from rulesets.mini_quest.state import Options, Run, Score, State


class Derived(Model):
    """The adventurer's numbers, and chances from 0 to 1 against the monsters at hand."""

    max_hp: int
    defence: int
    attack: int
    damage: int
    initiative: int
    monster_defence: int
    monster_attack: int
    chance_to_hit: float
    chance_to_be_hit: float
    chance_to_go_first: float
    score: int


class Seen(Model):
    run: Run | None
    derived: Derived | None
    best: list[Score]


Game: TypeAlias = engine.Game[Nothing, State, Options]
Play: TypeAlias = engine.Play[Nothing, State, Options]
View: TypeAlias = engine.View[Nothing, Nothing, Seen, Options]


def view(game: Game, seat: Seat) -> Seen:
    run = game.state.run
    return Seen(run=run, derived=_derive(run) if run else None, best=game.state.best)


def _derive(run: Run) -> Derived:
    adventurer, foe = run.adventurer, numbers.foe_here(run)
    chances = numbers.chances(adventurer, foe)
    return Derived(
        max_hp=adventurer.max_hp,
        defence=numbers.defence(adventurer).total,
        attack=numbers.attack(adventurer).total,
        damage=numbers.damage(adventurer),
        initiative=numbers.initiative(adventurer).total,
        monster_defence=foe.defence,
        monster_attack=foe.attack,
        chance_to_hit=float(chances.hit),
        chance_to_be_hit=float(chances.be_hit),
        chance_to_go_first=float(chances.go_first),
        score=run.score,
    )


def running(view: View) -> bool:
    return view.state.run is not None and view.state.run.outcome is None


def run_of(source: View | Play) -> Run:
    """For where a run is known to have begun."""
    run = source.state.run if isinstance(source, engine.View) else source.game.state.run
    assert run is not None
    return run


def why_not_playing(view: View, actor: None = None) -> Reason:
    return None if running(view) else "Start a run first."


def why_not_exploring(view: View, actor: None = None) -> Reason:
    return why_not_playing(view) or ("Not during a fight." if run_of(view).turn else None)


def why_not_fighting(view: View, actor: None = None) -> Reason:
    return why_not_playing(view) or (None if run_of(view).turn else "There is no fight here.")
