"""How a ruleset plays its fights for a forecast: its own rule functions, and stated tactics."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import lcm
from typing import Any, NamedTuple, TypeVar

from rulesets.engine.dice import Dice
from rulesets.engine.game import AnyCharacter
from rulesets.engine.house import is_on
from rulesets.engine.notation import parse
from rulesets.engine.odds import OddsTooCostly, distribution

T = TypeVar("T")
MAX_ROUNDS = 200  # a fight that lasts longer counts as not won


@dataclass(frozen=True)
class Skirmish:
    """Who fights. Tactics may change the sheets in place, so these are private copies."""

    party: Sequence[AnyCharacter]
    foes: Sequence[AnyCharacter]
    options: Any
    # For a fight that is under way: its order, whose turns are left this round, and the state.
    order: Sequence[str] = ()
    left_this_round: Sequence[str] = ()
    state: Any = None
    shaken: bool = False  # the foes have rolled for morale already

    def rounds(
        self, by_id: dict[str, T], draw: Callable[[], list[T]], dice: Dice | None = None
    ) -> Iterator[Sequence[T]]:
        """Who acts in each round, in order. `draw` makes the order of a fight not yet begun.

        Given the `dice`, it obeys the house rule of initiative by side.
        """
        order = [by_id[key] for key in self.order]
        if not order and dice and is_on(self.options, "initiative_by_side"):
            party_first = dice.d(6) >= dice.d(6)
            sides = (self.party, self.foes) if party_first else (self.foes, self.party)
            order = [by_id[one.id] for side in sides for one in side]
        order = order or draw()
        yield [by_id[key] for key in self.left_this_round] if self.order else order
        for _ in range(MAX_ROUNDS - 1):
            yield order


class Ending(NamedTuple):
    party_won: bool
    rounds: int
    fell: Sequence[bool]  # for each of the party
    died: Sequence[bool] = ()


def every_thing(character: AnyCharacter) -> list[str]:
    return [one.name for one in character.held if not one.is_plain]


@dataclass(frozen=True)
class Tactics:
    description: str
    prepare: Callable[[Skirmish], Callable[[Dice], Ending]]
    deadly: bool = False  # whether the rules can kill
    # (character): the names of their things that these tactics do not play, or not in full.
    left_out: Callable[[AnyCharacter], Sequence[str]] = every_thing


def quick_roller(expression: str) -> Callable[[Dice], int]:
    """Totals with the expression's exact chances, in one draw and with no dice to show."""
    try:
        chances = distribution(expression)
    except OddsTooCostly:
        return lambda dice: parse(expression).roll(dice.draw).total
    ways = lcm(*(chance.denominator for chance in chances.values()))
    totals, bounds = list(chances), list(accumulate(int(p * ways) for p in chances.values()))
    return lambda dice: totals[bisect_right(bounds, dice.below(ways))]
