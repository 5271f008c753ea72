"""The looks that a game can choose from. They differ in line and shape, so also in greyscale."""

import math

from rulesets.engine.layout import Motif as MotifName
from rulesets.engine.layout import Shape
from sheets.pdf.colors import tint
from sheets.pdf.pages.outlines import Outline, Rect, bevelled, rounded, scooped, shape_in
from sheets.pdf.pages.pen import INK, PAPER, Pen
from sheets.pdf.text import Style


class Motif:
    """The classic look: a double border, cut corners and ribbons. The others vary it."""

    display = Style(bold=True, heading=True, color=INK)
    """For names and large numbers."""
    heading = Style(9, bold=True, heading=True, tracking=0.06)
    capitals = True
    medallion: Shape = "d20"

    def border(self, pen: Pen, rect: Rect) -> None:
        pen.paint(scooped(rect, 11), pen.accent, weight=1.6)
        pen.paint(scooped(rect.inset(3), 10), pen.accent, weight=0.4)
        for x, y in rect.inset(1.5).corners:
            pen.paint(shape_in("diamond", Rect.around(x, y, 8, 8)), fill=pen.accent)

    def outline(self, rect: Rect) -> Outline:
        return bevelled(rect, 5)

    def frame(self, pen: Pen, rect: Rect) -> None:
        pen.paint(self.outline(rect), pen.accent, weight=0.8)

    def plate(self, pen: Pen, rect: Rect) -> str:
        """Paints what a panel's title stands on, and returns the colour for the title."""
        middle = rect.centre[1]
        left, right = rect.x - 3, rect.right + 3
        points = [(left, middle), (left + 6, rect.top), (right - 6, rect.top), (right, middle)]
        pen.paint([*points, (right - 6, rect.y), (left + 6, rect.y)], fill=pen.accent)
        return PAPER

    def backdrop(self, pen: Pen, rect: Rect) -> None:
        """Behind the masthead."""

    def stat(self, pen: Pen, shape: Shape, rect: Rect) -> None:
        pen.paint(shape_in(shape, rect), pen.accent, pen.wash, weight=1.5)
        pen.paint(shape_in(shape, rect.inset(3)), pen.accent, PAPER, weight=0.4)


class Comic(Motif):
    display = Style(bold=True, italic=True, color=INK)
    heading = Style(9, bold=True, italic=True, tracking=0.04)
    medallion = "burst"

    def border(self, pen: Pen, rect: Rect) -> None:
        pen.paint(rect.corners, INK, weight=2.6)

    def outline(self, rect: Rect) -> Outline:
        return rect.corners

    def frame(self, pen: Pen, rect: Rect) -> None:
        pen.paint(rect._replace(x=rect.x + 2, y=rect.y - 2).corners, fill=INK)
        pen.paint(rect.corners, INK, PAPER, weight=1.4)

    def plate(self, pen: Pen, rect: Rect) -> str:
        slanted = [(rect.x - 2, rect.y), (rect.right - 1, rect.y), (rect.right + 3, rect.top)]
        pen.paint([*slanted, (rect.x + 2, rect.top)], INK, pen.accent, weight=1.2)
        return PAPER

    def backdrop(self, pen: Pen, rect: Rect) -> None:
        dots, pitch = tint(pen.accent, 0.3), 7
        with pen.clipped(rect.corners):
            for row in range(int(rect.height / pitch) + 2):
                for column in range(34):
                    size = 6.4 - 0.17 * column - 0.3 * row
                    x = rect.right - (column + row % 2 / 2) * pitch
                    if size > 0.8:
                        dot = Rect.around(x, rect.top - row * pitch, size, size)
                        pen.paint(shape_in("circle", dot), fill=dots)

    def stat(self, pen: Pen, shape: Shape, rect: Rect) -> None:
        shadow = rect._replace(x=rect.x + 2.5, y=rect.y - 2.5)
        pen.paint(shape_in(shape, shadow), fill=pen.accent)
        pen.paint(shape_in(shape, rect), INK, PAPER, weight=1.6)


class Trail(Motif):
    heading = Style(10, bold=True, heading=True)
    capitals = False
    medallion = "circle"

    def border(self, pen: Pen, rect: Rect) -> None:
        pen.paint(rounded(rect.inset(1), 14), pen.accent, weight=1.4, dash="6 4")
        for x, y in rect.inset(5).corners:
            pen.paint(shape_in("circle", Rect.around(x, y, 9, 9)), pen.accent, PAPER, weight=1.2)
            pen.paint(shape_in("circle", Rect.around(x, y, 4, 4)), fill=pen.accent)

    def outline(self, rect: Rect) -> Outline:
        return rounded(rect, 4)

    def plate(self, pen: Pen, rect: Rect) -> str:
        arrow = [(rect.right - 2, rect.y), (rect.right + 5, rect.centre[1])]
        arrow += [(rect.right - 2, rect.top), (rect.x - 3, rect.top), (rect.x + 1, rect.centre[1])]
        pen.paint([*arrow, (rect.x - 3, rect.y)], fill=pen.accent)
        return PAPER

    def backdrop(self, pen: Pen, rect: Rect) -> None:
        """The contour lines of a hill."""
        with pen.clipped(rounded(rect, 12)):
            for ring in range(1, 9):
                contour = []
                for step in range(90):
                    angle = step * math.tau / 90
                    wobble = 0.13 * math.sin(3 * angle + ring / 4) + 0.06 * math.sin(7 * angle)
                    radius = 8 * ring * (1 + wobble)
                    x, y = 2.2 * radius * math.cos(angle), radius * math.sin(angle)
                    contour.append((rect.right - 45 + x, rect.top - 14 + y))
                pen.paint(contour, tint(pen.accent, 0.36 - 0.035 * ring), weight=0.5)


class Cards(Motif):
    medallion = "diamond"

    def border(self, pen: Pen, rect: Rect) -> None:
        pen.paint(rounded(rect.inset(1), 16), tint(pen.accent, 0.22), weight=5)
        pen.paint(rounded(rect.inset(3.5), 13.5), pen.accent, weight=0.8)
        for x in (-11, 0, 11):
            for y in (rect.y + 2, rect.top - 2):
                pip = Rect.around(rect.centre[0] + x, y, 8, 9 if x else 13)
                pen.paint(shape_in("diamond", pip), PAPER, pen.accent)

    def outline(self, rect: Rect) -> Outline:
        return rounded(rect, 8)

    def plate(self, pen: Pen, rect: Rect) -> str:
        pen.paint(rounded(rect, rect.height / 2), fill=pen.accent)
        return PAPER


class Manuscript(Motif):
    display = Style(bold=True, italic=True, heading=True, color=INK)
    heading = Style(12, bold=True, italic=True, heading=True)
    capitals = False
    medallion = "banner"

    def border(self, pen: Pen, rect: Rect) -> None:
        for y, inwards in ((rect.y, 3), (rect.top, -3)):
            pen.rule(rect.x, y, rect.width, pen.accent, 1.8)
            pen.rule(rect.x, y + inwards, rect.width, pen.accent)
            lozenge = Rect.around(rect.centre[0], y + inwards / 2, 22, 10)
            pen.paint(shape_in("diamond", lozenge), PAPER, pen.accent, weight=2)

    def outline(self, rect: Rect) -> Outline:
        return rect.corners

    def frame(self, pen: Pen, rect: Rect) -> None:
        pen.rule(rect.x, rect.top, rect.width, pen.accent, 0.7)

    def plate(self, pen: Pen, rect: Rect) -> str:
        pen.paint(rect.corners, fill=PAPER)
        return pen.accent


class Stone(Motif):
    display = Style(bold=True, color=INK)
    heading = Style(8, bold=True, tracking=0.08)
    medallion = "box"

    def border(self, pen: Pen, rect: Rect) -> None:
        across, up = round(rect.width / 20), round((rect.height - 12) / 20)
        width, height = rect.width / across, (rect.height - 12) / up
        stones = [
            Rect(rect.x + index * width, y, width, 6)
            for y in (rect.y, rect.top - 6)
            for index in range(across)
        ] + [
            Rect(x, rect.y + 6 + index * height, 6, height)
            for x in (rect.x, rect.right - 6)
            for index in range(up)
        ]
        for index, stone in enumerate(stones):
            shade = tint(pen.accent, (0.1, 0.3, 0.05, 0.18, 0.12, 0.36, 0.2)[index % 7])
            pen.paint(bevelled(stone.inset(0.5), 1.2), pen.accent, shade, weight=0.5)

    def outline(self, rect: Rect) -> Outline:
        return rect.corners

    def frame(self, pen: Pen, rect: Rect) -> None:
        super().frame(pen, rect)
        for x, y in rect.corners:
            pen.paint(Rect.around(x, y, 4, 4).corners, fill=pen.accent)

    def plate(self, pen: Pen, rect: Rect) -> str:
        pen.paint(bevelled(rect, 2), fill=pen.accent)
        return PAPER


MOTIFS: dict[MotifName, Motif] = {
    "classic": Motif(),
    "comic": Comic(),
    "trail": Trail(),
    "cards": Cards(),
    "manuscript": Manuscript(),
    "stone": Stone(),
}


def motif_of(pen: Pen) -> Motif:
    return MOTIFS[pen.sheet.page.look.motif]
