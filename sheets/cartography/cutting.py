"""Cutting a shape out of a picture. No pixel from outside the shape is in what comes out."""

import io
import math
from collections.abc import Iterable
from functools import lru_cache

import shapely
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from sheets.cartography.ink.marks import Box
from sheets.cartography.plan import polygons_in


def joined(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    return shapely.union_all(list(shapes))


def pixels_round(shape: BaseGeometry) -> Box:
    left, top, right, bottom = shape.bounds
    x, y = math.floor(left), math.floor(top)
    return Box(x, y, max(1, math.ceil(right) - x), max(1, math.ceil(bottom) - y))


@lru_cache(maxsize=1)  # a worker is asked for one room after another
def decoded(content: bytes) -> Image.Image:
    with Image.open(io.BytesIO(content), formats=["WEBP"]) as picture:
        return picture.copy()


def cut_out(picture: Image.Image, shape: BaseGeometry) -> tuple[Box, Image.Image]:
    """What is outside is blank as well as clear, since a clear pixel can still hold a colour."""
    box = pixels_round(shape)
    x, y, width, height = map(int, box)
    mask = Image.new("1", (width, height))
    pen = ImageDraw.Draw(mask)
    # The largest first, since one may lie in another's hole. The pen strays half a pixel.
    parts = polygons_in(shape.buffer(-0.5, join_style="mitre"))
    for part in sorted(parts, key=lambda one: -shapely.Polygon(one.exterior).area):
        for ring, fill in ((part.exterior, 1), *((hole, 0) for hole in part.interiors)):
            pen.polygon([(across - x, down - y) for across, down in ring.coords], fill)
    cut = Image.new("RGBA", (width, height))
    cut.paste(picture.crop((x, y, x + width, y + height)), mask=mask)
    return box, cut


def piece_of(content: bytes, shape: BaseGeometry) -> bytes:
    """As a file."""
    _box, cut = cut_out(decoded(content), shape)
    cut.save(encoded := io.BytesIO(), "WEBP", quality=85, method=0)
    return encoded.getvalue()
