from django.urls import path

from sheets.alone import views

at_table = [
    path("alone/dice/", views.dice),
    path("alone/looks/", views.looks),
    path("alone/tap/", views.tap),
    path("alone/note/", views.note),
]
urlpatterns = [path("service-worker.js", views.service_worker, name="service-worker")]
