"""The GM's random tables, and rolls on them."""

import re
from contextlib import suppress

from rulesets.engine import EVERYONE, GM_ONLY, Event
from rulesets.engine.notation import DiceError
from rulesets.engine.play import AnyPlay
from sheets.models import RandomTable
from sheets.random_tables import read_rows
from sheets.services import log, prepared
from sheets.services.writing import locked

MAX_ROLLS_IN_A_ROW = 5
_DICE_IN_WORDS = re.compile(
    r"(?<!\w)[0-9]{0,2}[dD][0-9]{1,3}(?: ?[-+−x×*] ?[0-9]{0,2}[dD]?[0-9]{1,4}(?:,000)?)?(?!\w)"
)


def save(
    table_id: str,
    seat_id: str,
    random_table_id: str | None,
    name: str,
    text: str,
    version: int | None = None,
) -> RandomTable:
    with prepared.editing(RandomTable, table_id, seat_id, random_table_id, version) as (_, item):
        prepared.write(item, name, text)
        read_rows(item.text)
    return item


def roll(
    table_id: str, seat_id: str, random_table_id: str, *, secret: bool = False, key: str = ""
) -> list[Event]:
    """Log one row. Dice in its words, as in "2d6 silver", are rolled beside it."""
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        item = prepared.find(RandomTable, writer.table, seat, random_table_id)
        if earlier := writer.earlier(seat, "roll-on-table", key):
            return log.events_for(seat, earlier)
        table = read_rows(item.text)

        def pick(play: AnyPlay) -> None:
            rolls = [play.roll(None, table.dice.expression, table.dice.name)]
            result = table.at(rolls[0].total).text
            for dice in _DICE_IN_WORDS.findall(result)[:MAX_ROLLS_IN_A_ROW]:
                with suppress(DiceError):  # such as d0, which stays a word
                    rolls.append(play.roll(None, re.sub("[x×]", "*", dice).replace(",", ""), dice))
            play.say(
                "random-table",
                f"{item.name}{', in secret' if secret else ''}: {result}",
                rolls=rolls,
                data={"result": result},
                to=GM_ONLY if secret else EVERYONE,
            )

        return log.events_for(seat, writer.run(seat, "roll-on-table", pick, key))
