"""Dice pools, their chances, and where damage goes. Pure functions on sheets."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from rulesets.engine import Sum, add_up
from rulesets.engine.things import Thing, Use, bonuses
from rulesets.super_clash_mini.sheet import STATS, Sheet, StatName

STAT_DIE = 6
BONUS_DIE = 8
SUCCESS = 4
LARGEST_MODIFIER = 10
LARGEST_BONUS = 20  # all the things that help with one roll, together


class Kit(NamedTuple):
    """What someone holds, and what the roll is for. Each point of a bonus is one more d6."""

    held: Sequence[Thing] = ()
    purpose: Literal["", "attack", "defense"] = ""
    using: Thing | None = None

    def helps(self, stat: StatName) -> tuple[tuple[str, int], ...]:
        parts, total = [], 0
        for name, amount in bonuses(self.held, stat, self.purpose, using=self.using):
            if counted := max(-LARGEST_BONUS, min(LARGEST_BONUS, total + amount)) - total:
                parts.append((name, counted))
                total += counted
        return tuple(parts)


EMPTY_HANDED = Kit()


class Pool(NamedTuple):
    stat: StatName
    points: int
    power: str = ""
    advantage: bool = False
    modifier: int = 0  # more or fewer of the stat's dice
    kit: Kit = EMPTY_HANDED

    @property
    def helped_points(self) -> int:
        return self.points + sum(amount for _, amount in self.kit.helps(self.stat))

    def meant_for(self, purpose: Literal["", "attack", "defense"]) -> "Pool":
        return self._replace(kit=self.kit._replace(purpose=purpose))

    @property
    def sides(self) -> tuple[int, ...]:
        """In the order that real dice are typed: the stat's, the power's, the advantage's."""
        plain = max(0, self.helped_points + self.modifier)
        return (STAT_DIE,) * plain + (BONUS_DIE,) * (bool(self.power) + self.advantage)

    @property
    def text(self) -> str:
        parts = [f"{self.stat.title()} {self.points}d{STAT_DIE}"]
        situation = max(-max(0, self.helped_points), self.modifier)
        for name, change in (*self.kit.helps(self.stat), ("situation", situation)):
            if change:
                parts[0] += f" {'+' if change > 0 else '−'} {name} {abs(change)}d{STAT_DIE}"
        parts += [f"{self.power} d{BONUS_DIE}"] if self.power else []
        parts += [f"advantage d{BONUS_DIE}"] if self.advantage else []
        return " + ".join(parts)


def pool_of(
    sheet: Sheet, stat: StatName, power: str = "", advantage: bool = False, kit: Kit = EMPTY_HANDED
) -> Pool:
    return Pool(stat, sheet.now(stat), power, advantage or sheet.advantage, kit=kit)


def best_stat(sheet: Sheet, kit: Kit = EMPTY_HANDED) -> StatName:
    if not kit.held:
        return max(STATS, key=sheet.now)
    return max(STATS, key=lambda stat: pool_of(sheet, stat, kit=kit).helped_points)


def largest_pool(sheet: Sheet, kit: Kit = EMPTY_HANDED) -> Pool:
    return pool_of(sheet, best_stat(sheet, kit), sheet.powers[0] if sheet.powers else "", kit=kit)


def pool_with(sheet: Sheet, held: Sequence[Thing], thing: Thing) -> Pool:
    """For a thing's attack. An ability is a power that fits, and an item gives no d8."""
    assert thing.use is not None
    power = thing.name if thing.kind == "ability" else ""
    return pool_of(sheet, cast(StatName, thing.use.attack), power, kit=Kit(held, "attack", thing))


def damage_of(held: Sequence[Thing], thing: Thing | None = None) -> Sum:
    """Of an attack. It is the usual 1, unless a thing names another or does something else."""
    use = (thing and thing.use) or Use()
    if not use.damage and (use.condition or use.healing):
        return add_up([])
    return add_up([("", int(use.damage or 1)), *bonuses(held, "damage", using=thing)])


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
