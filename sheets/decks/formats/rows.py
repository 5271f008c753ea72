"""From the rows of a spreadsheet to cards, and back."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import Any

from django.utils.translation import gettext as _

from rulesets.engine.cards import MAX_TEXT, Card, Deck
from sheets.decks.formats import fields
from sheets.decks.formats.cells import Cell
from sheets.decks.formats.document import make_deck
from sheets.decks.formats.emphasis import Run, as_fields, from_stars, to_stars
from sheets.decks.formats.limits import MAX_STARS, DeckError, DeckTooLarge, check_card_count

Row = Sequence[str]

# Each column, and what else people call it.
COLUMNS = {
    "title": ("name", "cardname", "cardtitle", "card"),
    "text": ("description", "cardtext", "rules", "effect", "body"),
    "group": ("profession", "class"),
    "kind": ("type",),
    "count": ("copies", "quantity", "qty"),
    "icon": (),
    "color": ("colour",),
    "gm_note": ("gmnotes",),
    "when": (),
    "after": (),
    "stats": (),
    "footnote": (),
}
# These describe the whole deck, in whichever row they are filled in.
DECK_COLUMNS = {
    "deck_name": "name",
    "deck_description": "description",
    "back_title": "back_title",
    "back_icon": "back_icon",
}
_KNOWN = COLUMNS | dict.fromkeys((*DECK_COLUMNS, *fields.ART), ())
_SPREADSHEET_ERROR = re.compile(
    r"#(NAME\?|N/A|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)|Err:5\d\d"
)
HEADER_WITHIN = 50
_ERRORS_SHOWN = 5


class NoHeader(DeckError):
    def __init__(self, rows: Iterable[Row]) -> None:
        best: dict[str, int] = max(map(columns_in, rows), key=len, default={})
        if best.keys() & {"title", "text"}:
            missing = "text" if "text" not in best else "title"
            fault = _("There is no “%(name)s” column.") % {"name": missing}
        else:
            fault = _("There is no “title” or “text” column.")
        advice = _("A deck needs a header row that names the columns title and text.")
        super().__init__(f"{fault} {advice}")


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading[:100]).casefold())


def columns_in(row: Row) -> dict[str, int]:
    keys = [_key(cell) for cell in row]
    found = {}
    for name, others in _KNOWN.items():
        if key := next((key for key in (_key(name), *others) if key in keys), None):
            found[name] = keys.index(key)
    return found


def find_header(rows: Sequence[Row]) -> int | None:
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        if {"title", "text"} <= columns_in(row).keys():
            return index
    return None


def deck_from_rows(rows: Sequence[Row], name: str, notes: list[str]) -> Deck:
    """Rows are numbered as a spreadsheet shows them. One bad row refuses the whole deck."""
    start = find_header(rows)
    if start is None:
        raise NoHeader(rows[:HEADER_WITHIN])
    header = rows[start]
    columns = columns_in(header)
    _check_header(header, columns, notes)
    body = [
        (number, row)
        for number, row in enumerate(rows[start + 1 :], start + 2)
        if any(map(fields.label, row)) and row != header and not _is_comment(row)
    ]
    check_card_count(len(body))
    _check_stars(row for _number, row in body)
    if body and _is_total(body[-1][1], columns):
        notes.append(_("Row %(row)d looks like a total and was left out.") % {"row": body.pop()[0]})
    cards, errors = [], []
    about: dict[str, str] = {}
    for number, row in body:
        try:
            if any(cell.strip() for cell in row[len(header) :]):
                raise DeckError(_("it has more cells than the header; put quotes round its text"))
            values = _values(row, number, columns)
            _take_deck_values(values, about)
            cards.append(_card(values))
        except DeckError as error:
            errors.append(in_row(number, error))
    if errors:
        if more := len(errors[_ERRORS_SHOWN:]):
            errors[_ERRORS_SHOWN:] = [_("%(count)d more like this.") % {"count": more}]
        raise DeckError(" ".join(errors))
    return make_deck(about, name, _one_spelling(_one_spelling(cards, "group"), "kind"))


def in_row(number: int, fault: object) -> str:
    return _("Row %(row)d: %(fault)s.") % {"row": number, "fault": fault}


def _one_spelling(cards: list[Card], field: str) -> list[Card]:
    """“Rogue” and “rogue” are one group, spelled as most of its cards have it."""

    def folded(value: str) -> str:
        return unicodedata.normalize("NFKC", value).casefold().removesuffix(".")

    uses = Counter(getattr(card, field) for card in cards)
    spellings: dict[str, str] = {}
    for value in sorted(uses, key=lambda one: (-uses[one], one.isupper(), len(one.encode()))):
        spellings.setdefault(folded(value), value)
    return [
        card.model_copy(update={field: spellings[folded(getattr(card, field))]}) for card in cards
    ]


def _check_header(header: Row, columns: dict[str, int], notes: list[str]) -> None:
    used = {_key(header[index]) for index in columns.values()}
    others = [cell for at, cell in enumerate(header) if _key(cell) and at not in columns.values()]
    if twice := [cell for cell in others if _key(cell) in used]:
        name = fields.quoted(twice[0])
        raise DeckError(_("Two columns are called %(name)s. Rename one.") % {"name": name})
    if others:
        names = ", ".join(map(fields.quoted, others))
        notes.append(_("These columns were not used: %(names)s.") % {"names": names})


def _check_stars(rows: Iterable[Row]) -> None:
    if sum(cell.count("*") + cell.count("\\\\") for row in rows for cell in row) > MAX_STARS:
        reason = _("The file has more than the limit of %(limit)s stars (*). Split the deck.")
        raise DeckTooLarge(reason % {"limit": f"{MAX_STARS:,}"})


def _values(row: Row, number: int, columns: dict[str, int]) -> dict[str, str]:
    values = {name: row[index] for name, index in columns.items() if index < len(row)}
    for name, cell in values.items():
        if isinstance(cell, Cell) and cell.uncalculated:
            fault = _("cell %(cell)s has a formula with no result; open the file and save it again")
        elif _SPREADSHEET_ERROR.fullmatch(cell.strip()):
            fault = _(
                "cell %(cell)s shows the error %(error)s; if its text starts with =, + or -, "
                "type an apostrophe first"
            )
        else:
            continue
        first, second = divmod(columns[name], 26)
        letters = ascii_uppercase[first - 1 : first] + ascii_uppercase[second]
        raise DeckError(fault % {"cell": f"{letters}{number}", "error": cell.strip()})
    return values


def _take_deck_values(values: dict[str, str], about: dict[str, str]) -> None:
    for column, field in DECK_COLUMNS.items():
        value = fields.label(values.pop(column, ""))
        if value and about.setdefault(field, value) != value:
            fault = _("its “%(column)s” differs from an earlier row’s, and a deck has only one")
            raise DeckError(fault % {"column": column})


def _card(values: dict[str, Any]) -> Card:
    text, count = values.get("text", ""), values.get("count")
    if len(text) > 3 * MAX_TEXT:  # leaves room for stars
        raise fields.too_long("text", MAX_TEXT)
    runs = [
        Run(run.text, run.bold or font.bold, run.italic or font.italic)
        for font in getattr(text, "runs", ()) or [Run(text)]
        for run in from_stars(font.text)
    ]
    return fields.make_card(
        values | as_fields(runs) | {"count": getattr(count, "number", "") or count}
    )


def _is_comment(row: Row) -> bool:
    return len(row) == 1 and row[0].startswith(("# ", "```"))


def _is_total(row: Row, columns: dict[str, int]) -> bool:
    filled = [_key(cell) for cell in row if cell.strip()]
    labelled = filled[0] in ("total", "totals", "sum") and "count" in columns
    return labelled and len(filled) > 1 and all(cell.isdigit() for cell in filled[1:])


def rows_from_deck(deck: Deck) -> list[list[str | int]]:
    art = [name for name in fields.ART if any(getattr(card, name) for card in deck.cards)]
    rows: list[list[str | int]] = [[*COLUMNS, *DECK_COLUMNS, *art]]
    about = [getattr(deck, field) for field in DECK_COLUMNS.values()]
    for card in deck.cards:
        values = card.model_dump() | {"text": to_stars(card), "stats": fields.stats_as_text(card)}
        rows.append([*(values[name] for name in COLUMNS), *about, *(values[name] for name in art)])
        about = [""] * len(about)
    return rows
