from sheets.decks.services.card_jobs import Choices as CardChoices
from sheets.journal.services.journal import Search
from sheets.paper.views.choices import Choices as SheetChoices
from tests.access.routes.rules import (
    ANYONE,
    GM,
    GM_AND_OWNER,
    KNOWN_TO_GM,
    KNOWN_TO_GM_AND_OWNER,
    KNOWN_TO_OWNER,
    PLAYERS,
    SEATS,
    SIGN_IN,
    Route,
    accounts,
    between_nights,
    gms_own,
    only,
    under,
    undone,
)

SHEETS, CARDS = tuple(SheetChoices.model_fields), (*CardChoices.model_fields, "custom_size")
SEARCH = tuple(Search.model_fields)
INVITATION = ("Sunken Keep",)
OWN_DECK = {"deck": "own:$deck"}
CARD = {"title": "Zap", "text": "**It** zaps.", "place": "0", "seen": "$card"}


def act(name, who, actor="", params="{}"):
    return Route(f"POST actions/{name}/", who, form={"actor": actor, "params": params})


SITE = [
    Route("GET /", ANYONE),
    Route("GET /healthz", ANYONE),
    Route("GET /games.css", ANYONE),
    Route("GET /manifest.webmanifest", ANYONE),
    Route("GET /games/d20-basic/", ANYONE),
    Route("GET /join/", ANYONE),
    Route("GET /join/", ANYONE, query={"code": "$code"}, tells=INVITATION),
    Route("GET /join/$code/", ANYONE, tells=INVITATION),
    Route("POST /join/$code/", ANYONE, form={"name": "Newcomer"}),
    Route("GET /seat/$guest_key/", ANYONE),
    Route("GET /tv/$tv_key/", ANYONE),
    Route("POST /tables/new/", accounts(403), form={"ruleset": "d20-basic", "name": "New"}),
    Route("POST /tables/import/", accounts(403), file="table"),
    Route("POST /characters/new/", accounts(403), form={"ruleset": "d20-basic", "random": ""}),
    Route("POST /characters/import/", accounts(403), file="character"),
    Route("GET /tables/$home/", KNOWN_TO_OWNER),
]

TABLE = [
    Route("GET", SEATS),
    Route("GET settings/", SEATS),
    Route("GET log/", SEATS),
    Route("GET export/", GM),
    Route("GET party.pdf", SEATS, fields=SHEETS),
    Route("POST rename/", GM, form={"name": "Renamed"}),
    Route("POST delete/", GM),
    act("roll", PLAYERS, params='{"expression": "d20"}'),
    act("damage", GM_AND_OWNER, "$hero", '{"amount": 1}'),
    act("damage", GM, "$foe", '{"amount": 1}'),
    act("damage", KNOWN_TO_GM, "$hidden", '{"amount": 1}'),
    act("edit", GM, "$hero", '{"hp": 1}'),
    act("end-fight", GM),
    Route("POST undo/", GM_AND_OWNER),  # the latest action is the player's
    Route("POST redo/", GM, given=undone),
    Route("GET invite/", GM),
    Route("POST invite/", GM),
    Route("POST bots/", GM | {"gm": 409}),  # a role-playing game has none
    Route("POST seats/$player_seat/", GM_AND_OWNER, form={"name": "Ana", "real_dice": "on"}),
    Route("POST seats/$player_seat/", GM, form={"role": "gm"}),
    Route("POST seats/$player_seat/", GM, form={"host": "on"}),
    Route("POST seats/$player_seat/remove/", GM_AND_OWNER),
    Route("POST seats/$gm_seat/remove/", GM | {"gm": 409}),
    Route("POST seats/$guest_seat/link/", only("gm", "guest")),
    Route("POST characters/import/", PLAYERS, file="character"),
    Route("POST applicants/$latecomer/", GM, form={"accept": ""}),
    Route("GET journal/", SEATS, fields=SEARCH),
    Route("GET journal/", SEATS, query={"character": "$hidden"}),
    Route("GET journal/export/", SEATS, fields=SEARCH),
    Route("GET cards/", only(others=404)),  # this game has none
    Route("GET nights/", SEATS),
    Route("POST nights/start/", GM, form={"title": "Two"}, given=between_nights),
    Route("POST nights/end/", GM),
    Route("POST nights/reopen/", GM, given=between_nights),
    Route("POST nights/1/rename/", GM, form={"title": "One"}),
    Route("GET nights/1/recap/", SEATS),
    Route("GET odds/", SEATS, query={"expression": "2d6"}),
    Route("GET whispers/", SEATS),
    Route("POST whispers/", PLAYERS | {"gm": 422}, form={"to": "$gm_seat", "text": "Psst"}),
    Route("POST whispers/", PLAYERS | {"guest": 422}, form={"to": "$guest_seat", "text": "Psst"}),
    Route("GET tv/", SEATS),
    Route("GET tv/link/", GM),
    Route("POST tv/link/", GM),
    Route("DELETE tv/link/", GM),
    Route("POST forecast/", GM),
    Route("POST forecast/", GM, form={"encounter": "$encounter", "tune": "on"}),
]

CHARACTERS = [
    Route("GET $hero/", SEATS),
    Route("GET $foe/", SEATS),
    Route("GET $hidden/", KNOWN_TO_GM),
    Route("GET $retired/", KNOWN_TO_GM_AND_OWNER),
    Route("GET $homebody/", KNOWN_TO_OWNER),
    Route("GET $hero/export/", SEATS),
    Route("GET $foe/export/", GM),
    Route("GET $hero/sheet.pdf", SEATS, fields=SHEETS),
    Route("GET $foe/sheet.pdf", GM),
    Route("GET $hero/cards/", only(others=404)),  # this game has none
    Route("GET $hero/history/", SEATS),
    Route("POST $retired/restore/", KNOWN_TO_GM_AND_OWNER),
    Route("POST $homebody/bring/$table/", KNOWN_TO_OWNER),
    Route("POST $homebody/bring/$outsiders_table/", only(others=404)),
    Route("POST $hero/take-home/", only("player")),
    Route("GET $hero/notes/", SEATS),
    Route("GET $foe/notes/", SEATS),
    Route("POST $hero/notes/shared/", GM_AND_OWNER, form={"text": "Tall", "version": "0"}),
    Route("POST $hero/notes/private/", only("player"), form={"text": "Mine", "version": "0"}),
    Route("POST $foe/notes/shared/", GM, form={"text": "Short", "version": "0"}),
    Route("GET $hero/portrait/", SEATS),
    Route("GET $foe/portrait/", SEATS),
    Route("GET $hidden/portrait/", KNOWN_TO_GM),
    Route("POST $hero/portrait/save/", GM_AND_OWNER, file="picture"),
    Route("POST $hero/portrait/delete/", GM_AND_OWNER),
    Route("POST $foe/to-library/", GM),
]

PRINTING = [
    Route("GET", ANYONE, fields=SHEETS),
    Route("GET", SEATS, query={"table": "$table"}),
    Route("GET", SEATS, query={"character": "$hero"}),
    Route("GET preview/", ANYONE, query={"game": "d20-basic", "seed": "1"}, fields=SHEETS),
    Route("GET preview/", SEATS, query={"character": "$foe", "seed": "1"}),
    Route("GET sheets.pdf", ANYONE, query={"game": "d20-basic"}, fields=SHEETS),
    Route("GET sheets.pdf", SEATS, query={"table": "$table"}),
    Route("GET sheets.pdf", GM, query={"character": "$foe"}),
    Route("GET cards/", ANYONE),
    Route("GET cards/", gms_own(404), query=OWN_DECK, fields=CARDS),
    Route("GET cards/preview/", gms_own(404), query=OWN_DECK, fields=CARDS),
    Route("GET cards/cards.pdf", gms_own(404), query=OWN_DECK | {"backs": "fold"}, fields=CARDS),
    Route("GET cards/booklet.pdf", gms_own(404), query=OWN_DECK, fields=CARDS),
    Route("GET cards/calibration.pdf", ANYONE, query={"backs": "long-edge"}, fields=CARDS),
    Route("GET cards/deck.csv", ANYONE),
    Route("GET cards/deck.zip", gms_own(404), query=OWN_DECK),
    Route("GET cards/deck.json", gms_own(404), query=OWN_DECK),
]

DECKS = [
    Route("GET", accounts(SIGN_IN)),
    Route("POST new/", accounts(403), form={"name": "New"}),
    Route("POST new/", gms_own(403), form={"copy": "own:$deck"}),
    Route("POST import/", accounts(403), file="deck"),
    Route("POST preview/", accounts(403), form=CARD),
    Route("GET $deck/", gms_own(SIGN_IN)),
    Route("POST $deck/about/", gms_own(403), form={"name": "Renamed"}),
    Route("POST $deck/delete/", gms_own(403)),
    Route("POST $deck/picture/", gms_own(403), file="picture"),
    Route("POST $deck/cards/", gms_own(403), form=CARD),
    Route("POST $deck/cards/sort/", gms_own(403), form={"by": "title"}),
    Route("POST $deck/cards/0/move/", gms_own(403), form={"seen": "$card", "to": "1"}),
    Route("POST $deck/cards/0/delete/", gms_own(403), form={"seen": "$card"}),
]

ROUTES = [
    *SITE,
    *under("/tables/$table/", TABLE),
    *under("/characters/", CHARACTERS),
    *under("/print/", PRINTING),
    *under("/decks/", DECKS),
]
