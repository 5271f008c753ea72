"""A block as a pile of horizontal strips (rows, lines), which can be cut between any two."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rulesets.engine.layout import Block
from sheets.pdf.pages.boxes import SLACK, Box
from sheets.pdf.pages.outlines import Rect
from sheets.pdf.pages.pen import SMALL, Pen

# A strip cannot be cut, so a taller one is drawn smaller.
TALLEST_STRIP = 480
# Nothing below this height can be on the page, so it need not be measured yet.
HORIZON = 1200
MOST_PADDING = 5
NOTICE_HEIGHT = 10


@dataclass(frozen=True)
class Strip:
    height: float
    draw: Callable[[Rect], object]
    rest: Callable[[], Block]
    """The block from this strip on."""
    text: str = ""


@dataclass(frozen=True)
class Pile:
    pen: Pen
    block: Block
    width: float
    head: Strip | None = None
    filler: Strip | None = None
    """An empty row, repeated to the foot of the box."""
    reserved: int = 0
    """With a filler: how many rows the design keeps room for."""
    grows: bool = False
    field: str = ""
    """If set, a fillable PDF makes the whole pile one field of this name."""

    def of(self, source: Iterable[Strip]) -> Box:
        strips: list[Strip] = []
        height = head = self.head.height if self.head else 0
        for strip in source:
            strips.append(self._within_a_page(strip))
            height += strips[-1].height
            if height > HORIZON:
                break
        first = strips[0] if strips else self.filler
        floor = head + (first.height if first else 0) + NOTICE_HEIGHT * (len(strips) > 1)
        least = height
        if self.filler:
            reserved = head + self.reserved * self.filler.height
            height = max(height, reserved, 0 if strips else floor)
            least = min(max(reserved, floor), height)
        return Box(
            self.block,
            min(floor, height),
            least,
            height,
            self.grows,
            lambda x, top, room: self._draw(strips, Rect.below(x, top, self.width, room)),
        )

    def _within_a_page(self, strip: Strip) -> Strip:
        if strip.height <= TALLEST_STRIP:
            return strip

        def draw(rect: Rect) -> None:
            with self.pen.scaled(rect.x, rect.y, TALLEST_STRIP / strip.height):
                strip.draw(Rect(0, 0, rect.width, strip.height))

        return replace(strip, height=TALLEST_STRIP, draw=draw)

    def _draw(self, strips: Sequence[Strip], rect: Rect) -> list[Block]:
        if self.head:
            self.head.draw(Rect.below(rect.x, rect.top, rect.width, self.head.height))
            rect = rect._replace(height=rect.height - self.head.height)
        shown = list(strips)
        spare = rect.height - sum(strip.height for strip in shown)
        while len(shown) > 1 and spare < NOTICE_HEIGHT * (len(shown) < len(strips)) - SLACK:
            spare += shown.pop().height
        left_over = [strip.rest() for strip in strips[len(shown) :][:1]]
        if left_over:
            notice = rect._replace(height=NOTICE_HEIGHT - 2)
            continued = _("Continued on a later page")
            self.pen.text(continued, replace(SMALL, italic=True), notice, "right")
            rect = rect._replace(y=rect.y + NOTICE_HEIGHT, height=rect.height - NOTICE_HEIGHT)
            spare -= NOTICE_HEIGHT
        elif self.filler:
            empty_rows = max(int((spare + SLACK) / self.filler.height), 0)
            shown += [self.filler] * empty_rows
            spare -= empty_rows * self.filler.height
        padding = min(max(spare, 0) / max(len(shown), 1), MOST_PADDING)

        def draw() -> None:
            top = rect.top
            for strip in shown:
                strip.draw(Rect.below(rect.x, top, rect.width, strip.height + padding))
                top -= strip.height + padding

        if self.field and self.pen.form:
            text = "".join(strip.text for strip in shown).rstrip()
            self.pen.form.add_text(self.field, text, rect, draw, multiline=True)
        else:
            draw()
        return left_over
