"""Skills, and the pools of dice that are rolled for them."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field


def folded(value: Any) -> Any:
    """A name as it is compared: "Pick-Locks" is "pick locks"."""
    if not isinstance(value, str):
        return value
    return " ".join(value.replace("-", " ").replace("_", " ").casefold().split())


SkillName = Literal[
    "animal handling", "climb", "conviction", "deceive", "intimidate", "jump", "knowledge",
    "mechanisms", "medicine", "nature", "observe", "persuade", "pick locks", "ride", "stealth",
    "survival", "swim", "violence",
]  # fmt: skip
Skill = Annotated[SkillName, BeforeValidator(folded)]
SKILLS: tuple[SkillName, ...] = get_args(SkillName)

# Each skill's icon, and what it covers.
ABOUT_SKILL: dict[SkillName, tuple[str, str]] = {
    "animal handling": ("paw-print", "Guide, soothe or read a beast or a mindless monster."),
    "climb": ("mountain", "Climb, keep your balance, squeeze through."),
    "conviction": ("shield", "Stand firm against fear, pain and enchantment."),
    "deceive": ("venetian-mask", "Tell a lie, or spot one."),
    "intimidate": ("angry", "Scare someone. It can replace persuasion, or a small fight."),
    "jump": ("rabbit", "Leap, tumble, catch in time, win a chase on foot."),
    "knowledge": ("book-open", "Anything found in books, machines, medicine and nature included."),
    "mechanisms": ("cog", "Work any machine, magical or not, or sail a ship."),
    "medicine": ("stethoscope", "Treat the hurt and the sick."),
    "nature": ("leaf", "Know plants, beasts and weather."),
    "observe": ("eye", "Notice what others miss."),
    "persuade": ("message-circle", "Talk someone round."),
    "pick locks": ("key-round", "Open locks, slip bonds, pick pockets and leave no trace."),
    "ride": ("fast-forward", "Stay on a mount and steer it."),
    "stealth": ("footprints", "Go unseen and unheard."),
    "survival": ("tent", "Find food, shelter and the way."),
    "swim": ("waves-horizontal", "Swim, or hold your breath."),
    "violence": ("sword", "Any attack, with fists, blades, arrows or spells."),
}

SIDES = (4, 6, 8, 10, 12, 20)
MAX_POOL = 4


def _read_die(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"[dD]?[0-9]{1,3}", value.strip()):
        return int(value.strip().lstrip("dD"))
    return value


def _read_pool(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    dice: list[int] = []
    for word in re.findall(r"[^\s,+]+", value.lower()):
        if word in ("none", "-", "–", "and"):
            continue
        match = re.fullmatch(r"(?:([1-9])?d)?([0-9]{1,3})", word)
        if match is None or int(match[2]) not in SIDES:
            raise ValueError("write dice like “d6 d8”, using d4, d6, d8, d10, d12 and d20")
        dice += [int(match[2])] * int(match[1] or 1)
    return dice


DieSides = Annotated[Literal[4, 6, 8, 10, 12, 20], BeforeValidator(_read_die)]
Pool = Annotated[list[DieSides], Field(max_length=MAX_POOL), BeforeValidator(_read_pool)]


def written(pool: Sequence[int]) -> str:
    return " ".join(f"d{sides}" for sides in pool)


def chance(pool: Sequence[int], target: int, modifier: int = 0, fumbles: bool = False) -> Fraction:
    """That the highest die, with the modifier, reaches the target. A fumble is all ones."""
    too_low = max(int(fumbles), target - modifier - 1)
    return 1 - Fraction(prod(min(too_low, sides) for sides in pool), prod(pool))


def with_edge(pool: Sequence[int], edge: str | None) -> list[int]:
    """The dice that are rolled under the house rule of advantage."""
    dice = list(pool)
    if dice and edge == "advantage":
        dice.append(max(dice))
    elif dice and edge:
        dice.remove(max(dice))
        return dice or [min(SIDES)]
    return dice


def mean_highest(pool: Sequence[int]) -> Fraction:
    return sum((chance(pool, face) for face in range(1, max(SIDES) + 1)), Fraction())


def listed(words: Sequence[str], last: str = "or") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def named(skills: Sequence[str], last: str = "or") -> str:
    return listed([skill.title() for skill in skills], last)
