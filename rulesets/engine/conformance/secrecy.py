"""A seat must not be able to tell the real game from a twin.

Its view, screens, offers and refusals must be the very same. So must its events, except where a
move rightly turns on a secret, as a hit does on a hidden Defense. The suite knows three signs of
that: the seat's view differs afterwards; the rule set `play.revealed`; or the outcome is put in
other words, after a roll or about a foe. In the last case, events that are worded alike and show
the same totals must still hold the same numbers.
"""

import json
import re
from typing import Any

from rulesets.engine.conformance import surfaces, twins
from rulesets.engine.conformance.moves import Luck, Move, told
from rulesets.engine.conformance.report import Broken, Report, require_same
from rulesets.engine.dice import Dice
from rulesets.engine.game import Seat
from rulesets.engine.perform import Outcome
from rulesets.engine.refusals import Refusal
from rulesets.engine.views import Snapshot

NUDGES = 12
HINT = " If the rules mean it to, show it in the view or set `play.revealed`."


class Watcher:
    """One seat, looking for a difference between the real game and its twins."""

    def __init__(self, report: Report, real: Snapshot, seat: Seat, dice: Dice) -> None:
        self._report = report
        self._real = real
        self._seat = seat
        self._dice = dice
        self._twins: dict[str, Snapshot] = {}  # by what was changed
        self.redrawn = False
        with report.checking("secret-view"):
            self._make_twins()

    def _make_twins(self) -> None:
        real, seat, dice = self._real, self._seat, self._dice
        if real.ruleset.redraw:
            twin = twins.with_other_state(real, seat, dice)
            self.redrawn = twin.game.state != real.game.state
            self._keep("the table's secrets", twin)
        if real.ruleset.is_rpg and not seat.is_gm:
            self._keep("foes' numbers", twins.with_other_foes(real, dice))
            arrival = twins.with_a_lurker(real, dice)
            self._keep("a hidden foe", arrival.snapshot)
            with self._report.checking("secret-events"):
                require_same([], told(arrival, seat), "A hidden foe's arrival is announced.")

    def _keep(self, secret: str, twin: Snapshot) -> None:
        if twin.image != self._real.image:
            self._twins[secret] = twin

    def compare_views(self) -> None:
        view = self._real.view(self._seat)
        picked = surfaces.any_look(view, self._dice), surfaces.some_sheets(view, self._dice)
        shown, screens = surfaces.shown(view), surfaces.screens(view, *picked)
        offered = surfaces.offered(view)
        alike = dict(self._twins)
        if self._real.game.prompts and not self._seat.is_gm:
            # Only for looking at: an answer may rightly quote its question.
            alike["others' prompts"] = twins.with_other_prompts(self._real, self._seat)
        for secret, twin in alike.items():
            other, problem = twin.view(self._seat), f"gives away {secret}."
            with self._report.checking("secret-view"):
                require_same(shown, surfaces.shown(other), f"The view {problem}")
                require_same(screens, surfaces.screens(other, *picked), f"A screen {problem}")
            with self._report.checking("secret-offers"):
                require_same(offered, surfaces.offered(other), f"An offer {problem}")

    def compare_refusal(self, move: Move, refusal: Refusal) -> None:
        """A refusal costs nothing, so one that turns on a secret is a way to probe for it."""
        for secret, twin in self._twins.items() if move.seat == self._seat.id else ():
            with self._report.checking("secret-offers"):
                problem = f"A refusal of {move.request.action} gives away {secret}."
                require_same(_verdict(refusal), _verdict(_attempt(move, twin)), problem)

    def compare_outcome(self, move: Move, outcome: Outcome) -> None:
        name, own = move.request.action, move.seat == self._seat.id
        for secret, twin in self._twins.items():
            other: Outcome | Refusal | None = None
            with self._report.checking("secret-offers"):
                other = _attempt(move, twin)
                if own:
                    problem = f"A refusal of {name} gives away {secret}."
                    require_same(_verdict(outcome), _verdict(other), problem)
            if isinstance(other, Outcome):
                with self._report.checking("secret-events"):
                    self._compare_events(move, outcome, other, secret)

    def _compare_events(self, move: Move, ours: Outcome, theirs: Outcome, secret: str) -> None:
        problem = f"{move.request.action} gives away {secret}."
        heard = told(ours, self._seat), told(theirs, self._seat)
        if secret == "a hidden foe":
            # The GM's moves may concern it. If it used any luck, the rest fell differently.
            if not self._real.game.seats[move.seat].is_gm and _luck(ours) == _luck(theirs):
                require_same(*heard, problem)
                require_same(self._after(ours), self._after(theirs), problem)
        elif heard[0] != heard[1] and not self._rightly_learns(ours, theirs):
            rolled = any(event["rolls"] for event in heard[0])
            if secret != "foes' numbers" and not rolled:
                require_same(*heard, problem + HINT)
            for one, other in zip(*heard, strict=False):
                if _outcome_of(one) != _outcome_of(other):
                    break
                require_same(one, other, problem + HINT)

    def compare_luck(self, move: Move, outcome: Outcome) -> bool:
        """Make the move with slightly other luck. If only a secret changes, it must not be told."""
        throws, draws = (self._dice.shuffled(range(used)) for used in _luck(outcome))
        if self._real.ruleset.is_rpg:  # its dice are thrown in the open, and it seldom shuffles
            throws, draws = [], draws[:1]
        varied = [Luck(move.seed, draw=at) for at in draws[:NUDGES]]
        varied += [Luck(move.seed, throw=at) for at in throws[:NUDGES]]
        makes_secret = False
        for luck in varied:
            with self._report.checking("secret-events"):
                other = _attempt(move, self._real, luck)
                if isinstance(other, Refusal) or self._rightly_learns(outcome, other):
                    continue
                if other.snapshot.game.state != outcome.snapshot.game.state:
                    makes_secret = True
                    problem = f"{move.request.action} tells what it has just hidden.{HINT}"
                    require_same(told(outcome, self._seat), told(other, self._seat), problem)
        return makes_secret

    def _rightly_learns(self, ours: Outcome, theirs: Outcome) -> bool:
        declared = ours.play.revealed or theirs.play.revealed
        return declared or self._after(ours) != self._after(theirs)

    def _after(self, outcome: Outcome) -> dict[str, Any]:
        return surfaces.shown(outcome.snapshot.view(self._seat))


def keeps_foes_secret(before: Snapshot, move: Move, outcome: Outcome) -> None:
    """What needs no twin: a hidden foe is never named, and a foe's roll is only a total."""
    name, after = move.request.action, outcome.snapshot.game
    then, now = before.game.characters, after.characters
    both = [(then.get(key) or now[key], now.get(key) or then[key]) for key in {**then, **now}]
    hidden = [one.id for one, later in both if one.hidden and later.hidden]
    closed = [one.id for one, later in both if not (one.numbers_are_open or later.numbers_are_open)]
    for seat in [one for one in after.seats.values() if not one.is_gm]:
        heard = told(outcome, seat)
        known = json.dumps([heard, surfaces.shown(outcome.snapshot.view(seat))], ensure_ascii=False)
        for at in (known.find(key) for key in hidden if key in known):
            raise Broken(f"After {name}, players know a hidden foe's id.", known[: at + 20][-300:])
        for roll in (roll for event in heard for roll in event["rolls"]):
            if roll["roller"] in closed and (roll["dice"] or roll["arithmetic"]):
                raise Broken(
                    f"{name} shows players more of a foe's roll than its total.", str(roll)
                )
        sender_only = move.request.params.get("secret") is True and seat.id != move.seat
        if sender_only and any(event["rolls"] for event in heard):
            raise Broken(f"A secret {name} is shown to others.", str(heard))


def _attempt(move: Move, game: Snapshot, luck: Luck | None = None) -> Outcome | Refusal:
    try:
        return move.make(game, luck)
    except Refusal as refusal:
        return refusal


def _verdict(result: Outcome | Refusal) -> str:
    return f"{type(result).__name__}: {result}" if isinstance(result, Refusal) else "accepted"


def _luck(outcome: Outcome) -> tuple[int, int]:
    return len(outcome.play.cup.thrown), len(outcome.play.chance.draws)


def _outcome_of(event: dict[str, Any]) -> tuple[str, list[int]]:
    """An event's words without its numbers, and the totals that it shows."""
    words = re.sub(r"[-−+]?\d+", "#", f"{event['kind']} {event['tone']} {event['text']}")
    return f"{words} {event['characters']}", [roll["total"] for roll in event["rolls"]]
