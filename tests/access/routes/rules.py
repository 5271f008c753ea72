"""A route, a good request to it, and what each role gets."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tests.access.scene import ROLES, SEATED, STRANGERS

OK = "ok"
SIGN_IN = "sent to sign in"
WITH_ACCOUNT = ("gm", "player", "removed", "outsider")
WITHOUT_TOKEN = ("removed_guest", "anonymous")


def only(*roles, others=403):
    """Other seats may see it but not do it. Strangers may not know of it."""
    at_table = {role: OK if role in roles else others for role in SEATED}
    return at_table | dict.fromkeys(STRANGERS, 404)


def accounts(others):
    return {role: OK if role in WITH_ACCOUNT else others for role in ROLES}


def gms_own(no_account):
    """It belongs to the GM's account, and so is nothing to the table."""
    return accounts(no_account) | dict.fromkeys(WITH_ACCOUNT, 404) | {"gm": OK}


ANYONE = dict.fromkeys(ROLES, OK)
NOBODY = dict.fromkeys(ROLES, 404)
SEATS = only(*SEATED)
PLAYERS = only("gm", "player", "guest")
GM = only("gm")
GM_AND_OWNER = only("gm", "player")
KNOWN_TO_GM = only("gm", others=404)
KNOWN_TO_OWNER = only("player", others=404)
KNOWN_TO_GM_AND_OWNER = only("gm", "player", others=404)


@dataclass
class Route:
    line: str
    who: dict
    query: dict = field(default_factory=dict)
    form: dict = field(default_factory=dict)
    json: object = None
    file: str = ""  # one of the scene's files
    given: Callable | None = None  # changes the scene first
    fields: tuple = ()  # other names that the query may hold
    tells: tuple = ()  # secrets that it gives to anyone who may use it

    def __post_init__(self):
        self.method, _, self.path = self.line.partition(" ")
        self.is_api = self.path.startswith("/api/")

    def __str__(self):
        return f"{self.line} {self.query or ''}".strip()


def under(prefix, routes):
    return [replace(route, line=f"{route.method} {prefix}{route.path}") for route in routes]


def needing_a_token(routes):
    return [replace(one, who=one.who | dict.fromkeys(WITHOUT_TOKEN, 401)) for one in routes]


def undone(scene):
    assert scene.player.api("POST", "undo").status_code == 200


def between_nights(scene):
    assert scene.gm.api("POST", "nights/end").status_code == 200
