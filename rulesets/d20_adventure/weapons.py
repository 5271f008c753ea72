"""The five categories of damage, and the gear that deals them."""

import re
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BeforeValidator, Field, model_validator

from rulesets.engine import Line, Model, Name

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
# Where we would put the weapons that the author does not list.
_OTHERS: dict[CategoryName, str] = {
    "light": "quarterstaff, knives, club, cudgel, sling, whip, sickle, blowgun",
    "skirmishing": "mace, hammer, handaxe, ax, hatchet, shortsword, dirk, javelin, shortbow",
    "war": "bow, longbow, crossbow, longsword, broadsword, blade, rapier, scimitar, sabre, saber, "
    "cutlass, katana, flail, morningstar, morning star, trident",
    "heavy": "greatsword, claymore, warhammer, war hammer, battleaxe, battle axe, greataxe, "
    "great axe, maul, halberd, glaive, poleaxe, lance, scythe",
}
_KNOWN_WEAPONS: dict[str, CategoryName] = {
    **{example: name for name, examples in EXAMPLES.items() for example in examples},
    **{weapon: name for name, weapons in _OTHERS.items() for weapon in weapons.split(", ")},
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
    whole = folded(name).replace("-", " ")
    for phrase in re.split(r" of |[(+,]", whole)[0], whole:  # as in "Sword of Dawn", "Mace +1"
        words = phrase.split()
        for ending in (" ".join(words[-2:]), " ".join(words[-1:])):
            if found := _KNOWN_WEAPONS.get(ending) or _KNOWN_WEAPONS.get(ending.removesuffix("s")):
                return found
    return None


def damage_die(category: CategoryName, proof: bool = False) -> int:
    """Armor that is proof against a hit makes its die one step smaller."""
    return max(SIDES["light"], SIDES[category] - 2 * proof)


class Item(Model):
    id: Annotated[Line, Field(max_length=40)] = ""  # the sheet fills it in
    name: Name
    damage: Category | None = Field(None, description="Makes it a weapon.")

    @model_validator(mode="before")
    @classmethod
    def _from_bare_name(cls, value: Any) -> Any:
        return {"name": value, "damage": guess_category(value)} if isinstance(value, str) else value

    @property
    def label(self) -> str:
        return f"{self.name} (d{SIDES[self.damage]})" if self.damage else self.name


def find(items: list[Item], id_or_name: str) -> Item | None:
    by_name = (one for one in items if folded(one.name) == folded(id_or_name))
    return next((one for one in items if one.id == id_or_name), None) or next(by_name, None)
