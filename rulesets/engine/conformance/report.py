"""What the suite checks, and what it found."""

import json
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

PROMISES = {
    "declarations": "The ruleset's own data, demo and printed pages are valid",
    "seed": "The same seed gives the same game",
    "json": "State survives JSON",
    "offers": "An offered action works",
    "refusals": "A refused action changes nothing",
    "restore": "A saved image restores the game exactly",
    "real-dice": "Real dice give the same game as the app's",
    "screens": "Every seat's view, screens and sheets can be built",
    "secret-view": "What a seat cannot see leaves its view and screens the same",
    "secret-offers": "What a seat cannot see leaves its offers and refusals the same",
    "secret-events": "What a seat cannot see leaves its events the same",
}


class Broken(Exception):
    """A promise is not kept."""

    def __init__(self, problem: str, evidence: str = "") -> None:
        super().__init__(problem)
        self.evidence = evidence


@dataclass(frozen=True)
class Finding:
    promise: str  # a key of PROMISES
    problem: str
    evidence: str
    where: str

    def __str__(self) -> str:
        lines = [f"[{self.promise}] {self.problem}", self.where, *self.evidence.splitlines()]
        return "\n    ".join(line for line in lines if line)


@dataclass
class Report:
    findings: list[Finding] = field(default_factory=list)  # the first of each kind
    checked: Counter[str] = field(default_factory=Counter)  # by promise
    taken: Counter[str] = field(default_factory=Counter)  # by action
    refused: Counter[str] = field(default_factory=Counter)
    where: str = ""  # the move being checked

    @property
    def passed(self) -> bool:
        return not self.findings

    @contextmanager
    def checking(self, promise: str) -> Iterator[None]:
        """Record a broken promise or a crash in the block, and carry on after it."""
        self.checked[promise] += 1
        try:
            yield
        except Broken as broken:
            self.add(promise, str(broken), broken.evidence)
        except Exception as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            trace = "".join(traceback.format_exception(error, limit=-4, chain=False)[1:])
            self.add(promise, f"{type(error).__name__} is raised in {last.name}().", trace)

    def add(self, promise: str, problem: str, evidence: str = "") -> None:
        if all((one.promise, one.problem) != (promise, problem) for one in self.findings):
            self.findings.append(Finding(promise, problem, evidence, self.where))

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


def require_same(one: Any, other: Any, problem: str) -> None:
    if one != other:
        raise Broken(problem, first_difference(one, other))


def first_difference(one: Any, other: Any, path: str = "") -> str:
    pairs: list[tuple[Any, Any, Any]] = []
    if isinstance(one, dict) and isinstance(other, dict):
        pairs = [(key, one.get(key), other.get(key)) for key in {**one, **other}]
    elif isinstance(one, list) and isinstance(other, list):
        pairs = [(at, *pair) for at, pair in enumerate(zip(one, other, strict=False))]
    for key, left, right in pairs:
        if left != right:
            return first_difference(left, right, f"{path}.{key}".removeprefix("."))
    left, right = (json.dumps(each, ensure_ascii=False, default=repr) for each in (one, other))
    return f"{path or 'It'} is {left:.400}\nand then {right:.400}"
