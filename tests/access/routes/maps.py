import json

from tests.access.routes.rules import GM, SEATS, Route, needing_a_token, under
from tests.maps import stripes

UNKNOWN_TO_PLAYERS = ["mapped"]
API_IDS = {"map_id": "$map", "address": "$piece"}
DAB = {"id": "$map", "points": [[20, 20]], "radius": 9}
BOX = {"id": "$map", "points": [[0, 0], [30, 30]]}
ALL = {"id": "$map", "what": "*"}
SPOT = {"id": "$map", "x": 12, "y": 12}


def furnish(scene):
    scene.files["map"] = stripes(90, 30)
    mapped = scene.gm.call("POST", "adventures?name=cave.png", scene.files["map"])["id"]
    (map_id,) = scene.gm.call("GET", f"adventures/{mapped}/maps")
    scene.names |= {"mapped": mapped, "map": map_id}
    dab = DAB | {"id": map_id, "points": [[15, 15]]}
    scene.gm.call("POST", "map/brush", dab)
    url = scene.player.call("GET", "map")["pictures"][0]["url"]
    scene.names["piece"] = url.rpartition("/")[2]


def action(name, params, who=GM):
    return Route(f"POST actions/map/{name}/", who, form={"params": json.dumps(params)})


PAGES = [
    Route("GET adventures/$mapped/maps/", GM),
    Route("POST adventures/$mapped/maps/", GM, file="map", form={"keyed": "on"}),
    Route("POST maps/$map/name/", GM, form={"name": "Cellar"}),
    Route("POST maps/$map/delete/", GM),
    Route("GET maps/$map/picture/", GM),
    Route("GET maps/$map/print/", GM),
    Route("GET maps/$map/cut-ahead/", GM),
    Route("GET maps/$map/pieces/$piece/", SEATS),
    action("uncover", ALL),
    action("brush", DAB),
    action("show", {"id": "$map", "shown": False}),
    action("outline", BOX),
    action("point", SPOT, SEATS),
]
API = [
    Route("GET /map", SEATS),
    Route("GET /maps/$map", SEATS),
    Route("DELETE /maps/$map", GM),
    Route("GET /maps/$map/picture", GM),
    Route("GET /maps/$map/pieces/$piece", SEATS),
    Route("GET /adventures/$mapped/maps", GM),
    Route("POST /adventures/$mapped/maps", GM, file="map", fields=("name", "with_text")),
    Route("POST /map/uncover", GM, json=ALL),
    Route("POST /map/brush", GM, json=DAB),
    Route("POST /map/show", GM, json={"id": "$map", "shown": False}),
    Route("POST /map/outline", GM, json=BOX),
    Route("POST /map/name", GM, json={"id": "$map", "name": "Cellar"}),
    Route("POST /map/point", SEATS, json=SPOT),
]
ROUTES = [*under("/tables/$table/", PAGES), *needing_a_token(under("/api/v1/tables/$table", API))]
