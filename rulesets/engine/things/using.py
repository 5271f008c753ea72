"""The action that uses a thing."""

from pydantic import Field

from rulesets.engine.actions import Choice, Choices, Reason, action
from rulesets.engine.fields import Model
from rulesets.engine.game import MAX_CHARACTERS, AnyCharacter
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Refusal, against_rules
from rulesets.engine.thing_checks import checked
from rulesets.engine.thing_rules import Edge, Using
from rulesets.engine.things.at_nobody import use_at_nobody
from rulesets.engine.things.holding import held, spend_use
from rulesets.engine.things.steps import Steps
from rulesets.engine.views import AnyCharacterView, AnyView, Snapshot

NO_EDGE = "Advantage is a house rule, and it is off at this table."


class UseThing(Model):
    thing: str = Field(description="Its id or its name.")
    target: str | None = None
    targets: list[str] = Field([], max_length=2 * MAX_CHARACTERS, description="For several.")
    elsewhere: bool = Field(False, description="For a sheet alone: on somebody else.")
    modifier: int = Field(0, ge=-100, le=100, description="For the situation.")
    edge: Edge | None = Field(None, title="Advantage")


def why_not_use(view: AnyView, using: Using) -> Reason:
    thing, rules = using.thing, view.ruleset.thing_rules
    if thing.left == 0:
        return against_rules(f"{thing.name} has no uses left.")
    if thing.can_be_equipped and not thing.equipped:
        return against_rules(f"{thing.name} is put away. Take it up first.")
    if rules.cannot_use:
        return rules.cannot_use(view, using)
    actor = using.actor
    return against_rules(f"{actor.name} is {actor.health}.") if actor.down else None


def _nothing_to_use(view: AnyView, actor: AnyCharacterView) -> Reason:
    usable = any(one.is_usable for one in actor.things)
    return None if usable else f"{actor.name} has nothing to use."


def _choices(view: AnyView, actor: AnyCharacterView) -> Choices:
    present = [Choice(one.id, one.name) for one in view.characters.values() if not one.absent]
    usable = [Choice(one.id, one.name) for one in actor.things if one.is_usable]
    return {"thing": usable, "target": present, "targets": present}


def _targets(play: AnyPlay, using: Using, params: UseThing) -> list[AnyCharacter]:
    use, name = using.use, using.thing.name
    keys = dict.fromkeys([*filter(None, [params.target]), *params.targets])
    targets = [play.character(key) for key in keys]
    if use.targets == "self":
        if any(one is not using.actor for one in targets):
            raise Refusal(f"{name} works only on whoever uses it.", field="target")
        return [using.actor]
    if not targets and (use.is_hostile or params.elsewhere):
        if play.game.solo:
            return []
        raise Refusal(f"Choose whom to use {name} on.", field="targets")
    if use.targets == "one" and len(targets) > use.times:
        most = "one target" if use.times == 1 else f"{use.times} targets at most"
        raise Refusal(f"{name} is for {most}.", field="targets")
    if use.attack and any(one is using.actor for one in targets):
        play.check(against_rules("Choose somebody else to attack."), using.actor)
    return targets or [using.actor]


@action("use-thing", "Use a thing", when=_nothing_to_use, choices=_choices)
def use_thing(play: AnyPlay, actor: AnyCharacter, params: UseThing) -> None:
    rules, thing = play.ruleset.thing_rules, held(actor, params.thing)
    if not thing.is_usable:
        raise Refusal(f"{thing.name} is not something to use.", field="thing")
    if params.edge and not rules.has_edge(play.game.options):
        raise Refusal(NO_EDGE, field="edge")
    # The game may have changed since the thing was made.
    using = Using(actor, checked(rules, thing), params.modifier, params.edge)
    targets = _targets(play, using, params)
    view = play.seen or Snapshot(play.ruleset, play.game).view(play.seat)
    play.check(why_not_use(view, Using(view.characters[actor.id], thing)), actor)
    if rules.pay:
        rules.pay(play, using)
    if targets:
        (rules.resolve or Steps())(play, using, targets)
    else:
        use_at_nobody(play, using)
    spend_use(actor, thing)
    play.revealed = play.revealed or actor.hidden
