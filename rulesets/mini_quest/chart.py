"""The game's one chart, and its items."""

from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

from rulesets.engine import ANY_CASE, Model, read_data

StatName: TypeAlias = Literal["rage", "grace", "precognition"]
Slot: TypeAlias = Literal["main", "off", "body"]
WeaponKind: TypeAlias = Literal["sword", "axe", "dagger", "bow", "wand"]
ArmorKind: TypeAlias = Literal["cloth", "hide", "metal", "shield"]
Kind: TypeAlias = Literal[WeaponKind, ArmorKind, "book"]

STATS: tuple[StatName, ...] = get_args(StatName)
SLOTS: dict[Slot, str] = {"main": "main hand", "off": "off hand", "body": "body"}
FLOORS = 6
MOST_ITEMS = 4
MONSTER_HP = 2


AnyStat = Annotated[StatName, ANY_CASE]


class Gear(Model):
    label: str
    slots: list[Slot]
    effect: str
    icon: str
    stats: list[StatName] = []  # a weapon attacks with one of these
    attack: int = 0
    damage: int = 1
    reach: int = 1
    both_hands: bool = False
    defence: int = 0
    hinders: list[StatName] = []


class Chart(Model):
    r: list[int]
    monsters: list[int]
    chests: list[int]
    column_a: list[Kind | Literal["trap"]]
    column_b: list[Kind | Literal["trap"]]
    defence: list[int]
    attack: list[int]
    magic: list[int]
    items: dict[Kind, Gear]


CHART = Chart(**read_data(__file__, "chart.toml"))


class Strength(NamedTuple):
    defence: int
    attack: int


def strength(floor: int, boss: bool = False) -> Strength:
    return Strength(CHART.defence[floor - 1] + boss, CHART.attack[floor - 1] + boss)


def stat_cap(floor: int) -> int:
    return CHART.r[floor - 1]


def chart_rows() -> list[list[str | int]]:
    """The chart as it is printed: die, R, M, T, A, B, MoSt and E."""
    monsters = [f"{d}/+{a}" for d, a in zip(CHART.defence, CHART.attack, strict=True)]
    columns = CHART.r, CHART.monsters, CHART.chests, CHART.column_a, CHART.column_b
    return [list(row) for row in zip(range(1, 7), *columns, monsters, CHART.magic, strict=True)]
