"""Small pictures to upload."""

import io

from PIL import Image


def picture_file(color="red", size=(40, 30), kind="PNG", mode="RGB", **saving):
    Image.new(mode, size, color).save(file := io.BytesIO(), kind, **saving)
    return file.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content))
