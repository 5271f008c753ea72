"""2,000 d20 Basic fights of four against four against a bare view, and play while forecasts run."""

import asyncio
import time

from benchmarks.baselines import bare_server
from benchmarks.tables import Account, Browser, Table, median_ms, p95_ms, running_server, verdict

FIGHTER = {"level": 3, "items": [{"kind": "light-weapon", "equipped": True}]}
SAMPLES = 300


def four_against_four(account: Account) -> Table:
    table = Table(account, players=0)
    for number in range(8):
        stamp = {"format": "gmtools-character", "ruleset": "d20-basic"}
        file = {**stamp, "name": f"Fighter {number}", "data": FIGHTER, "npc": number >= 4}
        table.api.post(f"tables/{table.id}/characters", json=file).raise_for_status()
    return table


def forecast(table: Table, runs: int) -> float:
    start = time.perf_counter()
    reply = table.api.post(f"tables/{table.id}/forecast", json={"runs": runs}).raise_for_status()
    assert reply.json()["runs"] == runs
    return time.perf_counter() - start


async def measure(fighting: Table, playing: Table, bare: Browser) -> None:
    hero = playing.ids(npc=False)[0]

    async def action() -> float:
        await asyncio.sleep(0.01)
        return await playing.gm.act(playing.id, "add-silver", hero, amount=1)

    forecast(fighting, 10)  # starts the worker
    view = median_ms([await bare.request("/") for _ in range(SAMPLES)])
    cost = median_ms([forecast(fighting, 2000) for _ in range(5)])
    print(f"2,000 fights {cost:.0f} ms, a bare view {view:.1f} ms = {verdict(cost / view, 1000)}")

    idle, busy = [], []
    while len(busy) < SAMPLES:
        idle += [await action() for _ in range(100)]
        job = asyncio.create_task(asyncio.to_thread(forecast, fighting, 20_000))
        while not job.done():
            busy.append(await action())
        job.result()
    print(f"action p95: idle {p95_ms(idle):.1f} ms, during a forecast {p95_ms(busy):.1f} ms")
    print(f"  = {verdict(p95_ms(busy) / p95_ms(idle), 2)}")


def main() -> None:
    with running_server() as server, bare_server() as bare:
        account = Account(server)
        asyncio.run(measure(four_against_four(account), Table(account), Browser(bare, {})))


if __name__ == "__main__":
    main()
