"""Names, hooks and loot, for when the players wander off. Every table has them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from rulesets.engine import GM_ONLY, Dice, Event, Model
from rulesets.engine.play import AnyPlay
from sheets.adventures.reader.plain import Plain
from sheets.adventures.running.acting import Doing, do
from sheets.dungeons.generator.wording import sentence

FILE = "tables.toml"
_TITLES = {"names": "A name", "hooks": "A hook", "loot": "Loot"}


class Wanted(Model):
    table: Literal["names", "hooks", "loot"]


class Columns(BaseModel):
    pattern: str
    columns: list[list[str]]

    def result(self, dice: Dice) -> str:
        return sentence(self.pattern.format(*map(dice.choice, self.columns)))


@cache
def tables_for(ready: Path | None) -> dict[str, Columns]:
    """A game's own take the place of ours."""
    files = [Path(__file__).with_name(FILE), *(ready.glob(FILE) if ready else ())]
    read = (tomllib.loads(one.read_text(encoding="utf-8")) for one in files)
    return {name: Columns(**table) for tables in read for name, table in tables.items()}


def roll(table_id: str, seat_id: str, asked: Wanted, *, key: str = "") -> list[Event]:
    def rule(play: AnyPlay) -> None:
        text = tables_for(play.ruleset.ready_to_play)[asked.table].result(play.chance)
        title, result = _TITLES[asked.table], Plain(text).text
        play.game.exploration.draw(title, text, "", "")
        said = f"{title}, in secret: {result}"
        play.say("random-table", said, data={"result": result}, to=GM_ONLY)

    def deed(doing: Doing) -> list[Event]:
        return doing.run(rule)

    return do(table_id, seat_id, "improvise", key, deed)
