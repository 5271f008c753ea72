"""Small map files of our own, in other programs' shapes."""

import io
import json
from base64 import b64encode

from PIL import Image

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def as_file(data):
    return json.dumps(data).encode()


def watabou(across=0, down=0, *, vault=True):
    """Stairs into 1, a corridor east to the round 2, and south of 1 a secret door to 3."""
    rects = [(-1, -3, 3, 3), (9, -4, 5, 5), (3, -2, 5, 1)]
    doors = [(0, -4, 0, 1, 3), (2, -2, 1, 0, 1), (8, -2, 1, 0, 7)]
    notes = [("A brass key.", "1", 0.5, -1.5), ("A dry well.", "2", 11.5, -1.5)]
    water = [(1, -1)]
    if vault:
        rects.append((-30, 1, 33, 40))
        doors.append((0, 0, 0, 1, 6))
        notes.append(("Xyzzy hoard.", "3", 0, 3))
        water += [(0, 0), (1, 0), (1, 1)]
    rects += [(x, y, 1, 1) for x, y, *_rest in doors]
    return {
        "title": "Salt Vault",
        "story": "Nobody comes here.",
        "rects": [
            {"x": x + across, "y": y + down, "w": w, "h": h, "rotunda": w == h == 5}
            for x, y, w, h in rects
        ],
        "doors": [
            {"x": x + across, "y": y + down, "dir": {"x": dx, "y": dy}, "type": kind}
            for x, y, dx, dy, kind in doors
        ],
        "notes": [
            {"text": text, "ref": ref, "pos": {"x": x + across, "y": y + down}}
            for text, ref, x, y in notes
        ],
        "columns": [{"x": 11 + across, "y": -2 + down}],
        "water": [{"x": x + across, "y": y + down} for x, y in water],
    }


def donjon(bleed=0):
    """1 opens on a corridor to 2, and 2 has a secret door to 3."""
    rows = ["...........", ".111d,,,d2.", ".111.....s.", ".111.....3.", "..........."]
    bits = {"room": 2, "corridor": 4, "room_id": 65472, "door": 131072, "secret": 1048576}
    masks = {".": 0, ",": 4, "d": 4 | bits["door"], "s": 4 | bits["secret"]}
    masks |= {str(n): 2 | n << 6 for n in (1, 2, 3)}
    blank = ["." * (11 + 2 * bleed)] * bleed
    rows = [*blank, *("." * bleed + row + "." * bleed for row in rows), *blank]

    def room(number, west, north, side, doors, **detail):
        bounds = {"west": west, "north": north, "east": west + side - 1, "south": north + side - 1}
        return {"id": number, "shape": "square", **bounds, "doors": doors} | {
            "contents": {"detail": detail}
        }

    secret = {"row": 2, "col": 9, "type": "secret", "desc": "Secret (DC 20 to find) Stone Door"}
    trapped = {"row": 1, "col": 4, "type": "trapped", "trap": "Blade:\n  DC 12 save or 1d6 damage"}
    orcs = ["Orc Chief (cr 2, mm 1) and 3 x Orc (cr 1/2, mm 2); easy", "--", "Treasure: 14 sp"]
    return {
        "cell_bit": bits,
        "cells": [[masks[cell] for cell in row] for row in rows],
        "settings": {"name": "Orc Hole", "n_rows": 5, "n_cols": 11, "bleed": bleed},
        "details": {"history": "Dug by moles.", "floor": "Mud", "special": None},
        "rooms": [
            None,
            room(1, 1, 1, 3, {"east": [trapped]}, monster=orcs),
            room(2, 9, 1, 1, {"west": [{"row": 1, "col": 8, "type": "door"}], "south": [secret]}),
            room(3, 9, 3, 1, {"north": [secret]}),
        ],
        "corridor_features": {
            "a": {"detail": "A pit", "marks": [{"row": 1 + bleed, "col": 6 + bleed}]}
        },
        "wandering_monsters": {"1": "2 x Goblin (cr 1/4, mm 3); easy", "2": "Wolf (cr 1/4, mm 4)"},
    }


def stripes(width=600, height=200):
    """Red, green and blue, from the left."""
    picture = Image.new("RGB", (width, height))
    for third, colour in enumerate((RED, GREEN, BLUE)):
        picture.paste(colour, (third * width // 3, 0, (third + 1) * width // 3, height))
    picture.save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def universal():
    """A crop, whose red and green stripes are rooms with a door between."""

    def line(*points):
        return [{"x": x + 10, "y": y + 20} for x, y in points]

    return {
        "resolution": {"map_origin": {"x": 10, "y": 20}, "pixels_per_grid": 50},
        "line_of_sight": [
            line((4, 1), (4, 0), (0, 0), (0, 4), (4, 4), (4, 2)),
            line((4, 0), (8, 0), (8, 4), (4, 4)),
            line((40, 0), (48, 0), (48, 4), (40, 4), (40, 0)),
        ],
        "portals": [{"bounds": line((4, 1), (4, 2))}],
        "image": b64encode(stripes()).decode(),
    }
