"""From a text to an adventure, or to one passage."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from rulesets.engine.foreign import StatBlock
from rulesets.engine.stat_blocks import find_stat_blocks, source_of
from sheets.adventures.reader.buttons import PlaceButton
from sheets.adventures.reader.checks import game_of_saves
from sheets.adventures.reader.context import Bestiary
from sheets.adventures.reader.finding import Context
from sheets.adventures.reader.headings import WANDERING, headings_of
from sheets.adventures.reader.keys import slug
from sheets.adventures.reader.limits import check_length, check_places, cleaned
from sheets.adventures.reader.model import Adventure, Exit, Known, Notice, Passage, Place, Section
from sheets.adventures.reader.outline import Outline, Part, keyed, outline_of
from sheets.adventures.reader.passages import PassageMaker
from sheets.adventures.reader.pasted import as_markdown
from sheets.adventures.reader.references import Places, Tables
from sheets.adventures.reader.table_finding import FoundTable, TableFinder
from sheets.random_tables.reader import MAX_ROWS, read_rows
from sheets.random_tables.reader.problems import Unreadable, gettext_noop

NOTHING_KNOWN = Known()
MOST_WARNINGS = 50


def read_adventure(text: str, known: Known = NOTHING_KNOWN, title: str = "") -> Adventure:
    """`title` is for a text that has none. Raises `Unreadable`."""
    text, outline, stats = outlined(text)
    finder = TableFinder(text, stats)
    found = list(finder.tables())
    tables = _with_ids(sorted([*found, *_tables_of_foes(outline, stats, found)], key=_start))
    context = _context(text, known, stats, tables)
    for part in outline.parts:
        if part.label is not None:
            context.places.add(part.key, part.label, part.name, part.run)
    stat_starts, table_starts = [one.start for one in stats], [_start(one) for _id, one in tables]
    sections = []
    for part in outline.parts:
        context.here, context.run = part.key, part.run
        maker = PassageMaker(text, context, part.key)
        passage = maker.passage(
            part.body,
            part.end,
            stats[_within(stat_starts, part)],
            tables[_within(table_starts, part)],
            in_place=part.label is not None,
        )
        sections.append(_section(part, passage, maker.outside))
    warnings = [*outline.warnings, *finder.warnings, *context.warnings]
    return Adventure(
        text=text,
        title=outline.title or title or gettext_noop("Untitled adventure"),
        has_title=bool(outline.title),
        introduction=sections[0],
        parts=tuple(sections[1:]),
        stat_blocks=tuple(stats),
        wandering_id=_wandering(tables),
        source=context.source,
        warnings=_at_most([*warnings, *_of_stat_blocks(stats)]),
    )


def outlined(text: str) -> tuple[str, Outline, list[StatBlock]]:
    """The text as Markdown, with its parts and its stat blocks."""
    check_length(text)
    text = as_markdown(cleaned(text))
    if not text.strip():
        raise Unreadable(gettext_noop("There is no text to read."))
    check_length(text)
    headings = headings_of(text)
    check_places(sum(not one.unmarked for one in keyed(headings)))
    stats = find_stat_blocks(text)
    return text, outline_of(text, headings, stats), stats


def read_passage(text: str, known: Known = NOTHING_KNOWN, scope: str = "notes") -> Passage:
    """Any text at all. Texts with different scopes share no ids."""
    text = cleaned(text)
    stats = find_stat_blocks(text)
    tables = _with_ids(list(TableFinder(text, stats).tables()), taken=set(known.tables))
    maker = PassageMaker(text, _context(text, known, stats, tables), scope)
    return maker.passage(0, len(text), stats, tables)


def _context(
    text: str, known: Known, stats: list[StatBlock], tables: list[tuple[str, FoundTable]]
) -> Context:
    places = Places()
    for key, name in known.places.items():
        places.add(key, key, name)
    names = {table_id: table.name for table_id, table in tables}
    return Context(
        Bestiary([*stats, *known.blocks], known.foes),
        places,
        Tables({**names, **known.tables}, _wandering(tables) or known.wandering),
        known.source or source_of(stats) or game_of_saves(text),
        traits=known.traits,
    )


def _start(table: FoundTable) -> int:
    return table.start


def _within(starts: list[int], part: Part) -> slice:
    return slice(bisect_left(starts, part.body), bisect_left(starts, part.end))


def _with_ids(
    tables: list[FoundTable], taken: set[str] | None = None
) -> list[tuple[str, FoundTable]]:
    counts = dict.fromkeys(taken or (), 1)
    named = []
    for table in tables:
        name = slug(table.name) or "table"
        counts[name] = counts.get(name, 0) + 1
        named.append((name if counts[name] == 1 else f"{name}_{counts[name]}", table))
    return named


def _wandering(tables: list[tuple[str, FoundTable]]) -> str | None:
    likely = [(key, table.name) for key, table in tables if WANDERING.search(table.name)]
    likely.sort(key=lambda one: not re.search("wander|random", one[1], re.I))
    return likely[0][0] if likely else None


def _tables_of_foes(
    outline: Outline, stats: list[StatBlock], tables: list[FoundTable]
) -> Iterator[FoundTable]:
    """A section of random encounters that is only their stat blocks is rolled on evenly."""
    stat_starts, table_starts = [one.start for one in stats], [one.start for one in tables]
    for part in outline.parts:
        if part.label is None and re.search("wandering|random", part.name, re.I):
            blocks = stats[_within(stat_starts, part)]
            if 1 < len(blocks) <= MAX_ROWS and not tables[_within(table_starts, part)]:
                names = [re.sub(r"[^\w ()’'-]", "", block.name)[:80] or "?" for block in blocks]
                rows = [f"{at}. [{name}](#foes)" for at, name in enumerate(names, 1)]
                rolled = read_rows("\n".join([f"d{len(rows)}", *rows]))
                yield FoundTable(part.body, part.body, part.name, rolled)


def _section(part: Part, passage: Passage, outside: list[Exit]) -> Section:
    section = Section(
        key=part.key,
        name=part.name,
        passage=passage,
        start=part.start,
        body=part.body,
        end=part.end,
    )
    if part.label is None:
        return section
    ways = [one for one in passage.buttons if isinstance(one, PlaceButton) and one.is_exit]
    secret: dict[str | None, bool] = {}
    for way in [*(Exit(one.key, one.secret) for one in ways), *outside]:
        # A door that is called secret once stays so where the text speaks of it again.
        secret[way.to] = secret.get(way.to, False) or way.secret
    exits = tuple(Exit(*way) for way in secret.items() if way[0] != part.key)
    return Place(**vars(section), label=part.label, exits=exits)


def _of_stat_blocks(stats: Sequence[StatBlock]) -> Iterator[Notice]:
    for block in stats:
        for warning in block.warnings:
            yield Notice("%(name)s: %(why)s", {"name": block.name, "why": warning})


def _at_most(warnings: list[Notice]) -> tuple[Notice, ...]:
    distinct = list({str(one): one for one in warnings}.values())
    if more := len(distinct[MOST_WARNINGS:]):
        distinct[MOST_WARNINGS:] = [
            Notice(gettext_noop("There are %(count)s more."), {"count": more})
        ]
    return tuple(distinct)
