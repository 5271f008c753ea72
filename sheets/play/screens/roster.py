"""Everyone at a glance: the turn order in a fight, else the party and its foes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rulesets.engine.views import AnyCharacterView, FightView
from sheets.characters.state import portrait_keys
from sheets.core.access import Sitting
from sheets.core.keeper import Keeper
from sheets.core.screens.fragments import Fragment
from sheets.play.screens.sheet import meter_of, takes_amount

TEMPLATE = "play/live/roster.html"


class Setting(NamedTuple):
    """All that the roster shows beside the characters themselves."""

    fight: FightView | None
    portraits: Mapping[str, str]
    solo: bool
    gm: bool
    damage: bool


def roster_fragments(sitting: Sitting, focus: str | None) -> list[Fragment]:
    """The players share one list, which differs for each only in the row of their open sheet."""
    table, view = sitting.table, sitting.view
    gm = view.seat.is_gm
    damage = gm and takes_amount(view.ruleset, "damage")
    setting = Setting(view.fight, portrait_keys(table), view.solo, gm, damage)
    everyone = list(view.characters.values())
    rows = table.keeper.kept("rows", Keeper)
    fragments = list(table.keeper.kept(gm, _roster, rows, everyone, setting))
    if focused := view.characters.get(focus or ""):
        row = _row(rows, focused, setting, True)
        fragments = [row if one.id == row.id else one for one in fragments]
    return fragments


def _roster(keeper: Keeper, everyone: list[AnyCharacterView], setting: Setting) -> list[Fragment]:
    groups: dict[str, Sequence[AnyCharacterView]]
    if fight := setting.fight:
        by_id = {one.id: one for one in everyone}
        groups = {
            "order": [by_id[key] for key in fight.order],
            "aside": [one for one in everyone if one.id not in fight.order],
        }
    else:
        groups = {
            "party": [one for one in everyone if not one.npc],
            "allies": [one for one in everyone if one.npc and one.with_party],
            "foes": [one for one in everyone if one.is_foe],
            "others": [one for one in everyone if one.is_neutral],
        }
    fragments = []
    for group, members in groups.items():
        if members:
            heading = {"group": group}
            fragments.append(Fragment(f"group-{group}", f"{TEMPLATE}#heading", heading, "", "li"))
        fragments += [_row(keeper, one, setting, False) for one in members]
    if setting.gm and any(one.is_foe and one.down for one in everyone):
        fragments.append(Fragment("clear-defeated", f"{TEMPLATE}#clear", {}, "", "li"))
    return fragments


def _row(keeper: Keeper, character: AnyCharacterView, setting: Setting, focused: bool) -> Fragment:
    fight = setting.fight
    return keeper.kept(
        (character.id, setting.gm, focused),
        _drawn_row,
        character,
        setting.portraits.get(character.id),
        setting.solo,
        fight is not None,
        fight.initiative.get(character.id) if fight else None,
        fight is not None and fight.active == character.id,
        focused,
        setting.damage,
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
        "player": "" if solo or character.player == character.name else character.player,
        "initiative": initiative,
        "foe": character.is_foe,
        "side": character.side if character.npc and fighting else "",
        "health": character.health,
        "down": character.down,
        "meter": meter_of(character),
        "stats": [stat[:2] for stat in character.stats[: 1 if character.meter else 3]],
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
