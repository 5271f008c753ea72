from django.urls import path

from sheets.views.forecast import views

urlpatterns = [
    path("tables/<id:table_id>/forecast/", views.forecast, name="forecast"),
]
