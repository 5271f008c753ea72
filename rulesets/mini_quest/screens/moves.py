"""The buttons for what can be done in this room, each with its chance."""

from rulesets.engine import Document, percent, signed
from rulesets.mini_quest import numbers
from rulesets.mini_quest.chart import FLOORS, MONSTER_HP, STATS, stat_cap, strength
from rulesets.mini_quest.chests import chance_of_harm
from rulesets.mini_quest.exploring import why_not_toward
from rulesets.mini_quest.fighting import ways_out
from rulesets.mini_quest.grid import Direction, beside, distance
from rulesets.mini_quest.rooms import contents, routes
from rulesets.mini_quest.runs import can_grow, grow
from rulesets.mini_quest.screens import pack
from rulesets.mini_quest.screens.pictures import door_tap, tap
from rulesets.mini_quest.state import Run
from rulesets.mini_quest.view import View

ARROWS: dict[Direction, str] = {"west": "left", "north": "up", "south": "down", "east": "right"}


def _arrows(view: View, run: Run) -> list[Document]:
    """Stepping into a monster attacks it."""
    standing = {monster.at: monster.id for monster in run.here.monsters}
    arrows = []
    for direction, arrow in ARROWS.items():
        if target := standing.get(beside(run.at, direction)):
            move, why_not = tap("attack", target=target, end_turn=True), view.why_not("attack")
        else:
            move = tap("step", direction=direction)
            why_not = view.why_not("step") or why_not_toward(run, direction) or ""
        arrows.append({**move, "direction": direction, "arrow": arrow, "why_not": why_not})
    return arrows


def fight(view: View, run: Run, plays: bool) -> Document:
    assert run.turn is not None
    foe = numbers.foe_here(run)
    chances = numbers.chances(run.adventurer, foe)
    return {
        "plays": plays,
        "boss": run.here.kind == "boss",
        "turn": run.turn,
        "defence": foe.defence,
        "attack": signed(foe.attack),
        "hit": percent(chances.hit),
        "be_hit": percent(chances.be_hit),
        "warning": numbers.warning(run),
        "monsters": [
            {
                "name": run.here.name_of(one),
                "hp": MONSTER_HP - one.damage,
                "across": one.at[0] - run.here.x + 1,
                "down": one.at[1] - run.here.y + 1,
            }
            for one in run.here.monsters
        ],
        "targets": [
            {"id": one.id, "name": run.here.name_of(one), "wounded": one.damage > 0}
            for one in ([] if run.turn.attacked else numbers.in_reach(run))
        ],
        "parting_blows": sum(distance(run.at, one.at) == 1 for one in run.here.monsters),
        "exits": [door.model_dump(include={"id", "side", "to"}) for door in ways_out(run)],
        "why_not_attack": view.why_not("attack"),
        "why_not_auto": view.why_not("auto-fight"),
        "arrows": _arrows(view, run),
    }


def explore(view: View, run: Run) -> Document:
    here, reachable = run.here, routes(run)
    sanctum, stairs = run.room_of_kind("sanctum"), run.room_of_kind("boss")
    hurt = run.adventurer.hp < run.adventurer.max_hp
    healing = sanctum and hurt and not sanctum.rested and sanctum.number in reachable
    chances = numbers.chances(run.adventurer, strength(run.floor))
    return {
        "chest": percent(chance_of_harm(run)) if here.chests else "",
        "rest": here.kind == "sanctum" and not here.rested,
        "why_not_rest": view.why_not("rest"),
        "stairs": _stairs(run) if here.kind == "boss" else None,
        "upgrades": pack.upgrades(run),
        "ground": pack.ground(run),
        "go_first": percent(chances.go_first),
        "why_not_explore": view.why_not("open-door"),
        "to_sanctum": sanctum.number if sanctum and healing else None,
        "to_stairs": stairs.number if stairs and stairs.number in reachable else None,
        "guarded": bool(stairs and stairs.monsters),
        "doors": [
            {
                "side": door.side,
                "to": door.to,
                "holds": contents(run.rooms[door.to - 1]) if door.to else "",
                "tap": door_tap(run, door),
            }
            for door in here.doors
        ],
        "arrows": _arrows(view, run),
    }


def _stairs(run: Run) -> Document:
    if run.floor == FLOORS:
        return {"score": run.floor}
    below, allowed, gains = run.floor + 1, can_grow(run), []
    for stat in STATS:
        grown = run.adventurer.model_copy()
        grow(grown, stat)
        chances = numbers.chances(grown, strength(below))
        capped = f"On floor {below} no stat goes above {stat_cap(below)}."
        gains.append(
            {
                "stat": stat,
                "value": getattr(grown, stat),
                "hit": percent(chances.hit),
                "be_hit": percent(chances.be_hit),
                "why_not": "" if stat in allowed else capped,
            }
        )
    return {"score": run.floor, "below": below, "death_score": below - 2, "gains": gains}
