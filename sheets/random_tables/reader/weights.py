"""Rows that say how likely they are: under a header such as "Weight", or in percent."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from sheets.random_tables.reader.dice import MAX_TOTALS, even
from sheets.random_tables.reader.fitting import Entry, fitted
from sheets.random_tables.reader.headings import Heading, heading_of, is_only_dice
from sheets.random_tables.reader.lines import Line
from sheets.random_tables.reader.numbers import Numbers, only_numbers
from sheets.random_tables.reader.problems import OR_AMOUNTS, Unreadable, gettext_noop
from sheets.random_tables.reader.rows import Rows

_HEADER = re.compile(r"(?:weights?|weighting|odds|chance|probability|frequency)(?: \(?%\)?)?", re.I)
_HEADER_FIRST = re.compile(rf"{_HEADER.pattern}:?(?: \w+)?", re.I)
_GOODS = re.compile(r"\b(?:item|gear|weapon|armou?r|equipment|cost|price|value)s?\b", re.I)
_WEIGHT = re.compile(r"([0-9]{1,5}(?:\.[0-9]{1,2})?) ?(%?)")
_WEIGHT_FIRST = re.compile(rf"{_WEIGHT.pattern}(?:[.:]| [-–—·])? ")
_PERCENT_LAST = re.compile(r" (?:[-–—·] )?\(?([0-9]{1,3}(?:\.[0-9]{1,2})?) ?(%)\)?$")


def read_weights(lines: Sequence[Line]) -> Rows | None:
    for at, header in enumerate(lines[:-1]):
        if only_numbers(header.cell(0)) or any(map(is_only_dice, header.cells)):
            break
        if (column := _weights_column(header, lines[at + 1 :])) is not None:
            weighed = [_weighed(line, column) for line in lines[at + 1 :]]
            return _table(weighed, heading_of(lines[: at + 1]))
    return _in_percent(lines)


def _weights_column(header: Line, body: Sequence[Line]) -> int | None:
    if len(header.cells) == 1:
        column = 0 if _HEADER_FIRST.fullmatch(header.text) else None
    else:
        column = next((at for at, cell in enumerate(header.cells) if _HEADER.fullmatch(cell)), None)
    if column is None or not any(line.cell(column)[:1].isdigit() for line in body):
        return None
    if any((numbers := only_numbers(line.cell(column))) and numbers.ranged for line in body):
        return None  # "Chance" over 1-3 and 4-6
    if column and only_numbers(body[0].cell(0)):
        return None
    if column and header.cells[column].lower() == "weight" and _GOODS.search(header.text):
        raise Unreadable(
            gettext_noop(
                "Line %(line)s: “Weight” can be read two ways. Write “Odds” for how likely a row"
                " is, or add a unit, as in “Weight (lb)”."
            ),
            line=header.number,
        )
    return column


def _weighed(line: Line, column: int) -> tuple[re.Match[str], Entry]:
    if len(line.cells) > 1:
        weight = _WEIGHT.fullmatch(line.cell(column))
        rest = line.only(at for at in range(len(line.cells)) if at != column)
        text, markup = rest.text, rest.markup
    else:
        weight = _WEIGHT_FIRST.match(line.text)
        text = markup = line.text[weight.end() :] if weight else ""
    if weight is None or not float(weight[1]):
        sentence = gettext_noop("Line %(line)s needs a weight above 0, such as 3.")
        raise Unreadable(sentence, line=line.number)
    return weight, Entry(Numbers((), 0, True), text, markup, line.number)


def _in_percent(lines: Sequence[Line]) -> Rows | None:
    """As in "50% Rain", or "Rain (50%)", on every line under the heading."""
    weighed: list[tuple[re.Match[str], Entry]] = []
    for line in reversed(lines):
        text = line.text.removeprefix("- ")
        first = _WEIGHT_FIRST.match(text)
        weight = first if first and first[2] else _PERCENT_LAST.search(text)
        if weight is None or not float(weight[1]):
            break
        text = text[: weight.start()] + text[weight.end() :]
        weighed.append((weight, Entry(Numbers((), 0, True), text, text, line.number)))
    above = lines[: len(lines) - len(weighed)]
    adds_up = sum(Fraction(weight[1]) for weight, _ in weighed) == 100
    if len(weighed) < 2 or len(above) > 2 or any(line.text[0].isdigit() for line in above):
        return None
    if not adds_up and any(weight.start() or lines[-1].text[0] == "-" for weight, _ in weighed):
        return None  # such as a discount, or a chance within each row
    return _table(weighed[::-1], heading_of(above))


def _table(weighed: Sequence[tuple[re.Match[str], Entry]], heading: Heading) -> Rows:
    weights, line = [Fraction(weight[1]) for weight, _ in weighed], weighed[0][1].line
    if any(weight[2] for weight, _ in weighed) and sum(weights) != 100:
        sentence = gettext_noop("From line %(line)s the chances add up to %(sum)s%%, not 100%%.")
        raise Unreadable(sentence, OR_AMOUNTS, line=line, sum=f"{float(sum(weights)):g}")
    scale = lcm(*(weight.denominator for weight in weights))
    if sum(weights) * scale > MAX_TOTALS:
        sentence = gettext_noop("From line %(line)s the weights add up to more than %(limit)s.")
        raise Unreadable(sentence, line=line, limit=f"{MAX_TOTALS // scale:,}")
    entries, top = [], 0
    for weight, (_, entry) in zip(weights, weighed, strict=True):
        span = (top + 1, top + int(weight * scale))
        entries.append(entry._replace(numbers=Numbers((span,), 0, True)))
        top = span[1]
    return fitted(entries, heading._replace(dice=heading.dice or [even(top)]))
