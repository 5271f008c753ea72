"""A game's pages, printed with one table's settings."""

from tests.access.routes.rules import SEATS, Route, needing_a_token, under

ROUTES = [
    *under("/api/v1/", needing_a_token([Route("GET tables/$table/pages/blank.pdf", SEATS)])),
    Route("GET /print/sheets.pdf", SEATS, query={"table": "$table", "kind": "reference"}),
]
