"""What a card says and does: the 33 powers, our house cards, and those that a GM makes."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from rulesets.card_rpg.skills import SKILLS, DieSides, Skill, folded, named
from rulesets.engine import Model, Name, Text, read_data

AfflictionName = Literal[
    "injury", "illness", "poison", "fear", "psychological", "enchantment", "curse", "possession",
    "death",
]  # fmt: skip
Affliction = Annotated[AfflictionName, BeforeValidator(folded)]
AFFLICTIONS: tuple[AfflictionName, ...] = get_args(AfflictionName)

Kind = Literal["power", "heritage", "item", "status", "resistance"]
Use = Literal["spent", "once", "kept", "held"]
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

Skills = Annotated[list[Skill], Field(max_length=len(SKILLS))]
Afflictions = Annotated[list[Affliction], Field(max_length=len(AFFLICTIONS))]


class Design(Model):
    """A card as a GM can make it. A hand keeps a copy, so the card travels with its holder."""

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

    @model_validator(mode="after")
    def _statuses_are_held(self) -> Self:
        if self.kind == "status":
            self.use = "held"
        else:
            self.affliction = None
        return self


class Face(Design):
    """A card with all that is printed on it."""

    when: str = ""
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
        self.fate = self.fate or ("Kept until cured" if self.affliction else FATES[self.use])
        self.aim = self.aim or ("friend" if self.clears else "other" if self.succeeds else "")
        return self

    def _usual_moment(self) -> str:
        if self.use == "held":
            return "While you hold it"
        if self.succeeds:
            return f"In place of {describe_roll(self.succeeds, article=True)}"
        if self.rescues:
            return f"After your failed {describe_roll(self.rescues)}"
        return "At any time" if self.kind == "item" else "In place of a roll"

    @property
    def only_rescues(self) -> bool:
        return bool(self.rescues) and not (self.succeeds or self.clears or self.choices)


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
    return Face(**design.model_dump())
