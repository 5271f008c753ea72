"""One character's live sheet: the parts that every RPG has, round the ruleset's own."""

from rulesets.engine import Document, Look
from rulesets.engine.views import AnyCharacterView, AnyView
from sheets.characters.state import portrait_keys
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment, own_parts
from sheets.play.screens import fallback
from sheets.things.screens import add_homebrew


def takes_amount(view: AnyView, name: str) -> bool:
    """Whether a plain number is enough for the action, as for damage in a game with HP."""
    action = view.ruleset.action_named.get(name)
    fields = action.params.model_fields if action else {}
    return "amount" in fields and all(
        k == "amount" or not f.is_required() for k, f in fields.items()
    )


def sheet_fragments(sitting: Sitting, character: AnyCharacterView, look: Look) -> list[Fragment]:
    view = sitting.view

    def part(name: str, context: Document) -> Fragment:
        context = {"id": character.id, **context}
        return Fragment(f"{character.id}-{name}", f"play/live/{name}.html", context, "part")

    portrait = portrait_keys(sitting.table).get(character.id)
    parts = [part("head", {**_head(view, character), "portrait": portrait})]
    if character.data is None:
        return parts
    if own := view.ruleset.screens.sheet:
        parts += own_parts(view.ruleset, f"{character.id}-own", own(view, character, look))
    else:
        parts += fallback.sheet(view, character)
    add_homebrew(parts, view, character, look)
    if view.seat.is_gm or not character.npc:
        parts.append(part("notes", {"version": sitting.table.note_versions.get(character.id, 0)}))
    if view.controls(character):
        parts.append(part("manage", {**_manage(view, character), "pictured": bool(portrait)}))
    return parts


def _head(view: AnyView, character: AnyCharacterView) -> Document:
    mine = view.controls(character)
    return {
        "name": character.name,
        "player": "" if view.solo else character.player,
        "summary": character.summary,
        "health": character.health,
        "down": character.down,
        "hidden": character.hidden,
        "absent": character.absent,
        "meter": character.meter,
        "meter_label": view.ruleset.character_rules.meter_label,
        "stats": [stat._asdict() for stat in character.stats],
        "conditions": character.conditions,
        "secret": character.data is None,
        "can_remove": view.may_take(view.ruleset.action_named["remove-condition"], character),
        "damage": mine and takes_amount(view, "damage"),
        "heal": mine and takes_amount(view, "heal"),
    }


def _manage(view: AnyView, character: AnyCharacterView) -> Document:
    order = view.fight.order if view.fight else []
    return {
        "name": character.name,
        "gm": view.seat.is_gm,
        "solo": view.solo,
        "npc": character.npc,
        "shown": character.shown,
        "minor": character.minor,
        "side": character.side,
        "absent": character.absent,
        "owner": character.owner,
        "seats": [(one.id, one.name) for one in view.seats.values() if one.role == "player"],
        "can_add_condition": view.may_take(view.ruleset.action_named["add-condition"], character),
        "has_rounds": view.ruleset.fights is not None,
        "combatants": [(key, view.characters[key].name) for key in order],
    }


def move_fragments(view: AnyView, character: AnyCharacterView) -> list[Fragment]:
    """The bar under a sheet, which moves its character into, through and out of a fight."""
    if not view.controls(character) or not (view.fight or character.npc):
        return []
    order = view.fight.order if view.fight else []
    at = order.index(character.id) if character.id in order else None
    context: Document = {
        "id": character.id,
        "gm": view.seat.is_gm,
        "npc": character.npc,
        "hidden": character.hidden,
        "fighting": at is not None,
        "can_join": view.fight is not None and not (character.defeated or character.unfinished),
        "why_not_leave": view.why_not("leave-fight", character) if at is not None else "",
    }
    if view.fight and view.seat.is_gm and at is not None:
        # `reorder` puts a combatant before another, or last.
        following = order[at + 1 :]
        context |= {
            "active": character.id in view.fight.spent,
            "earlier": {"before": order[at - 1]} if at else None,
            "later": {"before": next(iter(following[1:]), None)} if following else None,
        }
    return [Fragment(f"{character.id}-moves", "play/live/moves.html", context, "moves")]
