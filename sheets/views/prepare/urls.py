from django.urls import include, path

from sheets.views.prepare import pictures

at_table = [
    path("handouts/<id:item_id>/picture/", pictures.handout, name="handout-picture"),
]

of_character = [
    path("portrait/", pictures.portrait, name="portrait"),
    path("portrait/save/", pictures.save_portrait, name="portrait-save"),
    path("portrait/delete/", pictures.delete_portrait, name="portrait-delete"),
]

urlpatterns = [
    path("tables/<id:table_id>/", include(at_table)),
    path("characters/<id:character_id>/", include(of_character)),
]
