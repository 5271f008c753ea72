"""A new name for something in a game file, and for every mention of it."""

import re
from collections.abc import Callable, Collection
from itertools import count

from django.utils.text import slugify

from rulesets.engine.game_files.checking import RESERVED
from rulesets.engine.game_files.formulas import WORDS
from rulesets.engine.game_files.mistakes import Path
from rulesets.engine.game_files.stored import Sheet
from sheets.games.editing import shapes
from sheets.games.editing.source import Source

_WORD = re.compile(r"""'[^']*'|"[^"]*"|“[^”]*”|\b(target\.)?([a-z]\w*)""", re.I)
_LIKE_DICE = re.compile(r"d(\d.*|f)?")
_REFERRED_TO_AS = {
    "tables": "table",
    "attacks": "attack",
    "things": "thing",
    "conditions": "condition",
}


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
    section, old = str(path[0]), str(path[-1])
    source.rekey(path, new)
    if len(path) > 2:
        return
    fields = {old: new, f"{old}_max": f"{new}_max"}
    if source.get(("sheet", f"{old}_max")) is not None:
        del fields[f"{old}_max"]
    mentions: dict[str, Callable[[str], str]]
    if section == "sheet":
        mentions = {
            "field": lambda name: fields.get(name, name),
            "bonus": lambda name: fields.get(name, name),
            "roll": lambda name: re.sub(rf"(?<=\.){re.escape(old)}$", new, name),
            "formula": lambda text: _in_formula(text, fields),
        }
    elif section == "rolls":
        mentions = {
            "roll": lambda name: re.sub(rf"^{re.escape(old)}(?=\.|$)", new, name),
            "bonus": lambda name: f"rolls.{new}" if name == f"rolls.{old}" else name,
        }
    else:
        kind = _REFERRED_TO_AS.get(section, "nothing")
        mentions = {kind: lambda name: new if name.casefold() == old.casefold() else name}
    _rewrite(source, mentions)


def _in_formula(text: str, names: dict[str, str]) -> str:
    def renamed(found: re.Match[str]) -> str:
        new = names.get((found[2] or "").lower())
        return f"{found[1] or ''}{new}" if new else found[0]

    return _WORD.sub(renamed, text)


def _rewrite(source: Source, mentions: dict[str, Callable[[str], str]]) -> None:
    for path, shape, value in list(shapes.walk(shapes.whole(), source.data)):
        # The formulas for adventures speak of the other game's numbers.
        kind = "formula" if shape.formula and path[0] != "adventures" else shape.refers_to
        if (renamed := mentions.get(kind)) is None:
            continue
        if isinstance(value, str):
            source.put(path, renamed(value))
            continue
        places = range(len(value)) if isinstance(value, list) else ()
        for step in list(value) if isinstance(value, dict) else places:
            if isinstance(step, str) and not shape.choices:
                if renamed(step) not in value:
                    source.rekey((*path, step), renamed(step))
            elif isinstance(value[step], str):
                source.put((*path, step), renamed(value[step]))
