"""One process under load, on loopback: busy tables against a lone one, and idle viewers' memory.

It reads /proc, so it needs Linux. Name `busy` or `idle` to run only that half.
"""

import argparse
import asyncio
import os
import random
import resource
import sys
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection

from benchmarks.games import d20_basic
from benchmarks.tables import (
    Account,
    Browser,
    Table,
    hears_of_it,
    median_ms,
    p95_ms,
    running_server,
    verdict,
)
from tests.postgres import database_url
from tests.server import Server

VIEWERS_A_TABLE = 6
SECONDS_BETWEEN_ACTIONS = 5
ROUNDS, LONE_ACTIONS, BUSY_SECONDS = 3, 60, 20
TARGET_RATIO, TARGET_KB = 3, 60


class Usage(NamedTuple):
    kb: float
    threads: int
    cpu_seconds: float


def usage(server: Server) -> Usage:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return Usage(
        kb=int(fields[21]) * resource.getpagesize() / 1000,
        threads=int(fields[17]),
        cpu_seconds=(int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"),
    )


class Fight:
    """Five against eight. Each attacks in turn, from their own browser, and ends the turn."""

    def __init__(self, account: Account) -> None:
        self.table = Table(account, d20_basic.RULESET)
        d20_basic.set_up(self.table)
        self._moves = self._in_turn(self.table.view())
        self.sockets: list[ClientConnection] = []

    def _in_turn(self, view: dict[str, Any]) -> Iterator[tuple[Browser, str, str | None, Any]]:
        seats = [seat["id"] for seat in view["seats"][1:]]
        browsers = dict(zip(seats, self.table.players, strict=True))
        characters = {one["id"]: one for one in view["characters"]}
        for number, key in enumerate(cycle(view["fight"]["order"])):
            active = characters[key]
            browser = browsers.get(active["owner"], self.table.gm)
            targets = [one["id"] for one in characters.values() if one["npc"] != active["npc"]]
            yield browser, "attack", key, {"target": targets[number % len(targets)], "modifier": 0}
            yield self.table.gm, "next-turn", None, {}

    async def act(self) -> float:
        """The seconds from sending an action until the last viewer has it."""
        browser, name, actor, params = next(self._moves)
        hearing = asyncio.gather(*map(hears_of_it, self.sockets))
        start = time.perf_counter()
        await browser.act(self.table.id, name, actor, **params)
        return max(await asyncio.wait_for(hearing, 120)) - start


async def _alone(fight: Fight) -> list[float]:
    times = []
    for _ in range(LONE_ACTIONS):
        await asyncio.sleep(0.2)  # long enough for the server to fall idle
        times.append(await fight.act())
    return times


async def _among_others(fight: Fight, chance: random.Random) -> list[float]:
    """One action at a random moment of every five seconds, so that tables collide as they would."""
    start, times = time.perf_counter(), []
    for period in range(BUSY_SECONDS // SECONDS_BETWEEN_ACTIONS):
        due = start + (period + chance.random()) * SECONDS_BETWEEN_ACTIONS
        await asyncio.sleep(due - time.perf_counter())
        times.append(await fight.act())
    return times


async def _busy(server: Server, fights: list[Fight]) -> None:
    chance, lone, busy, cpu_seconds = random.Random(7), [], [], 0.0
    for fight in fights:
        fight.sockets = await fight.table.watchers()
        await fight.act()
    for number in range(ROUNDS):  # in turns, so that a busy moment on the machine hits both alike
        lone += await _alone(fights[number % len(fights)])
        before = usage(server)
        for times in await asyncio.gather(*(_among_others(fight, chance) for fight in fights)):
            busy += times
        cpu_seconds += usage(server).cpu_seconds - before.cpu_seconds
    await asyncio.gather(*(socket.close() for fight in fights for socket in fight.sockets))

    print(f"from an action to the last of {VIEWERS_A_TABLE} viewers")
    for name, times in (("a lone table", lone), (f"{len(fights)} tables", busy)):
        print(
            f"  {name}: median {median_ms(times):.1f} ms,"
            f" 95th percentile {p95_ms(times):.1f} ms, of {len(times):,} actions"
        )
    print(f"  = {verdict(p95_ms(busy) / p95_ms(lone), TARGET_RATIO)}")
    print(
        f"  the server took {1000 * cpu_seconds / len(busy):.1f} ms of CPU an action,"
        f" so this load needs {cpu_seconds / (ROUNDS * BUSY_SECONDS):.0%} of a core"
    )


async def _idle(server: Server, tables: list[Table]) -> None:
    warm_up = await tables.pop().watchers()
    before = usage(server)
    sockets = [socket for table in tables for socket in await table.watchers()]
    after = usage(server)
    for socket in sockets:
        await socket.send("ping")
    answered = [await socket.recv() for socket in sockets].count("{}")
    await asyncio.gather(*(socket.close() for socket in warm_up + sockets))

    each = (after.kb - before.kb) / len(sockets)
    met = "met" if each <= TARGET_KB and answered == len(sockets) else "MISSED"
    print(f"{len(sockets):,} idle viewers at {len(tables)} tables, of whom {answered:,} answer")
    print(f"  {each:.0f} KB each, their tables' caches included (target {TARGET_KB} KB: {met})")
    print(f"  memory {before.kb / 1000:.0f} MB before and {after.kb / 1000:.0f} MB after")
    print(f"  threads {before.threads} before and {after.threads} after")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", nargs="?", choices=["busy", "idle"])
    parser.add_argument("--tables", type=int, default=100, help="how many are busy")
    parser.add_argument("--viewers", type=int, default=3000, help="how many are idle")
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    asked = parser.parse_args()
    if sys.platform != "linux":
        print("Skipped: this benchmark needs Linux.")
        return
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, ceiling))

    with running_server(DATABASE_URL=database_url(asked.database)) as server:
        account = Account(server)
        if asked.half != "idle":
            asyncio.run(_busy(server, [Fight(account) for _ in range(asked.tables)]))
        if asked.half != "busy":
            tables = [Table(account) for _ in range(asked.viewers // VIEWERS_A_TABLE + 1)]
            server.stop()  # a new process has no freed memory to hide the viewers in
            server.start()
            asyncio.run(_idle(server, tables))


if __name__ == "__main__":
    main()
