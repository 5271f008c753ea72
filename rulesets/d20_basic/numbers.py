"""Everything that follows from a sheet."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from pydantic import BaseModel

from rulesets import engine
from rulesets.d20_basic.edges import chance_of, ways
from rulesets.d20_basic.equipment import Ability, Item
from rulesets.d20_basic.sheet import ABILITIES, Options, Sheet
from rulesets.engine import Nothing, Stat, Sum, Vitals, add_up, signed
from rulesets.engine.things import Edge, Thing, bonuses

Status: TypeAlias = Literal["ok", "dying", "stable", "dead", "out"]
Held: TypeAlias = Sequence[Thing]

DEAD_AT = -10
SAVE_TARGET = 15
XP_FOR_EACH_LEVEL = 1000
STABILISE_TARGET = 15
UNARMED = "unarmed"
TARGETS = {5: "Easy", 10: "Average", 15: "Hard", 20: "Very Hard", 25: "Near Impossible"}

_ATTACKS_WITH: dict[str, list[Ability]] = {
    "melee": ["str"],
    "finesse": ["str", "dex"],
    "ranged": ["dex"],
    "shot": ["dex"],
    "int": ["int"],
    "wis": ["wis"],
    "cha": ["cha"],
}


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
    extra: Sum  # on the damage
    ranged: bool = False

    @property
    def damage_text(self) -> str:
        return with_extra(self.damage, self.extra)


def with_extra(dice: str, extra: Sum) -> str:
    return f"{dice}{signed(extra.total)}" if dice and extra.total else dice


def status(sheet: Sheet, minor: bool) -> Status:
    if sheet.hp > 0:
        return "ok"
    if sheet.hp <= DEAD_AT:
        return "dead"
    return "out" if minor else "stable" if sheet.stable else "dying"


def status_of(character: Character) -> Status:
    return status(character.data, character.minor)


def _trained(sheet: Sheet, ability: Ability) -> list[tuple[str, int]]:
    return [("level", sheet.level), (ability.upper(), sheet.mod(ability))]


def check_bonus(sheet: Sheet, ability: Ability, held: Held = ()) -> Sum:
    return add_up([*_trained(sheet, ability), *bonuses(held, "checks", ability)])


def save_bonus(sheet: Sheet, save: str, held: Held = ()) -> Sum:
    """The author has no saves. Ours is a check, against the number of whatever calls for it."""
    ability = next(one for one in ABILITIES if one == save)
    return add_up([*_trained(sheet, ability), *bonuses(held, "saves", ability)])


def initiative_bonus(sheet: Sheet, held: Held = ()) -> Sum:
    fixed = sheet.fixed.initiative if sheet.fixed else None
    own = _trained(sheet, "dex") if fixed is None else [("", fixed)]
    return add_up([*own, *bonuses(held, "initiative")])


def initiative_rank(sheet: Sheet, total: int) -> tuple[int, int]:
    return total, sheet.scores["dex"]


def attack_bonus(
    sheet: Sheet, ability: Ability, held: Held = (), using: Thing | None = None
) -> Sum:
    fixed = sheet.fixed.attack if sheet.fixed else None
    own = _trained(sheet, ability) if fixed is None else [("attack", fixed)]
    charms = [
        (item.label, item.effect.attack)
        for item in sheet.items
        if item.equipped and item.effect and not item.effect.damage
    ]
    return add_up([*own, *charms, *bonuses(held, "attack", using=using)])


def thing_attack_bonus(sheet: Sheet, held: Held, thing: Thing) -> Sum:
    abilities = _ATTACKS_WITH.get(thing.use.attack if thing.use else "", ["str"])
    return attack_bonus(sheet, max(abilities, key=sheet.mod), held, thing)


def defense(sheet: Sheet, held: Held = ()) -> Sum:
    equipped = sheet.equipped
    extra = [(item.label, item.effect.defense) for item in equipped if item.effect]
    extra += bonuses(held, "defense")
    if sheet.fixed and sheet.fixed.defense is not None:
        return add_up([("set by the GM:", sheet.fixed.defense), *extra])
    in_use = [item.does for item in equipped]
    return add_up(
        [
            ("", 10),
            *_trained(sheet, "dex"),
            ("armor", sum(effect.armor for effect in in_use)),
            ("shield", max((effect.shield for effect in in_use), default=0)),
            *extra,
        ]
    )


def as_weapon(sheet: Sheet, item: Item, ability: Ability | None = None, held: Held = ()) -> Weapon:
    effect = item.does
    assert effect.damage is not None
    bonus = attack_bonus(sheet, ability or max(effect.abilities, key=sheet.mod), held)
    bonus, extra = bonus.plus(item.label, effect.attack), add_up(bonuses(held, "damage"))
    return Weapon(item.id, item.label, item.icon, bonus, effect.damage, extra, effect.ranged)


def thing_as_weapon(sheet: Sheet, held: Held, thing: Thing) -> Weapon:
    assert thing.use is not None
    bonus, extra = (
        thing_attack_bonus(sheet, held, thing),
        add_up(bonuses(held, "damage", using=thing)),
    )
    ranged = thing.use.attack not in ("melee", "finesse")
    name = thing.name if thing.use.times == 1 else f"{thing.use.times} × {thing.name}"
    return Weapon(thing.id, name, thing.symbol, bonus, thing.use.damage, extra, ranged)


def unarmed(sheet: Sheet, held: Held = ()) -> Weapon:
    natural = sheet.fixed.damage if sheet.fixed else None
    name, icon = ("Attack", "swords") if natural else ("Bare hands", "hand")
    bonus, extra = attack_bonus(sheet, "str", held), add_up(bonuses(held, "damage"))
    return Weapon(UNARMED, name, icon, bonus, natural or "1", extra)


def ready_weapons(sheet: Sheet, held: Held = ()) -> list[Weapon]:
    """What a character can attack with now, things aside. The first is the default."""
    in_hand = [as_weapon(sheet, item, held=held) for item in sheet.equipped if item.does.damage]
    return [*in_hand, unarmed(sheet, held)]


def weapons_to_show(sheet: Sheet, held: Held) -> list[Weapon]:
    """Whoever has claws or a spear among their things has no use for bare hands."""
    ready = ready_weapons(sheet, held)
    armed = any(one.use and one.use.attack and one.equipped and not one.uses for one in held)
    natural = sheet.fixed.damage if sheet.fixed else None
    named = any(one.use and one.use.attack and one.use.damage == natural for one in held)
    return ready[:-1] if armed and (named or not natural) else ready


def xp_needed(level: int) -> int:
    """To get from this level to the next."""
    return XP_FOR_EACH_LEVEL * level


def attack_hits(face: int, bonus: int, against: int, ties_hit: bool) -> bool:
    if face in (1, 20):
        return face == 20
    return face + bonus >= against if ties_hit else face + bonus > against


@lru_cache(maxsize=1024)
def hit_chance(bonus: int, against: int, ties_hit: bool, edge: Edge | None = None) -> Fraction:
    return chance_of(lambda face: attack_hits(face, bonus, against, ties_hit), edge)


def check_chance(bonus: int, target: int, edge: Edge | None = None) -> Fraction:
    if edge:
        return chance_of(lambda face: face + bonus >= target, edge)
    return Fraction(min(20, max(0, 21 - (target - bonus))), 20)


def opposed_chance(
    bonus: int, score: int, other_bonus: int, other_score: int, edge: Edge | None = None
) -> Fraction:
    lead = bonus - other_bonus
    wins = sum(ways(face, edge) * min(20, max(0, face + lead - 1)) for face in range(1, 21))
    ties = sum(ways(face, edge) for face in range(1, 21) if 1 <= face + lead <= 20)
    if score == other_score:
        return Fraction(wins, 8000 - ties)  # a full tie is rolled again
    return Fraction(wins + ties * (score > other_score), 8000)


def survival_chance(hp: int) -> Fraction:
    """For a dying character whom nobody helps."""
    return 1 - Fraction(19, 20) ** (hp - DEAD_AT)


def _explain_max_hp(sheet: Sheet) -> str:
    extra = add_up(sheet.extra_hp.items()).terms if sheet.extra_hp else ""
    if sheet.fixed and sheet.fixed.max_hp:
        return f"set by the GM: {sheet.own_hp}{extra}" if extra else "set by the GM"
    per_level = add_up([("", 4), ("CON", sheet.mod("con"))])
    floor = ", but at least 1" if per_level.total < 1 else ""
    return f"({per_level.text}{floor}) × level {sheet.level}{extra}"


def derive(character: Character) -> Derived:
    sheet, held = character.data, character.held
    sums = {
        "defense": defense(sheet, held),
        "initiative": initiative_bonus(sheet, held),
        "melee": attack_bonus(sheet, "str", held),
        "ranged": attack_bonus(sheet, "dex", held),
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
            *(
                [Stat("Silver", str(character.data.sp))]
                if character.data.sp or not character.npc
                else []
            ),
        ],
    )
