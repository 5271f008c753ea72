"""What a live page shows of the compendium. The things themselves are fetched when asked for."""

from rulesets.engine import Document, Look, things
from sheets.compendium.models import CompendiumEntry
from sheets.compendium.services import giving, proposals
from sheets.compendium.state import outline_at
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment

TEMPLATE = "compendium/live.html"
_OPEN = Fragment("shop-is-open", f"{TEMPLATE}#open", {})


def shop_sign(sitting: Sitting, look: Look) -> list[Fragment]:
    """The style sheet shows a sheet's shop buttons while this is on the page."""
    return [_OPEN] if outline_at(sitting.table).has_wares else []


def waiting_proposals(sitting: Sitting, look: Look) -> list[Fragment]:
    if not (sitting.seat.is_gm and (waiting := outline_at(sitting.table).proposals)):
        return []
    table = sitting.table
    shown = [{**one._asdict(), "who": proposals.proposer_name(table, one.seat)} for one in waiting]
    return [Fragment("proposals", f"{TEMPLATE}#proposals", {"proposals": shown})]


def face_of(sitting: Sitting, thing: things.Thing) -> Document:
    ruleset = sitting.table.ruleset
    price = "" if thing.price is None else f"{thing.price:,} {giving.unit_of(ruleset)}"
    return {"thing": thing, "does": things.describe(ruleset.thing_rules, thing), "price": price}


def row_of(sitting: Sitting, entry: CompendiumEntry) -> Document:
    return {"entry": entry, **face_of(sitting, entry.thing)}
