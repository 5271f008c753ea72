"""The formula language: whole numbers, names, arithmetic, comparisons and dice.

It has no loops and no definitions, so a formula costs one step for each of its nodes.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulesets.engine.game_files.mistakes import unknown
from rulesets.engine.game_files.schema import MOST

MAX_NESTING = 12
FUNCTIONS = {"if": (3, 21), "min": (2, 10), "max": (2, 10), "abs": (1, 1), "pick": (2, 31)}
WORDS = {*FUNCTIONS, "and", "or", "not", "has"}
COMPARISONS = ("<=", ">=", "==", "!=", "<", ">", "=")
_LEVELS = (("or",), ("and",), COMPARISONS, ("+", "-"), ("*", "/"))
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">="})
_NAME = re.compile(r"[a-z][a-z0-9_]*(?:\.[a-z][a-z0-9_]*)?")
_NUMBER = re.compile(r"[0-9]+")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)"|“([^”]*)”""")
_DIE = re.compile(r"d(?=[0-9(%]|f\b)")
_RULE = re.compile(r"[a-z!][a-z0-9!<>=]*")


class FormulaError(Exception):
    pass


class Node(NamedTuple):
    """`kind` is an operator, a function, or one of number, name, has, dice and text."""

    kind: str
    parts: tuple["Node", ...] = ()  # of dice: how many, their sides, then what follows, as kh3
    text: str = ""
    number: int = 0

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.parts


class _Parser:
    def __init__(self, text: str) -> None:
        self.rest = text.translate(_SIGNS).lower().strip()
        self.depth = 0

    def expected(self, what: str) -> FormulaError:
        found = " ".join(self.rest.split())[:20]
        return FormulaError(f"Expected {what} {f'at “{found}”' if found else 'at the end'}.")

    def take(self, *signs: str) -> str:
        self.rest = self.rest.lstrip()
        word = _NAME.match(self.rest)
        for sign in signs:
            if word[0] == sign if word else self.rest.startswith(sign):
                self.rest = self.rest[len(sign) :]
                return sign
        return ""

    def need(self, sign: str) -> None:
        if not self.take(sign):
            raise self.expected(f"“{sign}”")

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.rest):
            self.rest = self.rest[found.end() :]
        return found

    def formula(self, level: int = 0) -> Node:
        if level == len(_LEVELS):
            return self.signed()
        if _LEVELS[level] is COMPARISONS and self.take("not"):
            return Node("not", (self.formula(level),))
        node = self.formula(level + 1)
        while sign := self.take(*_LEVELS[level]):
            if sign in ("=", "==", "!=") and node.kind == "name" and (has := self.has(node.text)):
                node = Node("not", (has,)) if sign == "!=" else has
            else:
                node = Node("==" if sign == "=" else sign, (node, self.formula(level + 1)))
            if _LEVELS[level] is COMPARISONS and self.take(*COMPARISONS):
                raise FormulaError("Expected “and” between two comparisons: 1 < x and x < 5.")
        return node

    def has(self, name: str) -> Node | None:
        self.rest = self.rest.lstrip()
        quoted = self.match(_QUOTED)
        return quoted and Node("has", text=f"{name}={quoted[quoted.lastindex or 0].casefold()}")

    def signed(self) -> Node:
        negative = False
        while sign := self.take("-", "+"):
            negative ^= sign == "-"
        node = self.dice(Node("number", number=1)) or self.value()
        return Node("-", (Node("number"), node)) if negative else node

    def value(self) -> Node:
        if node := self.amount():
            return self.dice(node) or node
        if (name := self.match(_NAME)) is None:
            raise self.expected("a number, a name or dice")
        if not self.rest.lstrip().startswith("("):
            return Node("name", text=name[0])
        return self.call(name[0])

    def amount(self) -> Node | None:
        if digits := self.match(_NUMBER):
            if int(digits[0]) > MOST:
                raise FormulaError(f"Expected a number up to {MOST:,}.")
            return Node("number", number=int(digits[0]))
        if not self.rest.startswith("("):
            return None
        (node,) = self.bracketed(1)
        return node

    def bracketed(self, most: int) -> list[Node]:
        self.need("(")
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise FormulaError(f"Expected at most {MAX_NESTING} levels of brackets.")
        parts = [self.formula()]
        while len(parts) < most and self.take(","):
            parts.append(self.formula())
        self.need(")")
        self.depth -= 1
        return parts

    def call(self, name: str) -> Node:
        if name == "has":
            self.need("(")
            self.rest = self.rest.lstrip()
            field = self.match(_NAME)
            if not (field and self.take(",") and (node := self.has(field[0]))):
                raise self.expected("something like has(skills, 'Stealth')")
            self.need(")")
            return node
        if name not in FUNCTIONS:
            raise FormulaError(unknown("function", name, [*FUNCTIONS, "has"]))
        least, most = FUNCTIONS[name]
        parts = self.bracketed(most)
        if name == "if" and (len(parts) < least or len(parts) % 2 == 0):
            raise FormulaError("Expected if(a test, the value if it holds, the value otherwise).")
        if len(parts) < least:
            raise FormulaError(f"Expected at least {least} values in {name}( ).")
        return Node(name, tuple(parts))

    def dice(self, count: Node) -> Node | None:
        if not self.match(_DIE):
            return None
        if (sides := self.amount()) is None:
            sides = Node("text", text="F") if self.rest[0] == "f" else Node("number", number=100)
            self.rest = self.rest[1:]
        parts = [count, sides]
        while rule := self.match(_RULE):
            parts.append(Node("text", text=rule[0]))
            if self.rest.startswith("("):
                parts += self.bracketed(1)
        return Node("dice", tuple(parts))


@lru_cache(maxsize=4096)
def parse_formula(text: str) -> Node:
    parser = _Parser(text)
    node = parser.formula()
    if parser.rest.strip():
        if _DIE.match(parser.rest.strip()):
            raise FormulaError("Expected the number of dice in brackets, as in (might)d6.")
        raise parser.expected("+, -, *, / or a comparison")
    return node


@lru_cache(maxsize=4096)
def names_in(text: str) -> frozenset[str]:
    nodes = parse_formula(text).walk() if text else ()
    return frozenset(one.text.partition("=")[0] for one in nodes if one.kind in ("name", "has"))
