"""What an action costs the server, with every seat's page open. It needs Linux.

To compare one action at two tables:

    with running_server() as server:
        gm = Account(server)
        plain = Table(gm)
        large = Table(gm, like=plain)
        ...  # set both up with `table.do`
        usual, ours = compare(Play(plain, next_action), Play(large, next_action))
        print(verdict(ours.cpu_ms / usual.cpu_ms, 1.2))
"""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection

from benchmarks.tables import Browser, Table
from tests.server import Server

NextAction = Callable[[Table, int], tuple[str, str | None, dict[str, Any]]]
"""Does whatever comes between, unmeasured, and gives the name, actor and parameters to measure."""


class Cost(NamedTuple):
    cpu_ms: float  # of the server's process, which other work on the machine changes little
    reply_ms: float
    viewers_ms: float  # until the last page has its update
    pushed_bytes: float  # to all pages together


def cpu_seconds(server: Server) -> float:
    """From the process's CPU clock, as clock_getcpuclockid(3) names it. /proc counts in 10 ms."""
    return time.clock_gettime(~server.process.pid << 3 | 2)


async def at_rest(server: Server) -> float:
    """Wait until no thread of the server has anything to do, and return its CPU time."""
    while True:
        before = cpu_seconds(server)
        await asyncio.sleep(0.003)
        with suppress(FileNotFoundError, ProcessLookupError):  # a thread ended meanwhile
            threads = Path(f"/proc/{server.process.pid}/task").glob("*/stat")
            if cpu_seconds(server) == before and all(map(_sleeps, threads)):
                return before


def _sleeps(stat: Path) -> bool:
    return stat.read_text().rpartition(")")[2].split()[0] == "S"


class Visit:
    """A GET, to compare with."""

    def __init__(self, server: Server, path: str = "/", browser: Browser | None = None) -> None:
        self.server, self.path, self.browser = server, path, browser or Browser(server, {})

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        yield
        self.browser.hang_up()

    async def sample(self, number: int) -> Cost:
        before = await at_rest(self.server)
        reply = await self.browser.request(self.path)
        return Cost(1000 * (await at_rest(self.server) - before), 1000 * reply, 0, 0)


class Play:
    """An action, sent from the page of whoever plays its actor, or else from the GM's."""

    def __init__(self, table: Table, next_action: NextAction) -> None:
        self.table, self.next_action, self.server = table, next_action, table.gm.server
        view = table.view()
        browsers = dict(zip((seat["id"] for seat in view["seats"][1:]), table.players, strict=True))
        self._senders = {one["id"]: browsers.get(one["owner"]) for one in view["characters"]}
        self._heard: list[tuple[float, int]] = []
        self.sockets: list[ClientConnection] = []  # the GM's first

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        self.sockets = await self.table.watchers()
        listening = asyncio.gather(*map(self._listen, self.sockets))
        yield
        await asyncio.gather(*(socket.close() for socket in self.sockets), listening)
        for browser in (self.table.gm, *self.table.players):
            browser.hang_up()

    async def _listen(self, socket: ClientConnection) -> None:
        async for message in socket:
            self._heard.append((time.perf_counter(), len(message.encode())))

    async def sample(self, number: int) -> Cost:
        name, actor, params = self.next_action(self.table, number)
        sender = self._senders.get(actor) or self.table.gm
        before = await at_rest(self.server)
        self._heard.clear()
        start = time.perf_counter()
        reply = await sender.act(self.table.id, name, actor, **params)
        cpu = await at_rest(self.server) - before
        last = max((at for at, _ in self._heard), default=start) - start
        return Cost(1000 * cpu, 1000 * reply, 1000 * last, sum(size for _, size in self._heard))


def compare(*sides: Play | Visit, samples: int = 39, warm_up: int = 13) -> list[Cost]:
    """The sides take turns, so that a busy moment on the machine hits each alike.

    CPU time and bytes are means, since they add up; waits are medians.
    """

    async def rounds() -> list[list[Cost]]:
        async with AsyncExitStack() as stack:
            for side in sides:
                await stack.enter_async_context(side.opened())
            return [[await side.sample(n) for side in sides] for n in range(warm_up + samples)]

    return [_summary(costs) for costs in zip(*asyncio.run(rounds())[warm_up:], strict=True)]


def _summary(costs: tuple[Cost, ...]) -> Cost:
    cpu, reply, viewers, pushed = zip(*costs, strict=True)
    mean, median = statistics.fmean, statistics.median
    return Cost(mean(cpu), median(reply), median(viewers), mean(pushed))
