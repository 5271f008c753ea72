"""One process under load, on loopback: busy tables against a lone one, and idle viewers' memory.

It reads /proc, so it needs Linux. Name `busy` or `idle` to run only that half.
"""

import argparse
import asyncio
import random
import resource
import sys
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.costs import cpu_seconds
from benchmarks.fights import Fight
from benchmarks.tables import Account, Table, median_ms, p95_ms, running_server, verdict
from tests.postgres import database_url
from tests.server import Server

VIEWERS_A_TABLE = 6
SECONDS_BETWEEN_ACTIONS = 5
ROUNDS, LONE_ACTIONS, BUSY_SECONDS = 2, 52, 10
TARGET_RATIO, TARGET_KB, AIM = 3, 60, 200


class Usage(NamedTuple):
    kb: float
    threads: int


def usage(server: Server) -> Usage:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return Usage(
        kb=int(fields[21]) * resource.getpagesize() / 1000,
        threads=int(fields[17]),
    )


async def _alone(fight: Fight) -> list[float]:
    times = []
    for _ in range(LONE_ACTIONS):
        await asyncio.sleep(0.1)  # long enough for the server to fall idle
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


async def _busy(server: Server, fights: list[Fight], counts: list[int]) -> None:
    chance, lone = random.Random(7), []
    busy: dict[int, list[float]] = {count: [] for count in counts}
    cpu = dict.fromkeys(counts, 0.0)
    for fight in fights:
        fight.sockets = await fight.table.watchers()
        await fight.act()
    for number in range(ROUNDS):  # in turns, so that a busy moment on the machine hits all alike
        lone += await _alone(fights[number % len(fights)])
        for count in counts:
            before = cpu_seconds(server)
            for times in await asyncio.gather(*(_among_others(f, chance) for f in fights[:count])):
                busy[count] += times
            cpu[count] += cpu_seconds(server) - before
    await asyncio.gather(*(socket.close() for fight in fights for socket in fight.sockets))

    print(f"from an action to the last of {VIEWERS_A_TABLE} viewers")
    print(f"  a lone table: {_waits(lone)}")
    for count, times in busy.items():
        print(f"  {count} tables: {_waits(times)}")
        print(f"    = {verdict(p95_ms(times) / p95_ms(lone), TARGET_RATIO)}")
        each, share = 1000 * cpu[count] / len(times), cpu[count] / (ROUNDS * BUSY_SECONDS)
        print(f"    {each:.1f} ms of CPU an action, and {share:.0%} of a core")
    held = [count for count in counts if p95_ms(busy[count]) <= TARGET_RATIO * p95_ms(lone)]
    print(f"of these, one process holds {max(held, default='none')} (the aim is {AIM})")


def _waits(times: list[float]) -> str:
    median, p95 = median_ms(times), p95_ms(times)
    return f"median {median:.1f} ms, 95th percentile {p95:.1f} ms, of {len(times):,} actions"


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
    parser.add_argument(
        "--tables", type=int, nargs="+", default=[100, AIM], help="how many are busy"
    )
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
            fights = [Fight(Table(account)) for _ in range(max(asked.tables))]
            asyncio.run(_busy(server, fights, asked.tables))
        if asked.half != "busy":
            tables = [Table(account) for _ in range(asked.viewers // VIEWERS_A_TABLE + 1)]
            server.stop()  # a new process has no freed memory to hide the viewers in
            server.start()
            asyncio.run(_idle(server, tables))


if __name__ == "__main__":
    main()
