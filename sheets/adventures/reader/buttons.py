"""What can be tapped in a text."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from rulesets.engine.foreign import Check, Coin, Harm, Source, StatBlock, Treasure

Kind: TypeAlias = Literal["roll", "check", "foes", "loot", "table", "place"]
KINDS: tuple[Kind, ...] = ("roll", "check", "foes", "loot", "table", "place")
EACH = " each"  # after an amount that comes once for each of several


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
    holders: int | None = None  # how many are meant by "each", if the text says

    @property
    def is_uncounted(self) -> bool:
        amounts = (amount for _what, amount in (*self.coins, *self.items))
        return not self.holders and any(amount.endswith(EACH) for amount in amounts)

    def treasure(self, total_of: Callable[[str], int], holders: int | None = None) -> Treasure:
        """`total_of` rolls dice. It is not asked about plain numbers."""

        def counted(amount: str) -> int:
            if amount.endswith(EACH):
                amount = _times(amount.removesuffix(EACH), holders or self.holders or 1)
            return int(amount) if amount.isdecimal() else max(0, total_of(amount))

        coins: dict[Coin, int] = {}
        for coin, amount in self.coins:
            coins[coin] = coins.get(coin, 0) + counted(amount)
        items = [(name, count) for name, amount in self.items if (count := counted(amount))]
        return Treasure(self.text, coins, items, self.source)


def _times(amount: str, times: int) -> str:
    """Everyone rolls their own: four times "2d6*10" is "8d6*10"."""
    return re.sub(
        r"(?<![\dd*])(?:\d+|(?=d))", lambda count: str(int(count[0] or 1) * times), amount
    )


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
