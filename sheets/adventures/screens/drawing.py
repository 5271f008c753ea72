"""A passage as the GM sees it: with buttons that act, or with buttons that correct it."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from rulesets.engine import Document, Refusal, Ruleset
from rulesets.engine.conversion import convert_check, convert_harm, rules_of
from sheets.adventures.files import picture_for
from sheets.adventures.reader import (
    Button,
    CheckButton,
    FoesButton,
    LootButton,
    Picture,
    PlaceButton,
    ReadAloud,
    RollButton,
    Section,
    Stats,
    Table,
)
from sheets.adventures.rendering import Drawing
from sheets.adventures.running import foes
from sheets.adventures.running.odds import has_forecasts
from sheets.adventures.running.pressing import harm_in, loot_of
from sheets.adventures.texts import Text
from sheets.core.access import Sitting
from sheets.monsters.matching import Matcher
from sheets.prep.views.cards import glance

ICONS = {
    "roll": "dices",
    "check": "target",
    "foes": "swords",
    "loot": "gem",
    "table": "list-ordered",
    "place": "door-open",
}


def offered_in(section: Section) -> list[Button]:
    """A stat block needs no button of its own where the words beside it call its monster on."""
    worded = [one for one in section.buttons if one.start < one.end]
    called = [g.block for one in worded if isinstance(one, FoesButton) for g in one.groups]
    return [
        one
        for one in section.buttons
        if one.start < one.end
        or not (isinstance(one, FoesButton) and one.groups[0].block in called)
    ]


class _ForTheGm(Drawing):
    def __init__(self, sitting: Sitting, text: Text, section: Section) -> None:
        self.offered = {one.id for one in offered_in(section)}
        self.sitting, self.text, self.ruleset = sitting, text, sitting.table.ruleset

    def part(self, name: str, **context: object) -> SafeString:
        context = {"table": self.sitting.table.id, "id": self.text.id, **context}
        return mark_safe(render_to_string(f"adventures/text.html#{name}", context).strip())

    def described(self, button: Button) -> Document:
        hurts = isinstance(button, RollButton) and harm_in(self.ruleset, button)
        icon = "heart-crack" if hurts else ICONS[button.kind]
        return {"button": button, "symbol": icon, "meaning": meaning_of(self.ruleset, button)}

    def picture_id(self, picture: Picture) -> str | None:
        return picture_for(picture.name, self.text.pictures)

    def table(self, table: Table, rows: Sequence[SafeString]) -> SafeString:
        spans = (row.span for row in table.rows)
        own = {"dice": table.dice, "rows": list(zip(spans, rows, strict=True))}
        return self.part("table", head=self.button(table.button), **own)

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.sitting.table, self.sitting.seat)

    def stats(self, stats: Stats) -> SafeString:
        context: Document = {"button": stats.button, "game": self.ruleset.name}
        if stats.button.start == stats.button.end and stats.button.id in self.offered:
            context["own_button"] = self.button(stats.button)
        if rules_of(self.ruleset).foe:
            with suppress(Refusal):
                file, warnings = foes.converted(self.ruleset, self._matcher, stats.block)
                attacks = [one.name for one in file.character.things]
                context |= {"foe": glance(file), "things": attacks, "warnings": warnings}
        return self.part("stats", **context)


class Running(_ForTheGm):
    keeps_brackets = False  # a browser would strand them on lines of their own

    def __init__(
        self, sitting: Sitting, text: Text, section: Section, ticked: Collection[str], shown: str
    ) -> None:
        super().__init__(sitting, text, section)
        self.ticked, self.shown = ticked, shown

    def button(self, button: Button) -> SafeString:
        if isinstance(button, PlaceButton):
            place = self.text.home.read.sections.get(button.key)
            return self.part("way", button=button, home=self.text.home.id, place=place)
        if isinstance(button, CheckButton) and not convert_check(self.ruleset, button.check):
            return self.part("words", button=button)
        forecast = button.kind == "foes" and has_forecasts(self.sitting)
        done = button.id in self.ticked
        return self.part("button", **self.described(button), done=done, forecast=forecast)

    def read_aloud(self, block: ReadAloud, html: SafeString) -> SafeString:
        marks = {"on_show": block.id == self.shown, "done": block.id in self.ticked}
        return self.part("aloud", what=block.id, html=html, **marks)

    def picture(self, picture: Picture) -> SafeString:
        if (what := self.picture_id(picture)) is None:
            return super().picture(picture)
        return self.part("picture", what=what, picture=picture, on_show=what == self.shown)


class Correcting(_ForTheGm):
    def button(self, button: Button) -> SafeString:
        if button.start == button.end:
            return super().button(button)
        return self.part("unmark", **self.described(button))

    def read_aloud(self, block: ReadAloud, html: SafeString) -> SafeString:
        return self.part("unquote", what=block.id, html=html)

    def picture(self, picture: Picture) -> SafeString:
        if (what := self.picture_id(picture)) is None:
            return super().picture(picture)
        return self.part("image", what=what, picture=picture)


def meaning_of(ruleset: Ruleset, button: Button) -> str:
    """What it comes to in this game, where that is not what the text says."""
    words = []
    if isinstance(button, CheckButton) and (
        step := convert_check(ruleset, button.check, button.harm)
    ):
        words.append(step.words)
    if isinstance(button, CheckButton | RollButton) and button.harm:
        words += [step.words] if (step := convert_harm(ruleset, button.harm)) else []
    coins = button.coins if isinstance(button, LootButton) else ()
    if isinstance(button, LootButton) and coins and all(n.isdecimal() for _coin, n in coins):
        words.append(loot_of(ruleset, replace(button, items=()).treasure(int)).words)
    if isinstance(button, LootButton) and button.holders:
        words.append(f"× {button.holders}")
    said = button.text.casefold()
    return "" if all(one.casefold() in said for one in words) else ", ".join(words)
