"""A formula as a player would say it."""

import re
from collections.abc import Mapping

_WORDS = {
    ">=": "at least",
    "<=": "at most",
    "==": "is",
    "!=": "is not",
    "*": "×",
    "target.": "the target’s ",
    "weapon": "the weapon’s",
    "difficulty": "the difficulty",
    "total": "the total",
}
# Brackets within brackets would be harder to follow in words than as they stand.
_CALL = re.compile(r"(?<![\w(])(min|max|if|has)\(([^()]*)\)(?![^(]*\))")
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|[<>=!]=|\*|target\.|\w+""")


def in_words(formula: str, labels: Mapping[str, str]) -> str:
    words = {**_WORDS, **labels}

    def word(token: re.Match[str]) -> str:
        return words.get(token[0], token[0].strip("'\""))

    def call(found: re.Match[str]) -> str:
        said = _said(found[1], [one.strip() for one in found[2].split(",")])
        return found[0] if not said else said if found[0] == formula else f"({said})"

    # Our own words go in quotes, so that a field called "lower" or "of" does not replace them.
    return _TOKEN.sub(word, _CALL.sub(call, formula))


def _said(function: str, parts: list[str]) -> str:
    match function, parts:
        case "min" | "max", [first, second]:
            return f"'the {'lower' if function == 'min' else 'higher'} of' {first} and {second}"
        case "if", [test, then, "0"]:
            return f"{then} if {test}"
        case "if", [test, then, otherwise]:
            return f"{then} if {test}, 'or else' {otherwise}"
        case "has", [field, entry]:
            return f"{field} has {entry}"
    return ""
