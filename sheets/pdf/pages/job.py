"""What to print, as plain data that can be sent to a worker."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rulesets.engine.layout import Page
from sheets.pdf.document import PrintError

MAX_SHEETS = 100
MAX_PAGES = 300


@dataclass(frozen=True)
class Sheet:
    """A ruleset's page, with what the site keeps apart from the rules."""

    page: Page
    notes: str = ""
    """Markdown."""
    conditions: Sequence[str] = ()
    portrait: bytes | None = None
    link: str = ""
    """Printed as a QR code."""


@dataclass(frozen=True)
class Options:
    paper: str = "a4"
    pencil: bool = False
    fillable: bool = False


def check_count(count: int) -> None:
    if count < 1:
        raise PrintError(_("There is nothing to print."))
    if count > MAX_SHEETS:
        reason = _("One file holds at most %(limit)d sheets, and this would be %(count)d.")
        raise PrintError(reason % {"limit": MAX_SHEETS, "count": count})
