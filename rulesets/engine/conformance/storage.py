"""Saving, restoring and repeating a move."""

from dataclasses import replace
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from rulesets.engine.conformance.moves import Luck, Move, documents, record, restored
from rulesets.engine.conformance.report import Broken, require_same
from rulesets.engine.documents import Image, save_game
from rulesets.engine.game import Request
from rulesets.engine.perform import Outcome
from rulesets.engine.suspending import DICE_PROMPT
from rulesets.engine.views import Snapshot


def _held(value: Any) -> Any:
    """Everything that an object holds, even what it would leave out of its JSON."""
    if isinstance(value, BaseModel):
        fields = {name: getattr(value, name) for name in type(value).model_fields}
        return _held({**fields, **(value.__pydantic_private__ or {})})
    if isinstance(value, dict):
        return {key: _held(item) for key, item in value.items()}
    return [_held(item) for item in value] if isinstance(value, list | tuple) else value


def survives_json(outcome: Outcome) -> None:
    draft, loaded = outcome.play.game, outcome.snapshot.game
    pairs = [(draft.state, loaded.state), (draft.prompts, loaded.prompts)]
    pairs += [(draft.characters[key].data, one.data) for key, one in loaded.characters.items()]
    for written, read in pairs:
        # Where the two differ as JSON too, a validator has tidied up, as it may.
        if written != read and to_jsonable_python(written) == to_jsonable_python(read):
            require_same(_held(written), _held(read), "Something that a rule stored is lost.")
    once = Snapshot(outcome.snapshot.ruleset, loaded)
    if once.image != outcome.snapshot.image:
        twice = restored(once).image
        require_same(documents(once.image), documents(twice), "Each load changes the game.")


def untouched(before: Snapshot, image: Image, problem: str) -> None:
    now = save_game(before.ruleset, before.game)
    if now != image:
        require_same(documents(image), documents(now), problem)


def repeats(before: Snapshot, move: Move, outcome: Outcome) -> None:
    problem = f"{move.request.action} comes out differently with the same dice."
    require_same(record(outcome), record(move.make(before)), problem)


def undoes_and_redoes(before: Snapshot, move: Move, outcome: Outcome) -> None:
    earlier = {**outcome.snapshot.image, **{key: old for key, (old, _) in outcome.changes.items()}}
    undone = restored(before, {key: text for key, text in earlier.items() if text is not None})
    if undone.game != before.game:
        require_same(_held(before.game), _held(undone.game), "The restored game is not the same.")
    problem = f"{move.request.action} comes out differently in the restored game."
    require_same(record(outcome), record(move.make(undone)), problem)


def can_be_typed(before: Snapshot, move: Move, outcome: Outcome) -> bool:
    cup = outcome.play.cup
    owned = sum(len(handful.positions) for handful in cup.fresh)
    at_once = not (before.game.suspended or outcome.snapshot.game.suspended)
    return before.ruleset.is_rpg and at_once and 0 < owned == len(cup.thrown) <= 100


def same_with_real_dice(before: Snapshot, move: Move, outcome: Outcome) -> None:
    """Give everyone real dice, and type the faces that the app rolled."""
    faces = [die.face for die in outcome.play.cup.thrown]
    seats = [replace(seat, real_dice=True) for seat in before.game.seats.values()]
    luck, gm = Luck(move.seed), before.game.gm
    assert gm is not None
    now = move.make(restored(before, seats=seats), luck).snapshot
    problem = f"{move.request.action} comes out differently with real dice."
    while prompt := next((one for one in now.game.prompts if one.kind == DICE_PROMPT), None):
        positions = prompt.private["positions"]
        sides = [die.sides for die in outcome.play.cup.thrown]
        if max(positions) >= len(faces) or [sides[at] for at in positions] != prompt.data["sides"]:
            raise Broken(problem, "Does a roll in `play.together()` depend on another's faces?")
        params = {"prompt": prompt.id, "faces": [faces[at] for at in positions]}
        luck.restart_ids()
        now = Move(gm.id, Request(action="answer", params=params), 0).make(now, luck).snapshot
    games = documents(outcome.snapshot.image), documents(now.image)
    require_same(_untyped(games[0]), _untyped(games[1]), problem)


def _untyped(value: Any) -> Any:
    """A game may keep a roll, which marks its typed dice."""
    if isinstance(value, dict):
        return {key: _untyped(item) for key, item in value.items() if key != "typed"}
    return [_untyped(item) for item in value] if isinstance(value, list) else value
