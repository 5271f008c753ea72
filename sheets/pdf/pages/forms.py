"""Form fields that carry their own appearance, since reportlab's hold only Latin-1."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from reportlab.pdfbase.pdfdoc import (
    PDFArray,
    PDFDictionary,
    PDFObjectReference,
    PDFStream,
    PDFString,
    PDFZCompress,
)

from sheets.pdf.document import Align, Document
from sheets.pdf.pages.outlines import Rect
from sheets.pdf.text.shaping import normalise

PRINTABLE = 4
MULTILINE = 1 << 12
ALIGNMENTS = {"start": 0, "left": 0, "center": 1, "right": 2}


class Form:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.canvas: Any = document.canvas
        self.fields: list[Any] = []
        self.names: Counter[str] = Counter()

    def add_text(
        self,
        label: str,
        value: str,
        rect: Rect,
        draw: Callable[[], object],
        align: Align = "start",
        multiline: bool = False,
    ) -> None:
        """`draw` paints the value as it looks until somebody edits it."""
        self._add(
            label,
            rect,
            FT="/Tx",
            V=PDFString(normalise(value)),
            DA=PDFString("/Helv 0 Tf 0 g"),  # size 0: the viewer shrinks what is typed to fit
            Q=ALIGNMENTS[align],
            Ff=MULTILINE * multiline,
            AP=PDFDictionary({"N": self._appearance(rect, draw)}),
        )

    def add_tick(self, label: str, ticked: bool, rect: Rect, draw: Callable[[], object]) -> None:
        state = "/Yes" if ticked else "/Off"
        looks = {"Yes": self._appearance(rect, draw), "Off": self._appearance(rect, lambda: None)}
        appearances = PDFDictionary({"N": PDFDictionary(looks)})
        self._add(label, rect, FT="/Btn", V=state, AS=state, AP=appearances)

    def finish(self) -> None:
        # What people type is set by their viewer, in a font that every viewer has.
        typing_font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
        self.document.pdf.Catalog.AcroForm = PDFDictionary(
            {
                "Fields": PDFArray(self.fields),
                "NeedAppearances": "false",
                "DR": f"<</Font<</Helv{typing_font}>>>>",
            }
        )

    def _appearance(self, rect: Rect, draw: Callable[[], object]) -> Any:
        page_code = self.canvas._code
        self.canvas._code = code = [f"1 0 0 1 {-rect.x:.2f} {-rect.y:.2f} cm"]
        try:
            draw()
        finally:
            self.canvas._code = page_code
        entries = {
            "Type": "/XObject",
            "Subtype": "/Form",
            "BBox": f"[0 0 {rect.width:.2f} {rect.height:.2f}]",
            "Resources": PDFDictionary({"Font": PDFObjectReference("BasicFonts")}),
        }
        content = "\n".join(code).encode()
        filters = [PDFZCompress] if len(code) > 2 else []
        return self.document.pdf.Reference(PDFStream(PDFDictionary(entries), content, filters))

    def _add(self, label: str, rect: Rect, **entries: object) -> None:
        # Fields of one name share one value, so no name may come twice in a file.
        name = "-".join(re.findall(r"\w+", label.lower())) or "field"
        self.names[name] += 1
        if self.names[name] > 1:
            name += f"#{self.names[name]}"
        corners = (
            *self.canvas.absolutePosition(rect.x, rect.y),
            *self.canvas.absolutePosition(rect.right, rect.top),
        )
        widget = {
            "Type": "/Annot",
            "Subtype": "/Widget",
            "F": PRINTABLE,
            "T": PDFString(name),
            "TU": PDFString(normalise(label)),
            "Rect": "[{:.2f} {:.2f} {:.2f} {:.2f}]".format(*corners),
            "P": self.document.pdf.thisPageRef(),
            **entries,
        }
        reference = self.document.pdf.Reference(PDFDictionary(widget))
        self.canvas._annotationrefs.append(reference)
        self.fields.append(reference)
