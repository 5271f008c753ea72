"""From the rows of a spreadsheet to cards, and back."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from rulesets.engine.cards import Card
from sheets.decks import fields
from sheets.decks.limits import DeckError, check_card_count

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
    for name, others in COLUMNS.items():
        if key := next((key for key in (_key(name), *others) if key in keys), None):
            found[name] = keys.index(key)
    return found


def find_header(rows: Sequence[Row]) -> int | None:
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        if {"title", "text"} <= columns_in(row).keys():
            return index
    return None


def cards_from_rows(rows: Sequence[Row], notes: list[str]) -> list[Card]:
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
    if body and _is_total(body[-1][1], columns):
        notes.append(_("Row %(row)d looks like a total and was left out.") % {"row": body.pop()[0]})
    cards, errors = [], []
    for number, row in body:
        try:
            if any(cell.strip() for cell in row[len(header) :]):
                raise DeckError(_("it has more cells than the header; put quotes round its text"))
            cards.append(fields.make_card(_values(row, columns)))
        except DeckError as error:
            errors.append(in_row(number, error))
    if errors:
        if more := len(errors[_ERRORS_SHOWN:]):
            errors[_ERRORS_SHOWN:] = [_("%(count)d more like this.") % {"count": more}]
        raise DeckError(" ".join(errors))
    return _one_spelling(_one_spelling(cards, "group"), "kind")


def in_row(number: int, fault: object) -> str:
    return _("Row %(row)d: %(fault)s.") % {"row": number, "fault": fault}


def _one_spelling(cards: list[Card], field: str) -> list[Card]:
    """“Rogue” and “rogue” are one group, spelled as most of its cards have it."""
    spellings: dict[str, str] = {}
    for value, _cards in Counter(getattr(card, field) for card in cards).most_common():
        spellings.setdefault(value.casefold(), value)
    return [
        card.model_copy(update={field: spellings[getattr(card, field).casefold()]})
        for card in cards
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


def _values(row: Row, columns: dict[str, int]) -> dict[str, str]:
    return {name: row[index] for name, index in columns.items() if index < len(row)}


def _is_comment(row: Row) -> bool:
    return len(row) == 1 and row[0].startswith(("# ", "```"))


def _is_total(row: Row, columns: dict[str, int]) -> bool:
    filled = [_key(cell) for cell in row if cell.strip()]
    labelled = filled[0] in ("total", "totals", "sum") and "count" in columns
    return labelled and len(filled) > 1 and all(cell.isdigit() for cell in filled[1:])


def rows_from_cards(cards: Iterable[Card]) -> list[list[str | int]]:
    rows: list[list[str | int]] = [list(COLUMNS)]
    for card in cards:
        values = card.model_dump() | {"stats": fields.stats_as_text(card)}
        rows.append([values[name] for name in COLUMNS])
    return rows
