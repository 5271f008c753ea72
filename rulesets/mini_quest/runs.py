"""Starting a run, going down the stairs, and the ways to end it by choice."""

from pydantic import Field

from rulesets.engine import Choice, Choices, Model, Reason, Refusal, action
from rulesets.mini_quest import hands, numbers
from rulesets.mini_quest.chart import (
    FLOORS,
    STATS,
    AnyStat,
    StatName,
    stat_cap,
)
from rulesets.mini_quest.rooms import begin_floor
from rulesets.mini_quest.scores import end_run
from rulesets.mini_quest.state import Adventurer, Item, Kit, Run
from rulesets.mini_quest.view import Play, View, run_of, running, why_not_playing


class Start(Kit):
    short_game: bool | None = Field(
        None, description="The boss by room 10 of each floor. Left out: as in the last run."
    )


class Descend(Model):
    stat: AnyStat | None = Field(
        None, description="The stat that gains 1. Left out: the weapon's, if it can."
    )


def new_adventurer(params: Kit) -> Adventurer:
    weak = params.weak_stat or ("rage" if params.weapon == "wand" else "precognition")
    stats = {stat: int(stat != weak) for stat in STATS}
    armor = Item(id=2, kind=params.armor)
    items = [Item(id=1, kind=params.weapon, slot="main"), armor]
    adventurer = Adventurer.model_validate({**stats, "hp": 0, "items": items})
    adventurer.hp = adventurer.max_hp
    if not hands.why_not_use(adventurer, armor, armor.gear.slots[0]):
        hands.use(adventurer, armor, armor.gear.slots[0])
    return adventurer


def _why_not_start(view: View, actor: None) -> Reason:
    return "A run is under way. Finish it, or give up." if running(view) else None


@action("start", "Enter the dungeon", who="host", when=_why_not_start)
def start(play: Play, params: Start) -> None:
    if params.short_game is not None:
        play.game.options.short_game = params.short_game
    _set_out(play, Kit(**params.model_dump(exclude={"short_game"})))


def _no_run_yet(view: View, actor: None) -> Reason:
    return None if view.state.run else "Start a run first."


@action("restart", "Play again", who="host", when=_no_run_yet)
def restart(play: Play) -> None:
    """A new run with the last one's kit. A run under way is given up."""
    run = run_of(play)
    if not run.outcome:
        end_run(play, "gave-up")
    _set_out(play, run.kit)


def _set_out(play: Play, kit: Kit) -> None:
    state = play.game.state
    number = state.run.number + 1 if state.run else 1
    state.run = run = Run(
        number=number, name=play.seat.name, kit=kit, adventurer=new_adventurer(kit)
    )
    gear = " and ".join(item.name for item in run.adventurer.items)
    play.say("start", f"Run {number}: {run.name} enters the dungeon with {gear}.")
    if idle := hands.why_idle(run.adventurer, run.adventurer.items[1]):
        play.say("warning", idle)
    begin_floor(play)


def _why_not_leave(view: View, actor: None = None) -> Reason:
    if reason := why_not_playing(view):
        return reason
    room = run_of(view).here
    if room.kind != "boss":
        return "The stairs are in the boss’s room."
    return "The boss guards the stairs." if room.monsters else None


def _why_not_descend(view: View, actor: None) -> Reason:
    bottom = "This is the last floor. It is time to leave."
    return _why_not_leave(view) or (bottom if run_of(view).floor == FLOORS else None)


def can_grow(run: Run) -> list[StatName]:
    return [stat for stat in STATS if getattr(run.adventurer, stat) < stat_cap(run.floor + 1)]


def grow(adventurer: Adventurer, stat: StatName) -> None:
    setattr(adventurer, stat, getattr(adventurer, stat) + 1)
    adventurer.hp += stat == "rage"


def _stats(view: View, actor: None) -> Choices:
    return {"stat": [Choice(stat, stat.title()) for stat in can_grow(run_of(view))]}


@action("descend", "Go down", who="host", when=_why_not_descend, choices=_stats)
def descend(play: Play, params: Descend) -> None:
    run = run_of(play)
    allowed, favourite = can_grow(run), numbers.attack_stat(run.adventurer)
    stat = params.stat or (favourite if favourite in allowed else allowed[0])
    run.floor += 1
    if stat not in allowed:
        cap = f"On floor {run.floor} no stat goes above {stat_cap(run.floor)}."
        raise Refusal(f"{cap} Raise another.", field="stat")
    grow(run.adventurer, stat)
    gain = f"{stat.title()} rises to {getattr(run.adventurer, stat)}."
    play.say("level", f"{run.name} goes down to floor {run.floor}. {gain}", tone="good")
    begin_floor(play)


@action("leave", "Leave the dungeon", who="host", when=_why_not_leave)
def leave(play: Play) -> None:
    end_run(play, "left")


@action("give-up", "Give up", who="host", when=why_not_playing)
def give_up(play: Play) -> None:
    end_run(play, "gave-up")
