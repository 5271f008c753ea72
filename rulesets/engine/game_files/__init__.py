"""Games that are described in one TOML file. See docs/game-files.md."""

from rulesets.engine.game_files.carrying import (
    Carried,
    carry_character,
    carry_table,
    carry_thing,
    what_changes,
)
from rulesets.engine.game_files.compiling import (
    MAX_BYTES,
    STARTERS,
    TOO_LARGE,
    compile_game,
    id_of,
    odds_table,
    starter,
)
from rulesets.engine.game_files.mistakes import GameFileError, Mistake
from rulesets.engine.game_files.rulebook import FileRuleset
from rulesets.engine.game_files.schema import GameFile

__all__ = [
    "MAX_BYTES",
    "STARTERS",
    "TOO_LARGE",
    "Carried",
    "FileRuleset",
    "GameFile",
    "GameFileError",
    "Mistake",
    "carry_character",
    "carry_table",
    "carry_thing",
    "compile_game",
    "id_of",
    "odds_table",
    "starter",
    "what_changes",
]
