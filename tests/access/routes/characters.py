"""Characters on the move, and what a page asks after a lost reply."""

from tests.access.routes.rules import SEATS, Route

ROUTES = [
    Route("GET /tables/$table/outcome/", SEATS, query={"key": "1-2-3"}),
]
