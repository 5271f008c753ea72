"""Brings the rows' numbers to the front of their lines, wherever the text has them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sheets.random_tables.reader.headings import heading_of, is_only_dice
from sheets.random_tables.reader.lines import Line
from sheets.random_tables.reader.lists import BULLET, without_marker
from sheets.random_tables.reader.numbered import numbers_of
from sheets.random_tables.reader.numbers import only_numbers

_ROLL_COLUMN = re.compile(r"roll|dice|die", re.I)
_SPAN = r"[0-9]{1,4}(?: ?[-–] ?[0-9]{1,4})?"
_NUMBERS_IN_WORDS = re.compile(rf"^On an? (?P<a>{_SPAN})[,:]? |:? \(?(?P<b>{_SPAN})\)?$")


def fronted(lines: Sequence[Line]) -> Sequence[Line]:
    return _numbers_first(_numbers_out_of_words(_numbers_before_bullets(lines)))


def _numbers_before_bullets(lines: Sequence[Line]) -> Sequence[Line]:
    """A dash makes numbers into words, except in "- 1-3: Lint", which is plainly numbered."""
    bulleted = [without_marker(line) for line in lines if BULLET.match(line.text)]
    found = [numbers for line in bulleted if (numbers := numbers_of(line))]
    if len(found) < max(len(bulleted), 2) or any(a.high > b.low for a, b in pairwise(found)):
        return lines
    start = next(at for at, line in enumerate(lines) if BULLET.match(line.text))
    words = [line.text[numbers.end :] for line, numbers in zip(bulleted, found, strict=True)]
    in_one_run = all(a.high + 1 == b.low for a, b in pairwise(found))
    set_apart = all(not rest[:1].islower() for rest in words) or in_one_run
    plainly = all(words) and set_apart and not all(numbers.bare for numbers in found)
    if plainly or heading_of(lines[:start]).dice:
        return [without_marker(line) if BULLET.match(line.text) else line for line in lines]
    return lines


def _numbers_out_of_words(lines: Sequence[Line]) -> Sequence[Line]:
    """In "Goblin (1-3)" and "On a 1-3, rain", ranges that count up are the rows' numbers."""
    if any(line.cells[1:] or numbers_of(line) or BULLET.match(line.text) for line in lines):
        return lines
    found = {
        at: match
        for at, line in enumerate(lines)
        if (match := _NUMBERS_IN_WORDS.search(line.text)) and only_numbers(match["a"] or match["b"])
    }
    moved = {
        at: (match["a"] or match["b"], match.string[: match.start()] + match.string[match.end() :])
        for at, match in found.items()
    }
    spans = [numbers for cells in moved.values() if (numbers := only_numbers(cells[0]))]
    counts_up = all(a.high < b.low for a, b in pairwise(spans))
    if len(spans) < max(len(lines) - 2, 2) or not (counts_up and any(s.ranged for s in spans)):
        return lines
    return [
        line._replace(cells=moved[at], marked_up=moved[at]) if at in moved else line
        for at, line in enumerate(lines)
    ]


def _numbers_first(lines: Sequence[Line]) -> Sequence[Line]:
    """Moves a later column of numbers to the front. With no range and no dice, they are prices."""
    celled = [line for line in lines if any(line.cells[1:])]
    if len(celled) < 2 or is_only_dice(celled[0].cell(0)):
        return lines
    header, body = celled[0], celled[1:]
    for column in range(1, min(len(header.cells), 50)):
        found = [numbers for line in body if (numbers := only_numbers(line.cell(column)))]
        headed = is_only_dice(header.cell(column)) or _ROLL_COLUMN.fullmatch(header.cell(column))
        ranged = any(numbers.ranged for numbers in found) and not only_numbers(body[0].cell(0))
        if 2 * len(found) > len(body) and (headed or ranged):
            return [
                line.only([column, *(at for at in range(len(line.cells)) if at != column)])
                for line in lines
            ]
    return lines
