"""The JSON of the rpg-cards tool, whose cards hold lines of the form `kind | part | part`."""

import html
import re
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _

from rulesets.engine.cards import MAX_TEXT, Card
from sheets.decks.formats import fields
from sheets.decks.formats.emphasis import Run, as_fields
from sheets.decks.formats.limits import DeckError

# A name in brackets, as in "Ask <Bob>", is words unless it is HTML's or has attributes.
_TAG = re.compile(
    r"<(/?)(b|strong|i|em|br|p|div|li|u|s|span|font|ul|ol|sup|sub|small|big|a|img|hr|h[1-6]|center"
    r"|table|thead|tbody|tr|td|th|icon|mark|code|del|ins|strike|blockquote|!--"
    r"|[a-z][a-z-]{0,30}(?=\s+[a-z-]+=))(?:\s[^<>]*+)?/?>",
    re.IGNORECASE,
)
_ALT = re.compile(r"""\salt\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
_UNSEEN = re.compile(r"<(style|script)\b[^<>]*>[^<]*</\1>", re.IGNORECASE)
_BREAKS = {"br", "p", "div", "li", "tr", "hr"}
_ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
# These lines hold bare values, and the tool supplies their labels.
_LABELS = {
    "dndstats": _ABILITIES,
    "p2e_stats": (*_ABILITIES, "AC", "Fort", "Ref", "Will", "HP"),
    "sr6spell": ("Range", "Type", "Duration", "Drain", "Damage"),
    "swstats": (
        *("Agility", "Smarts", "Spirit", "Strength", "Vigor"),
        *("Pace", "Parry", "Toughness", "Loot"),
    ),
}
_MAX_BOXES = 60
_CARRIED = {"title", "contents", "count", "color", "color_front", "icon", "icon_front"}
_BOOKKEEPING = {"uuid", "id"}


def card_from(entry: Mapping[str, Any], losses: set[str]) -> Card:
    """Adds to `losses` what could not be carried over."""
    contents = entry.get("contents") or []
    lines = contents.splitlines() if isinstance(contents, str) else contents
    if not isinstance(lines, list):
        raise DeckError(_("its contents are not a list of lines"))
    lines = [fields.prose(line) for line in lines]
    if sum(map(len, lines)) > 3 * MAX_TEXT:  # leaves room for markup
        raise fields.too_long("text", MAX_TEXT)
    paragraphs = [
        runs
        for line in lines
        for runs in _paragraphs([part.strip() for part in line.split("|")], losses)
    ]
    runs = [run for paragraph in paragraphs for run in (*paragraph, Run("\n"))]
    losses.update(
        lost_setting(key)
        for key, value in entry.items()
        if value and key not in _CARRIED | _BOOKKEEPING
    )
    given_color = entry.get("color_front") or entry.get("color")
    try:
        color = fields.color(given_color)
    except DeckError:
        color = ""
        losses.add(_("the color %(color)s") % {"color": fields.quoted(given_color)})
    title = "".join(run.text for run in _styled(fields.label(entry.get("title")), losses))
    return fields.make_card(
        {
            "title": title.strip() or (_("Untitled") if paragraphs else ""),
            "count": entry.get("count"),
            "icon": entry.get("icon_front") or entry.get("icon"),
            "color": color,
            **as_fields(runs),
        }
    )


def lost_setting(key: str) -> str:
    return _("the setting %(name)s") % {"name": fields.quoted(key)}


def _paragraphs(line: list[str], losses: set[str]) -> Iterator[list[Run]]:
    kind, parts = line[0].lower(), [part for part in line[1:] if part]
    words = " · ".join(parts)
    match kind:
        case "fill" | "disabled" | "pills_start" | "pills_end" | "table_start" | "table_end":
            pass
        case "p2e_start_trait_section" | "p2e_end_trait_section":
            pass
        case "pill":  # its words, then its colour
            yield _styled("".join(line[1:2]), losses, italic=True)
        case "p2e_trait":  # its rarity, which is only a colour, then its words
            yield _styled("".join(parts[-1:]), losses, italic=True)
        case "rule" | "ruler" | "p2e_rule" | "p2e_ruler":
            yield [Run("---")]
        case "divider" if not words:
            yield [Run("---")]
        case "text" | "center" | "justify" | "html" | "rawhtml" | "table_row" | "":
            if words:
                yield _styled(words, losses)
        case "subtitle" | "italic" | "footer":
            yield _styled(words, losses, italic=True)
        case "section" | "divider" | "table_head":
            yield _styled(words, losses, bold=True)
        case "bullet":
            yield [Run("• "), *_styled(words, losses)]
        case "property" | "description":
            for name, value in zip(line[1::2], [*line[2::2], ""], strict=False):
                colon = "" if not name or not value or name[-1] in ":.!?" else ":"
                yield [*_styled(name + colon, losses, bold=True), *_styled(f" {value}", losses)]
        case "boxes":
            wanted = int(line[1]) if parts and re.fullmatch(r"[0-9]{1,6}", line[1]) else 1
            if wanted > _MAX_BOXES:
                losses.add(_("boxes past the first %(limit)d") % {"limit": _MAX_BOXES})
            yield [Run(" ".join(["[ ]"] * min(wanted, _MAX_BOXES)))]
            if label := " ".join(line[3:]).strip():  # after the count and the size
                yield _styled(label, losses)
        case _ if kind in _LABELS:
            dice = 5 if kind == "swstats" else 0
            values = [f"d{one}" if at < dice and one else one for at, one in enumerate(line[1:])]
            scores = zip(_LABELS[kind], values, strict=False)
            yield _styled(" · ".join(f"{name} {score}" for name, score in scores if score), losses)
        case "picture" | "icon":
            loss = _("%(kind)s lines (a card has one icon and no picture)")
            losses.add(loss % {"kind": fields.quoted(kind)})
        case _ if not parts and not re.fullmatch(r"\w+_\w+", kind):
            yield _styled(line[0], losses)  # plain words, with no kind before them
        case _:
            loss = _("the layout of %(kind)s lines (their words are kept)")
            losses.add(loss % {"kind": fields.quoted(kind)})
            if words:
                yield _styled(words, losses)


def _styled(markup: str, losses: set[str], bold: bool = False, italic: bool = False) -> list[Run]:
    runs: list[Run] = []
    markup, position = _UNSEEN.sub("", markup), 0
    inside = {"b": False, "i": False}
    for tag in [*_TAG.finditer(markup), None]:
        text = html.unescape(markup[position : tag.start() if tag else None])
        if "".join(run.text for run in runs[-2:]).endswith(" "):
            text = text.lstrip(" ")  # the spaces round a tag that left nothing
        runs.append(Run(text, bold or inside["b"], italic or inside["i"]))
        if not tag:
            break
        position, name = tag.end(), tag[2].lower()
        if (style := {"strong": "b", "em": "i"}.get(name, name)) in inside:
            inside[style] = not tag[1]
        elif name in _BREAKS:
            runs.append(Run("" if tag[1] else "\n"))
        elif name in ("img", "icon"):
            alt = _ALT.search(tag[0])
            runs.append(
                runs[-1]._replace(text=html.unescape("".join(alt.groups(""))) if alt else "")
            )
            losses.add(_("pictures and icons inside the text"))
        else:
            runs.append(Run(" " if name in ("td", "th") else ""))
            losses.add(_("<%(tag)s> markup (its words are kept)") % {"tag": name})
    return runs
