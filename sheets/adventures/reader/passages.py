"""Makes the blocks and buttons of one place, or of any loose text."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from hashlib import blake2s
from itertools import pairwise
from typing import TypeVar

from rulesets.engine.foreign import StatBlock
from sheets.adventures.reader.buttons import Button, FoeGroup, FoesButton, RollButton, TableButton
from sheets.adventures.reader.context import foe_name
from sheets.adventures.reader.finding import Context, Finding
from sheets.adventures.reader.headings import WANDERING
from sheets.adventures.reader.model import (
    CLOSE,
    OPEN,
    WORDS,
    Block,
    Exit,
    Passage,
    Prose,
    ReadAloud,
    Stats,
    Table,
    TableRow,
)
from sheets.adventures.reader.plain import Edit, Plain, edited, words_in
from sheets.adventures.reader.references import ways_outside
from sheets.adventures.reader.stretches import Aloud, Shown, find_pictures, find_read_aloud, spoken
from sheets.adventures.reader.table_finding import FoundTable, faces_named, is_column_header
from sheets.adventures.reader.words import amount_of

B = TypeVar("B", bound=Button)
# Markdown is formatted a block at a time, from an allowance that a long one would overdraw.
_LONG_PROSE = 5000
_PARAGRAPH_START = re.compile(r"\n\n(?=[^\s|])")


class Ids:
    """An id is its scope, its words, and how many of the same came before it there."""

    def __init__(self, scope: str) -> None:
        self._scope, self._seen = scope, Counter[str]()

    def of(self, kind: str, words: str) -> str:
        name = f"{self._scope}\n{kind}\n{' '.join(words.casefold().split())}"
        self._seen[name] += 1
        digest = blake2s(f"{name}\n{self._seen[name]}".encode(), digest_size=6).hexdigest()
        return f"{kind}-{digest}"


class PassageMaker:
    def __init__(self, text: str, context: Context, scope: str) -> None:
        self._text, self._context, self._ids = text, context, Ids(scope)
        self._blocks: list[Block] = []
        self._buttons: list[Button] = []
        self.outside: list[Exit] = []

    def passage(
        self,
        start: int,
        end: int,
        stats: Sequence[StatBlock] = (),
        tables: Sequence[tuple[str, FoundTable]] = (),
        in_place: bool = False,
    ) -> Passage:
        """`stats` and `tables` are those that start within it."""
        self._context.bestiary.near = {foe_name(block.name): block for block in stats}
        self._stats, self._starts = stats, [block.start for block in stats]
        apart: list[Aloud | Shown | FoundTable] = [table for _id, table in tables]
        aloud = find_read_aloud(self._text, start, end, in_place)
        apart += [one for one in aloud if self._holds_no_stats(one)]
        apart += find_pictures(self._text, start, end)
        table_ids = {id(table): table_id for table_id, table in tables}
        at, last = start, None
        for one in sorted(apart, key=lambda one: one.start):
            beside = isinstance(one, FoundTable) and (one.start, one.end) == last
            if one.start < at and not beside:
                continue
            if isinstance(one, FoundTable):
                self._prose_above(at, one)
                self._table(table_ids[id(one)], one)
            elif isinstance(one, Aloud):
                self._prose(at, one.start)
                self._aloud(one)
            else:
                self._prose(at, one.start)
                self._blocks.append(one.picture)
            at, last = min(one.end, end), (one.start, one.end)
        self._prose(at, end)
        return Passage(self._text[start:end].strip(), tuple(self._blocks), tuple(self._buttons))

    def _stats_within(self, start: int, end: int) -> Sequence[StatBlock]:
        return self._stats[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def _holds_no_stats(self, one: Aloud) -> bool:
        before = bisect_left(self._starts, one.end)
        return not before or self._stats[before - 1].end <= one.start

    def _add(self, button: B) -> B:
        button = replace(button, id=self._ids.of(button.kind, button.text))
        self._buttons.append(button)
        return button

    def _marked_up(self, plain: Plain, buttons: Sequence[Button], edits: Sequence[Edit]) -> str:
        marks = []
        for button in buttons:
            marks.append(Edit(button.start, button.start, f"{OPEN}{len(self._buttons)}{WORDS}"))
            marks.append(Edit(button.end, button.end, CLOSE))
            self._add(button)
        return edited(plain.source, plain.start, plain.end, [*marks, *edits]).strip("\n")

    def _prose_above(self, start: int, table: FoundTable) -> None:
        """The table has a header and a button, so the line that names its dice needs neither."""
        above = self._text[start : table.start].rstrip()
        line = above.rpartition("\n")[2]
        line_start = start + len(above) - len(line)
        if is_column_header(words_in(line[:100])):
            self._prose(start, line_start)
            return

        decides = re.search(r"\bon an? \d|\d.in.\d", line, re.I)  # whether to roll on it at all

        def is_its_dice(button: Button) -> bool:
            rolls = isinstance(button, RollButton) and not button.harm
            same = faces_named(button.text) == faces_named(table.rolled.dice)
            return rolls and same and button.start >= line_start and not decides

        self._prose(start, table.start, is_its_dice)

    def _prose(
        self, start: int, end: int, needless: Callable[[Button], bool] = lambda _button: False
    ) -> None:
        for first, last in pairwise([start, *self._cuts(start, end), end]):
            if not self._text[first:last].strip():
                continue
            plain, stats = Plain(self._text, first, last), self._stats_within(first, last)
            found = Finding(plain, self._context, stats)
            self.outside += ways_outside(plain)
            first_button = len(self._buttons)
            buttons = [one for one in found.buttons if not needless(one)]
            if (markup := self._marked_up(plain, buttons, found.edits)).strip():
                self._blocks.append(Prose(markup))
            own = self._buttons[first_button:]
            self._blocks += [Stats(block, self._button_of(block, own)) for block in stats]

    def _cuts(self, start: int, end: int) -> Iterator[int]:
        """After the line that ends each stat block, and between paragraphs of a long text."""
        stops = {
            self._text.find("\n", block.end - 1, end) + 1
            for block in self._stats_within(start, end)
        }
        for first, last in pairwise([start, *sorted(stops - {0}), end]):
            while gap := _PARAGRAPH_START.search(self._text, first + _LONG_PROSE, last):
                first = gap.end()
                if self._holds_no_stats(Aloud(first, first, (0, 0))):
                    yield first
            if last < end:
                yield last

    def _button_of(self, block: StatBlock, nearby: Sequence[Button]) -> FoesButton:
        """That of "3 orcs (AC 6…)", or else one of its own."""
        for button in nearby[:50]:
            opens = isinstance(button, FoesButton) and -5 < button.start - block.start < 5
            if opens and isinstance(button, FoesButton) and button.groups[0].block is block:
                return button
        group = FoeGroup(block.name, amount_of(block.number) or "1", block)
        words = f"{block.number} {block.name}".strip()
        return self._add(
            FoesButton(text=words, start=block.start, end=block.start, groups=(group,))
        )

    def _aloud(self, one: Aloud) -> None:
        plain = Plain(self._text, *one.words)
        found = Finding(plain, self._context, aloud=True)
        words = spoken(edited(self._text, *one.words, found.edits))
        markup = spoken(self._marked_up(plain, found.buttons, found.edits))
        self._blocks.append(
            ReadAloud(self._ids.of("aloud", words), markup, words, one.start, one.end)
        )

    def _table(self, table_id: str, found: FoundTable) -> None:
        button = self._add(
            TableButton(text=found.name, start=found.start, end=found.start, table=table_id)
        )
        meets = table_id == self._context.tables.wandering or bool(WANDERING.search(found.name))
        stats = list(self._stats_within(found.start, found.end))
        rows, at = [], found.start
        for row in found.rolled.rows:
            maker = PassageMaker(row.markup, self._context, "")
            maker._ids = self._ids
            plain = Plain(row.markup)
            inner = [
                replace(block, start=place, end=place + len(block.text))
                for block in stats[:20]
                if (place := row.markup.find(block.text)) >= 0
            ]
            finding = Finding(plain, self._context, inner, in_encounter=meets)
            markup = maker._marked_up(plain, finding.buttons, finding.edits)
            at = max(self._text.find(row.markup[:12], at, found.end), at)
            buttons = tuple(self._in_source(one, row.markup, at, found) for one in maker._buttons)
            rows.append(TableRow(row.span, Passage(row.markup, (Prose(markup),), buttons)))
        self._blocks.append(
            Table(table_id, found.name, found.rolled, tuple(rows), button, found.columns)
        )

    def _in_source(self, button: Button, markup: str, at: int, table: FoundTable) -> Button:
        """A row's words were taken out of their cells, so its buttons look for theirs again."""
        words = markup[button.start : button.end]
        start = self._text.find(words, at + button.start, table.end)
        if start < 0:
            start = self._text.find(words, table.start, table.end)
        return replace(button, start=max(start, 0), end=start + len(words) if start >= 0 else 0)
