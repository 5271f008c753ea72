"""What a log entry keeps for undo: for each changed document, the way back from its present text.

An action changes little of a document, so the other text is compressed with the present one as
zlib's dictionary. Undoing turns the entry round, and it then holds the way forward for redo.
"""

import hashlib
import json
import zlib
from base64 import b85decode, b85encode
from collections.abc import Mapping
from typing import TypeAlias

from rulesets.engine.documents import Image
from sheets.core.models import Entry

Changes: TypeAlias = Mapping[str, tuple[str | None, str | None]]
"""Each document before and after; None where it did not exist."""


def packed(changes: Changes) -> str:
    steps = {
        key: {"now": _digest(now), "then": None if then is None else _compressed(then, now)}
        for key, (then, now) in changes.items()
    }
    return json.dumps(steps, separators=(",", ":"))


def turned_round(entry: Entry, image: Image) -> Changes | None:
    """The changes that undo or redo the entry, or None if the game is not as the entry left it."""
    changes = {}
    for key, step in _steps(entry).items():
        now, then = image.get(key), step["then"]
        if _digest(now) != step["now"]:
            return None
        changes[key] = (now, None if then is None else _expanded(then, now))
    return changes


def absent_now(entry: Entry) -> list[str]:
    """The characters that turning the entry round would bring to the table."""
    return [key for key, step in _steps(entry).items() if step["now"] is None]


def _steps(entry: Entry) -> dict[str, dict[str, str | None]]:
    steps = json.loads(entry.images)
    if any(isinstance(step, list) for step in steps.values()):
        # Earlier versions stored both texts whole, in the order that they came about.
        whole = {key: tuple(pair[::-1] if entry.undone else pair) for key, pair in steps.items()}
        steps = json.loads(packed(whole))
    return dict(steps)


def _digest(text: str | None) -> str | None:
    return None if text is None else hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def _compressed(text: str, like: str | None) -> str:
    packer = zlib.compressobj(zdict=(like or " ").encode())
    return b85encode(packer.compress(text.encode()) + packer.flush()).decode()


def _expanded(compressed: str, like: str | None) -> str:
    return (
        zlib.decompressobj(zdict=(like or " ").encode()).decompress(b85decode(compressed)).decode()
    )
