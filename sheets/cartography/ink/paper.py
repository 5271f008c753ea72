"""A drawing on a page."""

import math
from collections.abc import Sequence

import numpy as np
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from sheets.cartography.ink import tiles
from sheets.cartography.ink.drawing import MARGIN, draw
from sheets.cartography.ink.marks import FLOOR, Box, Label, Line, Mark, Tile
from sheets.cartography.sight import Sight
from sheets.pdf.document import MM, Document
from sheets.pdf.pages.outlines import Rect
from sheets.pdf.text import Style

LARGEST_SQUARE = 11 * MM
LEGIBLE_SQUARE = 4 * MM  # on smaller ones, the keys are written larger


class Sheet:
    """Where a map's box lies on the page."""

    def __init__(self, document: Document, room: Rect, box: Box, most: float = math.inf) -> None:
        self.document, self.canvas = document, document.canvas
        self.scale = min(room.width / box.width, room.height / box.height, most)
        self.left = room.x + (room.width - box.width * self.scale) / 2 - box.x * self.scale
        self.top = room.top - (room.height - box.height * self.scale) / 2 + box.y * self.scale

    def write(self, labels: Sequence[Label]) -> None:
        for text, x, y, size, color in labels:
            style = Style(size * self.scale, bold=True, heading=True, color=color)
            at = self.left + x * self.scale, self.top - (y + size / 3) * self.scale
            self.document.draw_text(text, style, *at, align="center")

    def ink(self, marks: Sequence[Mark], floor: Sequence[Line] = ()) -> None:
        self.canvas.saveState()
        self.canvas.transform(self.scale, 0, 0, -self.scale, self.left, self.top)
        for mark in marks:
            _ink(self.canvas, mark, floor)
        self.canvas.restoreState()


def print_drawing(sight: Sight, document: Document, room: Rect) -> None:
    sheet = Sheet(document, room, Box.around(sight.floor, MARGIN), LARGEST_SQUARE)
    drawing = draw(sight, lettering=min(1.7, max(1, LEGIBLE_SQUARE / sheet.scale)))
    sheet.ink(drawing.marks, drawing.floor)
    sheet.write(drawing.labels)


def _path(canvas: Canvas, lines: Sequence[Line]) -> PDFPathObject:
    path = canvas.beginPath()
    for line in lines:
        first, *rest = line.round(3).tolist()
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
    return path


def _ink(canvas: Canvas, mark: Mark, floor: Sequence[Line]) -> None:
    canvas.saveState()
    if mark.on_floor:
        canvas.clipPath(_path(canvas, floor), stroke=0)
    canvas.setLineCap(0 if mark.blunt else 1)
    canvas.setLineJoin(1)
    canvas.setLineWidth(mark.width)
    canvas.setStrokeColor(HexColor(mark.pen))
    canvas.setFillColor(HexColor("#ffffff" if mark.fill in ("", FLOOR) else mark.fill))
    path = _path(canvas, mark.lines)
    canvas.drawPath(path, int(mark.width > 0), int(bool(mark.fill)))
    if mark.tile:
        canvas.clipPath(path, stroke=0)
        _repeat(canvas, mark.tile, np.concatenate(mark.lines))
    canvas.restoreState()


def _repeat(canvas: Canvas, tile: Tile, over: Line) -> None:
    name, side = f"map-{tile}", tiles.SIDE
    if not canvas.hasForm(name):
        canvas.beginForm(name, 0, 0, side, side)
        for mark in tiles.marks_of(tile):
            _ink(canvas, mark, ())
        canvas.endForm()
    (left, top), (right, bottom) = over.min(0) // side, over.max(0) // side
    for column in range(int(left), int(right) + 1):
        for row in range(int(top), int(bottom) + 1):
            canvas.saveState()
            canvas.translate(column * side, row * side)
            canvas.doForm(name)
            canvas.restoreState()
