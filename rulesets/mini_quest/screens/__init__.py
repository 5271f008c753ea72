"""The parts of the board, and what the rules reference shows."""

from typing import get_args

from rulesets.engine import Document, Look, Parts
from rulesets.mini_quest.chart import CHART, ArmorKind, WeaponKind, chart_rows
from rulesets.mini_quest.scores import written
from rulesets.mini_quest.screens import moves, pack, pictures
from rulesets.mini_quest.state import MOST_ROOMS, Kit, Run
from rulesets.mini_quest.view import View

_GEAR = {
    kind: {"kind": kind, "effect": gear.effect, "icon": gear.icon}
    for kind, gear in CHART.items.items()
}


def board(view: View, look: Look) -> Parts:
    run, plays = view.state.run, not view.why_not("give-up")
    if run is None or run.outcome:
        return _between_runs(view, run, look)
    parts = {"status": pack.status(run), "room": pictures.room(run, plays)}
    if run.turn:
        parts["fight"] = moves.fight(view, run, plays)
    elif plays:
        parts["explore"] = moves.explore(view, run)
    parts["floor"] = pictures.floor(run, plays and not run.turn, look)
    parts["pack"] = pack.carried(run, plays and not run.turn)
    if plays:
        parts["foot"] = {"score": written(run.score)}
    return parts


def _between_runs(view: View, run: Run | None, look: Look) -> Parts:
    parts: Parts = {}
    plays = not view.why_not("start")
    if run:
        facts = run.model_dump(include={"name", "number", "floor", "outcome", "kills"})
        parts["ending"] = {**facts, "score": written(run.score), "plays": plays}
        parts["best"] = {"latest": run.number, "lists": _best(view)}
    parts["setup"] = {
        "plays": plays,
        "kit": run.kit if run else Kit(),
        "short_game": view.options.short_game,
        "weapons": [_GEAR[kind] for kind in get_args(WeaponKind)],
        "armors": [_GEAR[kind] for kind in get_args(ArmorKind)],
    }
    if run:
        parts["floor"] = pictures.floor(run, False, look)
    return parts


def _best(view: View) -> list[Document]:
    scores = [{**one.model_dump(), "score": written(one.score)} for one in view.state.best]
    return [
        {"short": short, "scores": listed}
        for short in (False, True)
        if (listed := [one for one in scores if one["short_game"] == short])
    ]


def reference() -> Document:
    return {"chart": chart_rows(), "gear": list(_GEAR.values()), "most_rooms": MOST_ROOMS}
