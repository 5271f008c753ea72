"""The contexts of the game's templates."""

from rulesets.card_rpg.screens.board import board
from rulesets.card_rpg.screens.hand import sheet
from rulesets.card_rpg.screens.prompts import prompt
from rulesets.card_rpg.screens.reference import reference
from rulesets.engine import Screens

SCREENS = Screens(sheet=sheet, board=board, prompt=prompt, reference=reference)
