"""The fonts we ship, and the search for one that has a character they lack."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path

import font_caladea
import pymupdf_fonts
import uharfbuzz as hb

FONT_DIR_VARIABLE = "GMTOOLS_FONT_DIR"

# Latin, Greek, Cyrillic and common signs: one glyph a character, so kerning is all they need.
PLAIN_RANGES = (range(0x20, 0x2B0), range(0x370, 0x530), range(0x1E00, 0x2300))
FONT_SUFFIXES = (".ttf", ".ttc", ".otf", ".otc")
_EMOJI = re.compile("[\u20e3\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")
NO_LIGATURES = {"liga": False, "clig": False, "calt": False, "ccmp": False}


class Font:
    """A TrueType or OpenType face, measured in thousandths of its size."""

    def __init__(self, face: hb.Face) -> None:
        self.face = face
        self.shaper = hb.Font(face)
        self.shaper.scale = (1000, 1000)
        self.name = re.sub(r"[^A-Za-z0-9-]", "", face.get_name(6) or "") or "Font"
        self.is_truetype = "glyf" in face.table_tags
        self.pair_advances = _PairAdvances(self)

    @cached_property
    def plain(self) -> frozenset[str]:
        return frozenset(
            chr(code)
            for codes in PLAIN_RANGES
            for code in codes
            if self.glyph(chr(code)) and unicodedata.category(chr(code))[0] not in "MC"
        )

    def glyph(self, character: str) -> int:
        """0 if the font lacks the character."""
        return self.shaper.get_nominal_glyph(ord(character)) or 0

    def advance(self, glyph: int) -> int:
        return int(self.shaper.get_glyph_h_advance(glyph))

    def has(self, text: str) -> bool:
        return all(self.glyph(character) or is_invisible(character) for character in text)

    def lacks_emoji(self, text: str) -> bool:
        """Whether it starts with a pictograph, or part of one, that this font cannot draw."""
        return bool(_EMOJI.match(text)) and not self.glyph(text[0])


class _PairAdvances(dict[str, int]):
    """The advance of the first of two plain characters, kerned against the second."""

    def __init__(self, font: Font) -> None:
        self.font = font

    def __missing__(self, pair: str) -> int:
        advance = self.font.advance(self.font.glyph(pair[0]))
        if " " not in pair:
            buffer = hb.Buffer()
            buffer.add_str(pair)
            buffer.guess_segment_properties()
            hb.shape(self.font.shaper, buffer, NO_LIGATURES)
            if len(positions := buffer.glyph_positions) == 2:
                advance = positions[0].x_advance
        self[pair] = advance
        return advance


def is_invisible(character: str) -> bool:
    """Joiners and variation selectors steer shaping and need no glyph."""
    return character in "\u200b\u200c\u200d\u200e\u200f" or "\ufe00" <= character <= "\ufe0f"


@cache
def _packaged(name: str) -> Font:
    return Font(hb.Face(pymupdf_fonts.myfont(name)))


def body_font(bold: bool, italic: bool) -> Font:
    return _packaged(("figo", "figit", "figbo", "figbi")[2 * bold + italic])


@cache
def heading_font(bold: bool, italic: bool) -> Font:
    name = "Caladea" + "Bold" * bold + "Italic" * italic
    return Font(hb.Face(hb.Blob.from_file_path(font_caladea.font_files[name])))


@cache
def system_folders() -> tuple[Path, ...]:
    home = Path.home()
    if sys.platform == "win32":
        windows = Path(os.environ.get("WINDIR", "C:/Windows"))
        return windows / "Fonts", home / "AppData/Local/Microsoft/Windows/Fonts"
    if sys.platform == "darwin":
        return home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts")
    shared = (Path("/usr/local/share/fonts"), Path("/usr/share/fonts"))
    return home / ".local/share/fonts", home / ".fonts", *shared


def fallback_font(cluster: str) -> Font | None:
    """The first font with all of `cluster`: in the configured folder, ours, or the system's."""
    return _fallback_font(cluster, os.environ.get(FONT_DIR_VARIABLE, ""))


@lru_cache(maxsize=8192)
def _fallback_font(cluster: str, configured: str) -> Font | None:
    fonts = (font for font in _fallbacks(configured) if font.glyph(cluster[0]))
    return next((font for font in fonts if font.has(cluster)), None)


def _fallbacks(configured: str) -> Iterator[Font]:
    if configured:
        yield from _fonts_in(Path(configured).expanduser())
    yield from map(_packaged, ("notos", "symbol2", "symbol1", "math"))
    for folder in system_folders():
        yield from _fonts_in(folder)


@cache
def _fonts_in(folder: Path) -> list[Font]:
    """Upright, regular faces first. The files are mapped, so only what is used is read."""
    files = [path for path in folder.rglob("*") if path.suffix.lower() in FONT_SUFFIXES]
    styled = re.compile("bold|italic|oblique|light|thin|black|condensed|narrow|mono", re.IGNORECASE)
    files.sort(key=lambda path: (len(styled.findall(path.stem)), path))
    return [font for font in map(_load, files) if font]


def _load(path: Path) -> Font | None:
    """None for a file that is unreadable, or has no outlines to print in one ink."""
    try:
        face = hb.Face(hb.Blob.from_file_path(str(path)))
    except hb.HarfBuzzError:
        return None
    tables = set(face.table_tags)
    if not tables & {"glyf", "CFF "} or tables & {"CBDT", "COLR", "sbix", "SVG "}:
        return None
    # Such fonts answer every character with a placeholder, which would silence the warning.
    return None if "lastresort" in path.stem.lower() else Font(face)
