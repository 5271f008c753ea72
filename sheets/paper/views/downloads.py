from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from rulesets.engine import Refusal, validated
from sheets.core.access import sitting_at, sitting_with
from sheets.paper import gm_jobs, jobs
from sheets.paper.views.choices import Subject, choices_of
from sheets.pdf.paper_size import given_in
from sheets.pdf.replies import WARNINGS_HEADER


@require_safe
def chosen(request: HttpRequest) -> HttpResponse:
    """What the print page's form asks for. Its preview has shown any warnings."""
    choices = choices_of(request)
    return jobs.pdf_response(Subject.of(request, choices).job(request, choices))


@require_safe
def character(request: HttpRequest, character_id: str) -> HttpResponse:
    sitting = sitting_with(request, character_id)
    job = jobs.character_job(request, sitting, character_id, choices_of(request))
    return _pdf_or_its_warnings(request, job, character=character_id)


@require_safe
def party(request: HttpRequest, table_id: str) -> HttpResponse:
    job = jobs.party_job(request, sitting_at(request, table_id), choices_of(request))
    return _pdf_or_its_warnings(request, job, table=table_id)


@require_safe
def changed(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting, how = sitting_at(request, table_id), choices_of(request)
    return _pdf_or_why_not(request, table_id, lambda: gm_jobs.changed_job(request, sitting, how))


@require_safe
def notes(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting, how = sitting_at(request, table_id), validated(gm_jobs.ForPrepared, given_in(request))
    return _pdf_or_why_not(request, table_id, lambda: gm_jobs.notes_job(sitting, how))


@require_safe
def random_tables(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting, how = sitting_at(request, table_id), validated(gm_jobs.ForPrepared, given_in(request))
    return _pdf_or_why_not(request, table_id, lambda: gm_jobs.random_tables_job(sitting, how))


def _pdf_or_why_not(
    request: HttpRequest, table_id: str, job: Callable[[], jobs.Job]
) -> HttpResponse:
    """That there is nothing to print is news for the table's page, and no error."""
    try:
        return jobs.pdf_response(job())
    except Refusal as refusal:
        if type(refusal) is not Refusal or "text/html" not in request.headers.get("Accept", ""):
            raise
        messages.info(request, str(refusal))
        return redirect("table", table_id)


def _pdf_or_its_warnings(request: HttpRequest, job: jobs.Job, **subject: str) -> HttpResponse:
    """A person who followed a link sees no header, so the print page tells them what is amiss."""
    response = jobs.pdf_response(job)
    if WARNINGS_HEADER in response and "text/html" in request.headers.get("Accept", ""):
        return redirect(reverse("print", query=request.GET.dict() | subject))
    return response
