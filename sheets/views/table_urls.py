from django.urls import path

from sheets.seats.views import sharing
from sheets.trash import views as deleted_tables

urlpatterns = [
    path("tables/<id:table_id>/invite/address/", sharing.choose_address, name="invite-address"),
    path("deleted-tables/<id:table_id>/restore/", deleted_tables.restore, name="table-restore"),
    path(
        "deleted-tables/<id:table_id>/delete/",
        deleted_tables.delete_for_good,
        name="table-delete-for-good",
    ),
]
