from django.urls import URLPattern, URLResolver, include, path

from sheets.handouts.models import Handout
from sheets.paper.views import encounter as printing
from sheets.prep.models import Encounter, GmNote
from sheets.prep.views import library, page, play
from sheets.random_tables import views as random_tables

preparing = [
    path("", page.page, name="prepare"),
    path("encounters/", page.save_encounter, name="encounters"),
    path("encounters/<id:item_id>/", page.save_encounter, name="encounters"),
    path("encounters/<id:item_id>/foes/", page.add_to_encounter, name="encounter-foes"),
    path("encounters/<id:item_id>/counts/", page.save_counts, name="encounter-counts"),
    path("encounters/<id:item_id>/tuned/", page.adopt_tuning, name="encounter-tuned"),
    path("encounters/<id:item_id>/start/", play.start_and_go, name="encounter-start"),
    path("encounters/<id:item_id>/read/", play.read, {"kind": Encounter}, name="encounter-read"),
    path("encounters/<id:item_id>/encounter.pdf", printing.encounter, name="encounter-pdf"),
    path("random-tables/", page.save_random_table, name="random-tables"),
    path("random-tables/<id:item_id>/", page.save_random_table, name="random-tables"),
    path("random-tables/<id:item_id>/roll/", random_tables.roll, name="random-table-roll"),
    path("random-table-preview/", random_tables.preview, name="random-table-preview"),
    path("handouts/", page.save_handout, name="handouts"),
    path("handouts/<id:item_id>/", page.save_handout, name="handouts"),
    path("handouts/<id:item_id>/show/", page.show_handout, name="handout-show"),
    path("handouts/<id:item_id>/read/", play.read, {"kind": Handout}, name="handout-read"),
    path("gm-notes/", page.save_note, name="gm-notes"),
    path("gm-notes/<id:item_id>/", page.save_note, name="gm-notes"),
    path("gm-notes/<id:item_id>/read/", play.read, {"kind": GmNote}, name="gm-note-read"),
    path("library/", library.save, name="library-save"),
    path("library/buttons/", library.buttons, name="library-buttons"),
    path("library/<id:foe_id>/", library.edit, name="library-edit"),
    path("library/<id:foe_id>/delete/", library.delete, name="library-delete"),
    path("library/<id:foe_id>/portrait/", library.portrait, name="library-portrait"),
    path("<slug:kind>/<id:item_id>/card/", page.open_card, name="prepared-card"),
    path("<slug:kind>/<id:item_id>/delete/", page.delete, name="prepared-delete"),
]

playing = [
    path("add-foes/", play.add_foes),
    path("start-encounter/", play.start_encounter),
    path("roll/", play.roll),
    path("show-handout/", play.show_handout),
]

at_table: list[URLPattern | URLResolver] = [
    path("prepare/", include(preparing)),
    path("handouts/<id:item_id>/text/", play.read_shown, name="handout-text"),
    path("actions/prepared/", include(playing)),
]


urlpatterns = [
    path("tables/<id:table_id>/", include(at_table)),
    path(
        "characters/<id:character_id>/to-library/",
        library.save_character,
        name="character-to-library",
    ),
    path("foes/<id:foe_id>/export/", library.export, name="library-export"),
]
