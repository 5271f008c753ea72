"""A table whose every action takes one hit point, so that lost and half-made writes show."""

import json
import uuid
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.cast import character_file

FULL = 5000


class Ledger:
    def __init__(self, server):
        self.server = server
        self.token = server.token
        self.api = server.http(self.token)
        made = self.api.post("tables", json={"name": "Ledger", "ruleset": "d20-basic"}).json()
        self.id, self.code, self.path = made["id"], made["join_code"], f"tables/{made['id']}"
        troll = character_file("Troll", {"fixed": {"max_hp": FULL}})
        self.troll = self.api.post(f"{self.path}/characters", json=troll).json()["id"]
        self.guest = self.api.post("join", json={"code": self.code, "name": "Ana"}).json()["token"]
        self._entries_before = self._entries()

    def hit(self, api=None, key=None):
        return (api or self.api).post(
            f"{self.path}/actions/damage",
            json={"actor": self.troll, "params": {"amount": 1}},
            headers={"Idempotency-Key": key or uuid.uuid4().hex},
        )

    def hits(self):
        """How many have landed. The sheet and the log must agree on it."""
        view = self.api.get(self.path).raise_for_status().json()
        lost = FULL - view["characters"][0]["derived"]["hp"]
        assert self._entries() - self._entries_before == lost
        return lost

    def _entries(self):
        total, paging = 0, {"limit": 200}
        while True:
            page = self.api.get(f"{self.path}/log", params=paging).json()
            total += len(page["entries"])
            if page["next"] is None:
                return total
            paging["before"] = page["next"]

    @contextmanager
    def watched(self, url=None, **options):
        """A guest's socket on the site at `url`, past its first update."""
        url = url or self.server.url
        with connect(
            f"{url.replace('http', 'ws', 1)}/{self.path}/live/table",
            additional_headers={"Cookie": f"seat_{self.id}={self.guest}"},
            proxy=None,
            open_timeout=60,
            **{"origin": url, **options},
        ) as socket:
            socket.send('{"number": 1, "look": {}}')
            socket.recv(60)
            yield socket


def next_entries(socket):
    """The log entries in the next update that has any."""
    while "log" not in (update := json.loads(socket.recv(30))):
        pass
    return update["log"]
