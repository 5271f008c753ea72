"""What lies in the middle of the table: the scene, and the GM's controls."""

from rulesets.card_rpg import flow
from rulesets.card_rpg.cards import AFFLICTIONS, EVERY, HOUSE_CARDS, NUMBERS, Design, face_of
from rulesets.card_rpg.hands import face_named
from rulesets.card_rpg.numbers import View
from rulesets.card_rpg.professions import PROFESSIONS
from rulesets.card_rpg.screens import common
from rulesets.card_rpg.screens.hand import dealing
from rulesets.card_rpg.skills import ABOUT_SKILL, SIDES, SKILLS, written
from rulesets.engine import Document, Look, Parts

# For a GM's own cards. The API takes any Lucide name.
ICONS = [
    "sparkles", "sword", "shield", "wand", "gem", "crown", "key-round", "scroll", "book-open",
    "flask-round", "flame", "snowflake", "zap", "moon", "leaf", "paw-print", "feather", "anchor",
    "compass", "music", "cookie", "heart", "bandage", "skull",
]  # fmt: skip
_SKILLS = [(skill, ABOUT_SKILL[skill][0]) for skill in SKILLS]


def board(view: View, look: Look) -> Parts:
    gm, panel = view.seat.is_gm, look.get("keep-panel", "")
    if not (gm or view.company):
        return {}
    parts: Parts = {"scene": _scene(view, panel if gm else "")}
    if gm and panel in _PANELS:
        parts[panel] = _PANELS[panel](view, look)
    if view.state.effects:
        parts["effects"] = _effects(view)
    if gm and view.company:
        parts["controls"] = _controls(view)
    return parts | (_failures(view) if gm else {})


def _scene(view: View, panel: str) -> Document:
    state, gm = view.state, view.seat.is_gm
    context: Document = {"number": state.scene, "title": state.title, "gm": gm, "panel": panel}
    if gm:
        able = [one for one in view.company if not one.down]
        context["waiting"] = [(one.id, one.name) for one in able if one.id not in state.acted]
        context["begun"] = bool(state.acted)
        context["spent"] = sum(len(one.numbers()[0].spent) for one in view.company)
    return context


def _effects(view: View) -> Document:
    return {
        "gm": view.seat.is_gm,
        "effects": [
            {
                **effect.model_dump(include={"id", "by", "card", "text", "lasts", "minutes"}),
                "icon": face.icon if (face := face_named(view.state, effect.card)) else "sparkles",
                "mine": view.controls(view.characters[effect.by]),
            }
            for effect in view.state.effects
            if effect.by in view.characters
        ],
    }


def _controls(view: View) -> Document:
    return {
        "skills": _SKILLS,
        "targets": list(view.options.targets.items()),
        "house_targets": view.options.has_house_targets,
        "foes": [(foe.id, foe.name) for foe in flow.seen_foes(view)],
        "party": [(one.id, one.name) for one in view.company if not (one.down or view.solo)],
        "edges": view.options.advantage,
        "returns": view.options.cards_return,
    }


def _failures(view: View) -> Parts:
    if not (failed := flow.awaiting_consequence(view.state, view.prompts)):
        return {}
    cards = dealing(view)
    parts: Parts = {
        f"failure:{key}": {
            "id": key,
            "name": view.characters[key].name,
            "task": common.describe(view, view.state.rolls[key].task),
            "statuses": cards["statuses"],
            "own_statuses": cards["own_statuses"],
        }
        for key in failed
    }
    return {"settle": {"failures": len(failed)}, **parts} if failed[1:] else parts


def _pile(view: View, look: Look) -> Document:
    cards = []
    for holder in view.company:
        data = holder.numbers()[0]
        faces = {held.name: held.face for held in data.owned}
        cards += [
            {"id": holder.id, "holder": holder.name, **common.shown(faces[name], data.profession)}
            for name in data.spent
        ]
    return {"cards": cards}


def _dice(view: View, look: Look) -> Document:
    profession = PROFESSIONS.get(look.get("keep-profession", "")) or PROFESSIONS["berserker"]
    edited = view.state.dice.get(profession.id, {})
    return {
        "professions": [(key, key in view.state.dice) for key in PROFESSIONS],
        "profession": profession.id,
        "edited": bool(edited),
        "pools": [(skill, written(pool)) for skill, pool in {**profession.dice, **edited}.items()],
    }


def _workshop(view: View, look: Look) -> Document:
    face = face_named(view.state, look.get("design", ""))
    if face and face.source == "author":
        face = None
    draft = face or face_of(Design(name="New", cures=1))
    own = [one.name for one in view.state.designs]
    leaves = [draft.leaves.name] if draft.leaves else []
    return {
        "own": own,
        "house": [name for name, one in HOUSE_CARDS.items() if one.kind != "resistance"],
        "editing": face.name if face else "",
        "is_own": face is not None and face.name in own,
        "draft": draft.model_dump(include=set(Design.model_fields)),
        "note": common.note_on(view, draft)["text"] if face else "",
        "icons": list(dict.fromkeys([draft.icon, *ICONS])),
        "skills": SKILLS,
        "dice": SIDES,
        "afflictions": AFFLICTIONS,
        "numbers": [(key, label, draft.bonuses.get(key)) for key, label in NUMBERS.items()],
        "cures": sorted({1, 2, 3, draft.cures} - {EVERY}),
        "every": EVERY,
        "statuses": list(dict.fromkeys([*leaves, *(n for n, _ in dealing(view)["statuses"])])),
    }


_PANELS = {"pile": _pile, "dice": _dice, "workshop": _workshop}
