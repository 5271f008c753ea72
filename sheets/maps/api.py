"""Maps: whole for the GM, and for anyone else as far as they are uncovered."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from sheets.adventures import texts
from sheets.base.http import picture_response
from sheets.cartography.charts import MAX_FILE_BYTES
from sheets.core.access import sitting_at
from sheets.core.api_base import replies, request_key
from sheets.core.api_shapes import SENDS_A_PICTURE, TAKES_A_FILE, Done, Events
from sheets.maps import shapes, state
from sheets.maps.services import levels, outlining, pictures, pointing, uncovering
from sheets.maps.shapes import SeenMap

router = Router(tags=["maps"])
TABLE = "tables/{id:table_id}"
ONE = TABLE + "/maps/{id:map_id}"
OF_ADVENTURE = TABLE + "/adventures/{id:adventure_id}/maps"


@router.get(f"{TABLE}/map", response=replies(SeenMap))
def read_current_map(request: HttpRequest, table_id: str) -> SeenMap:
    return shapes.read_map(sitting_at(request, table_id))


@router.get(ONE, response=replies(SeenMap))
def read_map(request: HttpRequest, table_id: str, map_id: str) -> SeenMap:
    return shapes.read_map(sitting_at(request, table_id), map_id)


@router.get(OF_ADVENTURE, response=replies(list[str]))
def list_maps(request: HttpRequest, table_id: str, adventure_id: str) -> list[str]:
    """Their ids."""
    sitting = sitting_at(request, table_id)
    texts.find_adventure(sitting, adventure_id)
    return [one.id for one in state.maps_of(sitting.table, adventure_id)]


@router.post(OF_ADVENTURE, response=replies(SeenMap), openapi_extra=TAKES_A_FILE)
def add_map(
    request: HttpRequest, table_id: str, adventure_id: str, name: str = "", with_text: bool = True
) -> SeenMap:
    """`name` is the file's. With `with_text`, its places join the adventure's text."""
    sitting = sitting_at(request, table_id)
    texts.find_adventure(sitting, adventure_id)
    content = request.read(MAX_FILE_BYTES + 1)
    added = levels.add(sitting, adventure_id, name, content, with_text=with_text)
    return read_map(request, table_id, added[0])


@router.delete(ONE, response=replies(Done))
def delete_map(request: HttpRequest, table_id: str, map_id: str) -> Done:
    levels.delete(table_id, sitting_at(request, table_id).seat.id, map_id)
    return Done()


@router.get(f"{ONE}/picture", response=replies(None), openapi_extra=SENDS_A_PICTURE)
def read_map_picture(request: HttpRequest, table_id: str, map_id: str) -> HttpResponse:
    return picture_response(pictures.whole(sitting_at(request, table_id), map_id))


@router.get(ONE + "/pieces/{address}", response=replies(None), openapi_extra=SENDS_A_PICTURE)
def read_map_piece(request: HttpRequest, table_id: str, map_id: str, address: str) -> HttpResponse:
    return picture_response(pictures.piece(sitting_at(request, table_id), map_id, address))


@router.post(f"{TABLE}/map/uncover", response=replies(Events))
def uncover_map(request: HttpRequest, table_id: str, body: uncovering.Uncovering) -> Events:
    seat = sitting_at(request, table_id).seat
    return Events.of(uncovering.uncover(table_id, seat.id, body, key=request_key(request)))


@router.post(f"{TABLE}/map/brush", response=replies(Events))
def brush_map(request: HttpRequest, table_id: str, body: uncovering.Brushing) -> Events:
    seat = sitting_at(request, table_id).seat
    return Events.of(uncovering.brush(table_id, seat.id, body, key=request_key(request)))


@router.post(f"{TABLE}/map/show", response=replies(Events))
def show_map(request: HttpRequest, table_id: str, body: uncovering.Showing) -> Events:
    """Put a level on the players' screens, as far as it is uncovered, or put the maps away."""
    seat = sitting_at(request, table_id).seat
    return Events.of(uncovering.show(table_id, seat.id, body, key=request_key(request)))


@router.post(f"{TABLE}/map/outline", response=replies(SeenMap))
def outline_place(request: HttpRequest, table_id: str, body: outlining.Outlining) -> SeenMap:
    outlining.outline(table_id, sitting_at(request, table_id).seat.id, body)
    return read_map(request, table_id, body.id)


@router.post(f"{TABLE}/map/name", response=replies(Done))
def name_map(request: HttpRequest, table_id: str, body: levels.Naming) -> Done:
    levels.rename(table_id, sitting_at(request, table_id).seat.id, body)
    return Done()


@router.post(f"{TABLE}/map/point", response=replies(Done))
def point_at_map(request: HttpRequest, table_id: str, body: pointing.Pointing) -> Done:
    pointing.point(table_id, sitting_at(request, table_id).seat.id, body)
    return Done()
