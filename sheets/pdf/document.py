"""A PDF in the making. Lengths are in points, from the bottom left corner of the page::

    with Document(paper_size("a4"), title="Cards") as document:
        document.canvas.rect(...)                 # reportlab, for everything but text
        document.draw_text("Smash", Style(14, heading=True), x, baseline, width, "center")
        document.draw_lines(wrap(rules, Style(8), width), x, top, width)
        document.draw_icon("hammer", x, y, 24, "#8a1c1c")
        document.end_page()
        return document.finish()                  # Printed(pdf, warnings, pages)

Text and icons follow the canvas's current transformation, and leave its state as it was.
"""

import threading
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from django.utils.translation import gettext as _
from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from sheets.pdf.colors import operands
from sheets.pdf.forms import Form
from sheets.pdf.icons import GRID, icon_names, icon_operators
from sheets.pdf.text import Line, Style, Text, cut_to, fit, one_line
from sheets.pdf.text.embedding import MOST_SHAPED_GLYPHS, EmbeddedFont
from sheets.pdf.text.fonts import FONT_DIR_VARIABLE, Font
from sheets.pdf.text.shaping import normalise
from sheets.pdf.wording import first_of

MM = 72 / 25.4
PAPERS: dict[str, tuple[float, float]] = {"a4": A4, "letter": LETTER}
MAX_NAMED_CHARACTERS = 40
SMALLEST_TYPE = 6.9  # 6 points on a page that is drawn smaller to fit its paper
_LONG_WORD = 14

Align = Literal["start", "left", "center", "right"]
"""`start` is the left for most text, and the right for Arabic or Hebrew."""

# ASCII85 makes a file a quarter larger, and is slow in pure Python.
rl_config.useA85 = 0

# Fonts and reportlab's registries are shared by the whole process.
_one_render_at_a_time = threading.RLock()


class PrintError(Exception):
    """A job that cannot be printed, with the reason in a sentence for the user."""


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    warnings: list[str]
    pages: int


def paper_size(name: str) -> tuple[float, float]:
    try:
        return PAPERS[name.strip().lower()]
    except KeyError:
        reason = _("There is no paper called “%(name)s”. Choose a4 or letter.")
        raise PrintError(reason % {"name": name}) from None


class _QuickCompression:
    """A stream filter. At zlib's usual level, compressing is a fifth of printing a deck."""

    pdfname = "FlateDecode"

    def encode(self, text: str | bytes) -> bytes:
        return zlib.compress(text.encode() if isinstance(text, str) else text, 2)


class _Canvas(Canvas):
    def _make_preamble(self) -> None:
        """reportlab's own would name Helvetica, and print shops refuse a font not embedded."""
        self._preamble = ""


class Document:
    def __init__(self, size: tuple[float, float], title: str = "") -> None:
        self.width, self.height = size
        self.canvas: Canvas = _Canvas(
            "", pagesize=size, pageCompression=0, invariant=True, pdfVersion=(1, 7)
        )
        self.canvas.setTitle(normalise(title))
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setCreator("gmtools")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self.pdf: Any = self.canvas._doc  # type: ignore[attr-defined]
        self.pdf.defaultStreamFilters = [_QuickCompression()]
        self.pages = 0
        self._fonts: dict[Font, EmbeddedFont] = {}
        self._forms: dict[str, str] = {}
        self._warnings: list[str] = []

    def __enter__(self) -> Self:
        _one_render_at_a_time.acquire()
        return self

    def __exit__(self, *exception: object) -> None:
        _one_render_at_a_time.release()

    def warn(self, sentence: str) -> None:
        if sentence not in self._warnings:
            self._warnings.append(sentence)

    def fitted(self, text: Text, style: Style, width: float, height: float = 0) -> list[Line]:
        """One line, shrunk if need be, but never past reading: then it wraps within `height`.

        What still does not fit is cut, and named in a warning.
        """
        line, smallest = one_line(text, style, width), min(style.size, SMALLEST_TYPE)
        one_word = len(line.text) <= _LONG_WORD and " " not in line.text  # a number is never cut
        if one_word or line.style.size >= min(smallest, max(6, 0.9 * style.size)):
            return [line]
        close = replace(style, leading=1.05, size=min(style.size, max(smallest, height / 2.1)))
        lines = fit(line.text, close, width, height, smallest)
        if (kept := cut_to(lines, height, width)) != lines:
            warning = _("“%(words)s” is too long for its place, so its end was left out.")
            self.warn(warning % {"words": line.text[:200]})
        return kept

    def draw_text(
        self, text: Text, style: Style, x: float, y: float, width: float = 0, align: Align = "start"
    ) -> Line:
        """One line on the baseline `y`, shrunk to `width` if one is given. See `draw_line`."""
        line = self.fitted(text, style, width)[0] if width else one_line(text, style)
        self.draw_line(line, x, y, width, align)
        return line

    def draw_line(
        self, line: Line, x: float, y: float, width: float = 0, align: Align = "start"
    ) -> None:
        """Aligns between `x` and `x + width`. With no width, `x` is its left, centre or right."""
        if align == "center":
            x += (width - line.width) / 2
        elif align == "right" or (align == "start" and line.rtl and width):
            x += width - line.width
        if line.runs:
            self.canvas.addLiteral(self.text_operators(line, x, y))

    def draw_lines(
        self, lines: Sequence[Line], x: float, top: float, width: float, align: Align = "start"
    ) -> float:
        """Draws downwards from `top`, and returns where the last line ends."""
        for line in lines:
            self.draw_line(line, x, top - line.ascent, width, align)
            top -= line.height
        return top

    def text_operators(self, line: Line, x: float, y: float) -> str:
        style = line.style
        operators = f"q {operands(style.color)} rg BT {x:.2f} {y:.2f} Td"
        current = None
        for run in line.runs:
            if run.font not in self._fonts:
                self._fonts[run.font] = EmbeddedFont(run.font, f"T{len(self._fonts)}")
            font = self._fonts[run.font]
            if font is not current:
                operators += f" /{font.name} {style.size:.3f} Tf"
                current = font
            if style.tracking:
                operators += f" {style.tracking * style.size * (run.glyphs is None):.3f} Tc"
            operators += f" {font.show(run, style.size)}"
        return f"{operators} ET Q"

    def draw_icon(
        self, name: str, x: float, y: float, size: float, color: str = "#000000", weight: float = 2
    ) -> None:
        """A Lucide icon with its bottom left at (x, y). `weight` is in 24ths of its size."""
        if name not in icon_names():
            self.warn(_("There is no icon called “%(name)s”, so it was left out.") % {"name": name})
            return
        ink, scale = operands(color), size / GRID
        self.canvas.addLiteral(
            f"q {scale:.4f} 0 0 {-scale:.4f} {x:.2f} {y + size:.2f} cm {ink} RG {ink} rg "
            f"{weight:.2f} w 1 J 1 j [] 0 d {icon_operators(name)} Q"
        )

    def draw_reused(self, operators: str, setting: str = "") -> None:
        """Paths that many pages or documents share. `setting` places and colours them."""
        if (name := self._forms.get(operators)) is None:
            name = self._forms[operators] = str(len(self._forms))
            self.pdf.addForm(name, Form(operators))
        self.canvas.addLiteral(f"q {setting}")
        self.canvas.doForm(name)
        self.canvas.addLiteral("Q")

    def end_page(self) -> None:
        self.canvas.showPage()
        self.pages += 1

    def finish(self) -> Printed:
        """Call it after the last `end_page`."""
        for font in self._fonts.values():
            if len(font.shaped) > MOST_SHAPED_GLYPHS:
                raise PrintError(
                    _("This text has more different characters than one PDF can hold.")
                )
            self.pdf.idToObject["BasicFonts"].dict[font.name] = font.embed(self.pdf)
        self._warn_of_missing_characters()
        self._warn_of_emoji()
        pdf = self.canvas.getpdfdata()  # type: ignore[no-untyped-call]
        return Printed(pdf, self._warnings, self.pages)

    def _warn_of_missing_characters(self) -> None:
        missing = sorted({c for font in self._fonts.values() for c in font.missing_characters()})
        if not missing:
            return
        named = first_of([_named(character) for character in missing], MAX_NAMED_CHARACTERS)
        warning = _(
            "No font has %(characters)s; a box is printed in place of each. Install a TrueType "
            "font that has them, or put one in the folder named by %(variable)s, then restart."
        )
        self.warn(warning % {"characters": named, "variable": FONT_DIR_VARIABLE})

    def _warn_of_emoji(self) -> None:
        if emoji := sorted({one for font in self._fonts.values() for one in font.left_out}):
            warning = _("Left out, since no font has them in black and white: %(emoji)s.")
            self.warn(warning % {"emoji": first_of(emoji, MAX_NAMED_CHARACTERS)})


def _named(character: str) -> str:
    code = f"U+{ord(character):04X}"
    return code if unicodedata.category(character)[0] == "C" else f"{character} ({code})"
