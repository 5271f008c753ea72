from django.urls import path

from sheets.random_tables import views

at_table = [
    path("prepare/random-tables/<id:item_id>/roll/", views.roll, name="random-table-roll"),
    path("prepare/random-table-preview/", views.preview, name="random-table-preview"),
]
