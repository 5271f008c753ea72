"""Using a thing on nobody who has a sheet here: every roll is made, and nothing lands."""

from rulesets.engine import unaimed
from rulesets.engine.play import AnyPlay
from rulesets.engine.rolls import Roll
from rulesets.engine.thing_rules import Using
from rulesets.engine.things.steps import Steps, roll_damage
from rulesets.engine.things.wording import describe


def use_at_nobody(play: AnyPlay, using: Using) -> None:
    rules, use, actor = play.ruleset.thing_rules, using.use, using.actor
    for _ in range(use.times if use.attack else 1):
        rolls = list((rules.unaimed or _usual_rolls)(play, using))
        if use.healing and rules.healing == "dice":
            rolls.append(play.roll(actor, use.healing, "Healing"))
        unaimed.tell(play, actor, f"uses {using.thing.name}", rolls, describe(rules, using.thing))


def _usual_rolls(play: AnyPlay, using: Using) -> list[Roll]:
    rules, critical = play.ruleset.thing_rules, False
    rolls: list[Roll] = []
    if using.use.attack and isinstance(rules.resolve, Steps) and rules.resolve.attack:
        # The step only rolls, so the user can stand in for a target. Any answering roll is dropped.
        verdict = rules.resolve.attack(play, using, using.actor)
        rolls, critical = list(verdict.rolls[:1]), verdict.critical
    if using.use.damage and rules.damage == "dice":
        rolls.append(roll_damage(play, using, critical))
    return rolls
