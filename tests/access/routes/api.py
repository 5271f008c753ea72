from tests.access.routes.rules import (
    ANYONE,
    GM,
    GM_AND_OWNER,
    KNOWN_TO_GM,
    KNOWN_TO_GM_AND_OWNER,
    KNOWN_TO_OWNER,
    NOBODY,
    PLAYERS,
    SEATS,
    Route,
    accounts,
    between_nights,
    gms_own,
    needing_a_token,
    only,
    under,
    undone,
)
from tests.cast import character_file

OWN_DECK = {"deck": "own:$deck"}


def act(name, who, actor=None, **params):
    return Route(f"POST /actions/{name}", who, json={"actor": actor, "params": params})


OPEN = [
    Route("GET", NOBODY),
    Route("GET openapi.json", ANYONE),
    Route("POST join", ANYONE, json={"code": "$code", "name": "Newcomer"}),
    Route("POST join", accounts(401), json={"code": "$code", "name": "New", "as_account": True}),
]

SITE = [
    Route("GET rulesets", ANYONE),
    Route("GET rulesets/d20-basic/blank.pdf", ANYONE),
    Route("GET odds", ANYONE, query={"expression": "2d6"}),
    Route("GET tables", ANYONE),
    Route("POST tables", accounts(403), json={"name": "New", "ruleset": "d20-basic"}),
    Route("POST tables/import", accounts(403), file="table"),
    Route("POST characters", accounts(403), json=character_file("Newcomer")),
    Route("GET tables/$home", KNOWN_TO_OWNER),
    Route("POST tables/$home/characters/$homebody/bring", KNOWN_TO_OWNER, json={"table": "$table"}),
    Route("GET decks", ANYONE),
    Route("POST decks", accounts(403), query={"name": "New"}, file="deck"),
    Route("GET decks/export", gms_own(404), query=OWN_DECK),
    Route("GET decks/cards.pdf", gms_own(404), query=OWN_DECK),
    Route("GET decks/$deck", gms_own(403)),
    Route("PUT decks/$deck", gms_own(403), query={"version": "0"}, file="deck"),
    Route("DELETE decks/$deck", gms_own(403)),
    Route("GET decks/$deck/cards/0/picture", gms_own(403)),
    Route("PUT decks/$deck/cards/0/picture", gms_own(403), file="picture"),
    Route("DELETE decks/$deck/cards/0/picture", gms_own(403)),
]

TABLE = [
    Route("GET", SEATS),
    Route("PATCH", GM, json={"name": "Renamed"}),
    Route("DELETE", GM),
    Route("GET /export", GM),
    Route("GET /log", SEATS),
    Route("POST /join-code", GM),
    act("roll", PLAYERS, expression="d20"),
    act("damage", GM_AND_OWNER, "$hero", amount=1),
    act("damage", GM, "$foe", amount=1),
    act("damage", KNOWN_TO_GM, "$hidden", amount=1),
    act("edit", GM, "$hero", hp=1),
    act("mark", GM, "$foe", shown=True),
    act("end-fight", GM),
    Route("POST /undo", GM_AND_OWNER, json={}),
    Route("POST /redo", GM, json={}, given=undone),
    Route("POST /bots", GM | {"gm": 409}),  # a role-playing game has none
    Route("PATCH /seats/$player_seat", GM_AND_OWNER, json={"name": "Ana", "real_dice": True}),
    Route("PATCH /seats/$player_seat", GM, json={"role": "gm"}),
    Route("DELETE /seats/$player_seat", GM_AND_OWNER),
    Route("POST /seats/$guest_seat/token", only("gm", "guest")),
    Route("POST /applicants/$latecomer", GM, json={"accept": True}),
    Route("GET /archive", SEATS),
    Route("POST /characters", PLAYERS, json=character_file("Newcomer", {"level": 2}, notes="New")),
    Route("POST /characters", GM, json=character_file("Newcomer", npc=True)),
    Route("POST /characters", GM, json=character_file("Newcomer", hidden=True)),
    Route("GET /party", SEATS),
    Route("GET /party.pdf", SEATS),
    Route("GET /call", GM),
    Route("GET /calls", GM),
    Route("POST /whispers", PLAYERS | {"gm": 422}, json={"to": ["$gm_seat"], "text": "Psst"}),
    Route("POST /whispers", PLAYERS | {"guest": 422}, json={"to": ["$guest_seat"], "text": "Hm"}),
    Route("POST /tv", GM),
    Route("DELETE /tv", GM),
    Route("GET /nights", SEATS),
    Route("POST /nights", GM, json={"title": "Two"}, given=between_nights),
    Route("POST /nights/end", GM),
    Route("POST /nights/reopen", GM, given=between_nights),
    Route("GET /nights/1", SEATS),
    Route("PATCH /nights/1", GM, json={"title": "One"}),
    Route("GET /journal", SEATS),
    Route("GET /journal/export", SEATS),
    Route("POST /forecast", GM, json={"encounter": "$encounter", "runs": 5, "seed": 1}),
]

CHARACTERS = [
    Route("GET $hero", SEATS),
    Route("GET $foe", GM),
    Route("GET $hidden", KNOWN_TO_GM),
    Route("GET $hero/sheet.pdf", SEATS),
    Route("GET $foe/sheet.pdf", GM),
    Route("POST $retired/restore", KNOWN_TO_GM_AND_OWNER),
    Route("POST $hero/take-home", only("player")),
    Route("GET $hero/notes", SEATS),
    Route("GET $foe/notes", SEATS),
    Route("PUT $hero/notes/shared", GM_AND_OWNER, json={"text": "Tall", "version": 0}),
    Route("PUT $hero/notes/private", only("player"), json={"text": "Mine", "version": 1}),
    Route("PUT $foe/notes/shared", GM, json={"text": "Short", "version": 1}),
]

WITH_TOKEN = [
    *SITE,
    *under("tables/$table", TABLE),
    *under("tables/$table/characters/", CHARACTERS),
]
ROUTES = under("/api/v1/", [*OPEN, *needing_a_token(WITH_TOKEN)])
