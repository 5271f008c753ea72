"""Tables on the real server, driven with the requests and sockets that a browser uses.

`costs.py` compares what an action costs at two such tables.
"""

import asyncio
import json
import statistics
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import httpx
from websockets.asyncio.client import ClientConnection, connect

from tests.server import Server


@contextmanager
def running_server(**environment: str) -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), GMTOOLS_SIGNUP="open", **environment) as server,
    ):
        yield server


def median_ms(seconds: list[float]) -> float:
    return 1000 * statistics.median(seconds)


def p95_ms(seconds: list[float]) -> float:
    return 1000 * statistics.quantiles(seconds, n=20)[-1]


def verdict(ratio: float, target: float) -> str:
    return f"{ratio:.2f}x (target {target}x: {'met' if ratio <= target else 'MISSED'})"


class Browser:
    """One kept-alive connection, written by hand so that the client adds next to no time."""

    def __init__(self, server: Server, cookies: dict[str, str]) -> None:
        self.server = server
        self.cookies = {"csrftoken": "b" * 32, **cookies}
        self.cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def request(self, path: str, form: dict[str, str] | None = None) -> float:
        """GET, or POST the form as htmx does. Returns the seconds that the round trip took."""
        if self._streams is None or self._streams[0].at_eof():
            self._streams = await asyncio.open_connection("127.0.0.1", self.server.port)
        reader, writer = self._streams
        body = urlencode(form or {})
        lines = [
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.server.port}",
            f"Origin: {self.server.url}",
            f"Cookie: {self.cookie}",
            f"X-CSRFToken: {self.cookies['csrftoken']}",
            "HX-Request: true",
            "Accept-Encoding: gzip",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        start = time.perf_counter()
        writer.write(("\r\n".join(lines) + "\r\n\r\n" + body).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        if length := head.partition("content-length: ")[2].split():
            await reader.readexactly(int(length[0]))
        seconds = time.perf_counter() - start
        if not head.startswith("http/1.1 2"):
            raise RuntimeError(f"{path} failed: {head}")
        return seconds

    def hang_up(self) -> None:
        """A connection belongs to one event loop. The next request opens another."""
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def act(self, table: str, name: str, actor: str | None = None, **params: Any) -> float:
        form = {"actor": actor or "", "params": json.dumps(params), "key": uuid.uuid4().hex}
        return await self.request(f"/tables/{table}/actions/{name}/", form)

    async def watch(self, table: str) -> ClientConnection:
        """Open the table's socket, and read its first, whole update."""
        socket = await connect(
            f"ws://127.0.0.1:{self.server.port}/tables/{table}/live/table",
            additional_headers={"Cookie": self.cookie, "Origin": self.server.url},
            proxy=None,
            max_size=None,
            max_queue=None,
            open_timeout=120,
            ping_interval=None,
        )
        await socket.send(json.dumps({"number": 1, "look": {}}))
        await socket.recv()
        return socket


class Account:
    def __init__(self, server: Server, name: str = "GM") -> None:
        self.server = server
        self.cookies = dict(server.signed_up(name).cookies)
        self.api: httpx.Client = server.http(server.run("token", name).strip())


class Table:
    """A GM and some guests, each with a random character, or with a copy of one at `like`."""

    def __init__(
        self, gm: Account, ruleset: str = "d20-basic", players: int = 5, like: "Table | None" = None
    ) -> None:
        files = like.character_files() if like else []
        self.api = gm.api
        made = self.api.post("tables", json={"name": "Benchmark", "ruleset": ruleset}).json()
        self.id: str = made["id"]
        self.gm = Browser(gm.server, gm.cookies)
        self.players: list[Browser] = []
        for number in range(players):
            joining = {"code": made["join_code"], "name": f"Player {number}"}
            token = self.api.post("join", json=joining).json()["token"]
            self.players.append(Browser(gm.server, {f"seat_{self.id}": token}))
            path, body = (
                ("characters", files[number]) if like else ("actions/random-character", None)
            )
            as_guest = {"Authorization": f"Bearer {token}"}
            self.api.post(
                f"tables/{self.id}/{path}", json=body, headers=as_guest
            ).raise_for_status()

    def do(self, name: str, actor: str | None = None, /, **params: Any) -> None:
        """An action by the GM, through the API, for setting things up."""
        body = {"actor": actor, "params": params}
        reply = self.api.post(f"tables/{self.id}/actions/{name}", json=body)
        if reply.is_error:
            raise RuntimeError(f"{name}: {reply.text}")

    def view(self) -> dict[str, Any]:
        return self.api.get(f"tables/{self.id}").json()

    def ids(self, *, npc: bool) -> list[str]:
        return [one["id"] for one in self.view()["characters"] if one["npc"] == npc]

    def character_files(self) -> list[dict[str, Any]]:
        paths = (f"tables/{self.id}/characters/{key}" for key in self.ids(npc=False))
        return [self.api.get(path).raise_for_status().json() for path in paths]

    async def watchers(self) -> list[ClientConnection]:
        return [await browser.watch(self.id) for browser in (self.gm, *self.players)]


async def hears_of_it(socket: ClientConnection) -> float:
    """When a new log entry reaches this viewer."""
    while '"log":' not in await socket.recv():
        pass
    return time.perf_counter()
