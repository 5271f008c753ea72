from django.urls import path

from sheets.prep.views import library, page, play

at_table = [
    path("prepare/", page.page, name="prepare"),
    path("prepare/encounters/", page.save_encounter, name="encounters"),
    path("prepare/encounters/<id:item_id>/", page.save_encounter, name="encounters"),
    path("prepare/encounters/<id:item_id>/foes/", page.add_to_encounter, name="encounter-foes"),
    path("prepare/encounters/<id:item_id>/counts/", page.save_counts, name="encounter-counts"),
    path("prepare/encounters/<id:item_id>/tuned/", page.adopt_tuning, name="encounter-tuned"),
    path("prepare/encounters/<id:item_id>/start/", play.start_and_go, name="encounter-start"),
    path("prepare/encounters/<id:item_id>/read/", play.read_encounter, name="encounter-read"),
    path("prepare/gm-notes/", page.save_note, name="gm-notes"),
    path("prepare/gm-notes/<id:item_id>/", page.save_note, name="gm-notes"),
    path("prepare/library/", library.save, name="library-save"),
    path("prepare/library/buttons/", library.buttons, name="library-buttons"),
    path("prepare/library/<id:foe_id>/", library.edit, name="library-edit"),
    path("prepare/library/<id:foe_id>/delete/", library.delete, name="library-delete"),
    path("prepare/library/<id:foe_id>/portrait/", library.portrait, name="library-portrait"),
    path("prepare/<slug:kind>/<id:item_id>/card/", page.open_card, name="prepared-card"),
    path("prepare/<slug:kind>/<id:item_id>/delete/", page.delete, name="prepared-delete"),
    path("actions/prepared/add-foes/", play.add_foes),
    path("actions/prepared/start-encounter/", play.start_encounter),
]

of_character = [
    path("to-library/", library.save_character, name="character-to-library"),
]

urlpatterns = [
    path("foes/<id:foe_id>/export/", library.export, name="library-export"),
]
