"""Which fragments fill which slots of the table's page and of a character's."""

from rulesets.engine import Document, Look
from rulesets.engine.views import AnyCharacterView, AnyView
from sheets.characters.screens import offer_fragments, offers_of
from sheets.core.access import Sitting
from sheets.core.screens.additions import with_additions
from sheets.core.screens.fragments import Fragment, Slots, own_parts
from sheets.play.screens import fallback
from sheets.play.screens.prompts import prompt_fragments
from sheets.play.screens.roster import roster_fragments
from sheets.play.screens.sheet import meter_of, move_fragments, sheet_fragments
from sheets.seats import screens as people


def table_screen(sitting: Sitting, look: Look) -> Slots:
    view, ruleset = sitting.view, sitting.table.ruleset
    own = ruleset.screens.board
    plain = own is None and ruleset.screens.sheet is None
    board = (
        fallback.board(view)
        if plain
        else own_parts(ruleset, "board", own(view, look) if own else {})
    )
    slots = {
        "title": [
            Fragment("title", "play/live/title.html", {"name": sitting.table.name}, "", "span")
        ],
        "prompts": [
            *people.seat_prompts(sitting, look),
            *offer_fragments(sitting),
            *prompt_fragments(view, look),
        ],
        "seats": [people.seats_fragment(sitting)],
    }
    if not ruleset.is_rpg:
        return {**slots, "board": people.lobby_fragments(sitting) + board}
    focus = _focus(view, look)
    slots |= {
        "bar": [Fragment("bar", "play/live/bar.html", _bar(sitting), "bar")],
        "board": board,
        "roster": roster_fragments(sitting, focus.id if focus else None),
        "sheet": _switcher(sitting, focus)
        + (sheet_fragments(sitting, focus, look) if focus else []),
        "moves": move_fragments(view, focus) if focus else [],
    }
    return _with_vitals(with_additions(slots, "table", sitting, look), view, focus)


def character_screen(sitting: Sitting, look: Look) -> Slots:
    character = sitting.character(look.get("keep-character", ""))
    slots = {
        "bar": [Fragment("bar", "play/live/bar.html", _bar(sitting), "bar")],
        "prompts": offer_fragments(sitting, character.id) + prompt_fragments(sitting.view, look),
        "sheet": sheet_fragments(sitting, character, look),
        "moves": move_fragments(sitting.view, character),
    }
    return _with_vitals(with_additions(slots, "character", sitting, look), sitting.view, character)


def _with_vitals(slots: Slots, view: AnyView, character: AnyCharacterView | None) -> Slots:
    """A name and its health above what the GM shows, which may push the sheet out of sight."""
    if character is None or view.seat.is_gm or not slots.get("shown"):
        return {**slots, "vitals": []}
    context = {
        "name": character.name,
        "health": character.health,
        "meter": meter_of(character),
        "meter_label": view.ruleset.character_rules.meter_label,
    }
    return {**slots, "vitals": [Fragment("vitals", "play/live/vitals.html", context)]}


def _focus(view: AnyView, look: Look) -> AnyCharacterView | None:
    """Whose sheet to show. A new turn calls its player back, unless they are typing elsewhere."""
    active = view.characters.get(view.fight.active or "") if view.fight else None
    if active and not view.controls(active):
        active = None
    picked = view.characters.get(look.get("focus", ""))
    if active and look.get("turn") != view.turn_seen:
        picked = None
    usual = min(view.mine, key=lambda one: one.defeated or one.absent, default=None)
    return view.characters.get(look.get("pin", "")) or picked or active or usual


def _switcher(sitting: Sitting, focus: AnyCharacterView | None) -> list[Fragment]:
    """What to do with no character yet, or how to get back to one's own."""
    view, table = sitting.view, sitting.table
    mine = [] if view.seat.is_gm else view.mine
    if focus is None or (view.seat.role == "player" and not mine):
        context = {
            "role": view.seat.role,
            "solo": view.solo,
            "table": table.id,
            "may_bring": view.seat.role == "player" and bool(table.members[view.seat.id].user_id),
            "waiting": len(offers_of(sitting)),
        }
        return [Fragment("welcome", "play/live/welcome.html", context, "part")]
    if not mine or mine == [focus]:
        return []
    tabs = {"mine": [(one.id, one.name) for one in mine], "focus": focus.id}
    return [Fragment("switcher", "play/live/switcher.html", tabs, "part")]


def _bar(sitting: Sitting) -> Document:
    view, fight = sitting.view, sitting.view.fight
    context = {
        "gm": view.seat.is_gm,
        "forecast": view.seat.is_gm and _can_forecast(view),
        "plays": view.seat.role != "onlooker",
        "has_redo": view.seat.is_gm and sitting.table.has_redo,
    }
    if fight is None:
        can_start = view.seat.is_gm and view.ruleset.fights is not None and not view.solo
        return {
            **context,
            "can_start": can_start and not view.why_not("start-fight"),
            "has_foes": can_start and any(one.is_foe for one in _standing(view)),
        }
    active = view.characters.get(fight.active or "")
    at = fight.order.index(active.id) + 1 if active else 0
    coming = (view.characters[key] for key in fight.order[at:] + fight.order[:at])
    return {
        **context,
        "round": fight.round,
        "active": active.name if active else "",
        "players_see": _shown_instead(view) if active and active.hidden else "",
        "mine": active is not None and not view.seat.is_gm and view.controls(active),
        "next": next((one.name for one in coming if one is not active and not one.defeated), ""),
    }


def _standing(view: AnyView) -> list[AnyCharacterView]:
    return [one for one in view.characters.values() if not (one.defeated or one.absent)]


def _can_forecast(view: AnyView) -> bool:
    has_tactics = view.ruleset.fights is not None and view.ruleset.fights.tactics is not None
    here = _standing(view)
    return has_tactics and any(one.is_foe for one in here) and any(one.with_party for one in here)


def _shown_instead(view: AnyView) -> str:
    """Whose turn is open beside a hidden foe's, so that the players notice no gap."""
    in_turn = [view.characters[key] for key in view.fight.spent] if view.fight else []
    return next((one.name for one in in_turn if not one.hidden), "")
