"""What each file in `routes/` may hold beside its `ROUTES`. Every name is optional.

- `furnish(scene)` makes the feature's things, once the night is under way. It puts their ids in
  `scene.names`, for routes to name as `$id`, and its uploads in `scene.files`.
- `SECRETS` maps words that it planted to the roles that may know them.
- `UNKNOWN_TO_PLAYERS` lists the names that must look, to a player, like things that are not there.
- `API_IDS` fills the API's path parameters for Schemathesis, as in `{"map_id": "$map"}`.
"""

import pkgutil
from importlib import import_module

from tests.access import routes, scene

_modules = [
    import_module(f"{routes.__name__}.{one.name}") for one in pkgutil.iter_modules(routes.__path__)
]


def _each(name):
    return [getattr(module, name) for module in _modules if hasattr(module, name)]


ROUTES_BY_FILE = {
    module.__name__.rpartition(".")[2]: module.ROUTES
    for module in _modules
    if hasattr(module, "ROUTES")
}
FURNISHERS = _each("furnish")
SECRETS = scene.SECRETS | {word: who for each in _each("SECRETS") for word, who in each.items()}
UNKNOWN_TO_PLAYERS = [name for each in _each("UNKNOWN_TO_PLAYERS") for name in each]
API_IDS = {name: value for each in _each("API_IDS") for name, value in each.items()}
