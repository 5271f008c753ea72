from sheets.adventures.attachments import PLACE_MENU
from sheets.core.screens.additions import fills
from sheets.core.signals import turning_round
from sheets.dungeons import screens, services

PLACE_MENU.append(screens.for_the_place_menu)
fills("moves", "table", screens.something_to_play)
fills("shown", "table", screens.heroes_to_take, rank=1)
turning_round.connect(services.turn_round)
fills("asides", "table", screens.someone_to_play_it)
fills("prepared", "table", screens.beside_the_roster, rank=90)
