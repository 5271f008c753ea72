"""The stored facts of one table. Anything that can be worked out from them is not here."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from pydantic import BaseModel, Field, field_validator

from rulesets.engine.calls import Call
from rulesets.engine.clocks import MAX_CLOCKS, Clock
from rulesets.engine.exploration import Exploration
from rulesets.engine.fields import Model, Name
from rulesets.engine.rolls import Sides
from rulesets.engine.sides import Side, Sided
from rulesets.engine.stash import Stash
from rulesets.engine.thing import Belongings, Thing

SheetT = TypeVar("SheetT", bound=BaseModel)
StateT = TypeVar("StateT", bound=BaseModel)
OptionsT = TypeVar("OptionsT", bound=BaseModel)

Role: TypeAlias = Literal["gm", "player", "onlooker"]
MAX_CHARACTERS = 100
MAX_TURNS = 1000


@dataclass(frozen=True)
class Seat:
    id: str
    name: str
    role: Role
    real_dice: bool = False
    host: bool = False  # manages the table: the GM, or in a microgame one of the players
    bot: bool = False
    heroes_only: bool = False  # of a GM with real dice: the app rolls for all but the heroes

    @property
    def takes_called_rolls(self) -> bool:
        return self.real_dice and self.heroes_only and self.is_gm

    @property
    def types_every_roll(self) -> bool:
        return self.real_dice and not self.takes_called_rolls

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


class Condition(Model):
    """A named state. A timed one counts the turns of the character `until`."""

    name: Name
    until: str | None = None
    turns: int = Field(0, ge=0, le=MAX_TURNS)
    edge: Literal["start", "end"] = "start"
    thing: Thing | None = None  # what it does, if anything

    @field_validator("thing")
    @classmethod
    def _as_condition(cls, thing: Thing | None) -> Thing | None:
        if thing:
            thing.kind, thing.id = "condition", f"condition:{thing.name.casefold()}"[:40].strip()
        return thing


class Character(Model, Sided, Generic[SheetT]):
    id: str
    name: Name
    data: SheetT
    position: int = 0  # the order in which characters were added
    owner: str | None = None  # a seat's id; without one, the GM runs the character
    npc: bool = False
    side: Side = "foe"  # of an NPC
    encounter: str | None = Field(None, max_length=40)  # the id of the one that brought an NPC on
    minor: bool = False
    hidden: bool = False
    shown: bool = False  # an NPC whose numbers the players may see
    absent: bool = False
    conditions: list[Condition] = Field(default_factory=list, max_length=30)
    things: Belongings = Field(default_factory=list)

    @property
    def held(self) -> list[Thing]:
        """Their items and abilities, and those of their conditions that do something."""
        return [*self.things, *(one.thing for one in self.conditions if one.thing)]

    @property
    def hired(self) -> bool:
        """An ally whom a player runs."""
        return self.npc and self.side == "ally" and self.owner is not None and not self.hidden

    @property
    def numbers_are_open(self) -> bool:
        return not self.hidden and (self.shown or not self.npc or self.hired)


class Turn(Model):
    character: str
    round: int
    spent: list[str] = Field(default_factory=list)
    # For a turn that opened early, behind a hidden foe's: its start had nothing to do ("idle"),
    # and must be run again because that foe has since changed the character's health ("owed").
    start: Literal["done", "idle", "owed"] = "done"


class Fight(Model):
    order: list[str] = Field(default_factory=list)
    ranks: dict[str, list[int]] = Field(default_factory=dict)  # compared, highest first
    initiative: dict[str, int] = Field(default_factory=dict)  # the number that everyone sees
    round: int = 1
    cursor: str | None = None  # whose turn began last
    # Usually one. A hidden foe's turn stays open beside that of the next visible combatant.
    turns: list[Turn] = Field(default_factory=list)
    begun: dict[str, int] = Field(default_factory=dict)  # the round of each one's latest turn
    moved: list[str] = Field(default_factory=list)  # down the order during this round's turn
    shaken: bool = False  # the foes have rolled for morale, which they do once in a fight

    def turn_of(self, character_id: str) -> Turn | None:
        return next((turn for turn in self.turns if turn.character == character_id), None)


class Prompt(Model):
    """A choice that waits for a seat, for a character's player, or failing both for the GM."""

    id: str
    kind: str
    text: str
    character: str | None = None
    seat: str | None = None
    quiet: bool = False  # others are not told that the table waits
    data: dict[str, Any] = Field(default_factory=dict)  # shown to whoever is asked
    private: dict[str, Any] = Field(default_factory=dict)  # shown to nobody


class Request(Model):
    action: str
    actor: str | None = None
    params: dict[str, Any] = Field(default_factory=dict)
    faces: list[int] | None = None  # typed from real dice, in the order rolled
    override: bool = False


class Thrown(Model):
    sides: Sides
    face: int | None = None  # None while someone has yet to type it
    typed: bool = False
    roller: str | None = None  # a character's id
    stand_in: bool = False  # only the total is known


class Suspended(Model):
    """An action that waits for real dice, with all the chance it has used so far."""

    seat: str
    request: Request
    thrown: list[Thrown]
    draws: list[int]
    turn: str = ""  # what its sender saw, if the action is about the turn
    paid: list[Turn] = Field(default_factory=list)  # what it spent of a turn when it was begun


class Game(Model, Generic[SheetT, StateT, OptionsT]):
    state: StateT
    options: OptionsT
    fight: Fight | None = None
    prompts: list[Prompt] = Field(default_factory=list, max_length=200)
    suspended: dict[str, Suspended] = Field(default_factory=dict)
    calls: list[Call] = Field(default_factory=list, max_length=300)  # oldest first
    clocks: list[Clock] = Field(default_factory=list, max_length=MAX_CLOCKS)
    stash: Stash = Field(default_factory=Stash)
    exploration: Exploration = Field(default_factory=Exploration)
    # These are stored apart from the table's document.
    characters: dict[str, Character[SheetT]] = Field(default_factory=dict, exclude=True)
    seats: dict[str, Seat] = Field(default_factory=dict, exclude=True)
    solo: bool = Field(False, exclude=True)  # a player's private table, away from any GM

    @property
    def gm(self) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.is_gm), None)

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.role == "player"]

    @property
    def party(self) -> list[Character[SheetT]]:
        """The player characters who are here tonight."""
        return [one for one in self.characters.values() if not one.npc and not one.absent]

    @property
    def company(self) -> list[Character[SheetT]]:
        """The party and its hirelings."""
        hirelings = [one for one in self.characters.values() if one.hired and not one.absent]
        return self.party + hirelings

    @property
    def open_prompts(self) -> list[Prompt]:
        """Without those whose answer is given and waits for real dice."""
        requests = [waiting.request for waiting in self.suspended.values()]
        answered = [one.params.get("prompt") for one in requests if one.action == "answer"]
        return [prompt for prompt in self.prompts if prompt.id not in answered]

    def seat_of(self, character: Character[SheetT]) -> Seat | None:
        """Who rolls and chooses for a character."""
        owner = self.seats.get(character.owner or "")
        played = (character.hired or not character.npc) and not character.absent
        runs_it = owner and owner.role != "onlooker" and played
        return owner if runs_it else self.gm

    def seat_asked(self, prompt: Prompt) -> Seat | None:
        if character := self.characters.get(prompt.character or ""):
            return self.seat_of(character)
        return self.seats.get(prompt.seat or "") or self.gm


AnyGame: TypeAlias = Game[Any, Any, Any]
AnyCharacter: TypeAlias = Character[Any]
