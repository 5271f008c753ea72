"""Pages of a PDF as pictures, for previews: phones cannot show a PDF inside a page."""

import base64
import io
import threading
from collections.abc import Iterable
from typing import NamedTuple

import pypdfium2

_pdfium_is_not_for_threads = threading.Lock()


class Picture(NamedTuple):
    url: str
    width: int
    height: int


def pictures_of(pdf: bytes, pages: Iterable[int], pixels: int = 1400) -> list[Picture]:
    """`pages` count from 0, and `pixels` is a picture's longer side."""
    with _pdfium_is_not_for_threads, pypdfium2.PdfDocument(pdf) as document:
        document.init_forms()
        return [_picture(document[number], pixels) for number in pages]


def _picture(page: pypdfium2.PdfPage, pixels: int) -> Picture:
    image = page.render(scale=pixels / max(page.get_size())).to_pil()
    image.save(jpeg := io.BytesIO(), "JPEG", quality=85, subsampling=0)
    encoded = base64.b64encode(jpeg.getvalue()).decode()
    return Picture(f"data:image/jpeg;base64,{encoded}", *image.size)
