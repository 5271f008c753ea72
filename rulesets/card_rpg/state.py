"""The stored facts of the table, its options, and what each seat may know of them."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BeforeValidator, Field

from rulesets import engine
from rulesets.card_rpg.cards import OURS, Afflictions, Design, Face
from rulesets.card_rpg.professions import ProfessionId
from rulesets.card_rpg.sheet import SIZE_DICE, Sheet
from rulesets.card_rpg.skills import DieSides, Pool, Skill, folded
from rulesets.engine import Dice, Line, Model, Name, Seat, Text
from rulesets.engine.house import house_rule
from rulesets.engine.things import Edge

MAX_DESIGNS = 200

Modifier = Annotated[int, Field(ge=-100, le=100, description="For the situation.")]
TargetNumber = Annotated[int, Field(ge=-100, le=1000)]


def _night_is_session(value: Any) -> Any:
    return "session" if folded(value) == "night" else folded(value)


Period = Annotated[Literal["adventure", "session"], BeforeValidator(_night_is_session)]


class Options(Model):
    cards_return: Period = Field(
        "adventure",
        title="Spent cards come back after each",
        description="The author says both. The adventure is our ruling.",
        json_schema_extra={
            "x-choices": [
                {"value": "adventure", "label": "Adventure"},
                {"value": "session", "label": "Night"},
            ]
        },
    )
    easy: int = Field(3, ge=1, le=30, title="Easy target", description=OURS)
    tricky: int = Field(5, ge=1, le=30, title="Tricky target", description=OURS)
    hard: int = Field(7, ge=1, le=30, title="Hard target", description=OURS)
    heroic: int = Field(9, ge=1, le=30, title="Heroic target", description=OURS)
    small_die: DieSides = Field(4, title="A small beast’s die", description=OURS)
    middling_die: DieSides = Field(8, title="A middling beast’s die", description=OURS)
    critical_hits: bool = house_rule(
        False,
        "Critical hits",
        "A success against a foe counts twice if the die that counts shows its highest face.",
    )
    fumbles: bool = house_rule(
        False, "Fumbles", "A roll of nothing but ones always fails, and no card can rescue it."
    )
    advantage: bool = house_rule(
        False,
        "Advantage",
        "With advantage, roll your largest die twice. With disadvantage, leave it out; a lone "
        "die becomes a d4.",
    )
    bonus_injuries: int = house_rule(
        0,
        "Tougher heroes",
        "It takes this many more injuries to put someone out of the scene.",
        ge=0,
        le=10,
    )

    @property
    def size_dice(self) -> dict[str, int]:
        """The Violence die of an animal or a form. That of the deadliest is the author's."""
        return {**SIZE_DICE, "small": self.small_die, "middling": self.middling_die}

    @property
    def targets(self) -> dict[str, int]:
        return {"Easy": self.easy, "Tricky": self.tricky, "Hard": self.hard, "Heroic": self.heroic}

    @property
    def has_house_targets(self) -> bool:
        return self.targets == USUAL.targets

    def note_on(self, face: Face) -> str:
        """Our note for the GM, with this table's dice for beasts."""
        return face.note.format(small=f"d{self.small_die}", middling=f"d{self.middling_die}")


USUAL = Options()


class Task(Model):
    """What is rolled for. A foe's number is secret, so a task against one has no `target`."""

    skill: Skill
    target: TargetNumber | None = None
    foe: str | None = None
    modifier: Modifier = 0
    injured: bool = False  # the GM says that injuries matter
    spare_die: bool = False  # the GM lets someone with no dice for the skill roll after all
    edge: Edge | None = None
    aided: list[tuple[str, int]] = []  # the bonus of the card that the roll is for
    threat: Design | None = None  # a foe's card, which works if the roll fails

    def is_same_check(self, other: "Task") -> bool:
        return (self.skill, self.target, self.foe) == (other.skill, other.target, other.foe)


class Cast(Model):
    """A card as it was played, kept while its result waits for a roll or for the GM."""

    card: Name
    by: str
    targets: list[str] = []
    choice: Line = ""
    subject: Line = ""
    past_wards: bool = False  # the GM has overridden a ward on its target
    call: str | None = None  # the GM's call that it answers in place of a roll, by its prompt's id
    rescue: str | None = None  # the same as its roll's, if it rescues one
    design: Design | None = None  # of a GM's own card that rides on a roll
    critical: bool = False


class LastRoll(Model):
    task: Task
    total: int
    success: bool
    cast: Cast | None = None  # the power that rides on it
    call: str | None = None  # the GM's call that it answers, by its prompt's id
    rescue: str | None = None  # set while the card that rescued it waits for the GM's word
    in_vain: list[Name] = []  # the cards that were declined or resisted as its rescue
    fumble: bool = False

    def can_be_rescued_by(self, face: Face) -> bool:
        fits = self.task.skill in face.rescues and face.name not in self.in_vain
        return fits and not (self.success or self.fumble)


class Lead(Model):
    """A roll that Leadership shares."""

    by: str
    roll: LastRoll
    followers: list[str] = []


class Effect(Model):
    """A power that is still at work."""

    id: str
    card: Name
    by: str
    on: str | None = None
    text: str  # "Wren is an eagle"
    lasts: Literal["scene", "adventure", "dismissed", "minutes"] = "scene"
    minutes: int = 0
    role: Literal["", "form", "frenzy", "giant", "animal", "possession", "aura", "lead"] = ""
    die: int = 0
    wards: Afflictions = []


class State(Model):
    scene: int = 1
    title: Line = ""
    acted: list[str] = []
    # Each character's latest roll, while a card or a consequence can still follow it.
    rolls: dict[str, LastRoll] = {}
    lead: Lead | None = None
    effects: list[Effect] = Field([], max_length=300)
    dice: dict[ProfessionId, dict[Skill, Pool]] = {}
    # The GM's preparation: cards of their own, and ruling notes by card name.
    designs: list[Design] = Field([], max_length=MAX_DESIGNS)
    notes: dict[Name, Text] = Field({}, max_length=2 * MAX_DESIGNS)


Character: TypeAlias = engine.Character[Sheet]
Game: TypeAlias = engine.Game[Sheet, State, Options]
Play: TypeAlias = engine.Play[Sheet, State, Options]


def seen_state(game: Game, seat: Seat) -> State:
    state = game.state
    if seat.is_gm:
        return state
    hidden = {one.id for one in game.characters.values() if one.hidden}

    def in_sight(roll: LastRoll) -> bool:
        return hidden.isdisjoint([roll.task.foe, *(roll.cast.targets if roll.cast else ())])

    return State.model_construct(
        scene=state.scene,
        title=state.title,
        acted=state.acted,
        rolls={key: roll for key, roll in state.rolls.items() if in_sight(roll)},
        lead=state.lead if state.lead and in_sight(state.lead.roll) else None,
        effects=[
            effect.model_copy(update={"on": None}) if effect.on in hidden else effect
            for effect in state.effects
        ],
        dice=state.dice,
        designs=[],
        notes={},
    )


def redraw(game: Game, seat: Seat, dice: Dice) -> None:
    if not seat.is_gm:
        names = [dice.new_id() for _ in range(dice.below(4))]
        game.state.designs = [Design(name=name, text=dice.new_id()) for name in names]
        game.state.notes = {name: dice.new_id() for name in [*names, "Smash"]}
