"""What an attack or a thing does to whoever it reaches."""

from typing import cast

from rulesets.engine import Model
from rulesets.engine.things import Use, inflict
from rulesets.super_clash_mini.checks import roll_pool, successes
from rulesets.super_clash_mini.health import MOST_DAMAGE, Points, heal, pay_what_is_owed, wound
from rulesets.super_clash_mini.numbers import Character, Play
from rulesets.super_clash_mini.pools import Kit, pool_of
from rulesets.super_clash_mini.sheet import StatName

USUAL_DIFFICULTY = 1


class Impact(Model):
    """It waits with the defender's question. By default it is that of the author's attack."""

    damage: int = 1
    use: Use = Use()


def needed(use: Use) -> int:
    """The successes that a save takes."""
    return USUAL_DIFFICULTY if use.difficulty is None else max(0, use.difficulty)


def _saves(play: Play, target: Character, use: Use) -> bool:
    pay_what_is_owed(play, target)
    pool = pool_of(target.data, cast(StatName, use.save), kit=Kit(target.held))
    roll = roll_pool(play, target, pool, "Save")
    saved = roll.total >= needed(use)
    play.say(
        "save",
        f"{target.name} {'shrugs it off!' if saved else 'fails to save.'}",
        about=[target],
        rolls=[roll],
        detail=f"It takes {successes(needed(use))}.",
        tone="good" if saved == target.with_party else "bad",
        data={"success": saved},
    )
    return saved


def land(play: Play, target: Character, impact: Impact) -> None:
    use, damage = impact.use, min(impact.damage, MOST_DAMAGE)
    saved = bool(use.save) and _saves(play, target, use)
    if saved:
        damage = damage // 2 if use.on_save == "half" else 0
    if damage > 0:
        wound(play, target, damage)
    if use.healing and not saved:
        heal.apply(play, target, Points(amount=int(use.healing)))
    if use.condition and not (saved or target.data.knocked_out):
        inflict(play, target, use.condition.as_thing(), good=not use.is_hostile)
