"""The HTTP API. Like the pages, it reads views and calls services."""

import pkgutil
from importlib import import_module

from sheets.core.api_base import api
from sheets.features import modules_named

# A feature's `api` is one module with a `router`, or a package of them.
for _api in modules_named("api"):
    _inner = pkgutil.iter_modules(getattr(_api, "__path__", []), f"{_api.__name__}.")
    for _module in [import_module(one.name) for one in _inner] or [_api]:
        api.add_router("", _module.router)

__all__ = ["api"]
