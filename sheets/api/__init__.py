"""The HTTP API. Like the pages, it reads views and calls services."""

import pkgutil
from importlib import import_module

from sheets.core.api_base import api

# Each module beside this one that has a `router` is part of the API.
for _module in pkgutil.iter_modules(__path__):
    if router := getattr(import_module(f"{__name__}.{_module.name}"), "router", None):
        api.add_router("", router)

__all__ = ["api"]
