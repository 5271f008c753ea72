from django.urls import URLPattern, include, path

from sheets.features import modules_named
from sheets.site import games, home
from sheets.site.api import api


def _routes(name: str) -> list[URLPattern]:
    """Play's come first, since most requests are actions."""
    return [route for urls in reversed(modules_named("urls")) for route in getattr(urls, name, ())]


urlpatterns = [
    path("tables/<id:table_id>/", include(_routes("at_table"))),
    path("characters/<id:character_id>/", include(_routes("of_character"))),
    path("api/v1/", api.urls),
    path("", home.home, name="home"),
    path("games/<slug:ruleset_id>/", games.rules, name="rules"),
    path("games.css", games.accents, name="accents"),
    path("manifest.webmanifest", games.manifest, name="manifest"),
    *_routes("urlpatterns"),
]
