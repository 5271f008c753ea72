"""Characters on the move, and what a page asks after a lost reply."""

from tests.access.routes.rules import KNOWN_TO_OWNER, SEATS, Route, needing_a_token

ROUTES = [
    Route("GET /tables/$table/outcome/", SEATS, query={"key": "1-2-3"}),
    Route("GET /tables/$table/characters/kept/", SEATS),
    Route("POST /characters/$latecomer/withdraw/", KNOWN_TO_OWNER),
    *needing_a_token(
        [Route("POST /api/v1/tables/$home/characters/$latecomer/withdraw", KNOWN_TO_OWNER)]
    ),
]
