"""Printed cards, as a ruleset or a user describes them. All text is plain, never markup."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

MAX_COPIES = 2_000
MAX_STATS = 40
MAX_TEXT = 10_000

Label = Annotated[str, StringConstraints(max_length=200)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=200)]
Prose = Annotated[str, StringConstraints(max_length=MAX_TEXT)]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


class Stat(_Frozen):
    """A row of a card's table. A value that is only dice ("d6 d8", "2d6") is drawn as dice."""

    label: Name
    value: Label = ""


class Emphasis(_Frozen):
    """The style of `card.text[start:end]`. It stands apart so that the text needs no escaping."""

    start: int = Field(ge=0)
    end: int = Field(ge=0)
    style: Literal["bold", "italic"]


class Card(_Frozen):
    title: Name
    # Each line is a paragraph. "• " or "- " starts a bullet, "---" is a rule, "[ ] [ ]" boxes.
    text: Prose = ""
    group: Label = ""  # who it belongs to, such as "Rogue"; people print chosen groups
    kind: Label = ""  # "Power", "Item", "Status"
    count: int = Field(default=1, ge=0, le=MAX_COPIES)
    icon: Label = ""  # a Lucide name, such as "sword"
    color: str = Field(default="", pattern=r"^(#[0-9a-fA-F]{6})?$")  # empty: chosen by group
    gm_note: Prose = ""  # printed in the GM's booklet, never on the card
    when: Label = ""  # when it is played: "After your failed Climb roll"
    after: Label = ""  # what becomes of it, in a few words: "Spent", "Kept if the roll fails"
    stats: tuple[Stat, ...] = Field(default=(), max_length=MAX_STATS)
    footnote: Label = ""  # small print, such as "House data" or a credit
    emphasis: tuple[Emphasis, ...] = Field(default=(), max_length=500)
    picture: Label = ""  # the name of one of its deck's pictures, shown in place of the icon
    emblem: Label = ""  # one of the site's drawings, such as "smash", shown if it has no picture
    frame: Label = ""  # one of the site's frames, such as "druid": a border and a landscape


class Picture(NamedTuple):
    name: str
    content: bytes  # a PNG, JPEG or WebP file


class Deck(_Frozen):
    name: Name
    cards: tuple[Card, ...] = ()
    id: str = Field(default="deck", pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")  # unique in its ruleset
    description: Label = ""  # a line for the print page
    back_title: Label = ""  # on every back; empty: the deck's name
    back_icon: Label = ""  # on every back, a Lucide name
    standard: bool = False  # the deck that is printed when none is named
    pictures: tuple[Picture, ...] = Field(default=(), exclude=True, repr=False)

    @property
    def size(self) -> int:
        """How many cards it holds, copies included."""
        return sum(card.count for card in self.cards)

    @property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(card.group for card in self.cards if card.group))
