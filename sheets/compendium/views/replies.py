from django.http import HttpResponse
from django_htmx.http import trigger_client_event

from sheets.base.http import done


def changed(message: str = "") -> HttpResponse:
    """The dialog closes, and the compendium's page fetches its list again."""
    return trigger_client_event(done(), "compendium-changed", {"message": message})
