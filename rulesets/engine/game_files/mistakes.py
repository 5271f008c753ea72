"""What is wrong with a game file, and where."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple, TypeAlias

from rulesets.engine.fields import clean_line
from rulesets.engine.refusals import Malformed

Path: TypeAlias = tuple[str | int, ...]
MAX_MISTAKES = 50


class Mistake(NamedTuple):
    line: int
    path: Path  # such as ("sheet", "hp", "start"); empty if the text is not TOML
    text: str

    def __str__(self) -> str:
        steps = (str(step + 1) if isinstance(step, int) else step[:40] for step in self.path)
        place = clean_line(".".join(steps))
        return f"Line {self.line}{f', {place}' if place else ''}: {self.text}"


class GameFileError(Malformed):
    def __init__(self, mistakes: Sequence[Mistake]) -> None:
        super().__init__("\n".join(map(str, mistakes)))
        self.mistakes = list(mistakes)

    def __reduce__(self) -> tuple[type, tuple[list[Mistake]]]:  # it may come from a worker
        return GameFileError, (self.mistakes,)


def unknown(what: str, given: str, known: Iterable[str]) -> str:
    names, given = list(known), clean_line(given)[:40]
    opening = f"There is no {what} called “{given}”."
    if close := get_close_matches(given.lower(), names, 1):
        return f"{opening} Did you mean “{close[0]}”?"
    listed = ", ".join(names[:30]) + (", …" if len(names) > 30 else "")
    return f"{opening} Expected one of: {listed}." if names else f"{opening} The file has none."
