"""An attack in a game from a file against one in d20 Basic, in fights of five against eight."""

import sys

from benchmarks.costs import Play, compare
from benchmarks.games import d20_basic
from benchmarks.tables import Account, Table, running_server, verdict
from rulesets.engine.game_files import starter

# Each game's first meter, which is raised so that nobody falls.
METERS = {"blank": "hp", "roll-under": "guard", "two-d6": "vigor"}


def _fight(account: Account, name: str, meter: str) -> Play:
    made = account.api.post("rulesets", content=starter(name).encode()).raise_for_status()
    table = Table(account, made.json()["id"])
    table.do("add-foes", name="8 trolls", stats={meter: 5000, "damage": "1d6"})
    for hero in table.ids(npc=False):
        table.do("edit", hero, **{f"{meter}_max": 5000, meter: 5000})
    table.do("start-fight")
    return Play(table, d20_basic.next_action)


def main() -> None:
    if sys.platform != "linux":
        print("Skipped: this benchmark needs Linux.")
        return
    with running_server() as server:
        account = Account(server)
        d20_basic.set_up(built_in := Table(account))
        fights = [_fight(account, name, meter) for name, meter in METERS.items()]
        usual, *costs = compare(Play(built_in, d20_basic.next_action), *fights, samples=26)
    print(f"d20 Basic: {usual.cpu_ms:.1f} ms of CPU an attack")
    for name, cost in zip(METERS, costs, strict=True):
        print(f"{name}: {cost.cpu_ms:.1f} ms = {verdict(cost.cpu_ms / usual.cpu_ms, 1.2)}")


if __name__ == "__main__":
    main()
