"""The line on which each value of a TOML text stands, which `tomllib` does not tell."""

import re
import tomllib
from collections import Counter

from rulesets.engine.game_files.mistakes import Path

_TOKEN = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|\'\'\'.*?\'{3,5}|"(?:[^"\\]|\\.)*+"|'[^']*+'|#[^\n]*+'''
    r"""|[\[\]{}=,.\n]|[^\s\[\]{}=,.#"']++""",
    re.S,
)


class Lines:
    """For a text that is known to be valid."""

    def __init__(self, text: str) -> None:
        self._found: dict[Path, int] = {}
        self.with_plus: list[Path] = []  # numbers written as +1, which TOML reads as 1
        self._tokens: list[tuple[str, int]] = []
        line = 1
        for token in _TOKEN.findall(text):
            if not token.startswith("#"):
                self._tokens.append((token, line))
            line += token.count("\n")
        self._tokens = [("\n", line), *reversed(self._tokens)]
        self._document()

    def of(self, path: Path) -> int:
        """Of the value or, if it is missing, of what should hold it."""
        holders = (path[:length] for length in range(len(path), 0, -1))
        return next((self._found[one] for one in holders if one in self._found), 1)

    @property
    def _next(self) -> str:
        return self._tokens[-1][0]

    def _document(self) -> None:
        table: Path = ()
        arrays: Counter[Path] = Counter()
        while self._tokens:
            if self._next in ("\n", "]"):
                self._tokens.pop()
            elif self._next == "[":
                line, table = self._tokens.pop()[1], ()
                if is_array := self._next == "[":
                    self._tokens.pop()
                *parents, last = self._key()
                for step in parents:
                    table = (*table, step)
                    table = (*table, arrays[table] - 1) if arrays[table] else table
                table = (*table, last)
                if is_array:
                    arrays[table] += 1
                    table = (*table, arrays[table] - 1)
                self._note(table, line)
            else:
                self._value((*table, *self._key()))

    def _key(self) -> list[str]:
        steps = []
        while (token := self._tokens.pop()[0]) not in ("=", "]"):
            if token != ".":
                steps.append(tomllib.loads(f"k={token}")["k"] if token[0] in "\"'" else token)
        return steps

    def _note(self, path: Path, line: int) -> None:
        for length in range(1, min(len(path), 8) + 1):
            self._found.setdefault(path[:length], line)

    def _value(self, path: Path) -> None:
        opening, line = self._tokens.pop()
        self._note(path, line)
        if opening.startswith("+"):
            self.with_plus.append(path)
        if opening not in ("[", "{"):
            while self._next not in ("\n", ",", "]", "}"):
                self._tokens.pop()
            return
        index = 0
        while self._next not in ("]", "}"):
            if self._next in ("\n", ","):
                self._tokens.pop()
            else:
                self._value((*path, index) if opening == "[" else (*path, *self._key()))
                index += 1
        self._tokens.pop()
