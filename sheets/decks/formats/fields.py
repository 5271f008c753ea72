"""From loosely typed values (cells, JSON, a form) to a checked card."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import ValidationError
from tinycss2 import color4

from rulesets.engine.cards import MAX_COPIES, Card, Stat
from sheets.decks.formats.limits import DeckError

_TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]*m")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
# As 2, 2x, 2.0 or 1.2E+01. Not 1.000, which may be one or a thousand.
_COUNT = re.compile(
    r"[x×+]? ?([0-9]{1,30}(?:[.,]0{1,2}|(?:[.,][0-9]{1,15})?e\+?[0-9]{1,2})?) ?[x×]?", re.IGNORECASE
)
_CALLED = {
    "gm_note": gettext_lazy("note for the GM"),
    "when": gettext_lazy("line on when it is played"),
    "after": gettext_lazy("line on what happens afterwards"),
    "back_title": gettext_lazy("title on the back"),
    "back_icon": gettext_lazy("icon on the back"),
}
_ONE_LINE = ("title", "group", "kind", "icon", "when", "after", "footnote")
ART = ("picture", "emblem", "frame")


def prose(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, str) and value.isascii() and value.isprintable():
        return value.strip()
    if isinstance(value, list | dict):
        raise DeckError(_("a list or an object stands where text belongs"))
    text = _UNPRINTABLE.sub("", _TERMINAL_COLOR.sub("", str(value))).replace("\t", " ")
    lines = unicodedata.normalize("NFC", text).splitlines()
    return "\n".join(line.strip() for line in lines).strip()


def label(value: object) -> str:
    return " ".join(prose(value).split())


def quoted(value: object) -> str:
    text = label(str(value))
    return f"“{text[:40]}…”" if text[40:] else f"“{text}”"


def count(value: object) -> int:
    text = unicodedata.normalize("NFKC", label(value))
    if not text:
        return 1
    match = _COUNT.fullmatch(text)
    copies = Decimal(match[1].replace(",", ".")) if match else None
    if copies is None or copies != copies.to_integral_value():
        fault = _("the count %(count)s is not a whole number, such as 2")
        raise DeckError(fault % {"count": quoted(text)})
    if copies > MAX_COPIES:
        fault = _("the count %(count)s is above the limit of %(limit)s cards")
        raise DeckError(fault % {"count": text, "limit": f"{MAX_COPIES:,}"})
    return int(copies)


def color(value: object) -> str:
    """Any CSS colour in sRGB, as #rrggbb."""
    text = label(value)
    if re.fullmatch("(#[0-9a-f]{6})?", text):
        return text
    for spelling in (text, text.replace(" ", ""), f"#{text}"):
        try:
            parsed = color4.parse_color(spelling[:100])
            channels = [round(255 * channel) for channel in parsed.to("srgb").coordinates]
        except (AttributeError, NotImplementedError, ValueError, OverflowError):
            continue  # no colour at all, or one that sRGB cannot hold
        if parsed.alpha == 0:
            return ""
        return "#" + "".join(f"{min(max(channel, 0), 255):02x}" for channel in channels)
    fault = _("the color %(color)s is not a name such as teal or a code like #0a7f6c")
    raise DeckError(fault % {"color": quoted(text)}, "color")


def stats(value: object) -> list[dict[str, str]]:
    """A table, from lines such as "Climb: d6 d8" or from JSON objects."""
    if isinstance(value, list) and all(isinstance(row, dict) for row in value):
        return [{key: label(row.get(key)) for key in Stat.model_fields} for row in value]
    rows = [line.partition(":") for line in prose(value).splitlines() if line]
    return [{"label": label(name), "value": label(rest)} for name, _colon, rest in rows]


def stats_as_text(card: Card) -> str:
    return "\n".join(f"{stat.label}: {stat.value}".strip() for stat in card.stats)


def make_card(values: Mapping[str, Any]) -> Card:
    """Raises DeckError with half a sentence, to which the caller adds the place."""
    cleaned: dict[str, Any] = {name: label(values.get(name)) for name in _ONE_LINE}
    # Other programs' files use these names for other things, which must not spoil a card.
    cleaned |= {key: label(values[key])[:200] for key in ART if isinstance(values.get(key), str)}
    if not cleaned["title"]:
        raise DeckError(_("the title is empty"), "title")
    try:
        return Card(
            **cleaned,
            text=prose(values.get("text")),
            gm_note=prose(values.get("gm_note")),
            count=count(values.get("count")),
            color=color(values.get("color")),
            stats=stats(values.get("stats")),
            emphasis=values.get("emphasis") or (),
        )
    except ValidationError as error:
        raise explained(error) from None


def explained(error: ValidationError) -> DeckError:
    first = error.errors()[0]
    field, *inside = first["loc"]
    limit = first.get("ctx", {}).get("max_length", 0)
    row = int(inside[0]) + 1 if inside else 0
    if field == "stats" and first["type"] == "string_too_short":
        fault = _("line %(row)d of the table needs a name before its colon, as in “Climb: d6”")
    elif field == "stats" and inside:
        fault = _("line %(row)d of the table can have %(limit)s characters each side of its colon")
    elif field == "stats":
        fault = _("the table has more than the limit of %(limit)s lines")
    elif field == "emphasis" and limit:
        fault = _("the text has more than the limit of %(limit)s bold or italic parts")
    elif field == "emphasis":
        fault = _("each emphasis needs a start and an end from 0 up, and the style bold or italic")
    else:
        return too_long(str(field), limit)
    reason = fault % {"row": row, "limit": f"{limit:,}"}
    return DeckError(reason, "stats" if field == "stats" else "text")


def too_long(field: str, limit: int) -> DeckError:
    fault = _("the %(field)s has more than the limit of %(limit)s characters")
    return DeckError(fault % {"field": _CALLED.get(field, field), "limit": f"{limit:,}"}, field)
