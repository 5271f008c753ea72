from tests.access.routes.rules import (
    GM,
    GM_AND_OWNER,
    KNOWN_TO_GM,
    KNOWN_TO_GM_AND_OWNER,
    PLAYERS,
    SEATS,
    Route,
    needing_a_token,
    under,
)

SECRETS = {"Qzunsold": {"gm"}, "Qzproposed": {"gm", "player"}}


def furnish(scene):
    ware = {"thing": {"name": "Lamp", "price": 0}, "on_sale": True}
    wish = {"thing": {"name": "Qzproposed"}}
    scene.names |= {
        "ware": scene.gm.call("POST", "compendium", ware)["id"],
        "unsold": scene.gm.call("POST", "compendium", {"thing": {"name": "Qzunsold"}})["id"],
        "proposal": scene.player.call("POST", "compendium/proposals", wish)["id"],
    }
    scene.files["things"] = b"name,price\nRope,1\n"
    scene.gm.do("give-thing", scene.names["hero"], thing={"name": "Whistle"})


NEW = {"thing": {"name": "Horn"}}
PAGES = [
    Route("GET ", SEATS, fields=("search",)),
    Route("GET form/", PLAYERS, fields=("holder", "thing", "entry", "proposal")),
    Route("GET form/", GM, query={"entry": "$unsold"}),
    Route("POST form/", PLAYERS, form={"name": "Horn"}),
    Route("POST preview/", SEATS, form={"name": "Horn"}),
    Route("GET shop/", GM_AND_OWNER, query={"holder": "$hero"}, fields=("search",)),
    Route("POST file/", GM, file="things"),
    Route("GET file.csv", GM),
    Route("POST packs/spells-and-wonders/", GM),
    Route("GET cards.pdf", SEATS, fields=("thing", "paper")),
    Route("GET things/$unsold/give/", GM),
    Route("POST things/$unsold/give/", GM, form={"to": "stash"}, tells=("Qzunsold",)),
    Route("POST things/$ware/buy/", GM_AND_OWNER, form={"buyer": "$hero"}),
    Route("POST things/$ware/sale/", GM),
    Route("POST things/$unsold/delete/", GM),
    Route("POST proposals/$proposal/decline/", KNOWN_TO_GM_AND_OWNER),
]
API = [
    Route("GET ", SEATS, fields=("search",)),
    Route("POST ", GM, json=NEW),
    Route("POST /preview", SEATS, json=NEW),
    Route("GET /things/$unsold", KNOWN_TO_GM),
    Route("PUT /things/$unsold", GM, json=NEW),
    Route("DELETE /things/$unsold", GM),
    Route("POST /things/$ware/give", GM, json={"to": "$hero"}),
    Route("POST /things/$ware/buy", GM_AND_OWNER, json={"buyer": "$hero"}),
    Route("GET /proposals", SEATS),
    Route("POST /proposals", PLAYERS, json=NEW),
    Route("POST /proposals/$proposal/accept", GM, json={}),
    Route("DELETE /proposals/$proposal", KNOWN_TO_GM_AND_OWNER),
    Route("GET /packs", SEATS),
    Route("POST /packs/spells-and-wonders", GM),
    Route("POST /file", GM, file="things", fields=("replace",)),
    Route("GET /file.json", GM),
    Route("GET /cards.pdf", SEATS, fields=("thing", "paper")),
]
ROUTES = [
    *under("/tables/$table/compendium/", PAGES),
    Route("GET /characters/$hero/things.pdf", SEATS, fields=("thing", "paper")),
    *needing_a_token(under("/api/v1/tables/$table/compendium", API)),
    *needing_a_token([Route("GET /api/v1/tables/$table/characters/$hero/things.pdf", SEATS)]),
]
