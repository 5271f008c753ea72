"""A passage as safe HTML, with its buttons in place."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from rulesets.engine.refusals import Malformed, TooLarge
from sheets.adventures.reader import (
    Adventure,
    Block,
    Button,
    Known,
    Notice,
    Passage,
    Picture,
    Prose,
    ReadAloud,
    Stats,
    Table,
    read_adventure,
)
from sheets.adventures.reader.model import CLOSE, OPEN, WORDS
from sheets.adventures.reader.reading import NOTHING_KNOWN
from sheets.base.markdown import render_markdown
from sheets.random_tables.reader import Unreadable

_PIECES = re.compile(
    rf'(<(?:[^>"]|"[^"]*")*>)|{OPEN}(\d{{1,9}}){WORDS}|({CLOSE})|([^<{OPEN}{CLOSE}]+)'
)
_BRACKETED = re.compile(rf"(?<!\])\(({OPEN}[^{CLOSE}]*{CLOSE})\)")
_ONE_PARAGRAPH = re.compile(r"<p>((?:(?!<p>).)*)</p>\s*", re.DOTALL)


class Drawing:
    """How each thing is drawn. This one has nothing to tap; a screen overrides what it needs."""

    keeps_brackets = True  # round a button that is all they hold

    def button(self, button: Button) -> SafeString:
        return format_html('<mark class="found found-{}">{}</mark>', button.kind, button.text)

    def read_aloud(self, block: ReadAloud, html: SafeString) -> SafeString:
        return format_html('<blockquote class="read-aloud">{}</blockquote>', html)

    def picture(self, picture: Picture) -> SafeString:
        return format_html("<p><em>{}</em></p>", picture.caption or picture.name)

    def stats(self, stats: Stats) -> SafeString:
        """Below a stat block's own words."""
        in_the_prose = stats.button.start < stats.button.end
        return (
            mark_safe("") if in_the_prose else format_html("<p>{}</p>", self.button(stats.button))
        )

    def table(self, table: Table, rows: Sequence[SafeString]) -> SafeString:
        """`rows` has the HTML of each row's result."""
        spans = (row.span for row in table.rows)
        return format_html(
            '<table class="rolled"><thead><tr><th>{}</th><th>{}</th></tr></thead>'
            "<tbody>{}</tbody></table>",
            table.dice,
            self.button(table.button),
            format_html_join("", "<tr><td>{}</td><td>{}</td></tr>", zip(spans, rows, strict=True)),
        )


def html_of(passage: Passage, drawing: Drawing | None = None) -> SafeString:
    drawing = drawing or Drawing()
    blocks = ((_block(block, passage, drawing),) for block in passage.blocks)
    return format_html_join("\n", "{}", blocks)


def inline_html_of(passage: Passage, drawing: Drawing | None = None) -> SafeString:
    """Without a paragraph around it, as for a table's result."""
    html = html_of(passage, drawing)
    return mark_safe(found[1]) if (found := _ONE_PARAGRAPH.fullmatch(html)) else html


def _block(block: Block, passage: Passage, drawing: Drawing) -> SafeString:
    match block:
        case Prose():
            return _with_buttons(block.markup, passage, drawing)
        case ReadAloud():
            return drawing.read_aloud(block, _with_buttons(block.markup, passage, drawing))
        case Picture():
            return drawing.picture(block)
        case Stats():
            return drawing.stats(block)
        case Table():
            return drawing.table(
                block, [inline_html_of(row.passage, drawing) for row in block.rows]
            )


def _with_buttons(markup: str, passage: Passage, drawing: Drawing) -> SafeString:
    """A button takes the place of its words. Tags that open or close among them are kept."""
    if not drawing.keeps_brackets:
        markup = _BRACKETED.sub(r"\1", markup)
    pieces, within = [], False
    for tag, number, close, words in _PIECES.findall(render_markdown(markup)):
        if number and int(number) < len(passage.buttons):
            pieces.append(drawing.button(passage.buttons[int(number)]))
            within = True
        elif close:
            within = False
        elif tag or not within:
            pieces.append(tag or words)
    return mark_safe("".join(pieces))


@contextmanager
def in_their_language() -> Iterator[None]:
    """Translates what the reader, or a correction, refuses."""
    try:
        yield
    except Unreadable as problem:
        kind = TooLarge if isinstance(problem, TooLarge) else Malformed
        raise kind(_translated(problem), field="text") from None


def read(text: str, known: Known = NOTHING_KNOWN, title: str = "") -> Adventure:
    with in_their_language():
        return read_adventure(text, known, title or _("Untitled adventure"))


def warnings_of(adventure: Adventure) -> list[str]:
    return [_worded(notice) for notice in adventure.warnings]


def _worded(notice: Notice) -> str:
    values = {
        name: _translated(value) if isinstance(value, Unreadable) else value
        for name, value in notice.values.items()
    }
    return _(notice.sentence) % values


def _translated(problem: Unreadable) -> str:
    return " ".join(_(sentence) for sentence in problem.sentences) % problem.values
