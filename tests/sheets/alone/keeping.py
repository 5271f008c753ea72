"""Somebody with a character at no group's table."""

import json
import re
from itertools import count

from sheets.core import log, state, tables
from sheets.core.models import Entry
from tests.cast import Member
from tests.every_rpg import ruleset_for

# Level 1, Strength 14 (+2), with a d6 weapon.
WREN = {
    "scores": {"str": 14, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": 10},
    "items": [{"kind": "light-weapon", "equipped": True}],
}
BUTTON = re.compile(
    r'<button type="button"[^>]*? data-act="([^"]+)" data-actor="([^"]+)"'
    r'(?: data-params="([^"]*)")?([^>]*)>'
)
_keys = count()


class Keeper(Member):
    def __init__(self, game="d20-basic", data=None, **typed_in):
        super().__init__("Ana")
        seat = tables.home_seat(self.user.pk, ruleset_for(self, game))
        self.table, self.seat = seat.table_id, seat.id
        if data:
            self.add("Wren", data)
        elif typed_in:
            self.do("type-in-character", name="Wren", **typed_in)
        else:
            self.do("random-character", name="Wren")
        [self.hero] = self.game.characters

    @property
    def game(self):
        return state.load(self.table).snapshot.game

    @property
    def data(self):
        return self.game.characters[self.hero].data

    def page(self):
        return self.browser.get(f"/characters/{self.hero}/").text

    def post(self, what, **params):
        address = f"/tables/{self.table}/alone/{what}/"
        return self.browser.post(address, {"params": json.dumps(params)})

    def throws(self, action, **params):
        button = {"action": action, "actor": self.hero, "params": params}
        return self.post("dice", buttons=[button]).json()["throws"][0]

    def tap(self, action, params=None, key=None, **more):
        """The clash, if there is one."""
        tap = {"action": action, "actor": self.hero, "params": params or {}, **more}
        return self.post("tap", key=key or str(next(_keys)), **tap).json()["clash"]

    def told(self):
        """Every event, oldest first."""
        entries = Entry.objects.filter(table_id=self.table).order_by("id")
        return [event for entry in entries for event in log.load_events(entry.events)]
