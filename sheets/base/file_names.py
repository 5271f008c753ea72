"""A name as part of a file's name, in whatever script it is written."""

import re
import unicodedata

# File systems allow 255 bytes, and a browser may add " (1)".
_MOST_BYTES = 200
_JOINERS = "\u200c\u200d"  # part of the spelling in Persian and in Indian scripts
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def file_stem(name: str) -> str:
    """As Django's `slugify`, which would drop the vowels of Hindi, Thai and many more."""
    spaced = re.sub(r"[\s/\\]", "-", unicodedata.normalize("NFC", name).lower())
    kept = "".join(
        character
        for character in spaced
        if unicodedata.category(character)[0] in "LMN" or character in "-_" + _JOINERS
    )
    # What an emoji leaves behind belongs to no letter.
    words = (word.replace("\ufe0f", "").strip(_JOINERS) for word in kept.split("-"))
    stem = "-".join(filter(None, words)).encode()[:_MOST_BYTES].decode(errors="ignore").strip("-_")
    return f"{stem}_" if _WINDOWS_DEVICE.fullmatch(stem) else stem
