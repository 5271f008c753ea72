"""Pictures that people upload. Only their pixels are kept, in a file that we write ourselves."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.utils.translation import gettext as _
from pi_heif import register_heif_opener
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from rulesets.engine.refusals import Malformed, TooLarge
from sheets.base import workers

CONTENT_TYPE = "image/webp"
FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "BMP", "HEIF"]
MAX_BYTES = 15_000_000
MAX_PIXELS = 25_000_000
MAX_JPEG_PIXELS = 65_000_000  # a phone's photograph, so HEIC too
PORTRAIT_SIDE = 640

_DAMAGED = (
    *(OSError, ValueError, SyntaxError, EOFError, IndexError, TypeError),
    *(RuntimeError, struct.error),
)

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def check_size(content: bytes, max_bytes: int = MAX_BYTES) -> None:
    if len(content) > max_bytes:
        raise TooLarge(
            _("A picture can be %(megabytes)s MB at most.") % {"megabytes": max_bytes // 10**6},
            field="file",
        )


def picture_from(content: bytes, longest_side: int) -> bytes:
    """Decoded in a worker, so that a slow or hostile file cannot hold up play."""
    check_size(content)
    if not content:
        raise Malformed(_("The file is empty."), field="file")
    return workers.run(re_encoded, content, longest_side)


def size_of(content: bytes) -> tuple[int, int]:
    """Its width and height, read without decoding it."""
    with _refusing(), Image.open(io.BytesIO(content), formats=FORMATS) as opened:
        return opened.size


def re_encoded(content: bytes, longest_side: int, max_pixels: int = MAX_PIXELS) -> bytes:
    with _refusing(max_pixels):
        picture = _decoded(content, longest_side, max_pixels)
    picture.info.clear()  # such as where a photograph was taken
    picture.save(encoded := io.BytesIO(), "WEBP", quality=85, method=2)
    return encoded.getvalue()


@contextmanager
def _refusing(max_pixels: int = MAX_JPEG_PIXELS) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # our own limit on pixels is the lower
            yield
    except Image.DecompressionBombError:
        raise _too_many_pixels(max_pixels) from None
    except UnidentifiedImageError:
        raise Malformed(
            _("This is not a picture that can be read. Save it as JPEG, PNG, WebP or HEIC."),
            field="file",
        ) from None
    except _DAMAGED:
        raise Malformed(_("The picture is damaged or cut short."), field="file") from None


def _decoded(content: bytes, longest_side: int, max_pixels: int) -> Image.Image:
    with Image.open(io.BytesIO(content), formats=FORMATS) as opened:
        limit = MAX_JPEG_PIXELS if opened.format in ("JPEG", "MPO", "HEIF") else max_pixels
        if opened.width * opened.height > limit:
            raise _too_many_pixels(max_pixels)
        opened.draft("RGB", (longest_side, longest_side))
        picture: Image.Image = opened
        ImageOps.exif_transpose(picture, in_place=True)
        if picture.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
            picture = picture.point(lambda level: level / 257)
        profile = opened.info.get("icc_profile")
        opaque = picture.mode if picture.mode in ("CMYK", "L") else "RGB"
        picture = picture.convert("RGBA" if picture.has_transparency_data else opaque)
    picture.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    return _in_srgb(picture, profile)


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """The profile is not kept, and without one a browser takes the numbers for sRGB."""
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):  # browsers ignore a broken profile too
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(picture, source, srgb, outputMode=mode) or picture
    return picture.convert(mode)


def _too_many_pixels(max_pixels: int) -> TooLarge:
    if max_pixels >= MAX_JPEG_PIXELS:
        reason = _("A picture can have %(limit)s million pixels at most.")
        return TooLarge(reason % {"limit": max_pixels // 10**6}, field="file")
    return TooLarge(
        _("A picture can have %(limit)s million pixels at most, or %(photo)s as JPEG or HEIC.")
        % {"limit": MAX_PIXELS // 10**6, "photo": MAX_JPEG_PIXELS // 10**6},
        field="file",
    )
