"""A table as it stands, read once for each revision and shared by all who ask."""

from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from threading import Lock
from typing import Any, NamedTuple, TypeVar, cast

from django.db import connection

from rulesets.engine import Ruleset, Seat
from rulesets.engine.documents import TABLE, Image, load_game
from rulesets.engine.game import Role
from rulesets.engine.registry import get_ruleset
from rulesets.engine.views import Snapshot
from sheets.base import sql
from sheets.core import checks, models
from sheets.core.keeper import Keeper
from sheets.core.tokens import Caller

CACHED_TABLES = 256

T = TypeVar("T")


class Member(NamedTuple):
    seat: Seat
    user_id: int | None
    epoch: int
    tv: bool
    has_word: bool


@dataclass(frozen=True)
class TableState:
    id: str
    revision: str
    name: str
    ruleset_id: str
    private: bool
    join_code: str
    has_redo: bool
    image: Image
    members: dict[str, Member]
    guest_seats: dict[str, str]  # by the digest of a guest's key
    note_versions: dict[str, int]  # of each character's shared notes
    parts: Mapping[object, Any]  # see `part`
    keeper: Keeper = field(default_factory=Keeper, compare=False)

    @property
    def ruleset(self) -> Ruleset:
        return get_ruleset(self.ruleset_id)

    @cached_property
    def snapshot(self) -> Snapshot:
        """Loaded late, so that only a member learns if the game cannot be read."""
        seats = [member.seat for member in self.members.values()]
        game = load_game(self.ruleset, self.image, seats, solo=self.private)
        return Snapshot(self.ruleset, game, self.image)

    def seat(self, seat_id: str) -> Seat:
        if seat_id not in self.members:
            raise checks.no_such_table()
        return self.members[seat_id].seat

    def is_tv(self, seat_id: str) -> bool:
        return seat_id in self.members and self.members[seat_id].tv

    def seat_of_user(self, user_id: int | None) -> Seat | None:
        held = (one.seat for one in self.members.values() if one.user_id == user_id)
        return next(held, None) if user_id is not None else None

    def seat_of(self, caller: Caller) -> Seat:
        as_guest = (
            self.guest_seats[key] for key in caller.guest_digests if key in self.guest_seats
        )
        return self.seat_of_user(caller.user_id) or self.seat(next(as_guest, ""))

    def advanced(self, revision: str, snapshot: Snapshot, has_redo: bool) -> "TableState":
        image = snapshot.image
        keeper = (
            self.keeper if image.keys() == self.image.keys() else Keeper()
        )  # forget those who left
        following = replace(self, revision=revision, image=image, has_redo=has_redo, keeper=keeper)
        vars(following)["snapshot"] = snapshot
        return following


_PARTS: list[Callable[[models.Table], object]] = []


def part(read_part: Callable[[models.Table], T]) -> Callable[[TableState], T]:
    """Make what a feature reads of a table part of its cached state, and give its getter.

    It is read again at each `Writer.reload`, so it should be small: ids, names and versions.
    """
    _PARTS.append(read_part)
    return lambda table: cast(T, table.parts[read_part])


_cache: OrderedDict[str, TableState] = OrderedDict()
_cache_lock = Lock()


def remember(table: TableState) -> None:
    with _cache_lock:
        _cache[table.id] = table
        _cache.move_to_end(table.id)
        if len(_cache) > CACHED_TABLES:
            _cache.popitem(last=False)


def load(table_id: str, *, lock: bool = False) -> TableState:
    if not table_id.isalnum():
        raise checks.no_such_table()
    just_read = None
    # Asking again after a read shows whether a write came between its queries.
    while (revision := _revision(table_id, lock)) is not None:
        for table in (_cache.get(table_id), just_read):
            if table and table.revision == revision:
                remember(table)
                return table
        just_read = read(table_id)
    raise checks.no_such_table()


def _revision(table_id: str, lock: bool) -> str | None:
    query = f"SELECT revision FROM {models.Table._meta.db_table} WHERE id = %s AND deleted IS NULL"
    if lock and connection.features.has_select_for_update:
        query += " FOR UPDATE"
    found = sql.rows(query, table_id)
    return found[0][0] if found else None


def read(table_id: str) -> TableState:
    row = models.Table.objects.filter(pk=table_id).first()
    if row is None:
        raise checks.no_such_table()
    in_play = row.characters.filter(archived=False)
    shared_notes = models.Note.objects.filter(character__in=in_play, author=None)
    return TableState(
        id=row.id,
        revision=row.revision,
        name=row.name,
        ruleset_id=row.ruleset,
        private=row.private,
        join_code=row.join_code,
        has_redo=row.has_redo,
        image={TABLE: row.document, **dict(in_play.values_list("id", "document"))},
        members={
            seat.id: Member(
                _as_engine_seat(seat), seat.user_id, seat.epoch, seat.tv, bool(seat.word)
            )
            for seat in row.seats.filter(removed=False).order_by("created", "id")
        },
        guest_seats=dict(
            models.Token.objects.filter(seat__table=row).values_list("digest", "seat_id")
        ),
        note_versions=dict(shared_notes.values_list("character", "version")),
        parts={read_part: read_part(row) for read_part in _PARTS},
    )


def _as_engine_seat(seat: models.Seat) -> Seat:
    role = cast(Role, seat.role)
    return Seat(seat.id, seat.name, role, seat.real_dice, seat.host, seat.bot, seat.heroes_only)
