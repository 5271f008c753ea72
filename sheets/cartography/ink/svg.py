"""A drawing as SVG, with attributes and no styles."""

from collections.abc import Sequence
from functools import cache
from html import escape
from zlib import crc32

import numpy as np
from pydantic_core import to_json

from sheets.cartography import sight
from sheets.cartography.ink import tiles
from sheets.cartography.ink.drawing import draw
from sheets.cartography.ink.marks import PAPER, Box, Drawing, Line, Mark
from sheets.cartography.plan import Plan

_UNITS = 100  # to a square, so that whole numbers are fine enough
_PEN = 'fill="none" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round"'


def path_data(lines: Sequence[Line], units: int = _UNITS) -> str:
    paths = []
    for line in lines:
        points = np.rint(line * units).astype(int)
        steps = to_json((points[1:] - points[:-1]).ravel().tolist())[1:-1].decode()  # for speed
        paths.append(f"M{points[0, 0]} {points[0, 1]}l{steps}")
    return "".join(paths).replace(",-", "-")


@cache
def patterns() -> str:
    """Any drawing needs these somewhere on its page."""
    side = tiles.SIDE * _UNITS
    return "".join(
        f'<pattern id="map-{tile}" width="{side}" height="{side}" patternUnits="userSpaceOnUse">'
        f"<g {_PEN}>{''.join(_path(mark) for mark in tiles.marks_of(tile))}</g></pattern>"
        for tile in ("hatching", "flags")
    )


def markup(drawing: Drawing) -> str:
    """For the inside of an `svg` element that is measured in squares."""
    outline = path_data(drawing.floor)
    floor = f"floor-{crc32(outline.encode()):x}"
    parts = [
        f'<g transform="scale({1 / _UNITS})" {_PEN}><defs><path id="{floor}" d="{outline}"/></defs>'
        f'<clipPath id="on-{floor}"><use href="#{floor}" clip-rule="evenodd"/></clipPath>'
    ]
    for mark in drawing.marks:
        shape = f'use href="#{floor}"' if mark.lines is drawing.floor else ""
        parts.append(_path(mark, shape, f' clip-path="url(#on-{floor})"' * mark.on_floor))
    parts.append('<g font-family="Caladea, Georgia, serif" font-weight="700" text-anchor="middle">')
    parts += [
        f'<text x="{x * _UNITS:.0f}" y="{(y + size / 3) * _UNITS:.0f}" '
        f'font-size="{size * _UNITS:.0f}" fill="{color}">{escape(text)}</text>'
        for text, x, y, size, color in drawing.labels
    ]
    return "".join(parts) + "</g></g>"


def standing_alone(inside: str, box: Box) -> str:
    x, y, width, height = box
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"><defs>{patterns()}</defs>'
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{PAPER}"/>{inside}</svg>'
    )


def whole_svg(plan: Plan) -> str:
    drawing = draw(sight.whole(plan))
    return standing_alone(markup(drawing), drawing.box)


def _path(mark: Mark, shape: str = "", more: str = "") -> str:
    shape = shape or f'path d="{path_data(mark.lines)}"'
    pen = f' stroke="{mark.pen}" stroke-width="{mark.width * _UNITS:g}"' if mark.width else ""
    pen += ' stroke-linecap="butt"' * mark.blunt
    fill = f' fill="{mark.fill}"' if mark.fill else ""
    plain = f"<{shape}{fill}{pen}{more}/>" if fill or pen else ""
    return plain + (f'<{shape} fill="url(#map-{mark.tile})"/>' if mark.tile else "")
