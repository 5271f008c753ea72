"""The parts of donjon's JSON that we read."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from sheets.cartography.level import MAX_SQUARES, Facing, Whole
from sheets.cartography.readers.writing import Foreign

Lines = Annotated[
    list[str], BeforeValidator(lambda one: [one] if isinstance(one, str) else one or [])
]
Mask = Annotated[int, Field(ge=-(2**32), le=2**32)]


class Square(Foreign):
    row: Whole
    col: Whole


class TheirDoor(Square):
    type: str = "door"
    desc: str | None = None
    trap: str | None = None
    secret: str | None = None


class Detail(Foreign):
    room_features: Lines = []
    monster: Lines = []
    trap: Lines = []
    hidden_treasure: Lines = []


class Contents(Foreign):
    detail: Detail | None = None


class Room(Foreign):
    id: int = Field(ge=0, le=9999)
    north: Whole
    south: Whole
    east: Whole
    west: Whole
    shape: str | None = None
    polygon: int | None = Field(None, ge=3, le=48)
    doors: dict[Facing, Annotated[list[TheirDoor], Field(max_length=100)]] | None = None
    contents: Contents | None = None


class Way(Square):
    dir: Facing
    key: str = ""


class Feature(Foreign):
    detail: str = ""
    marks: list[Square] = Field([], max_length=100)


class Settings(Foreign):
    name: str | None = None
    n_rows: Whole | None = None
    n_cols: Whole | None = None
    bleed: Any = None


class Dungeon(Foreign):
    cells: list[Annotated[list[Mask], Field(max_length=MAX_SQUARES)]] = Field(
        max_length=MAX_SQUARES, min_length=1
    )
    cell_bit: dict[str, Mask]
    rooms: list[Room | None] = Field(max_length=1_024)
    settings: Settings = Settings()
    details: dict[str, Any] | None = None
    stairs: list[Way] | None = Field(None, max_length=500)
    egress: list[Way] | None = Field(None, max_length=500)
    corridor_features: dict[str, Feature] | None = Field(None, max_length=200)
    wandering_monsters: dict[str, str] | None = Field(None, max_length=100)
