"""Everything that follows from a sheet."""

from typing import Literal, TypeAlias

from pydantic import BaseModel

from rulesets import engine
from rulesets.engine import Stat, Vitals, add_up
from rulesets.super_clash_mini.pools import Kit
from rulesets.super_clash_mini.sheet import STATS, Comic, Options, Sheet, StatName

STARTING_POWERS = 2


class Derived(BaseModel):
    status: Literal["ok", "knocked-out"]
    force: int  # the three as they stand after damage
    grace: int
    brain: int
    prices: dict[str, int]  # in XP: each stat's next point, and "power"
    explain: dict[str, str]


Character: TypeAlias = engine.Character[Sheet]
Play: TypeAlias = engine.Play[Sheet, Comic, Options]
Seen: TypeAlias = engine.CharacterView[Sheet, Derived]
View: TypeAlias = engine.View[Sheet, Derived, Comic, Options]


def power_price(held: int) -> int:
    return 0 if held < STARTING_POWERS else held


def price_of_proposing(sheet: Sheet) -> int:
    """What one more power will cost, once those that wait before it are approved."""
    return power_price(len(sheet.powers) + len(sheet.proposed))


def xp_to_spend(sheet: Sheet) -> int:
    """The price of the powers that wait for the GM is set aside."""
    held = len(sheet.powers)
    promised = sum(power_price(held + earlier) for earlier in range(len(sheet.proposed)))
    return max(0, sheet.xp - promised)


def _explained(character: Character, stat: StatName) -> str:
    sheet, helps = character.data, add_up(Kit(character.held).helps(stat))
    rolled = f"; when rolled,{helps.terms}" if helps.parts else ""
    return f"{sheet.full(stat)} − damage {sheet.lost(stat)}{rolled}"


def derive(character: Character) -> Derived:
    sheet = character.data
    prices: dict[str, int] = {stat: sheet.full(stat) for stat in STATS}
    return Derived(
        status="knocked-out" if sheet.knocked_out else "ok",
        force=sheet.now("force"),
        grace=sheet.now("grace"),
        brain=sheet.now("brain"),
        prices={**prices, "power": power_price(len(sheet.powers))},
        explain={stat: _explained(character, stat) for stat in STATS},
    )


def vitals(character: Character, derived: Derived) -> Vitals:
    sheet = character.data
    whole = sheet.force + sheet.grace + sheet.brain
    left = derived.force + derived.grace + derived.brain
    out = sheet.knocked_out
    hurt = "unhurt" if left == whole else "hurt" if 2 * left > whole else "reeling"
    return Vitals(
        health="knocked out" if out else hurt,
        down=out,
        defeated=out,
        may_rally=not character.npc,
        halved=sheet.halved,
        stats=[Stat(stat.title(), str(sheet.now(stat)), derived.explain[stat]) for stat in STATS],
    )


def stat_text(sheet: Sheet, stat: StatName) -> str:
    return f"{sheet.now(stat)} of {sheet.full(stat)}" if sheet.lost(stat) else str(sheet.full(stat))


def stats_text(sheet: Sheet) -> str:
    return ", ".join(f"{stat.title()} {stat_text(sheet, stat)}" for stat in STATS)
