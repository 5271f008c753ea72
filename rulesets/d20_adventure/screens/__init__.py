"""What the game's templates are given."""

from rulesets.d20_adventure.screens.character import sheet
from rulesets.d20_adventure.screens.table import board, prompt, reference
from rulesets.engine import Screens

SCREENS = Screens(sheet=sheet, board=board, prompt=prompt, reference=reference)
