"""A place, or any other section, as strips."""

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _
from PIL import Image
from reportlab.lib.utils import ImageReader

from rulesets.engine.conversion import convert_check, convert_harm, convert_treasure
from rulesets.engine.files import CharacterFile
from rulesets.engine.refusals import Malformed
from rulesets.engine.ruleset import Ruleset
from sheets.adventures.booklet.foes import Foes, foe_box
from sheets.adventures.booklet.grids import grid
from sheets.adventures.booklet.prose import inline, prose
from sheets.adventures.booklet.strips import (
    ACCENT,
    BODY,
    GAP,
    MUTED,
    PADDING,
    SMALL,
    WASH,
    Strip,
    boxed,
    lines_of,
    rule,
)
from sheets.adventures.files import picture_for
from sheets.adventures.reader import (
    CheckButton,
    FoeGroup,
    FoesButton,
    LootButton,
    Passage,
    Picture,
    Place,
    Prose,
    ReadAloud,
    RollButton,
    Section,
    Stats,
    Table,
)
from sheets.base import uploads
from sheets.pdf.document import Document
from sheets.pdf.text import Span, Style, Text

HEADING = Style(13.5, bold=True, heading=True, color=ACCENT, leading=1.15)
_ALOUD = replace(BODY, italic=True)
_CAPTION = replace(SMALL, italic=True, color=MUTED)
_PICTURE_PIXELS = 1200
_TALLEST_PICTURE = 330


class Typesetter:
    def __init__(
        self,
        document: Document,
        width: float,
        ruleset: Ruleset,
        pictures: Mapping[str, bytes],
        library: Sequence[CharacterFile],
    ) -> None:
        self._document, self._width, self._ruleset = document, width, ruleset
        self._pictures, self._foes = pictures, Foes(ruleset, library)
        self._boxed: set[int] = set()
        self._images: dict[str, ImageReader | None] = {}

    def heading(self, words: str, anchor: str = "") -> Iterator[Strip]:
        yield Strip(7)
        for at, strip in enumerate(lines_of(words or " ", HEADING, self._width, keep=True)):
            yield strip if at else replace(strip, anchor=anchor)
        yield Strip(1, keep=True)
        yield rule(self._width, ACCENT, 0.7)
        yield Strip(GAP, keep=True)

    def section(self, section: Section, heading: str) -> Iterator[Strip]:
        passage, width = section.passage, self._width
        gloss = partial(self._gloss, passage)
        # A room has its foes' numbers beside it. Other sections do not repeat them.
        shown: set[int] = set() if isinstance(section, Place) else self._boxed
        yield from self.heading(heading, section.key)
        for block in passage.blocks:
            match block:
                case Prose():
                    yield from prose(block.markup, BODY, width, gloss)
                case ReadAloud():
                    words = list(prose(block.markup, _ALOUD, width - 2 * PADDING, gloss))
                    yield from boxed(words, width, WASH, "#b8862d")
                case Picture():
                    yield from self._picture(block)
                case Stats():
                    yield from self._foe(FoeGroup(block.block.name, "1", block.block), shown)
                case Table():
                    yield from self._table(block, heading)
        for button in passage.all_buttons():  # those whose numbers stand elsewhere
            for group in button.groups if isinstance(button, FoesButton) else ():
                yield from self._foe(group, shown)

    def _foe(self, group: FoeGroup, shown: set[int]) -> Iterator[Strip]:
        if (file := self._foes.file_of(group)) and id(file) not in shown:
            shown.add(id(file))
            self._boxed.add(id(file))
            yield from foe_box(file, self._width)

    def _gloss(self, passage: Passage, number: int) -> str:
        """What a button comes to in this game, where that is not what the text says."""
        ruleset, button = self._ruleset, passage.buttons[number]
        words = []
        if isinstance(button, CheckButton):
            words.append(convert_check(ruleset, button.check))
        if isinstance(button, CheckButton | RollButton) and button.harm:
            words.append(convert_harm(ruleset, button.harm))
        said = [step.words for step in words if step]
        if isinstance(button, LootButton) and button.coins:
            coins = replace(button, items=())
            if all(amount.isdecimal() for _coin, amount in coins.coins):
                loot = convert_treasure(ruleset, coins.treasure(int))
                said += [loot.words] if loot else []
        return "; ".join(one for one in said if one.casefold() not in button.text.casefold())

    def _table(self, table: Table, heading: str) -> Iterator[Strip]:
        columns = table.columns if len(table.columns) > 1 else ()
        rows: list[list[Text]] = []
        for span, passage in table.rows:
            markup = "".join(one.markup for one in passage.blocks if isinstance(one, Prose))
            cells = markup.split(" · ")
            if len(cells) != len(columns):
                cells = [markup]
            gloss = partial(self._gloss, passage)
            rows.append([[Span(span, bold=True)], *(inline(cell, gloss) for cell in cells)])
        name = _("Result") if table.name.casefold() in heading.casefold() else table.name
        if any(len(row) == 2 for row in rows) and columns:
            columns = ()
            rows = [
                [row[0], [one for cell in row[1:] for one in (" · ", *cell)][1:]] for row in rows
            ]
        yield from grid([table.dice, *(columns or [name])], rows, self._width)

    def _picture(self, picture: Picture) -> Iterator[Strip]:
        if not (image := self._image(picture.name)):
            return
        across, down = image.getSize()
        scale = min(self._width / across, _TALLEST_PICTURE / down, 1)
        width, height = across * scale, down * scale

        def draw(document: Document, x: float, top: float) -> None:
            document.canvas.drawImage(
                image, x + (self._width - width) / 2, top - height, width, height
            )

        yield Strip(height + 2, draw, keep=bool(picture.caption))
        yield from lines_of(picture.caption, _CAPTION, self._width)
        yield Strip(GAP + 1)

    def _image(self, address: str) -> ImageReader | None:
        if address not in self._images:
            self._images[address] = None
            try:
                if (content := picture_for(address, self._pictures)) is None:
                    raise Malformed(_("It is not among the adventure’s pictures."))
                self._images[address] = _on_white(uploads.re_encoded(content, _PICTURE_PIXELS))
            except Malformed as problem:
                warning = _("The picture “%(name)s” was left out. %(why)s")
                self._document.warn(warning % {"name": address[:100], "why": problem})
        return self._images[address]


def _on_white(content: bytes) -> ImageReader:
    with Image.open(io.BytesIO(content)) as opened:
        picture = opened.convert("RGBA")
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    paper.save(jpeg := io.BytesIO(), "JPEG", quality=88)
    jpeg.seek(0)
    return ImageReader(jpeg)
