"""NPCs on the party's side whom a player runs."""

from pydantic import Field

from rulesets.engine.actions import Choice, Choices, Reason, action
from rulesets.engine.fields import Line, Model, Name
from rulesets.engine.game import AnyCharacter
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed, Refusal, Unknown
from rulesets.engine.rpg import cast, foes
from rulesets.engine.views import AnyCharacterView, AnyView


class Hire(Model):
    seat: str | None = Field(None, title="Run by", description="A player; by default the GM.")


def _players(view: AnyView, actor: AnyCharacterView | None) -> Choices:
    return {
        "seat": [Choice(one.id, one.name) for one in view.seats.values() if one.role == "player"]
    }


def _no_party(view: AnyView, actor: AnyCharacterView | None) -> Reason:
    if actor and not actor.npc:
        return f"{actor.name} is a player character."
    return "The characters that you keep are no party." if view.solo else None


@action("hire", "Let a player run this ally", who="gm", when=_no_party, choices=_players)
def hire(play: AnyPlay, actor: AnyCharacter, params: Hire) -> None:
    seat = play.game.seats.get(params.seat) if params.seat else play.seat
    if seat is None:
        raise Unknown("There is no such seat at this table.", field="seat")
    if seat.role == "onlooker":
        raise Refusal(f"{seat.name} is an onlooker. Make them a player first.", field="seat")
    actor.side, actor.owner = "ally", None if seat.is_gm else seat.id
    if not seat.is_gm:
        cast.set_hidden(play, actor, False)
        actor.encounter = None  # or they would leave with the encounter that brought them on
        if play.ruleset.party and play.ruleset.party.on_hire:
            play.ruleset.party.on_hire(play, actor)
    runner = "the GM" if seat.is_gm else seat.name
    play.say("hire", f"{actor.name} is with the party, run by {runner}.", about=[actor])


class NewHireling(Hire):
    name: Name | None = None
    like: Line = Field("", title="Numbers", description="A starter foe's; by default rolled anew.")


def _kinds_and_players(view: AnyView, actor: None) -> Choices:
    kinds = [Choice(foe.name, foe.name) for foe in view.ruleset.character_rules.foes]
    return {**_players(view, actor), "like": kinds}


@action("add-hireling", "Add a hireling", who="gm", when=_no_party, choices=_kinds_and_players)
def add_hireling(play: AnyPlay, params: NewHireling) -> None:
    if params.like:
        kinds = {name.casefold(): load for name, load in foes.starters(play.ruleset).items()}
        if (load := kinds.get(params.like.casefold())) is None:
            raise Malformed(f"There is no starter foe called {params.like}.", field="like")
        pattern = load().character
        name, sheet = pattern.name, pattern.data.model_copy(deep=True)
    else:
        name, sheet = cast.stranger(play)
    hireling = play.add_character(params.name or name, sheet, npc=True, side="ally")
    hire.apply(play, hireling, params)
    foes.join_running_fight(play, [hireling])


ACTIONS = [hire, add_hireling]
