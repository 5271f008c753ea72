"""Printing for players on paper, and the tablet, whose heroes only a lent browser can play."""

from tests.access.routes.rules import GM, NOBODY, SEATS, Route, needing_a_token, under

PRINTS = [
    Route("GET changed.pdf", GM),
    Route("GET notes.pdf", GM),
    Route("GET random-tables.pdf", GM),
]
TABLET = [
    Route("GET tablet/", SEATS),
    # With a good PIN it would sign the scene's GM out: see sheets/play/test_tablet.py.
    Route("POST tablet/hand-over/", GM | {"gm": 422}, form={"pin": "12"}),
    Route("POST tablet/take-back/", SEATS, form={"pin": "1234"}),
    Route("GET tablet/$hero/", SEATS),
    Route("POST tablet/$hero/actions/roll/", NOBODY, form={"params": '{"expression": "d6"}'}),
    Route("GET tablet/$hero/outcome/", NOBODY),
    Route("GET tablet/$hero/portrait/", NOBODY),
]
ROUTES = [
    *under("/tables/$table/", PRINTS + TABLET),
    *needing_a_token(under("/api/v1/tables/$table/", [*PRINTS, Route("POST tablet", GM)])),
]
