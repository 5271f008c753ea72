"""What the symbols on a printed map mean."""

from dataclasses import replace

from django.utils.translation import gettext as _

from sheets.cartography.ink.marks import Box
from sheets.cartography.ink.paper import Sheet
from sheets.cartography.ink.symbols import labels, symbols
from sheets.cartography.level import Door
from sheets.cartography.sight import Sight
from sheets.pdf.document import MM, Document
from sheets.pdf.pages.outlines import Rect
from sheets.pdf.text import Style

SQUARE, WIDEST = 5 * MM, 26 * MM


def print_below(sight: Sight, document: Document, room: Rect) -> Rect:
    """Only the symbols that this map has. Gives the room that is left."""
    if not (entries := _entries(sight)):
        return room
    each = min(WIDEST, room.width / len(entries))
    left = room.x + (room.width - each * len(entries)) / 2
    for at, (name, door) in enumerate(entries.items()):
        alone = replace(sight, doors=[door], stairs=(), columns=(), keys=(), notes=())
        sheet = Sheet(document, Rect(left + at * each, room.y + 10, each, SQUARE), Box(0, 0, 1, 1))
        sheet.ink([mark for mark in symbols(alone) if mark.lines])
        sheet.write(list(labels(alone)))
        document.draw_text(name, Style(7.5), left + at * each, room.y, each, "center")
    taken = SQUARE + 16
    return Rect(room.x, room.y + taken, room.width, room.height - taken)


def _entries(sight: Sight) -> dict[str, Door]:
    plain = Door(x=0, y=0, facing="south")
    kinds = {door.kind for door in sight.doors if not door.secret}
    kinds |= {"steps" if one.up else "stairs" for one in sight.stairs}
    names = {
        "arch": _("Arch"),
        "door": _("Door"),
        "double": _("Double doors"),
        "locked": _("Locked"),
        "barred": _("Barred"),
        "portcullis": _("Portcullis"),
        "steps": _("Steps"),
        "stairs": _("Stairs"),
    }
    found = {names[kind]: {"kind": kind} for kind in names if kind in kinds}
    entries = {name: plain.model_copy(update=change) for name, change in found.items()}
    for flag, name in (("trapped", _("Trapped")), ("secret", _("Secret door"))):
        if any(getattr(door, flag) for door in sight.doors):
            entries[name] = plain.model_copy(update={flag: True})
    return entries
