from django.urls import path

from sheets.forecasts import views

at_table = [
    path("forecast/", views.forecast, name="forecast"),
]
