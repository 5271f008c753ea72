"""The one text layer. Every word that reaches a PDF goes through it, and none is read as markup.

Measuring needs no document, and all lengths are in points::

    style = Style(size=9, color="#333333")
    lines = wrap(["Deal ", Span("2d6", bold=True), " damage."], style, width=120)
    document.draw_lines(lines, x, top, width=120)       # see sheets.pdf.document

`wrap` fills a width, `fit` also shrinks towards a height, and `one_line` never breaks. None of
them drops a character: what does not fit is the caller's to carry over (`split_at_height`).
"""

from sheets.pdf.text.model import Line, Span, Style, Text
from sheets.pdf.text.wrapping import cut_to, fit, height_of, one_line, split_at_height, wrap

__all__ = [
    "Line",
    "Span",
    "Style",
    "Text",
    "cut_to",
    "fit",
    "height_of",
    "one_line",
    "split_at_height",
    "wrap",
]
