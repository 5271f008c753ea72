"""Fonts inside one PDF: the operators that show a run, and the subset that they refer to.

reportlab's own fonts go by character, so they cannot hold a shaped glyph together with the text
it stands for. These are composite fonts: a plain character's code is its code point, and each
shaped glyph gets a code of its own, so that every script can be searched and copied.
"""

import hashlib
from functools import cache
from operator import add
from typing import Any

import uharfbuzz as hb
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFStream, PDFString

from sheets.pdf.text.fonts import PLAIN_RANGES, Font
from sheets.pdf.text.model import Glyph, Run

FIRST_SHAPED_CODE = PLAIN_RANGES[-1].stop
MOST_SHAPED_GLYPHS = 0xFFFF - FIRST_SHAPED_CODE
UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"MATH", b"kern", b"gvar", b"fvar", b"HVAR")


class _PairCodes(dict[str, str]):
    """The first of two plain characters as it stands in a TJ array, with its kerning."""

    def __init__(self, font: Font) -> None:
        self.font = font

    def __missing__(self, pair: str) -> str:
        kerning = self.font.advance(self.font.glyph(pair[0])) - self.font.pair_advances[pair]
        code = self[pair] = f"{ord(pair[0]):04x}" + (f">{kerning}<" if kerning else "")
        return code


_pair_codes = cache(_PairCodes)


class EmbeddedFont:
    def __init__(self, font: Font, name: str) -> None:
        self.font = font
        self.name = name
        self.characters: set[str] = set()
        self.left_out: set[str] = set()
        self.shaped: dict[tuple[int, str], int] = {}

    def show(self, run: Run, size: float) -> str:
        if run.glyphs is None:
            self.characters.update(run.text)
            pairs = map(add, run.text, run.text[1:] + " ")
            return f"[<{''.join(map(_pair_codes(self.font).__getitem__, pairs))}>]TJ"
        shown = "".join(self._show_glyph(glyph, size) for glyph in run.glyphs)
        if run.level % 2 or all(glyph.text for glyph in run.glyphs):
            return shown
        # Some glyphs have no character of their own, as in Devanagari: spell the run out.
        return f"/Span<</ActualText<feff{_utf16(run.text)}>>>BDC {shown} EMC"

    def _show_glyph(self, glyph: Glyph, size: float) -> str:
        if self.font.lacks_emoji(glyph.text):  # an ornament, which a box would only spoil
            self.left_out.add(glyph.text[0])
            return ""
        # PDF lets only a TrueType font map codes to glyphs; in any other they are the same.
        fresh = FIRST_SHAPED_CODE + len(self.shaped) if self.font.is_truetype else glyph.id
        code = self.shaped.setdefault((glyph.id, glyph.text), fresh)
        after = self.font.advance(glyph.id) + glyph.dx - glyph.advance
        shown = f"[{-glyph.dx or ''}<{code:04x}>{after or ''}]TJ "
        return f"{glyph.dy * size / 1000:.2f} Ts {shown}0 Ts " if glyph.dy else shown

    def missing_characters(self) -> set[str]:
        boxed = "".join(text for glyph, text in self.shaped if glyph == 0)
        return {character for character in boxed if not self.font.has(character)}

    def embed(self, pdf: Any) -> Any:
        """Adds the subset to reportlab's PDFDocument, and returns a reference to the font."""
        font = self.font
        used = {ord(text): (font.glyph(text), text) for text in sorted(self.characters)}
        used |= {code: glyph for glyph, code in self.shaped.items()}
        program, new_ids = _subset(font, {glyph for glyph, _ in used.values()})
        tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
        name = f"/{tag}+{font.name}"

        def stream(content: bytes, **entries: int | str) -> Any:
            return pdf.Reference(PDFStream(PDFDictionary(entries), content))

        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": "[-1000 -500 2000 1200]",
            "ItalicAngle": 0,
            "Ascent": 800,
            "Descent": -200,
            "CapHeight": 690,
            "StemV": 80,
        }
        if font.is_truetype:
            descriptor["FontFile2"] = stream(program, Length1=len(program))
            glyph_ids = bytearray(2 * max(used, default=0) + 2)
            for code, (glyph, _) in used.items():
                glyph_ids[2 * code : 2 * code + 2] = new_ids[glyph].to_bytes(2)
            kind = {"Subtype": "/CIDFontType2", "CIDToGIDMap": stream(bytes(glyph_ids))}
        else:
            descriptor["FontFile3"] = stream(program, Subtype="/OpenType")
            kind = {"Subtype": "/CIDFontType0"}
        widths = " ".join(f"{code}[{font.advance(glyph)}]" for code, (glyph, _) in used.items())
        system = {
            "Registry": PDFString("Adobe"),
            "Ordering": PDFString("Identity"),
            "Supplement": 0,
        }
        descendant = {
            "Type": "/Font",
            **kind,
            "BaseFont": name,
            "CIDSystemInfo": PDFDictionary(system),
            "FontDescriptor": pdf.Reference(PDFDictionary(descriptor)),
            "W": f"[{widths}]",
        }
        composite = {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": name,
            "Encoding": "/Identity-H",
            "DescendantFonts": PDFArray([pdf.Reference(PDFDictionary(descendant))]),
            "ToUnicode": stream(_to_unicode({code: text for code, (_, text) in used.items()})),
        }
        return pdf.Reference(PDFDictionary(composite))


def _subset(font: Font, glyphs: set[int]) -> tuple[bytes, dict[int, int]]:
    wanted = hb.SubsetInput()
    wanted.glyph_set.update(glyphs)
    wanted.flags = (
        hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NOTDEF_OUTLINE | hb.SubsetFlags.NO_LAYOUT_CLOSURE
    )
    if not font.is_truetype:
        wanted.flags |= hb.SubsetFlags.RETAIN_GIDS | hb.SubsetFlags.CFF_IDENTITY_CHARSET
    wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in UNUSED_TABLES})
    plan = hb.SubsetPlan(font.face, wanted)
    return plan.execute().blob.data, dict(plan.old_to_new_glyph_mapping.items())


def _utf16(text: str) -> str:
    return text.encode("utf-16-be").hex()


def _to_unicode(texts: dict[int, str]) -> bytes:
    entries = [f"<{code:04x}> <{_utf16(text)}>" for code, text in texts.items()]
    # The format allows a hundred entries in a block.
    blocks = (entries[start : start + 100] for start in range(0, len(entries), 100))
    return "\n".join(
        [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange <0000> <ffff> endcodespacerange",
            *("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks),
            "endcmap CMapName currentdict /CMap defineresource pop end end",
        ]
    ).encode()
