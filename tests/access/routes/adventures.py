import json

from tests.access.routes.rules import (
    GM,
    KNOWN_TO_GM,
    SEATS,
    Route,
    accounts,
    gms_own,
    needing_a_token,
    under,
)
from tests.access.scene import picture

SECRETS = {"Qzcryptword": {"gm"}}
UNKNOWN_TO_PLAYERS = ["adventure", "adventure_picture", "kept_adventure"]
API_IDS = {"adventure_id": "$adventure", "kept_id": "$kept_adventure"}
TEXT = """# Qzcryptword

## 1. Porch
> Rain drips.

Qzcryptword. The floor gives way for 1d6 damage. A door leads to 2.

## 2. Nave
Ghoul: AC 6 [13], HD 2* (9hp), Att 1 × bite (1d3), THAC0 18 [+1], ML 9

## Wandering monsters (d2)
1. Qzcryptword
2. Qzcryptword again
"""
RESULTS = [{"range": [1, 1], "text": "Fog"}, {"range": [2, 2], "text": "Hail"}]


def furnish(scene):
    scene.files["adventure"] = TEXT.encode()
    scene.files["foundry"] = json.dumps(
        {"name": "Sky", "formula": "1d2", "results": RESULTS}
    ).encode()
    made = scene.gm.call("POST", "adventures?name=crypt.md", TEXT.encode())
    read = scene.gm.call("POST", f"adventures/{made['id']}/places/1/pictures", picture())
    porch, nave = read["places"]
    scene.names |= {
        "adventure": read["id"],
        "adventure_picture": next(iter(read["pictures"].values())),
        "kept_adventure": scene.gm.call("POST", f"adventures/{read['id']}/to-library")["id"],
        "passage": porch["read_aloud"][0]["id"],
        "fall": porch["buttons"][0]["id"],
        "ghoul": nave["buttons"][0]["id"],
    }


def a_fall(scene):
    scene.gm.call("POST", "exploration/press", scene.filled(FALL))


def a_drawn_row(scene):
    scene.gm.do(
        "add-clock",
        name="Noise",
        size=2,
        wandering={"table": f"{scene.names['adventure']}-wandering"},
    )
    scene.gm.call("POST", "wandering-roll", {"clock": "Noise", "certain": True})


def action(name, params, **more):
    return Route(f"POST actions/adventure/{name}/", GM, form={"params": json.dumps(params)}, **more)


FALL = {"id": "$adventure", "button": "$fall"}
PASSAGE = {"id": "$adventure", "what": "$passage"}
CRICKETS = {"name": "cave crickets", "like": "Wolf"}
ONE = "adventures/$adventure"
PAGES = [
    Route("POST adventures/", GM, form={"text": TEXT, "name": "Crypt"}),
    Route("GET adventures/search/", GM, query={"q": "floor"}),
    Route("GET adventures/library/", GM),
    Route("POST adventures/library/$kept_adventure/copy/", GM),
    Route("POST adventures/library/$kept_adventure/delete/", GM),
    Route("GET adventures/pictures/$adventure_picture/", KNOWN_TO_GM),
    Route("GET adventures/odds/", GM, query={"id": "$adventure", "key": "1"}),
    Route("GET adventures/question/", GM, query={**FALL, "foe": "imp"}, fields=("field", "peace")),
    Route(f"GET {ONE}/", GM),
    Route(f"GET {ONE}/text/", GM),
    Route(f"POST {ONE}/text/", GM, form={"name": "Crypt", "text": TEXT}),
    Route(f"GET {ONE}/section/", GM, query={"key": "1"}, fields=("write",)),
    Route(f"POST {ONE}/section/", GM, query={"key": "1"}, form={"text": "Dust."}),
    Route(f"GET {ONE}/foe/", GM, query={"button": "$ghoul"}),
    Route(f"POST {ONE}/foe/", GM, query={"button": "$ghoul"}, form={"params": "{}"}),
    Route(f"POST {ONE}/keep/", GM, form={"replace": "yes"}),
    Route(f"GET {ONE}/adventure.zip", GM),
    Route(f"GET {ONE}/booklet.pdf", GM, fields=("paper",)),
    action("enter", {"id": "$adventure", "place": "1"}),
    action("tick", PASSAGE),
    action("show", PASSAGE),
    action("press", FALL),
    action("describe", FALL | CRICKETS),
    action("hurt", {}, given=a_fall),
    action("put-away", {"what": "hazard"}, given=a_fall),
]
API = [
    Route("GET /adventures", GM),
    Route("POST /adventures", GM, query={"name": "crypt.md"}, file="adventure"),
    Route(f"GET /{ONE}", GM),
    Route(f"PUT /{ONE}", GM, json={"name": "Crypt", "text": TEXT}),
    Route(f"DELETE /{ONE}", GM),
    Route(f"GET /{ONE}/zip", GM),
    Route(f"GET /{ONE}/booklet", GM, fields=("paper",)),
    Route(f"POST /{ONE}/to-library", GM, query={"replace": "true"}),
    Route(f"PUT /{ONE}/places/1", GM, json={"text": "Dust."}),
    Route(f"POST /{ONE}/places/1/pictures", GM, file="picture"),
    Route(f"POST /{ONE}/places/1/mark", GM, json={"words": "floor", "kind": "loot"}),
    Route(f"POST /{ONE}/places/1/unmark", GM, json={"id": "$fall"}),
    Route(f"POST /{ONE}/places/1/enter", GM, fields=("unnamed",)),
    Route(f"GET /{ONE}/places/1/odds", GM),
    Route(f"PUT /{ONE}/buttons/$ghoul/foe", GM, json={}, fields=("replace",)),
    Route("GET /adventure-pictures/$adventure_picture", KNOWN_TO_GM),
    Route("POST /library-adventures/$kept_adventure", GM),
    Route("POST /random-tables/import", GM, file="foundry"),
    Route("POST /named-foes", GM, json=CRICKETS),
    Route("GET /search", GM, query={"q": "floor"}),
    Route("GET /exploration", SEATS),
    Route("GET /exploration/drawn", GM, given=a_drawn_row),
    Route("POST /exploration/press", GM, json=FALL),
    Route("POST /exploration/hurt", GM, json={}, given=a_fall),
    Route("POST /exploration/tick", GM, json=PASSAGE),
    Route("POST /exploration/show", GM, json=PASSAGE),
    Route("POST /exploration/put-away", GM, json={"what": "shown"}),
]
OWN = [
    Route("GET /api/v1/adventures", accounts(403)),
    Route("DELETE /api/v1/adventures/$kept_adventure", gms_own(403)),
]
ROUTES = [
    *under("/tables/$table/", PAGES),
    *needing_a_token([*under("/api/v1/tables/$table", API), *OWN]),
]
