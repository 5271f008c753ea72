from tests.access.routes.rules import ANYONE, NOBODY, Route, under

# The scene is a group's table, where none of these may be used. `test_no_signal.py` has the rest.
AT_A_PRIVATE_TABLE = [Route(f"POST {name}/", NOBODY) for name in ("dice", "looks", "tap", "note")]
ROUTES = [
    *under("/tables/$table/alone/", AT_A_PRIVATE_TABLE),
    Route("GET /service-worker.js", ANYONE),
]
