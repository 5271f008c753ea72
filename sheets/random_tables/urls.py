from django.urls import path

from sheets.random_tables import views

at_table = [
    path("prepare/random-tables/", views.save, name="random-tables"),
    path("prepare/random-tables/<id:item_id>/", views.save, name="random-tables"),
    path("actions/prepared/roll/", views.roll_in_play),
    path("prepare/random-tables/<id:item_id>/roll/", views.roll, name="random-table-roll"),
    path("prepare/random-table-preview/", views.preview, name="random-table-preview"),
]
