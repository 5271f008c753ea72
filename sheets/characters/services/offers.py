"""Asking to bring a kept character to a group, and the GM's answer."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rulesets.engine import Forbidden, Refusal, Seat, only
from sheets.characters.services.moves import move
from sheets.core import checks, games, models
from sheets.core.state import TableState
from sheets.core.writing import Writer, both_locked, locked, reload_another


def could_bring(group: TableState, seat: Seat) -> QuerySet[models.Character]:
    user_id = group.members[seat.id].user_id
    if user_id is None or group.private or seat.role == "onlooker":
        return models.Character.objects.none()
    kept = models.Character.objects.filter(
        games.any_version("table__ruleset", group.ruleset_id),
        owner__user=user_id,
        table__private=True,
        archived=False,
    )
    return (
        kept.filter(table__deleted=None).exclude(offered_to=group.id).order_by("name").only("name")
    )


def offer(home_id: str, seat_id: str, character_id: str, table_id: str) -> None:
    """Ask to bring a character from home. A GM needs nobody's leave."""
    with both_locked(home_id, table_id) as (home, group):
        owner = home.table.members[home.table.seat(seat_id).id]
        seat = group.table.seat_of_user(owner.user_id)
        if seat is None or group.table.private:
            raise checks.no_such_table()
        if not home.table.private:
            raise Refusal(_("Take the character home from its present table first."))
        if character_id not in home.table.snapshot.game.characters:
            raise checks.no_such_character()
        if not games.are_one_game(home.table.ruleset_id, group.table.ruleset_id):
            raise Refusal(
                _("%(table)s does not play %(game)s.")
                % {"table": group.table.name, "game": home.table.ruleset.name}
            )
        if seat.role == "onlooker":
            raise Forbidden(_("Onlookers cannot bring characters."))
        _set_offer(home, character_id, None if seat.is_gm else table_id)
        if seat.is_gm:
            move(home, group, character_id, seat)
        else:
            group.reload()


def decide(table_id: str, seat_id: str, character_id: str, *, accept: bool) -> None:
    waiting = models.Character.objects.filter(
        pk=character_id, offered_to=table_id, declined=False, archived=False
    )
    home_id = waiting.values_list("table", flat=True).first()
    with both_locked(home_id or table_id, table_id) as (home, group):
        group.host(seat_id)
        if (row := waiting.select_related("owner").first()) is None:
            raise Refusal(_("That character is no longer waiting to join."))
        seat = group.table.seat_of_user(row.owner.user_id if row.owner else None)
        if seat and accept:
            waiting.update(offered_to=None)
            home.reload()
            move(home, group, character_id, seat)
            return
        waiting.update(declined=True)
        home.reload()
        group.reload()
        if seat:
            to = only(seat.id, gm=True)
            group.announce("declined", f"The GM does not take {row.name} for this table.", to)


def withdraw(home_id: str, seat_id: str, character_id: str) -> None:
    with locked(home_id) as home:
        checks.seen_character(home.table.snapshot.view(home.table.seat(seat_id)), character_id)
        _set_offer(home, character_id, None)


def drop_those_of(group: Writer, leaver: Seat) -> None:
    user_id = group.table.members[leaver.id].user_id
    offered = models.Character.objects.filter(offered_to=group.table.id, owner__user=user_id)
    homes = set(offered.values_list("table", flat=True))
    offered.update(offered_to=None, declined=False)
    for home_id in homes:
        reload_another(home_id)


def _set_offer(home: Writer, character_id: str, group_id: str | None) -> None:
    row = models.Character.objects.filter(pk=character_id)
    earlier = row.values_list("offered_to", flat=True).get()
    row.update(offered_to=group_id, declined=False)
    home.reload()
    if earlier and earlier != group_id:
        reload_another(earlier)
