"""A file's game on paper. Numbers lead, sections pair off, and the rules stand at the foot."""

from collections.abc import Sequence
from typing import Any

from rulesets.engine import layout
from rulesets.engine.game import AnyCharacter
from rulesets.engine.game_files import foes
from rulesets.engine.game_files.evaluating import Scope
from rulesets.engine.game_files.reference import rules_of
from rulesets.engine.game_files.rulebook import SLOTS_TAKEN, Rulebook
from rulesets.engine.game_files.schema import SheetField
from rulesets.engine.game_files.tiles import written
from rulesets.engine.layout import Block, Changing, Column, Panel
from rulesets.engine.thing import Thing

STATS_IN_A_ROW = 6
MOST_SMALL_PRINT = 3200  # characters; the rules page has the rest


def _page(book: Rulebook, title: str | None, blocks: Sequence[Block], **more: Any) -> layout.Page:
    file = book.file
    look = layout.Look(file.color, file.icon or "dices", file.style)
    return layout.Page(file.name, title, look, blocks, credit=file.credit, **more)


class _Paper:
    def __init__(self, book: Rulebook, character: AnyCharacter | None) -> None:
        self.book, self.blank = book, character is None
        sheet: Any = character.data if character else book.sheet_model()
        self.sheet = sheet
        self.scope: Scope = book.scope(self.sheet, character.held if character else ())
        self.kit = [_with_its_dice(book.thing(name)) for name in sheet.kit]
        things = [*character.things, *self.kit] if character else []
        self.items = [one for one in things if one.kind == "item"]

    def stat(self, key: str, field: SheetField) -> layout.Stat:
        value = None if self.blank else written(field, self.scope[key])
        shape: Any = "circle" if field.shape == "clock" else field.shape
        note = field.note or self.book.in_words(field.formula)[:60]
        if field.type == "meter":
            top = None if self.blank else self.scope[f"{key}_max"]
            return layout.Stat(
                field.label, Changing(value), shape, badge=top, badge_label="max", note=note
            )
        return layout.Stat(
            field.label, Changing(value) if field.counter else value, shape, note=note
        )

    def stats(self, fields: dict[str, SheetField], most: int, size: float) -> list[Block]:
        stats = [self.stat(key, one) for key, one in fields.items()]
        rows = -(-len(stats) // most)
        return [layout.Stats(stats, -(-len(stats) // rows), size)] if stats else []

    def block(self, key: str, field: SheetField, alone: bool) -> list[Block]:
        value: Any = None if field.type == "slots" else getattr(self.sheet, key)
        if field.type == "track":
            shape: Any = "circle" if field.shape == "clock" else field.shape
            top = self.scope[f"{key}_max"]
            captions = [*field.captions, *[""] * top][:top] if field.captions else ()
            track = layout.Track(field.label, top, self.scope[key], shape, captions)
            is_clock = field.shape == "clock" and top > 1
            return [layout.Clocks([track])] if is_clock else [track] if top else []
        if field.type == "slots":
            return [self.slots(key, field)]
        if field.type == "ratings":
            rows = [(name, written(field, rating)) for name, rating in value.items()]
            columns = [Column(field.label, 4), Column("Rating", 1, "center", bold=True)]
            return [layout.Listing(columns, rows, max(4, len(field.values), field.picks))]
        if field.type == "list":
            return [self.listing(field, value)]
        if field.long:
            named = [] if alone else [layout.Rules([layout.Rule(field.label, "")])]
            return [*named, layout.Writing(value or None)]
        line: list[Block] = [layout.Fields([layout.Field(field.label, value or None)])]
        told = [one for one in field.options if one.text and (self.blank or one.name == value)]
        rules = [layout.Rule(f"{one.name}." if self.blank else "", one.text) for one in told[:8]]
        if self.blank and field.options and not told:
            rules = [layout.Rule("", " · ".join(one.name for one in field.options[:20]))]
        return [*line, *([layout.Rules(rules, size=7.5)] if rules else [])]

    def listing(self, field: SheetField, entries: list[str]) -> Block:
        told = {
            one.name: f"{one.name}: {one.text}" if one.text else one.name for one in field.options
        }
        if self.blank and 0 < len(told) <= 10:
            rows = [(layout.Ticks(changes=False), one) for one in told.values()]
            return layout.Listing([Column("", 1, ticks=1), Column(field.label, 9)], rows, 0)
        return layout.Listing([Column(field.label)], [[told.get(one, one)] for one in entries])

    def slots(self, key: str, field: SheetField) -> Block:
        names = []
        for item in self.items:
            name = item.name if item.quantity == 1 else f"{item.name} × {item.quantity}"
            names += [name, "(bulky)"][: SLOTS_TAKEN.get(item.slot, 1)]
        names += [""] * (self.scope[f"{key}_max"] - len(names))
        rows = [(at + 1, Changing(name or None)) for at, name in enumerate(names)]
        return layout.Listing([Column("", 1, "center", bold=True), Column(field.label, 8)], rows, 0)


def _with_its_dice(thing: Thing) -> Thing:
    """Gear that has not come to a table yet is in no list that says what it does."""
    dice = thing.use and (thing.use.damage or thing.use.healing)
    return thing.model_copy(update={"name": f"{thing.name} ({dice})"}) if dice else thing


def _append(blocks: list[Block], block: Block) -> None:
    """Clocks that follow each other share a row."""
    last = blocks[-1] if blocks else None
    if isinstance(last, layout.Clocks) and isinstance(block, layout.Clocks):
        blocks[-1] = layout.Clocks([*last.clocks, *block.clocks])
    else:
        blocks.append(block)


def _is_stat(field: SheetField) -> bool:
    return field.type in ("number", "die", "meter", "formula")


def _weight(fields: dict[str, SheetField]) -> float:
    heights = {"slots": 10, "list": 5, "ratings": 5, "track": 1.6, "choice": 2}
    return 1.5 + sum(
        4 if one.long else 1.2 if _is_stat(one) else heights.get(one.type, 1.3)
        for one in fields.values()
    )


def _small_print(book: Rulebook) -> list[Block]:
    rules, room = [], MOST_SMALL_PRINT
    for rule in rules_of(book):
        if (room := room - len(rule.text) - 60) > 0:
            rules.append(rule)
    return (
        [Panel("How to play", [layout.Rules(rules, min(3, len(rules)), 7.5)], "book-open")]
        if rules
        else []
    )


def printed_sheet(book: Rulebook, character: AnyCharacter | None) -> layout.Page:
    paper, sections, head = _Paper(book, character), dict[str, dict[str, SheetField]](), list[Any]()
    for key, field in book.fields.items():
        at_head = field.headline and not _is_stat(field) and not field.long and len(head) < 3
        if at_head:
            head.append(layout.Field(field.label, getattr(paper.sheet, key) or None))
        if not at_head or any(one.text for one in field.options):
            sections.setdefault(field.section, {})[key] = field
    wide: list[Block] = []
    stacks: list[list[Block]] = [[], []]
    heights = [0.0, 0.0]
    for at, (title, fields) in enumerate(sections.items()):
        numbers = {key: one for key, one in fields.items() if _is_stat(one)}
        leads = bool(numbers) and (at == 0 or len(numbers) > 4)
        blocks = paper.stats(numbers, STATS_IN_A_ROW, 21) if leads else paper.stats(numbers, 4, 15)
        for key, field in fields.items():
            for block in [] if key in numbers else paper.block(key, field, len(fields) == 1):
                _append(blocks, block)
        framed: list[Block] = [Panel(title, blocks)] if title and blocks else blocks
        if leads:
            wide += framed
        else:
            side = heights.index(min(heights))
            stacks[side] += framed
            heights[side] += _weight(fields)
    if not book.of_type("slots") and (paper.blank or paper.sheet.kit):
        gear = [[one.name] for one in paper.kit]
        side = heights.index(min(heights))
        stacks[side].append(Panel("Gear", [layout.Listing([Column("Item")], gear, 5)], "backpack"))
        heights[side] += 7
    stacks[heights.index(min(heights))].append(Panel("Conditions", [layout.Conditions()], "tag"))
    paired: list[Block] = [layout.Columns(stacks)] if all(stacks) else stacks[0]
    notes = Panel("Notes", [layout.Notes()], "pencil")
    return _page(
        book,
        character.name if character else None,
        [*wide, *paired, notes, *_small_print(book)],
        fields=[*head, layout.Field("Player")],
    )


def gm_reference(book: Rulebook) -> layout.Page:
    blocks = _small_print(book)
    shown = list(book.foe_fields)[:7]
    columns = [
        Column("Foe", 3, bold=True),
        *(Column(book.labels[key], 1, "center") for key in shown),
    ]
    rows = [
        [foe.name, *(numbers[key] for key in shown), foe.data["own_damage"]]
        for foe in foes.starters(book)[:12]
        for numbers in [foes.read(book, book.sheet_model.model_validate(foe.data))]
    ]
    if rows:
        chart = layout.Chart([*columns, Column("Damage", 1, "center")], rows)
        blocks.append(Panel("Foes", [chart], "skull"))
    named_last = sorted(
        book.file.tables.items(), key=lambda one: one[0] in book.file.creation.names
    )
    short = [(key, one) for key, one in named_last if len(one) <= 12][:3]
    if short:
        charts: list[list[Block]] = [
            [
                Panel(
                    book.table_labels[key],
                    [
                        layout.Chart(
                            [Column(f"d{len(one)}", 1), Column("", 6)],
                            [(at + 1, entry) for at, entry in enumerate(one)],
                        )
                    ],
                )
            ]
            for key, one in short
        ]
        blocks.append(layout.Columns(charts))
    return _page(book, "GM’s reference", [*blocks, Panel("Notes", [layout.Notes()], "pencil")])
