"""The GM's random tables, and rolls on them."""

import textwrap
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from django.utils.translation import gettext as _

from rulesets.engine import EVERYONE, GM_ONLY, Event, Malformed, Seat
from rulesets.engine.notation import parse
from rulesets.engine.notation.prose import find_dice
from rulesets.engine.notation.tree import D66, groups_in
from rulesets.engine.play import AnyPlay
from rulesets.engine.real_dice import check_face
from rulesets.engine.refusals import TooLarge
from rulesets.engine.rolls import Die, Roll, Sides
from sheets.core import log
from sheets.core.state import TableState
from sheets.core.writing import locked
from sheets.prep.services import prepared
from sheets.random_tables.models import RandomTable
from sheets.random_tables.reader import Rows, Unreadable, read_rows
from sheets.random_tables.reader.foundry import pasted_roll_table

MAX_ROLLS_IN_A_ROW = 10


class FacesWanted(Exception):
    """The roll has not happened. It is made again from the top, with these faces added."""

    def __init__(self, words: str, sides: list[Sides]) -> None:
        super().__init__(words)
        self.words, self.sides = words, sides


def read(text: str) -> Rows:
    with _translated():
        foundry = pasted_roll_table(text)
        return read_rows(foundry.text if foundry else text)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except Unreadable as problem:
        kind = TooLarge if isinstance(problem, TooLarge) else Malformed
        sentences = " ".join(_(sentence) for sentence in problem.sentences)
        raise kind(sentences % problem.values, field="text") from None


def save(
    table_id: str,
    seat_id: str,
    random_table_id: str | None,
    name: str,
    text: str,
    version: int | None = None,
) -> RandomTable:
    with prepared.editing(RandomTable, table_id, seat_id, random_table_id, version) as (_w, item):
        with _translated():
            foundry = pasted_roll_table(text)
        prepared.write(item, name, foundry.text if foundry else text)
        read(item.text)
        remarks = [_(sentence) % values for sentence, values in foundry.remarks] if foundry else []
        item.notice = textwrap.shorten(" ".join(remarks), 200, placeholder=" …")
    return item


def roll(
    table_id: str,
    seat_id: str,
    random_table_id: str,
    *,
    secret: bool = False,
    faces: Sequence[int] = (),
    ask: bool = False,
    key: str = "",
) -> list[Event]:
    """Log one row. Dice in its words, as in "2d6 silver", are rolled beside it.

    Where `faces` run out, the app rolls, or with `ask` raises `FacesWanted`.
    """
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        if earlier := writer.earlier(seat, "roll-on-table", key):
            return log.events_for(seat, earlier)
        pick = rule_for(writer.table, seat, random_table_id, secret=secret, faces=faces, ask=ask)
        return log.events_for(seat, writer.run(seat, "roll-on-table", pick, key))


def rule_for(
    table: TableState,
    seat: Seat,
    random_table_id: str,
    *,
    secret: bool,
    faces: Sequence[int] = (),
    ask: bool = False,
) -> Callable[[AnyPlay], None]:
    item = prepared.find(RandomTable, table, seat, random_table_id)
    try:
        rows = read(item.text)
    except Malformed as problem:
        sentence = _("Correct %(name)s under Prepare first. %(problem)s")
        raise Malformed(sentence % {"name": item.name, "problem": problem}) from None

    def pick(play: AnyPlay) -> None:
        hand = _Hand(play, faces, ask)
        rolls = hand.roll(item.name, [(one.name, one.expression) for one in rows.throws])
        result = rows.at(*(one.total for one in rolls)).text
        within = islice(find_dice(result), MAX_ROLLS_IN_A_ROW)
        rolls += hand.roll(result, [(one.words, one.expression) for one in within])
        hand.refuse_surplus()
        play.say(
            "random-table",
            f"{item.name}{', in secret' if secret else ''}: {result}",
            rolls=rolls,
            data={"result": result},
            to=GM_ONLY if secret else EVERYONE,
        )
        play.game.exploration.draw(
            item.name, result, totals=[one.total for one in rolls[len(rows.throws) :]]
        )
        if item.notice:
            play.say("random-table-notice", item.notice, tone="quiet", to=GM_ONLY)

    return pick


class _Hand:
    """The faces that were typed, and after those the app's."""

    def __init__(self, play: AnyPlay, faces: Sequence[int], ask: bool) -> None:
        self._play, self._faces, self._ask = play, deque(faces), ask

    def roll(self, words: str, labelled: list[tuple[str, str]]) -> list[Roll]:
        expressions = [(label, parse(text)) for label, text in labelled]
        sides = [
            6 if group.sides == D66 else group.sides
            for _label, expression in expressions
            for group in groups_in(expression.tree)
            for _die in range(group.thrown)
        ]
        if self._ask and len(self._faces) < len(sides):
            raise FacesWanted(words, sides[len(self._faces) :])
        return [
            expression.roll(self._draw).model_copy(update={"label": label})
            for label, expression in expressions
        ]

    def _draw(self, handful: Sequence[Sides]) -> list[Die]:
        typed = [
            Die(sides=sides, face=check_face(self._faces.popleft(), sides), typed=True)
            for sides in handful[: len(self._faces)]
        ]
        return typed + self._play.throw(None, handful[len(typed) :], "")

    def refuse_surplus(self) -> None:
        if self._faces:
            raise Malformed(_("More faces were given than this roll has dice."), field="dice")
