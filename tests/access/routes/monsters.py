"""Other games' stat blocks."""

import json

from tests.access.routes.rules import GM, Route, needing_a_token, under
from tests.cast import character_file
from tests.stat_blocks import GHOUL

ONE = {"foe": character_file("Bog imp")}
MANY = {"foes": [ONE]}


def furnish(scene):
    scene.files["stat_blocks"] = GHOUL.encode()


PAGES = [
    Route("POST", GM, form={"text": GHOUL}),
    Route("POST editor/", GM, form={"params": json.dumps(ONE)}),
    Route("POST to-library/", GM, form={"params": json.dumps(MANY)}),
    Route("POST to-table/", GM, form={"params": json.dumps(ONE)}),
]
API = [
    Route("POST", GM, file="stat_blocks"),
    Route("POST /to-library", GM, json=MANY),
    Route("POST /to-table", GM, json=ONE),
    Route("GET /match", GM, query={"name": "giant rats"}),
]
ROUTES = [
    *under("/tables/$table/stat-blocks/", PAGES),
    *under("/api/v1/tables/$table/stat-blocks", needing_a_token(API)),
]
