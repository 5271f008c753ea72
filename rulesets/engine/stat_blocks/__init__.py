"""Reads other games' stat blocks."""

from collections import Counter
from collections.abc import Sequence

from rulesets.engine.foreign import Source, StatBlock


def find_stat_blocks(text: str) -> list[StatBlock]:
    return []


def source_of(blocks: Sequence[StatBlock]) -> Source | None:
    """The game that most of these are from."""
    return next(iter(Counter(one.source for one in blocks).most_common(1)), (None,))[0]
