"""The GM's preparation, on pages and in the API."""

import json

from tests.access.routes.rules import (
    ANYONE,
    GM,
    GM_AND_OWNER,
    KNOWN_TO_GM,
    KNOWN_TO_GM_AND_OWNER,
    SEATS,
    Route,
    accounts,
    gms_own,
    needing_a_token,
    under,
)
from tests.cast import character_file

WORDS = {"name": "New", "text": "Rain\nSun"}
FOES = {"foes": "2 goblins"}
QUICK_FOE = {"name": "Ogre", "stats": {"hp": 9, "defense": 9, "attack": 1}}
KINDS = {
    "encounters": "$encounter",
    "random-tables": "$random_table",
    "handouts": "$unshown",
    "gm-notes": "$note",
}


def act(name, **params):
    return Route(f"POST actions/prepared/{name}/", GM, form={"params": json.dumps(params)})


PREPARING = [
    Route("GET", GM),
    *(Route(f"POST {kind}/", GM, form=WORDS) for kind in KINDS),
    *(Route(f"POST {kind}/{item}/", GM, form=WORDS) for kind, item in KINDS.items()),
    *(Route(f"POST {kind}/{item}/delete/", GM) for kind, item in KINDS.items()),
    *(Route(f"GET {kind}/{item}/card/", GM) for kind, item in KINDS.items()),
    Route("GET encounters/$encounter/read/", GM),
    Route("POST encounters/$encounter/foes/", GM, form=FOES),
    Route("POST encounters/$encounter/counts/", GM, form={"count-0": "2"}),
    Route("POST encounters/$encounter/tuned/", GM, form={"counts": "2"}),
    Route("POST encounters/$encounter/start/", GM),
    Route("GET encounters/$encounter/encounter.pdf", GM),
    Route("POST random-tables/$random_table/roll/", GM),
    Route("POST random-table-preview/", GM, form=WORDS),
    Route("POST handouts/$unshown/", GM, form=WORDS, file="picture"),
    Route("POST handouts/$unshown/show/", GM, form={"to": "chosen", "seats[]": "$guest_seat"}),
    Route("GET handouts/$unshown/read/", GM),
    Route("POST library/", GM, file="character"),
    Route("POST library/", GM, form={"params": json.dumps(QUICK_FOE)}),
    Route("GET library/buttons/", GM),
    Route("GET library/$library_foe/", GM),
    Route("POST library/$library_foe/", GM, form={"params": json.dumps({"notes": "Slow"})}),
    Route("GET library/$library_foe/portrait/", GM),
    Route("POST library/$library_foe/delete/", GM),
]

PLAYING = [
    act("add-foes", foe="$library_foe"),
    act("start-encounter", id="$encounter"),
    act("roll", id="$random_table"),
    act("show-handout", id="$unshown", to="chosen", seats=["$guest_seat"]),
    Route("GET handouts/$handout/text/", KNOWN_TO_GM_AND_OWNER),
    Route("GET handouts/$unshown/text/", KNOWN_TO_GM),
    Route("GET handouts/$handout/picture/", KNOWN_TO_GM_AND_OWNER),
    Route("GET handouts/$unshown/picture/", KNOWN_TO_GM),
]

API_AT_TABLE = [
    *(Route(f"GET {kind}", SEATS if kind == "handouts" else GM) for kind in KINDS),
    *(Route(f"GET {k}/{one}", KNOWN_TO_GM if k == "handouts" else GM) for k, one in KINDS.items()),
    *(Route(f"POST {kind}", GM, json=WORDS) for kind in KINDS),
    *(Route(f"PUT {kind}/{item}", GM, json=WORDS) for kind, item in KINDS.items()),
    *(Route(f"DELETE {kind}/{item}", GM) for kind, item in KINDS.items()),
    Route("GET prepared", GM),
    Route("POST encounters", GM, json=WORDS | FOES),
    Route("POST encounters", GM, json=WORDS | {"foes": [{"file": character_file("Ogre")}]}),
    Route("POST encounters/$encounter/start", GM, json={"fight": True}),
    Route("GET encounters/$encounter/encounter.pdf", GM),
    Route("POST random-tables/$random_table/roll", GM, json={"secret": True}),
    Route("GET handouts/$handout", KNOWN_TO_GM_AND_OWNER),
    Route("POST handouts/$unshown/show", GM, json={"seats": ["$guest_seat"]}),
    Route("GET handouts/$handout/picture", KNOWN_TO_GM_AND_OWNER),
    Route("GET handouts/$unshown/picture", KNOWN_TO_GM),
    Route("PUT handouts/$handout/picture", GM, file="picture"),
    Route("DELETE handouts/$handout/picture", GM),
    Route("POST foes", GM, json={"foe": "$library_foe", "count": 2}),
    Route("POST characters/$foe/to-library", GM),
    Route("GET characters/$hero/portrait", SEATS),
    Route("PUT characters/$hero/portrait", GM_AND_OWNER, file="picture"),
    Route("DELETE characters/$hero/portrait", GM_AND_OWNER),
]

API = [
    *under("tables/$table/", API_AT_TABLE),
    Route("GET foes", accounts(403)),
    Route("POST foes", accounts(403), json=character_file("Ogre")),
    Route("GET foes/$library_foe", gms_own(403)),
    Route("PUT foes/$library_foe", gms_own(403), json=character_file("Ogre")),
    Route("PATCH foes/$library_foe", gms_own(403), json={"stats": {"hp": 9}}),
    Route("GET foes/$library_foe/portrait", gms_own(403)),
    Route("PUT foes/$library_foe/portrait", gms_own(403), file="picture"),
    Route("DELETE foes/$library_foe/portrait", gms_own(403)),
    Route("DELETE foes/$library_foe", gms_own(403)),
    Route("GET rulesets/d20-basic/foes", ANYONE),
    Route("POST foes/quick", accounts(403), json=QUICK_FOE | {"ruleset": "d20-basic"}),
]

ROUTES = [
    *under("/tables/$table/prepare/", PREPARING),
    *under("/tables/$table/", PLAYING),
    Route("GET /foes/$library_foe/export/", gms_own(403)),
    *under("/api/v1/", needing_a_token(API)),
]
