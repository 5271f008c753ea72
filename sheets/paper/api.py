"""Sheets as PDFs."""

from typing import Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from sheets.core import games
from sheets.core.access import sitting_at
from sheets.core.api_base import replies
from sheets.core.api_shapes import SENDS_A_PDF
from sheets.paper import gm_jobs, jobs
from sheets.paper.encounter_job import encounter_pdf
from sheets.pdf.pages import Options

router = Router(tags=["printing"])


@router.get(
    "tables/{id:table_id}/characters/{id:character_id}/sheet.pdf",
    response=replies(None),
    openapi_extra=SENDS_A_PDF,
)
def print_character(
    request: HttpRequest, table_id: str, character_id: str, how: Query[jobs.ForCharacters]
) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    return jobs.pdf_response(jobs.character_job(request, sitting, character_id, how))


@router.get("tables/{id:table_id}/party.pdf", response=replies(None), openapi_extra=SENDS_A_PDF)
def print_party(
    request: HttpRequest, table_id: str, how: Query[jobs.ForCharacters]
) -> HttpResponse:
    return jobs.pdf_response(jobs.party_job(request, sitting_at(request, table_id), how))


@router.get(
    "tables/{id:table_id}/pages/{slug:kind}.pdf", response=replies(None), openapi_extra=SENDS_A_PDF
)
def print_for_table(
    request: HttpRequest, table_id: str, kind: jobs.Kind, how: Query[jobs.ForGame]
) -> HttpResponse:
    """As `rulesets/{ruleset_id}/{kind}.pdf`, with the table's settings."""
    sitting = sitting_at(request, table_id)
    return jobs.pdf_response(jobs.game_job(sitting.table.ruleset, kind, how, sitting))


@router.get(
    "rulesets/{slug:ruleset_id}/{slug:kind}.pdf", response=replies(None), openapi_extra=SENDS_A_PDF
)
def print_for_game(
    request: HttpRequest, ruleset_id: str, kind: jobs.Kind, how: Query[jobs.ForGame]
) -> HttpResponse:
    """A blank sheet, random characters, the GM's reference, or the game's other pages."""
    return jobs.pdf_response(jobs.game_job(games.seen_by(request, ruleset_id), kind, how))


@router.get(
    "tables/{id:table_id}/encounters/{id:encounter_id}/encounter.pdf",
    response=replies(None),
    openapi_extra=SENDS_A_PDF,
)
def print_encounter(
    request: HttpRequest, table_id: str, encounter_id: str, paper: Literal["a4", "letter"] = "a4"
) -> HttpResponse:
    return encounter_pdf(sitting_at(request, table_id), encounter_id, Options(paper))


@router.get("tables/{id:table_id}/changed.pdf", response=replies(None), openapi_extra=SENDS_A_PDF)
def print_changed(
    request: HttpRequest, table_id: str, how: Query[jobs.ForCharacters]
) -> HttpResponse:
    """The sheets that differ from before the latest night. 409 if none does."""
    return jobs.pdf_response(gm_jobs.changed_job(request, sitting_at(request, table_id), how))


@router.get("tables/{id:table_id}/notes.pdf", response=replies(None), openapi_extra=SENDS_A_PDF)
def print_notes(
    request: HttpRequest, table_id: str, how: Query[gm_jobs.ForPrepared]
) -> HttpResponse:
    return jobs.pdf_response(gm_jobs.notes_job(sitting_at(request, table_id), how))


@router.get(
    "tables/{id:table_id}/random-tables.pdf", response=replies(None), openapi_extra=SENDS_A_PDF
)
def print_random_tables(
    request: HttpRequest, table_id: str, how: Query[gm_jobs.ForPrepared]
) -> HttpResponse:
    return jobs.pdf_response(gm_jobs.random_tables_job(sitting_at(request, table_id), how))
