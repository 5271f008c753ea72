"""Changing one section of an adventure, a note or an encounter, and the foes that it names."""

from django.http import HttpRequest
from ninja import Router

from rulesets.engine.bestiary import FoeEdits
from sheets.adventures import texts
from sheets.adventures.running import foes
from sheets.adventures.services import editing
from sheets.adventures.shapes import ReadText, read_text
from sheets.core.access import sitting_at
from sheets.core.api_base import replies
from sheets.core.api_shapes import TAKES_A_FILE, Done, sent_picture
from sheets.monsters.matching import Answer

router = Router(tags=["adventures"])
ONE = "tables/{id:table_id}/adventures/{id:adventure_id}"
PLACE = ONE + "/places/{key}"


class NamedFoe(Answer):
    name: str


@router.put(PLACE, response=replies(ReadText))
def rewrite_place(
    request: HttpRequest, table_id: str, adventure_id: str, key: str, body: editing.Rewriting
) -> ReadText:
    editing.rewrite(sitting_at(request, table_id), adventure_id, key, body)
    return read_text(sitting_at(request, table_id), adventure_id)


@router.post(f"{PLACE}/pictures", response=replies(ReadText), openapi_extra=TAKES_A_FILE)
def add_place_picture(request: HttpRequest, table_id: str, adventure_id: str, key: str) -> ReadText:
    sitting = sitting_at(request, table_id)
    section = texts.find_adventure(sitting, adventure_id).section(key)
    same = editing.Rewriting(text=section.text, stamp=editing.stamp_of(section))
    editing.rewrite(sitting, adventure_id, key, same, sent_picture(request))
    return read_text(sitting_at(request, table_id), adventure_id)


@router.post(f"{PLACE}/mark", response=replies(ReadText))
def mark_words(
    request: HttpRequest, table_id: str, adventure_id: str, key: str, body: editing.Marking
) -> ReadText:
    editing.mark(sitting_at(request, table_id), adventure_id, key, body)
    return read_text(sitting_at(request, table_id), adventure_id)


@router.post(f"{PLACE}/unmark", response=replies(ReadText))
def unmark_words(
    request: HttpRequest, table_id: str, adventure_id: str, key: str, body: editing.Unmarking
) -> ReadText:
    editing.unmark(sitting_at(request, table_id), adventure_id, key, body)
    return read_text(sitting_at(request, table_id), adventure_id)


@router.put(ONE + "/buttons/{button}/foe", response=replies(Done))
def adjust_converted_foe(
    request: HttpRequest,
    table_id: str,
    adventure_id: str,
    button: str,
    body: FoeEdits,
    replace: bool = False,
) -> Done:
    """Keep your own version of the button's stat block in your library."""
    sitting = sitting_at(request, table_id)
    block = foes.block_of(texts.find(sitting, adventure_id), button)
    foes.adjust(sitting, block, body, replace=replace)
    return Done()


@router.post("tables/{id:table_id}/named-foes", response=replies(Done))
def describe_named_foe(request: HttpRequest, table_id: str, body: NamedFoe) -> Done:
    """Say what a name with no numbers stands for. Your library keeps it."""
    foes.describe(sitting_at(request, table_id), body.name, body)
    return Done()
