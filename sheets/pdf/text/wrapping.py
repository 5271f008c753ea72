"""Breaking text into lines. Widths inside this module are in thousandths of the size."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple, TypeGuard

from sheets.pdf.text.direction import levels_of, visual_order
from sheets.pdf.text.fonts import Font
from sheets.pdf.text.model import Line, Run, Span, Style, Text
from sheets.pdf.text.shaping import (
    clusters,
    first_font,
    normalise,
    plain_advances,
    plain_width,
    runs_of,
)

# Chinese and Japanese break between any two characters, but not beside these brackets and stops.
IDEOGRAPH = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
OPENING = "（「『【〈《"
CLOSING = "、。，．：；！？）」』】〉》ー々ゃゅょっャュョッ,.:;!?)\u3099\u309a\ufe00-\ufe0f"
WORDS = re.compile(f" +|[{OPENING}]*[{IDEOGRAPH}][{CLOSING}]*|[^ \u200b{IDEOGRAPH}]+\u200b?|\u200b")
SHRINK_STEP = 0.5


class _Word(NamedTuple):
    runs: list[Run]
    width: float
    is_space: bool = False


def wrap(text: Text, style: Style, width: float) -> list[Line]:
    """Lines no wider than `width`. A newline starts a line; a word too long for one is split."""
    room = width * 1000 / style.size + 1e-6
    font = first_font(style)
    if _is_plain(text, font) and (plain := _wrap_plain(text, font, style, room)):
        return plain
    lines: list[Line] = []
    for spans in _paragraphs(text):
        only = spans[0] if len(spans) == 1 else None
        plain = None
        if only and not (only.bold or only.italic) and font.plain.issuperset(only.text):
            plain = _wrap_plain(only.text, font, style, room)
        lines += plain or _wrap_mixed(spans, style, room)
    return lines


def one_line(text: Text, style: Style, width: float = math.inf) -> Line:
    """All of `text` on one line, made as much smaller as it takes to fit `width`."""
    font = first_font(style)
    if not _is_plain(text, font):
        spans = [span for spans in _paragraphs(text) for span in (Span(" "), *spans)][1:]
        line = wrap(spans or " ", style, math.inf)[0]
    elif joined := " ".join(text.split()):
        used = plain_width(joined, font) + 1000 * style.tracking * len(joined)
        line = Line((Run(joined, font, used),), used * style.size / 1000, style, joined)
    else:
        line = Line((), 0, style, "")
    if line.width <= width:
        return line
    return line._replace(style=style.sized(style.size * width / line.width), width=width)


def fit(text: Text, style: Style, width: float, height: float, min_size: float) -> list[Line]:
    """`text` at the largest size that fits the box. At `min_size` it may still be too tall."""
    while True:
        lines = wrap(text, style, width)
        if height_of(lines) <= height + 1e-6 or style.size <= min_size:
            return lines
        style = style.sized(max(min_size, style.size - SHRINK_STEP))


def cut_to(lines: Sequence[Line], height: float, width: float) -> list[Line]:
    """The lines that fit, and at least one, with an ellipsis where the rest was."""
    kept = split_at_height(lines, height)[0] or [lines[0]]
    if len(kept) == len(lines):
        return kept
    letters = clusters(kept[-1].text)
    while (last := one_line("".join(letters) + "…", kept[-1].style)).width > width and letters:
        letters.pop()
    return [*kept[:-1], last]


def height_of(lines: Sequence[Line]) -> float:
    return sum(line.height for line in lines)


def split_at_height(lines: Sequence[Line], height: float) -> tuple[list[Line], list[Line]]:
    """The lines that fit in `height`, and the rest."""
    for index, line in enumerate(lines):
        height -= line.height
        if height < -1e-6:
            return list(lines[:index]), list(lines[index:])
    return list(lines), []


def _is_plain(text: Text, font: Font) -> TypeGuard[str]:
    """One paragraph that needs no cleaning and no other font."""
    return isinstance(text, str) and text.isascii() and font.plain.issuperset(text)


def _paragraphs(text: Text) -> list[list[Span]]:
    paragraphs: list[list[Span]] = [[]]
    for part in [text] if isinstance(text, str) else text:
        span = Span(part) if isinstance(part, str) else part
        for index, piece in enumerate(normalise(span.text).split("\n")):
            if index:
                paragraphs.append([])
            if piece:
                paragraphs[-1].append(Span(piece, span.bold, span.italic))
    return paragraphs if paragraphs != [[]] else []


@lru_cache(maxsize=32)
def _measured(text: str, font: Font, tracking: float) -> tuple[list[str], list[float], float]:
    """The words, where each starts on one endless line, and a space's width.

    It is kept, since a text is tried at several sizes and widths in a row.
    """
    words = text.split(" ")
    if "" in words:
        words = list(filter(None, words))
    spaced = " ".join(words) + " "
    edges = [0, *accumulate(plain_advances(spaced, font))]
    places = accumulate([len(word) + 1 for word in words], initial=0)
    starts = [edges[place] + tracking * place for place in places]
    return words, starts, font.pair_advances["  "] + tracking


def _wrap_plain(text: str, font: Font, style: Style, room: float) -> list[Line] | None:
    """The common case, quickly: one font, left to right. None if a word needs splitting."""
    words, starts, space = _measured(text, font, 1000 * style.tracking)
    lines: list[Line] = []
    first = 0
    while first < len(words):
        end = bisect_right(starts, starts[first] + room + space, first) - 1
        if end <= first:
            return None
        joined, used = " ".join(words[first:end]), starts[end] - starts[first] - space
        lines.append(Line((Run(joined, font, used),), used * style.size / 1000, style, joined))
        first = end
    return lines


def _wrap_mixed(spans: list[Span], style: Style, room: float) -> list[Line]:
    text = "".join(span.text for span in spans)
    base, levels = levels_of(text)
    faces = [(span.bold, span.italic) for span in spans for _ in span.text]

    def word_at(start: int, end: int) -> _Word:
        runs: list[Run] = []
        for (face, level), group in groupby(zip(faces[start:end], levels[start:end], strict=True)):
            length = len(list(group))
            runs += runs_of(text[start : start + length], style, *face, level)
            start += length
        return _Word(runs, sum(run.width for run in runs))

    def pieces(start: int, end: int) -> Iterator[_Word]:
        """A word wider than the line, as the longest pieces that fit."""
        edges = [start]
        for cluster in clusters(text[start:end]):
            edges.append(edges[-1] + len(cluster))
        first = 0
        while first < len(edges) - 1:
            last, step = first + 1, 64
            while step:
                further = last + step
                if further < len(edges) and word_at(edges[first], edges[further]).width <= room:
                    last = further
                else:
                    step //= 2
            yield word_at(edges[first], edges[last])
            first = last

    def words() -> Iterator[_Word]:
        for match in WORDS.finditer(text):
            start, end = match.span()
            if text[start] == " ":
                yield word_at(start, start + 1)._replace(is_space=True)
            elif (word := word_at(start, end)).width <= room:
                yield word
            else:
                yield from pieces(start, end)

    rows: list[list[Run]] = [[]]
    used = 0.0
    space = none = _Word([], 0)
    for word in words():
        if word.is_space:
            space = word if rows[-1] else none
            continue
        if rows[-1] and used + space.width + word.width > room:
            rows.append([])
            used, space = 0.0, none
        rows[-1] += space.runs + word.runs
        used += space.width + word.width
        space = none
    return [_line(runs, style, rtl=base == 1) for runs in rows]


def _line(runs: list[Run], style: Style, rtl: bool) -> Line:
    width = sum(run.width for run in runs) * style.size / 1000
    return Line(tuple(visual_order(runs)), width, style, "".join(run.text for run in runs), rtl)
