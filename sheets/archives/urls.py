from django.urls import path

from sheets.archives import views

at_table = [
    path("export/", views.export, name="table-export"),
]

urlpatterns = [
    path("tables/import/", views.import_table, name="table-import"),
]
