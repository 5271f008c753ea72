"""A turn holds two actions, of which at most one is major."""

from typing import Literal

from rulesets.d20_basic.numbers import Seen, View
from rulesets.engine import Reason, against_rules, out_of_turn, turns

ACTIONS_IN_A_TURN = 2


def actions_left(spent: list[str]) -> int:
    return max(0, ACTIONS_IN_A_TURN - spent.count("major") - spent.count("minor"))


def unconscious(view: View, actor: Seen) -> Reason:
    if not actor.down:
        return None
    return against_rules(f"{actor.name} is {actor.health if actor.defeated else 'unconscious'}.")


def helpless(view: View, actor: Seen) -> Reason:
    """For belongings, which the GM may handle for someone who is down without being asked."""
    reason = unconscious(view, actor)
    return out_of_turn(str(reason)) if reason else None


def _over_budget(view: View, actor: Seen, cost: Literal["major", "minor"]) -> Reason:
    if reason := unconscious(view, actor) or turns.why_not_their_turn(view, actor):
        return reason
    spent = view.fight.spent[actor.id] if view.fight else []
    if not actions_left(spent):
        return out_of_turn(f"{actor.name} has no actions left this turn.")
    if cost == "major" and "major" in spent:
        return out_of_turn(f"{actor.name} has used this turn’s major action.")
    return None


def no_major_action(view: View, actor: Seen) -> Reason:
    return _over_budget(view, actor, "major")


def no_minor_action(view: View, actor: Seen) -> Reason:
    return _over_budget(view, actor, "minor")
