"""A character's picture. Whoever can see the character can see it."""

from base64 import b64encode

from django.utils.translation import gettext as _

from rulesets.engine import Seat, Unknown
from rulesets.engine.files import CharacterFile
from sheets.base import uploads, workers
from sheets.base.encoded_pictures import PictureReader
from sheets.base.ids import new_id
from sheets.characters.models import Portrait
from sheets.core import checks, picture_quota, state
from sheets.core.state import TableState
from sheets.core.writing import Writer, locked


def picture(table: TableState, seat: Seat, character_id: str) -> bytes:
    checks.seen_character(table.snapshot.view(seat), character_id)
    if (portrait := Portrait.objects.filter(character_id=character_id).first()) is None:
        raise Unknown(_("This character has no portrait."))
    return bytes(portrait.image)


def save(table_id: str, seat_id: str, character_id: str, upload: bytes) -> None:
    # Asked twice, since the picture is decoded before the table is locked.
    _check_controls(state.load(table_id), seat_id, character_id)
    image = uploads.picture_from(upload, uploads.PORTRAIT_SIDE)
    with locked(table_id) as writer:
        _check_controls(writer.table, seat_id, character_id)
        store(writer, character_id, image)


def store(writer: Writer, character_id: str, image: bytes) -> None:
    Portrait.objects.update_or_create(
        character_id=character_id, defaults={"image": image, "key": new_id()}
    )
    picture_quota.check(writer.table.id)
    writer.reload()


def for_file(character_id: str) -> str | None:
    portrait = Portrait.objects.filter(character_id=character_id).first()
    return b64encode(portrait.image).decode() if portrait else None


def from_file(file: CharacterFile) -> bytes | None:
    if not file.portrait:
        return None
    return workers.run(PictureReader().read, file.portrait, uploads.PORTRAIT_SIDE)


def delete(table_id: str, seat_id: str, character_id: str) -> None:
    with locked(table_id) as writer:
        _check_controls(writer.table, seat_id, character_id)
        Portrait.objects.filter(character_id=character_id).delete()
        writer.reload()


def _check_controls(table: TableState, seat_id: str, character_id: str) -> None:
    view = table.snapshot.view(table.seat(seat_id))
    character = checks.seen_character(view, character_id)
    if not view.controls(character):
        raise checks.not_yours(character)
