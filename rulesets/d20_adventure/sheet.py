"""The stored facts of a character or a foe."""

import re
from itertools import count
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BeforeValidator, Field, field_validator, model_validator

from rulesets.d20_adventure.weapons import Category, Item, folded
from rulesets.engine import Line, Model, Name, Text

RollName: TypeAlias = Literal["fighting", "skill", "magic"]

ROLLS: dict[RollName, str] = {
    "fighting": "Combat and feats of the body",
    "skill": "Stealth, tinkering, searching, your craft",
    "magic": "Casting, resisting magic, lore",
}
BASE = 6
POINTS = 11
HERO = 5
WORST = 30
LARGEST = 1_000_000
MAX_GEAR, MAX_SPELLS, MAX_CONSEQUENCES = 100, 30, 100

WhichRoll = Annotated[RollName, BeforeValidator(folded)]
Number = Annotated[int, Field(ge=1, le=WORST, description="To reach on a d20: lower is better.")]
Level = Annotated[int, Field(ge=0, le=HERO)]
Filled = Annotated[Line, Field(min_length=1)]
Modifier = Annotated[
    int, Field(ge=-100, le=100, description="Added to the number to reach: plus is harder.")
]


class Spell(Model):
    name: Name
    modifier: Modifier = 0
    effect: Line = ""
    damage: Category | None = Field(None, description="Cast at somebody, it is a hit of this size.")

    @model_validator(mode="before")
    @classmethod
    def _from_bare_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class Price(Model):
    """What being able to cast has cost. The sheet's numbers already include it."""

    hp: int = Field(0, ge=0, le=LARGEST, title="HP lost")
    roll: WhichRoll = Field("fighting", title="Roll that gets worse")
    worse: int = Field(0, ge=0, le=WORST, title="By how much")

    def on(self, roll: RollName) -> int:
        return self.worse if roll == self.roll else 0

    @property
    def text(self) -> str:
        hp = [f"{self.hp} HP"] if self.hp else []
        worse = [f"{self.roll.title()} {self.worse} worse"] if self.worse else []
        return " and ".join(hp + worse)


class Creation(Model):
    """Kept until the player has finished, while the three numbers can still be moved."""

    dice: list[Annotated[int, Field(ge=1, le=6)]] | None = Field(None, min_length=3, max_length=3)


class Sheet(Model):
    calling: Line = ""
    description: Text = ""
    max_hp: int = Field(13, ge=1, le=LARGEST)
    hp: int = Field(0, ge=0, description="Full, if left out.")
    fighting: Number = 9
    skill: Number = 10
    magic: Number = 10
    level: Level = 0
    xp: int = Field(0, ge=0, le=LARGEST, title="XP", description="For the house rule of levels.")
    added_hp: int = Field(
        0, ge=-LARGEST, le=LARGEST, description="What things and house rules add to `max_hp`."
    )
    gear: list[Item] = Field(default_factory=list, max_length=MAX_GEAR)
    armor: Line = ""
    spells: list[Spell] = Field(default_factory=list, max_length=MAX_SPELLS)
    price: Price | None = Field(None, title="Price of magic")
    consequences: list[Filled] = Field(default_factory=list, max_length=MAX_CONSEQUENCES)
    challenge: Level = Field(0, description="Counts for a foe only.")
    automatic: bool = Field(False, title="Always hits", description="For a foe: it does not roll.")
    creation: Creation | None = None

    @field_validator("gear", "spells", mode="before")
    @classmethod
    def _from_one_text(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return [part for part in re.split(r"[,;\n]", value) if part.strip()]

    @model_validator(mode="after")
    def _legal(self) -> Self:
        if "hp" not in self.model_fields_set:
            self.hp = self.max_hp
        if self.hp > self.max_hp:
            raise ValueError(f"HP cannot be {self.hp}, since the maximum is {self.max_hp}")
        self.tell_apart()
        return self

    def tell_apart(self) -> None:
        """Give each item an id of its own, and each spell a name of its own."""
        ids: set[str] = set()
        for item in self.gear:
            if not item.id or item.id in ids:
                taken = {one.id for one in self.gear}
                item.id = next(key for n in count(1) if (key := f"item-{n}") not in taken)
            ids.add(item.id)
        names: set[str] = set()
        for spell in self.spells:
            if folded(spell.name) in names:
                numbered = (f"{spell.name[:75]} {n}" for n in count(2))
                spell.name = next(name for name in numbered if not self.spell(name))
            names.add(folded(spell.name))

    def number(self, roll: RollName) -> int:
        number: int = getattr(self, roll)
        return number

    def spell(self, name: str) -> Spell | None:
        return next((one for one in self.spells if folded(one.name) == folded(name)), None)
