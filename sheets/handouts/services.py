"""Texts and pictures that the GM shows to everyone, or to chosen seats."""

from collections.abc import Collection

from django.utils import timezone
from django.utils.translation import gettext as _

from rulesets.engine import EVERYONE, Event, Malformed, Seat, Unknown, only
from sheets.base import uploads
from sheets.core import models, picture_quota, state
from sheets.core.state import TableState
from sheets.core.writing import locked
from sheets.handouts.models import Handout
from sheets.handouts.state import ShownHandout, shown_at
from sheets.prep.services import prepared

PICTURE_SIDE = 2000


def shown_to(table: TableState, seat: Seat) -> list[ShownHandout]:
    """The last shown comes first."""
    return [one for one in shown_at(table) if one.to_all or seat.id in one.seats]


def one_shown_to(table: TableState, seat: Seat, handout_id: str) -> ShownHandout:
    for one in shown_to(table, seat):
        if one.id == handout_id:
            return one
    raise Unknown(_("There is no such handout."))


def picture(table: TableState, seat: Seat, handout_id: str) -> bytes:
    allowed = seat.is_gm or any(one.id == handout_id for one in shown_to(table, seat))
    stored = Handout.objects.filter(table_id=table.id, pk=handout_id)
    if not allowed or (image := stored.values_list("image", flat=True).first()) is None:
        raise Unknown(_("There is no such picture."))
    return bytes(image)


def with_pictures(table: TableState, seat: Seat) -> set[str]:
    pictured = prepared.all_of(Handout, table, seat).filter(image__isnull=False)
    return set(pictured.values_list("id", flat=True))


def save(
    table_id: str,
    seat_id: str,
    handout_id: str | None,
    name: str,
    text: str,
    version: int | None = None,
    *,
    upload: bytes | None = None,
    drop_picture: bool = False,
) -> Handout:
    image = None if upload is None else _checked(table_id, seat_id, upload)
    with prepared.editing(Handout, table_id, seat_id, handout_id, version) as (_writer, handout):
        prepared.write(handout, name, text)
        if image or drop_picture:
            _put_picture(handout, image)
    return handout


def set_picture(table_id: str, seat_id: str, handout_id: str, upload: bytes | None) -> Handout:
    image = None if upload is None else _checked(table_id, seat_id, upload)
    with prepared.editing(Handout, table_id, seat_id, handout_id) as (_writer, handout):
        _put_picture(handout, image)
    return handout


def _put_picture(handout: Handout, image: bytes | None) -> None:
    handout.image = image
    if image:
        handout.save()
        picture_quota.check(handout.table_id)


def _checked(table_id: str, seat_id: str, upload: bytes) -> bytes:
    """Before the table is locked, since it takes a moment, and for nobody but the GM."""
    table = state.load(table_id)
    prepared.check_gm(table, table.seat(seat_id))
    return uploads.picture_from(upload, PICTURE_SIDE)


def show(
    table_id: str,
    seat_id: str,
    handout_id: str,
    *,
    to_all: bool = False,
    seats: Collection[str] = (),
) -> Handout:
    """Set who sees it from now on. With nobody named, it is put away."""
    with locked(table_id) as writer:
        table, gm = writer.table, writer.table.seat(seat_id)
        handout = prepared.find(Handout, table, gm, handout_id)
        if not set(seats) <= table.members.keys():
            raise Malformed(_("There is no such seat at this table."), field="seats")
        chosen = set() if to_all else set(seats) - {gm.id}
        before = set(handout.shown_to.values_list("id", flat=True))
        newly = sorted(chosen - before)
        if not handout.shown_to_all and (to_all or newly):
            handout.shown_at = timezone.now()
            audience = EVERYONE if to_all else only(*newly, gm=True)
            whom = "everyone" if to_all else ", ".join(table.seat(key).name for key in newly)
            shown = Event(
                kind="handout", text=f"The GM shows “{handout.name}” to {whom}.", audience=audience
            )
            writer.log(gm, "show-handout", [shown])
        elif not (to_all or chosen):
            handout.shown_at = None
        handout.shown_to_all = to_all
        handout.save(update_fields=["shown_at", "shown_to_all"])
        handout.shown_to.set(models.Seat.objects.filter(pk__in=chosen))
        writer.reload()
        return handout
