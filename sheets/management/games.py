"""The game that a command's argument names: a ruleset's id, or the path of a game file."""

from pathlib import Path

from django.core.management.base import CommandError

from rulesets.engine import Refusal, Ruleset, game_files
from rulesets.engine.registry import MissingRuleset, get_ruleset
from sheets.base.text_files import decode


def ruleset_from(argument: str) -> Ruleset:
    path = Path(argument)
    try:
        return get_ruleset(argument)
    except MissingRuleset:
        if not (path.suffix or len(path.parts) > 1 or path.is_file()):
            raise
    try:
        with path.open("rb") as file:
            content = file.read(game_files.MAX_BYTES + 1)
        if len(content) > game_files.MAX_BYTES:
            raise CommandError(f"{path}: {game_files.TOO_LARGE}")
        text = decode(content).text
        return game_files.compile_game(text, game_files.id_of(text))
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    except Refusal as refusal:
        lines = str(refusal).splitlines()
        raise CommandError("\n".join(f"{path}: {line}" for line in lines)) from None
