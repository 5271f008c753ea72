"""One hero at a time, from the view of that hero's player."""

from rulesets.engine import Document, Look
from rulesets.engine.views import AnyView
from sheets.characters.state import portrait_keys
from sheets.core import checks
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment, Slots, own_parts
from sheets.core.state import TableState
from sheets.play.screens import fallback
from sheets.play.screens.prompts import prompt_fragments
from sheets.play.screens.sheet import meter_of
from sheets.play.services.tablet import players_of
from sheets.things.screens import add_homebrew

PARTS = "play/tablet_parts.html"


def heroes(table: TableState, view: AnyView) -> list[Document]:
    """`wanted` marks those to whom the tablet should go next."""
    game, portraits = table.snapshot.game, portrait_keys(table)
    asked = {
        one.character
        for one in game.open_prompts
        if not (one.quiet or one.private.get("suspended"))
    }
    asked |= {view.fight.active} if view.fight else set()
    return [
        {
            "id": key,
            "name": view.characters[key].name,
            "portrait": portraits.get(key),
            "wanted": key in asked,
        }
        for key in players_of(table)
    ]


def tablet_screen(sitting: Sitting, look: Look) -> Slots:
    view, table = sitting.view, sitting.table
    hero = sitting.character(look.get("keep-character", ""))
    if view.seat.role != "player" or not view.controls(hero):
        raise checks.no_such_character()
    if own := view.ruleset.screens.sheet:
        parts = own_parts(view.ruleset, f"{hero.id}-own", own(view, hero, look))
    else:
        parts = fallback.sheet(view, hero)
    add_homebrew(parts, view, hero, look)
    head = {
        "name": hero.name,
        "health": hero.health,
        "down": hero.down,
        "meter": meter_of(hero),
        "meter_label": view.ruleset.character_rules.meter_label,
        "conditions": [one["name"] for one in hero.conditions],
        "my_turn": view.fight is not None and view.fight.active == hero.id,
    }
    everyone = {"table": table.id, "heroes": heroes(table, view), "here": hero.id}
    return {
        "heroes": [Fragment("heroes", f"{PARTS}#heroes", everyone, "heroes")],
        "head": [Fragment("hero", f"{PARTS}#head", head, "hero")],
        "prompts": [one for one in prompt_fragments(view, look) if one.id != "waiting"],
        "sheet": [one for one in parts if not one.id.endswith("-things-house")],
    }
