from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from sheets.core.access import sitting_at, sitting_with
from sheets.paper import jobs
from sheets.paper.views.choices import Subject, choices_of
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


def _pdf_or_its_warnings(request: HttpRequest, job: jobs.Job, **subject: str) -> HttpResponse:
    """A person who followed a link sees no header, so the print page tells them what is amiss."""
    response = jobs.pdf_response(job)
    if WARNINGS_HEADER in response and "text/html" in request.headers.get("Accept", ""):
        return redirect(reverse("print", query=request.GET.dict() | subject))
    return response
