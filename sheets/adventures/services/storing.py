"""A table's own copy of an adventure: making it, rewriting it and taking it away."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from rulesets.engine import Document, Malformed
from rulesets.engine.conversion import convert_foe, rules_of
from rulesets.engine.fields import clean_line, clean_text
from rulesets.engine.files import character_from_document
from rulesets.engine.refusals import TooLarge
from rulesets.engine.registry import get_ruleset
from sheets.adventures import rendering, texts
from sheets.adventures.attachments import ATTACHMENTS
from sheets.adventures.booklet import FullPage, print_booklet
from sheets.adventures.files import Imported, read_file, write_zip
from sheets.adventures.files.imported import MAX_PICTURES
from sheets.adventures.models import AdventurePicture, TableAdventure
from sheets.adventures.reader import FoesButton
from sheets.adventures.reader.model import Known
from sheets.adventures.state import library_names
from sheets.base import uploads, workers
from sheets.core import picture_quota, state
from sheets.core.access import Sitting
from sheets.core.state import TableState
from sheets.monsters.matching import Matcher
from sheets.pdf.document import Printed
from sheets.prep.services import prepared

PICTURE_SIDE = 2000


def from_file(sitting: Sitting, file_name: str, content: bytes) -> Imported:
    prepared.check_gm(sitting.table, sitting.seat)
    if len(content) < texts.READ_IN_A_WORKER_FROM and not content.startswith(b"PK"):
        return read_file(file_name, content)
    return workers.run(read_file, file_name, content)


def add(table_id: str, seat_id: str, imported: Imported, name: str = "") -> TableAdventure:
    """All that is slow, or can refuse the file, comes before the table is locked."""
    table = _gms_table(table_id, seat_id)
    if not imported.text.strip():
        raise Malformed(_("Paste an adventure’s text, or choose its file."), field="text")
    read = texts.read(clean_text(imported.text).strip("\n"), texts.names_at(table))
    pictures = _encoded(imported.pictures)
    attached = [(one, one.prepare(imported)) for one in ATTACHMENTS]
    title = clean_line(imported.title if read.title == _("Untitled adventure") else read.title)[
        : prepared.MAX_NAME
    ]
    with prepared.editing(TableAdventure, table_id, seat_id, None) as (_writer, adventure):
        prepared.write(adventure, name.strip() or title or _("Untitled adventure"), read.text)
        adventure.save()
        keep_pictures(adventure, pictures)
        for attachment, made in attached:
            attachment.store(adventure, made)
    return adventure


def save(
    table_id: str, seat_id: str, adventure_id: str, name: str, text: str, version: int | None = None
) -> TableAdventure:
    """Replace the whole text. `version` is the one that the writer started from."""
    table = _gms_table(table_id, seat_id)
    read = texts.read(clean_text(text).strip("\n"), texts.names_at(table))
    with prepared.editing(TableAdventure, table_id, seat_id, adventure_id, version) as (_w, row):
        prepared.write(row, name, read.text)
    return row


def _gms_table(table_id: str, seat_id: str) -> TableState:
    table = state.load(table_id)
    prepared.check_gm(table, table.seat(seat_id))
    return table


def _encoded(pictures: Mapping[str, bytes]) -> dict[str, bytes]:
    _check_count(len(pictures))
    encoded = {}
    for name, content in pictures.items():
        try:
            encoded[name] = uploads.picture_from(content, PICTURE_SIDE)
        except Malformed as problem:
            raise type(problem)(f"{PurePosixPath(name).name}: {problem}", field="file") from None
    return encoded


def _check_count(pictures: int) -> None:
    if pictures > MAX_PICTURES:
        sentence = _("An adventure holds %(limit)s pictures at most.")
        raise TooLarge(sentence % {"limit": MAX_PICTURES}, field="file")


def keep_pictures(adventure: TableAdventure, pictures: Mapping[str, bytes]) -> None:
    """Each replaces one of its name. The table must be locked."""
    if not pictures:
        return
    adventure.pictures.filter(name__in=list(pictures)).delete()
    for name, image in pictures.items():
        AdventurePicture.objects.create(adventure=adventure, name=name[:300], image=image)
    _check_count(adventure.pictures.count())
    picture_quota.check(adventure.table_id)


def as_imported(adventure: TableAdventure) -> Imported:
    imported = Imported(adventure.text, _pictures_of(adventure), title=adventure.name)
    for attachment in ATTACHMENTS:
        imported = attachment.export(adventure, imported)
    return imported


def _pictures_of(adventure: TableAdventure) -> dict[str, bytes]:
    return {name: bytes(image) for name, image in adventure.pictures.values_list("name", "image")}


def as_zip(sitting: Sitting, adventure_id: str) -> tuple[str, bytes]:
    adventure = prepared.find(TableAdventure, sitting.table, sitting.seat, adventure_id)
    return adventure.name, write_zip(as_imported(adventure))


def as_booklet(sitting: Sitting, adventure_id: str, paper: str) -> tuple[str, Printed]:
    table = sitting.table
    row = prepared.find(TableAdventure, table, sitting.seat, adventure_id)
    pages = [page for attachment in ATTACHMENTS for page in attachment.pages(table, row)]
    imported = Imported(row.text, _pictures_of(row), title=row.name)
    known, foes = texts.names_at(table).known(), _named_foes(sitting, adventure_id)
    return row.name, workers.run(_printed, imported, known, table.ruleset_id, paper, pages, foes)


def _named_foes(sitting: Sitting, adventure_id: str) -> list[Document]:
    """The library's foes that the text speaks of."""
    buttons = texts.find(sitting, adventure_id).read.buttons.values()
    groups = [group for one in buttons if isinstance(one, FoesButton) for group in one.groups]
    matcher, ruleset = Matcher(sitting.table, sitting.seat), sitting.table.ruleset
    matches = map(matcher.find, sorted({one.name for one in groups}))
    files = [one.file for one in matches if one and one.origin == "library"]
    if rules_of(ruleset).foe and library_names(sitting.table):
        blocks = {id(one.block): one.block for one in groups if one.block}.values()
        files += filter(
            None, (matcher.version_of(convert_foe(ruleset, one).file) for one in blocks)
        )
    return [one.as_document() for one in files]


def _printed(
    imported: Imported,
    known: Known,
    ruleset_id: str,
    paper: str,
    pages: list[FullPage],
    foes: list[Document],
) -> Printed:
    adventure = replace(rendering.read(imported.text, known), title=imported.title)
    library = [character_from_document(one) for one in foes]
    return print_booklet(
        adventure, get_ruleset(ruleset_id), imported.pictures, paper, pages, library
    )
