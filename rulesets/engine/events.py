"""What an action tells the table, and to whom."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from rulesets.engine.game import Seat
from rulesets.engine.rolls import Roll

Tone: TypeAlias = Literal["", "good", "bad", "quiet"]


class Audience(BaseModel):
    model_config = ConfigDict(frozen=True)

    gm: bool = False
    others: bool = False  # players, onlookers and the TV
    seats: tuple[str, ...] = ()
    but: tuple[str, ...] = ()

    def includes(self, seat: Seat) -> bool:
        if seat.id in self.but:
            return False
        return seat.id in self.seats or (self.gm if seat.is_gm else self.others)


EVERYONE = Audience(gm=True, others=True)
GM_ONLY = Audience(gm=True)
ALL_BUT_GM = Audience(others=True)


def only(*seat_ids: str, gm: bool = False) -> Audience:
    return Audience(seats=seat_ids, gm=gm)


def all_but(*seat_ids: str) -> Audience:
    return Audience(gm=True, others=True, but=seat_ids)


class Event(BaseModel):
    kind: str
    text: str
    audience: Audience
    detail: str = ""
    tone: Tone = ""
    characters: list[str] = Field(default_factory=list)
    rolls: list[Roll] = Field(default_factory=list)
    data: dict[str, Any] = Field(default_factory=dict)

    def told(self) -> dict[str, Any]:
        """The event as a seat receives it. The audience would hint at what others were told."""
        return self.model_dump(mode="json", exclude={"audience"})


def seen_by(seat: Seat, events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.audience.includes(seat)]
