import random
from contextlib import suppress

import pytest
from PIL import ExifTags, Image

from rulesets.engine import Malformed
from rulesets.engine.refusals import TooLarge
from sheets.base import uploads
from tests.caps import capped
from tests.pictures import opened, picture_file

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")

WRITABLE = [kind for kind in uploads.FORMATS if kind != "HEIF"]  # see test_photographs.py


def stored(content, side=100):
    return opened(uploads.picture_from(content, side))


@pytest.mark.parametrize(
    ("kind", "mode", "grey"),
    [
        *((kind, "RGB", (128,) * 3) for kind in WRITABLE),
        ("JPEG", "CMYK", (0, 0, 0, 127)),
        ("PNG", "L", 128),
        ("PNG", "I;16", 128 * 257),
    ],
)
def test_any_usual_picture_becomes_a_small_webp_of_the_same_colour(kind, mode, grey):
    picture = stored(picture_file(grey, (400, 200), kind, mode))
    assert (picture.format, picture.size) == ("WEBP", (100, 50))
    assert picture.getpixel((50, 25)) == pytest.approx((128,) * 3, abs=4)


def test_transparency_is_kept():
    assert stored(picture_file((0, 0, 0, 0), mode="RGBA")).getpixel((0, 0))[3] == 0


def test_a_photograph_is_turned_upright_and_keeps_nothing_but_its_pixels():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "12 Mill Lane"
    content = uploads.picture_from(picture_file(kind="JPEG", exif=exif) + b"<script>", 100)
    assert opened(content).size == (30, 40)
    assert b"Mill Lane" not in content and b"<script>" not in content


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "Save it as JPEG"),
        (picture_file(kind="TIFF"), "Save it as JPEG"),
        (picture_file(size=(400, 400))[:200], "cut short"),
    ],
    ids=["empty", "svg", "tiff", "cut"],
)
def test_what_is_not_a_picture_is_refused_with_its_cause(content, cause):
    with pytest.raises(Malformed, match=cause):
        stored(content)


def test_too_many_bytes_or_pixels_are_refused_before_decoding():
    with pytest.raises(TooLarge, match="15 MB"):
        stored(bytes(15_000_001))
    header = bytearray(picture_file(kind="BMP"))
    for side in (5001, 60_000):
        header[18:26] = side.to_bytes(4, "little") * 2
        with capped(megabytes=50), pytest.raises(TooLarge, match="25 million pixels"):
            stored(bytes(header))


@pytest.mark.parametrize("kind", WRITABLE)
def test_a_damaged_picture_is_refused_or_read(kind):
    chance, whole = random.Random(kind), picture_file(kind=kind)
    for _ in range(40):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[chance.randrange(min(len(whole), 200))] = chance.randrange(256)
        with capped(), suppress(Malformed):
            assert stored(bytes(damaged)).format == "WEBP"
