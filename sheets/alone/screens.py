"""What a GM would do for a character, as buttons on a sheet that has none here."""

import re

from rulesets.engine import Document, Look
from rulesets.engine.offers import Offer, offers
from sheets.core.access import Sitting
from sheets.core.screens.forms import fields_of
from sheets.core.screens.fragments import Fragment
from sheets.play.screens.sheet import sheet_fragments

_ACTIONS_IN_MARKUP = re.compile(r'data-act="([^"]+)"')


def gms_part(sitting: Sitting, look: Look) -> list[Fragment]:
    """The game's own GM's actions that are on offer, and that the sheet has no button for."""
    view, ruleset = sitting.view, sitting.table.ruleset
    character = view.characters.get(look.get("keep-character", ""))
    if not view.solo or character is None or character.unfinished:
        return []
    markup = "".join(one.html() for one in sheet_fragments(sitting, character, look))
    for_the_party = ruleset.party.for_each.values() if ruleset.party else ()
    own = [one.name for one in ruleset.actions if one.who == "gm"]
    own += [one.name for one in for_the_party]
    wanted = {*own, "recharge-things"} - {"set-options", *_ACTIONS_IN_MARKUP.findall(markup)}
    whole_table = [one for one in offers(view) if one.actor is None and _is_one_tap(one)]
    listed = [one for one in (*offers(view, character), *whole_table) if one.action.name in wanted]
    if not listed:
        return []
    context = {"deeds": [_deed(sitting, one) for one in listed]}
    return [Fragment(f"{character.id}-alone", "alone/gms_part.html", context, "part")]


def _is_one_tap(offer: Offer) -> bool:
    """Such as the end of a scene. What needs a form and no character is setting up, not play."""
    fields = offer.action.params.model_fields.values()
    return offer.action.actor == "none" and not any(field.is_required() for field in fields)


def _deed(sitting: Sitting, offer: Offer) -> Document:
    action = offer.action
    return {
        "name": action.name,
        "label": action.label,
        "actor": offer.actor.id if offer.actor else None,
        "fields": fields_of(action.params, offer.choices(sitting.view)) if offer.actor else [],
    }
