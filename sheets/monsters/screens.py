"""What the side-by-side editor and the form for an unknown foe need."""

from collections.abc import Sequence

from rulesets.engine import Document, Ruleset
from rulesets.engine.conversion import rule_in_words
from rulesets.engine.files import CharacterFile
from rulesets.engine.rpg.foe_kinds import stats_of
from rulesets.engine.thing import Thing
from rulesets.engine.things import describe
from sheets.core.screens.forms import fields_of
from sheets.monsters.matching import Matcher


def editor(file: CharacterFile, warnings: Sequence[str] = ()) -> Document:
    """`editor` in monsters/_editor.html, whose fields make a `bestiary.FoeEdits`."""
    ruleset = file.ruleset
    fields = _numbers(ruleset, stats_of(file))
    if any(one.use and one.use.attack for one in file.character.things):  # each has its own
        fields = [one for one in fields if one["name"] != "stats.damage"]
    measured = ruleset.thing_rules.damage
    return {
        "name": file.character.name,
        "game": ruleset.name,
        "source": file.notes,
        "rule": rule_in_words(file),
        "warnings": list(warnings),
        "fields": fields,
        "minor": file.character.minor if ruleset.fights else None,
        "things": [_thing(ruleset, one) for one in file.character.things],
        "damages": None if measured is None or isinstance(measured, str) else dict(measured),
    }


def question(ruleset: Ruleset, matcher: Matcher, name: str) -> Document:
    """`question` in monsters/_question.html, whose fields make a `matching.Answer`."""
    return {"name": name, "known": matcher.names, "fields": _numbers(ruleset)}


def _numbers(ruleset: Ruleset, values: Document | None = None) -> list[Document]:
    quick_foe = ruleset.character_rules.quick_foe
    return fields_of(quick_foe[0], values=values, prefix="stats.") if quick_foe else []


def _thing(ruleset: Ruleset, thing: Thing) -> Document:
    use = thing.use
    attacks = bool(use and use.attack)
    return {
        **thing.model_dump(include={"id", "name", "description"}),
        "icon": thing.symbol,
        "times": use.times if use and attacks else None,
        "damage": use.damage if use and (attacks or use.damage) else None,
        "does": ""
        if use and attacks and not use.condition
        else describe(ruleset.thing_rules, thing),
    }
