from django.urls import path

from sheets.handouts import views

at_table = [
    path("handouts/<id:item_id>/picture/", views.handout, name="handout-picture"),
]
