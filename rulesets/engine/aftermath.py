"""What any action may set off, whichever game's rule it was."""

from rulesets.engine import turns
from rulesets.engine.morale import roll_morale
from rulesets.engine.play import AnyPlay
from rulesets.engine.views import AnyView


def follow_up(before: AnyView, play: AnyPlay) -> None:
    """`before` is what the acting seat saw."""
    if before.fight and play.game.fight:
        roll_morale(play)
    if before.fight and play.game.fight:
        _note_owed_starts(before, play)
        _bring_in_the_finished(before, play)
    if play.ruleset.things and (settle := play.ruleset.things.settle):
        for character in play.game.characters.values():
            settle(play, character)


def _note_owed_starts(before: AnyView, play: AnyPlay) -> None:
    """What the GM does on a hidden foe's turn comes before the turn that opened along with it."""
    if not play.seat.is_gm:
        return
    for turn in turns.current(play).turns[1:]:
        if turn.start == "idle":
            now = turns.vitals_of(play, play.game.characters[turn.character])
            if now.health != before.characters[turn.character].health:
                turn.start = "owed"


def _bring_in_the_finished(before: AnyView, play: AnyPlay) -> None:
    for draft in [one for one in before.characters.values() if one.unfinished]:
        character = play.game.characters.get(draft.id)
        if character is None or character.is_neutral or draft.id in turns.current(play).order:
            continue
        if not (turns.is_unfinished(play, character) or turns.is_gone(play, character)):
            turns.join(play, character)
