"""Plays a fight many times over by a ruleset's tactics, and sums up how it went."""

from dataclasses import dataclass, replace
from itertools import accumulate
from math import sqrt
from typing import Any

from pydantic import BaseModel

from rulesets.engine.dice import Dice
from rulesets.engine.forecast import Skirmish, Tactics
from rulesets.engine.house import in_force

WORDS = [(0.9, "safe"), (0.65, "favourable"), (0.35, "even"), (0.1, "dangerous"), (0, "hopeless")]


class Tally(BaseModel):
    runs: int = 0
    wins: int = 0
    rounds: dict[int, int] = {}
    fell: list[int] = []
    died: list[int] = []

    @property
    def chance(self) -> float:
        return self.wins / self.runs

    @property
    def margin(self) -> float:
        """How far the 95% Wilson interval reaches from `chance`. It is honest at 0% and 100%."""
        z2 = 1.96**2 / self.runs
        centre = (self.chance + z2 / 2) / (1 + z2)
        half = sqrt(z2 * (self.chance * (1 - self.chance) + z2 / 4)) / (1 + z2)
        return abs(centre - self.chance) + half

    @property
    def word(self) -> str:
        return next(word for least, word in WORDS if self.chance >= least)

    def rounds_at(self, share: float) -> int:
        """The number of rounds within which that share of the fights ended."""
        lengths = sorted(self.rounds)
        ended = accumulate(self.rounds[length] for length in lengths)
        return next(
            n for n, count in zip(lengths, ended, strict=True) if count >= share * self.runs
        )


@dataclass
class Budget:
    """A bound on work, in turns, so that a long forecast can be done a piece at a time."""

    turns: float = float("inf")


def play_out(
    tactics: Tactics,
    skirmish: Skirmish,
    runs: int,
    dice: Dice,
    so_far: Tally | None = None,
    budget: Budget | None = None,
) -> Tally:
    """Add fights to the tally until it has `runs`, or the budget is spent. It adds at least one."""
    size, budget = len(skirmish.party), budget or Budget()
    tally = so_far or Tally(fell=[0] * size, died=[0] * size)
    copies: dict[str, Any] = {
        side: [one.model_copy(deep=True) for one in getattr(skirmish, side)]
        for side in ("party", "foes")
    }
    fight = tactics.prepare(replace(skirmish, **copies))
    while tally.runs < runs:
        ending = fight(dice)
        tally.runs += 1
        tally.wins += ending.party_won
        tally.rounds[ending.rounds] = tally.rounds.get(ending.rounds, 0) + 1
        for counts, marks in ((tally.fell, ending.fell), (tally.died, ending.died)):
            for index, mark in enumerate(marks):
                counts[index] += mark
        budget.turns -= ending.rounds * (size + len(skirmish.foes))
        if budget.turns <= 0:
            break
    return tally


def left_out(tactics: Tactics, skirmish: Skirmish) -> list[str]:
    fighters = (*skirmish.party, *skirmish.foes)
    return list(dict.fromkeys(name for one in fighters for name in tactics.left_out(one)))


def summary(tactics: Tactics, skirmish: Skirmish, tally: Tally) -> dict[str, Any]:
    return {
        "party_wins": tally.chance,
        "margin": tally.margin,
        "verdict": tally.word,
        "runs": tally.runs,
        "rounds": {
            "median": tally.rounds_at(0.5),
            "low": tally.rounds_at(0.1),
            "high": tally.rounds_at(0.9),
            "shares": {n: tally.rounds[n] / tally.runs for n in sorted(tally.rounds)},
        },
        "party": [
            {
                "name": character.name,
                "goes_down": fell / tally.runs,
                "dies": died / tally.runs if tactics.deadly else None,
            }
            for character, fell, died in zip(skirmish.party, tally.fell, tally.died, strict=True)
        ],
        "tactics": tactics.description,
        "things_left_out": left_out(tactics, skirmish),
        "house_rules": [rule.title for rule in in_force(skirmish.options)],
    }
