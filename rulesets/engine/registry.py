"""Finds rulesets: the packages beside the engine, and those that register an entry point."""

import pkgutil
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points

import rulesets
from rulesets.engine.refusals import Malformed
from rulesets.engine.ruleset import Ruleset

ENTRY_POINT_GROUP = "gmtools.rulesets"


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
    for ruleset in all_rulesets():
        if isinstance(ruleset_id, str) and ruleset.id == ruleset_id.strip().lower():
            return ruleset
    known = ", ".join(ruleset.id for ruleset in all_rulesets())
    raise MissingRuleset(
        f"The ruleset {ruleset_id!r:.60} is not installed. Installed: {known}.", field="ruleset"
    )
