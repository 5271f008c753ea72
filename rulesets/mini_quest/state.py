"""The stored facts of a table of mini-quest: the latest run, and the best of those before it."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rulesets.engine import ANY_CASE, Model, Name, Seat
from rulesets.mini_quest.chart import (
    CHART,
    FLOORS,
    MONSTER_HP,
    MOST_ITEMS,
    AnyStat,
    ArmorKind,
    Gear,
    Kind,
    Slot,
    WeaponKind,
)
from rulesets.mini_quest.grid import Direction, Square, beside, rectangle

RoomKind: TypeAlias = Literal["plain", "sanctum", "boss", "empty"]
Outcome: TypeAlias = Literal["left", "died", "gave-up"]
MOST_ROOMS = 250  # on one floor


class Options(Model):
    short_game: bool = False


class Item(Model):
    id: int
    kind: Kind
    magic: int = Field(0, ge=0, le=2)
    slot: Slot | None = None  # where it is in use

    @property
    def gear(self) -> Gear:
        return CHART.items[self.kind]

    @property
    def is_weapon(self) -> bool:
        return "main" in self.gear.slots

    @property
    def name(self) -> str:
        return f"{self.gear.label} +{self.magic}" if self.magic else self.gear.label


class Adventurer(Model):
    rage: int = Field(ge=0, le=4)
    grace: int = Field(ge=0, le=4)
    precognition: int = Field(ge=0, le=4)
    hp: int = Field(ge=0, le=9)
    items: list[Item] = Field(min_length=1, max_length=MOST_ITEMS)

    @property
    def max_hp(self) -> int:
        return 5 + self.rage

    def using(self, slot: Slot) -> Item | None:
        return next((item for item in self.items if item.slot == slot), None)

    @property
    def weapon(self) -> Item:
        weapon = self.using("main")
        assert weapon is not None
        return weapon


class Monster(Model):
    id: int
    at: Square
    damage: int = Field(0, ge=0, lt=MONSTER_HP)


class Door(Model):
    id: int
    at: Square  # just inside it
    side: Direction
    to: int | None = None  # a room's number, once it has been opened

    @property
    def porch(self) -> Square:
        """The square just outside it."""
        return beside(self.at, self.side)


class Room(Model):
    number: int
    x: int
    y: int
    width: int = Field(ge=1, le=4)
    length: int = Field(ge=1, le=4)
    kind: RoomKind = "plain"
    corridor: list[Square] = Field(default_factory=list)  # that leads here, to the first door
    doors: list[Door] = Field(default_factory=list)
    monsters: list[Monster] = Field(default_factory=list)
    chests: int = Field(0, ge=0, le=2)
    items: list[Item] = Field(default_factory=list)  # on the ground
    rested: bool = False

    @property
    def squares(self) -> list[Square]:
        return rectangle(self.x, self.y, self.width, self.length)

    def name_of(self, monster: Monster) -> str:
        return "the boss" if self.kind == "boss" else f"monster {monster.id}"


class Turn(Model):
    """The adventurer's turn in a fight. The monsters take theirs as soon as it ends."""

    round: int = 1
    moved: bool = False
    attacked: bool = False


class Kit(Model):
    """What an adventurer sets out with."""

    weapon: Annotated[WeaponKind, ANY_CASE] = "sword"
    armor: Annotated[ArmorKind, ANY_CASE] = "metal"
    weak_stat: AnyStat | None = Field(
        None, description="The stat that starts at 0. Left out: one that the weapon does not use."
    )


class Run(Model):
    number: int
    name: Name
    kit: Kit = Field(default_factory=Kit)
    adventurer: Adventurer
    floor: int = Field(1, ge=1, le=FLOORS)
    rooms: list[Room] = Field(default_factory=list, max_length=MOST_ROOMS)
    room: int = 1
    at: Square = (0, 0)
    turn: Turn | None = None
    kills: int = 0
    items_found: int = 2  # so that each has an id of its own
    outcome: Outcome | None = None

    @property
    def here(self) -> Room:
        return self.rooms[self.room - 1]

    @property
    def free_squares(self) -> list[Square]:
        taken = {self.at, *(monster.at for monster in self.here.monsters)}
        return [square for square in self.here.squares if square not in taken]

    def room_of_kind(self, kind: RoomKind) -> Room | None:
        return next((room for room in self.rooms if room.kind == kind), None)

    @property
    def score(self) -> int:
        """Of a run that is over or, until then, of dying now."""
        return self.floor if self.outcome == "left" else self.floor - 2


class Score(Model):
    run: int
    name: Name
    score: int = Field(ge=-1, le=FLOORS)
    floor: int
    outcome: Outcome
    kills: int
    short_game: bool


class State(Model):
    run: Run | None = None
    best: list[Score] = Field(default_factory=list)

    def seat_renamed(self, seat: Seat) -> None:
        if seat.role == "player":
            for named in filter(None, [self.run, *self.best]):
                named.name = seat.name
