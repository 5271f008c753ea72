"""The middle of the GM's screen: the open place, its index, and the way there.

Every action asks for these, so each is kept until its own inputs change.
"""

from rulesets.engine import Look
from rulesets.engine.exploration import Exploration
from sheets.adventures import texts
from sheets.adventures.attachments import PLACE_MENU
from sheets.adventures.reader import FoesButton, Place
from sheets.adventures.running.acting import TICKED, VISITED
from sheets.adventures.screens.drawing import offered_in
from sheets.adventures.screens.page import Occasion, Page, open_page
from sheets.adventures.screens.section import text_fragment
from sheets.adventures.texts import INTRODUCTION, Text
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment

TEMPLATE = "adventures/module.html"


def fragments(sitting: Sitting, look: Look) -> list[Fragment]:
    if (page := open_page(sitting, look)) is None:
        return []
    table, state = sitting.table, sitting.table.snapshot.game.exploration
    marks = state.of(page.text.id).marks
    ticked, visited = marks.get(TICKED, ""), marks.get(VISITED, "")
    here = state.here.key if state.here and state.here.adventure == page.text.id else ""
    shown = state.shown.id if state.shown and state.shown.source == page.text.id else ""
    return [
        table.keeper.kept("marks", _marks, page, here, visited, ticked),
        table.keeper.kept("party", _party, *_standing(sitting)),
        table.keeper.kept(
            "head", _head, table.id, page, here, ticked, _elsewhere(sitting, state, page)
        ),
        *table.keeper.kept("index", _index, page.text),
        table.keeper.kept("text", text_fragment, Occasion(sitting), page, visited, ticked, shown),
    ]


def _standing(sitting: Sitting) -> tuple[bool, int]:
    """Whether there are foes to deal with, and a number that changes when the party does."""
    view, image = sitting.view, sitting.table.image
    if view.fight:
        return True, 0
    everyone = view.characters.values()
    if not view.ruleset.fights:
        faced = (one for one in everyone if one.is_foe and one.meter and not one.hidden)
        return any(not one.defeated for one in faced), 0
    return False, hash(tuple(image[one.id] for one in everyone if one.with_party))


def _party(busy: bool, stamp: int) -> Fragment:
    return Fragment("module-party", f"{TEMPLATE}#party", {"busy": busy, "stamp": str(stamp)})


def _elsewhere(sitting: Sitting, state: Exploration, page: Page) -> str | None:
    """Where closing this page leads, if anywhere: "party", "adventure", or "" for the sheet."""
    listed = texts.in_play(sitting.table)
    if state.here and listed and listed.id == state.here.adventure:
        return None if (page.text.id, page.key) == (listed.id, state.here.key) else "party"
    if page.text.kind == "adventure":
        return None
    return "adventure" if listed else ""


def _marks(page: Page, here: str, visited: str, ticked: str) -> Fragment:
    """The page's script puts them on the index, which then need not be drawn at each step."""
    done = " ".join(one for one in ticked.split() if one in page.text.read.sections)
    context = {"id": page.text.id, "key": page.key, "here": here, "visited": visited, "done": done}
    return Fragment("module-marks", f"{TEMPLATE}#marks", context)


def _head(table_id: str, page: Page, here: str, ticked: str, back: str | None) -> Fragment:
    text, section = page.text, page.section
    context = {
        "table": table_id,
        "id": text.id,
        "kind": text.kind,
        "name": text.name,
        "key": page.key,
        "heading": text.name if page.key == INTRODUCTION else section.heading,
        "is_place": isinstance(section, Place),
        "is_here": page.key == here,
        "done": page.key in ticked.split(),
        "back": back,
        "foes": [(one.id, one.text) for one in offered_in(section) if isinstance(one, FoesButton)],
    }
    for more in PLACE_MENU:
        context |= more(text, page.key)
    return Fragment("module-head", f"{TEMPLATE}#head", context, "module-head", "header")


def _index(text: Text) -> list[Fragment]:
    parts = [
        (part.key, part.label if isinstance(part, Place) else "", part.name)
        for part in text.read.parts
    ]
    context = {"id": text.id, "parts": parts}
    return [Fragment("module-index", f"{TEMPLATE}#index", context, "module-index")] if parts else []
