"""The kinds of thing that a GM prepares. A feature adds its own in its `registration`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rulesets.engine import Document
from sheets.core.access import Sitting
from sheets.prep.models import Prepared

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, kw_only=True)
class Kind:
    slug: str  # its name in an address
    max_text: int
    no_such: "StrOrPromise"
    too_many: "StrOrPromise"  # with %(limit)s
    card: str  # the template of an opened card on the Prepare page
    large_columns: tuple[str, ...] = ()  # read only when they are asked for
    # (sitting, item): what its opened card shows, beside its name and text.
    particulars: Callable[[Sitting, Any], Document] = lambda sitting, item: {}
    # What each shut card shows beside its name, by id.
    marks: Callable[[Sitting], dict[str, Document]] = lambda sitting: {}


KINDS: dict[type[Prepared], Kind] = {}
