"""Encounters and the GM's notes in a table file, and what all prepared things share there."""

import json
from base64 import b64encode
from collections.abc import Iterator
from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field, StringConstraints

from rulesets.engine import Document, Model, Name
from rulesets.engine.fields import clean_text
from rulesets.engine.files import character_from_document
from rulesets.engine.refusals import TooLarge
from rulesets.engine.rpg.foe_line import MAX_HANDFUL, read_count
from sheets.base import uploads
from sheets.core.file_sections import Id, Importing, Section, Time
from sheets.core.models import Table
from sheets.prep.models import Encounter, GmNote, Prepared
from sheets.prep.services import library, prepared
from sheets.prep.services.encounters import MAX_FOES, MAX_KINDS


class SavedText(Model):
    name: Name
    text: Annotated[str, AfterValidator(clean_text)] = ""
    created: Time


class SavedFoes(Model):
    file: Document
    count: int = Field(ge=0, le=MAX_HANDFUL)
    dice: Annotated[str, StringConstraints(max_length=20)] = ""
    hidden: bool = False


class SavedEncounter(SavedText):
    id: Id | None = None  # the NPCs that it brought on name it
    foes: list[SavedFoes] = Field([], max_length=MAX_KINDS)


def text_of(item: Prepared) -> Document:
    return {"name": item.name, "text": item.text, "created": item.created}


def written(importing: Importing, item: Prepared, saved: SavedText) -> Prepared:
    item.table_id, item.created = importing.table.id, saved.created
    prepared.write(item, saved.name, saved.text)
    return item


def checked_foe(importing: Importing, document: Document) -> Document:
    foe = character_from_document(json.loads(importing.renamed(document)))
    if foe.ruleset.id != importing.ruleset.id:
        raise library.wrong_game(foe, importing.ruleset)
    if picture := importing.pictures.read(foe.portrait, uploads.PORTRAIT_SIDE):
        foe.portrait = b64encode(picture).decode()
    return library.as_foe(foe).as_document()


def _encounters(table: Table) -> Iterator[Document]:
    for one in Encounter.objects.filter(table=table):
        yield text_of(one) | {"id": one.id, "foes": json.loads(one.foes)}


def _encounter(importing: Importing, saved: SavedEncounter) -> list[Prepared]:
    if sum(one.count for one in saved.foes) > MAX_FOES:
        raise TooLarge(_("An encounter holds %(limit)s foes at most.") % {"limit": MAX_FOES})
    foes = [
        {"file": checked_foe(importing, one.file), "count": one.count, "hidden": one.hidden}
        | ({"dice": read_count(one.dice).dice} if one.dice else {})
        for one in saved.foes
    ]
    encounter = Encounter(foes=json.dumps(foes))
    if saved.id:
        encounter.id = importing.new_id(saved.id)
    return [written(importing, encounter, saved)]


ENCOUNTERS = Section(
    name="encounters",
    record=SavedEncounter,
    limit=prepared.MAX_OF_A_KIND,
    export=_encounters,
    rows=_encounter,
    own_id=lambda saved: saved.id,
)
NOTES = Section(
    name="gm_notes",
    record=SavedText,
    limit=prepared.MAX_OF_A_KIND,
    export=lambda table: map(text_of, GmNote.objects.filter(table=table)),
    rows=lambda importing, saved: [written(importing, GmNote(), saved)],
)
