"""An adventure as the command and the API give it. docs/adventure-text.md has the fields."""

from collections.abc import Sequence
from typing import Any

from sheets.adventures.reader import (
    Adventure,
    Button,
    CheckButton,
    FoesButton,
    LootButton,
    PlaceButton,
    RollButton,
    Section,
    Table,
    TableButton,
)
from sheets.adventures.rendering import warnings_of


def as_json(adventure: Adventure, warnings: Sequence[str] = ()) -> dict[str, Any]:
    """`warnings` are those of the file that it came in."""
    others = [part for part in adventure.parts if not adventure.place(part.key)]
    return {
        "title": adventure.title,
        "warnings": [*warnings, *warnings_of(adventure)],
        "introduction": _section(adventure.introduction),
        "places": [
            _section(place) | {"exits": [way._asdict() for way in place.exits]}
            for place in adventure.places
        ],
        "sections": [_section(part) for part in others],
        "tables": [_table(table) for table in adventure.tables.values()],
        "wandering": adventure.wandering_id,
    }


def _section(section: Section) -> dict[str, Any]:
    return {
        "key": section.key,
        "name": section.name,
        "text": section.text,
        "read_aloud": [{"id": one.id, "text": one.text} for one in section.passage.read_aloud],
        "buttons": [button_json(button) for button in section.buttons],
    }


def _table(table: Table) -> dict[str, Any]:
    rows = [
        {"span": span, "text": row.text, "buttons": [button_json(one) for one in row.buttons]}
        for span, row in table.rows
    ]
    return {"id": table.id, "name": table.name, "dice": table.dice, "rows": rows}


def button_json(button: Button) -> dict[str, Any]:
    return {"id": button.id, "kind": button.kind, "text": button.text, **_particulars(button)}


def _particulars(button: Button) -> dict[str, Any]:
    match button:
        case RollButton():
            return {"dice": button.dice, "damage": button.harm and button.harm.dice}
        case CheckButton(check=check, harm=harm):
            named = {"score": check.score, "against": check.against, "dc": check.dc}
            half = bool(harm and harm.half_on_success)
            return named | {"damage": harm and harm.dice, "half_on_success": half}
        case FoesButton():
            return {"foes": [{"name": one.name, "count": one.count} for one in button.groups]}
        case LootButton():
            return {
                "coins": [{"coin": coin, "count": count} for coin, count in button.coins],
                "items": [{"name": name, "count": count} for name, count in button.items],
                "holders": button.holders,
            }
        case TableButton():
            return {"table": button.table}
        case PlaceButton():
            return {"to": button.key}
    return {}
