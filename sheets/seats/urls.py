from django.urls import path

from sheets.seats.views import joining, keeping_seats, returning, seat_words, seats, sharing

at_table = [
    path("invite/", joining.invite, name="invite"),
    path("bots/", seats.add_bot, name="add-bot"),
    path("seats/<id:seat_id>/", seats.update, name="seat-update"),
    path("seats/<id:seat_id>/remove/", seats.remove, name="seat-remove"),
    path("seats/<id:seat_id>/link/", joining.personal_link, name="seat-link"),
    path("claims/<id:claim_id>/", returning.decide, name="claim-decide"),
    path("word/", seat_words.choose, name="word-choose"),
    path("unlock/", seat_words.unlock, name="word-unlock"),
    path("invite/address/", sharing.choose_address, name="invite-address"),
]

urlpatterns = [
    path("join/", joining.enter_code, name="enter-code"),
    path("join/<slug:code>/", joining.join, name="join"),
    path("join/<slug:code>/claim/", returning.claim, name="claim"),
    path("seats/keep/", keeping_seats.keep, name="seats-keep"),
    path("seat/<slug:key>/", returning.open_link, name="seat"),
]
