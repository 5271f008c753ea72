"""From a file's text to a ruleset, or to all of its mistakes."""

import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from rulesets.engine.dice import Dice
from rulesets.engine.game import AnyCharacter
from rulesets.engine.game_files.attempts import Attempt
from rulesets.engine.game_files.building import build
from rulesets.engine.game_files.buttons import action_name
from rulesets.engine.game_files.chances import Chances
from rulesets.engine.game_files.checking import faults_in
from rulesets.engine.game_files.checks import Try, stats_of
from rulesets.engine.game_files.creation import random_character
from rulesets.engine.game_files.lines import Lines
from rulesets.engine.game_files.mistakes import GameFileError, Mistake, Path, unknown
from rulesets.engine.game_files.reading import as_typed, parse_toml, read
from rulesets.engine.game_files.rulebook import FileRuleset, Rulebook, book_in
from rulesets.engine.game_files.schema import GameFile
from rulesets.engine.game_files.tiles import odds_of
from rulesets.engine.notation import DiceError, parse
from rulesets.engine.refusals import Malformed, TooLarge
from rulesets.engine.ruleset import Document, Ruleset

MAX_BYTES = 200_000
TOO_LARGE = f"A game file can be {MAX_BYTES // 1000} KB at most."
STARTERS = ("blank", "roll-under", "one-number", "two-d6", "dice-pool")


def starter(name: str) -> str:
    if name not in STARTERS:
        raise Malformed(unknown("starting file", name, STARTERS), field="name")
    return files(__package__).joinpath("starters", f"{name}.toml").read_text("utf-8")


def id_of(text: str) -> str:
    return f"game-{sha256(text.encode(errors='replace')).hexdigest()[:16]}"


def compile_game(text: str, id: str) -> FileRuleset:
    """Raises `GameFileError`, with every mistake that could be found."""
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise TooLarge(TOO_LARGE)
    plain = as_typed(text)
    file, faults = read(parse_toml(plain))
    if file:
        # An entry that lost a setting would seem to have further mistakes.
        broken = {path[:2] for path, _ in faults}
        found = [*faults_in(file), *_icons(file), *_bare_steps(plain)]
        faults += [(path, words) for path, words in found if path[:2] not in broken]
    if file and not faults:
        book = Rulebook(file)
        faults += _in_play(book, text, id)
        if not faults:
            return build(book, text, id)
    lines = Lines(plain)
    mistakes = dict.fromkeys(Mistake(lines.of(path), path, words) for path, words in faults)
    raise GameFileError(sorted(mistakes, key=lambda one: one.line))


def _bare_steps(text: str) -> Iterator[tuple[Path, str]]:
    for path in Lines(text).with_plus if re.search(r"=[ \t]*\+", text) else ():
        if path[-2:-1] == ("set",) and path[0] != "sheet":
            yield path, 'Expected a step in quotes, as "+1", or a new value with no +.'


@cache
def _icon_names() -> list[str]:
    archive = ZipFile(BytesIO(files("lucide").joinpath("lucide.zip").read_bytes()))
    return [name.removesuffix(".svg") for name in archive.namelist()]


def _icons(file: GameFile) -> Iterator[tuple[Path, str]]:
    named: dict[Path, str] = {("things", n, "icon"): one.icon for n, one in file.things.items()}
    named["icon",] = file.icon
    wrong = [(path, icon) for path, icon in named.items() if icon and icon not in _icon_names()]
    for path, icon in wrong[:10]:
        yield path, unknown("icon", icon, _icon_names())


def _attempts(book: Rulebook, sheet: Any, held: Any = ()) -> Iterator[tuple[Try, Attempt]]:
    scope = book.scope(sheet, held)
    for key, roll in book.file.rolls.items():
        stats: list[str | None] = [*stats_of(book, roll.stats, sheet)]
        for stat in stats or [None]:
            yield (tried := Try(key, stat)), tried.attempt(book, scope)


def _in_play(book: Rulebook, text: str, ruleset_id: str) -> Iterator[tuple[Path, str]]:
    """What shows only once there is a character."""
    if book.file.buttons:
        taken = build(book, text, ruleset_id, with_buttons=False).action_named
        for key in book.file.buttons:
            if action_name(key) in taken:
                yield ("buttons", key), f"The name is taken. Expected another, such as my_{key}."
    chances = Chances()
    for tried, made in _attempts(book, random_character(book, Dice(0))[1]):
        path: Path = ("rolls", tried.key, "dice")
        try:
            parse(made.dice)
        except DiceError as error:
            yield path, f"Expected dice that can be rolled. {error}"
            return
        if made.tests and chances.of(made) is None:
            yield (
                path,
                (
                    "Its exact odds would take too long. Expected fewer dice or sides, and no "
                    "rerolled or exploding dice where a result reads the faces."
                ),
            )
            return


def odds_table(ruleset: Ruleset, character: AnyCharacter | None = None) -> list[Document]:
    """Each roll's `label`, `dice` and `bands`, for this character or a random one."""
    book, chances = book_in(ruleset), Chances()
    sheet = character.data if character else random_character(book, Dice(0))[1]
    return [
        {"label": tried.label(book), **odds_of(made, chances)}
        for tried, made in _attempts(book, sheet, character.held if character else ())
    ]
