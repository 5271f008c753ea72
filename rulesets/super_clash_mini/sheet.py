"""The stored facts of a character and of the comic, and the table's options."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BeforeValidator, Field, model_validator

from rulesets.engine import Line, Model, Name
from rulesets.engine.house import FightOptions, house_rule

LARGEST_STAT = 100
MOST_POWERS = 100
MOST_XP = 1_000_000


def folded(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


StatName: TypeAlias = Literal["force", "grace", "brain"]
AnyCaseStat = Annotated[StatName, BeforeValidator(folded)]
STATS: dict[StatName, str] = {
    "force": "muscle and endurance",
    "grace": "speed and balance",
    "brain": "cleverness and noticing",
}
ICONS: dict[StatName, str] = {"force": "biceps-flexed", "grace": "wind", "brain": "brain"}


class Options(FightOptions):
    redraw_order: bool = Field(
        False,
        title="Draw a new turn order every round",
        description="Otherwise the order is drawn once a fight.",
    )
    npcs_answer: bool = Field(
        True,
        title="NPCs answer by themselves",
        description="They roll all the dice they can, and damage hits their best stat; a minor "
        "one loses Force first. Turn this off to be asked each time.",
    )
    critical_hits: bool = house_rule(
        False, "Critical hits", "An attack that wins by two successes or more deals 1 more damage."
    )
    fumbles: bool = house_rule(
        False, "Fumbles", "An attack that misses with no success gives the defender an advantage."
    )

    def is_critical(self, acting: int, resisting: int) -> bool:
        return self.critical_hits and acting - resisting >= 2

    def is_fumble(self, acting: int, resisting: int) -> bool:
        return self.fumbles and acting == 0 < resisting


class Damage(Model):
    force: int = Field(0, ge=0)
    grace: int = Field(0, ge=0)
    brain: int = Field(0, ge=0)


class Sheet(Model):
    force: int = Field(2, ge=1, le=LARGEST_STAT, description="Undamaged.")
    grace: int = Field(2, ge=0, le=LARGEST_STAT, description="Undamaged.")
    brain: int = Field(2, ge=0, le=LARGEST_STAT, description="Undamaged.")
    damage: Damage = Field(default_factory=Damage)
    powers: list[Name] = Field(default_factory=list, max_length=MOST_POWERS)
    proposed: list[Name] = Field(
        default_factory=list, max_length=MOST_POWERS, description="Powers that wait for the GM."
    )
    advantage: bool = False
    xp: int = Field(0, ge=0, le=MOST_XP)

    @model_validator(mode="after")
    def _legal(self) -> Self:
        for stat in STATS:
            if self.now(stat) < 0:
                raise ValueError(
                    f"{stat.title()} is {self.full(stat)}, so it cannot take more damage"
                )
        names = [name.casefold() for name in self.powers + self.proposed]
        if len(set(names)) < len(names):
            raise ValueError("a power is listed twice")
        return self

    def full(self, stat: StatName) -> int:
        value: int = getattr(self, stat)
        return value

    def lost(self, stat: StatName) -> int:
        value: int = getattr(self.damage, stat)
        return value

    def now(self, stat: StatName) -> int:
        return self.full(stat) - self.lost(stat)

    @property
    def points_left(self) -> int:
        return sum(map(self.now, STATS))

    @property
    def halved(self) -> bool:
        return 2 * self.points_left <= self.force + self.grace + self.brain

    @property
    def knocked_out(self) -> bool:
        return self.damage.force >= self.force


def named(names: list[str], wanted: str) -> str | None:
    return next((name for name in names if name.casefold() == wanted.casefold()), None)


class Panel(Model):
    """The latest clash, drawn large for everyone. It holds only what the log tells everyone."""

    sound: Line
    caption: Annotated[str, Field(max_length=400)]
    characters: list[str]
    successes: tuple[int, int]  # the acting side's, then the other's


class Comic(Model):
    issue: int = Field(1, ge=1, le=MOST_XP)
    title: Line = ""
    panel: Panel | None = None
    unopened: bool = False  # the last issue was ended tonight, and nobody has rolled since
