"""Reading other games' stat blocks, and putting the foes in the library or on the table."""

from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import Field

from rulesets.engine import Dice, Document, Event, Malformed, Refusal, Ruleset, Seat, bestiary
from rulesets.engine.conversion import Conversion
from rulesets.engine.fields import Line, Model
from rulesets.engine.files import CharacterFile, character_from_document
from rulesets.engine.perform import change
from rulesets.engine.play import AnyPlay
from rulesets.engine.registry import get_ruleset
from rulesets.engine.rpg.foe_kinds import Handful
from rulesets.engine.rpg.foe_line import MAX_HANDFUL, read_count
from rulesets.engine.rpg.foes import join_running_fight
from sheets.base import text_files, workers
from sheets.core import log
from sheets.core.state import TableState
from sheets.core.writing import atomic, locked
from sheets.prep.models import LibraryFoe
from sheets.prep.services import foe_portraits, library, prepared
from sheets.prep.services.foes import Arrival

QUICK_BYTES = 20_000  # read in a few hundredths of a second, so not worth a worker
NAMES_SHOWN = 5


class Chosen(bestiary.FoeEdits):
    foe: Document = Field(description="The `file` of a foe that was read.")


class ToLibrary(Model):
    foes: list[Chosen] = Field(max_length=bestiary.MAX_BLOCKS)


class ToTable(Chosen):
    count: Annotated[int, Field(ge=1, le=MAX_HANDFUL)] | Line = Field(
        1, title="How many", description='A number, or dice such as "1d6".'
    )
    hidden: bool = False


def read_file(ruleset: Ruleset, content: bytes) -> list[Conversion]:
    bestiary.check_size(len(content))
    text, note = text_files.decode(content) if content.strip() else ("", "")
    foes = bestiary.read_bestiary(ruleset, text)
    if note:
        foes[0] = foes[0]._replace(warnings=[note, *foes[0].warnings])
    return foes


def read(table: TableState, seat: Seat, content: bytes) -> list[Document]:
    """Each foe as `foes --json` prints it, with the `number` that its name gave."""
    prepared.check_gm(table, seat)
    bestiary.check_size(len(content))
    if len(content) <= QUICK_BYTES:
        return _listed(table.ruleset, content)
    return workers.run(_listed_in_worker, table.ruleset_id, content)


def _listed_in_worker(ruleset_id: str, content: bytes) -> list[Document]:
    return _listed(get_ruleset(ruleset_id), content)


def _listed(ruleset: Ruleset, content: bytes) -> list[Document]:
    foes = read_file(ruleset, content)
    return [{**bestiary.as_json(one), "number": one.block.number} for one in foes]


def file_of(ruleset: Ruleset, chosen: Chosen) -> CharacterFile:
    file = foe_portraits.checked(character_from_document(chosen.foe))
    return bestiary.edited(library.as_foe(library.for_game(file, ruleset)), chosen)


def save(
    table: TableState, seat: Seat, user_id: int, asked: ToLibrary, *, replace: bool
) -> list[LibraryFoe]:
    """All of them, or none."""
    prepared.check_gm(table, seat)
    if not asked.foes:
        raise Malformed(_("Tick the foes to save first."))
    files = [_named_if_wrong(table.ruleset, one, len(asked.foes) > 1) for one in asked.foes]
    names: set[str] = set()
    for name in (file.character.name for file in files):
        if name.casefold() in names:
            raise Malformed(_("Two of these are called %(name)s. Rename one.") % {"name": name})
        names.add(name.casefold())
    saved, taken = [], []
    with atomic():
        for file in files:
            try:
                saved.append(library.save(user_id, file, replace=replace))
            except Refusal as refusal:
                if refusal.field != "replace":
                    raise
                taken.append(file.character.name)
        if taken:
            shown = ", ".join(taken[:NAMES_SHOWN]) + ("…" if len(taken) > NAMES_SHOWN else "")
            reason = _("This would replace what your library has under the same name: %(names)s")
            raise Refusal(reason % {"names": shown}, field="replace")
    return saved


def _named_if_wrong(ruleset: Ruleset, chosen: Chosen, one_of_many: bool) -> CharacterFile:
    try:
        return file_of(ruleset, chosen)
    except Malformed as error:
        if one_of_many:
            raise Malformed(f"{str(chosen.foe.get('name'))[:80]}: {error}") from None
        raise


def bring(table: TableState, seat: Seat, asked: ToTable, *, key: str = "") -> list[Event]:
    prepared.check_gm(table, seat)
    count = read_count(str(asked.count), "count")
    file = file_of(table.ruleset, asked)
    arrival = Arrival([Handful(file, count.number, asked.hidden, count.dice)])

    def arrive(play: AnyPlay) -> None:
        join_running_fight(play, arrival.bring_on(play))

    with locked(table.id) as writer:
        seat = writer.table.seat(seat.id)
        prepared.check_gm(writer.table, seat)
        if earlier := writer.earlier(seat, "add-foes", key):
            return log.events_for(seat, earlier)
        outcome = change(writer.table.snapshot, seat, arrive, Dice())
        return arrival.record(writer, seat, "add-foes", outcome, key)
