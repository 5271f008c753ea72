"""Each RPG's commonest action against the release and a bare view; a long log; the page's weight.

A game takes part by having a module in benchmarks/games/. Name modules to run only those.
"""

import asyncio
import pkgutil
import re
import sqlite3
import sys
from contextlib import closing
from importlib import import_module
from statistics import fmean
from types import ModuleType

from benchmarks import games
from benchmarks.baselines import bare_server, released_server
from benchmarks.costs import Play, Visit, at_rest, compare
from benchmarks.fights import ACTIONS_A_ROUND, Fight
from benchmarks.games import d20_basic
from benchmarks.tables import Account, Table, running_server, verdict
from tests.server import Server

ROUNDS = 5
LONG_LOG = 100_000


def _twins(first: Account, second: Account, game: ModuleType) -> list[Play]:
    """With the same characters, since an archer's sheet takes more work than a brawler's."""
    original = Table(first, game.RULESET)
    tables = [original, Table(second, game.RULESET, like=original)]
    for table in tables:
        game.set_up(table)
    return [Play(table, game.next_action) for table in tables]


def _commonest_action(today: Account, released: Account, bare: Server, game: ModuleType) -> None:
    then, now, view = compare(*_twins(released, today, game), Visit(bare))
    print(f"{game.RULESET}: {now.cpu_ms:.1f} ms of CPU, and {then.cpu_ms:.1f} ms as released")
    print(f"  = {verdict(now.cpu_ms / then.cpu_ms, 0.5)}")
    print(f"  {now.cpu_ms / view.cpu_ms:.1f}x a bare Django view's {view.cpu_ms:.1f} ms")
    print(f"  the reply in {now.reply_ms:.1f} ms, and {then.reply_ms:.1f} ms as released")
    print(f"  the last viewer in {now.viewers_ms:.1f} ms, and {then.viewers_ms:.1f} ms as released")


def _whole_fight(today: Account, released: Account) -> None:
    original = Table(released)
    fights = [Fight(Table(today, like=original)), Fight(original)]

    async def a_round(fight: Fight) -> float:
        before = await at_rest(fight.table.gm.server)
        for _ in range(ACTIONS_A_ROUND):
            await fight.act()
        return 1000 * (await at_rest(fight.table.gm.server) - before) / ACTIONS_A_ROUND

    async def rounds() -> list[list[float]]:
        for fight in fights:
            fight.sockets = await fight.table.watchers()
        costs = [[await a_round(fight) for fight in fights] for _ in range(1 + ROUNDS)]
        await asyncio.gather(*(socket.close() for fight in fights for socket in fight.sockets))
        return costs[1:]

    now, then = map(fmean, zip(*asyncio.run(rounds()), strict=True))
    print(f"a fight without a pause: {now:.1f} ms of CPU an action, and {then:.1f} ms as released")
    print(f"  = {verdict(now / then, 0.5)}")


def _long_log(server: Server, account: Account, game: ModuleType) -> None:
    new, old = _twins(account, account, game)
    with closing(sqlite3.connect(server.data_dir / "gmtools.sqlite3")) as database, database:
        database.row_factory = sqlite3.Row
        query = "SELECT * FROM sheets_entry WHERE table_id = ? ORDER BY id DESC LIMIT 1"
        row = dict(database.execute(query, [old.table.id]).fetchone()) | {"id": None, "images": ""}
        database.executemany(
            f"INSERT INTO sheets_entry VALUES ({', '.join(f':{name}' for name in row)})",
            (row | {"key": f"old{n}", "request_key": f"old{n}"} for n in range(LONG_LOG)),
        )
    before, after = (cost.cpu_ms for cost in compare(new, old))
    print(f"attack at a new table {before:.1f} ms, after {LONG_LOG:,} entries {after:.1f} ms")
    print(f"  = {verdict(after / before, 1.2)}")


def _page_weight(server: Server, account: Account, game: ModuleType) -> None:
    table = Table(account, game.RULESET)
    game.set_up(table)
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
    if sys.platform != "linux":
        print("Skipped: this benchmark needs Linux.")
        return
    names = sys.argv[1:] or [module.name for module in pkgutil.iter_modules(games.__path__)]
    with running_server() as server, released_server() as old_server, bare_server() as bare:
        today, released = Account(server), Account(old_server)
        if "d20_basic" in names:
            _whole_fight(today, released)
        for name in names:
            _commonest_action(today, released, bare, import_module(f"benchmarks.games.{name}"))
        if not sys.argv[1:]:
            _long_log(server, today, d20_basic)
            _page_weight(server, today, d20_basic)


if __name__ == "__main__":
    main()
