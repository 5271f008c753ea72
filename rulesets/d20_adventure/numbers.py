"""Everything that follows from a sheet."""

from fractions import Fraction
from typing import Literal, TypeAlias

from pydantic import BaseModel

from rulesets import engine
from rulesets.d20_adventure.sheet import BASE, ROLLS, RollName, Sheet
from rulesets.d20_adventure.state import Options, SeenState, State
from rulesets.d20_adventure.weapons import Item
from rulesets.engine import Stat, Sum, Vitals, add_up, percent

Status: TypeAlias = Literal["ok", "at-zero", "defeated"]

DISASTROUS_MARGIN = 10
_BARE_HANDS = Item(id="unarmed", name="Bare hands", damage="light")
_FOES_OWN = Item(id="unarmed", name="Attack", damage="skirmishing")


class Derived(BaseModel):
    hp: int
    max_hp: int
    status: Status
    chances: dict[RollName, float]
    explain: dict[str, str]


Character: TypeAlias = engine.Character[Sheet]
Seen: TypeAlias = engine.CharacterView[Sheet, Derived]
Play: TypeAlias = engine.Play[Sheet, State, Options]
View: TypeAlias = engine.View[Sheet, Derived, SeenState, Options]


def number_to_reach(
    sheet: Sheet, roll: RollName, modifier: int = 0, challenge: int | None = None, spell: int = 0
) -> Sum:
    """Level counts only against a challenge."""
    parts = [(roll.title(), sheet.number(roll)), ("spell", spell), ("situation", modifier)]
    if challenge is not None:
        parts += [("challenge", challenge), ("level", -sheet.level)]
    return add_up(parts)


def against_challenge(sheet: Sheet, challenge: int | None) -> int:
    return 0 if challenge is None else challenge - sheet.level


def challenge_between(roller: Character | Seen, other: Character | Seen | None) -> int | None:
    """A foe's challenge bears on a character's rolls, and on nobody else's."""
    if roller.npc or other is None or other.with_party or other.data is None:
        return None
    return other.data.challenge


def succeeds(face: int, number: int) -> bool:
    return face >= number


def chance(number: int) -> Fraction:
    return Fraction(min(20, max(0, 21 - number)), 20)


def is_disastrous(face: int, number: int, options: Options) -> bool:
    far_short = options.disaster == "one-or-ten-short" and number - face >= DISASTROUS_MARGIN
    return not succeeds(face, number) and (face == 1 or far_short)


def disaster_chance(number: int, options: Options) -> Fraction:
    return Fraction(sum(is_disastrous(face, number, options) for face in range(1, 21)), 20)


def hits_automatically(character: Character | Seen) -> bool:
    return character.npc and character.data is not None and character.data.automatic


def weapons(sheet: Sheet, npc: bool) -> list[Item]:
    """What somebody can attack with. The first is the default."""
    return [item for item in sheet.gear if item.damage] or [_FOES_OWN if npc else _BARE_HANDS]


def status_of(character: Character) -> Status:
    if character.data.hp > 0:
        return "ok"
    return "defeated" if character.npc else "at-zero"


def _explain_roll(character: Character, roll: RollName) -> str:
    sheet = character.data
    number, price = sheet.number(roll), sheet.price.on(roll) if sheet.price else 0
    if character.npc:
        return f"{number} or more on a d20"
    placed = number - price - BASE
    return add_up([("", BASE), ("placed", placed), ("price of magic", price)]).text


def derive(character: Character) -> Derived:
    sheet = character.data
    paid = sheet.price.hp if sheet.price else 0
    explain: dict[str, str] = {roll: _explain_roll(character, roll) for roll in ROLLS}
    explain["max_hp"] = add_up([("", sheet.max_hp + paid), ("price of magic", -paid)]).text
    return Derived(
        hp=sheet.hp,
        max_hp=sheet.max_hp,
        status=status_of(character),
        chances={roll: float(chance(sheet.number(roll))) for roll in ROLLS},
        explain=explain,
    )


def _health(derived: Derived) -> str:
    if derived.status != "ok":
        return "defeated" if derived.status == "defeated" else "no HP left"
    lost = derived.max_hp - derived.hp
    return "unhurt" if not lost else "hurt" if lost < derived.hp else "badly hurt"


def vitals(character: Character, derived: Derived) -> Vitals:
    sheet = character.data
    stats = [
        Stat(
            roll.title(),
            f"{sheet.number(roll)}+",
            f"{derived.explain[roll]}: {percent(derived.chances[roll])}",
        )
        for roll in ROLLS
    ]
    if hits_automatically(character):
        stats[0] = Stat("Fighting", "auto", "hits without rolling")
    rank = f"Challenge {sheet.challenge}" if character.npc else f"Level {sheet.level}"
    return Vitals(
        health=_health(derived),
        down=derived.status == "defeated",
        defeated=derived.status == "defeated",
        unfinished=sheet.creation is not None,
        meter=(derived.hp, derived.max_hp),
        summary=rank,
        stats=stats,
    )
