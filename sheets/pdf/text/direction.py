"""Right-to-left order: levels for a paragraph, then the visual order of each line."""

import re
import unicodedata

from bidi import algorithm

from sheets.pdf.text.model import Run

RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
CLOSERS = {")": "(", "]": "[", "}": "{"}
KNOWN_TYPES = frozenset({"L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "NSM", "WS", "ON"})


def levels_of(paragraph: str) -> tuple[int, list[int]]:
    """The paragraph's own level and each character's. An odd level runs right to left."""
    if not RIGHT_TO_LEFT.search(paragraph):
        return 0, [0] * len(paragraph)
    # The library drops joiners and rejects unassigned characters; a mark takes their place.
    known = "".join(
        character if unicodedata.bidirectional(character) in KNOWN_TYPES else "\u0300"
        for character in paragraph
    )
    storage = algorithm.get_empty_storage()
    base = storage["base_level"] = algorithm.get_base_level(known)
    storage["base_dir"] = "LR"[base]
    algorithm.get_embedding_levels(known, storage)
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    levels = [character["level"] for character in storage["chars"]]
    _pair_brackets(paragraph, levels)
    return base, levels


def _pair_brackets(paragraph: str, levels: list[int]) -> None:
    """A closing bracket runs the way its opening one does, which the library leaves undone."""
    opened: list[int] = []
    for index, character in enumerate(paragraph):
        if character in "([{":
            opened.append(index)
        elif opened and CLOSERS.get(character) == paragraph[opened[-1]]:
            levels[index] = levels[opened.pop()]


def visual_order(runs: list[Run]) -> list[Run]:
    """From the highest level down to 1, reverse every stretch at that level or above."""
    for level in range(max((run.level for run in runs), default=0), 0, -1):
        ordered: list[Run] = []
        stretch: list[Run] = []
        for run in runs:
            if run.level >= level:
                stretch.append(run)
            else:
                ordered += [*reversed(stretch), run]
                stretch = []
        runs = [*ordered, *reversed(stretch)]
    return runs
