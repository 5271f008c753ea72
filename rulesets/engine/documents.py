"""Games as stored text. Rows, imported files and undo images all come in through one loader."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from pydantic import BaseModel
from pydantic_core import from_json

from rulesets.engine.fields import clean_line
from rulesets.engine.game import AnyCharacter, AnyGame, Seat
from rulesets.engine.refusals import Malformed, validated
from rulesets.engine.ruleset import Document, Ruleset

FORMAT_VERSION = 1
TABLE = "table"

Image: TypeAlias = Mapping[str, str]
"""A whole game as JSON texts: the table's under `TABLE`, each character's under its id."""


class NewerData(Malformed):
    pass


def parse_json(text: str | bytes) -> Any:
    try:
        return from_json(text, allow_inf_nan=False)
    except (ValueError, TypeError) as error:
        raise Malformed(f"This is not valid JSON: {error}{_found_at(text, error)}.") from None


def _found_at(text: str | bytes, error: Exception) -> str:
    """Quote the place, since "expected value" does not say that it met a comment or a NaN."""
    place = re.search(r"line (\d+) column (\d+)", str(error))
    if place is None or not isinstance(text, str):
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    found = clean_line(line[max(0, int(place[2]) - 1) :][:20])
    return f", at “{found}”" if found else ""


def check_version(found: object, newest: int, field: str = "version") -> int:
    if isinstance(found, str | float) and (whole := re.fullmatch(r"(\d{1,9})(\.0)?", str(found))):
        found = int(whole[1])
    if type(found) is not int or found < 1:
        raise Malformed(f"{field}: this should be a whole number from 1.", field=field)
    if found > newest:
        raise NewerData(
            f"This was saved by a newer gmtools ({field} {found}; this one reads up to {newest}). "
            "Update gmtools to open it."
        )
    return found


def upgraded(ruleset: Ruleset, document: Any, *, is_table: bool) -> Document:
    """The document's own fields at today's version, without its stamp."""
    if not isinstance(document, dict):
        raise Malformed("This should be a JSON object.")
    fields = dict(document)
    if (found := fields.pop("ruleset", None)) != ruleset.id:
        raise Malformed(f"This is for {found!r:.60}, not for {ruleset.name}.", field="ruleset")
    check_version(fields.pop("version", 1), FORMAT_VERSION)
    version = check_version(fields.pop("rules_version", 1), ruleset.version, "rules_version")
    for upgrade in ruleset.upgrades[version - 1 :]:
        if is_table:
            fields = upgrade.table(fields)
        elif isinstance(fields.get("data"), dict):
            fields["data"] = upgrade.sheet(fields["data"])
    return fields


def dump(ruleset: Ruleset, model: BaseModel) -> str:
    stamp = f'"ruleset":"{ruleset.id}","version":{FORMAT_VERSION},"rules_version":{ruleset.version}'
    return f"{{{stamp},{model.model_dump_json(warnings=False)[1:]}"


def load_character(ruleset: Ruleset, text: str) -> AnyCharacter:
    return validated(ruleset.character_model, upgraded(ruleset, parse_json(text), is_table=False))


def load_table(ruleset: Ruleset, text: str) -> AnyGame:
    return validated(ruleset.game_model, upgraded(ruleset, parse_json(text), is_table=True))


def save_game(ruleset: Ruleset, game: AnyGame) -> Image:
    characters = {key: dump(ruleset, character) for key, character in game.characters.items()}
    return {TABLE: dump(ruleset, game), **characters}


def load_game(
    ruleset: Ruleset,
    image: Image,
    seats: Iterable[Seat],
    *,
    solo: bool = False,
    loaded: Mapping[str, AnyCharacter] | None = None,
) -> AnyGame:
    """Build a game. `loaded` holds characters that are known to match their text."""
    loaded = loaded or {}
    game = load_table(ruleset, image[TABLE])
    characters = [
        loaded.get(key) or load_character(ruleset, text)
        for key, text in image.items()
        if key != TABLE
    ]
    characters.sort(key=lambda character: (character.position, character.id))
    game.characters = {character.id: character for character in characters}
    game.seats = {seat.id: seat for seat in seats}
    game.solo = solo
    return game


def differences(before: Image, after: Image) -> dict[str, tuple[str | None, str | None]]:
    """Each changed document before and after; None where it did not exist."""
    pairs = {key: (before.get(key), after.get(key)) for key in {**before, **after}}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}
