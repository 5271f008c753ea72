import json

from tests.access.routes.rules import GM, Route, needing_a_token, only, under

SMALL = {"places": 5, "theme": "crypt", "difficulty": "easy", "seed": 1}
A_PLAYER = only("player", "guest")
GENERATED = """# Barrow

Made by gmtools from seed 1 (crypt, 5 places, easy).

## 1. Porch
Dust.

## 2. Nave
More dust.
"""


def a_generated_dungeon(scene):
    scene.gm.call("PUT", f"adventures/{scene.names['adventure']}", {"name": "B", "text": GENERATED})


def no_heroes(scene):
    for one in scene.gm.view()["characters"]:
        if not one["npc"]:
            scene.gm.do("archive", one["id"])


def free_heroes(scene):
    no_heroes(scene)
    scene.gm.call("POST", "set-out")
    scene.names["free"] = next(one["id"] for one in scene.gm.view()["characters"] if not one["npc"])


def action(name, params, who=GM, **more):
    return Route(f"POST actions/dungeon/{name}/", who, form={"params": json.dumps(params)}, **more)


PAGES = [
    Route("GET dungeons/", GM),
    Route("POST dungeons/generate/", GM, form={key: str(one) for key, one in SMALL.items()}),
    Route("POST dungeons/ready/", GM),
    action("roll-again", {"id": "$adventure", "place": "1"}, given=a_generated_dungeon),
    action("set-out", {}, given=no_heroes),
    action("take-hero", {"hero": "$free"}, A_PLAYER, given=free_heroes),
    action("improvise", {"table": "names"}),
]
API = [
    Route("POST /generated-adventures", GM, json=SMALL),
    Route("POST /adventures/$adventure/places/1/roll-again", GM, given=a_generated_dungeon),
    Route("POST /ready-adventure", GM),
    Route("POST /set-out", GM, given=no_heroes),
    Route("POST /take-hero", A_PLAYER, json={"hero": "$free"}, given=free_heroes),
    Route("POST /improvise", GM, json={"table": "names"}),
]
ROUTES = [
    *under("/tables/$table/", PAGES),
    *needing_a_token(under("/api/v1/tables/$table", API)),
]
