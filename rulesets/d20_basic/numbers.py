"""Everything that follows from a sheet."""

from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from pydantic import BaseModel

from rulesets import engine
from rulesets.d20_basic.equipment import Ability, Item
from rulesets.d20_basic.sheet import ABILITIES, Options, Sheet
from rulesets.engine import Nothing, Stat, Sum, Vitals, add_up, signed

Status: TypeAlias = Literal["ok", "dying", "stable", "dead", "out"]

DEAD_AT = -10
STABILISE_TARGET = 15
UNARMED = "unarmed"
TARGETS = {5: "Easy", 10: "Average", 15: "Hard", 20: "Very Hard", 25: "Near Impossible"}


class Derived(BaseModel):
    hp: int
    max_hp: int
    defense: int
    initiative: int
    melee: int
    ranged: int
    status: Status
    modifiers: dict[Ability, int]
    explain: dict[str, str]


Character: TypeAlias = engine.Character[Sheet]
Seen: TypeAlias = engine.CharacterView[Sheet, Derived]
Play: TypeAlias = engine.Play[Sheet, Nothing, Options]
View: TypeAlias = engine.View[Sheet, Derived, Nothing, Options]


class Weapon(NamedTuple):
    id: str
    name: str
    icon: str
    bonus: Sum
    damage: str
    ranged: bool = False


def status(sheet: Sheet, minor: bool) -> Status:
    if sheet.hp > 0:
        return "ok"
    if sheet.hp <= DEAD_AT:
        return "dead"
    return "out" if minor else "stable" if sheet.stable else "dying"


def status_of(character: Character) -> Status:
    return status(character.data, character.minor)


def check_bonus(sheet: Sheet, ability: Ability) -> Sum:
    return add_up([("level", sheet.level), (ability.upper(), sheet.mod(ability))])


def initiative_bonus(sheet: Sheet) -> Sum:
    if sheet.fixed and sheet.fixed.initiative is not None:
        return add_up([("", sheet.fixed.initiative)])
    return check_bonus(sheet, "dex")


def initiative_rank(sheet: Sheet, total: int) -> tuple[int, int]:
    return total, sheet.scores["dex"]


def attack_bonus(sheet: Sheet, ability: Ability) -> Sum:
    if sheet.fixed and sheet.fixed.attack is not None:
        return add_up([("attack", sheet.fixed.attack)])
    return check_bonus(sheet, ability)


def defense(sheet: Sheet) -> Sum:
    if sheet.fixed and sheet.fixed.defense is not None:
        return add_up([("set by the GM:", sheet.fixed.defense)])
    in_use = [item.does for item in sheet.equipped]
    return add_up(
        [
            ("", 10),
            ("level", sheet.level),
            ("DEX", sheet.mod("dex")),
            ("armor", sum(effect.armor for effect in in_use)),
            ("shield", max((effect.shield for effect in in_use), default=0)),
        ]
    )


def as_weapon(sheet: Sheet, item: Item, ability: Ability | None = None) -> Weapon:
    effect = item.does
    assert effect.damage is not None
    bonus = attack_bonus(sheet, ability or max(effect.abilities, key=sheet.mod))
    return Weapon(item.id, item.label, item.icon, bonus, effect.damage, effect.ranged)


def unarmed(sheet: Sheet) -> Weapon:
    natural = sheet.fixed.damage if sheet.fixed else None
    name, icon = ("Attack", "swords") if natural else ("Bare hands", "hand")
    return Weapon(UNARMED, name, icon, attack_bonus(sheet, "str"), natural or "1")


def ready_weapons(sheet: Sheet) -> list[Weapon]:
    """What a character can attack with now. The first is the default."""
    held = [as_weapon(sheet, item) for item in sheet.equipped if item.does.damage]
    return [*held, unarmed(sheet)]


def attack_hits(face: int, bonus: int, against: int, ties_hit: bool) -> bool:
    if face in (1, 20):
        return face == 20
    return face + bonus >= against if ties_hit else face + bonus > against


def hit_chance(bonus: int, against: int, ties_hit: bool) -> Fraction:
    return Fraction(sum(attack_hits(face, bonus, against, ties_hit) for face in range(1, 21)), 20)


def check_chance(bonus: int, target: int) -> Fraction:
    return Fraction(min(20, max(0, 21 - (target - bonus))), 20)


def opposed_chance(bonus: int, score: int, other_bonus: int, other_score: int) -> Fraction:
    lead = bonus - other_bonus
    wins = sum(min(20, max(0, face + lead - 1)) for face in range(1, 21))
    ties = max(0, 20 - abs(lead))
    if score == other_score:
        return Fraction(wins, 400 - ties)  # a full tie is rolled again
    return Fraction(wins + ties * (score > other_score), 400)


def survival_chance(hp: int) -> Fraction:
    """For a dying character whom nobody helps."""
    return 1 - Fraction(19, 20) ** (hp - DEAD_AT)


def _explain_max_hp(sheet: Sheet) -> str:
    if sheet.fixed and sheet.fixed.max_hp:
        return "set by the GM"
    per_level = add_up([("", 4), ("CON", sheet.mod("con"))])
    floor = ", but at least 1" if per_level.total < 1 else ""
    return f"({per_level.text}{floor}) × level {sheet.level}"


def derive(character: Character) -> Derived:
    sheet = character.data
    sums = {
        "defense": defense(sheet),
        "initiative": initiative_bonus(sheet),
        "melee": attack_bonus(sheet, "str"),
        "ranged": attack_bonus(sheet, "dex"),
    }
    return Derived(
        hp=sheet.hp,
        max_hp=sheet.max_hp,
        status=status_of(character),
        modifiers={ability: sheet.mod(ability) for ability in ABILITIES},
        explain={"max_hp": _explain_max_hp(sheet), **{key: one.text for key, one in sums.items()}},
        **{key: one.total for key, one in sums.items()},
    )


def vitals(character: Character, derived: Derived) -> Vitals:
    health: str = derived.status
    if derived.status == "ok":
        lost = derived.max_hp - derived.hp
        health = "unhurt" if not lost else "hurt" if lost < derived.hp else "badly hurt"
    return Vitals(
        health=health,
        down=derived.status != "ok",
        defeated=derived.status in ("dead", "out"),
        unfinished=character.data.creation is not None,
        meter=(derived.hp, derived.max_hp),
        summary=f"Level {character.data.level}",
        stats=[
            Stat("Defense", str(derived.defense), derived.explain["defense"]),
            Stat("Max HP", str(derived.max_hp), derived.explain["max_hp"]),
            Stat("Initiative", signed(derived.initiative), derived.explain["initiative"]),
            Stat("Silver", str(character.data.sp)),
        ],
    )
