"""The GM's saved encounters."""

from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import Field

from rulesets.engine import Document, Line, Malformed, Model, Name
from rulesets.engine.files import character_from_document
from rulesets.engine.rpg.foe_kinds import Handful, changed
from rulesets.engine.rpg.foe_line import MAX_HANDFUL, Count, read_count
from rulesets.engine.sides import Side
from sheets.core.access import Sitting, sitting_at
from sheets.core.api_base import replies, request_key
from sheets.core.api_shapes import Done, Events, Words, Written
from sheets.prep.models import Encounter
from sheets.prep.services import encounter_starts, encounters, foe_portraits, prepared

router = Router(tags=["encounters"])
ALL = "tables/{id:table_id}/encounters"
ONE = ALL + "/{id:encounter_id}"


class FoeKind(Model):
    name: Name = Field("", description="A foe of the library, or a starter foe.")
    file: Document | None = Field(None, description="A character file, in place of a name.")
    count: int = Field(1, ge=0, le=MAX_HANDFUL)
    dice: Line = Field("", description='Such as "1d6", rolled for the count when they come on.')
    hidden: bool = False
    side: Side | None = None


class EncounterPlan(Words):
    foes: Annotated[list[FoeKind], Field(max_length=encounters.MAX_FOES)] | str | None = Field(
        None, description='A list, or a line such as "4 goblins, an ogre". Left out, they stay.'
    )


class SavedEncounter(Written):
    foes: list[FoeKind]


class Starting(Model):
    fight: bool = Field(True, description="If false, the foes only come to the table.")


def _told(encounter: Encounter) -> SavedEncounter:
    foes = [
        FoeKind(
            name=file.character.name,
            file=file.as_document(),
            count=count,
            dice=dice,
            hidden=hidden,
            side=file.character.side,
        )
        for file, count, hidden, dice in encounters.foes_of(encounter)
    ]
    return SavedEncounter(**dict(Written.of(encounter)), foes=foes)


def _handful(sitting: Sitting, kind: FoeKind) -> Handful:
    if kind.file is not None:
        file = foe_portraits.checked(character_from_document(kind.file))
    elif len(named := encounters.read_foes(sitting.table, sitting.seat, kind.name)) == 1:
        file = named[0].file
    else:
        raise Malformed(_("Give each kind of foe one name, or a file."), field="foes")
    count = read_count(kind.dice) if kind.dice else Count(kind.count)
    return Handful(changed(file, side=kind.side), count.number, kind.hidden, count.dice)


def _save(sitting: Sitting, encounter_id: str | None, body: EncounterPlan) -> SavedEncounter:
    table, seat = sitting.table, sitting.seat
    prepared.check_gm(table, seat)
    handfuls = None
    if isinstance(body.foes, str):
        handfuls = encounters.read_foes(table, seat, body.foes)
    elif body.foes is not None:
        handfuls = [_handful(sitting, kind) for kind in body.foes]
    return _told(
        encounters.save(
            table.id, seat.id, encounter_id, body.name, body.text, body.version, handfuls
        )
    )


@router.get(ALL, response=replies(list[SavedEncounter]))
def list_encounters(request: HttpRequest, table_id: str) -> list[SavedEncounter]:
    sitting = sitting_at(request, table_id)
    return [_told(one) for one in prepared.all_of(Encounter, sitting.table, sitting.seat)]


@router.post(ALL, response=replies(SavedEncounter))
def create_encounter(request: HttpRequest, table_id: str, body: EncounterPlan) -> SavedEncounter:
    return _save(sitting_at(request, table_id), None, body)


@router.get(ONE, response=replies(SavedEncounter))
def read_encounter(request: HttpRequest, table_id: str, encounter_id: str) -> SavedEncounter:
    sitting = sitting_at(request, table_id)
    return _told(prepared.find(Encounter, sitting.table, sitting.seat, encounter_id))


@router.put(ONE, response=replies(SavedEncounter))
def replace_encounter(
    request: HttpRequest, table_id: str, encounter_id: str, body: EncounterPlan
) -> SavedEncounter:
    return _save(sitting_at(request, table_id), encounter_id, body)


@router.delete(ONE, response=replies(Done))
def delete_encounter(request: HttpRequest, table_id: str, encounter_id: str) -> Done:
    prepared.delete(Encounter, table_id, sitting_at(request, table_id).seat.id, encounter_id)
    return Done()


@router.post(f"{ONE}/start", response=replies(Events))
def start_encounter(
    request: HttpRequest, table_id: str, encounter_id: str, body: Starting | None = None
) -> Events:
    """The foes come to the table, and start a fight or join the one that is running."""
    seat, fight = sitting_at(request, table_id).seat, body is None or body.fight
    events = encounter_starts.start(
        table_id, seat.id, encounter_id, fight=fight, key=request_key(request)
    )
    return Events.of(events)
