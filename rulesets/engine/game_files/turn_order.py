"""Initiative."""

from rulesets.engine.game import AnyCharacter
from rulesets.engine.game_files.attempts import dice_names, labelled, roll_dice
from rulesets.engine.game_files.evaluating import Scope, handful_of
from rulesets.engine.game_files.rulebook import Rulebook, book_of
from rulesets.engine.play import AnyPlay
from rulesets.engine.ruleset import Initiative
from rulesets.engine.sums import Sum


def initiative_dice(book: Rulebook, scope: Scope) -> tuple[str, Sum]:
    assert book.file.turns is not None
    handful = handful_of(book.file.turns.initiative or "0", scope, dice_names(book, scope))
    return handful.dice, labelled(book, handful).plus("bonuses", scope.get("+initiative", 0))


def rank_of(book: Rulebook, total: int, with_party: bool) -> list[int]:
    assert book.file.turns is not None
    order = book.file.turns.order
    side = int(with_party == (order == "party")) if order in ("party", "foes") else 0
    return [side, -total if order == "lowest" else total]


def initiative(play: AnyPlay, character: AnyCharacter) -> Initiative:
    book = book_of(play)
    dice, bonus = initiative_dice(book, book.scope(character.data, character.held))
    if dice == "0":  # a bare number would give away a foe's
        return Initiative(rank_of(book, bonus.total, character.with_party))
    roll = roll_dice(play, character, dice, "Initiative", bonus)
    play.say("initiative", character.name, about=[character], rolls=[roll], tone="quiet")
    return Initiative(rank_of(book, roll.total, character.with_party), roll.total)
