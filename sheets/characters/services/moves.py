"""Characters moving between a player's private table and a group's. Undo never crosses a move."""

from django.utils.translation import gettext as _

from rulesets.engine import Refusal, Seat
from rulesets.engine.game import MAX_CHARACTERS
from rulesets.engine.play import AnyPlay
from rulesets.engine.rpg import cast
from sheets.characters.services import stays
from sheets.core import checks, games, models, tables
from sheets.core.models import Note
from sheets.core.writing import Writer, locked


def take_home(table_id: str, seat_id: str, character_id: str) -> None:
    with locked(table_id) as group:
        seat = group.table.seat(seat_id)
        character = checks.seen_character(group.table.snapshot.view(seat), character_id)
        if character.owner != seat.id or character.hired:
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
                move(group, home, row.id, home.table.seat(home_seat.id))
                continue
            if not row.archived:
                _depart(group, row.id)
            stays.end(group.table, row.id)
            _carry_notes(row.id, seat.id, home_seat.id)
            owned.filter(pk=row.id).update(table=home.table.id, owner=home_seat)
        group.forget_undo()


def _depart(source: Writer, character_id: str) -> None:
    def leave(play: AnyPlay) -> None:
        leaver = play.game.characters[character_id]
        play.say("leave", f"{leaver.name} leaves the table.", about=[leaver])
        cast.remove(play, [leaver])

    source.run(_keeper(source), "leave", leave)
    source.forget_undo()


def move(source: Writer, target: Writer, character_id: str, new_owner: Seat) -> None:
    as_it_was = source.table.snapshot.game.characters[character_id]
    character = games.carried(source.table.ruleset, target.table.ruleset, as_it_was)
    _depart(source, character_id)
    stays.end(source.table, character_id)

    def arrive(play: AnyPlay) -> None:
        cast.arrive(play, character, id=character_id, owner=new_owner.id)

    target.run(_keeper(target), "arrive", arrive)
    target.forget_undo()
    _carry_notes(character_id, character.owner, new_owner.id)
    target.reload()


def _carry_notes(character_id: str, old_seat: str | None, new_seat: str) -> None:
    private = Note.objects.filter(character_id=character_id, author__isnull=False)
    if old_seat and private.filter(author_id=old_seat).exists():
        private.filter(author_id=new_seat).delete()
        private.filter(author_id=old_seat).update(author_id=new_seat)


def _keeper(writer: Writer) -> Seat:
    return next(member.seat for member in writer.table.members.values() if member.seat.host)
