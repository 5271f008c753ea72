from django.urls import path

from sheets.maps import views

ONE = "maps/<id:map_id>"

at_table = [
    path("adventures/<id:text_id>/maps/", views.of_adventure, name="maps"),
    path(f"{ONE}/name/", views.rename, name="map-name"),
    path(f"{ONE}/delete/", views.delete, name="map-delete"),
    path(f"{ONE}/picture/", views.picture, name="map-picture"),
    path(f"{ONE}/print/", views.players_copy, name="map-print"),
    path(f"{ONE}/cut-ahead/", views.cut_ahead, name="map-cut-ahead"),
    path(f"{ONE}/pieces/<slug:address>/", views.piece, name="map-piece"),
    path("actions/map/uncover/", views.uncover),
    path("actions/map/brush/", views.brush),
    path("actions/map/show/", views.show),
    path("actions/map/outline/", views.outline),
    path("actions/map/point/", views.point),
]
