"""The shop's goods, and the items that a character carries."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, model_validator

from rulesets.engine import ANY_CASE, Line, Model, read_data, signed
from rulesets.engine.notation import parse

Ability: TypeAlias = Annotated[Literal["str", "dex", "con", "int", "wis", "cha"], ANY_CASE]
CUSTOM = "custom"


def _readable(expression: str) -> str:
    parse(expression)
    return expression


DiceText = Annotated[str, Field(max_length=200, examples=["1d8"]), AfterValidator(_readable)]


class Effect(Model):
    hands: int = Field(0, ge=0, le=2)
    damage: DiceText | None = None
    abilities: list[Ability] = Field(["str"], min_length=1, max_length=6)
    ranged: bool = False
    armor: int = Field(0, ge=0, le=20)
    shield: int = Field(0, ge=0, le=20)
    heals: DiceText | None = None
    attack: int = Field(0, ge=-100, le=100)  # a weapon's own, or else for every attack while in use
    defense: int = Field(0, ge=-100, le=100)  # while in use, whatever else is worn

    @model_validator(mode="after")
    def _fill_in(self) -> Self:
        if (self.damage or self.shield) and not self.hands:
            self.hands = 1
        if self.ranged and "abilities" not in self.model_fields_set:
            self.abilities = ["dex"]
        return self

    @property
    def can_be_equipped(self) -> bool:
        return bool(self.hands or self.armor or self.attack or self.defense)

    @property
    def summary(self) -> str:
        defense = self.armor + self.shield + self.defense
        parts = [
            self.damage and f"{self.damage} {'ranged' if self.ranged else 'melee'}",
            len(self.abilities) > 1 and " or ".join(one.upper() for one in self.abilities),
            self.attack and f"{signed(self.attack)} to hit",
            defense and f"{signed(defense)} Defense",
            self.hands == 2 and "two hands",
            self.heals and f"heals {self.heals}",
        ]
        return ", ".join(part for part in parts if part)


class Good(Effect):
    label: str
    price: int
    icon: str
    lot: int = 1
    examples: list[str] = []


GOODS = {kind: Good(**good) for kind, good in read_data(__file__, "equipment.toml").items()}
NO_EFFECT = Effect()


def _known(kind: str) -> str:
    if kind != CUSTOM and kind not in GOODS:
        raise ValueError(f"this must be one of {', '.join([*GOODS, CUSTOM])}, not “{kind[:40]}”")
    return kind


class Item(Model):
    id: Annotated[Line, Field(max_length=40)] = ""  # the sheet fills it in
    kind: Annotated[str, ANY_CASE, AfterValidator(_known)]
    name: Annotated[Line, Field(max_length=80)] = ""
    quantity: int = Field(1, ge=0, le=1_000_000)
    equipped: bool = False
    effect: Effect | None = None  # of a GM's own item

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.effect and self.kind != CUSTOM:
            raise ValueError("goods from the shop cannot be given an effect of their own")
        if self.equipped and not self.does.can_be_equipped:
            self.equipped = False
        return self

    @property
    def does(self) -> Effect:
        return GOODS.get(self.kind) or self.effect or NO_EFFECT

    @property
    def label(self) -> str:
        return self.name or (GOODS[self.kind].label if self.kind in GOODS else "Item")

    @property
    def icon(self) -> str:
        return GOODS[self.kind].icon if self.kind in GOODS else "gem"

    def answers_to(self, kind_or_name: str) -> bool:
        return kind_or_name.casefold() in (self.kind, self.label.casefold())

    @property
    def stacks(self) -> bool:
        return not self.does.can_be_equipped
