from django.urls import path
from django.views.generic import RedirectView

_home = RedirectView.as_view(url="/")

urlpatterns = [
    path("print/cards/", _home, name="cards"),
    path("characters/<id:character_id>/cards/", _home, name="character-cards"),
]
