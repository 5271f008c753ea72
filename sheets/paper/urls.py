from django.urls import path

from sheets.paper.views import downloads, encounter, page

at_table = [
    path(
        "prepare/encounters/<id:item_id>/encounter.pdf", encounter.encounter, name="encounter-pdf"
    ),
    path("party.pdf", downloads.party, name="party-pdf"),
    path("changed.pdf", downloads.changed, name="changed-pdf"),
    path("notes.pdf", downloads.notes, name="notes-pdf"),
    path("random-tables.pdf", downloads.random_tables, name="random-tables-pdf"),
]

of_character = [
    path("sheet.pdf", downloads.character, name="character-pdf"),
]

urlpatterns = [
    path("print/", page.page, name="print"),
    path("print/preview/", page.preview, name="print-preview"),
    path("print/sheets.pdf", downloads.chosen, name="print-pdf"),
]
