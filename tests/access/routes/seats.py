from sheets.seats.models import Claim, Locker
from sheets.seats.services import seat_words
from tests.access.routes.rules import (
    ANYONE,
    SEATS,
    SIGN_IN,
    Route,
    accounts,
    needing_a_token,
    only,
    under,
)

CLAIM = "c" * 16
WORD = {"word": "marzipan"}
GUESTS = only("guest", "onlooker", others=409) | {"tv": 403}
BUT_THE_TV = SEATS | {"tv": 403}


def claimed(scene):
    Claim.objects.create(id=CLAIM, seat_id=scene.guest.seat, digest="0" * 64)
    scene.gm.call("PATCH", f"seats/{scene.gm.seat}", {"real_dice": False})  # to be read afresh


def locked(scene):
    for member in (scene.gm, scene.player, scene.guest, scene.onlooker):
        word = seat_words.hash_of(WORD["word"], member.seat)
        Locker.objects.create(seat_id=member.seat, word=word, keys="[]", notes="{}", whispers="{}")


PAGES = [
    Route("GET /join/$code/claim/", ANYONE),
    Route("POST /join/$code/claim/", ANYONE, form={"seat": "$guest_seat"}),
    Route("GET /seats/keep/", accounts(SIGN_IN)),
    Route("POST /seats/keep/", accounts(SIGN_IN), form={"seat": "nosuchseat"}),
    Route(f"POST /tables/$table/claims/{CLAIM}/", only("gm"), form={"confirm": "1"}, given=claimed),
    Route(f"POST /tables/$table/claims/{CLAIM}/", only("gm", "guest"), given=claimed),
    Route("POST /tables/$table/word/", GUESTS, form=WORD),
    Route("POST /tables/$table/unlock/", BUT_THE_TV, form=WORD, given=locked),
]

OPEN = [
    Route("GET join/$code", ANYONE),
    Route("POST join/$code/claims/$guest_seat", ANYONE),
]

WITH_TOKEN = [
    Route(
        "POST seats/keep", accounts(403) | {"gm": 409, "player": 409}, json={"token": "$guest_key"}
    ),
    Route("GET tables/$table/claims", SEATS, given=claimed),
    Route(f"POST tables/$table/claims/{CLAIM}", only("gm"), json={"confirm": True}, given=claimed),
    Route("PUT tables/$table/word", GUESTS, json=WORD),
    Route("POST tables/$table/unlock", BUT_THE_TV, json=WORD, given=locked),
]

ROUTES = PAGES + under("/api/v1/", OPEN + needing_a_token(WITH_TOKEN))
