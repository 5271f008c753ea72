"""Makes Markdown of a text that has no headings for its places, as one copied from a PDF."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Container, Sequence
from itertools import accumulate

from rulesets.engine.stat_blocks import find_stat_blocks
from sheets.adventures.reader.headings import CHAPTER, NO_SCENE, body_start, headings_of
from sheets.adventures.reader.lead_ins import LeadIn, is_title, lead_ins
from sheets.adventures.reader.limits import check_places
from sheets.adventures.reader.outline import keyed
from sheets.adventures.reader.stretches import ALOUD_LABEL
from sheets.adventures.reader.table_finding import is_table_title
from sheets.adventures.reader.wraps import (
    LABEL,
    LIST_MARK,
    SENTENCE_END,
    runs_on,
    seam,
    surely_runs_on,
)

_PAGE_NUMBER = re.compile(
    r"(?:[-–—] ?)?(?:page |p\. ?)?(\d{1,3})(?: ?[-–—]| (?:of|/) \d{1,3})?", re.I
)
_BULLET = re.compile(r"^(\s{0,8})[•●▪■◦►▶‣] ?")
_OF_A_STAT_BLOCK = re.compile(
    r"\b(?:AC|HP|HD|STR|DEX|Armou?r Class|Hit (?:Points|Dice)|Challenge|Speed|Languages|Senses)\b"
    r"|^(?:Tiny|Small|Medium|Large|Huge|Gargantuan) \w+.*,|^(?i:(?:bonus |re)?actions|traits)$"
)
_PART_OF_A_BLOCK = re.compile(
    r"(?:Saving Throws|Skills|Senses|Languages|Challenge|CR|Gear|Proficiency|Initiative"
    r"|(?:Damage |Condition )?(?:Immunities|Resistances|Vulnerabilities))\b"
    r"|(?i:(?:\w+ )?(?:re)?actions|traits)$"
    r"|[A-Z][\w’'/-]*(?: (?:[A-Z][\w’'/-]*|of|the|and)){0,4}(?: \([^()]{1,60}\))?\. "
)
_ROW = re.compile(r"\d{1,3}(?:[-–]\d{1,3})? ")
_WIDEST_PAGE = 130


def as_markdown(text: str) -> str:
    """A text that has its headings, or gives no sign of any, comes back as it is."""
    front, headings = text[: body_start(text)], headings_of(text)
    if keyed(headings) or any(one.marked or one.unmarked for one in headings):
        return text
    lines = text[len(front) :].split("\n")
    if len(headings) > 1:
        found = lead_ins(lines, in_markdown=True)
        return front + _with_headings(lines, found) if found else text
    lines = _without_page_furniture([_BULLET.sub(r"\1- ", line.rstrip()) for line in lines])
    places = {one.line: one for one in lead_ins(lines, in_markdown=False)}
    check_places(len(places))
    in_blocks = _within_stat_blocks(lines)
    titles = _titles(lines, places, in_blocks, wants_title=not headings)
    if not places and not any(level == 2 for level in titles.values()):
        return text
    return front + _reflowed(lines, places, titles, in_blocks)


def _within_stat_blocks(lines: Sequence[str]) -> set[int]:
    """Each block's lines but its first, which may be its name."""
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    return {
        at
        for block in find_stat_blocks("\n".join(lines))
        for at in range(bisect_right(starts, block.start), bisect_left(starts, block.end))
    }


def _with_headings(lines: list[str], found: Sequence[LeadIn]) -> str:
    places, level = {one.line: one for one in found}, 2
    for at, line in enumerate(lines):
        if one := places.get(at):
            gap = "\n" if at and lines[at - 1].strip() else ""
            lines[at] = f"{gap}{'#' * level} {one.heading}\n{one.rest}".rstrip()
        elif at < found[0].line and (marks := re.match("#{1,5} ", line)):
            level = min(len(marks[0]), 3)
    return "\n".join(lines)


def _without_page_furniture(lines: list[str]) -> list[str]:
    """Page numbers, and the lines that are repeated beside them."""
    filled = [at for at, line in enumerate(lines) if line]
    pages = {
        place: int(found[1])
        for place, at in enumerate(filled)
        if (found := _PAGE_NUMBER.fullmatch(lines[at].strip()))
    }
    # Numbers that come every other line are a table's, set above its results.
    pages = {
        place: number
        for place, number in pages.items()
        if pages.get(place + 2) != number + 1 and pages.get(place - 2) != number - 1
    }
    beside = {near for place in pages for near in (place - 1, place + 1) if 0 <= near < len(filled)}
    seen = Counter(lines[filled[place]] for place in beside)
    if filled:
        seen[lines[filled[0]]] += 1
    dropped = {filled[place] for place in pages}
    dropped |= {
        at
        for at in (filled[place] for place in beside if place)
        if seen[lines[at]] > 1 and len(lines[at]) < 80 and not SENTENCE_END.search(lines[at])
    }
    title = lines[filled[0]].strip().casefold() if filled else ""
    for at in filled[1:]:  # as in "12 | The Sunken Abbey"
        line = lines[at].casefold()
        if len(title) > 5 and line != title and line.strip("0123456789 |·•–—-") == title:
            dropped.add(at)
    kept: list[str] = []
    closing = False
    for at, line in enumerate(lines):
        if at in dropped:
            while kept and not kept[-1]:
                kept.pop()
            closing = True
        elif line or not closing:
            kept.append(line)
            closing = False
    return kept


def _titles(
    lines: Sequence[str], places: dict[int, LeadIn], in_blocks: Container[int], wants_title: bool
) -> dict[int, int]:
    """The lines that are headings, each with its level."""
    titles: dict[int, int] = {}
    first = next((at for at, line in enumerate(lines) if line), 0)
    first_place = min(places, default=len(lines))
    for at, line in enumerate(lines):
        words = line.strip().removeprefix("**").removesuffix("**")
        if not words or at in places or len(words) > 70 or not words[0].isalnum():
            continue
        above = lines[at - 1] if at else ""
        below = next((one for one in lines[at + 1 : at + 3] if one), "")
        if at == first and wants_title and not NO_SCENE.fullmatch(words.rstrip(":")):
            if not SENTENCE_END.search(words) and not runs_on(line, lines[at + 1] if below else ""):
                titles[at] = 1
            continue
        stands_clear = not above or at - 1 in titles or not runs_on(above, line, 10**6)
        if not stands_clear or not below or _OF_A_STAT_BLOCK.search(words) or words[0].isdigit():
            continue
        if at in in_blocks and _PART_OF_A_BLOCK.match(words):
            continue
        named = NO_SCENE.fullmatch(words.rstrip(":")) or CHAPTER.match(words)
        if words.endswith((".", ",", ";")) or (": " in words and not CHAPTER.match(words)):
            continue
        if (
            (named and (is_title(words) or len(words.split()) < 5))
            or (is_table_title(words) and is_title(words) and not words.endswith(":"))
            or (words.isupper() and is_title(words) and at + 1 + (not lines[at + 1]) in places)
        ):
            titles[at] = 2
        elif is_title(words) and not (words.endswith(":") or below[0].islower() or at in in_blocks):
            ended = not above or bool(SENTENCE_END.search(above[-9:])) or at - 1 in titles
            if _OF_A_STAT_BLOCK.search(below[:40]):
                titles[at] = 3
            elif ended and len(below) > len(words) + 5 and titles.get(at - 1) != 2:
                titles[at] = 3 if at > first_place else 2
    return titles


def _reflowed(
    lines: Sequence[str],
    places: dict[int, LeadIn],
    titles: dict[int, int],
    in_blocks: Container[int],
) -> str:
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 9 // 10]
    wrapped = width <= _WIDEST_PAGE and any(map(runs_on, lines, lines[1:]))
    full = int(width * 0.8) if wrapped else 10**6
    pieces: list[str] = []
    above, opening, aloud = "", "", False  # `opening` is the first line of the last paragraph
    for at, line in enumerate(lines):
        if at in places or at in titles:
            one = places.get(at)
            words = one.heading if one else line.strip().strip("*").rstrip(":")
            pieces += ["\n\n", f"{'#' * titles.get(at, 2)} {words}", "\n", one.rest if one else ""]
            above = line if one and one.rest else ""
            opening = one.rest if one else ""
            aloud = bool(ALOUD_LABEL.match(opening))
            continue
        if aloud:
            joins = surely_runs_on(above, line)
        elif ALOUD_LABEL.match(line) or (at in in_blocks and _PART_OF_A_BLOCK.match(line)):
            joins = False
        else:
            joins = bool(above and line) and _goes_on(above, line, full)
        if joins:
            cut, joint = seam(above, line)
            pieces[-1] = pieces[-1][: len(pieces[-1]) - cut]
            pieces += [joint, line.strip()]
        else:
            in_list = LIST_MARK.match(line) or _ROW.match(line) or line[:1] in ">| "
            ends = SENTENCE_END.search(above[-9:]) or above.startswith(">") or aloud
            pieces += ["\n\n" if ends and not in_list else "\n" * bool(above or not line), line]
            pieces += ["\n"] * (not line)
            if line:
                aloud = bool(ALOUD_LABEL.fullmatch(opening) or ALOUD_LABEL.match(line))
                opening = line
        above = line
    return re.sub(r"\n{3,}", "\n\n", "".join(pieces)).strip() + "\n"


def _goes_on(above: str, line: str, full: int) -> bool:
    if runs_on(above, line, full) and not (_OF_A_STAT_BLOCK.match(line) and "," not in above):
        return True
    if re.match(r"\d+\. ", line) and re.search(r"\b(?:to|room|area|and|in)$", above[-9:], re.I):
        return True  # "…leads to", and then "5. It is locked"
    if len(above) < full or above[0] in "#|>" or line[0] in '#|>!“"':
        return False
    if not SENTENCE_END.search(above[-9:]):  # "takes", and then "2d6 damage"; or "5. It is locked"
        in_rows = LIST_MARK.match(above) or _ROW.match(above)
        if LIST_MARK.match(line):
            return line[0].isdigit() and runs_on(above, "Word", 10**6)
        return line[0].isdigit() and not (in_rows and _ROW.match(line))
    return not (
        LABEL.match(line)
        or LIST_MARK.match(line)
        or _ROW.match(line)
        or above.endswith((":", "”", '"'))
        or _OF_A_STAT_BLOCK.search(line[:40])
    )
