"""An action at a table with 500 things in its compendium, against the same at one with none."""

from benchmarks.costs import Play, compare
from benchmarks.games import d20_basic
from benchmarks.tables import Account, Table, running_server, verdict

THINGS = 500


def main() -> None:
    rows = (f"Wand {n},It hums.,{n},yes,2d6,dex,3" for n in range(THINGS))
    spreadsheet = "\n".join(["name,description,price,on sale,damage,save,uses", *rows])
    with running_server() as server:
        gm = Account(server)
        plain = Table(gm)
        stocked = Table(gm, like=plain)
        read = gm.api.post(f"tables/{stocked.id}/compendium/file", content=spreadsheet, timeout=60)
        assert len(read.raise_for_status().json()["added"]) == THINGS
        for table in (plain, stocked):
            d20_basic.set_up(table)
        usual, ours = compare(*(Play(table, d20_basic.next_action) for table in (plain, stocked)))
    print(f"attack: {usual.cpu_ms:.1f} ms of CPU, and {ours.cpu_ms:.1f} ms with {THINGS} things")
    print(f"  = {verdict(ours.cpu_ms / usual.cpu_ms, 1.1)}")


if __name__ == "__main__":
    main()
