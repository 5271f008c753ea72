from django.urls import path

from sheets.campaign import views

at_table = [path("actions/wandering/roll/", views.roll_wandering)]
