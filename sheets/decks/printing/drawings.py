"""The drawings in `static/art/`, which browsers show as they are, as PDF operators.

They keep to a small part of SVG: circles, and paths of absolute M, L, C and Z, each with its own
`fill`, `stroke` and `stroke-width` or the root's. A trim repeats its motif with `use`, for CSS.
"""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, TypeAlias
from xml.etree import ElementTree

from sheets.decks.printing import shapes
from sheets.decks.printing.palette import WHITE, contrast
from sheets.pdf.colors import operands

Shelf: TypeAlias = Literal["emblems", "scenes", "trims"]

_FOLDER = Path(__file__).parents[1] / "static" / "art"
_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_STEP = re.compile(r"([MLCZ])([^MLCZ]*)")
_DARK = 12  # in contrast to paper: pupils and mouths
_FINEST_BAND = 3  # a wider stroke is a shape, such as a rope


@cache
def names(shelf: Shelf) -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in (_FOLDER / shelf).glob("*.svg")))


@lru_cache(maxsize=256)
def find(shelf: Shelf, name: str) -> str | None:
    """“Arrow Storm” is `arrow-storm`."""
    spelled = "-".join(re.findall(r"[^\W_]+", name.lower()))
    return spelled if spelled in names(shelf) else None


def placing(left: float, top: float, scale: float) -> str:
    return f"{scale:.4f} 0 0 {-scale:.4f} {left:.2f} {top:.2f} cm"


def pen(ink: str | None) -> str:
    """`ink` is the colour of outlines."""
    return f"1 J 1 j {operands(ink)} rg {operands(ink)} RG" if ink else "1 J 1 j"


@cache
def operators(shelf: Shelf, name: str, outlines: bool) -> str:
    """`name` is one of `names`. Outlines save ink, and can be coloured in."""
    root = ElementTree.parse(_FOLDER / shelf / f"{name}.svg").getroot()
    painted = []
    for element in root.iter():
        given = root.attrib | element.attrib
        if "d" in given:
            path = " ".join(f"{at} {_OPERATORS[step]}" for step, at in _STEP.findall(given["d"]))
        elif "r" in given:
            path = shapes.circle(*(float(given[key]) for key in ("cx", "cy", "r")))
        else:
            continue
        fill, stroke = (None if given[key] == "none" else given[key] for key in ("fill", "stroke"))
        paint = _outlined if outlines else shapes.paint
        painted.append(paint(path, fill, stroke, float(given["stroke-width"])))
    return " ".join(painted)


def _outlined(path: str, fill: str | None, stroke: str | None, width: float) -> str:
    """Paper hides what lies behind a shape. Only the darkest details stay filled."""
    if not fill:
        if stroke and contrast(stroke, WHITE) < _DARK and width >= _FINEST_BAND:
            return f"{width + 1.4:.2f} w {path} S q {shapes.paint(path, None, WHITE, width)} Q"
        return f"{width * 0.65:.2f} w {path} S"
    if not stroke:
        if fill == WHITE:
            return f"q 1 g {path} f Q"
        return f"{path} f" if contrast(fill, WHITE) >= _DARK else f"q 1 g 0.6 w {path} B Q"
    return f"q 1 g {width * 0.65:.2f} w {path} B Q"
