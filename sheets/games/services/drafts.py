"""Edits to a game's draft. Each is made on the newest text, so two tabs add up."""

from typing import NamedTuple

from rulesets.engine import registry
from rulesets.engine.game_files.mistakes import Path
from sheets.core.models import OwnGame
from sheets.games.editing import edits
from sheets.games.services import shelf


class Applied(NamedTuple):
    game: OwnGame
    before: str  # the draft
    entry: Path | None = None  # what was added or renamed


def apply(game: OwnGame, edit: edits.Edit) -> Applied:
    if edit.op == "publish":
        shelf.publish(game)
    if edit.op in ("publish", "look"):
        return Applied(game, game.draft)
    while True:
        # Worked out before the lock is taken, since on SQLite it holds up every table.
        before = game.draft
        text, entry = edits.apply(
            before, edit, _saved_names(game) if edit.op in ("rename", "rekey") else set()
        )
        shelf.tried(text := shelf.cleaned(text))
        with shelf.editing(game.owner_id, game.id) as game:
            if game.draft == before:
                shelf.write(game, text)
                return Applied(game, before, entry)


def _saved_names(game: OwnGame) -> set[Path]:
    """The names under which some character may hold data."""
    played = shelf.tables_of(game).values_list("ruleset", flat=True)
    ids = {*played, *game.versions.values_list("source", flat=True)[:5]}
    return {key for one in ids for key in edits.names_in(registry.find_text(one) or "")}
