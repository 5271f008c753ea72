"""What has been uncovered, as words in the game's document, so that undo takes it back.

Each word is a map's tag, a colon, and then a space's id, a secret door's id, or one of these:

    +radius,x,y,x,y…  a stroke of the brush that uncovers
    -radius,x,y,x,y…  one that covers
    /id               a space that was covered again, together with the strokes on it

A place's key is followed by "@" and the stamp of its outline, so that only the outline which the GM
uncovered is ever shown.

The words' order matters on a picture, where a later word has its way over an earlier.
"""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from rulesets.engine.exploration import Exploration, Progress
from sheets.cartography.plan import Plan
from sheets.maps.state import Listed

UNCOVERED, ON_SHOW = "uncovered", "map"
BRUSHED, WIPED, CLEARED = "+", "-", "/"


def known(progress: Progress, listed: Listed) -> tuple[str, ...]:
    return words_for(progress.marks.get(UNCOVERED, ""), listed)


def words_for(marks: str, listed: Listed) -> tuple[str, ...]:
    start = f"{listed.tag}:"
    own = [word[len(start) :].partition("@") for word in marks.split() if word.startswith(start)]
    stamps = listed.plan.stamps if own else {}
    return tuple(word for word, _at, stamp in own if word and stamps.get(word, "") == stamp)


def rewrite(progress: Progress, listed: Listed, words: Sequence[str]) -> None:
    if tuple(words) != known(progress, listed):
        start = f"{listed.tag}:"
        others = [word for word in progress.marked(UNCOVERED) if not word.startswith(start)]
        stamps = listed.plan.stamps
        own = [start + word + (f"@{stamps[word]}" if word in stamps else "") for word in words]
        progress.marks[UNCOVERED] = " ".join([*others, *own])


def with_uncovered(words: Sequence[str], spaces: Sequence[str]) -> list[str]:
    kept = list(words)
    for space in spaces:
        if space not in kept:
            kept.append(space)
        elif any(word.startswith((WIPED, CLEARED)) for word in kept[kept.index(space) :]):
            kept.remove(space)
            kept.append(space)
    return kept


def with_covered(words: Sequence[str], space: str) -> list[str]:
    kept = [word for word in words if word not in (space, CLEARED + space)]
    return [*kept, CLEARED + space] if any(word[0] == BRUSHED for word in kept) else kept


def stroke(points: Sequence[tuple[float, float]], radius: float, *, uncovers: bool) -> str:
    line = shapely.LineString([points[0], *points]).simplify(radius / 8)
    numbers = [radius, *(one for point in line.coords or points[:1] for one in point)]
    return (BRUSHED if uncovers else WIPED) + ",".join(str(round(one)) for one in numbers)


def pieces(plan: Plan, words: Sequence[str]) -> list[BaseGeometry]:
    """The parts of a picture that are uncovered."""
    frame = shapely.box(0, 0, *plan.level.pixels or (0, 0))
    wiped: BaseGeometry = shapely.Polygon()
    cleared, found = wiped, []
    for word in reversed(words):
        if word[0] == WIPED:
            wiped = wiped.union(_swept(word))
        elif word[0] == CLEARED:
            cleared = cleared.union(plan.spaces.get(word[1:], cleared))
        elif word[0] == BRUSHED:
            found.append(_less(_less(_swept(word).intersection(frame), wiped), cleared))
        elif word in plan.spaces:
            found.append(_less(plan.spaces[word], wiped))
    return [one for one in reversed(found) if one.area >= 1]


def _less(shape: BaseGeometry, other: BaseGeometry) -> BaseGeometry:
    """One that is not touched stays the very same, and so keeps its address."""
    return shape.difference(other) if shape.intersects(other) else shape


def _swept(word: str) -> BaseGeometry:
    try:
        radius, *numbers = (min(max(int(one), -100_000), 100_000) for one in word[1:].split(","))
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        return shapely.LineString([points[0], *points]).buffer(radius, quad_segs=6)
    except (ValueError, IndexError):  # a table file can hold any word
        return shapely.Polygon()


def on_show(exploration: Exploration) -> Progress | None:
    """Of the one adventure whose maps the players have."""
    return next((one for one in exploration.progress if one.marks.get(ON_SHOW)), None)


def show(exploration: Exploration, listed: Listed | None) -> None:
    for progress in exploration.progress:
        if listed is None or progress.source != listed.adventure:
            progress.marks.pop(ON_SHOW, None)
    if listed:
        exploration.marking(listed.adventure).marks[ON_SHOW] = listed.tag
