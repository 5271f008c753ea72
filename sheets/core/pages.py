"""What every page about a game needs."""

from functools import lru_cache

from django.contrib.staticfiles import finders

from rulesets.engine import Document, Ruleset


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
