"""Lucide icons as PDF paths. Each is converted once in a process; `Document.draw_icon` draws it."""

import io
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any
from zipfile import ZipFile

from reportlab.graphics import shapes
from reportlab.pdfgen.pathobject import PDFPathObject

GRID = 24
"""An icon is drawn on a square of this side, with y running down."""

PATH_OPERATORS = (("m", 2), ("l", 2), ("c", 6), ("h", 0))


@cache
def _archive() -> ZipFile:
    return ZipFile(io.BytesIO(files("lucide").joinpath("lucide.zip").read_bytes()))


@cache
def icon_names() -> frozenset[str]:
    return frozenset(name.removesuffix(".svg") for name in _archive().namelist())


@cache
def icon_operators(name: str) -> str:
    """Paints the icon in the current colours. `name` is one of `icon_names()`."""
    # svglib is slow to import, and the server only asks for names.
    from svglib.svglib import svg2rlg

    svg = _archive().read(f"{name}.svg").replace(b"currentColor", b"black")
    return " ".join(
        f"{_outline(shape)} {'B' if getattr(shape, 'fillColor', None) else 'S'}"
        for shape in _shapes(svg2rlg(io.BytesIO(svg)))
    )


def _shapes(group: Any) -> Iterator[Any]:
    for node in group.contents:
        if isinstance(node, shapes.Group):
            yield from _shapes(node)
        else:
            yield node


def _outline(shape: Any) -> str:
    path: Any = PDFPathObject()
    match shape:
        case shapes.Path():
            numbers = (f"{number:.2f}" for number in shape.points)
            return " ".join(
                " ".join([*(next(numbers) for _ in range(count)), operator])
                for operator, count in (PATH_OPERATORS[int(index)] for index in shape.operators)
            )
        case shapes.Circle():
            path.circle(shape.cx, shape.cy, shape.r)
        case shapes.Ellipse():
            path.ellipse(shape.cx - shape.rx, shape.cy - shape.ry, 2 * shape.rx, 2 * shape.ry)
        case shapes.Rect():
            path.roundRect(shape.x, shape.y, shape.width, shape.height, shape.rx)
        case shapes.Line():
            path.moveTo(shape.x1, shape.y1)
            path.lineTo(shape.x2, shape.y2)
        case _:
            path.moveTo(*shape.points[:2])
            for point in zip(shape.points[2::2], shape.points[3::2], strict=True):
                path.lineTo(*point)
            if isinstance(shape, shapes.Polygon):
                path.close()
    return str(path.getCode())
