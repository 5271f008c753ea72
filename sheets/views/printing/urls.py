from django.urls import path
from django.views.generic import RedirectView

_home = RedirectView.as_view(url="/")

urlpatterns = [
    path("print/", _home, name="print"),
    path("characters/<id:character_id>/sheet.pdf", _home, name="character-pdf"),
    path("tables/<id:table_id>/party.pdf", _home, name="party-pdf"),
]
