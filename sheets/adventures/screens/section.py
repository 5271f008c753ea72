"""The open section's words and buttons, with its exits and its ticks."""

from collections import Counter

from rulesets.engine import Document
from sheets.adventures import rendering
from sheets.adventures.reader import KINDS, Place, Section
from sheets.adventures.running.odds import has_forecasts
from sheets.adventures.running.places import way_in
from sheets.adventures.screens.drawing import Running, offered_in
from sheets.adventures.screens.page import Occasion, Page
from sheets.adventures.texts import INTRODUCTION, Text
from sheets.core.screens.fragments import Fragment
from sheets.prep.models import Encounter
from sheets.prep.services import prepared
from sheets.prep.views.cards import card_of

TEMPLATE = "adventures/module.html"


def text_fragment(
    occasion: Occasion, page: Page, visited: str, ticked: str, shown: str
) -> Fragment:
    sitting, text, section, done = occasion.sitting, page.text, page.section, set(ticked.split())
    tasks = [one for one in offered_in(section) if one.kind in ("check", "foes", "loot")]
    context: Document = {
        "table": sitting.table.id,
        "id": text.id,
        "key": page.key,
        "version": text.version,
        "html": rendering.html_of(section.passage, Running(sitting, text, section, done, shown)),
        "forecast": has_forecasts(sitting) and any(one.kind == "foes" for one in tasks),
        "ticks": [(one.id, one.text, one.id in done) for one in tasks],
        "ticked": sum(one.id in done for one in tasks),
        "ways": _ways(text, section, set(visited.split())),
    }
    if isinstance(section, Place) and (wandering := text.read.wandering):
        context["wandering"] = wandering.button.id, wandering.name
    if text.kind == "encounter":
        encounter = prepared.all_of(Encounter, sitting.table, sitting.seat).filter(pk=text.id)
        context["foes"] = [
            foe for one in encounter for foe in card_of(sitting, one).get("foes", [])
        ]
    elif text.kind == "adventure" and page.key == INTRODUCTION:
        context["found"] = found_in(text)
    return Fragment("module-text", f"{TEMPLATE}#text", context, "module-text")


def _ways(text: Text, section: Section, visited: set[str]) -> list[Document]:
    """Its exits, and the places whose exits lead here. With neither, the next in the text."""
    adventure, secret = text.read, dict[str | None, bool]()
    if isinstance(section, Place):
        for way in (*section.exits, *adventure.ways_into(section.key)):
            secret.setdefault(way.to, way.secret)
    following = next((one for one in adventure.places if one.start > section.start), None)
    if section.key == INTRODUCTION:
        following = way_in(adventure.places)
    if onward := following and not any(secret):
        secret[following.key] = False
    return [
        {
            "key": key,
            "heading": place.heading if (place := adventure.place(key or "")) else "",
            "secret": hidden,
            "visited": key in visited,
            "next": bool(onward and key),
        }
        for key, hidden in secret.items()
        if key != section.key
    ]


def found_in(text: Text) -> Document:
    adventure = text.read
    kinds = Counter(one.kind for part in adventure.sections.values() for one in offered_in(part))
    return {
        **{kind: kinds[kind] for kind in KINDS},
        "places": len(adventure.places),
        "aloud": len(adventure.read_aloud),
        "blocks": len(adventure.stat_blocks),
        "tables": len(adventure.tables),
        "warnings": rendering.warnings_of(adventure),
    }
