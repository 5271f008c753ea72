"""Everything that is built from a view or from the ruleset's own data."""

import dataclasses
import json
from collections.abc import Container
from typing import Any

from pydantic_core import to_jsonable_python

from rulesets.engine.conformance.report import Broken, require_same
from rulesets.engine.dice import Dice
from rulesets.engine.documents import dump, load_character
from rulesets.engine.files import CharacterFile, random_character
from rulesets.engine.forecast import Skirmish
from rulesets.engine.game import AnyCharacter
from rulesets.engine.layout import Page
from rulesets.engine.offers import offers, prompt_parameters, view_as_data
from rulesets.engine.refusals import validated
from rulesets.engine.ruleset import Document, Look, Ruleset
from rulesets.engine.simulation import play_out
from rulesets.engine.suspending import DICE_PROMPT
from rulesets.engine.testing import MemoryTable
from rulesets.engine.views import AnyView


class _Scribble(dict[str, str]):
    """A look in which whatever a screen asks for has been set to the same thing."""

    def __init__(self, value: str) -> None:
        super().__init__()
        self._value = value

    def __missing__(self, key: str) -> str:
        return self._value

    def get(self, key: str, default: Any = None) -> Any:
        return self._value


def any_look(view: AnyView, dice: Dice) -> Look:
    """A look comes from the browser, so it may hold anything, such as a foe's id."""
    if dice.below(2):
        return {}
    return _Scribble(dice.choice(["", "2", "-3", "9" * 30, "nonsense", *view.characters]))


def some_sheets(view: AnyView, dice: Dice) -> list[str]:
    """One that the seat controls, and one that it can read."""
    groups = view.mine, [one for one in view.characters.values() if one.data is not None]
    return [dice.choice(group).id for group in groups if group]


def shown(view: AnyView) -> Document:
    """The view itself."""
    declared = [one.name for one in dataclasses.fields(view)]  # not what it has cached since
    fields = {name: getattr(view, name) for name in declared if name != "ruleset"}
    data: Document = to_jsonable_python(fields)
    return data


def offered(view: AnyView) -> Document:
    """What is on offer with which choices, and why the rest is not."""
    data: Document = to_jsonable_python(
        {
            "why_not": {one.id if one else "": view.reasons(one) for one in (None, *view.mine)},
            "choices": {
                f"{one.action.name} {one.actor.id if one.actor else ''}": one.choices(view)
                for one in offers(view)
            },
            "answers": {one.id: prompt_parameters(view, one)[1] for one in view.prompts},
        }
    )
    return data


def screens(view: AnyView, look: Look, sheets: Container[str]) -> Document:
    """The contexts of the board, of each prompt and of some characters' sheets."""
    build = view.ruleset.screens
    contexts: Document = {}
    if build.board:
        contexts["board"] = build.board(view, look)
    for character in view.characters.values():
        if build.sheet and character.id in sheets and character.data is not None:
            contexts[f"sheet {character.id}"] = build.sheet(view, character, look)
    for prompt in view.prompts:
        if build.prompt and prompt.kind != DICE_PROMPT:
            contexts[f"prompt {prompt.id}"] = build.prompt(view, prompt, look)
    data: Document = to_jsonable_python(contexts)
    return data


def builds_for_the_api(view: AnyView) -> None:
    json.dumps(view_as_data(view), allow_nan=False)


def prints_and_travels(ruleset: Ruleset, character: AnyCharacter) -> None:
    rules = ruleset.character_rules
    rules.vitals(character, rules.derive(character))
    _is_page(ruleset.at_table(None, rules.printed_sheet, character), "printed_sheet")
    if rules.hand:
        ruleset.at_table(None, rules.hand, character)
    data = json.loads(CharacterFile(ruleset, character).as_text())["data"]
    require_same(
        load_character(ruleset, dump(ruleset, character)).data.model_dump(mode="json"),
        validated(rules.sheet, data).model_dump(mode="json"),
        "A character changes on its way through a file.",
    )


def declarations_hold(ruleset: Ruleset) -> None:
    for kind, names in (
        ("actions", [one.name for one in ruleset.actions]),
        ("questions", [one.kind for one in ruleset.questions]),
    ):
        if twice := sorted({name for name in names if names.count(name) > 1}):
            raise Broken(f"Two {kind} share a name.", ", ".join(twice))
    ruleset.decks()
    for title, printable in ruleset.printables.items():
        _is_page(ruleset.at_table(None, printable), title)
    if ruleset.screens.reference:
        to_jsonable_python(ruleset.screens.reference())
    if rules := ruleset.characters:
        _is_page(ruleset.at_table(None, rules.printed_sheet, None), "printed_sheet")
        if rules.gm_reference:
            _is_page(ruleset.at_table(None, rules.gm_reference), "gm_reference")
        # Left-out fields take defaults, so an empty sheet is a legal one.
        for name, data in [("Blank", {}), *((foe.name, foe.data) for foe in rules.foes)]:
            fields = {"id": "", "name": name, "data": data}
            prints_and_travels(ruleset, validated(ruleset.character_model, fields))
        for seed in range(20):
            one, other = (random_character(ruleset, Dice(seed)) for _ in range(2))
            require_same(one.model_dump(), other.model_dump(), "`random` ignores its dice.")
            prints_and_travels(ruleset, one)
        table = MemoryTable(ruleset)
        for request in ruleset.demo:
            table.send(request, "gm")
        if ruleset.table_decks:
            ruleset.table_decks(table.view())
        _serves_a_party(ruleset)


def _serves_a_party(ruleset: Ruleset) -> None:
    """The overview and a forecast, for two random characters against the first starter foe."""
    table, rules = MemoryTable(ruleset), ruleset.character_rules
    for seed in range(2):
        table.add(f"Hero {seed}", random_character(ruleset, Dice(seed)).data.model_dump())
    table.add("Foe", rules.foes[0].data if rules.foes else {}, npc=True)
    if ruleset.party:
        rows = (ruleset.party.overview(one) for one in table.view().party)
        one, other = ([stat.label for stat in row] for row in rows)
        require_same(one, other, "The party's overview has other labels for each character.")
    if ruleset.fights and (tactics := ruleset.fights.tactics):
        skirmish = Skirmish(table.game.party, [table["Foe"]], table.game.options)
        one_tally, again = (play_out(tactics, skirmish, 20, Dice(0)) for _ in range(2))
        require_same(one_tally.model_dump(), again.model_dump(), "`tactics` ignores its dice.")


def _is_page(page: object, source: str) -> None:
    if not isinstance(page, Page) or not page.blocks:
        raise Broken(f"{source} does not describe a page.")
