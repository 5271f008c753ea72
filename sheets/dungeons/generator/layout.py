"""Which rooms there are, on a coarse grid, and the ways between them."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from rulesets.engine import Dice
from sheets.cartography.level import STEPS, DoorKind, Facing

Cell: TypeAlias = tuple[int, int]
ENTRANCE = 1
LOCKED_FROM, SHORT_CUT_FROM = 8, 12  # places
_KINDS: tuple[DoorKind, ...] = ("door", "door", "door", "arch", "arch", "open")


class Way(NamedTuple):
    here: int
    there: int
    facing: Facing
    kind: DoorKind
    secret: bool


@dataclass(frozen=True)
class Layout:
    """Keys rise with distance from the entrance. The last two are the vault and the lair."""

    cells: dict[int, Cell]
    ways: list[Way]  # each from both of its ends

    @property
    def lair(self) -> int:
        return len(self.cells)

    @property
    def vault(self) -> int:
        return self.lair - 1

    def ways_from(self, key: int) -> list[Way]:
        return [way for way in self.ways if way.here == key]


def lay_out(places: int, dice: Dice) -> Layout:
    while (layout := _attempt(places, dice)) is None:
        pass
    return layout


def _beside(cell: Cell) -> list[Cell]:
    """Nothing lies south of the entrance, where the way in is."""
    return [(cell[0] + x, cell[1] + y) for x, y in STEPS.values() if cell[1] + y <= 0]


def _attempt(places: int, dice: Dice) -> Layout | None:
    cells, tree = [(0, 0)], []
    reach = round(places**0.5 / 2 + 0.4)
    while len(cells) < places - 1:
        start = dice.choice(cells[-3:] if dice.d(3) > 1 else cells)
        end = dice.choice(_beside(start))
        if end not in cells and abs(end[0]) <= reach and end[1] >= -2 * reach:
            cells.append(end)
            tree.append((start, end))
    touching = [(a, b) for a in cells for b in _beside(a) if b in cells and a < b]
    spare = [(a, b) for a, b in touching if (a, b) not in tree and (b, a) not in tree]
    wanted = 1 + (places >= LOCKED_FROM) + (places >= SHORT_CUT_FROM) + places // 10 // 2
    if len(spare) < wanted:
        return None
    loops = dice.shuffled(spare)[:wanted]
    hidden = [loops.pop()] if places >= SHORT_CUT_FROM else []
    *ordered, lair = _nearest_first([*tree, *loops])
    nooks = [(a, b) for a in ordered[1:] for b in _beside(a) if b not in cells]
    if not nooks or (places >= LOCKED_FROM and abs(lair[0]) - lair[1] < 3):
        return None
    hidden.append(dice.choice(nooks))
    keys = {cell: key for key, cell in enumerate([*ordered, hidden[-1][1], lair], ENTRANCE)}
    ways = []
    for pair in (*tree, *loops, *hidden):
        kind = "door" if pair in hidden else dice.choice(_KINDS)
        if lair in pair and pair not in hidden:
            kind = "locked" if places >= LOCKED_FROM else "double"
        for a, b in (pair, pair[::-1]):
            facing = next(one for one, step in STEPS.items() if step == (b[0] - a[0], b[1] - a[1]))
            ways.append(Way(keys[a], keys[b], facing, kind, pair in hidden))
    return Layout({key: cell for cell, key in keys.items()}, sorted(ways))


def _nearest_first(pairs: list[tuple[Cell, Cell]]) -> list[Cell]:
    reached = [(0, 0)]
    for cell in reached:
        joined = (one for one in _beside(cell) if (cell, one) in pairs or (one, cell) in pairs)
        reached += [one for one in joined if one not in reached]
    return reached
