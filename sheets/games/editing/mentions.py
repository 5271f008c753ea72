"""What names a field, a roll or the like follows it, when it is renamed or removed."""

import re
from collections.abc import Callable

from rulesets.engine.game_files.mistakes import Path
from sheets.games.editing import shapes
from sheets.games.editing.source import Source

_WORD = re.compile(r"""'[^']*'|"[^"]*"|“[^”]*”|\b(target\.)?([a-z]\w*)""", re.I)
_REFERRED_TO_AS = {
    "tables": "table",
    "attacks": "attack",
    "things": "thing",
    "conditions": "condition",
}


def _renamers(source: Source, path: Path, new: str) -> dict[str, Callable[[str], str]]:
    """For each kind of setting that may name what is at `path`."""
    if len(path) != 2:
        return {}
    section, old = map(str, path)
    if section == "sheet":
        fields = {old: new, f"{old}_max": f"{new}_max"}
        if source.get(("sheet", f"{old}_max")) is not None:
            del fields[f"{old}_max"]
        return {
            "field": lambda name: fields.get(name, name),
            "bonus": lambda name: fields.get(name, name),
            "roll": lambda name: re.sub(rf"(?<=\.){re.escape(old)}$", new, name),
            "formula": lambda text: _in_formula(text, fields),
        }
    if section == "rolls":
        return {
            "roll": lambda name: re.sub(rf"^{re.escape(old)}(?=\.|$)", new, name),
            "bonus": lambda name: f"rolls.{new}" if name == f"rolls.{old}" else name,
        }
    kind = _REFERRED_TO_AS.get(section, "nothing")
    return {kind: lambda name: new if name.casefold() == old.casefold() else name}


def _in_formula(text: str, names: dict[str, str]) -> str:
    def renamed(found: re.Match[str]) -> str:
        new = names.get((found[2] or "").lower())
        return f"{found[1] or ''}{new}" if new else found[0]

    return _WORD.sub(renamed, text)


def rewrite(source: Source, renamed_path: Path, new: str) -> None:
    renamers = _renamers(source, renamed_path, new)
    for path, shape, value in list(shapes.walk(shapes.whole(), source.data)):
        # The formulas for adventures speak of the other game's numbers.
        kind = "formula" if shape.formula and path[0] != "adventures" else shape.refers_to
        if (renamed := renamers.get(kind)) is None:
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


def remove(source: Source, removed: Path) -> None:
    """Formulas are left for their author to mend, since only they know what is meant now."""
    renamers = _renamers(source, removed, "?")
    _drop(source, removed)
    for path, shape, value in list(shapes.walk(shapes.whole(), source.data)):
        if (renamed := renamers.get(shape.refers_to)) is None:
            continue
        named: list[tuple[Path, object]] = [(path, value)]
        if isinstance(value, list):
            named = [((*path, at), one) for at, one in enumerate(value)]
        elif isinstance(value, dict):
            named = [((*path, key), one if shape.choices else key) for key, one in value.items()]
        for place, name in reversed(named):
            if isinstance(name, str) and renamed(name) != name:
                _drop(source, place)
                if place[-2:-1] == ("among",):  # which has one value for each
                    _drop_the_last(source, (*place[:-2], "values"))


def _drop(source: Source, path: Path) -> None:
    """What held only this goes with it."""
    holder = shapes.at(path[:-1])
    is_last = holder and holder.holds_many and len(source.get(path[:-1])) == 1
    source.drop(path[:-1] if is_last else path)


def _drop_the_last(source: Source, path: Path) -> None:
    if isinstance(values := source.get(path), list) and values:
        _drop(source, (*path, len(values) - 1))
