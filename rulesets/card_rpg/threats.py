"""A foe plays a card. Foes never roll, so those whom it is played on roll to avoid it."""

from pydantic import Field

from rulesets.card_rpg import flow, hands
from rulesets.card_rpg.cards import Design
from rulesets.card_rpg.checks import can_roll
from rulesets.card_rpg.numbers import Seen, View
from rulesets.card_rpg.outcomes import work_on
from rulesets.card_rpg.rolling import describe
from rulesets.card_rpg.skills import listed
from rulesets.card_rpg.state import Character, Options, Play, Task
from rulesets.engine import Choice, Choices, Model, Name, Reason, Refusal, action, against_rules


def avoiding(design: Design, options: Options) -> Task | None:
    """The roll that avoids the card, if one does. Its attack bonus makes that harder."""
    if design.rolls is None:
        return None
    target = options.tricky if design.difficulty is None else design.difficulty
    target = max(-100, min(1000, target + design.bonuses.get("attack", 0)))
    return Task(skill=design.rolls, target=target, threat=design)


def _playable(actor: Seen) -> list[str]:
    hand = actor.numbers()[0].hand if actor.unhired_npc else []
    return [held.name for held in hand if held.custom and held.custom.use != "held"]


def cannot_unleash(view: View, actor: Seen) -> Reason:
    if not _playable(actor):
        return f"{actor.name} is no foe with a card to play."
    if actor.hidden:
        return f"{actor.name} is hidden. Reveal them first."
    return against_rules(f"{actor.name} is {actor.health}.") if actor.down else None


def _choices(view: View, actor: Seen) -> Choices:
    return {
        "card": [Choice(name, name) for name in _playable(actor)],
        "targets": [Choice(one.id, one.name) for one in view.company],
    }


class Unleash(Model):
    card: Name
    targets: list[Name] = Field([], max_length=100)


@action("unleash", "Play a foe’s card", who="gm", when=cannot_unleash, choices=_choices)
def unleash(play: Play, actor: Character, params: Unleash) -> None:
    held = hands.require(actor, params.card)
    if (design := held.custom) is None or design.use == "held":
        raise Refusal(f"{held.name} is not a card that a foe plays.", field="card")
    targets = [flow.aim_at(play, key, "targets") for key in dict.fromkeys(params.targets)]
    if design.reach == "self" or (design.is_kind and not targets):
        targets = [actor]
    if not targets and (design.harms or design.leaves or design.rolls):
        raise Refusal(f"Choose whom to play {held.name} on.", field="targets")
    if len(targets) > 1 and design.reach != "several":
        raise Refusal(f"{held.name} has one target.", field="targets")
    hands.spend(actor.data, held)
    others = [one for one in targets if one is not actor]
    on = f" on {listed([one.name for one in others], 'and')}" if others else ""
    play.say("card", f"{actor.name} plays {held.name}{on}.", about=[actor, *others], tone="bad")
    task = avoiding(design, play.game.options)
    rolling = [one for one in targets if task and can_roll(play, one, task)]
    for target in targets:
        if task and target in rolling:
            text = f"{target.name}: roll {describe(play, task)} to avoid {held.name}."
            play.ask(flow.CALL, text, character=target, data=task.model_dump())
        else:
            work_on(play, design, target)
    if task and rolling:
        names = listed([one.name for one in rolling], "and")
        play.say("call", f"The GM calls on {names}: {describe(play, task)}.", about=rolling)
