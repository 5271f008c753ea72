"""The house rule by which each side rolls initiative once, for all of its members."""

from collections.abc import Sequence

from rulesets.engine.game import AnyCharacter, Fight
from rulesets.engine.play import AnyPlay
from rulesets.engine.ruleset import Initiative


def by_side(play: AnyPlay, fight: Fight, combatants: Sequence[AnyCharacter]) -> list[Initiative]:
    """A latecomer takes their side's roll. Nobody in sight takes a roll that was made in secret."""
    present = [play.game.characters[key] for key in fight.order if key in fight.initiative]
    rolled = [(one, fight.initiative[one.id]) for one in present if one not in combatants]
    totals = {}
    for one in sorted(combatants, key=lambda one: one.hidden):
        known = (
            total
            for mate, total in sorted(rolled, key=lambda pair: pair[0].hidden)
            if mate.with_party == one.with_party and (one.hidden or not mate.hidden)
        )
        totals[one.id] = next(known, None) or _roll(play, one)
        rolled.append((one, totals[one.id]))
    return [
        Initiative((totals[one.id], int(one.with_party), -one.position), totals[one.id])
        for one in combatants
    ]


def _roll(play: AnyPlay, roller: AnyCharacter) -> int:
    roll = play.roll(roller, "d6", "Initiative for the side")
    text = f"{roller.name}, for {'the party' if roller.with_party else 'the foes'}"
    play.say("initiative", text, about=[roller], rolls=[roll], tone="quiet")
    return roll.total
