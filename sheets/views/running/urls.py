from django.urls import include, path

from sheets.journal.views import journal, nights
from sheets.play.views import odds, tv, whispers

at_table = [
    path("journal/", journal.page, name="journal"),
    path("journal/export/", journal.export, name="journal-export"),
    path("nights/", nights.panel, name="nights"),
    path("nights/start/", nights.start, name="night-start"),
    path("nights/end/", nights.end, name="night-end"),
    path("nights/reopen/", nights.reopen, name="night-reopen"),
    path("nights/<int:number>/recap/", nights.export_recap, name="recap-export"),
    path("nights/<int:number>/rename/", nights.rename, name="night-rename"),
    path("odds/", odds.chart, name="odds"),
    path("whispers/", whispers.whisper, name="whisper"),
    path("tv/", tv.screen, name="tv"),
    path("tv/link/", tv.link, name="tv-link"),
]

urlpatterns = [
    path("tables/<id:table_id>/", include(at_table)),
    path("characters/<id:character_id>/history/", journal.history, name="character-history"),
    path("tv/<slug:key>/", tv.open_link, name="tv-open"),
]
