"""Runs the trials, and checks what only whole games can show."""

from rulesets.engine.conformance import surfaces
from rulesets.engine.conformance.moves import documents
from rulesets.engine.conformance.report import Report, require_same
from rulesets.engine.conformance.trial import Trial, set_table
from rulesets.engine.ruleset import Ruleset

GAMES = 4
MOVES = 80
ENOUGH_REFUSALS = 8


def check_ruleset(
    ruleset: Ruleset, *, games: int = GAMES, moves: int = MOVES, seed: int = 0
) -> Report:
    """Play `games` games of up to `moves` moves, with the seeds from `seed` upwards."""
    report = Report()
    with report.checking("declarations"):
        surfaces.declarations_hold(ruleset)
    trials = []
    for number in range(seed, seed + games):
        with report.checking("offers"):
            trials.append(trial := Trial(ruleset, number, report))
            for _ in range(moves):
                if not trial.step():
                    break
            report.where = f"Seed {number}"
            with report.checking("seed"):
                _replays(trial, number)
    report.where = ""
    if not report.taken:
        report.add("offers", "No action could be taken at all.")
    for name, times in report.refused.items():
        if times >= ENOUGH_REFUSALS and not report.taken[name]:
            hint = "Give its parameters `choices`, limits or examples."
            report.add("offers", f"{name} is on offer, but never worked.", hint)
    if any(one.makes_secrets for one in trials) and not any(one.redraws for one in trials):
        report.add("secret-view", "The state holds secrets, but `redraw` never changes them.")
    return report


def _replays(trial: Trial, seed: int) -> None:
    again = set_table(trial.now.ruleset, seed)
    for move in trial.moves:
        again = move.make(again).snapshot
    problem = "The same moves give another game."
    require_same(documents(trial.now.image), documents(again.image), problem)


def assert_conforms(
    ruleset: Ruleset, *, games: int = GAMES, moves: int = MOVES, seed: int = 0
) -> None:
    report = check_ruleset(ruleset, games=games, moves=moves, seed=seed)
    if not report.passed:
        raise AssertionError(f"{ruleset.name} breaks the contract:\n{report}")
