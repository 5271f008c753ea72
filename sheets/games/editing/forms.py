"""The controls for a part of a game file, each with its value and the mistakes in it."""

import json
from contextlib import suppress
from copy import deepcopy
from typing import Any

from django.forms.utils import flatatt
from django.utils.translation import gettext as _

from rulesets.engine import Document
from rulesets.engine.game_files.mistakes import Mistake, Path
from rulesets.engine.game_files.reading import read
from rulesets.engine.game_files.rulebook import Rulebook, titled
from rulesets.engine.game_files.schema import GameFile
from sheets.games.editing import sections, values, words
from sheets.games.editing.shapes import Shape, in_full

# Seldom needed, so they stand behind a fold until they are used.
_RARE = {"was", "by", "plus", "needs", "set", "usual", "difficulties", "times", "also", "shows"}
_SUMMED_UP = ("dice", "formula", "start", "damage", "text")


def _names_in(data: Document) -> dict[str, dict[str, str]]:
    """What there is to refer to, with its label."""
    book = Rulebook(read(deepcopy(data))[0] or GameFile(name="?"))
    names = {
        "field": {key: field.label for key, field in book.fields.items()},
        "number": book.labels,
        "bonus": book.bonus_labels,
        "table": {key: titled(key) for key in book.file.tables},
        "attack": {key: one.label for key, one in book.file.attacks.items()},
        "roll": {key: one.label for key, one in book.file.rolls.items()},
    }
    with suppress(KeyError):  # a roll names a field that is not there
        names["roll"] = book.roll_labels
    return names


class Form:
    def __init__(self, data: Document, mistakes: list[Mistake], opened: str) -> None:
        self.names, self.opened = _names_in(data), opened
        self.unplaced = list(mistakes)

    def control(self, shape: Shape, value: Any, path: Path, id: str) -> Document:
        """Ids go by position, so that a box keeps its focus when something is renamed."""
        node = self._node(path, id) | {"label": shape.title, "help": shape.help}
        node["add"] = words.ADD.get(str(path[-1]), _("Add"))
        held = in_full(shape, value)
        if shape.kind == "group":
            absent = value is None and shape.optional
            node |= {"kind": "group", "absent": absent, "optional": shape.optional}
            node |= {} if absent else self._settings(shape, held, path, id)
        elif shape.kind == "named" and len(path) == 1:
            node |= {"kind": "entries", "entries": self._entries(shape, held, path, id)}
            node["types"] = words.CHOICES["type"].items() if path == ("sheet",) else ()
        elif shape.kind == "named":
            node |= self._pairs(shape, held, path, id)
        elif shape.kind == "list" and shape.each.members:
            node |= {"kind": "cards", "named": "name" in shape.each.members}
            node["cards"] = [
                self._card(shape.each, in_full(shape.each, one), (*path, at), f"{id}-{at}")
                for at, one in enumerate(held)
            ]
        elif shape.kind == "list" and shape.refers_to in self.names:
            known = self.names[shape.refers_to]
            node |= {
                "kind": "picks",
                "choices": [one for one in known.items() if one[0] not in held],
            }
            node["picks"] = [
                self._node((*path, at), f"{id}-{at}") | {"name": known.get(str(one), one)}
                for at, one in enumerate(held)
            ]
        else:
            node |= self._box(shape, value, path, shape.refers_to)
        return _bound(node | {"errors": self._take(path)})

    def _card(self, shape: Shape, held: Document, path: Path, id: str) -> Document:
        waiting = len(self.unplaced)
        card = self.control(shape, held, path, id)
        wrong = len(self.unplaced) < waiting
        said = [
            f"{shape.members[name].title.lower()} {held[name]}"
            for name in ("at_least", "at_most", "shows", "points")
            if name in held and name in shape.members
        ]
        name = held.get("name") or f"{int(path[-1]) + 1}."
        is_bare = path[-2] != "options" and held.keys() <= {"name"}
        opened = wrong or is_bare
        return card | {"name": name, "summary": ", ".join(said), "wrong": wrong, "opened": opened}

    def _node(self, path: Path, id: str) -> Document:
        return {"id": id, "path": json.dumps(path)}

    def _take(self, path: Path) -> list[str]:
        taken = [one.text for one in self.unplaced if one.path[: len(path)] == path]
        self.unplaced = [one for one in self.unplaced if one.path[: len(path)] != path]
        return taken

    def _box(self, shape: Shape, value: Any, path: Path, refers_to: str) -> Document:
        text, usual = values.shown(shape, value), values.shown(shape, shape.default)
        box = {"kind": "text", "value": text, "usual": usual, "formula": shape.formula}
        if shape.kind == "boolean":
            return box | {"kind": "check"}
        if shape.choices:
            plain = words.CHOICES.get(str(path[-1]), {})
            choices = {one: plain.get(one, one.capitalize()) for one in shape.choices}
            return box | _select(choices, text.lower() or usual)
        if refers_to in self.names:
            return box | _select({"": "—", **self.names[refers_to]}, text)
        if shape.long or (shape.kind == "list" and shape.each.kind != "integer"):
            lines = min(text.count("\n") + 2, 14) if path != ("rules",) else 24
            return box | {"kind": "long", "rows": lines, "listed": shape.kind == "list"}
        if refers_to in ("color", "icon"):
            return box | {"kind": refers_to, "icons": words.ICONS if path == ("icon",) else ()}
        return box

    def _settings(self, shape: Shape, held: Document, path: Path, id: str) -> Document:
        field_type = str(held.get("type", "number")).lower()
        usual, rare = list[Document](), list[Document]()
        for name, one in shape.members.items():
            belongs = not one.field_types or field_type in one.field_types or name in held
            if belongs and name != "label":
                control = self.control(one, held.get(name), (*path, name), f"{id}-{name}")
                is_rare = name in _RARE and path[0] != "buttons"
                (rare if is_rare else usual).append(control | {"used": name in held})
        usual.sort(key=lambda control: control["kind"] == "check")
        in_use = any(one["used"] or one["errors"] for one in rare)
        return {"controls": usual, "rare": rare, "rare_in_use": in_use}

    def _pairs(self, shape: Shape, held: Document, path: Path, id: str) -> Document:
        kind = "number" if shape.refers_to == "field" and not shape.keyed else shape.refers_to
        known = {one: one.upper() for one in shape.choices} or self.names.get(kind)
        pairs = [
            self._node((*path, key), f"{id}-{at}")
            | self._box(shape.each, one, path, shape.refers_to if shape.choices else "")
            | {"label": (known or {}).get(key, key), "errors": self._take((*path, key))}
            for at, (key, one) in enumerate(held.items())
        ]
        choices = [one for one in (known or {}).items() if one[0] not in held]
        return {
            "kind": "pairs",
            "pairs": [*map(_bound, pairs)],
            "choices": choices,
            "free": known is None,
        }

    def _entries(self, shape: Shape, held: Document, path: Path, id: str) -> list[Document]:
        headings = sections.of_fields(held) if path == ("sheet",) else {}
        entries = []
        for at, (key, value) in enumerate(held.items()):
            place, settings = (*path, key), value if isinstance(value, dict) else {}
            entry = self._node(place, f"{id}-{at}") | {
                "key": key if shape.keyed and "label" in shape.each.members else "",
                "name": settings.get("label") or (titled(key) if shape.keyed else key),
                "open": f"{path[0]}.{key}",
                "section": headings.get(key, ""),
                "summary": next((settings[one] for one in _SUMMED_UP if one in settings), ""),
            }
            if isinstance(value, list):
                entry["summary"] = ", ".join(map(str, value[:8]))
            if path == ("sheet",):
                kind = words.FIELD_TYPES.get(str(settings.get("type", "number")).lower(), ("", ""))
                entry |= {"type": kind[0], "icon": kind[1]}
            if entry["open"] == self.opened and shape.each.kind == "group":
                entry |= self._settings(shape.each, settings, place, entry["id"])
            elif entry["open"] == self.opened:
                box = self.control(shape.each, value, place, f"{entry['id']}-entries")
                entry["controls"] = [box | {"label": _("Entries")}]
            entries.append(entry | {"errors": self._take(place)})
        return entries


def _bound(node: Document) -> Document:
    """With the attributes that tie a box to its place in the file."""
    attributes = {
        "id": node["id"],
        "data-op": "set",
        "data-path": node["path"],
        "data-was": node.get("value", ""),
        "data-wrong": bool(node["errors"]),
        "aria-describedby": f"{node['id']}-help {node['id']}-errors",
    }
    return node | {"binding": flatatt(attributes)}


def _select(choices: Document, chosen: str) -> Document:
    """What the file says is shown, even if it is none of the choices."""
    return {
        "kind": "select",
        "value": chosen,
        "choices": ({chosen: chosen} | choices).items()
        if chosen not in choices
        else choices.items(),
    }
