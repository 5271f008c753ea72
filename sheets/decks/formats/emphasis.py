"""Bold and italic: a card stores plain text and ranges; people type **bold** and *italic*."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, Literal, NamedTuple

from rulesets.engine.cards import Card, Emphasis
from sheets.base.typed_marks import multiplying_stars
from sheets.decks.formats import fields


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


_STYLES: tuple[Literal["bold", "italic"], ...] = ("bold", "italic")
_STYLES_OF_STARS = {"*": _STYLES[1:], "**": _STYLES[:1], "***": _STYLES}
_MARKS = re.compile(r"\\[*\\]|\*+")
_MARKED_LINE = re.compile(r"^([^*\n]*+\*.*)", re.MULTILINE)
# Unseen, it parts stars from a neighbour that would change their meaning, as inside a word.
_JOINER = "\u2060"


def runs_of(card: Card) -> list[Run]:
    if not card.emphasis:
        return [Run(card.text)]
    marks = {style: bytearray(len(card.text)) for style in _STYLES}
    for span in card.emphasis:
        marks[span.style][span.start : span.end] = b"\1" * len(card.text[span.start : span.end])
    letters = zip(card.text, marks["bold"], marks["italic"], strict=True)
    return [
        Run("".join(letter[0] for letter in same), bool(bold), bool(italic))
        for (bold, italic), same in groupby(letters, key=lambda letter: letter[1:])
    ]


def as_fields(runs: Iterable[Run]) -> dict[str, Any]:
    """The `text` and `emphasis` of a card made of these runs."""
    runs = [
        Run("".join(run.text for run in same), *style)
        for style, same in groupby(runs, key=lambda run: (run.bold, run.italic))
    ]
    text = fields.prose("".join(run.text for run in runs))
    emphasis, position = [], 0
    for run in runs if any(run.bold or run.italic for run in runs) else ():
        # Cleaning moves text about, so each run is looked up in the result.
        words = fields.prose(run.text)
        if words and (start := text.find(words, position)) >= 0:
            position = start + len(words)
            emphasis += [
                Emphasis(start=start, end=position, style=style)
                for style in _STYLES
                if getattr(run, style)
            ]
    return {"text": text, "emphasis": emphasis}


def from_stars(typed: str) -> Iterator[Run]:
    """Stars with no partner on their line stay stars."""
    for line in _MARKED_LINE.split(typed):
        inside: set[str] = set()
        for text, style in _parts(line):
            if style:
                inside ^= {style}
            elif text:
                yield Run(text.replace(_JOINER, ""), "bold" in inside, "italic" in inside)


def _parts(line: str) -> list[tuple[str, str]]:
    """Each piece of the line, with the style that it turns on or off, if it does."""
    parts: list[tuple[str, str]] = []
    opened: dict[str, int] = {}
    position = 0
    for mark in _MARKS.finditer(line):
        start, end = mark.span()
        parts.append((line[position:start], ""))
        position = end
        if mark[0] not in _STYLES_OF_STARS or multiplying_stars(line, start):
            parts.append((mark[0].removeprefix("\\"), ""))
            continue
        for style in _STYLES_OF_STARS[mark[0]]:
            if style in opened and line[start - 1].strip():
                parts[opened.pop(style)] = ("", style)
                parts.append(("", style))
                continue
            if line[end : end + 1].strip():
                opened[style] = len(parts)
            parts.append(("**" if style == "bold" else "*", ""))
    return [*parts, (line[position:], "")]


def to_stars(card: Card) -> str:
    """The plainest spelling that reads back as the same text."""
    runs = runs_of(card)
    for escaped, joiner in ((False, ""), (True, ""), (True, _JOINER)):
        typed = joiner.join(_starred(run, escaped) for run in runs)
        if typed == card.text and "*" not in typed and "\\" not in typed:
            break
        if _letters(from_stars(typed)) == _letters(runs):
            break
    return typed


def _starred(run: Run, escaped: bool) -> str:
    stars = "*" * (2 * run.bold + run.italic)
    text = re.sub(r"([*\\])", r"\\\1", run.text) if escaped else run.text
    return re.sub(r"\S(?:.*\S)?", rf"{stars}\g<0>{stars}", text)


def _letters(runs: Iterable[Run]) -> list[tuple[str, bool, bool]]:
    """A space looks the same in any style."""
    return [(one, run.bold, run.italic) for run in runs for one in "".join(run.text.split())]
