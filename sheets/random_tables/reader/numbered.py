"""Lines that start with their numbers, and the lines that those rows wrap onto."""

import re
from collections import Counter
from collections.abc import Sequence

from sheets.random_tables.reader.fitting import Entry
from sheets.random_tables.reader.headings import Heading
from sheets.random_tables.reader.lines import Line
from sheets.random_tables.reader.markup import words_of
from sheets.random_tables.reader.numbers import Numbers, numbers_at_start, only_numbers
from sheets.random_tables.reader.problems import OR_AMOUNTS, Unreadable, gettext_noop

_SENTENCE_END = re.compile(r"[.!?…。][\"”’)]?$")
_DASHES = (" - ", " – ", " — ")
_NUMBER_AND_DASH = re.compile(r"\d+ [-–—] ")


def numbers_of(line: Line) -> Numbers | None:
    if len(line.cells) > 1 and (alone := only_numbers(line.cells[0])):
        return alone._replace(marked=True, end=len(line.cells[0]) + len(" · "))
    return numbers_at_start(line.text) if line.cell(0) else None


def entry_of(line: Line, numbers: Numbers) -> Entry:
    text = line.text[numbers.end :].strip()
    in_markup = numbers_at_start(line.markup)
    markup = line.markup[in_markup.end :].removeprefix("· ") if in_markup else ""
    return Entry(numbers, text, markup if words_of(markup) == text else text, line.number)


def entries_of(lines: Sequence[Line], heading: Heading) -> list[Entry]:
    """The first line is numbered."""
    starts = _row_starts(lines, heading)
    last = max(starts)
    entries: list[Entry] = []
    for at, line in enumerate(lines):
        if at in starts:
            entries.append(entry_of(line, starts[at]))
        elif heading.text.endswith(line.text) and line.text.count(" ") and not line.indented:
            continue  # the header again, at the top of a new page
        elif _goes_on(line, lines[at - 1], entries[-1], heading, closing=at > last):
            above = entries[-1]
            entries[-1] = above._replace(
                text=f"{above.text} {line.text}".strip(),
                markup=f"{above.markup} {line.markup}".strip(),
            )
        else:
            raise Unreadable(
                gettext_noop(
                    "Line %(line)s has no number. Give it one, or indent it to go on with the row"
                    " above."
                ),
                *[OR_AMOUNTS] * all(numbers.bare for numbers in starts.values()),
                line=line.number,
            )
    return entries


def _goes_on(line: Line, before: Line, above: Entry, heading: Heading, *, closing: bool) -> bool:
    if line.indented or not line.cell(0) or not above.text:
        return True
    if line.text.startswith("#") or any(line.cells[1:]):
        return False
    if not closing:  # if it had lost its number, the gap would show
        return True
    if line.after_gap:
        return False
    broken = _SENTENCE_END.search(line.text) and not _SENTENCE_END.search(before.text)
    return bool(broken or not _starts_afresh(line) or (heading.dice and not before.cells[1:]))


def _starts_afresh(line: Line) -> bool:
    return line.text[0].isalpha() and not line.text[0].islower()


def _numbered_lines(lines: Sequence[Line]) -> dict[int, Numbers]:
    """Where a dash follows the numbers, "4 – 6 rats" is row 4."""
    starts = {at: numbers for at, line in enumerate(lines) if (numbers := numbers_of(line))}
    dashed = [at for at in starts if lines[at].text[: starts[at].end].endswith(_DASHES)]
    unmarked = {
        at: _NUMBER_AND_DASH.match(lines[at].text) for at in starts if not starts[at].marked
    }
    if len(dashed) >= len(unmarked) and all(unmarked.values()):
        for at, found in unmarked.items():
            if found and (numbers := numbers_at_start(found[0])):
                starts[at] = numbers
    return starts


def _row_starts(lines: Sequence[Line], heading: Heading) -> dict[int, Numbers]:
    """A sentence may wrap just before a number: "takes", then "10 damage."."""
    starts = _numbered_lines(lines)
    doubtful = {at for at in starts if at and _may_be_wrapped(lines[at], lines[at - 1], starts[at])}
    doubtful |= {at for at in starts if lines[at].indented > lines[0].indented}  # a list in a row
    first = lines[0].text[starts[0].end :]
    in_sentences = any(_SENTENCE_END.search(line.text) for line in lines)
    if starts[0].bare and first[:1].islower():
        return starts
    claims = Counter(numbers.low for at, numbers in starts.items() if at not in doubtful)
    rows: dict[int, Numbers] = {}
    following, last = 0, max(starts)
    for at, numbers in starts.items():
        if at in doubtful:
            rollable = all(numbers.low in dice.chances for dice in heading.dice)
            is_next = numbers.low == following and rollable and not claims[numbers.low]
            if not is_next and (in_sentences or lines[at].indented):
                continue
            if not heading.dice and (at == last or not is_next):
                raise Unreadable(
                    gettext_noop(
                        "Line %(line)s may be a row, or the end of the row above. Name the dice"
                        " above the rows if it is a row, or else join the two lines."
                    ),
                    OR_AMOUNTS,
                    line=lines[at].number,
                )
        rows[at], following = numbers, numbers.high + 1
    return rows


def _may_be_wrapped(line: Line, before: Line, numbers: Numbers) -> bool:
    words = line.text[numbers.end :]
    unfinished = not _SENTENCE_END.search(before.text) and not line.after_gap
    return unfinished and not numbers.marked and (words[:1].islower() or line.indented)
