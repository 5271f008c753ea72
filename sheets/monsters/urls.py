from django.urls import path

from sheets.monsters import views

at_table = [
    path("stat-blocks/", views.read, name="stat-blocks"),
    path("stat-blocks/editor/", views.editor, name="stat-block-editor"),
    path("stat-blocks/to-library/", views.to_library, name="stat-blocks-to-library"),
    path("stat-blocks/to-table/", views.to_table, name="stat-block-to-table"),
]
