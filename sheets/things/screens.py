"""A character's things and the table's house rules, set among a game's own parts of a sheet."""

from rulesets.engine import Document, Look
from rulesets.engine.house import in_force
from rulesets.engine.things.screen import list_part, uses_part
from rulesets.engine.views import AnyCharacterView, AnyView
from sheets.core.screens.fragments import Fragment


def add_homebrew(
    parts: list[Fragment], view: AnyView, character: AnyCharacterView, look: Look
) -> None:
    def add(name: str, context: Document | None, *places: str) -> None:
        if context is None:
            return
        ids = [part.id.removeprefix(f"{character.id}-").removeprefix("own-") for part in parts]
        after = next((name for name in places if name in ids), None)
        at = ids.index(after) + 1 if after else [*ids, "edit"].index("edit")
        template = f"things/{name}.html"
        parts.insert(at, Fragment(f"{character.id}-things-{name}", template, context, "part"))

    if (rules := view.ruleset.things) and not rules.receive:
        add("uses", uses_part(view, character, look), "attacks", "turn")
        add("list", list_part(view, character, look), "gear")
    if house := in_force(view.options):
        add("house", {"rules": [rule._asdict() for rule in house]})
