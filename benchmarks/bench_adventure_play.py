"""An action at a table with a well-explored adventure of 200 places, against one without."""

import sys

from benchmarks.costs import NextAction, Play, compare
from benchmarks.games import d20_basic
from benchmarks.tables import Account, Table, running_server, verdict

PLACES = 200
EXPLORED = 150
TARGET = 1.1
PLACE = """## {key}. Hall of the {key} pillars
> Water runs down the walls, and the floor is slick with moss.

A blade in the wardrobe: DEX 15 or 2d6 damage. 1d4 goblins nest behind it.
Treasure: {key} sp and a potion. A door leads to {following}.
"""


def _explore(table: Table) -> None:
    places = (PLACE.format(key=n, following=n % PLACES + 1) for n in range(1, PLACES + 1))
    at = f"tables/{table.id}"
    added = table.api.post(f"{at}/adventures?name=halls.md", content="\n".join(places))
    adventure = added.raise_for_status().json()
    for place in adventure["places"][:EXPLORED]:
        entering = f"{at}/adventures/{adventure['id']}/places/{place['key']}/enter"
        table.api.post(entering).raise_for_status()
        ticking = {"id": adventure["id"], "what": place["buttons"][0]["id"]}
        table.api.post(f"{at}/exploration/tick", json=ticking).raise_for_status()


def _between_fights(table: Table, number: int) -> tuple[str, str | None, dict[str, object]]:
    return "heal" if number % 2 else "damage", table.ids(npc=False)[0], {"amount": 1}


def _report(what: str, tables: list[Table], next_action: NextAction) -> None:
    without, within = compare(*(Play(table, next_action) for table in tables), samples=78)
    print(
        f"{what}: {without.cpu_ms:.1f} ms of CPU, and {within.cpu_ms:.1f} ms with {PLACES} places"
    )
    print(f"  = {verdict(within.cpu_ms / without.cpu_ms, TARGET)}")


def main() -> None:
    if sys.platform != "linux":
        print("Skipped: this benchmark needs Linux.")
        return
    with running_server() as server:
        gm = Account(server)
        plain = Table(gm)
        tables = [plain, Table(gm, like=plain)]
        _explore(tables[1])
        _report("damage between fights", tables, _between_fights)
        for table in tables:
            d20_basic.set_up(table)
        _report("an attack", tables, d20_basic.next_action)


if __name__ == "__main__":
    main()
