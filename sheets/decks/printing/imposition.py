"""Where fronts and backs go on the paper. Lengths are in points, from the bottom left."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from sheets.decks.printing.options import BadOption, Options, card_size
from sheets.pdf.document import MM, paper_size

MARGIN = 5 * MM  # home printers cannot reach further out
RULER_MARGIN = 9 * MM  # one pair of margins also holds the ruler


class Slot(NamedTuple):
    """The bottom left corner of a card as it will be cut."""

    x: float
    y: float
    upside_down: bool = False


@dataclass(frozen=True)
class Grid:
    """Pieces in rows, centred on the page. A piece is a card, or a back and front to fold."""

    options: Options
    page: tuple[float, float]
    card: tuple[float, float]
    columns: int = 1
    rows: int = 1

    @property
    def per_page(self) -> int:
        return self.columns * self.rows

    @property
    def bleed(self) -> float:
        return self.options.bleed * MM

    @property
    def piece(self) -> tuple[float, float]:
        return self.card[0] * (2 if self.options.backs == "fold" else 1), self.card[1]

    @property
    def cell(self) -> tuple[float, float]:
        return self.piece[0] + 2 * self.bleed, self.piece[1] + 2 * self.bleed

    @property
    def margins(self) -> tuple[float, float]:
        return (
            (self.page[0] - self.columns * self.cell[0]) / 2,
            (self.page[1] - self.rows * self.cell[1]) / 2,
        )

    @property
    def landscape(self) -> bool:
        return self.page[0] > self.page[1]

    @property
    def turned(self) -> bool:
        """Duplex pages stay upright, so that an offset always means the same to the printer."""
        return self.landscape and self.options.duplex and not self.options.one_per_page

    @property
    def paper(self) -> tuple[float, float]:
        return (self.page[1], self.page[0]) if self.turned else self.page

    def corner(self, index: int) -> Slot:
        """Of the piece. They run in reading order."""
        row, column = divmod(index, self.columns)
        return Slot(
            self.margins[0] + column * self.cell[0] + self.bleed,
            self.margins[1] + (self.rows - 1 - row) * self.cell[1] + self.bleed,
        )

    def front(self, index: int) -> Slot:
        x, y = self.corner(index)[:2]
        return Slot(x + self.piece[0] - self.card[0], y)

    def back(self, index: int) -> Slot:
        x, y = self.corner(index)[:2]
        if self.options.backs == "fold" or self.options.one_per_page:
            return Slot(x, y)
        if (self.options.backs == "long-edge") != self.landscape:  # the sheet turns like a book
            return Slot(self.page[0] - x - self.card[0], y)
        return Slot(x, self.page[1] - y - self.card[1], upside_down=True)


def plan(options: Options) -> Grid:
    """The grid that holds the most cards, or a refusal."""
    width, height = card_size(options.size)
    paper = paper_size(options.paper)
    card = width * MM, height * MM
    cell = Grid(options, paper, card).cell
    if options.one_per_page:
        return Grid(options, cell, card)
    grids = [
        Grid(
            options, page, card, _fitting(page[0], across, cell[0]), _fitting(page[1], up, cell[1])
        )
        for page in (paper, (paper[1], paper[0]))
        for across, up in ((MARGIN, RULER_MARGIN), (RULER_MARGIN, MARGIN))
    ]
    grid = max(grids, key=lambda grid: grid.per_page)
    if not grid.per_page:
        raise BadOption(_why_it_does_not_fit(options, cell, paper), "size")
    _check_offset(grid)
    return grid


def _why_it_does_not_fit(
    options: Options, cell: tuple[float, float], paper: tuple[float, float]
) -> str:
    if options.backs == "fold":
        takes = _("Opened out, a fold-over card of this size takes %(card)s, with any bleed.")
    else:
        takes = _("A card of this size takes %(card)s, with any bleed.")
    advice = _(
        "That does not fit inside the margins of %(paper)s paper (%(sheet)s). "
        "Choose a smaller card or less bleed, or print one card a page."
    )
    card, sheet = (f"{width / MM:.0f} × {height / MM:.0f} mm" for width, height in (cell, paper))
    return f"{takes} {advice}" % {"card": card, "paper": options.paper.title(), "sheet": sheet}


def _fitting(length: float, margin: float, cell: float) -> int:
    return int((length - 2 * margin + 1e-6) / cell)


def _check_offset(grid: Grid) -> None:
    margins = grid.margins[::-1] if grid.turned else grid.margins
    for field, margin in zip(("offset_x", "offset_y"), margins, strict=True):
        offset = getattr(grid.options, field)
        if grid.options.duplex and abs(offset) * MM > margin:
            reason = _(
                "An offset of %(offset)g mm would push the backs off the paper: the margin on "
                "that side is %(margin).1f mm."
            )
            raise BadOption(reason % {"offset": offset, "margin": margin / MM}, field)
