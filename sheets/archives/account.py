"""All that the site holds of one person, as a zip file of files that it can read again."""

import io
import json
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth import get_user_model
from pydantic_core import to_json

from rulesets.engine import Document
from rulesets.engine.documents import load_character
from rulesets.engine.files import CharacterFile
from rulesets.engine.registry import get_ruleset
from sheets.archives.export import table_as_file
from sheets.archives.limits import MAX_ENTRIES
from sheets.base.bulk import one_moment
from sheets.base.file_names import file_stem
from sheets.core import games, log, models, state
from sheets.core.file_sections import ACCOUNT_FILES
from sheets.core.models import Note
from sheets.decks.services import decks
from sheets.prep.services import library


def account_as_zip(user_id: int) -> bytes:
    content = io.BytesIO()
    with one_moment(), ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, file in _files(user_id):
            archive.writestr(name, file)
    return content.getvalue()


def _files(user_id: int) -> Iterator[tuple[str, bytes | str]]:
    yield "account.json", to_json(_account(user_id), indent=2)
    held = models.Seat.objects.filter(user_id=user_id)
    played = set(held.values_list("table__ruleset", flat=True))
    installed = [ruleset_id for ruleset_id in played if games.readable(ruleset_id)]
    seats = held.filter(table__ruleset__in=installed)
    for seat in seats.filter(removed=False, table__deleted=None).select_related("table"):
        name = _stem(seat.table.name, seat.table_id)
        if seat.role == "gm":
            yield f"tables/{name}.json", table_as_file(seat.table_id, seat.id)
        else:
            reader = state.read(seat.table_id).seat(seat.id)
            entries = reversed(log.newest(seat.table_id, reader, MAX_ENTRIES))
            yield f"logs/{name}.json", to_json([entry.told() for entry in entries])
    yield from _characters(user_id, installed)
    for foe in library.of_user(user_id):
        yield f"foes/{_stem(foe.name, foe.id)}.json", _indented(json.dumps(library.exported(foe)))
    for game in models.OwnGame.objects.filter(owner=user_id):
        yield f"games/{_stem(game.name, game.id)}.toml", game.draft
    for deck in decks.owned_by(user_id):
        yield f"decks/{_stem(deck.name, deck.id)}.json", decks.as_json(deck)
    for files_of in ACCOUNT_FILES:
        yield from files_of(user_id)


def _account(user_id: int) -> Document:
    user = get_user_model().objects.values("username", "email", "date_joined", "last_login")
    held = models.Seat.objects.filter(user_id=user_id, table__deleted=None)
    seats = held.select_related("table").order_by("created")
    notes = Note.objects.filter(author__user=user_id).exclude(text="")
    return {
        **user.get(pk=user_id),
        "seats": [
            {"table": one.table.name, "name": one.name, "role": one.role, "left": one.removed}
            for one in seats
        ],
        "tokens": list(models.Token.objects.filter(user_id=user_id).values("label", "created")),
        "private_notes": list(notes.values("character", "text")),
    }


def _characters(user_id: int, installed: list[str]) -> Iterator[tuple[str, bytes | str]]:
    owned = models.Character.objects.filter(
        owner__user=user_id, owner__removed=False, npc=False, table__ruleset__in=installed
    ).filter(table__deleted=None)
    for row in owned.select_related("table", "portrait").prefetch_related("notes"):
        ruleset, name = get_ruleset(row.table.ruleset), f"characters/{_stem(row.name, row.id)}"
        notes = {note.author_id: note.text for note in row.notes.all()}
        character = load_character(ruleset, row.document)
        file = CharacterFile(ruleset, character, notes.get(None, ""), notes.get(row.owner_id, ""))
        yield f"{name}.json", file.as_text()
        if portrait := getattr(row, "portrait", None):
            yield f"{name}.webp", bytes(portrait.image)


def _stem(name: str, key: str) -> str:
    return f"{file_stem(name)[:40]}-{key}".lstrip("-")


def _indented(document: str) -> str:
    return json.dumps(json.loads(document), indent=2, ensure_ascii=False)
