"""Each RPG's commonest action against /healthz, with six viewers; a long log; the page's weight.

A game takes part by having a module in benchmarks/games/. Name modules to run only those.
"""

import asyncio
import pkgutil
import re
import sqlite3
import sys
import time
from contextlib import closing, suppress
from importlib import import_module
from types import ModuleType

from websockets.asyncio.client import ClientConnection

from benchmarks import games
from benchmarks.tables import Account, Table, hears_of_it, median_ms, running_server, verdict
from tests.server import Server

WARM_UP, SAMPLES = 15, 150
LONG_LOG = 100_000


class Trial:
    def __init__(self, account: Account, game: ModuleType) -> None:
        self.game, self.table = game, Table(account, game.RULESET)
        game.set_up(self.table)
        seats = [seat["id"] for seat in self.table.view()["seats"][1:]]
        browsers = dict(zip(seats, self.table.players, strict=True))
        self.senders = {c["id"]: browsers.get(c["owner"]) for c in self.table.view()["characters"]}
        self.sockets: list[ClientConnection] = []
        self.times: dict[str, list[float]] = {"healthz": [], "action": [], "viewers": []}

    async def sample(self, number: int) -> None:
        self.sockets = self.sockets or await self.table.watchers()
        self.name, actor, params = self.game.next_action(self.table, number)
        await asyncio.gather(*map(_drain, self.sockets))
        sender = self.senders.get(actor) or self.table.gm
        healthz = await sender.request("/healthz")
        await asyncio.sleep(0.02)
        hearing = asyncio.gather(*map(hears_of_it, self.sockets))
        start = time.perf_counter()
        action = await sender.act(self.table.id, self.name, actor, **params)
        viewers = max(await asyncio.wait_for(hearing, 30)) - start
        if number >= WARM_UP:
            for name, seconds in (("healthz", healthz), ("action", action), ("viewers", viewers)):
                self.times[name].append(seconds)

    def median(self, name: str) -> float:
        return median_ms(self.times[name])


async def _drain(socket: ClientConnection) -> None:
    with suppress(TimeoutError):
        while True:
            await asyncio.wait_for(socket.recv(), 0.06)


async def _run(*trials: Trial) -> None:
    """Samples take turns, so that a busy moment on the machine hits each trial alike."""
    for number in range(WARM_UP + SAMPLES):
        for trial in trials:
            await trial.sample(number)
    for trial in trials:
        await asyncio.gather(*(socket.close() for socket in trial.sockets))


def _commonest_action(account: Account, game: ModuleType) -> None:
    trial = Trial(account, game)
    asyncio.run(_run(trial))
    healthz, action, viewers = map(trial.median, ("healthz", "action", "viewers"))
    print(f"{game.RULESET}: /healthz {healthz:.1f} ms")
    print(f"  {trial.name} round trip {action:.1f} ms = {verdict(action / healthz, 5)}")
    print(f"  to the last of six viewers {viewers:.1f} ms = {verdict(viewers / healthz, 10)}")


def _long_log(server: Server, account: Account, game: ModuleType) -> None:
    new, old = Trial(account, game), Trial(account, game)
    with closing(sqlite3.connect(server.data_dir / "gmtools.sqlite3")) as database, database:
        database.row_factory = sqlite3.Row
        query = "SELECT * FROM sheets_entry WHERE table_id = ? ORDER BY id DESC LIMIT 1"
        row = dict(database.execute(query, [old.table.id]).fetchone()) | {"id": None, "images": ""}
        database.executemany(
            f"INSERT INTO sheets_entry VALUES ({', '.join(f':{name}' for name in row)})",
            (row | {"key": f"old{n}", "request_key": f"old{n}"} for n in range(LONG_LOG)),
        )
    asyncio.run(_run(new, old))
    before, after = new.median("action"), old.median("action")
    print(f"attack on a new table {before:.1f} ms, after {LONG_LOG:,} entries {after:.1f} ms")
    print(f"  = {verdict(after / before, 1.2)}")


def _page_weight(server: Server, account: Account, game: ModuleType) -> None:
    table = Trial(account, game).table
    client = server.http()
    client.cookies.update(account.cookies)
    waiting, sizes = [client.base_url.join(f"/tables/{table.id}/")], {}
    while waiting:
        if (url := waiting.pop()) not in sizes:
            reply = client.get(url).raise_for_status()
            sizes[url] = reply.num_bytes_downloaded
            loads = r'(?:<link[^>]* href=| src=|^import .*?)"([^"]+)"'
            waiting += [url.join(found) for found in re.findall(loads, reply.text, re.MULTILINE)]
    foreign = [url for url in sizes if url.host != client.base_url.host]
    total = sum(sizes.values()) / 1000
    print(f"table page: {total:.0f} KB compressed in {len(sizes)} files, fonts aside")
    print(
        f"  target 150 KB: {'met' if total <= 150 else 'MISSED'}; from other hosts: {len(foreign)}"
    )


def main() -> None:
    names = sys.argv[1:] or [module.name for module in pkgutil.iter_modules(games.__path__)]
    with running_server() as server:
        account = Account(server)
        for name in names:
            _commonest_action(account, import_module(f"benchmarks.games.{name}"))
        if not sys.argv[1:]:
            d20_basic = import_module("benchmarks.games.d20_basic")
            _long_log(server, account, d20_basic)
            _page_weight(server, account, d20_basic)


if __name__ == "__main__":
    main()
