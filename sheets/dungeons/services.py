"""Generating a dungeon for a table's party, and rolling one of its rooms again."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from rulesets.engine import GM_ONLY, Dice, Refusal
from rulesets.engine.documents import TABLE, Image, load_game
from rulesets.engine.files import CharacterFile
from rulesets.engine.play import AnyPlay
from rulesets.engine.registry import get_ruleset
from sheets.adventures import texts
from sheets.adventures.files import Imported
from sheets.adventures.files.imported import MapFile
from sheets.adventures.models import TableAdventure
from sheets.adventures.services import editing, storing
from sheets.base import workers
from sheets.cartography.charts import Chart, packed
from sheets.core import log
from sheets.core.access import Sitting
from sheets.core.models import Entry
from sheets.core.state import TableState
from sheets.core.writing import Writer, locked
from sheets.dungeons import generator
from sheets.dungeons.generator import Dungeon, Order, Party
from sheets.prep.services import prepared
from sheets.prep.services.library import unharmed

REMEMBERED = 20  # adventures
ROLL_AGAIN = "roll-room-again"


class Gathered(NamedTuple):
    """A table's party as plain text, so that it can go to a worker."""

    ruleset_id: str
    image: Image

    def party(self) -> Party:
        ruleset = get_ruleset(self.ruleset_id)
        game = load_game(ruleset, self.image, ())
        files = [CharacterFile(ruleset, one) for one in game.characters.values()]
        rested = [one.character.model_copy(update={"data": unharmed(one)}) for one in files]
        return Party(ruleset, rested, game.options)


def gathered(table: TableState) -> Gathered:
    rules, image = table.ruleset.character_rules, {TABLE: table.image[TABLE]}
    for one in table.snapshot.game.characters.values():
        if one.with_party and not one.absent:
            vitals = rules.vitals(one, rules.derive(one))
            if not vitals.unfinished and (vitals.may_rally or not vitals.defeated):
                image[one.id] = table.image[one.id]
    return Gathered(table.ruleset_id, image)


def as_imported(dungeon: Dungeon) -> Imported:
    return Imported(dungeon.text, maps=[MapFile(*one) for one in packed([Chart(dungeon.level)])])


def generate(sitting: Sitting, order: Order) -> TableAdventure:
    """Unless a seed is asked for, it tells a story that the table has not had."""
    prepared.check_gm(sitting.table, sitting.seat)
    earlier = [] if "seed" in order.model_fields_set else _orders_at(sitting.table)
    imported = workers.run(_generated, order, earlier, gathered(sitting.table))
    return storing.add(sitting.table.id, sitting.seat.id, imported)


def _orders_at(table: TableState) -> list[Order]:
    written = TableAdventure.objects.filter(table_id=table.id).order_by("-created")
    latest = written.values_list("text", flat=True)[:REMEMBERED]
    return [order for text in latest if (order := generator.order_in(text))]


def _generated(order: Order, earlier: list[Order], at_table: Gathered) -> Imported:
    return as_imported(generator.generate(generator.unlike(order, earlier), at_table.party()))


def order_for(text: texts.Text, key: str) -> Order | None:
    """What the adventure was made from, if this is one of the places that it was made with."""
    order = generator.order_in(text.read.introduction.text)
    return order if order and key in map(str, range(1, order.places + 1)) else None


def roll_again(sitting: Sitting, adventure_id: str, key: str) -> None:
    text = texts.find_adventure(sitting, adventure_id)
    section = text.section(key)
    if (order := order_for(text, key)) is None:
        raise Refusal(
            _(
                "Only a generated dungeon’s own rooms can be rolled again, and only while its "
                "introduction has the line that names its seed."
            )
        )
    at_table = gathered(sitting.table)
    name, body = workers.run(_rolled, order, at_table, text.read.text, int(key), section.name)
    # The GM may have changed the ways out, and the map with them.
    if exits := [line for line in section.text.splitlines() if line.startswith("Exits:")]:
        body = f"{body.rpartition('Exits:')[0]}{exits[-1]}"
    asked = editing.Rewriting(text=body, name=name, stamp=editing.stamp_of(section))
    with locked(sitting.table.id) as writer:
        editing.rewrite(sitting, adventure_id, key, asked)
        writer.reload()
        rolled = texts.find(Sitting(writer.table, sitting.seat), adventure_id).section(key)
        versions = [{"name": one.name, "text": one.text} for one in (section, rolled)]

        def rule(play: AnyPlay) -> None:
            # The text is not among the documents that undo keeps, so the entry holds it.
            data = {"adventure": adventure_id, "key": key, "versions": versions}
            play.say("rolled-again", f"{section.heading} becomes {name}.", to=GM_ONLY, data=data)

        writer.run(sitting.seat, ROLL_AGAIN, rule)


def turn_round(sender: Entry, writer: Writer, **_signal: object) -> None:
    """A room that the GM has rewritten since is left as it is."""
    if sender.action != ROLL_AGAIN:
        return
    data: Any = log.load_events(sender.events)[0].data
    present, wanted = data["versions"] if sender.undone else data["versions"][::-1]
    text = texts.lookup(writer.table, data["adventure"])
    place = text.read.place(data["key"]) if text else None
    if place and (place.name, place.text.strip()) == (present["name"], present["text"].strip()):
        gm = next(seat for seat in writer.table.snapshot.game.seats.values() if seat.is_gm)
        sitting = Sitting(writer.table, gm)
        editing.rewrite(sitting, data["adventure"], place.key, editing.Rewriting(**wanted))
        writer.reload()


def _rolled(order: Order, at_table: Gathered, text: str, key: int, name: str) -> tuple[str, str]:
    return generator.roll_again(order, at_table.party(), text, key, name, Dice().below(2**64))
