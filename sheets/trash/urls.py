from django.urls import path

from sheets.trash import views

urlpatterns = [
    path("deleted-tables/<id:table_id>/restore/", views.restore, name="table-restore"),
    path(
        "deleted-tables/<id:table_id>/delete/", views.delete_for_good, name="table-delete-for-good"
    ),
]
