from django.urls import path

from sheets.paper.views import downloads, page

urlpatterns = [
    path("print/", page.page, name="print"),
    path("print/preview/", page.preview, name="print-preview"),
    path("print/sheets.pdf", downloads.chosen, name="print-pdf"),
    path("characters/<id:character_id>/sheet.pdf", downloads.character, name="character-pdf"),
    path("tables/<id:table_id>/party.pdf", downloads.party, name="party-pdf"),
]
