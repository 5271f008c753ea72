"""Rows with no numbers. They are equally likely, unless a heading names the dice."""

import re
from collections.abc import Sequence

from rulesets.engine.notation.prose import find_dice
from sheets.random_tables.reader.dice import even, named
from sheets.random_tables.reader.headings import (
    COLUMN_WORD,
    NEVER_A_RESULT,
    heading_of,
    is_only_dice,
    is_title,
)
from sheets.random_tables.reader.lines import Line
from sheets.random_tables.reader.markup import words_of
from sheets.random_tables.reader.problems import Unreadable, gettext_noop
from sheets.random_tables.reader.rows import Row, Rows

BULLET = re.compile(r"(?:[-*+–—·>] |[•◦▪▫●○■□‣⁃∙\uf0b7\uf0a7] ?|-(?=[^\W\d]))(?:· )?(?:\[ \] )?")
TOO_FEW = gettext_noop("A random table needs two rows at least. Put each on a line of its own.")
_LETTER = re.compile(r"\(?[a-zA-Z][.)] (?:· )?")
_RANGE = re.compile(r"[0-9]+ ?(?:[-–—]|to) ?[0-9]+\b")
_ASKS_FOR_A_ROLL = re.compile(r"roll (?:an? |on )?[0-9]*d[0-9%]", re.I)


def read_list(lines: Sequence[Line]) -> Rows:
    start = _first_row(lines)
    heading, body = heading_of(lines[:start]), lines[start:]
    if len(body) == 1:
        body = _spread_out(body[0])
    body = _without_bullets(body)
    if len(body) < 2:
        raise Unreadable(TOO_FEW)
    fitting = [dice for dice in heading.dice or [even(len(body))] if len(dice.chances) == len(body)]
    if len(fitting) != 1:
        raise Unreadable(
            gettext_noop(
                "%(dice)s needs %(wanted)s rows, and there are %(count)s from line %(line)s."
                " Number the rows, or take the dice out of the heading."
            ),
            dice=heading.dice[0].name,
            wanted=len(heading.dice[0].chances),
            count=len(body),
            line=body[0].number,
        )
    rows = [
        Row(([total],), str(total), chance, line.text, line.markup, line.number)
        for line, (total, chance) in zip(body, fitting[0].chances.items(), strict=True)
    ]
    return Rows((fitting[0],), rows, heading.text)


def _first_row(lines: Sequence[Line]) -> int:
    bullets = [at for at, line in enumerate(lines) if BULLET.match(line.text)]
    if bullets and (len(bullets) > 1 or not bullets[0]) and bullets[0] <= len(bullets) + 1:
        return bullets[0]
    start = 0
    while start < min(len(lines), 5) and _is_heading(lines[start], lines[start + 1 :]):
        start += 1
        if any(lines[start - 1].cells[1:]):  # a spreadsheet's header is the last of them
            break
    return start


def _is_heading(first: Line, others: Sequence[Line]) -> bool:
    if is_title(first) or (first.ruled_off and not any(line.ruled_off for line in others[:-1])):
        return True
    filled = [cell for cell in first.cells if cell]
    if len(filled) > 1:
        return _is_header(first, filled, others)
    if NEVER_A_RESULT.fullmatch(first.text) or (others and _names_columns(first.text)):
        return True
    if others and all(any(line.cells[1:]) for line in others):
        if first.cells[1:] and not any(map(COLUMN_WORD.fullmatch, others[0].cells)):
            raise _heading_or_row(first)
        return True
    if len(others) > 1 and others[0].after_gap and not any(line.after_gap for line in others[1:]):
        return True
    return _heads_with_dice(first, others)


def _names_columns(text: str) -> bool:
    words = re.split(" ?[,;] ?", text)
    return len(words) > 1 and all(map(COLUMN_WORD.fullmatch, words))


def _is_header(first: Line, filled: list[str], others: Sequence[Line]) -> bool:
    """Of a spreadsheet, which does not say whether it has one."""
    if any(COLUMN_WORD.fullmatch(cell) for cell in filled) or is_only_dice(filled[0]):
        return True
    if not others or any(character.isdigit() for character in first.text):
        return False
    for column in range(len(first.cells)):
        if all(line.cell(column)[:1].isdigit() for line in others):
            return True
    raise _heading_or_row(first)


def _heads_with_dice(first: Line, others: Sequence[Line]) -> bool:
    """ "d6 Weather" is a heading, and "1d6 goblins" is a row."""
    shape = _shape(first.text)
    if shape in ("", "amount"):
        return False
    alike = any(_shape(line.text).startswith(shape[:4]) for line in others)
    if shape == "alone" or shape == "asks":
        return not alike
    name = next(find_dice(first.text)).expression
    fits = len(named(name, first.number).chances) == len(others)
    if alike and not fits:
        return False
    if not alike and (shape == "bare title" or (fits and shape in ("last", "many title"))):
        return True
    raise _heading_or_row(first)


def _shape(text: str) -> str:
    """How dice stand in a line."""
    if (found := next(find_dice(text), None)) is None:
        return ""
    if is_only_dice(text):
        return "alone"
    if _ASKS_FOR_A_ROLL.match(text):
        return "asks"
    rest = text[found.end :].lstrip(" :–—-")
    if not re.fullmatch(r"[0-9]*d[0-9]+(?:\+[0-9]*d[0-9]+)*", found.expression):
        return "amount"
    if text[: found.start].strip("( "):
        return "amount" if rest.strip(").") else "last"
    if not found.words[0].isdigit():
        return "bare words" if rest[:1].islower() else "bare title"
    if rest[:1].islower():
        return "amount"
    return "many title" if found.expression[0] != "d" else "many or one"


def _heading_or_row(line: Line) -> Unreadable:
    return Unreadable(
        gettext_noop(
            "Line %(line)s may be a heading or a row. Put # before it if it is a heading, or a"
            " dash before every row."
        ),
        line=line.number,
    )


def _spread_out(line: Line) -> list[Line]:
    """All the rows on one line: "Ada, Brin, Cora"."""
    parts = (
        line.marked_up if line.cells[1:] else line.markup.split(";" if ";" in line.text else ",")
    )
    parts = [part.strip() for part in parts if part.strip()]
    if all(COLUMN_WORD.fullmatch(part) or is_only_dice(part) for part in parts):
        return []
    amounts = [part for part in parts if part[0].isdigit() and not any(find_dice(part))]
    if len(amounts) > 1 or _RANGE.match(line.text):
        sentence = gettext_noop("Line %(line)s holds several numbers. Give each row its own line.")
        raise Unreadable(sentence, line=line.number)
    return [Line(line.number, (words_of(part),), (part,)) for part in parts]


def without_marker(line: Line, marker: re.Pattern[str] = BULLET) -> Line:
    def rest(text: str) -> tuple[str]:
        return (text[found.end() :] if (found := marker.match(text)) else text,)

    return line._replace(cells=rest(line.text), marked_up=rest(line.markup))


def _without_bullets(lines: Sequence[Line]) -> list[Line]:
    marker = _LETTER if all(_LETTER.match(line.text) for line in lines) else BULLET
    bulleted = bool(lines and marker.match(lines[0].text))
    rows: list[Line] = []
    for line in lines:
        bullet, words = marker.match(line.text), without_marker(line, marker)
        if re.match("#+ ", line.text):
            sentence = gettext_noop("Line %(line)s starts another table. Save each by itself.")
            raise Unreadable(sentence, line=line.number)
        if not bulleted or not rows or (bullet and line.indented <= lines[0].indented):
            rows.append(words)
        elif line.indented or line.text[0].islower():
            rows[-1] = rows[-1]._replace(
                cells=(f"{rows[-1].text} {words.text}",),
                marked_up=(f"{rows[-1].markup} {words.markup}",),
            )
        else:
            raise Unreadable(
                gettext_noop(
                    "Line %(line)s has no bullet. Give it one, or indent it to go on with the row"
                    " above."
                ),
                line=line.number,
            )
    return [row for row in rows if row.text]
