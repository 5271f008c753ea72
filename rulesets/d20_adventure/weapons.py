"""The five categories of damage, and the gear that deals them."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BeforeValidator, Field, model_validator

from rulesets.engine import Model, Name

CategoryName: TypeAlias = Literal["light", "skirmishing", "war", "heavy", "terrible"]

SIDES: dict[CategoryName, int] = {
    "light": 4,
    "skirmishing": 6,
    "war": 8,
    "heavy": 10,
    "terrible": 12,
}
EXAMPLES: dict[CategoryName, tuple[str, ...]] = {
    "light": ("knife", "staff"),
    "skirmishing": ("axe", "dagger", "dart"),
    "war": ("sword", "arrow", "spear"),
    "heavy": ("great sword", "pike"),
    "terrible": ("enchanted blade", "dragon’s claw"),
}
_SPELLINGS = {spelling: name for name, sides in SIDES.items() for spelling in (name, f"d{sides}")}
_KNOWN_WEAPONS: dict[str, CategoryName] = {
    **{example: name for name, examples in EXAMPLES.items() for example in examples},
    "quarterstaff": "light",
    "bow": "war",
    "longbow": "war",
    "longsword": "war",
    "greatsword": "heavy",
}


def folded(value: Any) -> Any:
    """A name as it is compared: in any letter case, with either apostrophe."""
    return value.strip().casefold().replace("'", "’") if isinstance(value, str) else value


def _by_name_or_die(value: Any) -> Any:
    return _SPELLINGS.get(folded(value), folded(value)) if isinstance(value, str) else value


Category = Annotated[CategoryName, BeforeValidator(_by_name_or_die)]


def category_named(name: str) -> CategoryName | None:
    return _SPELLINGS.get(folded(name))


def guess_category(name: str) -> CategoryName | None:
    """By the last words, so that a rusty sword is a weapon and sword polish is not."""
    words = folded(name).split()
    for ending in (" ".join(words[-2:]), " ".join(words[-1:])):
        if found := _KNOWN_WEAPONS.get(ending) or _KNOWN_WEAPONS.get(ending.removesuffix("s")):
            return found
    return None


def damage_die(category: CategoryName, proof: bool = False) -> int:
    """Armor that is proof against a hit makes its die one step smaller."""
    return max(SIDES["light"], SIDES[category] - 2 * proof)


class Item(Model):
    name: Name
    damage: Category | None = Field(None, description="Makes it a weapon.")

    @model_validator(mode="before")
    @classmethod
    def _from_bare_name(cls, value: Any) -> Any:
        return {"name": value, "damage": guess_category(value)} if isinstance(value, str) else value
