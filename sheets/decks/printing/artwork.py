"""What a card shows beyond an icon: its own picture or an emblem, and its frame."""

import io
from collections.abc import Iterable
from functools import lru_cache

from django.utils.translation import gettext as _
from PIL import Image
from reportlab.lib.utils import ImageReader

from rulesets.engine.cards import Card, Picture
from sheets.decks.printing import drawings, shapes
from sheets.decks.printing.palette import WHITE, Palette
from sheets.decks.printing.typesetting import Face, Measures
from sheets.pdf.document import Document
from sheets.pdf.wording import first_of

# The sizes of the drawings' own grids.
_EMBLEM, _SCENE, _MOTIF = 100, (200, 120), 10
_MOST_CROPPED = 0.82  # the share of a picture's side that always shows
_PALER = 0.45  # a picture, when ink is saved
_NAMED_IN_WARNING = 8


def art_warnings(cards: Iterable[Card]) -> list[str]:
    asked: set[tuple[drawings.Shelf, str]] = set()
    for card in cards:
        if card.emblem or card.frame:
            asked |= {("emblems", card.emblem), ("scenes", card.frame)}
    unknown = {f"“{name}”" for shelf, name in asked if name and not drawings.find(shelf, name)}
    if not unknown:
        return []
    warning = _("There is no such drawing or frame, so it was left out: %(names)s.")
    return [warning % {"names": first_of(sorted(unknown), _NAMED_IN_WARNING)}]


@lru_cache(maxsize=48)
def _trim(name: str, card: Measures, outlines: bool) -> str:
    """A motif, repeated all round the border."""
    side = card.border * 0.86
    inset = card.border * 0.54 - side / 2
    width, height = (length - 2 * inset - side for length in (card.width, card.height))
    across, down = (round(length / side / 1.25) for length in (width, height))
    spots = [(width * at / across, y) for at in range(across + 1) for y in (0, height)]
    spots += [(x, height * at / down) for at in range(1, down) for x in (0, width)]
    motif = drawings.operators("trims", name, outlines)
    return " ".join(
        f"q {drawings.placing(inset + x, inset + side + y, side / _MOTIF)} {motif} Q"
        for x, y in spots
    )


class Artwork:
    """Draws in one document, which gets each picture once, however many cards show it."""

    def __init__(self, document: Document, pictures: Iterable[Picture], card: Measures) -> None:
        self._document, self._card, self._pictures = document, card, dict(pictures)
        self._add = document.canvas.addLiteral
        self._forms: dict[str, tuple[str, float]] = {}

    def draw_frame(self, face: Face) -> bool:
        """The border and the landscape. False if the card has no frame."""
        if not (name := drawings.find("scenes", face.card.frame)):
            return False
        ink = None if face.colors.frame else face.colors.accent
        self._document.draw_reused(_trim(name, self._card, bool(ink)), drawings.pen(ink))
        if face.picture and face.colors.frame:
            card = self._card
            width, top = card.width - 2 * card.border, card.height - card.border - face.header
            top, bottom = top + card.unit, face.panel_top - 2 * card.unit
            scale = max(width / _SCENE[0], (top - bottom) / _SCENE[1])
            left = (card.width - _SCENE[0] * scale) / 2
            # A low window loses more of the sky than of the ground.
            rise = (_SCENE[1] * scale - (top - bottom)) * 0.6
            window = shapes.rect(card.border, bottom, width, top - bottom)
            setting = (
                f"{window} W n {drawings.placing(left, top + rise, scale)} {drawings.pen(None)}"
            )
            self._document.draw_reused(drawings.operators("scenes", name, False), setting)
            self._add(shapes.paint(window, stroke=face.colors.trim, width=0.7))
        return True

    def draw_subject(self, face: Face, badge: tuple[float, float]) -> bool:
        """In the window, or at `badge` if the text leaves none. False if there is only an icon."""
        card, colors = self._card, face.colors
        if face.picture:
            top = card.height - card.border - face.header + 0.6 * card.unit
            height = top - face.panel_top - (1.2 * card.unit if face.group else 0)
            x, y, width = card.width / 2, top - height / 2, card.width - 2 * card.border
        else:
            (x, y), width, height = badge, card.badge, card.badge
        if face.card.picture in self._pictures:
            margin = 1.6 * card.unit
            self._draw_picture(face.card.picture, x, y, width - margin, height - margin, colors)
        elif name := drawings.find("emblems", face.card.emblem):
            side, ink = min(width, height), None if colors.frame else colors.accent
            place = drawings.placing(x - side / 2, y + side / 2, side / _EMBLEM)
            emblem = drawings.operators("emblems", name, bool(ink))
            self._document.draw_reused(emblem, f"{place} {drawings.pen(ink)}")
        else:
            return False
        return True

    def _draw_picture(
        self, name: str, x: float, y: float, width: float, height: float, colors: Palette
    ) -> None:
        """It fills its place if that crops little. Otherwise the place narrows to suit it."""
        if name not in self._forms:
            self._forms[name] = self._embed(name, pale=not colors.frame)
        form, ratio = self._forms[name]
        width = min(width, height * ratio / _MOST_CROPPED)
        height = min(height, width / ratio / _MOST_CROPPED)
        across = max(width, height * ratio)
        down, corner = across / ratio, min(1.4 * self._card.unit, width / 2, height / 2)
        place = shapes.rounded(x - width / 2, y - height / 2, width, height, corner)
        bottom = y + height / 2 - down + (down - height) * 0.3  # heads are near the top
        self._add(f"q {place} W n {across:.2f} 0 0 {down:.2f} {x - across / 2:.2f} {bottom:.2f} cm")
        self._document.canvas.doForm(form)
        self._add(f"Q {shapes.paint(place, stroke=colors.trim, width=0.9)}")

    def _embed(self, name: str, pale: bool) -> tuple[str, float]:
        with Image.open(io.BytesIO(self._pictures[name])) as opened:
            picture = opened.convert("RGBA")
        paper = Image.new("RGBA", picture.size, WHITE)
        flat = Image.blend(Image.alpha_composite(paper, picture), paper, _PALER * pale)
        flat.convert("RGB").save(jpeg := io.BytesIO(), "JPEG", quality=88)
        form, canvas = f"picture-{len(self._forms)}", self._document.canvas
        canvas.beginForm(form, 0, 0, 1, 1)
        canvas.drawImage(ImageReader(jpeg), 0, 0, 1, 1)
        canvas.endForm()
        return form, picture.width / picture.height
