"""A sheet's fields and roll buttons, as its templates want them."""

import re
from functools import lru_cache
from itertools import accumulate
from math import cos, pi, sin
from typing import Any, NamedTuple, cast
from weakref import ref

from rulesets.engine.game_files.attempts import Attempt
from rulesets.engine.game_files.chances import Chances
from rulesets.engine.game_files.checks import Try, stats_of, unmet
from rulesets.engine.game_files.evaluating import Scope
from rulesets.engine.game_files.rulebook import Rulebook
from rulesets.engine.game_files.schema import SheetField
from rulesets.engine.looks import percent
from rulesets.engine.ruleset import Document
from rulesets.engine.sums import signed
from rulesets.engine.thing_rules import Edge


class Picked(NamedTuple):
    """What a viewer has chosen for the next roll."""

    modifier: int = 0
    edge: Edge | None = None
    difficulty: int | None = None
    plus: str | None = None
    secret: bool = False


def written(field: SheetField, number: int) -> str:
    if field.type == "die":
        return f"d{number}"
    return signed(number) if field.signed else str(number).replace("-", "−")


def odds_of(made: Attempt, chances: Chances) -> Document:
    shares = chances.of(made) or ()
    bonus = signed(made.bonus.total) if made.bonus.total else ""
    bands = [(band, p) for band, p in zip(made.bands, shares, strict=False)]
    # A result that the file did not name is there only in case nothing else fits.
    main = [
        (b, p) for b, p in bands if not b.also and (p or b.model_fields_set - {"name", "outcome"})
    ]
    starts = accumulate((p for _, p in main), initial=0)
    success = chances.of_success(made) if main else None
    return {
        "dice": made.text,
        "short": re.sub(r"cs[<>]=-?[0-9]+|k[hl]1\b|[{}]", "", made.dice) + bonus,
        "chance": "" if success is None else percent(success),
        "graded": len(bands) > 2,
        "bands": [
            {
                "name": band.name,
                "outcome": band.outcome,
                "chance": percent(p),
                "share": float(p),
                "x": f"{100 * float(start):.1f}",
                "width": f"{100 * float(p):.1f}",
            }
            for (band, p), start in zip(main, starts, strict=False)
        ],
        "also": [
            {"name": band.name, "chance": percent(p), "share": float(p)}
            for band, p in bands
            if band.also
        ],
    }


class Buttons:
    def __init__(self, book: Rulebook, sheet: Any, scope: Scope, picked: Picked) -> None:
        self.book, self.sheet, self.scope, self.picked = book, sheet, scope, picked
        self.chances = Chances()

    def of(self, key: str, stat: str | None, label: str = "") -> Document:
        book, picked, spec = self.book, self.picked, self.book.file.rolls[key]
        plus = picked.plus if picked.plus in stats_of(book, spec.plus, self.sheet) else None
        difficulty = picked.difficulty if picked.difficulty in spec.difficulties.values() else None
        tried = Try(key, stat, plus, difficulty, picked.modifier, picked.edge)
        params = {"roll": key, "stat": stat, **picked._asdict(), "plus": plus}
        params["difficulty"] = difficulty
        return {
            "label": label or spec.label,
            "params": {
                name: one for name, one in params.items() if one or one is difficulty is not None
            },
            "why_not": str(unmet(book, spec, self.scope, stat) or ""),
            **self._odds(tried),
        }

    def _odds(self, tried: Try) -> Document:
        """Most actions change none of the few numbers that a roll reads."""
        names = (*self.book.asked_of_roller[tried.key], tried.stat, tried.plus)
        numbers = tuple([(name, self.scope[name]) for name in names if name and name in self.scope])
        made, kept = _attempt(ref(self.book), tried, numbers)
        if not self.chances.affords(made):
            return odds_of(made, self.chances)
        if not kept:
            kept.update(odds_of(made, self.chances))
        return kept


@lru_cache(maxsize=2048)
def _attempt(
    book: ref[Rulebook], tried: Try, numbers: tuple[tuple[str, int], ...]
) -> tuple[Attempt, Document]:
    """With a place to keep its odds. The book is held weakly, so that old games leave memory."""
    return tried.attempt(cast(Rulebook, book()), dict(numbers)), {}


def wedges(size: int) -> list[str]:
    """The paths of a clock's segments, in a box from -1 to 1."""
    turns = (2 * pi * at / size for at in range(size + 1))
    points = [f"{sin(turn):.3f} {-cos(turn):.3f}" for turn in turns]
    return [f"M0 0L{points[at]}A1 1 0 0 1 {points[at + 1]}Z" for at in range(size)]


def tile(key: str, field: SheetField, scope: Scope) -> Document:
    value, top = scope[key], scope.get(f"{key}_max") if field.type in ("meter", "track") else None
    shown: Document = {"key": key, "label": field.label, "note": field.note, "shape": field.shape}
    if field.type != "track":
        steps = field.type == "meter" or field.counter
        return shown | {"value": written(field, value), "top": top, "steps": steps}
    size = top or 0
    paths = wedges(size) if field.shape == "clock" and size > 1 else []
    boxes = [
        {
            "number": at + 1,
            "to": at if at + 1 == value else at + 1,
            "marked": at < value,
            "caption": field.captions[at] if at < len(field.captions) else "",
            "path": paths[at] if paths else "",
        }
        for at in range(size)
    ]
    return shown | {"value": value, "top": size, "boxes": boxes, "clock": bool(paths)}


def words(key: str, field: SheetField, sheet: Any) -> Document:
    value = getattr(sheet, key)
    told = {one.name: one.text for one in field.options}
    entries = [value] if isinstance(value, str) else value
    return {
        "label": field.label,
        "wide": field.long or field.type == "list" or any(told.get(one) for one in entries),
        "entries": [{"name": one, "text": told.get(one, "")} for one in entries if one],
    }


def typed(book: Rulebook, name: str, sheet: Any, scope: Scope) -> Document:
    """One input of a form."""
    field, value = book.fields.get(name), getattr(sheet, name)
    shown: Document = {"name": name, "label": book.labels[name][:1].upper() + book.labels[name][1:]}
    if field is None or field.type in ("number", "meter", "track", "formula"):
        follows = value is None or (field is not None and field.type == "formula")
        return shown | {"kind": "number", "value": value, "follows": follows, "usual": scope[name]}
    if field.type in ("die", "choice"):
        sizes = [(size, f"d{size}", "") for size in field.sizes]
        named = [(one.name, one.name, one.text) for one in field.options]
        return shown | {"kind": "select", "value": value, "options": named or sizes}
    if field.type == "list" and field.options and set(value) <= {o.name for o in field.options}:
        options = [(one.name, one.name in value, one.text) for one in field.options]
        return shown | {"kind": "ticks", "options": options, "picks": field.picks}
    if field.type == "ratings":
        value = [f"{entry} {rating}" for entry, rating in value.items()]
    if field.type == "text":
        return shown | {"kind": "long" if field.long else "line", "value": value}
    return shown | {"kind": field.type, "value": "\n".join(value)}
