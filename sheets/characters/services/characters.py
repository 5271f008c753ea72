"""Characters in and out of files and the archive."""

from django.utils.translation import gettext as _

from rulesets.engine import Forbidden, Seat, Unknown
from rulesets.engine.documents import load_character
from rulesets.engine.files import CharacterFile
from rulesets.engine.play import AnyPlay
from rulesets.engine.rpg import cast
from sheets.characters.services import notes, portraits
from sheets.core import checks, games, log, tables
from sheets.core.archive import archive_of
from sheets.core.models import Note
from sheets.core.state import TableState
from sheets.core.writing import atomic, locked


def add(table_id: str, seat_id: str, file: CharacterFile, *, key: str = "") -> str:
    """Seat the character of a file, and return its id."""
    portrait = portraits.from_file(file)
    with locked(table_id) as writer:
        seat, ruleset = writer.table.seat(seat_id), writer.table.ruleset
        if seat.role == "onlooker":
            raise Forbidden(_("Onlookers cannot add characters."))
        if not games.are_one_game(file.ruleset.id, ruleset.id):
            wording = _("This character is for %(its_game)s, and this table plays %(game)s.")
            raise games.another_game(wording, file.ruleset, ruleset)
        if earlier := writer.earlier(seat, "add-character", key):
            return log.load_events(earlier.events)[0].characters[0]

        def arrive(play: AnyPlay) -> None:
            cast.arrive(play, games.carried(file.ruleset, ruleset, file.character))

        entry = writer.run(seat, "add-character", arrive, key)
        character_id = log.load_events(entry.events)[0].characters[0]
        for author, text in ((None, file.notes), (seat.id, file.private_notes)):
            if text:
                Note.objects.create(
                    character_id=character_id, author_id=author, text=text, version=1
                )
                writer.reload()
        if portrait:
            portraits.store(writer, character_id, portrait)
        return character_id


def keep(user_id: int, file: CharacterFile, *, key: str = "") -> tuple[str, str]:
    """Seat a character at its owner's private table. Gives the table's id and the character's."""
    file.character.npc = file.character.hidden = False  # or it would not be listed as theirs
    file.character.minor = False
    games.check_known(user_id, file)
    with atomic():
        games.keep_text(file.ruleset)
        seat = tables.home_seat(user_id, file.ruleset)
    return seat.table_id, add(seat.table_id, seat.id, file, key=key)


def as_file(table: TableState, seat: Seat, character_id: str) -> CharacterFile:
    """The character with the notes that the seat may read, if the seat may see its numbers."""
    seen = checks.seen_character(table.snapshot.view(seat), character_id)
    if seen.data is None:
        raise Forbidden(_("The GM keeps %(name)s’s numbers secret.") % {"name": seen.name})
    texts = {note.kind: note.text for note in notes.readable(table, seat, character_id)}
    character = table.snapshot.game.characters[character_id]
    return CharacterFile(
        table.ruleset, character, texts.get("shared", ""), texts.get("private", "")
    )


def exported(table: TableState, seat: Seat, character_id: str, *, private: bool) -> CharacterFile:
    """With its portrait, and with the seat's private notes only if `private`."""
    file = as_file(table, seat, character_id)
    file.portrait = portraits.for_file(character_id)
    if not private:
        file.private_notes = ""
    return file


def restore(table_id: str, seat_id: str, character_id: str) -> None:
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        row = archive_of(table_id, seat).filter(pk=character_id).first()
        if row is None:
            raise Unknown(_("There is no such character in the archive."))
        checks.refuse_onlooker(seat)
        character = load_character(writer.table.ruleset, row.document)

        def come_back(play: AnyPlay) -> None:
            cast.arrive(play, character, id=row.id, owner=row.owner_id)

        writer.run(seat, "restore", come_back)
        writer.reload()
