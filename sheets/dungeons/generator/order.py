"""What is asked for. The text states it, which is all that rolling a room again needs."""

import re
import zlib
from typing import Literal, NamedTuple, TypeAlias

from pydantic import Field, field_validator

from rulesets.engine import Dice, Model
from sheets.dungeons.generator.tables import themes

MIN_PLACES, MAX_PLACES, MAX_SEED = 5, 30, 10**18
Difficulty: TypeAlias = Literal["easy", "fair", "hard"]


class Pitch(NamedTuple):
    room: float  # the least chance that a rested party wins a fight on the way
    last: float  # and the last fight
    target: int  # of a check, on a d20
    harm: str


DIFFICULTIES: dict[Difficulty, Pitch] = {
    "easy": Pitch(0.99, 0.93, 10, "1d3"),
    "fair": Pitch(0.96, 0.78, 12, "1d4"),
    "hard": Pitch(0.88, 0.55, 14, "1d6"),
}
_STATED = re.compile(r"from seed (\d{1,19}) \((\w+), (\d\d?) places, (easy|fair|hard)\)")


class Order(Model):
    places: int = Field(12, ge=MIN_PLACES, le=MAX_PLACES, title="Places")
    theme: str = Field("", title="Theme", description="Left out, the seed picks one.")
    difficulty: Difficulty = Field("fair", title="Difficulty")
    seed: int = Field(
        default_factory=lambda: Dice().below(1_000_000), ge=0, le=MAX_SEED, title="Seed"
    )

    @field_validator("theme")
    @classmethod
    def _is_known(cls, theme: str) -> str:
        if (theme := theme.strip().lower()) and theme not in themes():
            raise ValueError(f"The themes are {', '.join(themes())}.")
        return theme

    @property
    def theme_id(self) -> str:
        usual = [key for key, theme in themes().items() if not theme.by_request]
        return self.theme or self.dice("theme").choice(usual)

    @property
    def pitch(self) -> Pitch:
        return DIFFICULTIES[self.difficulty]

    @property
    def stated(self) -> str:
        return f"from seed {self.seed} ({self.theme_id}, {self.places} places, {self.difficulty})"

    def dice(self, purpose: str) -> Dice:
        """Each purpose has its own, so that another party changes the fights and nothing else."""
        return Dice(self.seed << 32 | zlib.crc32(purpose.encode()))


def order_in(text: str) -> Order | None:
    if (found := _STATED.search(text)) is None:
        return None
    seed, theme, places, difficulty = found.groups()
    stated = {"seed": int(seed), "theme": theme, "places": int(places), "difficulty": difficulty}
    try:
        return Order.model_validate(stated)
    except ValueError:
        return None
