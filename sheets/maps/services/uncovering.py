"""Uncovering and covering. Each is one entry of the log, which undo takes back."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _
from pydantic import Field

from rulesets.engine import EVERYONE, GM_ONLY, Event, Model, Refusal, Unknown
from rulesets.engine.play import AnyPlay
from sheets.adventures.reader.keys import comparable, labels_within
from sheets.adventures.running.acting import Doing, do
from sheets.cartography.level import Point
from sheets.cartography.plan import Plan, is_place
from sheets.cartography.walking import approach
from sheets.core.state import TableState
from sheets.maps import marks, state

MAX_STROKES = 300  # on one map
MAX_MARKS = 200_000  # characters, for one adventure


class OnAMap(Model):
    id: str = Field(description="The map's.")


class Uncovering(OnAMap):
    what: str = Field(description="A place's key, a corridor's or secret door's id, or \"*\".")
    uncovered: bool = True


class Brushing(OnAMap):
    points: list[Point] = Field(min_length=1, max_length=2_000)
    radius: float = Field(ge=1, le=5_000, description="In the picture's pixels.")
    uncovered: bool = True


class Showing(OnAMap):
    shown: bool = True


def spaces_for(plan: Plan, key: str) -> list[str]:
    """A place such as "16-17. Hall" may be several on the map."""
    if key in plan.spaces:
        return [key]
    labels = {comparable(label) for label in labels_within(key)}
    return [space for space in plan.spaces if comparable(space) in labels]


def on_enter(table: TableState, play: AnyPlay, adventure_id: str, key: str) -> None:
    exploration, before = play.game.exploration, table.snapshot.game.exploration.here
    progress = exploration.marking(adventure_id)
    if marks.on_show(exploration) not in (None, progress):
        marks.show(exploration, None)
    for listed in reversed(state.maps_of(table, adventure_id)):
        if spaces := spaces_for(listed.plan, key):
            words, start = marks.known(progress, listed), before.key if before else ""
            drawn = not listed.plan.level.pixels
            walked = approach(listed.plan, spaces[0], start, set(words)) if drawn else []
            marks.rewrite(progress, listed, marks.with_uncovered(words, [*spaces, *walked]))
            marks.show(exploration, listed)


def uncover(table_id: str, seat_id: str, asked: Uncovering, *, key: str = "") -> list[Event]:
    what = asked.what

    def change(plan: Plan, words: Sequence[str]) -> Sequence[str]:
        if what == "*":
            return marks.with_uncovered(words, _all_of(plan)) if asked.uncovered else []
        secret = what in plan.doorways and plan.doorways[what].door.secret
        if not (spaces := [what] if secret else spaces_for(plan, what)):
            raise Unknown(_("There is no such place on this map."))
        if asked.uncovered:
            return marks.with_uncovered(words, spaces)
        for space in spaces:
            words = marks.with_covered(words, space)
        return words

    thing = {"*": "the whole map", "!": "a secret door", "~": "part of the map"}.get(what[:1])
    thing = f"{what} on the map" if what and what != "*" and is_place(what) else thing
    return _change(table_id, seat_id, asked.id, key, change, str(thing), show=asked.uncovered)


def _all_of(plan: Plan) -> list[str]:
    """But for its secret doors."""
    if size := plan.level.pixels:
        return [marks.stroke([(size[0] / 2, size[1] / 2)], max(size), uncovers=True), *plan.spaces]
    return list(plan.spaces)


def brush(table_id: str, seat_id: str, asked: Brushing, *, key: str = "") -> list[Event]:
    def change(plan: Plan, words: Sequence[str]) -> Sequence[str]:
        if not plan.level.pixels:
            raise Refusal(_("The brush is for pictures. Tap a room or a corridor instead."))
        stroke = marks.stroke(asked.points, asked.radius, uncovers=asked.uncovered)
        strokes = sum(word[0] in (marks.BRUSHED, marks.WIPED) for word in words)
        if strokes >= MAX_STROKES:
            reason = _("A map takes %(limit)s strokes. Outline its places, or cover all of it.")
            raise Refusal(reason % {"limit": MAX_STROKES})
        return [*(word for word in words if word != stroke), stroke]

    thing = "part of the map by brush"
    return _change(table_id, seat_id, asked.id, key, change, thing, show=asked.uncovered)


def show(table_id: str, seat_id: str, asked: Showing, *, key: str = "") -> list[Event]:
    def deed(doing: Doing) -> list[Event]:
        listed = state.find(doing.sitting, asked.id)

        def rule(play: AnyPlay) -> None:
            marks.show(play.game.exploration, listed if asked.shown else None)
            does = "shows the map" if asked.shown else "puts the map away"
            play.say("map", f"The GM {does}.", tone="quiet", to=EVERYONE)

        return doing.run(rule, only_if_changed=True)

    return do(table_id, seat_id, "show-map", key, deed)


def _change(
    table_id: str,
    seat_id: str,
    map_id: str,
    key: str,
    change: Callable[[Plan, Sequence[str]], Sequence[str]],
    thing: str,
    *,
    show: bool,
) -> list[Event]:
    def deed(doing: Doing) -> list[Event]:
        listed = state.find(doing.sitting, map_id)

        def rule(play: AnyPlay) -> None:
            progress = doing.progress(play, listed.adventure)
            before = len(progress.marks.get(marks.UNCOVERED, ""))
            marks.rewrite(progress, listed, change(listed.plan, marks.known(progress, listed)))
            if len(progress.marks.get(marks.UNCOVERED, "")) > max(before, MAX_MARKS):
                raise Refusal(_("These maps hold too many strokes. Cover all of one first."))
            if show:
                marks.show(play.game.exploration, listed)
            play.say(
                "map", f"{'Uncovered' if show else 'Covered'} {thing}.", tone="quiet", to=GM_ONLY
            )

        return doing.run(rule, only_if_changed=True)

    return do(table_id, seat_id, "uncover-map", key, deed)
