"""The party's stash: a line beside the roster once it holds anything, and its dialog."""

from rulesets.engine import Document, Look, things
from rulesets.engine.sharing import carried_by, rules_of, worth_of
from rulesets.engine.stash import Stashed
from rulesets.engine.views import AnyCharacterView, AnyView
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment

TEMPLATE = "campaign/stash.html"
NAMED_BESIDE_THE_ROSTER = 3


def beside_the_roster(sitting: Sitting, look: Look) -> list[Fragment]:
    stash = sitting.view.stash
    if not (stash.money or stash.items):
        return []
    purse = rules_of(sitting.table.ruleset).purse
    context = {
        "named": [
            *([purse.written(stash.money)] if purse and stash.money else []),
            *(one.label for one in stash.items[:NAMED_BESIDE_THE_ROSTER]),
        ],
        "more": len(stash.items) > NAMED_BESIDE_THE_ROSTER,
    }
    return [Fragment("campaign-stash", f"{TEMPLATE}#side", context)]


def dialog(sitting: Sitting, look: Look) -> list[Fragment]:
    if look.get("keep-dialog") != "stash":
        return []
    view, ruleset = sitting.view, sitting.table.ruleset
    purse, holder = rules_of(ruleset).purse, _holder(view, look)
    sharers = sum(not one.defeated for one in view.party)
    context: Document = {
        "gm": view.seat.is_gm,
        "plays": view.seat.role != "onlooker",
        "purse": purse,
        "money": view.stash.money,
        "sharers": sharers,
        "share": view.stash.money // sharers if sharers else 0,
        "items": [_described(view, one) for one in view.stash.items],
        "holders": [(one.id, one.name) for one in _holders(view)],
    }
    if holder:
        carried = carried_by(ruleset, holder.data, holder.things)
        context["holder"] = {
            "id": holder.id,
            "name": holder.name,
            "money": getattr(holder.data, purse.field) if purse else None,
            "carried": [(one.id, one.label) for one in carried],
            "takes": holder.with_party and not holder.hidden,
        }
    return [Fragment("stash-forms", f"{TEMPLATE}#dialog", context, "stack")]


def _holders(view: AnyView) -> list[AnyCharacterView]:
    return [one for one in view.mine if not (one.is_foe and one.defeated)]


def _holder(view: AnyView, look: Look) -> AnyCharacterView | None:
    """Whose hands put in and take out."""
    mine = {one.id: one for one in _holders(view)}
    usual = min(mine.values(), key=lambda one: (one.npc, one.defeated or one.absent), default=None)
    return mine.get(look.get("keep-giver") or look.get("focus", ""), usual)


def _described(view: AnyView, stack: Stashed) -> Document:
    note = stack.note
    if thing := stack.thing:
        does = "" if thing.is_plain else things.describe(view.ruleset.thing_rules, thing)
        note = " ".join(filter(None, [does, thing.description]))
    return {
        "id": stack.id,
        "label": stack.label,
        "quantity": stack.quantity,
        "note": note,
        "worth": worth_of(view.ruleset, stack),
    }
