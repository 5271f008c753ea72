"""The same people for every test of the site, each with a browser and an API token."""

import json
from functools import cache

from django.contrib.auth import get_user_model
from django.test.client import Client, ClientHandler

from rulesets.engine.registry import get_ruleset
from sheets.core import tables, tokens
from sheets.core.access import GUEST_COOKIE
from sheets.seats.services import joining

BRAKKA = {
    "scores": {"str": 14, "dex": 13, "con": 12, "int": 9, "wis": 10, "cha": 8},
    "level": 3,
    "items": [
        {"kind": "heavy-armor", "equipped": True},
        {"kind": "shield", "equipped": True},
        {"kind": "light-weapon", "equipped": True},
        {"kind": "potion", "quantity": 2},
    ],
}


def character_file(name, data=None, ruleset="d20-basic", **more):
    stamp = {"format": "gmtools-character", "version": 1, "ruleset": ruleset}
    return {**stamp, "name": name, "data": data or {}, **more}


_handler = cache(ClientHandler)


def new_client(*, enforce_csrf_checks=False, **options):
    """Clients share their middleware, which lists every static file when it is made."""
    client = Client(**options)
    client.handler = _handler(enforce_csrf_checks)
    return client


class Member:
    def __init__(self, name, table=None, *, account=True):
        self.name, self.table, self.seat = name, table, None
        self.browser = new_client()
        self.user = self.token = None
        if account:
            self.user = get_user_model().objects.create_user(name)
            self.browser.force_login(self.user, "django.contrib.auth.backends.ModelBackend")
            self.token = tokens.issue_for_user(self.user.pk)

    def join(self, code, **how):
        seat, key = joining.join(code, self.name, user_id=self.user and self.user.pk, **how)
        self.seat, self.table = seat.id, seat.table_id
        if key:
            self.token = self.browser.cookies[GUEST_COOKIE + self.table] = key
        return self

    def api(self, method, path, body=None, **headers):
        """`path` is under this member's table, unless it starts with a slash."""
        path = path if path.startswith("/") else f"/tables/{self.table}/{path}".rstrip("/")
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        content = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
        return new_client().generic(
            method, f"/api/v1{path}", content, "application/json", headers=headers
        )

    def call(self, method, path, body=None, **headers):
        """The JSON of an API request that has to succeed."""
        reply = self.api(method, path, body, **headers)
        assert reply.status_code == 200, reply.content
        return reply.json()

    def view(self):
        return self.api("GET", "").json()

    def sees(self, character_id):
        return next((one for one in self.view()["characters"] if one["id"] == character_id), None)

    def log(self):
        """The text of each event that they can read, oldest first."""
        entries = self.api("GET", "log?limit=200").json()["entries"]
        return [event["text"] for entry in reversed(entries) for event in entry["events"]]

    def add(self, name, data=None, **more):
        file = character_file(name, data, self.view()["ruleset"], **more)
        reply = self.api("POST", "characters", file)
        assert reply.status_code == 200, reply.content
        return reply.json()["id"]

    def attempt(self, action, actor=None, /, *, dice=None, expect=None, **params):
        body = {"actor": actor, "params": params, "dice": dice, "expect": expect}
        return self.api("POST", f"actions/{action}", body)

    def do(self, action, actor=None, /, **more):
        reply = self.attempt(action, actor, **more)
        assert reply.status_code == 200, reply.content
        return reply.json()["events"]


class Cast:
    """`player` has an account and `guest` has none. `anonymous` has no seat and no account."""

    def __init__(self, ruleset="d20-basic", prefix=""):
        self.gm = Member(f"{prefix}GM")
        seat = tables.create(self.gm.user.pk, get_ruleset(ruleset), "The Sunken Keep")
        self.table = self.gm.table = seat.table_id
        self.gm.seat, self.code = seat.id, seat.table.join_code
        self.player = Member(f"{prefix}Player").join(self.code)
        self.guest = Member(f"{prefix}Guest", account=False).join(self.code)
        self.onlooker = Member(f"{prefix}Onlooker", account=False).join(self.code, onlooker=True)
        self.outsider = Member(f"{prefix}Outsider", self.table)
        self.anonymous = Member("Anonymous", self.table, account=False)
