"""Tags and filters that every template has. docs/screens.md shows them in use."""

import json
import re
from functools import lru_cache
from html import escape
from importlib.resources import files
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext, gettext_lazy
from pydantic_core import to_json

from rulesets.engine import signed
from sheets.base.markdown import render_markdown
from sheets.core.screens import fragments
from sheets.core.screens.additions import templates_for

register = template.Library()
register.filter("signed", signed)
register.filter("markdown", render_markdown)

_as_json = json.JSONEncoder(separators=(",", ":")).encode

MOST_DICE_SHOWN = 100
LONGEST_SUM = 300  # characters
DIE_SHAPES = {4, 6, 8, 10, 12, 20}
DIE_STATES = {
    "dropped": gettext_lazy("dropped"),
    "typed": gettext_lazy("typed"),
    "success": gettext_lazy("success"),
    "failure": gettext_lazy("failure"),
}


@lru_cache(maxsize=1)
def _icons() -> ZipFile:
    return ZipFile(BytesIO(files("lucide").joinpath("lucide.zip").read_bytes()))


@lru_cache(maxsize=2000)
def _icon(name: str) -> SafeString:
    known = f"{name}.svg" in _icons().namelist()
    drawing = _icons().read(f"{name if known else 'circle'}.svg").decode()
    shapes = re.sub(r"\s+", " ", drawing[drawing.index(">", drawing.index("<svg")) + 1 :])
    return mark_safe(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{shapes.strip()}')


@register.simple_tag
def icon(name: str) -> SafeString:
    """A Lucide icon. It is decoration, so words must stand beside it or in an aria-label."""
    return _icon(str(name))


@register.simple_tag
def act(
    action_name: str,
    actor_id: str | None = None,
    with_params: dict[str, Any] | None = None,
    why_not: str = "",
    **params: Any,
) -> SafeString:
    """The attributes that make a button or a form take an action."""
    html = f'data-act="{_text(action_name)}"'
    if actor_id:
        html += f' data-actor="{_text(actor_id)}"'
    given = {name: value for name, value in params.items() if value not in (None, "")}
    if given := {**(with_params or {}), **given}:
        html += f' data-params="{escape(_as_json(given))}"'
    if why_not:
        html += f' aria-disabled="true" title="{_text(why_not)}"'
    return SafeString(html)


def _text(value: object) -> str:
    """As `conditional_escape`, which takes too long for a sheet with dozens of buttons."""
    return value if isinstance(value, SafeString) else escape(str(value))


@register.simple_tag
def piece(template_name: str, **context: Any) -> SafeString:
    """As `include … only`, for plain data, but the same data is never rendered twice."""
    return fragments.piece(template_name, to_json(context, fallback=str))


@register.simple_tag
def die(face: Any, sides: Any = 6) -> SafeString:
    """One die, from a `Die` as data or from a face and its sides."""
    thrown = face if isinstance(face, dict) else {"face": face, "sides": sides}
    sides = thrown["sides"]
    marks = {
        "dropped": not thrown.get("kept", True),
        "typed": thrown.get("typed"),
        "success": thrown.get("success") is True,
        "failure": thrown.get("success") is False,
    }
    states = [name for name, on in marks.items() if on]
    shape = sides if sides in DIE_SHAPES else 10 if sides == 100 else 6
    face = _text(thrown["face"])
    label = ", ".join([f"d{_text(sides)}: {face}", *(_text(DIE_STATES[one]) for one in states)])
    css = f"die d{shape} {' '.join(states)}"
    return SafeString(f'<span class="{css}" role="img" aria-label="{label}">{face}</span>')


@register.filter
def any_typed(dice: Any) -> bool:
    return any(thrown.get("typed") for thrown in dice or ())


@register.simple_tag
def rolled(roll: Any) -> SafeString:
    """A `Roll` as data: its dice, arithmetic and total. Not a template, since most actions roll."""
    roll = roll or {}
    dice, arithmetic, total = roll.get("dice") or [], roll.get("arithmetic"), roll.get("total", "")
    parts = [f"<small>{_text(roll['label'])}</small>"] if roll.get("label") else []
    parts += [*map(die, dice[:MOST_DICE_SHOWN]), "…" * (len(dice) > MOST_DICE_SHOWN)]
    if dice and arithmetic and arithmetic != str(total):
        if len(arithmetic) > LONGEST_SUM:
            arithmetic = f"{arithmetic[: LONGEST_SUM - 1]}…"
        parts.append(f'<span class="sum">{_text(arithmetic)} =</span>')
    parts.append(f"<b>{_text(total)}</b>")
    if any_typed(dice):
        title = escape(gettext("Typed in from real dice"))
        parts.append(f'<small class="by-hand" title="{title}">{icon("hand")}</small>')
    return SafeString(f'<span class="roll">{"".join(parts)}</span>')


@register.simple_tag
def meter(value: int, maximum: int) -> SafeString:
    """A bar beside numbers that say the same."""
    share = max(0, min(100, round(100 * value / maximum))) if maximum > 0 else 0
    level = "high" if share > 50 else "half" if share > 25 else "low"
    bar = f'<rect width="{share}%" height="100%"/>'
    return SafeString(f'<svg class="meter {level}" aria-hidden="true">{bar}</svg>')


@register.simple_tag(takes_context=True)
def additions(context: template.Context, place: str) -> SafeString:
    """What the features add to this place on a page."""
    return mark_safe("".join(one.render(context) for one in templates_for(place)))
