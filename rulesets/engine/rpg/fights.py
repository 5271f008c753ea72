"""Starting, running and ending a fight."""

from pydantic import Field

from rulesets.engine import turns
from rulesets.engine.actions import Choice, Choices, Reason, action
from rulesets.engine.events import GM_ONLY
from rulesets.engine.fields import Model
from rulesets.engine.game import MAX_CHARACTERS, AnyCharacter, Turn
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Refusal
from rulesets.engine.suspending import DICE_PROMPT
from rulesets.engine.views import AnyCharacterView, AnyView

NO_FIGHT = "There is no fight."


class StartFight(Model):
    who: list[str] | None = Field(None, min_length=1, max_length=2 * MAX_CHARACTERS)


def _cannot_start(view: AnyView, actor: None) -> Reason:
    if view.fight:
        return "A fight is already running."
    rolling = [one for one in view.prompts if one.kind == DICE_PROMPT and "Initiative" in one.text]
    if rolling:
        names = " and ".join(dict.fromkeys(one.asked for one in rolling))
        return f"The fight is starting, and waits for real dice from {names}."
    if all(one.absent or one.defeated for one in view.characters.values()):
        return "Nobody here can fight. Add characters or foes first."
    if all(one.absent or one.defeated or one.unfinished for one in view.characters.values()):
        return "Nobody here is ready to fight. Finish a character first."
    return None


def _everyone(view: AnyView, actor: None) -> Choices:
    return {"who": [Choice(one.id, one.name) for one in view.characters.values()]}


@action("start-fight", "Start the fight", who="gm", when=_cannot_start, choices=_everyone)
def start_fight(play: AnyPlay, params: StartFight) -> None:
    everyone = play.game.characters.values()
    if params.who is None:
        chosen = {one.id for one in everyone if not (one.is_neutral or turns.is_gone(play, one))}
    else:
        chosen = {play.character(key, "who").id for key in params.who}
    combatants = [one for one in everyone if one.id in chosen]
    for combatant in combatants:
        combatant.absent = False
    drafts = [one for one in combatants if turns.is_unfinished(play, one)]
    if len(drafts) == len(combatants):
        raise Refusal("Nobody here is ready to fight.", field="who")
    turns.start(play, [one for one in combatants if one not in drafts])
    for draft in drafts:
        text = f"{draft.name} is still being made, and joins the fight when ready."
        play.say("unfinished", text, about=[draft], to=GM_ONLY if draft.npc else None)


def _turn_waits(view: AnyView, actor: None) -> Reason:
    if view.fight is None:
        return NO_FIGHT
    active = view.characters.get(view.fight.active or "")
    if not view.seat.is_gm and (active is None or not view.controls(active)):
        return "It is not your turn."
    rules = view.ruleset.fights
    return rules.why_turn_waits(view) if rules and rules.why_turn_waits else None


@action("next-turn", "Next turn", when=_turn_waits, about_turn=True)
def next_turn(play: AnyPlay) -> None:
    characters = play.game.characters
    seen = [
        turn
        for turn in turns.current(play).turns
        if play.seat.is_gm or not characters[turn.character].hidden
    ]
    if not seen:
        turns.settle(play)
        return
    if len(seen) > 1:
        ending = characters[seen[0].character]
        play.say("turn", f"{ending.name}’s turn ends.", about=[ending], tone="quiet")
    turns.end_turn(play, seen[0])


def _no_fight(view: AnyView, actor: None) -> Reason:
    return None if view.fight else NO_FIGHT


@action("end-fight", "End the fight", who="gm", when=_no_fight)
def end_fight(play: AnyPlay) -> None:
    turns.ask_to_end(play)


def _cannot_join(view: AnyView, actor: AnyCharacterView) -> Reason:
    if view.fight is None:
        return NO_FIGHT
    if actor.unfinished:
        return f"{actor.name} is still being made, and joins the fight when ready."
    return f"{actor.name} is already in the fight." if actor.id in view.fight.order else None


@action("join-fight", "Join the fight", when=_cannot_join)
def join_fight(play: AnyPlay, actor: AnyCharacter) -> None:
    turns.join(play, actor)


def _not_fighting(view: AnyView, actor: AnyCharacterView) -> Reason:
    if view.fight is None:
        return NO_FIGHT
    return None if actor.id in view.fight.order else f"{actor.name} is not in the fight."


def _cannot_leave(view: AnyView, actor: AnyCharacterView) -> Reason:
    return _not_fighting(view, actor) or turns.why_not_walk_away(view, actor)


@action("leave-fight", "Leave the fight", when=_cannot_leave)
def leave_fight(play: AnyPlay, actor: AnyCharacter) -> None:
    play.say("leave-fight", f"{actor.name} leaves the fight.", about=[actor])
    turns.leave(play, [actor])


class Reorder(Model):
    before: str | None = Field(None, description="Who comes after them; leave out to go last.")


def _others(view: AnyView, actor: AnyCharacterView) -> Choices:
    order = view.fight.order if view.fight else []
    return {"before": [Choice(key, view.characters[key].name) for key in order if key != actor.id]}


@action("reorder", "Move in the order", who="gm", when=_not_fighting, choices=_others)
def reorder(play: AnyPlay, actor: AnyCharacter, params: Reorder) -> None:
    fight = turns.current(play)
    others = [key for key in fight.order if key != actor.id]
    if params.before is not None and params.before not in others:
        raise Refusal("Choose somebody else who is in the fight.", field="before")
    seen_before = [key for key in fight.order if not play.game.characters[key].hidden]
    turns.move(fight, actor.id, params.before)
    # Moving past a hidden foe changes nothing that the players can see.
    unseen = seen_before == [key for key in fight.order if key in seen_before]
    text = f"The GM moves {actor.name} in the order."
    play.say("reorder", text, about=[actor], tone="quiet", to=GM_ONLY if unseen else None)


def _cannot_delay(view: AnyView, actor: AnyCharacterView) -> Reason:
    if view.fight is None or view.fight.active != actor.id:
        return f"It is not {actor.name}’s turn."
    later = view.fight.order[view.fight.order.index(actor.id) + 1 :]
    if all(view.characters[key].hidden or view.characters[key].defeated for key in later):
        return f"{actor.name} is already last this round."
    return None


@action("delay", "Delay", who="gm", when=_cannot_delay, about_turn=True)
def delay(play: AnyPlay, actor: AnyCharacter) -> None:
    """Let the next visible combatant go first."""
    fight, characters = turns.current(play), play.game.characters
    later = [characters[key] for key in fight.order[fight.order.index(actor.id) + 1 :]]
    first = next(one for one in later if not (one.hidden or turns.is_defeated(play, one)))
    turns.take_out(fight, actor.id)
    fight.order.insert(fight.order.index(first.id) + 1, actor.id)
    play.say("reorder", f"{actor.name} delays until after {first.name}.", about=[actor])
    turns.settle(play)


def _cannot_be_given_the_turn(view: AnyView, actor: AnyCharacterView) -> Reason:
    if view.fight and actor.id in view.fight.spent:
        return f"It is {actor.name}’s turn already."
    return f"{actor.name} is out." if actor.defeated else _not_fighting(view, actor)


@action("give-turn", "Make it their turn", who="gm", when=_cannot_be_given_the_turn)
def give_turn(play: AnyPlay, actor: AnyCharacter) -> None:
    fight = turns.current(play)
    if actor.hidden:
        # The players' turn goes on undisturbed.
        fight.turns.insert(0, Turn(character=actor.id, round=fight.round))
        play.say("turn", f"{actor.name}’s turn.", about=[actor], tone="quiet")
    else:
        fight.turns = []
        turns.begin_turn(play, actor)


ACTIONS = [start_fight, next_turn, end_fight, join_fight, leave_fight, reorder, delay, give_turn]
