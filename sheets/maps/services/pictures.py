"""The whole picture is the GM's. The players get pieces, cut out for them in a worker."""

from collections import OrderedDict
from contextlib import suppress
from threading import Lock

from shapely.geometry.base import BaseGeometry

from rulesets.engine import Refusal
from sheets.base import workers
from sheets.base.connections import give_back
from sheets.cartography import cutting
from sheets.core.access import Sitting
from sheets.maps import seen, state
from sheets.maps.models import TableMap

KEPT_BYTES = 64_000_000

_kept: OrderedDict[str, bytes] = OrderedDict()  # pieces by their addresses, the last used last
_keeping = Lock()
_cutting = [Lock() for _ in range(16)]  # every phone asks for a new piece at the same moment


def whole(sitting: Sitting, map_id: str) -> bytes:
    return _stored(state.find(sitting, map_id).id)


def piece(sitting: Sitting, map_id: str, address: str) -> bytes:
    for listed, theirs in seen.for_players(sitting.table):
        if listed.id == map_id and address in theirs.pieces:
            return cut(map_id, theirs.pieces[address].shape)
    raise state.no_such_map()


def cut_ahead(sitting: Sitting, map_id: str, place: str) -> None:
    """So that nobody waits for its pixels when the party enters."""
    plan = state.find(sitting, map_id).plan
    if plan.level.pixels and place in plan.spaces:
        with suppress(workers.Busy, Refusal):
            cut(map_id, plan.spaces[place])


def cut(map_id: str, shape: BaseGeometry) -> bytes:
    address = seen.address_of(map_id, shape)
    if (content := _recalled(address)) is None:
        give_back()  # so that those who wait hold no database connection
        with _cutting[hash(map_id) % len(_cutting)]:
            if (content := _recalled(address)) is None:
                content = workers.run(cutting.piece_of, _stored(map_id), shape)
                _keep(address, content)
    return content


def _recalled(address: str) -> bytes | None:
    with _keeping:
        if address in _kept:
            _kept.move_to_end(address)
        return _kept.get(address)


def _keep(address: str, content: bytes) -> None:
    with _keeping:
        _kept[address] = content
        while sum(map(len, _kept.values())) > KEPT_BYTES:
            _kept.popitem(last=False)


def _stored(map_id: str) -> bytes:
    picture = TableMap.objects.filter(pk=map_id).values_list("picture", flat=True).first()
    if picture is None:
        raise state.no_such_map()
    return bytes(picture)
