"""The numbers at the start of a row: `3.`, `01–05`, `5, 6`, `10+`, `6 or less`."""

import re
from typing import NamedTuple

_N = r"\d{1,5}"
_TO = r" ?(?:[-‐‑‒–—−~〜]{1,2}|to|bis|à|\.\.\.?|…) ?"
_SPAN = rf"{_N}(?:{_TO}{_N})?"
# Not the thousands of "1,000 coins".
_AND = r"(?:, ?| or | & )(?=\d\d?(?!\d)|100(?!\d))"
_NUMBERS = re.compile(
    r"[*_]{0,2}[(\[#]?"
    rf"(?:(?:≤|<=|up to) ?(?P<at_most>{_N})|< ?(?P<below>{_N})"
    rf"|(?:≥|>=) ?(?P<at_least>{_N})|>(?P<above>{_N})"
    rf"|(?P<down>{_N}) (?:or|and|&) (?:less|lower|under|below|fewer)"
    rf"|(?P<up>{_N})(?:\+| (?:or|and|&) (?:more|higher|above|over|greater|better|up))"
    rf"|(?P<spans>{_SPAN}(?:{_AND}{_SPAN}){{0,30}}))"
    r"[*_]{0,2}"
    r"(?:(?P<mark>[.):\]]{1,2}(?!\d)[*_]{0,2} ?(?:[-–—] )?| ?[-–—=·:→]+ |[-–—−]$"
    r"|[-–—](?-i:(?=[A-Z][a-z]))|$)| )",
    re.IGNORECASE,
)
_PARTS = re.compile(rf"({_N})(?:{_TO}({_N}))?", re.IGNORECASE)
_TRAILING_DASH = re.compile(r"\d+[-–—−](?: |$)")
# Numbering that has gone wrong, such as a range that a spreadsheet took for a date.
GARBLED = re.compile(
    r"\d+/\d+ |\d+[-–/]\d+[-–;/]\S|\d+[-–]\d+(?![dDwW]\d)[^\W\d]|\d+\.0(?: ·|$)"
    r"|\d+-(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?: ·|$)"
)


class Numbers(NamedTuple):
    spans: tuple[tuple[int, int], ...]
    end: int  # where the row's words start
    marked: bool  # by punctuation, or by a cell of its own
    open_below: bool = False
    open_above: bool = False
    dashed: bool = False  # "6- Miss" is 6 or less, unless other rows have that dash too
    zeros: int = 0  # the 00 of a percentile die

    @property
    def low(self) -> int:
        return self.spans[0][0]

    @property
    def high(self) -> int:
        return self.spans[-1][1]

    @property
    def ranged(self) -> bool:
        return self.low != self.high or self.open_below or self.open_above

    @property
    def bare(self) -> bool:
        """Nothing sets it apart from an amount, as in "3 torches"."""
        return not (self.marked or self.ranged)


def numbers_at_start(text: str) -> Numbers | None:
    if (found := _NUMBERS.match(text)) is None:
        return None
    end, marked = found.end(), found["mark"] is not None
    for name, step in {"at_most": 0, "down": 0, "below": -1}.items():
        if found[name]:
            return Numbers(((int(found[name]) + step,) * 2,), end, marked, open_below=True)
    for name, step in {"at_least": 0, "up": 0, "above": 1}.items():
        if found[name]:
            return Numbers(((int(found[name]) + step,) * 2,), end, marked, open_above=True)
    parts = _PARTS.findall(found["spans"])
    spans = [(int(low), int(high or low)) for low, high in parts]
    last = parts[-1][1] or parts[-1][0]
    zeros = len(last) if int(last) == 0 else 0
    if zeros and spans[0][0]:  # dice show 100 as 00, and 10 as 0
        spans[-1] = (spans[-1][0] or 10**zeros, 10**zeros)
    return Numbers(tuple(spans), end, marked, dashed=bool(_TRAILING_DASH.match(text)), zeros=zeros)


def only_numbers(cell: str) -> Numbers | None:
    numbers = numbers_at_start(cell)
    return numbers if numbers and numbers.end == len(cell) else None
