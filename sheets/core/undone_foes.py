"""Foes whose arrival was undone. Their rows wait, out of the archive, while a redo is possible."""

from django.db.models import Q

from sheets.core import undo_images
from sheets.core.models import Character, Entry, Note


def ids_at(table_id: str) -> list[str]:
    """Without those that came from the archive, and those that the GM has written notes on."""
    undone = Entry.objects.filter(table_id=table_id, images__gt="", undone=True)
    found: list[str] = []
    for entry in undone.exclude(action="restore").only("action", "images", "undone"):
        if keys := undo_images.absent_now(entry):
            # A foe from a library or a file arrives with the first version of its notes.
            brought = 0 if entry.action == "add-foes" else 1
            written = Note.objects.filter(
                Q(author__isnull=False) | Q(version__gt=brought), character__in=keys
            )
            foes = Character.objects.filter(pk__in=keys, npc=True, archived=True)
            found += foes.exclude(pk__in=written.values("character")).values_list("pk", flat=True)
    return found


def delete_at(table_id: str) -> None:
    if keys := ids_at(table_id):
        Character.objects.filter(pk__in=keys).delete()
