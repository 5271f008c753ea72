import json

from tests.access.routes.rules import GM, Route, needing_a_token, under

SMALL = {"places": 5, "theme": "crypt", "difficulty": "easy", "seed": 1}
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
    for one in scene.gm.view()["characters"].values():
        if not one["npc"]:
            scene.gm.do("edit", one["id"], npc=True)


def action(name, params, **more):
    return Route(f"POST actions/dungeon/{name}/", GM, form={"params": json.dumps(params)}, **more)


PAGES = [
    Route("GET dungeons/", GM),
    Route("POST dungeons/generate/", GM, form={key: str(one) for key, one in SMALL.items()}),
    Route("POST dungeons/ready/", GM),
    action("roll-again", {"id": "$adventure", "place": "1"}, given=a_generated_dungeon),
    action("set-out", {}, given=no_heroes),
    action("improvise", {"table": "names"}),
]
API = [
    Route("POST /generated-adventures", GM, json=SMALL),
    Route("POST /adventures/$adventure/places/1/roll-again", GM, given=a_generated_dungeon),
    Route("POST /ready-adventure", GM),
    Route("POST /set-out", GM, given=no_heroes),
    Route("POST /improvise", GM, json={"table": "names"}),
]
ROUTES = [
    *under("/tables/$table/", PAGES),
    *needing_a_token(under("/api/v1/tables/$table", API)),
]
