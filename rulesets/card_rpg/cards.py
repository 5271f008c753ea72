"""What a card says and does: the 33 powers, our house cards, and those that a GM makes."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rulesets.card_rpg.skills import SKILLS, DieSides, Skill, folded, named
from rulesets.engine import Line, Model, Name, Text, read_data
from rulesets.engine.things import MAX_USES

AfflictionName = Literal[
    "injury", "illness", "poison", "fear", "psychological", "enchantment", "curse", "possession",
    "death",
]  # fmt: skip
Affliction = Annotated[AfflictionName, BeforeValidator(folded)]
AFFLICTIONS: tuple[AfflictionName, ...] = get_args(AfflictionName)

Kind = Literal["power", "heritage", "item", "status", "resistance"]
Use = Literal["spent", "once", "kept", "held"]
Back = Literal["usual", "scene", "night"]
Aim = Literal["", "friend", "other", "foes"]

OURS = "Made up by gmtools"  # marks what is not the author's, in words that a child can read

# The colour and the icon of each kind. A profession's powers take its own colour.
KINDS: dict[Kind, tuple[str, str]] = {
    "power": ("#44507a", "sparkles"),
    "heritage": ("#7a5230", "users"),
    "item": ("#12708f", "gem"),
    "status": ("#7d2f2a", "bandage"),
    "resistance": ("#3d3d3d", "shield-ban"),
}
FATES: dict[Use, str] = {
    "spent": "Spent once played",
    "once": "Gone for good",
    "kept": "Kept",
    "held": "Kept",
}
USED_UP = "Spent after its last play"
EVERY = 100  # as the number of each affliction that a card cures
# What a card can add to. Its holder rolls skills, unless that is a foe, which has a target.
NUMBERS: dict[str, str] = {
    "rolls": "Every roll",
    "attack": "Attack",
    **{skill: skill.title() for skill in SKILLS},
    "injuries": "Injuries to be out",
    "target": "A foe’s target",
}


def _known_numbers(given: dict[str, int]) -> dict[str, int]:
    if unknown := next((key for key in given if key not in NUMBERS), None):
        raise ValueError(f"a card cannot add to “{unknown:.40}”")
    return {key: amount for key, amount in given.items() if amount and key}


Bonuses = Annotated[
    dict[Annotated[str, BeforeValidator(folded)], Annotated[int, Field(ge=-1000, le=1000)]],
    Field(examples=[{"climb": 1}]),
    AfterValidator(_known_numbers),
]
Skills = Annotated[list[Skill], Field(max_length=len(SKILLS))]
Afflictions = Annotated[list[Affliction], Field(max_length=len(AFFLICTIONS))]


class Leaves(Model):
    """The status that a card gives. A name alone stands for the status card of that name."""

    name: Name
    text: Text = ""
    bonuses: Bonuses = {}
    back: Back = Field("usual", description="When it ends by itself, if it does.")

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class Design(Model):
    """A card as a GM can make it, and so this game's form of a thing.

    A hand keeps a copy, so the card travels with its holder.
    """

    name: Name
    kind: Annotated[Kind, BeforeValidator(folded)] = "item"
    text: Text = ""
    icon: str = Field("", pattern=r"^[a-z0-9-]{0,60}$", description="A Lucide name.")
    use: Use = Field(
        "spent",
        description="Once played it is spent, gone after that once, or kept. "
        "A held card is never played.",
    )
    succeeds: Skills = Field([], description="It is an automatic success at these.")
    rescues: Skills = Field([], description="It turns a failed roll of these into a success.")
    clears: Afflictions = Field([], description="It cures one person of these.")
    wards: Afflictions = Field([], description="Its holder cannot get these.")
    boosts: Skills = Field([], description="Its holder adds its die to these.")
    die: DieSides = 8
    affliction: Affliction | None = Field(None, description="What kind of status it is.")
    cures: int = Field(EVERY, ge=1, le=EVERY, description="How many of each that it clears.")
    bonuses: Bonuses = Field({}, description="They count while it is in the hand.")
    rolls: Skill | None = Field(
        None, description="A player rolls this to make it work or, if a foe plays it, to avoid it."
    )
    difficulty: int | None = Field(
        None, ge=-100, le=1000, title="Target", description="Of that roll, unless it is at a foe."
    )
    harms: int = Field(0, ge=0, le=100, description="Successes against a foe, or else injuries.")
    leaves: Leaves | None = None
    reach: Literal["one", "several", "self"] = Field("one", title="Played on")
    uses: int = Field(1, ge=1, le=MAX_USES, description="Plays before it is spent or gone.")
    back: Back = Field("usual", description="When a spent card comes back, or a status ends.")
    when: Line = Field("", description="The words on when it is played, if not the usual ones.")

    @model_validator(mode="after")
    def _statuses_are_held(self) -> Self:
        if self.kind == "status":
            self.use = "held"
        else:
            self.affliction = None
        return self

    @property
    def is_kind(self) -> bool:
        """Whether it is meant for friends."""
        if self.harms or not self.leaves:
            return bool(self.clears) and not self.harms
        return bool(self.clears) or sum(self.leaves.bonuses.values()) > 0

    @property
    def usual_fate(self) -> str:
        if self.back != "usual" and (self.kind == "status" or self.use == "spent"):
            return f"{'Ends with' if self.kind == 'status' else 'Spent for'} the {self.back}"
        if self.use == "spent" and self.uses > 1:
            return USED_UP
        return "Kept until cured" if self.affliction else FATES[self.use]


class Face(Design):
    """A card with all that is printed on it."""

    fate: str = ""
    aim: Aim = ""  # whom it is usually played on
    choices: list[str] = []
    asks: str = ""  # a question whose answer goes in the log
    note: str = ""
    source: Literal["author", "house", "table"] = "table"

    @model_validator(mode="after")
    def _fill_in(self) -> Self:
        self.icon = self.icon or KINDS[self.kind][1]
        self.when = self.when or self._usual_moment()
        self.fate = self.fate or self.usual_fate
        self.aim = self.aim or self._usual_aim()
        return self

    @property
    def emblem(self) -> str:
        """Each of the author's powers has a drawing of its name."""
        return self.name.lower().replace(" ", "-") if self.source == "author" else ""

    def _usual_aim(self) -> Aim:
        if self.is_kind or self.reach == "self":
            return "friend"
        if not (self.succeeds or self.harms or self.leaves or self.rolls):
            return ""
        return "foes" if self.reach == "several" else "other"

    def _usual_moment(self) -> str:
        if self.use == "held":
            return "While you hold it"
        if self.succeeds:
            return f"In place of {describe_roll(self.succeeds, article=True)}"
        if self.rescues:
            return f"After your failed {describe_roll(self.rescues)}"
        if self.rolls:
            return f"With {describe_roll([self.rolls], article=True)}"
        return "At any time" if self.kind == "item" else "In place of a roll"

    @property
    def only_rescues(self) -> bool:
        does_more = self.succeeds or self.clears or self.choices or self.harms or self.leaves
        return bool(self.rescues) and not (does_more or self.rolls)


def describe_roll(skills: Skills, *, article: bool = False) -> str:
    if len(set(skills)) == len(SKILLS):
        words = "roll"
    else:
        words = f"{named(skills)} roll" if len(skills) <= 6 else "roll of one of its skills"
    return f"{'an' if words[0] in 'AIO' else 'a'} {words}" if article else words


POWERS = {
    name: Face(name=name, kind="power", source="author", **fields)
    for name, fields in read_data(__file__, "powers.toml").items()
}
HOUSE_CARDS = {
    name: Face.model_validate({"name": name, "kind": kind, "source": "house", **fields})
    for kind, cards in read_data(__file__, "house.toml").items()
    for name, fields in cards.items()
}
RESISTANCE = HOUSE_CARDS["Resistance"]
STATUS_FOR = {
    kind: next(card for card in HOUSE_CARDS.values() if card.affliction == kind)
    for kind in AFFLICTIONS
}
_BY_NAME: dict[str, Face] = {
    **{str(kind): card for kind, card in STATUS_FOR.items()},
    **{folded(name): card for name, card in {**HOUSE_CARDS, **POWERS}.items()},
}


def standard_card(name: str) -> Face | None:
    return _BY_NAME.get(folded(name))


def house_cards(kind: Kind) -> list[Face]:
    return [card for card in HOUSE_CARDS.values() if card.kind == kind]


def face_of(design: Design) -> Face:
    return Face(**design.model_dump(include=set(Design.model_fields)))
