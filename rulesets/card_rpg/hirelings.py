"""Only a profession gives dice and cards, so whoever a player runs needs one."""

from rulesets.card_rpg.state import Character, Play
from rulesets.card_rpg.workshop import take_table_dice


def take_up_a_profession(play: Play, hireling: Character) -> None:
    if hireling.data.profession is None:
        hireling.data.profession = "fighter"
        take_table_dice(play, hireling)
