"""Everything that follows from a sheet."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, TypeAlias

from pydantic import BaseModel

from rulesets import engine
from rulesets.d20_adventure.sheet import BASE, ROLLS, RollName, Sheet
from rulesets.d20_adventure.state import Options, SeenState, State
from rulesets.d20_adventure.weapons import Item
from rulesets.engine import Stat, Sum, Vitals, add_up, percent
from rulesets.engine.things import Edge, Thing, bonuses

Status: TypeAlias = Literal["ok", "at-zero", "defeated"]

DISASTROUS_MARGIN = 10
_BARE_HANDS = Item(id="unarmed", name="Bare hands", damage="light")
_FOES_OWN = Item(id="unarmed", name="Attack", damage="skirmishing")


class Derived(BaseModel):
    hp: int
    max_hp: int
    status: Status
    rolls: dict[RollName, int]  # the numbers to reach, with what things do for them
    chances: dict[RollName, float]
    explain: dict[str, str]


Character: TypeAlias = engine.Character[Sheet]
Seen: TypeAlias = engine.CharacterView[Sheet, Derived]
Play: TypeAlias = engine.Play[Sheet, State, Options]
View: TypeAlias = engine.View[Sheet, Derived, SeenState, Options]


def number_to_reach(
    sheet: Sheet,
    roll: RollName,
    modifier: int = 0,
    challenge: int | None = None,
    spell: int = 0,
    helps: Iterable[tuple[str, int]] = (),
) -> Sum:
    """Level counts only against a challenge. A bonus helps, so it lowers the number."""
    parts = [(roll.title(), sheet.number(roll)), *((name, -amount) for name, amount in helps)]
    parts += [("spell", spell), ("situation", modifier)]
    if challenge is not None:
        parts += [("challenge", challenge), ("level", -sheet.level)]
    return add_up(parts)


def number_for(
    roller: Character | Seen,
    roll: RollName,
    modifier: int = 0,
    challenge: int | None = None,
    spell: int = 0,
    *,
    purpose: Literal["", "attack", "saves"] = "",
    using: Thing | None = None,
) -> Sum:
    """With the bonuses of all that the roller holds."""
    assert roller.data is not None
    helps = bonuses(roller.held, roll, purpose, using=using)
    return number_to_reach(roller.data, roll, modifier, challenge, spell, helps)


def against_challenge(sheet: Sheet, challenge: int | None) -> int:
    return 0 if challenge is None else challenge - sheet.level


def challenge_between(roller: Character | Seen, other: Character | Seen | None) -> int | None:
    """A foe's challenge bears on a character's rolls, and on nobody else's."""
    if roller.npc or other is None or other.with_party or other.data is None:
        return None
    return other.data.challenge


def succeeds(face: int, number: int) -> bool:
    return face >= number


def hits(face: int, number: int, options: Options) -> bool:
    """As `succeeds`, with the house rules for an attack's natural 20 and 1."""
    if face == 20 and options.critical_hits:
        return True
    return face >= number and not (face == 1 and options.fumbles)


def _on_the_kept_die(faces: Iterable[int], edge: Edge | None) -> Fraction:
    """The chance that one of these faces is the one that counts."""
    ways = {None: (0, 20), "advantage": (2, -1), "disadvantage": (-2, 41)}
    slope, base = ways[edge]  # of the 400 throws of two d20s
    return Fraction(sum(slope * face + base for face in faces), 400)


def chance(number: int, edge: Edge | None = None) -> Fraction:
    return _on_the_kept_die(range(max(1, number), 21), edge)


def hit_chance(number: int, options: Options, edge: Edge | None = None) -> Fraction:
    return _on_the_kept_die((face for face in range(1, 21) if hits(face, number, options)), edge)


def is_disastrous(face: int, number: int, options: Options) -> bool:
    far_short = options.disaster == "one-or-ten-short" and number - face >= DISASTROUS_MARGIN
    return not succeeds(face, number) and (face == 1 or far_short)


def disaster_chance(number: int, options: Options, edge: Edge | None = None) -> Fraction:
    return _on_the_kept_die((n for n in range(1, 21) if is_disastrous(n, number, options)), edge)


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
    helps = [(name, -amount) for name, amount in bonuses(character.held, roll)]
    if character.npc:
        return f"{add_up([('', number), *helps]).text} or more on a d20"
    placed = number - price - BASE
    return add_up([("", BASE), ("placed", placed), ("price of magic", price), *helps]).text


def _explain_hp(character: Character) -> str:
    sheet, given = character.data, bonuses(character.held, "max_hp")
    paid = sheet.price.hp if sheet.price else 0
    rest = sheet.added_hp - add_up(given).total
    given.append(("house rule" if sheet.max_hp > 1 else "never below one", rest))
    own = sheet.max_hp + paid - sheet.added_hp
    return add_up([("", own), ("price of magic", -paid), *given]).text


def derive(character: Character) -> Derived:
    sheet = character.data
    rolls = {roll: number_for(character, roll).total for roll in ROLLS}
    explain: dict[str, str] = {roll: _explain_roll(character, roll) for roll in ROLLS}
    explain["max_hp"] = _explain_hp(character)
    return Derived(
        hp=sheet.hp,
        max_hp=sheet.max_hp,
        status=status_of(character),
        rolls=rolls,
        chances={roll: float(chance(number)) for roll, number in rolls.items()},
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
            f"{derived.rolls[roll]}+",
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
