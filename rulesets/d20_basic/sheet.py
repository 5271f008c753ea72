"""The stored facts of a character, and the table's options."""

from itertools import count
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from rulesets.d20_basic.equipment import Ability, DiceText, Item
from rulesets.d20_basic.options import Options as Options
from rulesets.engine import Line, Model

ABILITIES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
HANDS = 2
STARTING_SP = 50
LARGEST = 1_000_000

Score = Annotated[int, Field(ge=0, le=20)]


def modifier(score: int) -> int:
    return score // 2 - 5


class Fixed(Model):
    """Numbers that the GM has set in place of the rules' own, mostly for foes."""

    max_hp: int | None = Field(None, ge=1, le=LARGEST)
    defense: int | None = Field(None, ge=-100, le=1000)
    initiative: int | None = Field(None, ge=-100, le=1000)
    attack: int | None = Field(None, ge=-100, le=1000)
    damage: DiceText | None = None  # claws or teeth, in place of bare hands


class Creation(Model):
    """Kept until the player has finished: scores can be moved and goods returned."""

    rolls: list[Annotated[int, Field(ge=3, le=18)]] = Field(min_length=6, max_length=7)
    boost: Ability
    in_order: bool = False  # by a house rule, they stay as they fell


class Sheet(Model):
    scores: dict[Ability, Score] = Field(default_factory=lambda: dict.fromkeys(ABILITIES, 10))
    level: int = Field(1, ge=1, le=LARGEST)
    hp: int = Field(0, ge=-LARGEST, description="Full, if left out.")
    stable: bool = False
    sp: int = Field(STARTING_SP, title="Silver", ge=0, le=1000 * LARGEST)
    items: list[Item] = Field(default_factory=list, max_length=500)
    fixed: Fixed | None = Field(None, title="Set by the GM")
    creation: Creation | None = None
    xp: int | None = Field(
        None, ge=0, le=1000 * LARGEST, title="XP", description="Towards the next level."
    )
    # What things and house rules add to the maximum. The table keeps it up to date; it is stored
    # because current HP has to move with it.
    extra_hp: dict[Line, Annotated[int, Field(ge=-LARGEST, le=LARGEST)]] | None = Field(
        None, max_length=300
    )

    @field_validator("scores")
    @classmethod
    def _all_six(cls, scores: dict[Ability, int]) -> dict[Ability, int]:
        return {ability: scores.get(ability, 10) for ability in ABILITIES}

    @model_validator(mode="after")
    def _legal(self) -> Self:
        if "hp" not in self.model_fields_set:
            self.hp = self.max_hp
        if self.hp > self.max_hp:
            raise ValueError(f"HP cannot be {self.hp}, since the maximum is {self.max_hp}")
        if self.stable and self.hp > 0:
            self.stable = False
        if not all(item.quantity for item in self.items):
            self.items = [item for item in self.items if item.quantity]
        if self.hands_in_use > HANDS:
            raise ValueError("the equipped items need more than two hands")
        if sum(bool(item.does.armor) for item in self.equipped) > 1:
            raise ValueError("only one armor can be worn")
        self.name_items()
        return self

    def name_items(self) -> None:
        """Give each item an id of its own: its kind and a number, never the bare kind."""
        taken = {item.id for item in self.items}
        if len(taken) == len(self.items) and "" not in taken:
            return
        seen: set[str] = set()
        for item in self.items:
            if not item.id or item.id in seen:
                ids = (f"{item.kind}-{number}" for number in count(1))
                item.id = next(one for one in ids if one not in taken)
                taken.add(item.id)
            seen.add(item.id)

    def mod(self, ability: Ability) -> int:
        return modifier(self.scores[ability])

    @property
    def max_hp(self) -> int:
        return max(1, self.own_hp + sum(self.extra_hp.values())) if self.extra_hp else self.own_hp

    @property
    def own_hp(self) -> int:
        if self.fixed and self.fixed.max_hp:
            return self.fixed.max_hp
        return max(1, 4 + self.mod("con")) * self.level

    @property
    def equipped(self) -> list[Item]:
        return [item for item in self.items if item.equipped]

    @property
    def hands_in_use(self) -> int:
        return sum(item.does.hands for item in self.equipped)

    def count(self, kind: str) -> int:
        return sum(item.quantity for item in self.items if item.kind == kind)

    def find(self, reference: str) -> Item | None:
        """An item by its id, its kind or its name."""
        return next((item for item in self.items if item.id == reference), None) or next(
            (item for item in self.items if item.answers_to(reference)), None
        )

    def use_up(self, item: Item, quantity: int = 1) -> None:
        item.quantity -= quantity
        if item.quantity <= 0:
            self.items = [other for other in self.items if other is not item]
