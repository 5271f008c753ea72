"""The shared screen. Whoever opens it, the GM too, it is made from an onlooker's view."""

from rulesets.engine import Look
from rulesets.engine.views import AnyCharacterView, AnyView
from sheets.characters.state import portrait_keys
from sheets.core.access import Sitting
from sheets.core.log import ANYONE
from sheets.core.screens.additions import with_additions
from sheets.core.screens.fragments import Fragment, Slots

TEMPLATE = "play/tv.html"


def join_code(sitting: Sitting) -> str:
    """Inviting is the GM's right, which the TV's link passes on."""
    may_invite = sitting.seat.host or sitting.table.is_tv(sitting.seat.id)
    return sitting.table.join_code if may_invite and not sitting.table.private else ""


def in_public(sitting: Sitting) -> Sitting:
    return sitting if sitting.table.is_tv(sitting.seat.id) else Sitting(sitting.table, ANYONE)


def tv_screen(sitting: Sitting, look: Look) -> Slots:
    """The page picks the last roll out of the log that every socket is sent."""
    public = in_public(sitting)
    view, fight = public.view, public.view.fight
    npcs = [one for one in view.characters.values() if one.npc and not one.absent]
    npcs = [one for one in npcs if not (one.is_foe and one.defeated)]
    shown = [view.characters[key] for key in fight.order] if fight else [*view.party, *npcs]
    head = {"name": sitting.table.name, "round": fight and fight.round, "code": join_code(sitting)}
    slots = {
        "head": [Fragment("tv-head", f"{TEMPLATE}#head", head)],
        "order": [_row(view, one, portrait_keys(sitting.table).get(one.id)) for one in shown],
    }
    return with_additions(slots, "tv", public, look)


def _row(view: AnyView, character: AnyCharacterView, portrait: str | None) -> Fragment:
    active = view.fight is not None and view.fight.active == character.id
    context = {
        "id": character.id,
        "portrait": portrait,
        "name": character.name,
        "initiative": view.fight.initiative.get(character.id) if view.fight else None,
        "foe": character.is_foe,
        "health": character.health,
        "down": character.down,
        "meter": character.meter,
        "conditions": [condition["name"] for condition in character.conditions],
    }
    marks = {"active": active, "npc": character.is_foe, "down": character.down}
    css = " ".join(["row", *(name for name, on in marks.items() if on)])
    return Fragment(f"row-{character.id}", f"{TEMPLATE}#row", context, css, "li")
