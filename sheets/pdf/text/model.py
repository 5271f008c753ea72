"""What goes into the text layer, and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sheets.pdf.text.fonts import Font


@dataclass(frozen=True, slots=True)
class Style:
    size: float = 9
    bold: bool = False
    italic: bool = False
    heading: bool = False
    """The serif face, in the words that it has every letter of."""
    color: str = "#000000"
    leading: float = 1.25
    """A line's height, as a multiple of the size."""
    tracking: float = 0
    """Space after each letter, as a fraction of the size. Joined scripts ignore it."""

    def sized(self, size: float) -> "Style":
        return replace(self, size=size)


class Span(NamedTuple):
    """Some words in bold or italic, on top of the style of the text around them."""

    text: str
    bold: bool = False
    italic: bool = False


Text = str | Sequence[Span | str]


class Glyph(NamedTuple):
    """Lengths are in thousandths of the size. `text` is what a reader copies from the PDF."""

    id: int
    text: str
    advance: int
    dx: int = 0
    dy: int = 0


class Run(NamedTuple):
    """Text in one font and one direction. Its width is in thousandths of the size."""

    text: str
    font: Font
    width: float
    level: int = 0
    """The bidirectional level: odd is right to left."""
    glyphs: tuple[Glyph, ...] | None = None
    """From left to right; None for plain text, which needs no shaping."""


class Line(NamedTuple):
    runs: tuple[Run, ...]
    """From left to right."""
    width: float
    style: Style
    text: str
    """In reading order."""
    rtl: bool = False

    @property
    def height(self) -> float:
        return self.style.size * self.style.leading

    @property
    def ascent(self) -> float:
        """From the top of the line to its baseline, so that capitals stand in the middle."""
        return self.style.size * (self.style.leading / 2 + 0.34)
