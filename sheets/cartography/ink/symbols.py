"""Doors, stairs and columns. Each is drawn facing east, about its square's middle, and turned."""

from collections.abc import Iterator, Sequence

import numpy as np

from sheets.cartography.ink.marks import FLOOR, INK, SECRET, SHADE, Label, Line, Mark, circle
from sheets.cartography.level import STEPS, Door, Stairs
from sheets.cartography.sight import Sight

Points = Sequence[tuple[float, float]] | Line


def _box(left: float, top: float, right: float, bottom: float) -> Points:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _flight(taper: float) -> list[Points]:
    steps = [(-0.42 + n / 6, 0.44 - taper * n / 5) for n in range(6)]
    return [[(x, -half), (x, half)] for x, half in steps]


_JAMBS = [_box(-0.2, -0.5, 0.2, -0.36), _box(-0.2, 0.36, 0.2, 0.5)]
_LEAF = _box(-0.13, -0.34, 0.13, 0.34)
# For each kind: what is solid, what is outlined, and what is a plain line.
_DOORS: dict[str, tuple[list[Points], list[Points], list[Points]]] = {
    "open": ([], [], []),
    "arch": (_JAMBS, [], []),
    "door": (_JAMBS, [_LEAF], []),
    "double": (_JAMBS, [_LEAF], [[(-0.13, 0), (0.13, 0)]]),
    "locked": ([*_JAMBS, circle(0, 0, 0.06, 8)], [_LEAF], []),
    "barred": (_JAMBS, [_LEAF], [[(-0.3, -0.4), (-0.3, 0.4)], [(0, -0.34), (0, 0.34)]]),
    "portcullis": ([circle(0, y, 0.065, 8) for y in (-0.28, 0, 0.28)], [], []),
    "steps": ([], [], [[(x, -0.5), (x, 0.5)] for x in (-0.4, -0.2, 0, 0.2, 0.4)]),
    "stairs": ([], [], _flight(0.34)),
}


def _placed(shapes: Sequence[Points], one: Door | Stairs) -> list[Line]:
    dx, dy = STEPS[one.facing]
    turn, middle = np.array([[dx, dy], [-dy, dx]]), (one.x + 0.5, one.y + 0.5)
    return [np.asarray(shape) @ turn + middle for shape in shapes]


def symbols(sight: Sight, lettering: float = 1) -> Iterator[Mark]:
    solid, outlined, plain, traps, secrets = (list[Line]() for _kind in range(5))
    for door in sight.doors:
        if door.secret:
            secrets += _placed([_box(-0.5, -0.5, 0.5, 0.5)], door)
        else:
            for lines, shapes in zip((solid, outlined, plain), _DOORS[door.kind], strict=True):
                lines += _placed(shapes, door)
        if door.trapped:
            cross = [[(-0.3, -0.22), (0.3, 0.22)], [(-0.3, 0.22), (0.3, -0.22)]]
            traps += _placed(cross, door)
    for stairs in sight.stairs:
        plain += _placed(_DOORS["steps"][2] if stairs.up else _flight(0.34), stairs)
    yield Mark(secrets, 0.06, fill="#f3dcd2")
    yield Mark([circle(x + 0.08, y + 0.1, 0.24) for x, y in sight.columns], fill=SHADE)
    yield Mark([circle(x, y, 0.2) for x, y in sight.columns], 0.085, fill=FLOOR)
    yield Mark(outlined, 0.065, fill=FLOOR)
    yield Mark(solid, 0.02, fill=INK)
    yield Mark(plain, 0.06)
    yield Mark(traps, 0.075, SECRET)
    yield Mark([circle(x, y, 0.34) for _text, (x, y) in sight.notes], 0.04, SECRET, FLOOR)
    discs = [
        circle(x, y, lettering * (0.38 + 0.13 * min(len(key), 4)), 28) for key, (x, y) in sight.keys
    ]
    yield Mark(discs, 0.045, fill=FLOOR)


def labels(sight: Sight, lettering: float = 1) -> Iterator[Label]:
    for door in sight.doors:
        if door.secret:
            yield Label("S", door.x + 0.5, door.y + 0.5, 0.9, SECRET)
    for text, (x, y) in sight.notes:
        yield Label(text, x, y - 0.06, 0.58, SECRET)
    for key, (x, y) in sight.keys:
        yield Label(key, x, y, lettering * min(0.82, 3 / len(key)))
