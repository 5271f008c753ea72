"""The twelve professions."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator

from rulesets.card_rpg.skills import SKILLS, Pool, Skill, SkillName, folded
from rulesets.engine import Model, read_data

ProfessionName = Literal[
    "berserker", "cleric", "druid", "fighter", "hunter", "inquisitor", "paladin", "performer",
    "rogue", "sorcerer", "trapper", "wizard",
]  # fmt: skip
ProfessionId = Annotated[ProfessionName, BeforeValidator(folded)]


class Profession(Model):
    id: ProfessionName
    icon: str
    color: str
    text: str
    powers: list[str]
    shines: dict[Skill, Pool]
    others: dict[Skill, Pool]

    @property
    def name(self) -> str:
        return self.id.title()

    @cached_property
    def dice(self) -> dict[SkillName, Pool]:
        untrained: dict[SkillName, Pool] = {skill: [6] for skill in SKILLS}
        return {**untrained, "pick locks": [], **self.others, **self.shines}


PROFESSIONS: dict[str, Profession] = {
    key: Profession.model_validate({"id": key, **fields})
    for key, fields in read_data(__file__, "professions.toml").items()
}
