"""A workbook's cell can know more than its text."""

from collections.abc import Sequence

from sheets.decks.formats.emphasis import Run


class Cell(str):
    """The text as the spreadsheet shows it."""

    number = ""  # with no format, if it holds one
    runs: Sequence[Run] = ()  # if part of it is bold or italic
    uncalculated = False  # a formula that was saved without its result
