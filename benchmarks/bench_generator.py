"""A tuned dungeon of 12 places may take at most five times one forecast of 2,000 fights."""

import time
from statistics import median

from benchmarks.tables import verdict
from rulesets.engine import Dice
from rulesets.engine.files import random_character
from rulesets.engine.forecast import Skirmish
from rulesets.engine.registry import get_ruleset
from rulesets.engine.rpg.foes import starters
from rulesets.engine.simulation import play_out
from sheets.dungeons.generator import Order, Party, generate, themes

FOUR_OF = {"d20-basic": "Goblin", "d20-adventure": "Bandit", "super-clash-mini": "Bruiser"}
ROUNDS = 5


def measure(game: str, kind: str) -> None:
    ruleset = get_ruleset(game)
    assert ruleset.fights and ruleset.fights.tactics
    made = [random_character(ruleset, Dice(seed)) for seed in range(4)]
    made += [starters(ruleset)[kind]().character] * 4
    everyone = [one.model_copy(update={"id": f"c{at}"}) for at, one in enumerate(made)]
    party = Party(ruleset, everyone[:4], ruleset.options())
    fight = Skirmish(party.heroes, everyone[4:], party.options)
    forecasts, dungeons = [], []
    for seed in range(ROUNDS):
        started = time.process_time()
        play_out(ruleset.fights.tactics, fight, 2000, Dice(seed))
        between = time.process_time()
        generate(Order(seed=seed, places=12), party)
        forecasts.append(between - started)
        dungeons.append(time.process_time() - between)
    forecast, dungeon = 1000 * median(forecasts), 1000 * median(dungeons)
    print(
        f"{game}: a dungeon {dungeon:.0f} ms, 2,000 fights {forecast:.0f} ms"
        f" = {verdict(dungeon / forecast, 5)}"
    )


def main() -> None:
    themes()
    for game, kind in FOUR_OF.items():
        measure(game, kind)


if __name__ == "__main__":
    main()
