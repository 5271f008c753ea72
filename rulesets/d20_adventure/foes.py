"""The starter foes, which are house data, and foes made from a few numbers."""

from pydantic import Field

from rulesets.d20_adventure.sheet import LARGEST, Level, Number, Sheet
from rulesets.d20_adventure.weapons import Category, Item
from rulesets.engine import Foe, Model, read_data

FOES = [Foe(**foe) for foe in read_data(__file__, "foes.toml")["foes"]]


class QuickFoe(Model):
    hp: int = Field(6, ge=1, le=LARGEST, title="HP")
    fighting: Number = 11
    automatic: bool = Field(False, title="Hits without rolling")
    damage: Category = "skirmishing"
    challenge: Level = 0


def quick_foe(stats: QuickFoe) -> Sheet:
    return Sheet(
        max_hp=stats.hp,
        skill=11,
        magic=11,
        gear=[Item(name="Attack", damage=stats.damage)],
        **stats.model_dump(include={"fighting", "automatic", "challenge"}),
    )
