"""Blocks measured at a width, and how a page's height is shared among them.

Drawing a box returns the blocks that did not fit in it, which go on a further page.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rulesets.engine.layout import Block

SLACK = 0.01
# Less room than this is not worth starting a block in.
WORTH_STARTING = 90


@dataclass(frozen=True)
class Box:
    block: Block | None
    floor: float
    """The height in which it can show anything at all."""
    least: float
    """The height that the page's design reserves for it."""
    wanted: float
    """The height that shows all of it."""
    grows: bool
    draw: Callable[[float, float, float], list[Block]]
    """Takes its left, its top and its height."""


def stacked(boxes: Sequence[Box], gap: float, in_order: bool = False) -> Box:
    """With `in_order`, a box is shown whole before the next begins, as on a run-on page."""
    gaps = gap * max(len(boxes) - 1, 0)
    least = sum(box.least for box in boxes) + gaps
    wanted = sum(box.wanted for box in boxes) + gaps

    def draw(x: float, top: float, height: float) -> list[Block]:
        if height + SLACK >= (wanted if in_order else least):
            heights = _shared(boxes, height - gaps)
        else:
            heights = _first_come(boxes, height, gap)
        left_over: list[Block] = []
        for box, share in zip(boxes, heights, strict=False):
            left_over += box.draw(x, top, share)
            top -= share + gap
        return left_over + [box.block for box in boxes[len(heights) :] if box.block]

    floor = boxes[0].floor if boxes else 0
    return Box(None, floor, least, wanted, any(box.grows for box in boxes), draw)


def _shared(boxes: Sequence[Box], height: float) -> list[float]:
    """Each gets its least, then an even share towards what it wants; growers take the rest."""
    heights = [box.least for box in boxes]
    spare = max(height - sum(heights), 0)
    hungriest_last = sorted(range(len(boxes)), key=lambda i: boxes[i].wanted - boxes[i].least)
    for served, index in enumerate(hungriest_last):
        extra = min(boxes[index].wanted - boxes[index].least, spare / (len(boxes) - served))
        heights[index] += extra
        spare -= extra
    takers = [index for index, box in enumerate(boxes) if box.grows] or range(len(boxes))
    total = sum(heights[index] for index in takers) or 1
    for index in takers:
        heights[index] += spare * heights[index] / total
    return heights


def _first_come(boxes: Sequence[Box], height: float, gap: float) -> list[float]:
    heights: list[float] = []
    for box in boxes:
        if heights and height < min(box.wanted, max(box.floor, WORTH_STARTING)):
            break
        heights.append(min(box.wanted, height))
        height -= box.wanted + gap
    return heights


def side_by_side(block: Block, boxes: Sequence[Box], widths: Sequence[float], gap: float) -> Box:
    def draw(x: float, top: float, height: float) -> list[Block]:
        left_over: list[Block] = []
        for box, width in zip(boxes, widths, strict=True):
            left_over += box.draw(x, top, height)
            x += width + gap
        return left_over

    return Box(
        block,
        max((box.floor for box in boxes), default=0),
        max((box.least for box in boxes), default=0),
        max((box.wanted for box in boxes), default=0),
        any(box.grows for box in boxes),
        draw,
    )


def shares(width: float, weights: Sequence[float], gap: float = 0) -> list[float]:
    room = width - gap * (len(weights) - 1)
    return [room * weight / sum(weights) for weight in weights]
