"""Who is at the table: arriving, leaving, and what the GM may change about them."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict

from rulesets.engine import conditions, turns
from rulesets.engine.actions import Choice, Choices, action
from rulesets.engine.changes import describe_changes
from rulesets.engine.events import GM_ONLY
from rulesets.engine.fields import Model, Name
from rulesets.engine.game import AnyCharacter
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Forbidden, Malformed, Refusal, Unknown, validated
from rulesets.engine.rpg.numbering import number_among_visible
from rulesets.engine.ruleset import CharacterRules, Document
from rulesets.engine.sides import Side
from rulesets.engine.suspending import drop_suspended
from rulesets.engine.views import AnyCharacterView, AnyView


def arrive(play: AnyPlay, character: AnyCharacter, **fields: Any) -> AnyCharacter:
    """Seat a character that comes from a file, the archive or another table."""
    if (character.npc or character.hidden) and not play.seat.is_gm:
        raise Forbidden("Only the GM can add an NPC.")
    kept = character.model_dump(include={"npc", "side", "minor", "hidden", "shown"})
    owner = play.game.seats.get(fields.get("owner") or "")
    rehired = character.hired and character.owner == fields.get("owner")
    if owner and not (owner.is_gm or rehired):
        kept = {}  # what a player brings is a player character, whatever it was at home
    lasting = [one.model_copy(deep=True) for one in character.conditions if one.until is None]
    kept["things"] = [one.model_copy(deep=True) for one in character.things]
    arrival = play.add_character(
        character.name, character.data.model_copy(deep=True), conditions=lasting, **(kept | fields)
    )
    play.say("arrive", play.arrival_of(arrival.name), about=[arrival])
    return arrival


def remove(play: AnyPlay, leavers: Sequence[AnyCharacter]) -> None:
    """Take characters out of the game, with everything that waits on them."""
    turns.leave(play, leavers)
    game = play.game
    for leaver in leavers:
        if on_leave := play.ruleset.character_rules.on_leave:
            on_leave(play, leaver)
        for prompt in [one for one in game.prompts if one.character == leaver.id]:
            if key := prompt.private.get("suspended"):
                drop_suspended(game, key)
        game.prompts = [one for one in game.prompts if one.character != leaver.id]
        conditions.hand_over(game, leaver.id, None)
        del game.characters[leaver.id]


class RandomCharacter(Model):
    name: Name | None = None


def stranger(play: AnyPlay) -> tuple[str, BaseModel]:
    """A random name and sheet. A table calls people by their first names, so those differ too."""
    taken = {one.name.split()[0] for one in play.game.characters.values() if not one.hidden}
    for _ in range(20):
        roll_up = play.ruleset.character_rules.random
        name, sheet = play.ruleset.at_table(play.game.options, roll_up, play.chance)
        if name.split()[0] not in taken:
            break
    return name, sheet


@action("random-character", "Random character")
def random_character(play: AnyPlay, params: RandomCharacter) -> None:
    name, sheet = stranger(play)
    character = play.add_character(params.name or name, sheet)
    play.say("arrive", play.arrival_of(character.name), about=[character])


class Rename(Model):
    name: Name


@action("rename", "Rename")
def rename(play: AnyPlay, actor: AnyCharacter, params: Rename) -> None:
    play.say("rename", f"{actor.name} is now called {params.name}.", about=[actor])
    actor.name = params.name


def _only_hired(view: AnyView, actor: AnyCharacterView) -> str | None:
    return "Only the GM can send a hireling away." if actor.npc and not view.seat.is_gm else None


@action("archive", "Archive", when=_only_hired)
def archive(play: AnyPlay, actor: AnyCharacter) -> None:
    play.say("leave", f"{actor.name} leaves the table.", about=[actor])
    remove(play, [actor])


class Presence(Model):
    absent: bool


@action("sit-out", "Sit out or come back", when=turns.why_not_walk_away)
def sit_out(play: AnyPlay, actor: AnyCharacter, params: Presence) -> None:
    actor.absent = params.absent
    verb = "sits out" if params.absent else "is back"
    play.say("presence", f"{actor.name} {verb}.", about=[actor])
    if params.absent:
        turns.leave(play, [actor])


class Assign(Model):
    seat: str | None = None


def _seats(view: AnyView, actor: AnyCharacterView) -> Choices:
    seats = [seat for seat in view.seats.values() if seat.role != "onlooker"]
    return {"seat": [Choice(seat.id, seat.name) for seat in seats]}


@action("assign", "Hand to a seat", who="gm", choices=_seats)
def assign(play: AnyPlay, actor: AnyCharacter, params: Assign) -> None:
    seat = play.game.seats.get(params.seat) if params.seat else play.seat
    if seat is None:
        raise Unknown("There is no such seat at this table.", field="seat")
    if seat.role == "onlooker":
        raise Refusal(f"{seat.name} is an onlooker. Make them a player first.")
    actor.owner = seat.id if play.game.solo or not seat.is_gm else None
    if not seat.is_gm:
        set_hidden(play, actor, False)
        actor.npc = actor.minor = False
        actor.encounter = None
    play.say("assign", f"{seat.name} now plays {actor.name}.", about=[actor])


_NOW = {"foe": "a foe", "neutral": "neutral", "ally": "an ally"}


class Marks(Model):
    hidden: bool | None = None
    shown: bool | None = None
    minor: bool | None = None
    side: Side | None = None


def _players_character(view: AnyView, actor: AnyCharacterView) -> str | None:
    return None if actor.npc else f"{actor.name} is a player character."


@action(
    "mark", "Hide, show numbers, mark as minor or change sides", who="gm", when=_players_character
)
def mark(play: AnyPlay, actor: AnyCharacter, params: Marks) -> None:
    if actor.hired and (params.hidden or params.side not in (None, "ally")):
        play.say("hire", f"The GM runs {actor.name} now.", about=[actor])
        actor.owner = None
    if params.hidden is not None:
        set_hidden(play, actor, params.hidden)
    if params.shown is not None:
        actor.shown = params.shown
        verb = "shows" if actor.shown else "no longer shows"
        play.say("mark", f"The GM {verb} {actor.name}’s numbers.", about=[actor])
    if params.minor is not None:
        actor.minor = params.minor
        text = f"{actor.name} is {'now' if actor.minor else 'no longer'} minor."
        play.say("mark", text, about=[actor], to=GM_ONLY)
    if params.side is not None:
        actor.side = params.side
        play.say("side", f"{actor.name} is now {_NOW[actor.side]}.", about=[actor])


def set_hidden(play: AnyPlay, character: AnyCharacter, hidden: bool) -> None:
    if character.hidden == hidden:
        return
    if hidden:
        play.say("hide", f"{character.name} slips out of sight.", about=[character])
        character.hidden = True
    else:
        number_among_visible(play.game, character)
        character.hidden = False
        play.say("reveal", f"{character.name} appears.", about=[character], tone="bad")
    if play.game.fight:
        turns.settle(play)


class Edit(Model):
    """Any part of the character's `data`. Objects are merged; lists are replaced."""

    model_config = ConfigDict(extra="allow")


def _merged(stored: Document, changes: Document) -> Document:
    merged = dict(stored)
    for key, value in changes.items():
        both_objects = isinstance(value, dict) and isinstance(stored.get(key), dict)
        merged[key] = _merged(stored[key], value) if both_objects else value
    return merged


def edited_sheet(rules: CharacterRules, sheet: BaseModel, changes: Document) -> BaseModel:
    data = _merged(sheet.model_dump(mode="json"), changes)
    if rules.edited:
        rules.edited(sheet, data, changes)
    return validated(rules.sheet, data)


@action("edit", "Edit", who="gm")
def edit(play: AnyPlay, actor: AnyCharacter, params: Edit) -> None:
    rules = play.ruleset.character_rules
    changes = params.model_extra or {}
    if set(changes) == {"data"} and "data" not in rules.sheet.model_fields:
        changes = changes["data"]
        if not isinstance(changes, dict):
            raise Malformed("The sheet must be an object with named fields.", field="data")
    before = actor.data
    actor.data = edited_sheet(rules, actor.data, changes)
    detail = describe_changes(before, actor.data)
    # That a foe was edited at all is the GM's business.
    audience = None if actor.numbers_are_open else GM_ONLY
    play.say("edit", f"The GM edits {actor.name}.", about=[actor], detail=detail, to=audience)


ACTIONS = [random_character, rename, archive, sit_out, assign, mark, edit]
