"""Dice notation: `parse("4d6kh3+2").roll(draw)`. docs/dice.md has every spelling."""

from rulesets.engine.notation.errors import DiceError
from rulesets.engine.notation.expression import Expression, parse
from rulesets.engine.notation.upgrading import upgrade_dice, upgrade_dice_in

__all__ = ["DiceError", "Expression", "parse", "upgrade_dice", "upgrade_dice_in"]
