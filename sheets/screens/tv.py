"""The shared screen. Whoever opens it, the GM too, it is made from an onlooker's view."""

from rulesets.engine import Look, Seat
from rulesets.engine.views import AnyCharacterView, AnyView
from sheets.access import Sitting
from sheets.screens.fragments import Fragment, Slots
from sheets.services import log, seats

TEMPLATE = "running/tv.html"
ANYONE = Seat("", "TV", "onlooker")
ROLL_LASTS = 15  # log entries


def join_code(sitting: Sitting) -> str:
    """Inviting is the GM's right, which the TV's link passes on."""
    may_invite = sitting.seat.host or seats.is_tv(sitting.seat.id)
    return sitting.table.join_code if may_invite and not sitting.table.private else ""


def tv_screen(sitting: Sitting, look: Look) -> Slots:
    public = Sitting(sitting.table, sitting.seat if seats.is_tv(sitting.seat.id) else ANYONE)
    view, fight = public.view, public.view.fight
    shown = [view.characters[key] for key in fight.order] if fight else view.party
    head = {"name": sitting.table.name, "round": fight and fight.round, "code": join_code(sitting)}
    return {
        "head": [Fragment("tv-head", f"{TEMPLATE}#head", head)],
        "order": [_row(view, character) for character in shown],
        "handout": [],
        "roll": _last_roll(public),
    }


def _row(view: AnyView, character: AnyCharacterView) -> Fragment:
    active = view.fight is not None and view.fight.active == character.id
    context = {
        "name": character.name,
        "initiative": view.fight.initiative.get(character.id) if view.fight else None,
        "npc": character.npc,
        "health": character.health,
        "down": character.down,
        "meter": character.meter,
        "conditions": [condition["name"] for condition in character.conditions],
    }
    marks = {"active": active, "npc": character.npc, "down": character.down}
    css = " ".join(["row", *(name for name, on in marks.items() if on)])
    return Fragment(f"row-{character.id}", f"{TEMPLATE}#row", context, css, "li")


def _last_roll(public: Sitting) -> list[Fragment]:
    for entry in log.newest(public.table.id, public.seat, ROLL_LASTS):
        rolled = [event for event in entry.events if event.rolls and event.tone != "quiet"]
        if rolled and not entry.undone:
            context = {"event": rolled[-1].told()}
            return [Fragment(f"roll-{entry.key}", f"{TEMPLATE}#roll", context, "entry fresh")]
    return []
