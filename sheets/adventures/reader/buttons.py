"""What can be tapped in a text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from rulesets.engine.foreign import Check, Coin, Harm, Source, StatBlock, Treasure

Kind: TypeAlias = Literal["roll", "check", "foes", "loot", "table", "place"]
KINDS: tuple[Kind, ...] = ("roll", "check", "foes", "loot", "table", "place")


@dataclass(frozen=True, kw_only=True)
class Button:
    kind: ClassVar[Kind]
    # Made of the place's key and the button's own words, so edits elsewhere leave it alone.
    id: str = ""
    text: str = ""  # the words that it stands on, without their Markdown
    start: int = 0  # in the whole text
    end: int = 0
    by_hand: bool = False


@dataclass(frozen=True, kw_only=True)
class RollButton(Button):
    kind = "roll"
    dice: str  # in our notation; a plain number only where it is `harm`
    harm: Harm | None = None  # if it is damage that no check avoids


@dataclass(frozen=True, kw_only=True)
class CheckButton(Button):
    kind = "check"
    check: Check
    harm: Harm | None = None  # to those who fail


class FoeGroup(NamedTuple):
    name: str  # of one of them: "giant rat"
    count: str  # type: ignore[assignment]  # a number or dice
    block: StatBlock | None = None  # if the text has their numbers


@dataclass(frozen=True, kw_only=True)
class FoesButton(Button):
    kind = "foes"
    groups: tuple[FoeGroup, ...]  # who fight together


@dataclass(frozen=True, kw_only=True)
class LootButton(Button):
    kind = "loot"
    coins: tuple[tuple[Coin, str], ...] = ()  # each amount is a number or dice
    items: tuple[tuple[str, str], ...] = ()  # a name, and a number or dice
    source: Source | None = None

    def treasure(self, total_of: Callable[[str], int]) -> Treasure:
        """`total_of` rolls dice. It is not asked about plain numbers."""

        def counted(amount: str) -> int:
            return int(amount) if amount.isdecimal() else max(0, total_of(amount))

        coins: dict[Coin, int] = {}
        for coin, amount in self.coins:
            coins[coin] = coins.get(coin, 0) + counted(amount)
        items = [(name, count) for name, amount in self.items if (count := counted(amount))]
        return Treasure(self.text, coins, items, self.source)


@dataclass(frozen=True, kw_only=True)
class TableButton(Button):
    kind = "table"
    table: str  # the id of one of the adventure's tables, or one of `Known.tables`


@dataclass(frozen=True, kw_only=True)
class PlaceButton(Button):
    kind = "place"
    key: str
    is_exit: bool = False  # a way leads there; otherwise it is only mentioned
    secret: bool = False
