from django.urls import path

from sheets.views.forecast import views

urlpatterns = [
    path("tables/<id:table_id>/forecast/", views.forecast, name="forecast"),
    path(
        "tables/<id:table_id>/encounters/<id:encounter_id>/tuned/", views.adopt, name="adopt-tuning"
    ),
]
