"""What the table keeps besides its characters, and what each seat may know of it."""

from typing import Literal, TypeAlias

from pydantic import BaseModel, Field

from rulesets import engine
from rulesets.d20_adventure.sheet import Level, Sheet
from rulesets.d20_adventure.weapons import SIDES, CategoryName, damage_die
from rulesets.engine import Dice, Line, Model, Seat, add_up
from rulesets.engine.house import FightOptions, house_rule

ListName: TypeAlias = Literal["twist", "side-effect", "damage", "consequence"]
SaveState: TypeAlias = Literal["none", "allowed", "failed"]
ScoreDice: TypeAlias = Literal["3d6", "4d6kl3", "3d4"]
SCORE_DICE: dict[ScoreDice, str] = {
    "3d6": "Three d6 (the author’s)",
    "4d6kl3": "The lowest three of four d6",
    "3d4": "Three d4",
}


class Options(FightOptions):
    saves: Literal["when-allowed", "always"] = Field(
        "when-allowed",
        title="A character may save against a hit",
        description="When the GM allows it for that hit, or always.",
    )
    disaster: Literal["one-or-ten-short", "natural-one"] = Field(
        "one-or-ten-short",
        title="A failed spell is a disaster",
        description="On a natural 1 or when it is 10 or more short, or on a natural 1 only.",
    )
    unfamiliar: int = Field(
        2,
        ge=0,
        le=20,
        title="An unfamiliar spell is harder by",
        description="For a spell that is not on the caster’s sheet.",
    )
    starting_level: Level = Field(
        0, title="New characters start at level", description="From 0 (adventurer) to 5 (hero)."
    )
    critical_hits: bool = house_rule(
        False, "Critical hits", "A natural 20 on an attack always hits, and rolls its die twice."
    )
    fumbles: bool = house_rule(
        False, "Fumbles", "A natural 1 on an attack always misses, and is a d4 hit on the attacker."
    )
    advantage: bool = house_rule(
        False,
        "Advantage",
        "A roll may be made with two d20s, keeping the higher, or with disadvantage the lower.",
    )
    bonus_hp: int = house_rule(
        0, "Bonus starting HP", "Every player character has this many more HP.", ge=0, le=1000
    )
    scores: ScoreDice = house_rule(
        "3d6", "Rolling scores", "The dice that a new character places.", SCORE_DICE
    )
    levels_by_xp: bool = house_rule(
        False, "Levels by XP", "The GM awards XP. Levels 1 to 5 come at 10, 30, 60, 100 and 150."
    )


USUAL = Options()


class Hit(Model):
    """A hit that waits for the end of the round."""

    id: str
    attacker: str | None  # None for a trap, a fall or a spell gone wrong
    target: str
    weapon: str
    category: CategoryName
    proof: bool = False
    save: SaveState = "none"
    bonuses: list[tuple[str, int]] = Field(default_factory=list)  # to its damage, by name
    critical: bool = False
    halved: bool = False  # by the save that a thing allows
    condition: str = ""  # the one that came with it, and goes if it is cancelled
    called: tuple[str, int] | None = None  # real dice that were rolled with the hit, and their sum

    @property
    def sides(self) -> int:
        return damage_die(self.category, self.proof)

    @property
    def dice(self) -> str:
        return f"{'2' if self.critical else ''}d{self.sides}"

    def amount(self, total: int) -> int:
        """Of damage, given what its dice and bonuses come to."""
        return max(0, total) // (2 if self.halved else 1)


class State(Model):
    hits: list[Hit] = Field(default_factory=list)
    suggestions: dict[ListName, list[Line]] = Field(default_factory=dict)  # the GM's own


class SeenHit(BaseModel):
    id: str
    attacker: str | None
    target: str
    proof: bool
    save: SaveState
    # These are left out where they are a foe's secret.
    weapon: str = ""
    category: CategoryName | None = None
    die: int | None = None
    extras: str = ""  # "critical + Ring 1"


class SeenState(BaseModel):
    hits: list[SeenHit]
    suggestions: dict[ListName, list[str]]


Game: TypeAlias = engine.Game[Sheet, State, Options]


def is_unseen(game: Game, hit: Hit) -> bool:
    return any(game.characters[key].hidden for key in (hit.attacker, hit.target) if key)


def _die_is_open(game: Game, hit: Hit) -> bool:
    return hit.attacker is None or game.characters[hit.attacker].numbers_are_open


def view(game: Game, seat: Seat) -> SeenState:
    hits = []
    for hit in game.state.hits:
        if not seat.is_gm and is_unseen(game, hit):
            continue
        seen = SeenHit(
            id=hit.id, attacker=hit.attacker, target=hit.target, proof=hit.proof, save=hit.save
        )
        if seat.is_gm or _die_is_open(game, hit):
            seen.weapon, seen.category = hit.weapon, hit.category
            seen.die = hit.sides
            marks = ["critical" * hit.critical, add_up(hit.bonuses).terms, ", halved" * hit.halved]
            seen.extras = "".join(marks).strip(", ")
        hits.append(seen)
    return SeenState(hits=hits, suggestions=game.state.suggestions if seat.is_gm else {})


def redraw(game: Game, seat: Seat, dice: Dice) -> None:
    if seat.is_gm:
        return
    state = game.state
    state.suggestions = {"twist": [dice.new_id()]} if dice.below(2) else {}
    # A save that the GM has allowed is no secret from the player who is asked.
    state.hits = [
        hit
        for hit in state.hits
        if not is_unseen(game, hit) or hit.save == "allowed" or dice.below(2)
    ]
    for hit in state.hits:
        if not _die_is_open(game, hit):
            hit.weapon, hit.category = dice.new_id(), dice.choice(list(SIDES))
            hit.bonuses = [(dice.new_id(), dice.d(4))]
