"""Drawings that a PDF holds once, however often they are shown, and a process compresses once."""

import zlib
from functools import lru_cache

from reportlab.pdfbase.pdfdoc import PDFObject


class Form(PDFObject):
    """reportlab's own forms are encoded and compressed anew for each document."""

    def __init__(self, operators: str) -> None:
        self._operators = operators

    def format(self, document: object) -> bytes:
        return _stream(self._operators)


@lru_cache(maxsize=1024)
def _stream(operators: str) -> bytes:
    packed = zlib.compress(operators.encode())
    return (
        b"<</Type/XObject/Subtype/Form/BBox[-2000 -2000 2000 2000]/Resources<<>>"
        b"/Filter/FlateDecode/Length %d>>\nstream\n%b\nendstream\n" % (len(packed), packed)
    )
