from django.urls import path

from sheets.adventures.views import editing, playing, storing

ONE = "adventures/<id:text_id>"

at_table = [
    path("adventures/", storing.add, name="adventures"),
    path("adventures/search/", playing.search, name="adventure-search"),
    path("adventures/library/", storing.kept, name="adventure-library"),
    path("adventures/library/<id:kept_id>/copy/", storing.copy, name="adventure-copy"),
    path("adventures/library/<id:kept_id>/delete/", storing.forget, name="adventure-forget"),
    path("adventures/pictures/<id:picture_id>/", playing.picture, name="adventure-picture"),
    path("adventures/odds/", playing.odds, name="adventure-odds"),
    path("adventures/question/", playing.question, name="adventure-question"),
    path(f"{ONE}/", editing.review, name="adventure"),
    path(f"{ONE}/text/", editing.whole_text, name="adventure-text"),
    path(f"{ONE}/section/", editing.section, name="adventure-section"),
    path(f"{ONE}/foe/", editing.foe, name="adventure-foe"),
    path(f"{ONE}/keep/", storing.keep, name="adventure-keep"),
    path(f"{ONE}/adventure.zip", storing.export, name="adventure-zip"),
    path(f"{ONE}/booklet.pdf", storing.booklet, name="adventure-booklet"),
    path("actions/adventure/enter/", playing.enter),
    path("actions/adventure/tick/", playing.tick),
    path("actions/adventure/show/", playing.show),
    path("actions/adventure/press/", playing.press),
    path("actions/adventure/describe/", playing.describe),
    path("actions/adventure/hurt/", playing.hurt),
    path("actions/adventure/put-away/", playing.put_away),
]
