"""The marks that every block is made of, in one sheet's colours and kind of print."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from rulesets.engine.layout import Changing, Shape, Value
from sheets.pdf.colors import darkened, operands, tint
from sheets.pdf.document import Align, Document
from sheets.pdf.pages.forms import Form
from sheets.pdf.pages.job import Options, Sheet
from sheets.pdf.pages.outlines import Outline, Rect, path_operators, shape_in
from sheets.pdf.text import Style, height_of

INK = "#1d1a17"
MUTED = "#57524c"
RULED = "#b3aea7"
PAPER = "#ffffff"

BODY = Style(9, color=INK)
LABEL = Style(6.5, bold=True, color=MUTED, tracking=0.06)
SMALL = Style(6.5, color=MUTED, leading=1.2)


@dataclass
class Pen:
    document: Document
    sheet: Sheet
    options: Options
    form: Form | None

    @cached_property
    def accent(self) -> str:
        return darkened(self.sheet.page.look.accent)

    @cached_property
    def wash(self) -> str:
        return tint(self.accent, 0.08)

    def shown(self, value: Value) -> str:
        if isinstance(value, Changing):
            value = None if self.options.pencil else value.value
        return "" if value is None else str(value)

    def paint(
        self,
        outline: Outline,
        stroke: str | None = None,
        fill: str | None = None,
        weight: float = 0.6,
        dash: str = "",
    ) -> None:
        inks = f"{operands(stroke or INK)} RG {operands(fill or INK)} rg"
        operator = "B" if stroke and fill else "S" if stroke else "f"
        self.document.canvas.addLiteral(
            f"q {inks} {weight:.2f} w 1 j [{dash}] 0 d {path_operators(outline)} {operator} Q"
        )

    def rule(
        self, x: float, y: float, width: float, color: str = RULED, weight: float = 0.4
    ) -> None:
        self.paint([(x, y), (x + width, y)], color, weight=weight)

    @contextmanager
    def clipped(self, outline: Outline) -> Iterator[None]:
        self.document.canvas.addLiteral(f"q {path_operators(outline)} W n")
        yield
        self.document.canvas.addLiteral("Q")

    @contextmanager
    def scaled(self, x: float, y: float, scale: float) -> Iterator[None]:
        """Draws with the origin at (x, y), and everything `scale` times its size."""
        canvas = self.document.canvas
        canvas.saveState()
        canvas.transform(scale, 0, 0, scale, x, y)
        yield
        canvas.restoreState()

    def text(self, text: str, style: Style, rect: Rect, align: Align = "start") -> None:
        """At mid height: on one line, or wrapped if it would be too small to read."""
        lines = self.document.fitted(text, style, max(rect.width, 1), rect.height)
        top = rect.centre[1] + height_of(lines) / 2
        self.document.draw_lines(lines, rect.x, top, rect.width, align)

    def value(
        self, label: str, value: Value, style: Style, rect: Rect, align: Align = "start"
    ) -> None:
        """Something a player may write or change: a form field, where the PDF is fillable."""
        text = self.shown(value)

        def draw() -> None:
            if text:
                self.text(text, style, rect, align)

        if self.form:
            wraps = len(self.document.fitted(text, style, max(rect.width, 1), rect.height)) > 1
            self.form.add_text(label, text, rect, draw, align, multiline=wraps)
        else:
            draw()

    def tick(
        self, label: str, ticked: bool, rect: Rect, shape: Shape = "box", changes: bool = True
    ) -> None:
        ticked = ticked and not (changes and self.options.pencil)
        self.paint(shape_in(shape, rect), INK, PAPER)

        def draw() -> None:
            self.paint(shape_in(shape, rect.inset(rect.width * 0.2)), fill=INK)

        if self.form:
            self.form.add_tick(label, ticked, rect, draw)
        elif ticked:
            draw()
