"""The heroes whom a passed tablet shows. Each needs a player's seat to be seen from."""

from django.utils.translation import gettext as _

from rulesets.engine import Refusal
from rulesets.engine.play import AnyPlay
from sheets.core.models import Seat, Token
from sheets.core.state import TableState
from sheets.core.writing import Writer, locked
from sheets.seats.services import seats


def players_of(table: TableState) -> dict[str, str]:
    """The seat of each hero and hireling who is here tonight and has a player."""
    game = table.snapshot.game
    played = ((one.id, game.seat_of(one)) for one in game.company)
    return {key: seat.id for key, seat in played if seat and seat.role == "player"}


def seat_the_heroes(table_id: str, seat_id: str) -> dict[str, str]:
    """A hero whom the GM has run so far gets a seat of the same name."""
    with locked(table_id) as writer:
        gm, table = writer.host(seat_id), writer.table
        if not table.ruleset.is_rpg or table.private:
            raise Refusal(_("Only the table of a role-playing group can be passed around."))
        if not (party := table.snapshot.game.party):
            raise Refusal(_("Add a character for each player first."))
        seated, owners = players_of(table), {}
        for hero in (one for one in party if one.id not in seated):
            owners[hero.id] = seats.add(writer, hero.name, role="player").id
            writer.reload()

        def hand_out(play: AnyPlay) -> None:
            for key, owner in owners.items():
                play.game.characters[key].owner = owner
            play.say("assign", "The tablet goes round.", tone="quiet")

        if owners:
            entry = writer.run(gm, "assign", hand_out)
            # The GM's next Undo is meant for play, and must not strand the new seats.
            writer.undo_stack().filter(id__lte=entry.id).update(images="")
        _share_dice(writer, gm.real_dice)
        return players_of(writer.table)


def _share_dice(writer: Writer, real_dice: bool) -> None:
    """A seat that nobody holds has no screen with the setting, so it rolls as the GM does."""
    played = Seat.objects.filter(pk__in=players_of(writer.table).values(), user=None)
    held = Token.objects.filter(seat__in=played).values("seat")
    if played.exclude(pk__in=held).exclude(real_dice=real_dice).update(real_dice=real_dice):
        writer.reload()
