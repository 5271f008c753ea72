"""From characters to measured runs: normalise, choose fonts, shape."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from operator import add

import uharfbuzz as hb

from sheets.pdf.text.fonts import Font, body_font, fallback_font, heading_font, is_invisible
from sheets.pdf.text.model import Glyph, Run, Style

LINE_BREAKS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
SPACES = re.compile("[\t\u2000-\u2006\u2008-\u200a\u205f]")
# Controls, soft hyphens, direction overrides, byte-order marks, lone surrogates and tags.
UNPRINTED = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u202a-\u202e\u2060-\u206f\ud800-\udfff\ufeff"
    "\U000e0000-\U000e01ef]"
)
MAX_MARKS = 8


def normalise(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = UNPRINTED.sub("", SPACES.sub(" ", LINE_BREAKS.sub("\n", text)))
    return unicodedata.normalize("NFC", text)


def clusters(text: str) -> list[str]:
    """Each character with the marks and joiners that belong to it."""
    found: list[str] = []
    for character in text:
        attaches = unicodedata.category(character)[0] == "M" or is_invisible(character)
        if found and attaches and len(found[-1]) <= MAX_MARKS:
            found[-1] += character
        else:
            found.append(character)
    return found


def first_font(style: Style, bold: bool = False, italic: bool = False) -> Font:
    return (heading_font if style.heading else body_font)(
        style.bold or bold, style.italic or italic
    )


def plain_advances(text: str, font: Font) -> Iterator[int]:
    return map(font.pair_advances.__getitem__, map(add, text, text[1:] + " "))


@lru_cache(maxsize=16384)
def plain_width(text: str, font: Font) -> int:
    return sum(plain_advances(text, font))


def runs_of(text: str, style: Style, bold: bool, italic: bool, level: int) -> list[Run]:
    """`text`, which has one direction, as runs in reading order."""
    font = first_font(style, bold, italic)
    if not font.plain.issuperset(text):
        font = body_font(style.bold or bold, style.italic or italic)
    if level % 2 == 0 and font.plain.issuperset(text):
        return [Run(text, font, plain_width(text, font) + 1000 * style.tracking * len(text), level)]

    def font_and_script(cluster: str) -> tuple[Font, str]:
        if font.has(cluster):
            return font, _script(cluster[0])
        # If no font has the marks too, the letter at least is printed.
        whole = fallback_font(cluster)
        letter = font if font.has(cluster[0]) else fallback_font(cluster[0])
        return whole or letter or font, _script(cluster[0])

    return [
        _shape("".join(group), chosen, level)
        for (chosen, _), group in groupby(clusters(text), font_and_script)
    ]


def _script(character: str) -> str:
    """Enough to part two scripts in one word, since the shaper takes one at a time."""
    return unicodedata.name(character, "").partition(" ")[0] if character.isalpha() else ""


@lru_cache(maxsize=4096)
def _shape(text: str, font: Font, level: int) -> Run:
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character) for character in text])
    buffer.direction = "rtl" if level % 2 else "ltr"
    buffer.guess_segment_properties()
    buffer.cluster_level = hb.BufferClusterLevel.MONOTONE_CHARACTERS
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    hb.shape(font.shaper, buffer, {"liga": False} if text.isascii() else None)
    infos = buffer.glyph_infos or []
    starts = sorted({info.cluster for info in infos})
    # The first glyph of a cluster carries all of its characters.
    unclaimed = {start: text[start:end] for start, end in pairwise([*starts, len(text)])}
    if level % 2:
        # PDF readers reverse a right-to-left line by characters, also those of a ligature.
        unclaimed = {start: characters[::-1] for start, characters in unclaimed.items()}
    spare = "\u200b" if level % 2 else ""
    glyphs = tuple(
        Glyph(
            info.codepoint,
            unclaimed.pop(info.cluster, spare),
            0 if font.lacks_emoji(text[info.cluster]) else at.x_advance,
            at.x_offset,
            at.y_offset,
        )
        for info, at in zip(infos, buffer.glyph_positions or [], strict=True)
    )
    return Run(text, font, sum(glyph.advance for glyph in glyphs), level, glyphs)
