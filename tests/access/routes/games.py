from rulesets.engine.game_files import starter
from sheets.games.services import shelf
from tests.access.routes.rules import (
    ANYONE,
    GM,
    Route,
    accounts,
    gms_own,
    needing_a_token,
    under,
)


def furnish(scene):
    version = shelf.publish(shelf.create(scene.gm.user.pk, starter("blank")))
    scene.names |= {"own_game": version.game_id, "own_ruleset": version.source_id}
    scene.files["game"] = b'name = "Mousers"\n'


OWN = gms_own(403)
PAGES = [
    Route("GET ", ANYONE),
    Route("POST ", accounts(403), form={"starter": "blank"}),
    Route("POST import/", accounts(403), file="game"),
    Route("GET $own_game/", OWN, fields=("part", "open")),
    Route("POST $own_game/edit/", OWN, form={"params": '{"op": "look"}'}),
    Route("GET $own_game/preview/", OWN, fields=("show", "seed")),
    Route("GET $own_game/blank.pdf", OWN, fields=("paper",)),
    Route("POST $own_game/play/", OWN),
    Route("GET $own_game/file/", OWN),
    Route("POST $own_game/delete/", OWN),
]
API = [
    Route("POST rulesets", accounts(403), file="game"),
    Route("PUT rulesets/$own_ruleset", OWN, file="game"),
    Route("DELETE rulesets/$own_ruleset", OWN),
    Route("GET rulesets/$own_ruleset/versions", OWN),
    Route("GET rulesets/$own_ruleset/file", OWN),
    Route("GET tables/$table/version", GM),
    Route("POST tables/$table/version", GM, json={"ruleset": "d20-basic"}),
]
ROUTES = [
    *under("/own-games/", PAGES),
    Route("GET /tables/$table/version/", GM),
    Route("POST /tables/$table/version/", GM, form={"ruleset": "d20-basic"}),
    *needing_a_token(under("/api/v1/", API)),
]
