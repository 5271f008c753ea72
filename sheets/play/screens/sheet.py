"""One character's live sheet: the parts that every RPG has, round the ruleset's own."""

from functools import lru_cache

from rulesets.engine import Document, Look, Ruleset
from rulesets.engine.views import AnyCharacterView, AnyView
from sheets.characters.state import portrait_keys
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment, own_parts
from sheets.play.screens import fallback
from sheets.things.screens import add_homebrew


@lru_cache(maxsize=256)
def takes_amount(ruleset: Ruleset, name: str) -> bool:
    """Whether a plain number is enough for the action, as for damage in a game with HP."""
    action = ruleset.action_named.get(name)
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
    parts = [_head(sitting, character, portrait)]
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


def meter_of(character: AnyCharacterView) -> Document | None:
    """By name, since a template is slow to index a list."""
    return {"now": character.meter[0], "most": character.meter[1]} if character.meter else None


def _head(sitting: Sitting, character: AnyCharacterView, portrait: str | None) -> Fragment:
    view, mine = sitting.view, sitting.view.controls(character)
    can_remove = view.may_take(view.ruleset.action_named["remove-condition"], character)
    inputs = (view.ruleset, character, portrait, view.solo, mine, can_remove)
    return sitting.table.keeper.kept((character.id, mine), _drawn_head, *inputs)


def _drawn_head(
    ruleset: Ruleset,
    character: AnyCharacterView,
    portrait: str | None,
    solo: bool,
    mine: bool,
    can_remove: bool,
) -> Fragment:
    context = {
        "id": character.id,
        "portrait": portrait,
        "name": character.name,
        "player": "" if solo or character.player == character.name else character.player,
        "summary": character.summary,
        "health": character.health,
        "down": character.down,
        "hidden": character.hidden,
        "absent": character.absent,
        "meter": meter_of(character),
        "meter_label": ruleset.character_rules.meter_label,
        "stats": [stat._asdict() for stat in character.stats],
        "conditions": character.conditions,
        "secret": character.data is None,
        "can_remove": can_remove,
        "damage": mine and takes_amount(ruleset, "damage"),
        "heal": mine and takes_amount(ruleset, "heal"),
    }
    return Fragment(f"{character.id}-head", "play/live/head.html", context, "part")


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
