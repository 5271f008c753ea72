from tests.access.routes.rules import GM, SEATS, Route, between_nights, needing_a_token, under

SECRETS = {"Qzdoomclock": {"gm"}}


def furnish(scene):
    scene.gm.do("add-clock", name="Qzdoomclock", size=2, secret=True, wandering={})


def next_night(scene):
    between_nights(scene)
    scene.gm.call("POST", "nights")


ROLL = {"clock": "Qzdoomclock"}
PAGES = [
    Route("POST actions/wandering/roll/", GM, form={"params": '{"clock": "Qzdoomclock"}'}),
    Route("POST actions/night/exploration-turn/", GM),
    Route("GET nights/1/write/", GM),
    Route("POST nights/1/write/", GM, form={"written": "We lived."}),
    Route("POST nights/play-on/", GM, given=next_night),
]
API = [
    Route("GET /wandering-tables", GM),
    Route("POST /wandering-roll", GM, json=ROLL),
    Route("GET /last-time", SEATS, given=next_night),
    Route("DELETE /last-time", GM, given=next_night),
]
ROUTES = [*under("/tables/$table/", PAGES), *needing_a_token(under("/api/v1/tables/$table", API))]
