"""A fight of d20 Basic that is played from the pages alone, with nothing between its actions."""

import asyncio
import time
from collections.abc import Iterator
from itertools import cycle
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.games import d20_basic
from benchmarks.tables import Browser, Table, hears_of_it

ACTIONS_A_ROUND = 2 * (5 + 8)


class Fight:
    """Five against eight. Each attacks in turn, from their own browser, and ends the turn."""

    def __init__(self, table: Table) -> None:
        self.table = table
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
