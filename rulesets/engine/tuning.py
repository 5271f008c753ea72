"""Finds how many of each kind of foe make a safe fight, and an even one.

More foes never make a fight easier, and the search leans on that.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

Mix: TypeAlias = tuple[int, ...]  # how many of each kind

MOST_FOES = 30
MOST_DETOURS = 40  # mixes out of proportion that are tried, for each choice of kinds
SAFE, EVEN, GIVE_UP = 0.9, 0.5, 0.2
TOO_EASY, TOO_HARD = 0.65, 0.35


def in_proportion(counts: Sequence[int], total: int, order: Sequence[int] | None = None) -> Mix:
    """`total` foes shared as `counts` are. Each kind in `order` gets one before any gets two."""
    shares = [0] * len(counts)
    for _ in range(total):
        kinds = order or range(len(counts))
        shares[min(kinds, key=lambda kind: shares[kind] / counts[kind])] += 1
    return tuple(shares)


@dataclass
class Tuning:
    counts: Sequence[int]
    order: Sequence[int]  # the kinds, from the leader down
    chance: Callable[[Mix], float]  # the party's; asked again and again, so it should remember
    ladder: list[Mix] = field(default_factory=list)  # one foe, two, three... in proportion
    safe: Mix | None = None
    even: Mix | None = None

    def search(self) -> None:
        """A leader is left out only if no answer is found with them."""
        for dropped in range(len(self.order)):
            kinds = self.order[dropped:]
            ladder = self._climb(kinds, [] if dropped else self.ladder)
            safe = [mix for mix in ladder if self.chance(mix) >= SAFE]
            self.safe = self.safe or next(reversed(safe), None)
            self.even = self.even or self._even_among(ladder) or self._detour(kinds, ladder)
            if self.safe and self.even:
                return

    def _climb(self, kinds: Sequence[int], ladder: list[Mix]) -> list[Mix]:
        for total in range(1, MOST_FOES + 1):
            mix = in_proportion(self.counts, total, kinds)
            chance = self.chance(mix)
            ladder.append(mix)
            if chance < (SAFE if self.even else GIVE_UP):
                break
        return ladder

    def _even_among(self, mixes: Iterable[Mix]) -> Mix | None:
        even = [mix for mix in mixes if TOO_HARD <= self.chance(mix) < TOO_EASY]
        return min(even, key=lambda mix: abs(self.chance(mix) - EVEN), default=None)

    def _detour(self, kinds: Sequence[int], ladder: Sequence[Mix]) -> Mix | None:
        """Where one more in proportion is too many, one more of another kind may be just right."""
        tried = set(ladder)
        for _ in range(MOST_DETOURS):
            hard = [mix for mix in tried if self.chance(mix) < TOO_HARD]
            easy = sorted(
                tried.difference(hard), key=lambda mix: (self.chance(mix), -sum(mix), mix)
            )
            untried = (
                other
                for mix in easy
                for other in _harder(mix, kinds)
                if other not in tried and not any(_holds(other, one) for one in hard)
            )
            if (mix := next(untried, None)) is None:
                return None
            tried.add(mix)
            if self._even_among([mix]):
                return mix
        return None


def _harder(mix: Mix, kinds: Sequence[int]) -> Iterable[Mix]:
    """With one more foe or, once there is no room, with one of the last kind exchanged."""
    spare = next(kind for kind in reversed(kinds) if mix[kind]) if sum(mix) >= MOST_FOES else None
    for kind in reversed(kinds if spare is None else kinds[: kinds.index(spare)]):
        yield tuple(count + (at == kind) - (at == spare) for at, count in enumerate(mix))


def _holds(mix: Mix, other: Mix) -> bool:
    return all(ours >= theirs for ours, theirs in zip(mix, other, strict=True))
