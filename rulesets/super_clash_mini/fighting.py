"""Turn order, the one thing that a turn allows, moving and advantages."""

from rulesets.engine import (
    Choice,
    Choices,
    Initiative,
    Model,
    Reason,
    Refusal,
    action,
    against_rules,
    out_of_turn,
    turns,
)
from rulesets.engine.routines import deeds
from rulesets.super_clash_mini.checks import cannot_act
from rulesets.super_clash_mini.health import call_off_clashes
from rulesets.super_clash_mini.numbers import Character, Play, Seen, View


def initiative(play: Play, character: Character) -> Initiative:
    return Initiative(rank=())  # everyone ties, and the engine breaks ties by chance


def redraw_order(play: Play) -> None:
    if play.game.options.redraw_order:
        turns.draw_order(play, [play.game.characters[key] for key in turns.current(play).order])
        play.say("reorder", "The turn order is drawn anew.", tone="quiet")


def wind_up(play: Play) -> bool:
    """Advantages and open defenses end with the fight. Damage that was dealt is still owed."""
    call_off_clashes(play, play.game.characters.values())
    for character in play.game.characters.values():
        character.data.advantage = False
    play.game.state.panel = None
    return True


def others(view: View, actor: Seen) -> list[Seen]:
    everyone = [] if view.solo else list(view.characters.values())
    return [one for one in everyone if one.id != actor.id and not (one.absent or one.down)]


def cannot_take_turn(view: View, actor: Seen) -> Reason:
    if reason := cannot_act(view, actor) or turns.why_not_their_turn(view, actor):
        return reason
    if view.fight and deeds(view.fight.spent[actor.id]):
        return out_of_turn(f"{actor.name} has already acted this turn.")
    return None


def _cannot_move(view: View, actor: Seen) -> Reason:
    return cannot_take_turn(view, actor) if view.fight else "There is no fight."


@action("move", "Move", when=_cannot_move)
def move(play: Play, actor: Character) -> None:
    turns.spend(play, actor, "move")
    play.say("move", f"{actor.name} is on the move.", about=[actor])


class Ally(Model):
    target: str


def allies(view: View, actor: Seen) -> list[Seen]:
    """Those who could use an advantage. An NPC may be on the heroes' side, so anyone counts."""
    return [one for one in others(view, actor) if not (one.data and one.data.advantage)]


def _cannot_give(view: View, actor: Seen) -> Reason:
    if not allies(view, actor):
        return "Nobody could use an advantage."
    return cannot_take_turn(view, actor)


def _ally_choices(view: View, actor: Seen) -> Choices:
    return {"target": [Choice(one.id, one.name) for one in allies(view, actor)]}


@action("give-advantage", "Give an advantage", when=_cannot_give, choices=_ally_choices)
def give_advantage(play: Play, actor: Character, params: Ally) -> None:
    ally = play.character(params.target)
    if ally is actor:
        raise Refusal("An advantage goes to somebody else.", field="target")
    if ally.data.advantage and (ally.numbers_are_open or play.seat.is_gm):
        raise Refusal(f"{ally.name} has an advantage already, and one is the most.", field="target")
    if ally.data.knocked_out:
        play.check(against_rules(f"{ally.name} is knocked out."), ally)
    turns.spend(play, actor, "advantage")
    ally.data.advantage = True
    text = f"{actor.name} gives {ally.name} an advantage!"
    play.say("advantage", text, about=[actor, ally], tone="bad" if ally.is_foe else "good")
