"""How a ruleset describes a printed page. It says what is there; the site measures and draws it.

One description serves every kind of print. A value of None is a space to write in, so a blank
sheet is the same page without a character. A value in `Changing` is left empty for pencil play.
In a fillable PDF every value is a form field. No text is read as markup::

    Page("Coin Quest", name, Look("#8a1c1c", "coins"), [
        Stats([Stat("Hit points", Changing(7), "heart", badge=9, badge_label="max")]),
        Columns([[Panel("Gear", [Listing([Column("Item")], [["Rope"]], grow=True)])],
                 [Panel("Notes", [Notes()])]]),
        Panel("Rules", [Rules([Rule("Checks", "Flip a coin.")])]),
    ])

Blocks stand one below another. Spare height goes to those that grow. A `Listing`, `Writing` or
`Notes` too long for its place runs on to a further page, so the design keeps to one.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

Motif = Literal["classic", "comic", "trail", "cards", "manuscript", "stone"]
"""A page's border, frames and headings: ribbons and cut corners; heavy ink and halftone dots; a
dashed path and signposts; round corners and pips; open rules and italics; a dungeon wall."""

Shape = Literal["box", "circle", "hexagon", "d20", "shield", "heart", "diamond", "burst", "banner"]


@dataclass(frozen=True)
class Look:
    accent: str = "#333333"
    """As `#rrggbb`. A pale one is darkened until it reads in greyscale."""
    emblem: str = "dices"
    """The name of a Lucide icon, as are all icons here."""
    motif: Motif = "classic"


@dataclass(frozen=True)
class Changing:
    """A value that changes in play, such as current HP, money or uses."""

    value: str | int | None


Value = str | int | Changing | None


@dataclass(frozen=True)
class Ticks:
    """Boxes to tick, as a cell of a `Listing`."""

    total: int = 1
    marked: int = 0
    changes: bool = True
    """Whether pencil play leaves them all empty."""


@dataclass(frozen=True)
class Stat:
    """One large number in a shape."""

    label: str
    value: Value = None
    shape: Shape = "box"
    _: KW_ONLY
    badge: Value = None
    """A second, small number at the shape's foot: a score below its modifier, or a maximum."""
    badge_label: str = ""
    """With this, the badge is drawn even while it is empty."""
    note: str = ""
    """Small print below: what it is for, or how it adds up."""


@dataclass(frozen=True)
class Stats:
    """Stats side by side, `per_row` of them (by default all) in a row."""

    stats: Sequence[Stat]
    per_row: int = 0
    size: float = 18
    """A shape's height in millimetres."""


@dataclass(frozen=True)
class Field:
    """A short value on a labelled line. `weight` is its share of the row's width."""

    label: str
    value: Value = None
    weight: float = 1


@dataclass(frozen=True)
class Fields:
    fields: Sequence[Field]


@dataclass(frozen=True)
class Track:
    """A row of boxes to tick in play, the first `marked` of them ticked. It wraps if long."""

    label: str
    total: int
    marked: int = 0
    shape: Shape = "box"
    captions: Sequence[str] = ()
    """Small print below each box, such as −1, −2, −3."""


@dataclass(frozen=True)
class Clocks:
    """Tracks side by side, each a circle cut into as many wedges as it has boxes."""

    clocks: Sequence[Track]


@dataclass(frozen=True)
class Column:
    label: str
    weight: float = 1
    align: Literal["start", "center", "right"] = "start"
    _: KW_ONLY
    bold: bool = False
    ticks: int = 0
    """How many boxes this column has in an empty row."""


@dataclass(frozen=True)
class Listing:
    """Rows that belong to a character or an encounter, with empty ones to add more.

    Pencil play leaves out a row whose words are all `Changing`.
    """

    columns: Sequence[Column]
    rows: Sequence[Sequence[Value | Ticks]] = ()
    min_rows: int = 3
    grow: bool = False


@dataclass(frozen=True)
class Chart:
    """Rows to look things up in: prices, targets, a random table. Nobody writes in it."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[str | int]]


@dataclass(frozen=True)
class Writing:
    """Free text on ruled lines: a description, a power, a log to keep."""

    text: Value = None
    min_lines: int = 3
    grow: bool = False


@dataclass(frozen=True)
class Notes:
    """Where the character's Markdown notes go. The site has them and fills them in."""

    min_lines: int = 3
    grow: bool = True


@dataclass(frozen=True)
class Conditions:
    """Where the character's conditions go. The site fills them in, except for pencil play."""

    min_lines: int = 2
    grow: bool = False


@dataclass(frozen=True)
class Rule:
    """A paragraph of small print, opened by its `term` in bold. The term may be empty."""

    term: str
    text: str


@dataclass(frozen=True)
class Rules:
    rules: Sequence[Rule]
    columns: int = 1
    size: float = 8
    """In points."""


@dataclass(frozen=True)
class Tile:
    """A small card on the page, such as a power. With no title it is a blank to write on."""

    title: str = ""
    text: str = ""
    icon: str = ""
    footer: str = ""
    tick: str = ""
    """The label of a box to tick, such as "Spent"."""
    ticked: bool = False


@dataclass(frozen=True)
class Tiles:
    tiles: Sequence[Tile]
    per_row: int = 3
    min_height: float = 28
    """In millimetres."""


@dataclass(frozen=True)
class MapGrid:
    """Squared paper, with squares of `cell` millimetres."""

    cell: float = 5
    min_rows: int = 10
    grow: bool = True


@dataclass(frozen=True)
class Panel:
    """A titled frame round other blocks."""

    title: str
    blocks: Sequence["Block"]
    icon: str = ""
    tag: str = ""
    """Small print beside the title, such as "House data"."""


@dataclass(frozen=True)
class Columns:
    """Stacks of blocks side by side, ending level. `weights` are their shares of the width."""

    stacks: Sequence[Sequence["Block"]]
    weights: Sequence[float] = ()


Block = (
    Stats
    | Fields
    | Track
    | Listing
    | Chart
    | Writing
    | Notes
    | Conditions
    | Rules
    | Clocks
    | Tiles
    | MapGrid
    | Panel
    | Columns
)


@dataclass(frozen=True)
class Page:
    game: str
    title: str | None
    """A character's name, or what the page is ("GM's reference"). None leaves a line for a name."""
    look: Look
    blocks: Sequence[Block]
    _: KW_ONLY
    fields: Sequence[Field] = ()
    """Below the title: level, calling. The site fills in an empty one labelled "Player"."""
    subtitle: str = ""
    credit: str = ""
    """In the footer: who made the game."""
