"""Everyone at a glance: the turn order in a fight, else the party and its foes."""

from collections.abc import Sequence

from rulesets.engine.views import AnyCharacterView
from sheets.characters.state import portrait_keys
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment
from sheets.play.screens.sheet import takes_amount

TEMPLATE = "play/live/roster.html"


def roster_fragments(sitting: Sitting, focus: str | None) -> list[Fragment]:
    view = sitting.view
    fight, everyone = view.fight, list(view.characters.values())
    groups: dict[str, Sequence[AnyCharacterView]]
    if fight:
        groups = {
            "order": [view.characters[key] for key in fight.order],
            "aside": [one for one in everyone if one.id not in fight.order],
        }
    else:
        groups = {
            "party": [one for one in everyone if not one.npc],
            "allies": [one for one in everyone if one.npc and one.with_party],
            "foes": [one for one in everyone if one.is_foe],
            "others": [one for one in everyone if one.is_neutral],
        }
    damage = view.seat.is_gm and takes_amount(view, "damage")
    fragments = []
    for group, members in groups.items():
        if members:
            heading = {"group": group}
            fragments.append(Fragment(f"group-{group}", f"{TEMPLATE}#heading", heading, "", "li"))
        fragments += [_row(sitting, one, one.id == focus, damage) for one in members]
    if view.seat.is_gm and any(one.is_foe and one.down for one in everyone):
        fragments.append(Fragment("clear-defeated", f"{TEMPLATE}#clear", {}, "", "li"))
    return fragments


def _row(sitting: Sitting, character: AnyCharacterView, focused: bool, damage: bool) -> Fragment:
    view, fight = sitting.view, sitting.view.fight
    return sitting.table.kept(
        (character.id, view.seat.is_gm, focused),
        _drawn_row,
        character,
        portrait_keys(sitting.table).get(character.id),
        view.solo,
        fight is not None,
        fight.initiative.get(character.id) if fight else None,
        fight is not None and fight.active == character.id,
        focused,
        damage,
    )


def _drawn_row(
    character: AnyCharacterView,
    portrait: str | None,
    solo: bool,
    fighting: bool,
    initiative: int | None,
    active: bool,
    focused: bool,
    damage: bool,
) -> Fragment:
    context = {
        "id": character.id,
        "name": character.name,
        "portrait": portrait,
        "player": "" if solo else character.player,
        "initiative": initiative,
        "foe": character.is_foe,
        "side": character.side if character.npc and fighting else "",
        "health": character.health,
        "down": character.down,
        "meter": character.meter,
        "stats": character.stats[: 1 if character.meter else 3],
        "conditions": [condition["name"] for condition in character.conditions],
        "hidden": character.hidden,
        "absent": character.absent,
        "active": active,
        "focused": focused,
        "damage": damage,
    }
    marks = {"active": active, "focused": focused, "npc": character.is_foe, "down": character.down}
    css = " ".join(["row", *(name for name, on in marks.items() if on)])
    return Fragment(f"row-{character.id}", f"{TEMPLATE}#row", context, css, "li")
