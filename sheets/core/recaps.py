"""The facts that a log entry records for its night's recap."""

from collections.abc import Sequence

from pydantic import TypeAdapter

from rulesets.engine.rpg.facts import Fact

_FACTS = TypeAdapter(list[Fact])


def dump_facts(facts: Sequence[Fact]) -> str:
    return _FACTS.dump_json(list(facts), exclude_defaults=True).decode() if facts else ""


def load_facts(text: str) -> list[Fact]:
    return _FACTS.validate_json(text) if text else []
