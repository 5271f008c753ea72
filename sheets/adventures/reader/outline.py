"""Which headings open a place, which open some other section, and which belong to the one above."""

import itertools
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.engine.foreign import StatBlock
from sheets.adventures.reader.headings import (
    CHAPTER,
    NO_SCENE,
    WANDERING,
    Heading,
    body_start,
)
from sheets.adventures.reader.keys import comparable, slug
from sheets.adventures.reader.limits import check_places
from sheets.adventures.reader.model import Notice
from sheets.random_tables.reader.problems import gettext_noop

INTRODUCTION = "introduction"
_FRONT_TITLE = re.compile(r"^title: *[\"']?(.*?)[\"']?$", re.MULTILINE)
_NAMES_A_DIE = re.compile(r"\b\d?d\d{1,3}\b|\btable$", re.I)


@dataclass
class Part:
    key: str
    name: str
    start: int
    body: int
    end: int = 0
    label: str | None = None  # None if it is no place
    run: int = 1  # how often the numbering has started, as it may on each level


@dataclass
class Outline:
    title: str
    parts: list[Part]  # the introduction first
    headings: list[Heading]
    warnings: list[Notice]


def keyed(headings: Sequence[Heading]) -> list[Heading]:
    """Those whose numbers are a map's key, and not a count of foes or a book's chapters."""
    found = [(one, one.key) for one in headings if one.key]
    shapes = Counter((one.level, key.prefix) for one, key in found if key.sure)
    doubtful: dict[tuple[int, str], list[int]] = {}
    for one, key in found:
        if not key.sure:
            doubtful.setdefault((one.level, key.prefix), []).append(key.number)
    in_order = {
        shape
        for shape, numbers in doubtful.items()
        if len(numbers) > max(1, shapes[shape]) and _counts_up(numbers)
    }
    kept, last = [], 0
    for one, key in found:
        shape = (one.level, key.prefix)
        if key.sure or shape in in_order or (shapes[shape] and key.number == last + 1):
            kept.append((one, key))
            last = key.number
    if not kept:
        return []
    levels = Counter(one.level for one, _key in kept)
    level = max(levels, key=lambda level: (levels[level], -level))
    taken = {key.label for one, key in kept if one.level == level}
    chapters = any(one.level < level and key.label in taken for one, key in kept)
    return [
        one
        for one, key in kept
        if one.level == level or not (key.label in taken or (chapters and one.level < level))
    ]


def _counts_up(numbers: list[int]) -> bool:
    steps = sum(0 < b - a <= 2 for a, b in itertools.pairwise(numbers))
    return 2 * steps >= len(numbers) - 1 and (min(numbers) <= 1 or len(numbers) > 3)


def outline_of(text: str, headings: list[Heading], blocks: Sequence[StatBlock]) -> Outline:
    numbered = keyed(headings)
    top = _title_heading(text, headings, numbered)
    rest = headings[1:] if top else headings
    of_foes = _heading_stat_blocks(text, rest, blocks)
    chosen = set(numbered or _scenes([one for one in rest if one not in of_foes]))
    places = [one for one in rest if one.marked or (one in chosen and not one.unmarked)]
    check_places(len(places))
    front = _FRONT_TITLE.search(text, 0, body_start(text))
    title = top.words if top else front[1] if front else ""
    start = top.end if top else body_start(text)
    outline = Outline(title, [Part(INTRODUCTION, "", start, start)], headings, [])
    if places:
        _add_parts(outline, rest, places, of_foes)
    else:
        outline.parts.append(Part("1", title, start, start, label=""))
        sentence = gettext_noop(
            "No places were found, so the whole text is one scene. Put a heading such as"
            " “1. Gatehouse” on a line of its own above each place."
        )
        outline.warnings.append(Notice(sentence))
    for part, following in zip(outline.parts, [*outline.parts[1:], None], strict=True):
        part.end = following.start if following else len(text)
    return outline


def _title_heading(text: str, headings: list[Heading], numbered: list[Heading]) -> Heading | None:
    if not headings or (first := headings[0]) in numbered[:1] or first.marked:
        return None
    if text[body_start(text) : first.start].strip():
        return None
    peers = [one for one in headings[1:] if one.level <= first.level]
    named = NO_SCENE.fullmatch(first.words)
    return first if not named and (not peers or first.level == 1) else None


def _heading_stat_blocks(
    text: str, headings: Sequence[Heading], blocks: Sequence[StatBlock]
) -> set[Heading]:
    """Those that give their name to the monster below them, and those within its block."""
    starts = [one.start for one in headings]
    found: set[Heading] = set()
    for block in blocks:
        at = bisect_left(starts, block.start)
        found.update(headings[at : bisect_left(starts, block.end)])
        above = headings[at - 1] if at else None
        if above and block.name and slug(block.name) in slug(above.words):
            named_again = block.name in text[block.start : block.start + len(block.name) + 8]
            if not named_again or slug(block.name) == slug(above.words):
                found.add(above)
    return found


def _scenes(headings: list[Heading]) -> list[Heading]:
    """With no keys, the places are the highest level of which there are several."""
    likely = [
        one
        for one in headings
        if not NO_SCENE.fullmatch(one.words) and not _NAMES_A_DIE.search(one.words)
    ]
    levels = Counter(one.level for one in likely)
    several = sorted(level for level, count in levels.items() if count > 1) or sorted(levels)
    if several[1:] and all(CHAPTER.match(one.words) for one in likely if one.level == several[0]):
        del several[0]
    return [one for one in likely if one.level == several[0]]


def _add_parts(
    outline: Outline, headings: list[Heading], places: list[Heading], of_foes: set[Heading]
) -> None:
    is_place, level = set(places), 0
    keys = _Keys(outline.warnings)
    for heading in headings:
        if heading in is_place:
            outline.parts.append(keys.place(heading))
            level = heading.level
        elif heading.start > places[0].start:
            in_place = outline.parts[-1].label is not None
            apart = CHAPTER.match(heading.words) or NO_SCENE.fullmatch(heading.words)
            apart = apart or WANDERING.match(heading.words)
            between = in_place and heading.start < places[-1].start and not apart
            is_foe = heading in of_foes and heading.level >= level - 1
            if not (heading.level > level or is_foe or (heading.level == level and between)):
                key = keys.unused(slug(heading.words) or "section")
                outline.parts.append(Part(key, heading.words, heading.start, heading.end))
                outline.parts[-1].run, level = keys.run, heading.level


class _Keys:
    def __init__(self, warnings: list[Notice]) -> None:
        self.run = 1
        self._warnings = warnings
        self._used = Counter([comparable(INTRODUCTION)])
        self._in_run: set[str] = set()
        self._first = ""

    def unused(self, wanted: str) -> str:
        key = wanted
        while self._used[comparable(key)]:
            self._used[comparable(wanted)] += 1
            key = f"{wanted}_{self._used[comparable(wanted)]}"
        self._used[comparable(key)] += 1
        return key

    def place(self, heading: Heading) -> Part:
        if not (found := heading.key):
            key = self.unused(slug(heading.words) or "scene")
            return Part(key, heading.words, heading.start, heading.end, label="", run=self.run)
        self._first = self._first or found.label
        if found.label == self._first and len(self._in_run) > 1:
            self.run, self._in_run = self.run + 1, set()
            sentence = gettext_noop(
                "The numbers start again at “%(place)s”, so keys from there on start with %(run)s."
            )
            self._warnings.append(Notice(sentence, {"place": heading.words, "run": self.run}))
        key = self.unused(found.label if self.run == 1 else f"{self.run}.{found.label}")
        if found.label in self._in_run:
            sentence = gettext_noop("Two places have the key %(label)s. Exits lead to the first.")
            self._warnings.append(Notice(sentence, {"label": found.label}))
        self._in_run.add(found.label)
        return Part(key, found.name, heading.start, heading.end, label=found.label, run=self.run)
