"""The stored facts of a character or a foe."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rulesets.card_rpg.cards import HOUSE_CARDS, POWERS, Design, Face, face_of, standard_card
from rulesets.card_rpg.professions import PROFESSIONS, ProfessionId
from rulesets.card_rpg.skills import SKILLS, Pool, Skill, SkillName, folded
from rulesets.engine import Line, Model, Name

MAX_CARDS = 60
MAX_RESISTANCE = 20
INJURIES_TO_BE_OUT = 3
SIZE_DICE = {"small": 4, "middling": 8, "deadliest": 12}

Size = Annotated[Literal["small", "middling", "deadliest"], BeforeValidator(folded)]


def why_name_is_taken(design: Design) -> str | None:
    """A GM's card may replace a house card, but not one of the author's."""
    card = standard_card(design.name)
    if folded(design.name) in PROFESSIONS or (card and card.kind in ("power", "resistance")):
        return f"{design.name} is one of the game’s own cards, so choose another name"
    if design.kind == "resistance":
        return "a card of your own is a power, a heritage, an item or a status"
    return None


def free_name(name: str) -> str:
    """For a thing from elsewhere, which may happen to be called as one of the author's cards."""
    return f"{name[:74]} (own)" if why_name_is_taken(Design(name=name)) else name


class Held(Model):
    """A card besides the profession's own. A name alone stands for a standard card."""

    name: Name
    detail: Line = ""  # "twisted ankle"
    custom: Design | None = None
    used: int = Field(0, ge=0, description="Plays so far, of a card that has several.")

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        if isinstance(value, dict) and isinstance(value.get("custom"), dict) and "name" in value:
            return {**value, "custom": {**value["custom"], "name": value["name"]}}
        return {"name": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _known(self) -> Self:
        if self.custom:
            if reason := why_name_is_taken(self.custom):
                raise ValueError(reason)
        elif (card := standard_card(self.name)) is None:
            raise ValueError(f"there is no card called {self.name}; describe it under “custom”")
        elif card.kind == "resistance":
            raise ValueError("only a foe has Resistance; count it in foe.resistance")
        else:
            self.name = card.name
        return self

    @property
    def left(self) -> int:
        return max(1, self.face.uses - self.used)

    @property
    def face(self) -> Face:
        if self.custom:
            return face_of(self.custom)
        return POWERS.get(self.name) or HOUSE_CARDS[self.name]


class Animal(Model):
    name: Name = "Wolf"
    size: Size = "middling"


class FoeNumbers(Model):
    target: int = Field(5, ge=1, le=30, description="What a roll against it must reach.")
    successes: int = Field(1, ge=1, le=100, description="How many it takes to beat it.")
    resistance: int = Field(0, ge=0, le=MAX_RESISTANCE, description="Its Resistance cards.")


class FoeState(FoeNumbers):
    taken: int = Field(0, ge=0, le=100, description="Successes against it so far.")

    @property
    def left(self) -> int:
        return max(0, self.successes - self.taken)


class Sheet(Model):
    profession: ProfessionId | None = Field(None, description="A fighter, if left out.")
    cards: list[Held] = Field(default_factory=list, max_length=MAX_CARDS)
    spent: list[Name] = Field(default_factory=list, max_length=MAX_CARDS + 3)
    out: bool = Field(False, description="Out of this scene, with three injuries.")
    hardiness: int = Field(
        0, ge=1 - INJURIES_TO_BE_OUT, le=MAX_CARDS, description="What cards and house rules add."
    )
    animal: Animal | None = None
    dice: dict[Skill, Pool] = Field(default_factory=dict, description="This character's alone.")
    # A copy of the table's changes to the profession's dice, for prints and derived numbers.
    table_dice: dict[Skill, Pool] = Field(default_factory=dict)
    foe: FoeState | None = None

    @model_validator(mode="after")
    def _legal(self) -> Self:
        if self.profession is None and self.foe is None:
            self.profession = "fighter"
        owned = [held.name for held in self.owned]
        if self.animal is None and "Animal Buddy" in owned:
            self.animal = Animal()
        for at, name in enumerate(self.spent):
            match = next((one for one in owned if folded(one) == folded(name)), None)
            if match is None:
                raise ValueError(f"{name} is listed as spent, but is not one of the cards")
            owned.remove(match)
            self.spent[at] = match
        badly_hurt = self.count("injury") >= self.out_at
        self.out = badly_hurt and (self.out or "out" not in self.model_fields_set)
        return self

    @property
    def owned(self) -> list[Held]:
        powers = PROFESSIONS[self.profession].powers if self.profession else []
        return [*(_POWER_CARDS[name] for name in powers), *self.cards]

    @property
    def hand(self) -> list[Held]:
        """The cards that are not in the GM's pile."""
        hand = self.owned
        for name in self.spent:
            hand.remove(next(held for held in hand if held.name == name))
        return hand

    @property
    def out_at(self) -> int:
        """The number of injuries that puts them out of the scene."""
        return INJURIES_TO_BE_OUT + self.hardiness

    def helps(self, number: str) -> list[tuple[str, int]]:
        """What the cards in hand add to a number. An attack bonus is for Violence, unless the
        card has a roll of its own."""
        if not any(held.custom and held.custom.bonuses for held in self.cards):
            return []
        parts = []
        for design in filter(None, (held.custom for held in self.hand)):
            keys = [number, *(["rolls"] if number in SKILLS else [])]
            keys += ["attack"] if number == "violence" and not design.rolls else []
            if amount := sum(design.bonuses.get(key, 0) for key in keys):
                parts.append((design.name, amount))
        return parts

    def count(self, affliction: str) -> int:
        return sum(held.face.affliction == affliction for held in self.cards)

    def own_dice(self) -> dict[SkillName, Pool]:
        house = PROFESSIONS[self.profession].dice if self.profession else {}
        return {**house, **self.table_dice, **self.dice}


_POWER_CARDS = {name: Held(name=name) for name in POWERS}
