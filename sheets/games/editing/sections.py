"""Moving things in a game file. A field with no section is in that of the field before it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from rulesets.engine.game_files.mistakes import Path
from rulesets.engine.game_files.rulebook import NUMERIC
from sheets.games.editing.source import Source

MOST_SWAPS = 20


def of_fields(sheet: Any) -> dict[str, str]:
    found, section = {}, ""
    for key, field in sheet.items() if isinstance(sheet, dict) else ():
        if isinstance(field, dict):
            found[key] = section = str(field.get("section") or section)
    return found


@contextmanager
def kept(source: Source) -> Iterator[dict[str, str]]:
    """Each field ends up in the section that this gives for it: at first, the one that it is in."""
    wanted = of_fields(source.get(("sheet",)))
    yield wanted
    section = ""
    for key in of_fields(source.get(("sheet",))):
        path = ("sheet", key, "section")
        if wanted[key] != (source.get(path) or section):
            if wanted[key] == section:
                source.drop(path)
            else:
                source.put(path, wanted[key])
        section = wanted[key]


def add(source: Source, key: str, field: dict[str, Any], label: str) -> None:
    """A new field joins the first of its kind, or else has a section to itself."""
    sheet = source.get(("sheet",))
    found = of_fields(sheet)
    kind = _kind(field)
    section = next(
        (name for one, name in found.items() if kind and _kind(sheet[one]) == kind), None
    )
    if section is None:
        section = {"number": _("Scores"), "words": _("Who you are")}.get(kind, label[:40])
    names = list(found.values())
    last = max((at for at, name in enumerate(names) if name == section), default=len(names))
    with kept(source) as wanted:
        source.put(("sheet", key), field)
        wanted[key] = section
        # Each swap reads the text again. Sections of one name are shown as one in any case.
        for other in reversed(list(found)[last + 1 :][-MOST_SWAPS:]):
            source.swap(("sheet", key), other)


def _kind(field: dict[str, Any]) -> str:
    kind = str(field.get("type", "number")).lower()
    return "number" if kind in NUMERIC else "words" if kind in ("choice", "text") else ""


def move(source: Source, path: Path, by: int) -> None:
    """At the edge of its section, a field first steps into the next one."""
    holder = source.get(path[:-1])
    order = list(holder) if isinstance(holder, dict) else list(range(len(holder)))
    if not 0 <= (place := order.index(path[-1]) + by) < len(order):
        return
    key, other = str(path[-1]), order[place]
    with kept(source) as wanted:
        if path[:-1] == ("sheet",) and wanted.get(key) != wanted.get(str(other)):
            wanted[key] = wanted.get(str(other), "")
        else:
            source.swap(path, other)
