"""Characters moving between a player's private table and a group's. Undo never crosses a move."""

from django.utils.translation import gettext as _

from rulesets.engine import Forbidden, Refusal, Seat, only
from rulesets.engine.game import MAX_CHARACTERS
from rulesets.engine.play import AnyPlay
from rulesets.engine.rpg import cast
from sheets import models
from sheets.services import checks, deleted_tables, tables
from sheets.services.writing import Writer, both_locked, locked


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
        if group.table.ruleset_id != home.table.ruleset_id:
            raise Refusal(
                _("%(table)s does not play %(game)s.")
                % {"table": group.table.name, "game": home.table.ruleset.name}
            )
        if seat.role == "onlooker":
            raise Forbidden(_("Onlookers cannot bring characters."))
        if seat.is_gm:
            _move(home, group, character_id, seat)
        else:
            models.Character.objects.filter(pk=character_id).update(offered_to=table_id)
            group.reload()


def decide(table_id: str, seat_id: str, character_id: str, *, accept: bool) -> None:
    waiting = models.Character.objects.filter(pk=character_id, offered_to=table_id, archived=False)
    home_id = waiting.values_list("table", flat=True).first()
    with both_locked(home_id or table_id, table_id) as (home, group):
        group.host(seat_id)
        if (row := waiting.select_related("owner").first()) is None:
            raise Refusal(_("That character is no longer waiting to join."))
        seat = group.table.seat_of_user(row.owner.user_id if row.owner else None)
        waiting.update(offered_to=None)
        if seat and accept:
            _move(home, group, character_id, seat)
        else:
            group.reload()
            if seat:
                group.announce(
                    "declined",
                    f"The GM does not take {row.name} for this table.",
                    only(seat.id, gm=True),
                )


def take_home(table_id: str, seat_id: str, character_id: str) -> None:
    with locked(table_id) as group:
        seat = group.table.seat(seat_id)
        character = checks.seen_character(group.table.snapshot.view(seat), character_id)
        if character.owner != seat.id:
            raise checks.not_yours(character)
        if group.table.private or group.table.members[seat.id].user_id is None:
            raise Refusal(_("Only someone with an account can take a character home from a group."))
        send_home(group, seat, character_id)


def send_home(group: Writer, seat: Seat, only_character: str | None = None) -> None:
    """Move a seat's characters to its user's private table. A guest has none to move them to."""
    user_id = group.table.members[seat.id].user_id
    owned = models.Character.objects.filter(table_id=group.table.id, owner_id=seat.id, npc=False)
    if only_character:
        owned = owned.filter(pk=only_character)
    if user_id is None or group.table.private or not owned.exists():
        return
    home_seat = tables.home_seat(user_id, group.table.ruleset)
    with locked(home_seat.table_id) as home:
        for row in owned:
            if not row.archived and len(home.table.snapshot.game.characters) < MAX_CHARACTERS:
                _move(group, home, row.id, home.table.seat(home_seat.id))
                continue
            if not row.archived:
                _depart(group, row.id)
            _carry_notes(row.id, seat.id, home_seat.id)
            owned.filter(pk=row.id).update(table=home.table.id, owner=home_seat)
        group.forget_undo()


def delete_table(table_id: str, seat_id: str) -> None:
    with locked(table_id) as group:
        group.host(seat_id)
        before = group.table.image
        for member in list(group.table.members.values()):
            send_home(group, member.seat)
        offered = models.Character.objects.filter(table_id=table_id, offered_to__isnull=False)
        applied_to = sorted(set(offered.values_list("offered_to", flat=True)))
        deleted_tables.put_away(group, before)
        for other_id in applied_to:
            with locked(other_id) as other:
                other.reload()


def _depart(source: Writer, character_id: str) -> None:
    def leave(play: AnyPlay) -> None:
        leaver = play.game.characters[character_id]
        play.say("leave", f"{leaver.name} leaves the table.", about=[leaver])
        cast.remove(play, [leaver])

    source.run(_keeper(source), "leave", leave)
    source.forget_undo()


def _move(source: Writer, target: Writer, character_id: str, new_owner: Seat) -> None:
    character = source.table.snapshot.game.characters[character_id]
    _depart(source, character_id)

    def arrive(play: AnyPlay) -> None:
        cast.arrive(play, character, id=character_id, owner=new_owner.id)

    target.run(_keeper(target), "arrive", arrive)
    target.forget_undo()
    _carry_notes(character_id, character.owner, new_owner.id)
    models.Character.objects.filter(pk=character_id).update(offered_to=None)
    target.reload()


def _carry_notes(character_id: str, old_seat: str | None, new_seat: str) -> None:
    private = models.Note.objects.filter(character_id=character_id, author__isnull=False)
    if old_seat and private.filter(author_id=old_seat).exists():
        private.filter(author_id=new_seat).delete()
        private.filter(author_id=old_seat).update(author_id=new_seat)


def _keeper(writer: Writer) -> Seat:
    return next(member.seat for member in writer.table.members.values() if member.seat.host)
