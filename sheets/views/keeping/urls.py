from django.urls import path

from sheets.views.keeping import account, tables

urlpatterns = [
    path("tables/<id:table_id>/export/", tables.export, name="table-export"),
    path("tables/import/", tables.import_table, name="table-import"),
    path("accounts/download/", account.download_data, name="account-download"),
    path("accounts/delete/", account.delete, name="account-delete"),
]
