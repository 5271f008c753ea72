from django.urls import path

from sheets.handouts import views

at_table = [
    path("prepare/handouts/", views.save, name="handouts"),
    path("prepare/handouts/<id:item_id>/", views.save, name="handouts"),
    path("prepare/handouts/<id:item_id>/show/", views.show, name="handout-show"),
    path("prepare/handouts/<id:item_id>/read/", views.read, name="handout-read"),
    path("actions/prepared/show-handout/", views.show_in_play),
    path("handouts/<id:item_id>/text/", views.read_shown, name="handout-text"),
    path("handouts/<id:item_id>/picture/", views.picture, name="handout-picture"),
]
