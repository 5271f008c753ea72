from tests.access.routes.rules import ANYONE, GM, KNOWN_TO_GM, NOBODY, Route, needing_a_token


def deleted(scene):
    scene.gm.call("DELETE", "")


ROUTES = [
    Route("POST /tables/$table/invite/address/", GM | {"gm": 409}, form={"address": "192.0.2.7"}),
    Route("POST /deleted-tables/$table/restore/", NOBODY),
    Route("POST /deleted-tables/$table/delete/", NOBODY),
    Route("POST /deleted-tables/$table/restore/", KNOWN_TO_GM, given=deleted),
    Route("POST /deleted-tables/$table/delete/", KNOWN_TO_GM, given=deleted),
    *needing_a_token(
        [
            Route("GET /api/v1/deleted-tables", ANYONE, given=deleted),
            Route("POST /api/v1/deleted-tables/$table/restore", KNOWN_TO_GM, given=deleted),
            Route("DELETE /api/v1/deleted-tables/$table", KNOWN_TO_GM, given=deleted),
        ]
    ),
]
