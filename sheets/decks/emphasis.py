"""Bold and italic: a card stores plain text and ranges; people type **bold** and *italic*."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, Literal, NamedTuple

from rulesets.engine.cards import Card, Emphasis
from sheets.decks import fields


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


_STYLES: tuple[Literal["bold", "italic"], ...] = ("bold", "italic")
_MARKED = re.compile(r"\\([*\\])|(?<!\*)(\*{1,3})(?=[^\s*])((?:\\.|[^*\\\n])+)(?<=\S)\2(?!\*)")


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
    runs = list(runs)
    text = fields.prose("".join(run.text for run in runs))
    emphasis, position = [], 0
    for run in runs:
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
    position = 0
    for match in _MARKED.finditer(typed):
        yield Run(typed[position : match.start()])
        if match[1]:
            yield Run(match[1])
        else:
            stars = len(match[2])
            yield Run(re.sub(r"\\([*\\])", r"\1", match[3]), stars > 1, stars != 2)
        position = match.end()
    yield Run(typed[position:])


def to_stars(card: Card) -> str:
    typed = ""
    for run in runs_of(card):
        stars = "*" * (2 * run.bold + run.italic)
        text = re.sub(r"([*\\])", r"\\\1", run.text)
        typed += re.sub(r"\S(?:.*\S)?", rf"{stars}\g<0>{stars}", text)
    return typed
