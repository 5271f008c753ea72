"""Twins: games that differ from the real one only in what one seat cannot see."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from rulesets.engine import turns
from rulesets.engine.conformance.moves import restored
from rulesets.engine.dice import Dice
from rulesets.engine.game import AnyCharacter, Condition, Seat, Turn
from rulesets.engine.perform import Outcome, change
from rulesets.engine.play import AnyPlay
from rulesets.engine.ruleset import Ruleset
from rulesets.engine.views import Snapshot

LURKER = "Qzlurker"  # a name that nothing else has


def with_other_state(real: Snapshot, seat: Seat, dice: Dice) -> Snapshot:
    """The ruleset redraws its own secrets."""
    game = restored(real).game
    assert real.ruleset.redraw is not None
    real.ruleset.redraw(game, seat, dice)
    return restored(Snapshot(real.ruleset, game))


def with_other_prompts(real: Snapshot, seat: Seat) -> Snapshot:
    """What others are asked is worded differently, unless it is asked aloud."""
    game = restored(real).game
    for prompt in game.prompts:
        if game.seat_asked(prompt) != seat and not real.is_aloud(prompt):
            prompt.text = LURKER
    return Snapshot(real.ruleset, game)


def with_other_foes(real: Snapshot, dice: Dice) -> Snapshot:
    """Foes get other numbers, though a visible one keeps its health as a word."""
    game = restored(real).game
    for foe in game.characters.values():
        if foe.numbers_are_open:
            continue
        looks = _looks(real.ruleset, foe)
        for sheet in _other_sheets(real.ruleset, foe.data, dice):
            if _looks(real.ruleset, foe.model_copy(update={"data": sheet})) == looks:
                foe.data = sheet
                break
        if foe.hidden:
            foe.name = f"{LURKER} {dice.below(1000)}"
            foe.conditions = [*foe.conditions[:5], Condition(name=LURKER)]
    return Snapshot(real.ruleset, game)


def with_a_lurker(real: Snapshot, dice: Dice) -> Outcome:
    """One more hidden foe arrives, joins any fight, and perhaps has its turn."""
    rules, gm = real.ruleset.character_rules, real.game.gm
    assert gm is not None

    def lurk(play: AnyPlay) -> None:
        sheet = _any_sheet(real.ruleset, dice)
        foe = play.add_character(LURKER, sheet, npc=True, hidden=True, minor=bool(dice.below(2)))
        if fight := play.game.fight:
            turns.draw_order(play, [foe])
            if dice.below(2) and not rules.vitals(foe, rules.derive(foe)).defeated:
                fight.turns.insert(0, Turn(character=foe.id, round=fight.round))

    return change(real, gm, lurk, dice)


def _looks(ruleset: Ruleset, foe: AnyCharacter) -> tuple[str, bool, bool]:
    rules = ruleset.character_rules
    vitals = rules.vitals(foe, rules.derive(foe))
    return vitals.health, vitals.down, vitals.defeated


def _any_sheet(ruleset: Ruleset, dice: Dice) -> BaseModel:
    rules = ruleset.character_rules
    if rules.foes and dice.below(4):
        return rules.sheet.model_validate(dice.choice(rules.foes).data)
    return rules.random(dice)[1]


def _other_sheets(ruleset: Ruleset, sheet: BaseModel, dice: Dice) -> Iterator[BaseModel]:
    """A small change keeps outcomes alike, and so comparable. A large one misses nothing."""
    if not dice.below(3):
        yield _any_sheet(ruleset, dice)
    for _ in range(8):
        data = sheet.model_dump(mode="json")
        for holder, key in dice.shuffled(list(_numbers_in(data)))[: dice.d(3)]:
            holder[key] += dice.choice([-2, -1, 1, 2])
        try:
            yield type(sheet).model_validate(data)
        except ValidationError:
            continue


def _numbers_in(holder: Any) -> Iterator[tuple[Any, Any]]:
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        if type(value) is int:
            yield holder, key
        elif isinstance(value, dict | list):
            yield from _numbers_in(value)
