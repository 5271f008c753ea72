"""Dice pools, their chances, and where damage goes. Pure functions on sheets."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rulesets.super_clash_mini.sheet import STATS, Sheet, StatName

STAT_DIE = 6
BONUS_DIE = 8
SUCCESS = 4
LARGEST_MODIFIER = 10


class Pool(NamedTuple):
    stat: StatName
    points: int
    power: str = ""
    advantage: bool = False
    modifier: int = 0  # more or fewer of the stat's dice

    @property
    def sides(self) -> tuple[int, ...]:
        """In the order that real dice are typed: the stat's, the power's, the advantage's."""
        plain = max(0, self.points + self.modifier)
        return (STAT_DIE,) * plain + (BONUS_DIE,) * (bool(self.power) + self.advantage)

    @property
    def text(self) -> str:
        parts = [f"{self.stat.title()} {self.points}d{STAT_DIE}"]
        if change := max(-self.points, self.modifier):
            parts[0] += f" {'+' if change > 0 else '−'} situation {abs(change)}d{STAT_DIE}"
        parts += [f"{self.power} d{BONUS_DIE}"] if self.power else []
        parts += [f"advantage d{BONUS_DIE}"] if self.advantage else []
        return " + ".join(parts)


def pool_of(sheet: Sheet, stat: StatName, power: str = "", advantage: bool = False) -> Pool:
    return Pool(stat, sheet.now(stat), power, advantage or sheet.advantage)


def best_stat(sheet: Sheet) -> StatName:
    return max(STATS, key=sheet.now)


def largest_pool(sheet: Sheet) -> Pool:
    return pool_of(sheet, best_stat(sheet), sheet.powers[0] if sheet.powers else "")


def acting_side_wins(acting: int, resisting: int) -> bool:
    return acting >= resisting


def stats_left(sheet: Sheet) -> list[StatName]:
    return [stat for stat in STATS if sheet.now(stat)]


def stat_to_lose(sheet: Sheet, minor: bool = False) -> StatName:
    """An NPC's own choice: Force if it is minor, or else its best stat, sparing Force in a tie."""
    if minor and sheet.now("force"):
        return "force"
    return max(STATS, key=lambda stat: (sheet.now(stat), stat != "force"))


def take_damage(sheet: Sheet, stat: StatName, amount: int = 1) -> None:
    setattr(sheet.damage, stat, min(sheet.full(stat), sheet.lost(stat) + amount))


@lru_cache(maxsize=256)
def _chances(sides: tuple[int, ...]) -> tuple[Fraction, ...]:
    """The chance of exactly 0, 1, 2... successes."""
    ways = [1]
    for die in sides:
        failing, succeeding = SUCCESS - 1, die - SUCCESS + 1
        pairs = zip([*ways, 0], [0, *ways], strict=True)
        ways = [same * failing + fewer * succeeding for same, fewer in pairs]
    whole = sum(ways)
    return tuple(Fraction(count, whole) for count in ways)


@lru_cache(maxsize=1024)
def chance_of(sides: tuple[int, ...], successes: int) -> Fraction:
    """The chance of at least that many."""
    return sum(_chances(sides)[successes:], Fraction(0))


@lru_cache(maxsize=1024)
def opposed_chance(acting: tuple[int, ...], resisting: tuple[int, ...]) -> Fraction:
    outcomes = enumerate(_chances(resisting))
    return sum((chance * chance_of(acting, count) for count, chance in outcomes), Fraction(0))
