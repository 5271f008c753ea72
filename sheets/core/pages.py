"""What every page about a game needs."""

from functools import lru_cache

from django.contrib.staticfiles import finders
from django.utils.translation import gettext as _

from rulesets.engine import Document, Ruleset, Unknown
from rulesets.engine.registry import all_rulesets


@lru_cache(maxsize=64)
def game_context(ruleset: Ruleset) -> Document:
    def own_static(name: str) -> str | None:
        path = f"{ruleset.folder}/{name}"
        return path if finders.find(path) else None

    return {
        **(ruleset.screens.reference() if ruleset.screens.reference else {}),
        "ruleset": ruleset,
        "game_style": own_static("style.css"),
        "game_script": own_static("script.js"),
    }


def game_named(ruleset_id: str) -> Ruleset:
    if found := next((one for one in all_rulesets() if one.id == ruleset_id), None):
        return found
    raise Unknown(_("There is no such game."))
