"""An item, an ability or a condition, as it is stored. The same shape serves every game.

The keys in it (of a number, an attack, a save, a slot) are the game's own: see `ThingRules`.
"""

import re
from collections.abc import Iterable
from itertools import count
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rulesets.engine.fields import ANY_CASE, Line, Model, Name, Text
from rulesets.engine.thing_icons import icon_for

MAX_THINGS = 200
MAX_QUANTITY = 1_000_000
MAX_USES = 1000
MAX_TIMES = 20
OWN_BONUSES = ("attack", "damage")
"""On a thing that attacks, these count for that attack alone: a +1 spear is no help to a bow."""

Kind: TypeAlias = Literal["item", "ability", "condition"]
Period: TypeAlias = Literal["scene", "rest", "night"]
ICONS: dict[Kind, str] = {"item": "gem", "ability": "sparkles", "condition": "tag"}
# Games name their own attacks, and these are the usual names.
_FROM_AFAR = ("ranged", "missile", "shoot", "thrown")
_BY_MAGIC = ("magic", "spell", "power")


def _without_zeros(bonuses: dict[str, int]) -> dict[str, int]:
    return {key: amount for key, amount in bonuses.items() if amount}


def _number_as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


Key = Annotated[Line, Field(max_length=60), ANY_CASE]
Bonuses = Annotated[
    dict[Key, Annotated[int, Field(ge=-1000, le=1000)]],
    Field(max_length=40),
    AfterValidator(_without_zeros),
]
Measure = Annotated[Line, BeforeValidator(_number_as_text)]
Rounds = Annotated[int, Field(ge=1, le=1000)]


class Inflicted(Model):
    """The condition that a use leaves on its targets."""

    name: Name = Field(title="Condition")
    rounds: Rounds | None = None
    description: Text = ""
    bonuses: Bonuses = Field(default_factory=dict)

    def as_thing(self) -> "Thing":
        return Thing(kind="condition", **self.model_dump())


class Use(Model):
    """What using a thing does. An attack must hit, and then a save must fail, for the rest."""

    targets: Annotated[Literal["one", "several", "self"], ANY_CASE] = Field("one", title="Used on")
    attack: Key = ""
    times: int = Field(1, ge=1, le=MAX_TIMES, title="Attacks at a time")
    together: bool = Field(False, description="In one turn with the holder’s other such attacks.")
    save: Key = ""
    difficulty: int | None = Field(None, ge=-100, le=1000, description="The usual, if left out.")
    on_save: Annotated[Literal["half", "none"], ANY_CASE] = Field("half", title="Damage on a save")
    damage: Measure = ""
    healing: Measure = ""
    condition: Inflicted | None = None
    quick: bool = Field(False, description="It takes the lesser part of a turn.")

    @property
    def has_effect(self) -> bool:
        return bool(self.attack or self.save or self.damage or self.healing or self.condition)

    @property
    def is_hostile(self) -> bool:
        if self.attack or self.save or self.damage:
            return True
        bonuses = self.condition.bonuses.values() if self.condition else ()
        return not self.healing and sum(bonuses) < 0

    def symbol(self, kind: Kind) -> str:
        if self.healing and not self.damage:
            return "heart-pulse"
        if self.condition and (named := icon_for(self.condition.name)):
            return named
        if kind != "item" or not self.is_hostile:
            return ""
        if self.attack in _FROM_AFAR:
            return "crosshair"
        is_blow = self.attack and self.damage and self.attack not in _BY_MAGIC
        return "sword" if is_blow else "zap"


class Thing(Model):
    id: Annotated[Line, Field(max_length=40)] = ""  # its holder's list fills it in
    name: Name
    kind: Annotated[Kind, ANY_CASE] = "item"
    description: Text = ""
    icon: str = Field("", pattern=r"^[a-z0-9-]{0,60}$", description="A Lucide name.")
    bonuses: Bonuses = Field(default_factory=dict)
    use: Use | None = None
    uses: int | None = Field(None, ge=1, le=MAX_USES, description="No limit, if left out.")
    used: int = Field(0, ge=0)
    recharge: Annotated[Literal["never", "scene", "rest", "night"], ANY_CASE] = Field(
        "never", title="Uses come back"
    )
    rounds: Rounds | None = Field(None, description="How long a condition lasts.")
    slot: Key = Field("", title="Held or worn")
    equipped: bool = True  # an item that is put away gives no bonus
    quantity: int = Field(1, ge=1, le=MAX_QUANTITY, title="How many")
    price: int | None = Field(None, ge=0, le=1_000_000_000)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.use and not self.use.has_effect:
            self.use = None
        if self.kind != "item":
            self.slot, self.equipped, self.quantity = "", True, 1
        self.used = min(self.used, (self.uses or 0) * self.quantity)
        return self

    @property
    def left(self) -> int | None:
        """The uses that remain in the whole stack, or None if there is no limit."""
        return None if self.uses is None else self.uses * self.quantity - self.used

    @property
    def is_usable(self) -> bool:
        """With no `use`, a thing that has uses is still used, and the table says what happens."""
        return self.use is not None or self.uses is not None

    @property
    def is_plain(self) -> bool:
        """Gear such as a rope, which a player may write down unasked."""
        does_nothing = not (self.bonuses or self.is_usable or self.slot or self.price)
        return self.kind == "item" and does_nothing

    @property
    def can_be_equipped(self) -> bool:
        return self.kind == "item" and bool(self.slot or self.lasting_bonuses)

    @property
    def lasting_bonuses(self) -> dict[str, int]:
        """Those that count for whatever its holder does."""
        if self.use and self.use.attack:
            return {key: one for key, one in self.bonuses.items() if key not in OWN_BONUSES}
        return self.bonuses

    @property
    def symbol(self) -> str:
        """Its own icon, or one that follows from its name, or else from what it does."""
        if named := self.icon or icon_for(self.name):
            return named
        if self.use and (shown := self.use.symbol(self.kind)):
            return shown
        return "package" if self.is_plain else ICONS[self.kind]

    def as_document(self) -> dict[str, Any]:
        """Only what differs from the defaults, for a file that people read."""
        return self.model_dump(mode="json", exclude_defaults=True)


def with_ids(things: list[Thing]) -> list[Thing]:
    """Give each an id of its own, made from its name."""
    taken = {one.id for one in things}
    if len(taken) == len(things) and "" not in taken:
        return things
    seen: set[str] = set()
    for thing in things:
        if not thing.id or thing.id in seen:
            stem = "-".join(re.findall(r"[a-z0-9]+", thing.name.lower()))[:30] or "thing"
            ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
            thing.id = next(one for one in ids if one not in taken)
            taken.add(thing.id)
        seen.add(thing.id)
    return things


def _from_bare_name(value: Any) -> Any:
    return {"name": value} if isinstance(value, str) else value


Things = Annotated[
    list[Annotated[Thing, BeforeValidator(_from_bare_name)]],
    Field(max_length=MAX_THINGS),
    AfterValidator(with_ids),
]


def _no_conditions(things: list[Thing]) -> list[Thing]:
    if wrong := next((one for one in things if one.kind == "condition"), None):
        raise ValueError(f"{wrong.name} is a condition, and belongs among the conditions")
    return things


Belongings = Annotated[Things, AfterValidator(_no_conditions)]


def bonuses(held: Iterable[Thing], *keys: str, using: Thing | None = None) -> list[tuple[str, int]]:
    """What things add to a number, each under its name, ready for `add_up`.

    `using` is the thing that is being used, whose own attack and damage bonuses then count.
    """
    parts = []
    for thing in held:
        if using is not None and thing.id == using.id:
            counted = thing.bonuses
        else:
            counted = thing.lasting_bonuses if thing.equipped else {}
        if amount := sum(counted.get(key, 0) for key in keys):
            # "Spear +1: 1" reads better than "Spear +1 1".
            parts.append((thing.name + ":" * thing.name[-1].isdigit(), amount))
    return parts


def refill(held: Iterable[Thing], period: Period) -> list[Thing]:
    """Bring back uses, and return the things that got some. A rest or a night ends a scene too."""
    due = [one for one in held if one.used and one.recharge in (period, "scene")]
    for thing in due:
        thing.used = 0
    return due
