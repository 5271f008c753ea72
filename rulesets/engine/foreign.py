"""What an adventure for another game says, in no game's terms, and how a ruleset takes it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from pydantic import BaseModel

from rulesets.engine.thing import Thing

Source: TypeAlias = Literal["bx", "basic-fantasy", "cairn", "5e"]
Score: TypeAlias = Literal["str", "dex", "con", "int", "wis", "cha"]
Coin: TypeAlias = Literal["cp", "sp", "ep", "gp", "pp"]

SOURCES: dict[Source, str] = {
    "bx": "B/X or OSE",
    "basic-fantasy": "Basic Fantasy",
    "cairn": "Cairn",
    "5e": "5e",
}


@dataclass(frozen=True)
class Check:
    """A check or a save: "DC 13 Dex", "save vs poison", "WIL save", "DEX 15"."""

    text: str  # the source's words
    score: Score | None = None  # Cairn's WIL is "wis"
    against: str = ""  # in lower case: what a save is against, or a skill, such as "perception"
    dc: int | None = None  # to reach on a d20
    modifier: int = 0  # "save vs poison at +2" is 2
    source: Source | None = None
    own: bool = False  # `against` is one of the game's own `traits`, and `dc` is on its own scale


@dataclass(frozen=True)
class Harm:
    """A trap's damage. With no `source`, it is taken as written for the game being played."""

    text: str
    dice: str  # in our notation: "2d6", "1d8+2" or "5"
    source: Source | None = None
    half_on_success: bool = False


@dataclass(frozen=True)
class Treasure:
    text: str
    coins: Mapping[Coin, int] = field(default_factory=dict)  # any dice are rolled by now
    items: Sequence[tuple[str, int]] = ()  # each name as written, and how many
    source: Source | None = None


@dataclass(frozen=True)
class Attack:
    name: str
    dice: str = ""  # its damage, in our notation; empty if it does none
    times: int = 1  # in one turn
    bonus: int | None = None  # to hit; None in a game where attacks always hit
    routine: int = 0  # those with the same number are made in one turn; others are alternatives
    effect: str = ""  # what else a hit does, in the source's words


@dataclass(frozen=True)
class Special:
    name: str
    text: str


@dataclass(frozen=True, kw_only=True)
class StatBlock:
    """One monster, with its numbers as its own game gives them."""

    name: str
    source: Source
    hp: int
    armor_class: int | None = None  # ascending
    armor: int = 0  # taken off each blow
    hit_dice: float | None = None
    challenge: float | None = None
    morale: int | None = None  # to roll at most on 2d6
    scores: Mapping[Score, int] = field(default_factory=dict)
    attacks: Sequence[Attack] = ()
    specials: Sequence[Special] = ()
    number: str = ""  # how many, if its name says: "3" or "1d4"
    # `text` is the whole text's `[start:end]`: the numbers and the abilities, but no heading.
    text: str = ""
    start: int = 0
    end: int = 0
    description: str = ""  # the prose under its own heading
    warnings: Sequence[str] = ()


class Made(NamedTuple):
    """A foe in a game's own terms."""

    sheet: BaseModel
    things: Sequence[Thing] = ()  # its attacks and abilities
    warnings: Sequence[str] = ()


class Step(NamedTuple):
    """One of a game's own actions, ready to take."""

    words: str  # such as "Dexterity against 13"
    action: str
    params: Mapping[str, Any]


class Loot(NamedTuple):
    words: str
    money: int = 0  # in the game's own coin
    things: Sequence[Thing] = ()


@dataclass(frozen=True, kw_only=True)
class AdventureRules:
    """How a game takes an adventure that was written for another. Any part may be left out."""

    rule: str = ""  # the conversion of a foe, in a few sentences
    traits: tuple[str, ...] = ()  # its own words for what is rolled, which a text may use
    foe: Callable[[StatBlock], Made] | None = None
    # (check, what failing it costs, if that is known): the action is the game's `RollCall`.
    check: Callable[[Check, Harm | None], Step] | None = None
    # (harm, halved): an action with an actor. None if half of it is nothing.
    harm: Callable[[Harm, bool], Step | None] | None = None
    treasure: Callable[[Treasure], Loot] | None = None
    dice_decide: bool = True  # who has failed a check; otherwise the GM says
