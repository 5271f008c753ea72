"""What stands around the open place: a trap's damage, a rolled row, and what is on show."""

from zlib import crc32

from rulesets.engine import Look
from rulesets.engine.conversion import convert_harm, rules_of
from rulesets.engine.exploration import DRAWN, Hazard
from sheets.adventures import rendering, texts
from sheets.adventures.reader import RollButton
from sheets.adventures.running.acting import TICKED
from sheets.adventures.running.hazards import exposed_to
from sheets.adventures.running.odds import has_forecasts
from sheets.adventures.screens.drawing import Running
from sheets.adventures.screens.page import Occasion
from sheets.adventures.texts import Text
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment
from sheets.prep.state import Listed

TEMPLATE = "adventures/cards.html"


def for_the_gm(sitting: Sitting, look: Look) -> list[Fragment]:
    if not sitting.seat.is_gm:
        return []
    table, state = sitting.table, sitting.table.snapshot.game.exploration
    cards = [_hazard(sitting, state.hazard)] if state.hazard else []
    ticked = state.of(DRAWN).marks.get(TICKED, "") if state.drawn else ""
    being_fought = ticked and sitting.view.fight
    row = None if being_fought else texts.lookup(table, DRAWN)
    # The log has the row of any other table, so that needs a card only for its buttons.
    if row and state.drawn and (state.drawn.table or row.read.buttons):
        cards += table.keeper.kept("drawn", _drawn, Occasion(sitting), row, ticked)
    return cards


def _hazard(sitting: Sitting, hazard: Hazard) -> Fragment:
    exposed = exposed_to(sitting.table.snapshot.game, hazard)
    step = convert_harm(sitting.table.ruleset, hazard.harm)
    fates = {one.fate for one in exposed}
    judged = bool(hazard.call) and rules_of(sitting.table.ruleset).dice_decide
    context = {
        "words": hazard.harm.text,
        "meaning": step.words if step and step.words not in hazard.harm.text else "",
        "half": hazard.harm.half_on_success and bool(hazard.call),
        "exposed": [(one.character.id, one.character.name, one.fate) for one in exposed],
        "judged": judged,
        "waiting": "waiting" in fates,
        "failed": [one.character.name for one in exposed if one.fate == "failed"],
        "decided": judged and bool(fates - {"open"}),
        "called": bool(hazard.call),
    }
    return Fragment("hazard", f"{TEMPLATE}#hazard", context, "card aside hazard", "section")


def _drawn(occasion: Occasion, row: Text, ticked: str) -> list[Fragment]:
    sitting, section, done = occasion.sitting, row.read.introduction, ticked.split()
    tasks = [one.id for one in section.buttons if one.kind in ("check", "foes", "loot")]
    harms = any(isinstance(one, RollButton) and one.harm for one in section.buttons)
    leads_on = harms or any(one.kind == "table" for one in section.buttons)
    if tasks and set(tasks) <= set(done) and not leads_on:
        return []
    context = {
        "table": sitting.table.id,
        "name": row.name,
        "html": rendering.html_of(section.passage, Running(sitting, row, section, done, "")),
        "forecast": has_forecasts(sitting) and any(one.kind == "foes" for one in section.buttons),
        "stamp": str(hash(section.text)),
    }
    return [Fragment("drawn", f"{TEMPLATE}#drawn", context, "card aside", "section")]


def beside_the_roster(sitting: Sitting, look: Look) -> list[Fragment]:
    if not sitting.seat.is_gm or sitting.table.private:
        return []
    table, on_show = sitting.table, sitting.table.snapshot.game.exploration.shown is not None
    return [table.keeper.kept("adventures", _listed, texts.adventures_at(table), on_show)]


def _listed(adventures: list[Listed], on_show: bool) -> Fragment:
    context = {"all": adventures, "on_show": on_show}
    return Fragment("prepared-adventures", f"{TEMPLATE}#listed", context)


def on_a_phone(sitting: Sitting, look: Look) -> list[Fragment]:
    return [] if sitting.seat.is_gm else _shown(sitting, "phone", "handout aloud")


def on_the_tv(sitting: Sitting, look: Look) -> list[Fragment]:
    return _shown(sitting, "tv", "still aloud")


def _shown(sitting: Sitting, part: str, css: str) -> list[Fragment]:
    """Nothing but its words or its picture: its ids would name its place."""
    if (shown := sitting.table.snapshot.game.exploration.shown) is None:
        return []
    context = {"table": sitting.table.id, "text": shown.text, "picture": shown.picture}
    name = f"aloud-{crc32(f'{shown.text}{shown.picture}'.encode())}"  # so that each one arrives
    return [Fragment(name, f"{TEMPLATE}#{part}", {**context, "name": name}, css)]
