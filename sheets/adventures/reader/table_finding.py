"""Where the random tables are. `sheets.random_tables.reader` reads each one."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from rulesets.engine.foreign import StatBlock
from rulesets.engine.notation.prose import find_dice
from sheets.adventures.reader.headings import IS_PLAIN, WANDERING
from sheets.adventures.reader.model import Notice
from sheets.adventures.reader.plain import words_in
from sheets.random_tables.reader import Rows, Unreadable, read_rows
from sheets.random_tables.reader.headings import COLUMN_WORD, is_only_dice
from sheets.random_tables.reader.problems import gettext_noop

_DIE = re.compile(r"(?<![\w+-])(\d?)d(\d{1,3}|%)(?![\w+-])", re.I)
_TABLE_WORD = re.compile(rf"{WANDERING.pattern}|\brumou?rs\b|\brandom \w|\btable$", re.I)
_ASKS_A_ROLL = re.compile(
    r"\broll\b.*(?::$|table|below)|^\W*\d?d\d+\b[^.]*$|[(\[](?:roll )?\d?d\d+[)\]]\W*$|d\d+:?$",
    re.I,
)
_ROW = re.compile(r" {0,2}(?:[-*+] )?\*{0,2}(\d{1,3})(?: ?[-–—] ?\d{1,3}|\+)?[.):*]{0,4}[ \t]+\S")
_BULLET = re.compile(r"[-*+•] ")
_SPAN = re.compile(r"\d{1,3}(?: ?[-–—] ?\d{1,3}|\+)?\.?")
_INLINE = re.compile(r"(?:[:.;,]\**|\)) +\**(\d{1,2}(?:[-–]\d{1,2})?)(?:[.:)]| [-–—=])\** ")
_NOT_OF_THE_NAME = re.compile(
    r"[(\[][^()]{0,40}d[\d%][^()]{0,40}[)\]]|\b(?:roll )?\d?d[\d%]+\b|^[#>\s-]+", re.I
)
_LINES_BELOW_A_TITLE = 4


class FoundTable(NamedTuple):
    start: int
    end: int
    name: str
    rolled: Rows
    columns: tuple[str, ...] = ()


def is_table_title(words: str) -> bool:
    words = words.strip("#: ") + ":" * words.endswith(":")
    if _DIE.search(words) and _ASKS_A_ROLL.search(words):
        return True
    return len(words.split()) <= 8 and bool(_TABLE_WORD.search(words.rstrip(":")))


def is_column_header(words: str) -> bool:
    """Such as "1d6 Encounter"."""
    die, *columns = words.split() or [""]
    return bool(_DIE.fullmatch(die)) and all(map(COLUMN_WORD.fullmatch, columns))


def faces_named(words: str) -> int:
    """The highest total of the first dice in these words, or 0."""
    found = _DIE.search(words)
    return int(found[1] or 1) * int(found[2].replace("%", "100")) if found else 0


class TableFinder:
    def __init__(self, text: str, stats: Sequence[StatBlock]) -> None:
        self.warnings: list[Notice] = []
        self._lines = text.split("\n")
        self._starts = list(accumulate((len(line) + 1 for line in self._lines), initial=0))
        self._of_blocks = {
            at
            for block in stats
            for at in range(self._line_at(block.start), self._line_at(block.end - 1) + 1)
            if not re.search(r"\b(?:roll|random|wandering|table)\b", self._lines[at][:300], re.I)
        }

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def tables(self) -> Iterator[FoundTable]:
        lines, at, floor = self._lines, 0, 0
        while at < len(lines):
            line, stop = lines[at], at + 1
            found: list[FoundTable] = []
            if "|" in line and not line.startswith("#"):
                while stop < len(lines) and "|" in lines[stop] and lines[stop][0] != "#":
                    stop += 1
                found = self._piped(at, stop, self._above(at, floor))
            elif (row := _ROW.match(line)) or _BULLET.match(line):
                above = self._above(at, floor)
                if any(is_table_title(words) for words in above) and (not row or int(row[1]) < 12):
                    stop = self._end_of_list(at, _ROW if row else _BULLET)
                    found = self._listed(at, stop, above, numbered=bool(row))
            if not found and stop == at + 1:
                found = self._inline(at)
            if found or line.startswith("#"):
                floor = stop if found else at
            yield from found
            at = stop

    def _above(self, at: int, floor: int) -> list[str]:
        """The words of the lines that may be its title, nearest first, up to the heading."""
        first = max(floor, at - 9)
        for above in range(first, at):  # the dice of a monster, or of a cell, head no table
            if above in self._of_blocks or self._lines[above].startswith("|"):
                first = above + 1
        lines = [line for line in self._lines[first:at] if line.strip()]
        if (
            not lines
            or lines[-1].strip() == IS_PLAIN
            or (_BULLET.match(lines[-1]) and not lines[-1].endswith((":", ":**")))
        ):
            return []
        near = lines[: -_LINES_BELOW_A_TITLE - 1 : -1]
        return ["#" * line.startswith("#") + words_in(line[-300:]).lstrip("#") for line in near]

    def _end_of_list(self, at: int, row: re.Pattern[str]) -> int:
        lines, stop, number = self._lines, at + 1, 0
        for below in range(at, len(lines)):
            line = lines[below]
            if found := row.match(line):
                if row is _ROW and int(found[1]) < number:
                    break
                stop, number = below + 1, int(found[1]) if row is _ROW else 0
            elif line.strip():
                if stop < below or not (line[0].isspace() or line[0].islower()):
                    break
                stop = below + 1
            elif below > stop:
                break
        return stop

    def _listed(self, at: int, stop: int, above: list[str], numbered: bool) -> list[FoundTable]:
        rows = self._lines[at:stop]
        titles = [words for words in above if is_table_title(words)]
        dice = _dice_named(titles)
        if numbered:
            rows = [re.sub(r"^[-*+] ", "", row) for row in rows]
            if len(rows) < 2:
                return []
        else:
            count = sum(bool(_BULLET.match(row)) for row in rows)
            dice = [one for one in dice if faces_named(one) == count]
            if not dice and not (count > 2 and re.search("wandering|random", titles[0], re.I)):
                return []
        return self._read(at, stop, _name(above), "\n".join(rows), dice)

    def _piped(self, at: int, stop: int, above: list[str]) -> list[FoundTable]:
        if IS_PLAIN in "".join(self._lines[max(0, at - 2) : at]):
            return []
        grid = [_cells(line) for line in self._lines[at:stop] if line.strip("|-: \t")]
        if len(grid) < 2:
            return []
        header = [] if _SPAN.fullmatch(words_in(grid[0][0])) else list(map(words_in, grid.pop(0)))
        if len(grid) < 2 or not all(_SPAN.fullmatch(words_in(row[0])) for row in grid[:2]):
            return []
        corner = header[0] if header else ""
        titles = [words for words in above if is_table_title(words)]
        if is_only_dice(corner):
            dice = [next(find_dice(corner)).words]
        elif corner.casefold() in ("roll", "die", "dice") or titles:
            dice = _dice_named(titles)
        else:
            return []
        columns = tuple(header[1:])
        name = _name(above, columns[0] if columns else "")
        if 1 < len(columns) < 10 and any("each column" in words for words in above):
            return [
                table._replace(columns=(column,))
                for place, column in enumerate(columns, 1)
                for rows in [[f"| {row[0]} | {''.join(row[place : place + 1])} |" for row in grid]]
                for table in self._read(at, stop, f"{name}: {column}", "\n".join(rows), dice)
            ]
        if is_only_dice(corner):
            found = self._read(at, stop, name, "\n".join(self._lines[at:stop]), [])
        else:
            found = self._read(
                at, stop, name, "\n".join("|".join(["", *row]) for row in grid), dice
            )
        return [table._replace(columns=columns) for table in found]

    def _inline(self, at: int) -> list[FoundTable]:
        """As one-page dungeons have it: "Wandering (d4): 1. rats; 2. bats; 3-4. nothing"."""
        line = self._lines[at]
        marks = list(_INLINE.finditer(line)) if len(line) < 2000 else []
        if len(marks) < 3 or not re.fullmatch(r"1(?:[-–]\d)?", marks[0][1]) or IS_PLAIN in line:
            return []
        title = words_in(line[: marks[0].start() + 1])
        if not (die := _DIE.search(title)) or not _TABLE_WORD.search(title):
            return []
        ends = [mark.start() + (mark[0][0] == ")") for mark in marks[1:]] + [len(line)]
        rows = [f"{one[1]}. {line[one.end() : end]}" for one, end in zip(marks, ends, strict=True)]
        found = self._read(at, at + 1, _name([title]), "\n".join(rows), [die[0]])
        return [table._replace(start=table.start + marks[0].start(1)) for table in found]

    def _read(self, at: int, stop: int, name: str, rows: str, dice: list[str]) -> list[FoundTable]:
        problems = []
        for heading in dice or [""]:
            try:
                rolled = read_rows(f"{heading}\n{rows}")
            except Unreadable as problem:
                problems.append(problem)
            else:
                return [FoundTable(self._starts[at], self._starts[stop] - 1, name, rolled)]
        sentence = gettext_noop("“%(name)s” looks like a table, but cannot be rolled. %(why)s")
        self.warnings.append(Notice(sentence, {"name": name, "why": problems[0]}))
        return []


def _dice_named(titles: list[str]) -> list[str]:
    """Not those of "roll a d6 each turn: on a 1…", which say whether to roll on it at all."""
    sure = [words for words in titles if not re.search(r"\bon an? \d|\d.in.\d", words, re.I)]
    return [found[0] for words in sure for found in _DIE.finditer(words)][:3]


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip().strip("|"))]


def _name(above: list[str], otherwise: str = "") -> str:
    """The nearest line that reads as a title."""
    for words in above:
        name = " ".join(_NOT_OF_THE_NAME.sub("", words).split()).strip(" :,–—-")
        is_sentence = name.endswith(".") or len(name.split()) > 7 or name.lower().startswith("roll")
        heads_a_column = name.casefold() in ("encounter", "result", "monster") and len(above) > 1
        is_title = words.startswith("#") or not (is_sentence or heads_a_column)
        if name and is_title and not re.match(r"\d+\W", name):
            return name[:80]
    wanders = any(WANDERING.search(words) for words in above)
    return otherwise or (gettext_noop("Encounters") if wanders else gettext_noop("Table"))
