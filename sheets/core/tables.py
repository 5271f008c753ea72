"""Making and renaming tables."""

from itertools import count

from django.contrib.auth import get_user_model
from django.utils.translation import gettext as _

from rulesets.engine import Model, Name, Ruleset, validated
from rulesets.engine.documents import dump
from sheets.base.ids import new_join_code
from sheets.core.models import Seat, Table
from sheets.core.writing import atomic, locked


class Named(Model):
    name: Name


def clean_name(name: object) -> str:
    return validated(Named, {"name": name}).name


def create(user_id: int, ruleset: Ruleset, name: str, *, private: bool = False) -> Seat:
    """Make a table, and return its maker's seat: the GM's, or in a microgame the host's."""
    with atomic():
        table = Table.objects.create(
            name=clean_name(name),
            ruleset=ruleset.id,
            private=private,
            document=dump(ruleset, ruleset.new_game()),
        )
        return Seat.objects.create(
            table=table,
            user_id=user_id,
            name=get_user_model().objects.get(pk=user_id).get_username()[:80],
            role=Seat.Role.GM if ruleset.is_rpg else Seat.Role.PLAYER,
            host=True,
        )


def default_name(user_id: int, game: str) -> str:
    """One that tells a new table from its maker's others, and from their friends'."""
    maker = get_user_model().objects.get(pk=user_id).get_username()
    game = game.removeprefix("The ").removeprefix("A ")
    return unused_name(user_id, _("%(maker)s’s %(game)s") % {"maker": maker[:30], "game": game})


def unused_name(user_id: int, name: str) -> str:
    """`name`, with a number if the user sits at a table of that name or could bring one back."""
    taken = set(
        Seat.objects.filter(user_id=user_id, removed=False).values_list("table__name", flat=True)
    )
    variants = (name[:80] if number == 1 else f"{name[:74]} {number}" for number in count(1))
    return next(variant for variant in variants if variant not in taken)


def home_seat(user_id: int, ruleset: Ruleset) -> Seat:
    """The user's seat at the private table where they keep this game's characters."""
    ruleset.character_rules  # noqa: B018  (refuses a microgame)
    with atomic():
        at_home = Seat.objects.filter(
            user_id=user_id, table__private=True, table__deleted=None, table__ruleset=ruleset.id
        )
        name = _("My %(game)s characters") % {"game": ruleset.name[:50]}
        return at_home.order_by("created").first() or create(user_id, ruleset, name, private=True)


def rename(table_id: str, seat_id: str, name: str) -> None:
    with locked(table_id) as writer:
        writer.host(seat_id)
        Table.objects.filter(pk=table_id).update(name=clean_name(name))
        writer.reload()


def replace_join_code(table_id: str, seat_id: str) -> str:
    with locked(table_id) as writer:
        writer.host(seat_id)
        Table.objects.filter(pk=table_id).update(join_code=new_join_code())
        writer.reload()
        return writer.table.join_code
