"""Changes to a TOML text that leave the rest as its writer had it, comments and all.

Each change is made twice: to the plain data, and to the statements that it touches. If the two
come to differ, as they can in an oddly laid out file, that section is written afresh.
"""

import tomllib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from rulesets.engine.game_files.mistakes import Path
from rulesets.engine.game_files.reading import parse_toml
from sheets.games.editing import statements
from sheets.games.editing.statements import Statement, block, braced, heading, line, written

Change: TypeAlias = Callable[[Any, Callable[[Any], Any]], None]
"""Changes a table or list in place. It is given the way to turn a value into one of its members."""


def value_at(data: Any, path: Path) -> Any:
    for step in path:
        if isinstance(data, dict):
            data = data.get(step)
        elif isinstance(data, list) and isinstance(step, int) and 0 <= step < len(data):
            data = data[step]
        else:
            return None
    return data


class Source:
    def __init__(self, text: str) -> None:
        self.data = parse_toml(text)
        self._all, self._end = statements.split(text)
        self._touched: set[str] = set()

    def get(self, path: Path) -> Any:
        return value_at(self.data, path)

    def put(self, path: Path, value: Any) -> None:
        """One past the end of a list adds to it. What should hold the value is made if need be."""
        parent, last = path[:-1], path[-1]
        if not isinstance(self.get(parent), list if isinstance(last, int) else dict):
            return self.put(parent, [value] if isinstance(last, int) else {last: value})

        def change(holder: Any, member: Callable[[Any], Any]) -> None:
            if last == len(holder):
                holder.append(member(value))
            else:
                holder[last] = member(value)

        if self.get(path) == value or self._changed_in_place(path, change):
            return None
        if same := next((one for one in self._all if one.key and one.path == path), None):
            same.value = written(value)
        else:
            self._remove(path)
            self._add(path, value)
        return None

    def drop(self, path: Path) -> None:
        if self.get(path) is None:
            return
        if not self._changed_in_place(path, lambda holder, _: holder.__delitem__(path[-1])):
            self._remove(path)

    def rekey(self, path: Path, key: str) -> None:
        def change(holder: Any, _member: object) -> None:
            for old in list(holder):
                holder[key if old == path[-1] else old] = holder.pop(old)

        if key == path[-1] or self._changed_in_place(path, change):
            return
        for one in self._under(path):
            whole, cut = (*path[:-1], key, *one.path[len(path) :]), len(one.table)
            one.table, one.key = whole[:cut], whole[cut:]
            if not one.key:
                one.opening = heading(whole).opening
            elif cut < len(path):
                one.opening = line(one.table, one.key, 0).opening

    def swap(self, path: Path, other: str | int) -> None:
        last = path[-1]

        def change(holder: Any, _member: object) -> None:
            if isinstance(last, int):
                holder[last], holder[other] = holder[other], holder[last]
            else:
                for key in [{last: other, other: last}.get(key, key) for key in holder]:
                    holder[key] = holder.pop(key)

        if self._changed_in_place(path, change):
            return
        first, second = self._under(path), self._under((*path[:-1], other))
        places = {one: list[Statement]() for one in first + second}
        places |= {first[0]: second, second[0]: first}
        self._all = [new for one in self._all for new in places.get(one, [one])]

    def text(self) -> str:
        if not self._agrees():
            for name in self._touched:
                self._write_afresh(name)
        if not self._agrees():
            self._end = "".join(one.comments() for one in self._all) + self._end
            self._all = []
            for name, value in self.data.items():
                self._add((name,), value)
        return self._joined()

    def _joined(self) -> str:
        return "".join(map(str, self._all)) + self._end

    def _agrees(self) -> bool:
        try:
            read = tomllib.loads(self._joined())
        except ValueError:
            return False
        named = [name for name in self._touched if isinstance(read.get(name), dict)]
        return read == self.data and all(_order(read[n]) == _order(self.data[n]) for n in named)

    def _write_afresh(self, name: str) -> None:
        comments = "".join(one.comments() for one in self._under((name,)))
        self._all = [one for one in self._all if not one.is_under((name,))]
        if name in self.data:
            self._add((name,), self.data[name])
            self._under((name,))[0].above += comments
        else:
            self._end += comments

    def _under(self, path: Path) -> list[Statement]:
        return [one for one in self._all if one.is_under(path)]

    def _changed_in_place(self, path: Path, change: Change) -> bool:
        """Changes the data; and the text too, if the path leads into one statement's value."""
        self._touched.add(str(path[0]))
        change(self.get(path[:-1]), lambda value: value)
        for one in self._all:
            if one.key and path[:-1][: len(one.path)] == one.path:
                with suppress(TOMLKitError, LookupError, TypeError):  # `text` makes up for it
                    one.value = _within(one.value, path[len(one.path) : -1], change)
                return True
        return False

    def _remove(self, path: Path) -> None:
        kept, comments = [], ""
        for one in self._all:
            if one.is_under(path):
                comments += one.comments()
            else:
                one.above, comments = comments + one.above, ""
                kept.append(one)
        self._all, self._end = kept, comments + self._end

    def _add(self, path: Path, value: Any) -> None:
        parent, kin = path[:-1], self._under(path[:-1])
        beside = [one for one in kin if len(one.table) <= len(parent)]
        if isinstance(value, dict) and not (parent and kin and kin[-1] in beside):
            self._insert(kin[-1] if kin else None, block(path, value), default=len(self._all))
        elif beside:
            table = beside[-1].table
            self._insert(beside[-1], [line(table, path[len(table) :], value)])
        else:
            new = [*([heading(parent)] if parent else []), line(parent, path[-1:], value)]
            self._insert(None, new, default=self._all.index(kin[0]) if kin else 0)

    def _insert(self, after: Statement | None, new: list[Statement], default: int = 0) -> None:
        at = self._all.index(after) + 1 if after else default
        self._all[at:at] = new


def _order(table: dict[str, Any]) -> list[str]:
    """Of named things, such as fields. The order of settings means nothing."""
    return list(table) if all(isinstance(one, dict) for one in table.values()) else []


def _within(text: str, steps: Path, change: Change) -> str:
    item: Any = tomlkit.value(text)
    if isinstance(item, InlineTable):
        texts = {key.key: one.as_string() for key, one in item.value.body if key}
        if steps:
            texts[str(steps[0])] = _within(texts[str(steps[0])], steps[1:], change)
        else:
            change(texts, written)
        return braced(texts)
    if steps:
        item[steps[0]] = tomlkit.value(_within(item[steps[0]].as_string(), steps[1:], change))
    else:
        change(item, lambda value: tomlkit.value(written(value)))
    return str(item.as_string())
