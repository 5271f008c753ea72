"""The choices that a print job offers. Lengths here are in millimetres."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from django.utils.translation import gettext as _

from sheets.pdf.document import PrintError

Backs: TypeAlias = Literal["none", "long-edge", "short-edge", "fold"]
BackDesign: TypeAlias = Literal["alike", "group"]

SIZES = {
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "mini": (44.45, 63.5),
    "tarot": (69.85, 120.65),
}
MIN_SIDE, MAX_SIDE = 35, 300
MAX_BLEED = 10
MAX_OFFSET = 10
MAX_CARDS_PER_JOB = 2_000

_NUMBER = r"([0-9]+(?:[.,][0-9]+)?)"
_CUSTOM = re.compile(rf'{_NUMBER}(?:mm|cm|in|")?[x×*]{_NUMBER}(mm|cm|in|")?')
_UNITS = {None: 1, "mm": 1, "cm": 10, "in": 25.4, '"': 25.4}


class BadOption(PrintError):
    """Names the option, so that a form can show the reason beside it."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.field = field


def card_size(text: str) -> tuple[float, float]:
    """From a name, or a width and height such as 60x90 or 3x5in."""
    size = "".join(text[:40].lower().split())
    if size in SIZES:
        return SIZES[size]
    if not (match := _CUSTOM.fullmatch(size)):
        reason = _(
            "There is no card size “%(size)s”. Choose %(sizes)s, or give a width and height such "
            "as 60x90 (millimetres) or 3x5in."
        )
        raise BadOption(reason % {"size": text[:40], "sizes": ", ".join(SIZES)}, "size")
    width, height = (float(side.replace(",", ".")) * _UNITS[match[3]] for side in match.group(1, 2))
    if not MIN_SIDE <= min(width, height) <= max(width, height) <= MAX_SIDE:
        reason = _("A card’s sides must be from %(least)d to %(most)d mm, not %(size)s.")
        limits = {"least": MIN_SIDE, "most": MAX_SIDE, "size": f"{width:g} × {height:g}"}
        raise BadOption(reason % limits, "size")
    return width, height


@dataclass(frozen=True)
class Options:
    paper: str = "a4"
    size: str = "poker"
    bleed: float = 0
    backs: Backs = "none"
    back_design: BackDesign = "alike"
    offset_x: float = 0  # moves duplex backs to the right, as seen from the back
    offset_y: float = 0  # and up
    cut_marks: bool = True
    low_ink: bool = False
    one_per_page: bool = False
    blanks: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.bleed <= MAX_BLEED:
            reason = _("The bleed must be from 0 to %(most)d mm.")
            raise BadOption(reason % {"most": MAX_BLEED}, "bleed")
        if not (abs(self.offset_x) <= MAX_OFFSET and abs(self.offset_y) <= MAX_OFFSET):
            reason = _("An offset must be from -%(most)d to %(most)d mm.")
            raise BadOption(reason % {"most": MAX_OFFSET}, "offset_x")
        if self.blanks < 0:
            raise BadOption(_("The number of blank cards cannot be negative."), "blanks")

    @property
    def duplex(self) -> bool:
        return self.backs in ("long-edge", "short-edge")

    @property
    def flip_edge(self) -> str:
        return _("long edge") if self.backs == "long-edge" else _("short edge")


def check_job_size(cards: int, *, continued: bool = False) -> None:
    if cards <= MAX_CARDS_PER_JOB:
        return
    if continued:
        reason = _(
            "This job has %(cards)s cards or more, with those that long texts continue on, and "
            "the limit is %(limit)s. Print it in parts."
        )
    else:
        reason = _("This job has %(cards)s cards, and the limit is %(limit)s. Print it in parts.")
    raise PrintError(reason % {"cards": f"{cards:,}", "limit": f"{MAX_CARDS_PER_JOB:,}"})
