from django.urls import include, path

from sheets.api import api
from sheets.archives import views as table_files
from sheets.characters.views import characters
from sheets.characters.views import portraits as pictures
from sheets.forecasts import views as forecast
from sheets.handouts import views
from sheets.play.views import actions, arriving, character, notes, tables
from sheets.seats.views import joining, keeping_seats, returning, seat_words, seats
from sheets.views import games, home

at_table = [
    path("", arriving.arrive, name="table"),
    path("settings/", tables.settings, name="table-settings"),
    path("rename/", tables.rename, name="table-rename"),
    path("delete/", tables.delete, name="table-delete"),
    path("export/", table_files.export, name="table-export"),
    path("actions/<slug:name>/", actions.act, name="act"),
    path("outcome/", actions.outcome, name="outcome"),
    path("undo/", actions.step, {"back": True}, name="undo"),
    path("redo/", actions.step, {"back": False}, name="redo"),
    path("log/", actions.older_log, name="log"),
    path("invite/", joining.invite, name="invite"),
    path("bots/", seats.add_bot, name="add-bot"),
    path("seats/<id:seat_id>/", seats.update, name="seat-update"),
    path("seats/<id:seat_id>/remove/", seats.remove, name="seat-remove"),
    path("seats/<id:seat_id>/link/", joining.personal_link, name="seat-link"),
    path("claims/<id:claim_id>/", returning.decide, name="claim-decide"),
    path("word/", seat_words.choose, name="word-choose"),
    path("unlock/", seat_words.unlock, name="word-unlock"),
    path("characters/import/", characters.import_to_table, name="table-import-character"),
    path("characters/kept/", characters.kept, name="kept"),
    path("applicants/<id:character_id>/", characters.decide, name="applicant"),
    path("handouts/<id:item_id>/picture/", views.handout, name="handout-picture"),
    path("forecast/", forecast.forecast, name="forecast"),
]

of_character = [
    path("", character.character, name="character"),
    path("export/", characters.export, name="character-export"),
    path("restore/", characters.restore, name="character-restore"),
    path("bring/<id:table_id>/", characters.bring, name="character-bring"),
    path("withdraw/", characters.withdraw, name="character-withdraw"),
    path("take-home/", characters.take_home, name="character-take-home"),
    path("notes/", notes.show, name="notes"),
    path("notes/<slug:kind>/", notes.save, name="notes-save"),
    path("portrait/", pictures.portrait, name="portrait"),
    path("portrait/save/", pictures.save_portrait, name="portrait-save"),
    path("portrait/delete/", pictures.delete_portrait, name="portrait-delete"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("tables/<id:table_id>/", include(at_table)),
    path("tables/new/", tables.create, name="table-create"),
    path("tables/import/", table_files.import_table, name="table-import"),
    path("characters/<id:character_id>/", include(of_character)),
    path("characters/new/", characters.create, name="character-create"),
    path("characters/import/", characters.import_home, name="character-import"),
    path("join/", joining.enter_code, name="enter-code"),
    path("join/<slug:code>/", joining.join, name="join"),
    path("join/<slug:code>/claim/", returning.claim, name="claim"),
    path("seats/keep/", keeping_seats.keep, name="seats-keep"),
    path("seat/<slug:key>/", returning.open_link, name="seat"),
    path("games/<slug:ruleset_id>/", games.rules, name="rules"),
    path("games.css", games.accents, name="accents"),
    path("manifest.webmanifest", games.manifest, name="manifest"),
    path("api/v1/", api.urls),
    path("", include("sheets.views.table_urls")),
    path("", include("sheets.paper.urls")),
    path("", include("sheets.decks.urls")),
    path("", include("sheets.views.prepare.urls")),
    path("", include("sheets.views.running.urls")),
]
