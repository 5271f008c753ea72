"""Every address of the site. A new route needs a row here, or `test_walk.py` fails."""

import pkgutil
from importlib import import_module

from django.urls import URLResolver, get_resolver

ROUTES = [
    route
    for module in pkgutil.iter_modules(__path__)
    for route in getattr(import_module(f"{__name__}.{module.name}"), "ROUTES", ())
]


def patterns(resolver=None, prefix=""):
    for one in (resolver or get_resolver()).url_patterns:
        route = f"{prefix}{one.pattern}"
        yield from patterns(one, route) if isinstance(one, URLResolver) else [route]
