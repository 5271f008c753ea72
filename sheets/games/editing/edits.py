"""What each control of the builder does to a game file's text."""

from collections.abc import Collection
from contextlib import suppress
from copy import deepcopy
from typing import Any, Literal

from django.utils.translation import gettext as _
from pydantic import Field, StrictInt

from rulesets.engine import Malformed, Model, Refusal, registry
from rulesets.engine.fields import clean_line
from rulesets.engine.game_files import GameFileError
from rulesets.engine.game_files.mistakes import Path
from rulesets.engine.game_files.reading import parse_toml
from rulesets.engine.game_files.rulebook import titled
from rulesets.engine.game_files.schema import is_a_step
from sheets.games.editing import mentions, renaming, sections, shapes, values
from sheets.games.editing.shapes import Shape
from sheets.games.editing.source import Source

# What something new starts with, so that it works at once.
_NEW_FIELDS: dict[str, dict[str, Any]] = {
    "meter": {"max": 10},
    "track": {"max": 6},
    "slots": {"max": 10},
    "formula": {"formula": 0},
    "choice": {"options": ["First", "Second"]},
}
_NEW: dict[str, Any] = {
    "rolls": {"dice": "d20"},
    "tables": ["First", "Second"],
    "turns": {"initiative": "d20"},
}


class Edit(Model):
    op: Literal["look", "publish", "text", "set", "add", "remove", "up", "down", "rename", "rekey"]
    path: tuple[StrictInt | str, ...] = Field((), max_length=8)
    value: str = ""
    type: str = ""  # of a new field
    before: str = ""  # what the box held
    revision: str = ""  # the digest of the text that the page shows
    force: bool = False  # even over what another tab has written
    part: str = ""
    open: str = ""


class Clash(Refusal):
    def __init__(self) -> None:
        super().__init__(_("This was changed in another tab meanwhile."))


def names_in(text: str) -> list[Path]:
    """Of a version's fields, and of whatever else a character's things may name."""
    with suppress(GameFileError):
        data = parse_toml(text)
        return [(part, key) for part in ("sheet", "rolls", "attacks") for key in data.get(part, ())]
    return []


def apply(text: str, edit: Edit, saved: Collection[Path]) -> tuple[str, Path | None]:
    """The new text, and the path of what was added or renamed."""
    stale = not edit.force and edit.revision != registry.digest_of(text)
    if edit.op == "text":
        if stale and edit.value != text:
            raise Clash
        return edit.value, None
    source, path = Source(text), edit.path
    if not path or (shape := shapes.at(path)) is None:
        raise Malformed(_("A game file has no such setting."), field="path")
    _write_in_full(source, path, itself=edit.op == "add")
    holder = shapes.at(path[:-1]) or shapes.whole()
    if stale and edit.op != "set" and any(isinstance(step, int) for step in path):
        raise Refusal(_("This was changed in another tab meanwhile."))
    entry = None
    if edit.op == "set":
        now = values.shown(shape, source.get(path))
        if stale and now not in (edit.before, edit.value):
            raise Clash
        _set(source, path, shape, holder, edit.value)
    elif edit.op == "add":
        entry = _add(source, path, shape, clean_line(edit.value)[:80], edit.type)
    elif edit.op == "remove":
        with sections.kept(source):
            mentions.remove(source, path)
    elif edit.op in ("up", "down") and holder.holds_many:
        sections.move(source, path, -1 if edit.op == "up" else 1)
    elif holder.kind == "named":
        entry = _rename(source, path, holder, edit, saved)
    return source.text(), entry


def _write_in_full(source: Source, path: Path, *, itself: bool) -> None:
    for length in range(1, len(path) + 1):
        place = path[:length]
        holder, shape, value = shapes.at(place[:-1]), shapes.at(place), source.get(place)
        if holder and holder.holds_many and value is None:
            raise Refusal(_("That was renamed or removed in another tab."))
        if shape and shape.members and isinstance(value, str) and (itself or place != path):
            source.put(place, shapes.in_full(shape, value))


def _set(source: Source, path: Path, shape: Shape, holder: Shape, typed: str) -> None:
    if shape.kind in ("group", "named") or (shape.kind == "list" and shape.each.members):
        raise Malformed(_("A game file has no such setting."), field="path")
    is_step = len(path) > 2 and path[-2] == "set" and is_a_step(typed)
    value = typed.strip() if is_step else values.stored(shape, typed)
    if value is None and holder.holds_many:
        source.put(path, [] if shape.kind == "list" else "")
    elif value is None:
        source.drop(path)
    else:
        source.put(path, value)
    if path[0] == "sheet" and path[2:] == ("type",):
        for name, setting in holder.members.items():
            if setting.field_types and value not in setting.field_types:
                source.drop((*path[:2], name))
        for name, needed in _NEW_FIELDS.get(str(value), {}).items():
            if source.get((*path[:2], name)) is None:
                source.put((*path[:2], name), deepcopy(needed))


def _add(source: Source, path: Path, shape: Shape, name: str, field_type: str) -> Path | None:
    held = shapes.in_full(shape, source.get(path))
    if not shape.holds_many:
        if shape.kind == "group" and source.get(path) is None:
            source.put(path, deepcopy(_NEW.get(str(path[0]), {})))
        return None
    if not name:
        raise Malformed(_("Give it a name first."), field="value")
    if shape.kind == "list":
        settings = {"name": name} if "name" in shape.each.members else {}
        if (new := settings if shape.each.members else name) not in held:
            source.put((*path, len(held)), new)
        return None
    key = name
    value: Any = deepcopy(_NEW.get(str(path[0]), {})) if len(path) == 1 else 0
    if shape.choices or path[-1] == "set":
        value = "" if shape.choices else "+1"
    if shape.keyed and len(path) == 1:
        key = renaming.key_for(
            name, renaming.taken_by_fields(source) if path == ("sheet",) else held
        )
        if path == ("sheet",) and field_type not in ("", "number"):
            value = {"type": field_type, **deepcopy(_NEW_FIELDS.get(field_type, {}))}
        if "label" in shape.each.members and titled(key) != name:
            value = {"label": name, **value}
    if key not in held and path == ("sheet",):
        sections.add(source, key, value, name)
    elif key not in held:
        source.put((*path, key), value)
    return (*path, key) if len(path) == 1 else None


def _rename(source: Source, path: Path, holder: Shape, edit: Edit, saved: Collection[Path]) -> Path:
    """`rename` gives it a new label, which its key follows. `rekey` changes only the key."""
    old, name = str(path[-1]), clean_line(edit.value)[:80]
    if not name:
        raise Malformed(_("Give it a name first."), field="value")
    is_field = path[:-1] == ("sheet",)
    others = set(source.get(path[:-1])) - {old}
    new = name
    if path in saved and not is_field:
        new = old  # things name it by its key, and it has no `was`
    elif holder.keyed:
        new = renaming.key_for(name, renaming.taken_by_fields(source, old) if is_field else others)
    elif name in others:
        raise Malformed(_("There is another “%(name)s” already.") % {"name": name}, field="value")
    if "label" in holder.each.members:
        label = name if edit.op == "rename" else source.get((*path, "label")) or titled(old)
        if label == titled(new):
            source.drop((*path, "label"))
        else:
            source.put((*path, "label"), label)
    if is_field and new != old:
        was = [one for one in renaming.earlier_names(source, old) if one != new]
        if was := ([*was, old] if path in saved else was)[-40:]:
            source.put((*path, "was"), was)
        else:
            source.drop((*path, "was"))
    if new != old:
        renaming.rename(source, path, new)
    return (*path[:-1], new)
