"""A draft as it will play and print, with a made-up character."""

from rulesets.engine import Dice, Document, Ruleset
from rulesets.engine.files import random_character
from rulesets.engine.game_files import odds_table
from rulesets.engine.play import AnyPlay
from rulesets.engine.rpg import cast
from rulesets.engine.testing import MemoryTable
from sheets.core.screens.fragments import own_parts
from sheets.paper import jobs, sources
from sheets.pdf.pages import Options
from sheets.pdf.pages.preview import preview


def of(ruleset: Ruleset, show: str, seed: int, options: Options) -> Document:
    table = MemoryTable(ruleset, seed=seed)

    def arrive(play: AnyPlay) -> None:
        cast.arrive(play, random_character(ruleset, Dice(seed)), id="sample", owner="p1")

    table.arrange(arrive)
    sample, view = table["sample"], table.view("p1")
    if show == "odds":
        return {"name": sample.name, "odds": odds_table(ruleset, sample), "show": show}
    if show == "paper":
        sheets = [sources.character_sheet(ruleset, sample)]
        return {"paper": jobs.in_worker(preview, sheets, options, 1)}
    seen, screen = view.characters["sample"], ruleset.screens.sheet
    parts = own_parts(ruleset, "sample", screen(view, seen, {})) if screen else []
    return {
        "character": seen,
        "meter": seen.meter and {"now": seen.meter[0], "most": seen.meter[1]},
        "meter_label": ruleset.character_rules.meter_label,
        "stats": [stat._asdict() for stat in seen.stats],
        "parts": [part.html() for part in parts],
    }
