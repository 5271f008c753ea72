"""The list of abilities under a block's numbers, and the rules that hide in its description."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rulesets.engine.foreign import Special
from rulesets.engine.stat_blocks.names import is_name
from rulesets.engine.stat_blocks.page import Line, Page
from rulesets.engine.stat_blocks.pieces import MOST_SPECIALS

_LABELLED = re.compile(r"([A-Z][^:.!?]{1,40}): ?(.+)")
_BOLD_LEAD = re.compile(
    r"[\s>+•▶►-]{0,12}(?:\* )?[*_]{2,3}([^*_\n]{2,40}?)[.:]?[*_]{2,3}[.:]?\s(.+)"
)
_OF_THE_PLACE = re.compile(
    r"(?:treasure|loot|exits?|traps?|doors?|secrets?|chests?|north|south|east|west|search\w*)\b",
    re.I,
)
_RULES = re.compile(
    r"\bsav(?:e|es|ing)\b|immune|immunit|regenerat|paraly[sz]|petrif|poison|\bdrain|surprise"
    r"|(?:hit|harmed|damaged) (?:only )?by|\bhug\b|swallow|breath|invisib|teleport"
    r"|points of damage|penalty|\bcast\b",
    re.I,
)
LONGEST_DESCRIPTION = 6000


class Listed(NamedTuple):
    specials: list[Special]
    end: int


def labelled(line: Line) -> Special | None:
    if found := _LABELLED.fullmatch(line.words):
        return Special(found[1].strip(), found[2]) if len(found[1].split()) <= 5 else None
    found = _BOLD_LEAD.match(line.raw)
    if found and re.search(r"[.:][*_]|[*_][.:]", line.raw[: found.start(2)]):
        return Special(found[1].strip(), line.words[len(found[1]) :].lstrip(".: "))
    return None


def is_of_the_place(line: Line) -> bool:
    """Such as "Treasure: 30 gp", right under a monster."""
    return bool(
        re.match(r"(?:treasure|loot|exits?|traps?|secrets?|read.aloud|[gd]m):", line.flat, re.I)
    )


def listed_below(page: Page, end: int, limit: int, *, inline: bool) -> Listed:
    """Under a name of its own, any list is the monster's. In a place, only labelled items are."""
    own, specials = page.line_at(end), list[Special]()
    if page.flat[end : min(own.end, end + 200)].strip(" .)"):
        return Listed([], end)
    gap = False
    for line in page.lines_after(end, limit):
        if line.is_empty:
            gap = True
            continue
        beside = own.is_bullet and line.indent <= own.indent
        if line.is_heading or line.is_keyed or beside or len(specials) == MOST_SPECIALS:
            break
        special = labelled(line)
        if _OF_THE_PLACE.match(line.flat) and (special or line.is_bullet):
            break
        if special and not (inline and gap and not line.is_bullet):
            specials.append(special)
        elif line.is_bullet and not inline:
            specials.append(Special("", line.words))
        elif specials and not gap and not line.is_bullet and _runs_on(specials[-1].text, line):
            specials[-1] = Special(specials[-1].name, joined(specials[-1].text, line.words))
        else:
            break
        end, gap = line.end, False
    return Listed(specials, end)


def _runs_on(so_far: str, line: Line) -> bool:
    return len(so_far) < 2000 and not (so_far.endswith(".") and is_name(line))


def joined(first: str, second: str) -> str:
    """Two lines of a PDF, whose last word may be broken."""
    if re.search(r"[a-z]-$", first[-2:]) and second[:1].islower():
        return first[:-1] + second
    return f"{first} {second}".strip()


def prose_below(page: Page, end: int, limit: int) -> str:
    prose = ""
    for line in page.lines_after(end, min(limit, end + LONGEST_DESCRIPTION)):
        if line.is_heading or line.is_keyed or line.flat == "@@" or is_of_the_place(line):
            break
        if not line.is_empty:
            prose = joined(prose, line.words)
    return prose


def rules_in(prose: str) -> list[Special]:
    sentences = re.split(r"(?<!\bvs\.)(?<=[.!?]) (?=[A-Z])", prose)
    said = " ".join(one for one in sentences if _RULES.search(one))
    return [Special("Special", said)] if said else []


def definitions(lines: Iterable[Line]) -> dict[str, str]:
    """Abilities that a family of monsters shares, which each of them only points at."""
    found = (labelled(line) for line in lines if line.is_bullet)
    return {one.name.casefold(): one.text for one in found if one and not points_away(one)}


def points_away(special: Special) -> bool:
    return bool(re.fullmatch(r"see (?:main entry|above)\.?", special.text, re.I))
