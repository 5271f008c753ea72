"""Runs one request against a game, and leaves that game untouched."""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic_core import PydanticSerializationError

from rulesets.engine import amounts
from rulesets.engine.actions import Action
from rulesets.engine.aftermath import follow_up
from rulesets.engine.answering import keep_calls
from rulesets.engine.copying import draft_of
from rulesets.engine.dice import Dice
from rulesets.engine.documents import differences, load_game, parse_json, save_game
from rulesets.engine.events import Event, only
from rulesets.engine.game import AnyCharacter, AnyGame, Prompt, Request, Seat, Suspended, Thrown
from rulesets.engine.notation import DiceError
from rulesets.engine.play import AnyPlay, Play
from rulesets.engine.real_dice import Cup, FacesNeeded, Handful, Replay, check_face
from rulesets.engine.refusals import (
    Forbidden,
    Malformed,
    Refusal,
    Unknown,
    refusing_briefly,
    validated,
)
from rulesets.engine.rolls import faces_of
from rulesets.engine.suspending import (
    DICE_PROMPT,
    Faces,
    drop_suspended,
    log_faces,
    pay_ahead,
    refund,
    refuse_repeat,
    say_of_roller,
    suspend,
)
from rulesets.engine.ticking import tick_with_rounds
from rulesets.engine.totals import Tally, Unsettled, is_damage, without_stand_ins
from rulesets.engine.views import AnyView, Snapshot


@dataclass(frozen=True)
class Outcome:
    snapshot: Snapshot
    events: list[Event]
    changes: dict[str, tuple[str | None, str | None]]
    revealing: bool  # it rolled or showed something, so a player cannot take it back
    play: AnyPlay  # as the rule left it, for the conformance suite


@refusing_briefly()
def perform(before: Snapshot, seat: Seat, request: Request, dice: Dice) -> Outcome:
    if request.faces is not None and not before.ruleset.is_rpg:
        raise Malformed(f"{before.ruleset.name} rolls its own dice.", field="dice")
    try:
        request.model_dump_json()  # a request that waits for real dice is stored
    except PydanticSerializationError:
        raise Malformed("The parameters hold something that is not valid text.") from None
    if request.override and not seat.is_gm:
        raise Forbidden("Only the GM can override the rules.")
    if request.action == "answer":
        prompt = prompt_to_answer(before.game, seat, request.params.get("prompt"))
        if prompt.kind == DICE_PROMPT:
            return _finish(before, _answer_dice(before, seat, prompt, request, dice))
    play = _attempt(before, seat, request, dice, Cup(dice, seat, request.faces))
    return _finish(before, _with_boxes_for_calls(before, play, dice))


def change(before: Snapshot, seat: Seat, rule: Callable[[AnyPlay], None], dice: Dice) -> Outcome:
    """Run a rule that no seat can ask for by name, such as a character's arrival."""
    play = _new_play(before, seat, dice, Cup(dice, seat, app_rolls=True))
    rule(play)
    return _finish(before, _with_boxes_for_calls(before, play, dice))


def prompt_to_answer(game: AnyGame, seat: Seat, prompt_id: object) -> Prompt:
    if not isinstance(prompt_id, str):
        raise Malformed("Say which question this answers.", field="prompt")
    prompt = next((one for one in game.open_prompts if one.id == prompt_id), None)
    if prompt is None:
        raise Refusal("That has been answered already.")
    asked = game.seat_asked(prompt)
    if not seat.is_gm and (asked is None or asked.id != seat.id):
        raise Forbidden("That question is for somebody else.")
    return prompt


def _new_play(
    before: Snapshot,
    seat: Seat,
    dice: Dice,
    cup: Cup,
    draws: Sequence[int] = (),
    override: bool = False,
) -> AnyPlay:
    draft = draft_of(before.game)
    chance = Replay(dice, draws)
    return Play(before.ruleset, draft, seat, cup=cup, chance=chance, ids=dice, override=override)


def _attempt(
    before: Snapshot,
    seat: Seat,
    request: Request,
    dice: Dice,
    cup: Cup,
    begun: Suspended | None = None,
) -> AnyPlay:
    action = before.ruleset.action_named.get(request.action)
    if action is None:
        raise Unknown(f"{before.ruleset.name} has no action called {request.action!r:.60}.")
    play = _new_play(before, seat, dice, cup, begun.draws if begun else (), request.override)
    play.resumed, play.paid = begun is not None, bool(begun and begun.paid)
    view = play.seen = before.view(seat)
    actor = _admit(view, play, action, request)
    arguments: dict[str, Any] = {} if action.actor == "none" else {"actor": actor}
    try:
        if action.takes_params:
            about = [actor] if actor else []
            arguments["params"] = amounts.rolled(play, action.params, request.params, about)
        action.apply(play, **arguments)
        follow_up(view, play)
    except FacesNeeded:
        waiting = _new_play(before, seat, dice, cup)
        turn = before.view(seat).turn_seen if action.about_turn else ""
        paid = (begun.paid if begun else []) or pay_ahead(waiting.game, play.game)
        waiting.events = [event for event in play.events if event.kind == "override"]
        so_far = Suspended(
            seat=seat.id, request=request, thrown=cup.thrown, draws=play.chance.draws, paid=paid
        )
        hits = _may_hit(before, so_far, cup.missing)
        suspend(waiting, request, play.chance.draws, turn, paid, hits)
        _keep_override_as_secret_as_its_action(waiting)
        return waiting
    except DiceError as error:  # such as a GM's own weapon whose dice divide by zero
        raise Refusal(str(error)) from None
    cup.refuse_surplus()
    _keep_override_as_secret_as_its_action(play)
    return play


def _rehearse(
    before: Snapshot, waiting: Suspended, positions: Sequence[int], faces: Sequence[int]
) -> AnyPlay | None:
    """How a waiting action would end with these faces. All other chance is the same each time."""
    dice, given, thrown = Dice(0), dict(zip(positions, faces, strict=True)), []
    for at, die in enumerate(waiting.thrown):
        if at in given:
            die = Thrown(sides=die.sides, face=given[at], roller=die.roller, stand_in=True)
        elif die.face is None:
            die = die.model_copy(update={"face": dice.choice(faces_of(die.sides))})
        thrown.append(die)
    if (sender := before.game.seats.get(waiting.seat)) is None:
        return None
    cup = Cup(dice, sender, earlier=thrown, app_rolls=True)
    try:
        return _attempt(before, sender, waiting.request, dice, cup, waiting)
    except Refusal:
        return None


def _may_hit(before: Snapshot, waiting: Suspended, missing: Sequence[Handful]) -> bool:
    """Only a GM is told, since whether a foe can be hit at all is among its secrets."""
    first = missing[0]
    if missing[1:] or not (first.seat.is_gm and first.character) or is_damage(first.label):
        return False
    for end in (-1, 0):  # some games roll under
        faces = [faces_of(waiting.thrown[at].sides)[end] for at in first.positions]
        tried = _rehearse(before, waiting, first.positions, faces)
        if tried and first.character in tried.cup.hitters:
            return True
    return False


def _faces_making(
    before: Snapshot, key: str, handful: Handful, total: int, faces: list[int] | None
) -> list[int]:
    """A total settles a roll if the action ends alike however the dice came to it."""
    waiting, tally = before.game.suspended[key], handful.tally
    sides = [waiting.thrown[at].sides for at in handful.positions]
    if tally is None:
        raise Unsettled("A total cannot settle this roll. Type what each die shows.", field="faces")
    if faces is not None:
        checked = [check_face(face, one, "faces") for face, one in zip(faces, sides, strict=True)]
        if (made := tally.total(sides, checked)) != total:
            sentence = f"The dice make {made} here, not {total}. Clear the total to go by the dice."
            raise Unsettled(sentence, field="total")
        return faces
    ways = tally.ways(sides, total, "total")
    ask = "Type what each die shows." if sides[1:] else "Type what the die shows."
    if natural := tally.doubtful_natural(sides, ways[0]):
        raise Unsettled(f"{total} would be a natural {natural}. {ask}", field="faces")
    if ways[1:]:
        game = draft_of(before.game)
        game.prompts = [one for one in game.prompts if one.private.get("suspended") != key]
        del game.suspended[key]
        now = Snapshot(before.ruleset, game)
        first, *rest = (_ending(_rehearse(now, waiting, handful.positions, one)) for one in ways)
        if any(ending != first for ending in rest):
            raise Unsettled(f"Here it matters how the dice made {total}. {ask}", field="faces")
    return ways[0]


def _ending(play: AnyPlay | None) -> object:
    if play is None:
        return None
    documents = [parse_json(text) for text in save_game(play.ruleset, play.game).values()]
    return without_stand_ins(documents), [event.text for event in play.events]


def _keep_override_as_secret_as_its_action(play: AnyPlay) -> None:
    told = [event for event in play.events if event.kind != "override"]
    if told and not any(event.audience.others for event in told):
        play.events = [one for one in play.events if one.kind != "override" or one.audience.gm]


def _admit(view: AnyView, play: AnyPlay, action: Action, request: Request) -> AnyCharacter | None:
    """Check seat, parameters and offer, and return the actor."""
    actor = play.character(request.actor, "actor") if request.actor is not None else None
    if action.actor == "none":
        actor = None
    seen = view.characters[actor.id] if actor else None
    if not view.may_take(action, seen):
        if play.seat.role == "onlooker":
            raise Forbidden("Onlookers can only watch.")
        if seen and not view.controls(seen):
            raise Forbidden(f"{seen.name} is not your character.")
        raise Forbidden(f"Only the {'GM' if view.ruleset.is_rpg else 'host'} can do that.")
    if action.actor == "required" and actor is None:
        raise Malformed("Say which character.", field="actor")
    amounts.unrolled(action.params, request.params)
    refuse_repeat(play, action, request)
    if action.when:
        play.check(action.when(view, seen), *([actor] if actor else []))
    return actor


def _answer_dice(
    before: Snapshot, seat: Seat, prompt: Prompt, request: Request, dice: Dice
) -> AnyPlay:
    answer = validated(Faces, {k: v for k, v in request.params.items() if k != "prompt"})
    play = _new_play(before, seat, dice, Cup(dice, seat))
    game, key, positions = play.game, prompt.private["suspended"], prompt.private["positions"]
    waiting = game.suspended[key]
    asked = game.seat_asked(prompt) or seat
    tally = Tally(**prompt.private["tally"]) if "tally" in prompt.private else None
    label = prompt.private["label"]
    handful = Handful(label, asked, prompt.character, prompt.quiet, positions, tally)
    if answer.cancel:
        # Cancelling an answer that the GM gave for a player only brings their question back.
        own_question = waiting.request.action == "answer" and any(
            one.id == waiting.request.params.get("prompt") and game.seat_asked(one) == seat
            for one in game.prompts
        )
        if not seat.is_gm and seat.id != waiting.seat and not own_question:
            raise Forbidden("Only the GM or whoever began this can cancel it.")
        drop_suspended(game, key)
        say_of_roller(play, handful, f"{seat.name} cancels the roll: {prompt.text}.")
        return play

    # Faces sent as the request's dice may run on into the rolls that follow.
    faces, further = answer.faces, request.faces
    if faces is None and further is not None:
        faces, further = further[: len(positions)], further[len(positions) :] or None
    if faces is not None and len(faces) != len(positions):
        raise Malformed(f"Type {len(positions)} faces, one for each die.", field="faces")
    standing_in = answer.total is not None and faces is None and len(positions) > 1
    if answer.total is not None:
        faces = _faces_making(before, key, handful, answer.total, faces)
    elif answer.typed and faces is None:
        raise Malformed("Type the total, or what the dice show.", field="total")
    for index, at in enumerate(positions):
        die = waiting.thrown[at]
        die.typed, die.stand_in = faces is not None, standing_in
        face = dice.choice(faces_of(die.sides)) if faces is None else faces[index]
        die.face = check_face(face, die.sides, "faces")
    game.prompts.remove(prompt)
    play.cup = Cup(dice, seat, further)
    play.cup.thrown = waiting.thrown
    log_faces(play, handful)
    if any(die.face is None for die in waiting.thrown):
        play.cup.refuse_surplus()
        return play
    return _resume(play, game.suspended.pop(key), handful, further, dice, answer.damage)


def _resume(
    answered: AnyPlay,
    waiting: Suspended,
    handful: Handful,
    further: list[int] | None,
    dice: Dice,
    damage: int | None = None,
) -> AnyPlay:
    called = None if damage is None else (handful.character, damage)
    cup = Cup(dice, answered.seat, further, waiting.thrown, damage=called)
    try:
        if (sender := answered.game.seats.get(waiting.seat)) is None:
            raise Refusal("Whoever began it has left.")
        now = Snapshot(answered.ruleset, answered.game)
        if waiting.turn and waiting.turn != now.view(sender).turn_seen:
            raise Refusal("The turn has moved on.")
        resumed = _attempt(now, sender, waiting.request, dice, cup, waiting)
    except Refusal as refusal:
        if refusal.field == "dice" or isinstance(refusal, Unsettled):
            raise
        refund(answered.game, waiting)
        say_of_roller(answered, handful, "That roll no longer applies.")
        answered.say("dice", str(refusal), tone="quiet", to=only(waiting.seat, gm=True))
        return answered
    if called and any(is_damage(one.label) and one.character == called[0] for one in cup.missing):
        text = f"This hit takes more than one roll for damage, so {damage} does not settle it."
        say_of_roller(answered, handful, text)
        return _resume(answered, waiting, handful, further, dice)
    if cup.missing:
        resumed.events[:0] = answered.events
    return resumed


def _with_boxes_for_calls(before: Snapshot, play: AnyPlay, dice: Dice) -> AnyPlay:
    """Players on paper answer a call with a number, so the GM is asked for that at once."""
    seat, party = play.seat, play.ruleset.party
    if not (seat.takes_called_rolls and party and party.call):
        return play
    earlier = {prompt.id for prompt in before.game.prompts}
    for prompt in play.game.open_prompts:
        is_call = prompt.kind == party.call.question.kind and prompt.id not in earlier
        if is_call and play.game.seat_asked(prompt) == seat:
            answer = Request(action="answer", params={"prompt": prompt.id})
            cup = Cup(dice, seat)
            with suppress(Refusal):
                begun = _attempt(Snapshot(play.ruleset, play.game), seat, answer, dice, cup)
                if cup.missing:
                    play.game = begun.game
    return play


def _finish(before: Snapshot, play: AnyPlay) -> Outcome:
    """Validate what changed by loading it as it will be stored."""
    tick_with_rounds(play)
    _put_away_stand_ins(play)
    keep_calls(before.game, play)
    image = save_game(before.ruleset, play.game)
    changes = differences(before.image, image)
    if play.game.solo:
        _refuse_for_several(before.game, changes)
    unchanged = {key: one for key, one in before.game.characters.items() if key not in changes}
    try:
        game = load_game(
            before.ruleset, image, play.game.seats.values(), solo=play.game.solo, loaded=unchanged
        )
    except Malformed as error:
        raise Refusal(f"That would go past a limit. {error}") from None
    after = Snapshot(before.ruleset, game, image)
    after.keep_derived_from(before)
    return Outcome(after, play.events, changes, _is_revealing(play), play)


def _put_away_stand_ins(play: AnyPlay) -> None:
    """Nobody rolled those faces, so nobody is shown them."""
    if not any(die.stand_in for die in play.cup.thrown):
        return
    for roll in (roll for event in play.events for roll in event.rolls):
        if any(die.stand_in for die in roll.dice):
            roll.dice = [die for die in roll.dice if not die.stand_in]
            roll.arithmetic = f"{roll.arithmetic}, called out".removeprefix(", ")
    for prompt in play.game.prompts:
        prompt.data = without_stand_ins(prompt.data)


def _refuse_for_several(game: AnyGame, changed: Container[str]) -> None:
    if sum(key in changed and not one.npc for key, one in game.characters.items()) > 1:
        raise Refusal("The characters that you keep are no party. Do this on one sheet at a time.")


def _is_revealing(play: AnyPlay) -> bool:
    """A hidden foe's dice do not count: an undo refused for them would give the foe away."""
    hidden = {one.id for one in play.game.characters.values() if one.hidden}
    rolled = any(die.roller not in hidden for die in play.cup.thrown)
    return play.revealed or rolled or bool(play.chance.draws)
