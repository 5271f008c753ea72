"""The house rule by which foes lose heart. A forecast calls `nerve` and `wavers` too."""

from collections.abc import Iterable

from rulesets.engine import turns
from rulesets.engine.game import AnyCharacter, Condition
from rulesets.engine.house import is_on
from rulesets.engine.play import AnyPlay
from rulesets.engine.ruleset import Vitals
from rulesets.engine.sums import Sum, add_up
from rulesets.engine.thing import Thing, bonuses

USUAL = 7
FLED = "fled"


def nerve(held: Iterable[Thing]) -> Sum:
    """A foe flees if 2d6 come to more than this."""
    return add_up([("", USUAL), *bonuses(held, "morale")])


def wavers(standing: int, total: int, halved: bool) -> bool:
    """Whether it is time to roll. `halved` is whether a lone foe is at half health or less."""
    return standing > 0 and (2 * standing <= total or (total == 1 and halved))


def _is_halved(vitals: Vitals) -> bool:
    return 2 * vitals.meter[0] <= vitals.meter[1] if vitals.meter else vitals.halved


def has_fled(conditions: Iterable[str], absent: bool) -> bool:
    return absent and FLED in conditions


def roll_morale(play: AnyPlay) -> None:
    """Hidden foes neither count nor roll, since either would give them away."""
    fight = play.game.fight
    if fight is None or fight.shaken or not is_on(play.game.options, "morale"):
        return
    fighters = [play.game.characters[key] for key in fight.order]
    foes = [(one, turns.vitals_of(play, one)) for one in fighters if one.is_foe and not one.hidden]
    standing = [one for one, vitals in foes if not vitals.down]
    if not foes or not wavers(len(standing), len(foes), _is_halved(foes[0][1])):
        return
    fight.shaken = True
    with play.together():
        fleeing = [one for one in standing if _flees(play, one)]
    for foe in fleeing:
        foe.absent = True
        foe.conditions = [*(c for c in foe.conditions[:29] if c.name != FLED), Condition(name=FLED)]
    turns.leave(play, fleeing)


def _flees(play: AnyPlay, foe: AnyCharacter) -> bool:
    roll, limit = play.roll(foe, "2d6", "Morale"), nerve(foe.held)
    flees = roll.total > limit.total
    why = f" ({limit.text})" if len(limit.parts) > 1 else ""
    play.say(
        "morale",
        f"{foe.name} {'loses heart and flees' if flees else 'fights on'}.",
        about=[foe],
        rolls=[roll],
        detail=f"House rule: it flees on more than {limit.total}{why}.",
        tone="good" if flees else "quiet",
    )
    return flees
