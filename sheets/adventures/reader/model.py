"""An adventure as it was read. It is plain data, which can be cached or sent to a worker."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

from rulesets.engine.foreign import Source, StatBlock
from sheets.adventures.reader.buttons import Button, FoesButton, TableButton
from sheets.random_tables.reader import Rows

# A block's `markup` is Markdown in which a button's words stand between these characters:
# OPEN, the button's place in its passage's `buttons`, WORDS, the words, CLOSE.
OPEN, WORDS, CLOSE = "\ue000", "\ue001", "\ue002"


class Notice(NamedTuple):
    """A warning. Whoever shows it translates the sentence."""

    sentence: str
    values: Mapping[str, object] = {}

    def __str__(self) -> str:
        return self.sentence % self.values if self.values else self.sentence


@dataclass(frozen=True)
class Prose:
    markup: str


@dataclass(frozen=True)
class ReadAloud:
    id: str
    markup: str
    text: str  # for the players: Markdown with no buttons and no quotation marks
    start: int
    end: int


@dataclass(frozen=True)
class Picture:
    name: str  # the address as the text has it
    caption: str


@dataclass(frozen=True)
class Stats:
    """It follows the prose that holds the block's own words: the spot for converted numbers."""

    block: StatBlock
    button: FoesButton


class TableRow(NamedTuple):
    span: str  # "2–3"
    passage: "Passage"


@dataclass(frozen=True)
class Table:
    id: str
    name: str
    rolled: Rows  # as `sheets.random_tables.reader` gives it
    rows: tuple[TableRow, ...]  # in the order of `rolled.rows`
    button: TableButton
    columns: tuple[str, ...] = ()  # the headings over its results

    @property
    def dice(self) -> str:
        return self.rolled.dice

    def at(self, *totals: int) -> TableRow:
        """One total for each of `rolled.throws`."""
        return self.rows[self.rolled.rows.index(self.rolled.at(*totals))]


Block: TypeAlias = Prose | ReadAloud | Picture | Stats | Table


@dataclass(frozen=True)
class Passage:
    text: str = ""  # its Markdown, as typed
    blocks: tuple[Block, ...] = ()
    buttons: tuple[Button, ...] = ()  # in reading order, without those in its tables' rows

    @property
    def read_aloud(self) -> list[ReadAloud]:
        return [block for block in self.blocks if isinstance(block, ReadAloud)]

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.blocks if isinstance(block, Table)]

    def all_buttons(self) -> Iterator[Button]:
        yield from self.buttons
        for table in self.tables:
            for row in table.rows:
                yield from row.passage.buttons

    def button(self, button_id: str) -> Button | None:
        return next((one for one in self.all_buttons() if one.id == button_id), None)


class Exit(NamedTuple):
    to: str | None  # a place's key, or None for outside
    secret: bool = False


@dataclass(frozen=True, kw_only=True)
class Section:
    """A heading and what follows it."""

    key: str  # no other section or place has it, and it is safe in an address
    name: str
    passage: Passage
    start: int  # of its heading, in the whole text
    body: int  # where the text under the heading starts
    end: int

    @property
    def text(self) -> str:
        return self.passage.text

    @property
    def buttons(self) -> tuple[Button, ...]:
        return self.passage.buttons

    @property
    def heading(self) -> str:
        return self.name


@dataclass(frozen=True, kw_only=True)
class Place(Section):
    label: str  # the key as the text has it; empty for a scene, whose key is made of its name
    exits: tuple[Exit, ...] = ()

    @property
    def heading(self) -> str:
        return ". ".join(filter(None, (self.label, self.name)))


@dataclass(frozen=True)
class Known:
    """What a text may refer to, beyond what it holds itself."""

    foes: tuple[str, ...] = ()  # names, as of the GM's library
    blocks: tuple[StatBlock, ...] = ()
    tables: Mapping[str, str] = field(default_factory=dict)  # id: name
    places: Mapping[str, str] = field(default_factory=dict)  # key: name
    wandering: str | None = None  # one of `tables`
    traits: tuple[str, ...] = ()  # the game's own words for what is rolled
    source: Source | None = None


@dataclass(frozen=True, kw_only=True)
class Adventure:
    text: str  # to keep: Markdown, even if a PDF's text was pasted. Offsets count in it
    title: str
    has_title: bool = True  # in its text; otherwise `title` came from elsewhere
    introduction: Section  # all before the first place; its key is "introduction"
    parts: tuple[Section, ...]  # the places and other sections after it, in order
    stat_blocks: tuple[StatBlock, ...] = ()
    wandering_id: str | None = None
    source: Source | None = None  # the game that it was written for, if that shows
    warnings: tuple[Notice, ...] = ()

    @property
    def titled_text(self) -> str:
        """For export, where a title that came from a file's name would be lost."""
        if self.has_title or self.text.startswith("---"):
            return self.text
        return f"# {self.title}\n\n{self.text}"

    @cached_property
    def places(self) -> tuple[Place, ...]:
        return tuple(part for part in self.parts if isinstance(part, Place))

    @cached_property
    def sections(self) -> dict[str, Section]:
        """By key: the introduction, the places and all else."""
        return {part.key: part for part in (self.introduction, *self.parts)}

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {one.id: one for part in self.sections.values() for one in part.passage.tables}

    @cached_property
    def buttons(self) -> dict[str, Button]:
        passages = (part.passage for part in self.sections.values())
        return {one.id: one for passage in passages for one in passage.all_buttons()}

    @cached_property
    def read_aloud(self) -> dict[str, ReadAloud]:
        return {one.id: one for part in self.sections.values() for one in part.passage.read_aloud}

    @property
    def pictures(self) -> list[Picture]:
        blocks = (block for part in self.sections.values() for block in part.passage.blocks)
        return [block for block in blocks if isinstance(block, Picture)]

    @property
    def wandering(self) -> Table | None:
        return self.tables.get(self.wandering_id or "")

    @property
    def known(self) -> Known:
        """For reading a note that speaks of this adventure's places, foes and tables."""
        return Known(
            blocks=self.stat_blocks,
            tables={table.id: table.name for table in self.tables.values()},
            places={place.key: place.name for place in self.places},
            wandering=self.wandering_id,
        )

    def place(self, key: str) -> Place | None:
        found = self.sections.get(key)
        return found if isinstance(found, Place) else None

    def ways_into(self, key: str) -> list[Exit]:
        """The places whose text leads here. Few texts state a door from both sides."""
        ways = ((place.key, way) for place in self.places for way in place.exits)
        return [Exit(origin, way.secret) for origin, way in ways if way.to == key]
