"""Runs the finders over one stretch of text, and settles whose the words are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rulesets.engine.foreign import Source, StatBlock
from rulesets.engine.notation.prose import find_dice
from sheets.adventures.reader.buttons import (
    KINDS,
    Button,
    CheckButton,
    PlaceButton,
    RollButton,
    TableButton,
)
from sheets.adventures.reader.checks import check_meant, find_checks, find_harm, find_rolls
from sheets.adventures.reader.context import Bestiary, Found
from sheets.adventures.reader.foes import find_foes, foes_meant
from sheets.adventures.reader.keys import KEY
from sheets.adventures.reader.loot import find_loot, loot_meant
from sheets.adventures.reader.model import Notice
from sheets.adventures.reader.plain import Edit, Link, Plain, words_in
from sheets.adventures.reader.references import (
    Places,
    Tables,
    find_places,
    find_tables,
    place_button,
)
from sheets.random_tables.reader.problems import gettext_noop

PLAIN = "plain"
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+")


@dataclass
class Context:
    bestiary: Bestiary
    places: Places
    tables: Tables
    source: Source | None
    here: str = ""
    run: int = 1
    traits: tuple[str, ...] = ()
    warnings: list[Notice] = field(default_factory=list)


class Finding:
    """`buttons` have their words and their offsets in the source, and no ids yet."""

    def __init__(
        self,
        plain: Plain,
        context: Context,
        blocks: Sequence[StatBlock] = (),
        *,
        aloud: bool = False,
        in_encounter: bool = False,
    ) -> None:
        self._plain, self._context = plain, context
        self._taken = bytearray(plain.end - plain.start)
        self.buttons: list[Button] = []
        self.edits: list[Edit] = list(plain.tidying)
        for link in plain.links:
            self._link(link)
        for address in _ADDRESS.finditer(plain.text):
            self._take(*plain.span(*address.span()))
        checks = list(find_checks(plain, context.source, context.traits))
        foes = list(find_foes(plain, context.bestiary, in_encounter))
        # Of a stat block's words, only a named group and the saves that it forces are buttons.
        self._keep(one for one in checks if _forces_a_save(one.button))
        starts = {block.start for block in blocks}
        self._keep(one for one in foes if self._opens(one, starts))
        for block in blocks:
            self._take(max(block.start, plain.start), min(block.end, plain.end))
        self._keep(checks)
        self._keep(find_tables(plain, context.tables))
        self._keep(foes)
        if not aloud:  # the GM's own words say what can be taken
            self._keep(find_loot(plain, context.source))
        self._keep(find_harm(plain, context.source))
        self._keep(find_places(plain, context.places, context.here, context.run))
        self._keep(find_rolls(plain))
        self.buttons.sort(key=lambda button: button.start)

    def _opens(self, found: Found, starts: set[int]) -> bool:
        start = self._plain.span(found.start, found.end)[0]
        return any(start - lead in starts for lead in range(5))

    def _take(self, start: int, end: int) -> None:
        if start < end:
            self._taken[start - self._plain.start : end - self._plain.start] = b"\1" * (end - start)

    def _keep(self, found: Iterator[Found] | Sequence[Found]) -> None:
        plain = self._plain
        for one in found:
            start, end = plain.span(one.start, one.end)
            words = plain.text[one.start : one.end]
            free = self._taken.find(1, start - plain.start, end - plain.start) < 0
            if free and "\n" not in words and "|" not in words:
                self._take(start, end)
                if one.covers:
                    self._take(*plain.span(*one.covers))
                self.buttons.append(replace(one.button, text=words, start=start, end=end))

    def _link(self, link: Link) -> None:
        self._take(link.start, link.end)
        if not link.address.startswith("#"):
            return
        start, end = link.words
        self.edits += [Edit(link.start, start), Edit(end, link.end)]
        words, kind = words_in(self._plain.source[start:end]), link.address[1:]
        if not words or kind == PLAIN:
            return
        if kind in KINDS:
            button = meant(kind, link.title or words, self._context)
            if not button:
                sentence = gettext_noop("“%(words)s” is marked as a button, but names nothing.")
                self._context.warnings.append(Notice(sentence, {"words": words}))
        else:
            anchor = kind.replace("-", " ")
            button = meant("table", anchor, self._context) or meant(
                "place", anchor, self._context, False
            )
        if isinstance(button, PlaceButton):
            at = self._plain.index_of(start)
            found = place_button(self._plain, at, at + len(words), button.key)
            is_exit = found.is_exit or kind == "place"
            button = replace(button, is_exit=is_exit, secret=button.secret or found.secret)
        if button:
            self.buttons.append(
                replace(button, text=words, start=start, end=end, by_hand=kind in KINDS)
            )


def _forces_a_save(button: Button) -> bool:
    return isinstance(button, CheckButton) and bool(button.harm or button.check.against)


def meant(kind: str, words: str, context: Context, by_key: bool = True) -> Button | None:
    """What words mean, once the GM has said which kind of button they are."""
    match kind:
        case "check":
            return check_meant(words, context.source)
        case "foes":
            return foes_meant(words, context.bestiary)
        case "loot":
            return loot_meant(words, context.source)
        case "table":
            table = context.tables.named(words[:1].upper() + words[1:] if by_key else words)
            return TableButton(table=table) if table else None
        case "place":
            bare = re.sub(r",? ?\(?\bsecret\b\)?", "", words).strip()
            labels = [bare, *re.findall(KEY, bare)[:1]] if by_key else []
            keys = (context.places.labelled(label, context.run) for label in labels)
            key = context.places.named(bare) or next(filter(None, keys), None)
            return PlaceButton(key=key, secret=bare != words.strip()) if key else None
    harm = next(find_harm(Plain(f"takes {words}"), context.source), None)
    if harm and re.search("damage|dmg", words):
        return harm.button
    return next((RollButton(dice=found.expression) for found in find_dice(words)), None)
