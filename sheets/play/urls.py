from django.urls import path

from sheets.play.views import (
    actions,
    arriving,
    character,
    notes,
    odds,
    tables,
    tablet,
    tv,
    whispers,
)

at_table = [
    path("", arriving.arrive, name="table"),
    path("settings/", tables.settings, name="table-settings"),
    path("rename/", tables.rename, name="table-rename"),
    path("delete/", tables.delete, name="table-delete"),
    path("actions/<slug:name>/", actions.act, name="act"),
    path("outcome/", actions.outcome, name="outcome"),
    path("undo/", actions.step, {"back": True}, name="undo"),
    path("redo/", actions.step, {"back": False}, name="redo"),
    path("log/", actions.older_log, name="log"),
    path("odds/", odds.chart, name="odds"),
    path("whispers/", whispers.whisper, name="whisper"),
    path("tv/", tv.screen, name="tv"),
    path("tv/link/", tv.link, name="tv-link"),
    path("tablet/", tablet.choose, name="tablet"),
    path("tablet/hand-over/", tablet.hand_over, name="tablet-hand-over"),
    path("tablet/take-back/", tablet.take_back, name="tablet-take-back"),
    path("tablet/<id:character_id>/", tablet.hero, name="tablet-hero"),
    path("tablet/<id:character_id>/actions/<slug:name>/", tablet.act, name="tablet-act"),
    path("tablet/<id:character_id>/outcome/", tablet.outcome, name="tablet-outcome"),
    path("tablet/<id:character_id>/portrait/", tablet.portrait, name="tablet-portrait"),
]

of_character = [
    path("", character.character, name="character"),
    path("notes/", notes.show, name="notes"),
    path("notes/<slug:kind>/", notes.save, name="notes-save"),
]

urlpatterns = [
    path("tables/new/", tables.create, name="table-create"),
    path("tv/<slug:key>/", tv.open_link, name="tv-open"),
]
