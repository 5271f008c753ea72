"""docs/engine.md says what is public. The engine and the games must agree with it."""

import ast
import re
from collections import defaultdict
from dataclasses import fields
from importlib import import_module
from types import ModuleType

from rulesets import engine
from rulesets.d20_basic import ruleset as d20_basic
from rulesets.engine.forecast import Skirmish, Tactics
from rulesets.engine.registry import all_rulesets
from rulesets.engine.standard import party_actions, standard_actions
from tests.tutorial import EXAMPLE, ROOT

REFERENCE = (ROOT / "docs/engine.md").read_text(encoding="utf-8")
PUBLIC = defaultdict(set)
for module, listed in re.findall(r"^\| `(rulesets\.engine[\w.]*)` \|(.*)", REFERENCE, re.MULTILINE):
    PUBLIC[module].update(re.findall(r"`(\w+)`", listed))


def names_used(source):
    """Each (module, name) that a file takes from the engine, by an import or as `turns.spend`."""
    nodes, modules = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if not isinstance(node, ast.ImportFrom):
            continue
        for alias in node.names:
            if not (path := f"{node.module}.{alias.name}").startswith("rulesets.engine"):
                continue
            if isinstance(getattr(import_module(node.module), alias.name), ModuleType):
                modules[alias.asname or alias.name] = path
            else:
                yield node.module, alias.name
    for node in nodes:
        match node:
            case ast.Attribute(value=ast.Name(id=name), attr=attribute) if name in modules:
                if hasattr(import_module(modules[name]), attribute):  # or a variable hides it
                    yield modules[name], attribute


def test_every_public_name_exists():
    assert PUBLIC["rulesets.engine"] == set(engine.__all__)
    for module, names in PUBLIC.items():
        assert names - set(vars(import_module(module))) == set()


def test_the_games_use_only_public_names():
    all_rulesets()  # which imports the engine's modules that they use
    files = [one for one in (ROOT / "rulesets").glob("*/**/*.py") if "engine" not in one.parts]
    sources = [one.read_text(encoding="utf-8") for one in (*files, *EXAMPLE.glob("tiny_rpg/*.py"))]
    used = {pair for source in sources for pair in names_used(source)}
    assert ("rulesets.engine.turns", "spend") in used
    assert {(module, name) for module, name in used if name not in PUBLIC.get(module, ())} == set()


def test_the_reference_names_every_field_of_the_contract():
    contract = [engine.Ruleset, engine.CharacterRules, engine.FightRules, engine.PartyRules]
    contract += [engine.RollCall, engine.Screens, Tactics, Skirmish]
    names = [*(one.name for kind in contract for one in fields(kind)), *engine.Vitals._fields]
    assert [name for name in names if not re.search(f"`{name}[`(]", REFERENCE)] == []


def test_the_reference_names_every_standard_action():
    actions = [*standard_actions(d20_basic), party_actions(d20_basic)[-1]]
    assert [one.name for one in actions if f"`{one.name}`" not in REFERENCE] == []
