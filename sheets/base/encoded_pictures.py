"""The pictures in a table file, which are as untrusted as any upload."""

import io
import time
from base64 import b64decode

from django.utils.translation import gettext as _
from PIL import Image

from rulesets.engine import Malformed
from rulesets.engine.refusals import TooLarge
from sheets.base import uploads

_PIXEL_CHUNKS = {b"VP8 ", b"VP8X", b"ALPH"}


class PictureReader:
    def __init__(self) -> None:
        self._seconds = 0.0

    def read(
        self, encoded: str | None, longest_side: int, max_bytes: int = uploads.MAX_BYTES
    ) -> bytes | None:
        if not encoded:
            return None
        try:
            content = b64decode("".join(encoded.split()), validate=True)
        except ValueError:
            raise Malformed(_("The picture is not in Base64.")) from None
        uploads.check_size(content, max_bytes)
        if self._seconds > MAX_PICTURE_SECONDS:
            raise TooLarge(_("The file’s pictures take too long to check. Remove some first."))
        started = time.process_time()
        # Encoding one of our own again would blur it a little with every move.
        if not is_as_we_store_it(content, longest_side):
            content = uploads.re_encoded(content, longest_side)
        self._seconds += time.process_time() - started
        return content


def is_as_we_store_it(content: bytes, longest_side: int) -> bool:
    """A whole WebP picture that is small enough, with nothing in the file but its pixels."""
    place, chunks = 12, set(_PIXEL_CHUNKS)
    while (name := content[place : place + 4]) in chunks:
        chunks.remove(name)
        size = int.from_bytes(content[place + 4 : place + 8], "little")
        place += 8 + size + size % 2
    if place != len(content):
        return False
    try:
        with Image.open(io.BytesIO(content), formats=["WEBP"]) as picture:
            return max(picture.size) <= longest_side and picture.load() is not None
    except (OSError, EOFError, Image.DecompressionBombError):
        return False


MAX_PICTURE_SECONDS = 60  # of processor time, for all pictures together
