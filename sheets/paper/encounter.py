"""An encounter on one page: each foe's numbers, rows to keep track in, and the GM's notes."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from pydantic import BaseModel

from rulesets.engine import Ruleset, layout, things
from rulesets.engine.files import CharacterFile
from rulesets.engine.game import AnyCharacter
from rulesets.engine.layout import Block, Column, Columns, Listing, Panel, Rule, Rules
from sheets.pdf.document import Printed
from sheets.pdf.pages.blocks import walk
from sheets.pdf.pages.job import Options, Sheet
from sheets.pdf.pages.markdown import markdown_paragraphs
from sheets.pdf.pages.paging import print_sheets

Foes = Sequence[tuple[CharacterFile, int, bool]]
MOST_ROWS_IN_ONE_COLUMN = 12


class _Density(NamedTuple):
    words_of_a_foe: int  # in characters, for each part of its block
    columns: int
    row_for_each: bool  # or else one for each kind
    notes_as_typed: bool


_DENSITIES = [
    _Density(600, 2, True, True),
    _Density(250, 3, True, True),
    _Density(250, 3, True, False),
    _Density(250, 3, False, False),
    _Density(90, 3, False, False),
]


def encounter_sheets(
    ruleset: Ruleset,
    name: str,
    notes: str,
    foes: Foes,
    party: Sequence[AnyCharacter],
    settings: BaseModel | None = None,
) -> list[Sheet]:
    """The same page, ever more tightly set."""
    blank = ruleset.at_table(settings, ruleset.character_rules.printed_sheet, None)
    sheets = []
    for density in _DENSITIES:
        panels = [_foe_panel(*one, density.words_of_a_foe, settings) for one in foes]
        blocks: list[Block] = [
            Columns([[panel] for panel in panels[at : at + density.columns]])
            for at in range(0, len(panels), density.columns)
        ]
        blocks.append(_tracker(ruleset, foes, party, density.row_for_each))
        if density.notes_as_typed:
            blocks.append(Panel(_("Notes"), [layout.Notes()], "feather"))
        elif notes:
            blocks.append(Panel(_("Notes"), [Rules([Rule("", _run_together(notes))])], "feather"))
        subtitle = _("Encounter, for the GM’s eyes")
        page = layout.Page(
            blank.game, name, blank.look, blocks, subtitle=subtitle, credit=blank.credit
        )
        sheets.append(Sheet(page, notes if density.notes_as_typed else ""))
    return sheets


def print_on_one_page(sheets: Sequence[Sheet], options: Options) -> Printed:
    """The first of the sheets that fits."""
    for sheet in sheets:
        if (printed := print_sheets([sheet], options)).pages == 1:
            break
    return printed


def _run_together(notes: str) -> str:
    lines = (
        f"{line.marker} {''.join(span.text for span in line.spans)}"
        for line in markdown_paragraphs(notes)
    )
    return " ".join(" ".join(lines).split())


def foe_in_words(
    file: CharacterFile, settings: BaseModel | None = None
) -> tuple[str, dict[str, str], dict[str, str]]:
    """Its summary, its numbers by label, and what it has and does, by heading."""
    rules, foe = file.ruleset.character_rules, file.character
    vitals = rules.vitals(foe, rules.derive(foe))
    numbers = {stat.label: stat.value for stat in vitals.stats}
    if vitals.meter and not any(rules.meter_label in label for label in numbers):
        numbers = {rules.meter_label: str(vitals.meter[1]), **numbers}
    blocks = file.ruleset.at_table(settings, rules.printed_sheet, foe).blocks
    own_panel = things.printed(file.ruleset.thing_rules, foe.held)
    panels = dict(_possessions([one for one in blocks if one not in own_panel]))
    entries = {}
    for thing in foe.things:
        does = things.describe(file.ruleset.thing_rules, thing)
        use = thing.use
        times = f"{use.times} × " if use and use.times > 1 else ""
        figures = _take_out(panels, f"{times}{thing.name}") or _take_out(panels, thing.name)
        if use and figures:
            does = (
                f"{times}Attack ({figures}). {does * bool(use.save or use.condition or thing.uses)}"
            )
        words = f"{does.strip()} {thing.description}".strip()
        entries[f"{things.counted(thing.name, thing.quantity)}."] = words
    parts = {title: "; ".join(written) for title, written in panels.items() if written}
    return vitals.summary, numbers, parts | entries


def _take_out(panels: dict[str, list[str]], name: str) -> str:
    """A thing is told of once. Returns the numbers that the sheet had for it, as among attacks."""
    figures = ""
    for written in panels.values():
        for text in [one for one in written if one == name or one.startswith(f"{name} (")]:
            written.remove(text)
            figures = text[len(name) + 2 : -1] or figures
    return figures


def _foe_panel(
    file: CharacterFile, count: int, hidden: bool, room: int, settings: BaseModel | None
) -> Panel:
    foe, (summary, numbers, parts) = file.character, foe_in_words(file, settings)
    parts = {" · ".join(f"{label} {value}" for label, value in numbers.items()): "", **parts}
    if file.notes and file.notes not in parts.values():
        parts[""] = file.notes
    lines = [
        Rule(term, textwrap.shorten(text, room, placeholder=" …"))
        for term, text in parts.items()
        if term or text
    ]
    marks = [summary, _("minor") * foe.minor, _("hidden") * hidden]
    title = f"{count} × {foe.name}" if count > 1 else foe.name
    return Panel(title, [Rules(lines)], tag=", ".join(filter(None, marks)))


def _possessions(blocks: Sequence[Block]) -> Iterator[tuple[str, list[str]]]:
    """What is filled in on the foe's own printed sheet, panel by panel: attacks, gear, powers."""
    for panel in walk(blocks):
        if isinstance(panel, Panel):
            written = [text for block in panel.blocks for text in _written(block) if text]
            if written:
                yield panel.title, written


def _written(block: Block) -> list[str]:
    match block:
        case Listing():
            return [_row_in_words(block.columns, row) for row in block.rows]
        case layout.Fields():
            filled = [one for one in block.fields if _words(one.value)]
            return [f"{one.label}: {_words(one.value)}" for one in filled]
        case layout.Writing():
            return [_words(block.text)]
        case layout.Tiles():
            return [tile.title for tile in block.tiles]
    return []


def _row_in_words(columns: Sequence[Column], row: Sequence[layout.Value | layout.Ticks]) -> str:
    """As "Dagger (+2, 1d6)". A bare number says nothing without its column's label."""
    cells = list(zip(columns, map(_words, row), strict=False))
    while cells and cells[-1][1] in ("", "1"):  # a quantity that goes without saying
        cells.pop()
    told = [
        f"{one.label.lower()} {cell}" if cell.isdigit() else cell for one, cell in cells if cell
    ]
    return f"{told[0]} ({', '.join(told[1:])})" if told[1:] else "".join(told)


def _words(value: layout.Value | layout.Ticks) -> str:
    plain = value.value if isinstance(value, layout.Changing) else value
    return str(plain) if isinstance(plain, str | int) else ""


def _tracker(
    ruleset: Ruleset, foes: Foes, party: Sequence[AnyCharacter], row_for_each: bool
) -> Panel:
    rules = ruleset.character_rules
    named = [(one.name, one) for one in party] if row_for_each else []
    counted: dict[str, int] = {}
    for file, count, _hidden in foes:
        foe = file.character
        first = counted.get(foe.name, 0) + 1
        counted[foe.name] = last = first + count - 1
        if last == 1:
            named.append((foe.name, foe))
        elif row_for_each or count == 1:
            named += [(f"{foe.name} {number}", foe) for number in range(first, last + 1)]
        else:
            named.append((f"{textwrap.shorten(foe.name, 30, placeholder='…')} {first}–{last}", foe))
    meters = [rules.vitals(one, rules.derive(one)).meter for _name, one in named]
    cells: dict[Column, Sequence[layout.Value]] = {}
    if ruleset.fights:
        cells[Column(_("Order"), 1.3, "center")] = [None] * len(named)
    cells[Column(_("Who"), 3.5, bold=True)] = [name for name, _one in named]
    if any(meters):
        cells[Column(rules.meter_label, 1, "center")] = [meter and meter[0] for meter in meters]
    cells[Column(_("Harm and conditions"), 6)] = [None] * len(named)
    rows = list(zip(*cells.values(), strict=True))
    long = len(rows) > MOST_ROWS_IN_ONE_COLUMN or not row_for_each
    half = -(-len(rows) // 2)
    halves = [rows[:half], rows[half:]] if long else [rows]
    lists = [[Listing(list(cells), part, min_rows=len(halves[0]))] for part in halves]
    return Panel(_("Keeping track"), [Columns(lists)], "list-ordered")
