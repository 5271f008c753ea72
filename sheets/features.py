"""The features of the site. docs/architecture.md says which modules of one are looked for."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

# Each may import only those before it. What they add to a page or a file comes in this order.
FEATURES = [
    "core",
    "characters",
    "trash",
    "seats",
    "decks",
    "journal",
    "prep",
    "random_tables",
    "handouts",
    "monsters",
    "things",
    "compendium",
    "campaign",
    "archives",
    "paper",
    "forecasts",
    "games",
    "adventures",
    "maps",
    "dungeons",
    "play",
    "alone",
]


def modules_named(name: str) -> list[ModuleType]:
    """The module of this name from each feature that has one."""
    paths = [f"sheets.{feature}.{name}" for feature in FEATURES]
    return [import_module(path) for path in paths if find_spec(path)]
