from django.urls import include, path

from sheets.views.running import journal, odds, party, tv, whispers

at_table = [
    path("journal/", journal.page, name="journal"),
    path("journal/export/", journal.export, name="journal-export"),
    path("nights/", journal.night_panel, name="nights"),
    path("nights/start/", journal.start_night, name="night-start"),
    path("nights/end/", journal.end_night, name="night-end"),
    path("nights/<int:number>/recap/", journal.export_recap, name="recap-export"),
    path("call/", party.tally, name="call"),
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
