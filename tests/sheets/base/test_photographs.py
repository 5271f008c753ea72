"""Pictures as cameras, phones and print shops save them."""

import io
import itertools
import struct
from pathlib import Path

import pytest
from PIL import Image

from rulesets.engine import Malformed
from sheets.base.uploads import re_encoded

PICTURES = Path(__file__).parent / "pictures"
RED = pytest.approx((200, 40, 39), abs=4)


def kept(content):
    return Image.open(io.BytesIO(re_encoded(content, 640))).convert("RGB")


def jpeg(mode, color, profile=None):
    Image.new(mode, (16, 16), color).save(out := io.BytesIO(), "JPEG", icc_profile=profile)
    return out.getvalue()


def press_profile():
    """An ICC profile of a press on which black is black, and any other ink mid grey (L* = 50)."""
    identity = struct.pack(">9i", 65536, 0, 0, 0, 65536, 0, 0, 0, 65536)
    corners = itertools.product((0, 1), repeat=4)
    lightness = (0 if inks[3] else 128 if any(inks) else 255 for inks in corners)
    lab = b"".join(bytes([level, 128, 128]) for level in lightness)
    line = bytes(range(256))
    table = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + identity + line * 4 + lab + line * 3
    header = struct.pack(">I4xI12s12x4s88x", 144 + len(table), 2 << 24, b"prtrCMYKLab ", b"acsp")
    return header + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


def test_adobe_rgb_is_converted_to_srgb():
    assert kept((PICTURES / "adobergb.jpg").read_bytes()).getpixel((4, 4)) == RED


def test_cmyk_is_converted_by_its_profile():
    picture = kept(jpeg("CMYK", (255, 0, 0, 0), press_profile()))
    assert picture.getpixel((4, 4)) == pytest.approx((119, 119, 119), abs=4)


def test_with_no_usable_profile_the_numbers_are_taken_as_they_are():
    assert kept(jpeg("CMYK", (55, 215, 216, 0))).getpixel((4, 4)) == RED
    assert kept(jpeg("RGB", (200, 40, 39), b"broken")).getpixel((4, 4)) == RED
    assert kept(jpeg("RGB", (200, 40, 39), press_profile())).getpixel((4, 4)) == RED


def test_a_heic_photograph_is_read_the_right_way_up():
    picture = kept((PICTURES / "upright.heic").read_bytes())
    assert picture.size == (64, 128)
    assert picture.getpixel((32, 20)) == RED


def test_a_heic_photograph_that_is_cut_short_is_refused():
    with pytest.raises(Malformed, match="picture"):
        kept((PICTURES / "upright.heic").read_bytes()[:-40])
