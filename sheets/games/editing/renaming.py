"""A new name for something in a game file."""

import re
from collections.abc import Collection
from itertools import count

from django.utils.text import slugify

from rulesets.engine.game_files.checking import RESERVED
from rulesets.engine.game_files.formulas import WORDS
from rulesets.engine.game_files.mistakes import Path
from rulesets.engine.game_files.stored import Sheet
from sheets.games.editing import mentions, shapes
from sheets.games.editing.source import Source

_LIKE_DICE = re.compile(r"d(\d.*|f)?")


def key_for(name: str, taken: Collection[str]) -> str:
    """A name that formulas can use: "Hit points" gives hit_points."""
    stem = re.sub(r"[-_]+", "_", slugify(name))[:24].strip("_")
    if not stem[:1].isalpha() or _LIKE_DICE.fullmatch(stem) or stem.startswith("model_"):
        stem = f"the_{stem or 'entry'}"[:26]
    keys = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(key for key in keys if key not in taken)


def taken_by_fields(source: Source, but: str | None = None) -> set[str]:
    """Earlier names too, or a new field would be handed an old one's data."""
    taken = {*RESERVED, *WORDS, *dir(Sheet), *Sheet.model_fields}
    for key in shapes.in_full(shapes.whole().members["sheet"], source.get(("sheet",))):
        if key != but:
            taken |= {key, f"{key}_max", *earlier_names(source, key)}
    return taken


def earlier_names(source: Source, key: str) -> list[str]:
    was = source.get(("sheet", key, "was"))
    return [str(one) for one in was] if isinstance(was, list) else [str(was)] if was else []


def rename(source: Source, path: Path, new: str) -> None:
    source.rekey(path, new)
    mentions.rewrite(source, path, new)
