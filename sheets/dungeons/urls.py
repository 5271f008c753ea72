from django.urls import path

from sheets.dungeons import views

at_table = [
    path("dungeons/", views.offer, name="dungeon-offer"),
    path("dungeons/generate/", views.generate, name="dungeon-generate"),
    path("dungeons/ready/", views.add_ready, name="dungeon-ready"),
    path("actions/dungeon/roll-again/", views.roll_again),
    path("actions/dungeon/set-out/", views.set_out),
    path("actions/dungeon/take-hero/", views.take_hero),
    path("actions/dungeon/improvise/", views.improvise),
]
