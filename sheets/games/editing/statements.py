"""A TOML text as a list of headings and values, each with the comments that stand above it."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from typing import Any

import tomlkit

from rulesets.engine.game_files.mistakes import Path

_TOKEN = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|\'\'\'.*?\'{3,5}|"(?:[^"\\]|\\.)*+"|'[^']*+'|#[^\n]*+'''
    r"""|[\[\]{}=\n]|[^\[\]{}=\n#"']++""",
    re.S,
)
_WIDTH = 80


@dataclass(eq=False)
class Statement:
    table: Path  # of the heading that it is, or stands under
    key: Path  # empty for a heading
    opening: str  # the heading, or the key with its = sign
    value: str = ""
    above: str = ""
    after: str = "\n"  # with any comment on its line

    @property
    def path(self) -> Path:
        return (*self.table, *self.key)

    def is_under(self, path: Path) -> bool:
        return self.path[: len(path)] == path

    def comments(self) -> str:
        tokens = _TOKEN.findall(str(self))
        return "".join(f"{token}\n" for token in tokens if token.startswith("#"))

    def __str__(self) -> str:
        return self.above + self.opening + self.value + self.after


def split(text: str) -> tuple[list[Statement], str]:
    """Of valid TOML. Also gives the comments at its end."""
    found, above, arrays = list[Statement](), "", Counter[Path]()
    table: Path = ()
    for tokens in _lines(text if text.endswith("\n") else text + "\n"):
        whole = "".join(tokens)
        comment = tokens[-2] if len(tokens) > 1 and tokens[-2].startswith("#") else ""
        code = whole[: -len(comment) - 1].rstrip()
        if not code:
            above += whole
            continue
        if code.lstrip().startswith("["):
            table = _heading_path(code, arrays)
            found.append(Statement(table, (), code, "", above, whole[len(code) :]))
        else:
            key = "".join(tokens[: tokens.index("=")])
            value = code[len(key) + 1 :].lstrip()
            opening, after = code[: -len(value)], whole[len(code) :]
            found.append(Statement(table, _steps(f"{key}=0"), opening, value, above, after))
        above = ""
    return found, above


def _lines(text: str) -> list[list[str]]:
    """A value in brackets may run over several."""
    lines, depth = [list[str]()], 0
    for token in _TOKEN.findall(text):
        lines[-1].append(token)
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == "\n" and not depth:
            lines.append([])
    return lines[:-1]


def _steps(code: str) -> Path:
    steps, inner = [], tomllib.loads(code)
    while isinstance(inner, dict) and inner:
        ((step, inner),) = inner.items()
        steps.append(step)
    return tuple(steps)


def _heading_path(code: str, arrays: Counter[Path]) -> Path:
    *parents, last = _steps(code)
    path: Path = ()
    for step in parents:
        path = (*path, step)
        path = (*path, arrays[path] - 1) if arrays[path] else path
    path = (*path, last)
    if code.lstrip().startswith("[["):
        arrays[path] += 1
        return (*path, arrays[path] - 1)
    return path


def dotted(path: Path) -> str:
    return ".".join(tomlkit.key(step).as_string() for step in path if isinstance(step, str))


def heading(path: Path) -> Statement:
    text = f"[[{dotted(path)}]]" if isinstance(path[-1], int) else f"[{dotted(path)}]"
    return Statement(path, (), text, above="\n")


def line(table: Path, key: Path, value: Any) -> Statement:
    return Statement(table, key, f"{dotted(key)} = ", written(value))


def block(path: Path, values: dict[str, Any]) -> list[Statement]:
    """Fields stand one to a line. Other named things get a heading each."""
    if len(path) == 1 and path != ("sheet",) and {*map(type, values.values())} == {dict}:
        return [one for key, value in values.items() for one in block((*path, key), value)]
    return [heading(path), *(line(path, (key,), value) for key, value in values.items())]


def braced(texts: dict[str, str]) -> str:
    inner = ", ".join(f"{dotted((key,))} = {text}" for key, text in texts.items())
    return f"{{ {inner} }}" if inner else "{}"


def written(value: Any) -> str:
    if isinstance(value, dict):
        return braced({key: written(one) for key, one in value.items()})
    if isinstance(value, list):
        items = [written(one) for one in value]
        if sum(map(len, items)) > _WIDTH or any(isinstance(one, dict) for one in value):
            return "[\n" + "".join(f"  {item},\n" for item in items) + "]"
        return f"[{', '.join(items)}]"
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(written(one)[1:-1] for one in value.split("\n")) + '"""'
    return str(tomlkit.item(value).as_string())
