"""The step of creation in which dice or points go on the three rolls."""

from rulesets.d20_adventure.creation import placed
from rulesets.d20_adventure.screens.odds import odds
from rulesets.d20_adventure.sheet import POINTS, ROLLS, RollName, Sheet
from rulesets.engine import Document, Look


def _row(sheet: Sheet, roll: RollName, points: int) -> Document:
    number = sheet.number(roll) - placed(sheet)[roll] + points
    return {"id": roll, "use": ROLLS[roll], "points": points, **odds(number)}


def dice(sheet: Sheet) -> Document:
    """Each roll offers every die. Taking one swaps it with the roll that held it."""
    now = placed(sheet)
    holders = {face: roll for roll, face in now.items()}
    rows = [
        {
            **_row(sheet, roll, now[roll]),
            "options": [
                {**_row(sheet, roll, face), "place": {**now, holders[face]: now[roll], roll: face}}
                for face in sorted(holders)
            ],
        }
        for roll in ROLLS
    ]
    return {"rows": rows, "faces": sorted(now.values())}


def draft(sheet: Sheet, look: Look) -> dict[RollName, int]:
    """Points that have been taken off are only a look, until all are placed again."""
    try:
        points = dict(zip(ROLLS, map(int, look.get("points", "").split()), strict=True))
    except ValueError:
        return placed(sheet)
    return points if min(points.values()) >= 1 and sum(points.values()) < POINTS else placed(sheet)


def points(sheet: Sheet, look: Look) -> Document:
    now = draft(sheet, look)
    rows = []
    for roll in ROLLS:
        fewer, more = ({**now, roll: now[roll] + step} for step in (-1, 1))
        rows.append(
            {
                **_row(sheet, roll, now[roll]),
                "fewer": " ".join(map(str, fewer.values())),
                "more": " ".join(map(str, more.values())),
                "place": more,
            }
        )
    return {"rows": rows, "left": POINTS - sum(now.values())}
