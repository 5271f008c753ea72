"""What another feature keeps with an adventure, such as its maps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from rulesets.engine.play import AnyPlay
from sheets.adventures.booklet import FullPage
from sheets.adventures.files import Imported
from sheets.adventures.models import TableAdventure
from sheets.adventures.texts import Text
from sheets.core.state import TableState

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Attachment(Generic[T]):
    prepare: Callable[[Imported], T]  # the slow work on a file, before the table is locked
    store: Callable[[TableAdventure, T], None]  # under the lock, once the adventure is saved
    export: Callable[[TableAdventure, Imported], Imported]  # adds its own, for a zip
    # For the booklet. They go to a worker, so they must pickle.
    pages: Callable[[TableState, TableAdventure], Sequence[FullPage]] = lambda table, row: ()


ATTACHMENTS: list[Attachment[Any]] = []

PLACE_MENU: list[Callable[[Text, str], dict[str, Any]]] = []
"""Each gets the open text and key, and gives context for the additions to the place's menu."""

OnEnter: TypeAlias = Callable[[TableState, AnyPlay, str, str], None]
ON_ENTER: list[OnEnter] = []
"""Each gets the adventure's id and the place's key, within the action that moves the party."""
