from django.urls import path

from sheets.characters.views import characters, portraits

at_table = [
    path("characters/import/", characters.import_to_table, name="table-import-character"),
    path("characters/kept/", characters.kept, name="kept"),
    path("applicants/<id:character_id>/", characters.decide, name="applicant"),
]

of_character = [
    path("export/", characters.export, name="character-export"),
    path("restore/", characters.restore, name="character-restore"),
    path("bring/<id:table_id>/", characters.bring, name="character-bring"),
    path("withdraw/", characters.withdraw, name="character-withdraw"),
    path("take-home/", characters.take_home, name="character-take-home"),
    path("portrait/", portraits.portrait, name="portrait"),
    path("portrait/save/", portraits.save_portrait, name="portrait-save"),
    path("portrait/delete/", portraits.delete_portrait, name="portrait-delete"),
]

urlpatterns = [
    path("characters/new/", characters.create, name="character-create"),
    path("characters/import/", characters.import_home, name="character-import"),
]
