from django.urls import path

from sheets.journal.views import journal, nights

at_table = [
    path("journal/", journal.page, name="journal"),
    path("journal/export/", journal.export, name="journal-export"),
    path("nights/", nights.panel, name="nights"),
    path("nights/start/", nights.start, name="night-start"),
    path("nights/end/", nights.end, name="night-end"),
    path("actions/night/<slug:name>/", nights.end_with),
    path("nights/reopen/", nights.reopen, name="night-reopen"),
    path("nights/<int:number>/recap/", nights.export_recap, name="recap-export"),
    path("nights/<int:number>/write/", nights.write_recap, name="recap-write"),
    path("nights/play-on/", nights.play_on, name="night-play-on"),
    path("nights/<int:number>/rename/", nights.rename, name="night-rename"),
]

of_character = [
    path("history/", journal.history, name="character-history"),
]
