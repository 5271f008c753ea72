"""The end of a run, and the table's best scores."""

from rulesets.mini_quest.state import Outcome, Score
from rulesets.mini_quest.view import Play, run_of

KEPT = 5  # of the full game, and as many of the short one
ENDINGS: dict[Outcome, str] = {
    "left": "leaves the dungeon alive from",
    "died": "dies on",
    "gave-up": "gives up on",
}


def end_run(play: Play, outcome: Outcome) -> None:
    run, state, short = run_of(play), play.game.state, play.game.options.short_game
    run.outcome, run.turn = outcome, None
    score = Score(
        run=run.number,
        name=run.name,
        score=run.score,
        floor=run.floor,
        outcome=outcome,
        kills=run.kills,
        short_game=short,
    )
    rivals = [one for one in state.best if one.short_game == short]
    record = rivals and score.score > rivals[0].score
    others = [one for one in state.best if one.short_game != short]
    state.best = sorted([*others, *sorted([*rivals, score], key=_rank)[:KEPT]], key=_rank)
    play.say(
        "victory" if outcome == "left" else "death",
        f"{run.name} {ENDINGS[outcome]} floor {run.floor}. Score: {written(run.score)}.",
        detail="A new best score." if record else "",
        tone="good" if outcome == "left" else "bad",
        data={"score": run.score},
    )


def _rank(score: Score) -> tuple[int, int, int]:
    return -score.score, -score.kills, score.run


def written(score: int) -> str:
    return str(score).replace("-", "−")
