"""Every address of the site. A new route needs a row here, or `test_walk.py` fails."""

from django.urls import URLResolver, get_resolver

from tests.access.routes import accounts, api, pages, prepare

ROUTES = [*pages.ROUTES, *prepare.ROUTES, *accounts.ROUTES, *api.ROUTES]


def patterns(resolver=None, prefix=""):
    for one in (resolver or get_resolver()).url_patterns:
        route = f"{prefix}{one.pattern}"
        yield from patterns(one, route) if isinstance(one, URLResolver) else [route]
