"""Finds rulesets: the packages beside the engine, those with an entry point, and game files."""

import hashlib
import pkgutil
import re
from collections import deque
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from threading import Lock
from weakref import WeakValueDictionary

import rulesets
from rulesets.engine.refusals import Malformed
from rulesets.engine.ruleset import Ruleset

ENTRY_POINT_GROUP = "gmtools.rulesets"
KEPT_COMPILED = 128
# A game's family, and then the digest of one version. Outside a database, the digest is both.
_FROM_FILE = re.compile(r"(game-[0-9a-f]{16})(?:-[0-9a-f]{16})?")

# While a table in memory uses a game, its id gives that same object, and so the same models.
_compiled: WeakValueDictionary[str, Ruleset] = WeakValueDictionary()
_recent: deque[Ruleset] = deque(maxlen=KEPT_COMPILED)
_compiled_lock = Lock()
_find_text: Callable[[str], str | None] = dict[str, str]().get


class MissingRuleset(Malformed):
    pass


@cache
def ruleset_packages() -> tuple[str, ...]:
    """Each has an attribute `ruleset`, and is a Django app for its templates and static files."""
    built_in = [
        f"rulesets.{module.name}"
        for module in pkgutil.iter_modules(rulesets.__path__)
        if module.ispkg and module.name != "engine"
    ]
    installed = [point.module for point in entry_points(group=ENTRY_POINT_GROUP)]
    return tuple(dict.fromkeys(built_in + installed))


@cache
def all_rulesets() -> tuple[Ruleset, ...]:
    found: list[Ruleset] = [import_module(package).ruleset for package in ruleset_packages()]
    return tuple(sorted(found, key=lambda one: (not one.is_rpg, one.rank, not one.fights, one.id)))


def get_ruleset(ruleset_id: object) -> Ruleset:
    wanted = ruleset_id.strip().lower() if isinstance(ruleset_id, str) else ""
    for ruleset in all_rulesets():
        if ruleset.id == wanted:
            return ruleset
    if found := _compiled.get(wanted):
        return found
    if is_from_file(wanted) and (text := _find_text(wanted)) is not None:
        return game_from_text(text, wanted)
    raise missing(ruleset_id)


def missing(ruleset_id: object) -> MissingRuleset:
    known = ", ".join(ruleset.id for ruleset in all_rulesets())
    return MissingRuleset(
        f"The ruleset {ruleset_id!r:.60} is not installed. Installed: {known}.", field="ruleset"
    )


def is_from_file(ruleset_id: str) -> bool:
    return _FROM_FILE.fullmatch(ruleset_id) is not None


def family_of(ruleset_id: str) -> str:
    """What all versions of a game share. For an installed game, that is its id."""
    return found[1] if (found := _FROM_FILE.fullmatch(ruleset_id)) else ruleset_id


def digest_in(ruleset_id: str) -> str:
    return ruleset_id.rpartition("-")[2]


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def text_of(ruleset: Ruleset) -> str:
    """Its game file. An installed game has none."""
    return getattr(ruleset, "text", "")


def game_from_text(text: object, ruleset_id: object = None) -> Ruleset:
    """An id ends in its text's digest, so no process can hold another game under the same id."""
    digest = digest_of(text) if isinstance(text, str) else None
    wanted = f"game-{digest}" if ruleset_id is None else str(ruleset_id).strip().lower()
    if not is_from_file(wanted) or digest_in(wanted) != digest:
        raise Malformed(
            "game_file: this is not the game that the file was saved with.", field="game_file"
        )
    if (found := _compiled.get(wanted)) is None:
        # The compiler is built on the rest of the engine, so it is loaded as any game is.
        made = import_module("rulesets.engine.game_files").compile_game(text, wanted)
        with _compiled_lock:
            _recent.append(found := _compiled.setdefault(wanted, made))
    return found


def find_texts_with(find: Callable[[str], str | None]) -> None:
    """Say where this process finds the game file for an id."""
    global _find_text
    _find_text = find


def find_text(ruleset_id: str) -> str | None:
    return text_of(found) if (found := _compiled.get(ruleset_id)) else _find_text(ruleset_id)
