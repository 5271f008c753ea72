"""First every block's numbers are found, then each one's name above and its abilities below."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulesets.engine.foreign import Source, Special, StatBlock
from rulesets.engine.stat_blocks import abilities, cairn, fifth, old_school
from rulesets.engine.stat_blocks.names import Title, title_of
from rulesets.engine.stat_blocks.page import Page

_OPENING = re.compile(
    r"(?<![\w/])(?:(?P<armor>(?i:armou?r\s{1,3}class)\b|(?i:A?AC)(?=[\s:.]{0,12}-?[0-9]))"
    r"|(?P<dice>(?:HD|(?i:hit dice))(?=[\s:]{1,12}[0-9½]))"
    r"|(?i:[0-9]{1,3} {0,5}HP\b|HP[: ]{1,6}[0-9]))"
)


def find_stat_blocks(text: str) -> list[StatBlock]:
    page = Page(text)
    found = list(_numbers(page))
    floors = [0, *(one.end for one in found)]
    titles = [title_of(page, one.start, floor) for one, floor in zip(found, floors, strict=False)]
    limits = [*(one.top for one in titles[1:]), len(text)]
    blocks: list[StatBlock] = []
    shared: dict[str, str] = {}
    for numbers, title, limit in zip(found, titles, limits, strict=False):
        if numbers.source == "bx":
            shared |= abilities.definitions(page.lines_before(title.top, _end_of(blocks)))
        block = _whole(page, numbers, title, max(limit, numbers.end))
        start = max(title.start, _end_of(blocks))
        words = text[start : block.end].rstrip()
        unnamed = ["It has no name of its own. Give it one."] if title.guessed else []
        blocks.append(
            replace(
                block,
                name=title.name,
                number=title.number,
                specials=[_spelled_out(one, shared) for one in block.specials],
                text=words,
                start=start,
                end=start + len(words),
                warnings=[*unnamed, *block.warnings],
            )
        )
    return blocks


def source_of(blocks: Sequence[StatBlock]) -> Source | None:
    """The game that most of these are from."""
    return Counter(one.source for one in blocks).most_common(1)[0][0] if blocks else None


def _end_of(blocks: Sequence[StatBlock]) -> int:
    return blocks[-1].end if blocks else 0


def _numbers(page: Page) -> Iterator[StatBlock]:
    position = 0
    while opening := _OPENING.search(page.flat, position):
        start = opening.start()
        if opening["armor"]:
            block = old_school.read(page, start) or fifth.read(page, start)
        else:
            block = (old_school if opening["dice"] else cairn).read(page, start)
        position = max(opening.end(), block.end if block else 0)
        if block:
            yield block


def _whole(page: Page, block: StatBlock, title: Title, limit: int) -> StatBlock:
    if block.source == "5e":
        block = fifth.finish(page, block, limit, inline=title.inline)
    else:
        listed, end = abilities.listed_below(page, block.end, limit, inline=title.inline)
        block = replace(block, specials=[*block.specials, *listed], end=end)
    if block.source == "cairn" and not block.attacks:
        told = ". ".join(one.text for one in block.specials)
        block = replace(block, attacks=cairn.attacks_in(told, bracketed=True))
    if title.inline or title.guessed:
        return block
    prose = title.description or abilities.prose_below(page, block.end, limit)
    in_prose = (
        [] if block.specials or block.source in ("5e", "cairn") else abilities.rules_in(prose)
    )
    return replace(block, description=prose, specials=[*block.specials, *in_prose])


def _spelled_out(special: Special, shared: dict[str, str]) -> Special:
    if abilities.points_away(special):
        return Special(special.name, shared.get(special.name.casefold(), special.text))
    return special
