"""Rest, advancement and the file's other buttons. Each is an action under its own name."""

from dataclasses import replace

from pydantic import Field

from rulesets.engine.actions import Action, Choice, Choices, Reason, action
from rulesets.engine.fields import Model, Nothing
from rulesets.engine.game import AnyCharacter
from rulesets.engine.game_files import changing
from rulesets.engine.game_files.checks import pick, stats_of, unable, unmet
from rulesets.engine.game_files.harm import state_of, tell_state
from rulesets.engine.game_files.rulebook import Rulebook
from rulesets.engine.game_files.schema import Button
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import against_rules
from rulesets.engine.things import recharge
from rulesets.engine.views import AnyCharacterView, AnyView

_EVENTS = {"rest": "rest", "advance": "level", "other": "button"}


class Press(Model):
    stat: str | None = Field(None, title="Which", description="If there are several to pick from.")


def action_name(key: str) -> str:
    return key.replace("_", "-")


def is_fighting(view: AnyView, actor: AnyCharacterView) -> bool:
    return view.fight is not None and actor.id in view.fight.order


def why_not_press(book: Rulebook, spec: Button, actor: AnyCharacterView, fighting: bool) -> Reason:
    if reason := unable(actor):
        return reason
    if spec.kind == "rest" and fighting:
        return against_rules("Nobody can rest in the middle of a fight.")
    sheet, derived = actor.numbers()
    stats: list[str | None] = [*stats_of(book, spec.stats, sheet)]
    if spec.stats and not stats:
        return f"{actor.name} has nothing to pick for this."
    reasons = [unmet(book, spec, derived.scope, stat) for stat in stats or [None]]
    return reasons[0] if all(reasons) else None


def button_action(book: Rulebook, key: str) -> Action:
    spec = book.file.buttons[key]

    def when(view: AnyView, actor: AnyCharacterView) -> Reason:
        return why_not_press(book, spec, actor, is_fighting(view, actor))

    def choices(view: AnyView, actor: AnyCharacterView) -> Choices:
        return {"stat": [Choice(*one) for one in stats_of(book, spec.stats, actor.data).items()]}

    def press(play: AnyPlay, actor: AnyCharacter, params: Press) -> None:
        stat = pick(stats_of(book, spec.stats, actor.data), getattr(params, "stat", None))
        scope = book.scope(actor.data, actor.held)
        if stat:
            play.check(unmet(book, spec, scope, stat), actor)
        before = state_of(book, actor, scope)
        told, rolls = changing.apply(play, actor, spec.set, {}, {"stat": stat} if stat else {})
        play.say(
            _EVENTS[spec.kind],
            f"{actor.name}: {spec.label}.",
            about=[actor],
            rolls=rolls,
            detail=", ".join(told),
            tone="" if spec.kind == "other" else "good",
        )
        if spec.kind == "rest":
            actor.data.felled = False
            recharge(play, "rest", [actor])
        tell_state(play, actor, before)

    made = action(action_name(key), spec.label, when=when, choices=choices)(press)
    return made if spec.stats else replace(made, params=Nothing, choices=None)
