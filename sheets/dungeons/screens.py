"""What the GM is offered: first something to play, then heroes to play it, and names on demand."""

from rulesets.engine import Document, Look
from sheets.adventures import texts
from sheets.adventures.screens.page import open_page
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment
from sheets.dungeons import heroes, ready, services

TEMPLATE = "dungeons/offers.html"
_AT_HAND = Fragment("prepared-at-hand", f"{TEMPLATE}#at-hand", {})


def own_title(sitting: Sitting) -> str:
    own = ready.offered_by(sitting.table.ruleset)
    return own.title if own else ""


def _runs_a_group(sitting: Sitting) -> bool:
    return sitting.seat.is_gm and not sitting.table.private


def something_to_play(sitting: Sitting, look: Look) -> list[Fragment]:
    table = sitting.table
    if table.snapshot.game.characters or not _runs_a_group(sitting) or texts.adventures_at(table):
        return []
    context = {"table": table.id, "title": own_title(sitting)}
    return [Fragment("tonight", f"{TEMPLATE}#tonight", context, "part")]


def someone_to_play_it(sitting: Sitting, look: Look) -> list[Fragment]:
    table = sitting.table
    if not _runs_a_group(sitting) or heroes.has_party(table) or not texts.adventures_at(table):
        return []
    page = open_page(sitting, {})
    context = {"table": table.id, "generated": bool(page and services.order_for(page.text, "1"))}
    return [Fragment("set-out", f"{TEMPLATE}#set-out", context)]


def heroes_to_take(sitting: Sitting, look: Look) -> list[Fragment]:
    if sitting.seat.role != "player" or sitting.view.mine:
        return []
    free = [sitting.view.characters[one.id] for one in heroes.free_at(sitting.table)]
    context = {"heroes": [(one.id, one.name, one.summary) for one in free]}
    return [Fragment("free-heroes", f"{TEMPLATE}#free-heroes", context, "part")] if free else []


def beside_the_roster(sitting: Sitting, look: Look) -> list[Fragment]:
    return [_AT_HAND] if _runs_a_group(sitting) else []


def for_the_place_menu(text: texts.Text, key: str) -> Document:
    return {"generated": text.kind == "adventure" and services.order_for(text, key) is not None}
