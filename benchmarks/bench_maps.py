"""How long entering a room takes to reach six viewers, against an attack.

Every room of the drawn map is entered for the first time, so nothing of its drawing is cached. On a
picture, the wait lasts until each of the five players has fetched the room's pixels. As in play,
those were cut out beforehand, which happens when the GM outlines a place or opens its text.
"""

import io
import json
import os
import re
import sys
import time
from itertools import pairwise

from PIL import Image, ImageFilter
from websockets.asyncio.client import ClientConnection

from benchmarks.costs import Play, compare
from benchmarks.games import d20_basic
from benchmarks.tables import Account, Table, running_server, verdict

ROOMS, ACROSS = 12, 4
SIDE = 4000
PIECE = re.compile(r"/tables/\w+/maps/\w+/pieces/\w+/")
WARM_UP, SAMPLES = ROOMS, 2 * ROOMS


def _dungeon() -> bytes:
    """Watabou's shape: rooms in a winding row, with a corridor and two doors between each pair."""
    spots = [
        (10 * (n % ACROSS if n // ACROSS % 2 == 0 else ACROSS - 1 - n % ACROSS), 10 * (n // ACROSS))
        for n in range(ROOMS)
    ]
    rects = [{"x": x, "y": y, "w": 5, "h": 5, "rotunda": n == 5} for n, (x, y) in enumerate(spots)]
    doors = []
    for (x, y), (to_x, to_y) in pairwise(spots):
        dx, dy = (to_x - x) // 10, (to_y - y) // 10
        cells = [{"x": x + 2 + dx * step, "y": y + 2 + dy * step} for step in range(3, 8)]
        rects += [cell | {"w": 1, "h": 1} for cell in cells]
        doors += [cell | {"dir": {"x": dx, "y": dy}, "type": 1} for cell in (cells[0], cells[-1])]
    water = [{"x": x, "y": y} for x in range(9, 22) for y in range(2, 12)]
    return json.dumps({"title": "Halls", "rects": rects, "doors": doors, "water": water}).encode()


def _photograph() -> bytes:
    noise = Image.frombytes("RGB", (500, 375), os.urandom(500 * 375 * 3))
    picture = noise.filter(ImageFilter.GaussianBlur(1)).resize((SIDE, SIDE * 3 // 4))
    picture.save(content := io.BytesIO(), "JPEG", quality=90)
    return content.getvalue()


class Entering(Play):
    def __init__(self, table: Table, content: bytes, name: str) -> None:
        super().__init__(table, self._next)
        self.at, self.is_picture = f"tables/{table.id}", name.endswith(".jpg")
        added = table.api.post(f"{self.at}/adventures?name={name}", content=content, timeout=60)
        self.adventure = added.raise_for_status().json()["id"]
        self.map = table.api.get(f"{self.at}/map").json()["id"]
        for room in range(ROOMS if self.is_picture else 0):
            x, y = 1000 * (room % ACROSS) + 100, 1000 * (room // ACROSS) + 100
            self._post("outline", points=[[x, y], [x + 800, y + 800]])

    def _post(self, verb: str, **asked: object) -> None:
        asked["id"] = self.map
        self.table.api.post(f"{self.at}/map/{verb}", json=asked, timeout=60).raise_for_status()

    def _next(self, table: Table, number: int) -> tuple[str, None, dict[str, object]]:
        lap, room = divmod(number, ROOMS)
        if not room:
            self._post("uncover", what="*", uncovered=False)
        if not room and lap and not self.is_picture:  # a new version, so no drawing is remembered
            self._post("name", name=f"Lap {lap}")
            table.api.get(f"{self.at}/map")
        return "adventure/enter", None, {"id": self.adventure, "place": str(room + 1)}

    async def _listen(self, socket: ClientConnection) -> None:
        browser = (self.table.gm, *self.table.players)[self.sockets.index(socket)]
        async for message in socket:
            if self.is_picture and (pieces := PIECE.findall(message)):
                await browser.request(pieces[-1])
            self._heard.append((time.perf_counter(), len(message.encode())))


def main() -> None:
    if sys.platform != "linux":
        print("Skipped: this benchmark needs Linux.")
        return
    with running_server() as server:
        gm = Account(server)
        fight = Table(gm)
        drawn = Entering(Table(gm, like=fight), _dungeon(), "halls.json")
        pictured = Entering(Table(gm, like=fight), _photograph(), "halls.jpg")
        d20_basic.set_up(fight)
        sides = Play(fight, d20_basic.next_action), drawn, pictured
        attack, *costs = compare(*sides, samples=SAMPLES, warm_up=WARM_UP)
    print(f"an attack reaches six viewers in {attack.viewers_ms:.1f} ms ({attack.cpu_ms:.1f} CPU)")
    kinds = ("a drawn map", 1.5), (f"a {SIDE:,}-pixel picture", 5)
    for (what, target), cost in zip(kinds, costs, strict=True):
        print(f"entering a room on {what}: {cost.viewers_ms:.1f} ms ({cost.cpu_ms:.1f} CPU)")
        print(f"  = {verdict(cost.viewers_ms / attack.viewers_ms, target)}")


if __name__ == "__main__":
    main()
