"""The first reader, frozen. It tells an upgrade what odds a stored table used to have."""

import re

from sheets.random_tables.reader.version_1.rows import Rows, read_rows

__all__ = ["Rows", "dice_in", "read_rows"]

_DICE_IN_WORDS = re.compile(
    r"(?<!\w)[0-9]{0,2}[dD][0-9]{1,3}(?: ?[-+−x×*] ?[0-9]{0,2}[dD]?[0-9]{1,4}(?:,000)?)?(?!\w)"
)


def dice_in(words: str) -> list[str]:
    """What was rolled beside a row."""
    return [re.sub("[x×]", "*", dice).replace(",", "") for dice in _DICE_IN_WORDS.findall(words)]
