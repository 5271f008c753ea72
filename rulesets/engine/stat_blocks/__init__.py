"""Finds the stat blocks of B/X, OSE, Basic Fantasy, Cairn and 5e in any text."""

from rulesets.engine.stat_blocks.finding import find_stat_blocks, source_of

__all__ = ["find_stat_blocks", "source_of"]
