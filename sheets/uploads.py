"""Pictures that people upload. Only their pixels are kept, in a file that we write ourselves."""

import io
import struct
import warnings

from django.utils.translation import gettext as _
from PIL import Image, ImageOps, UnidentifiedImageError

from rulesets.engine.refusals import Malformed, TooLarge
from sheets import workers

CONTENT_TYPE = "image/webp"
FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "BMP"]
MAX_BYTES = 15_000_000
MAX_PIXELS = 25_000_000
MAX_JPEG_PIXELS = 65_000_000  # a phone's photograph, which can be decoded at a fraction of its size
HANDOUT_SIDE = 2000
PORTRAIT_SIDE = 640

_DAMAGED = (OSError, ValueError, SyntaxError, EOFError, IndexError, TypeError, struct.error)


def check_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise TooLarge(
            _("A picture can be %(megabytes)s MB at most.") % {"megabytes": MAX_BYTES // 10**6},
            field="file",
        )


def picture_from(content: bytes, longest_side: int) -> bytes:
    """Decoded in a worker, so that a slow or hostile file cannot hold up play."""
    check_size(content)
    if not content:
        raise Malformed(_("The file is empty."), field="file")
    return workers.run(re_encoded, content, longest_side)


def re_encoded(content: bytes, longest_side: int) -> bytes:
    try:
        with warnings.catch_warnings(action="ignore"):  # our own limit on pixels is the lower
            picture = _decoded(content, longest_side)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise Malformed(
            _("This is not a picture that can be read. Save it as JPEG, PNG, WebP, GIF or BMP."),
            field="file",
        ) from None
    except _DAMAGED:
        raise Malformed(_("The picture is damaged or cut short."), field="file") from None
    picture.info.clear()  # such as where a photograph was taken
    picture.save(encoded := io.BytesIO(), "WEBP", quality=85, method=2)
    return encoded.getvalue()


def _decoded(content: bytes, longest_side: int) -> Image.Image:
    with Image.open(io.BytesIO(content), formats=FORMATS) as opened:
        limit = MAX_JPEG_PIXELS if opened.format in ("JPEG", "MPO") else MAX_PIXELS
        if opened.width * opened.height > limit:
            raise _too_many_pixels()
        opened.draft("RGB", (longest_side, longest_side))
        picture: Image.Image = opened
        ImageOps.exif_transpose(picture, in_place=True)
        if picture.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
            picture = picture.point(lambda level: level / 257)
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    return picture


def _too_many_pixels() -> TooLarge:
    return TooLarge(
        _("A picture can have %(limit)s million pixels at most, or %(jpeg)s million as a JPEG.")
        % {"limit": MAX_PIXELS // 10**6, "jpeg": MAX_JPEG_PIXELS // 10**6},
        field="file",
    )
