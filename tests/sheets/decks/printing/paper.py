"""Reads cards back from a PDF, in millimetres from the top left of the page."""

import io
from typing import NamedTuple

import pdfplumber

MM = 72 / 25.4


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, shape):
        return cls(*(shape[side] / MM for side in ("x0", "top", "x1", "bottom")))

    @property
    def size(self):
        return self.right - self.left, self.bottom - self.top

    def holds(self, other, inset=0):
        return (
            self.left + inset <= other.left
            and self.top + inset <= other.top
            and other.right <= self.right - inset
            and other.bottom <= self.bottom - inset
        )


class PrintedCard(NamedTuple):
    box: Box  # the coloured ground, bleed included
    letters: list

    @property
    def text(self):
        return "".join(letter["text"] for letter in self.letters).replace(" ", "")

    @property
    def up(self):
        """Where the tops of its letters point, as (right, up) on the page."""
        return tuple(round(part) for part in self.letters[0]["matrix"][2:4])


def pages_of(printed):
    return pdfplumber.open(io.BytesIO(printed.pdf)).pages


def page_box(page):
    return Box(0, 0, page.width / MM, page.height / MM)


def cards_on(page):
    """In the order drawn. A card is known by its large, dark rectangle; one on it is scenery."""
    grounds = []
    for rect in page.rects:
        if rect["fill"] and sum(rect["non_stroking_color"]) < 2.4 and rect["height"] > 30 * MM:
            box = Box.of(rect)
            middle = [(box.left + box.right) / 2, (box.top + box.bottom) / 2]
            if not (grounds and grounds[-1].holds(Box(*middle * 2))):
                grounds.append(box)
    return [
        PrintedCard(box, [letter for letter in page.chars if box.holds(Box.of(letter))])
        for box in grounds
    ]


def all_cards(printed):
    return [card for page in pages_of(printed) for card in cards_on(page)]
